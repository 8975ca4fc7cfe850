import pytest

from symlearn.kernel.claim import Claim
from symlearn.kernel.terms import var
from symlearn.search.decide import Search
from symlearn.search.discrete.recurrences import induct_on
from symlearn.search.outcome import Hints


def by_induction(goal, given, integers=("n",), functions=None):
    def script(ctx, claim):
        with ctx.session.limited(600):
            return induct_on(ctx, claim.conclusion, var("n"), 2)

    search = Search(Claim(goal, given, integers, functions), Hints(), lambda: False)
    theorem = search.by_script(script)
    assert search.session.faults == []
    return theorem is not None and search.claim.check_proof(theorem) == ()


@pytest.mark.parametrize(
    ("goal", "given", "integers"),
    [
        ("Sum(1/sqrt(i), (i, 1, n)) <= 2*sqrt(n)", ["n >= 0"], "n"),  # with conditions of definedness
        ("factorial(m) <= factorial(n)", ["0 <= m <= n"], "mn"),  # from a symbolic start
        ("factorial(n) <= factorial(m)", ["0 <= n <= m"], "mn"),  # downward
        ("factorial(n) + 20 >= 3**n/8", ["n >= 0"], "n"),  # the step holds only after a few cases
        ("Sum(i, (i, 1, n)) == n*(n + 1)/2", ["n >= 0", "n >= x"], "n"),  # a hypothesis that is in the way
        ("2**n >= 1 and factorial(n) >= 1", ["n >= 0"], "n"),
        ("n <= 0 or n**2 >= n", ["n >= 0"], "n"),
    ],
)
def test_any_formula_is_proved_by_induction(goal, given, integers):
    assert by_induction(goal, given, integers)


def test_a_recurrence_is_unrolled():
    step = "ForAll(t, Int(t) and t >= 0 -> a(t + 1) <= a(t) + 2)"
    assert by_induction("a(n) <= a(0) + 2*n", [step, "n >= 0"], functions={"a": "real -> real"})


@pytest.mark.parametrize(
    ("goal", "given", "integers"),
    [
        ("Sum(i, (i, 1, n)) == n*(n + 1)/2 + 1", ["n >= 0"], "n"),  # the step holds, and the first case fails
        ("Sum(1/i, (i, 1, n)) <= 30", ["n >= 1"], "n"),  # false only far beyond any sample
        ("2**n >= n + 1", ["n >= 0"], ""),  # n is real
    ],
)
def test_induction_proves_nothing_false(goal, given, integers):
    assert not by_induction(goal, given, integers)
