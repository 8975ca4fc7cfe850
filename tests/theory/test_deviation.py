"""The theorems about expectations: what they cite, exact instances of them, and their proofs on false statements."""

from fractions import Fraction

import pytest

import symlearn as sl
from symlearn.theory import concentration, covering_deviation, deviation, hoeffding, risk, variance
from symlearn.theory.samples import BINARY, SUPREMA
from tests.theory.small_problems import problem
from tests.theory.variants import variant

GROWTH = {"growth-counts", "growth-lists"}
RESTS_ON = {
    concentration.massart: set(),
    hoeffding.hoeffding_lemma: set(),
    hoeffding.hoeffding: set(),
    hoeffding.hoeffding_two_sided: set(),
    hoeffding.union_bound: set(),
    deviation.symmetrization_lemma: set(),
    deviation.by_growth: GROWTH,
    deviation.with_high_probability: {*GROWTH, "mcdiarmid"},
    deviation.by_vc_dimension: {*GROWTH, "vc-attained", "rem-3.2", "sauer-split"},
    variance.singleton: set(),
    variance.trivial: set(),
    covering_deviation.by_covering: {"covering-counts", "covering-attained"},
    risk.bias_variance: set(),
    risk.best_regression: set(),
    risk.least_squares: set(),
    risk.larger_class: set(),
    risk.best_classifier: set(),
    risk.fewest_errors: set(),
}
CITATIONS = [deviation.growth_lists, deviation.mcdiarmid, covering_deviation.covering_attained]
REAL_VALUED = {"thm-5.3", "covering-attained", "lemma-bias-variance", "prop-1.1", "prop-1.2", "rem-1.2", "eq-3.1"}


def named(entry):
    return getattr(entry, "id", None)


def instances(entry, count):
    """The worlds where its hypotheses hold."""
    worlds = [problem(seed, binary=entry.id not in REAL_VALUED) for seed in range(count)]
    if entry is deviation.mcdiarmid:  # its three nested quantifiers need only the samples and their indices
        for world in worlds:
            world.domain = [Fraction(1), Fraction(2), *[sample for sample, _ in world.values["P"].draws(2).masses]]
    return [world for world in worlds if all(map(world, entry.stated.claim.written_given))]


@pytest.mark.parametrize("theorem", RESTS_ON, ids=named)
def test_what_a_theorem_rests_on(theorem):
    result = theorem.prove()
    assert result and not result.vacuous
    assert set(result.rests_on) == RESTS_ON[theorem]


def test_the_certificate_of_proposition_3_4_verifies():
    verified = sl.verify(deviation.by_growth.prove().certificate.to_json())
    assert {citation.id for citation in verified.cites} == GROWTH


@pytest.mark.parametrize("entry", [*RESTS_ON, *CITATIONS], ids=named)
def test_a_statement_has_exact_instances_and_holds_on_them(entry):
    worlds = instances(entry, 6 if entry in CITATIONS else 3)
    assert worlds and all(world(entry.stated.claim.written_goal) for world in worlds)


@pytest.mark.parametrize(
    ("citation", "count"), [(deviation.growth_lists, "Pi"), (covering_deviation.covering_attained, "N")], ids=named
)
def test_a_shorter_list_would_be_caught(citation, count):
    worlds = instances(citation, 6)
    for world in worlds:
        world.symbols[count] = lambda *_: Fraction(1)
    assert not all(world(citation.stated.claim.written_goal) for world in worlds)


def test_mcdiarmid_asks_that_no_point_matters_much():
    world = instances(deviation.mcdiarmid, 2)[1]
    premise = deviation.mcdiarmid.stated.claim.written_given[-1]
    assert world(premise)
    world.values["c"] = Fraction(1, 100)
    assert not world(premise)


@pytest.mark.parametrize(
    ("theorem", "change"),
    [
        (concentration.cosh_bound, {"old": "x**2/2", "new": "0.499*x**2"}),
        (concentration.massart, {"old": "2*n*log", "new": "n*log"}),
        (concentration.massart, {"without": "m >= 1"}),
        (hoeffding.hoeffding_lemma, {"old": "/8", "new": "/9"}),
        (hoeffding.hoeffding, {"old": "-2*n", "new": "-3*n"}),
        (hoeffding.hoeffding_two_sided, {"old": "2*exp", "new": "exp"}),
        (hoeffding.hoeffding, {"without": "Measurable(u(z), z)"}),
        (hoeffding.union_bound, {"old": "<= delta", "new": "<= delta/2"}),
        (deviation.symmetrization_lemma, {"old": "2*", "new": ""}),
        (deviation.symmetrization_lemma, {"without": SUPREMA[1]}),
        (deviation.by_growth, {"old": "2*sqrt", "new": "1.9*sqrt"}),
        (deviation.by_growth, {"without": BINARY}),
        (deviation.with_high_probability, {"old": "/(2*n)", "new": "/(3*n)"}),
        (variance.singleton, {"old": "1/(2*sqrt(n))", "new": "1/(3*sqrt(n))"}),
        (variance.trivial, {"old": "1 + 1/(2*n)", "new": "1 + 1/(3*n)"}),
        (deviation.rate_decreases, {"without": "V >= 0"}),
        (deviation.by_vc_dimension, {"without": "FiniteVC(F)"}),
        (covering_deviation.by_covering, {"old": "log(2*N", "new": "log(N"}),
        (covering_deviation.by_covering, {"without": "ForAll(z, abs(Y(z)) <= 1)"}),
        (risk.bias_variance, {"old": "Var(x) + ", "new": ""}),
        (risk.larger_class, {"old": "Delta(F) <= Delta(G)", "new": "Delta(G) <= Delta(F)"}),
        (risk.best_regression, {"without": "Integrable(g(X(z))**2, (z, P))"}),
        (risk.least_squares, {"old": "2*Delta", "new": "Delta"}),
        (risk.best_classifier, {"old": "1 - 2*pstar", "new": "1 - pstar"}),
        (risk.fewest_errors, {"without": "ForAll(S, Member(fhat(S), F))"}),
    ],
    ids=named,
)
def test_a_broken_statement_is_not_proved(theorem, change):
    assert theorem.prove()
    assert not variant(theorem, timeout=0.2, **change)
