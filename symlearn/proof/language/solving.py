"""Prove one relation from the facts at hand: from memory if it is there, and else by search, on a small problem first.

Search is tried on the facts that are near the goal, and then on all, with each sum and declared symbol as one real
unknown. Last it gets the formulas as they stand.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ...kernel.arithmetic import integer
from ...kernel.binding import substitute
from ...kernel.certificate import replay_proof
from ...kernel.errors import Rejected
from ...kernel.logic import assume, instantiate, logic
from ...kernel.terms import BINDERS, Term, call, rebuild, subterms, var
from ...kernel.theorem import Theorem
from ...search.constants import evaluated
from ...search.derived import identity, using
from ...search.outcome import Hints, Move
from ..finding import Finding, Task
from ..hints import PackedHints
from ..pool import WORKERS
from ..store import Memory, Solved
from .matching import ARITHMETIC, is_opaque, parts_of, plain
from .sequent import Sequent

_SMALL = 9  # nodes of a fact that is always worth knowing, such as a sign
_FIRST_SHARE = 0.6  # of the time that is left, for a try that is not the last
_MAX_LISTED = 12  # facts, in a report
_PRECISION = 256


class Unproved(Exception):
    """A formula was not proved. The moves say why."""

    def __init__(self, *moves: Move) -> None:
        self.moves = moves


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


def _replaced(term: Term, names: Mapping[Term, Term]) -> Term:
    if term in names or not term.args or term.op in BINDERS:
        return names.get(term, term)
    return rebuild(term, [_replaced(arg, names) for arg in term.args])


def _is_arithmetic(formula: Term) -> bool:
    bare = _replaced(formula, dict.fromkeys(unknowns(formula), var("#")))
    return not any(part.op in BINDERS or part.op == "holds" for part in subterms(bare))


@dataclass(frozen=True)
class _Problem:
    goal: Term
    facts: tuple[Term, ...]
    abstract: bool


def _connected(goal: Term, facts: Sequence[Term], abstract: bool) -> _Problem:
    """Leave out the facts that share nothing with the goal, not even through other facts."""

    def names(formula: Term) -> set[Term | str]:
        opaque = unknowns(formula) if abstract else []
        return {*map(plain, opaque), *_replaced(formula, dict.fromkeys(opaque, call("pi"))).free}

    reached, spoken, size = names(goal), {fact: names(fact) for fact in facts}, -1
    while size < len(reached):
        size = len(reached)
        reached = reached.union(*[found for found in spoken.values() if found & reached])
    return _Problem(goal, tuple(fact for fact in facts if spoken[fact] <= reached or not goal.free), abstract)


def _problems(
    goal: Term, facts: Sequence[Term], named: Collection[Term], assumed: Collection[Term]
) -> Iterator[_Problem]:
    if _is_arithmetic(goal):
        usable = list(filter(_is_arithmetic, facts))
        present = set(map(plain, parts_of(goal, *[fact for fact in usable if fact in named])))

        def is_near(fact: Term) -> bool:
            opaque = unknowns(fact)
            bare = _replaced(fact, dict.fromkeys(opaque, var("#")))
            if fact not in assumed and bare.size > _SMALL:
                opaque = [part for part in parts_of(fact) if not part.is_formula and part.op not in ARITHMETIC]
            return all(plain(part) in present for part in opaque)

        yield _connected(goal, [fact for fact in usable if fact in named or is_near(fact)], True)
        yield _connected(goal, usable, True)
        if len(usable) == len(facts) and not unknowns(goal, *facts):
            yield _Problem(goal, tuple(facts), True)  # the facts may contradict each other
            return
        inside = frozenset().union(goal.free, *[fact.free for fact in named])
        yield _Problem(
            goal, tuple(f for f in facts if f in named or (f in assumed and f.free <= inside) or is_near(f)), False
        )
    yield _Problem(goal, tuple(facts), False)


class Solver:
    def __init__(self, memory: Memory, timeout: float) -> None:
        self.memory, self.timeout = memory, timeout
        self.functions: Mapping[str, str] = {}

    def solve(self, goal: Term, facts: Sequence[Term], named: Collection[Term], assumed: Collection[Term]) -> Solved:
        """A theorem whose hypotheses are among the facts."""
        if theorem := _at_sight(goal, facts):
            return Solved(theorem)
        at_hand = frozenset(facts)
        if solved := self.memory.recall(goal, lambda theorem: theorem.hypotheses <= at_hand):
            return solved
        problems = list(dict.fromkeys(_problems(goal, facts, named, assumed)))
        left, reports = self.timeout, []
        for problem in problems:
            share = left if problem is problems[-1] else left * _FIRST_SHARE
            finding, solved = self._search(problem, share)
            if solved:
                return self.memory.keep(solved)
            reports.append((problem, finding))
            left = max(left - finding.seconds, self.timeout / 100)
        raise Unproved(*self._report(reports))

    def _search(self, problem: _Problem, seconds: float) -> tuple[Finding, Solved | None]:
        opaque = unknowns(problem.goal, *problem.facts) if problem.abstract else []
        names = {term: var(f"#{number}") for number, term in enumerate(opaque)}
        first: dict[Term, Term] = {}
        same = [identity(term, other) for term in opaque if (other := first.setdefault(plain(term), term)) is not term]
        facts = [*problem.facts, *[equation.conclusion for equation in same]]
        sequent = Sequent(_replaced(problem.goal, names), [_replaced(f, names) for f in facts], self.functions)
        finding = WORKERS.run(Task(sequent, PackedHints((), Hints()), seconds))
        back = {name: term for term, name in names.items()}
        finding = replace(finding, explanation=tuple(_restored(move, back) for move in finding.explanation))
        if finding.certificate is None:
            return finding, None
        theorem = replay_proof(json.loads(finding.certificate))
        theorem = using(instantiate(theorem, list(back.items())), same) if back else theorem
        return finding, Solved(theorem, finding.explanation, finding.vacuous)

    def _report(self, reports: Sequence[tuple[_Problem, Finding]]) -> list[Move]:
        """A counterexample counts only if it was found with all the facts of arithmetic."""
        problem, finding = next((report for report in reversed(reports) if report[0].abstract), reports[-1])
        moves = [Move("It does not follow from the facts at hand.")] if finding.status == "refuted" else []
        moves += [m for m in finding.explanation if not m.sentence.startswith("The time limit")]
        if any(move.sentence.startswith("The time limit") for _, found in reports for move in found.explanation):
            moves.append(Move(f"The time limit of {self.timeout:g} s was reached."))
        if finding.status == "refuted" and (opaque := unknowns(problem.goal, *problem.facts)):
            moves.append(
                Move("Here each term such as {} counts as one unknown, so a reason may be missing.", (opaque[0],))
            )
        elif finding.status != "refuted" and not any(move.formula for move in moves):
            moves.append(Move("Left open:", formula=problem.goal))
        if listed := problem.facts[-_MAX_LISTED:]:
            more = ", among others" * (len(listed) < len(problem.facts))
            moves.append(Move(f"The facts at hand{more}: {'; '.join(['{}'] * len(listed))}.", listed))
        return moves


def _restored(move: Move, back: Mapping[Term, Term]) -> Move:
    formula = move.formula and substitute(move.formula, back)
    return Move(move.sentence, tuple(substitute(term, back) for term in move.terms), formula, move.depth)


def _at_sight(goal: Term, facts: Sequence[Term]) -> Theorem | None:
    """What needs no search, and so no worker: whole numbers, a fact turned round, and relations between numbers."""
    with suppress(Rejected):
        if goal.op == "Int":
            whole = [fact for fact in facts if fact.op == "Int" and fact.free <= goal.free]
            return integer(goal.args[0], list(map(assume, whole)))
    for fact in facts:
        with suppress(Rejected):
            if fact.free == goal.free and set(fact.args) == set(goal.args):
                return logic(goal, [assume(fact)])
    return None if goal.free else evaluated(goal, _PRECISION)
