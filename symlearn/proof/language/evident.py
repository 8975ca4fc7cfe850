"""What needs no search, and so no worker: whole numbers, connectives, a chain of facts, and relations of numbers."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ...kernel.arithmetic import integer
from ...kernel.errors import Rejected
from ...kernel.logic import assume, logic
from ...kernel.terms import BINDERS, Term
from ...kernel.theorem import Theorem
from ...search.constants import evaluated
from ...search.derived import opposite
from .matching import parts_of
from .problems import is_arithmetic
from .transitivity import by_transitivity

_PRECISION = 256


def at_sight(goal: Term, facts: Sequence[Term]) -> Theorem | None:
    with suppress(Rejected):
        if goal.op == "Int":
            whole = [fact for fact in facts if fact.op == "Int" and fact.free <= goal.free]
            return integer(goal.args[0], list(map(assume, whole)))
    for fact in facts:
        with suppress(Rejected):
            if fact.free == goal.free and set(fact.args) == set(goal.args):
                return logic(goal, [assume(fact)])
    theorem = _by_connectives(goal, facts) or (None if goal.free else evaluated(goal, _PRECISION))
    return theorem or by_transitivity(goal, facts)


def _by_connectives(goal: Term, facts: Sequence[Term]) -> Theorem | None:
    """What follows by logic alone from the facts that speak of a predicate, and from the relations within them."""
    logical = [fact for fact in facts if fact.op not in BINDERS and not is_arithmetic(fact)]
    if not any(fact.op in ("not", "or", "implies") for fact in logical):
        return None
    inside = set(parts_of(*logical))
    premises = [fact for fact in facts if fact in inside or opposite(fact) in inside]
    theorem = None
    for spared in (None, *premises):  # keep only those that are needed
        with suppress(Rejected):
            theorem = logic(goal, [assume(fact) for fact in premises if fact is not spared])
            premises = [fact for fact in premises if fact is not spared]
        if theorem is None:
            break
    return theorem
