"""Compute modulo the equalities: substitute the variables they define, and rewrite with the others."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .facts import Fact, Piece
from .problem import Problem
from .sparse import FIELD, ONE, Monomials, Sparse, degree, mark, scaled, shifted, total

MAX_STEPS = 400  # in one division
MAX_SUBSTITUTED_DEGREE = 16
MAX_NEW_RULES = 6


class Rule(NamedTuple):
    """An equality, used to rewrite one of its monomials."""

    lead: int
    fact: Fact


class System(NamedTuple):
    """The problem's goal is this goal plus the pieces, which are multiples of equalities."""

    goal: Sparse
    pieces: list[Piece]
    signs: dict[int, Fact]
    inequalities: list[Fact]
    equalities: list[Fact]


def graded(monomial: int) -> tuple[int, int]:
    return monomial & FIELD, monomial


def divide(
    polynomial: Sparse, rules: Sequence[Rule], monomials: Monomials, steps: int = MAX_STEPS
) -> tuple[Sparse, list[Piece]]:
    """A remainder, and multiples of the rules that add up with it to the polynomial."""
    pending, remainder = dict(polynomial), []
    pieces: list[Piece] = []
    while pending and len(pieces) < steps:
        term = max(pending, key=graded)
        rule = next((rule for rule in rules if not (term - rule.lead) & monomials.guard), None)
        if rule is None:
            remainder.append({term: pending.pop(term)})
            continue
        weight, shift = pending[term] / rule.fact.polynomial[rule.lead], term - rule.lead
        pieces.append(Piece(weight, shift, (rule.fact,)))
        for other, value in rule.fact.polynomial.items():
            if left := pending.pop(other + shift, 0) - weight * value:
                pending[other + shift] = left
    return total([pending, *remainder]), pieces


def reduced(fact: Fact, rules: Sequence[Rule], monomials: Monomials) -> Fact:
    remainder, pieces = divide(fact.polynomial, rules, monomials)
    if not pieces:
        return fact
    return Fact(remainder, fact.sign, [Piece(ONE, 0, (fact,)), *[p._replace(weight=-p.weight) for p in pieces]])


def substitute(problem: Problem) -> System:
    """Remove each variable v with an equality c*v == p, where p is free of v."""
    monomials = problem.monomials
    goal, facts, signs = problem.goal, problem.facts, dict(problem.signs)
    pieces: list[Piece] = []
    while rule := _definition(problem, facts, goal):
        goal, multiples = divide(goal, [rule], monomials)
        pieces += multiples
        facts = [*facts, *([signs.pop(rule.lead)] if rule.lead in signs else [])]
        facts = [reduced(fact, [rule], monomials) for fact in facts if fact is not rule.fact]
    facts = [fact for fact in facts if not problem.is_evident(fact)]
    equalities = [fact for fact in facts if fact.sign == "=="]
    return System(goal, pieces, signs, [fact for fact in facts if fact.sign != "=="], equalities)


def _definition(problem: Problem, facts: Sequence[Fact], goal: Sparse) -> Rule | None:
    rules = [
        Rule(term, fact)
        for fact in facts
        if fact.sign == "=="
        for term in fact.polynomial
        if term & FIELD == 1 and not problem.monomials.support(fact.polynomial.keys() - {term}) & mark(term)
    ]
    terms = [*goal, *[term for fact in facts for term in fact.polynomial]]
    for rule in sorted(rules, key=lambda rule: rule.lead in problem.signs):
        growth, shift = degree(rule.fact.polynomial) - 1, rule.lead.bit_length() - 1
        if all((term & FIELD) + growth * (term >> shift & FIELD) <= MAX_SUBSTITUTED_DEGREE for term in terms):
            return rule
    return None


class Ideal:
    """Rewriting by equalities, after a few steps of Buchberger's algorithm."""

    def __init__(self, equalities: Iterable[Fact], monomials: Monomials) -> None:
        self.monomials = monomials
        self.rules: list[Rule] = []
        self._normal: dict[int, Sparse] = {}
        pending = list(equalities)
        limit = len(pending) + MAX_NEW_RULES
        while pending and len(self.rules) < limit:
            fact = reduced(pending.pop(0), self.rules, monomials)
            if fact.polynomial:
                rule = Rule(max(fact.polynomial, key=graded), fact)
                pending += [overlap for other in self.rules if (overlap := self._overlap(rule, other))]
                self.rules.append(rule)

    def is_normal(self, monomial: int) -> bool:
        return all((monomial - rule.lead) & self.monomials.guard for rule in self.rules)

    def normal(self, polynomial: Sparse) -> Sparse:
        if not self.rules:
            return polynomial
        for term in polynomial:
            if term not in self._normal:
                self._normal[term] = divide({term: ONE}, self.rules, self.monomials)[0]
        return total([scaled(self._normal[term], value) for term, value in polynomial.items()])

    def _overlap(self, first: Rule, second: Rule) -> Fact | None:
        common = self.monomials.gcd((first.lead, second.lead))
        if not common:
            return None
        pieces = [
            Piece(side / rule.fact.polynomial[rule.lead], other.lead - common, (rule.fact,))
            for side, rule, other in ((ONE, first, second), (-ONE, second, first))
        ]
        parts = [scaled(shifted(piece.facts[0].polynomial, piece.monomial), piece.weight) for piece in pieces]
        return Fact(total(parts), "==", pieces)
