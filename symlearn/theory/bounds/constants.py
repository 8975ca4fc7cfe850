"""The constant C in f <= C*g: the best one, or any one. Each counterexample shows how much higher C must be."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from flint import fmpq

from ...kernel.binding import nameless, substitute
from ...kernel.errors import InputError
from ...kernel.terms import call, num, var
from ...networks.values import Expr, as_sympy
from ...proof.proving import DEFAULT_TIMEOUT, checked_timeout
from ...proof.result import Result
from ...proof.statement import Formula
from ...proof.typeset import Typeset
from .closed import enclosure, evaluated_truth
from .lemmas import NotShown, Unsolved, decided
from .reading import Setting, positive_rational
from .rounding import short_decimal, simplest

_LARGEST, _SMALLEST = fmpq(10) ** 30, fmpq(10) ** -30  # constant that is tried
_MAX_UNKNOWN = 4  # claims, after which the work stops
_TIME_FACTOR = 6  # all the claims together get so many time limits


@dataclass(frozen=True)
class Constant(Typeset):
    """f <= upper*g is proved. From `best_constant`, f <= lower*g is refuted, so the best C lies in (lower, upper]."""

    upper: Expr
    proved: Result
    lower: Expr | None = None
    refuted: Result | None = None

    def __str__(self) -> str:
        return "\n\n".join(str(part) for part in (self.proved, self.refuted) if part is not None)


def big_o(
    f: object,
    g: object,
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    *,
    timeout: float = DEFAULT_TIMEOUT,
) -> Constant:
    """f = O(g): a constant with |f| <= C*g wherever the hypotheses hold."""
    search = _Search(Setting(given, integers), f, g, timeout)
    if not decided(search.setting.claim(call(">=", search.f, 0)), search.timeout / 5):
        search.f = call("abs", search.f)
    upper, proof = search.first_upper()
    return Constant(as_sympy(upper), proof)


def best_constant(
    f: object,
    g: object,
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    *,
    tolerance: object = "1/100",
    timeout: float = DEFAULT_TIMEOUT,
) -> Constant:
    """Narrow the least C with f <= C*g to a relative tolerance, or as far as search can decide. It needs g >= 0."""
    search, share = _Search(Setting(given, integers), f, g, timeout), positive_rational(tolerance, "the tolerance")
    sign = decided(search.setting.claim(call(">=", search.g, 0)), search.timeout)
    if sign.status == "refuted":
        raise InputError(f"the best constant needs {search.g:brief} >= 0, or a larger one might fail\n{sign}")
    if not sign:
        raise NotShown(sign)
    search.first_upper()
    search.narrow(min(share, fmpq(1, 2)))
    upper, lower = min(search.proved), max(search.refuted)
    return Constant(as_sympy(upper), search.proved[upper], as_sympy(lower), search.refuted[lower])


class _Search:
    def __init__(self, setting: Setting, f: object, g: object, timeout: float) -> None:
        self.setting, self.f, self.g = setting, setting.term(f, "f"), setting.term(g, "g")
        self.timeout = checked_timeout(timeout)
        self.proved: dict[fmpq, Result] = {}
        self.refuted: dict[fmpq, Result] = {}
        self.unknown: dict[fmpq, Result] = {}
        self.seen = fmpq(0)  # the largest ratio f/g at a counterexample
        self.deadline = time.monotonic() + _TIME_FACTOR * self.timeout

    def attempt(self, constant: fmpq) -> Result:
        result = decided(self.setting.claim(call("<=", self.f, num(constant) * self.g)), self.timeout)
        if result.vacuous:
            raise InputError("the hypotheses contradict each other, so every constant will do")
        {"proved": self.proved, "refuted": self.refuted, "unknown": self.unknown}[result.status][constant] = result
        if result.counterexample is not None:
            point = {var(name): Setting().term(value, name) for name, value in result.counterexample.items()}
            f, g = (nameless(substitute(side, point)) for side in (self.f, self.g))
            if evaluated_truth(call("<=", g, 0)) or evaluated_truth(call(">", f, _LARGEST * g)):
                raise Unsolved(f"no positive constant up to 1e30 will do\n{result}")
            ratio = enclosure(f / g)
            self.seen = max(self.seen, constant, ratio[0] if ratio else constant)
        return result

    @property
    def exhausted(self) -> bool:
        return len(self.unknown) >= _MAX_UNKNOWN or time.monotonic() > self.deadline

    def first_upper(self) -> tuple[fmpq, Result]:
        constant, factor = fmpq(1), fmpq(2)
        while not (result := self.attempt(constant)):
            if constant >= _LARGEST or self.exhausted:
                raise Unsolved(f"no constant up to {num(constant):brief} was proved\n{result}")
            least = max(constant * factor, self.seen)
            constant, factor = min(_LARGEST, fmpq(short_decimal(least, least * 5 / 4).ceil())), factor * 2
        return constant, result

    def narrow(self, tolerance: fmpq) -> None:
        """Simple fractions come first, as a sharp constant often is one. Just below a new one is tried at once."""
        factor = fmpq(2)
        while not self.refuted:
            upper = min([*self.proved, *self.unknown])
            if upper < _SMALLEST or self.exhausted:
                raise Unsolved(f"no constant was refuted, and {num(min(self.proved)):brief} is proved")
            self.attempt(upper / factor)
            factor *= 2
        tried_below = set()
        while not self.exhausted:
            upper, lower = min(self.proved), max(self.refuted)
            enough = upper * (1 - tolerance)
            if lower >= enough:
                return
            undecided = [constant for constant in self.unknown if lower < constant < upper]
            if self.seen > enough:
                self.attempt(simplest(enough, (enough + self.seen) / 2))
            elif not undecided and upper not in tried_below and upper.height_bits() <= 4:
                tried_below.add(upper)
                self.attempt(simplest(enough, (3 * enough + upper) / 4))
            else:
                gaps = [(max(undecided), upper), (lower, min(undecided))] if undecided else [(self.seen, upper)]
                low, high = max(gaps, key=lambda gap: gap[1] - gap[0])
                self.attempt(simplest((3 * low + high) / 4, (low + 3 * high) / 4))
