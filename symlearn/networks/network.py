"""A network: an architecture, an activation, and an exact value or a symbol for each parameter.

Hidden units apply the activation. An output is the weighted sum itself, and the classifier is its sgn.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sized
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import sympy as sp

from ..kernel.errors import InputError, TooLarge
from ..kernel.tokens import printable
from .activations import Activation
from .architecture import Architecture, Biases, is_sequence
from .passes import Pass
from .pieces import T
from .tape import Tape
from .units import Units
from .values import Expr, Value, as_sympy, read_value, symbol, symbols_by_name
from .wiring import require_wirable, wire

_MAX_SYMBOLS = 250_000  # parameters with no value


class _InOrder(list[object]):
    """A value for every parameter, in their own order."""


class Network:
    """`Network(architecture, activation)` has a real symbol for each parameter that `parameters` does not name.

    The architecture may be given by its widths, and then is that of equation (1.1), with no output bias.
    """

    def __init__(
        self,
        architecture: Architecture | Iterable[int],
        activation: object = "sigma",
        parameters: Mapping[str, object] | _InOrder | None = None,
    ) -> None:
        if not isinstance(architecture, Architecture):
            architecture = Architecture.layered(architecture, "hidden")
        self.architecture, self.activation = architecture, Activation.of(activation)
        require_wirable(architecture)
        if (symbols := architecture.W - (len(parameters) if isinstance(parameters, Sized) else 0)) > _MAX_SYMBOLS:
            raise TooLarge(f"{symbols:,} parameters have no value, and at most {_MAX_SYMBOLS:,} may be symbols")
        self._wiring = wire(architecture)
        names = self._wiring.parameters
        if isinstance(parameters, _InOrder):
            values = map(read_value, parameters, names)
            self._values: dict[str, Value] = dict(zip(names, values, strict=True))
        else:
            given = by_name(parameters or {}, names, "parameter")
            self._values = {name: read_value(given[name], name) if name in given else symbol(name) for name in names}

    @staticmethod
    def layered(weights: object, biases: object, v: object, activation: object, output_bias: object = None) -> Network:
        """Equation (1.1). weights[k][i][j] leads from unit j + 1 of layer k to unit i + 1 of layer k + 1.

        `biases` has one vector for each hidden layer, or is None. For several outputs, `v` has one row for each.
        """
        hidden = [_matrix(matrix, f"the weights of layer {k}") for k, matrix in enumerate(_list(weights, "weights"), 1)]
        last = _list(v, "v")
        matrices = [*hidden, _matrix(v if last and is_sequence(last[0]) else [last], "v")]
        for k in range(1, len(matrices)):
            if len(matrices[k][0]) != len(matrices[k - 1]):
                what = f"the weights of layer {k + 1} have" if k < len(hidden) else "v has"
                raise InputError(
                    f"{what} {_count(len(matrices[k][0]), 'column' if k < len(hidden) else 'weight')},"
                    f" but layer {k} has {_count(len(matrices[k - 1]), 'unit')}"
                    + "; a matrix has one row for each unit that it leads to"
                    * (k < len(hidden))
                )
        vectors = [] if biases is None else _list(biases, "biases")
        if biases is not None and len(vectors) != len(hidden):
            raise InputError(
                f"biases has {_count(len(vectors), 'vector')}, but weights has {_count(len(hidden), 'hidden layer')};"
                " the output has v for its weights, and output_bias for a bias"
            )
        if output_bias is not None:
            if biases is None and hidden:
                raise InputError("a network with an output_bias needs biases in its hidden layers too")
            vectors.append(output_bias if is_sequence(output_bias) else [output_bias])
        entries = _InOrder()
        for k, matrix in enumerate(matrices, 1):
            entries += [entry for row in matrix for entry in row]
            if k <= len(vectors):
                entries += vector(vectors[k - 1], f"the biases of layer {k}", len(matrix), f"layer {k} has", "unit")
        kind: Biases = "all" if output_bias is not None else "none" if biases is None else "hidden"
        architecture = Architecture.layered([len(matrices[0][0]), *map(len, matrices)], kind)
        return Network(architecture, activation, entries)

    @staticmethod
    def graph(edges: Iterable[Iterable[Any]], biases: Mapping[Any, object] | None, activation: object) -> Network:
        """From (from, to, weight) triples. `biases` gives one to every unit or to every hidden unit, or is None."""
        triples = [_list(edge, f"edge {number}") for number, edge in enumerate(_list(edges, "edges"), 1)]
        for number, triple in enumerate(triples, 1):
            if len(triple) != 3:
                raise InputError(f"edge {number} must be a triple [from, to, weight]")
        plain = Architecture.graph([triple[:2] for triple in triples], "none")
        units = [node for layer in plain.layers[1:] for node in layer]
        given = by_name({} if biases is None else biases, units, "unit")
        if given and (missing := [node for node in units[:-1] if node not in given]):
            raise InputError(f"node {printable(missing[0])} has no bias, though others have; give it 0 if need be")
        kind: Biases = "all" if units[-1] in given else "hidden" if given else "none"
        weights = {f"w_{to}_{start}": t[2] for (start, to), t in zip(plain.edges or (), triples, strict=True)}
        named = weights | {f"b_{node}": bias for node, bias in given.items()}
        return Network(Architecture(plain.widths, kind, plain.edges), activation, named)

    @cached_property
    def parameters(self) -> Mapping[str, Expr]:
        """Each parameter's value, by name: layer by layer, the weights and then the biases."""
        return {name: as_sympy(value) for name, value in self._values.items()}

    def __call__(self, x: object = None) -> Expr:
        """The output at x, or a tuple of them if there are several. With no x, the inputs are symbols."""
        (run,) = self._forward([x])
        outputs = tuple(map(run.tape.expression, run.outputs))
        return outputs[0] if len(outputs) == 1 else outputs

    def classify(self, x: object) -> Expr:
        """sgn of the output: 1 where it is >= 0, else 0."""
        if self.architecture.outputs > 1:
            raise InputError(f"sgn needs one output, and this network has {self.architecture.outputs}")
        (run,) = self._forward([x])
        return run.tape.expression(Units(Activation.of("threshold"), run.tape).value(run.outputs[0], "the output"))

    def __repr__(self) -> str:
        widths = self.architecture.widths
        shown = widths if len(widths) <= 12 else (*widths[:4], f"({len(widths) - 8} more)", *widths[-4:])
        shape = "-".join(map(str, shown)) + " graph" * (self.architecture.edges is not None)
        return f"<Network {shape}, {self.activation.name}, {_count(self.architecture.W, 'parameter')}>"

    def _forward(self, xs: list[object], at_kink: object = None, others: Iterable[Value] = ()) -> list[Pass]:
        """One forward pass for each input, all on one tape. `others` are values that the caller will put on it."""
        several = len(xs) > 1
        inputs = [self._input(x, f"x of sample {n}" if several else "x") for n, x in enumerate(xs, 1)]
        constants = self.activation.formula.free_symbols - {T}
        values = [*self._values.values(), *[value for x in inputs for value in x], *constants, *others]
        tape = Tape(symbols_by_name(values))
        units = Units(self.activation, tape, at_kink)
        return [Pass(self._wiring, self._values, x, units, n if several else None) for n, x in enumerate(inputs, 1)]

    def _input(self, x: object, place: str) -> list[Value]:
        names = self._wiring.inputs
        if x is None:
            return [symbol(name) for name in names]
        if isinstance(x, Mapping):
            given = by_name(x, names, "input")
            if missing := [name for name in names if name not in given]:
                raise InputError(f"{place} gives no value to the input {printable(missing[0])}")
            x = [given[name] for name in names]
        owner = "the graph has" if self.architecture.edges else "layer 1 takes"
        entries = vector(x if is_sequence(x) or _is_matrix(x) else [x], place, len(names), owner, "input")
        return [read_value(entry, f"entry {i} of {place}") for i, entry in enumerate(entries, 1)]


