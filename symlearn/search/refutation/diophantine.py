"""Integer points on a line, and on or next to a hyperbola, by continued fractions.

Measured from its centre, a far point of `a*x**2 + b*x*y + c*y**2 + ... == 0` lies close to an asymptote, so it is a
small combination of two successive convergents of that asymptote's slope. Pell's equation is the plainest case.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd, isqrt, lcm

from flint import fmpq

from ...kernel.algebra import polynomial
from ...kernel.errors import Rejected
from ...kernel.terms import Term
from ..numerics.budget import Budget
from .numerals import convergents

_DIGITS = 400  # of a slope; its convergents have up to half as many
_COMBINATIONS = [(u, v) for u in range(1, 9) for v in range(-8, 9)]
_MAX_SIZE = 60  # nodes of an equation


def integer_points(left: Term, right: Term, integers: set[Term], budget: Budget) -> Iterator[dict[Term, fmpq]]:
    """Values for the two integer variables of an equation of degree 1 or 2, at which it holds or nearly so."""
    if len(left.free | right.free) != 2 or left.size + right.size > _MAX_SIZE:
        return
    try:
        atoms, gap = polynomial(left - right)
    except Rejected:
        return
    if len(atoms) != 2 or not integers.issuperset(atoms) or gap.total_degree() > 2:
        return
    monomials = [(2, 0), (1, 1), (0, 2), (1, 0), (0, 1), (0, 0)]
    scale = lcm(*[int(gap[monomial].q) for monomial in monomials])
    coefficients = [int(gap[monomial] * scale) for monomial in monomials]
    for pair in _on_hyperbola(coefficients, budget) if any(coefficients[:3]) else _on_line(*coefficients[3:]):
        yield dict(zip(atoms, map(fmpq, pair), strict=True))


def _on_line(a: int, b: int, c: int) -> Iterator[tuple[int, int]]:
    """Solutions of a*x + b*y + c == 0, near the origin and ever farther out."""
    divisor = gcd(a, b)
    if a and b and c % divisor == 0:
        a, b, c = a // divisor, b // divisor, c // divisor
        first = -c * pow(a, -1, abs(b)) % abs(b)
        for steps in (0, *[sign * 4**k for k in range(32) for sign in (1, -1)]):
            x = first + steps * abs(b)
            yield x, -(a * x + c) // b


def _on_hyperbola(coefficients: list[int], budget: Budget) -> Iterator[tuple[int, int]]:
    a, b, c, d, e, f = coefficients
    discriminant = b * b - 4 * a * c
    if discriminant <= 0 or isqrt(discriminant) ** 2 == discriminant:
        return
    centre = fmpq(2 * c * d - b * e, discriminant), fmpq(2 * a * e - b * d, discriminant)
    unit = lcm(*[int(part.q) for part in centre])
    x0, y0 = (int(part * unit) for part in centre)
    radical = fmpq(isqrt(discriminant * 100**_DIGITS), 10**_DIGITS)
    last = [(1, 0), (1, 0)]
    for pair in zip(*[convergents((sign * radical - b) / (2 * a)) for sign in (1, -1)], strict=False):
        for branch, fraction in enumerate(pair):
            p, q = int(fraction.p), int(fraction.q)
            budget.spend(2 * len(_COMBINATIONS))
            if not budget.remains():
                return
            for u, v in _COMBINATIONS:
                for sign in (1, -1):
                    x, x_rest = divmod(x0 + sign * (u * p + v * last[branch][0]), unit)
                    y, y_rest = divmod(y0 + sign * (u * q + v * last[branch][1]), unit)
                    if not (x_rest or y_rest) and abs((a * x + b * y + d) * x + (c * y + e) * y + f) <= 1:
                        yield x, y
            last[branch] = p, q
