"""Change the units of the variables, exactly, when that makes the coefficients much simpler.

With 1000*x in place of x, zeros and kernels have long numbers, which floats cannot identify. For each small prime,
the scales are chosen to bring its multiplicities in the coefficients of each polynomial close together.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np
from flint import fmpq

from .certificate import Polynomial, Summand

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)
SHORT_BITS = 9  # coefficients this short are left alone
MAX_BITS = 500
MAX_SCALE_BITS = 64
MAX_TERMS = 2_000


def simpler_units(polynomials: Sequence[Polynomial]) -> list[fmpq] | None:
    """Positive scales s such that the polynomials are simpler at s*x than at x."""
    polynomials = [polynomial for polynomial in polynomials if len(polynomial) > 1]
    heights = [value.height_bits() for polynomial in polynomials for value in polynomial.values()]
    if len(heights) > MAX_TERMS or not SHORT_BITS < max(heights, default=0) <= MAX_BITS:
        return None
    tables = [np.array([[*_multiplicities(v), *vector] for vector, v in p.items()], float) for p in polynomials]
    table = np.vstack([table - table.mean(axis=0) for table in tables])
    spread, exponents = table[:, : len(PRIMES)], table[:, len(PRIMES) :]
    weights = np.log(PRIMES) ** 2
    before = (spread**2).sum(axis=0) @ weights
    norms = np.maximum((exponents**2).sum(axis=0), 1e-9)[:, None]
    powers = np.zeros((len(norms), len(PRIMES)), int)
    for _ in range(2 * len(norms)):  # least squares in whole numbers, one variable at a time
        slopes = exponents.T @ spread
        steps = np.rint(-slopes / norms)
        best = int(((2 * slopes + steps * norms) * steps @ weights).argmin())
        spread = spread + np.outer(exponents[:, best], steps[best])
        powers[best] += steps[best].astype(int)
    if not (spread**2).sum(axis=0) @ weights < before / 3 or (np.abs(powers) @ np.log2(PRIMES)).max() > MAX_SCALE_BITS:
        return None
    return [prod(map(pow, map(fmpq, PRIMES), row), start=fmpq(1)) for row in powers.tolist()]


def rescaled(polynomial: Polynomial, scales: Sequence[fmpq]) -> Polynomial:
    return {vector: prod(map(pow, scales, vector), start=value) for vector, value in polynomial.items()}


def restored(summands: Sequence[Summand], scales: Sequence[fmpq]) -> list[Summand]:
    inverse = [1 / scale for scale in scales]
    return [Summand(rescaled(s.weight, inverse), s.root and rescaled(s.root, inverse), s.facts) for s in summands]


def _multiplicities(value: fmpq) -> list[int]:
    counts = [0] * len(PRIMES)
    for number, side in ((int(value.p), 1), (int(value.q), -1)):
        for place, prime in enumerate(PRIMES):
            while number % prime == 0:
                number //= prime
                counts[place] += side
    return counts
