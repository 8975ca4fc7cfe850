import random
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest
from flint import fmpz_mpoly_ctx

from symlearn.networks import Architecture
from symlearn.theory import network_sizes, network_vc, vc_from_growth
from symlearn.theory.shattering import dichotomies
from tests.theory.broken_proofs import changed, rests_on
from tests.theory.small_models import Model

SKIPPING = (("x", "a"), ("x", "b"), ("a", "b"), ("a", "out"), ("b", "out"))
WIDE = (("x", "a"), ("x", "b"), ("a", "out"), ("b", "out"))
SAMPLES = [(1,), (-1, 2), (-2, 1, 3), tuple(range(-4, 5))]


class Tiny:
    """A graph with the activation t -> t**D for t >= 0, else 0. Its parameters range over 60 seeded choices."""

    def __init__(self, edges, D):
        self.graph, self.D = Architecture.graph(edges), D
        self.names = [*edges, *[node for layer in self.graph.layers[1:] for node in layer]]
        self.ring = fmpz_mpoly_ctx.get(("w", len(self.names)), "lex")
        draw = random.Random(1)
        self.choices = [[draw.randint(-3, 3) for _ in self.names] for _ in range(60)]


@cache
def partition(A, sample, i):
    """For each cell of C_i, its choices of parameters, and each output so far on each input, as a polynomial."""
    if i == 0:
        return [(A.choices, {("x", j): A.ring.constant(x) for j, x in enumerate(sample)})]
    cells = []
    for choices, outputs in partition(A, sample, i - 1):
        entering, parts = incoming(A, sample, i, outputs), defaultdict(list)
        for choice in choices:
            parts[tuple(P(*choice) >= 0 for P in entering.values())].append(choice)
        power = A.D if i < A.graph.L else 0
        for signs, part in parts.items():
            new = {key: P**power * int(sign) for (key, P), sign in zip(entering.items(), signs, strict=True)}
            cells.append((part, outputs | new))
    return cells


def incoming(A, sample, i, outputs):
    weight = dict(zip(A.names, A.ring.gens(), strict=True))
    return {
        (node, j): weight[node] + sum(weight[a, b] * outputs[a, j] for a, b in A.graph.edges if b == node)
        for node in A.graph.layers[i]
        for j in range(len(sample))
    }


@cache
def families(A, sample, i):
    return [(A, list(incoming(A, sample, i, outputs).values())) for _, outputs in partition(A, sample, i - 1)]


def degree(polynomials):
    return max(0, *[int(P.total_degree()) for P in polynomials])


def variables(polynomials):
    return len({place for P in polynomials for place, power in enumerate(P.degrees()) if power > 0})


def labels(A, sample):
    cells = partition(A, sample, A.graph.L)
    return len({tuple(str(outputs["out", j]) for j in range(len(sample))) for _, outputs in cells})


SYMBOLS = {
    "Network": lambda A, L, p, D: (L, p, D) == (A.graph.L, 1, A.D),
    "units": lambda A, i: A.graph.k_i[i - 1],
    "parameters": lambda A, i: A.graph.parameters_per_layer[i - 1],
    "Inputs": lambda S, A, m: len(S) == m,
    "classifiers": lambda A: A,
    "Pi": lambda A, m: max(labels(A, S) for S in SAMPLES if len(S) == m),
    "cells": lambda A, S, i: len(partition(A, S, i)),
    "cell_degree": lambda A, S, i: max(degree(outputs.values()) for _, outputs in partition(A, S, i)),
    "Polynomials": lambda P, m, n: len(P[1]) == m and variables(P[1]) <= n,
    "degree": lambda P: degree(P[1]),
    "signs": lambda P: len({tuple(Q(*choice) >= 0 for Q in P[1]) for choice in P[0].choices}),
}
TINY = [Tiny(edges, D) for edges in (SKIPPING, WIDE) for D in (0, 1, 2)]
RANGES = {
    "A": TINY,
    "L": lambda point: [point["A"].graph.L],
    "p": [1],
    "D": lambda point: [point["A"].D],
    "S": SAMPLES[:3],
    "m": [1, 2, 3],
    "i": range(4),
    "u": [1, 2],
    "n": range(1, 9),
    "P": lambda point: families(point["A"], point["S"], point["i"]),
}
NETWORKS = Model(SYMBOLS, RANGES)


