"""The searches, in order of cost."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from .assembly import assemble
from .certificate import Constraint, Polynomial, Summand
from .equalities import substitute
from .facts import Fact, Piece
from .gram import Budget
from .linear import by_multiples, by_products
from .problem import Problem
from .sampling import needed_inequalities
from .sparse import MAX_DEGREE, degree
from .squares import by_plain_squares, by_squares

MAX_SQUARES_DEGREE = 40


def decompose(
    goal: Polynomial, constraints: Sequence[Constraint], strict: bool, effort: int, expired: Callable[[], bool]
) -> list[Summand] | None:
    """Summands that add up to the goal exactly, or None if none were found.

    With `strict`, one of them has a positive constant weight, no root and only ">" facts; the goal {} then asks
    for a contradiction. Efforts 0 to 3 are meant to be tried in rising order: each may miss what a lower one finds.
    Work is bounded by counts, so results repeat; `expired` only stops early.
    """
    vectors = {vector for polynomial in (goal, *[value for value, _ in constraints]) for vector in polynomial}
    if expired() or any(sum(vector) > MAX_DEGREE for vector in vectors):
        return None
    problem = Problem(goal, constraints, strict, len(next(iter(vectors), ())))
    for pieces in _attempts(problem, effort, expired):
        if pieces is not None and (summands := assemble(problem, pieces)) is not None:
            return summands
        if expired():
            break
    return None


def _attempts(problem: Problem, effort: int, expired: Callable[[], bool]) -> Iterator[list[Piece] | None]:
    if effort == 0:
        yield by_multiples(problem)
    elif effort == 1:
        yield by_products(problem, 1)
    else:
        yield from _costly_attempts(problem, effort > 2, expired)


def _costly_attempts(problem: Problem, thorough: bool, expired: Callable[[], bool]) -> Iterator[list[Piece] | None]:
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
