import random

import mpmath
import pytest
import sympy as sp

from symlearn.kernel.errors import InputError
from symlearn.networks import Architecture, KinkError, Network, backprop, cross_entropy, mean_square_loss
from symlearn.networks.tape import Tape
from tests.networks.samples import (
    PRINTED,
    REFERENCE,
    SKIP_EDGES,
    agrees,
    differences,
    example,
    forward,
    fraction,
    random_architecture,
    random_point,
)


def assert_agrees(gradient, slopes):
    for name, slope in slopes.items():
        assert agrees(gradient.digits(name, 30), slope), name


def test_the_worked_example():
    result = backprop(example(), [1, 2])
    assert (result.pre_activations, result.output, result.eta) == ([[-1, 3, -3], [5, -1]], 4, [[3, 2, 0], [1, 1]])
    assert [(name, str(value)) for name, value in result.partials.items()] == list(PRINTED["partials"].items())
    assert all(isinstance(value, sp.Integer) for value in result.partials.values())
    assert result.input_gradient == [3, -1]


@pytest.mark.parametrize("activation", REFERENCE, ids=str)
def test_against_high_precision_differences(activation):
    for seed in range(4):
        architecture = random_architecture(random.Random(f"{activation}{seed}"))
        parameters, x = random_point(architecture, seed)
        slopes = differences(lambda at, a=architecture: forward(a, REFERENCE[activation], at)[0], parameters | x)
        assert_agrees(backprop(Network(architecture, activation, parameters), x), slopes)


@pytest.mark.parametrize(
    ("activation", "sigma"),
    [
        ("identity", lambda t: t),
        ("square", lambda t: t**2),
        ("tanh", sp.tanh),
        ("sigmoid", lambda t: 1 / (1 + sp.exp(-t))),
        ("relu", lambda t: sp.Max(0, t)),
    ],
)
def test_against_sympy_diff(activation, sigma):
    for seed, architecture in enumerate([Architecture.layered([2, 2, 2, 1]), Architecture.graph(SKIP_EDGES)]):
        parameters, x = random_point(architecture, seed)
        symbols = {name: sp.Symbol(name, real=True) for name in parameters | x}
        point = {symbols[name]: sp.Float(sp.Rational(value), 50) for name, value in (parameters | x).items()}
        (f,) = forward(architecture, sigma, symbols)
        result = backprop(Network(architecture, activation))
        for name, symbol in symbols.items():
            assert abs(result[name].xreplace(point) - sp.diff(f, symbol).xreplace(point)) < 1e-40, name


def test_results_are_the_expressions_that_a_user_would_build():
    network = Network([2, 2, 2, 1], "tanh")
    symbols = {**network.parameters, **{name: sp.Symbol(name, real=True) for name in ("x_1", "x_2")}}
    (f,) = forward(network.architecture, sp.tanh, symbols)
    result = backprop(network)
    assert result.output == f
    assert sp.expand(result["w1_1_2"] - sp.diff(f, symbols["w1_1_2"])) == 0


def test_an_unspecified_sigma():
    w, b, v, x = sp.symbols("w1_1_1 b1_1 v_1 x_1", real=True)
    result = backprop(Network([1, 1, 1]))
    assert result.partials["w1_1_1"] == v * x * sp.Function("sigma'")(w * x + b)
    assert result.partials["v_1"] == sp.Function("sigma")(w * x + b)


def test_the_shared_form_gives_the_same_values():
    result = backprop(Network([2, 2, 2, 1], "tanh"))
    steps, values = result.shared()
    known = {}
    for name, step in steps:
        known[name] = step.xreplace(known)
    assert {name: values[name].xreplace(known) for name in result.partials} == result.partials


@pytest.mark.parametrize("outputs", [1, 2])
def test_mean_square_loss(outputs):
    architecture, rng = Architecture.layered([2, 3, outputs]), random.Random(outputs)
    parameters, _ = random_point(architecture, 0)
    xs, ys = ([[rng.randint(-3, 3) for _ in range(size)] for _ in range(3)] for size in (2, outputs))

    def loss(at):
        fs = [forward(architecture, mpmath.tanh, at | {"x_1": x[0], "x_2": x[1]}) for x in xs]
        return sum((f - y) ** 2 for pair in zip(fs, ys, strict=True) for f, y in zip(*pair, strict=True)) / 3

    assert_agrees(mean_square_loss(Network(architecture, "tanh", parameters), xs, ys), differences(loss, parameters))


