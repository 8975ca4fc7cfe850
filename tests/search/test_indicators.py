from symlearn.kernel.claim import Claim
from symlearn.search.decide import decide
from symlearn.search.outcome import Hints, Proof


def test_a_kink_inside_the_test_of_an_if_is_split_first():
    claim = Claim("If(abs(x) >= t, 1, 0) <= If(-x >= t, 1, 0) + If(x >= t, 1, 0)")
    assert isinstance(decide(claim, Hints(), 20), Proof)
