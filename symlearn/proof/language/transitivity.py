"""What follows from the facts by modus ponens and transitivity alone, however large their sides are."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

from ...kernel.arithmetic import Product, combine
from ...kernel.errors import Rejected
from ...kernel.logic import assume, logic
from ...kernel.rationals import literal
from ...kernel.terms import Term, conjuncts, num
from ...kernel.theorem import Theorem
from ...search.derived import times
from .matching import plain

_ORDERS = ("<", "<=", ">", ">=", "==")
_Links = dict[Term, list[tuple[Term, bool, Product]]]  # from a term: one above it, whether strictly, and their gap


def by_transitivity(goal: Term, facts: Sequence[Term]) -> Theorem | None:
    """A relation, or a choice of which one option is a relation that follows."""
    options = [option for option in (goal.args if goal.op == "or" else [goal]) if option.op in _ORDERS]
    known = _detached(facts) if options else {}
    for option in options:
        with suppress(Rejected):
            if theorem := known.get(option) or _along_a_path(option, known):
                return theorem if option is goal else logic(goal, [theorem])
    return None


def _detached(facts: Sequence[Term]) -> dict[Term, Theorem]:
    """The facts, and the consequences of those implications whose conditions are among them."""
    known = {fact: assume(fact) for fact in facts}
    waiting = [fact for fact in facts if fact.op == "implies"]
    while met := next((fact for fact in waiting if all(part in known for part in conjuncts(fact.args[0]))), None):
        waiting.remove(met)
        premises = [known[part] for part in (met, *conjuncts(met.args[0]))]
        known |= {part: logic(part, premises) for part in conjuncts(met.args[1]) if part not in known}
    return known


def _ends(relation: Term) -> tuple[Term, Term]:
    low, high = map(plain, relation.args if relation.op in ("<", "<=") else relation.args[::-1])
    return low, high


def _links(goal: Term, known: dict[Term, Theorem]) -> _Links:
    links: _Links = {end: [] for end in _ends(goal)}
    for fact, theorem in known.items():
        if fact.op == "==" or (fact.op in _ORDERS and goal.op != "=="):
            low, high = _ends(fact)
            links.setdefault(low, []).append((high, fact.op in ("<", ">"), times(theorem)))
            links.setdefault(high, []).extend([(low, False, times(theorem, weight=-1))] if fact.op == "==" else [])
    numbers = [(term, value) for term in links if (value := literal(term)) is not None]
    for (low, a), (high, b) in permutations(numbers if goal.op != "==" else [], 2):
        if a < b:
            links[low].append((high, True, times(weight=num(b - a))))
    return links


def _along_a_path(goal: Term, known: dict[Term, Theorem]) -> Theorem | None:
    links, (low, high) = _links(goal, known), _ends(goal)
    start = (low, goal.op not in ("<", ">"))  # a term, and whether the path to it is as strict as the goal needs
    paths: dict[tuple[Term, bool], list[Product]] = {start: []}
    pending = deque([start])
    while pending and (high, True) not in paths:
        here = pending.popleft()
        for above, strict, gap in links[here[0]]:
            if (there := (above, here[1] or strict)) not in paths:
                paths[there] = [*paths[here], gap]
                pending.append(there)
    return combine(goal, paths[high, True], []) if (high, True) in paths else None