@pytest.mark.parametrize(
    ("citation", "old", "new"),
    [
        (network_sizes.layers_count, "units(A, i) <= parameters", "3*units(A, i) <= parameters"),
        (network_vc.first_partition, "cell_degree(A, S, 0)", "cell_degree(A, S, 1)"),
        (network_vc.refinement, "u*m*p, n", "u*m*p, n - 1"),
        (network_vc.refinement, "degree(P) <= 1 + ", "degree(P) <= "),
        (network_vc.refinement, "D*(1 + cell_degree(A, S, i - 1))", "D + cell_degree(A, S, i - 1)"),
        (network_vc.refinement, "signs(P)*cells", "signs(P) + cells"),
        (network_vc.last_partition, "cells(A, S, L)", "cells(A, S, 0)"),
    ],
)
def test_a_citation_holds_for_tiny_networks_and_a_stronger_one_does_not(citation, old, new):
    assert set(NETWORKS.verdicts(citation)) == {True}
    assert False in NETWORKS.verdicts(citation, old, new)


def on_a_line(m, D):
    """m polynomials of degree D with distinct roots. Their signs are all seen at the roots and between them."""
    roots = [[j + m * r for r in range(D)] for j in range(m)]
    ends = range(-1, m * D + 1)
    points = [*ends, *[Fraction(a + b, 2) for a, b in pairwise(ends)]]
    return m, 1, D, len({tuple(x in own or sum(r > x for r in own) % 2 == 0 for own in roots) for x in points})


def test_lemma_4_4_holds_for_exact_counts_in_one_variable_and_in_degree_one():
    planes = [(m, n, [[t**k for k in range(n)] for t in range(m)]) for n in (1, 2, 3) for m in range(n, 7)]
    counted = [on_a_line(m, D) for m in range(1, 7) for D in (1, 2, 3)]
    counted += [(m, n, 1, len(dichotomies(rows, "linear"))) for m, n, rows in planes]
    symbols = {"Polynomials": lambda P, m, n: P[:2] == (m, n), "degree": lambda P: P[2], "signs": lambda P: P[3]}
    model = Model(symbols, {"P": counted, "m": range(7), "n": range(4), "D": range(4)})
    assert set(model.verdicts(network_vc.sign_patterns)) == {True}
    assert False in model.verdicts(network_vc.sign_patterns, "2*(2*e*m*D/n)", "(m*D/n)")


@pytest.mark.parametrize("A", TINY[:2] + TINY[-1:])
def test_a_real_network_meets_the_hypotheses_and_the_conclusions(A):
    graph, layers = A.graph, range(1, A.graph.L + 1)
    k, w = (lambda i: graph.k_i[i - 1]), (lambda i: graph.parameters_per_layer[i - 1])
    W_ = w if A.D == 0 else lambda i: sum(graph.parameters_per_layer[:i])
    T, R = sum(map(W_, layers)), sum(k(i) * (1 + (i - 1) * A.D ** (i - 1)) for i in layers)
    counts = {"U": [graph.U], "W": [graph.W], "T": [T], "R": [R], "Lbar": [Fraction(T, graph.W)]}
    model = Model(SYMBOLS | {"k": k, "w": w, "W_": W_}, RANGES | counts | {"A": [A], "S": SAMPLES[3:], "m": [9]})
    for theorem in (network_sizes.sizes, network_vc.partitions, network_vc.eq_4_2, network_vc.eq_4_3):
        assert set(model.verdicts(theorem)) == {True}


GROWTH = {"network-layers", "lemma-4.4", "partition-start", "partition-refinement", "partition-labels"}


@pytest.mark.parametrize(
    ("theorem", "cited"),
    [
        (vc_from_growth.lemma_4_5, set()),
        (network_vc.eq_4_2b, set()),
        (network_sizes.sizes, {"network-layers"}),
        (network_vc.eq_4_2, GROWTH),
        (network_vc.eq_4_3, GROWTH),
        (network_vc.orders, GROWTH | {"vc-finite", "vc-attained"}),
    ],
)
def test_what_a_theorem_rests_on(theorem, cited):
    assert rests_on(theorem) == cited


@pytest.mark.parametrize(
    ("theorem", "old", "new"),
    [
        (network_sizes.sizes, "U >= 3", "U >= 1"),
        (network_vc.partitions, "i*D**i", "D**i"),
        (network_vc.eq_4_2, "m >= W", "m >= 1"),
        (network_vc.eq_4_2, "2*e*m", "e*m"),
        (network_vc.eq_4_2b, "2**L*", ""),
        (network_vc.eq_4_3, "4*e", "e"),
        (network_vc.eq_4_4, "U >= 3", "U >= 1"),
        (network_vc.eq_4_4, "Lbar*W", "W"),
        (network_vc.orders, "D == 0 -> VCdim", "D <= 1 -> VCdim"),
    ],
)
def test_a_proof_fails_once_its_statement_is_broken(theorem, old, new):
    assert changed(theorem, timeout=10)
    assert not changed(theorem, old, new)


@pytest.mark.parametrize(("old", "new"), [("r >= 16", "r >= 15"), ("m > t", "m >= t")])
def test_lemma_4_5_is_tight(old, new):
    assert changed(vc_from_growth.lemma_4_5, old, new, timeout=10).status == "refuted"
