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
from .simplex import Floats

PRECISIONS = (10**7, 10**6, 10**5, 10**4, 10**3, 200, 40)
RESOLUTION = 64  # of the lattice
ORTHOGONAL = 0.08  # a vector is accepted below this cosine with the kernel, times the precision


def smaller_face(
    blocks: Sequence[Block], solution: Solution, units: Sequence[Floats], power: float, ideal: Ideal
) -> list[Block] | None:
    """The blocks without the directions whose eigenvalue is below gap**power, or None if there are none."""
    threshold = solution.gap**power
    face = []
    for block, matrix, unit in zip(blocks, solution.matrices, units, strict=True):
        kept = np.flatnonzero(matrix.diagonal() > threshold)
        if not len(kept):
            continue
        smaller = restricted(block, kept.tolist())
        values, vectors = np.linalg.eigh(matrix[np.ix_(kept, kept)])
        if values[0] <= threshold and (found := _rational_range(values, vectors, unit[kept], threshold)) is not None:
            if not found:
                continue
            smaller = make_block(block.product, [combination(smaller.basis, row) for row in found], block.role, ideal)
        face.append(smaller)
    return face if sum(len(b.basis) for b in face) < sum(len(b.basis) for b in blocks) else None


def _rational_range(values: Floats, vectors: Floats, units: Floats, threshold: float) -> list[list[int]] | None:
    nullity = int((values <= threshold).sum())
    # Eigenvalues that tend to 0 slowly blur the kernel unless they are counted in.
    wider = int((values <= np.sqrt(threshold)).sum())
    partial = None
    for count in dict.fromkeys((nullity, wider)):
        previous = None
        kernel = np.linalg.qr(vectors[:, :count] * units[:, None])[0]
        for precision in PRECISIONS:
            found = _orthogonal_vectors(kernel, precision)
            if len(found) == len(values) - count:
                return found
            if partial is None and found and sorted(found) == previous:
                partial = found
            previous = sorted(found)
    return partial


def _orthogonal_vectors(kernel: Floats, precision: int) -> list[list[int]]:
    size = len(kernel)
    lattice = np.hstack([np.eye(size), kernel * precision]) * RESOLUTION
    reduced = fmpz_mat(np.rint(lattice).astype(np.int64).tolist()).lll()
    rows = np.array([int(entry) for entry in reduced.entries()], float).reshape(size, -1)[:, :size] / RESOLUTION
    cosines = np.linalg.norm(rows @ kernel, axis=1) / np.linalg.norm(rows, axis=1)
    accepted = rows[cosines * precision < ORTHOGONAL].astype(np.int64).tolist()
    return [max(row, [-entry for entry in row]) for row in accepted]
