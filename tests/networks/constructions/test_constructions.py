import random
from fractions import Fraction
from itertools import product

import mpmath
import pytest
import sympy as sp

from symlearn import SymlearnError
from symlearn.networks import Architecture, Network
from symlearn.networks import constructions as build
from symlearn.theory.shattering import cover_of_interval, separate

R = sp.Rational


@pytest.mark.parametrize(
    ("f", "lipschitz", "epsilon", "d"),
    [
        (lambda x: abs(x - R(1, 3)), 1, R(1, 10), 1),
        (lambda x: x, 1, 5, 1),
        (lambda x: x * x, 2, R(1, 4), 1),
        (lambda x, y: x * y, 1, R(1, 2), 2),
        (lambda x, y, z: min(x, y) - z, 1, 1, 3),
    ],
)
def test_the_relu_network_is_the_largest_cone_and_is_close(f, lipschitz, epsilon, d):
    found = build.relu_approximation(f, lipschitz, epsilon, d)
    side, shape = found.cells_per_side, found.network.architecture
    depth = (side**d - 1).bit_length()
    assert found.error == R(lipschitz * d, 2 * side) < epsilon
    assert depth + 2 == shape.L
    assert d * (side + 1) + 3 * (side**d - 1) + 2 * depth >= shape.U - 1
    centres = list(product([R(2 * k + 1, 2 * side) for k in range(side)], repeat=d))
    draw = random.Random(0)
    for x in [*product((0, 1), repeat=d), *[[R(draw.randint(0, 60), 60) for _ in range(d)] for _ in range(15)]]:
        cones = [f(*c) - lipschitz * sum(abs(a - b) for a, b in zip(x, c, strict=True)) for c in centres]
        assert found.network(x) == max(cones) + found.error
        assert abs(found.network(x) - f(*x)) <= found.error


def test_the_function_may_be_a_formula():
    x = sp.Symbol("x")
    forms = ("x^2", "x_1**2", x**2, sp.Lambda(x, x**2), lambda t: Fraction(t.p, t.q) ** 2)
    assert {build.relu_approximation(f, 2, 0.5).network(R(1, 2)) for f in forms} == {R(1, 4) + R(1, 3)}
    assert build.relu_approximation("sin(x)", 1, "1/3").network(R(1, 4)) == sp.sin(R(1, 4)) + R(1, 4)


@pytest.mark.parametrize("affine", [False, True])
@pytest.mark.parametrize("d", [1, 2, 3])
def test_the_corners_are_shattered_and_one_more_point_is_not(d, affine):
    points, draw = build.corner_points(d, affine=affine), random.Random(d)
    for labels in product((0, 1), repeat=d + affine):
        assert tuple(map(build.corner_classifier(labels, affine=affine).classify, points)) == labels
    for _ in range(15):
        points = [[R(draw.randint(0, 3), 3) for _ in range(d)] for _ in range(d + affine + 1)]
        labels, dependence = build.impossible_labelling(points, affine=affine)
        assert (sp.Matrix([dependence]) * sp.Matrix(points)).is_zero_matrix
        assert not separate(points, labels, "affine" if affine else "linear")


@pytest.mark.parametrize(("bound", "epsilon"), [(1, "1/10"), (1, 1), (1, 3), ("7/2", "1/3")])
def test_the_grid_of_an_interval_is_a_smallest_cover(bound, epsilon):
    grid = build.linear_grid(bound, epsilon)
    assert grid.size == len(list(grid)) == len(cover_of_interval(-grid.bound, bound, epsilon))
    for w in (grid.bound * R(k, 20) for k in range(-20, 21)):
        assert grid.nearest([w]) in list(grid) and abs(grid.nearest([w])[0] - w) <= R(epsilon)


@pytest.mark.parametrize("d", [2, 3, 4])
def test_the_grid_of_a_ball_meets_proposition_5_2(d):
    for bound, radius, epsilon in product((1, R(5, 2)), (1, R(1, 3)), (R(1, 7), 1, 9)):
        grid = build.linear_grid(bound, epsilon, d, radius)
        assert d * (grid.bound / grid.side * radius) ** 2 <= epsilon**2
        assert grid.size <= (1 + 2 * bound * radius / R(epsilon)) ** d


@pytest.mark.parametrize(("activation", "at_zero"), [("relu", 0), ("abs(t) + 1", 1)])
def test_the_grid_of_a_network_covers_it(activation, at_zero):
    draw = random.Random(1)
    for widths in ([1, 1], [2, 2, 1], [2, 2, 2, 1]):
        grid, shape = build.network_grid(widths, 2, "1/2", at_zero), Architecture.layered(widths)
        names = list(Network(shape).parameters)
        for values in ([2] * shape.W, *[[R(draw.randint(-14, 14), 7) for _ in names] for _ in range(5)]):
            f, g = (
                Network(shape, activation, dict(zip(names, w, strict=True))) for w in (values, grid.nearest(values))
            )
            assert all(abs(f(x) - g(x)) <= R(1, 2) for x in product((0, 1), repeat=widths[0]))


@pytest.mark.parametrize("c", [R(1, 100), -2])
def test_the_sine_network_gives_any_labels(c):
    points = build.dyadic_points(3)
    for labels in product((0, 1), repeat=3):
        network = build.sine_network(labels, c)
        assert tuple(map(network.classify, points)) == labels
        with mpmath.workdps(400):
            assert tuple(int(sp.lambdify((), network(x), "mpmath")() >= 0) for x in points) == labels


@pytest.mark.parametrize("v", [[1], ["1/2", 1], [0, "1/3", 1]])
def test_the_doubling_network(v):
    network, n = build.doubling_network(v), len(v)
    assert 10 * n - 1 == network.architecture.W and max(map(abs, network.parameters.values())) <= 1
    for x in (R(k, 7) for k in range(8)):
        assert network(x) == 2**n * sum(R(slope) * max(0, x - R(k, n)) for k, slope in enumerate(v))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: build.relu_approximation("3*x", 1, "1/4"), r"not 1-Lipschitz: .* \(1/6\) and \(1/2\)"),
        (lambda: build.relu_approximation("x + y", 1, 1, 2), "variable x; write it in x_1 to x_2"),
        (lambda: build.relu_approximation("1/(2*x - 1)", 1, 1), r"function at \(1/2\)"),
        (lambda: build.relu_approximation("x", 1, 0), "epsilon must be positive"),
        (lambda: build.relu_approximation("x", 1, "1e-5000"), "at most 400"),
        (lambda: build.corner_points(1.5), "whole number"),
        (lambda: build.corner_classifier([1, 2]), "0 or 1, not 2"),
        (lambda: build.corner_classifier([1], affine=True), "at least two labels"),
        (lambda: build.impossible_labelling([[1, 0], [0, 1]]), "linearly independent"),
        (lambda: build.impossible_labelling([[1, 0], [0]]), "point 2 has 1"),
        (lambda: build.linear_grid("pi", 1), "rational"),
        (lambda: build.linear_grid(1, 1).nearest([2]), "outside the bound 1"),
        (lambda: build.linear_grid(1, 1).nearest([0, 0]), "1 parameters, not 2"),
        (lambda: list(build.linear_grid(1, "1e-30")), "too many to list"),
        (lambda: build.sine_network("01", 0), "c must not be 0"),
        (lambda: build.sine_network([]), "one label or more"),
        (lambda: build.doubling_network([-1]), r"in \[0, 1\]"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(SymlearnError, match=message):
        call()
