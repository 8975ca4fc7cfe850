"""Read the layout of a network from JSON: its `edges`, or its `widths`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ..kernel.errors import InputError
from ..kernel.tokens import printable
from .architecture import Architecture
from .json_file import read_json
from .layout import Layout
from .network_file import activation_in, read_network_file

_MAX_REMARKS = 3
_READ = ("edges", "widths", "activation", "biases")
_ENDS = (("from", "to"), ("source", "target"))


def read_graph_file(path: Path) -> Layout:
    """Weights and other fields are passed over, so a file for `symlearn backprop` will do."""
    fields = _by_plain_name(read_json(path))
    if "edges" in fields:
        edges = fields["edges"]
        pairs = [_ends(edge) for edge in edges] if isinstance(edges, list) else edges
        biases = fields.get("biases", "all")
        architecture = Architecture.graph(pairs, "all" if isinstance(biases, Mapping) else biases)
    elif "weights" in fields:
        architecture = read_network_file(path).network.architecture
    elif "widths" in fields:
        widths = fields["widths"]
        listed = [_whole(width) for width in widths] if isinstance(widths, list) else widths
        architecture = Architecture.layered(listed, fields.get("biases", "all"))
    else:
        found = f"; it has {printable(', '.join(list(fields)[:8]))}" if fields else ""
        raise InputError(f'a network needs "edges", as in [["x", "a"], ["a", "out"]], or "widths"{found}')
    activation = fields.get("activation")
    layout = Layout.of(architecture, None if activation is None else activation_in(activation))
    return replace(layout, notes=(*_misspelt(fields), *_lookalikes(architecture)))


def _misspelt(fields: Mapping[str, Any]) -> Iterator[str]:
    if "activation" not in fields:
        for name in get_close_matches("activation", fields, n=1, cutoff=0.7):
            yield printable(f'The field "{name}" is passed over. Did you mean "activation"?')


def _lookalikes(architecture: Architecture) -> Iterator[str]:
    """A slip in a name makes a new node, and so another network."""
    first: dict[str, str] = {}
    names = dict.fromkeys(name for edge in architecture.edges or () for name in edge)
    pairs = ((first.setdefault(normalize("NFKC", name).casefold().rstrip(".,;"), name), name) for name in names)
    for one, other in islice((pair for pair in pairs if pair[0] != pair[1]), _MAX_REMARKS):
        yield printable(f'"{one[:40]}" and "{other[:40]}" look alike, and are read as two nodes.')


def _by_plain_name(fields: Mapping[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for name, value in fields.items():
        key = name.strip().lower()
        if value is not None and plain.setdefault(key, value) != value and key in _READ:
            raise InputError(f'"{key}" is given twice, with different values')
    return plain


def _ends(edge: Any) -> Any:
    """[from, to], [from, to, weight], or an object that names its ends."""
    if isinstance(edge, Mapping):
        named = _by_plain_name(edge)
        edge = next(([named[a], named[b]] for a, b in _ENDS if a in named and b in named), edge)
    elif isinstance(edge, list) and len(edge) == 3 and not _is_path(edge):
        edge = edge[:2]
    if not isinstance(edge, list):
        return edge
    return [end if isinstance(end, str) else _whole(end) for end in edge]


def _is_path(edge: list[Any]) -> bool:
    """A third name might be a node as well as a weight, so it is not passed over."""
    return isinstance(edge[2], str) and edge[2].strip()[:1].isalpha()


def _whole(value: Any) -> Any:
    if isinstance(value, Decimal) and value.adjusted() < 100 and value == value.to_integral_value():
        return int(value)
    return int(value) if isinstance(value, str) and re.fullmatch(r"[1-9][0-9]{0,99}", value) else value
