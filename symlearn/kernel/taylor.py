"""Taylor forms: enclosures that stay tight where plain intervals lose the link between repeated variables.

The variables leave the centre c of the box one at a time. With those before x anywhere in their ranges and those
after it at the centre, moving x by h adds the sum of f_k(c) h^k for 0 < k < n, and f_n(somewhere in range) h^n.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import add, mul

from flint import arb, arb_series, fmpq

from . import intervals
from .intervals import Interval, Undecided, Value
from .limits import checkpoint
from .rationals import whole_literal
from .terms import Term


def enclosure(term: Term, box: Mapping[Term, Value], order: int) -> Value:
    """The range of a closed term on a bounded box. Raises Undecided unless the term is smooth on all of it."""
    ranges = {leaf: intervals.interval(value) for leaf, value in box.items()}
    balls = {leaf: low.union(high) for leaf, (low, high) in ranges.items()}
    if not all(ball.is_finite() for ball in balls.values()):
        raise Undecided
    point = {leaf: ball.mid() for leaf, ball in balls.items()}
    total: Value = _coefficients(term, point, None, 1)[0]
    for leaf, ball in balls.items():
        step = intervals.outward(ranges[leaf].low - point[leaf], ranges[leaf].high - point[leaf])
        coefficients = _coefficients(term, point, leaf, order) if order > 1 else []
        point[leaf] = ball
        coefficients = [*coefficients[1:], _coefficients(term, point, leaf, order + 1)[order]]
        for k, coefficient in enumerate(coefficients, start=1):
            total = intervals.plus(total, intervals.times(coefficient, intervals.power(step, fmpq(k))))
    return total


def _coefficients(term: Term, point: Mapping[Term, arb], moving: Term | None, length: int) -> list[Interval]:
    """The first Taylor coefficients in the moving leaf, at every point of the balls."""
    done = {leaf: arb_series([ball, int(leaf is moving)], prec=length) for leaf, ball in point.items()}

    def series(node: Term) -> arb_series:
        if node not in done:
            checkpoint()
            result = compute(node)
            # Past its precision a series reads as 0.
            if result.prec < length or not all(c.is_finite() for c in result.coeffs()):
                raise Undecided
            done[node] = result
        return done[node]

    def compute(node: Term) -> arb_series:
        if node.op in ("num", "e", "pi"):
            constant = arb(node.data) if node.op == "num" else arb.pi() if node.op == "pi" else arb(1).exp()
            return arb_series([constant], prec=length)
        if node.op == "pow" and (exponent := whole_literal(node.args[1])) is not None:
            return _whole_power(series(node.args[0]), exponent, length)
        if node.op not in _BINARY and node.op not in _UNARY:
            raise Undecided
        args = [series(arg) for arg in node.args]
        if node.op in _UNARY:
            return _UNARY[node.op](*args)
        result, *rest = args
        for arg in rest:
            checkpoint()
            result = _BINARY[node.op](result, arg)
        return result

    result = series(term)
    return [intervals.outward(result[k], result[k]) for k in range(length)]


def _sign(u: arb_series) -> int:
    if u[0] > 0:
        return 1
    if u[0] < 0:
        return -1
    raise Undecided


def _positive(u: arb_series) -> arb_series:
    if _sign(u) < 0:
        raise Undecided
    return u


def _inverse(u: arb_series) -> arb_series:
    _sign(u)  # FLINT would cancel a common zero
    return u.inv()


def _whole_power(u: arb_series, exponent: int, length: int) -> arb_series:
    if exponent.bit_length() > 64:
        raise Undecided
    base, result = _inverse(u) if exponent < 0 else u, arb_series([1], prec=length)
    for bit in bin(abs(exponent))[2:]:
        checkpoint()
        result = result * result * base if bit == "1" else result * result
    return result


_BINARY: dict[str, Callable[[arb_series, arb_series], arb_series]] = {
    "add": add,
    "mul": mul,
    "div": lambda u, v: u * _inverse(v),
    "pow": lambda u, v: (v * _positive(u).log()).exp(),
    "max": lambda u, v: u if _sign(u - v) > 0 else v,
    "min": lambda u, v: u if _sign(u - v) < 0 else v,
}
_UNARY: dict[str, Callable[[arb_series], arb_series]] = {
    "neg": lambda u: -u,
    "exp": lambda u: u.exp(),
    "log": lambda u: _positive(u).log(),
    "log2": lambda u: _positive(u).log() * (1 / arb(2).log()),
    "sqrt": lambda u: _positive(u).sqrt(),
    "abs": lambda u: u * _sign(u),
    "sin": lambda u: u.sin(),
    "cos": lambda u: u.cos(),
    "tan": lambda u: u.sin() * _inverse(u.cos()),
    "atan": lambda u: u.atan(),
    "sinh": lambda u: (u.exp() - (-u).exp()) / 2,
    "cosh": lambda u: (u.exp() + (-u).exp()) / 2,
    "tanh": lambda u: 1 - 2 * _inverse((2 * u).exp() + 1),
}
