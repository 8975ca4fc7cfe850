"""Guess the hypothesis that a refuted claim forgot. A guess is only plausible: it is for the prover to confirm."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np
from flint import fmpq

from ...kernel.claim import Claim
from ...kernel.evaluation import working_precision
from ...kernel.terms import RELATIONS, Term, call, subterms
from .batch import Batch
from .budget import Budget
from .chart import make_chart
from .floats import Array
from .points import Judge
from .problem import Problem
from .sampling import wide_draw
from .states import FAILS, FAILS_IF_TIED, HOLDS, HOLDS_IF_TIED, UNKNOWN

_MAX_REPAIRS = 6
_MAX_PAIRS = 28
_BITS = 2048


def repairs(claim: Claim, point: Mapping[Term, Term]) -> Iterator[Term]:
    """Hypotheses that each exclude the point and every other failure that sampling finds, the weakest first."""
    with np.errstate(all="ignore"):
        return iter(_repairs(Problem(claim), point) if claim.variables else [])


def _repairs(problem: Problem, point: Mapping[Term, Term]) -> list[Term]:
    budget, chart = Budget(lambda: False), make_chart(problem)
    judge = Judge(problem, chart, budget)
    draw = wide_draw(problem, chart, np.empty(0), np.random.default_rng(0), 4000)
    batch = Batch(problem, chart, draw, 30_000, budget)
    broken, sound = batch.feasible & (batch.concluded == FAILS), batch.feasible & (batch.concluded > UNKNOWN)
    tied = batch.feasible & (batch.concluded == FAILS_IF_TIED)
    ranked = []
    budget.allow(40_000)
    for rank, guess in enumerate(dict.fromkeys(_guesses(problem, batch, point, judge))):
        if _restates(guess, problem.goals[-1]):
            continue
        kept = batch.floats.state(guess) >= HOLDS_IF_TIED
        if (kept & broken).any() or not _roomy(batch, guess, kept & sound):
            continue
        with working_precision(_BITS):
            if judge.balls(point, _BITS).state(guess) >= UNKNOWN:
                continue
        suspects = (judge.from_floats(chart, values) for values in batch.simplest(kept & tied, 2))
        if budget.remains() and all(judge.verdict(suspect).broken < HOLDS_IF_TIED for suspect in suspects):
            ranked.append((guess.size > 3, -int(np.count_nonzero(kept & sound)), rank, guess, kept & sound))
    # A guess is needless beside one that keeps the same points, or beside two that each keep more.
    chosen: dict[Term, Array] = {}
    for *_, guess, kept in sorted(ranked, key=lambda entry: entry[:3]):
        wider = [other for other in chosen.values() if not (kept & ~other).any()]
        if len(wider) < 2 and not any((kept == other).all() for other in wider):
            chosen[guess] = kept
    long = [guess for guess in chosen if guess.size > 3][:2]
    return [guess for guess in chosen if guess.size <= 3][: _MAX_REPAIRS - len(long)] + long


def _guesses(problem: Problem, batch: Batch, point: Mapping[Term, Term], judge: Judge) -> Iterator[Term]:
    """Of two that keep the same points, the earlier is preferred."""
    for x in problem.variables:
        whole = x in problem.integers
        for bound in (0, 1, 2, -1) if whole else (0, 1, -1, 2, fmpq(1, 2)):
            yield from (call(op, x, bound) for op in ((">=", "<=") if whole else (">", ">=", "<", "<=")))
        yield call("!=", x, 0)
        if not whole:
            yield call("Int", x)
    for x, y in list(combinations(problem.variables, 2))[:_MAX_PAIRS]:
        yield from (call(op, x, y) for op in (">=", "<=", ">", "<", "!="))
    for row, axis in enumerate(batch.chart):
        value = judge.number(axis.variable, point)
        if isinstance(value, fmpq) and value.height_bits() < 10:
            yield from (call(op, axis.variable, value) for op in ("!=", ">", "<"))
        failures = batch.values[row, batch.feasible & (batch.concluded == FAILS)]
        if len(failures) and abs(last := failures.max()) < (1000 if len(batch.chart) == 1 else 20):
            yield call(">=", axis.variable, int(np.floor(last)) + 1)
    yield from (part for part in subterms(*problem.goals[:-1]) if part.op in (*RELATIONS, "Int") and not part.loose)
    for x, y in list(combinations(problem.variables, 2))[:_MAX_PAIRS]:
        yield from (call(op, x * y, 1) for op in ("<=", ">="))
        for z in problem.variables if len(problem.variables) <= 5 else ():
            yield from (call(op, z, x * y) for op in ("<=", ">=") if z not in (x, y))


def _restates(guess: Term, goal: Term) -> bool:
    return set(guess.args) == set(goal.args)


def _roomy(batch: Batch, guess: Term, kept: Array) -> bool:
    """Whether the guess leaves each variable some freedom, and does not merely force its two sides to be equal."""
    if not kept.any() or not (kept & (batch.floats.state(guess) == HOLDS)).any():
        return False
    return bool((np.ptp(batch.values[:, kept], axis=1) > 0)[np.ptp(batch.values[:, batch.feasible], axis=1) > 0].all())
