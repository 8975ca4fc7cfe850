"""Keep a context's bounds few and sharp: round those on integers, and merge those that differ only in a constant."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from flint import fmpq

from ..kernel.arithmetic import combine
from ..kernel.logic import assume
from ..kernel.terms import call
from ..kernel.theorem import Theorem
from .derived import Once, law, opposite, refuting, times
from .facts import Fact
from .forms.polynomials import Poly
from .integers import rounded_down

if TYPE_CHECKING:
    from .context import Context


def _constant_and_rest(poly: Poly) -> tuple[fmpq, Poly, fmpq]:
    """(c, p, s) with poly = s*(p + c), for a primitive p with no constant term."""
    constant = poly.terms.get((), fmpq(0))
    rest = poly - Poly.of(constant)
    return constant / rest.content, rest * (1 / rest.content), rest.content


def sharpened(ctx: Context, fact: Fact) -> Fact:
    """For an integer n, n > 1/2 is n >= 1."""
    if fact.sign not in (">", ">=") or not any(formula.op == "Int" for formula in ctx.others):
        return fact
    constant, rest, scale = _constant_and_rest(fact.poly)
    whole = fmpq(constant.ceil() - 1 if fact.strict else constant.floor())
    if (whole == constant and not fact.strict) or not all(ctx.holds(call("Int", a)) for a in rest.atoms):
        return fact
    if any(atom.op == "exp" for atom in rest.atoms):
        return fact
    sharp = rest + Poly.of(whole)
    integer = ctx.require(call("Int", sharp.term))

    def proof() -> Theorem:
        slack = [times(fact.proof(), weight=1 / scale), times(weight=whole + 1 - constant)]
        return rounded_down(sharp.term, combine(call(">", sharp.term + 1, 0), slack, []), [integer()])

    return Fact(sharp, ">=", Once(proof))


def merged(old: Fact, new: Fact) -> Fact | None:
    """One fact that says what the two say, or that is false if they contradict each other."""
    if old.poly == new.poly and old.sign == new.sign:
        return old
    (a, p, s), (b, q, t) = _constant_and_rest(old.poly), _constant_and_rest(new.poly)
    if "==" in (old.sign, new.sign) or (p != q and p != -q):
        return None
    if "!=" in (old.sign, new.sign):
        bound, differs = (old, new) if new.sign == "!=" else (new, old)
        if bound.sign == "!=" or a != (b if p == q else -b):
            return None
        return bound if bound.strict else Fact(bound.poly, ">", Once(partial(_strictly, bound, differs)))
    if p == q:
        return old if a < b or (a == b and (old.strict or not new.strict)) else new
    if a + b > 0:
        return None
    if a + b == 0 and not (old.strict or new.strict):
        return Fact(old.poly, "==", Once(partial(_squeezed, old, new, s / t)))
    sign = ">" if old.strict or new.strict else ">="
    absurd = Poly.of(a + b)

    def proof() -> Theorem:
        summands = [times(old.proof(), weight=1 / s), times(new.proof(), weight=1 / t)]
        return combine(call(sign, absurd.term, 0), summands, [])

    return Fact(absurd, sign, Once(proof))


def _squeezed(above: Fact, below: Fact, ratio: fmpq) -> Theorem:
    at_most = combine(call("<=", above.poly.term, 0), [times(below.proof(), weight=ratio)], [])
    return law("antisymmetry", at_most, above.proof(), a=above.poly.term, b=0)


def _strictly(bound: Fact, differs: Fact) -> Theorem:
    term = bound.poly.term
    at_most = call("<=", term, 0)
    zero = law("antisymmetry", assume(at_most), bound.proof(), a=term, b=0)
    ratio = differs.poly.ordered[0][1] / bound.poly.ordered[0][1]
    return refuting(at_most, combine(opposite(differs.formula), [times(zero, weight=ratio)], []), differs.proof())
