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
from ...kernel.rationals import whole_literal
from ...kernel.terms import BINDERS, Term, call, conjuncts, num, rebuild, subterms, var
from ...kernel.theorem import Theorem
from ...search.constants import evaluated
from ...search.derived import identity, opposite, using
from ...search.outcome import Hints, Move
from ..finding import Finding, Task
from ..hints import PackedHints
from ..pool import WORKERS
from ..store import Memory, Solved
from .matching import ARITHMETIC, is_opaque, parts_of, plain
from .sequent import Sequent
from .transitivity import by_transitivity

_SMALL = 9  # nodes of a fact that is always worth knowing, such as a sign
_GLANCE = 0.12  # of the time limit, for a first look at each form of a problem
_SMALLEST = 0.4  # for the smallest form, which is soon refuted if it lacks a fact
_MAX_LISTED = 12  # facts, in a report
_PART = "It needs"
_OF_WHOLE_CLAIMS = ("The time limit", "With the further hypothesis")
_PRECISION = 256


class Unproved(Exception):
    """A formula was not proved. The moves say why."""

    def __init__(self, *moves: Move, hasty: bool = False) -> None:
        self.moves, self.hasty = moves, hasty  # hasty: search only had a first look

    def about(self, asked: Term) -> tuple[Move, ...]:
        """The moves, for a reader who has just been shown this formula."""
        return (
            self.moves[1:]
            if self.moves[:1] == (Move(_PART, formula=(conjuncts(asked) or [asked])[-1]),)
            else self.moves
        )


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
    return not any(part.op in BINDERS or part.op in ("holds", "Member") for part in subterms(bare))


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
        self.hurried = False  # whether search is to have only a first look
        self._failed: dict[tuple[Term, ...], Unproved] = {}

    def solve(
        self, goal: Term, facts: Sequence[Term], named: Collection[Term], assumed: Collection[Term], is_guard: bool
    ) -> Solved:
        """A theorem whose hypotheses are among the facts."""
        if theorem := _at_sight(goal, facts):
            return Solved(theorem)
        at_hand, asked = frozenset(facts), (num(self.hurried), goal, *facts)
        if asked in self._failed:
            raise self._failed[asked]
        if self.memory.is_dead_end(asked):
            raise Unproved(hasty=self.hurried)
        if solved := self.memory.recall(goal, lambda theorem: theorem.hypotheses <= at_hand):
            return solved
        telling = [fact for fact in facts if (fact.free or fact in assumed) and not _is_plainly_whole(fact, at_hand)]
        problems = list(dict.fromkeys(_problems(goal, telling, named, assumed)))
        findings: dict[_Problem, Finding] = {}
        for problem, seconds in self._schedule(problems, findings):
            findings[problem], solved = self._search(problem, seconds)
            if solved:
                return self.memory.keep(solved)
            if self.hurried and is_guard and findings[problem].status == "refuted" and not unknowns(goal):
                break  # a guessed guard such as k < n, which the facts about k and n do not give, is most often false
        self.memory.mark_dead_end(asked)
        hasty = self.hurried and (len(findings) < len(problems) or any(map(_timed_out, findings.values())))
        raise self._failed.setdefault(asked, Unproved(*self._report(list(findings.items())), hasty=hasty))

    def _schedule(
        self, problems: Sequence[_Problem], findings: Mapping[_Problem, Finding]
    ) -> Iterator[tuple[_Problem, float]]:
        """A first look at each problem. The rest of the time goes to one or two that ran out of it."""
        glance = self.timeout * _GLANCE
        if len(problems) == 1 and not self.hurried:
            yield problems[0], self.timeout
            return
        yield problems[0], glance if self.hurried else self.timeout * _SMALLEST
        yield from ((problem, glance) for problem in problems[1:])
        undecided = [problem for problem in problems if _timed_out(findings[problem]) and not self.hurried]
        if any(finding.status == "refuted" for finding in findings.values()):
            undecided = [problem for problem in undecided if problem.abstract or _has_binder(problem)]
        left = max(self.timeout - sum(finding.seconds for finding in findings.values()), glance)
        chosen = list(dict.fromkeys([*undecided[:1], *undecided[-1:]]))
        if len(chosen) > 1 and chosen[0] is problems[0]:  # it has had its share
            chosen = list(dict.fromkeys([undecided[1], undecided[-1]]))
        yield from (
            (problem, left / len(chosen)) for problem in chosen if left / len(chosen) > findings[problem].seconds
        )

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
        opaque, refuted = unknowns(problem.goal, *problem.facts), finding.status == "refuted"
        moves = [Move(_PART, formula=problem.goal), *[Move("It does not follow from the facts at hand.")] * refuted]
        moves += [move for move in finding.explanation if not move.sentence.startswith(_OF_WHOLE_CLAIMS)]
        if finding.repair is not None and not opaque:
            moves.append(Move("It would follow from {}.", (finding.repair,)))
        if not refuted and _timed_out(finding):
            moves.append(Move(f"The time limit of {self.timeout:g} s was reached."))
        if refuted and opaque:
            moves.append(Move("Each term such as {} counts as one unknown, so a reason may be missing.", (opaque[0],)))
        if listed := problem.facts[-_MAX_LISTED:]:
            more = ", among others" * (len(listed) < len(problem.facts))
            moves.append(Move(f"The facts at hand{more}: {'; '.join(['{}'] * len(listed))}.", listed))
        return moves


def _is_plainly_whole(fact: Term, facts: Collection[Term]) -> bool:
    """Such as Int(n - 1), beside Int(n)."""
    if fact.op != "Int" or fact.args[0].op not in ("add", "mul", "neg"):
        return False
    parts = [call("Int", part) for part in fact.args[0].args if whole_literal(part) is None]
    return all(part in facts or _is_plainly_whole(part, facts) for part in parts)


def _has_binder(problem: _Problem) -> bool:
    """Without a sum or a quantifier, the formulas say hardly more than they do with unknowns for their symbols."""
    return bool(unknowns(problem.goal)) and any(part.op in BINDERS for part in subterms(problem.goal, *problem.facts))


def _timed_out(finding: Finding) -> bool:
    return any(move.sentence.startswith("The time limit") for move in finding.explanation)


def _restored(move: Move, back: Mapping[Term, Term]) -> Move:
    formula = move.formula and substitute(move.formula, back)
    return Move(move.sentence, tuple(substitute(term, back) for term in move.terms), formula, move.depth)


def _at_sight(goal: Term, facts: Sequence[Term]) -> Theorem | None:
    """What needs no search, and so no worker: whole numbers, a chain of facts, and relations between numbers."""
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
    logical = [fact for fact in facts if fact.op not in BINDERS and not _is_arithmetic(fact)]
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
