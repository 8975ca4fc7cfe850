"""Induction by difference and by ratio.

The gap g(n) stays above 0 if g(n + 1) - r*g(n) does, for some r >= 0. The r that removes a sum, a product or a
factorial leaves a goal that is nearer to the reals. The samples choose the variable, the start and r.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...kernel.arithmetic import combine
from ...kernel.logic import assume, logic
from ...kernel.terms import FOLDS, ONE, Term, call, subterms
from ...kernel.theorem import Theorem
from ..context import Context
from ..derived import times
from ..facts import Reduced
from ..forms.fractions import Frac, quotient, sum_of
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal
from ..numerics.states import HOLDS_IF_TIED
from ..stops import Stuck
from .induction import Induction, from_limits, limits
from .shapes import COUNTING, discrete_parts, plain, sequence_values, slope_in
from .shifts import aligned_forms

MAX_PEELED = 40  # first cases
MAX_ATTEMPTS = 3
_STEEP = ("exp", "pow")


def _holds_count(atom: Term, n: Term) -> bool:
    return any(n.data in part.free for part in discrete_parts(atom, COUNTING))


def _can_step(goal: Goal, n: Term) -> bool:
    """Whether n + 1 for n changes each discrete atom by a few factors or terms."""
    folded = any(n.data in fold.free for fold in discrete_parts(goal.poly.term, FOLDS))
    for part in discrete_parts(goal.poly.term):
        if n.data in part.free and not (part.op == "binomial" and folded):
            if part.op in ("floor", "binomial", "Max") or (part.op in FOLDS and n.data in part.args[0].free):
                return False
            slopes = [slope_in(goal.ctx, arg, n) for arg in part.args[part.op in FOLDS :]]
            if any(slope is None or slope.free for slope in slopes):
                return False
    return goal.ctx.is_integer(n)


def on_counts(goal: Goal) -> Iterator[Attempt]:
    """On a variable that stands in a sum, a product or a factorial, where the step is rid of the sums and products."""
    return _on_counts(goal, clean=True)


def on_counts_that_stay(goal: Goal) -> Iterator[Attempt]:
    return _on_counts(goal, clean=False)


def _on_counts(goal: Goal, clean: bool) -> Iterator[Attempt]:
    counts = discrete_parts(goal.poly.term, COUNTING)
    if counts:
        yield from _attempts(goal, [n for n in goal.variables if any(n.data in atom.free for atom in counts)], (clean,))


def on_exponents(goal: Goal) -> Iterator[Attempt]:
    """On a variable that stands in an exponent."""
    if not discrete_parts(goal.poly.term, COUNTING):
        holders = [atom.args[-1] for atom in goal.poly.atoms if atom.op in _STEEP]
        yield from _attempts(goal, [n for n in goal.variables if any(n.data in term.free for term in holders)])


def _is_recurrence(formula: Term) -> bool:
    names = [t.data for t in subterms(formula) if t.op == "apply" and t.loose]
    return len(set(names)) < len(names)


def of_recurrences(goal: Goal) -> Iterator[Attempt]:
    """Where a hypothesis ties each term of a sequence to the one before, there is little else to try."""
    if any(map(_is_recurrence, goal.ctx.others)) and not discrete_parts(goal.poly.term, FOLDS):
        yield from with_hypothesis(goal)


def with_hypothesis(goal: Goal) -> Iterator[Attempt]:
    """For sequences that are known only through hypotheses, the step is left to search."""
    ctx, sequences = goal.ctx, sequence_values(goal.poly.term)
    folds = discrete_parts(goal.poly.term, FOLDS)
    if not sequences or ctx.session.side_level or not (folds or any(map(_is_recurrence, ctx.others))):
        return
    holders = [*sequences, *folds]
    if any(
        fact.sign == goal.sign and sequence_values(fact.poly.term) and len(fact.poly) == len(goal.poly)
        for fact in ctx.facts
    ):
        return  # this looks like the step of an induction
    for n in goal.variables:
        fits = any(n.data in term.free for term in holders) and _can_step(goal, n)
        if fits and (induction := next(from_limits(ctx, n), None)):
            step = partial(induction.by_hypothesis, goal.formula, goal.depth)
            yield partial(induction.prove, goal.formula, goal.depth, step)


class Plan(NamedTuple):
    rank: tuple[int, ...]
    clean: bool  # the step is nearer to the reals, and has no known sum or product that grows with the variable
    attempt: Attempt


def _attempts(goal: Goal, variables: list[Term], kinds: tuple[bool, ...] = (True, False)) -> Iterator[Attempt]:
    plans: list[Plan] = []
    for n in variables:
        if _can_step(goal, n):
            for induction in from_limits(goal.ctx, n):
                with goal.ctx.session.trying():
                    plans += _plans(goal, induction, peel=True)
    plans = sorted([plan for plan in plans if plan.clean in kinds], key=lambda plan: plan.rank)
    yield from (plan.attempt for plan in plans[:MAX_ATTEMPTS])
    for n in variables if True in kinds else ():
        if _can_step(goal, n):
            yield from _from_ties(goal, n)
            for fold in discrete_parts(goal.poly.term, FOLDS) if not limits(goal.ctx, n, 1) else ():
                filled = call("<=", fold.args[1], fold.args[2] + 1)
                if n.data in fold.args[2].free and not goal.ctx.holds(filled):
                    yield partial(goal.ctx.split, filled, goal.formula, goal.depth)  # which gives a start
                    return


def _ratios(now: Frac, following: Frac, n: Term) -> list[Term]:
    """Each r that cancels a group of terms in following - r*now; those with counts first."""
    atoms = [atom for atom in dict.fromkeys([*now.top.atoms, *following.top.atoms]) if n.data in atom.free]
    counts = [atom for atom in atoms if _holds_count(atom, n)]
    found = []
    folds = [atom for atom in counts if discrete_parts(atom, FOLDS)]
    for chosen in (folds, counts, [*counts, *[atom for atom in atoms if atom.op in _STEEP]]):
        before, after = now.top.grouped(chosen), following.top.grouped(chosen)
        for m in sorted(before.keys() & after.keys(), key=lambda m: (not m, Poly.monomial(m).term.key)):
            if len(before) > 1:
                found.append((Frac(after[m], following.bottom) * Frac(before[m], now.bottom) ** -1).cancelled().term)
    return list(dict.fromkeys([*found, ONE]))[:4]


def _weight(term: Term) -> int:
    """How far a term is from the reals. One fold is worse than a few factorials."""
    return len(discrete_parts(term, COUNTING)) + 6 * len(discrete_parts(term, FOLDS))


def _plans(goal: Goal, induction: Induction, peel: bool) -> Iterator[Plan]:
    inner, n, gap = induction.step.ctx, induction.n, goal.poly.term
    if not inner.samples.size:
        return
    if induction.dropped and not induction.base.ctx.samples.supports(induction.at(goal.formula, induction.start)):
        return
    inner.session.spend(3)
    now, following = aligned_forms(inner, [gap, induction.at(gap, induction.following)])
    before = _weight(gap)
    for ratio in _ratios(now, following, n):
        with inner.session.trying():
            scale = inner.normal(ratio).frac
            rest = sum_of([following, -(scale * now)]).cancelled().term
            left = _weight(rest)
            claims = [call("==", rest, 0)] if goal.sign == "==" else [call(">=", rest, 0), call(">=", ratio, 0)]
            late = _last_failure(induction, claims, [d.term for d in scale.bottom])
            if late is None or (late and not peel):
                continue
            growing = [fold for fold in discrete_parts(rest, FOLDS) if n.data in fold.free]
            clean = left < before and all(map(sequence_values, growing))
            rank = bool(induction.dropped), late > 0, left, induction.direction < 0, rest.size
            if late:
                edge = plain(goal.ctx, induction.start + late * induction.direction)
                case = call(induction.beyond.op, n, edge)
                yield Plan(rank, clean, partial(goal.ctx.split, case, goal.formula, goal.depth))
            else:
                step = partial(_step, goal, induction, ratio, goal.depth)
                yield Plan(rank, clean, partial(induction.prove, goal.formula, goal.depth, step))


def _last_failure(induction: Induction, claims: list[Term], divisors: list[Term]) -> int | None:
    """How many first cases the step cannot take; None if it also fails far from the start."""
    inner, n = induction.step.ctx, induction.n
    start = inner.samples.estimate(induction.start)[0]
    near = start + induction.direction * (np.arange(inner.samples.size) % (MAX_PEELED + 4))
    late = 0
    for samples in (inner.samples, inner.samples.moved(n, (near, np.float64(0)))):
        failed = np.zeros(samples.size, bool)
        for claim in claims:
            negative, positive = samples.signs(claim.args[0])
            failed |= negative | (positive & (claim.op == "=="))
        for divisor in divisors:
            failed |= (samples.estimate(divisor)[0] == 0) & (n.data in divisor.free)
        for fact in inner.facts if failed.any() else ():
            failed &= samples.state(fact.formula) >= HOLDS_IF_TIED
        farthest = abs(samples.estimate(n)[0] - start)[failed].max(initial=-1)
        if not farthest < MAX_PEELED:  # or the start is beyond the range of floats
            return None
        late = max(late, int(farthest) + 1)
    if late and not (abs(inner.samples.estimate(n)[0] - start) > 2 * late).any():
        return None
    return late


def _step(goal: Goal, induction: Induction, ratio: Term, depth: int, inner: Context) -> Theorem:
    gap = goal.poly.term
    following = induction.at(gap, induction.following)
    rest = following - (gap if ratio is ONE else ratio * gap)
    if goal.sign == "==":
        summands = [times(inner.need(call("==", rest, 0), depth)), times(assume(goal.formula), weight=ratio)]
    else:
        positive = inner.prove(call(">", ratio, 0), depth) if goal.strict else None
        sign = positive or inner.need(call(">=", ratio, 0), depth)
        inner.session.asides.add(sign)
        left = inner.need(call(">" if goal.strict and not positive else ">=", rest, 0), depth)
        summands = [times(left), times(assume(goal.formula), sign)]
    theorem = combine(goal.about(following), summands, [])
    if ratio is ONE:
        return inner.say(theorem, "Subtract the induction hypothesis.")
    return inner.say(theorem, "Subtract the induction hypothesis, times {}.", ratio)


def _from_ties(goal: Goal, n: Term) -> Iterator[Attempt]:
    """Where two counts meet, the gap may vanish, and grow to both sides: as at the middle of Pascal's triangle."""
    ctx, samples = goal.ctx, goal.ctx.samples
    ends = [part.args[-1] for part in discrete_parts(goal.poly.term, COUNTING)]
    places = []
    for a, b in combinations(ends, 2):
        form = ctx.normal(a - b).frac
        solved = None if form.bottom or n.data not in form.top.free else form.top.solved_for(n)
        if solved and solved[0].constant in (1, -1):
            places.append(quotient(-solved[1], solved[0]).term)
    for place in dict.fromkeys(places):
        there = samples.moved(n, samples.estimate(place))
        if not (there.vanishes(goal.poly) and ctx.holds(call("Int", place))):
            continue
        if direction := samples.direction(n - place):
            induction = Induction(ctx, n, place, direction)
            if not induction.obstacles() and place not in limits(ctx, n, direction):
                yield from (plan.attempt for plan in _plans(goal, induction, peel=False) if plan.clean)
        else:
            yield partial(ctx.split, call(">=", n, place), goal.formula, goal.depth)
            return


