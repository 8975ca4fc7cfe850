import json
import random

import pytest
import sympy as sp

import symlearn
from symlearn.kernel.errors import InputError, Rejected, TooLarge
from symlearn.networks import Architecture, Network, backprop, certify_backprop, passes
from symlearn.proof.bridge import to_sympy
from tests.networks.samples import SKIP_EDGES, random_architecture, random_point

ACTIVATIONS = [
    *("sigma", "identity", "threshold", "relu", "leaky_relu(alpha)", "square", "sigmoid", "tanh"),
    *("log(1 + exp(t))", "If(t < 0, exp(t) - 1, t)", "min(1, max(-1, t))", "t/(1 + abs(t))", "log(t)", "t*sigma(t)"),
]


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_partial_is_proved_and_replays(activation):
    result = certify_backprop([2, 3, 2, 1], activation)
    claim = symlearn.verify(result.certificate.to_json())
    assert result.status == "proved"
    assert (claim.goal.count("Derivative("), claim.cites) == (19 + 2, ())


@pytest.mark.parametrize("seed", range(6))
def test_random_architectures(seed):
    architecture = random_architecture(random.Random(seed))
    goal = certify_backprop(architecture, "relu").claim.goal
    assert goal.count("Derivative(") == architecture.W + architecture.inputs


@pytest.mark.parametrize("activation", ["relu", "leaky_relu", "sigmoid", "min(1, max(-1, t))"])
def test_the_hypotheses_can_be_met_and_give_what_backprop_gives(activation):
    architecture = Architecture.graph(SKIP_EDGES)
    parameters, x = random_point(architecture, 0)
    known = {sp.Symbol(name, real=True): sp.Float(sp.Rational(v), 40) for name, v in (parameters | x).items()}
    claim = certify_backprop(architecture, activation).claim
    for formula in claim.written_given:
        if formula.op == "==":
            known[to_sympy(formula.args[0])] = to_sympy(formula.args[1]).xreplace(known)
        else:
            assert to_sympy(formula).xreplace(known) is sp.true
    result = backprop(Network(architecture, activation, parameters), x)
    for derivative, partial in (equation.args for equation in claim.written_goal.args):
        assert abs(to_sympy(partial).xreplace(known) - result[derivative.args[1].data]) < 1e-30


@pytest.mark.parametrize(("activation", "guard"), [("relu", "g1_2 != 0"), ("sigma", "differentiable(sigma, g1_2)")])
def test_kinks_are_visible_hypotheses_that_the_proof_needs(activation, guard):
    data = json.loads(certify_backprop([1, 2, 1], activation).certificate.to_json())
    assert guard in data["claim"]["given"]
    data["claim"]["given"] = [text for text in data["claim"]["given"] if text != guard and "d1_2 ==" not in text]
    with pytest.raises(Rejected, match="the proof assumes"):
        symlearn.verify(json.dumps(data))


def test_a_certificate_does_not_prove_a_changed_partial():
    text = certify_backprop([2, 2, 1], "tanh").certificate.to_json()
    with pytest.raises(Rejected, match="not of the goal"):
        symlearn.verify(text.replace("== eta1_1*x_1", "== eta1_1*x_2"))


def test_a_fault_in_backpropagation_is_rejected(monkeypatch):
    right = passes.Pass.partials
    monkeypatch.setattr(passes.Pass, "partials", lambda self: right(self) | {"b1_1": right(self)["b1_2"]})
    with pytest.raises(Rejected, match="do not add up"):
        certify_backprop([2, 2, 1])


@pytest.mark.parametrize(
    ("activation", "right", "wrong"),
    [
        ("tanh", "v_1*(1 - tanh(w1_1_1*x_1 + b1_1)^2)", "v_1*(1 - tanh(w1_1_1*x_1 + b1_1))"),
        ("sigma", "v_1*sigma'(g1_1)", "v_1*sigma'(a1_1)"),
        ("relu", "v_1*If(g1_1 > 0, 1, 0)", "v_1"),
        ("square", "2*v_1*g1_1", "2.001*v_1*g1_1"),
    ],
)
def test_a_formula_of_the_user_is_proved_and_a_wrong_one_rejected(activation, right, wrong):
    assert certify_backprop([1, 2, 1], activation, formulas={"b1_1": right})
    with pytest.raises(Rejected, match="the formula for b1_1 is rejected"):
        certify_backprop([1, 2, 1], activation, formulas={"b1_1": wrong})


@pytest.mark.parametrize("widths", [[784, 128, 64, 1], [10**6, 10**6, 1], [8, 8, 8, 8, 1], [1] * 200])
def test_too_large_an_architecture_says_so(widths):
    with pytest.raises(TooLarge, match="too large to certify"):
        certify_backprop(widths)


def test_a_few_partials_of_a_larger_architecture():
    assert certify_backprop([6, 6, 6, 6, 1], only=["w1_1_1", "v_2"]).claim.goal.count("Derivative(") == 2


def test_a_network_gives_its_architecture_and_activation():
    assert "a1_1 == tanh(g1_1)" in certify_backprop(Network([1, 1, 1], "tanh", {"v_1": 2})).claim.given


def test_what_cannot_be_certified():
    with pytest.raises(InputError, match="cannot certify the activation floor"):
        certify_backprop([1, 1, 1], "floor(t)")
    with pytest.raises(InputError, match="one output"):
        certify_backprop([1, 1, 2])
