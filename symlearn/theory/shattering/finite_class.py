"""The growth function and the VC dimension of a class on a finite domain."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations
from math import comb
from numbers import Integral
from typing import Any

from ...kernel.errors import InputError, TooLarge
from .vectors import Labels, read_labels, require_one_length, rows_of

_MAX_WORK = 50_000_000  # label vectors restricted to a subset


class FiniteClass:
    """A set of label vectors: one row for each function, and one column for each point. Points count from 0."""

    def __init__(self, labels: Iterable[Iterable[int]]) -> None:
        rows = [read_labels(row, f"function {i}") for i, row in enumerate(rows_of(labels, "label vector"), 1)]
        require_one_length(rows, "function")
        self.labels: tuple[Labels, ...] = tuple(sorted(set(rows)))
        self._size = len(rows[0])
        self._masks = [sum(label << point for point, label in enumerate(row)) for row in self.labels]

    @staticmethod
    def of(functions: Iterable[Callable[[Any], object]], points: Iterable[object]) -> FiniteClass:
        domain = list(points)
        return FiniteClass([read_labels(map(f, domain), f"function {i}") for i, f in enumerate(functions, 1)])

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"<class of {len(self)} label vectors on {self._size} points>"

    def shatters(self, points: Iterable[int]) -> bool:
        chosen = list(points)
        if strangers := [point for point in chosen if point not in range(self._size)]:
            raise InputError(f"there is no point {strangers[0]!r}; the {self._size} points count from 0")
        return self._patterns(set(chosen)) == 1 << len(chosen)

    def growth(self, n: int) -> int:
        """The most label vectors on n points. Points may repeat, so n may exceed the size of the domain."""
        if isinstance(n, bool) or not isinstance(n, Integral) or n < 0:
            raise InputError(f"the growth function takes a whole number of points, 0 or more, not {n!r}")
        n = min(int(n), self._size)
        most, ceiling = 0, min(len(self), 1 << n)
        for tried, subset in enumerate(combinations(range(self._size), n)):
            most = max(most, self._patterns(subset))
            if most == ceiling:
                break
            if tried * (len(self) + n) > _MAX_WORK:
                raise TooLarge(f"there are {comb(self._size, n):,} sets of {n} points, too many to list")
        return most

    @cached_property
    def shattered(self) -> tuple[int, ...]:
        """A largest shattered set."""
        best: tuple[int, ...] = ()
        for tried, subset in enumerate(self._shattered_sets((), list(range(self._size)))):
            best = max(best, subset, key=len)
            if 2 << len(best) > len(self):
                break
            if tried * len(self) > _MAX_WORK:
                raise TooLarge(f"the class has too many shattered sets to list; the largest so far has {len(best)}")
        return best

    @property
    def vc_dimension(self) -> int:
        return len(self.shattered)

    def _shattered_sets(self, subset: tuple[int, ...], later: list[int]) -> Iterator[tuple[int, ...]]:
        """Each subset of a shattered set is shattered, so a point that does not extend a set extends none above it."""
        yield subset
        extending = [point for point in later if self._patterns((*subset, point)) == 2 << len(subset)]
        for place, point in enumerate(extending):
            yield from self._shattered_sets((*subset, point), extending[place + 1 :])

    def _patterns(self, points: Iterable[int]) -> int:
        window = sum(1 << int(point) for point in points)
        return len({mask & window for mask in self._masks})
