"""`prove` and `assert_proved`."""

from __future__ import annotations

import json
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Real
from typing import Any

from ..kernel.errors import InputError, SymlearnError
from ..search.outcome import Hints
from .certificates import Certificate, replayed
from .finding import Finding, Task
from .hints import Lemma, PackedHints, inherited_citations, read_hints
from .language.reasons import Usable, Use, has_values, reasons_listed
from .language.stated import Stated, read_statement
from .language.symbols import symbols_in
from .pool import WORKERS
from .report import one_line
from .result import Result, explanation, proved_theorem
from .statement import Formula, Statement, listed
from .store import Memory, Solved

DEFAULT_TIMEOUT = 10.0
_SECOND_LOOK = 0.1  # of the time limit, for a counterexample to a claim whose proof has failed
_LONGEST_TIMEOUT = 1e6  # seconds; timers overflow on much more


class NotProved(SymlearnError, AssertionError):
    """`assert_proved` got a counterexample, or no answer."""


class Provable(Usable, ABC):
    """A named claim that is proved when it is first needed."""

    id: str

    @abstractmethod
    def prove(self, timeout: float = DEFAULT_TIMEOUT) -> Result: ...


def prove(
    goal: Formula,
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    *,
    timeout: float = DEFAULT_TIMEOUT,
    functions: Any = None,
    using: Any = (),
    cases: Any = (),
    substitute: Any = (),
    induct: Any = None,
    proof: Callable[[Any], object] | None = None,
) -> Result:
    """Prove the goal wherever the hypotheses hold, or find an exact counterexample, within `timeout` seconds.

    Formulas are sympy relations or text. The hints can help search, and cannot make it wrong:

    using       proved results, theorems or certificates, each alone or as (lemma, {its variable: value});
                and formulas to prove first
    cases       formulas to split on
    substitute  equations with one new variable each, such as "x == exp(u)"
    induct      an integer variable

    In their place, `proof` is a function that writes the proof step by step. The time limit is then for each step.
    """
    using = reasons_listed(using)
    stated = read_statement(goal, given, integers, [*cited_functions(using), *listed(functions)])
    hints = {"using": using, "cases": cases, "substitute": substitute, "induct": induct, "proof": proof}
    result = decide(stated, checked_timeout(timeout), Memory(), **hints)
    result._stated = stated
    return result


def cited_functions(using: Any) -> list[dict[str, str]]:
    """A statement need not declare again the symbols of the citations that a result or certificate rests on."""
    sources = [item[0] if has_values(item) else item for item in reasons_listed(using)]
    proved = [replayed(s) if isinstance(s, Certificate) else s for s in sources if isinstance(s, Result | Certificate)]
    cited = [(lemma.claim, lemma.claim.cited[id]) for lemma in proved for id in lemma.rests_on]
    return [{name: claim.functions[name] for name in sorted(formula.free)} for claim, formula in cited]


def decide(
    stated: Stated,
    timeout: float,
    memory: Memory,
    using: Any = (),
    cases: Any = (),
    substitute: Any = (),
    induct: Any = None,
    proof: Callable[[Any], object] | None = None,
) -> Result:
    """As `prove`, for a statement that has been read."""
    items = [(item.source, item.values) if isinstance(item, Use) else item for item in reasons_listed(using)]
    sources = [item[0] if has_values(item) else item for item in items]
    if proof is None and all(isinstance(source, Provable) or not isinstance(source, Usable) for source in sources):
        return _search(stated, timeout, memory, items, cases, substitute, induct)
    if listed(cases) or listed(substitute) or induct is not None or (proof is not None and items):
        raise InputError("a written proof, a citation or a law does not go with other hints; put them in the proof")
    from .language.running import by_reasons, run

    result = run(stated, by_reasons(items) if proof is None else proof, timeout, memory)
    if result or symbols_in(stated.claim.conclusion, *stated.claim.hypotheses):  # a point gives no function a value
        return result
    return _refuted_instead(stated, timeout, result)


def _search(stated: Stated, timeout: float, memory: Memory, using: list[Any], *others: Any) -> Result:
    lemmas, steps, notes = _sort_out(using, timeout)
    claim = stated.citing(*inherited_citations(lemmas))
    statement, hints = Statement(claim, (*stated.notes, *notes)), read_hints(claim, lemmas, steps, *others)
    context = json.dumps([claim.to_data(), *[lemma.claim.to_data() for lemma in lemmas]])
    granted, start = {*claim.hypotheses, *claim.cited.values()}, time.perf_counter()
    if found := memory.recall(claim.conclusion, lambda theorem: theorem.hypotheses <= granted, context):
        rests_on, seconds = claim.check_proof(found.theorem), time.perf_counter() - start
        return Result(statement, Finding("proved", found.moves, seconds, None, rests_on, found.vacuous), found.theorem)
    finding = WORKERS.run(Task(claim, hints, timeout))
    result = Result(statement, finding)
    if result and memory.target:
        memory.keep(Solved(proved_theorem(result), finding.explanation, finding.vacuous), context)
    return result


def _refuted_instead(stated: Stated, timeout: float, failed: Result) -> Result:
    """A proof may fail because its claim is false."""
    finding = WORKERS.run(Task(stated.claim, PackedHints((), Hints()), timeout * _SECOND_LOOK))
    if finding.status != "refuted":
        return failed
    result = Result(
        Statement(stated.claim, stated.notes),
        replace(finding, explanation=(*finding.explanation, explanation(failed)[len(stated.notes)])),
    )
    result.failed_at = failed.failed_at
    return result


def assert_proved(goal: Formula, given: Iterable[Formula] = (), integers: Iterable[Any] = (), **options: Any) -> Result:
    """As `prove`, but raise an AssertionError with the counterexample, or with what was left open."""
    __tracebackhide__ = True  # pytest stops at the user's line
    result = prove(goal, given, integers, **options)
    if not result:
        raise NotProved(f"the claim is {result.status}\n{result}")
    return result


def checked_timeout(timeout: object) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or math.isnan(timeout) or timeout <= 0:
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
    return min(float(timeout), _LONGEST_TIMEOUT)


def _sort_out(using: list[Any], timeout: float) -> tuple[list[Lemma], list[Formula], list[str]]:
    """The lemmas, the formulas to prove first, and a note on each theorem that cannot be used."""
    lemmas, steps, notes = [], [], []
    for item in using:
        source, values = item if has_values(item) else (item, {})
        name = None
        if isinstance(source, Provable):
            name, source = source.id, source.prove(timeout)
            if not source:
                notes.append(f"The theorem {name} could not be used, as it is {source.status}.")
                continue
        if isinstance(source, Result):
            name = name or one_line(source.claim.goal)
            if source.certificate is None:
                raise InputError(f"in using, the lemma {name} is {source.status}, and only a proved one can be used")
            lemmas.append(Lemma(name, source.claim, source.certificate.to_json(), source.rests_on, values))
        elif isinstance(source, Certificate):
            found = replayed(source)
            lemmas.append(Lemma(one_line(found.claim.goal), found.claim, source.to_json(), found.rests_on, values))
        elif values:
            raise InputError("in using, values go with a proved result or a theorem, not with a formula")
        else:
            steps.append(source)
    return lemmas, steps, notes
