"""Take a summand apart, up to algebra: rational coefficients, and powers and factorials with their growth."""

from __future__ import annotations

from functools import reduce
from operator import mul as multiply
from typing import NamedTuple

from ...kernel.terms import Term, call, mul
from ..forms.fractions import Frac
from ..forms.polynomials import UNIT, Exponent, Poly, rational_of
from ..stops import Stuck
from .ranges import Range
from .shapes import slope_in, whole_constant

MAX_SLOPE = 4


class Piece(NamedTuple):
    """The coefficient, times the powers of the atoms that hold the index."""

    coefficient: Frac
    powers: tuple[tuple[Term, Exponent], ...]

    @property
    def kernel(self) -> Term:
        above = Poly.monomial(tuple([(atom, k) for atom, k in self.powers if k > 0 or atom.op == "exp"])).term
        below = [atom ** int(-k) for atom, k in self.powers if k < 0 and atom.op != "exp"]
        return above / mul(*below) if below else above

    @property
    def term(self) -> Term:
        return self.coefficient.term * self.kernel if self.powers else self.coefficient.term


def pieces(span: Range, body: Term) -> list[Piece]:
    """The summand as a sum of pieces with different atoms."""
    form, i = span.ctx.normal(body).frac, span.index
    inner = {d: k for d, k in form.bottom.items() if len(d) == 1 and i.data in d.free and d.atoms != [i]}
    outer = {d: k for d, k in form.bottom.items() if d not in inner}
    found = []
    for m, c in form.top.grouped([a for a in form.top.atoms if a is not i and i.data in a.free]).items():
        powers = dict(m)
        for divisor, k in inner.items():
            powers[divisor.atoms[0]] = powers.get(divisor.atoms[0], 0) - k
        found.append(Piece(Frac(c, outer).cancelled(), tuple([pair for pair in powers.items() if pair[1]])))
    return found


def is_rational(span: Range, form: Frac) -> bool:
    """Whether the index stands inside no atom."""
    atoms = [atom for poly in (form.top, *form.bottom) for atom in poly.atoms]
    return all(atom is span.index or span.index.data not in atom.free for atom in atoms)


def rate(span: Range, atom: Term, k: Exponent) -> Frac:
    """By what atom**k is multiplied when the index grows by 1. Raises Stuck unless that is rational in the index."""
    ctx = span.ctx
    if atom.op == "binomial":
        n, j = atom.args
        parts = [rate(span, call("factorial", u), sign * k) for u, sign in ((n, 1), (j, -1), (n - j, -1))]
        return reduce(multiply, parts)
    slope = slope_in(ctx, atom.args[-1], span.index) if atom.op in ("exp", "pow", "factorial") else None
    if slope is None or (atom.op == "pow" and span.index.data in atom.args[0].free):
        raise Stuck
    if atom.op == "exp":
        return ctx.normal(call("exp", rational_of(k) * slope)).frac
    steps = whole_constant(ctx, slope)
    if steps is None or abs(steps) > MAX_SLOPE:
        raise Stuck
    if atom.op == "pow":
        return ctx.normal(atom.args[0]).frac ** (steps * int(k))
    offsets = range(1, steps + 1) if steps > 0 else range(0, steps, -1)
    factors = [ctx.normal(atom.args[0] + offset).frac ** int(k if steps > 0 else -k) for offset in offsets]
    return reduce(multiply, factors, Frac(UNIT))


def growth(span: Range, powers: tuple[tuple[Term, Exponent], ...]) -> Frac:
    return reduce(multiply, [rate(span, atom, k) for atom, k in powers], Frac(UNIT)).cancelled()
