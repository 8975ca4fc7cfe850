"""Farkas' alternative in exact arithmetic: the first phase of the simplex method, with Bland's rule."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq

from .vectors import Vector


def alternative(columns: Sequence[Vector], target: Vector) -> tuple[bool, Vector]:
    """(True, x) with x >= 0 and sum(x*columns) == target; or (False, y) with y.column <= 0 < y.target.

    The target has no negative entry.
    """
    height, width = len(target), len(columns)
    rows = [
        [*(column[i] for column in columns), *(fmpq(int(i == j)) for j in range(height)), target[i]]
        for i in range(height)
    ]
    basis = list(range(width, width + height))
    prices = [sum(entries, fmpq(0)) for entries in zip(*rows, strict=True)]  # y times the tableau, for y = (1, ..., 1)
    while (entering := next((j for j in range(width) if prices[j] > 0), None)) is not None:
        _, _, leaving = min((row[-1] / row[entering], basis[i], i) for i, row in enumerate(rows) if row[entering] > 0)
        pivot = [entry / rows[leaving][entering] for entry in rows[leaving]]
        *rows, prices = ([a - row[entering] * b for a, b in zip(row, pivot, strict=True)] for row in (*rows, prices))
        rows[leaving], basis[leaving] = pivot, entering
    if prices[-1] > 0:
        return False, tuple(prices[width:-1])
    values = {column: row[-1] for column, row in zip(basis, rows, strict=True)}
    return True, tuple(values.get(j, fmpq(0)) for j in range(width))
