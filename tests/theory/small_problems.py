"""Random learning problems on two inputs, in which each symbol of the theorems has its defining value."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from tests.kernel.finite import FiniteWorld, Law, WrongSort

INPUTS = ("left", "right")
NUMBERS = [Fraction(k) for k in range(6)]


def value(f, x):
    """A function is its two values, after a tag that tells it from a point."""
    if not (isinstance(f, tuple) and f[0] == "function" and x in INPUTS):
        raise WrongSort
    return f[1 + INPUTS.index(x)]


def label(z):
    if not (isinstance(z, tuple) and z[0] in INPUTS):
        raise WrongSort
    return z[1]


def functions(levels):
    return [("function", *pair) for pair in product(levels, repeat=2)]


def vectors(members, inputs):
    return sorted({tuple(value(f, x) for x in inputs) for f in members})


def growth(members, n):
    return Fraction(max(len(vectors(members, inputs)) for inputs in product(INPUTS, repeat=int(n))))


def pattern(members, n, sample, j, i):
    listed = vectors(members, [z[0] for z in sample[: int(n)]])
    return listed[min(int(j), len(listed)) - 1][int(i) - 1]


@cache
def smallest_cover(members, eps):
    """The best centre for a set takes, at each input, the midpoint of two of the set's values."""
    middles = [{(value(f, x) + value(g, x)) / 2 for f in members for g in members} for x in INPUTS]
    centres = [("function", *pair) for pair in product(*map(sorted, middles))]
    return next(
        chosen
        for size in range(1, len(members) + 1)
        for chosen in combinations(centres, size)
        if all(any(all(abs(value(f, x) - value(c, x)) <= eps for x in INPUTS) for c in chosen) for f in members)
    )


def problem(seed, binary):
    """With n = 2. The class G holds F, and fhat minimises the sample risk."""
    rng = random.Random(seed)
    levels = [Fraction(0), Fraction(1)] if binary else [Fraction(-1), Fraction(1, 2), Fraction(1)]
    points = list(product(INPUTS, levels))
    law = Law.of({z: rng.randint(1, 4) for z in rng.sample(points, 2 + seed % 2)})
    listed = rng.sample(functions(levels), 1 + seed % 3)
    members, g = frozenset(listed), listed[0]

    def minimiser(sample):
        if not (isinstance(sample, tuple) and all(isinstance(z, tuple) for z in sample)):
            raise WrongSort
        return min(listed, key=lambda f: sum((value(f, z[0]) - label(z)) ** 2 for z in sample))

    values = {"P": law, "F": members, "G": members | {rng.choice(functions(levels))}, "f": g, "g": g, "x": "left"}
    values |= {"S": tuple(rng.choices(points, k=2)), "n": Fraction(2), "m": Fraction(len(listed))}
    values |= {"eps": Fraction(rng.randint(1, 2), 4), "delta": Fraction(rng.randint(1, 4), 4)}
    values |= {"t": Fraction(rng.randint(0, 4), 8), "c": Fraction(1, 2), "a": Fraction(-1), "b": Fraction(1)}
    symbols = {"value": value, "Y": label, "u": label, "g": lambda x: value(g, x), "fhat": minimiser}
    symbols |= {"Pi": growth, "pattern": pattern, "FiniteVC": lambda _: 1, "FiniteN": lambda *_: 1}
    symbols |= {
        "VCdim": lambda members: Fraction(max(k for k in range(3) if growth(members, k) == 2**k)),
        "N": lambda *arguments: Fraction(len(smallest_cover(*arguments))),
        "cover": smallest_cover,
        "item": lambda centres, j: centres[int(j) - 1],
        "v": lambda j, i: listed[int(j) - 1][int(i)],
        "loss": lambda j, z: Fraction(label(z) != value(listed[int(j) - 1], z[0])),
    }
    samples = [sample for sample, _ in law.draws(2).masses]
    return FiniteWorld(values, symbols, [*NUMBERS, *INPUTS, *points, *functions(levels), *samples])
