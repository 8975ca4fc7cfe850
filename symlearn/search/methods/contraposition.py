"""Swap the goal with a hypothesis that is harder to use than to disprove, such as 2**m <= (e*m/d)**d."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from ...kernel.logic import assume, discharge, logic
from ...kernel.terms import FALSE, Term, subterms
from ...kernel.theorem import Theorem
from .. import hypotheses
from ..context import Context
from ..derived import opposite
from ..facts import Fact
from ..goal import Attempt, Goal
from ..stops import Stuck

MAX_ATTEMPTS = 3


def of_hard_fact(goal: Goal) -> Iterator[Attempt]:
    """Where the goal can be solved for more variables than the fact can."""
    return _swaps(goal, lambda gained, lost: gained > lost)


def of_any_fact(goal: Goal) -> Iterator[Attempt]:
    return _swaps(goal, lambda gained, lost: 0 < gained <= lost)


def _swaps(goal: Goal, worthwhile: Callable[[int, int], bool]) -> Iterator[Attempt]:
    for fact in goal.ctx.facts[::-1][:MAX_ATTEMPTS]:
        shared = [x for x in goal.variables if x.data in fact.poly.free]
        solvable = [(bool(goal.poly.solved_for(x)), bool(fact.poly.solved_for(x))) for x in shared]
        if fact.sign != "!=" and worthwhile(solvable.count((True, False)), solvable.count((False, True))):
            yield partial(_swap, goal.ctx, goal.formula, fact, goal.depth)


def against_one_fact(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    yield from (partial(_swap, ctx, formula, fact, depth) for fact in ctx.facts[::-1][:MAX_ATTEMPTS])


def _swap(ctx: Context, formula: Term, fact: Fact, depth: int) -> Theorem:
    denial = [] if formula is FALSE else [opposite(formula)]
    entry = hypotheses.enter(ctx.session, [*[f for f in ctx.formulas if f is not fact.formula], *denial])
    if not entry.ctx.samples.size:
        if denial or any(t.op in ("log", "pow") and t.free & fact.poly.free for t in subterms(*entry.ctx.formulas)):
            raise Stuck  # without the fact, a function may only have left its domain
        return entry.prove(FALSE, depth)
    broken = entry.prove(opposite(fact.formula), depth)
    theorem = logic(formula, [discharge(denial[0], broken) if denial else broken, assume(fact.formula)])
    if not denial:
        return ctx.say(theorem, "The hypotheses contradict each other: the others give", then=broken.conclusion)
    return ctx.say(theorem, "Suppose instead that {}. A hypothesis then fails, for", *denial, then=broken.conclusion)