def test_mean_square_loss_is_exact():
    result = mean_square_loss(example(), [[1, 2], [0, 1]], [3, 1])
    assert (result.value, result.partials["v_1"]) == (1, 9)


@pytest.mark.parametrize(("label", "y"), [(2, [0, 1, 0]), (["1/2", "1/4", "1/4"], [0.5, 0.25, 0.25])])
@pytest.mark.parametrize("activation", ["relu", "sigmoid"])
def test_softmax_cross_entropy(activation, label, y):
    architecture = Architecture.layered([2, 3, 2, 3])
    parameters, x = random_point(architecture, 3)

    def loss(at):
        powers = [mpmath.exp(f) for f in forward(architecture, REFERENCE[activation], at)]
        return -sum(share * mpmath.log(power / sum(powers)) for share, power in zip(y, powers, strict=True))

    result = cross_entropy(Network(architecture, activation, parameters), x, label)
    assert_agrees(result, differences(loss, parameters | x))
    assert float(result.digits("loss")) == pytest.approx(
        float(loss({k: float(v) for k, v in (parameters | x).items()}))
    )


def test_cross_entropy_with_a_symbolic_label():
    network = Network([1, 2], "relu")
    result = cross_entropy(network, None, ["y", "z"])
    assert sp.simplify(result["v_1_1"] - sp.diff(result.value, network.parameters["v_1_1"])) == 0


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: backprop([2, 1]), "expected a Network"),
        (lambda: backprop(Network([2, 3])), "3 outputs, and a gradient is of one value"),
        (lambda: cross_entropy(Network([2, 3]), None, 0), "counted from 1 to 3"),
        (lambda: cross_entropy(Network([2, 3]), None, [1, 1, 0]), "add up to 1"),
        (lambda: cross_entropy(Network([2, 1]), None, 1), "two outputs or more"),
        (lambda: mean_square_loss(example(), [[1, 2]], [1, 2]), "not 2 for 1"),
        (lambda: mean_square_loss(example(), [[1, 2], [1]], [1, 2]), "x of sample 2: found 1 value"),
        (lambda: backprop(example(), [1, 2])["eta_1_1"], "the nearest name is eta1_1"),
        (lambda: backprop(example("relu"), [1, 1], at_kink="middle"), "a number, 'left' or 'right'"),
    ],
)
def test_bad_input(work, message):
    with pytest.raises(InputError, match=message):
        work()


class TestKinks:
    @pytest.mark.parametrize(
        "activation", ["relu", "leaky_relu", "threshold", "abs(t)", "sqrt(abs(t))", "floor(t)", sp.frac, sp.acot]
    )
    def test_the_unit_is_named(self, activation):
        with pytest.raises(KinkError, match="unit 1 of layer 1 has the pre-activation 0, where .* has no derivative"):
            backprop(example(activation), [1, 1])

    def test_the_node_and_the_sample_are_named(self):
        network = Network.graph([("x", "h", 1), ("h", "out", 1)], None, "relu")
        with pytest.raises(KinkError, match="node h, on sample 2, has"):
            mean_square_loss(network, [1, 0], [0, 0])

    @pytest.mark.parametrize(("at_kink", "slope"), [(0, 0), ("left", 0), ("right", 1), ("1/2", sp.S.Half)])
    def test_a_chosen_convention_is_used_and_reported(self, at_kink, slope):
        result = backprop(example("relu"), [1, 1], at_kink=at_kink)
        assert (result["b1_1"], result.kinks) == (3 * slope, ["unit 1 of layer 1"])

    @pytest.mark.parametrize(
        ("activation", "slope"), [("max(0, t)**2", 0), ("abs(t)**(3/2)", 0), ("If(t < 0, exp(t) - 1, t)", 1)]
    )
    def test_a_smooth_join_is_no_kink(self, activation, slope):
        result = backprop(Network.layered([[[1]]], None, [1], activation), [0], at_kink=7)
        assert (result.input_gradient, result.kinks) == ([slope], [])

    def test_symbols_get_a_condition_and_no_silent_value(self):
        x = sp.Symbol("x", real=True)
        network = Network.layered([[[2]]], [[-2]], [1], "relu")
        result = backprop(network, [x])
        assert result.conditions == [sp.Ne(2 * x - 2, 0)]
        assert [result["b1_1"].subs(x, at) for at in (0, 1, 2)] == [0, sp.nan, 1]
        assert backprop(network, [x], at_kink="right")["b1_1"].subs(x, 1) == 1

    @pytest.mark.parametrize("x", ["a", "sqrt(2)", "tanh(1)"])
    def test_a_kink_that_is_reached_by_cancelling(self, x):
        with pytest.raises(KinkError, match="unit 1 of layer 2"):
            backprop(Network.layered([[[1], [1]], [[1, -1]]], None, [1], "relu"), [x])

    def test_the_side_of_an_irrational_is_certified(self):
        network = Network.layered([[[1]]], None, [1], "relu")
        assert backprop(network, ["log(1 + 1/10**10)"]).input_gradient == [1]
        assert backprop(network, ["1 - exp(1/10**200)"]).input_gradient == [0]

    def test_a_side_that_cannot_be_told_is_not_guessed(self):
        with pytest.raises(InputError, match="no enclosure tells"):
            backprop(Network.layered([[[1]]], None, [1], "relu"), ["sin(1)**2 + cos(1)**2 - 1"])


