"""A goal and its constraints, prepared for search.

Variables known to be negative are negated, so that a monomial is nonnegative as soon as each variable with an odd
exponent has a known sign. Constraints that cannot matter are dropped and the others are ranked by relevance.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from .certificate import Constraint, Polynomial
from .facts import Fact, Piece
from .sparse import FIELD, ONE, UNIT, Monomials, Sparse, mark

MAX_REPEATED_SIGN = 8


class Problem:
    def __init__(self, goal: Polynomial, constraints: Sequence[Constraint], strict: bool) -> None:
        vectors = chain(goal, *[polynomial for polynomial, _ in constraints])
        self.monomials = Monomials(len(next(vectors, ())))
        self.strict = strict
        self._packed: dict[tuple[int, ...], int] = {}
        self.goal = self._pack(goal)
        self.given = [Fact(self._pack(value), sign, index) for index, (value, sign) in enumerate(constraints)]
        self.signs: dict[int, Fact] = {}  # for a variable v, the fact v > 0 or v >= 0
        self.negated = 0  # sets of variables
        self.unsigned = self.monomials.odd
        self.vanishing = self.monomials.odd  # those not known to be positive
        self._find_signs()
        self.facts = self._relevant([fact for fact in self.given if not self.is_evident(fact)])

    def is_nonnegative(self, monomial: int) -> bool:
        return not monomial & self.unsigned

    def is_positive(self, monomial: int) -> bool:
        return not monomial & (self.vanishing * FIELD)

    def mirrored(self, polynomial: Sparse, variables: int) -> Sparse:
        """The polynomial with some variables negated."""
        return {term: -value if (term & variables).bit_count() & 1 else value for term, value in polynomial.items()}

    def _pack(self, polynomial: Polynomial) -> Sparse:
        known = self._packed
        for exponents in polynomial:
            if exponents not in known:
                known[exponents] = self.monomials.pack(exponents)
        return {known[exponents]: value for exponents, value in polynomial.items()}

    def _find_signs(self) -> None:
        linear = [fact for fact in self.given if not fact.polynomial.keys().isdisjoint(self.monomials.variables)]
        pending = sorted(linear, key=lambda fact: len(fact.polynomial))
        while self.vanishing and sum([self._learn_sign(fact) for fact in pending]):
            pass

    def _learn_sign(self, fact: Fact) -> bool:
        """From c*v - (nonnegative terms) >= 0, learn the sign of v. Whether that is news."""
        for side in (1, -1) if fact.sign == "==" else (1,):
            loose = [
                term
                for term, value in fact.polynomial.items()
                if term & self.unsigned or (value > 0 if side > 0 else value < 0)
            ]
            if len(loose) != 1 or loose[0] & FIELD != 1 or not loose[0] & self.vanishing:
                continue
            variable = loose[0]
            others = [term for term in fact.polynomial if term != variable]
            strict = fact.sign == ">" or any(self.is_positive(term) for term in others)
            if variable in self.signs and not strict:
                continue
            if self.monomials.support(others) & mark(variable):
                continue
            if fact.polynomial[variable] * side < 0:
                self._negate(mark(variable))
            lead = fact.polynomial[variable]
            pieces = [Piece(ONE / lead, 0, (fact,))]
            pieces += [self._frozen(Piece(-fact.polynomial[term] / lead, term)) for term in others]
            self.signs[variable] = Fact({variable: ONE}, ">" if strict else ">=", pieces)
            self.unsigned &= ~mark(variable)
            if strict:
                self.vanishing &= ~mark(variable)
            return True
        return False

    def _frozen(self, piece: Piece) -> Piece:
        """The piece in terms of the signs known now, which keeps later signs from depending on themselves."""
        return self.spelled_out(piece, self.is_positive(piece.monomial))

    def spelled_out(self, piece: Piece, strictly: bool) -> Piece:
        """The piece with its monomial turned into a square and signs of variables, or `strictly` into signs alone."""
        half, rest = (0, piece.monomial) if strictly else self.monomials.split(piece.monomial)
        powers = zip(self.monomials.variables, self.monomials.unpack(rest), strict=True)
        signs = [fact for variable, exponent in powers if exponent for fact in self._power(variable, exponent)]
        root = {term + half: value for term, value in piece.root.items()}
        return Piece(piece.weight, 0, (*piece.facts, *signs), root)

    def _power(self, variable: int, exponent: int) -> list[Fact]:
        """Facts whose product is a power of a signed variable."""
        sign = self.signs[variable]
        pieces = [] if exponent <= MAX_REPEATED_SIGN or isinstance(sign.origin, int) else sign.origin
        bound = next((piece for piece in pieces if not piece.facts and piece.root == UNIT), None)
        if bound is None:
            return [sign] * exponent
        # v**k = c**k + (v - c) * (v**(k - 1) + ... + c**(k - 1)), which is far cheaper than the binomial theorem.
        c = bound.weight
        excess = Fact({variable: ONE, 0: -c}, ">=", [piece for piece in pieces if piece is not bound])
        series = [Piece(c ** (exponent - 1 - i), i * variable, (excess,)) for i in range(exponent)]
        return [Fact({exponent * variable: ONE}, ">", [Piece(c**exponent, 0), *series])]

    def _negate(self, variable: int) -> None:
        self.negated |= variable
        self.goal = self.mirrored(self.goal, variable)
        for fact in self.given:
            fact.polynomial = self.mirrored(fact.polynomial, variable)

    def is_evident(self, fact: Fact) -> bool:
        """Whether the signs of the variables already say as much."""
        if fact.sign == "==":
            return not fact.polynomial
        if any(term & self.unsigned or value < 0 for term, value in fact.polynomial.items()):
            return False
        return fact.sign == ">=" or any(self.is_positive(term) for term in fact.polynomial)

    def _relevant(self, facts: list[Fact]) -> list[Fact]:
        """The facts linked to the goal by shared variables: the nearest first, and among those the shortest."""
        facts = sorted(self._binding(facts), key=lambda fact: len(fact.polynomial))
        reached = self.monomials.support(self.goal)
        if not reached:
            return facts
        pending = {fact: self.monomials.support(fact.polynomial) for fact in facts}
        ranked: list[Fact] = []
        while near := [fact for fact, variables in pending.items() if variables & reached]:
            ranked += sorted(near, key=lambda fact: (pending[fact] & ~reached).bit_count())
            for fact in near:
                reached |= pending.pop(fact)
        return ranked

    def _binding(self, facts: list[Fact]) -> list[Fact]:
        """Drop the inequalities that hold once a variable which occurs nowhere else is sent to infinity."""
        while True:
            fixed = list(self.goal)
            rising = falling = 0
            for fact in facts:
                for term, value in fact.polynomial.items():
                    if term & FIELD != 1 or fact.sign == "==":
                        fixed.append(term)
                    elif value > 0:
                        rising |= mark(term)
                    else:
                        falling |= mark(term)
            free = ((rising & ~falling) | (falling & ~rising & self.unsigned)) & ~self.monomials.support(fixed)
            if not free:
                return facts
            facts = [fact for fact in facts if not any(term & free for term in fact.polynomial)]
