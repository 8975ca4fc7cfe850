"""Chapter 5: grids of parameters whose functions cover a class in the sup norm."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from math import isqrt

import sympy as sp

from ...kernel.errors import InputError, TooLarge
from ..architecture import Architecture
from ..values import Expr, as_text
from .arguments import count, listed, positive, rational

_MAX_SIDE = 1_000_000


@dataclass(frozen=True)
class Grid:
    """The centres of the side**dimension equal cells of the cube [-bound, bound]**dimension."""

    bound: Expr
    side: int
    dimension: int

    @property
    def size(self) -> int:
        return int(self.side**self.dimension)

    def __iter__(self) -> Iterator[tuple[Expr, ...]]:
        if self.side > _MAX_SIDE:
            raise TooLarge(f"the grid has more than {_MAX_SIDE:,} values for each parameter, too many to list")
        return product(map(self._centre, range(self.side)), repeat=self.dimension)

    def nearest(self, parameters: Iterable[object]) -> tuple[Expr, ...]:
        """No parameter moves by more than bound/side."""
        values = [rational(w, f"parameter {i}") for i, w in enumerate(listed(parameters, "parameter"), 1)]
        if len(values) != self.dimension:
            raise InputError(f"the grid has {self.dimension} parameters, not {len(values)}")
        for i, w in enumerate(values, 1):
            if abs(w) > self.bound:
                raise InputError(f"parameter {i} is {as_text(w)}, outside the bound {as_text(self.bound)}")
        return tuple(self._centre(min(self.side - 1, int((w / self.bound + 1) * self.side / 2))) for w in values)

    def _centre(self, cell: int) -> Expr:
        return self.bound * (sp.Rational(2 * cell + 1, self.side) - 1)


def linear_grid(bound: object, epsilon: object, d: int = 1, radius: object = 1) -> Grid:
    """Covers x -> <w, x> for |w|_2 <= bound, on |x|_2 <= radius.

    Its side is ceiling(bound*radius*sqrt(d)/epsilon). That is optimal for d = 1, and meets Proposition 5.2 for d <= 4.
    """
    size, d = positive(bound, "the bound"), count(d, "the dimension")
    square = sp.ceiling(d * (size * positive(radius, "the radius") / positive(epsilon, "epsilon")) ** 2)
    return Grid(size, isqrt(int(square) - 1) + 1, d)


def network_grid(widths: Iterable[int], bound: object, epsilon: object, at_zero: object = 0) -> Grid:
    """Covers, on the unit cube, the layered networks with all biases and with parameters in [-bound, bound].

    The activation is any 1-Lipschitz one with the value `at_zero` at 0. If no parameter moves by more than delta, the
    output moves by at most delta*L*(N + 1)*rho**(L - 1), where N is the largest width and rho**l bounds layer l.
    """
    architecture, size = Architecture.layered(widths), positive(bound, "the bound")
    fan_in = max(architecture.widths) + 1
    rho = max(1, size * fan_in + abs(rational(at_zero, "the activation at 0")))
    sensitivity = architecture.L * fan_in * rho ** (architecture.L - 1)
    return Grid(size, int(sp.ceiling(size * sensitivity / positive(epsilon, "epsilon"))), architecture.W)
