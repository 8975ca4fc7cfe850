"""Write binomial coefficients with factorials, after setting aside the cases in which they vanish."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.terms import FOLDS, call
from ..derived import opposite
from ..goal import Attempt, Goal
from .replacing import by_equations
from .shapes import discrete_parts


def as_factorials(goal: Goal) -> Iterator[Attempt]:
    ctx = goal.ctx
    found = [atom for atom in discrete_parts(goal.poly.term, ("binomial",)) if atom.free]
    if discrete_parts(goal.poly.term, FOLDS) and not goal.depth:
        return
    for n, k in (atom.args for atom in found):
        ctx.require(call(">=", n, 0))
        for inside in (call(">=", k, 0), call("<=", k, n)):
            if not ctx.side(inside):
                if not ctx.side(opposite(inside)):
                    yield partial(ctx.split, inside, goal.formula, goal.depth)
                    return
                yield partial(
                    by_equations, goal, [ctx.law("binomial_outside", n=n, k=k)], "Here {} is 0.", call("binomial", n, k)
                )
                return
    if found:
        equations = [ctx.law("binomial", n=atom.args[0], k=atom.args[1]) for atom in found]
        yield partial(by_equations, goal, equations, "Write the binomial coefficients with factorials.")
