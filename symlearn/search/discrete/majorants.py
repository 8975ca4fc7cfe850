"""Bound a sum by that of a simpler summand."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from ...kernel.terms import Term, call, mul
from ...kernel.theorem import Theorem
from .. import atoms
from ..derived import adding, replaced
from ..forms.fractions import quotient
from ..forms.polynomials import Poly
from .estimates import Estimate
from .ranges import Range


def _by_terms(span: Range, fold: Term, op: str, g: Term, depth: int) -> Estimate:
    def proof() -> Theorem:
        pair = (span.body(fold), g) if op == "<=" else (g, span.body(fold))
        return adding(call(op, fold, span.fold(g)), span.summed(span.each(call("<=", *pair), max(depth, 1))))

    return Estimate(fold, op, span.fold(g), proof, "term by term")


def by_end_values(span: Range, fold: Term, op: str, depth: int) -> Iterator[Estimate]:
    """Put for one factor its value at an end of the range."""
    f, samples = span.body(fold), span.ctx.samples
    weight, unit, factors = span.ctx.normal(f).frac.factored()
    parts = [*[part.term**k for part, k in factors], *[Poly.atom(*power).term for power in unit]]
    moving = [part for part in parts if span.index.data in part.free]
    for frozen, end in product(moving if len(moving) > 1 else (), (span.low, span.high)):
        g = mul(Poly.of(weight).term, *[span.at(part, end) if part is frozen else part for part in parts])
        if samples.defined(g) and samples.supports(call(op, f, g)):
            yield _by_terms(span, fold, op, g, depth)


def by_hypotheses(span: Range, fold: Term, op: str, depth: int) -> Iterator[Estimate]:
    """Put for the term of a sequence the bound that a hypothesis gives it."""
    f = span.body(fold)
    for atom in span.ctx.normal(f).frac.top.atoms:
        for fact in atoms.about(span.ctx, atom) if atom.op == "apply" and span.index.data in atom.free else ():
            linear = fact.poly.linear_in(atom)
            if linear and not any(other.op == "apply" for part in linear for other in part.atoms):
                g = replaced(f, [(atom, quotient(-linear[1], linear[0]).term)])
                if g is not f and span.ctx.side(call(op, f, g)):
                    yield _by_terms(span, fold, op, g, depth)
