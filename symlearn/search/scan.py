"""A close numerical look at functions of one variable on an interval."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from flint import arb, fmpq

from ..kernel import calculus
from ..kernel.evaluation import working_precision
from ..kernel.terms import ZERO, Term, num
from .context import Context
from .forms.fractions import quotient
from .numerics.balls import Balls, NoValue, Number
from .numerics.budget import UNCOUNTED
from .numerics.closed_forms import names, simplest_between

BITS = 320
ROOT_BITS = 90
_NEAR = [fmpq(1, 2**k) for k in (30, 20, 14, 10, 8, 6)]
_FRACTIONS = [*_NEAR, *[fmpq(k, 24) for k in range(1, 24)], *[1 - t for t in reversed(_NEAR)]]
_DISTANCES = [
    *_NEAR,
    *[fmpq(k, 16) for k in (1, 2, 4, 6, 9, 12, 16, 20, 25, 32, 40, 50, 64, 80, 100, 128, 170, 256, 380)],
    *[fmpq(2**k) for k in (5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 32, 48, 64, 128, 256, 600, 1500)],
]


def value_at(term: Term, x: Term, point: fmpq | Term) -> arb | None:
    """None where the term has no value, or holds another variable."""
    with working_precision(BITS):
        place: Number = point if isinstance(point, Term) else arb(point)
        try:
            return arb(Balls({x: place}, BITS, 0, UNCOUNTED).value(term))
        except (NoValue, KeyError):
            return None


def sign_of(value: arb | None) -> int:
    """0 where it is not known."""
    return 0 if value is None else 1 if value > 0 else -1 if value < 0 else 0


class Line:
    """The interval of a context's variable, with a grid that is fine at its ends and reaches far."""

    def __init__(self, ctx: Context, x: Term) -> None:
        self.ctx, self.x = ctx, x
        self.ends: list[Term | None] = [None if end is None else num(end) for end in ctx.box.range_of(x)]
        self.places = list(ctx.box.range_of(x))  # the ends, or rationals very near them
        for fact in ctx.facts:
            solved = fact.poly.solved_for(x) if fact.poly.free == x.free and fact.sign in (">", ">=") else None
            if solved and (end := quotient(-solved[1], solved[0])).constant is None:
                side, value = int(sign_of(value_at(solved[0].term, x, ZERO)) < 0), value_at(end.term, x, ZERO)
                if value is not None and arb(2) ** -2000 < abs(value) < arb(2) ** 2000:
                    place, old = value.mid().fmpq(), self.places[side]
                    if old is None or (place < old if side else place > old):
                        self.ends[side], self.places[side] = end.term, place
        self.values: dict[Term, list[arb | None]] = {}

    @cached_property
    def grid(self) -> list[fmpq]:
        low, high = self.places
        points = [sign * d for d in _DISTANCES[len(_NEAR) :] for sign in (1, -1)] + [fmpq(0)]
        if low is not None and high is not None:
            points = [low + t * (high - low) for t in _FRACTIONS] + (points if high - low > 8 else [])
        elif (end := low if high is None else high) is not None:
            beyond = [end + (d if high is None else -d) * max(abs(end) / 8, fmpq(1)) for d in _DISTANCES]
            points = beyond + (points if (end < 0) == (high is None) and abs(end) > 8 else [])
        inside = sorted(p for p in points if (low is None or p > low) and (high is None or p < high))
        return [p for p, q in zip(inside, [*inside[1:], None], strict=False) if p != q]

    def signs(self, term: Term) -> list[int]:
        if term not in self.values:
            self.ctx.session.spend(1 + term.size // 30)
            self.values[term] = [value_at(term, self.x, point) for point in self.grid]
        return [sign_of(value) for value in self.values[term]]

    def at_end(self, term: Term, side: int) -> int | None:
        """The term's sign at an end. None if the end is infinite, or the term has no value there."""
        end = self.ends[side]
        value = None if end is None else value_at(term, self.x, end)
        return None if value is None else sign_of(value)

    def between(self, i: int, j: int) -> Term:
        """A short number strictly between two points of the grid."""
        a, b = sorted((self.grid[i], self.grid[j]))
        return num(simplest_between(a + (b - a) / 64, b - (b - a) / 64))

    def crossing(self, below: Callable[[fmpq], bool], a: fmpq, b: fmpq) -> tuple[fmpq, fmpq]:
        """Narrow down the place between a and b where a test stops holding."""
        self.ctx.session.spend(6)
        for _ in range(ROOT_BITS + 8):
            middle = (a + b) / 2
            a, b = (middle, b) if below(middle) else (a, middle)
        return a, b

    def minima(self, term: Term) -> Iterator[fmpq]:
        slope = calculus.derivative(term, self.x)
        known = [(point, sign) for point, sign in zip(self.grid, self.signs(slope), strict=True) if sign]
        for (a, before), (b, after) in zip(known, known[1:], strict=False):
            if before < after:
                yield self.crossing(lambda t: sign_of(value_at(slope, self.x, t)) < 0, a, b)[0]

    def exact_zero(self, term: Term, near: fmpq) -> Term | None:
        """A closed form near the point, at which the term cannot be told from 0."""
        with working_precision(BITS):
            guesses = list(names(arb(near), ROOT_BITS - 10))
        values = ((guess, value_at(term, self.x, guess)) for guess in guesses)
        return next((guess for guess, value in values if value is not None and not sign_of(value)), None)
