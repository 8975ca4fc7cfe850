"""Guess the closed form of a float. A strict bound often fails only at a point such as 1/e or log(2 + sqrt(3))."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from flint import fmpq

from ...kernel.terms import PI, E, Term, call, num
from .numerals import cost, short_fraction

_MAX_COST = 16.0
# Closed forms of one rational: the rational that a positive float would need, and the term that it gives.
_FORMS: list[tuple[Callable[[float], float], Callable[[Term], Term]]] = [
    (lambda x: x / math.pi, lambda r: r * PI),
    (lambda x: x / math.e, lambda r: r * E),
    (lambda x: x * math.e, lambda r: r / E),
    (lambda x: x * x, lambda r: call("sqrt", r)),
    (math.log, lambda r: call("exp", r)),
    (math.exp, lambda r: call("log", r)),
    (lambda x: x * math.log(2), lambda r: r / call("log", 2)),
    (lambda x: x / math.log(2), lambda r: r * call("log", 2)),
    (lambda x: x**3, lambda r: r ** (1 / num(3))),
    (math.log1p, lambda r: call("exp", r) - 1),
]
_CENTRES = [fmpq(*pair) for pair in ((1, 2), (1, 3), (2, 3), (1, 4), (3, 2), (5, 2), (1, 1), (2, 1), (3, 1), (4, 1))]


def recognised(x: float, tolerance: float) -> fmpq | Term | None:
    """The simplest closed form within a relative tolerance."""
    if abs(x) < tolerance:
        return fmpq(0)
    fraction = short_fraction(x, tolerance)
    least = _MAX_COST if fraction is None else min(_MAX_COST, cost(fraction) - 3)
    best = min(_forms(abs(x), tolerance) if abs(x) < 100 and least > 2 else (), key=lambda form: form[0], default=None)
    if best is None or best[0] >= least:
        return fraction
    return best[1] if x > 0 else -best[1]


def _forms(x: float, tolerance: float) -> Iterator[tuple[float, Term]]:
    for undo, build in _FORMS:
        if (inner := short_fraction(undo(x), tolerance)) is not None and cost(inner) < _MAX_COST:
            yield cost(inner), build(num(inner))
    yield from _surds(x, tolerance)
    if x < 4:
        yield from ((price + 2, call("log", surd)) for price, surd in _surds(math.exp(x), tolerance))


def _surds(x: float, tolerance: float) -> Iterator[tuple[float, Term]]:
    """The forms c + sqrt(r) and c - sqrt(r)."""
    for centre in (*_CENTRES, *[-centre for centre in _CENTRES]):
        offset = x - float(centre)
        square = short_fraction(offset**2, 2 * tolerance)
        if square is not None and square.height_bits() < 7:
            root = call("sqrt", square)
            yield cost(centre) + cost(square), num(centre) + (root if offset > 0 else -root)
