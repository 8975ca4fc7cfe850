import pytest

import symlearn as sl
from symlearn.theory import means
from tests.theory.variants import no_search, variant

POSITIVE = "ForAll(i, Int(i) and 1 <= i <= K -> y(i) > 0 and a(i) >= 0)"


@pytest.mark.parametrize("theorem", [means.amgm, means.fan_in_product, means.equal_fan_ins])
def test_the_shipped_proof_is_one_certificate_with_no_citation(theorem):
    with no_search():
        result = variant(theorem)
        assert result.steps
    assert sl.verify(result.certificate.to_json()).cites == () and not result.vacuous


def test_amgm_applies_to_sequences_that_are_terms_in_the_index():
    goal = "Product(j**(1/j), (j, 1, n)) <= (Sum((1/j)*j, (j, 1, n))/Sum(1/j, (j, 1, n)))**Sum(1/j, (j, 1, n))"
    assert sl.prove(goal, "Sum(1/j, (j, 1, n)) > 0", "n", proof=lambda p: p.conclude(by=means.amgm))


@pytest.mark.parametrize(
    ("theorem", "change"),
    [
        (means.amgm, {"old": "<=", "new": "<"}),
        (means.amgm, {"old": "/A)", "new": "/(1.01*A))"}),
        (means.amgm, {"without": (POSITIVE, POSITIVE.replace(" and a(i) >= 0", ""))}),
        (means.equal_fan_ins, {"old": "(e*m*K/w)", "new": "(2.7*m*K/w)"}),
        (means.equal_fan_ins, {"old": "d(l) == w/K", "new": "d(l) == w"}),
        (means.equal_fan_ins, {"without": "w == Sum(d(l), (l, 1, K))"}),
    ],
)
def test_a_broken_statement_is_not_proved(theorem, change):
    assert not variant(theorem, **change)
