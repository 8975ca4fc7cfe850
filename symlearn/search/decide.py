"""Decide one claim: rounds of deeper proof search, with harder looks for a counterexample between them."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from ..kernel.binding import nameless
from ..kernel.claim import Claim
from ..kernel.definedness import defined
from ..kernel.errors import InputError, TooLarge
from ..kernel.logic import logic
from ..kernel.printer import show
from ..kernel.terms import FALSE, RELATIONS, Term, conjuncts, subterms
from ..kernel.theorem import Theorem
from . import explanation, hinted, hypotheses, prover
from .context import Context
from .forms import polynomials
from .library import LEMMAS, Lemma
from .outcome import Counterexample, Hints, Open, Outcome, Proof
from .refutation import Refuter, repairs
from .session import Session
from .stops import OutOfSteps, OutOfTime

# (effort of refutation or None, then the depth of proof search, and the steps that it may take)
ROUNDS = (
    (0, 0, 200),
    (None, 1, 200),
    (1, 0, 500),
    (None, 1, 800),
    (None, 2, 1_500),
    (None, 3, 2_000),
    (2, 2, 2_000),
    (None, 3, 3_000),
    (None, 4, 6_000),
    (None, 5, 12_000),
    (None, 6, 60_000),
)
REPAIR_STEPS = 600  # for all the repairs of one claim
TIE_STEPS = 150
PRECISION = 1_024
RECURSION_LIMIT = 6_000


@contextmanager
def _searching() -> Iterator[None]:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # numpy's, about samples that overflow
        yield


class Search:
    """The search for a proof of one claim. It keeps what each round learnt for the next."""

    def __init__(
        self, claim: Claim, hints: Hints, expired: Callable[[], bool], library: Sequence[Lemma] = LEMMAS
    ) -> None:
        self.claim, self.hints = claim, hints
        self.session = Session(prover.prove, expired, library)
        self.session.routine.update(
            conjuncts(defined(nameless(claim.written_goal))) if claim.written_goal.op in RELATIONS else ()
        )
        self.session.written.update(subterms(claim.conclusion))
        self.entry: hypotheses.Entry | None = None
        self.vacuous = False

    def _within(self, steps: float, work: Callable[[], Theorem]) -> Theorem | None:
        self.session.limit = self.session.steps + steps
        with _searching(), suppress(OutOfSteps), self.session.trying():
            return work()
        return None

    def _enter(self) -> hypotheses.Entry:
        self.entry = hypotheses.enter(self.session, [*self.claim.hypotheses, *self.claim.cited.values()])
        return self.entry

    def round(self, depth: int, steps: float) -> Theorem | None:
        def work() -> Theorem:
            entry = self._enter()
            if not entry.ctx.samples.size and (absurd := entry.ctx.prove(FALSE, depth)):
                self.vacuous = True
                return entry.lift(logic(self.claim.conclusion, [absurd]))
            return entry.lift(hinted.prove(entry.ctx, self.claim.conclusion, self.hints, depth))

        self.session.round += 1
        return self._within(steps, work)

    def by_rounds(self) -> Theorem | None:
        return next(filter(None, (self.round(depth, steps) for _, depth, steps in ROUNDS)), None)

    def by_script(self, script: Callable[[Context, Claim], Theorem]) -> Theorem | None:
        def work() -> Theorem:
            entry = self._enter()
            return entry.lift(script(entry.ctx, self.claim))

        self.session.round = len(ROUNDS)
        return self._within(ROUNDS[-1][2], work)

    def prove_closed(self, formula: Term) -> Theorem | None:
        """For the exact ties of a counterexample."""
        return self._within(TIE_STEPS, lambda: hypotheses.enter(self.session, []).prove(formula, 1))


def decide(claim: Claim, hints: Hints, seconds: float) -> Outcome:
    """Budgets count steps, so the outcome repeats; the time limit only cuts the search short."""
    deadline = time.monotonic() + seconds

    def expired() -> bool:
        return time.monotonic() > deadline

    search = Search(claim, hints, expired)
    refuter = Refuter(claim, search.prove_closed, expired)
    try:
        for effort, depth, steps in ROUNDS:
            if effort is not None and (found := refuter.search(effort)):
                return replace(found, repair=_repair(claim, found, expired))
            if theorem := search.round(depth, steps):
                return Proof(theorem, explanation.moves(search.session, theorem), search.vacuous)
    except OutOfTime:
        pass
    finally:
        polynomials.forget()
    goal, cases = (
        explanation.left_open(search.entry.ctx, claim.conclusion) if search.entry else (claim.written_goal, ())
    )
    return Open(goal, cases, refuter.evidence(), expired())


def _repair(claim: Claim, found: Counterexample, expired: Callable[[], bool]) -> Term | None:
    """One more hypothesis, with which the kernel accepts a proof. The counterexample stands without one."""
    left: float = REPAIR_STEPS
    with suppress(OutOfTime, InputError, TooLarge):
        for extra in repairs(claim, found.point):
            repaired = Claim(claim.goal, [*claim.given, show(extra)], claim.integers, claim.functions, claim.cites)
            search = Search(repaired, Hints(), expired)
            for depth in range(3):
                if theorem := search.round(depth, (left - search.session.steps) * 2 // 3):
                    repaired.check_proof(theorem)
                    if not search.vacuous:
                        return extra
            left -= search.session.steps
    return None
