"""What is in reach at one point of a proof: variables, assumptions, and the theorems proved from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

from ...kernel.logic import assume, logic
from ...kernel.terms import Term, conjuncts, make, var
from ...kernel.theorem import Theorem
from .rules import Rule, rule_of


def part_of(formula: Term, theorem: Theorem) -> Theorem:
    return theorem if theorem.conclusion is formula else logic(formula, [theorem])


@dataclass
class Scope:
    sorts: dict[str, str]  # of each variable, or "" until its first use
    assumptions: list[Term] = field(default_factory=list)
    known: dict[Term, Theorem] = field(default_factory=dict)  # conjunctions are split
    assumed: set[Term] = field(default_factory=set)  # those of them that are parts of assumptions
    quantified: list[Rule] = field(default_factory=list)

    def inner(self) -> Scope:
        return Scope(dict(self.sorts), self.assumptions[:], dict(self.known), set(self.assumed), self.quantified[:])

    def without(self, names: set[str]) -> Scope:
        """Only the assumptions that speak of none of these variables."""
        scope = Scope(dict(self.sorts))
        for assumption in self.assumptions:
            if assumption.free.isdisjoint(names):
                scope.assume(assumption)
        return scope

    def heads(self, functions: Mapping[str, str]) -> set[Term]:
        """Each variable and declared symbol, as `head_of` gives it."""
        heads = set(map(var, self.sorts))
        for name, sorts in functions.items():
            parameters = [var(f"#{place}") for place in range(sorts.count(",") + 1)]
            heads.add(make("holds" if sorts.endswith("bool") else "apply", *parameters, data=name))
        return heads

    def fresh(self, stem: str) -> Term:
        """A new variable of this scope."""
        name = next(name for number in count() if (name := f"{stem}{number or ''}") not in self.sorts)
        self.sorts[name] = ""
        return var(name)

    def assume(self, formula: Term) -> Theorem:
        self.assumptions.append(formula)
        self.assumed.update(conjuncts(formula))
        return self.learn(assume(formula))

    def learn(self, theorem: Theorem) -> Theorem:
        for part in conjuncts(theorem.conclusion):
            if part not in self.known:
                self.known[part] = part_of(part, theorem)
                if part.op == "ForAll":
                    self.quantified.append(rule_of("", self.known[part], part))
        return theorem
