"""A network as blocks of units that are wired alike, so that a wide layer costs no more than a narrow one.

Between activations, each value is an affine function of earlier units. All that is kept is which units it may read.
The graph that results, with every weight and bias free, can compute whatever the original network can.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from .layout import Layout, Pieces


@dataclass(frozen=True)
class Run:
    """Values side by side. Each reads every unit of the dense blocks, and value j reads unit j + offset of a link."""

    width: int
    dense: frozenset[Block] = frozenset()
    links: frozenset[tuple[Block, int]] = frozenset()

    @property
    def blocks(self) -> frozenset[Block]:
        return self.dense | {block for block, _ in self.links}

    @property
    def fan_in(self) -> int:
        return sum(block.width for block in self.dense) + sum(block not in self.dense for block, _ in self.links)


@dataclass(frozen=True, eq=False)
class Block:
    """Units that apply one activation to a run of values. Inputs, and the output, have none."""

    reads: Run = field(repr=False)
    activation: Pieces | None
    layer: int

    @staticmethod
    def on(run: Run, activation: Pieces | None = None) -> Block:
        return Block(run, activation, max((block.layer + 1 for block in run.blocks), default=0))

    @property
    def width(self) -> int:
        return self.reads.width

    @property
    def values(self) -> Run:
        return Run(self.width, links=frozenset({(self, 0)}))


Values = tuple[Run, ...]


def width_of(values: Values) -> int:
    return sum(run.width for run in values)


def mixed(values: Values, width: int) -> Values:
    """After a dense layer."""
    return (Run(width, frozenset().union(*[run.blocks for run in values])),)


def activated(values: Values, activation: Pieces) -> Values:
    return tuple(Block.on(run, activation).values for run in values)


def added(left: Values, right: Values) -> Values:
    """Entry by entry, for equal widths."""
    cuts = sorted({0, *accumulate(run.width for run in left), *accumulate(run.width for run in right)})
    pairs = zip(_cut(left, cuts), _cut(right, cuts), strict=True)
    return tuple(Run(a.width, a.dense | b.dense, a.links | b.links) for a, b in pairs)


def _cut(values: Values, cuts: Sequence[int]) -> Iterator[Run]:
    start = 0
    for run in values:
        within = cuts[bisect_left(cuts, start) : bisect_right(cuts, start + run.width)]
        for low, high in pairwise(cut - start for cut in within):
            yield Run(high - low, run.dense, frozenset((block, offset + low) for block, offset in run.links))
        start += run.width


def reached(outputs: Sequence[Block]) -> list[Block]:
    found, pending = dict.fromkeys(outputs), list(outputs)
    while pending:
        new = [block for block in pending.pop().reads.blocks if block not in found]
        found |= dict.fromkeys(new)
        pending += new
    return list(found)


def layout_of(outputs: Sequence[Block], activation: Pieces | None, notes: Sequence[str]) -> Layout:
    depth, last = max(block.layer for block in outputs), set(outputs)
    widths, edges, skips = Counter[int](), Counter[int](), False
    for block in reached(outputs):
        layer = depth if block in last else block.layer
        widths[layer] += block.width
        edges[layer] += block.width * block.reads.fan_in
        skips = skips or any(source.layer < layer - 1 for source in block.reads.blocks)
    layers = range(depth + 1)
    return Layout(
        tuple(widths[i] for i in layers), tuple(edges[i] for i in layers[1:]), skips, "all", activation, tuple(notes)
    )
