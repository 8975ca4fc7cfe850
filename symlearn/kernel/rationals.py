"""Exact rational arithmetic that declines, with None, where a result would be irrational, undefined or too long."""

from __future__ import annotations

from flint import fmpq

from .limits import MAX_BITS, checkpoint
from .terms import Term


def fits(a: fmpq, b: fmpq) -> bool:
    """Whether the sum, product and quotient are short enough."""
    return a.height_bits() + b.height_bits() < MAX_BITS


def power(base: fmpq, exponent: fmpq) -> fmpq | None:
    if base == 0:
        return None if exponent < 0 else fmpq(int(exponent == 0))
    if exponent.q != 1:
        if base < 0 or (base != 1 and exponent.q > base.height_bits()):
            return None
        if base != 1:
            degree = int(exponent.q)
            root = fmpq(base.p.root(degree), base.q.root(degree))
            if root**degree != base:
                return None
            base = root
    if abs(base) == 1:
        return base if exponent.p % 2 else fmpq(1)
    return base ** int(exponent.p) if base.height_bits() * abs(exponent.p) < MAX_BITS else None


def literal(term: Term) -> fmpq | None:
    """The value of a term that is made of numbers, + - * / and whole powers, and is defined throughout."""
    if term.op == "num":
        return term.data  # type: ignore[no-any-return]
    if term.free or term.op not in ("add", "mul", "neg", "div", "pow"):
        return None
    if "literal" not in term.memo:
        values = [value for arg in term.args if (value := literal(arg)) is not None]
        term.memo["literal"] = _fold(term.op, values) if len(values) == len(term.args) else None
    result: fmpq | None = term.memo["literal"]
    return result


def whole_literal(term: Term) -> int | None:
    value = literal(term)
    return int(value.p) if value is not None and value.q == 1 else None


def _fold(op: str, values: list[fmpq]) -> fmpq | None:
    checkpoint()
    result, *rest = values
    if op == "neg":
        return -result
    if op == "pow":
        return power(result, rest[0]) if rest[0].q == 1 else None
    for value in rest:
        checkpoint()
        if not fits(result, value) or (op == "div" and value == 0):
            return None
        result = result + value if op == "add" else result * value if op == "mul" else result / value
    return result
