"""Normal forms of sin, cos and atan: the sign and the multiples of pi/2 leave the argument."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from ...kernel.terms import PI, ZERO, Term, call, num
from ...kernel.theorem import Theorem
from ..derived import chain, identity, law
from .fractions import Frac
from .polynomials import Poly
from .steps import Rewritten, rewriting

if TYPE_CHECKING:
    from ..context import Context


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
    if rest and rest.ordered[0][1] < 0:
        mirrored = (-angle).term
        step = rewriting(ctx, "sin_odd" if op == "sin" else "cos_even", a=mirrored)
        return through(term, step, call(op, -mirrored))
    shift = fmpq(turns.floor()) or fmpq((2 * turns).floor(), 2)
    if shift:
        a, b = (angle.top - Poly.atom(PI) * shift).term, num(shift) * PI
        return through(term, rewriting(ctx, f"{op}_add", a=a, b=b), call(op, a + b))
    return None


def atan(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    u, top = term.args[0], args[0].top
    if top and top.ordered[0][1] > 0:
        return None
    mirrored = (-args[0]).term
    value = -call("atan", mirrored) if top else ZERO

    def proof() -> Theorem:
        slope = call("==", call("sin", value), u * call("cos", value))
        known = ctx.conclude(slope, (-1, law("atan_slope", a=mirrored))) if top else ctx.require(slope)()
        return ctx.guarded(law("atan_unique", known, a=u, b=value))

    return Rewritten(value, proof)
