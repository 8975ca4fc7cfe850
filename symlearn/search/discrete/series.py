"""Recognise the sums that the library knows, up to algebra, a constant factor and a change of index.

The summand only suggests the lemma's parameters. That the terms agree is then proved, like any other goal.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from ...kernel.arithmetic import combine
from ...kernel.binding import substitute
from ...kernel.terms import ONE, ZERO, Term, add, call, mul, var
from ...kernel.theorem import Theorem
from ..derived import times
from ..forms.fractions import Frac
from ..forms.polynomials import NIL, UNIT, Exponent
from ..stops import Stuck
from .estimates import Estimate
from .indices import completed, gap_to, reindexed
from .ranges import Range, known_lemma
from .shapes import plain, slope_in, whole_constant
from .summands import Piece, growth, is_rational, pieces
from .textbook import from_lemma

_MOMENTS = ("binomial_theorem", "binomial_mean", "binomial_pairs")
_SAUER = ("sauer_exponential", "sauer_polynomial", "sauer_power", "sauer_trivial")
_TAILS = ("binomial_partial", "binomial_hoeffding", "binomial_chernoff")
_EXPONENTIAL = ("exp_series_below", "exp_series_geometric", "exp_series_lagrange")
_ALTERNATING = ("exp_series_negative_above", "exp_series_negative_below")


def known_sums(span: Range, fold: Term, depth: int) -> Iterator[Estimate]:
    parts = pieces(span, span.body(fold))
    if len(parts) != 1 or not is_rational(span, parts[0].coefficient):
        return
    counts = [(atom, k) for atom, k in parts[0].powers if atom.op in ("binomial", "factorial")]
    kinds = [(atom.op, k) for atom, k in counts]
    with suppress(Stuck):
        if kinds == [("binomial", 1)] and span.index.data not in counts[0][0].args[0].free:
            yield from _binomial_sums(span, fold, parts[0], counts[0][0], depth)
        elif kinds == [("factorial", -1)]:
            yield from _exponential_sums(span, fold, parts[0], counts[0][0], depth)
        elif not parts[0].powers:
            yield from _inverse_squares(span, fold, parts[0], depth)


def _constant(span: Range, piece: Piece) -> Term:
    if span.index.data in piece.coefficient.term.free:
        raise Stuck
    return piece.coefficient.term


def _scaled(
    span: Range, fold: Term, names: Sequence[str], values: Mapping[str, Term], scale: Term, depth: int
) -> Iterator[Estimate]:
    """The fold is a multiple of the sum on the left of each lemma."""
    ctx, table = span.outer, {var(name): value for name, value in values.items()}

    def proof(known: Estimate, sign: int) -> Theorem:
        same = span.scaled(span.body(fold), scale, span.body(known.atom), depth)
        ctx.session.asides.add(same)
        if known.op == "==":
            return combine(call("==", fold, scale * known.value), [times(same), times(known.proof(), weight=scale)], [])
        size = ctx.require(call(">=", sign * scale, 0))()
        op = _oriented(known.op, sign)
        summands = [times(same, weight=1 if op == ">=" else -1), times(known.proof(), size)]
        return combine(call(op, fold, scale * known.value), summands, [])

    for name in names:
        with suppress(Stuck):
            lemma = known_lemma(ctx, name)
            model = span.fold(span.body(substitute(lemma.relation.args[0], table)))
            known = from_lemma(ctx, lemma, model, table, depth)
            sign = 1 if known.op == "==" else ctx.samples.direction(scale)
            if sign:
                value, later = scale * known.value, partial(proof, known, sign)
                yield known._replace(atom=fold, op=_oriented(known.op, sign), value=value, proof=later)


def _oriented(op: str, sign: int) -> str:
    return op if sign > 0 else {"<=": ">=", ">=": "<="}[op]


def _bases(span: Range, piece: Piece, count: Term, n: Term) -> tuple[Term, Term, Term]:
    """(c, x, y) such that the piece's powers, but for the count, are c * x**i * y**(n - i)."""
    ctx, powers = span.ctx, [(atom, k) for atom, k in piece.powers if atom is not count]
    rising: list[tuple[Term, Exponent]] = []
    falling: list[tuple[Term, Exponent]] = []
    for atom, k in powers:
        slope = slope_in(ctx, atom.args[-1], span.index) if atom.op == "pow" else None
        steps = slope and whole_constant(ctx, slope)
        (falling if steps and steps * k < 0 and k > 0 else rising).append((atom, k))
    ends = [span.at(Piece(Frac(UNIT), tuple(part)).kernel, at) for part, at in ((rising, ZERO), (falling, n))]
    return plain(span.outer, mul(*ends)), growth(span, tuple(rising)).term, (growth(span, tuple(falling)) ** -1).term


