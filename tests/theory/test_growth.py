from functools import cache

import pytest

from symlearn.theory import growth
from tests.theory import finite_classes
from tests.theory.small_models import Model, vectors
from tests.theory.variants import no_search, variant


@cache
def patterns(labels, points, n):
    return len({tuple(f[x] for x in points[:n]) for f in labels})


MODEL = Model(
    {
        "Pi": finite_classes.growth,
        "patterns": patterns,
        "Subclass": frozenset.issubset,
        "FiniteClass": lambda labels: True,
        "card": len,
    },
    {
        "F": finite_classes.CLASSES,
        "G": finite_classes.CLASSES[100::40],
        "S": vectors(range(finite_classes.POINTS), 3),
        "n": range(4),
    },
)


@pytest.mark.parametrize(
    ("citation", "old", "new"),
    [
        (growth.growth_largest, "<= Pi(F, n)", "== Pi(F, n)"),
        (growth.growth_attained, "== Pi(F, n)", "== 2**n"),
        (growth.one_more_point, "<= 2*", "< 2*"),
        (growth.fewer_functions, "<=", "=="),
        (growth.growth_at_most_card, "<= card", "< card"),
    ],
)
def test_a_citation_holds_on_three_points_and_a_changed_one_does_not(citation, old, new):
    assert set(MODEL.verdicts(citation)) == {True}
    assert not all(MODEL.verdicts(citation, old, new))


@pytest.mark.parametrize("theorem", [growth.monotone, growth.shatters_up_to_dimension, growth.finite_class])
def test_the_shipped_proof_needs_no_search(theorem):
    with no_search():
        result = variant(theorem)
    assert result and not result.vacuous


@pytest.mark.parametrize(
    ("theorem", "change"),
    [
        (growth.monotone, {"old": "Pi(F, m) <=", "new": "Pi(F, m) <"}),
        (growth.shatters_fewer, {"without": ("0 <= i <= j", "0 <= i <= j + 1")}),
        (growth.shatters_up_to_dimension, {"old": "i <= VCdim(F)", "new": "i <= VCdim(F) + 1"}),
        (growth.finite_class, {"old": "<= k", "new": "< k"}),
    ],
)
def test_a_broken_statement_is_not_proved(theorem, change):
    assert not variant(theorem, **change)
