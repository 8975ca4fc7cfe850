"""The searches, in order of cost."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from .assembly import assemble
from .certificate import Constraint, Polynomial, Summand
from .facts import Piece
from .linear import by_multiples, by_products
from .problem import Problem
from .sparse import MAX_DEGREE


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
    for pieces in _attempts(problem, effort):
        if pieces is not None and (summands := assemble(problem, pieces)) is not None:
            return summands
        if expired():
            break
    return None


def _attempts(problem: Problem, effort: int) -> Iterator[list[Piece] | None]:
    yield by_multiples(problem) if effort == 0 else by_products(problem, effort)
