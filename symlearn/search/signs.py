"""Quick signs, with no search: by lookup, factor by factor, monomial by monomial, on the box, or by a small LP."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..kernel.arithmetic import Product, combine
from ..kernel.logic import assume, logic
from ..kernel.terms import RELATIONS, Term, call, mul
from ..kernel.theorem import Theorem
from . import atoms, combination, integers, quantifiers
from .constants import evaluated
from .derived import Later, Once, arithmetic, opposite, order, ready, refuting, times
from .facts import Fact, exponential
from .forms.polynomials import Poly, factor
from .stops import Stuck

if TYPE_CHECKING:
    from .context import Context


MAX_PRODUCTS = 200


def holds(ctx: Context, formula: Term) -> Later | None:
    if known := ctx.others.get(formula):
        return known
    if formula.op in RELATIONS:
        if not formula.free and (found := evaluated(formula, 128)):
            return ready(found)
        reduced = ctx.reduce(formula)
        fact = lookup(ctx, reduced.poly, reduced.sign)
        return Once(lambda: reduced.backward(fact.proof())) if fact else None
    if formula.op == "Int":
        stated = dict(quantifiers.about(ctx, formula.args[0])) if formula.args[0].op == "apply" else {}
        proof = stated.get(formula) or integers.whole(ctx, formula.args[0])
        return proof and Once(proof)
    if formula.op == "not":
        inner = formula.args[0]
        if inner.op in ("and", "or"):
            return _by_logic(
                formula, [ctx.holds(call("or" if inner.op == "and" else "and", *map(opposite, inner.args)))]
            )
        return _by_logic(formula, [ctx.holds(opposite(inner))]) if inner.op in (*RELATIONS, "not") else None
    if formula.op == "and":
        return _by_logic(formula, [ctx.holds(part) for part in formula.args])
    if formula.op == "or":
        return _by_logic(formula, [next(filter(None, map(ctx.holds, formula.args)), None)])
    return None


def _by_logic(formula: Term, parts: list[Later | None]) -> Later | None:
    return Once(lambda: logic(formula, [part() for part in parts if part])) if all(parts) else None


def lookup(ctx: Context, poly: Poly, sign: str) -> Fact | None:
    if sign in (">", ">="):
        return above(ctx, poly, sign == ">")
    formula, value = call(sign, poly.term, 0), poly.constant
    if value is not None:
        return Fact(poly, sign, Once(lambda: arithmetic(formula, value))) if (value == 0) == (sign == "==") else None
    if stated := next((fact for fact in ctx.facts if fact.poly == poly and fact.sign == sign), None):
        return stated
    if sign == "==":
        return None
    if signed := ctx.signed(poly, strict=True):
        return Fact(poly, sign, Once(lambda: combine(formula, [times(signed.proof())], [])))
    coefficient, _, factors = factor(poly)
    if [k for _, k in factors] == [1]:
        return None
    parts = [(ctx.holds(call("!=", part.term, 0)), k) for part, k in factors]

    def proof() -> Theorem:
        zero = opposite(formula)
        absurd = times(assume(zero), *[(part(), -k) for part, k in parts if part], weight=1 / coefficient)
        return refuting(zero, combine(call("==", 1, 0), [absurd], []), ctx.require(call("!=", 1, 0))())

    return Fact(poly, sign, Once(proof)) if all(part for part, _ in parts) else None


def above(ctx: Context, poly: Poly, strict: bool) -> Fact | None:
    """poly > 0, or poly >= 0."""
    value = poly.constant
    if value is not None:
        formula = call(order(strict), poly.term, 0)
        true = value > 0 if strict else value >= 0
        return Fact(poly, order(strict), lambda: arithmetic(formula, value)) if true else None
    if known := ctx.recall(call(order(strict), poly.term, 0)):
        return Fact(poly, order(strict), ready(known))
    try:
        return ctx.remember((poly, strict), lambda: _above(ctx, poly, strict))
    except Stuck:
        return None


def _above(ctx: Context, poly: Poly, strict: bool) -> Fact | None:
    sign = order(strict)
    formula = call(sign, poly.term, 0)
    for fact in ctx.facts:
        if fact.poly == poly and fact.sign in (">", sign):
            return fact.weakened(sign)
    if not poly.free:
        theorem = evaluated(formula, 128)
        return Fact(poly, sign, ready(theorem)) if theorem else None
    if ctx.complete and not ctx.samples.allows(poly):
        return None
    proof = _by_factors(ctx, poly, strict) or _by_monomials(ctx, poly, strict) or ctx.box.shows(formula)
    if proof is None and len(poly.atoms) == 1:
        stated = (fact for fact in atoms.about(ctx, poly.atoms[0]) if fact.poly == poly and fact.sign in (">", sign))
        if found := next(stated, None):
            return found.weakened(sign)
    proof = proof or _by_one_fact(ctx, poly, strict) or combination.find(ctx, poly, strict, effort=0)
    return proof and Fact(poly, sign, Once(proof))


def signed_product(ctx: Context, poly: Poly, strict: bool) -> Once[Product] | None:
    """The polynomial as one summand of `combine`, if each of its factors has a known sign."""
    weight, unit, factors = factor(poly)
    powers: list[tuple[Later, int]] = [(exponential(unit).proof, 1)] if unit else []
    roots = []
    for part, k in factors:
        if k % 2 == 0 and not strict:
            roots.append(part.term ** (k // 2))
        elif k % 2 == 0 and (nonzero := ctx.holds(call("!=", part.term, 0))):
            powers.append((nonzero, k))
        elif k % 2 and (fact := ctx.signed(part, strict)):
            powers.append((fact.proof, k))
            weight = weight if fact.poly == part else -weight
        else:
            return None
    if weight < 0:
        return None
    return Once(lambda: times(*[(proof(), k) for proof, k in powers], weight=weight, root=mul(*roots)))


def _by_factors(ctx: Context, poly: Poly, strict: bool) -> Later | None:
    weight, unit, factors = factor(poly)
    if abs(weight) == 1 and not unit and [k for _, k in factors] == [1]:
        return None
    summand = signed_product(ctx, poly, strict)
    return (lambda: combine(call(order(strict), poly.term, 0), [summand()], [])) if summand else None


def _by_monomials(ctx: Context, poly: Poly, strict: bool) -> Later | None:
    if len(poly) == 1 or poly.terms.get((), 0) < 0:
        return None
    summands, wanting = [], strict
    for m, c in reversed(poly.ordered):
        monomial = Poly.monomial(m, c)
        positive = signed_product(ctx, monomial, True) if wanting else None
        summand = positive or signed_product(ctx, monomial, False)
        if summand is None:
            return None
        summands.append(summand)
        wanting = wanting and positive is None
    return None if wanting else lambda: combine(call(order(strict), poly.term, 0), [s() for s in summands], [])


def _by_one_fact(ctx: Context, poly: Poly, strict: bool) -> Later | None:
    """With the fact a*x + b >= 0: a*(c*x + d) = c*(a*x + b) + (a*d - b*c), and monomials may show the rest."""
    for fact in ctx.facts:
        if fact.sign not in (">", ">=") or len(fact.poly) * len(poly) > MAX_PRODUCTS:
            continue
        for x in fact.poly.atoms:
            known, wanted = fact.poly.linear_in(x), poly.linear_in(x)
            if not (known and wanted and x.free) or len(known[0]) > 1 or len(wanted[0]) > 1:
                continue
            sign = 1 if known[0].ordered[0][1] > 0 else -1
            a, c = known[0] * sign, wanted[0] * sign
            rest = a * poly - c * fact.poly
            if c.ordered[0][1] < 0 or any(k < 0 for k in rest.terms.values()):
                continue
            scale, sharp = above(ctx, a, True), above(ctx, c, True) if strict and fact.strict else None
            multiple = scale and (sharp or above(ctx, c, False))
            if scale and multiple and (slack := _plainly_above(ctx, rest, strict and not sharp)):
                return partial(_from_fact, call(order(strict), poly.term, 0), fact, scale, multiple, slack)
    return None


def _plainly_above(ctx: Context, poly: Poly, strict: bool) -> Fact | None:
    if poly.constant is not None or poly.term in poly.atoms:
        return above(ctx, poly, strict)
    proof = _by_monomials(ctx, poly, strict) or _by_factors(ctx, poly, strict)
    return Fact(poly, order(strict), Once(proof)) if proof else None


def _from_fact(goal: Term, fact: Fact, scale: Fact, multiple: Fact, slack: Fact) -> Theorem:
    over = scale.proof(), -1
    return combine(goal, [times(fact.proof(), multiple.proof(), over), times(slack.proof(), over)], [])
