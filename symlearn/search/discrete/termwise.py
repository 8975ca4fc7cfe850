"""Compare sums term by term, after bringing them to one range."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from ...kernel.arithmetic import combine
from ...kernel.terms import ONE, ZERO, Term, add, call
from ...kernel.theorem import Theorem
from ..derived import times
from ..forms.polynomials import Poly, total
from ..goal import Attempt, Goal
from . import ranges
from .ranges import Range
from .replacing import by_equations
from .shapes import discrete_parts, sequence_values

Parts = list[tuple[Poly, Term]]  # sums, each with its coefficient


def _by_range(goal: Goal) -> dict[tuple[Term, ...], Parts]:
    groups: dict[tuple[Term, ...], Parts] = {}
    sums = [atom for atom in goal.poly.atoms if atom.op == "Sum"]
    for m, c in goal.poly.grouped(sums).items():
        if m:
            fold = m[-1][0]
            groups.setdefault(fold.args[1:], []).append(
                (c * Poly.monomial(m[:-1]) * Poly.atom(fold, m[-1][1] - 1), fold)
            )
    return groups


def compared(goal: Goal) -> Iterator[Attempt]:
    """The terms together are at least 0."""
    return _attempts(goal, level=False)


def levelled(goal: Goal) -> Iterator[Attempt]:
    """The terms together are at least a constant: an end term, or an equal share of the rest of the gap."""
    return _attempts(goal, level=True)


def _attempts(goal: Goal, level: bool) -> Iterator[Attempt]:
    ctx = goal.ctx
    for parts in _by_range(goal).values():
        span = Range.of(ctx, parts[0][1], goal.formula)
        rest = (goal.poly - total(c * Poly.atom(fold) for c, fold in parts)).term
        term = add(*[c.term * span.body(fold) for c, fold in parts])
        share = [] if rest is ZERO or discrete_parts(rest, ("Sum", "Product")) else [-rest / span.count]
        ends = [] if sequence_values(term) else [span.at(term, span.low), span.at(term, span.high)]
        for least in [*ends, *share] if level else [ZERO]:
            left = ZERO if least in share else rest + least * span.count
            op = "==" if goal.sign == "==" else ">="
            if not (ctx.samples.supports(call(op, left, 0)) and span.ctx.samples.supports(call(op, term, least))):
                continue
            if not (ctx.samples.defined(left) or ctx.holds(call(op, left, 0))):
                continue
            filled = call("<=", span.low, span.high + int(least not in share))
            if least is ZERO or ctx.side(filled):
                yield partial(_each_at_least, goal, span, parts, least, rest)
            else:
                yield partial(ctx.split, filled, goal.formula, goal.depth)


def _each_at_least(goal: Goal, span: Range, parts: Parts, least: Term, rest: Term) -> Theorem:
    ctx, op = goal.ctx, "==" if goal.sign == "==" else ">="
    linear = span.linear([*[(c.term, span.body(fold)) for c, fold in parts], *[(-least, ONE)] * (least is not ZERO)])
    term = span.body(linear.conclusion.args[0])
    left = rest + least * span.count
    sharp = ctx.prove(call(">", left, 0), goal.depth) if goal.strict else None
    remainder = sharp or goal.need(call(op, left, 0))
    last = goal.need(call(">", span.at(term, span.high), 0)) if goal.strict and not sharp else None
    signed = span.signed(span.each(call(op, term, 0), goal.depth), last)
    counted = [times(span.law("sum_constant", c=ONE), weight=least)] if least is not ZERO else []
    theorem = combine(goal.formula, [times(signed), times(linear, weight=-1), *counted, times(remainder)], [])
    return goal.say(theorem, "Compare term by term, for {}.", span.within)


def on_one_range(goal: Goal) -> Iterator[Attempt]:
    """Cut the longer of two sums where the shorter ends, or move one sum onto the range of another."""
    ctx = goal.ctx
    sums = [fold for fold in discrete_parts(goal.poly.term, ("Sum",)) if fold in goal.poly.atoms]
    for one, other in permutations(sums, 2):
        (_, low, high), (_, start, end) = one.args, other.args
        if (low, high) == (start, end):
            continue
        if not ctx.normal(high - low - end + start).frac.top:
            yield partial(by_equations, goal, [ranges.shifted(ctx, one, start - low)], "Shift the index of {}.", one)
            return
        if low is start or high is end:
            cut = end if low is start else start - 1
            if ctx.holds(call("<=", low, cut + 1)) and ctx.holds(call("<=", cut, high)):
                yield partial(by_equations, goal, [ranges.split(ctx, one, cut)], "Split {} after {}.", one, cut)
                return


def reordered(goal: Goal) -> Iterator[Attempt]:
    """Reverse one of two sums on a range, if their terms then compare; or shift one to start with the other."""
    ctx = goal.ctx
    groups = _by_range(goal)
    for parts in groups.values():
        if len(parts) == 2:
            (c, one), (d, other) = sorted(parts, key=lambda part: -part[1].size)
            span = Range.of(ctx, one, goal.formula)
            term = c.term * span.at(span.body(one), span.low + span.high - span.index) + d.term * span.body(other)
            if span.ctx.samples.supports(goal.about(term)):
                yield partial(by_equations, goal, [ranges.reversed_sum(ctx, one)], "Reverse {}.", one)
    if len(groups) == 2:
        one, other = sorted([parts[0][1] for parts in groups.values()], key=lambda fold: -fold.args[0].size)
        if one.args[1] is not other.args[1]:
            equation = ranges.shifted(ctx, one, other.args[1] - one.args[1])
            yield partial(by_equations, goal, [equation], "Shift the index of {}.", one)
