"""A ReLU network with parameters in [-1, 1] that is 2**n times as steep as its first layer.

It shows that the entropy of a class of networks is not bounded by W*log(C*B/epsilon) for any universal C.
"""

from __future__ import annotations

from collections.abc import Iterable

import sympy as sp

from ...kernel.errors import InputError
from ..network import Network
from .arguments import listed, rational


def doubling_network(v: Iterable[object]) -> Network:
    """x -> 2**n * sum(v_k*relu(x - k/n) for k < n), for v in [0, 1]**n, with 10*n - 1 parameters."""
    slopes = [rational(slope, f"entry {k} of v") for k, slope in enumerate(listed(v, "weight"), 1)]
    if not all(0 <= slope <= 1 for slope in slopes):
        raise InputError("each entry of v must lie in [0, 1], so that the later layers are linear")
    n = len(slopes)
    weights = [[[1]] * n, [slopes] * 2, *[[[1, 1]] * 2] * (n - 1)]
    biases = [[-sp.Rational(k, n) for k in range(n)], *[[0, 0]] * n]
    return Network.layered(weights, biases, [1, 1], "relu", 0)
