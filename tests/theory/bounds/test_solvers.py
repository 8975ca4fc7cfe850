import math

import pytest
import sympy as sp

import symlearn as sl
from symlearn.kernel.claim import Claim
from symlearn.kernel.terms import num, var
from symlearn.theory import bounds
from symlearn.theory.bounds.elasticity import persists
from symlearn.theory.bounds.ledger import Ledger, Missing


@pytest.mark.parametrize(
    "condition, value",
    [
        ("n >= 10*log(n)", 36),  # it holds at 1 too
        ("2**n >= n**2", 4),
        ("2**n > n**2", 5),
        ("sqrt(4/n) <= 1/10", 400),  # a tie
        ("log2(n) >= log(8)/log(2)", 8),  # and one that intervals cannot see
        ("2*exp(-2*n/100) <= 0.05", 185),
        ("n**2 - 50*n > 0", 51),
        ("exp(n) >= 1000*n**3*log2(n + 1)", 17),
        ("n >= 7 and 1/n <= 1/2", 7),
    ],
)
def test_least(condition, value):
    found = bounds.least(condition)
    claim = sl.verify(found.holds.certificate)
    assert (found.value, claim.given, claim.integers) == (value, (f"n >= {value}",), ("n",))
    assert str(value - 1) in sl.verify(found.fails.certificate).goal


def test_least_at_the_start_and_far_out():
    n = sp.Symbol("n")
    assert (bounds.least(1 / n <= 2).value, bounds.least(1 / n <= 2).fails) == (1, None)
    assert bounds.least("n + 3 >= 0", start=-10).value == -3
    assert bounds.least("1/sqrt(n) <= 1e-100").value == 10**200


def test_largest():
    found = bounds.largest("m**10 >= 2**m")
    assert found.value == max(m for m in range(200) if m**10 >= 2**m)
    assert sl.verify(found.fails.certificate).given == (f"m >= {found.value + 1}",)


@pytest.mark.parametrize("relation, start", [("n**10 < 2**n", 1), ("10*log(n + 1) <= n + 9", 1), ("n <= 100", 5)])
def test_rates_do_not_carry_what_fails_later(relation, start):
    claim = Claim(relation, [f"n >= {start}"], ["n"])
    with pytest.raises(Missing):
        persists(Ledger(claim.hypotheses), claim.written_goal, var("n"), num(start))


def test_a_sufficient_n_in_closed_form():
    n, a, b = sp.symbols("n a b", positive=True)
    found = bounds.sufficient(n >= a * sp.log(n) + b, n)
    assert sp.simplify(found.expr - (2 * a * sp.log(2 * a) - 2 * a + 2 * b)) == 0
    assert sl.verify(found.proof.certificate).goal.startswith("n >= ")


def test_a_sufficient_n_is_within_twice_the_least():
    bound = bounds.cor_3_vc(V=10)
    assert 91991 <= bounds.exact_floor(bound.sufficient("1/10").expr) + 1 <= 2 * 91991


def test_the_parameter_of_massarts_lemma():
    s, n, c = sp.symbols("s n c", positive=True)
    found = bounds.best_parameter(c / s + s * n / 2, s)
    assert (found.at, found.value) == (sp.sqrt(2 * c / n), sp.sqrt(2 * c * n))
    assert found.attained and found.optimal and found.lower == found.value


def test_a_parameter_at_the_end_of_its_range():
    assert bounds.best_parameter("1/s", "s", "0 < s <= 2").at == 2


def test_a_parameter_with_no_closed_form():
    found = bounds.best_parameter(bounds.thm_5_3.using(bounds.prop_5_2)(d=3, B=1, R=1, n=1000), "eps")
    least = min(
        8 * e + 2 * math.sqrt(2 * math.log(2 * (1 + 2 / e) ** 3) / 1000) for e in (k / 1e5 for k in range(1, 9999))
    )
    assert found.optimal and least * 0.999 <= found.lower <= least
    assert float(found.value) == pytest.approx(least, rel=1e-5)


@pytest.mark.parametrize("f, g, given, best", [("log(cosh(x))", "x**2", (), 0.5), ("log(x)", "x", "x > 0", 1 / math.e)])
def test_best_constant(f, g, given, best):
    found = bounds.best_constant(f, g, given)
    assert (found.proved.status, found.refuted.status) == ("proved", "refuted")
    assert found.upper * 0.99 <= found.lower < best <= found.upper
    assert best != 0.5 or found.upper == sp.S.Half


def test_big_o_bounds_the_absolute_value():
    found = bounds.big_o("3*n**2 - 100*n", "n**2", "n >= 1")
    assert found.upper >= 97 and sl.verify(found.proved.certificate).goal.startswith("abs(")


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: bounds.least("1/n + 1 <= 1/2"), "fails at each n that was tried"),
        (lambda: bounds.least("n >= a"), "name the variable"),
        (lambda: bounds.least("n >= a", "n"), "give a value to a"),
        (lambda: bounds.largest("m >= 3"), "no largest"),
        (lambda: bounds.largest("m <= 0"), "at no integer from 1"),
        (lambda: bounds.sufficient("n >= sin(n)"), "does not come down to"),
        (lambda: bounds.best_parameter("1/s", "s"), "keeps falling"),
        (lambda: bounds.best_parameter("1/s", "t"), "is not in"),
        (lambda: bounds.best_constant("1", "x"), "needs x >= 0"),
        (lambda: bounds.big_o("n**2", "n", "n >= 1"), "no positive constant"),
        (lambda: bounds.big_o("n", "n", ["n > 1", "n < 0"]), "contradict"),
    ],
)
def test_what_has_no_answer(call, message):
    with pytest.raises(sl.SymlearnError, match=message):
        call()
