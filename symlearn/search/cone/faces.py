"""Facial reduction: when every Gram matrix is singular, find a smaller rational basis on which one is definite.

The new basis is made of whole vectors orthogonal to the numerical kernel. Lattice reduction finds short ones, also
when the kernel is irrational: a rational certificate must then vanish on its conjugates too.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from flint import fmpz_mat

from .blocks import Block, combination, make_block, restricted
from .equalities import Ideal
from .interior import Solution
from .simplex import FloatArray

PRECISIONS = (10**7, 10**6, 10**5, 10**4, 10**3, 200, 40)
RESOLUTION = 64  # of the lattice
ORTHOGONAL = 0.08  # a vector is accepted below this cosine with the kernel, times the precision
CERTAIN = 1e-4
CREDIBLE = 0.02

Rows = list[list[int]]


def smaller_face(
    blocks: Sequence[Block], solution: Solution, units: Sequence[FloatArray], power: float, ideal: Ideal
) -> list[Block] | None:
    """The blocks without the directions that shrink faster than gap**power, or None if there are none."""
    if solution.earlier is None:
        return None
    shrinkage = (solution.gap / solution.earlier.gap) ** power
    face = []
    for block, matrix, before, unit in zip(blocks, solution.matrices, solution.earlier.matrices, units, strict=True):
        kept = np.flatnonzero(matrix.diagonal() > shrinkage * before.diagonal())
        if not len(kept):
            continue
        smaller = restricted(block, kept.tolist())
        values, vectors = np.linalg.eigh(matrix[np.ix_(kept, kept)])
        previous = np.linalg.eigvalsh(before[np.ix_(kept, kept)])
        # Eigenvalues that tend to 0 slowly blur the kernel unless they are counted in.
        nullities = [int((values < ratio * previous).sum()) for ratio in (shrinkage, shrinkage**0.4)]
        if nullities[0] and (found := _rational_range(vectors * unit[kept, None], nullities)):
            smaller = make_block(block.product, [combination(smaller.basis, row) for row in found], block.role, ideal)
        face.append(smaller)
    return face if sum(len(b.basis) for b in face) < sum(len(b.basis) for b in blocks) else None


def _rational_range(vectors: FloatArray, nullities: Sequence[int]) -> Rows | None:
    """Whole vectors orthogonal to the first few columns: a full set if one is credible, else one that is stable."""
    full: list[tuple[float, Rows]] = []
    stable: list[Rows] = []
    for nullity in dict.fromkeys(nullities):
        kernel = np.linalg.qr(vectors[:, :nullity])[0]
        previous: Rows = []
        for precision in PRECISIONS:
            found = sorted(_orthogonal_vectors(kernel, precision))
            if found and len(found) == len(vectors) - nullity:
                full.append((_chance(np.array(found, float), kernel), found))
                if full[-1][0] < CERTAIN:
                    return found
            if found and found == previous:
                stable.append(found)
            previous = found
    if full and (min(full)[0] < CREDIBLE or not stable):
        return min(full)[1]
    return max(stable, key=len, default=None)


def _chance(rows: FloatArray, kernel: FloatArray) -> float:
    """The volume of the rows times their error. By Dirichlet's theorem, any kernel has rows that bring it near 1."""
    error = (np.linalg.norm(rows @ kernel, axis=1) / np.linalg.norm(rows, axis=1)).max()
    return float(error * np.linalg.svd(rows, compute_uv=False).prod())


def _orthogonal_vectors(kernel: FloatArray, precision: int) -> Rows:
    size = len(kernel)
    lattice = np.hstack([np.eye(size), kernel * precision]) * RESOLUTION
    reduced = fmpz_mat(np.rint(lattice).astype(np.int64).tolist()).lll()
    rows = np.array([int(entry) for entry in reduced.entries()], float).reshape(size, -1)[:, :size] / RESOLUTION
    cosines = np.linalg.norm(rows @ kernel, axis=1) / np.linalg.norm(rows, axis=1)
    accepted = rows[cosines * precision < ORTHOGONAL].astype(np.int64).tolist()
    return [max(row, [-entry for entry in row]) for row in accepted]
