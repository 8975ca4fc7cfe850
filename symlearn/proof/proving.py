"""`prove` and `assert_proved`."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

from ..kernel.errors import InputError, SymlearnError
from .certificates import Certificate, replayed
from .finding import Task
from .hints import Lemma, inherited_citations, read_hints
from .pool import WORKERS
from .report import one_line
from .result import Result
from .statement import Formula, declarations, listed, state

DEFAULT_TIMEOUT = 10.0
_LONGEST_TIMEOUT = 1e6  # seconds; timers overflow on much more


class NotProved(SymlearnError, AssertionError):
    """`assert_proved` got a counterexample, or no answer."""


class Provable(ABC):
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
    functions: Mapping[str, str] | None = None,
    using: Any = (),
    cases: Any = (),
    substitute: Any = (),
    induct: Any = None,
) -> Result:
    """Prove the goal wherever the hypotheses hold, or find an exact counterexample, within `timeout` seconds.

    Formulas are sympy relations or text. The hints can help search, and cannot make it wrong:

    using       proved results, theorems or certificates, each alone or as (lemma, {its variable: value});
                and formulas to prove first
    cases       formulas to split on
    substitute  equations with one new variable each, such as "x == exp(u)"
    induct      an integer variable
    """
    timeout = checked_timeout(timeout)
    lemmas, steps, notes = _sort_out(using, timeout)
    cites, cited_functions = inherited_citations(lemmas)
    statement = state(goal, given, integers, cited_functions | declarations(functions), cites)
    hints = read_hints(statement.claim, lemmas, steps, cases, substitute, induct)
    finding = WORKERS.run(Task(statement.claim, hints, timeout))
    return Result(replace(statement, notes=(*statement.notes, *notes)), finding)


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


def _has_values(item: object) -> bool:
    return isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], Mapping)


def _sort_out(using: Any, timeout: float) -> tuple[list[Lemma], list[Formula], list[str]]:
    """The lemmas, the formulas to prove first, and a note on each theorem that cannot be used."""
    lemmas, steps, notes = [], [], []
    for item in [using] if _has_values(using) else listed(using):
        source, values = item if _has_values(item) else (item, {})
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
