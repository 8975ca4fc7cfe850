import random
from decimal import ROUND_HALF_UP, ROUND_UP, Context, Decimal
from fractions import Fraction

import mpmath
import pytest
import sympy as sp

from symlearn import SymlearnError
from symlearn.kernel.terms import num
from symlearn.theory.bounds import digits, exact_floor
from symlearn.theory.bounds.exact import digits_above


@pytest.mark.parametrize(
    "value, count, text",
    [
        ("2**(10**9)", 20, "4.6129760011690693931e+301029995"),
        ("-2**(-10**9)", 3, "-2.17e-301029996"),
        ("0.99996", 4, "1.000"),
        ("0.9996", 4, "0.9996"),
        ("1 - exp(-1000)", 3, "1.00"),
        ("0.125", 2, "0.13"),
        (1000, 3, "1.00e+3"),
        (sp.pi / 1000, 3, "0.00314"),
        ("exp(1e-300) - 1", 2, "1.0e-300"),
        ("log(8)/log(2)/2", 1, "2"),
        ("log(6) - log(2) - log(3)", 5, "0"),
    ],
)
def test_digits(value, count, text):
    assert digits(value, count) == text


def test_rationals_round_as_decimal_does():
    rng = random.Random(0)
    for _ in range(200):
        p, q, count = (
            rng.choice([1, 5, 995, 9999, rng.randint(1, 10**6)]),
            rng.choice([1, 8, 7, 1000]),
            rng.randint(1, 6),
        )
        assert Decimal(digits(Fraction(p, q), count)) == Context(count, ROUND_HALF_UP).divide(p, q)
        assert Decimal(digits_above(num(p) / num(q), count)) == Context(count, ROUND_UP).divide(p, q)


def test_more_digits_than_a_certificate_has_bits():
    with mpmath.workdps(25_030):
        assert digits("sqrt(2)*log(3)", 25_000) == mpmath.nstr(
            mpmath.sqrt(2) * mpmath.log(3), 25_000, strip_zeros=False
        )


@pytest.mark.parametrize(
    "value, floor", [("-exp(1e-200)", -2), ("log(8)/log(2)", 3), ("log2(2**2000 - 1)", 1999), ("-1/2", -1), (0, 0)]
)
def test_floors(value, floor):
    assert exact_floor(value) == floor


def test_a_floor_of_ten_thousand_digits():
    floor = exact_floor("sqrt(2)*10**9999")
    assert floor**2 <= 2 * 10**19998 < (floor + 1) ** 2


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: exact_floor("2**(10**9)"), r"4.61298e\+301029995 has more than 10,000 digits"),
        (lambda: digits("log(0)"), "undefined"),
        (lambda: digits("x + 1"), "give a value to x"),
        (lambda: digits(1, 0), "number of digits"),
        (lambda: digits(float("nan")), "not a real number"),
        (lambda: digits("exp(exp(exp(10)))"), "too large"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(SymlearnError, match=message):
        call()
