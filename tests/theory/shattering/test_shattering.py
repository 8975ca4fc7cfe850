import random
from dataclasses import replace
from fractions import Fraction as Q
from itertools import combinations, product
from math import comb

import numpy as np
import pytest
import sympy as sp

import symlearn as sl
from symlearn.theory.shattering import (
    FiniteClass,
    cover_of_interval,
    dichotomies,
    rademacher_average,
    separate,
    smallest_cover,
)

HALF, QUARTERS = Q(1, 2), [Q(k, 4) for k in range(5)]
TRIANGLE, SQUARE = [(0, 0), (1, 0), (0, 1)], list(product((0, 1), repeat=2))
# The points; then the count and the VC dimension with a bias, and without.
CONFIGURATIONS = [
    ([HALF], 2, 1, 2, 1),
    ([(0, 0)], 2, 1, 1, 0),
    (QUARTERS, 10, 2, 2, 1),
    (TRIANGLE, 8, 3, 4, 2),
    ([(0, 0), (HALF, HALF), (1, 1)], 6, 2, 2, 1),
    (SQUARE, 14, 3, 6, 2),
    ([*TRIANGLE, ("1/4", 0.25)], 14, 3, 6, 2),
    ([*TRIANGLE, (HALF, 0)], 12, 3, 4, 2),
    ([*TRIANGLE, (1, 0)], 8, 3, 4, 2),
    ([*SQUARE, (HALF, HALF)], 18, 3, 6, 2),
    ([(t, t * t) for t in QUARTERS], 22, 3, 8, 2),
    (list(product(QUARTERS[::2], repeat=2)), 58, 3, 10, 2),
    ([(0, 0, 0), *np.eye(3, dtype=int)], 16, 4, 8, 3),
    ([(*corner, 1) for corner in SQUARE], 14, 3, 14, 3),
    (list(product((0, 1), repeat=3)), 104, 4, 32, 3),
    ([(1, 0), (-1, 0), (0, 1), (0, -1)], 14, 3, 9, 2),
]


@pytest.mark.parametrize("points, affine, affine_vc, linear, linear_vc", CONFIGURATIONS)
def test_dichotomies_are_counted(points, affine, affine_vc, linear, linear_vc):
    found = dichotomies(points), dichotomies(points, "linear")
    assert [(len(each), each.vc_dimension) for each in found] == [(affine, affine_vc), (linear, linear_vc)]


@pytest.mark.parametrize("n, d", [(7, 2), (8, 3), (7, 4)])
def test_points_in_general_position_give_covers_count(n, d):
    moment_curve = [[t**k for k in range(1, d + 1)] for t in range(n)]
    assert len(dichotomies(moment_curve)) == 2 * sum(comb(n - 1, k) for k in range(d + 1))


@pytest.mark.parametrize("kind, d", [("affine", 2), ("linear", 2), ("affine", 1), ("threshold", 1)])
def test_the_kernel_accepts_the_witness_of_each_labelling(kind, d):
    rng = random.Random(d)
    points = [[Q(rng.randint(-3, 3), rng.randint(1, 3)) for _ in range(d)] for _ in range(3)]
    points += [points[0], [0] * d]
    found = dichotomies(points, kind)
    for labels in product((0, 1), repeat=5):
        witness = found[labels]
        assert bool(witness) == (labels in found) == bool(separate(points, labels, kind))
        assert sl.verify(witness.prove().certificate).goal.startswith("not") != bool(witness)
        assert not (witness and kind == "linear" and witness.bias)


def test_a_wrong_witness_is_rejected():
    xor, conjunction = separate(SQUARE, "0110"), separate(SQUARE, [-1, -1, -1, 1])
    assert xor.multipliers == (1, 1, 1, 1)
    for wrong in (replace(xor, multipliers=sp.sympify((1, 1, 2, 1))), replace(conjunction, bias=sp.S(5))):
        with pytest.raises(sl.SymlearnError):
            wrong.prove()