def by_name(given: Mapping[Any, object], known: Iterable[str], kind: str) -> dict[str, object]:
    """A table whose keys are names or symbols, with each checked against the known names."""
    if not isinstance(given, Mapping):
        raise InputError(f"expected a table that gives each {kind} its value by name")
    table = {str(key): value for key, value in given.items()}
    names = set(known)
    if unknown := [name for name in table if name not in names]:
        close = get_close_matches(unknown[0], sorted(names)[:5000], n=1) or sorted(names)[:1]
        raise InputError(printable(f"the network has no {kind} {unknown[0]}; the nearest name is {close[0]}"))
    return table


def vector(given: object, place: str, length: int, owner: str, noun: str) -> list[Any]:
    """A row or a column of a known length."""
    entries = _list(given, place)
    if len(entries) == 1 and is_sequence(entries[0]):
        entries = list(entries[0])
    elif all(isinstance(entry, list | tuple) and len(entry) == 1 for entry in entries):
        entries = [entry[0] for entry in entries]
    if len(entries) != length:
        raise InputError(f"{place}: found {_count(len(entries), 'value')}, but {owner} {_count(length, noun)}")
    return entries


def _is_matrix(given: object) -> bool:
    return isinstance(given, sp.MatrixBase)


def _list(given: Any, place: str) -> list[Any]:
    if isinstance(given, sp.MatrixBase):
        return list(given.tolist())
    if not is_sequence(given):
        raise InputError(f"{place} must be a list, not {'nothing' if given is None else printable(str(given)[:60])}")
    return list(given)


def _matrix(given: object, place: str) -> list[list[Any]]:
    rows = [_list(row, f"row {i} of {place}") for i, row in enumerate(_list(given, place), 1)]
    if not rows or not rows[0]:
        raise InputError(f"{place}: found no value, but a layer has at least one unit")
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {i} of {place} has {_count(len(row), 'value')}, but row 1 has {len(rows[0])}")
    return rows


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
