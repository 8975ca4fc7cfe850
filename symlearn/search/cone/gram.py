"""Find exact Gram matrices for some blocks: solve in floats, move to a smaller face while singular, then round."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import exp2, sqrt

import numpy as np

from .blocks import Block, pruned
from .equalities import Ideal
from .faces import smaller_face
from .facts import Piece
from .interior import Solution, solve_homogeneous
from .rounding import Equations, by_dominance
from .simplex import FloatArray, log_size
from .sparse import ONE, Monomials, Sparse
from .zeros import face_at_zero

MAX_REDUCTIONS = 5
MAX_DOMINANCE_ENTRIES = 400
MAX_BITS = 200  # of a coefficient that is turned into a float
MAX_SCALE_BITS = 120
KERNEL_POWERS = (0.35, 0.75, 0.12)  # an eigenvalue that shrinks faster than gap**power counts as 0


class Budget:
    """Work, estimated from sizes, in units of about a microsecond."""

    def __init__(self, work: int, expired: Callable[[], bool]) -> None:
        self.left = work
        self.expired = expired

    def spend(self, work: int) -> bool:
        """Whether the work may be done."""
        if work > self.left or self.expired():
            return False
        self.left -= work
        return True


class Scales:
    """Typical sizes of the variables: those that bring the terms of each polynomial closest in size."""

    def __init__(self, polynomials: Sequence[Sparse], monomials: Monomials) -> None:
        self.monomials = monomials
        self._sizes: dict[int, float] = {}
        tables = [np.array([[*monomials.unpack(t), log_size(v)] for t, v in p.items()]) for p in polynomials if p]
        table = np.vstack([np.zeros(len(monomials.shifts) + 1), *[table - table.mean(axis=0) for table in tables]])
        logs = np.linalg.lstsq(table[:, :-1], -table[:, -1], rcond=1e-9)[0]
        self._logs = np.where(np.abs(logs) < 2, 0, logs).tolist()

    def of(self, polynomial: Sparse) -> float:
        """The size of the largest term, kept far inside the range of floats."""
        log = max([log_size(value) + self._log_size(term) for term, value in polynomial.items()], default=0.0)
        return exp2(max(-MAX_SCALE_BITS, min(log, MAX_SCALE_BITS)))

    def _log_size(self, monomial: int) -> float:
        if monomial not in self._sizes:
            self._sizes[monomial] = sum(
                [a * b for a, b in zip(self._logs, self.monomials.unpack(monomial), strict=True)]
            )
        return self._sizes[monomial]


class GramSearch:
    def __init__(self, has_goal: bool, strict: bool, ideal: Ideal, scales: Scales, budget: Budget) -> None:
        self.has_goal, self.strict = has_goal, strict
        self.ideal, self.scales, self.budget = ideal, scales, budget

    def solutions(self, blocks: list[Block], reductions: int = 0) -> Iterator[list[Piece]]:
        """Pieces that add up to the goal modulo the ideal. The blocks are pruned."""
        entries = [entry for block in blocks for entry in block.entries.values()]
        if not self._has_roles(blocks) or any(v.height_bits() > MAX_BITS for entry in entries for v in entry.values()):
            return
        height = len({term for entry in entries for term in entry})
        if 8 * _step_work(height, blocks) > self.budget.left:
            return
        if reductions and len(entries) <= MAX_DOMINANCE_ENTRIES and (pieces := by_dominance(blocks, self.strict)):
            yield pieces
        units = [
            np.array([self.scales.of(element) for element in block.basis])
            * sqrt(self.scales.of(block.product.polynomial))
            for block in blocks
        ]
        rows = self._orthonormal_rows(blocks, units)
        if len(entries) - len(rows) <= 1:
            if len(entries) > len(rows) and (pieces := determined(blocks)):
                yield pieces
            return
        work = _step_work(len(rows), blocks)
        sizes = [len(block.basis) for block in blocks]
        solution = solve_homogeneous(rows, sizes, lambda s: self._hopeless(blocks, s), lambda: self.budget.spend(work))
        if solution is None:
            return
        if not solution.gap:
            yield from self._rounded(blocks, solution, units, not reductions)
        elif reductions < MAX_REDUCTIONS:
            for face in self._faces(blocks, solution, units, self.has_goal and not reductions):
                yield from self.solutions(face, reductions + 1)

    def _has_roles(self, blocks: Sequence[Block]) -> bool:
        roles = {block.role for block in blocks}
        return ("goal" in roles or not self.has_goal) and ("positive" in roles or not self.strict)

    def _hopeless(self, blocks: Sequence[Block], scalars: dict[int, float]) -> bool:
        if self.has_goal and scalars[0] < 1e-6:
            return True
        margin = sum(value for number, value in scalars.items() if blocks[number].role == "positive")
        return self.strict and margin < 1e-9

    def _orthonormal_rows(self, blocks: Sequence[Block], units: Sequence[FloatArray]) -> FloatArray:
        places: dict[int, int] = {}
        entries = [entry for block in blocks for entry in block.entries.values()]
        rows = [places.setdefault(term, len(places)) for entry in entries for term in entry]
        columns = np.repeat(np.arange(len(entries)), [len(entry) for entry in entries])
        matrix = np.zeros((len(places), len(entries)))
        matrix[rows, columns] = [float(value) for entry in entries for value in entry.values()]
        matrix *= [
            (1 if i == j else sqrt(2)) / (unit[i] * unit[j])
            for block, unit in zip(blocks, units, strict=True)
            for i, j in block.entries
        ]
        matrix /= np.abs(matrix).max(axis=1, keepdims=True)
        _, values, basis = np.linalg.svd(matrix, full_matrices=False)
        independent: FloatArray = basis[values > 1e-12 * values.max(initial=0)]
        return independent

    def _faces(
        self, blocks: Sequence[Block], solution: Solution, units: Sequence[FloatArray], monomial: bool
    ) -> Iterator[list[Block]]:
        tried = []
        for power in KERNEL_POWERS:
            if not self.budget.spend(sum(30 + 8 * len(block.basis) ** 2 for block in blocks) * 4):
                return
            face = smaller_face(blocks, solution, units, power, self.ideal)
            if face is not None and (sizes := [len(block.basis) for block in face]) not in tried:
                tried.append(sizes)
                yield pruned(face)
            if monomial and power == KERNEL_POWERS[0] and (face := face_at_zero(blocks, solution, units, self.ideal)):
                yield pruned(face)

    def _rounded(
        self, blocks: Sequence[Block], solution: Solution, units: Sequence[FloatArray], shorten: bool
    ) -> Iterator[list[Piece]]:
        small = sum(len(block.entries) for block in blocks) <= MAX_DOMINANCE_ENTRIES
        if shorten and small and (pieces := by_dominance(blocks, self.strict)):
            yield pieces
        equations = Equations(blocks)
        matrices = solution.matrices
        if self.has_goal:
            matrices = [matrix * (units[0][0] ** 2 / matrices[0][0, 0]) for matrix in matrices]
        for chosen in equations.roundings(matrices, units):
            if self.budget.expired():
                return
            if pieces := equations.solve(chosen):
                yield pieces


def determined(blocks: Sequence[Block]) -> list[Piece] | None:
    """The solution, if the equations leave only its scale free."""
    equations = Equations(blocks)
    if len(equations.free) != 1:
        return None
    _, i, j = key = equations.free[0]
    return equations.solve({key: ONE}) or (None if i == j else equations.solve({key: -ONE}))


def _step_work(height: int, blocks: Sequence[Block]) -> int:
    sizes = [len(block.basis) for block in blocks]
    entries = sum(len(block.entries) for block in blocks)
    return 100 + 170 * len(set(sizes)) + 3 * len(sizes) + height * entries * (height + 150) // 7_000
