"""The searches, in order of cost."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from .assembly import assemble
from .certificate import Constraint, Polynomial, Summand
from .equalities import substitute
from .factors import split_square, times_square
from .facts import Fact, Piece
from .gram import Budget
from .linear import by_multiples, by_products
from .problem import Problem
from .screening import needed_inequalities
from .sparse import MAX_DEGREE, degree
from .squares import by_plain_squares, by_squares
from .threads import single_thread
from .units import rescaled, restored, simpler_units

MAX_SQUARES_DEGREE = 40

Attempts = Iterator[list[Piece] | None]


def decompose(
    goal: Polynomial, constraints: Sequence[Constraint], strict: bool, effort: int, expired: Callable[[], bool]
) -> list[Summand] | None:
    """Summands that add up to the goal exactly, or None if none were found.

    With `strict`, one of them has a positive constant weight, no root and only ">" facts; the goal {} then asks
    for a contradiction. That form is the stronger one: with the negated goal among the constraints, a certificate
    can multiply the goal by other facts and by squares.

    Effort 0 tries constraints times monomials of known sign, and effort 1 also products and squares of binomials.
    Efforts 2 and 3 try sums of squares and longer products, with ten times the work at 3. Call them in rising order:
    each may miss what a lower one finds. Work is bounded by counts, so results repeat; `expired` only stops early.
    """
    polynomials = [goal, *[value for value, _ in constraints]]
    if expired() or max(map(sum, chain.from_iterable(polynomials)), default=0) > MAX_DEGREE:
        return None
    if effort <= 1:
        problem = Problem(goal, constraints, strict)
        return _first_valid(problem, [by_products(problem, 1) if effort else by_multiples(problem)])
    if not strict and (parts := split_square(goal)):
        root, rest = parts
        for lower in range(3):
            if summands := decompose(rest, constraints, False, lower, expired):
                return times_square(summands, root)
    with single_thread():
        scales = simpler_units(polynomials)
        if scales:
            goal, constraints = rescaled(goal, scales), [Constraint(rescaled(p, scales), s) for p, s in constraints]
        problem = Problem(goal, constraints, strict)
        try:
            summands = _first_valid(problem, _costly_attempts(problem, effort > 2, expired))
        except np.linalg.LinAlgError:  # any of LAPACK's decompositions may fail to converge
            return None
    return restored(summands, scales) if summands and scales else summands


def _first_valid(problem: Problem, attempts: Iterable[list[Piece] | None]) -> list[Summand] | None:
    for pieces in attempts:
        if pieces is not None and (summands := assemble(problem, pieces)) is not None:
            return summands
    return None


def _costly_attempts(problem: Problem, thorough: bool, expired: Callable[[], bool]) -> Attempts:
    monomials = problem.monomials
    budget = Budget(1_000_000 if thorough else 100_000, expired)
    system = substitute(problem)
    if degree(system.goal) <= MAX_SQUARES_DEGREE:
        system = system._replace(inequalities=_modest(system.inequalities), equalities=_modest(system.equalities))
        if not system.goal and not problem.strict:
            yield system.pieces
        yield from by_plain_squares(system, monomials, budget)
        needed = needed_inequalities(system, monomials, 24 if thorough else 8)
        if needed is None:
            return
        yield from by_squares(system, needed, problem.strict, monomials, budget)
    if not expired():
        yield by_products(problem, 6 if thorough else 2)


def _modest(facts: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in facts if degree(fact.polynomial) <= MAX_SQUARES_DEGREE]
