"""Close a goal as a sum of products of facts and squares, with rising effort."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.logic import assume
from ...kernel.terms import call
from ...kernel.theorem import Theorem
from .. import combination
from ..derived import law, opposite, refuting
from ..forms import radicals
from ..forms.polynomials import NIL
from ..goal import Attempt, Goal


def _with_effort(goal: Goal, effort: int) -> Iterator[Attempt]:
    ctx = goal.ctx
    found = ctx.remember(
        (goal.formula, "effort", effort), lambda: combination.find(ctx, goal.poly, goal.strict, effort)
    )
    if found:
        yield lambda: goal.say(found(), "The difference is a sum of squares and of products of known facts.")


def _by_contradiction(goal: Goal, effort: int) -> Iterator[Attempt]:
    """Stronger than the direct form, since the denied goal may be multiplied by anything positive."""
    ctx, denial = goal.ctx, opposite(goal.formula)
    denied = ctx.fact(denial, partial(assume, denial))
    found = ctx.remember((denial, "effort", effort), lambda: combination.find(ctx, NIL, True, effort, [denied]))
    if found:
        yield lambda: goal.say(refuting(denial, found()), "Otherwise, squares and products of facts add up to 0 > 0.")


def _is_algebraic(goal: Goal) -> bool:
    """Whether the atoms are unrelated but for what their facts say, so that algebra alone is likely to do."""
    seen: set[str] = set()
    for atom in goal.poly.atoms:
        if not radicals.degree(atom) and not (atom.op == "cos" and call("sin", *atom.args) in goal.poly.atoms):
            if not seen.isdisjoint(atom.free):
                return False
            seen |= atom.free
    return True


def quick(goal: Goal) -> Iterator[Attempt]:
    shared = any(a.args and a.free and a in fact.poly.atoms for fact in goal.ctx.facts for a in goal.poly.atoms)
    if goal.depth or shared or len(goal.variables) > 1 or _is_algebraic(goal):
        yield from _with_effort(goal, 1)


def with_squares(goal: Goal) -> Iterator[Attempt]:
    if _is_algebraic(goal):
        yield from _with_effort(goal, 2)
        yield from _by_contradiction(goal, 1)


def thoroughly(goal: Goal) -> Iterator[Attempt]:
    if _is_algebraic(goal):
        yield from _by_contradiction(goal, 2)
        yield from _with_effort(goal, 3)
        yield from _by_contradiction(goal, 3)
    else:
        yield from _with_effort(goal, 2)


def both_ways(goal: Goal) -> Iterator[Attempt]:
    def proof() -> Theorem:
        halves = [goal.need(call(op, goal.poly.term, 0)) for op in ("<=", ">=")]
        return goal.say(law("antisymmetry", *halves, a=goal.poly.term, b=0), "Show the inequality both ways.")

    yield proof
