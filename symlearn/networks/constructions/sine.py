"""A network of two smooth, bounded units whose signs give any labels to any number of points.

Its activation is a sigmoid plus a small ripple, and sigma(y) + sigma(-y) - 1 = 2*c*y**3*exp(-y**2)*sin(y). So the
output at x > 0 has the sign of sin(a*x), and the labels are written in the binary digits of a/pi.
"""

from __future__ import annotations

from collections.abc import Iterable

import sympy as sp

from ...kernel.errors import InputError
from ..activations import Activation
from ..network import Network
from ..pieces import T
from ..values import Expr
from .arguments import bits, count, rational


def modified_sigmoid(c: object = "1/100") -> Activation:
    return Activation.of(1 / (1 + sp.exp(-T)) + rational(c, "c") * T**3 * sp.exp(-(T**2)) * sp.sin(T))


def dyadic_points(n: int) -> list[Expr]:
    """2**(i - n), for i from 1 to n."""
    n = count(n, "the number of points")
    return [sp.Rational(1, 2 ** (n - i)) for i in range(1, n + 1)]


def sine_network(labels: Iterable[int], c: object = "1/100") -> Network:
    """Its sgn gives these labels to `dyadic_points`. The margin is about exp(-(a*x)**2), far below a float's reach."""
    wanted, sign = bits(labels), sp.sign(rational(c, "c"))
    if sign == 0:
        raise InputError("c must not be 0, since the plain sigmoid has no ripple to carry the labels")
    digits = "".join(str(1 - label) for label in wanted)
    a = sp.pi * (int(digits, 2) + sp.Rational(1, 2))
    return Network.layered([[[a], [-a]]], [[0, 0]], [sign, sign], modified_sigmoid(c), -sign)
