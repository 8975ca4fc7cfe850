"""A primal-dual interior-point method for the homogeneous problem: X >= 0 block diagonal, with A(X) = 0.

The dual asks for S >= 0 in the row space of A. From X = S = I, both residuals shrink in step with <X, S>, so the
iterates stay bounded and tend to a solution of the greatest rank. Steps use Nesterov-Todd scaling, X = R L R' and
S = R'^-1 L R^-1 with L diagonal, and Mehrotra's correction. Blocks of equal size are handled as one array.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .simplex import FloatArray

MAX_ITERATIONS = 40
FINAL_GAP = 1e-12
QR_GAP = 1e-4  # below this, the normal equations lose too many digits


class Solution(NamedTuple):
    matrices: list[FloatArray]
    gap: float  # 0 if the matrices are positive definite and solve the equations
    earlier: Solution | None = None  # an iterate with a gap some hundred times larger


class Group:
    """The blocks of one size. A symmetric matrix is packed as its upper triangle, isometrically."""

    def __init__(self, size: int, members: list[int], starts: FloatArray, rows: FloatArray) -> None:
        self.size, self.members = size, members
        self.upper = np.triu_indices(size)
        self.weights = np.where(self.upper[0] == self.upper[1], 1.0, np.sqrt(2))
        self.spread = np.zeros((size, size), int)
        self.spread[self.upper] = self.spread.T[self.upper] = np.arange(len(self.weights))
        self.places = starts[members].astype(int)[:, None] + np.arange(len(self.weights))
        self.identity = np.eye(size)
        self.data = np.ascontiguousarray(self.unpack(rows).swapaxes(0, 1))  # block, row, i, j
        self.scaling = np.tile(self.identity, (len(members), 1, 1))
        self.spectrum = np.ones((len(members), size))

    def unpack(self, vector: FloatArray) -> FloatArray:
        matrices: FloatArray = (vector[..., self.places] / self.weights)[..., self.spread]
        return matrices

    def pack(self, matrices: FloatArray) -> FloatArray:
        packed: FloatArray = matrices[..., self.upper[0], self.upper[1]] * self.weights
        return packed

    def scaled_columns(self) -> FloatArray:
        """R' A R for each row A, as block, entry, row."""
        blocks, _, size, _ = self.data.shape
        half = (self.data.reshape(blocks, -1, size) @ self.scaling).reshape(self.data.shape)
        full = half.swapaxes(2, 3).reshape(blocks, -1, size) @ self.scaling
        return self.pack(full.reshape(self.data.shape)).swapaxes(1, 2)

    def point(self) -> FloatArray:
        return self.spectrum[:, :, None] * self.identity

    def relative_eigenvalues(self, matrices: FloatArray) -> FloatArray:
        roots = np.sqrt(self.spectrum)
        return np.linalg.eigvalsh(matrices / (roots[:, :, None] * roots[:, None, :])).ravel()

    def move(self, primal: FloatArray, dual: FloatArray) -> None:
        factor = np.linalg.cholesky(self.point() + primal)
        squares, vectors = np.linalg.eigh(factor.swapaxes(1, 2) @ (self.point() + dual) @ factor)
        spectrum = np.sqrt(squares)
        self.scaling, self.spectrum = self.scaling @ factor @ vectors / np.sqrt(spectrum)[:, None, :], spectrum


