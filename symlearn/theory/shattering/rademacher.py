"""The exact Rademacher average of a small set, by listing the vectors of signs."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from math import lcm

import numpy as np
from flint import fmpq

from ...kernel.errors import InputError, TooLarge
from ...networks.values import Expr, as_sympy
from .vectors import read_vectors

_MAX_PRODUCTS = 2**30  # of a sign vector with a vector of the set, in machine integers
_BLOCK = 2**20  # of them at a time


def rademacher_average(vectors: Iterable[object], *, absolute: bool = False, normalised: bool = True) -> Expr:
    """E max <s, v>/n over the vectors v, for independent uniform signs s_1, ..., s_n.

    With `absolute` the maximum is of |<s, v>|, and without `normalised` it is not divided by n: (3.1) has both.
    """
    rows = set(read_vectors(vectors, "vector"))
    n = len(next(iter(rows)))
    if n == 0:
        raise InputError("a vector needs at least one entry")
    scale = lcm(*(int(x.q) for row in rows for x in row))
    whole = [[int((x * scale).p) for x in row] for row in rows]
    small = max(sum(map(abs, row)) for row in whole) * _BLOCK < 2**63
    if len(rows) << n > (_MAX_PRODUCTS if small else _MAX_PRODUCTS >> 6):
        raise TooLarge(f"{len(rows):,} vectors against 2**{n} vectors of signs are too many to list")
    columns = np.array(whole, dtype=np.int64 if small else object).T
    sums, listed = np.zeros_like(columns[:1]), 0  # <s, v> on the first coordinates, one row for each s
    while listed < n and 2 * sums.size <= _BLOCK:
        sums, listed = np.concatenate([sums + columns[listed], sums - columns[listed]]), listed + 1
    total = 0
    for signs in product((1, -1), repeat=n - listed):
        values = sums + sum(sign * column for sign, column in zip(signs, columns[listed:], strict=True))
        total += int((abs(values) if absolute else values).max(axis=1).sum())
    return as_sympy(fmpq(total, (scale << n) * (n if normalised else 1)))
