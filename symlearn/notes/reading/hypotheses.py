"""Choose the hypotheses of a step's claim: its own, those that share a variable with it, and the signs of its terms."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ...kernel.terms import TRUE, Term, all_of, implies, subterms
from .context import Symbol
from .families import facts_of
from .step import Step
from .unknowns import subject_of


@dataclass(frozen=True)
class Borrowed:
    """Another step as a hypothesis. It holds only where its own hypotheses do."""

    step: Step
    conditions: tuple[Term, ...]
    rests_on: tuple[str, ...]  # its own id, unless it was proved


@dataclass(frozen=True)
class Hypotheses:
    """A goal with all that it is to follow from."""

    goal: Term
    own: tuple[Term, ...]
    borrowed: Mapping[Term, Borrowed]
    met: tuple[Term, ...]  # the conditions of the borrowed steps that are hypotheses of this one
    facts: tuple[Term, ...]  # such as 0 <= P(A) <= 1
    symbols: Mapping[str, Symbol]  # those that the claim holds

    @property
    def has_free_terms(self) -> bool:
        """Whether a point that breaks the claim may give some term a value that it cannot have.

        A term such as ||w||, if only hypotheses hold it and nothing else there speaks of w, can have any in its range.
        """
        for name, symbol in self.symbols.items():
            others = [other for other in self.symbols.values() if other is not symbol]
            if not symbol.is_free:
                continue
            subject = symbol.nodes and subject_of(symbol.nodes)
            if name in self.goal.free or not subject or any(subject in other.holds for other in others):
                return True
        return False

    @property
    def all(self) -> list[Term]:
        return list(dict.fromkeys([*self.own, *self.facts, *self.borrowed]))


def _connected(names: frozenset[str], formulas: Sequence[Term], symbols: Mapping[str, Symbol]) -> frozenset[str]:
    """The names that a chain of formulas ties to these. A formula that holds P(X > t) speaks of t."""
    plain = {name: symbol.holds for name, symbol in symbols.items() if not symbol.is_free}
    free = {name: symbol.holds for name, symbol in symbols.items() if symbol.is_free}
    inner = {name: {x for x in plain if not plain[x].isdisjoint(letters)} for name, letters in free.items()}
    return _closure(names, [formula.free.union(*[inner.get(x, ()) for x in formula.free]) for formula in formulas])


def _closure(names: frozenset[str], ties: Sequence[frozenset[str]]) -> frozenset[str]:
    while (more := names.union(*[tie for tie in ties if not tie.isdisjoint(names)])) != names:
        names = more
    return names


def conditions_of(step: Step) -> tuple[Term, ...]:
    """The hypotheses that a step may need, if no proof shows which: an assumption on X bears on E[X_n]."""

    def letters(formula: Term) -> frozenset[str]:
        return frozenset[str]().union(*[step.symbols[name].letters for name in formula.free if name in step.symbols])

    own = frozenset[str]().union(*map(letters, (step.goal or TRUE, *step.given)))
    near = _closure(own, [*map(letters, step.assumed)])
    return (*step.given, *[formula for formula in step.assumed if letters(formula) <= near])


def hypotheses_of(step: Step, goal: Term, borrowed: Iterable[Borrowed] = ()) -> Hypotheses:
    symbols, stated = dict(step.symbols), (*step.given, *step.assumed)
    lent: dict[Term, Borrowed] = {}
    met: list[Term] = []
    for other in borrowed:
        met += [condition for condition in other.conditions if condition in stated]
        conditions = tuple(condition for condition in other.conditions if condition not in stated)
        lent.setdefault(implies(all_of(*conditions), other.step.goal or TRUE), replace(other, conditions=conditions))
        symbols = other.step.symbols | symbols
    near = _connected(goal.free, [*stated, *lent], symbols)
    plain = [formula for formula in step.given if not any(symbols[name].is_free for name in formula.free)]
    names = _connected(near.union(*[formula.free for formula in plain]), step.assumed, symbols)

    def bears(formula: Term) -> bool:
        return formula.free <= names and formula is not TRUE

    own = tuple(dict.fromkeys(filter(bears, stated)))
    lent = {formula: other for formula, other in lent.items() if bears(formula) and formula not in own}
    held = {term.data: symbols[term.data] for term in subterms(goal, *own, *lent) if term.op in ("var", "apply")}
    facts = tuple(fact for name, symbol in held.items() for fact in facts_of(name, symbol))
    return Hypotheses(goal, own, lent, tuple(met), facts, held)