def induct_on(ctx: Context, formula: Term, n: Term, depth: int) -> Theorem:
    """Prove any formula by induction on the integer n: by a recurrence, or with the step left to search."""

    def by_recurrence() -> Iterator[Attempt]:
        if formula.op == "and":
            yield partial(_part_by_part, ctx, formula, n, depth)
        elif formula.op in ("<", "<=", ">", ">=", "=="):
            reduced = ctx.reduce(formula)
            for attempt in _attempts(Goal(ctx, reduced.poly, reduced.sign, depth), [n]):
                yield partial(_from_normal_form, reduced, attempt)

    def by_search() -> Iterator[Attempt]:
        for induction in from_limits(ctx, n):
            yield partial(induction.prove, formula, depth, partial(induction.by_hypothesis, formula, depth))

    ctx.require(call("Int", n))
    if theorem := ctx.session.first(by_recurrence()) or ctx.session.first(by_search()):
        return theorem
    raise Stuck


def _from_normal_form(reduced: Reduced, attempt: Attempt) -> Theorem:
    return reduced.backward(attempt())


def _part_by_part(ctx: Context, formula: Term, n: Term, depth: int) -> Theorem:
    """The conditions of definedness come first, and seldom need induction."""
    *conditions, last = formula.args
    proofs = [ctx.prove(part, depth) or induct_on(ctx, part, n, depth) for part in conditions]
    return logic(formula, [*proofs, induct_on(ctx, last, n, depth)])
