"""Rational functions of atoms, with factored denominators."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from flint import fmpq

from ...kernel.terms import Term, mul
from ..stops import Stuck
from .polynomials import Factored, Poly, divide, factor, inverse_monomial, product, total


class Frac:
    def __init__(self, top: Poly, bottom: dict[Poly, int] | None = None) -> None:
        self.top = top
        self.bottom = bottom if bottom and top else {}  # factors, as `factor` gives them

    @cached_property
    def term(self) -> Term:
        if not self.bottom:
            return self.top.term
        powers = sorted(self.bottom.items(), key=lambda pair: (pair[0].term.size, pair[0].term.key))
        return self.top.term / mul(*[d.term if k == 1 else d.term**k for d, k in powers])

    @property
    def constant(self) -> fmpq | None:
        return None if self.bottom else self.top.constant

    def __repr__(self) -> str:
        return repr(self.term)

    def __neg__(self) -> Frac:
        return Frac(-self.top, self.bottom)

    def __mul__(self, other: Frac) -> Frac:
        bottom = self.bottom | {d: k + self.bottom.get(d, 0) for d, k in other.bottom.items()}
        return Frac(self.top * other.top, bottom)

    def __pow__(self, exponent: int) -> Frac:
        if exponent >= 0:
            return Frac(self.top**exponent, {d: k * exponent for d, k in self.bottom.items() if exponent})
        if not self.top:
            raise Stuck
        coefficient, unit, factors = factor(self.top)
        top = product(self.bottom.items()) * inverse_monomial(unit) * (1 / coefficient)
        return Frac(top, dict(factors)) ** -exponent

    def cancelled(self) -> Frac:
        if not self.bottom:
            return self
        top, bottom = self.top, {}
        for divisor, k in self.bottom.items():
            while k and set(divisor.atoms) <= set(top.atoms):
                quotient, remainder = divide(top, divisor)
                if remainder:
                    break
                top, k = quotient, k - 1
            if k:
                bottom[divisor] = k
        return Frac(top, bottom)

    def factored(self) -> Factored:
        """Those of the denominator have negative exponents."""
        coefficient, unit, factors = factor(self.top)
        return Factored(coefficient, unit, (*factors, *[(d, -k) for d, k in self.bottom.items()]))


def sum_of(parts: Sequence[Frac]) -> Frac:
    common: dict[Poly, int] = {}
    for part in parts:
        for divisor, k in part.bottom.items():
            common[divisor] = max(common.get(divisor, 0), k)
    if not common:
        return Frac(total([part.top for part in parts]))
    return Frac(total([p.top * product((d, k - p.bottom.get(d, 0)) for d, k in common.items()) for p in parts]), common)


def quotient(top: Poly, bottom: Poly) -> Frac:
    return (Frac(top) * Frac(bottom) ** -1).cancelled()
