"""Identities between rational functions of atoms.

An atom is any term that is not arithmetic; two are the same when their arguments are equal as polynomials.
`a/b` is `a*inv(b)`, and `a**-n` is `inv(a)**n`, where inv(b) is an atom unless b is known not to be zero.
The algebra also knows that exp turns sums into products, which needs no guard.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import lcm

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz

from .errors import TooLarge
from .limits import (
    MAX_ATOMS,
    MAX_BITS,
    MAX_EXP_BITS,
    MAX_EXPANDED_POWER,
    MAX_IDENTITY_BITS,
    MAX_MONOMIAL_PRODUCTS,
    MAX_MONOMIALS,
    MAX_POLYNOMIAL_BITS,
    checkpoint,
)
from .rationals import literal, whole_literal
from .terms import ONE, Term, add, call, mul, num, rebuild

Expansion = tuple[tuple[Term, fmpq], ...]  # monomials, with their coefficients
_FEW = 100  # monomials, whose exponents need not be measured
_SMALL = 1_000  # nodes of a sum, and bits of a weight, with which equal summands are cancelled before any expansion


@dataclass(slots=True)
class _Polynomial:
    value: fmpq_mpoly
    bits: int  # an estimate of the length of a coefficient, to tell when they must be measured


@dataclass(slots=True)
class _Fraction:
    top: _Polynomial
    bottom: dict[Term, int]  # exponents of the numerators of terms that are not zero


def _measured(p: _Polynomial) -> int:
    """The length of a coefficient over the common denominator."""
    numerator, denominator = 0, fmpz(1)
    for coefficient in p.value.coeffs():
        numerator, denominator = max(numerator, coefficient.p.bit_length()), denominator.lcm(coefficient.q)
    return numerator + denominator.bit_length() - 1


def _exponent_bits(p: _Polynomial) -> int:
    """The room that the exponents of one monomial take."""
    return p.value.context().nvars() * max(8, int(p.value.total_degree()).bit_length())


def _times(a: _Polynomial, b: _Polynomial) -> _Polynomial:
    checkpoint()
    products, bits = len(a.value) * len(b.value), a.bits + b.bits
    exponents = max(_exponent_bits(a), _exponent_bits(b)) if products > _FEW else 0
    if bits > MAX_BITS or products * (bits + exponents) > MAX_POLYNOMIAL_BITS:
        bits = _measured(a) + _measured(b)
    if products > MAX_MONOMIAL_PRODUCTS or bits > MAX_BITS or products * (bits + exponents) > MAX_POLYNOMIAL_BITS:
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


def _negated(value: _Fraction) -> _Fraction:
    return _Fraction(_Polynomial(-value.top.value, value.top.bits), value.bottom)


@lru_cache(maxsize=64)
def _ring(size: int) -> tuple[fmpq_mpoly_ctx, tuple[fmpq_mpoly, ...]]:
    context = fmpq_mpoly_ctx.get(("x", size), "lex")
    return context, tuple(context.gens())


def _small_exponent(term: Term) -> int | None:
    exponent = whole_literal(term.args[1]) if term.op == "pow" else None
    return exponent if exponent is not None and abs(exponent) <= MAX_EXPANDED_POWER else None


class _Field:
    """The rational functions in the atoms of some terms. Denominators stay factored, so no gcd is needed."""

    def __init__(self, terms: Sequence[Term], nonzero: Collection[Term], fractions: bool) -> None:
        self.nonzero, self.fractions = nonzero, fractions
        self.atoms: dict[Term, int] = {}
        self.grain: dict[Term, int] = {}  # the atom of a monomial m stands for exp(m/grain[m])
        self.values: dict[Term, _Fraction] = {}
        self.inverses: dict[Term, _Fraction] = {}
        self.divisors: dict[Term, _Polynomial] = {}
        self.seen: set[Term] = set()
        self.invertible: dict[Term, bool] = {}
        self.stored = 0  # bits
        for term in terms:
            self._collect(term)
        if len(self.atoms) > MAX_ATOMS:
            raise TooLarge(f"an identity has more than {MAX_ATOMS:,} atoms")
        self.context, self.generators = _ring(max(1, len(self.atoms)))

    def _is_exp(self, term: Term) -> bool:
        return self.fractions and term.op == "exp"

    def _invertible(self, term: Term) -> bool:
        """Whether the term is known not to be 0. A polynomial has no denominator, so there only a number counts."""
        if not self.fractions:
            return bool(literal(term))
        if term in self.nonzero or literal(term) or self._is_exp(term):
            return True
        if term not in self.invertible:
            factors = term.args if term.op in ("mul", "neg", "div") else ()
            if _small_exponent(term) is not None:
                factors = term.args[:1]
            self.invertible[term] = bool(factors) and all(map(self._invertible, factors))
        return self.invertible[term]

    def _collect(self, term: Term) -> None:
        if term in self.seen or literal(term) is not None:
            return
        self.seen.add(term)
        if term.op in ("add", "mul", "neg"):
            for arg in term.args:
                self._collect(arg)
        elif term.op == "div":
            self._collect(term.args[0])
            self._collect_divisor(term.args[1])
        elif (exponent := _small_exponent(term)) is not None:
            (self._collect if exponent >= 0 else self._collect_divisor)(term.args[0])
        elif self._is_exp(term):
            for monomial, coefficient in expansion(term.args[0]):
                self.grain[monomial] = lcm(self.grain.get(monomial, 1), int(coefficient.q))
                if max(self.grain[monomial].bit_length(), coefficient.height_bits()) > MAX_EXP_BITS:
                    raise TooLarge("a coefficient under exp is too long")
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
        result = self.values.get(term)
        if result is None:
            result = self.values[term] = self._compute(term)
            if len(result.top.value) > _FEW:
                self._store(result.top)
        return result

    def _store(self, p: _Polynomial) -> None:
        bits = p.bits if len(p.value) * p.bits < MAX_IDENTITY_BITS // 1000 else _measured(p)
        self.stored += len(p.value) * (64 + bits + _exponent_bits(p))
        if self.stored > MAX_IDENTITY_BITS:
            raise TooLarge("an identity is too large to expand")

    def _compute(self, term: Term) -> _Fraction:
        if term.op == "var":
            return self._atom(term)
        if (constant := literal(term)) is not None:
            return self._constant(constant)
        if term.op == "add":
            return self._sum([self.value(arg) for arg in term.args])
        if term.op == "mul":
            return self._product([self.value(arg) for arg in term.args])
        if term.op == "neg":
            return _negated(self.value(term.args[0]))
        if term.op == "div":
            return self._product([self.value(term.args[0]), self._inverse(term.args[1])])
        if (exponent := _small_exponent(term)) is not None:
            return self._power(term.args[0], exponent)
        if self._is_exp(term):
            return self._exp(term.args[0])
        return self._atom(_canonical_atom(term))

    def _exp(self, argument: Term) -> _Fraction:
        top = self.context.constant(1)
        bottom: dict[Term, int] = {}
        for monomial, coefficient in expansion(argument):
            atom, exponent = call("exp", monomial), int((coefficient * self.grain[monomial]).p)
            if exponent > 0:
                top = top * self._atom(atom).top.value ** exponent
            else:
                self.divisors[atom] = self._atom(atom).top
                bottom[atom] = bottom.get(atom, 0) - exponent  # x**1001 is an atom, and also the monomial x*x**1000
        return _Fraction(_Polynomial(top, 0), bottom)

    def _power(self, base: Term, exponent: int) -> _Fraction:
        if exponent == 0:
            return self._constant(fmpq(1))
        value = self.value(base) if exponent > 0 else self._inverse(base)
        return _Fraction(_raised(value.top, abs(exponent)), {d: k * abs(exponent) for d, k in value.bottom.items()})

    def _inverse(self, term: Term) -> _Fraction:
        if term not in self.inverses:
            self.inverses[term] = self._invert(term)
        return self.inverses[term]

    def _invert(self, term: Term) -> _Fraction:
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
        value = self.value(term)
        self.divisors[term] = value.top
        return _Fraction(self._scaled(self._constant(fmpq(1)).top, value.bottom), {term: 1})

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

    def weighted_sum(self, weights: dict[Term, fmpq]) -> _Fraction:
        return self._sum([self._multiple(weight, self.value(term)) for term, weight in weights.items()])

    def _multiple(self, weight: fmpq, value: _Fraction) -> _Fraction:
        if abs(weight) == 1:
            return value if weight > 0 else _negated(value)
        return _Fraction(_times(self._constant(weight).top, value.top), value.bottom)

    def _sum(self, parts: list[_Fraction]) -> _Fraction:
        common: dict[Term, int] = {}
        for part in parts:
            for divisor, exponent in part.bottom.items():
                common[divisor] = max(common.get(divisor, 0), exponent)
        tops = (
            self._scaled(part.top, {d: k - part.bottom.get(d, 0) for d, k in common.items()}) if common else part.top
            for part in parts
        )
        first = next(tops)
        total, bits = first.value, first.bits
        for top in tops:
            checkpoint()
            # FLINT keeps one common denominator, so a long one lengthens every coefficient.
            if (bits + top.bits) * (len(total) + len(top.value)) > MAX_POLYNOMIAL_BITS:
                bits, top = _measured(_Polynomial(total, 0)), _Polynomial(top.value, _measured(top))
                if (bits + top.bits) * (len(total) + len(top.value)) > MAX_POLYNOMIAL_BITS:
                    raise TooLarge("a polynomial is too large to expand")
            total, bits = total + top.value, bits + top.bits + 1
        return _Fraction(_Polynomial(total, bits), common)


def is_zero(term: Term, nonzero: Collection[Term] = ()) -> bool:
    """Whether the term is 0 by algebra alone, wherever the listed terms are not."""
    return balances([term], [], nonzero)


def balances(left: Sequence[Term], right: Sequence[Term], nonzero: Collection[Term]) -> bool:
    """Whether the two lists have one sum by algebra alone, wherever the terms of `nonzero` are not 0."""
    weights = _summands([(term, fmpq(sign)) for sign, side in ((1, left), (-1, right)) for term in side])
    return not weights or _Field(list(weights), nonzero, fractions=True).weighted_sum(weights).top.value.is_zero()


def _summands(pending: list[tuple[Term, fmpq]]) -> dict[Term, fmpq]:
    """A weighted sum with its brackets removed and equal summands gathered. What cancels here is never expanded."""
    weights: dict[Term, fmpq] = {}
    while pending:
        term, weight = pending.pop()
        op, args = term.op, term.args
        if op == "neg":
            pending.append((args[0], -weight))
        elif op == "add" and term.size < _SMALL:
            pending += [(arg, weight) for arg in args]
        elif op == "mul" and len(args) == 2 and args[0].op == "num" and args[0].data.height_bits() < _SMALL:
            pending.append((args[1], weight * args[0].data))
        elif op == "num" and term is not ONE and term.data.height_bits() < _SMALL:
            pending.append((ONE, weight * term.data))
        else:
            checkpoint()
            weights[term] = weights[term] + weight if term in weights else weight
    return {term: weight for term, weight in weights.items() if weight}


def polynomial(term: Term) -> tuple[list[Term], fmpq_mpoly]:
    """The term's atoms, and the polynomial that it is in them."""
    field = _Field([term], (), fractions=False)
    return list(field.atoms), field.value(term).top.value


def expansion(term: Term) -> Expansion:
    """The term as a sum of monomials. The order is for comparing within one run, and no certificate holds it."""
    if "expansion" not in term.memo:
        atoms, value = polynomial(term)
        if len(value) > MAX_MONOMIALS or len(value) * len(atoms) > MAX_MONOMIAL_PRODUCTS:
            raise TooLarge("a polynomial is too large to write out")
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
