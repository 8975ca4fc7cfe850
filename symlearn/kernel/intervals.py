"""Rigorous real arithmetic. A value is an exact rational for as long as possible, then an interval.

Arb computes each endpoint, which is then rounded outward; Arb's own balls are too loose when wide. An Arb
comparison is true only when it is certain, so none is ever negated here. A function raises Undecided unless it is
defined on all of its argument.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from flint import arb, fmpq, fmpz

from . import rationals
from .limits import MAX_BITS, checkpoint

INFINITY, MINUS_INFINITY = arb.pos_inf(), arb.neg_inf()
_ZERO, _ONE, _MINUS_ONE = arb(0), arb(1), arb(-1)


class Undecided(Exception):
    """These enclosures do not settle the question."""


class Interval(NamedTuple):
    low: arb  # exact, or minus infinity
    high: arb  # exact, or infinity


Value = fmpq | Interval


def outward(low: arb, high: arb) -> Interval:
    """From balls that hold the two ends. One that is not finite says nothing."""
    return Interval(low.lower() if low.is_finite() else MINUS_INFINITY, high.upper() if high.is_finite() else INFINITY)


def interval(x: Value) -> Interval:
    if isinstance(x, Interval):
        return x
    ball = arb(x)
    return outward(ball, ball)


def positive(x: Value) -> bool:
    return x.low > 0 if isinstance(x, Interval) else x > 0


def nonnegative(x: Value) -> bool:
    return x.low >= 0 if isinstance(x, Interval) else x >= 0


def negate(x: Value) -> Value:
    return outward(-x.high, -x.low) if isinstance(x, Interval) else -x


def plus(x: Value, y: Value) -> Value:
    checkpoint()
    if isinstance(x, fmpq) and isinstance(y, fmpq) and rationals.fits(x, y):
        return x + y
    a, b = interval(x), interval(y)
    return outward(a.low + b.low, a.high + b.high)


def _corner(a: arb, b: arb) -> Interval:
    """The product of two ends. The values between them are finite, so 0 times an infinite end is 0."""
    if a.is_finite() and b.is_finite():
        product = a * b
        return outward(product, product)
    end = _ZERO if a.is_zero() or b.is_zero() else INFINITY if (a > 0) == (b > 0) else MINUS_INFINITY
    return Interval(end, end)


def times(x: Value, y: Value) -> Value:
    checkpoint()
    if isinstance(x, fmpq) and isinstance(y, fmpq) and rationals.fits(x, y):
        return x * y
    if any(isinstance(z, fmpq) and z == 0 for z in (x, y)):
        return fmpq(0)
    a, b = interval(x), interval(y)
    if a.low >= 0 and b.low >= 0:
        return Interval(_corner(a.low, b.low).low, _corner(a.high, b.high).high)
    corners = [_corner(p, q) for p in a for q in b]
    return Interval(min(corner.low for corner in corners), max(corner.high for corner in corners))


def reciprocal(x: Value) -> Value:
    if positive(negate(x)):
        return negate(reciprocal(negate(x)))
    _require(positive(x))
    if isinstance(x, fmpq):
        return 1 / x
    return outward(1 / x.high if x.high.is_finite() else _ZERO, 1 / x.low)


def maximum(x: Value, y: Value) -> Value:
    for large, small in ((x, y), (y, x)):
        if nonnegative(plus(large, negate(small))):
            return large
    a, b = interval(x), interval(y)
    return Interval(max(a.low, b.low), max(a.high, b.high))


def minimum(x: Value, y: Value) -> Value:
    return negate(maximum(negate(x), negate(y)))


def hull(x: Value, y: Value) -> Interval:
    return Interval(interval(minimum(x, y)).low, interval(maximum(x, y)).high)


def absolute(x: Value) -> Value:
    return maximum(maximum(x, negate(x)), fmpq(0))


def _require(condition: bool) -> None:
    if not condition:
        raise Undecided


def _rising(f: Callable[[arb], arb], x: Value, floor: arb = MINUS_INFINITY, ceiling: arb = INFINITY) -> Interval:
    """The range of a function that increases, and stays between a floor and a ceiling."""
    low, high = outward(*[f(end) if end.is_finite() else end for end in interval(x)])
    return Interval(max(low, floor), min(high, ceiling))


def exp(x: Value) -> Value:
    return _rising(arb.exp, x, floor=max(_ZERO, interval(x).low))  # exp x > x helps where Arb overflows


def log(x: Value) -> Value:
    _require(positive(x))
    return _rising(arb.log, x)


def log2(x: Value) -> Value:
    if isinstance(x, fmpq) and x > 0:
        exponent = fmpq(x.p.bit_length() - x.q.bit_length())
        if rationals.power(fmpq(2), exponent) == x:
            return exponent
    return times(log(x), reciprocal(log(fmpq(2))))


def power(base: Value, exponent: Value) -> Value:
    if isinstance(base, fmpq) and isinstance(exponent, fmpq):
        exact = rationals.power(base, exponent)
        if exact is not None:
            return exact
    if isinstance(exponent, fmpq) and exponent.q == 1:
        return _whole_power(base, exponent.p)
    if positive(base):
        return exp(times(exponent, log(base)))
    _require(nonnegative(base) and positive(exponent))
    top = interval(base).high
    if top.is_zero():
        return fmpq(0)
    return Interval(_ZERO, interval(power(Interval(top, top), exponent)).high if top.is_finite() else INFINITY)


def _whole_power(base: Value, n: fmpz) -> Value:
    if n <= 0:
        return _whole_power(reciprocal(base), -n) if n else fmpq(1)
    _require(n.bit_length() <= 4096)
    if n % 2:
        return _rising(lambda end: end**n, base)
    return _rising(lambda end: end**n, absolute(base), floor=_ZERO)


def sin(x: Value) -> Value:
    low, high = interval(x)
    if not (low.is_finite() and high.is_finite()):
        return Interval(_MINUS_ONE, _ONE)
    ends = [outward(ball, ball) for ball in (low.sin(), high.sin())]

    def may_reach(quarter: fmpq) -> bool:
        """Whether the interval may hold a point 2*pi*(quarter + k)."""
        return bool((low.union(high) / (2 * arb.pi()) - quarter).contains_integer())

    return Interval(
        _MINUS_ONE if may_reach(fmpq(3, 4)) else max(_MINUS_ONE, min(end.low for end in ends)),
        _ONE if may_reach(fmpq(1, 4)) else min(_ONE, max(end.high for end in ends)),
    )


def cos(x: Value) -> Value:
    return plus(fmpq(1), times(fmpq(-2), power(sin(times(x, fmpq(1, 2))), fmpq(2))))


def atan(x: Value) -> Value:
    half_pi = arb.pi() / 2
    return _rising(arb.atan, x, *outward(-half_pi, half_pi))


def floor(x: Value) -> Value:
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    low, high = result = _rising(arb.floor, x)
    if low == high and abs(low) < arb(2) ** MAX_BITS and (whole := low.unique_fmpz()) is not None:
        return fmpq(whole)
    return result


def whole(x: Value) -> int:
    """The value of what is certainly an integer."""
    if isinstance(x, Interval) or x.q != 1:
        raise Undecided
    return int(x.p)


def factorial(x: Value) -> Value:
    n = whole(x)
    _require(n >= 0)
    if n * n.bit_length() < MAX_BITS:
        return fmpq(fmpz.fac_ui(fmpz(n)))
    ball = arb(n + 1).lgamma()
    return exp(outward(ball, ball))


def binomial(x: Value, y: Value) -> Value:
    n, k = whole(x), whole(y)
    _require(n >= 0)
    k = min(k, n - k)
    if k < 0:
        return fmpq(0)
    if k * n.bit_length() < MAX_BITS:
        return fmpq(fmpz(n - k + 1).rising(k) // fmpz.fac_ui(fmpz(k)))
    return times(factorial(x), reciprocal(times(factorial(fmpq(k)), factorial(fmpq(n - k)))))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "e": lambda: exp(fmpq(1)),
    "pi": lambda: outward(arb.pi(), arb.pi()),
    "neg": negate,
    "div": lambda x, y: times(x, reciprocal(y)),
    "pow": power,
    "exp": exp,
    "log": log,
    "log2": log2,
    "sqrt": lambda x: power(x, fmpq(1, 2)),
    "abs": absolute,
    "min": minimum,
    "max": maximum,
    "floor": floor,
    "ceiling": lambda x: negate(floor(negate(x))),
    "factorial": factorial,
    "binomial": binomial,
    "sin": sin,
    "cos": cos,
    "tan": lambda x: times(sin(x), reciprocal(cos(x))),
    "atan": atan,
    "sinh": lambda x: _rising(arb.sinh, x),
    "cosh": lambda x: _rising(arb.cosh, absolute(x), floor=_ONE),
    "tanh": lambda x: _rising(arb.tanh, x, _MINUS_ONE, _ONE),
}
