"""What a bound needs to know of a network, wherever it was read: its layers' sizes, and its activation's p and D."""

from __future__ import annotations

from dataclasses import dataclass

from .activations import Activation
from .architecture import Architecture, Biases


@dataclass(frozen=True)
class Pieces:
    """An activation that is a polynomial of degree at most D on each of p + 1 intervals."""

    name: str
    p: int
    D: int
    formula: Activation | None = None  # where all hidden units have this one


@dataclass(frozen=True)
class Layout:
    widths: tuple[int, ...]  # of layers 0..L
    edges_per_layer: tuple[int, ...]  # into layers 1..L
    skips: bool  # whether an edge passes over a layer
    biases: Biases = "all"
    activation: Activation | Pieces | None = None
    notes: tuple[str, ...] = ()  # what the user should know of how it was read
    own_weights: bool = True  # False if a weight of this graph may stand for a product or sum of the file's

    @staticmethod
    def of(architecture: Architecture, activation: Activation | None = None) -> Layout:
        skips = False
        if architecture.edges is not None:
            layer = {node: number for number, nodes in enumerate(architecture.layers) for node in nodes}
            skips = any(layer[target] - layer[source] > 1 for source, target in architecture.edges)
        return Layout(architecture.widths, architecture.edges_per_layer, skips, architecture.biases, activation)
