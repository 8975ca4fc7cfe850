"""Sum a series, or bound it, by a potential P: each term is at most, at least or exactly P(i + 1) - P(i)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from flint import fmpq

from ...kernel.arithmetic import combine
from ...kernel.binding import body_at
from ...kernel.terms import FOLDS, Term, add, call, make, num, subterms
from ...kernel.theorem import Theorem
from ..constants import evaluated
from ..context import Context
from ..derived import adding, times
from ..forms.fractions import Frac
from ..forms.polynomials import UNIT, Poly
from ..stops import Stuck
from . import ranges
from .estimates import Estimate
from .gosper import antidifference
from .ranges import Range
from .shapes import plain
from .summands import Piece, pieces

MAX_WRITTEN = 2  # terms of a head; a longer one is a number
SHORT, DIGITS = 24, 7  # bits of a head that is kept exact; digits of one that is rounded
MAX_PARTS = 6
MAX_SHIFT = 3


def head_of(ctx: Context, fold: Term, count: int, op: str) -> Term:
    """The sum of the first terms. If they are many, a rational on the safe side of it."""
    low = fold.args[1]
    head = make("Sum", fold.args[0], low, plain(ctx, low + count - 1))
    if count < MAX_WRITTEN or (count == MAX_WRITTEN and head.free):
        return add(*[body_at(fold, plain(ctx, low + k)) for k in range(count)])
    value = None if head.free else ctx.box.end_of(head, int(op == "<="))
    if value is None:
        raise Stuck
    if value.height_bits() <= SHORT:
        return num(value)
    scale = fmpq(10) ** (DIGITS - (value.p.bit_length() - value.q.bit_length()) * 3 // 10)
    return num(((value * scale).ceil() if op == "<=" else (value * scale).floor()) / scale)


def by_potential(
    span: Range, fold: Term, op: str, potential: Term, skipped: int, show: Callable[[Range, Term], Theorem], reason: str
) -> Estimate:
    """The first terms may be kept as they are. `show` proves the comparison of one later term, in its range."""
    ctx = span.outer
    tail = Range(ctx, span.index, plain(ctx, span.low + skipped), span.high)
    head, rise = head_of(ctx, fold, skipped, op), span.at(potential, span.high + 1) - span.at(potential, tail.low)
    value = head + rise if skipped else rise

    def proof() -> Theorem:
        f, step = span.body(fold), span.at(potential, span.index + 1) - potential
        pair = (step, f) if op == ">=" else (f, step)
        compared = tail.summed(tail.throughout(show(tail, call(op.replace(">", "<"), *pair))))
        ctx.session.asides.add(compared)
        sign = -1 if op == "<=" else 1
        summands = [times(compared), times(tail.lemma("telescoping", g=potential), weight=sign)]
        if skipped:
            parts = ranges.split(ctx, fold, plain(ctx, tail.low - 1))
            first = call(op, parts.conclusion.args[1].args[0], head)
            known = evaluated(first, 128) if head.op == "num" else None
            summands += [times(parts, weight=sign), times(known or ctx.require(first)())]
        return combine(call(op, fold, value), summands, [])

    return Estimate(fold, op, value, proof, reason, (call("<=", tail.low, span.high + 1),))


def by_search(depth: int, span: Range, formula: Term) -> Theorem:
    return span.ctx.need(formula, depth)


def closed_forms(span: Range, fold: Term, depth: int) -> Iterator[Estimate]:
    for potential in _antidifferences(span, span.body(fold)):
        estimate = by_potential(span, fold, "==", potential, 0, partial(by_search, depth), "since the sum telescopes")
        divisors = [t.args[1] for t in subterms(potential) if t.op == "div" and not t.loose]
        factors = [part.term for d in divisors for part, _ in span.ctx.normal(d).frac.factored().factors]
        guards = [call("!=", part, 0) for part in dict.fromkeys(factors) if span.index.data not in part.free]
        yield estimate._replace(guards=(*estimate.guards, *guards))
        return


def _antidifferences(span: Range, body: Term) -> Iterator[Term]:
    """By Gosper's algorithm; or else the summand shows its potential, as log(i + 1) - log(i) does."""
    parts = pieces(span, body)
    with suppress(Stuck):
        yield add(*[antidifference(span, piece) for piece in parts])
    written = body.args if body.op == "add" else ()
    guesses = [guess for part in written for guess in (-part, span.at(part, span.index - 1))]
    for potential in [_from_shifts(span, parts), *guesses] if len(parts) > 1 else guesses:
        rest = span.at(potential, span.index + 1) - potential - body
        with suppress(Stuck):
            if span.ctx.samples.supports(call("==", rest, 0)) and not span.ctx.normal(rest).frac.top:
                yield potential


def _from_shifts(span: Range, parts: list[Piece]) -> Term:
    """Where a piece p is another one moved up by s, p(i) - p(i - s) has the potential p(i - 1) + ... + p(i - s)."""
    i, distances = span.index, {}
    for s, piece in product(range(1, MAX_SHIFT + 1), parts):
        if piece.powers:
            with suppress(Stuck):
                distances[plain(span.ctx, span.at(piece.kernel, i + s))] = s
    return add(*[span.at(piece.term, i - s - 1) for piece in parts for s in range(distances.get(piece.kernel, 0))])


def by_linearity(span: Range, fold: Term, depth: int) -> Iterator[Estimate]:
    """The sum of each kind of term on its own, with the factors that do not hold the index in front."""
    body, i = span.body(fold), span.index
    parts = []
    for piece in pieces(span, body):
        top, bottom = piece.coefficient.top, piece.coefficient.bottom
        apart = all(len(d) == 1 or i.data not in d.free for d in bottom)
        for poly in [c * Poly.monomial(m) for m, c in top.grouped([i]).items()] if apart else [top]:
            weight, unit, factors = Frac(poly, bottom).cancelled().factored()
            inside, outside = Frac(UNIT), Frac(Poly.monomial(unit, weight))
            for part, k in factors:
                if i.data in part.free:
                    inside *= Frac(part) ** k
                else:
                    outside *= Frac(part) ** k
            parts.append((outside.term, Piece(inside, piece.powers).term))
    folds = [sum(t.op in FOLDS for t in subterms(*terms)) for terms in ([body], [f for _, f in parts])]
    if 1 < len(parts) <= MAX_PARTS or (len(parts) == 1 and (parts[0][0].free or folds[1] < folds[0])):
        value = add(*[c * span.fold(f) for c, f in parts])

        def proof() -> Theorem:
            linear = span.linear(parts)
            same = span.summed(span.each(call("==", body, span.body(linear.conclusion.args[0])), depth))
            span.outer.session.asides.add(same)
            return adding(call("==", fold, value), same, linear)

        yield Estimate(fold, "==", value, proof, "by linearity")
