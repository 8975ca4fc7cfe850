"""Compare the numbers or formulas of a printed example with the right ones.

Two values match when exact arithmetic or algebra shows them equal. They differ when an enclosure of their
difference, at some point, leaves out 0. What neither settles is reported as not certain, and never passes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import sympy as sp
from flint import fmpq

from ..kernel.errors import InputError
from ..kernel.tokens import printable
from .architecture import is_sequence
from .backpropagation import Gradient
from .equality import vanishes
from .network import by_name, vector
from .values import Expr, Value, as_sympy, as_text, as_value, fits, read_value

_BY_LAYER = {"pre_activations": "g", "activations": "a", "eta": "eta"}
FIELDS = (*_BY_LAYER, "output", "softmax", "loss", "partials", "input_gradient")
_MAX_COMPARED, _MAX_SHOWN = 20_000, 200  # nodes


@dataclass(frozen=True)
class Mismatch:
    name: str
    printed: Expr
    right: Expr
    certain: bool  # False if the two could be neither told apart nor shown equal
    _text: str

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<{self._text}>"


def mismatches(gradient: Gradient, printed: Mapping[str, object], *, rounded: bool = False) -> list[Mismatch]:
    """Each printed value that is not the right one. With `rounded`, a decimal need only be right to its last digit.

    A key is a value's name (`f`, `g1_2`, `eta1_2`, or `w1_2_1` for the partial in it), the name of a vector or
    matrix of them (`g1`, `w1`), or a field of the JSON output. A formula may use the names of parameters and steps.
    """
    scope = _scope(gradient)
    found = []
    for name, given in entries(gradient, printed):
        value = as_sympy(read_value(given, f"the printed {name}"))
        if any(cases.args[-1].cond is not sp.true for cases in value.atoms(sp.Piecewise)):
            raise InputError(f"the printed {name} has cases that may not cover every value; end them with True")
        if value.free_symbols:
            by_name(dict.fromkeys(value.free_symbols), scope, "value")
        meant = value.xreplace({free: scope[str(free)] for free in value.free_symbols})
        gap = as_value(meant - as_sympy(gradient._lookup(name)))
        equal = _within(gradient, gap, _tolerance(given) if rounded else None)
        if not equal:
            verdict = "but it is" if equal is False else "which could be neither confirmed nor refuted; it is"
            shown = (
                given.strip()
                if isinstance(given, str)
                else str(given)
                if isinstance(given, Decimal | float)
                else as_text(value)
            )
            text = printable(f"{name} is printed as {shown}, {verdict} {described(gradient, name)}")
            found.append(Mismatch(name, value, gradient[name], equal is False, text))
    return found


def described(gradient: Gradient, name: str) -> str:
    right = gradient[name]
    digits = None if right.is_Rational else gradient.digits(name)
    exact = as_text(right) if fits(right, _MAX_SHOWN) else "a long expression"
    return exact + (f", about {digits}" if digits else "")


def entries(gradient: Gradient, printed: Mapping[str, object]) -> list[tuple[str, object]]:
    """The printed values one by one, each under its own name."""
    if not isinstance(printed, Mapping):
        raise InputError("the printed values must be a table, such as {'f': 4, 'eta1': [3, 2, 0]}")
    found = [entry for key, given in printed.items() for entry in _entries(gradient, str(key), given)]
    if not found:
        raise InputError("there is no printed value to compare")
    by_name(dict(found), gradient._named, "value")
    return found


def _entries(gradient: Gradient, key: str, given: Any) -> Iterator[tuple[str, object]]:
    wiring = gradient._run.wiring
    if key == "partials":
        yield from by_name(given, wiring.parameters, "parameter").items()
    elif key == "input_gradient":
        yield from zip(wiring.inputs, vector(given, key, len(wiring.inputs), "the network has", "input"), strict=True)
    elif key in _BY_LAYER:
        if not is_sequence(given) or len(layers := list(given)) != len(wiring.layers) - 1:
            raise InputError(
                f"the printed {key} must have one list for each of the {len(wiring.layers) - 1} hidden layers"
            )
        for k, (layer, units) in enumerate(zip(layers, wiring.layers, strict=False), 1):
            values = vector(layer, f"the printed {key} of layer {k}", len(units), f"layer {k} has", "unit")
            yield from zip([_BY_LAYER[key] + unit.suffix for unit in units], values, strict=True)
    else:
        yield from _indexed(gradient, {"output": "f", "softmax": "p"}.get(key, key.replace("η", "eta")), given)


def _indexed(gradient: Gradient, name: str, given: Any) -> Iterator[tuple[str, object]]:
    if name not in gradient._named:
        name = re.sub(r"^(g|a|d|eta|w|b)_(?=[0-9])", r"\1", re.sub("^W", "w", name))
    if not is_sequence(given) and not isinstance(given, sp.MatrixBase):
        yield name, given
        return
    length = 0
    while any(f"{name}_{length + 1}{tail}" in gradient._named for tail in ("", "_1")):
        length += 1
    if not length:
        raise InputError(f"the network has no vector {printable(name)}; write one as g1, eta2, b1 or w1")
    is_matrix = f"{name}_1" not in gradient._named
    rows = list(given.tolist() if isinstance(given, sp.MatrixBase) else given) if is_matrix else None
    parts = vector(given, f"the printed {name}", length, "the network has", "value") if rows is None else rows
    if len(parts) != length:
        raise InputError(f"the printed {name} has {len(parts)} rows, but the network's has {length}")
    for i, part in enumerate(parts, 1):
        yield from _indexed(gradient, f"{name}_{i}", part)


def _scope(gradient: Gradient) -> dict[str, Expr]:
    """What each name means inside a formula. There a parameter is its value, and not the partial in it."""
    run = gradient._run
    values = {**gradient._named, **gradient.network._values, **dict(zip(run.wiring.inputs, run.a, strict=False))}
    return {name: as_sympy(value) for name, value in values.items()} | dict(gradient._tape.symbols)


def _tolerance(given: object) -> fmpq | None:
    """Half a unit of a decimal's last digit."""
    text = str(given).strip().replace("−", "-") if isinstance(given, str | float | Decimal) else ""
    if not re.fullmatch(r"[-+]?[0-9]*\.[0-9]+([eE][-+]?[0-9]+)?", text):
        return None
    return fmpq(10) ** int(Decimal(text).as_tuple().exponent) / 2


def _within(gradient: Gradient, gap: Value, tolerance: fmpq | None) -> bool | None:
    tape = gradient._tape
    if tape.is_constant(gap):
        margins = [gap] if tolerance is None else [as_value(as_sympy(tolerance) + s * as_sympy(gap)) for s in (1, -1)]
        signs = [tape.sign(margin) for margin in margins]
        if None not in signs:
            return signs == [0] if tolerance is None else -1 not in signs
    expr = tape.expression(gap)
    return vanishes(expr) if fits(expr, _MAX_COMPARED) else None
