"""Facial reduction from an equality case: where the goal is zero, every square with a positive factor is zero too.

The point is read off the numerical kernel and checked exactly. Its coordinates need far fewer digits than the
values of all the monomials there.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod

import numpy as np
from flint import fmpq

from .blocks import Block, combination, make_block
from .equalities import Ideal, graded
from .interior import Solution
from .simplex import FloatArray
from .sparse import ONE, Monomials, Sparse

TOLERANCES = (1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8)


def face_at_zero(
    blocks: Sequence[Block], solution: Solution, units: Sequence[FloatArray], ideal: Ideal
) -> list[Block] | None:
    """The blocks, whose bases are monomials, restricted to the polynomials that vanish at a zero of the goal."""
    monomials = ideal.monomials
    estimate = _estimate(blocks, solution, units, monomials)
    for point in dict.fromkeys(tuple(_simplest(value, tolerance) for value in estimate) for tolerance in TOLERANCES):
        if any(_value(rule.fact.polynomial, point, monomials) for rule in ideal.rules):
            continue
        factors = (_value(block.product.polynomial, point, monomials) for block in blocks)
        if all(factor >= 0 if number else not factor for number, factor in enumerate(factors)):  # 0 is the goal
            face = list(_vanishing(blocks, point, ideal))
            return face if sum(len(b.basis) for b in face) < sum(len(b.basis) for b in blocks) else None
    return None


def _estimate(
    blocks: Sequence[Block], solution: Solution, units: Sequence[FloatArray], monomials: Monomials
) -> list[float]:
    """The inverse of a Gram matrix tends to a multiple of b(x) b(x)', so ratios of its entries are coordinates."""
    found: dict[int, float] = {}
    for number in sorted(range(len(blocks)), key=lambda number: -len(blocks[number].basis)):
        values, vectors = np.linalg.eigh(solution.matrices[number])
        if values[0] > solution.gap**0.7:
            continue
        moments = (vectors / np.maximum(values, solution.gap / 100)) @ vectors.T
        places = {min(element): place for place, element in enumerate(blocks[number].basis)}
        unit = units[number]
        for monomial in sorted(places, key=graded):  # zeros at infinity disturb the highest degrees
            row = places[monomial]
            for variable in monomials.variables if moments[row, row] > solution.gap**-0.6 else ():
                if (column := places.get(monomial + variable)) is not None:
                    found.setdefault(variable, moments[row, column] * unit[column] / (moments[row, row] * unit[row]))
    return [found.get(variable, 1.0) for variable in monomials.variables]


def _simplest(value: float, tolerance: float) -> fmpq:
    limit = 1
    while abs((fraction := Fraction(value).limit_denominator(limit)) - value) > tolerance:
        limit *= 2
    return fmpq(fraction.numerator, fraction.denominator)


def _value(polynomial: Sparse, point: Sequence[fmpq], monomials: Monomials) -> fmpq:
    return sum((prod(map(pow, point, monomials.unpack(term)), start=c) for term, c in polynomial.items()), fmpq(0))


def _vanishing(blocks: Sequence[Block], point: Sequence[fmpq], ideal: Ideal) -> Iterator[Block]:
    for block in blocks:
        values = [_value(element, point, ideal.monomials) for element in block.basis]
        if not any(values) or not _value(block.product.polynomial, point, ideal.monomials):
            yield block
            continue
        # Each element is cancelled by the next one that is not zero, which is of the same or a lower degree.
        places = [place for place, value in enumerate(values) if value]
        basis = [
            combination([block.basis[i], block.basis[j]], [ONE, -values[i] / values[j]]) for i, j in pairwise(places)
        ]
        basis += [element for element, value in zip(block.basis, values, strict=True) if not value]
        if basis:
            yield make_block(block.product, basis, block.role, ideal)
