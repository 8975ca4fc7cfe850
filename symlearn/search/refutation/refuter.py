"""The order in which the methods of refutation are tried, and the work that each is allowed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
from flint import fmpq

from ...kernel.claim import Claim
from ...kernel.errors import TooLarge
from ...kernel.limits import MAX_SUMMANDS
from ...kernel.terms import Term
from ...kernel.theorem import Theorem
from ..numerics.budget import Budget
from ..numerics.floats import Array
from ..numerics.solving import solve
from ..numerics.states import FAILS, FAILS_IF_TIED, HOLDS, HOLDS_IF_TIED, UNKNOWN
from ..outcome import Counterexample, Evidence
from . import probes
from .batch import Batch, Draw
from .chart import Chart, make_chart
from .confirmation import Confirmer
from .descent import Descent
from .draws import first_draw, integer_draw, long_draws, onto_roots, wide_draw
from .numerals import as_float, rounded
from .points import Judge, Point, Verdict
from .problem import Problem
from .shrinking import shrink
from .tightness import Tightest


class Effort(NamedTuple):
    steps: int  # of one stage
    rounds: int
    points: int  # of one draw
    summands: int  # of one sum, over a whole draw
    probed_summands: int  # at one exact point that floats gave no reason to suspect
    generations: int  # of one descent
    digits: int  # to which a descent is polished
    bits: int  # beyond which two sides are taken to be tied
    proofs: int  # failed proofs of ties


_EFFORTS = (
    Effort(
        steps=800, rounds=0, points=0, summands=2500, probed_summands=2500, generations=0, digits=0, bits=512, proofs=1
    ),
    Effort(
        steps=12_000,
        rounds=1,
        points=4000,
        summands=30_000,
        probed_summands=400,
        generations=40,
        digits=100,
        bits=4096,
        proofs=3,
    ),
    Effort(
        steps=35_000,
        rounds=5,
        points=12_000,
        summands=120_000,
        probed_summands=3000,
        generations=120,
        digits=450,
        bits=16_384,
        proofs=8,
    ),
)
_SHRINKING_STEPS = 60_000
_TIE_BITS = 2048  # most ties are only tiny gaps, and a proof costs more than many digits


class Refuter:
    """Looks for a counterexample to one claim. `prove_closed` proves a relation without variables, or gives None."""

    def __init__(
        self, claim: Claim, prove_closed: Callable[[Term], Theorem | None], expired: Callable[[], bool]
    ) -> None:
        self._claim, self._problem, self._budget = claim, Problem(claim), Budget(expired)
        self._judge = Judge(self._problem, make_chart(self._problem), self._budget)
        self._confirmer = Confirmer(self._judge, prove_closed)
        self._tightest = Tightest()
        self._doubt: Point | None = None  # where the claim seemed to fail
        self._seen: set[tuple[fmpq | Term, ...]] = set()
        self._effort, self._round = _EFFORTS[0], 0

    def search(self, effort: int) -> Counterexample | None:
        """Effort 0 takes a few milliseconds, and each further one some ten to fifty times as long as the last."""
        self._effort = plan = _EFFORTS[min(effort, len(_EFFORTS) - 1)]
        self._judge.max_bits, self._judge.summands = plan.bits, plan.probed_summands
        self._confirmer.attempts = plan.proofs
        self._seen.clear()
        with np.errstate(all="ignore"), suppress(TooLarge):
            for point in self._candidates():
                if self._budget.expired():
                    break
                if found := self._examine(point):
                    return found
        return None

    def evidence(self) -> Evidence:
        if self._doubt is not None:
            return Evidence(max(1, self._tightest.count), self._written(self._doubt), doubtful=True)
        if self._tightest.values is None:
            return Evidence(self._tightest.count)
        point = self._judge.from_floats(self._tightest.chart, self._tightest.values)
        for digits in (3, 6, 9):
            short = {
                x: v if isinstance(v, Term) or v.height_bits() < 10 else rounded(v, digits) for x, v in point.items()
            }
            if self._judge.feasible(inside := self._judge.settled(short)):
                return Evidence(self._tightest.count, self._written(inside))
        return Evidence(self._tightest.count, self._written(point) if self._judge.feasible(point) else None)

    def _written(self, point: Point) -> dict[Term, Term]:
        values = self._judge.closed(point)
        return {x: values[x] for x in self._claim.variables}

    def _examine(self, point: Point) -> Counterexample | None:
        key = tuple(point[x] for x in self._problem.variables)
        if key in self._seen:
            return None
        self._seen.add(key)
        verdict = self._judge.verdict(point)
        if verdict.broken == HOLDS_IF_TIED and verdict.bits < _TIE_BITS and self._confirmer.attempts > 0:
            verdict = self._judge.verdict(point, _TIE_BITS)
        if verdict.broken < (HOLDS_IF_TIED if self._confirmer.attempts > 0 else HOLDS):
            return None
        steps = self._budget.steps
        self._budget.allow(_SHRINKING_STEPS)
        small, small_verdict = shrink(self._judge, point, verdict)
        self._budget.allow(steps - (_SHRINKING_STEPS - self._budget.steps) / 4)
        return self._confirm(small, small_verdict) or (None if small is point else self._confirm(point, verdict))

    def _confirm(self, point: Point, verdict: Verdict) -> Counterexample | None:
        try:
            values = self._written(point)
            theorem = self._confirmer.theorem(self._claim.failure_at(values), verdict)
        except TooLarge:
            return None
        if theorem is not None:
            self._claim.check_counterexample(values, theorem)
            return Counterexample(values, theorem)
        if self._doubt is None:
            self._doubt = point
        return None

    def _stage(self, share: float, points: Iterable[Point]) -> Iterator[Point]:
        """The points, until they and their examination have used up a share of the steps."""
        self._budget.allow(share * self._effort.steps)
        for point in points:
            yield point
            if not self._budget.remains():
                return

    def _batch(self, chart: Chart, draw: Draw) -> Batch:
        return self._tightest.saw(Batch(self._problem, chart, draw, self._effort.summands, self._budget))

    def _exact(self, batch: Batch, chosen: Array, count: int) -> Iterator[Point]:
        return (self._judge.from_floats(batch.chart, values) for values in batch.simplest(chosen, count))

    def _suspects(self, batch: Batch, count: int) -> Iterator[Point]:
        """Points at which the claim fails in floats: clearly, and then by a tie."""
        if batch.failing().any():
            yield from self._failures(batch, count)
            yield from self._stage(1, self._exact(batch, batch.feasible & (batch.concluded == FAILS_IF_TIED), count))

    def _failures(self, batch: Batch, count: int) -> Iterator[Point]:
        """A clear failure is worth a sum of any length."""
        self._judge.summands = MAX_SUMMANDS
        yield from self._stage(1, self._exact(batch, batch.feasible & (batch.concluded == FAILS), count))
        self._judge.summands = self._effort.probed_summands

    def _candidates(self) -> Iterator[Point]:
        chart, plan = self._judge.chart, self._effort
        if not chart:
            self._judge.summands = MAX_SUMMANDS if plan is _EFFORTS[-1] else plan.summands
            yield {}
            return
        if not plan.rounds:
            yield from self._suspects(self._batch(chart, first_draw(len(chart))), 3)
        for _ in range(plan.rounds):
            if not self._budget.expired():
                yield from self._one_round(make_chart(self._problem, self._round) if self._round else chart)
                self._round += 1

    def _one_round(self, chart: Chart) -> Iterator[Point]:
        problem, judge, plan = self._problem, self._judge, self._effort
        rng = np.random.default_rng(self._round + 1)
        numbers = [judge.number(constant, {}) for constant in problem.constants]
        constants = np.array([abs(as_float(number)) for number in numbers if number is not None])
        wide = self._batch(chart, wide_draw(problem, chart, constants, rng, plan.points))
        yield from self._suspects(wide, 8)
        roots = [
            (row, root)
            for left, right in problem.loci[:12]
            for row, axis in enumerate(chart)
            if axis.variable.data in left.free | right.free
            for root in solve(left, right, axis.variable)
        ]
        starts = [wide]
        if problem.integers:
            starts.append(self._batch(chart, integer_draw(chart, rng, plan.points << min(self._round, 3))))
            yield from self._suspects(starts[-1], 8)
        poles: list[Point] = []  # where only a rounding error keeps a point from its locus
        for start in starts if roots else ():
            moved = self._batch(chart, onto_roots(start, roots, rng))
            yield from self._suspects(moved, 8)
            poles += self._exact(moved, moved.feasible & (moved.concluded == FAILS_IF_TIED), 2)

        for draw in long_draws(wide, rng):
            yield from self._failures(self._batch(chart, draw), 2)

        descent = Descent(wide, 32, rng)
        yield from self._descend(descent)
        ends = descent.ends()
        margins = ends.floats.spread(ends.floats.margin(problem.conclusion)[1])
        close = ends.feasible & ((margins < 1e-6) | (ends.floats.margin(problem.conclusion)[0] < 1e-9))
        resting = ends.simplest(close, 12)
        yield from self._stage(0.7, chain.from_iterable(probes.named(judge, chart, values) for values in resting))

        self._budget.allow(plan.steps)
        ties = list(self._exact(wide, wide.feasible & (wide.concluded == HOLDS_IF_TIED), 6))
        bases = list(self._exact(wide, wide.feasible, 6 * (1 + self._round)))
        yield from self._stage(0.5, ties)
        yield from self._stage(1, probes.on_loci(judge, [*bases[-6:-3], *poles, *bases[-3:]]))
        yield from self._stage(1, probes.on_integer_curves(judge, bases))
        unclear = (wide.assumed >= UNKNOWN) & (wide.concluded >= FAILS_IF_TIED) & (wide.concluded < HOLDS)
        columns = rng.permutation(np.flatnonzero(unclear & np.isfinite(wide.values).all(axis=0)))
        yield from self._stage(1, (judge.from_floats(chart, wide.values[:, column].tolist()) for column in columns))
        rests = [judge.from_floats(chart, values) for values in resting]
        yield from self._stage(
            2, chain.from_iterable(probes.polished(judge, point, plan.digits) for point in rests[:4])
        )
        tight = list(self._exact(ends, ends.feasible, 8))
        bases = [*bases, *ties, *ties, *rests, *tight] or [dict.fromkeys(problem.variables, fmpq(1))]
        yield from self._stage(1, probes.limits(judge, bases[self._round % len(bases)]))
        yield from self._stage(1.5, probes.extremes(judge, bases, Random(self._round)))

    def _descend(self, descent: Descent) -> Iterator[Point]:
        steps, alarms = 4.0 * self._effort.steps, 4
        for _ in range(self._effort.generations):
            self._budget.allow(steps)
            if not self._budget.remains():
                return
            batch = self._tightest.saw(descent.step())
            steps = self._budget.steps
            if alarms and (batch.feasible & (batch.concluded == FAILS)).any():
                alarms -= 1
                yield from self._failures(batch, 3)
