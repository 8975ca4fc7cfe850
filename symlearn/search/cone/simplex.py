"""Exact nonnegative solutions of linear systems: HiGHS picks the columns, rational arithmetic finds the values."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import log2

import highspy
import numpy as np
from flint import fmpq, fmpq_mat
from numpy.typing import NDArray

from .sparse import Sparse, scaled

FloatArray = NDArray[np.float64]

MAX_FLOAT_ITERATIONS = 2_000
MAX_EXACT_ENTRIES = 4_000  # of a tableau
MAX_EXACT_PIVOTS = 80
MAX_EXACT_BITS = 200_000  # entries of a tableau, times the length of its longest coefficient
MODEST_BITS = 10  # systems with coefficients this short need no scaling
DELICATE_BITS = 30  # from here on, floats may miss a solution


def solve_nonnegative(
    columns: Sequence[Sparse], free: Sequence[bool], costs: Sequence[float], target: Sparse
) -> dict[int, fmpq] | None:
    """Weights, by column, with sum(weight * column) == target. Only the free ones may be negative."""
    rows: dict[int, int] = {}
    indices = [rows.setdefault(key, len(rows)) for column in (*columns, target) for key in column]
    values = [value for column in (*columns, target) for value in column.values()]
    height = max([value.height_bits() for value in values], default=0)
    lengths = [len(column) for column in (*columns, target)]
    entries = np.array([float(v) for v in values]) if height <= MODEST_BITS else _balance(values, indices, lengths)
    support = _float_support(entries, indices, lengths, len(rows), free, costs)
    if support is not None:
        weights = solve_linear([columns[index] for index in support], target)
        if weights is not None and all(value > 0 or free[support[place]] for place, value in weights.items()):
            return {support[place]: value for place, value in weights.items()}
    size = len(rows) * len(columns)
    doubtful = support is not None or (height >= DELICATE_BITS and 4 * size <= MAX_EXACT_ENTRIES)
    if doubtful and size <= MAX_EXACT_ENTRIES and size * height <= MAX_EXACT_BITS:
        return _exact_simplex(columns, free, target)
    return None


def solve_linear(columns: Sequence[Sparse], target: Sparse) -> dict[int, fmpq] | None:
    """Nonzero weights of any sign with sum(weight * column) == target, preferring the first columns."""
    reduced, rank = as_matrix([*columns, target]).rref()
    weights = {}
    pivot = 0
    for row in range(rank):
        while not reduced[row, pivot]:
            pivot += 1
        if pivot == len(columns):
            return None
        if value := reduced[row, len(columns)]:
            weights[pivot] = value
    return weights


def as_matrix(columns: Sequence[Sparse]) -> fmpq_mat:
    rows = {key: row for row, key in enumerate({key: None for column in columns for key in column})}
    matrix = fmpq_mat(len(rows), len(columns))
    for place, column in enumerate(columns):
        for key, value in column.items():
            matrix[rows[key], place] = value
    return matrix


def log_size(value: fmpq) -> float:
    """log2 |value|, also beyond the range of floats."""
    return log2(abs(int(value.p))) - log2(int(value.q))


def _balance(values: Sequence[fmpq], indices: Sequence[int], lengths: Sequence[int]) -> FloatArray:
    """The entries after scaling rows and columns to a geometric mean near 1.

    They stay above 1e-9, under which HiGHS drops an entry, and under 1e15, over which it refuses the model.
    """
    sizes = np.array([log_size(value) for value in values])
    rows, columns = np.array(indices), np.repeat(np.arange(len(lengths)), lengths)
    groups = [(group, np.bincount(group).clip(1)) for group in (columns, rows)]
    for group, counts in groups * 4:
        sizes -= (np.bincount(group, sizes) / counts)[group]
    entries: FloatArray = np.copysign(np.exp2(sizes.clip(-28, 40)), [1.0 if value > 0 else -1.0 for value in values])
    return entries


@cache
def _solver() -> highspy.Highs:
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")
    solver.setOptionValue("solver", "simplex")
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("simplex_iteration_limit", MAX_FLOAT_ITERATIONS)
    return solver


def _float_support(
    entries: FloatArray,
    indices: Sequence[int],
    lengths: Sequence[int],
    height: int,
    free: Sequence[bool],
    costs: Sequence[float],
) -> list[int] | None:
    """The columns that a floating-point solution uses, the largest first. The last column given is the target."""
    width, count = len(free), len(indices) - lengths[-1]
    rows = np.array(indices, np.int32)
    target = np.zeros(height)
    target[rows[count:]] = entries[count:]
    starts = np.array([0, *accumulate(lengths[:-1])], np.int32)
    lower = np.array([-np.inf if is_free else 0.0 for is_free in free])
    prices = np.array([0.0 if is_free else cost for is_free, cost in zip(free, costs, strict=True)])
    layout = (int(highspy.MatrixFormat.kColwise), int(highspy.ObjSense.kMinimize), 0.0)
    bounds = (lower, np.full(width, np.inf), target, target)
    matrix = (starts, rows[:count], entries[:count])
    solver = _solver()
    passed = solver.passModel(width, height, count, *layout, prices, *bounds, *matrix, np.zeros(width, np.int32))
    if passed == highspy.HighsStatus.kError:
        return None
    # All solvers of a process must ask for the same number of threads, and other code may have come first. 0 is any.
    if solver.run() == highspy.HighsStatus.kError:
        solver.setOptionValue("threads", 0)
        solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    solution = solver.getSolution().col_value
    return sorted([index for index, value in enumerate(solution) if value], key=lambda index: -abs(solution[index]))


def _exact_simplex(columns: Sequence[Sparse], free: Sequence[bool], target: Sparse) -> dict[int, fmpq] | None:
    """The first phase of the simplex method, with Bland's rule."""
    signed = [(index, side) for index, is_free in enumerate(free) for side in ((1, -1) if is_free else (1,))]
    start = as_matrix([*[scaled(columns[index], fmpq(side)) for index, side in signed], target])
    rows = [[-value for value in row] if row[-1] < 0 else row for row in start.tolist()]
    height, width = len(rows), len(signed)
    tableau = fmpq_mat([*rows, [sum(column, fmpq(0)) for column in zip(*rows, strict=True)]])
    basis = [-1 - row for row in range(height)]  # negative for the artificial columns
    for _ in range(MAX_EXACT_PIVOTS):
        if not tableau[height, width]:
            values = [(basis[row], tableau[row, width]) for row in range(height)]
            return {signed[place][0]: value * signed[place][1] for place, value in values if value}
        entering = next((place for place in range(width) if tableau[height, place] > 0), None)
        if entering is None:
            return None
        column = [tableau[row, entering] for row in range(height + 1)]
        ratios = [(tableau[row, width] / column[row], basis[row], row) for row in range(height) if column[row] > 0]
        leaving = min(ratios)[2]
        pivot_row = fmpq_mat([[tableau[leaving, place] for place in range(width + 1)]]) / column[leaving]
        column[leaving] -= 1
        tableau -= fmpq_mat(height + 1, 1, column) * pivot_row
        basis[leaving] = entering
    return None
