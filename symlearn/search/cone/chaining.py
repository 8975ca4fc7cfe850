"""Choose, backwards from the goal, the multiples of some products that may add up to it, and weigh them by an LP.

A term of the goal that is not plainly nonnegative is a need: some column must have a term with the same monomial
and sign. Each other term of that column has to be cancelled, which makes new needs.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from .facts import EMPTY_PRODUCT, Piece, Product
from .problem import Problem
from .simplex import solve_nonnegative
from .sparse import FIELD, ONE, WIDTH, degree, scaled, shifted

STRICTNESS = -1  # the row that adds up the weights of the positive columns
MAX_LISTED_DEGREE = 6


class Limits(NamedTuple):
    degree: int  # of a column
    rounds: int
    columns: int


class Columns:
    """Multiples of products. A signed term is coded as 2 * monomial + (1 if it is negative else 0)."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.goal_terms = [2 * term + (value < 0) for term, value in problem.goal.items()]
        self.products: list[Product] = []
        self.terms: list[list[int]] = []  # of each product; an equality has both signs
        self.chosen: dict[tuple[int, int], list[int]] = {}  # (product, monomial) -> terms

    def offer(self, product: Product) -> int:
        """Register a product, and give its number."""
        terms = [2 * term + (value < 0) for term, value in product.polynomial.items()]
        self.products.append(product)
        self.terms.append([*terms, *[term ^ 1 for term in terms]] if product.sign == "==" else terms)
        return len(self.products) - 1

    def choose(self, number: int, monomial: int) -> list[int]:
        shift = 2 * monomial
        terms = self.chosen[number, monomial] = [term + shift for term in self.terms[number]]
        return terms

    def chain(self, numbers: Iterable[int], limits: Limits) -> None:
        """Add the multiples of these products that the goal and the columns chosen so far call for."""
        problem, chosen = self.problem, self.chosen
        guard, unsigned = 2 * problem.monomials.guard + 1, problem.unsigned
        offers: dict[int, list[tuple[int, int, int]]] = {}
        for number in numbers:
            product = self.products[number]
            entry = (number, limits.degree - degree(product.polynomial), 0 if product.sign == "==" else unsigned)
            for term in self.terms[number]:
                offers.setdefault(term, []).append(entry)
        needs = [*self.goal_terms, *[term ^ 1 for terms in chosen.values() for term in terms]]
        seen: set[int] = set()
        for _ in range(limits.rounds):
            fresh: list[int] = []
            for need in needs:
                # A positive multiple of a nonnegative monomial can be left over, unless strictness is at stake.
                if need in seen or not (need & 1 or (need >> 1) & unsigned or problem.strict):
                    continue
                seen.add(need)
                if (need >> 1) & FIELD <= MAX_LISTED_DEGREE:
                    matches = [term for term in _divisors(need) if term in offers]
                else:
                    matches = [term for term in offers if not (need - term) & guard]
                for term in matches:
                    monomial = (need - term) >> 1
                    for number, room, forbidden in offers[term]:
                        if monomial & FIELD <= room and not monomial & forbidden and (number, monomial) not in chosen:
                            fresh += self.choose(number, monomial)
                if len(chosen) >= limits.columns:
                    return
            needs = [term ^ 1 for term in fresh]

    def solve(self) -> list[Piece] | None:
        usable = self._usable()
        if usable is None:
            return None
        problem = self.problem
        columns = [(self.products[number], monomial) for number, monomial in usable]
        # Only a monomial with a negative term, or in the goal, can be left over.
        spare = {term >> 1: None for key in usable for term in self.chosen[key] if term & 1} | problem.goal
        columns += [(EMPTY_PRODUCT, monomial) for monomial in spare if problem.is_nonnegative(monomial)]
        return _weigh(problem, columns)

    def _usable(self) -> list[tuple[int, int]] | None:
        """The columns whose every term can be cancelled, or None if they cannot supply the goal."""
        unsigned = 2 * self.problem.unsigned
        required = [term for term in self.goal_terms if term & 1 or term & unsigned]
        alive = self.chosen
        while True:
            supply: dict[int, int] = Counter(chain.from_iterable(alive.values()))
            if any(term not in supply for term in required):
                return None
            supply = dict(supply)
            for term in self.goal_terms:
                supply[term ^ 1] = 2
            stuck = {term for term in supply if term ^ 1 not in supply and (not term & 1 or term & unsigned)}
            # An equality has both signs of each term, but cannot cancel itself.
            lonely = {term for term, count in supply.items() if count == 1 and supply.get(term ^ 1) == 1}
            lonely = {term for term in lonely if term & unsigned}
            kept = {
                key: terms
                for key, terms in alive.items()
                if stuck.isdisjoint(terms) and (self.products[key[0]].sign != "==" or lonely.isdisjoint(terms))
            }
            if len(kept) == len(alive):
                return list(alive)
            alive = kept


@lru_cache(maxsize=4096)
def _divisors(term: int) -> list[int]:
    """The signed terms of the same sign that divide this one, from itself down."""
    found = [term]
    for shift in range(WIDTH + 1, term.bit_length(), WIDTH):
        step = (1 << shift) + 2
        found = [divisor - power * step for power in range((term >> shift & FIELD) + 1) for divisor in found]
    return found


def _weigh(problem: Problem, columns: Sequence[tuple[Product, int]]) -> list[Piece] | None:
    vectors = [shifted(product.polynomial, monomial) for product, monomial in columns]
    free = [product.sign == "==" for product, _ in columns]
    costs = [1.0 + len(product.facts) + len(product.root) for product, _ in columns]
    target = problem.goal
    if problem.strict:
        # The columns add up to (1 + t) * goal, and the weights of the positive ones to 1 + s, with s, t >= 0.
        for vector, (product, monomial) in zip(vectors, columns, strict=True):
            if product.sign == ">" and problem.is_positive(monomial):
                vector[STRICTNESS] = ONE
        if not any(STRICTNESS in vector for vector in vectors):
            return None
        extra = [scaled(target, -ONE), {STRICTNESS: -ONE}] if target else []
        vectors, free, costs = vectors + extra, free + [False] * len(extra), costs + [0.0] * len(extra)
        target = {**target, STRICTNESS: ONE}
    weights = solve_nonnegative(vectors, free, costs, target)
    if weights is None:
        return None
    scale = ONE + weights.get(len(columns), 0)
    return [
        Piece(weights[index] / scale, monomial, product.facts, product.root)
        for index, (product, monomial) in enumerate(columns)
        if index in weights
    ]
