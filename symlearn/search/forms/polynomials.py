"""Polynomials over atoms. An atom exp(m) may have any rational exponent, so exp(x/2)**2 and exp(x) are one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz

from ...kernel.terms import ONE, Term, add, call, mul, num
from ..stops import Stuck

Exponent = int | Fraction
Monomial = tuple[tuple[Term, Exponent], ...]  # sorted by the atoms' keys

MAX_PRODUCTS = 60_000  # of monomials, in one multiplication
MAX_POWER_EXTENT = 400_000  # FLINT ends the process if a number outgrows the memory
MAX_FACTORED_DEGREE = 120
MAX_FACTORED_TERMS = 600


def exponent_of(value: fmpq) -> Exponent:
    return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))


def rational_of(exponent: Exponent) -> fmpq:
    return fmpq(exponent.numerator, exponent.denominator)


def monomial_of(powers: Iterable[tuple[Term, Exponent]]) -> Monomial:
    return tuple(sorted([pair for pair in powers if pair[1]], key=lambda pair: pair[0].key))


def _times(a: Monomial, b: Monomial) -> Monomial:
    if not a or not b:
        return a or b
    powers = dict(a)
    for atom, exponent in b:
        powers[atom] = powers.get(atom, 0) + exponent
    return monomial_of(powers.items())


def _scaled_term(coefficient: fmpq, term: Term) -> Term:
    if coefficient < 0:
        return -_scaled_term(-coefficient, term)
    if coefficient == 1:
        return term
    return num(coefficient) if term is ONE else mul(num(coefficient), *(term.args if term.op == "mul" else [term]))


@lru_cache(maxsize=20_000)
def _monomial_term(monomial: Monomial) -> Term:
    factors = []
    for atom, exponent in sorted(monomial, key=lambda pair: pair[0].size):
        if exponent == 1:
            factors.append(atom)
        elif atom.op == "exp":
            factors.append(call("exp", _scaled_term(rational_of(exponent), atom.args[0])))
        else:
            factors.append(atom ** int(exponent))
    return mul(*factors)


class Poly:
    def __init__(self, terms: dict[Monomial, fmpq]) -> None:
        self.terms = terms  # no zero coefficient; never changed

    @staticmethod
    def of(value: int | fmpq | fmpz) -> Poly:
        return Poly({(): fmpq(value)} if value else {})

    @staticmethod
    def atom(atom: Term, exponent: Exponent = 1) -> Poly:
        return Poly({((atom, exponent),) if exponent else (): fmpq(1)})

    @staticmethod
    def monomial(monomial: Monomial, coefficient: int | fmpq = 1) -> Poly:
        return Poly({monomial: fmpq(coefficient)})

    @cached_property
    def ordered(self) -> list[tuple[Monomial, fmpq]]:
        """The terms, largest first, in an order that does not depend on how the polynomial was made."""

        def rank(pair: tuple[Monomial, fmpq]) -> tuple[int, int]:
            term = _monomial_term(pair[0])
            return -term.size if pair[0] else 0, term.key

        return sorted(self.terms.items(), key=rank)

    @cached_property
    def term(self) -> Term:
        return add(*[_scaled_term(c, _monomial_term(m)) for m, c in sorted(self.ordered, key=lambda p: p[1] < 0)])

    @cached_property
    def atoms(self) -> list[Term]:
        """Innermost first."""
        return sorted({atom for m in self.terms for atom, _ in m}, key=lambda atom: (atom.size, atom.key))

    @cached_property
    def free(self) -> frozenset[str]:
        return frozenset().union(*[atom.free for atom in self.atoms])

    @property
    def constant(self) -> fmpq | None:
        """The value, if this is a rational number."""
        return self.terms.get(()) if len(self.terms) == 1 else None if self.terms else fmpq(0)

    def __len__(self) -> int:
        return len(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return sum([hash((m, int(c.p))) for m, c in self.terms.items()]) & (2**61 - 1)

    def __repr__(self) -> str:
        return repr(self.term)

    def __neg__(self) -> Poly:
        return self._negated

    @cached_property
    def _negated(self) -> Poly:
        return Poly({m: -c for m, c in self.terms.items()})

    def __add__(self, other: Poly) -> Poly:
        return total([self, other])

    def __sub__(self, other: Poly) -> Poly:
        return total([self, -other])

    def __mul__(self, other: Poly | int | fmpq) -> Poly:
        if not isinstance(other, Poly):
            return self if other == 1 else Poly({m: c * other for m, c in self.terms.items()} if other else {})
        if len(self) * len(other) > MAX_PRODUCTS:
            raise Stuck
        if min(len(self), len(other)) > 4:
            ring = Ring([self, other])
            (a, a_unit), (b, b_unit) = ring.convert(self), ring.convert(other)
            return ring.restore(a * b, _times(a_unit, b_unit))
        return total([Poly({_times(m, n): c * d for m, c in self.terms.items()}) for n, d in other.terms.items()])

    def __pow__(self, exponent: int) -> Poly:
        if exponent < 2:
            return self if exponent else UNIT
        if exponent * self.extent > MAX_POWER_EXTENT:
            raise Stuck
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    @cached_property
    def extent(self) -> int:
        """What a power multiplies: the bits of a coefficient, or the degree in an atom that is no exponential."""
        degrees = [int(k) for m in self.terms for atom, k in m if atom.op != "exp"]
        return max([*degrees, *[c.height_bits() - 1 for c in self.terms.values()]], default=0)

    def degree(self, atom: Term) -> Exponent:
        return max([k for m in self.terms for a, k in m if a is atom], default=0)

    def by_power(self, atom: Term) -> dict[Exponent, Poly]:
        """The coefficient of each power of the atom."""
        parts: dict[Exponent, dict[Monomial, fmpq]] = {}
        for m, c in self.terms.items():
            parts.setdefault(dict(m).get(atom, 0), {})[tuple([pair for pair in m if pair[0] is not atom])] = c
        return {k: Poly(part) for k, part in parts.items()}

    def linear_in(self, atom: Term) -> tuple[Poly, Poly] | None:
        """(a, b) such that this is a*atom + b."""
        parts = self.by_power(atom)
        return (parts[1], parts.get(0, NIL)) if 1 in parts and parts.keys() <= {0, 1} else None

    def solved_for(self, x: Term) -> tuple[Poly, Poly] | None:
        """As `linear_in`, for a variable that stands inside no atom."""
        return None if any(atom is not x and x.data in atom.free for atom in self.atoms) else self.linear_in(x)

    def grouped(self, atoms: Iterable[Term]) -> dict[Monomial, Poly]:
        """The coefficient of each monomial in these atoms."""
        chosen = set(atoms)
        parts: dict[Monomial, dict[Monomial, fmpq]] = {}
        for m, c in self.ordered:
            inside, outside = tuple([p for p in m if p[0] in chosen]), tuple([p for p in m if p[0] not in chosen])
            parts.setdefault(inside, {})[outside] = c
        return {m: Poly(part) for m, part in parts.items()}

    def sides(self) -> tuple[Poly, Poly]:
        """(p, q), with positive coefficients, such that this is p - q."""
        above = Poly({m: c for m, c in self.terms.items() if c > 0})
        return above, above - self

    @cached_property
    def content(self) -> fmpq:
        """The positive number by which to divide for coprime whole coefficients."""
        result = fmpq(0)
        for c in self.terms.values():
            result = result.gcd(c)
        return result or fmpq(1)


NIL, UNIT = Poly.of(0), Poly.of(1)


def total(parts: Iterable[Poly]) -> Poly:
    terms: dict[Monomial, fmpq] = {}
    for part in parts:
        for m, c in part.terms.items():
            terms[m] = terms[m] + c if m in terms else c
    return Poly({m: c for m, c in terms.items() if c})


def product(powers: Iterable[tuple[Poly, int]]) -> Poly:
    result = UNIT
    for base, exponent in powers:
        result = base**exponent if result is UNIT else result * base**exponent
    return result


def inverse_monomial(monomial: Monomial) -> Poly:
    """For a monomial of exponentials, or one that divides what it will multiply."""
    return Poly.monomial(tuple([(atom, -k) for atom, k in monomial]))


class Ring:
    """Ordinary polynomials for some Polys: each exp(m) becomes a power of one variable, exp(m/grain)."""

    def __init__(self, polys: Sequence[Poly]) -> None:
        self.atoms = sorted({atom for p in polys for atom in p.atoms}, key=lambda atom: (-atom.size, atom.key))
        self.place = {atom: i for i, atom in enumerate(self.atoms)}
        self.grains = [1] * len(self.atoms)
        for atom, k in [pair for p in polys for m in p.terms for pair in m if pair[0].op == "exp"]:
            self.grains[self.place[atom]] = lcm(self.grains[self.place[atom]], k.denominator)

    def generator(self, place: int) -> Poly:
        return Poly.atom(self.atoms[place], exponent_of(fmpq(1, self.grains[place])))

    def vectors(self, poly: Poly) -> tuple[dict[tuple[int, ...], fmpq], Monomial]:
        """(q, u) with poly = q*u, where u is the largest monomial of exponentials that leaves no negative power."""
        unit = monomial_of((a, min([dict(m).get(a, 0) for m in poly.terms])) for a in poly.atoms if a.op == "exp")
        start = [0] * len(self.atoms)
        for atom, k in unit:
            start[self.place[atom]] = -int(k * self.grains[self.place[atom]])
        result = {}
        for m, c in poly.ordered:
            vector = start.copy()
            for atom, k in m:
                vector[self.place[atom]] += int(k * self.grains[self.place[atom]])
            result[tuple(vector)] = c
        return result, unit

    def from_vectors(self, pairs: Iterable[tuple[Sequence[int | fmpz], fmpq]], unit: Monomial = ()) -> Poly:
        order = sorted(zip(self.atoms, self.grains, range(len(self.atoms)), strict=True), key=lambda row: row[0].key)
        terms = {}
        for vector, c in pairs:
            powers = [(a, int(k) if g == 1 else exponent_of(fmpq(k, g))) for a, g, i in order if (k := vector[i])]
            terms[_times(tuple(powers), unit)] = c
        return Poly(terms)

    def convert(self, poly: Poly) -> tuple[fmpq_mpoly, Monomial]:
        vectors, unit = self.vectors(poly)
        return fmpq_mpoly_ctx.get(("x", len(self.atoms)), "lex").from_dict(vectors), unit

    def restore(self, value: fmpq_mpoly, unit: Monomial = ()) -> Poly:
        return self.from_vectors(zip(value.monoms(), value.coeffs(), strict=True), unit)


def divide(dividend: Poly, divisor: Poly) -> tuple[Poly, Poly]:
    """Quotient and remainder. The remainder is zero exactly when the divisor divides."""
    if len(divisor) == 1:
        ((m, c),) = divisor.terms.items()
        needed = [(atom, k) for atom, k in m if atom.op != "exp"]
        whole = Poly({n: d for n, d in dividend.terms.items() if all(dict(n).get(a, 0) >= k for a, k in needed)})
        return whole * inverse_monomial(m) * (1 / c), dividend - whole
    if len(dividend) < 2:
        return NIL, dividend
    ring = Ring([dividend, divisor])
    (a, a_unit), (b, b_unit) = ring.convert(dividend), ring.convert(divisor)
    if a.total_degree() > 20 * MAX_FACTORED_DEGREE:
        return NIL, dividend
    quotient, remainder = divmod(a, b)
    return ring.restore(quotient, a_unit) * inverse_monomial(b_unit), ring.restore(remainder, a_unit)


class Factored(NamedTuple):
    """coefficient * unit * the product of the factors."""

    coefficient: fmpq
    unit: Monomial  # of exponentials
    factors: tuple[tuple[Poly, int], ...]  # primitive, with a positive first term; smallest first


@lru_cache(maxsize=20_000)
def factor(poly: Poly) -> Factored:
    if poly.constant is not None:
        return Factored(poly.constant, (), ())
    common = monomial_of((atom, min([dict(m).get(atom, 0) for m in poly.terms])) for atom in poly.atoms)
    rest = poly * inverse_monomial(common) if common else poly
    parts, coefficient = [(rest, 1)], fmpq(1)
    if 1 < len(rest) <= MAX_FACTORED_TERMS and not _plainly_irreducible(rest):
        ring = Ring([rest])
        value = ring.convert(rest)[0]
        if value.total_degree() <= MAX_FACTORED_DEGREE:
            coefficient, found = value.factor()
            parts = [(ring.restore(part), int(k)) for part, k in found]
    factors = [(Poly.atom(atom), int(k)) for atom, k in common if atom.op != "exp"]
    for part, k in parts:
        scale = part.content if part.ordered[0][1] > 0 else -part.content
        coefficient *= scale**k
        if part.constant is None:
            factors.append((part * (1 / scale), k))
    factors.sort(key=lambda pair: (pair[0].term.size, pair[0].term.key))
    return Factored(coefficient, tuple([pair for pair in common if pair[0].op == "exp"]), tuple(factors))


def _plainly_irreducible(poly: Poly) -> bool:
    """With no common monomial, an atom that stands once, to the power 1, leaves no room for two factors."""
    exponents: dict[Term, list[Exponent]] = {}
    for m in poly.terms:
        for atom, k in m:
            exponents.setdefault(atom, []).append(k)
    return [1] in exponents.values()


def forget() -> None:
    """Empty the caches, which would otherwise keep one claim's terms alive during the next."""
    factor.cache_clear()
    _monomial_term.cache_clear()
