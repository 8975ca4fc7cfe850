"""Look at the problem in floats before paying for a semidefinite program.

A point that meets the constraints and misses the goal shows that there is no certificate. Otherwise, the few
inequalities that exclude all the points which miss the goal are probably the ones that a certificate needs.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .equalities import System
from .facts import Fact
from .simplex import FloatArray
from .sparse import Monomials, Sparse

POINTS = 240
PARENTS = 12
CLEAR = 1e-7  # a value counts as nonzero above this fraction of the sizes of its terms
ROUNDING = 1e-14
MAX_BITS = 300  # of a coefficient


class Evaluator:
    """Values of several polynomials at many points; a point is a column."""

    def __init__(self, polynomials: Sequence[Sparse], monomials: Monomials) -> None:
        terms = list({term: None for polynomial in polynomials for term in polynomial})
        places = {term: place for place, term in enumerate(terms)}
        exponents = np.array([monomials.unpack(term) for term in terms], int).reshape(len(terms), len(monomials.shifts))
        self.factors = [(index, column) for index, column in enumerate(exponents.T) if column.any()]
        self.coefficients = np.zeros((len(polynomials), len(terms)))
        for row, polynomial in enumerate(polynomials):
            self.coefficients[row, [places[term] for term in polynomial]] = [float(v) for v in polynomial.values()]

    def __call__(self, points: FloatArray) -> tuple[FloatArray, FloatArray]:
        """The values, and the sums of the sizes of their terms."""
        terms = np.ones((self.coefficients.shape[1], points.shape[1]))
        for index, exponents in self.factors:
            powers = np.ones((exponents.max() + 1, points.shape[1]))
            powers[1:] = points[index]
            terms *= powers.cumprod(axis=0)[exponents]
        return self.coefficients @ terms, np.abs(self.coefficients) @ np.abs(terms)


def needed_inequalities(system: System, monomials: Monomials, rounds: int) -> list[Fact] | None:
    """The inequalities that seem to be needed, or None if the goal is false."""
    polynomials = [system.goal, *[fact.polynomial for fact in (*system.inequalities, *system.equalities)]]
    long = any(value.height_bits() > MAX_BITS for polynomial in polynomials for value in polynomial.values())
    solved = None if long else _solving_order(system.equalities, monomials)
    if solved is None:
        variables = monomials.support(system.goal) or monomials.odd
        return [fact for fact in system.inequalities if not monomials.support(fact.polynomial) & ~variables]
    evaluate = Evaluator(polynomials, monomials)
    count = len(system.inequalities)
    weak = np.array([fact.sign == ">=" for fact in system.inequalities], bool)
    signed = [variable in system.signs for variable in monomials.variables]
    random = np.random.default_rng(0)
    shape = (len(signed), POINTS)
    points = random.choice([-1.0, 1.0], shape) * np.exp(random.normal(size=shape) * random.uniform(0.2, 2.5, POINTS))
    violations = []
    for step in range(rounds):
        with np.errstate(all="ignore"):
            points[signed] = np.abs(points[signed])
            for definition in solved:
                points[definition.variable] = definition.solve(points, signed[definition.variable])
            values, sizes = evaluate(points)
            margins = values / (sizes + 1e-200)
        valid = np.isfinite(margins).all(axis=0) & (np.abs(margins[count + 1 :]) < 100 * ROUNDING).all(axis=0)
        valid &= (points[signed] > 0).all(axis=0)
        missed = -margins[0] - CLEAR if system.goal else np.ones(POINTS)
        if step == 0:  # only a fact that is often tight, as abs(x) >= x is, gets the benefit of the doubt
            tight = weak & ((np.abs(margins[1 : count + 1]) < ROUNDING).mean(axis=1) > 0.1)
            floors = np.where(tight, -ROUNDING, CLEAR)[:, None]
        slack = margins[1 : count + 1] - floors
        violations.append((slack < 0)[:, valid & (missed > 0)])
        if not violations[-1].any(axis=0).all():
            return None
        score = np.where(valid, np.minimum(missed, 0) + np.minimum(slack, 0).sum(axis=0), -np.inf)
        points = _offspring(points[:, np.argsort(-score, kind="stable")[:PARENTS]], random, 0.8**step)
    return [system.inequalities[index] for index in _cover(np.hstack(violations))]


def _offspring(parents: FloatArray, random: np.random.Generator, spread: float) -> FloatArray:
    points = np.tile(parents, POINTS // PARENTS)
    steps = random.normal(size=points.shape) * random.uniform(0, 1.5 * spread, POINTS)
    steps[:, :PARENTS] = 0
    offspring: FloatArray = points * (1 + steps * (random.random(points.shape) < 0.6))
    return offspring


def _cover(violations: FloatArray) -> list[int]:
    """Few rows that have a true entry in every column, chosen greedily and then thinned."""
    chosen: list[int] = []
    left = violations
    while left.size:
        chosen.append(int(left.sum(axis=1).argmax()))
        left = left[:, left[chosen[-1]] == 0]
    for row in sorted(chosen, reverse=True):
        if violations[[other for other in chosen if other != row]].any(axis=0).all():
            chosen.remove(row)
    return sorted(chosen)


class Definition(NamedTuple):
    """c + b*y + a*y**2 == 0, where y is a power of one variable."""

    variable: int
    power: int
    coefficients: Evaluator

    def solve(self, points: FloatArray, positive: bool) -> FloatArray:
        """A root; where there is one of each sign, that of the sign which the variable had."""
        c, b, a = self.coefficients(points)[0]
        wanted = 1 if positive else np.sign(points[self.variable])
        side = np.sign(a) * (wanted if self.power % 2 else 1)
        y = np.where(a == 0, -c / b, (side * np.sqrt(b * b - 4 * a * c) - b) / (2 * a))
        sign = np.sign(y) if self.power % 2 else wanted
        root: FloatArray = sign * np.abs(y) ** (1 / self.power)
        return root


def _solving_order(equalities: Sequence[Fact], monomials: Monomials) -> list[Definition] | None:
    """Each equality as the definition of a variable that no earlier one has."""
    order: list[Definition] = []
    pending = [fact.polynomial for fact in equalities]
    while pending:
        tables = [np.array([monomials.unpack(term) for term in value], int) for value in pending]
        degrees = np.array([table.max(axis=0) for table in tables])
        powers = np.array([np.gcd.reduce(table) for table in tables])
        choices = np.argwhere((degrees > 0) & (degrees <= 2 * powers) & ((degrees > 0).sum(axis=0) == 1)).tolist()
        if not choices:
            return None
        # The variable in the fewest terms, and the simplest ones, is most often the one that is being defined.
        place, index = min(choices, key=lambda choice: _entanglement(pending[choice[0]], choice[1], monomials))
        power = int(powers[place, index])
        coefficients: list[Sparse] = [{}, {}, {}]
        for term, value in pending.pop(place).items():
            exponent = monomials.unpack(term)[index]
            coefficients[exponent // power][term - exponent * monomials.variables[index]] = value
        order.insert(0, Definition(index, power, Evaluator(coefficients, monomials)))
    return order


def _entanglement(polynomial: Sparse, index: int, monomials: Monomials) -> tuple[int, int]:
    vectors = [vector for vector in map(monomials.unpack, polynomial) if vector[index]]
    return sum(exponent > 0 for vector in vectors for exponent in vector), -index
