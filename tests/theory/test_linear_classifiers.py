from functools import cache
from itertools import combinations_with_replacement

import pytest

from symlearn.theory import classes, linear_classifiers, shattered_points
from symlearn.theory.shattering import dichotomies
from tests.theory import finite_classes
from tests.theory.broken_proofs import changed, citations, rests_on
from tests.theory.small_models import Model, item, vectors

LISTS = {"item": item, "coordinate": item}

# Classes on three points, each function as its three labels. The domain X may leave out the last point.
FINITE = Model(
    {
        **LISTS,
        "Pi": finite_classes.growth,
        "value": lambda h, x: h[x],
        "Classifiers": lambda F, X: len(X) == 3 or not any(h[2] for h in F),
    },
    {
        "F": [*finite_classes.CLASSES[:100:3], *finite_classes.CLASSES[100::11]],
        "X": [range(2), range(3)],
        "m": [1, 2, 3],
        "S": lambda point: vectors(range(3), point["m"]),
        "y": lambda point: vectors((-1, 0), point["m"]),
        "h": lambda point: point["F"],
        "i": [1, 2, 3],
    },
)

# The two classes on the vertices of the square, found by linear programming. A function is its four labels.
SQUARE = tuple(vectors((0, 1), 2))


@cache
def separators(X, n, c):
    return dichotomies(X, "affine" if c else "linear").labels


PLANE = Model(
    {
        **LISTS,
        "separators": separators,
        "Classifiers": lambda F, X: all(len(h) == len(X) and set(h) <= {0, 1} for h in F),
        "value": lambda h, x: h[SQUARE.index(x)],
    },
    {
        "X": [SQUARE],
        "n": [2],
        "c": [0, 1],
        "h": vectors((0, 1), 4),
        "w": vectors(range(-2, 3), 2),
        "b": range(-2, 3),
        "x": SQUARE,
    },
)

# Vectors are tuples. Three vectors with entries -1, 0 and 1 have a dependence with coefficients up to 2.
VECTORS = Model(
    {
        **LISTS,
        "space": lambda n: vectors((-1, 0, 1), n),
        "corners": lambda n: [*[tuple(int(i == j) for j in range(n)) for i in range(n)], (0,) * n],
        "lowered": lambda y, t: [entry - t for entry in y],
        "lifted": lambda S, n: [(*x[:n], 1, 1) for x in S],
    },
    {
        "n": [1, 2],
        "m": [2, 3],
        "S": list(combinations_with_replacement(vectors((-1, 0, 1), 2), 3))[::4],
        "a": vectors(range(-2, 3), 3),
        "x": lambda point: vectors((-1, 0, 1), point["n"]),
        "y": [(3, -1, 0)],
        "t": [-1, 2],
        **dict.fromkeys("ijk", (1, 2, 3)),
    },
)

CASES = [
    (FINITE, shattered_points.all_labellings, "2**m", "m + 1"),
    (FINITE, shattered_points.some_points, "Exists(S", "ForAll(S"),
    (PLANE, linear_classifiers.only_these, " + c*b", ""),
    (PLANE, linear_classifiers.all_these, " + c*b", " + b"),
    (VECTORS, linear_classifiers.whole_space, "space(n)", "space(n + 1)"),
    (VECTORS, linear_classifiers.dependence, "k <= m", "k < m"),
    (VECTORS, linear_classifiers.unit_vectors, "j == i", "j <= i"),
    (VECTORS, linear_classifiers.lowering, "- t", "+ t"),
    (VECTORS, linear_classifiers.lifting, "j <= n", "j < n"),
]


@pytest.mark.parametrize(("model", "citation", "old", "new"), CASES, ids=[case[1].id for case in CASES])
def test_a_citation_holds_in_a_small_model_and_a_changed_one_does_not(model, citation, old, new):
    assert set(model.verdicts(citation)) == {True}
    assert False in model.verdicts(citation, old, new)


def test_each_citation_has_such_a_model():
    assert set(citations(shattered_points, linear_classifiers)) - set(citations(classes)) == {case[1] for case in CASES}


def test_what_the_theorems_rest_on():
    above = {"shattered-points", "separators-members", "vectors-dependent", "rem-3.2", "vc-finite", "vc-attained"}
    below = {"shattered-counted", "separators-weights", "vectors-corners", "vectors-lowered", "vc-largest"}
    assert rests_on(linear_classifiers.impossible) == set()
    assert rests_on(linear_classifiers.halfspaces_vc) == above
    assert rests_on(linear_classifiers.counts_parameters) == above | below | {"vectors-lifted"}


@pytest.mark.parametrize(
    ("theorem", "old", "new"),
    [
        (linear_classifiers.impossible, "coordinate(a, k) >= 0", "coordinate(a, k) > 0"),
        (linear_classifiers.linear_at_most, "<= n", "< n"),
        (linear_classifiers.affinely_dependent, "m > n + 1", "m > n"),
        (linear_classifiers.shatter_corners, "<= 1", "< 1"),
        (linear_classifiers.counts_parameters, "m == n + c", "m == n + 1"),
    ],
)
def test_a_proof_fails_once_its_statement_is_broken(theorem, old, new):
    assert changed(theorem, timeout=10)
    assert not changed(theorem, old, new)
