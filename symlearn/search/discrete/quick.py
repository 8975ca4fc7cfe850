"""What is plain about a sum, a product or a maximum from its terms."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ...kernel.binding import body_at, in_range
from ...kernel.terms import Term, call, variables
from ...kernel.theorem import Theorem
from ..derived import Later, Stated, adding, law
from ..stops import Stuck
from . import ranges

if TYPE_CHECKING:
    from ..context import Context


def relations(ctx: Context, fold: Term) -> Iterator[Stated]:
    if ctx.complete and all(ctx.holds(call("Int", limit)) for limit in fold.args[1:]):
        with suppress(Stuck):
            yield from {"Sum": _of_sum, "Product": _of_product, "Max": _of_maximum}[fold.op](ctx, fold)


def places(ctx: Context, fold: Term) -> list[Term]:
    """Indices that are known to lie in the range: the context's integers, and the two ends."""
    named = [x for x in variables(*ctx.formulas) if ctx.is_integer(x)]
    return [x for x in dict.fromkeys([*named, *fold.args[1:]]) if ctx.holds(in_range(x, *fold.args[1:]))]


def _sign(span: ranges.Range, op: str, term: Term) -> Later | None:
    """Search only where the samples speak for it."""
    return (span.ctx.side if span.ctx.samples.defined(term) else span.ctx.holds)(call(op, term, 0))


def _of_sum(ctx: Context, fold: Term) -> Iterator[Stated]:
    span = ranges.Range.of(ctx, fold)

    def proof(each: Later, last: Later | None) -> Theorem:
        return span.signed(span.throughout(each()), last() if last else None)

    for op in (">=", "<="):
        if each := _sign(span, op, span.body(fold)):
            filled = op == ">=" and ctx.holds(call("<=", span.low, span.high))
            last = ctx.holds(call(">", body_at(fold, span.high), 0)) if filled else None
            yield call(">" if last else op, fold, 0), partial(proof, each, last)
            return


def _of_product(ctx: Context, fold: Term) -> Iterator[Stated]:
    span = ranges.Range.of(ctx, fold)
    f = span.body(fold)

    def positive(each: Later) -> Theorem:
        equation = span.law("product_exp", span.throughout(each()), f=f)
        return adding(call(">", fold, 0), equation, law("exp_positive", a=equation.conclusion.args[1].args[0]))

    if above := _sign(span, ">", f):
        yield call(">", fold, 0), partial(positive, above)
        return
    ranges.known_lemma(ctx, "product_nonnegative")  # raises Stuck while the library has not come to it
    if each := _sign(span, ">=", f):
        yield call(">=", fold, 0), lambda: span.lemma("product_nonnegative", span.throughout(each()), f=f)


def _of_maximum(ctx: Context, fold: Term) -> Iterator[Stated]:
    span = ranges.Range.of(ctx, fold)
    for place in places(ctx, fold):
        yield call(">=", fold, body_at(fold, place)), partial(span.law, "max_above", f=span.body(fold), c=place)
