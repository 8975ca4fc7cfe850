"""Sparse polynomials whose monomials are packed into integers, so that multiplying monomials is adding."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from flint import fmpq

Sparse = dict[int, fmpq]

WIDTH = 20  # bits for each exponent; the lowest field holds the total degree
FIELD = (1 << WIDTH) - 1
MAX_DEGREE = 2_000  # of the input, so that no product overflows a field
ONE = fmpq(1)
UNIT: Sparse = {0: ONE}


class Monomials:
    """The packing of monomials in a given number of variables."""

    def __init__(self, count: int) -> None:
        self.shifts = [WIDTH * (index + 1) for index in range(count)]
        self.variables = [(1 << shift) + 1 for shift in self.shifts]
        self.odd = sum(1 << shift for shift in self.shifts)  # m & odd marks the odd exponents of m
        self.guard = self.odd << (WIDTH - 1)  # d divides m exactly when (m - d) & guard == 0

    def pack(self, exponents: Sequence[int]) -> int:
        return sum([exponent * variable for exponent, variable in zip(exponents, self.variables, strict=True)])

    def unpack(self, monomial: int) -> tuple[int, ...]:
        return tuple([monomial >> shift & FIELD for shift in self.shifts])

    def support(self, monomials: Iterable[int]) -> int:
        """The variables that occur, marked as in `odd`."""
        union = 0
        for monomial in monomials:
            union |= monomial
        return (((union | self.guard) - self.odd) & self.guard) >> (WIDTH - 1)

    def split(self, monomial: int) -> tuple[int, int]:
        """(r, s) with monomial = r**2 * s and s free of squares."""
        marks = monomial & self.odd
        rest = marks + marks.bit_count()
        return (monomial - rest) >> 1, rest

    def gcd(self, monomials: Iterable[int]) -> int:
        return self.pack([min(exponents) for exponents in zip(*map(self.unpack, monomials), strict=True)])


def mark(variable: int) -> int:
    """The bit that stands for a variable in a set of variables."""
    return variable - 1


def degree(polynomial: Iterable[int]) -> int:
    return max([monomial & FIELD for monomial in polynomial], default=0)


def shifted(polynomial: Sparse, monomial: int) -> Sparse:
    return {term + monomial: value for term, value in polynomial.items()}


def scaled(polynomial: Sparse, factor: fmpq) -> Sparse:
    return {term: value * factor for term, value in polynomial.items()}


def times(left: Sparse, right: Sparse) -> Sparse:
    result: Sparse = {}
    for first, a in left.items():
        for second, b in right.items():
            term = first + second
            result[term] = result[term] + a * b if term in result else a * b
    return {term: value for term, value in result.items() if value}


def total(polynomials: Iterable[Sparse]) -> Sparse:
    result: Sparse = {}
    for polynomial in polynomials:
        for term, value in polynomial.items():
            result[term] = result[term] + value if term in result else value
    return {term: value for term, value in result.items() if value}
