"""Replace a sum or a maximum by its value or by a bound."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...kernel.binding import body_at
from ...kernel.terms import Term, call
from ...kernel.theorem import Theorem
from ..forms.fractions import quotient
from ..goal import Attempt, Goal
from ..stops import Stuck
from . import indices, majorants, potentials, series, telescoping
from .estimates import Estimate, best_first, is_exact, is_promising, needs_cases, simplest_first, wanted_bounds
from .quick import places
from .ranges import Range, folds_in
from .shapes import discrete_parts, sequence_values

MAX_ATTEMPTS = 3


def _gathered(estimates: Iterator[Estimate]) -> list[Estimate]:
    found = []
    with suppress(Stuck):
        for estimate in estimates:
            found.append(estimate)
    return found


def _from_library(goal: Goal, span: Range, fold: Term) -> list[Estimate]:
    depth = max(goal.depth, 1)
    known = goal.ctx.remember((fold, span.index, depth), lambda: _gathered(series.known_sums(span, fold, depth)))
    wanted = wanted_bounds(goal, fold) if known else []
    return [estimate for estimate in known if estimate.op in wanted]


def known_sums(goal: Goal) -> Iterator[Attempt]:
    """A simpler index, a closed form, or a lemma that is the goal itself."""
    for span, fold in folds_in(goal, "Sum"):
        exact = _gathered(indices.simplified(span, fold))
        exact = exact or _gathered(telescoping.closed_forms(span, fold, max(goal.depth, 1)))
        exact = exact or [e for e in _from_library(goal, span, fold) if is_exact(goal, e)]
        if exact:
            yield from best_first(goal, exact, MAX_ATTEMPTS)
            return


def from_hypotheses(goal: Goal) -> Iterator[Attempt]:
    """Bound the terms of a sequence as the hypotheses do; or take a sum apart, into sums that they speak of."""
    stated = {fold for fact in goal.ctx.facts for fold in discrete_parts(fact.poly.term, ("Sum",))}
    for span, fold in folds_in(goal, "Sum"):
        if fold in stated or not sequence_values(fold):
            continue
        if stated:
            yield from best_first(goal, _gathered(telescoping.by_linearity(span, fold, goal.depth)), 1)
        if goal.sign != "==" and len(discrete_parts(goal.poly.term)) == 1:
            for op in wanted_bounds(goal, fold)[1:]:
                yield from best_first(goal, _gathered(majorants.by_hypotheses(span, fold, op, goal.depth)), 2)


def textbook_sums(goal: Goal) -> Iterator[Attempt]:
    return _by_lemmas(goal, cases=False)


def textbook_sums_by_cases(goal: Goal) -> Iterator[Attempt]:
    """The lemmas that cover only a part of the hypotheses."""
    return _by_lemmas(goal, cases=True)


def _by_lemmas(goal: Goal, cases: bool) -> Iterator[Attempt]:
    for span, fold in folds_in(goal, "Sum") if goal.sign != "==" else ():
        known = [e for e in _from_library(goal, span, fold) if needs_cases(goal, e) == cases and is_promising(goal, e)]
        yield from best_first(goal, simplest_first(goal, known), MAX_ATTEMPTS)


def bounded_sums(goal: Goal) -> Iterator[Attempt]:
    for span, fold in folds_in(goal, "Sum"):
        apart = _gathered(telescoping.by_linearity(span, fold, goal.depth))
        if apart and len(discrete_parts(apart[0].value, ("Sum",))) == 1:
            yield from best_first(goal, apart, 1)
            return
        for op in wanted_bounds(goal, fold)[1:]:
            yield from best_first(goal, _single_terms(span, fold, goal.depth) if op == ">=" else (), 1)
            yield from best_first(goal, _gathered(potentials.bounds(goal, span, fold, op)), MAX_ATTEMPTS)
            yield from best_first(goal, _gathered(majorants.by_end_values(span, fold, op, goal.depth)), 2)
        if apart:
            yield from best_first(goal, apart, 1)
            return


def _single_terms(span: Range, fold: Term, depth: int) -> Iterator[Estimate]:
    """A sum of terms that are not negative is at least any one of them."""
    f = span.body(fold)

    def proof(place: Term) -> Theorem:
        return span.lemma("single_term", span.each(call(">=", f, 0), depth), f=f, c=place)

    if span.ctx.samples.allows(f) and (span.ctx.samples.defined(f) or span.ctx.side(call(">=", f, 0))):
        for place in places(span.outer, fold):
            yield Estimate(fold, ">=", body_at(fold, place), partial(proof, place), "since no term is negative")


def of_maxima(goal: Goal) -> Iterator[Attempt]:
    """A maximum is under whatever all its terms are under: what the goal asks for, or an end term."""
    for span, fold in folds_in(goal, "Max"):
        f, linear = span.body(fold), goal.poly.linear_in(fold)
        limits = [span.at(f, span.high), span.at(f, span.low)]
        if linear and goal.ctx.samples.direction(linear[0]):
            limits.insert(0, quotient(-linear[1], linear[0]).term)
        limits = [limit for limit in limits if span.ctx.samples.allows(limit - f)]
        estimates = [Estimate(fold, "<=", c, partial(_under, span, f, c, goal.depth), "term by term") for c in limits]
        if "<=" in wanted_bounds(goal, fold):
            yield from best_first(goal, estimates, MAX_ATTEMPTS)


def _under(span: Range, f: Term, limit: Term, depth: int) -> Theorem:
    return span.law("max_least", span.each(call("<=", f, limit), depth), f=f, c=limit)
