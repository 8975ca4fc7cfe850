"""Many points in floats, moved into the bounds of a chart, and what the claim does at each."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..numerics.budget import Budget
from ..numerics.floats import Array, Floats
from ..numerics.states import HOLDS_IF_TIED, UNKNOWN
from .chart import Axis, Chart, Constraint
from .problem import Problem

_NUDGE = 1e-9  # how far inside a strict bound a point is put, relative to the bound
_OPEN: tuple[Array, Array, Array] = (-np.inf, np.inf, 0.0)
_NONE: Array = np.nan


class Draw(NamedTuple):
    """Wishes for points. The first three have a row for each axis of a chart and a column for each point."""

    values: Array
    sides: Array  # -1 to sit on the lower bound, 1 on the upper, 0 for neither
    folded: Array | None  # where set, the value is a distance from a bound; if None, stray values stop at the bound
    loose: Array  # points that heed only plain constraints, since the roots of others may hide a part of the region


class Batch:
    def __init__(self, problem: Problem, chart: Chart, draw: Draw, summands: int, budget: Budget) -> None:
        self.problem, self.chart = problem, chart
        self.floats = floats = Floats(len(draw.loose), summands, budget)
        self.values, self.sides = np.empty_like(draw.values), np.zeros_like(draw.sides)
        for row, axis in enumerate(chart):
            self._place(row, axis, draw)
            budget.spend((1 + len(axis.constraints)) * (25 + floats.size / 40))
        self.assumed = floats.spread(floats.state(problem.assumption))
        self.concluded = floats.spread(floats.state(problem.conclusion))
        self.feasible = self.assumed >= HOLDS_IF_TIED

    def _place(self, row: int, axis: Axis, draw: Draw) -> None:
        x, side = draw.values[row], draw.sides[row]
        error: Array = np.float64(0)
        if axis.whole:
            x = np.rint(x)
        if axis.constraints:
            low, high, slack = self._bounds(axis, x, draw.loose)
            if draw.folded is not None:
                inside = _fold(draw.values[row], low, high, axis.whole)
                x = np.where((draw.folded[row] | (x < low) | (x > high)) & np.isfinite(inside), inside, x)
            below = (x <= low) | ((side < 0) & (low > -np.inf))
            above = (x >= high) | ((side > 0) & (high < np.inf))
            x = np.where(below, low, np.where(above, high, x))
            self.sides[row] = np.where(below, -1, above)
            if not axis.whole:
                error = np.where(below | above, slack, 0)
        self.values[row] = x
        self.floats.known[axis.variable] = x, error

    def _bounds(self, axis: Axis, x: Array, loose: Array) -> tuple[Array, Array, Array]:
        """The lower and the upper bound, and their error."""
        low, high, slack = _OPEN
        for constraint in axis.constraints:
            below, above, error = self._interval(constraint, axis.whole, x, low, high)
            if not (constraint.plain or constraint.equation):
                below, above = np.where(loose, np.nan, below), np.where(loose, np.nan, above)
            if not constraint.strict:
                slack = np.where((below > low) | (above < high), np.fmax(slack, error), slack)
            low, high = np.fmax(low, below), np.fmin(high, above)
        return low, high, slack

    def _interval(self, constraint: Constraint, whole: bool, x: Array, low: Array, high: Array) -> tuple[Array, ...]:
        """Of two separate parts that satisfy a constraint, this takes the one nearer to x. Nan is no bound."""
        below = above = slack = _NONE
        for root in constraint.roots:
            value, error = self.floats.value(root.value)
            value, slack = value + 0 * error, np.fmax(slack, error)
            if constraint.equation:
                value = np.rint(value) if whole else value
                below = above = np.where(np.isnan(below) | (abs(value - x) < abs(below - x)), value, below)
                continue
            sign = root.sign
            for factor in root.factors:
                sign = sign * np.sign(self.floats.value(factor)[0])
            if whole:
                value = sign * (
                    np.floor(sign * value + error) + 1 if constraint.strict else np.ceil(sign * value - error)
                )
            elif constraint.strict:
                value = value + sign * (4 * error + _NUDGE * abs(value) + 1e-100 * (value == 0))
            if root.factors:
                below, above = (
                    np.fmax(below, np.where(sign > 0, value, np.nan)),
                    np.fmin(above, np.where(sign < 0, value, np.nan)),
                )
            elif sign > 0:
                below = np.fmax(below, value)
            else:
                above = np.fmin(above, value)
        if len(constraint.roots) > 1:
            apart, upper = below > above, np.clip(x, low, high) > (below + above) / 2
            below, above = np.where(apart & ~upper, np.nan, below), np.where(apart & upper, np.nan, above)
        return below, above, slack

    def failing(self) -> Array:
        return self.feasible & (self.concluded < UNKNOWN)

    def simplest(self, chosen: Array, count: int) -> list[tuple[float, ...]]:
        """Distinct points among the chosen ones, those with short numbers first."""
        values = self.values[:, chosen]
        if not values.shape[1]:
            return []
        size = abs(np.log2(abs(values) + (values == 0)))
        sixtieths = values * 60
        odd = (abs(sixtieths - np.rint(sixtieths)) > 1e-12) | (size > 30)
        cost = (size + 6 * odd + (values != np.rint(values)) + 0.7 * (values < 0) + 0.5 * (values != 0)).sum(axis=0)
        points: dict[tuple[float, ...], None] = {}
        for column in np.argsort(cost, kind="stable")[: 40 * count]:
            if len(points) == count or not cost[column] < np.inf:
                break
            points[tuple(values[:, column].tolist())] = None
        return list(points)


def _fold(value: Array, low: Array, high: Array, whole: bool) -> Array:
    """Map the line into the bounds: small values land near a bound, and their sign says near which."""
    size = abs(value)
    part = (high - low) * (size / (1 + size))
    inside = np.where(
        low > -np.inf,
        np.where(high < np.inf, np.where(value < 0, high - part, low + part), low + size),
        high - size,
    )
    return np.rint(inside) if whole else inside
