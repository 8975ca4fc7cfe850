"""The reference evaluator, on laws with finite support. Every function is measurable and integrable there.

A law is a `Law`, a class a frozenset, and a sequence a tuple whose first term has index 1.
"""

import math
import zlib
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from tests.kernel.reference import DOMAIN, JUNK, World, is_whole, real


class WrongSort(Exception):
    """A quantifier has put a number for a sequence, or the reverse. That instance says nothing."""


@dataclass(frozen=True)
class Law:
    masses: tuple  # of (point, probability)

    @staticmethod
    def of(weights):
        total = sum(weights.values())
        return Law(tuple((point, Fraction(weight) / total) for point, weight in weights.items() if weight))

    def draws(self, length):
        rows = product(self.masses, repeat=length)
        return Law(tuple((tuple(point for point, _ in row), math.prod(mass for _, mass in row)) for row in rows))

    def given(self, first):
        return Law.of({point: mass for point, mass in self.masses if point[0] == first} or {(first, Fraction(1)): 1})


def arbitrary(*key):
    """A function of points of any sort."""
    return lambda *points: JUNK[zlib.crc32(repr((key, points)).encode()) % len(JUNK)]


class FiniteWorld(World):
    def __init__(self, values, symbols=None, domain=DOMAIN, length=2):
        """Quantifiers range over the domain, and a sequence of draws is cut at the length."""
        super().__init__(values, 0, symbols, domain)
        self.length = length

    def __call__(self, term, bound=()):
        op, args = term.op, term.args
        if op in ("Measurable", "Integrable"):
            return True
        if op in ("Expect", "Sup", "Inf"):
            over = self(args[1], bound)
            if op == "Expect":
                parts = [self.operation("mul", mass, self(args[0], (x, *bound))) for x, mass in over.masses]
                return self.operation("add", *parts)
            values = [self(args[0], (x, *bound)) for x in over]
            return (max if op == "Sup" else min)(values, key=real, default=Fraction(0))
        return super().__call__(term, bound)

    def binder(self, op, body, *rest):
        def instance(x):
            try:
                return body(x)
            except WrongSort:
                return op == "ForAll"

        if op in ("Sum", "Product", "Max") and not all(map(is_whole, rest)):
            return Fraction(0)  # as in the kernel's model
        return super().binder(op, instance if op in ("ForAll", "Exists") else body, *rest)

    def operation(self, op, *values):
        first, last = (values[0], values[-1]) if values else (None, None)
        match op:
            case "Member":
                return first in last
            case "Draws":
                return first.draws(self.length)
            case "Given":
                return first.given(last)
            case "Bernoulli":
                return Law.of({Fraction(1): first, Fraction(0): 1 - first} if 0 <= first <= 1 else {Fraction(7): 1})
            case "Splice":
                return tuple(x if s > 0 else y for x, y, s in zip(*values, strict=True))
            case "At" if isinstance(first, tuple) and last in range(1, len(first) + 1):
                return first[int(last) - 1]
            case "At" if isinstance(last, Fraction) and not is_whole(last):
                return Fraction(0)
            case "==" if isinstance(first, tuple) or isinstance(last, tuple):
                return first == last
        if op == "At" or (op != "Int" and any(isinstance(value, tuple | str | frozenset | Law) for value in values)):
            raise WrongSort
        return super().operation(op, *values)
