"""Expand sines and cosines of sums and multiples, down to one angle for each monomial."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from ...kernel.terms import PI, Term, call
from ...kernel.theorem import Theorem
from ..derived import chain, congruence, identity, law, replaced
from ..stops import Stuck
from .polynomials import Monomial, Poly
from .radicals import lowered

if TYPE_CHECKING:
    from ..context import Context

MAX_STEPS = 40
MAX_TERMS = 400
_HALF_TURN: Monomial = ((PI, 1),)


def _waves(ctx: Context, poly: Poly) -> dict[Term, Poly]:
    """Each sine and cosine with its angle."""
    angles = {atom: ctx.normal(atom.args[0]).frac for atom in poly.atoms if atom.op in ("sin", "cos")}
    return {atom: angle.top for atom, angle in angles.items() if not angle.bottom}


def expanded(ctx: Context, term: Term) -> tuple[Poly, Theorem]:
    """(p, term == p), where no angle of p is a sum or a multiple of another, and no sine is squared."""
    form = ctx.normal(term)
    if form.frac.bottom:
        raise Stuck
    poly, equation = form.frac.top, form.proof()
    units: dict[Monomial, fmpq] = {}
    for m, c in [pair for angle in _waves(ctx, poly).values() for pair in angle.terms.items()]:
        units[m] = c.gcd(units.get(m, fmpq(int(any(atom.op == "atan" for atom, _ in m)))))
    for _ in range(MAX_STEPS):
        steps = [step for atom, angle in _waves(ctx, poly).items() if (step := _addition(atom, angle, units))]
        if not steps:
            rest, last = without_squared_sines(ctx, poly)
            return rest, chain(equation, last)
        following = replaced(poly.term, [(step.conclusion.args[0], step.conclusion.args[1]) for step in steps])
        form = ctx.normal(following)
        if form.frac.bottom or len(form.frac.top) > MAX_TERMS:
            break
        poly, equation = form.frac.top, chain(equation, congruence(poly.term, following, steps), form.proof())
    raise Stuck


def _addition(atom: Term, angle: Poly, units: dict[Monomial, fmpq]) -> Theorem | None:
    m, c = angle.ordered[0]
    if len(angle) == 1 and (m == _HALF_TURN or abs(c) <= units.get(m, abs(c))):
        return None
    first = Poly.monomial(m, c if len(angle) > 1 else units[m])
    step = law(f"{atom.op}_add", a=first.term, b=(angle - first).term)
    return chain(identity(atom, step.conclusion.args[0]), step)


def without_squared_sines(ctx: Context, poly: Poly) -> tuple[Poly, Theorem]:
    rest, multiples = poly, []
    for sine in (atom for atom in poly.atoms if atom.op == "sin"):
        rest, multiple = lowered(rest, sine, 2, Poly.of(1) - Poly.atom(call("cos", sine.args[0]), 2))
        multiples.append((multiple.term, law("pythagoras", a=sine.args[0])))
    return rest, ctx.conclude(call("==", poly.term, rest.term), *multiples)
