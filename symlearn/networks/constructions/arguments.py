"""Read the arguments of a construction."""

from __future__ import annotations

from typing import Any

from ...kernel.errors import InputError
from ...kernel.tokens import printable
from ..architecture import is_sequence
from ..values import Expr, as_sympy, as_text, read_rational


def rational(given: object, place: str) -> Expr:
    return as_sympy(read_rational(given, place))


def positive(given: object, place: str) -> Expr:
    if (value := rational(given, place)) <= 0:
        raise InputError(f"{place} must be positive, not {as_text(value)}")
    return value


def count(given: object, place: str) -> int:
    if not (value := positive(given, place)).is_Integer:
        raise InputError(f"{place} must be a whole number, not {as_text(value)}")
    return int(value)


def listed(given: Any, noun: str) -> list[Any]:
    """A list that is not empty. A matrix counts by its rows."""
    rows = given.tolist() if hasattr(given, "tolist") else given
    entries = list(rows) if is_sequence(rows) else []
    if not entries:
        raise InputError(f"expected a list of one {noun} or more, not {printable(repr(given)[:60])}")
    return entries


def bits(given: object) -> list[int]:
    """Labels, as 0 and 1 or as False and True. Text such as "0110" will do."""
    labels = listed(list(given) if isinstance(given, str) else given, "label")
    if strangers := [label for label in labels if label not in (0, 1, "0", "1")]:
        raise InputError(f"a label is 0 or 1, not {printable(repr(strangers[0])[:60])}")
    return list(map(int, labels))
