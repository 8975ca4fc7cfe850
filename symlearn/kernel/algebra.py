"""Identities between rational functions of atoms.

An atom is any term that is not arithmetic; two are the same when their arguments are equal as polynomials.
`a/b` is `a*inv(b)`, and `a**-n` is `inv(a)**n`, where inv(b) is an atom unless b is known not to be zero.
The algebra also knows that exp turns sums into products, which needs no guard.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from .errors import TooLarge
from .limits import MAX_ATOMS, MAX_BITS, MAX_EXPANDED_POWER, MAX_MONOMIAL_PRODUCTS, MAX_POLYNOMIAL_BITS
from .rationals import literal, whole_literal
from .terms import ONE, Term, add, call, mul, num, rebuild

Expansion = tuple[tuple[Term, fmpq], ...]  # monomials, with their coefficients


class _Polynomial(NamedTuple):
    value: fmpq_mpoly
    bits: int  # an estimate of the length of a coefficient, to tell when they must be measured


class _Fraction(NamedTuple):
    top: _Polynomial
    bottom: dict[Term, int]  # exponents of the numerators of terms that are not zero


def _measured(p: _Polynomial) -> int:
    return max((c.height_bits() for c in p.value.coeffs()), default=0)


def _times(a: _Polynomial, b: _Polynomial) -> _Polynomial:
    products, bits = len(a.value) * len(b.value), a.bits + b.bits
    if bits > MAX_BITS or products * bits > MAX_POLYNOMIAL_BITS:
        bits = _measured(a) + _measured(b)
    if products > MAX_MONOMIAL_PRODUCTS or bits > MAX_BITS or products * bits > MAX_POLYNOMIAL_BITS:
        raise TooLarge("a polynomial is too large to expand")
    return _Polynomial(a.value * b.value, bits + products.bit_length())


def _raised(p: _Polynomial, exponent: int) -> _Polynomial:
    """p**exponent, for an exponent of 1 or more."""
    result = p
    for bit in bin(exponent)[3:]:
        result = _times(result, result)
        if bit == "1":
            result = _times(result, p)
    return result


@lru_cache(maxsize=64)
def _ring(size: int) -> tuple[fmpq_mpoly_ctx, tuple[fmpq_mpoly, ...]]:
    context = fmpq_mpoly_ctx.get(("x", size), "lex")
    return context, tuple(context.gens())


def _small_exponent(term: Term) -> int | None:
    exponent = whole_literal(term.args[1]) if term.op == "pow" else None
    return exponent if exponent is not None and abs(exponent) <= MAX_EXPANDED_POWER else None


class _Field:
    """The rational functions in the atoms of some terms. Denominators stay factored, so no gcd is needed."""

    def __init__(self, terms: Sequence[Term], nonzero: Collection[Term], split_exp: bool) -> None:
        self.nonzero, self.split_exp = nonzero, split_exp
        self.atoms: dict[Term, int] = {}
        self.grain: dict[Term, int] = {}  # the atom of a monomial m stands for exp(m/grain[m])
        self.values: dict[Term, _Fraction] = {}
        self.divisors: dict[Term, _Polynomial] = {}
        self.seen: set[Term] = set()
        for term in terms:
            self._collect(term)
        if len(self.atoms) > MAX_ATOMS:
            raise TooLarge(f"an identity has more than {MAX_ATOMS:,} atoms")
        self.context, self.generators = _ring(max(1, len(self.atoms)))

    def _is_exp(self, term: Term) -> bool:
        return self.split_exp and term.op == "exp"

    def _invertible(self, term: Term) -> bool:
        if term in self.nonzero or literal(term) or self._is_exp(term):
            return True
        if term.op in ("mul", "neg", "div"):
            return all(self._invertible(arg) for arg in term.args)
        return _small_exponent(term) is not None and self._invertible(term.args[0])

    def _collect(self, term: Term) -> None:
        if term in self.seen or literal(term) is not None:
            return
        self.seen.add(term)
        exponent = _small_exponent(term)
        if term.op in ("add", "mul", "neg"):
            for arg in term.args:
                self._collect(arg)
        elif term.op == "div":
            self._collect(term.args[0])
            self._collect_divisor(term.args[1])
        elif exponent is not None:
            (self._collect if exponent >= 0 else self._collect_divisor)(term.args[0])
        elif self._is_exp(term):
            for monomial, coefficient in expansion(term.args[0]):
                self.grain[monomial] = lcm(self.grain.get(monomial, 1), int(coefficient.q))
                self.atoms.setdefault(call("exp", monomial), len(self.atoms))
        else:
            self.atoms.setdefault(_canonical_atom(term), len(self.atoms))

    def _collect_divisor(self, term: Term) -> None:
        if self._invertible(term):
            self._collect(term)
        else:
            self.atoms.setdefault(ONE / canonical(term), len(self.atoms))

    def _constant(self, value: fmpq) -> _Fraction:
        return _Fraction(_Polynomial(self.context.constant(value), value.height_bits()), {})

    def _atom(self, atom: Term) -> _Fraction:
        return _Fraction(_Polynomial(self.generators[self.atoms[atom]], 0), {})

    def value(self, term: Term) -> _Fraction:
        if term not in self.values:
            self.values[term] = self._compute(term)
        return self.values[term]

    def _compute(self, term: Term) -> _Fraction:
        constant, exponent = literal(term), _small_exponent(term)
        if constant is not None:
            return self._constant(constant)
        if term.op == "add":
            return self._sum([self.value(arg) for arg in term.args])
        if term.op == "mul":
            return self._product([self.value(arg) for arg in term.args])
        if term.op == "neg":
            top, bottom = self.value(term.args[0])
            return _Fraction(_Polynomial(-top.value, top.bits), bottom)
        if term.op == "div":
            return self._product([self.value(term.args[0]), self._inverse(term.args[1])])
        if exponent is not None:
            return self._power(term.args[0], exponent)
        if self._is_exp(term):
            return self._exp(term.args[0])
        return self._atom(_canonical_atom(term))

    def _exp(self, argument: Term) -> _Fraction:
        top, bottom = self.context.constant(1), {}
        for monomial, coefficient in expansion(argument):
            atom, exponent = call("exp", monomial), int((coefficient * self.grain[monomial]).p)
            if exponent > 0:
                top = top * self._atom(atom).top.value ** exponent
            else:
                self.divisors[atom] = self._atom(atom).top
                bottom[atom] = -exponent
        return _Fraction(_Polynomial(top, 0), bottom)

    def _power(self, base: Term, exponent: int) -> _Fraction:
        if exponent == 0:
            return self._constant(fmpq(1))
        top, bottom = self.value(base) if exponent > 0 else self._inverse(base)
        return _Fraction(_raised(top, abs(exponent)), {d: k * abs(exponent) for d, k in bottom.items()})

    def _inverse(self, term: Term) -> _Fraction:
        constant, exponent = literal(term), _small_exponent(term)
        if constant:
            return self._constant(1 / constant)
        if not self._invertible(term):
            return self._atom(ONE / canonical(term))
        if self._is_exp(term):
            return self._exp(-term.args[0])
        if term.op == "mul" and all(map(self._invertible, term.args)):
            return self._product([self._inverse(arg) for arg in term.args])
        if exponent is not None and self._invertible(term.args[0]):
            return self._power(term.args[0], -exponent)
        top, bottom = self.value(term)
        self.divisors[term] = top
        return _Fraction(self._scaled(self._constant(fmpq(1)).top, bottom), {term: 1})

    def _scaled(self, top: _Polynomial, divisors: dict[Term, int]) -> _Polynomial:
        for divisor, exponent in divisors.items():
            if exponent:
                top = _times(top, _raised(self.divisors[divisor], exponent))
        return top

    def _product(self, factors: list[_Fraction]) -> _Fraction:
        top, bottom = factors[0].top, dict(factors[0].bottom)
        for factor in factors[1:]:
            top = _times(top, factor.top)
            for divisor, exponent in factor.bottom.items():
                bottom[divisor] = bottom.get(divisor, 0) + exponent
        return _Fraction(top, bottom)

    def _sum(self, parts: list[_Fraction]) -> _Fraction:
        common: dict[Term, int] = {}
        for part in parts:
            for divisor, exponent in part.bottom.items():
                common[divisor] = max(common.get(divisor, 0), exponent)
        total, bits = self.context.constant(0), 0
        for top, bottom in parts:
            if common:
                top = self._scaled(top, {d: k - bottom.get(d, 0) for d, k in common.items()})
            total, bits = total + top.value, bits + top.bits + 1
        return _Fraction(_Polynomial(total, bits), common)


def is_zero(term: Term, nonzero: Collection[Term] = ()) -> bool:
    """Whether the term is 0 by algebra alone, wherever the listed terms are not."""
    return _Field([term], nonzero, split_exp=True).value(term).top.value.is_zero()


def polynomial(term: Term) -> tuple[list[Term], fmpq_mpoly]:
    """The term's atoms, and the polynomial that it is in them."""
    field = _Field([term], (), split_exp=False)
    return list(field.atoms), field.value(term).top.value


def expansion(term: Term) -> Expansion:
    """The term as a sum of monomials. The order is for comparing within one run, and no certificate holds it."""
    if "expansion" not in term.memo:
        atoms, value = polynomial(term)
        order = sorted(range(len(atoms)), key=lambda i: atoms[i].key)
        monomials = [
            (mul(*[atoms[i] if powers[i] == 1 else atoms[i] ** int(powers[i]) for i in order if powers[i]]), c)
            for powers, c in zip(value.monoms(), value.coeffs(), strict=True)
        ]
        term.memo["expansion"] = tuple(sorted(monomials, key=lambda pair: pair[0].key))
    result: Expansion = term.memo["expansion"]
    return result


def canonical(term: Term) -> Term:
    """An equal term, the same for all that are equal as polynomials."""
    if term.is_formula:
        return _canonical_atom(term)
    return add(*[m if c == 1 else num(c) if m is ONE else num(c) * m for m, c in expansion(term)])


def _canonical_atom(term: Term) -> Term:
    if not term.args:
        return term
    if "atom" not in term.memo:
        term.memo["atom"] = rebuild(term, [canonical(arg) for arg in term.args])
    result: Term = term.memo["atom"]
    return result
