"""Bound a product through the sum of its logarithms, or factor by factor."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.terms import ONE, Term, call, var
from ...kernel.theorem import Theorem
from .. import atoms
from ..derived import adding
from ..forms.fractions import quotient
from ..goal import Attempt, Goal
from .estimates import Estimate, best_first, wanted_bounds
from .ranges import Range, folds_in, known_lemma
from .shapes import sequence_values
from .textbook import from_lemma


def by_logarithms(goal: Goal) -> Iterator[Attempt]:
    """A product of positive factors is the exponential of a sum."""
    for span, fold in folds_in(goal, "Product"):
        f = span.body(fold)
        if span.index.data not in f.free:
            lemma = known_lemma(goal.ctx, "product_constant")
            values = dict(zip(map(var, "cab"), fold.args, strict=True))
            yield from best_first(goal, [from_lemma(goal.ctx, lemma, fold, values, goal.depth)], 1)
            continue
        if "<=" in wanted_bounds(goal, fold) and span.ctx.samples.allows(f):
            value, proof = call("exp", span.fold(f - 1)), partial(_under_exp, span, f, goal.depth)
            yield from best_first(goal, [Estimate(fold, "<=", value, proof, "since 1 + x <= exp(x)")], 1)
        if span.ctx.side(call(">", f, 0)):
            value = call("exp", span.fold(call("log", f)))
            yield from best_first(goal, [Estimate(fold, "==", value, partial(_as_exp, span, f), "by logarithms")], 1)
            return


def _under_exp(span: Range, f: Term, depth: int) -> Theorem:
    return span.lemma("product_tangent", span.each(call(">=", f, 0), depth), f=f)


def _as_exp(span: Range, f: Term) -> Theorem:
    positive = span.throughout(span.ctx.require(call(">", f, 0))())
    span.outer.session.asides.add(positive)
    return span.law("product_exp", positive, f=f)


def factorwise(goal: Goal) -> Iterator[Attempt]:
    """Bound a product by another on the same range, or by the power of a constant."""
    products = list(folds_in(goal, "Product"))
    for span, fold in products:
        f, estimates = span.body(fold), []
        others = [other for _, other in products if other is not fold and other.args[1:] == fold.args[1:]]
        ends = [span.fold(g, "Product") for g in (ONE, *_levels(span, f))]
        for other in (*others, *ends) if span.index.data in f.free else ():
            for op in wanted_bounds(goal, fold)[1:]:
                small, large = (f, span.body(other))[:: 1 if op == "<=" else -1]
                if span.ctx.samples.allows(small) and span.ctx.samples.allows(large - small):
                    proof = partial(_between_products, span, small, large, call(op, fold, other), goal.depth)
                    estimates.append(Estimate(fold, op, other, proof, "factor by factor"))
        yield from best_first(goal, estimates, 2)


def _levels(span: Range, f: Term) -> list[Term]:
    """The end factors; or for a sequence, the bounds that the hypotheses give it."""
    if not sequence_values(f):
        return [span.at(f, span.low), span.at(f, span.high)]
    solved = [fact.poly.linear_in(f) for fact in atoms.about(span.ctx, f)] if f.op == "apply" else []
    return [quotient(-rest, slope).term for slope, rest in filter(None, solved) if rest]


def _between_products(span: Range, small: Term, large: Term, relation: Term, depth: int) -> Theorem:
    premises = [span.each(formula, depth) for formula in (call(">=", small, 0), call("<=", small, large))]
    return adding(relation, span.lemma("product_le", *premises, f=small, g=large))
