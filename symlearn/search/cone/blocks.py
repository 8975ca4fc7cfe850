"""The unknowns of a sum of squares: for each product, a Gram matrix over a basis of polynomials.

The goal is a block too, with the product -goal and size 1, so that all the blocks must add up to zero.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from flint import fmpq

from .equalities import Ideal
from .facts import Product
from .sparse import ONE, Sparse, scaled, shifted, times, total

Role = Literal["goal", "positive", "squares"]  # the goal's block must not vanish, nor may all the positive ones


class Block(NamedTuple):
    product: Product
    basis: list[Sparse]
    role: Role
    entries: dict[tuple[int, int], Sparse]  # product * basis[i] * basis[j] for i <= j, row by row


def make_block(product: Product, basis: list[Sparse], role: Role, ideal: Ideal) -> Block:
    entries = {}
    for i, first in enumerate(basis):
        partial = _times(product.polynomial, first)
        for j in range(i, len(basis)):
            entries[i, j] = ideal.normal(_times(partial, basis[j]))
    return Block(product, basis, role, entries)


def _times(polynomial: Sparse, factor: Sparse) -> Sparse:
    if len(factor) == 1 and factor[term := next(iter(factor))] == ONE:
        return shifted(polynomial, term)
    return times(polynomial, factor)


def restricted(block: Block, kept: Sequence[int]) -> Block:
    entries = {(i, j): block.entries[kept[i], kept[j]] for i in range(len(kept)) for j in range(i, len(kept))}
    return Block(block.product, [block.basis[index] for index in kept], block.role, entries)


def pruned(blocks: Sequence[Block]) -> list[Block]:
    """Drop the basis elements that must vanish.

    If a monomial occurs only on diagonals, always with one sign, those entries are zero, and so are their rows.
    For a plain sum of squares, this leaves no more than half the Newton polytope.
    """
    crossings: dict[int, int] = defaultdict(int)
    diagonals: dict[int, list[tuple[int, int, bool]]] = defaultdict(list)
    for number, block in enumerate(blocks):
        for (i, j), entry in block.entries.items():
            for term in entry:
                if i == j:
                    diagonals[term].append((number, i, entry[term] > 0))
                else:
                    crossings[term] += 1
    alive = [set(range(len(block.basis))) for block in blocks]
    pending = list(diagonals)
    while pending:
        term = pending.pop()
        if crossings[term]:
            continue
        users = [user for user in diagonals[term] if user[1] in alive[user[0]]]
        if len({sign for _, _, sign in users}) != 1:
            continue
        for number, i, _ in users:
            alive[number].remove(i)
            entries = blocks[number].entries
            pending += entries[i, i]
            for j in alive[number]:
                for other in entries[(i, j) if i < j else (j, i)]:
                    crossings[other] -= 1
                    if not crossings[other]:
                        pending.append(other)
    return [restricted(block, sorted(kept)) for block, kept in zip(blocks, alive, strict=True) if kept]


def combination(basis: Sequence[Sparse], weights: Sequence[fmpq | int]) -> Sparse:
    return total([scaled(element, fmpq(weight)) for element, weight in zip(basis, weights, strict=True) if weight])
