"""Close a goal as a sum of products of facts and squares, with rising effort."""

from __future__ import annotations

from collections.abc import Iterator

from ...kernel.terms import call
from ...kernel.theorem import Theorem
from .. import combination
from ..derived import law
from ..forms import radicals
from ..goal import Attempt, Goal


def _with_effort(goal: Goal, effort: int) -> Iterator[Attempt]:
    ctx = goal.ctx
    found = ctx.remember(
        (goal.formula, "effort", effort), lambda: combination.find(ctx, goal.poly, goal.strict, effort)
    )
    if found:
        yield lambda: goal.say(found(), "The difference is a sum of squares and of products of known facts.")


def _is_algebraic(goal: Goal) -> bool:
    """Whether the atoms are unrelated but for what their facts say, so that algebra alone is likely to do."""
    seen: set[str] = set()
    for atom in goal.poly.atoms:
        if not radicals.degree(atom):
            if not seen.isdisjoint(atom.free):
                return False
            seen |= atom.free
    return True


def quick(goal: Goal) -> Iterator[Attempt]:
    if goal.depth or len(goal.variables) > 1 or _is_algebraic(goal):
        yield from _with_effort(goal, 1)


def with_squares(goal: Goal) -> Iterator[Attempt]:
    if _is_algebraic(goal):
        yield from _with_effort(goal, 2)


def thoroughly(goal: Goal) -> Iterator[Attempt]:
    yield from _with_effort(goal, 3 if _is_algebraic(goal) else 2)


def both_ways(goal: Goal) -> Iterator[Attempt]:
    def proof() -> Theorem:
        halves = [goal.need(call(op, goal.poly.term, 0)) for op in ("<=", ">=")]
        return goal.say(law("antisymmetry", *halves, a=goal.poly.term, b=0), "Show the inequality both ways.")

    yield proof
