"""The inequality of Cauchy and Schwarz, for three sums of which one has the geometric mean of the others' terms."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from ...kernel.terms import ONE, Term, call
from ...kernel.theorem import Theorem
from ..goal import Attempt, Goal
from .ranges import Range
from .replacing import by_naming
from .shapes import discrete_parts

MAX_SUMS = 4


def attempts(goal: Goal) -> Iterator[Attempt]:
    ctx, own = goal.ctx, discrete_parts(goal.poly.term, ("Sum",))
    if not own or goal.sign == "==":
        return
    stated = [fold for fact in ctx.facts for fold in discrete_parts(fact.poly.term, ("Sum",))]
    sums = [fold for fold in dict.fromkeys([*own, *stated]) if fold.args[1:] == own[0].args[1:]][:MAX_SUMS]
    span = Range.of(ctx, own[0], goal.formula)
    for fold in sums:
        f = span.body(fold)
        for g, h in combinations([*[span.body(other) for other in sums if other is not fold], ONE], 2):
            if not span.ctx.normal(f**2 - g * h).frac.top:
                yield partial(_apply, goal, span, sums, f, g, h)


def _apply(goal: Goal, span: Range, sums: list[Term], f: Term, g: Term, h: Term) -> Theorem:
    premises = [span.each(formula, 1) for formula in (call(">=", g, 0), call(">=", h, 0), call("<=", f**2, g * h))]
    goal.ctx.session.asides.update(premises)
    theorem = span.lemma("cauchy_schwarz", *premises, f=f, g=g, h=h)
    return goal.say(by_naming(goal, sums, [theorem]), "Use {}, by Cauchy and Schwarz.", theorem.conclusion)
