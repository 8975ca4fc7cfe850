import random

import pytest

from symlearn.kernel.errors import InputError
from symlearn.networks import Architecture

RESIDUAL = [
    pair.split(">")
    for pair in "x1>a1 x2>a1 x2>a2 x3>a2 x1>a3 x3>a3 a1>b1 a2>b1 a2>b2 x1>b2 b1>c1 b2>c1 a1>c1 b2>c2 x3>c2".split()  # noqa: SIM905
] + [[source, "out"] for source in ("c1", "c2", "a3", "x2")]


@pytest.mark.parametrize(
    ("widths", "counts", "per_layer"),
    [
        ([1, 2, 1], (2, 3, 7), (4, 3)),
        ([2, 3, 2, 1], (3, 6, 20), (9, 8, 3)),
        ([3, 1], (1, 1, 4), (4,)),
        ([784, 128, 64, 1], (3, 193, 108801), (100480, 8256, 65)),
    ],
)
def test_counts_of_layered_architectures(widths, counts, per_layer):
    net = Architecture.layered(widths)
    assert counts == (net.L, net.U, net.W)
    assert (net.k_i, net.parameters_per_layer) == (tuple(widths[1:]), per_layer)


@pytest.mark.parametrize(("biases", "count"), [("all", 20), (True, 20), ("hidden", 19), ("none", 14), (False, 14)])
def test_the_three_conventions_for_biases(biases, count):
    assert count == Architecture.layered([2, 3, 2, 1], biases).W


def test_a_huge_architecture_is_never_listed():
    net = Architecture.layered([10**9] * 100 + [1])
    assert net.W == 99 * 10**9 * (10**9 + 1) + 10**9 + 1
    assert net.fan_ins[0] == {10**9: 10**9}


def test_a_graph_is_layered_by_longest_paths_whatever_the_order_of_its_edges():
    for seed in range(3):
        net = Architecture.graph(random.Random(seed).sample(RESIDUAL, len(RESIDUAL)))
        assert net.layers == (("x1", "x2", "x3"), ("a1", "a2", "a3"), ("b1", "b2"), ("c1", "c2"), ("out",))
        assert (net.inputs, net.L, net.U, net.W, net.k_i) == (3, 4, 8, 27, (3, 2, 2, 1))
        assert (net.edges_per_layer, net.parameters_per_layer) == ((6, 4, 5, 4), (9, 6, 7, 5))
        assert net.fan_ins[2] == {3: 1, 2: 1}


def test_nodes_are_sorted_as_people_count():
    assert Architecture.graph([("x10", 7), ("x2", 7)]).layers == (("x2", "x10"), ("7",))


def test_a_long_chain_needs_no_recursion():
    assert Architecture.graph([(i, i + 1) for i in range(5000)]).L == 5000


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ([("x", "a"), ("a", "b"), ("b", "a"), ("b", "out")], "cycle: a -> b -> a"),
        ([("x", "a"), ("a", "a")], "cycle: a -> a"),
        ([("x", "a"), ("x", "b")], "no edge leaves the nodes a, b"),
        ([("x", "a"), ("x", "a")], "x -> a is listed 2 times"),
        ([("x", "a"), ("a",)], "edge 2 must be a pair"),
        (["xa"], "edge 1 must be a pair"),
        ([("x", None)], "edge 1 must be a pair"),
        ([], "no edge"),
        ("x->a", "a list of pairs"),
    ],
)
def test_bad_graphs_are_refused(edges, message):
    with pytest.raises(InputError, match=message):
        Architecture.graph(edges)


@pytest.mark.parametrize(
    ("widths", "message"),
    [([2, 0, 1], "layer 1 has width 0"), ([2.5, 1], "the input"), ([2, True], "layer 1"), ([3], "must list")],
)
def test_bad_widths_are_refused(widths, message):
    with pytest.raises(InputError, match=message):
        Architecture.layered(widths)
