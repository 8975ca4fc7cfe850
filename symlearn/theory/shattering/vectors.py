"""Read rational vectors and labels."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from flint import fmpq

from ...kernel.errors import InputError
from ...kernel.tokens import printable
from ...networks.architecture import is_sequence
from ...networks.values import Expr, as_sympy, read_rational

Vector = tuple[fmpq, ...]
Labels = tuple[int, ...]


def rows_of(given: Any, noun: str) -> list[Any]:
    """A matrix counts by its rows."""
    rows = given.tolist() if hasattr(given, "tolist") else given
    if not is_sequence(rows):
        raise InputError(f"expected a list of {noun}s, not {printable(repr(given)[:60])}")
    return list(rows)


def read_vectors(given: Iterable[object], noun: str) -> tuple[Vector, ...]:
    """Vectors of one length. A number stands for a vector of length 1."""
    rows = [list(row) if is_sequence(row) else [row] for row in rows_of(given, noun)]
    require_one_length(rows, noun)
    return tuple(
        tuple(read_rational(entry, f"entry {j} of {noun} {i}") for j, entry in enumerate(row, 1))
        for i, row in enumerate(rows, 1)
    )


def require_one_length(rows: list[Any], noun: str) -> None:
    if not rows:
        raise InputError(f"there must be at least one {noun}")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"{noun} {number} has {len(row)} entries, but {noun} 1 has {len(rows[0])}")


def read_labels(given: object, place: str) -> Labels:
    """0 and 1, False and True, or -1 and 1. Text such as "0110" will do."""
    digits = {"0": 0, "1": 1, "-1": -1, "False": 0, "True": 1, "0.0": 0, "1.0": 1, "-1.0": -1}
    entries = list(given) if isinstance(given, str) else rows_of(given, "label")
    if strangers := [entry for entry in entries if str(entry) not in digits]:
        raise InputError(f"{place} has the label {printable(repr(strangers[0])[:60])}; a label is 0 or 1, or -1 or 1")
    labels = [digits[str(entry)] for entry in entries]
    if {-1, 0} <= set(labels):
        raise InputError(f"{place} has both -1 and 0; the labels are 0 and 1, or -1 and 1")
    return tuple(max(0, label) for label in labels)


def dot(u: Iterable[fmpq], v: Iterable[fmpq]) -> fmpq:
    return sum((a * b for a, b in zip(u, v, strict=True)), fmpq(0))


def for_users(vector: Iterable[fmpq]) -> tuple[Expr, ...]:
    return tuple(map(as_sympy, vector))
