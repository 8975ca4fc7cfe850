"""Prove one relation from the facts at hand: at sight, from memory, or else by search, on a small problem first."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from ...kernel.binding import substitute
from ...kernel.certificate import replay_proof
from ...kernel.logic import instantiate
from ...kernel.terms import Term, conjuncts, num, var
from ...search.derived import identity, using
from ...search.outcome import Hints, Move
from ..finding import Finding, Task
from ..hints import PackedHints
from ..pool import WORKERS
from ..store import Memory, Solved
from .evident import at_sight
from .matching import plain
from .problems import Problem, has_binder, problems_of, unknowns, with_names
from .sequent import Sequent

_GLANCE = 0.12  # of the time limit, for a first look at each form of a problem
_SMALLEST = 0.4  # for the smallest form, which is soon refuted if it lacks a fact
_MAX_LISTED = 12  # facts, in a report
_PART = "It needs"
_OF_WHOLE_CLAIMS = ("The time limit", "With the further hypothesis")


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
        if theorem := at_sight(goal, facts):
            return Solved(theorem)
        at_hand, asked = frozenset(facts), (num(self.hurried), goal, *facts)
        if asked in self._failed:
            raise self._failed[asked]
        if self.memory.is_dead_end(asked):
            raise Unproved(hasty=self.hurried)
        if solved := self.memory.recall(goal, lambda theorem: theorem.hypotheses <= at_hand):
            return solved
        problems = problems_of(goal, facts, named, assumed)
        findings: dict[Problem, Finding] = {}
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
        self, problems: Sequence[Problem], findings: Mapping[Problem, Finding]
    ) -> Iterator[tuple[Problem, float]]:
        """A first look at each problem. The rest of the time goes to one or two that ran out of it."""
        glance = self.timeout * _GLANCE
        if len(problems) == 1 and not self.hurried:
            yield problems[0], self.timeout
            return
        yield problems[0], glance if self.hurried else self.timeout * _SMALLEST
        yield from ((problem, glance) for problem in problems[1:])
        undecided = [problem for problem in problems if _timed_out(findings[problem]) and not self.hurried]
        if any(finding.status == "refuted" for finding in findings.values()):
            undecided = [problem for problem in undecided if problem.abstract or has_binder(problem)]
        left = max(self.timeout - sum(finding.seconds for finding in findings.values()), glance)
        chosen = list(dict.fromkeys([*undecided[:1], *undecided[-1:]]))
        if len(chosen) > 1 and chosen[0] is problems[0]:  # it has had its share
            chosen = list(dict.fromkeys([undecided[1], undecided[-1]]))
        yield from (
            (problem, left / len(chosen)) for problem in chosen if left / len(chosen) > findings[problem].seconds
        )

    def _search(self, problem: Problem, seconds: float) -> tuple[Finding, Solved | None]:
        opaque = unknowns(problem.goal, *problem.facts) if problem.abstract else []
        names = {term: var(f"#{number}") for number, term in enumerate(opaque)}
        first: dict[Term, Term] = {}
        same = [identity(term, other) for term in opaque if (other := first.setdefault(plain(term), term)) is not term]
        facts = [*problem.facts, *[equation.conclusion for equation in same]]
        sequent = Sequent(with_names(problem.goal, names), [with_names(f, names) for f in facts], self.functions)
        finding = WORKERS.run(Task(sequent, PackedHints((), Hints()), seconds))
        back = {name: term for term, name in names.items()}
        finding = replace(finding, explanation=tuple(_restored(move, back) for move in finding.explanation))
        if finding.certificate is None:
            return finding, None
        theorem = replay_proof(json.loads(finding.certificate))
        theorem = using(instantiate(theorem, list(back.items())), same) if back else theorem
        return finding, Solved(theorem, finding.explanation, finding.vacuous)

    def _report(self, reports: Sequence[tuple[Problem, Finding]]) -> list[Move]:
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


def _timed_out(finding: Finding) -> bool:
    return any(move.sentence.startswith("The time limit") for move in finding.explanation)


def _restored(move: Move, back: Mapping[Term, Term]) -> Move:
    formula = move.formula and substitute(move.formula, back)
    return Move(move.sentence, tuple(substitute(term, back) for term in move.terms), formula, move.depth)
