"""A reason as a rule: guards and a conclusion over placeholders, which values or matching then fill.

A placeholder is a variable or symbol whose name starts with "?". No formula of a proof holds one, so filling them
in a theorem changes none of its other hypotheses.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from ...kernel.binding import body_at, substitute
from ...kernel.errors import InputError
from ...kernel.logic import assume, instantiate, logic, specialise
from ...kernel.terms import Term, conjuncts, make, subterms, var
from ...kernel.theorem import Theorem

MARK = "?"


def placeholders(*terms: Term) -> frozenset[str]:
    return frozenset(name for term in terms for name in term.free if name.startswith(MARK))


def head_of(term: Term, name: str) -> Term:
    """The variable, or the symbol on its parameters, as substitution takes it."""
    return make(term.op, *[var(f"#{place}") for place in range(len(term.args))], data=name)


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    theorem: Theorem  # the guards are among its hypotheses
    guards: tuple[Term, ...]
    written: Term  # its conclusion, without the conditions of definedness

    @cached_property
    def open(self) -> dict[str, Term]:
        """The head of each placeholder, by its plain name."""
        parts = subterms(self.theorem.conclusion, *self.guards)
        named = [part for part in parts if part.op in ("var", "apply", "holds") and part.data.startswith(MARK)]
        return {part.data[1:]: head_of(part, part.data) for part in named}

    def filled(self, values: Mapping[Term, Term]) -> Rule:
        if not values:
            return self
        guards = tuple(substitute(guard, values) for guard in self.guards)
        return Rule(
            self.name, instantiate(self.theorem, list(values.items())), guards, substitute(self.written, values)
        )

    def namesakes(self, heads: Collection[Term]) -> dict[Term, Term]:
        """For each placeholder that has one among the heads, the variable or symbol of its own name and kind."""
        return {head: own for name, head in self.open.items() if (own := head_of(head, name)) in heads}

    def by_name(self, heads: Collection[Term]) -> Rule:
        values = self.namesakes(heads)
        if missing := [name for name, head in self.open.items() if head not in values]:
            raise InputError(f"{self.name} needs a value for {', '.join(missing)}; give it with .at(...)")
        return self.filled(values)


def rule_of(name: str, theorem: Theorem, written: Term, guards: Iterable[Term] = (), free: Iterable[str] = ()) -> Rule:
    """Make placeholders of the names in `free`, and of the leading quantifiers. Conditions become guards."""
    guards, names = tuple(guards), set(free)
    parts = subterms(theorem.conclusion, *guards)
    heads = {head_of(p, p.data) for p in parts if p.op in ("var", "apply", "holds") and p.data in names}
    marked = {head: head_of(head, MARK + head.data) for head in sorted(heads, key=lambda head: head.key)}
    rule = Rule(name, theorem, guards, written).filled(marked)
    theorem, written, conditions = rule.theorem, rule.written, list(rule.guards)
    while written.op == theorem.conclusion.op and written.op in ("ForAll", "implies"):
        if written.op == "ForAll":
            label = written.data or "x"
            while label in names:
                label += "'"
            names.add(label)
            theorem, written = specialise(theorem, var(MARK + label)), body_at(written, var(MARK + label))
        else:
            condition, consequence = theorem.conclusion.args
            conditions += conjuncts(condition)
            theorem, written = logic(consequence, [theorem, *map(assume, conjuncts(condition))]), written.args[1]
    return Rule(name, theorem, tuple(dict.fromkeys(conditions)), written)
