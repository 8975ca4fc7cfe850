from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from symlearn.kernel.errors import InputError
from symlearn.networks import Architecture, Network
from tests.networks.samples import EXAMPLE, SKIP_EDGES, example

W, B, V = EXAMPLE["weights"], EXAMPLE["biases"], EXAMPLE["v"]


def test_evaluation_and_the_classifier():
    assert example()([1, 2]) == 4
    assert [example().classify(x) for x in ([1, 2], [-1, 0], [-2, 0])] == [1, 1, 0]


def test_sgn_of_zero_is_one():
    network = Network.layered([[[1]]], None, [1], "threshold", None)
    assert [network([x]) for x in (-1, 0, 1)] == [0, 1, 1]
    assert network.classify([-1]) == 1


def test_two_relus_make_the_absolute_value():
    x = sp.Symbol("x", real=True)
    assert Network.layered([[[1], [-1]]], None, [1, 1], "relu")([x]) == sp.Max(0, x) + sp.Max(0, -x)


@pytest.mark.parametrize(
    "tenth", [0.1, "0.1", "1/10", "1e-1", " .1 ", Decimal("0.1"), Fraction(1, 10), sp.Float(0.1), np.float32(0.1)]
)
def test_a_decimal_is_that_exact_decimal(tenth):
    assert Network.layered([], None, [tenth], "relu")([3]) == sp.Rational(3, 10)


def test_arrays_and_matrices():
    weights = [np.array(W[0], dtype=int), sp.Matrix(W[1])]
    network = Network.layered(weights, [np.array([0, 1, -1]), sp.Matrix([0, 1])], np.ones(2), "identity")
    assert network(sp.Matrix([1, 2])) == network(np.array([1.0, 2.0])) == 4


def test_symbols_and_numbers_mix():
    a = sp.Symbol("a", positive=True)
    network = Network([1, 1, 1], "square", {"w1_1_1": a, "b1_1": "1/2"})
    assert network([2]) == sp.Symbol("v_1", real=True) * (2 * a + sp.S.Half) ** 2


def test_a_graph_takes_its_inputs_in_order_or_by_name():
    network = Network.graph([(*edge, i) for i, edge in enumerate(SKIP_EDGES, 1)], {"a": 1, "b": 0}, "relu")
    assert network.architecture == Architecture.graph(SKIP_EDGES, "hidden")
    assert network([1, 2]) == network({"x2": 2, "x1": 1}) == 5 * 2 + 6 * 6 + 7 * (3 + 4 * 6)


@pytest.mark.parametrize(
    ("weights", "biases", "v", "message"),
    [
        ([W[0], [[1, 1], [2, 1]]], B, V, "weights of layer 2 have 2 columns, but layer 1 has 3 units"),
        ([[[1, 2], [3]], W[1]], B, V, "row 2 of the weights of layer 1 has 1 value, but row 1 has 2"),
        (W, [B[0], [0]], V, "biases of layer 2: found 1 value, but layer 2 has 2 units"),
        (W, B[:1], V, "biases has 1 vector, but weights has 2 hidden layers"),
        (W, B, [1, 1, 1], "v has 3 weights, but layer 2 has 2 units"),
        ([[], W[1]], B, V, "weights of layer 1: found no value"),
        (W[0], B, V, "row 1 of the weights of layer 1 must be a list"),
        (W, B, [1, None], "v_2: expected a number or a formula, but found nothing"),
        (W, B, [1, True], "v_2: expected a number"),
        (W, B, [1, float("nan")], "v_2: 'nan' is not a real number"),
        (W, B, [1, "1/0"], "v_2: 1/0 divides by zero"),
        (W, B, [1, "sqrt(-1)"], "v_2: I is not a real number"),
        (W, B, [1, "0,5"], "v_2: '0,5' has a comma"),
        (W, B, [1, "2**(10**12)"], "v_2: .* is too large"),
        (W, B, [1, "__import__('os')"], "v_2: .*unknown function"),
    ],
)
def test_bad_layers_are_refused_by_name(weights, biases, v, message):
    with pytest.raises(InputError, match=message):
        Network.layered(weights, biases, v, "relu")


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: example()([1, 2, 3]), "x: found 3 values, but layer 1 takes 2 inputs"),
        (lambda: Network([2, 1], "relu", {"v1": 0}), "no parameter v1; the nearest name is v_1"),
        (lambda: Network([10**5, 10**4, 1]), "1,000,020,000 parameters"),
        (lambda: Network([1, 1])([sp.Symbol("v_1")]), "two different symbols are named v_1"),
        (lambda: Network.graph([(*edge, 1) for edge in SKIP_EDGES], {"a": 1}, "relu"), "node b has no bias"),
        (lambda: Network.graph([("x", "a", 1)], {"x": 1}, "relu"), "no unit x"),
        (lambda: Network.graph([("a", "b", 1), ("b", "a", 1)], None, "relu"), "cycle: a -> b -> a"),
        (lambda: Network(Architecture.graph([("b_c", "a"), ("c", "a_b"), ("a_b", "a")])), "w_a_b_c stand for two"),
        (lambda: example("log(t)")([1, 2]), "unit 1 of layer 1 has the pre-activation -1, where log.t. is not defined"),
        (lambda: example(sp.asin)([1, 2]), "unit 2 of layer 1 .* no real value"),
        (lambda: Network.layered([[[3]]] * 40, None, [1], "square")([1]), "layer 1. has more than 1,000,000 bits"),
        (lambda: Network.layered([[[3]]] * 9, None, [1], "2**t")([1]), "has more than 1,000,000 bits"),
    ],
)
def test_other_bad_input(work, message):
    with pytest.raises(InputError, match=message):
        work()
