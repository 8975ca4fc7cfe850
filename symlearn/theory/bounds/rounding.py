"""Short numbers inside an interval."""

from __future__ import annotations

from flint import fmpq


def short_decimal(low: fmpq, high: fmpq) -> fmpq:
    """A decimal with as few digits as any in [low, high], for low < high."""
    size = max(abs(low), abs(high))
    unit = fmpq(10) ** ((size.p.bit_length() - size.q.bit_length()) * 30103 // 100000 + 2)
    while (found := (high / unit).floor() * unit) < low:
        unit /= 10
    return found


def simplest(low: fmpq, high: fmpq) -> fmpq:
    """The fraction with the least denominator in [low, high], for 0 < low <= high, by continued fractions."""
    whole = fmpq(low.ceil())
    return whole if whole <= high else whole - 1 + 1 / simplest(1 / (high - whole + 1), 1 / (low - whole + 1))
