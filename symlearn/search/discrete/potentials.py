"""Guess a potential that bounds a sum: an integral of its terms, or a multiple of a tail that is known."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from flint import fmpq

from ...kernel import calculus
from ...kernel.binding import fresh
from ...kernel.terms import ONE, Term, add, call, num, subterms
from ...kernel.theorem import Theorem
from ..derived import adding
from ..goal import Goal
from ..monotonicity import can_vary, compared
from ..numerics.closed_forms import simplest_between
from ..numerics.floats import Array
from ..sampling import Samples
from ..stops import Stuck
from .estimates import Estimate, is_promising, remainder
from .ranges import Range
from .shapes import plain, slope_in
from .summands import pieces
from .telescoping import MAX_WRITTEN, by_potential, by_search

HEADS = (0, 1, 2, 4, 8, 16, 32, 64, 128, 256)  # how many terms to keep
MAX_QUICK = 32
_OFFSETS = np.concatenate([np.arange(40.0), np.rint(np.geomspace(40, 1e5, 60))])
_FAR = np.array([1e6, 1e12, 1e40, 1e150])
_MARGINS = (fmpq(1001, 1000), fmpq(101, 100))

_INTEGRAL, _GEOMETRIC = "by comparison with an integral", "by comparison with a geometric series"


class Guess(NamedTuple):
    potential: Callable[[int], Term]  # given the length of the head
    show: Callable[[Range, Term], Theorem]
    reason: str
    hardness: int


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


def _integrals(span: Range, f: Term, op: str, depth: int) -> Iterator[Guess]:
    """Rectangles from either side; then the midpoint rule and the trapezoid rule, which are sharper and harder."""
    with suppress(Stuck):
        area, i = antiderivative(span, f), span.index
        for back in (1, 0):
            show = partial(_by_rectangle, area, f, op, back, depth)
            yield Guess(partial(_fixed, span.at(area, i - 1) if back else area), show, _INTEGRAL, 0)
        for potential in (span.at(area, i - ONE / 2), area - f / 2):
            yield Guess(partial(_fixed, potential), partial(by_search, depth), _INTEGRAL, 1)


def _fixed(potential: Term, _: int) -> Term:
    return potential


def _by_rectangle(area: Term, f: Term, op: str, back: int, depth: int, span: Range, formula: Term) -> Theorem:
    """area(x) - x*f(i) is monotone beside i, because f is."""
    i = span.index
    x = fresh("x", area, formula, *span.ctx.formulas)
    ends = (i - 1, i) if back else (i, i + 1)
    theorem = compared(span.ctx, span.at(area, x) - x * f, x, *ends, op, max(depth, 1))
    return adding(formula, span.ctx.guarded(theorem))


def _tails(span: Range, f: Term, depth: int) -> Iterator[Guess]:
    """For an upper bound on a series that converges."""
    i, show = span.index, partial(by_search, depth)

    def falling_ratios(skipped: int) -> Term:
        first = plain(span.outer, span.low + skipped)
        return -f / (1 - plain(span.outer, span.at(f, first + 1) / span.at(f, first)))

    if f.op == "log":
        for guess in _tails(span, plain(span.ctx, f.args[0] - 1), depth):
            yield guess._replace(show=partial(_below_tangent, f, guess.show))
    elif f.free != i.free or span.low.free:
        yield Guess(falling_ratios, show, _GEOMETRIC, 0)
    elif (power := _decay(span, f)) is None:
        yield Guess(partial(_multiple, span, f, f), show, _GEOMETRIC, 0)
    elif power > 1:
        yield Guess(partial(_multiple, span, f, (i - ONE / 2) ** (1 - power)), show, _INTEGRAL, 0)


def _below_tangent(f: Term, show: Callable[[Range, Term], Theorem], span: Range, formula: Term) -> Theorem:
    tangent = span.ctx.law("log_tangent", a=f.args[0])
    return adding(formula, tangent, show(span, call("<=", f.args[0] - 1, formula.args[1])))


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
    later = samples.where(samples.estimate(i)[0] >= first) if skipped else samples
    return (at_first.defined(step) or not at_first.defined(f)) and all(
        s.supports(call(op, f, step)) for s in (at_first, later)
    )


def _lasts(goal: Goal, estimate: Estimate) -> bool:
    """Whether the bound is still good enough far beyond the samples, where a slow tail has added up."""
    xs = goal.variables
    if len(xs) != 1 or goal.ctx.box.range_of(xs[0])[1] is not None or len(goal.ctx.facts) > 1:
        return True
    return Samples(len(_FAR), {xs[0]: (_FAR, np.float64(0))}, frozenset()).allows(remainder(goal, estimate))


def bounds(goal: Goal, span: Range, fold: Term, op: str) -> Iterator[Estimate]:
    """For each potential, the shortest head with which the bound is good enough."""
    f = span.body(fold)
    if not (span.outer.samples.size and span.ctx.samples.size) or not span.ctx.samples.defined(f):
        return
    closed = f.free == span.index.free and not span.low.free
    found = []
    for guess in (*_integrals(span, f, op, goal.depth), *(_tails(span, f, goal.depth) if op == "<=" else ())):
        for skipped in HEADS if closed else HEADS[: MAX_WRITTEN + 1]:
            goal.ctx.session.spend()
            with suppress(Stuck):
                potential = guess.potential(skipped)
                if not _covers(span, f, op, potential, skipped):
                    if skipped > MAX_WRITTEN and potential is guess.potential(0):
                        break
                    continue
                estimate = by_potential(span, fold, op, potential, skipped, guess.show, guess.reason)
                if is_promising(goal, estimate) and _lasts(goal, estimate):
                    found.append(((skipped > MAX_QUICK, guess.hardness, skipped), estimate))
                    break
    yield from (estimate for _, estimate in sorted(found, key=lambda pair: pair[0]))
