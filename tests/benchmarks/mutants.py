"""Mutate the kernel, and see that its tests notice: `python -m tests.benchmarks.mutants [KIND [MODULE ...]]`.

A mutant drops one guard that refuses a text or a step (KIND guard), or flips one comparison (KIND flip). It runs in a
fork of this process, on a copy of the package, against the tests of its module. Needs a POSIX system.
Read each survivor: it either accepts just what the kernel does, or shows a missing test.

KIND law changes one row of a table of laws, and asks the tests' own evaluator for a world that breaks it. A survivor
is either true as well, or shows worlds that are too few. The stored statements of format 1 catch every such change.
"""

import ast
import os
import re
import shutil
import signal
import sys
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SECONDS = 60  # of processor time; a mutant that hangs is caught
TESTS = {  # of each module that decides what is accepted, the likeliest to fail first
    **dict.fromkeys(("logic", "arithmetic", "analysis", "propositional", "calculus", "theorem"), ("guards", "rules")),
    **dict.fromkeys(("evaluation", "intervals", "taylor", "rationals"), ("guards", "evaluation")),
    "algebra": ("guards", "algebra"),
    "binding": ("guards", "binding"),
    "terms": ("guards", "binding"),
    "laws": ("guards", "laws"),
    "regularity": ("guards", "probability"),
    "definedness": ("guards", "definedness", "claim"),
    "claim": ("guards", "claim"),
    "certificate": ("guards", "certificate"),
    **dict.fromkeys(("parser", "tokens"), ("parser", "limits", "probability")),
    "signature": ("claim", "probability"),
}
FLIPS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
REFUSALS = ("Rejected", "Undecided", "InputError", "error_at", "self.error", "self.unexpected")
TRUE_IF_FINITE = r"without (.*(Integrable|Measurable)\(|Exists\(\w+, ForAll)"  # all is integrable and bounded there
WEAKER = {"<": "<=", ">": ">=", "==": "<="}  # in a guard
WRONG = {"<=": ("<", ">="), ">=": (">", "<="), "<": (">",), ">": ("<",), "==": ("<", ">")}  # in a conclusion


def is_guard(node):
    if isinstance(node, ast.If) and isinstance(node.body[0], ast.Raise):
        return ast.unparse(node.body[0].exc).startswith(REFUSALS)
    return isinstance(node, ast.Expr) and ast.unparse(node).startswith("_require")


def mutants(source, kind):
    """(line, what it said, the mutated source). Limits on size change no verdict, and are left alone."""
    for place, original in enumerate(ast.walk(ast.parse(source))):
        if kind == "guard" and is_guard(original):
            tree = ast.parse(source)
            node = list(ast.walk(tree))[place]
            field = "test" if isinstance(node, ast.If) else "value"
            setattr(node, field, ast.Constant(False))
            yield original.lineno, ast.unparse(getattr(original, field)), ast.unparse(tree)
        elif kind == "flip" and isinstance(original, ast.Compare):
            said = ast.unparse(original)
            for position, op in enumerate(original.ops):
                if type(op) in FLIPS and not any(word in said for word in ("MAX_", "_FEW", "_SMALL", "bit_length")):
                    tree = ast.parse(source)
                    list(ast.walk(tree))[place].ops[position] = FLIPS[type(op)]()
                    yield original.lineno, said, ast.unparse(tree)


def law_mutants(guards, conclusion):
    """(what changed, guards, conclusion): a guard is dropped or weakened, or the conclusion strengthened or flipped."""
    from symlearn.kernel.terms import make

    for place, guard in enumerate(guards):
        others = guards[:place] + guards[place + 1 :]
        yield f"without {guard}", others, conclusion
        if guard.op in WEAKER:
            yield f"{WEAKER[guard.op]} in {guard}", (*others, make(WEAKER[guard.op], *guard.args)), conclusion
    for op in WRONG.get(conclusion.op, ()):
        yield f"{op} in {conclusion}", guards, make(op, *conclusion.args)


def mutate_laws():
    from symlearn.kernel.laws import LAWS, PROBABILITY_LAWS, statement
    from tests.kernel import test_laws, test_probability

    tally = Counter()
    for name in (*LAWS, *PROBABILITY_LAWS):
        tests = test_laws if name in LAWS else test_probability
        for said, guards, conclusion in law_mutants(*statement(name)):
            if re.match(TRUE_IF_FINITE, said) or (name in PROBABILITY_LAWS and name not in test_probability.NUMERIC):
                outcome = "untestable"
            else:
                outcome = "SURVIVED" if tests.passes(name, guards, conclusion) else "caught"
            tally[outcome] += 1
            print(f"{outcome:11}law {name}  {said[:70]}", flush=True)
    print(dict(tally))


def passes(folder, module):
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.path.insert(0, str(folder))
    try:  # most mutants end here, before pytest has to start
        guards = import_module("tests.kernel.test_guards")
        for name in guards.REFUSED:
            guards.test_refused(name)
    except BaseException:
        os._exit(1)
    files = [f"tests/kernel/test_{name}.py" for name in TESTS[module]]
    options = ["-xq", "--tb=no", "--assert=plain", "--import-mode=importlib", "-p", "no:cacheprovider"]
    return os._exit(pytest.main([*options, *files]))


def main(kinds, modules):
    for library in ("flint", "mpmath", "_pytest.main"):
        import_module(library)
    for name in [name for name in sys.modules if name.partition(".")[0] == "tests"]:
        del sys.modules[name]
    tally = Counter()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for part in ("symlearn", "tests", "docs"):
            shutil.copytree(ROOT / part, folder / part)
        for kind in kinds:
            for module in modules:
                path = folder / "symlearn" / "kernel" / f"{module}.py"
                source = path.read_text(encoding="utf-8")
                for number, (line, said, mutated) in enumerate(mutants(source, kind)):
                    path.write_text(mutated, encoding="utf-8")
                    os.utime(path, (number, number))  # or the bytecode of a mutant of the same length would be reused
                    outcome = "SURVIVED" if passes(folder, module) else "caught"
                    tally[outcome] += 1
                    print(f"{outcome:9}{kind} {module}.py:{line}  {said[:70]}", flush=True)
                path.write_text(source, encoding="utf-8")
        if not passes(folder, modules[-1]):
            raise SystemExit("the tests fail with no mutation, so these results say nothing")
    print(dict(tally))


if __name__ == "__main__":
    if sys.argv[1:] != ["law"]:
        main(sys.argv[1:2] or ["guard", "flip"], sys.argv[2:] or list(TESTS))
    if sys.argv[1:] in ([], ["law"]):  # last, since a fork must not find the kernel imported
        mutate_laws()
