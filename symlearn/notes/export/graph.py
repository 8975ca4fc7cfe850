"""Which statements each proof uses, laid out in rows so that every arrow points down."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from .items import Item, Section

NODE_WIDTH, ROW_HEIGHT = 2.6, 1.5  # cm, with the space around a node
_LANE_WIDTH = 0.25  # of an arrow that passes a row
_MAX_ROW, _MAX_NODES = 6, 30
_SWEEPS = 12
Point = tuple[float, float]
Graph = Mapping[Item, Sequence[Item]]  # what each statement uses
_Node = Item | tuple[Item, int]  # or the place where the arrows from a statement pass a row


@dataclass(frozen=True)
class Layout:
    nodes: dict[Item, Point]
    arrows: list[tuple[Item, list[Point], Item]]  # with the points at which each passes a row


def graphs(section: Section, shown: Collection[Item]) -> Iterator[Graph]:
    """The connected parts of a section's graph. It passes through what is not shown, and omits implied arrows."""

    def reached(item: Item) -> Iterator[Item]:
        for used in item.uses.values():
            yield from [used] if used in shown else reached(used)

    direct = {item: list(dict.fromkeys(reached(item))) for item in section.items if not item.same_as}
    below: dict[Item, set[Item]] = {}

    def under(item: Item) -> set[Item]:
        if item not in below:
            below[item] = set(direct.get(item, ())).union(*map(under, direct.get(item, ())))
        return below[item]

    uses = {item: [x for x in used if not any(x in under(other) for other in used)] for item, used in direct.items()}
    components: list[dict[Item, Sequence[Item]]] = []
    for item, used in uses.items():
        if used:
            part: dict[Item, Sequence[Item]] = {**dict.fromkeys(used, ()), item: used}
            for other in [other for other in components if not other.keys().isdisjoint(part)]:
                if len(other.keys() | part.keys()) <= _MAX_NODES:  # or else it goes on in another picture
                    components.remove(other)
                    part = {x: other.get(x) or part.get(x, ()) for x in (*other, *part)}
            components.append(part)
    yield from sorted(components, key=lambda part: min(item.target.number for item in part if part[item]))


def _rows(graph: Graph) -> dict[Item, int]:
    """From the bottom up: each statement lies in the lowest row with room that is above all that use it."""
    users = {item: [other for other in graph if item in graph[other]] for item in graph}
    heights: dict[Item, int] = {}

    def place(item: Item) -> int:
        if item not in heights:
            height = max((place(user) + 1 for user in users[item]), default=0)
            while list(heights.values()).count(height) >= _MAX_ROW:
                height += 1
            heights[item] = height
        return heights[item]

    def depth(item: Item) -> int:
        return 1 + max(map(depth, graph[item]), default=0)

    for item in sorted(graph, key=lambda item: (-depth(item), item.target.number)):
        place(item)
    top = max(heights.values())
    rows = {item: top - height for item, height in heights.items()}
    for item in graph:  # a last statement moves up to what it uses
        if not users[item]:
            free = range(max(rows[used] for used in graph[item]) + 1, rows[item])
            rows[item] = next((row for row in free if list(rows.values()).count(row) < _MAX_ROW), rows[item])
    return rows


def laid_out(graph: Graph) -> Layout:
    level = _rows(graph)
    paths: list[list[_Node]] = [
        [used, *[(used, row) for row in range(level[used] + 1, level[item])], item]
        for item in graph
        for used in graph[item]
    ]
    rows: list[list[_Node]] = [[] for _ in range(max(level.values()) + 1)]
    for node in dict.fromkeys(node for path in paths for node in path):
        rows[level[node] if isinstance(node, Item) else node[1]].append(node)
    edges = list(dict.fromkeys(edge for path in paths for edge in pairwise(path)))
    x = {node: place for row in rows for node, place in _packed(row, [0.0] * len(row)).items()}
    best = (_crossings(edges, rows, x), dict(x))
    for sweep in range(_SWEEPS):  # each node moves towards its neighbours in the row before
        for row in rows[:: 1 if sweep % 2 else -1]:
            near = {node: [x[e[1 - sweep % 2]] for e in edges if e[sweep % 2] == node] or [x[node]] for node in row}
            row.sort(key=lambda node: fmean(near[node]))
            x |= _packed(row, [fmean(near[node]) for node in row])
        best = min((_crossings(edges, rows, x), dict(x)), best, key=lambda found: found[0])
    x = best[1]
    points = {node: (x[node], -ROW_HEIGHT * number) for number, row in enumerate(rows) for node in row}
    arrows = [
        (a, [points[node] for node in path[1:-1]], b)
        for path in paths
        if isinstance(a := path[0], Item) and isinstance(b := path[-1], Item)
    ]
    return Layout({item: points[item] for item in graph}, arrows)


def _packed(row: Sequence[_Node], wanted: Sequence[float]) -> dict[_Node, float]:
    """The places nearest to those wanted, in order, without overlap and within the page."""
    widths = [NODE_WIDTH if isinstance(node, Item) else _LANE_WIDTH for node in row]
    offsets = [sum(widths[:place]) + width / 2 for place, width in enumerate(widths)]
    pools: list[list[float]] = []
    for place, offset in zip(wanted, offsets, strict=True):
        pools.append([place - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    half = max(_MAX_ROW * NODE_WIDTH, sum(widths)) / 2
    shifts = [min(max(fmean(pool), -half), half - sum(widths)) for pool in pools for _ in pool]
    return {node: shift + offset for node, shift, offset in zip(row, shifts, offsets, strict=True)}


def _crossings(
    edges: Sequence[tuple[_Node, _Node]], rows: Sequence[Sequence[_Node]], x: Mapping[_Node, float]
) -> float:
    """And, among layouts with as many, the shorter arrows."""
    total = 0.0
    for row in rows:
        spans = [(x[a], x[b]) for a, b in edges if a in row]
        total += sum((a < c and b > d) for a, b in spans for c, d in spans) + sum(abs(a - b) for a, b in spans) / 20
    return total
