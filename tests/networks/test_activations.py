import pytest
import sympy as sp

from symlearn.kernel.errors import InputError
from symlearn.networks import Activation

x = sp.Symbol("x")


@pytest.mark.parametrize(
    ("given", "p", "D", "kinks"),
    [
        ("identity", 1, 1, ()),
        ("threshold", 1, 0, (0,)),
        (" ReLU ", 1, 1, (0,)),
        ("Leaky ReLU", 1, 1, (0,)),
        ("leaky_relu(0.2)", 1, 1, (0,)),
        ("leaky_relu(alpha)", 1, 1, (0,)),
        ("leaky_relu(1)", 1, 1, ()),
        ("square", 1, 2, ()),
        ("max(0, t)^3", 1, 3, ()),
        ("min(1, max(-1, t))", 2, 1, (-1, 1)),
        ("t*min(6, max(0, t + 3))/6", 2, 2, (-3, 3)),
        ("abs(abs(t) - 1)", 3, 1, (-1, 0, 1)),
        ("max(t^2, 1/4)", 2, 2, (-sp.S.Half, sp.S.Half)),
        (sp.sign(x), 2, 0, (0,)),
        (sp.Abs, 1, 1, (0,)),
        (sp.Lambda(x, x**3 - x), 1, 3, ()),
        (Activation.piecewise([0, 1], [0, "t^2", "2*t - 1"]), 2, 2, ()),
        ("sigmoid", None, None, ()),
        ("tanh", None, None, ()),
        ("sigma", None, None, ()),
        ("If(t < 0, exp(t) - 1, t)", None, None, ()),
        ("If(t < 0, 2*(exp(t) - 1), t)", None, None, (0,)),
        ("t/(1 + abs(t))", None, None, ()),
        ("1/t", None, None, ()),
        ("floor(t)", None, None, ()),
    ],
)
def test_an_activation_knows_its_pieces(given, p, D, kinks):
    activation = Activation.of(given)
    assert (activation.p, activation.D, activation.kinks) == (p, D, kinks)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("rellu", "unknown activation 'rellu'. Did you mean relu?"),
        ("softmax", "unknown activation 'softmax'"),
        ("hard-tanh", "unknown activation"),
        ("", "unknown activation"),
        ("mx(0, t)", "unknown function .mx."),
        ("__import__('os').getcwd()", "unknown activation"),
        (x * sp.Symbol("y"), "name its variable t"),
        (3, "a name or a formula"),
        ("leaky_relu(t)", "cannot hold t"),
    ],
)
def test_bad_activations_are_refused(given, message):
    with pytest.raises(InputError, match=message):
        Activation.of(given)


@pytest.mark.parametrize(
    ("cuts", "pieces", "message"),
    [([1, 0], [0, 1, 2], "rising order"), ([0], ["t"], "one more piece"), (["pi"], [0, 1], "rational")],
)
def test_bad_pieces_are_refused(cuts, pieces, message):
    with pytest.raises(InputError, match=message):
        Activation.piecewise(cuts, pieces)
