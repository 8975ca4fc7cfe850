"""Gosper's algorithm: an F with F(i + 1) - F(i) = t(i), for a t whose ratio t(i + 1)/t(i) is rational.

It covers polynomial, geometric, arithmetico-geometric and rational terms. The answer is a guess, checked later.
"""

from __future__ import annotations

from itertools import product as pairs

from ...kernel.terms import Term
from ..forms.fractions import Frac, sum_of
from ..forms.polynomials import NIL, UNIT, Exponent, Poly, factor, product
from ..stops import Stuck
from .ranges import Range
from .summands import Piece, growth, is_rational

MAX_DISTANCE = 8  # between two factors that are shifts of each other
MAX_DEGREE = 10


def antidifference(span: Range, piece: Piece) -> Term:
    """Raises Stuck if there is none of this kind."""
    i = span.index

    def shift(poly: Poly, by: int) -> Poly:
        return span.ctx.normal(span.at(poly.term, i + by)).frac.top if i in poly.atoms else poly

    if not is_rational(span, piece.coefficient):
        raise Stuck
    below = product(piece.coefficient.bottom.items())
    ratio = (growth(span, piece.powers) * Frac(below) * Frac(shift(below, 1)) ** -1).cancelled()
    # The ratio is a(i)/b(i) * extra(i + 1)/extra(i), where no factor of a is a forward shift of one of b.
    weight, unit, factors = factor(ratio.top)
    tops = [part for part, k in factors for _ in range(k)]
    bottoms = [part for part, k in ratio.bottom.items() for _ in range(k)]
    extra = UNIT
    for distance, part in pairs(range(1, MAX_DISTANCE), list(bottoms)):
        if i in part.atoms and part in bottoms and (moved := shift(part, distance)) in tops:
            tops.remove(moved)
            bottoms.remove(part)
            extra *= product((shift(part, j), 1) for j in range(distance))
    a = product((part, 1) for part in tops) * Poly.monomial(unit, weight)
    b = shift(product((part, 1) for part in bottoms), -1)
    target = piece.coefficient.top * extra
    degree = int(target.degree(i)) + 1
    if degree > MAX_DEGREE:
        raise Stuck
    span.outer.session.spend(degree)
    basis = [Poly.atom(i, k) for k in range(degree + 1)]
    weights = _solve([(a * shift(x, 1) - b * x).by_power(i) for x in basis], target.by_power(i))
    x = sum_of([weight * Frac(power) for weight, power in zip(weights, basis, strict=True)])
    return Piece(
        (x * Frac(b) * Frac(extra) ** -1 * Frac(UNIT, piece.coefficient.bottom)).cancelled(), piece.powers
    ).term


def _solve(columns: list[dict[Exponent, Poly]], target: dict[Exponent, Poly]) -> list[Frac]:
    """Weights for the columns that give the target, by elimination. A weight that is free is 0."""
    powers = sorted({k for column in (*columns, target) for k in column}, reverse=True)
    waiting = [[Frac(column.get(k, NIL)) for column in (*columns, target)] for k in powers]
    solved: dict[int, list[Frac]] = {}

    def cleared(row: list[Frac], pivot: list[Frac], j: int) -> list[Frac]:
        return [sum_of([x, -(row[j] * y)]).cancelled() for x, y in zip(row, pivot, strict=True)] if row[j].top else row

    for j in reversed(range(len(columns))):
        if (row := next((row for row in waiting if row[j].top), None)) is not None:
            pivot = [(entry * row[j] ** -1).cancelled() for entry in row]
            waiting = [cleared(other, pivot, j) for other in waiting if other is not row]
            solved = {**{k: cleared(other, pivot, j) for k, other in solved.items()}, j: pivot}
    if any(row[-1].top for row in waiting):
        raise Stuck
    return [solved[j][-1] if j in solved else Frac(NIL) for j in range(len(columns))]
