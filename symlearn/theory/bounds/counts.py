"""The counts of Theorem 4.3, from the layout of a network."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from numbers import Integral
from pathlib import Path
from typing import Any

from flint import fmpq

from ...kernel.binding import substitute
from ...kernel.errors import InputError, TooLarge
from ...kernel.rationals import whole_literal
from ...kernel.terms import num, var
from ...networks.activations import Activation
from ...networks.architecture import Architecture, Totals, is_sequence
from ...networks.layout import Layout, Pieces
from ...networks.reading import read_layout
from ...networks.values import Expr, as_sympy
from ...networks.wiring import require_few_layers
from ..network_sizes import delta

_MAX_BITS = 3000  # of a count


@dataclass(frozen=True)
class Counts(Totals):
    """Every unit, the output included, has a bias, as in Definition 4.1. Lists run over the layers 1 to L."""

    layout: Layout
    activation: Pieces

    @property
    def p(self) -> int:
        return self.activation.p

    @property
    def D(self) -> int:
        return self.activation.D

    @cached_property
    def k_i(self) -> tuple[int, ...]:
        return self.layout.widths[1:]

    @property
    def parameters_per_layer(self) -> tuple[int, ...]:
        return tuple(edges + units for edges, units in zip(self.layout.edges_per_layer, self.k_i, strict=True))

    @property
    def W_i(self) -> tuple[int, ...]:
        """The parameters on which layer i depends, once the pieces of the earlier units are fixed."""
        return tuple(accumulate(self.parameters_per_layer)) if self.D else self.parameters_per_layer

    @cached_property
    def delta_i(self) -> tuple[int, ...]:
        """The degree, in the parameters, of what enters layer i."""
        at = ({delta.head.args[0]: num(i), var("D"): num(self.D)} for i in range(1, self.L + 1))
        return tuple(whole_literal(substitute(delta.value, values)) or 0 for values in at)

    @property
    def T(self) -> int:
        return sum(self.W_i)

    @property
    def R(self) -> int:
        return sum(units * degree for units, degree in zip(self.k_i, self.delta_i, strict=True))

    @property
    def Lbar(self) -> Expr:
        return as_sympy(fmpq(self.T, self.W))

    @property
    def is_threshold(self) -> bool:
        return self.activation.name == "threshold" or self.L == 1

    @property
    def weights(self) -> int:
        """The w of Theorem 25.3, which has no biases. One that the network has is an edge from a constant input."""
        return self.W - {"all": 0, "hidden": 1, "none": self.U}[self.layout.biases]

    def __repr__(self) -> str:
        return (
            f"<counts {', '.join(f'{name} = {getattr(self, name)}' for name in ('L', 'U', 'W', 'T', 'R', 'p', 'D'))}>"
        )


def network_counts(
    network: Iterable[Any] | str | os.PathLike[str] | Architecture,
    activation: object = None,
    *,
    cuts: int | None = None,
    degree: int | None = None,
) -> Counts:
    """From widths, edges, an Architecture, or a JSON or ONNX file. The activation is the file's own, or else relu."""
    layout = _layout(network)
    if layout.widths[-1] != 1:
        raise InputError(
            f"the network has {layout.widths[-1]} outputs. Theorem 4.3 is about binary classifiers, and needs exactly"
            " one output, whose sign is the label. To bound one output against a threshold, give the last layer width 1"
        )
    require_few_layers(len(layout.widths) - 1)
    notes = list(layout.notes)
    if layout.biases != "all":
        notes.append("Theorem 4.3 gives every unit a bias. They are counted, which can only raise its bounds.")
    pieces = _chosen(activation, cuts, degree)
    own = _pieces(layout.activation) if pieces is None or isinstance(layout.activation, Pieces) else None
    if pieces and own and (pieces.p < own.p or pieces.D < own.D):
        raise InputError(
            f"the file's activation is {own.name}, with p = {own.p} and D = {own.D}; leave the activation out"
        )
    if not (pieces or own):
        notes.append("No activation was given, so it is relu.")
    counts = Counts(replace(layout, notes=tuple(notes)), pieces or own or _of_activation(Activation.of("relu")))
    if max(counts.W.bit_length(), counts.p.bit_length(), counts.L * (max(1, counts.D) - 1).bit_length()) > _MAX_BITS:
        raise TooLarge(f"a count of this network has more than {_MAX_BITS:,} bits")
    return counts


def _layout(network: object) -> Layout:
    if isinstance(network, Architecture):
        return Layout.of(network)
    if isinstance(network, str | os.PathLike):
        return read_layout(network if isinstance(network, str) else Path(network))
    listed = list(network) if isinstance(network, Iterable) and is_sequence(network) else []
    return Layout.of(Architecture.graph(listed) if any(map(is_sequence, listed)) else Architecture.layered(listed))


def _chosen(activation: object, cuts: int | None, degree: int | None) -> Pieces | None:
    if cuts is None and degree is None:
        return None if activation is None else _of_activation(Activation.of(activation))
    if activation is not None or cuts is None or degree is None:
        raise InputError("give either an activation, or both the number of cuts and the degree")
    for name, value, least in (("number of cuts", cuts, 1), ("degree", degree, 0)):
        if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
            raise InputError(f"the {name} must be a whole number, {least} or more, not {value!r}")
    return Pieces("piecewise polynomial", int(cuts), int(degree))


def _pieces(activation: Activation | Pieces | None) -> Pieces | None:
    return _of_activation(activation) if isinstance(activation, Activation) else activation


def _of_activation(activation: Activation) -> Pieces:
    if activation.p is None or activation.D is None:
        raise InputError(
            f"Theorem 4.3 does not cover the activation {activation.name}: it is not piecewise polynomial. With a"
            " smooth activation, even a small network can have infinite VC dimension"
        )
    return Pieces(activation.name, activation.p, activation.D, activation)
