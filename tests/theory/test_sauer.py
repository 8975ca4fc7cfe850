import pytest

import symlearn as sl
from symlearn.kernel.certificate import replay
from symlearn.kernel.parser import parse_formula
from symlearn.kernel.printer import show
from symlearn.proof.language.symbols import Vocabulary
from symlearn.theory import classes, sauer
from tests.theory.finite_classes import MODEL
from tests.theory.variants import no_search, variant

CITATIONS = [
    (classes.growth_counts, ">= 1", ">= 2"),
    (classes.growth_at_most_all, "<= 2**n", "< 2**n"),
    (classes.vc_attained, "VCdim(F) >= 0", "VCdim(F) >= 1"),
    (classes.vc_largest, "m <= VCdim", "m < VCdim"),
    (sauer.split, "VCdim(F) - 1", "VCdim(F) - 2"),
    (sauer.split, " and Pi(F, n) > Pi(F, n - 1)", ""),
]


@pytest.mark.parametrize(("citation", "old", "new"), CITATIONS)
def test_a_citation_holds_for_all_classes_on_three_points_and_a_stronger_one_does_not(citation, old, new):
    formula, _ = citation.closed
    assert MODEL.value(formula, {})
    assert old in show(formula)
    stronger = parse_formula(show(formula).replace(old, new), Vocabulary.of(classes.CLASSES).signature)
    assert not MODEL.value(stronger, {})


def test_the_criterion_for_a_finite_dimension_bounds_it():
    assert MODEL.value(classes.vc_finite.closed[0], {})

    def proof(p):
        p.have("FiniteVC(F)", by=classes.vc_finite)
        p.have(classes.vc_attained)
        with p.suppose("VCdim(F) > b"):
            p.have(p.given["few"].at(m="VCdim(F)"))

    few = "ForAll(m, Int(m) and m >= 0 and m > b -> Pi(F, m) < 2**m)"
    result = sl.prove("VCdim(F) <= b", {"few": few}, functions=classes.CLASSES, proof=proof)
    assert result.rests_on == ("vc-finite", "vc-attained") and not result.vacuous


@pytest.mark.parametrize("theorem", [sauer.sauer, sauer.sauer_polynomial, sauer.sauer_exponential])
def test_the_shipped_proof_is_one_certificate_that_rests_on_the_counting_steps(theorem):
    with no_search():
        result = variant(theorem)
        assert result.steps
    verified = replay(result.certificate.to_json())
    assert set(verified.rests_on) == set(result.rests_on) == {"vc-attained", "rem-3.2", "sauer-split"}
    assert "Sum(binomial(" in verified.claim.goal and not result.vacuous


@pytest.mark.parametrize("theorem", [sauer.polynomial_sum, sauer.weighted_sum, sauer.exponential_sum])
def test_the_binomial_sums_cite_nothing(theorem):
    assert theorem.prove().status == "proved" and theorem.prove().rests_on == ()


@pytest.mark.parametrize(
    ("theorem", "change"),
    [
        (sauer.sauer, {"old": "S(n, V)", "new": "S(n, V - 1)"}),
        (sauer.sauer, {"without": "FiniteVC(F)"}),
        (sauer.sauer, {"without": ("VCdim(F) <= V", "VCdim(F) <= V + 1")}),
        (sauer.sauer_polynomial, {"old": "(n + 1)", "new": "n"}),
        (sauer.sauer_exponential, {"old": "e*m", "new": "2*m"}),
        (sauer.sauer_exponential, {"without": ("m >= d >= 1", "m >= 1 and d >= 1")}),
    ],
)
def test_a_broken_statement_is_not_proved(theorem, change):
    assert not variant(theorem, **change)
