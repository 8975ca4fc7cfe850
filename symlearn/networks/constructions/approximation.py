"""Theorem 2.7: a ReLU network that is uniformly close to a Lipschitz function on the cube.

The cube is cut into M**d cells. The network computes the largest of the cones f(c) + eta - L*|x - c|_1 over their
centres c, with eta = L*d/(2*M). No cone is above f + eta, and that of the nearest centre is not below f - eta.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import sympy as sp

from ...kernel.errors import InputError, TooLarge
from ...kernel.tokens import printable
from ..network import Network
from ..values import Expr, as_sympy, as_text, read_value
from .arguments import count, positive

_MAX_CELLS = 400  # the layers are dense, so the parameters number about the square of this
Point = tuple[Expr, ...]


@dataclass(frozen=True)
class Approximation:
    """If f is as Lipschitz as was said, the network is within `error` of it on the whole cube."""

    network: Network
    cells_per_side: int
    error: Expr


@dataclass(frozen=True)
class _Affine:
    """A function of the units of one layer."""

    weights: Mapping[int, Expr]
    bias: Expr = sp.S.Zero

    def __neg__(self) -> _Affine:
        return _Affine({unit: -weight for unit, weight in self.weights.items()}, -self.bias)

    def __sub__(self, other: _Affine) -> _Affine:
        units = {*self.weights, *other.weights}
        return _Affine({u: self.weights.get(u, 0) - other.weights.get(u, 0) for u in units}, self.bias - other.bias)

    def row(self, width: int) -> list[Expr]:
        return [self.weights.get(unit, 0) for unit in range(width)]


def relu_approximation(f: object, lipschitz: object, epsilon: object, d: int = 1) -> Approximation:
    """f is a formula in x_1, ..., x_d (or in x), or a Python function of d exact numbers.

    `lipschitz` is its constant in any l_p norm. It is believed, unless two neighbouring centres contradict it.
    """
    slope, d = positive(lipschitz, "the Lipschitz constant"), count(d, "the dimension")
    side = int(slope * d / (2 * positive(epsilon, "epsilon"))) + 1
    if d > _MAX_CELLS or side**d > _MAX_CELLS:
        raise TooLarge(f"this accuracy takes too many cells; at most {_MAX_CELLS} are built")
    ticks, error = [sp.Rational(2 * k + 1, 2 * side) for k in range(side)], slope * d / (2 * side)
    value_at = _function(f, d)
    values = {cell: value_at(tuple(ticks[k] for k in cell)) for cell in product(range(side), repeat=d)}
    _check_slopes(values, ticks, slope)

    def cone(cell: tuple[int, ...]) -> _Affine:
        """On [0, 1], |x - t| = 2*relu(x - t) - relu(x) + t."""
        weights: dict[int, Expr] = {}
        for i, k in enumerate(cell):
            weights |= {i * (side + 1): slope, i * (side + 1) + k + 1: -2 * slope}
        return _Affine(weights, values[cell] + error - slope * sum(ticks[k] for k in cell))

    layers = [[_Affine({i: 1}, -t) for i in range(d) for t in (0, *ticks)]]
    rivals = list(map(cone, values))
    while len(rivals) > 1:
        units, rivals = _one_round(rivals)
        layers.append(units)
    widths = [d, *map(len, layers)]
    weights = [[unit.row(width) for unit in layer] for layer, width in zip(layers, widths, strict=False)]
    biases = [[unit.bias for unit in layer] for layer in layers]
    network = Network.layered(weights, biases, rivals[0].row(widths[-1]), "relu", rivals[0].bias)
    return Approximation(network, side, error)


def _one_round(rivals: Sequence[_Affine]) -> tuple[list[_Affine], list[_Affine]]:
    """A layer, and the larger of each pair as a function of it: max(a, b) = relu(b) - relu(-b) + relu(a - b)."""
    units: list[_Affine] = []
    winners = []
    for start in range(0, len(rivals), 2):
        b, *others = rivals[start : start + 2]
        new = [b, -b, *[a - b for a in others]]
        winners.append(_Affine(dict(enumerate((1, -1, 1)[: len(new)], len(units)))))
        units += new
    return units, winners


def _function(f: object, d: int) -> Callable[[Point], Expr]:
    if callable(f) and (not isinstance(f, sp.Expr) or isinstance(f, sp.Lambda)):
        return lambda point: _value(f(*point), point)
    formula = as_sympy(read_value(f, "the function"))
    places = {f"x{joint}{i + 1}": i for i in range(d) for joint in ("", "_")} | ({"x": 0} if d == 1 else {})
    if strangers := sorted({str(free) for free in formula.free_symbols} - set(places)):
        names = "x" if d == 1 else f"x_1 to x_{d}"
        raise InputError(f"the function has the variable {printable(strangers[0])}; write it in {names}")
    return lambda point: _value(formula.subs({x: point[places[str(x)]] for x in formula.free_symbols}), point)


def _value(given: object, point: Point) -> Expr:
    value = as_sympy(read_value(given, f"the function at {_shown(point)}"))
    if not value.is_number:
        raise InputError(f"the function at {_shown(point)} is {printable(as_text(value))}, which is not a number")
    return value


def _check_slopes(values: Mapping[tuple[int, ...], Expr], ticks: Sequence[Expr], slope: Expr) -> None:
    for cell, value in values.items():
        for i, k in enumerate(cell):
            neighbour = (*cell[:i], k + 1, *cell[i + 1 :])
            if neighbour in values and (abs(values[neighbour] - value) * len(ticks) - slope).is_positive:
                here, there = (_shown([ticks[k] for k in end]) for end in (cell, neighbour))
                raise InputError(f"the function is not {slope}-Lipschitz: compare its values at {here} and {there}")


def _shown(point: Sequence[Expr]) -> str:
    return f"({', '.join(map(as_text, point))})"
