"""From blocks, and perhaps approximate Gram matrices, to an exact sum of squares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import floor, log10, sqrt

from flint import fmpq, nmod_mat

from .blocks import Block, combination
from .facts import Piece
from .simplex import FloatArray, solve_linear, solve_nonnegative
from .sparse import ONE, Sparse, scaled, total

PRIME = 2**61 - 1
GRIDS = (1, 12, 240, 10**4, 10**6, 10**9, 10**13)
MAX_BITS = 4_000  # of a pivot
POSITIVITY = -1  # the row that adds up the positive blocks

Unknown = tuple[int, int, int]  # block, i, j


def by_dominance(blocks: Sequence[Block], strict: bool) -> list[Piece] | None:
    """A short certificate with only the squares of b, b + c and b - c for b, c in a basis."""
    columns, roots = [], []
    for block in blocks:
        for (i, j), entry in block.entries.items():
            for side in (0,) if i == j else (1, -1):
                parts = [block.entries[i, i], block.entries[j, j], scaled(entry, fmpq(2 * side))] if side else [entry]
                columns.append(total([*parts, {POSITIVITY: ONE} if block.role == "positive" else {}]))
                roots.append((block, i, j, side))
    # As for products: the goal has the weight 1 + t, and the positive blocks 1 + s.
    has_goal = blocks[0].role == "goal"
    target = total([scaled(columns[0], -ONE) if has_goal else {}, {POSITIVITY: ONE} if strict else {}])
    columns.append({POSITIVITY: -ONE})
    weights = solve_nonnegative(columns, [False] * len(columns), [1.0] * len(columns), target)
    if weights is None:
        return None
    scale = ONE + weights.pop(0, 0) if has_goal else ONE
    return [
        Piece(weights[index] / scale, 0, block.product.facts, combination([block.basis[i], block.basis[j]], [1, side]))
        for index, (block, i, j, side) in enumerate(roots)
        if index in weights
    ]


class Equations:
    """The entries of the Gram matrices. Some are chosen freely, and the others, the pivots, then solved for."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.columns = {(n, i, j): entry for n, block in enumerate(blocks) for (i, j), entry in block.entries.items()}
        # Short columns make short numbers. The goal comes last so that it stays free.
        order = sorted(self.columns, key=lambda key: (blocks[key[0]].role == "goal", len(self.columns[key])))
        self.pivots = [order[place] for place in _independent([self.columns[key] for key in order])]
        self.free = sorted(self.columns.keys() - self.pivots)

    def solve(self, chosen: dict[Unknown, fmpq]) -> list[Piece] | None:
        """The values off the diagonal are twice the entries of the matrices."""
        target = total([scaled(self.columns[key], -value) for key, value in chosen.items() if value])
        weights = solve_linear([self.columns[key] for key in self.pivots], target)
        if weights is None:
            return None
        values = chosen | {self.pivots[place]: value for place, value in weights.items()}
        scale = values.get((0, 0, 0), fmpq(0)) if self.blocks[0].role == "goal" else ONE
        if scale <= 0:
            return None
        pieces: list[Piece] = []
        for number, block in enumerate(self.blocks):
            gram = {(i, j): values.get((number, i, j), 0) / (scale if i == j else 2 * scale) for i, j in block.entries}
            squares = [] if block.role == "goal" else _complete_squares(gram, block.basis)
            if squares is None:
                return None
            pieces += [Piece(weight, 0, block.product.facts, root) for weight, root in squares]
        return pieces

    def roundings(self, matrices: Sequence[FloatArray], units: Sequence[FloatArray]) -> Iterator[dict[Unknown, fmpq]]:
        """Ever finer values for the free entries. The matrices are for the bases divided by `units`."""
        for grid in GRIDS:
            chosen = {}
            for number, i, j in self.free:
                matrix, unit = matrices[number], float(units[number][i] * units[number][j])
                reach = sqrt(abs(matrix[i, i] * matrix[j, j])) / unit
                step = fmpq(10) ** floor(log10(reach or 1.0) + 0.3) / grid
                chosen[number, i, j] = round(matrix[i, j] * (1 if i == j else 2) / unit / float(step)) * step
            yield chosen


def _independent(columns: Sequence[Sparse]) -> list[int]:
    """The columns that do not depend on earlier ones, modulo a prime."""
    rows = {term: row for row, term in enumerate({term: None for column in columns for term in column})}
    matrix = nmod_mat(len(rows), len(columns), PRIME)
    for place, column in enumerate(columns):
        for term, value in column.items():
            matrix[rows[term], place] = int(value.p) * pow(int(value.q) % PRIME or 1, -1, PRIME)
    reduced, rank = matrix.rref()
    pivots: list[int] = []
    for place in range(len(columns)):
        if len(pivots) < rank and int(reduced[len(pivots), place]):
            pivots.append(place)
    return pivots


def _complete_squares(gram: dict[tuple[int, int], fmpq], basis: Sequence[Sparse]) -> list[tuple[fmpq, Sparse]] | None:
    """L D L' as weights and roots, or None if the matrix, given by its upper triangle, is not semidefinite."""
    squares = []
    size = len(basis)
    for i in range(size):
        pivot, row = gram[i, i], {j: gram[i, j] for j in range(i, size) if gram[i, j]}
        if not row:
            continue
        if pivot <= 0 or pivot.height_bits() > MAX_BITS:
            return None
        ratios = {j: value / pivot for j, value in row.items()}
        squares.append((pivot, combination([basis[j] for j in ratios], list(ratios.values()))))
        for j, k in combinations_with_replacement(list(row)[1:], 2):
            gram[j, k] -= ratios[j] * row[k]
    return squares
