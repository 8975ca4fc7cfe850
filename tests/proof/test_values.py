import pytest
from flint import fmpq

from symlearn.kernel.parser import parse_term
from symlearn.kernel.printer import show
from symlearn.kernel.rationals import literal
from symlearn.kernel.terms import num
from symlearn.proof.values import readable


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (fmpq(1, 2), "1/2"),
        (fmpq(-1, 1024), "-1/1024"),
        (fmpq(1, 10), "0.1"),
        (fmpq(3 * 10**400), "3*10**400"),
        (fmpq(1, 10**400), "1/10**400"),
        (fmpq(2**100, 3), "2**100/3"),
    ],
)
def test_a_number_is_spelt_shortly(value, text):
    assert show(readable(num(value))) == text
    assert literal(parse_term(text)) == value


def test_python_can_read_a_long_number():
    text = show(readable(num(3**20_000)))
    assert eval(text) == 3**20_000
