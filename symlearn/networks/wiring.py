"""An architecture unit by unit, with the name of each value and parameter.

Layered: w<layer>_<to>_<from>, b<layer>_<unit>, and v_<from> (v_<to>_<from> for several outputs), counted from 1.
Graphs: w_<to>_<from> and b_<node>.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..kernel.errors import InputError, TooLarge
from ..kernel.tokens import printable
from .architecture import Architecture

MAX_PARAMETERS = 10_000_000
MAX_LAYERS = 5000


@dataclass(frozen=True)
class Unit:
    label: str  # for messages
    suffix: str  # g<suffix>, a<suffix> and eta<suffix> name its values
    sources: Sequence[int]  # places in the list of all nodes, which starts with the inputs
    weights: Sequence[str]
    bias: str | None


@dataclass(frozen=True)
class Wiring:
    inputs: tuple[str, ...]
    layers: tuple[tuple[Unit, ...], ...]  # 1..L
    parameters: tuple[str, ...]  # layer by layer, the weights and then the biases


def require_few_layers(layers: int) -> None:
    if layers > MAX_LAYERS:
        raise TooLarge(f"the network has {layers:,} layers, and the most is {MAX_LAYERS:,}")


def require_wirable(architecture: Architecture) -> None:
    require_few_layers(architecture.L)
    if architecture.W > MAX_PARAMETERS:
        raise InputError(
            f"this architecture has {architecture.W:,} parameters, and a network with weights has at most"
            f" {MAX_PARAMETERS:,}; its counts need only the Architecture"
        )


def wire(architecture: Architecture) -> Wiring:
    require_wirable(architecture)
    layers = _layered(architecture) if architecture.edges is None else _graph(architecture)
    names: list[str] = []
    for layer in layers:
        names += [name for unit in layer for name in unit.weights]
        names += [unit.bias for unit in layer if unit.bias]
    if architecture.edges is not None:
        name, count = Counter([*names, *architecture.layers[0]]).most_common(1)[0]
        if count > 1:
            raise InputError(f"the names of the nodes make {printable(name)} stand for two things; rename a node")
    return Wiring(architecture.layers[0], tuple(layers), tuple(names))


def _layered(architecture: Architecture) -> list[tuple[Unit, ...]]:
    layers, start = [], 0
    for k in range(1, architecture.L + 1):
        before, units = architecture.widths[k - 1], []
        for i in range(1, architecture.widths[k] + 1):
            stem = f"w{k}_{i}_" if k < architecture.L else f"v_{i}_" if architecture.outputs > 1 else "v_"
            weights = [f"{stem}{j}" for j in range(1, before + 1)]
            bias = f"b{k}_{i}" if architecture.has_biases(k) else None
            units.append(Unit(f"unit {i} of layer {k}", f"{k}_{i}", range(start, start + before), weights, bias))
        layers.append(tuple(units))
        start += before
    return layers


def _graph(architecture: Architecture) -> list[tuple[Unit, ...]]:
    nodes = [node for layer in architecture.layers for node in layer]
    places = {node: place for place, node in enumerate(nodes)}
    sources: dict[str, list[int]] = {node: [] for node in nodes}
    for source, target in architecture.edges or ():
        sources[target].append(places[source])

    def unit(node: str, layer: int) -> Unit:
        before = sorted(sources[node])
        bias = f"b_{node}" if architecture.has_biases(layer) else None
        return Unit(f"node {printable(node)}", f"_{node}", before, [f"w_{node}_{nodes[j]}" for j in before], bias)

    return [tuple(unit(node, k) for node in layer) for k, layer in enumerate(architecture.layers) if k]
