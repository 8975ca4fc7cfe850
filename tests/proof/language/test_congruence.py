import pytest

import symlearn as sl

SYMBOLS = {"f": "real, real -> real", "P": "real -> bool"}


def follows(goal, *given):
    return bool(sl.prove(goal, given, functions=SYMBOLS, proof=lambda p: p.conclude(), timeout=1))


@pytest.mark.parametrize(
    ("goal", "fact", "equations"),
    [
        ("f(m, 0) > 0", "f(n, 0) > 0", ["m == n"]),
        ("f(j - 1, q) > 0", "f(0, 0) > 0", ["j == 1", "q == 0"]),
        ("P(m)", "P(n)", ["n == m"]),
        ("P(m - 1)", "P(f(n, n))", ["f(n, n) == m - 1"]),
    ],
)
def test_equal_arguments_give_equal_values(goal, fact, equations):
    assert follows(goal, fact, *equations)
    assert not follows(goal, fact, *equations[1:])


def test_predicates_follow_the_connectives():
    assert follows("x <= 1", "not P(x) or x <= 1", "P(x)")
    assert follows("0 == 1", "P(x)", "not P(x)")
    assert not follows("x <= 1", "P(x) or x <= 1", "P(x)")
