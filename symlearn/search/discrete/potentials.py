"""Guess a potential that bounds a sum: an integral of its terms, or a multiple of a tail that is known."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np
from flint import fmpq

from ...kernel import calculus
from ...kernel.terms import ONE, Term, add, call, num, subterms
from ..goal import Goal
from ..monotony import can_vary
from ..numbers import simplest_between
from ..refutation.floats import Array
from ..sampling import Samples
from ..stops import Stuck
from .ranges import Range
from .replacing import Estimate, is_promising
from .shapes import plain, slope_in
from .summands import pieces
from .telescoping import MAX_WRITTEN, by_potential

HEADS = (0, 1, 2, 4, 8, 16, 32, 64, 128, 256)  # how many terms to keep
_OFFSETS = np.concatenate([np.arange(40.0), np.rint(np.geomspace(40, 1e5, 60))])
_MARGINS = (fmpq(1001, 1000), fmpq(101, 100))

Guess = Callable[[int], Term]  # the potential, given the length of the head


def antiderivative(span: Range, body: Term) -> Term:
    """For each piece, a guess whose derivative is a constant multiple of it. Raises Stuck."""
    if not can_vary(body, span.index):
        raise Stuck
    return add(*[_antiderivative(span, piece.term) for piece in pieces(span, body)])


def _antiderivative(span: Range, f: Term) -> Term:
    ctx, x = span.ctx, span.index
    lines = [t for t in subterms(f) if x.data in t.free and t.op == "add" and slope_in(ctx, t, x)]
    for u in dict.fromkeys([*lines, x]):
        logarithm = call("log", u)
        guesses = [f * u, logarithm, f, f / u, f * u * logarithm, u * logarithm - u]
        for guess in [*guesses, *[call("log", logarithm)] * (logarithm in subterms(f)), call("atan", u)]:
            slope = calculus.derivative(guess, x)
            if ctx.samples.vanishes(calculus.derivative(slope / f, x)) and not ctx.samples.vanishes(slope):
                with suppress(Stuck):
                    scale = (ctx.normal(f).frac * ctx.normal(slope).frac ** -1).cancelled().term
                    if x.data not in scale.free:
                        return plain(ctx, scale * guess)
    raise Stuck


def _integrals(span: Range, f: Term) -> Iterator[tuple[Guess, str]]:
    """Rectangles from either side, the midpoint rule and the trapezoid rule."""
    with suppress(Stuck):
        area, i = antiderivative(span, f), span.index
        for potential in (span.at(area, i - 1), area, span.at(area, i - ONE / 2), area - f / 2):
            yield partial(_fixed, potential), "by comparison with an integral"


def _fixed(potential: Term, _: int) -> Term:
    return potential


def _tails(span: Range, f: Term) -> Iterator[tuple[Guess, str]]:
    """For an upper bound on a series that converges."""
    i = span.index

    def falling_ratios(skipped: int) -> Term:
        first = plain(span.outer, span.low + skipped)
        return -f / (1 - span.at(f, first + 1) / span.at(f, first))

    if f.free == i.free and not span.low.free:
        power = _decay(span, f)
        if power is None:
            yield partial(_multiple, span, f, f), "by comparison with a geometric series"
        elif power > 1:
            yield partial(_multiple, span, f, (i - ONE / 2) ** (1 - power)), "by comparison with an integral"
    else:
        yield falling_ratios, "by comparison with a geometric series"


def _along(span: Range, places: Array) -> Samples:
    return Samples(len(places), {span.index: (places, np.float64(0))}, frozenset())


def _decay(span: Range, f: Term) -> fmpq | None:
    """The p, a multiple of 1/4, for which f falls at least like 1/i**p; None if it falls faster than any power."""
    near, far = _along(span, np.array([1e4, 2e4])).estimate(f)[0]
    power = np.log2(near / far)
    return fmpq(int(4 * power + 0.01), 4) if abs(power) < 12 else None


def _multiple(span: Range, f: Term, tail: Term, skipped: int) -> Term:
    """-c*tail, for the least short c with which the drops of the tail seem to cover the terms."""
    first = span.outer.samples.estimate(span.low)[0][0] + skipped
    drop = tail - span.at(tail, span.index + 1)
    value, error = _along(span, first + _OFFSETS).estimate(f / drop)
    reliable = value[error < 1e-4 * abs(value)]
    if len(reliable) < 4 or reliable.min() < 0:
        raise Stuck
    most = fmpq(*float(reliable.max()).as_integer_ratio())
    return -(num(simplest_between(most * _MARGINS[0], most * _MARGINS[1])) * tail)


def _covers(span: Range, f: Term, op: str, potential: Term, skipped: int) -> bool:
    samples, i = span.ctx.samples, span.index
    step = span.at(potential, i + 1) - potential
    first = samples.estimate(span.low + skipped)[0]
    at_first = samples.moved(i, (first, np.float64(0)))
    finite = np.isfinite(at_first.estimate(step)[0]) | ~np.isfinite(at_first.estimate(f)[0])
    later = samples.where(samples.estimate(i)[0] >= first) if skipped else samples
    return bool(finite.all()) and all(s.supports(call(op, f, step)) for s in (at_first, later))


def bounds(goal: Goal, span: Range, fold: Term, op: str) -> Iterator[Estimate]:
    """For each potential, the shortest head with which the bound is good enough."""
    f = span.body(fold)
    if not span.ctx.samples.size or not span.ctx.samples.defined(f):
        return
    closed = f.free == span.index.free and not span.low.free
    found = []
    for guess, reason in (*_integrals(span, f), *(_tails(span, f) if op == "<=" else ())):
        for skipped in HEADS if closed else HEADS[: MAX_WRITTEN + 1]:
            goal.ctx.session.spend()
            with suppress(Stuck):
                potential = guess(skipped)
                if not _covers(span, f, op, potential, skipped):
                    if skipped > MAX_WRITTEN and potential is guess(0):
                        break
                    continue
                estimate = by_potential(span, fold, op, potential, skipped, goal.depth, reason)
                if is_promising(goal, estimate):
                    found.append((skipped, estimate))
                    break
    yield from (estimate for _, estimate in sorted(found, key=lambda pair: pair[0] // 2))
