"""Find where a condition on an integer starts to hold. This only proposes a number; nothing here is a proof."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from math import isqrt

from flint import arb, fmpq

from ...kernel.binding import nameless, substitute
from ...kernel.errors import TooLarge
from ...kernel.evaluation import Evaluator, working_precision
from ...kernel.intervals import Value, interval, positive
from ...kernel.terms import Term, conjuncts, num, rebuild
from .closed import holds
from .lemmas import Unsolved
from .tables import written_out

MAX_BITS = 4000  # of the integer; the kernel raises to no longer power
_SECANT_STEPS = 14
_SPARE_BITS = 96


class Function:
    """A term or formula in n alone. What does not depend on n is evaluated once for each precision."""

    def __init__(self, term: Term, n: Term) -> None:
        self.term, self.n = term, n
        self._constants: dict[int, dict[Term, Value]] = {}

    @cached_property
    def _quick(self) -> Term:
        return _unrolled(nameless(self.term))

    def at(self, value: int) -> Term:
        return substitute(self.term, {self.n: num(value)})

    @contextmanager
    def _evaluator(self, value: int) -> Iterator[Evaluator]:
        bits = _SPARE_BITS + (value.bit_length() | 63)
        evaluator = Evaluator({self.n: fmpq(value), **self._constants.get(bits, {})})
        with working_precision(bits):
            yield evaluator
        if bits not in self._constants:
            self._constants[bits] = {term: x for term, x in evaluator.closed.items() if not term.free}

    def about(self, value: int) -> float:
        with self._evaluator(value) as evaluator:
            return float(interval(evaluator.value(self._quick)).high)


class Condition(Function):
    def __init__(self, formula: Term, n: Term) -> None:
        super().__init__(formula, n)
        self._margins: list[tuple[int, arb]] = []  # the logarithm of the ratio of the last relation's sides

    def __call__(self, value: int) -> bool:
        with self._evaluator(value) as evaluator:
            found = evaluator.truth(self._quick)
            sides = [x for side in conjuncts(self._quick)[-1].args if (x := evaluator.closed.get(side)) is not None]
            if len(sides) == 2 and all(map(positive, sides)):
                self._margins.append((value, interval(sides[0]).low.log() - interval(sides[1]).low.log()))
        return holds(self.at(value)) if found is None else found

    def first_after(self, failure: int) -> int | None:
        """A point beyond the failure at which it holds, and just before which it does not."""
        low = failure
        for high in _further(failure, MAX_BITS):
            if self(high):
                break
            low = high
        else:
            return None
        guesses = 0
        while high - low > 1:
            middle = (low + high) // 2
            if high > 4 * low > 0:
                middle = isqrt(low * high)
            elif guesses < _SECANT_STEPS and (guess := self._secant(low, high)) is not None:
                middle, guesses = min(max(guess, low + 1), high - 1), guesses + 1
            low, high = (low, middle) if self(middle) else (middle, high)
        return high

    def _secant(self, low: int, high: int) -> int | None:
        """Where the line through the last two margins is 0, if that is in the range."""
        if len(self._margins) < 2:
            return None
        (a, at_a), (b, at_b) = self._margins[-2:]
        with working_precision(_SPARE_BITS + high.bit_length()):
            root = (b - at_b * (b - a) / (at_b - at_a)).mid()
            guess = root.ceil().unique_fmpz() if root.is_finite() and low <= root <= high else None
        return None if guess is None else int(guess)

    def failure_after(self, point: int) -> int | None:
        """By a coarse scan, out to 2**100 times the point."""
        near = range(point + 1, point + 17)
        with suppress(TooLarge, Unsolved):
            return next((n for n in (*near, *_further(point, point.bit_length() + 100)) if not self(n)), None)
        return None


def _further(point: int, limit: int) -> Iterator[int]:
    """Ever longer steps, from about the size of the point."""
    bits = first = max(0, point.bit_length() - 2)
    while bits <= limit:
        yield point + (1 << bits)
        bits += 1 + (bits - first) // 4


def _unrolled(term: Term) -> Term:
    if term.op in ("Sum", "Product") and (parts := written_out(term)) is not None:
        return parts
    return rebuild(term, map(_unrolled, term.args)) if term.free else term
