"""The least integer from which a condition holds, and the largest at which one does."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral

from ...kernel.binding import nameless
from ...kernel.claim import Claim
from ...kernel.errors import InputError
from ...kernel.printer import show
from ...kernel.terms import Term, all_of, call, conjuncts, num
from ...kernel.theorem import Theorem
from ...proof.proving import DEFAULT_TIMEOUT, checked_timeout
from ...proof.result import Result
from ...proof.statement import Formula
from ...proof.typeset import Typeset
from ...search.derived import opposite
from ...search.outcome import Move
from ..accepted import accepted
from .closed import fact, holds
from .elasticity import persists
from .ledger import Ledger, Missing
from .lemmas import NotShown, Unsolved, decided
from .reading import Setting, require_numbers, variable_of
from .switching import MAX_BITS, Condition

_ORDERS = ("<", "<=", ">", ">=")
_MAX_ROUNDS = 12  # of a condition that holds for a while, and then fails again
_EXPLANATION = (
    "It holds at {}, by evaluation. From there on, each side changes at most or at least as fast as a power of {},"
    " and the smaller side's power is the smaller."
)


@dataclass(frozen=True)
class Threshold(Typeset):
    """An integer at which a condition changes, and the proofs on either side of it."""

    value: int
    holds: Result  # of `least`: at the value and beyond. Of `largest`: at the value
    fails: Result | None  # of `least`: just before the value, unless nothing is defined there. Of `largest`: beyond it

    def __int__(self) -> int:
        return self.value

    def __str__(self) -> str:
        return "\n\n".join(str(part) for part in (num(self.value), self.holds, self.fails) if part is not None)


def least(
    condition: Formula,
    variable: object = None,
    *,
    given: Iterable[Formula] = (),
    start: int = 1,
    timeout: float = DEFAULT_TIMEOUT,
) -> Threshold:
    """The least integer n >= start such that the condition, and what is given, hold at n and at every larger one."""
    setting = Setting(given)
    formula = setting.formula(condition, "the condition")
    n = variable_of(formula, variable, "the variable to solve for")
    return solve_least(all_of(*setting.given, formula), n, start, timeout)


def largest(
    condition: Formula, variable: object = None, *, start: int = 1, timeout: float = DEFAULT_TIMEOUT
) -> Threshold:
    """The largest integer m >= start at which the condition holds."""
    formula = Setting().formula(condition, "the condition")
    return solve_largest(formula, variable_of(formula, variable, "the variable to solve for"), start, timeout)


def solve_largest(formula: Term, m: Term, start: int, timeout: float) -> Threshold:
    try:
        value, beyond = eventually(opposite(formula), m, start, timeout)
    except NeverMet:
        raise Unsolved(f"{formula:brief} still holds at 2**{MAX_BITS}, so it may have no largest solution") from None
    if value == start or not holds(last := Condition(formula, m).at(value - 1)):
        raise Unsolved(f"{formula:brief} holds at no integer from {num(value):brief} on")
    return Threshold(value - 1, fact(last), beyond)


def solve_least(formula: Term, n: Term, start: int, timeout: float) -> Threshold:
    value, onwards = eventually(formula, n, start, timeout)
    before = conjuncts(Condition(formula, n).at(value - 1)) if value > start else []
    broken = next((opposite(part) for part in before if holds(opposite(part))), None)
    return Threshold(value, onwards, None if broken is None else fact(broken))


class NeverMet(Unsolved):
    """A condition fails as far as it was tried."""


def eventually(formula: Term, n: Term, start: int, timeout: float) -> tuple[int, Result]:
    if isinstance(start, bool) or not isinstance(start, Integral):
        raise InputError(f"start must be a whole number, not {start!r}")
    require_numbers(formula, but=n)
    timeout, condition = checked_timeout(timeout), Condition(formula, n)
    failure = None if condition(int(start)) else int(start)
    for _ in range(_MAX_ROUNDS):
        value = int(start) if failure is None else condition.first_after(failure)
        if value is None:
            raise NeverMet(f"{formula:brief} fails at each {n} that was tried, up to 2**{MAX_BITS}")
        claim = Claim(show(formula), [show(call(">=", n, value))], [show(n)])
        with suppress(Missing):
            return value, accepted(claim, _by_rates(claim, n), [Move(_EXPLANATION, (call("==", n, value), n))])
        failure = condition.failure_after(value)
        if failure is None:
            result = decided(claim, timeout)
            if result:
                return value, result
            if result.counterexample is None or not result.counterexample[n.data].is_Integer:
                raise NotShown(result)
            failure = int(result.counterexample[n.data])
    raise Unsolved(f"{formula:brief} keeps changing between true and false")


def _by_rates(claim: Claim, n: Term) -> Theorem:
    ledger, start = Ledger(claim.hypotheses), claim.written_given[0].args[1]
    for part in conjuncts(nameless(claim.written_goal)):
        if part.op in _ORDERS and not ledger.find(part):
            persists(ledger, part, n, start)
    return ledger.need(claim.conclusion)
