"""The forms in which search gets one step.

First come the facts that are near the goal, and then all, with each sum and declared symbol as one real unknown.
Last come the formulas as they stand.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...kernel.rationals import whole_literal
from ...kernel.terms import BINDERS, Term, call, rebuild, subterms, var
from .matching import ARITHMETIC, is_opaque, parts_of, plain

_SMALL = 9  # nodes of a fact that is always worth knowing, such as a sign


def unknowns(*terms: Term) -> list[Term]:
    """The outermost opaque terms."""
    found: dict[Term, None] = {}
    pending, seen = list(reversed(terms)), set()
    while pending:
        term = pending.pop()
        if is_opaque(term):
            found[term] = None
        elif term not in seen and term.op not in BINDERS:
            seen.add(term)
            pending += reversed(term.args)
    return list(found)


def with_names(term: Term, names: Mapping[Term, Term]) -> Term:
    if term in names or not term.args or term.op in BINDERS:
        return names.get(term, term)
    return rebuild(term, [with_names(arg, names) for arg in term.args])


def is_arithmetic(formula: Term) -> bool:
    bare = with_names(formula, dict.fromkeys(unknowns(formula), var("#")))
    return not any(part.op in BINDERS or part.op in ("holds", "Member") for part in subterms(bare))


@dataclass(frozen=True)
class Problem:
    goal: Term
    facts: tuple[Term, ...]
    abstract: bool


def _connected(goal: Term, facts: Sequence[Term], abstract: bool) -> Problem:
    """Leave out the facts that share nothing with the goal, not even through other facts."""

    def names(formula: Term) -> set[Term | str]:
        opaque = unknowns(formula) if abstract else []
        return {*map(plain, opaque), *with_names(formula, dict.fromkeys(opaque, call("pi"))).free}

    reached, spoken, size = names(goal), {fact: names(fact) for fact in facts}, -1
    while size < len(reached):
        size = len(reached)
        reached = reached.union(*[found for found in spoken.values() if found & reached])
    return Problem(goal, tuple(fact for fact in facts if spoken[fact] <= reached or not goal.free), abstract)


def _problems(
    goal: Term, facts: Sequence[Term], named: Collection[Term], assumed: Collection[Term]
) -> Iterator[Problem]:
    if is_arithmetic(goal):
        usable = list(filter(is_arithmetic, facts))
        present = set(map(plain, parts_of(goal, *[fact for fact in usable if fact in named])))

        def is_near(fact: Term) -> bool:
            opaque = unknowns(fact)
            bare = with_names(fact, dict.fromkeys(opaque, var("#")))
            if fact not in assumed and bare.size > _SMALL:
                opaque = [part for part in parts_of(fact) if not part.is_formula and part.op not in ARITHMETIC]
            return all(plain(part) in present for part in opaque)

        yield _connected(goal, [fact for fact in usable if fact in named or is_near(fact)], True)
        yield _connected(goal, usable, True)
        if len(usable) == len(facts) and not unknowns(goal, *facts):
            yield Problem(goal, tuple(facts), True)  # the facts may contradict each other
            return
        inside = frozenset().union(goal.free, *[fact.free for fact in named])
        yield Problem(
            goal, tuple(f for f in facts if f in named or (f in assumed and f.free <= inside) or is_near(f)), False
        )
    yield Problem(goal, tuple(facts), False)


def problems_of(goal: Term, facts: Sequence[Term], named: Collection[Term], assumed: Collection[Term]) -> list[Problem]:
    """From the smallest to the largest."""
    at_hand = frozenset(facts)
    telling = [fact for fact in facts if (fact.free or fact in assumed) and not _is_plainly_whole(fact, at_hand)]
    return list(dict.fromkeys(_problems(goal, telling, named, assumed)))


def _is_plainly_whole(fact: Term, facts: Collection[Term]) -> bool:
    """Such as Int(n - 1), beside Int(n)."""
    if fact.op != "Int" or fact.args[0].op not in ("add", "mul", "neg"):
        return False
    parts = [call("Int", part) for part in fact.args[0].args if whole_literal(part) is None]
    return all(part in facts or _is_plainly_whole(part, facts) for part in parts)


def has_binder(problem: Problem) -> bool:
    """Without a sum or a quantifier, the formulas say hardly more than they do with unknowns for their symbols."""
    return bool(unknowns(problem.goal)) and any(part.op in BINDERS for part in subterms(problem.goal, *problem.facts))
