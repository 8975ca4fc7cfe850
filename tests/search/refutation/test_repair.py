import pytest

from symlearn.kernel.claim import Claim
from symlearn.kernel.printer import show
from symlearn.search.refutation import repairs
from tests.search.refutation.helpers import claim_of, refute


def suggestions(claim):
    return [show(repair) for repair in repairs(claim, refute(claim).point)]


@pytest.mark.parametrize(
    ("goal", "given", "integers", "first"),
    [
        ("x/x == 1", "", "", "x != 0"),
        ("exp(log(x)) == x", "", "", "x > 0"),
        ("log(1 + x) >= 2*x/(2 + x)", "x > -1", "", "x >= 0"),
        ("Sum(binomial(m, i), (i, 0, d)) <= (e*m/d)**d", "m >= 1; d >= 1", "m d", "m >= d"),
        ("exp(d)/(1 + d)**(1 + d) <= exp(-d**2/3)", "d >= 0", "", "d <= 1"),
        ("-log(1 - p) >= p", "p >= 0", "", "p < 1"),
        ("factorial(n) >= 2**n", "n >= 0", "n", "n >= 4"),
        ("Sum(1, (i, 1, n)) <= n", "n >= 1", "", "Int(n)"),
        ("factorial(n/2) >= 1", "n >= 0", "n", "Int(n/2)"),
        ("log(1 + 2*B*R/eps) <= log(3*B*R/eps)", "B > 0; R > 0; eps > 0", "", "eps <= B*R"),
    ],
)
def test_the_forgotten_hypothesis_comes_first(goal, given, integers, first):
    claim = claim_of(goal, given, integers)
    found = suggestions(claim)
    assert found[0] == first and len(found) <= 6
    assert refute(Claim(goal, [*claim.given, first], claim.integers), efforts=1) is None


@pytest.mark.parametrize(
    ("goal", "given", "integers"),
    [
        ("a < b", "a > 0; b > 0; a < b + 1", ""),  # only the goal itself would do
        ("Sum(sqrt(t), (t, 1, T)) <= 2*T**(3/2)/3", "T >= 0", "T"),  # true at T = 0 alone
        ("exp(x) < x", "", ""),
        ("1 > 2", "", ""),
    ],
)
def test_no_empty_repair(goal, given, integers):
    assert suggestions(claim_of(goal, given, integers)) == []
