import numpy as np
import pytest
import sympy

from symlearn.kernel.claim import Claim
from symlearn.kernel.printer import show
from symlearn.kernel.terms import add
from symlearn.search import hypotheses
from symlearn.search.decide import Search
from symlearn.search.discrete.gosper import antidifference
from symlearn.search.discrete.ranges import Range
from symlearn.search.discrete.summands import pieces
from symlearn.search.outcome import Hints
from symlearn.search.stops import Stuck


@np.errstate(all="ignore")
def potential_of(summand):
    claim = Claim(f"Sum({summand}, (i, 1, n)) >= 0", ["n >= 1", "q > 1"], ["n"])
    session = Search(claim, Hints(), lambda: False).session
    session.limit = 10_000
    fold = claim.conclusion.args[-1].args[0]
    span = Range.of(hypotheses.enter(session, claim.hypotheses).ctx, fold)
    return add(*[antidifference(span, piece) for piece in pieces(span, span.body(fold))])


@pytest.mark.parametrize(
    "summand",
    ["i**5", "q**i", "(i**2 + 1)/q**i", "1/(i*(i + 3))", "(2*i + 1)/(i*(i + 1))**2", "i*factorial(i)", "i + 3**i"],
)
def test_the_differences_of_the_potential_are_the_terms(summand):
    potential, term = sympy.sympify(show(potential_of(summand)), rational=True), sympy.sympify(summand)
    for i in range(1, 6):
        rise = potential.subs({"i": i + 1, "q": 3}) - potential.subs({"i": i, "q": 3})
        assert sympy.simplify(rise - term.subs({"i": i, "q": 3})) == 0


@pytest.mark.parametrize("summand", ["1/i", "1/i**2", "1/factorial(i)", "q**i/i", "log(i)"])
def test_a_sum_with_no_closed_form_is_given_none(summand):
    with pytest.raises(Stuck):
        potential_of(summand)
