import copy

import pytest
import sympy as sp

from symlearn.kernel.errors import InputError
from symlearn.networks import Network, backprop, mismatches
from tests.networks.samples import PRINTED, example

RESULT = backprop(example(), [1, 2])


def verdict(gradient, name, printed, **options):
    found = mismatches(gradient, {name: printed}, **options)
    return "right" if not found else "wrong" if found[0].certain else "open"


def test_the_printed_example_matches():
    assert mismatches(RESULT, PRINTED) == []


def test_each_changed_digit_is_caught_by_name():
    places = [(("output",), "f"), *[(("partials", name), name) for name in PRINTED["partials"]]]
    for field, stem in (("pre_activations", "g"), ("eta", "eta")):
        places += [((field, k, i), f"{stem}{k + 1}_{i + 1}") for k in (0, 1) for i in range(3 - k)]
    assert len(places) == 30
    for (*path, last), name in places:
        holder = changed = copy.deepcopy(PRINTED)
        for key in path:
            holder = holder[key]
        right, holder[last] = holder[last], holder[last][:-1] + "7"
        (found,) = mismatches(RESULT, changed)
        assert (found.name, found.right, found.certain) == (name, int(right), True)
        assert str(found) == f"{name} is printed as {holder[last]}, but it is {right}"


def test_vectors_and_matrices_by_the_names_that_notes_use():
    printed = {"g_1": [-1, 3, -3], "η_2": sp.Matrix([[1, 1]]), "W1": sp.Matrix([[3, 6], [2, 5], [0, 0]]), "v": [5, 1]}
    assert [found.name for found in mismatches(RESULT, printed)] == ["w1_2_2", "v_2"]


def test_in_a_formula_a_parameter_is_its_value():
    assert verdict(RESULT, "w1_1_2", "x_2*(w2_1_1*v_1 + w2_2_1*v_2)") == "right"
    assert verdict(RESULT, "w1_1_2", "eta1_1*x_1") == "wrong"


@pytest.mark.parametrize(
    ("activation", "printed", "expected"),
    [
        ("tanh", "v_1/cosh(g1_1)^2", "right"),
        ("tanh", "v_1*(1 - a1_1^2)", "right"),
        ("tanh", "v_1*(1 + a1_1^2)", "wrong"),
        ("sigmoid", "v_1*a1_1*(1 - a1_1)", "right"),
        ("sigmoid", "v_1*a1_1*(1 - a1_1) + 1e-40", "wrong"),
        ("sigma", "sigma'(b1_1 + x_1*w1_1_1)*v_1", "right"),
        ("sigma", "sigma(g1_1)*v_1", "wrong"),
        ("relu", "v_1", "wrong"),
        ("relu", "v_1*d1_1", "right"),
        ("relu", "v_1*If(g1_1 > 0, 1, 0)", "right"),
        ("leaky_relu", "v_1*If(0 >= g1_1, 0.01, 1)", "right"),
        ("min(1, max(-1, t))", "If(-1 < g1_1 and g1_1 < 1, v_1, 0)", "right"),
        ("relu", "v_1*If(g1_1 > 1/10**9, 1, 0)", "open"),
        ("identity", "v_1*(sin(x_1)^2 + cos(x_1)^2)", "open"),
    ],
)
def test_formulas(activation, printed, expected):
    assert verdict(backprop(Network([1, 1, 1], activation)), "b1_1", printed) == expected


def test_a_formula_that_is_wrong_at_one_point_does_not_pass():
    result = backprop(Network([1, 1, 1], "threshold"))
    assert [verdict(result, "a1_1", f"If(g1_1 {op} 0, 1, 0)") for op in (">=", ">")] == ["right", "open"]


def test_a_decimal_is_exact_unless_said_to_be_rounded():
    result = backprop(example("tanh"), [1, 2])  # a1_1 = -0.76159...
    assert "but it is -tanh(1), about -0.761594155955765" in str(mismatches(result, {"a1_1": "-0.7616"})[0])
    assert verdict(result, "a1_1", "-tanh(1)") == verdict(result, "a1_1", "(1 - e^2)/(1 + e^2)") == "right"
    decimals = ("-0.7616", "-0.762", -0.76, "-0.7615", "-0.76160", "-1")
    assert [verdict(result, "a1_1", text, rounded=True) for text in decimals] == ["right"] * 3 + ["wrong"] * 3


@pytest.mark.parametrize(
    ("printed", "message"),
    [
        ({}, "no printed value"),
        ({"w1_4_1": 0}, "no value w1_4_1"),
        ({"g1": [1, 2]}, "found 2 values, but the network has 3"),
        ({"g3": [1]}, "no vector g3"),
        ({"eta": [[3, 2, 0]]}, "each of the 2 hidden layers"),
        ({"f": "v1 + 3"}, "no value v1"),
        ({"f": None}, "the printed f: expected a number"),
    ],
)
def test_bad_printed_values(printed, message):
    with pytest.raises(InputError, match=message):
        mismatches(RESULT, printed)
