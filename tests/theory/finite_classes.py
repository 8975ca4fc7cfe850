"""Pi, VCdim and FiniteVC for all classes on three points, by enumeration."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

from tests.theory.small_models import Model

POINTS = 3
VECTORS = list(product((0, 1), repeat=POINTS))
CLASSES = [frozenset(chosen) for size in range(1, len(VECTORS) + 1) for chosen in combinations(VECTORS, size)]
NUMBERS = [*range(-1, POINTS + 3), Fraction(-1, 2), Fraction(3, 2)]


@cache
def growth(labels, n):
    samples = combinations(range(POINTS), min(int(n), POINTS))  # a repeated point adds no vector
    return max(len({tuple(f[x] for x in sample) for f in labels}) for sample in samples)


@cache
def dimension(labels):
    return max(n for n in range(POINTS + 1) if growth(labels, n) == 2**n)


MODEL = Model(
    {"Pi": growth, "VCdim": dimension, "FiniteVC": lambda labels: True},
    {**dict.fromkeys("FH", CLASSES), **dict.fromkeys("nmb", NUMBERS)},
)
