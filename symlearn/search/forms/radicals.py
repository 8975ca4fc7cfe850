"""Roots. The atoms are p**(1/q) for a prime or an irreducible p >= 0, and no power of one reaches q."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...kernel.logic import rewrite
from ...kernel.terms import ONE, Term, call, mul, num
from ...kernel.theorem import Theorem
from ..derived import Later, by_cases, identity, law
from .fractions import Frac
from .piecewise import branch_cases
from .polynomials import NIL, Poly, exponent_of, rational_of
from .steps import Rewritten, prime_powers

if TYPE_CHECKING:
    from ..context import Context


def root_term(base: Term, q: int) -> Term:
    return base ** (ONE / q)


def degree(atom: Term) -> int:
    """q for the atom p**(1/q), and 0 for any other."""
    if atom.op != "pow" or atom.args[1].op != "div" or atom.args[1].args[0] is not ONE:
        return 0
    q = atom.args[1].args[1]
    return int(q.data.p) if q.op == "num" and q.data.q == 1 else 0


def defining_relation(ctx: Context, atom: Term) -> tuple[int, Poly, Later] | None:
    """(q, p, atom**q == p), for a root or an absolute value."""
    q = 2 if atom.op == "abs" else degree(atom)
    inner = ctx.normal(atom.args[0]).frac if q else None
    if inner is None or inner.bottom or inner.term is not atom.args[0]:
        return None
    if atom.op == "abs":
        return 2, inner.top**2, partial(_absolute_squared, atom.args[0])
    return q, inner.top, lambda: ctx.law("root_power", a=atom.args[0], n=q)


def _absolute_squared(u: Term) -> Theorem:
    goal = call("==", call("abs", u) ** 2, u**2)
    cases = branch_cases(call("abs", u))
    return by_cases(goal, [(c, rewrite(goal, identity(eq.conclusion.args[1] ** 2, u**2), [eq])) for c, eq in cases])


def reduced(ctx: Context, poly: Poly) -> tuple[Poly, list[tuple[Poly, Later]]]:
    """(r, relations), such that poly is r plus a multiple of the gap of each relation."""
    relations = []
    done: set[Term] = set()
    while atom := next((a for a in reversed(poly.atoms) if a.op in ("pow", "abs") and a not in done), None):
        done.add(atom)
        relation = defining_relation(ctx, atom) if poly.degree(atom) >= max(2, degree(atom)) else None
        if relation is not None:
            poly, multiple = lowered(poly, atom, relation[0], relation[1])
            relations.append((multiple, relation[2]))
    return poly, relations


def lowered(poly: Poly, atom: Term, q: int, value: Poly) -> tuple[Poly, Poly]:
    """(r, m) with poly = r + m*(atom**q - value), and r of degree under q in the atom."""
    multiple = NIL
    while (top := poly.degree(atom)) >= q:
        part = poly.by_power(atom)[top] * Poly.atom(atom, top - q)
        poly, multiple = poly - part * (Poly.atom(atom, q) - value), multiple + part
    return poly, multiple


def split_root(ctx: Context, base: Term, form: Frac, q: int) -> Rewritten | None:
    """The root of a product as the product of roots, for the factors whose signs are known."""
    coefficient, unit, factors = form.factored()
    if not coefficient:
        return _root_is(ctx, base, q, num(0))
    if abs(coefficient) == 1 and not unit and [k for _, k in factors] == [1]:
        return None
    bases: list[tuple[Term, int]] = [(num(p), k) for p, k in prime_powers(abs(coefficient))]
    rest = Frac(Poly.of(1 if coefficient > 0 else -1))
    for poly, k in factors:
        if fact := ctx.signed(poly, strict=k < 0, deep=True):
            bases.append((fact.poly.term, k))
            rest = -rest if k % 2 and fact.poly != poly else rest
        elif k % 2 == 0 and k % q == 0:
            bases.append((call("abs", poly.term), k))
        elif k < 0 and q == 2:  # sqrt(a/b) = sqrt(a*b)/abs(b)
            bases.append((call("abs", poly.term), k - 1))
            rest = rest * Frac(poly)
        else:
            rest = rest * Frac(poly) ** k
    if rest.constant != 1:
        bases.append((rest.term, 1))
    if (bases == [(base, 1)] and not unit) or not all(ctx.side(call(">=", b, 0)) for b, _ in bases):
        return None
    scale = Poly.monomial(tuple([(atom, exponent_of(rational_of(k) / q)) for atom, k in unit]))
    powers = [b ** (k // q) if k % q == 0 else root_term(b, q) ** k for b, k in bases]
    return _root_is(ctx, base, q, mul(*powers, scale.term))


def _root_is(ctx: Context, base: Term, q: int, value: Term) -> Rewritten:
    def proof() -> Theorem:
        guards = call(">=", value, 0), call(">", q, 0), call("==", value**q, base)
        return law("root_unique", *[ctx.require(guard)() for guard in guards], a=base, b=value, n=q)

    return Rewritten(value, proof)
