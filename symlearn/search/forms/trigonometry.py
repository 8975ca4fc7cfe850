"""Normal forms of sin, cos and atan: the sign and the multiples of pi/2 leave the argument."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from ...kernel.analysis import evaluate
from ...kernel.arithmetic import combine
from ...kernel.binding import fresh, substitute
from ...kernel.evaluation import Evaluator, working_precision
from ...kernel.intervals import interval
from ...kernel.logic import instantiate
from ...kernel.terms import PI, ZERO, Term, call, num
from ...kernel.theorem import Theorem
from ..derived import chain, identity, law, replaced, times
from ..numerics.closed_forms import algebraic
from .angles import expanded
from .fractions import Frac
from .polynomials import Poly, divide
from .steps import Rewritten, rewriting

if TYPE_CHECKING:
    from ..context import Context


MAX_DIVISIONS = 10  # of pi, for an angle with an exact cosine
PRECISION = 200


def through(term: Term, step: Rewritten, start: Term) -> Rewritten:
    """A step from `start`, which is the term up to algebra in its argument."""
    return Rewritten(step.term, lambda: chain(identity(term, start), step.proof()))


def wave(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    op, angle = term.op, args[0]
    turns = fmpq(0) if angle.bottom else angle.top.terms.get(((PI, 1),), fmpq(0))
    rest = angle.top - Poly.atom(PI) * turns
    if not angle.bottom and not rest and turns.q == 1:
        return through(term, rewriting(ctx, f"{op}_whole_pi", n=turns), call(op, num(turns) * PI))
    if not rest and turns == fmpq(1, 2):
        return through(term, rewriting(ctx, f"{op}_half_pi"), call(op, PI / 2))
    if term.args[0].op == "atan" and op == "sin":
        return rewriting(ctx, "atan_slope", a=term.args[0].args[0])
    if not rest and 0 < turns < fmpq(1, 2):
        return _special_value(ctx, term, turns)
    if rest and rest.ordered[0][1] < 0:
        mirrored = (-angle).term
        step = rewriting(ctx, "sin_odd" if op == "sin" else "cos_even", a=mirrored)
        return through(term, step, call(op, -mirrored))
    shift = fmpq(turns.floor()) or fmpq((2 * turns).floor(), 2)
    if shift:
        a, b = (angle.top - Poly.atom(PI) * shift).term, num(shift) * PI
        return through(term, rewriting(ctx, f"{op}_add", a=a, b=b), call(op, a + b))
    return None


def _special_value(ctx: Context, term: Term, turns: fmpq) -> Rewritten | None:
    """At t = p*pi/q, sin(q*t) = sin(t)*U(cos(t)) is 0, and a value in square roots is a simple root of U."""
    if turns.q > MAX_DIVISIONS:
        return None
    angle = term.args[0]
    if term.op == "sin":
        other = num(fmpq(1, 2) - turns) * PI
        if (fmpq(1, 2) - turns).q > MAX_DIVISIONS or _value(call("cos", other)) is None:
            return None
        summands = [
            times(law("cos_add", a=PI / 2, b=-angle), weight=-1),
            times(law("cos_half_pi"), weight=-call("cos", -angle)),
            times(law("sin_half_pi"), weight=call("sin", -angle)),
            times(law("sin_odd", a=angle)),
        ]
        return Rewritten(call("cos", other), lambda: combine(call("==", term, call("cos", other)), summands, []))
    value = _value(term)
    return Rewritten(value, lambda: _cosine_is(ctx, term, turns, value)) if value else None


def _value(term: Term) -> Term | None:
    with working_precision(PRECISION):
        return algebraic(interval(Evaluator({}).value(term)).low, 90)


def _cosine_is(ctx: Context, cosine: Term, turns: fmpq, value: Term) -> Theorem:
    t, c = (fresh(name, *ctx.formulas) for name in "tc")
    wave, equation = expanded(ctx, call("sin", int(turns.q) * t) + call("sin", t))
    u = replaced(wave.by_power(call("sin", t))[1].term - 1, [(call("cos", t), c)])
    angle, sine = cosine.args[0], call("sin", cosine.args[0])
    multiple = instantiate(equation, [(t, angle)])
    nonzero = evaluate(call("!=", sine, 0), PRECISION)
    whole = ctx.law("sin_whole_pi", n=int(turns.p))
    root = combine(
        call("==", substitute(u, {c: cosine}), 0),
        [times(whole, (nonzero, -1)), times(multiple, (nonzero, -1), weight=-1)],
        [],
    )
    slope = ctx.normal(u - substitute(u, {c: t})).frac.top
    quotient = substitute(divide(slope, Poly.atom(c) - Poly.atom(t))[0].term, {c: cosine, t: value})
    simple, exact = (
        evaluate(call("!=", quotient, 0), PRECISION),
        ctx.require(call("==", substitute(u, {c: value}), 0))(),
    )
    return combine(call("==", cosine, value), [times(root, (simple, -1)), times(exact, (simple, -1), weight=-1)], [])


def atan(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    """atan(-u) is -atan(u), and atan(1/u) is pi/2 - atan(u) for u > 0."""
    u, top = term.args[0], args[0].top
    if not top:
        value = ZERO
    elif top.ordered[0][1] < 0:
        value = -call("atan", (-args[0]).term)
    elif args[0].bottom and top.constant and ctx.holds(call(">", u, 0)):
        value = PI / 2 - call("atan", (args[0] ** -1).term)
    else:
        return None
    return Rewritten(value, lambda: ctx.law("atan_unique", a=u, b=value))
