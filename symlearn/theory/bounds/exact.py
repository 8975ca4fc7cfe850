"""Certified digits and exact floors, by the kernel's intervals at rising precision."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Integral

from flint import arb, ctx, fmpq, fmpz

from ...kernel import intervals
from ...kernel.binding import nameless
from ...kernel.definedness import defined
from ...kernel.errors import InputError, TooLarge
from ...kernel.evaluation import Evaluator, working_precision
from ...kernel.intervals import Undecided, Value
from ...kernel.limits import MAX_PRECISION
from ...kernel.terms import Term, call, conjuncts, num
from ...networks.enclosures import decimal_text
from .closed import evaluated_truth, holds
from .lemmas import Unsolved
from .reading import Setting, require_numbers

MAX_DIGITS = 1_000_000
MAX_FLOOR_DIGITS = 10_000
_SPARE_BITS = (64, 512, 4096, MAX_PRECISION)  # for cancellation, and for values close to a tie
_MAX_EXPONENT_BITS = 4000
_HALF = fmpq(1, 2)


def digits(value: object, count: int = 15) -> str:
    """The value rounded to nearest at `count` significant digits, with a tie rounded away from 0."""
    if isinstance(count, bool) or not isinstance(count, Integral) or not 1 <= int(count) <= MAX_DIGITS:
        raise InputError(f"the number of digits must be a whole number from 1 to {MAX_DIGITS:,}, not {count!r}")
    return _rounded(_constant(value), int(count), lambda scaled: _floor(scaled + _HALF, int(count)))


def digits_above(term: Term, count: int) -> str:
    """Rounded away from 0, so that the digits of a positive upper bound are one too."""
    return _rounded(_constant(term), count, lambda scaled: -_floor(-scaled, count))


def _rounded(term: Term, count: int, whole: Callable[[Term], fmpz]) -> str:
    sign = _sign(term)
    if sign == 0:
        return "0"
    size = term if sign > 0 else -term
    exponent = _exponent(size)
    if exponent.bit_length() > _MAX_EXPONENT_BITS:
        raise TooLarge(f"{term:brief} is too large, or too small, to evaluate")
    while True:
        scaled = size * num(10) ** num(count - 1 - exponent)
        rounded = whole(scaled)
        # Just below a power of 10 the value has one more place, which shows unless it rounds up there too.
        if rounded > fmpz(10) ** count:
            exponent += 1
        elif rounded <= fmpz(10) ** (count - 1) and whole(scaled * 10) < fmpz(10) ** count:
            exponent -= 1
        else:
            text = str(rounded)
            return "-" * (sign < 0) + decimal_text(text[:count], exponent + len(text) - count)


def exact_floor(value: object) -> int:
    """The largest integer that is at most the value, if it has up to 10,000 digits."""
    term = _constant(value)
    limit = num(10) ** MAX_FLOOR_DIGITS
    if evaluated_truth(call(">=", call("abs", term), limit)):
        raise TooLarge(
            f"the floor of {digits(term, 6)} has more than {MAX_FLOOR_DIGITS:,} digits; ask for its leading digits"
        )
    return int(_floor(term, _exponent(call("abs", term) + 1)))


def _constant(value: object) -> Term:
    term = nameless(value if isinstance(value, Term) else Setting().term(value, "the value"))
    require_numbers(term)
    for condition in conjuncts(defined(term)):
        if evaluated_truth(condition) is False:
            raise InputError(f"{term:brief} is undefined: it needs {condition:brief}")
    return term


@contextmanager
def _precision(bits: int) -> Iterator[None]:
    """A step of a certificate has a limit on its precision, and a display needs none."""
    with working_precision(MAX_PRECISION), ctx.workprec(bits):
        yield


def _ranges(term: Term, places: int) -> Iterator[tuple[int, Value]]:
    for spare in _SPARE_BITS:
        bits = places * 10 // 3 + spare
        try:
            with _precision(bits):
                value = Evaluator({}).value(term)
        except Undecided:
            continue
        yield bits, value


def _sign(term: Term) -> int:
    for bits, value in _ranges(term, 0):
        with _precision(bits):
            if sign := intervals.positive(value) - intervals.positive(intervals.negate(value)):
                return sign
    if holds(call("==", term, 0)):
        return 0
    raise TooLarge(f"{term:brief} is too close to 0 to evaluate")


def _exponent(size: Term) -> int:
    """The floor of log10, give or take 1."""
    for bits, value in _ranges(call("log", size) / call("log", 10), 0):
        with _precision(bits):
            low, high = intervals.interval(value)
            if high - low < 1:
                return int(arb.floor(low).unique_fmpz() or 0)
    raise TooLarge(f"{size:brief} is too large, or too small, to evaluate")


def _floor(term: Term, places: int) -> fmpz:
    candidate = None
    for bits, value in _ranges(term, places):
        with _precision(bits):
            if isinstance(value, fmpq):
                return value.floor()
            if value.high - value.low < 1:
                low, candidate = (end.floor().unique_fmpz() for end in value)
                if low is not None and low == candidate:
                    return low
    if candidate is None:
        raise Unsolved(f"{term:brief} could not be evaluated closely enough")
    return candidate if holds(call(">=", term, num(candidate))) else candidate - 1
