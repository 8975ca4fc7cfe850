"""Local descent on the margin of the goal, by many walkers at once.

Each walker tries a brood of random steps around its own step size, and some along its recent path, which follows
a narrow valley. Walkers differ in what they minimise, since no one measure of a margin suits all claims.
"""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from ...kernel.terms import RELATIONS
from ..numerics.floats import Array
from ..numerics.states import HOLDS_IF_TIED
from .batch import Batch, Draw

_BROOD = 24
_INFEASIBLE = 1e6  # above every score of a point at which the hypotheses hold


class Descent:
    def __init__(self, start: Batch, walkers: int, rng: Generator) -> None:
        self.batch, self.rng = start, rng
        problem, rows = start.problem, len(start.chart)
        domains = [number for number, goal in enumerate(problem.goals[:-1]) if goal.op in RELATIONS and goal.free]
        self.goals = np.full(walkers, len(problem.goals) - 1)
        if domains:
            self.goals[: walkers // 4] = rng.choice(domains, walkers // 4)
        self.relative = rng.random(walkers) < 0.65
        # Each walker starts at the best of a few points, or of many. Some start at short numbers and move only one,
        # so that a tie that they reach can be named.
        single = rng.random(walkers) < 0.25
        moderate = (abs(np.log10(abs(start.values) + (start.values == 0))) < 2.5).all(axis=0)
        short = moderate & (start.values * 12 == np.rint(start.values * 12)).all(axis=0)
        pools = [np.flatnonzero(pool if pool.any() else ~pool) for pool in (short, moderate, moderate | True)]
        kinds = np.where(single, 0, rng.integers(1, 3, walkers))
        entrants = np.array([np.resize(rng.choice(pools[kind], rng.choice([4, 16, 256])), 256) for kind in kinds])
        scores = self._scores(start, entrants)
        best = entrants[np.arange(walkers), scores.argmin(axis=1)]
        self.values, self.sides, self.scores = start.values[:, best], start.sides[:, best], scores.min(axis=1)
        self.movable = ~single | (np.arange(rows)[:, None] == rng.integers(rows, size=walkers))
        self.trail, self.pace = self.values.copy(), np.full(walkers, 0.3)

    def _scores(self, batch: Batch, columns: Array) -> Array:
        """For each walker, its score at each of its columns of the batch."""
        floats, scores = batch.floats, np.empty(columns.shape)
        for goal in np.unique(self.goals):
            absolute, relative = map(floats.spread, floats.margin(batch.problem.goals[goal]))
            # The logarithm keeps the order of the margins, and bounds them.
            absolute = np.sign(absolute) * (np.log(abs(absolute) + 1e-300) + 700)
            own = self.goals == goal
            scores[own] = np.where(self.relative[own, None], relative[columns[own]], absolute[columns[own]])
        if not batch.feasible.all():
            violation = np.zeros(floats.size)
            for hypothesis in batch.problem.hypotheses:
                broken = floats.state(hypothesis) < HOLDS_IF_TIED
                if broken.any():
                    violation += np.where(broken, 1 + np.arcsinh(abs(floats.margin(hypothesis)[0])), 0)
            scores = np.where(batch.feasible[columns], scores, _INFEASIBLE * (1 + violation[columns]))
        return np.where(np.isnan(scores), np.inf, scores)

    def step(self) -> Batch:
        """Move each walker to the best of its brood, if that is better. Returns all the points that were tried."""
        rng, last = self.rng, self.batch
        rows, walkers = self.values.shape
        parents = np.repeat(np.arange(walkers), _BROOD)
        size, shape = len(parents), (rows, len(parents))
        old = self.values[:, parents]
        pace = np.where(rng.random(size) < 0.15, 10 ** rng.uniform(-3, 1, size), self.pace[parents])
        pace = pace * np.exp(1.2 * rng.standard_normal(size))
        noise = rng.standard_normal(shape)
        noise = pace * np.where(rng.random(size) < 0.15, noise[0], noise)  # some move all the values alike
        whole = np.array([[axis.whole] for axis in last.chart])
        new = np.where(rng.random(size) < 0.7, old * np.exp(noise), old + noise)
        new = np.where(whole & (abs(new - old) < 0.5) & (rng.random(shape) < 0.3), old + np.sign(noise), new)
        moved = (rng.random(shape) < rng.choice([1, 1.5 / (rows + 0.5)], size)) & self.movable[:, parents]
        sides = np.where(moved & (rng.random(size) < 0.5), 0, self.sides[:, parents])
        onward = rng.random(size) < 0.2
        path = (old - self.trail[:, parents]) * np.exp(1.5 * rng.standard_normal(size))
        new = np.where(onward, old + path, np.where(moved, new, old))
        last.floats.budget.spend(250 + rows * size / 10)
        draw = Draw(new, sides, None, rng.random(size) < 0.1)
        self.batch = batch = Batch(last.problem, last.chart, draw, last.floats.summands, last.floats.budget)
        scores = self._scores(batch, np.arange(size).reshape(walkers, _BROOD))
        best, score = scores.argmin(axis=1) + _BROOD * np.arange(walkers), scores.min(axis=1)
        better = score < self.scores
        self.trail += 0.25 * (self.values - self.trail)
        self.values = np.where(better, batch.values[:, best], self.values)
        self.sides = np.where(better, batch.sides[:, best], self.sides)
        self.pace = np.clip(np.where(better, np.where(onward[best], self.pace, pace[best]), self.pace / 4), 1e-16, 10)
        self.scores = np.minimum(score, self.scores)
        return batch

    def ends(self) -> Batch:
        """Where the walkers stand."""
        last = self.batch
        draw = Draw(self.values, self.sides, None, np.ones(len(self.scores), bool))
        return Batch(last.problem, last.chart, draw, last.floats.summands, last.floats.budget)
