"""The graph of a network, with no weights: its layering (4.1) and the counts L, U, W and k_i of Theorem 4.3.

A layered architecture holds only its widths, so its counts cost one step a layer however wide it is.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from numbers import Integral
from typing import Literal

from ..kernel.errors import InputError
from ..kernel.tokens import printable

Biases = Literal["all", "hidden", "none"]
Edge = tuple[str, str]
_MAX_SHOWN = 60  # characters


class Totals(ABC):
    """What the sizes of layers 1..L add up to."""

    @property
    @abstractmethod
    def k_i(self) -> tuple[int, ...]:
        """The number of units in each."""

    @property
    @abstractmethod
    def parameters_per_layer(self) -> tuple[int, ...]:
        """The edges into each, and its biases."""

    @property
    def L(self) -> int:
        """The number of edges on a longest path."""
        return len(self.k_i)

    @property
    def U(self) -> int:
        """The number of computing units, the output included."""
        return sum(self.k_i)

    @property
    def W(self) -> int:
        """The number of weights and biases."""
        return sum(self.parameters_per_layer)


@dataclass(frozen=True)
class Architecture(Totals):
    """Build one with `Architecture.layered` or `Architecture.graph`.

    `biases` says which units have one: "all" (Definition 4.1), "hidden" (equation 1.1) or "none" (Definition 25.1).
    """

    widths: tuple[int, ...]  # of layers 0..L
    biases: Biases
    edges: tuple[Edge, ...] | None = None  # None where each layer is fully connected to the next

    @staticmethod
    def layered(widths: Iterable[int], biases: Biases | bool = "all") -> Architecture:
        """Fully connected layers. The widths start with the number of inputs and end with the number of outputs."""
        listed = list(widths) if is_sequence(widths) else []
        if len(listed) < 2:
            raise InputError("the widths must list the inputs, any hidden layers and the outputs, as in 784, 128, 1")
        for layer, width in enumerate(listed):
            if isinstance(width, bool) or not isinstance(width, Integral) or width < 1:
                place = f"layer {layer}" + " (the input)" * (layer == 0)
                shown = printable(str(width))
                if len(shown) > _MAX_SHOWN:
                    raise InputError(f"{place} has width {shown[:_MAX_SHOWN]}..., which is too long")
                raise InputError(f"{place} has width {shown}; a width is a whole number, 1 or more")
        return Architecture(tuple(map(int, listed)), _biases(biases))

    @staticmethod
    def graph(edges: Iterable[Iterable[str | int]], biases: Biases | bool = "all") -> Architecture:
        """An acyclic graph with one output, from its (from, to) pairs. Edges may skip layers."""
        if not is_sequence(edges):
            raise InputError('the edges must be a list of pairs, such as [["x", "a"], ["a", "out"]]')
        pairs = tuple(_edge(number, edge) for number, edge in enumerate(edges, start=1))
        if not pairs:
            raise InputError("the graph has no edge")
        (source, target), count = Counter(pairs).most_common(1)[0]
        if count > 1:
            raise InputError(printable(f"the edge {source} -> {target} is listed {count} times"))
        layers = _layering(pairs)
        sinks = sorted({target for _, target in pairs} - {source for source, _ in pairs}, key=_natural)
        if len(sinks) > 1:
            names = printable(", ".join(sinks[:8])) + ", ..." * (len(sinks) > 8)
            raise InputError(f"a graph needs exactly one output, but no edge leaves the nodes {names}")
        return Architecture(tuple(map(len, layers)), _biases(biases), pairs)

    @property
    def inputs(self) -> int:
        return self.widths[0]

    @property
    def outputs(self) -> int:
        return self.widths[-1]

    @cached_property
    def k_i(self) -> tuple[int, ...]:
        return self.widths[1:]

    def has_biases(self, layer: int) -> bool:
        return self.biases == "all" or (self.biases == "hidden" and layer < self.L)

    @cached_property
    def fan_ins(self) -> tuple[Mapping[int, int], ...]:
        """For each of layers 1..L, how many of its units have each number of predecessors."""
        if self.edges is None:
            return tuple({before: width} for before, width in pairwise(self.widths))
        indegree = Counter(target for _, target in self.edges)
        return tuple(dict(Counter(indegree[node] for node in layer)) for layer in self.layers[1:])

    @cached_property
    def edges_per_layer(self) -> tuple[int, ...]:
        """The number of edges into each of layers 1..L."""
        return tuple(sum(fan_in * units for fan_in, units in layer.items()) for layer in self.fan_ins)

    @cached_property
    def parameters_per_layer(self) -> tuple[int, ...]:
        return tuple(
            edges + self.widths[layer] * self.has_biases(layer) for layer, edges in enumerate(self.edges_per_layer, 1)
        )

    @cached_property
    def layers(self) -> tuple[tuple[str, ...], ...]:
        """The names of the nodes in layers 0..L. Layer l holds those whose longest path from an input has l edges."""
        if self.edges is not None:
            return _layering(self.edges)
        return tuple(
            tuple(f"a{layer}_{i}" if layer else f"x_{i}" for i in range(1, width + 1))
            for layer, width in enumerate(self.widths)
        )


def is_sequence(value: object) -> bool:
    """Whether this is a list, a tuple, an array or the like. Text and tables are not."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _biases(value: object) -> Biases:
    choices: tuple[Biases, ...] = ("all", "hidden", "none")
    if isinstance(value, bool):
        return "all" if value else "none"
    for choice in choices:
        if isinstance(value, str) and value == choice:
            return choice
    raise InputError('"biases" must say which units have one: "all", "hidden" or "none"')


def _edge(number: int, edge: Iterable[str | int]) -> Edge:
    ends = list(edge) if is_sequence(edge) else []
    named = all(isinstance(end, str | Integral) and not isinstance(end, bool) and str(end).strip() for end in ends)
    if len(ends) != 2 or not named:
        raise InputError(
            f"edge {number} must be a pair [from, to] of node names, not {printable(repr(edge)[:_MAX_SHOWN])}"
        )
    return str(ends[0]).strip(), str(ends[1]).strip()


def _natural(name: str) -> list[tuple[int, str]]:
    """A key that sorts x2 before x10."""
    return [(len(part) * (i % 2), part) for i, part in enumerate(re.split(r"([0-9]+)", name))]


def _layering(edges: tuple[Edge, ...]) -> tuple[tuple[str, ...], ...]:
    """Peel off the nodes with no predecessor left: round l removes layer l."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for source, target in edges:
        sorter.add(target, source)
    try:
        sorter.prepare()
    except CycleError as error:
        nodes = error.args[1][:-1]
        first = nodes.index(min(nodes, key=_natural))
        cycle = [*nodes[first:], *nodes[: first + 1]]
        path = cycle if len(cycle) <= 12 else [*cycle[:10], "...", cycle[-1]]
        raise InputError(f"the graph has a cycle: {printable(' -> '.join(path))}") from None
    layers = []
    while ready := sorter.get_ready():
        layers.append(tuple(sorted(ready, key=_natural)))
        sorter.done(*ready)
    return tuple(layers)
