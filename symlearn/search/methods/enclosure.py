"""Branch and bound: cut a box until intervals or Taylor forms settle the goal on each cell. It needs a margin."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from flint import fmpq

from ...kernel.analysis import closed_range
from ...kernel.errors import Rejected
from ...kernel.evaluation import Evaluator, working_precision
from ...kernel.logic import logic
from ...kernel.terms import Term, all_of, implies, num, subterms, variables
from ...kernel.theorem import Theorem
from ..context import Context
from ..goal import Attempt
from ..numerics.closed_forms import simplest_between
from ..stops import Stuck

PRECISION = 96
MAX_LEVELS = 44  # of cuts, for each variable
MAX_TAIL_LEVELS = 7
CELLS = (0, 24, 200, 600, 2_000)  # at each depth, for a goal as it was written

Cell = list[tuple[fmpq | None, fmpq | None]]


def _middle(low: fmpq | None, high: fmpq | None) -> fmpq:
    """Halfway, or halfway in scale where the side is wide."""
    if high is not None and high <= 0 and (low is None or low < high):
        return -_middle(-high, None if low is None else -low)
    if low is None or (low < 0 and (high is None or high - low > 16)):
        return fmpq(0)
    if high is None:
        return fmpq(max(low * low, 2 * low + 1).ceil())
    if high > 16 * low > 0 or (low == 0 and high > 16):
        bits = [end.p.bit_length() - end.q.bit_length() for end in (low or fmpq(1), high)]
        return fmpq(2) ** (sum(bits) // 2)
    return simplest_between((9 * low + 7 * high) / 16, (7 * low + 9 * high) / 16)


def _truth(formula: Term, xs: list[Term], cell: Cell, order: int) -> bool | None:
    try:
        return Evaluator({x: closed_range(*ends) for x, ends in zip(xs, cell, strict=True)}, order).truth(formula)
    except Rejected:
        return None


def by_cells(ctx: Context, formula: Term, budget: int) -> Theorem:
    """Facts that the box does not capture go along as a condition, so cells outside them need no proof."""
    linked = [
        fact for fact in ctx.facts if len(fact.poly.atoms) > 1 or fact.poly.solved_for(fact.poly.atoms[0]) is None
    ]
    linked = [fact for fact in linked if fact.sign != "!=" and len(fact.poly.free) + fact.poly.atoms[-1].size > 2]
    whole = implies(all_of(*[fact.formula for fact in linked]), formula)
    xs = variables(whole)
    box: Cell = [ctx.box.range_of(x) for x in xs]
    plan: list[tuple[int, Term | None]] = []
    cells = [(box, [0] * len(xs))]
    with working_precision(PRECISION):
        while cells:
            cell, levels = cells.pop()
            ctx.session.spend(1 + whole.size * len(xs) // 60)
            bounded = all(None not in ends for ends in cell)
            order = (3 if len(xs) > 1 else 6 if levels[0] < 3 else 10) if bounded else 0
            plain = _truth(whole, xs, cell, 0)
            if plain or (plain is None and order and _truth(whole, xs, cell, order)):
                plan.append((0 if plain else order, None))
                continue
            side = min(range(len(xs)), key=lambda i: (cell[i][0] == cell[i][1] is not None, levels[i]))
            if plain is False or len(plan) > 2 * budget or levels[side] > (MAX_LEVELS if bounded else MAX_TAIL_LEVELS):
                raise Stuck
            low, high = cell[side]
            middle, deeper = _middle(low, high), [level + (i == side) for i, level in enumerate(levels)]
            plan.append((side, num(middle)))
            cells += [([*cell[:side], part, *cell[side + 1 :]], deeper) for part in ((middle, high), (low, middle))]
    theorem = ctx.box.enclosing(whole, xs, plan, PRECISION)()
    if linked:
        theorem = logic(formula, [theorem, *[fact.proof() for fact in linked]])
    count = (len(plan) + 1) // 2
    return ctx.say(theorem, "Interval arithmetic shows this" + (f", on {count} cells." if count > 1 else "."))


def on_box(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    """For several bounded variables, where the samples show a margin."""
    xs = variables(formula, *ctx.formulas)
    if len(xs) < 2 or not depth or formula.op in ("==", "!=") or any(None in ctx.box.range_of(x) for x in xs):
        return
    if any(t.op in ("apply", "Sum", "Product", "factorial", "binomial") for t in subterms(formula)):
        return
    margin = abs(ctx.samples.estimate(formula.args[0] - formula.args[1])[0])
    budget = CELLS[min(depth, len(CELLS) - 1)]
    if ctx.samples.size and np.nanmin(margin, initial=np.inf) > np.nanmedian(margin) / budget / 4:
        yield lambda: by_cells(ctx, formula, budget)