def test_thresholds_grow_by_one():
    found = dichotomies(QUARTERS, "threshold")
    assert [found.growth(n) for n in range(8)] == [1, 2, 3, 4, 5, 6, 6, 6]
    assert found.labels == FiniteClass.of([lambda x, a=a: x >= a for a in [*QUARTERS, 2]], QUARTERS).labels


def test_growth_and_dimension_agree_with_their_definitions():
    rng = random.Random(0)
    for _ in range(100):
        rows = [[rng.randint(0, 1) for _ in range(6)] for _ in range(rng.randint(1, 30))]
        found = FiniteClass(rows)
        growth = [
            max(len({tuple(row[i] for i in s) for row in rows}) for s in combinations(range(6), n)) for n in range(7)
        ]
        assert [found.growth(n) for n in range(7)] == growth
        assert found.vc_dimension == max(n for n in range(7) if growth[n] == 2**n)
        assert found.shatters(found.shattered) and not found.shatters([0, 0])


@pytest.mark.parametrize("scale", [1, Q(10**30, 7)])
def test_rademacher_averages_agree_with_their_definition(scale):
    rng = random.Random(1)
    vectors = [[scale * Q(rng.randint(-4, 4), 4) for _ in range(5)] for _ in range(4)]
    sums = [[sum(map(Q.__mul__, v, s)) for v in vectors] for s in product((1, -1), repeat=5)]
    assert rademacher_average(vectors) == sum(map(max, sums)) / 32 / 5
    assert rademacher_average(vectors, absolute=True, normalised=False) == sum(max(map(abs, s)) for s in sums) / 32


def test_a_long_random_walk():
    assert rademacher_average([[1] * 22], absolute=True, normalised=False) == Q(22 * comb(22, 11), 2**22)


@pytest.mark.parametrize("proper", [False, True])
def test_covers_are_smallest(proper):
    rng = random.Random(2)
    for _ in range(25):
        functions = [(2 * rng.randint(0, 4), 2 * rng.randint(0, 4)) for _ in range(7)]
        cover = smallest_cover(functions, 2, proper=proper)

        def ball(c, functions=functions):
            return frozenset(f for f in functions if max(abs(f[0] - c[0]), abs(f[1] - c[1])) <= 2)

        balls = set(map(ball, functions if proper else product(range(9), repeat=2)))
        assert set().union(*map(ball, cover.centres)) == set(functions)
        assert all(set().union(*fewer) != set(functions) for fewer in combinations(balls, len(cover) - 1))
        assert not proper or set(cover.centres) <= set(functions)


@pytest.mark.parametrize("B, eps, size", [(1, "1/10", 10), (1, 1, 1), (1, 3, 1), (2.5, "1/3", 8), (10, 0.001, 10000)])
def test_the_cover_of_an_interval(B, eps, size):
    cover = cover_of_interval(-B, B, eps)
    assert len(cover) == size
    assert cover.centres[0][0] - cover.radius <= -B and cover.centres[-1][0] + cover.radius >= B


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: dichotomies([]), "at least one point"),
        (lambda: dichotomies([(0, 1), (1,)]), "point 2 has 1 entries"),
        (lambda: dichotomies([(0, "sqrt(2)")]), "entry 2 of point 1 must be a rational"),
        (lambda: dichotomies(SQUARE, "threshold"), "2 coordinates"),
        (lambda: dichotomies(SQUARE, "circle"), "affine, linear, threshold"),
        (lambda: separate(SQUARE, [0, 1]), "4 points, but 2 labels"),
        (lambda: FiniteClass([[0, 2]]), "function 1 has the label 2"),
        (lambda: FiniteClass([[0, -1]]), "both -1 and 0"),
        (lambda: FiniteClass(["01"]).growth(-1), "0 or more"),
        (lambda: FiniteClass(["01"]).shatters([2]), "no point 2"),
        (lambda: rademacher_average([[1] * 40]), "too many"),
        (lambda: smallest_cover([0, 1], 0), "positive"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(sl.SymlearnError, match=message):
        call()
