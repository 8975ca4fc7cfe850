"""Show values: exact numbers in a short spelling, and the leading digits of the others."""

from __future__ import annotations

from flint import fmpq, fmpz

from ..kernel.intervals import Interval, Value, interval
from ..kernel.terms import Term, num, rebuild

_LONG = 10**12
_MAX_LITERAL_DIGITS = 4000  # Python refuses to read an integer of more than 4,300


def readable(value: Term) -> Term:
    """The same exact value, with 1/1024 for 0.0009765625 and 3*10**400 for its 401 digits."""
    if value.op != "num":
        return rebuild(value, map(readable, value.args))
    number = value.data
    if number < 0:
        return -readable(num(-number))
    if number.q == 1:
        return _whole(number.p)
    is_short_decimal = 10**6 % number.q == 0 and number.q % 5 == 0 and number.p < _LONG
    return value if is_short_decimal else _whole(number.p) / _whole(number.q)


def _whole(n: fmpz) -> Term:
    if n < _LONG:
        return num(n)
    digits = str(n)
    head = digits.rstrip("0")
    if len(digits) - len(head) >= 9:
        power = num(10) ** (len(digits) - len(head))
        return power if head == "1" else _whole(fmpz(head)) * power
    if n == fmpz(2) ** (n.bit_length() - 1):
        return num(2) ** (n.bit_length() - 1)
    if len(digits) > _MAX_LITERAL_DIGITS:
        half = len(digits) // 2
        return _whole(fmpz(digits[:-half])) * num(10) ** half + _whole(fmpz(digits[-half:]))
    return num(n)


def short_rational(value: Value) -> fmpq | None:
    """The value, if it is known exactly and is short enough to read."""
    if isinstance(value, Interval):
        size = abs(value.low)
        if not (value.low == value.high and size < _LONG and (size == 0 or size * _LONG > 1)):
            return None
        value = value.low.fmpq()
    return value if value.height_bits() < _LONG.bit_length() else None


def leading_digits(value: Value, count: int = 6) -> str | None:
    """None if the enclosure is too wide to give them. Call it at the precision that gave the value."""
    ends = interval(value)
    ball = ends.low.union(ends.high)
    if not ball.is_finite() or ball.rel_accuracy_bits() < 4 * count + 8 or ball.is_zero():
        return None
    text = ball.str(count, radius=False)
    return text if len(text) < count + 30 else None
