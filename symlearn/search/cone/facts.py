"""Polynomials of known sign, each with the way it comes from the constraints."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flint import fmpq

from .sparse import UNIT, Sparse, times


class Fact:
    """The polynomial is >, >= or == 0: it is the constraint numbered `origin`, or the sum of those pieces."""

    __slots__ = ("origin", "polynomial", "sign")

    def __init__(self, polynomial: Sparse, sign: str, origin: int | Sequence[Piece]) -> None:
        self.polynomial = polynomial
        self.sign = sign
        self.origin = origin


class Product(NamedTuple):
    """The polynomial root**2 * the product of the facts."""

    polynomial: Sparse
    sign: str
    facts: tuple[Fact, ...] = ()
    root: Sparse = UNIT


class Piece(NamedTuple):
    """weight * monomial * root**2 * the product of the facts.

    Unless a fact is an equality, the weight is positive and the monomial is known to be nonnegative.
    """

    weight: fmpq
    monomial: int
    facts: tuple[Fact, ...] = ()
    root: Sparse = UNIT


EMPTY_PRODUCT = Product(UNIT, ">")


def product_sign(signs: Iterable[str]) -> str:
    present = set(signs)
    return "==" if "==" in present else ">=" if ">=" in present else ">"


def alone(fact: Fact) -> Product:
    return Product(fact.polynomial, fact.sign, (fact,))


def extended(product: Product, fact: Fact) -> Product:
    sign = product.sign if product.sign == fact.sign else product_sign((product.sign, fact.sign))
    return Product(times(product.polynomial, fact.polynomial), sign, (*product.facts, fact), product.root)


def square(root: Sparse) -> Product:
    return Product(times(root, root), ">=", (), root)
