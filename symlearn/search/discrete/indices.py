"""Change the index of a sum, or complete its range."""

from __future__ import annotations

from collections.abc import Iterator

from ...kernel.algebra import canonical
from ...kernel.terms import ZERO, Term, add, call, make, subterms
from ...kernel.theorem import Theorem
from ..derived import adding, chain
from ..stops import Stuck
from . import ranges
from .estimates import Estimate
from .ranges import Range
from .shapes import plain, slope_in, whole_constant
from .shifts import shortened

MAX_ADDED = 3  # terms, to complete a range


def _equal(fold: Term, equation: Theorem, reason: str) -> Estimate:
    return Estimate(fold, "==", equation.conclusion.args[1], lambda: equation, reason)


def reindexed(span: Range, fold: Term, place: Term) -> Estimate:
    """The same sum, over the values of a place that is the index plus or minus a constant."""
    ctx, slope = span.outer, slope_in(span.ctx, place, span.index)
    direction = slope and whole_constant(ctx, slope)
    if direction == 1:
        return _equal(fold, ranges.shifted(ctx, fold, span.at(place, ZERO)), "by a shift of the index")
    if direction != -1:
        raise Stuck
    turned = ranges.reversed_sum(ctx, fold)
    moved = ranges.shifted(ctx, turned.conclusion.args[1], span.at(place, span.high) - span.low)
    return _equal(fold, chain(turned, moved), "in reverse order")


def completed(span: Range, fold: Term, front: int, back: int) -> Estimate:
    """The fold as a longer one, less the terms that this adds."""
    ctx = span.outer
    longer = make("Sum", fold.args[0], plain(ctx, span.low - front), plain(ctx, span.high + back))
    added = [*[span.low - k - 1 for k in range(front)], *[span.high + k + 1 for k in range(back)]]
    value = add(longer, *[-span.at(span.body(fold), plain(ctx, place)) for place in added])

    def proof() -> Theorem:
        return ctx.conclude(call("==", fold, value), (-1, shortened(ctx, longer, front, back)))

    return Estimate(fold, "==", value, proof, "to complete the range", (call("<=", span.low, span.high + 1),))


def gap_to(span: Range, distance: Term) -> int:
    """The number of terms that are missing at an end, if they are few; else 0."""
    count = whole_constant(span.outer, distance)
    return count if count is not None and 0 < count <= MAX_ADDED else 0


def simplified(span: Range, fold: Term) -> Iterator[Estimate]:
    """Where the summand holds n only as n - i or n + i, that is the better index."""
    body, i = span.body(fold), span.index
    for place in subterms(body):
        if place.op == "add" and not place.loose and i.free < place.free and span.ctx.holds(call("Int", place)):
            slope = slope_in(span.ctx, place, i)
            if slope and whole_constant(span.ctx, slope) in (1, -1):
                moved = canonical(span.at(body, slope * (i - span.at(place, ZERO))))
                if moved.free < body.free:
                    equation = reindexed(span, fold, place).proof()
                    tidy = make("Sum", span.fold(moved).args[0], *equation.conclusion.args[1].args[1:])
                    yield _equal(fold, adding(call("==", fold, tidy), equation), "by a change of index")
                    return