def _binomial_sums(span: Range, fold: Term, piece: Piece, count: Term, depth: int) -> Iterator[Estimate]:
    ctx, i, (n, place) = span.outer, span.index, count.args
    if place is not i and plain(span.ctx, n - place) is not i:
        yield reindexed(span, fold, place)
        return
    front, back = gap_to(span, span.low), gap_to(span, n - span.high)
    if front or (back and span.low is ZERO):
        yield completed(span, fold, front, back)
    if span.high is n and span.low is not ZERO and not front:
        yield reindexed(span, fold, n - i)
    c, x, y = _bases(span, piece, count, n)
    values = {"n": n, "x": x, "y": y, "a": span.low, "d": span.high}
    if span.low is ZERO and span.high is n:
        yield from _moments(span, fold, piece, c, values, depth)
        return
    names = [*_SAUER * (x is ONE and y is ONE), *_TAILS] if span.low is ZERO else _TAILS[:1]
    yield from _scaled(span, fold, names, values, plain(ctx, c * _constant(span, piece)), depth)


def _moments(span: Range, fold: Term, piece: Piece, c: Term, values: dict[str, Term], depth: int) -> Iterator[Estimate]:
    """A polynomial factor is a combination of 1, i and i*(i - 1)."""
    ctx, top, bottom = span.outer, piece.coefficient.top.by_power(span.index), piece.coefficient.bottom
    if max(top) > 2 or any(span.index.data in divisor.free for divisor in bottom):
        return
    table = {var(name): value for name, value in values.items()}
    weights = [top.get(0, NIL), top.get(1, NIL) + top.get(2, NIL), top.get(2, NIL)]
    used = []
    for name, weight in zip(_MOMENTS, weights, strict=True):
        if weight:
            lemma = known_lemma(ctx, name)
            known = from_lemma(ctx, lemma, substitute(lemma.relation.args[0], table), table, depth)
            used.append((plain(ctx, c * Frac(weight, bottom).term), known))
    value = add(*[known.value if weight is ONE else weight * known.value for weight, known in used])

    def proof() -> Theorem:
        linear = span.linear([(weight, span.body(known.atom)) for weight, known in used])
        same = span.summed(span.each(call("==", span.body(fold), span.body(linear.conclusion.args[0])), depth))
        ctx.session.asides.add(same)
        sums = [times(known.proof(), weight=weight) for weight, known in used]
        return combine(call("==", fold, value), [times(same), times(linear), *sums], [])

    guards = tuple(guard for _, known in used for guard in known.guards)
    yield Estimate(fold, "==", value, proof, "by the binomial theorem", guards)


def _exponential_sums(span: Range, fold: Term, piece: Piece, count: Term, depth: int) -> Iterator[Estimate]:
    if count.args[0] is not span.index:
        yield reindexed(span, fold, count.args[0])
    elif front := gap_to(span, span.low):
        yield completed(span, fold, front, 0)
    elif span.low is ZERO:
        c, x, y = _bases(span, piece, count, ZERO)
        scale = plain(span.outer, c * _constant(span, piece))
        if y is ONE:
            yield from _scaled(span, fold, [*_EXPONENTIAL, *_ALTERNATING], {"n": span.high, "x": x}, scale, depth)


def _inverse_squares(span: Range, fold: Term, piece: Piece, depth: int) -> Iterator[Estimate]:
    """c/(i + s)**2."""
    moving = [(d, k) for d, k in piece.coefficient.bottom.items() if span.index.data in d.free]
    if [k for _, k in moving] != [2] or span.index.data in piece.coefficient.top.free:
        return
    place = moving[0][0].term
    if place is not span.index:
        yield reindexed(span, fold, place)
    elif front := gap_to(span, span.low - 1):
        yield completed(span, fold, front, 0)
    elif span.low is ONE:
        yield from _scaled(span, fold, ["basel"], {"n": span.high}, span.at(piece.term, ONE), depth)