def solve_homogeneous(
    rows: FloatArray,
    sizes: Sequence[int],
    hopeless: Callable[[dict[int, float]], bool],
    step_allowed: Callable[[], bool],
) -> Solution | None:
    """The rows are orthonormal, over the packed blocks. `hopeless` is shown the blocks of size 1, and may give up."""
    starts = np.cumsum([0.0, *[size * (size + 1) // 2 for size in sizes]])
    groups = [Group(n, [i for i, size in enumerate(sizes) if size == n], starts, rows) for n in sorted(set(sizes))]
    history: list[Solution] = []
    for _ in range(MAX_ITERATIONS):
        scalars = groups[0].scaling[:, 0, 0] ** 2 * groups[0].spectrum[:, 0]
        if hopeless(dict(zip(groups[0].members, scalars.tolist(), strict=True))) or not step_allowed():
            return None
        gap = sum(float((group.spectrum**2).sum()) for group in groups) / sum(sizes)
        if gap < QR_GAP:
            history.append(_solution(groups, [group.point() for group in groups], gap))
        if gap < FINAL_GAP:
            break
        try:
            with np.errstate(divide="raise", invalid="raise", over="raise", under="ignore"):
                project = _projection(groups, rows.shape, gap)
                excess = project([group.point() for group in groups])
                shares = np.concatenate([g.relative_eigenvalues(e) for g, e in zip(groups, excess, strict=True)])
                if shares.min() > 1e-3:  # a positive definite S: only X = 0 is left
                    return None
                if shares.max() < 0.9:
                    return _solution(groups, [g.point() - e for g, e in zip(groups, excess, strict=True)], 0.0)
                if _step(groups, project, excess, gap, 1 / max(shares.max(), 1 - shares.min(), 1)) < 0.02:
                    break
        except (np.linalg.LinAlgError, FloatingPointError):
            break
    earlier = [solution for solution in history if solution.gap > 100 * history[-1].gap]
    return history[-1]._replace(earlier=earlier[-1]) if earlier else None


Projection = Callable[[Sequence[FloatArray]], list[FloatArray]]


def _projection(groups: Sequence[Group], shape: tuple[int, ...], gap: float) -> Projection:
    """The orthogonal projection on the scaled rows."""
    columns = np.empty(shape[::-1])
    for group in groups:
        columns[group.places] = group.scaled_columns()
    if gap < QR_GAP:
        columns = np.linalg.qr(columns)[0]
    inverse = None if gap < QR_GAP else np.linalg.inv(columns.T @ columns)

    def project(blocks: Sequence[FloatArray]) -> list[FloatArray]:
        vector = np.empty(len(columns))
        for group, matrices in zip(groups, blocks, strict=True):
            vector[group.places] = group.pack(matrices)
        image = columns @ (vector @ columns if inverse is None else inverse @ (vector @ columns))
        return [group.unpack(image) for group in groups]

    return project


def _step(
    groups: Sequence[Group], project: Projection, excess: Sequence[FloatArray], gap: float, reach: float
) -> float:
    """One corrected step, and its length. The predictor is dX = -excess, dS = excess - L, and can go `reach` far."""
    centring = min(max((1 - reach) ** 2, 0.02), 0.8)
    targets = []  # dX + dS + (1 - centring) * L
    for group, part in zip(groups, excess, strict=True):
        second_order = part @ (group.point() - part)
        wanted = 2 * centring * gap * group.identity - second_order - second_order.swapaxes(1, 2)
        targets.append(wanted / (group.spectrum[:, :, None] + group.spectrum[:, None, :]) - centring * group.point())
    moves = [
        (target - image - (1 - centring) * part, image - (1 - centring) * (group.point() - part))
        for group, target, image, part in zip(groups, targets, project(targets), excess, strict=True)
    ]
    lowest = min(float(g.relative_eigenvalues(np.array(move)).min()) for g, move in zip(groups, moves, strict=True))
    length = 0.9 / max(-lowest, 0.9)
    for group, (primal, dual) in zip(groups, moves, strict=True):
        group.move(length * primal, length * dual)
    return length


def _solution(groups: Sequence[Group], blocks: Sequence[FloatArray], gap: float) -> Solution:
    found: dict[int, FloatArray] = {}
    for group, matrices in zip(groups, blocks, strict=True):
        found.update(zip(group.members, group.scaling @ matrices @ group.scaling.swapaxes(1, 2), strict=True))
    return Solution([found[index] for index in sorted(found)], gap)
