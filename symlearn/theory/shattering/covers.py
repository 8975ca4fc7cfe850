"""Smallest covers by closed balls of the sup norm.

Functions fit in one ball of radius r when no two are more than 2r apart, so a cover with free centres is a cover of
a graph by cliques. With the centres in the class it is a dominating set. Both are solved as set covers.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from flint import fmpq

from ...kernel.errors import InputError, TooLarge
from ...networks.values import Expr, as_sympy, read_rational
from .vectors import Vector, for_users, read_vectors

_MAX_STEPS = 2_000_000
_MAX_FUNCTIONS = 500
_MAX_CENTRES = 1_000_000


@dataclass(frozen=True)
class Cover:
    """As few balls as can cover the class, so `len(cover)` is its covering number."""

    centres: tuple[tuple[Expr, ...], ...]
    radius: Expr

    def __len__(self) -> int:
        return len(self.centres)


def smallest_cover(functions: Iterable[object], radius: object, *, proper: bool = False) -> Cover:
    """Each function is the vector of its values. A `proper` cover has its centres in the class."""
    vectors, r = sorted(set(read_vectors(functions, "function"))), _radius(radius)
    if len(vectors) > _MAX_FUNCTIONS:
        raise TooLarge(f"the class has {len(vectors):,} functions, and an exact cover takes up to {_MAX_FUNCTIONS}")
    reach = r if proper else 2 * r
    near = [sum(1 << j for j, v in enumerate(vectors) if _distance(u, v) <= reach) for u in vectors]
    steps, everything = count(), (1 << len(vectors)) - 1
    balls = near if proper else list(_maximal_cliques(near, 0, everything, 0, steps))
    chosen = _fewest(balls, len(vectors), steps)
    if proper:
        centres = [vectors[near.index(ball)] for ball in chosen]
    else:
        groups = [[vectors[i] for i in _members(ball)] for ball in chosen]
        centres = [tuple((min(values) + max(values)) / 2 for values in zip(*group, strict=True)) for group in groups]
    return Cover(tuple(map(for_users, sorted(centres))), as_sympy(r))


def cover_of_interval(low: object, high: object, radius: object) -> Cover:
    """Each ball covers a length of 2*radius. The class x -> w*x on [0, 1], |w| <= B, is isometric to [-B, B]."""
    a, b, r = read_rational(low, "the low end"), read_rational(high, "the high end"), _radius(radius)
    if a > b:
        raise InputError(f"the interval from {a} to {b} is empty")
    size = max(1, int(((b - a) / (2 * r)).ceil()))
    if size > _MAX_CENTRES:
        raise TooLarge(f"the cover has more than {_MAX_CENTRES:,} centres, too many to list")
    return Cover(tuple((as_sympy(min(b, a + (2 * k + 1) * r)),) for k in range(size)), as_sympy(r))


def _radius(given: object) -> fmpq:
    radius = read_rational(given, "the radius")
    if radius <= 0:
        raise InputError(f"the radius must be positive, not {radius}")
    return radius


def _distance(u: Vector, v: Vector) -> fmpq:
    return max((abs(a - b) for a, b in zip(u, v, strict=True)), default=fmpq(0))


def _members(mask: int) -> list[int]:
    return [i for i in range(mask.bit_length()) if mask >> i & 1]


def _spend(steps: Iterator[int]) -> None:
    if next(steps) > _MAX_STEPS:
        raise TooLarge("this class is too large for an exact covering number")


def _maximal_cliques(near: Sequence[int], clique: int, open_: int, seen: int, steps: Iterator[int]) -> Iterator[int]:
    """Bron and Kerbosch's recursion, with a pivot."""
    if not open_ | seen:
        yield clique
        return
    pivot = max(_members(open_ | seen), key=lambda i: (near[i] & open_ & ~(1 << i)).bit_count())
    for i in _members(open_ & ~(near[pivot] & ~(1 << pivot))):
        _spend(steps)
        open_ &= ~(1 << i)
        yield from _maximal_cliques(near, clique | 1 << i, open_ & near[i], seen & near[i], steps)
        seen |= 1 << i


def _fewest(balls: Sequence[int], size: int, steps: Iterator[int]) -> list[int]:
    """Branch on the function that the fewest balls hold. Functions that share no ball need one each."""
    holding = [[ball for ball in balls if ball >> i & 1] for i in range(size)]
    companions = [0] * size
    for i, choices in enumerate(holding):
        for ball in choices:
            companions[i] |= ball
    order = sorted(range(size), key=lambda i: len(holding[i]))
    best = [choices[0] for choices in holding]
    reached: dict[int, int] = {}

    def extend(left: int, chosen: list[int]) -> None:
        nonlocal best
        apart, rest = [], left
        for i in order:
            if rest >> i & 1:
                _spend(steps)
                apart.append(i)
                rest &= ~companions[i]
        if len(chosen) + len(apart) >= len(best) or reached.get(left, size + 1) <= len(chosen):
            return
        reached[left] = len(chosen)
        if not left:
            best = chosen
            return
        for ball in sorted(holding[apart[0]], key=lambda ball: -(ball & left).bit_count()):
            _spend(steps)
            extend(left & ~ball, [*chosen, ball])

    extend((1 << size) - 1, [])
    return best
