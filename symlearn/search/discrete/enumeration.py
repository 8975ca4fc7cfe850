"""Go through the values of an integer with a short range, and cut off those where the reals would not do."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np

from ...kernel.binding import bind, in_range
from ...kernel.logic import logic, specialise
from ...kernel.terms import Term, call, implies, num
from ...kernel.theorem import Theorem
from ..constants import evaluated
from ..context import Context
from ..goal import Attempt, Goal
from ..numerics.states import HOLDS_IF_TIED
from ..stops import Stuck
from .shapes import discrete_parts

FEW, MANY = 4, 48  # values, each with a proof of its own
MAX_EVALUATED = 400
MAX_CUT = 300
PRECISION = 256


def _short_ranges(ctx: Context) -> list[tuple[int, Term]]:
    """(w, p) for integers p with 0 <= p <= w, shortest first."""
    found = []
    if any(formula.op == "Int" for formula in ctx.others):
        for low, high in combinations([fact.poly for fact in ctx.facts if fact.sign == ">="], 2):
            width = (low + high).constant if low.atoms == high.atoms else None
            if width is not None and width.q == 1 and ctx.holds(call("Int", low.term)):
                found.append((int(width.p), (low if low.ordered[0][1] > 0 else high).term))
    return sorted(found, key=lambda pair: pair[0])


def _halves(goal: Goal, limit: int) -> Iterator[Attempt]:
    ctx = goal.ctx
    for width, p in ctx.remember("short ranges", lambda: _short_ranges(ctx)):
        if 0 < width < limit and not p.free.isdisjoint(goal.poly.free):
            yield partial(ctx.split, call("<=", p, width // 2), goal.formula, goal.depth)
            return


def at_once(goal: Goal) -> Iterator[Attempt]:
    """In one variable, the kernel evaluates every case in one step. Otherwise, only a very short range is split."""
    ctx = goal.ctx
    if len(goal.poly.free) == 1 and goal.variables and ctx.is_integer(n := goal.variables[0]):
        low, high = ctx.box.range_of(n)
        if low is not None and high is not None and high - low < MAX_EVALUATED:
            yield partial(_evaluate, goal, n, int(low.ceil()), int(high.floor()))
    if discrete_parts(goal.poly.term) or any(atom.op == "pow" and atom.args[1].free for atom in goal.poly.atoms):
        yield from _halves(goal, FEW)


def _evaluate(goal: Goal, n: Term, low: int, high: int) -> Theorem:
    within = in_range(n, num(low), num(high))
    goal.ctx.session.spend(1 + (high - low) // 4)
    each = evaluated(bind("ForAll", n, implies(within, goal.formula)), PRECISION)
    if each is None:
        raise Stuck
    theorem = logic(goal.formula, [specialise(each, n), goal.ctx.require(within)()])
    return goal.say(theorem, "Evaluate each case, from {} to {}.", call("==", n, low), num(high))


def one_by_one(goal: Goal) -> Iterator[Attempt]:
    yield from _halves(goal, MANY)


def between_integers(goal: Goal) -> Iterator[Attempt]:
    """If the goal fails between two integers, as n**2 >= n does, split there."""
    ctx, samples = goal.ctx, goal.ctx.samples
    if discrete_parts(goal.poly.term):
        return
    for n in filter(ctx.is_integer, goal.variables):
        values, steps = samples.estimate(n)[0], np.arange(samples.size)
        fractions = np.array([0.5, 0.1, 0.9, 0.01, 0.99])[steps % 5]
        places: list[float] = []
        for base in (values, steps // 5 + (values.min(initial=0) if ctx.box.range_of(n)[0] is not None else -16)):
            moved = samples.moved(n, (base + fractions, np.float64(0)))
            failed = moved.signs(goal.poly)[0]
            for fact in ctx.facts if failed.any() else ():
                failed &= moved.state(fact.formula) >= HOLDS_IF_TIED
            places += list(base[failed])
        if places and max(places) - min(places) <= MAX_CUT and len(set(places)) < MANY:
            yield partial(ctx.split, call("<=", n, int(max(places))), goal.formula, goal.depth)
            return
        for other in filter(ctx.is_integer, goal.variables if places else ()):
            if other is not n and not ctx.holds(call("!=", n, other)) and not ctx.holds(call("<=", n, other)):
                yield partial(ctx.split, call("<=", n, other), goal.formula, goal.depth)
                return
