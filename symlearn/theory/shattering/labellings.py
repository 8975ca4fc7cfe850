"""The labellings that thresholds, linear classifiers and affine classifiers give to rational points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import gcd, lcm
from typing import get_args

from flint import fmpq

from ...kernel.errors import InputError, TooLarge
from ...networks.values import as_sympy
from .farkas import alternative
from .finite_class import FiniteClass
from .vectors import Labels, Vector, dot, for_users, read_labels, read_vectors
from .witnesses import Classifier, Kind, Obstruction

_MAX_LABELLINGS = 50_000
_ZERO, _ONE = fmpq(0), fmpq(1)


class Dichotomies(FiniteClass):
    """The labellings that can be reached. Index it by any labelling for a Classifier or an Obstruction."""

    def __init__(self, points: Sequence[Vector], kind: Kind, weights: Mapping[Labels, Vector]) -> None:
        super().__init__(list(weights))
        self.kind, self._points, self._weights = kind, points, weights

    def __iter__(self) -> Iterator[Labels]:
        return iter(self.labels)

    def __getitem__(self, labels: Iterable[int]) -> Classifier | Obstruction:
        read = _labels_for(self._points, labels)
        if read in self._weights:
            return _witness(self._points, read, self.kind, True, self._weights[read])
        return _witness(self._points, read, self.kind, *_solve(self._points, read, self.kind))


def separate(points: Iterable[object], labels: Iterable[int], kind: Kind = "affine") -> Classifier | Obstruction:
    """A classifier that gives the points these labels, or the reason why there is none. Only the first is true."""
    vectors = _points_for(points, kind)
    read = _labels_for(vectors, labels)
    return _witness(vectors, read, kind, *_solve(vectors, read, kind))


def dichotomies(points: Iterable[object], kind: Kind = "affine") -> Dichotomies:
    """Label one point after another. A classifier gives the next point one label, and only the other needs solving."""
    vectors = _points_for(points, kind)
    found: dict[Labels, Vector] = {(): _solve(vectors[:1], (1,), kind)[1]}
    for count, point in enumerate(vectors, 1):
        before, found = found, {}
        for labels, weights in before.items():
            label = int(dot(weights, (*point, _ONE)) >= 0)
            found[*labels, label] = weights
            possible, other = _solve(vectors[:count], (*labels, 1 - label), kind)
            if possible:
                found[*labels, 1 - label] = other
        if len(found) > _MAX_LABELLINGS:
            raise TooLarge(f"the first {count} points have more than {_MAX_LABELLINGS:,} labellings, too many to list")
    return Dichotomies(vectors, kind, found)


def _points_for(points: Iterable[object], kind: Kind) -> tuple[Vector, ...]:
    if kind not in get_args(Kind):
        raise InputError(f"the kind of classifier is one of {', '.join(get_args(Kind))}, not {kind!r}")
    vectors = read_vectors(points, "point")
    if not vectors[0]:
        raise InputError("a point needs at least one coordinate")
    if kind == "threshold" and len(vectors[0]) != 1:
        raise InputError(f"thresholds classify numbers, and these points have {len(vectors[0])} coordinates")
    return vectors


def _labels_for(points: Sequence[Vector], labels: Iterable[int]) -> Labels:
    read = read_labels(labels, "the labelling")
    if len(read) != len(points):
        raise InputError(f"there are {len(points)} points, but {len(read)} labels")
    return read


def _solve(points: Sequence[Vector], labels: Labels, kind: Kind) -> tuple[bool, Vector]:
    """(True, the weights and then the bias), or (False, the multipliers)."""
    if kind == "threshold":
        return _solve_threshold([x for (x,) in points], labels)
    lifted = [(*point, fmpq(int(kind == "affine"))) for point in points]
    # The last row asks for weight 1 on the strict demands. Without a solution, y.column <= 0 is each demand, scaled.
    columns = [(*(-x for x in p), _ZERO) if label else (*p, _ONE) for p, label in zip(lifted, labels, strict=True)]
    obstructed, vector = alternative(columns, (*[_ZERO] * len(lifted[0]), _ONE))
    if obstructed:
        return False, _in_lowest_terms(vector)
    return True, _in_lowest_terms((*vector[:-2], vector[-2] if kind == "affine" else _ZERO))


def _solve_threshold(points: Sequence[fmpq], labels: Labels) -> tuple[bool, Vector]:
    ones, zeros = ([i for i, label in enumerate(labels) if label == wanted] for wanted in (1, 0))
    if not ones:
        return True, (_ONE, -max(points) - 1)
    lowest = min(ones, key=points.__getitem__)
    if (above := next((i for i in zeros if points[i] >= points[lowest]), None)) is not None:
        return False, tuple(fmpq(int(i in (lowest, above))) for i in range(len(points)))
    return True, (_ONE, -points[lowest])


def _in_lowest_terms(vector: Vector) -> Vector:
    scale = fmpq(lcm(*(int(x.q) for x in vector)), gcd(*(int(x.p) for x in vector)) or 1)
    return tuple(x * scale for x in vector)


def _witness(
    points: Sequence[Vector], labels: Labels, kind: Kind, possible: bool, vector: Vector
) -> Classifier | Obstruction:
    shown = tuple(map(for_users, points))
    if possible:
        return Classifier(shown, labels, for_users(vector[:-1]), as_sympy(vector[-1]))
    return Obstruction(shown, labels, kind, for_users(vector))
