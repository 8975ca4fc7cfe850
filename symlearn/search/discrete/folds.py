"""Replace a sum, a product or a maximum by its value or by a bound."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...kernel.binding import body_at
from ...kernel.terms import ONE, Term, call, var
from ...kernel.theorem import Theorem
from ..derived import adding
from ..forms.fractions import quotient
from ..goal import Attempt, Goal
from ..stops import Stuck
from . import potentials, series, telescoping
from .quick import places
from .ranges import Range, known_lemma
from .replacing import Estimate, best_first, is_exact, wanted_bounds
from .shapes import discrete_parts
from .textbook import from_lemma

MAX_ATTEMPTS = 3


def _folds(goal: Goal, op: str) -> Iterator[tuple[Range, Term]]:
    for fold in discrete_parts(goal.poly.term, (op,)):
        yield Range.of(goal.ctx, fold, goal.formula), fold


def _gathered(estimates: Iterator[Estimate]) -> list[Estimate]:
    found = []
    with suppress(Stuck):
        for estimate in estimates:
            found.append(estimate)
    return found


def _from_library(goal: Goal, span: Range, fold: Term) -> list[Estimate]:
    wanted = wanted_bounds(goal, fold)
    return [e for e in _gathered(series.known_sums(span, fold, max(goal.depth, 1))) if e.op in wanted]


def known_sums(goal: Goal) -> Iterator[Attempt]:
    """A closed form, or a lemma that is the goal itself."""
    for span, fold in _folds(goal, "Sum"):
        closed = _gathered(telescoping.closed_forms(span, fold, max(goal.depth, 1)))
        exact = closed or [e for e in _from_library(goal, span, fold) if is_exact(goal, e)]
        if exact:
            yield from best_first(goal, exact, MAX_ATTEMPTS)
            return


def bounded_sums(goal: Goal) -> Iterator[Attempt]:
    for span, fold in _folds(goal, "Sum"):
        yield from best_first(goal, _from_library(goal, span, fold), MAX_ATTEMPTS)
        if apart := _gathered(telescoping.by_linearity(span, fold, goal.depth)):
            yield from best_first(goal, apart, 1)
        for op in wanted_bounds(goal, fold)[1:]:
            yield from best_first(goal, _single_terms(span, fold, goal.depth) if op == ">=" else (), 1)
            yield from best_first(goal, _gathered(potentials.bounds(goal, span, fold, op)), MAX_ATTEMPTS)
        if apart:
            return


def _single_terms(span: Range, fold: Term, depth: int) -> Iterator[Estimate]:
    """A sum of terms that are not negative is at least any one of them."""
    f = span.body(fold)

    def proof(place: Term) -> Theorem:
        return span.lemma("single_term", span.each(call(">=", f, 0), depth), f=f, c=place)

    if span.ctx.samples.allows(f):
        for place in places(span.outer, fold):
            yield Estimate(fold, ">=", body_at(fold, place), partial(proof, place), "since no term is negative")


def of_products(goal: Goal) -> Iterator[Attempt]:
    """A product of positive factors is the exponential of a sum."""
    for span, fold in _folds(goal, "Product"):
        f = span.body(fold)
        if span.index.data not in f.free:
            lemma, values = (
                known_lemma(goal.ctx, "product_constant"),
                dict(zip(map(var, "cab"), fold.args, strict=True)),
            )
            yield from best_first(goal, [from_lemma(goal.ctx, lemma, fold, values, goal.depth)], 1)
        elif span.ctx.side(call(">", f, 0)):
            value = call("exp", span.fold(call("log", f)))
            yield from best_first(goal, [Estimate(fold, "==", value, partial(_as_exp, span, f), "by logarithms")], 1)
            return


def _as_exp(span: Range, f: Term) -> Theorem:
    positive = span.throughout(span.ctx.require(call(">", f, 0))())
    span.outer.session.asides.add(positive)
    return span.law("product_exp", positive, f=f)


def factorwise(goal: Goal) -> Iterator[Attempt]:
    """Bound a product by another on the same range, or by a power of an end factor."""
    products = list(_folds(goal, "Product"))
    for span, fold in products:
        f, estimates = span.body(fold), []
        others = [other for _, other in products if other is not fold and other.args[1:] == fold.args[1:]]
        ends = [span.fold(g, "Product") for g in (ONE, span.at(f, span.low), span.at(f, span.high))]
        for other in (*others, *ends) if span.index.data in f.free else ():
            for op in wanted_bounds(goal, fold)[1:]:
                small, large = (f, span.body(other))[:: 1 if op == "<=" else -1]
                if span.ctx.samples.allows(small) and span.ctx.samples.allows(large - small):
                    proof = partial(_between_products, span, small, large, call(op, fold, other), goal.depth)
                    estimates.append(Estimate(fold, op, other, proof, "factor by factor"))
        yield from best_first(goal, estimates, 2)


def _between_products(span: Range, small: Term, large: Term, relation: Term, depth: int) -> Theorem:
    premises = [span.each(formula, depth) for formula in (call(">=", small, 0), call("<=", small, large))]
    return adding(relation, span.lemma("product_le", *premises, f=small, g=large))


def of_maxima(goal: Goal) -> Iterator[Attempt]:
    """A maximum is under whatever all its terms are under: what the goal asks for, or an end term."""
    for span, fold in _folds(goal, "Max"):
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
