"""Choose the hypotheses of a step's claim: its own, those that share a variable with it, and the signs of its terms."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ...kernel.terms import TRUE, Term, all_of, implies, variables
from .context import Symbol
from .step import Step


@dataclass(frozen=True)
class Borrowed:
    """Another step as a hypothesis. It holds only where its own hypotheses do."""

    step: Step
    conditions: tuple[Term, ...]
    rests_on: tuple[str, ...]  # its own id, unless it was proved


@dataclass(frozen=True)
class Hypotheses:
    own: tuple[Term, ...]
    borrowed: Mapping[Term, Borrowed]
    facts: tuple[Term, ...]  # such as 0 <= P(A) <= 1
    symbols: Mapping[str, Symbol]  # those that the claim holds
    free: tuple[Symbol, ...]  # the terms that were not looked into, and that bear on the goal

    @property
    def all(self) -> list[Term]:
        return list(dict.fromkeys([*self.own, *self.facts, *self.borrowed]))


def _connected(names: frozenset[str], formulas: Sequence[Term]) -> frozenset[str]:
    """The names that a chain of formulas ties to these."""
    while (more := names.union(*[f.free for f in formulas if not f.free.isdisjoint(names)])) != names:
        names = more
    return names


def hypotheses_of(step: Step, goal: Term, borrowed: Iterable[Borrowed] = ()) -> Hypotheses:
    symbols, stated = dict(step.symbols), (*step.given, *step.assumed)
    lent: dict[Term, Borrowed] = {}
    for other in borrowed:
        conditions = tuple(condition for condition in other.conditions if condition not in stated)
        lent.setdefault(implies(all_of(*conditions), other.step.goal or TRUE), replace(other, conditions=conditions))
        symbols = other.step.symbols | symbols
    near = _connected(goal.free, [*stated, *lent])
    plain = [formula for formula in step.given if not any(symbols[name].is_free for name in formula.free)]
    names = _connected(near.union(*[formula.free for formula in plain]), step.assumed)

    def bears(formula: Term) -> bool:
        return formula.free <= names and formula is not TRUE

    own = tuple(dict.fromkeys(filter(bears, stated)))
    lent = {formula: other for formula, other in lent.items() if bears(formula) and formula not in own}
    held = variables(goal, *own, *lent)
    facts = tuple(fact for x in held for fact in symbols[x.data].known.facts(x))
    free = tuple(symbols[x.data] for x in held if symbols[x.data].is_free)
    return Hypotheses(own, lent, facts, {x.data: symbols[x.data] for x in held}, free)