class TestCost:
    @pytest.mark.parametrize("widths", [[3, 4, 1], [30, 20, 10, 1], [2] * 40 + [1]])
    def test_three_multiplications_an_edge_and_one_a_hidden_unit(self, widths, monkeypatch):
        counted, dot, times = [], Tape.dot, Tape.times
        monkeypatch.setattr(Tape, "dot", lambda self, a, *rest: counted.append(len(a)) or dot(self, a, *rest))
        monkeypatch.setattr(Tape, "times", lambda self, a, b: counted.append(1) or times(self, a, b))
        network = Network(widths, "tanh")
        backprop(network)
        assert sum(counted) == 3 * sum(network.architecture.edges_per_layer) + network.architecture.U - 1

    def test_full_expressions_share_their_parts(self):
        network = Network([3] * 30 + [1], "tanh")  # written out, the output has 3**30 paths
        seen, pending = set(), list(backprop(network).partials.values())
        while pending:
            if id(node := pending.pop()) not in seen:
                seen.add(id(node))
                pending += node.args
        assert len(seen) < 6 * network.architecture.W

    @pytest.mark.parametrize("activation", ["relu", "tanh", "sigma"])
    def test_a_thousand_symbolic_layers(self, activation):
        result = backprop(Network([1] * 1001 + [1], activation))
        assert len(result.partials) == 2001
        assert len(result.shared()[0]) == 4001

    def test_a_thousand_exact_layers(self):
        network = Network.layered([[["2/3"]]] * 1000, [[1]] * 1000, [1], "relu")
        assert backprop(network, [1]).input_gradient == [sp.Rational(2, 3) ** 1000]

    def test_a_thousand_irrational_layers_have_certified_digits(self):
        w = fraction(random.Random(1))
        with mpmath.workdps(80):
            a, slope, weight = mpmath.mpf(1), 1, mpmath.mpf(w.numerator) / w.denominator
            for _ in range(1000):
                a = mpmath.tanh(weight * a + 1)
                slope *= weight * (1 - a * a)
            digits = backprop(Network.layered([[[w]]] * 1000, [[1]] * 1000, [1], "tanh"), [1]).digits("x_1", 30)
            assert abs(mpmath.mpf(digits) / slope - 1) < 1e-29


def test_a_tower_of_exponentials_stays_exact_and_has_no_false_digits():
    result = backprop(Network.layered([[[1, 2], [3, 1]]] * 6, [[1, 2]] * 6, [1, 2], "exp(t)"), [1, 2])
    assert (result["a1_1"], len(result.partials), result.digits("f")) == (sp.exp(6), 38, None)


def test_digits_are_rounded_to_nearest():
    result = backprop(Network.layered([], None, ["pi"], "relu"), [1])
    assert [result.digits("f", n) for n in (3, 4, 5, 10)] == ["3.14", "3.142", "3.1416", "3.141592654"]
    assert backprop(Network([1, 1])).digits("f") is None


@pytest.mark.parametrize(
    "value, count, text",
    [
        ("(7/20 + exp(-60))/10**30", 1, "4e-31"),
        ("(7/20 - exp(-60))*10**100", 1, "3e+99"),
        ("-3/20", 1, "-0.2"),
        ("1 - exp(-400)", 3, "1.00"),
        ("1 - exp(-7)", 3, "0.999"),
        ("log(8)/log(2)/3", 2, "1.0"),
        ("exp(exp(30))", 3, "2.73e+4641076941755"),
        ("0", 3, "0"),
    ],
)
def test_digits_near_a_tie_or_a_power_of_ten(value, count, text):
    assert backprop(Network.layered([], None, [value], "relu"), [1]).digits("f", count) == text
