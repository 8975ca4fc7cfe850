"""Proposition 3.7: d points that linear classifiers shatter, and for any d + 1 a labelling that they miss.

With a bias, each count is one more.
"""

from __future__ import annotations

from collections.abc import Iterable

import sympy as sp

from ...kernel.errors import InputError
from ..architecture import is_sequence
from ..network import Network
from ..values import Expr
from .arguments import bits, count, listed, rational


def corner_points(d: int, *, affine: bool = False) -> list[tuple[int, ...]]:
    """The unit vectors of R**d, and after them the origin if there is a bias."""
    d = count(d, "the dimension")
    return [tuple(int(i == j) for j in range(d)) for i in range(d + affine)]


def corner_classifier(labels: Iterable[int], *, affine: bool = False) -> Network:
    """One unit whose sgn gives these labels to `corner_points`: it is 1 or -1 at each of them."""
    scores = [2 * label - 1 for label in bits(labels)]
    if not affine:
        return Network.layered([], None, scores, "identity")
    *others, bias = scores
    if not others:
        raise InputError("with a bias there are d + 1 points, so at least two labels")
    return Network.layered([], None, [score - bias for score in others], "identity", bias)


def impossible_labelling(points: Iterable[object], *, affine: bool = False) -> tuple[tuple[int, ...], tuple[Expr, ...]]:
    """Labels that no classifier gives, and the dependence sum(a_i*x_i) == 0 that they are read from.

    The label is 0 where a_i > 0. Then sum(a_i*<w, x_i>) would be negative, and it is 0.
    """
    rows = [list(point) if is_sequence(point) else [point] for point in listed(points, "point")]
    for i, row in enumerate(rows, 1):
        if len(listed(row, "coordinate")) != len(rows[0]):
            raise InputError(f"point {i} has {len(row)} coordinates, but point 1 has {len(rows[0])}")
    lifted = [[rational(x, f"a coordinate of point {i}") for x in row] + [1] * affine for i, row in enumerate(rows, 1)]
    dependences = sp.Matrix(lifted).T.nullspace()  # each has an entry 1, so some label is 0
    if not dependences:
        raise InputError(f"these points are {'affinely' if affine else 'linearly'} independent, so they are shattered")
    return tuple(0 if a > 0 else 1 for a in dependences[0]), tuple(dependences[0])
