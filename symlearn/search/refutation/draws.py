"""Seeded draws of points: short numbers, the claim's own constants, all scales, near-ties, and grids of integers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from ..numerics.floats import Array
from ..numerics.solving import Root
from .batch import Batch, Draw
from .chart import Chart
from .problem import Problem

_SHORT = np.array(
    [1, 0, 2, 1 / 2, 3, 4, 1 / 4, 1 / 3, 5, 10, 3 / 2, 1 / 10, 3 / 4, 2 / 3, 8, 6, 16, 9 / 10, 7, 100, 0.01]
)
_FIRST_SIZE = 768
_LENGTHS = (100, 300, 1000, 3000, 10_000, 25_000, 100_000)


def _short(rng: Generator, shape: tuple[int, int], reach: Array) -> Array:
    return _SHORT[(rng.random(shape) * reach).astype(np.intp)]


def _mixture(rng: Generator, shape: tuple[int, int], decades: list[float]) -> Array:
    """Each point has a spread of its own, in decades; some of its values are short or moderate all the same."""
    spread = rng.choice(decades, shape[1]) * np.ones(shape)
    spread = np.where(rng.random(shape) < 0.3, np.minimum(spread, 1), spread)
    values = 10 ** (spread * rng.uniform(-1, 1, shape))
    return np.where(rng.random(shape) < 0.2, _short(rng, shape, len(_SHORT)), values)


def _draw(rng: Generator, values: Array) -> Draw:
    """Add signs, copies and near-copies of other values, and wishes for bounds."""
    rows, size = shape = values.shape
    values = np.where(rng.random(shape) < rng.choice([0, 0.25, 0.6], size), -values, values)
    folded = rng.random(shape) < 0.3
    for row in range(1, rows):
        offset = rng.choice([-1, 0, 1], size) * 10 ** -rng.uniform(0.5, 4, size)
        copied, source = (
            rng.random(size) < rng.choice([0, 0.1, 0.5], size),
            (rng.integers(row, size=size), np.arange(size)),
        )
        values[row] = np.where(copied, values[source] * (1 + offset), values[row])
        folded[row] = np.where(copied, folded[source], folded[row])
    sides = rng.choice(np.array([-1, 0, 1], np.int8), shape, p=[0.18, 0.7, 0.12])
    return Draw(values, sides, folded, rng.random(size) < 0.2)


def _small_grid(rows: int, size: int, steps: Array) -> Array:
    """All choices from the first few steps, as many as fit, repeated to fill the size."""
    base = min(len(steps), max(2, int(size ** (1 / max(rows, 1)) + 1e-9)))
    digits, number = np.empty((rows, size), np.intp), np.arange(size)
    for row in range(rows):
        number, digits[row] = np.divmod(number, base)
    return steps[digits]


@lru_cache(maxsize=32)
def first_draw(rows: int) -> Draw:
    """A small draw that is the same for all claims with this many variables."""
    rng, third = np.random.default_rng(0), (rows, _FIRST_SIZE // 3)
    short = _short(rng, third, rng.choice([4, 10, len(_SHORT)], third[1]))
    draw = _draw(rng, np.hstack([short, _mixture(rng, third, [0.5, 1]), _mixture(rng, third, [1, 2, 3, 6, 30, 100])]))
    steps = np.array([1, 0, 2, -1, 1 / 2, 3, -2, 4, -1 / 2, -3, 5, 6, 7, 8, 9, 10, 1 / 3, 1 / 4, 1 / 10, 3 / 2])
    grid = _small_grid(rows, 128, steps)
    plain = np.zeros(grid.shape, np.int8)
    return Draw(
        np.hstack([grid, draw.values]),
        np.hstack([plain, draw.sides]),
        np.hstack([plain != 0, np.asarray(draw.folded)]),
        np.concatenate([grid.sum(axis=0) < 0, draw.loose]),
    )


def wide_draw(problem: Problem, chart: Chart, constants: Array, rng: Generator, size: int) -> Draw:
    shape = len(chart), size
    values = _mixture(rng, shape, [0.3, 0.5, 1, 1, 1.5, 2, 3, 5, 10, 30, 150])
    for row, axis in enumerate(chart):
        if axis.whole:
            values[row] = np.where(values[row] < 0.3, 1 / (values[row] + (values[row] == 0)), values[row])
        if axis.variable in problem.limits:
            values[row] = np.where(values[row] > 1e5, 10 ** rng.uniform(0, 5, size), values[row])
    if len(constants):
        near = rng.choice(constants, shape) ** rng.choice([1, 1, 1, -1, 2, 0.5], shape) + rng.choice(
            [0, 0, 1, -1], shape
        )
        values = np.where((rng.random(shape) < 0.08) & np.isfinite(near), near, values)
    values[:, : size // 6] = _short(rng, (len(chart), size // 6), rng.choice([5, 12, len(_SHORT)], size // 6))
    return _draw(rng, values)


def integer_draw(chart: Chart, rng: Generator, size: int) -> Draw:
    """Every small value of the integer variables, counted from their bounds; the real ones are moderate."""
    whole = [row for row, axis in enumerate(chart) if axis.whole]
    draw = _draw(rng, _mixture(rng, (len(chart), size), [0.5, 1, 2]))
    counts = np.arange(size, dtype=float)
    grid = _small_grid(len(whole), size, counts)
    draw.sides[whole] = 0
    for row, steps in zip(whole, grid, strict=True):
        unbounded = not chart[row].constraints
        draw.values[row] = np.ceil(steps / 2) * (-1) ** steps if unbounded else steps
    return draw


def long_draws(batch: Batch, rng: Generator) -> Iterator[Draw]:
    """Ever fewer points of the batch, with ever longer sums: a large draw leaves room for short ones only."""
    rows = [row for row, axis in enumerate(batch.chart) if axis.variable in batch.problem.limits]
    moderate = np.flatnonzero(batch.feasible & (abs(np.log10(abs(batch.values) + (batch.values == 0))) < 3).all(axis=0))
    for length in _LENGTHS if rows and len(moderate) else ():
        size = batch.floats.summands // (length + 1)
        if not size:
            return
        columns = rng.choice(moderate, size)
        values, sides = batch.values[:, columns], batch.sides[:, columns]
        stretched = rng.random((len(rows), size)) < max(0.6, 1 / len(rows))
        values[rows], sides[rows] = np.where(stretched, length, values[rows]), np.where(stretched, 0, sides[rows])
        yield Draw(values, sides, None, np.zeros(size, bool))


def onto_roots(batch: Batch, roots: list[tuple[int, Root]], rng: Generator) -> Draw:
    """The same points, each with one variable moved onto a root of a locus, or close to it."""
    size = batch.floats.size
    values, sides, choice = batch.values.copy(), batch.sides.copy(), rng.integers(len(roots), size=size)
    offset = 1 + rng.choice([-1, 0, 1], size) * 10 ** -rng.uniform(0, 8, size)
    for number, (row, root) in enumerate(roots):
        value = batch.floats.value(root.value)[0] * offset
        moved = (choice == number) & np.isfinite(value)
        values[row], sides[row] = np.where(moved, value, values[row]), np.where(moved, 0, sides[row])
    return Draw(values, sides, None, rng.random(size) < 0.2)
