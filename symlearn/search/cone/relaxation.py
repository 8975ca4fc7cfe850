"""Choose the products and the monomials of one semidefinite relaxation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from flint import fmpz_mat

from .blocks import Block, Role, make_block
from .equalities import Ideal, System, graded
from .facts import EMPTY_PRODUCT, Fact, Product, extended
from .sparse import FIELD, ONE, UNIT, Monomials, Sparse, degree, mark, scaled

MAX_MONOMIALS = 1_500
MAX_PRODUCTS = 600
MAX_POWERS = 60
MAX_PRODUCT_TERMS = 600

Plan = list[tuple[Product, list[int], Role]]


class Level(NamedTuple):
    extra: int  # degree above that of the data
    factors: int  # inequalities in one product, besides the signs of variables


class Symmetries:
    """The scalings and changes of sign of the variables that the goal and the facts respect."""

    def __init__(self, invariant: Sequence[Sparse], equalities: Sequence[Sparse], monomials: Monomials) -> None:
        self.monomials = monomials
        self._grades: dict[int, int] = {}
        steps = {(term, min(value)) for value in (*invariant, *equalities) for term in value}
        rows = [[a - b for a, b in zip(*map(monomials.unpack, step), strict=True)] for step in sorted(steps)]
        count = len(monomials.shifts)
        kernel, nullity = fmpz_mat(len(rows), count, [entry for row in rows for entry in row]).nullspace()
        # All the gradings as one, in a large base.
        self._weights = [sum(int(kernel[i, k]) << (64 * k) for k in range(nullity)) for i in range(count)]
        self._parities: list[int] = []
        even = [term for value in invariant for term in value] + [t ^ min(value) for value in equalities for t in value]
        for term in even:
            if parity := self.parity(term):
                self._parities.append(parity)

    def grade(self, monomial: int) -> int:
        if monomial not in self._grades:
            pairs = zip(self._weights, self.monomials.unpack(monomial), strict=True)
            self._grades[monomial] = sum([weight * exponent for weight, exponent in pairs])
        return self._grades[monomial]

    def parity(self, monomial: int) -> int:
        """Equal for two monomials whose product is unchanged by the changes of sign."""
        odd = monomial & self.monomials.odd
        for parity in self._parities:
            odd = min(odd, odd ^ parity)
        return odd


class Relaxations:
    """The relaxations of a system, all of whose facts are to be used."""

    def __init__(self, system: System, strict: bool, monomials: Monomials) -> None:
        self.system, self.strict, self.monomials = system, strict, monomials
        self.ideal = Ideal(system.equalities, monomials)
        inequalities = [system.goal, *[fact.polynomial for fact in system.inequalities]]
        equalities = [fact.polynomial for fact in system.equalities]
        self.polynomials = inequalities + equalities
        terms = [term for polynomial in self.polynomials for term in polynomial]
        used = monomials.support(terms)
        self.variables = [variable for variable in monomials.variables if mark(variable) & used]
        self.signs = [system.signs[variable] for variable in self.variables if variable in system.signs]
        self.degree = degree(terms)
        self.powers = [max(column) for column in zip(*map(monomials.unpack, [0, *terms]), strict=True)]
        self.symmetries = Symmetries(inequalities + [fact.polynomial for fact in self.signs], equalities, monomials)

    def plan(self, level: Level) -> Plan | None:
        """The products with their bases, or None if there are too many."""
        top = max(self.degree, 2) + level.extra
        # Each exponent is bounded as well as the total degree.
        box = self.monomials.pack([power + power % 2 + level.extra if power else 0 for power in self.powers])
        halves = self._monomials(top // 2, box)
        products = list(islice(self._products(top, box, level.factors), MAX_PRODUCTS + 1))
        if halves is None or len(products) > MAX_PRODUCTS:
            return None
        grade, guard = self.symmetries.grade, self.monomials.guard
        classes: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for half in halves:
            classes[2 * grade(half)][self.symmetries.parity(half)].append(half)
        positive = [product for product, _ in products if product.sign == ">" and product.polynomial]
        powers = list(islice(self._powers(positive, top), MAX_POWERS if self.strict else 0))
        positive += powers
        leads = [self.system.goal] if self.system.goal else [product.polynomial for product in positive]
        grades = dict.fromkeys(grade(min(lead)) for lead in leads)
        plan: Plan = [(power, [0], "positive") for power in powers if grade(min(power.polynomial)) in grades]
        for product, corner in products:
            room = top - degree(product.polynomial)
            own = grade(min(product.polynomial, default=0))
            for members in [members for wanted in grades for members in classes[wanted - own].values()]:
                basis = [m for m in members if 2 * (m & FIELD) <= room and not (box - corner - 2 * m) & guard]
                if self.strict and product.sign == ">":
                    plan += [(self._times_square(product, half), [0], "positive") for half in self._positive(basis)]
                    if basis == [0]:
                        continue
                if basis:
                    plan.append((product, basis, "squares"))
        return plan

    def blocks(self, plan: Plan) -> list[Block]:
        goal = self.system.goal
        blocks = [make_block(Product(scaled(goal, -ONE), ">"), [UNIT], "goal", self.ideal)] if goal else []
        return blocks + [make_block(p, [{m: ONE} for m in basis], role, self.ideal) for p, basis, role in plan]

    def _positive(self, halves: Sequence[int]) -> list[int]:
        marks = sum(mark(min(fact.polynomial)) for fact in self.signs if fact.sign == ">")
        return [half for half in halves if not self.monomials.support([half]) & ~marks]

    def _times_square(self, product: Product, half: int) -> Product:
        for variable, power in zip(self.monomials.variables, self.monomials.unpack(half), strict=True):
            for _ in range(2 * power):
                product = extended(product, self.system.signs[variable])
        return product

    def _monomials(self, top: int, box: int) -> list[int] | None:
        found = [0]
        for variable in self.variables:
            for monomial in found:  # grows as it is read
                larger = monomial + variable
                fits = larger & FIELD <= top and not (box - 2 * larger) & self.monomials.guard
                if fits and self.ideal.is_normal(larger):
                    found.append(larger)
                if len(found) > MAX_MONOMIALS:
                    return None
        return sorted(found, key=graded, reverse=True)

    def _products(self, top: int, box: int, factors: int) -> Iterator[tuple[Product, int]]:
        """Products of distinct facts, each with the monomial of its greatest exponents."""
        inequalities = self.system.inequalities
        found = [(EMPTY_PRODUCT, 0, 0, 0)]  # with its corner, degree and number of inequalities
        yield EMPTY_PRODUCT, 0
        for place, fact in enumerate([*inequalities, *self.signs]):
            corner, size, counted = self._corner(fact), degree(fact.polynomial), place < len(inequalities)
            for product, reach, used, count in list(found):
                if used + size > top or count + counted > factors or (box - reach - corner) & self.monomials.guard:
                    continue
                if len(product.polynomial) * len(fact.polynomial) <= MAX_PRODUCT_TERMS:
                    found.append((extended(product, fact), reach + corner, used + size, count + counted))
                    yield found[-1][:2]

    def _powers(self, positive: Sequence[Product], top: int) -> Iterator[Product]:
        """Strict inequalities to higher powers: no new nonnegative polynomials, but new positive ones."""
        for product in positive:
            counted = [fact for fact in product.facts if fact not in self.signs]
            for fact in counted if len(counted) <= 2 else ():
                power, size = product, degree(fact.polynomial)
                while size and degree(power.polynomial) + size <= top:
                    if len(power.polynomial) * len(fact.polynomial) > MAX_PRODUCT_TERMS:
                        break
                    power = extended(power, fact)
                    yield power

    def _corner(self, fact: Fact) -> int:
        vectors = map(self.monomials.unpack, [0, *fact.polynomial])
        return self.monomials.pack([max(column) for column in zip(*vectors, strict=True)])
