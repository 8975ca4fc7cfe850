"""Read a network, and what to differentiate, from JSON. docs/networks.md gives the format."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError
from ..kernel.tokens import printable
from .activations import Activation
from .architecture import Architecture
from .backpropagation import Gradient, backprop, cross_entropy, mean_square_loss
from .json_file import read_json
from .matching import FIELDS
from .network import Network

_READ = (
    *("activation", "x", "weights", "biases", "v", "output_bias", "widths", "edges", "parameters"),
    *("label", "samples", "at_kink", "printed", "title"),
)
_MEANT = {"b": "biases", "w": "weights", "input": "x", "inputs": "x", "target": "samples", "y": "samples"}


@dataclass(frozen=True)
class NetworkFile:
    network: Network
    fields: Mapping[str, Any]

    def gradient(self, at_kink: object = None) -> Gradient:
        """Of the output, or of the loss that the file asks for."""
        fields = self.fields
        at_kink = fields.get("at_kink") if at_kink is None else at_kink
        if "samples" in fields:
            samples = fields["samples"]
            if "label" in fields or "x" in fields:
                raise InputError('"samples" asks for the mean square loss, and takes the place of "x" and "label"')
            if not isinstance(samples, list) or not all(isinstance(s, dict) and {"x", "y"} <= set(s) for s in samples):
                raise InputError('"samples" must be a list such as [{"x": [1, 2], "y": 3}]')
            xs, ys = ([sample[name] for sample in samples] for name in "xy")
            return mean_square_loss(self.network, xs, ys, at_kink=at_kink)
        if "weights" in fields and "x" not in fields:
            raise InputError('"x", the input, is missing')
        if "label" in fields:
            return cross_entropy(self.network, fields.get("x"), fields["label"], at_kink=at_kink)
        return backprop(self.network, fields.get("x"), at_kink=at_kink)


def printed_in(fields: Mapping[str, Any], alone: bool) -> Any:
    """The values that a file says should come out. In one that holds no network, they may have any of their names."""
    if "printed" in fields:
        return fields["printed"]
    if alone and "activation" not in fields:
        return {name: value for name, value in fields.items() if name != "digits"}
    if found := {name: fields[name] for name in FIELDS if name in fields}:
        return found
    raise InputError(f'there is nothing to compare: give "printed", or some of {", ".join(FIELDS)}')


def read_network_file(path: Path) -> NetworkFile:
    fields = {name: value for name, value in read_json(path).items() if value is not None}
    for name in fields:
        plain = name.strip().lower()
        close = [_MEANT[plain]] if plain in _MEANT else get_close_matches(plain, _READ, n=1, cutoff=0.75)
        if name not in (*_READ, *FIELDS) and close and close[0] not in fields:
            raise InputError(f'there is no field "{printable(name)}"; did you mean "{close[0]}"?')
    return NetworkFile(_network(fields), fields)


def activation_in(field: object) -> Activation:
    if isinstance(field, Mapping):
        return Activation.piecewise(field.get("cuts", ()), field.get("pieces", ()))
    return Activation.of(field)


def _network(fields: Mapping[str, Any]) -> Network:
    if not {"weights", "edges", "widths"} & set(fields):
        raise InputError('a network needs "weights" (with "biases" and "v"), "edges" or "widths"')
    if "activation" not in fields:
        raise InputError('"activation" is missing; give a name such as "relu", or a formula in t')
    activation = activation_in(fields["activation"])
    if "edges" in fields:
        _refuse(fields, ("weights", "v", "output_bias"), 'a graph has its weights in "edges", as [from, to, weight]')
        edges = fields["edges"]
        if isinstance(edges, list) and any(isinstance(edge, list) and len(edge) == 3 for edge in edges):
            _refuse(fields, ("parameters",), 'the weights are already in "edges"')
            return Network.graph(edges, fields.get("biases"), activation)
        return Network(Architecture.graph(edges, fields.get("biases", "all")), activation, fields.get("parameters"))
    if "weights" not in fields:
        _refuse(fields, ("v", "output_bias"), '"weights" is missing')
        architecture = Architecture.layered(fields["widths"], fields.get("biases", "hidden"))
        return Network(architecture, activation, fields.get("parameters"))
    if "v" not in fields:
        raise InputError('"v", the weights of the output, is missing')
    biases = None if fields.get("biases") in (False, "none") else fields.get("biases")
    network = Network.layered(fields["weights"], biases, fields["v"], activation, fields.get("output_bias"))
    found = network.architecture.widths
    if "widths" in fields and (stated := Architecture.layered(fields["widths"]).widths) != found:
        raise InputError(f'"widths" is {list(stated)}, but the weights have the widths {list(found)}')
    return network


def _refuse(fields: Mapping[str, Any], names: tuple[str, ...], reason: str) -> None:
    for name in names:
        if name in fields:
            raise InputError(f'"{name}" cannot be used here: {reason}')
