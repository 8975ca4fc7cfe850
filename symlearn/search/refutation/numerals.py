"""Numbers as a reader sees them: how hard one is to read, simpler ones near it, and how to write it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice

from flint import arb, fmpq, fmpz

from ...kernel.terms import Term, num
from ..numerics.balls import NoValue, Number

MAX_DECADES = 5000  # a power of ten beyond this is kept as a term
_TEN = fmpq(10)
_SHORT = [fmpq(n) for n in (0, 1, -1, 2, -2, 3, -3, 4, 5, 6, 7, 8, 10, -10, 100)]
_SHORT += [fmpq(*pair) for pair in ((1, 2), (-1, 2), (1, 3), (1, 4), (2, 3), (3, 2), (3, 4), (1, 10), (9, 10))]


def rational(x: Number | float) -> fmpq:
    """A float, or the middle of a ball, exactly."""
    if isinstance(x, fmpq):
        return x
    ball = arb(x)
    if not ball.is_finite():
        raise NoValue
    mantissa, exponent = ball.mid().man_exp()
    if abs(exponent) > 8 * MAX_DECADES:
        raise NoValue
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


def as_float(x: Number) -> float:
    """Infinite or 0 if it is out of range."""
    return float(arb(x))


def decade(x: fmpq) -> int:
    """The exponent of the leading digit of a number that is not 0."""
    return math.floor(math.log10(int(abs(x.p))) - math.log10(int(x.q)))


def rounded(x: fmpq, digits: int) -> fmpq:
    if x == 0:
        return x
    unit = _TEN ** (decade(x) + 1 - digits)
    return (x / unit + fmpq(1, 2)).floor() * unit


def convergents(x: fmpq) -> Iterator[fmpq]:
    top, bottom, p, q, last_p, last_q = int(x.p), int(x.q), 1, 0, 0, 1
    while bottom:
        digit, rest = divmod(top, bottom)
        top, bottom, p, q, last_p, last_q = bottom, rest, digit * p + last_p, digit * q + last_q, p, q
        yield fmpq(p, q)


def short_fraction(x: float, tolerance: float) -> fmpq | None:
    """A fraction of few digits within a relative tolerance, if there is one."""
    for fraction in convergents(rational(x)):
        if fraction.height_bits() > 20:
            break
        if abs(float(fraction) - x) <= tolerance * abs(x):
            return fraction
    return None


def from_float(x: float) -> fmpq:
    """The number that a float most likely stands for."""
    if x.is_integer() and abs(x) < 2**53:
        return fmpq(int(x))
    return short_fraction(x, 1e-15) or rounded(rational(x), 15)


def _without_zeros(n: fmpz) -> tuple[fmpz, int]:
    digits = str(n)
    kept = digits.rstrip("0") or "0"
    return fmpz(kept), len(digits) - len(kept)


def _integer_cost(n: fmpz) -> float:
    plain = math.log2(int(n) + 1)
    if n < 100 or n % 10:
        return plain
    mantissa, zeros = _without_zeros(n)
    return min(plain, math.log2(int(mantissa) + 1) + 2 + 2 * math.log2(1 + zeros))


def _plain_cost(x: fmpq) -> float:
    """As an integer, a fraction or a decimal. Only a small denominator reads well."""
    if x < 0:
        return 0.7 + _plain_cost(-x)
    if x.q == 1:
        return _integer_cost(x.p)
    below = math.log2(int(x.q) + 1)
    as_fraction = _integer_cost(x.p) + 0.5 + below + 1.5 * max(0, below - 3)
    decimal = _decimal(x)
    if decimal is None:
        return as_fraction
    return min(as_fraction, math.log2(int(decimal[0]) + 1) + 1.2 + 2 * math.log2(1 - decimal[1]))


def _decimal(x: fmpq) -> tuple[fmpz, int] | None:
    """(m, k) with x == m * 10**k and the shortest m, for a positive x."""
    places = 0 if x.q == 1 else x.q.bit_length()
    scale, rest = divmod(fmpz(10) ** places, x.q)
    if rest:
        return None
    mantissa, zeros = _without_zeros(x.p * scale)
    return mantissa, zeros - places


def _split(x: fmpq) -> tuple[fmpq, fmpq]:
    """A long number as a short one and a tiny correction, where that is easier to read; otherwise (x, 0)."""
    if x.q.bit_length() > 30:
        for short in islice(convergents(x), 8):
            if short != 0 and _plain_cost(short) + _plain_cost(x - short) + 10 < _plain_cost(x):
                return short, x - short
    return x, fmpq(0)


def cost(x: fmpq) -> float:
    """About the number of bits that it takes to say the number."""
    short, correction = _split(x)
    return _plain_cost(short) + (correction != 0) * (10 + _plain_cost(correction))


def written(x: fmpq) -> Term:
    """The number as a term, with a power in place of a long run of zeros."""
    short, correction = _split(x)
    if correction != 0:
        return num(short) + written(correction) if correction > 0 else num(short) - written(-correction)
    if x.height_bits() < 24:
        return num(x)
    if x < 0:
        return -written(-x)
    base, (mantissa, exponent) = 10, _decimal(x) or (x.p, 0)
    if x.p < 1000 and x.q == 1 << (x.q.bit_length() - 1):
        base, mantissa, exponent = 2, x.p, 1 - x.q.bit_length()
    elif exponent == 0 or (exponent < 7 and decade(x) > -7):
        return num(x)
    power = num(base) ** exponent
    return power if mantissa == 1 else num(mantissa) * power


def simpler(x: fmpq, whole: bool) -> list[fmpq]:
    """Numbers that are easier to read than x and may do as well, the easiest first."""
    options = [*_SHORT, fmpq(x.floor()), fmpq(x.ceil()), x - 1, -x]
    if x != 0:
        sign, size, length = 1 if x > 0 else -1, decade(x), x.height_bits() // 3 + 1
        exponents = {size * part // 8 for part in range(1, 10)} | {size + 1, size - 1, int(rounded(fmpq(size), 1))}
        options += [sign * _TEN**exponent for exponent in sorted(exponents)]
        for digits in (*range(1, 7), *[length * part // 16 for part in range(1, 16) if 6 < length * part // 16 < 999]):
            unit = _TEN ** (size + 1 - digits)
            options += [(x / unit).floor() * unit, (x / unit).ceil() * unit]
        options += [rounded(x * part, 1 + (part > fmpq(1, 2))) for part in (fmpq(1, 5), fmpq(1, 2), fmpq(4, 5))]
        for short in islice(convergents(x), 0 if whole else 8):
            options.append(short)
            if short != x and short.height_bits() < 8 and (tail := decade(x - short)) < -1:
                side = 1 if x > short else -1
                options += [short + side * _TEN**place for place in (-1, -2, -3, tail // 2, tail + 1, tail)]
    limit = cost(x)
    priced = [(cost(option), option) for option in dict.fromkeys(options) if option.q == 1 or not whole]
    return [option for price, option in sorted(priced) if price < limit]
