"""Guess the hypothesis that a refuted claim forgot. A guess is only plausible: it is for the prover to confirm."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np
from flint import fmpq

from ...kernel.claim import Claim
from ...kernel.evaluation import working_precision
from ...kernel.terms import RELATIONS, Term, call, subterms
from ..numerics.budget import Budget
from ..numerics.floats import Array
from ..numerics.states import FAILS, FAILS_IF_TIED, HOLDS, HOLDS_IF_TIED, UNKNOWN
from .batch import Batch
from .chart import make_chart
from .draws import wide_draw
from .points import Judge
from .problem import Problem

_MAX_REPAIRS = 6
_MAX_VARIABLES = 8
_STEPS = 25_000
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
    plausible = []
    for guess in dict.fromkeys(_guesses(problem, batch, point, judge)):
        kept = batch.floats.state(guess) >= HOLDS_IF_TIED
        if (kept & sound).any() and not (kept & broken).any() and not _restates(guess, problem.goals[-1]):
            plausible.append((guess, kept & sound))
    plausible.sort(key=lambda entry: (_is_long(entry[0]), -np.count_nonzero(entry[1])))
    budget.allow(_STEPS)
    chosen: dict[Term, Array] = {}
    for guess, kept in plausible:
        if not budget.remains():
            break
        # A guess is needless beside one that keeps the same points, or beside two that each keep more.
        wider = [other for other in chosen.values() if not (kept & ~other).any()]
        needless = len(wider) > 1 or any((kept == other).all() for other in wider)
        if not needless and _excludes(guess, point, batch, judge) and _roomy(batch, guess, kept):
            chosen[guess] = kept
    long = [guess for guess in chosen if _is_long(guess)][:2]
    return [guess for guess in chosen if not _is_long(guess)][: _MAX_REPAIRS - len(long)] + long


def _is_long(guess: Term) -> bool:
    return guess.size > 3


def _excludes(guess: Term, point: Mapping[Term, Term], batch: Batch, judge: Judge) -> bool:
    """Whether the guess rules out the point, and the simplest samples at which the claim fails by a tie."""
    with working_precision(_BITS):
        if judge.balls(point, _BITS).state(guess) >= UNKNOWN:
            return False
    tied = batch.feasible & (batch.concluded == FAILS_IF_TIED) & (batch.floats.state(guess) >= HOLDS_IF_TIED)
    judge.budget.spend(300)
    suspects = (judge.from_floats(batch.chart, values) for values in batch.simplest(tied, 2))
    return all(judge.verdict(suspect).broken < HOLDS_IF_TIED for suspect in suspects)


def _guesses(problem: Problem, batch: Batch, point: Mapping[Term, Term], judge: Judge) -> Iterator[Term]:
    """Of two that keep the same points, the earlier is preferred."""
    variables = problem.variables[:_MAX_VARIABLES]
    for x in variables:
        whole = x in problem.integers
        for bound in (0, 1, 2, -1) if whole else (0, 1, -1, 2, fmpq(1, 2)):
            yield from (call(op, x, bound) for op in ((">=", "<=") if whole else (">", ">=", "<", "<=")))
        yield call("!=", x, 0)
        if not whole:
            yield call("Int", x)
    for x, y in combinations(variables, 2):
        yield from (call(op, x, y) for op in (">=", "<=", ">", "<", "!="))
    for row, axis in enumerate(batch.chart):
        value = judge.number(axis.variable, point)
        if isinstance(value, fmpq) and value.height_bits() < 10:
            yield from (call(op, axis.variable, value) for op in ("!=", ">", "<"))
        failures = batch.values[row, batch.feasible & (batch.concluded == FAILS)]
        if len(failures) and abs(last := failures.max()) < (1000 if len(batch.chart) == 1 else 20):
            yield call(">=", axis.variable, int(np.floor(last)) + 1)
    yield from (part for part in subterms(*problem.goals[:-1]) if part.op in (*RELATIONS, "Int") and not part.loose)
    for x, y in combinations(variables, 2):
        yield from (call(op, x * y, 1) for op in ("<=", ">="))
        for z in variables if len(variables) <= 5 else ():
            yield from (call(op, z, x * y) for op in ("<=", ">=") if z not in (x, y))


def _restates(guess: Term, goal: Term) -> bool:
    return set(guess.args) == set(goal.args)


def _roomy(batch: Batch, guess: Term, kept: Array) -> bool:
    """Whether the guess leaves each variable some freedom, and does not merely force its two sides to be equal."""
    if not (kept & (batch.floats.state(guess) == HOLDS)).any():
        return False
    return bool((np.ptp(batch.values[:, kept], axis=1) > 0)[np.ptp(batch.values[:, batch.feasible], axis=1) > 0].all())
