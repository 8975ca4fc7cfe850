"""What the search is asked and what it answers."""

from __future__ import annotations

from typing import NamedTuple

from flint import fmpq

Polynomial = dict[tuple[int, ...], fmpq]  # exponent vectors, all of one length; no zero coefficients


class Constraint(NamedTuple):
    """The polynomial is >, >= or == 0."""

    polynomial: Polynomial
    sign: str


class Summand(NamedTuple):
    """weight * root**2 * the product of the constraints numbered in `facts`.

    The weight is a constant >= 0, unless one of the facts is an equality: then it is any polynomial.
    """

    weight: Polynomial
    root: Polynomial | None
    facts: tuple[int, ...]
