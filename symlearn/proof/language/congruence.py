"""Equal arguments give equal values. Search sees f(m) and f(n) as two unknowns, so it is told what m == n implies."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...kernel.logic import assume, discharge, rewrite
from ...kernel.terms import Term, call
from ...kernel.theorem import Theorem
from ...search.derived import congruence, identity, replaced
from .matching import is_opaque, parts_of, plain


def joined_by_equations(formulas: Sequence[Term], known: Mapping[Term, Theorem]) -> Iterator[Theorem]:
    """For two values or predicates that occur in the formulas or the facts, and that known equations make alike."""
    equations = [theorem for fact, theorem in known.items() if fact.op == "=="]
    if not equations:
        return
    parts = parts_of(*formulas, *[fact for fact in known if fact.op != "ForAll"])
    spoken = {plain(part): part for part in parts if is_opaque(part) or part.op in ("holds", "Member")}
    sides = [equation.conclusion.args[::step] for equation in equations for step in (1, -1)]
    singles = [(old, new) for old, new in sides if old.free]
    numbers = [(old, new) for old, new in singles if not new.free]  # these are also put in all at once
    for key, term in spoken.items():
        for pairs in [numbers, *[[(old, new)] for old, new in singles if old.free <= term.free]]:
            changed = replaced(term, [(old, new) for old, new in pairs if old is not term])
            other = None if changed is term else spoken.get(plain(changed))
            if other is None or plain(changed) is key:
                continue
            inside = set(parts_of(term))
            used = [known.get(call("==", a, b)) or known[call("==", b, a)] for a, b in pairs if a in inside]
            if not term.is_formula:
                yield rewrite(call("==", term, other), identity(changed, other), [congruence(term, changed, used)])
                continue
            same = [identity(a, b) for a, b in zip(changed.args, other.args, strict=True) if a is not b]
            yield discharge(term, rewrite(other, rewrite(changed, assume(term), used), same))
            yield discharge(other, rewrite(term, rewrite(changed, assume(other), same), used))
