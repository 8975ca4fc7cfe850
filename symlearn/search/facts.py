"""Relations in normal form: a polynomial of atoms against 0."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from flint import fmpq

from ..kernel.arithmetic import Product, combine, gap
from ..kernel.logic import assume
from ..kernel.terms import Term, call, mul, num
from ..kernel.theorem import Theorem
from .derived import Later, Once, adding, law, opposite, refuting, times
from .forms.exponentials import exponent_term
from .forms.polynomials import Monomial, Poly, product
from .forms.steps import Normal, is_polynomial

if TYPE_CHECKING:
    from .context import Context


@dataclass(frozen=True, eq=False)
class Fact:
    poly: Poly
    sign: str  # >, >=, == or !=
    proof: Later

    @property
    def formula(self) -> Term:
        return call(self.sign, self.poly.term, 0)

    @property
    def strict(self) -> bool:
        return self.sign == ">"

    def weakened(self, sign: str) -> Fact:
        if sign == self.sign:
            return self
        return Fact(self.poly, sign, Once(lambda: adding(call(sign, self.poly.term, 0), self.proof())))


def exponential(unit: Monomial) -> Fact:
    """A monomial of exponentials is positive."""
    poly = Poly.monomial(unit)
    return Fact(poly, ">", Once(lambda: adding(call(">", poly.term, 0), law("exp_positive", a=exponent_term(unit)))))


@dataclass(frozen=True)
class Reduced:
    """A relation's gap is `weight * poly * the product of the powers of scale`, so it says `poly sign 0`."""

    ctx: Context
    relation: Term
    poly: Poly
    sign: str
    weight: fmpq
    scale: list[tuple[Fact, int]]
    form: Normal

    @property
    def formula(self) -> Term:
        return call(self.sign, self.poly.term, 0)

    def _divisors(self) -> list[Theorem]:
        return [self.ctx.nonzero(d.term)() for d in self.form.frac.bottom]

    def _equation(self, weight: Term) -> list[Product]:
        value = gap(self.relation)[0]
        return [] if self.form.frac.term is value or is_polynomial(value) else [times(self.form.proof(), weight=weight)]

    def backward(self, theorem: Theorem) -> Theorem:
        """The relation, from its normal form."""
        if theorem.conclusion is self.relation:
            return theorem
        if self.sign == "!=":
            equal = opposite(self.relation)
            return refuting(equal, self._as_equation().forward(assume(equal)), theorem)
        scaled = times(theorem, *[(fact.proof(), k) for fact, k in self.scale], weight=self.weight)
        return combine(self.relation, [scaled, *self._equation(num(1))], self._divisors())

    def forward(self, theorem: Theorem) -> Theorem:
        """The normal form, from the relation."""
        if theorem.conclusion is self.formula:
            return theorem
        if self.sign == "!=":
            equal = opposite(self.formula)
            return refuting(equal, self._as_equation().backward(assume(equal)), theorem)
        scaled = times(theorem, *[(fact.proof(), -k) for fact, k in self.scale], weight=1 / self.weight)
        inverse = mul(num(-1 / self.weight), *[fact.poly.term**-k for fact, k in self.scale if k])
        return combine(self.formula, [scaled, *self._equation(inverse)], self._divisors())

    def _as_equation(self) -> Reduced:
        return Reduced(self.ctx, opposite(self.relation), self.poly, "==", self.weight, self.scale, self.form)


def reduce(ctx: Context, relation: Term, cancel: bool) -> Reduced:
    """Clear the denominators, and divide by the exponentials; with `cancel`, by all factors of known sign."""
    value, sign = gap(relation)
    form = ctx.normal(value)
    weight, unit, factors = form.frac.factored()
    scale = [(exponential(unit), 1)] if unit else []
    kept: list[tuple[Poly, int]] = []
    several = len(factors) - len(form.frac.bottom) > 1
    for poly, k in sorted(factors, key=lambda pair: pair[1] > 0):
        wanted = k < 0 or (cancel and (several or any(power for _, power in kept)))  # a last factor stays
        known = ctx.signed(poly, strict=True, deep=k < 0 and sign in (">", ">=")) if wanted else None
        if known:
            scale.append((known, k))
            weight = -weight if k % 2 and known.poly != poly else weight
        elif k < 0 or (wanted and (k > 1 or sign in ("==", "!=")) and ctx.holds(call("!=", poly.term, 0))):
            odd = k % 2 if sign in (">", ">=") else 0
            scale.append((Fact(poly, "!=", ctx.require(call("!=", poly.term, 0))), k - odd))
            kept.append((poly, odd))
        else:
            kept.append((poly, k))
    poly = product(kept) if weight else Poly.of(0)
    if weight < 0 and sign in (">", ">="):
        poly, weight = -poly, -weight
    return Reduced(ctx, relation, poly, sign, weight or fmpq(1), scale, form)
