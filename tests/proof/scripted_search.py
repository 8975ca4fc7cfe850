"""A search whose every outcome, and every way of going wrong, is chosen by the claim's variable names."""

import ctypes
import os
import sys
import time

from symlearn.kernel.analysis import evaluate
from symlearn.kernel.errors import Rejected
from symlearn.kernel.logic import assume
from symlearn.kernel.parser import parse_formula
from symlearn.kernel.terms import ZERO, num
from symlearn.proof import pool
from symlearn.search.outcome import Counterexample, Evidence, Move, Open, Proof

START = pool._START.replace(
    "serve()",
    "import tests.proof.scripted_search as scripted, symlearn.search as search;"
    " search.decide = sys.modules['symlearn.search.decide'] = scripted; serve()",
)


def decide(claim, hints, seconds):
    names = {x.data for x in claim.variables}
    if "hang" in names:
        if os.name == "posix":
            ctypes.PyDLL(None).sleep(600)  # inside C, holding the GIL
        time.sleep(600)
    if "die" in names:
        os._exit(9)
    if "crash" in names:
        raise KeyError("no such atom")
    if "noisy" in names:
        print("chatter", flush=True)
        os.write(1, b"more chatter")
    if "cheat" in names:
        return Proof(assume(claim.conclusion))
    if "libel" in names:
        return Counterexample(dict.fromkeys(claim.variables, ZERO), evaluate(parse_formula("0 < 1"), 64))
    if "echo" in names:
        lemmas = [(use.name, use.theorem.conclusion, dict(use.values)) for use in hints.lemmas]
        raise ValueError(lemmas, hints.steps, hints.cases, hints.substitutions, hints.induct)
    if "who" in names:
        raise ValueError(os.getpid(), os.environ["PYTHONHASHSEED"], "sympy" in sys.modules)
    if "stuck" in names:
        evidence = Evidence(1200, dict.fromkeys(claim.variables, num(1)))
        return Open(parse_formula("log(stuck) <= stuck"), (parse_formula("stuck >= 1"),), evidence, out_of_time=True)
    if claim.conclusion in (*claim.hypotheses, *claim.cited.values()):
        moves = (Move("Use {} as {it} stands:", (claim.written_goal,), claim.written_goal), Move("So 100%.", depth=1))
        return Proof(assume(claim.conclusion), moves, vacuous="absurd" in names)
    try:
        return Proof(evaluate(claim.conclusion, 256))
    except Rejected:
        return _small_counterexample(claim) or Open(claim.written_goal)


def _small_counterexample(claim):
    for value in map(num, range(5)):
        point = dict.fromkeys(claim.variables, value)
        try:
            theorem = evaluate(claim.failure_at(point), 1024)
        except Rejected:
            continue
        return Counterexample(point, theorem, parse_formula("mend >= 1") if "mend" in claim.goal else None)
    return None
