from functools import cache
from itertools import combinations

import pytest

from symlearn.theory import linear_classifiers, sauer
from symlearn.theory import threshold_networks as lecture
from symlearn.theory.shattering import dichotomies
from tests.theory.broken_proofs import changed, rests_on
from tests.theory.small_models import Model, vectors

# What each node reads: places 0 and 1 are the inputs, and the nodes follow.
GRAPHS = [((0, 1),), ((0,), (2,)), ((0,), (1, 2)), ((0, 1), (0, 1), (2, 3)), ((1,), (0, 2), (2, 3))]
POINTS = [(1, 0), (0, 1), (-1, -1), (-1, 1)]
SAMPLES = [sample for size in (1, 2, 3) for sample in combinations(POINTS, size)]


@cache
def labellings(points):
    return dichotomies(points, "linear").labels


@cache
def matrices(graph, sample, nodes):
    """Exactly, for all real weights. The first two rows are the inputs."""
    if nodes == 0:
        return [tuple(zip(*sample, strict=True))]
    return [
        (*rows, row)
        for rows in matrices(graph, sample, nodes - 1)
        for row in labellings(tuple(zip(*[rows[place] for place in graph[nodes - 1]], strict=True)))
    ]


@cache
def growth(F, m):
    """Over the points that occur here: F is a graph, or the dimension of a class of halfspaces."""
    if isinstance(F, int):
        return max(len(labellings(points)) for points in combinations(vectors((-1, 0, 1), F), m))
    return max(len({rows[-1] for rows in matrices(F, X, len(F))}) for X in SAMPLES if len(X) == m)


def dimension(F):
    return max(m for m in (1, 2, 3) if growth(F, m) == 2**m)


SYMBOLS = {
    "ThresholdNetwork": lambda A, K: len(A) == K,
    "fan_in": lambda A, node: len(A[node - 1]),
    "Inputs": lambda X, A, m: len(X) == m,
    "matrices": lambda A, X, node: len(matrices(A, X, node)),
    "classifiers": lambda A: A,
    "space": lambda n: n,
    "separators": lambda X, n, c: n,
    "Pi": growth,
    "VCdim": dimension,
    "FiniteVC": lambda F: True,
}
RANGES = {"A": GRAPHS, "X": SAMPLES, "K": [1, 2, 3], "m": [1, 2, 3], "l": range(4), "n": [1, 2], "w": range(7)}


@pytest.mark.parametrize(
    ("citation", "old", "new"),
    [
        (lecture.last_row, "X, K)", "X, K - 1)"),
        (lecture.no_node, "X, 0)", "X, 1)"),
        (lecture.one_node, "<= Pi", "< Pi"),
    ],
)
def test_a_citation_holds_for_tiny_networks_and_a_stronger_one_does_not(citation, old, new):
    model = Model(SYMBOLS, RANGES)
    assert set(model.verdicts(citation)) == {True}
    assert False in model.verdicts(citation, old, new)


def test_there_can_be_more_matrices_than_label_vectors():
    assert (len(matrices(GRAPHS[1], ((1, 0),), 2)), growth(GRAPHS[1], 1)) == (3, 2)


@pytest.mark.parametrize("graph", GRAPHS)
def test_a_real_network_meets_the_hypotheses_and_the_conclusions(graph):
    model = Model(SYMBOLS | {"d": lambda node: len(graph[node - 1])}, RANGES | {"A": [graph]})
    for theorem in (lecture.claim_25_5, lecture.eq_25_1, lecture.thm_25_3, lecture.cor_25_3, lecture.rem_25_3):
        assert set(model.verdicts(theorem)) == {True}


def test_what_the_theorem_rests_on():
    own = {"claim-25.4", "threshold-no-node", "threshold-one-node"}
    assert rests_on(lecture.thm_25_3) == own | rests_on(sauer.sauer) | rests_on(linear_classifiers.halfspaces_vc)


@pytest.mark.parametrize(
    ("theorem", "old", "new"),
    [
        (lecture.claim_25_5, "m >= d(l)", "m >= 1"),
        (lecture.eq_25_1, "m >= d(l)", "m >= 1"),
        (lecture.thm_25_3, "m >= w/K", "m >= 1"),
        (lecture.thm_25_3, "e*K", "e*(K - 1)"),
        (lecture.cor_25_3, "253", "252"),
        (lecture.cor_25_3, "K >= 2", "K >= 1"),
        (lecture.rem_25_3, "w >= 2", "w >= 1"),
    ],
)
def test_a_proof_fails_once_its_statement_is_broken(theorem, old, new):
    assert changed(theorem, timeout=10)
    assert not changed(theorem, old, new)
