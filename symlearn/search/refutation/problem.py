"""A claim, laid out in an order that depends neither on its names nor on the order of its hypotheses."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from functools import cached_property

from ...kernel.claim import Claim
from ...kernel.terms import FOLDS, RELATIONS, ZERO, Term, all_of, conjuncts, subterms, variables


class Problem:
    def __init__(self, claim: Claim) -> None:
        given = [*claim.hypotheses, *claim.cited.values()]
        self.variables = _ordered_variables(claim, given)
        numbers = {x: number for number, x in enumerate(self.variables)}
        self.hypotheses = sorted(given, key=lambda formula: (formula.size, _shape(formula, numbers)))
        self.assumption, self.conclusion = all_of(*self.hypotheses), claim.conclusion
        self.goals = conjuncts(claim.conclusion) or [claim.conclusion]  # definedness first, the goal itself last
        self.integers = {h.args[0] for h in given if h.op == "Int" and h.args[0].op == "var"}
        self.terms = list(subterms(self.conclusion, *self.hypotheses))
        self.limits = set(variables(*[end for term in self.terms if term.op in FOLDS for end in term.args[1:]]))

    @cached_property
    def constants(self) -> list[Term]:
        """The largest subterms that hold no variable."""
        parts = [arg for term in self.terms if term.free or term.is_formula for arg in term.args]
        return list(dict.fromkeys(part for part in parts if not (part.free or part.loose or part.is_formula)))

    @cached_property
    def loci(self) -> list[tuple[Term, Term]]:
        """Equations that mark where a claim tends to break: the borders of the goal and its domain, kinks, zeros."""
        pairs: list[tuple[Term, Term]] = []
        for term in subterms(self.conclusion, *[h for h in self.hypotheses if h.op in ("or", "implies")]):
            if term.op in (*RELATIONS, "min", "max"):
                pairs.append((term.args[0], term.args[1]))
            elif term.op in ("abs", "pow"):
                pairs.append((term.args[0], ZERO))
        return [(a, b) for a, b in dict.fromkeys(pairs) if (a.free or b.free) and not (a.loose or b.loose)]


def _ordered_variables(claim: Claim, given: list[Term]) -> list[Term]:
    """Those of the goal as they stand in it; then the others, by the part that they play in the hypotheses."""
    order = variables(claim.written_goal)
    rest = [x for x in claim.variables if x not in order]

    def role(x: Term) -> list[int]:
        numbers = {y: number for number, y in enumerate([*order, x])}
        return sorted(_shape(formula, numbers) for formula in given if x.data in formula.free)

    while rest:
        order.append(min(rest, key=role) if len(rest) > 1 else rest[0])
        rest.remove(order[-1])
    return order


def _shape(term: Term, numbers: Mapping[Term, int]) -> int:
    """A hash that sees a variable's number in place of its name."""
    if term.op == "var":
        return numbers.get(term, -2) + 2
    if not term.free:
        return term.key
    return hash((zlib.crc32(term.op.encode()), *[_shape(arg, numbers) for arg in term.args]))
