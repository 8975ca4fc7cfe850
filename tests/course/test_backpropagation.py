"""The theorems of chapter 6 are about real networks, and their proofs need what they state.

Each is evaluated as it stands, in exact arithmetic. Its derivative is then a difference quotient of the forward pass.
"""

import random
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from symlearn.kernel.parser import parse_formula
from symlearn.kernel.printer import show
from symlearn.networks import Network, backprop
from symlearn.proof.proof_file import ProofFiles
from symlearn.proof.store import Policy, storing
from tests.theory.small_models import Model
from tests.theory.variants import variant

PROOFS = Path(__file__).resolve().parents[2] / "proofs"
STEP = Fraction(1, 10**20)
LIMITS = {"epsilon": [Fraction(1, 1000)], "delta": [100 * STEP]}
ACTIVATIONS = {"square": (lambda s: s * s, lambda s: 2 * s), "relu": (lambda s: max(s, 0), lambda s: int(s > 0))}
N = [2, 3, 1, 2]
c = len(N) - 1
UNITS = [(k, i) for k in range(1, c + 1) for i in range(1, N[k] + 1)]
WEIGHTS = [(k, i, j) for k, i in UNITS for j in range(1, N[k - 1] + 1)]


@pytest.fixture(scope="module")
def by_id(pytestconfig):
    plugin = pytestconfig.pluginmanager.get_plugin("symlearn-collection")
    read = plugin.collector.readers[".py"] if plugin else ProofFiles().read
    return {entry.id: entry for file in PROOFS.glob("chapter_6_[gp]*.py") for entry in read(file)}


class Layers(Model):
    def value(self, term, point, bound=()):
        if term.op != "At":
            return super().value(term, point, bound)
        vector, i = (self.value(arg, point, bound) for arg in term.args)
        return vector[i - 1]


def exact(number):
    return Fraction(str(number))


class Example:
    """A network whose parameters are keyed (q,) for v, (k, i) for a bias and (k, i, j) for a weight."""

    def __init__(self, activation):
        rng, self.x = random.Random(3), (Fraction(1, 3), Fraction(3, 4))
        self.sigma, self.slope = ACTIVATIONS[activation]
        keys = [*[(q,) for q in range(1, N[c] + 1)], *UNITS, *WEIGHTS]
        theta = self.theta = {key: Fraction(rng.choice([-2, 3, 4, 5, 6]), 7) for key in keys}
        layers = [[unit for unit in UNITS if unit[0] == k] for k in range(1, c + 1)]
        weights = [[[theta[key] for key in WEIGHTS if key[:2] == unit] for unit in layer] for layer in layers]
        biases = [[theta[unit] for unit in layer] for layer in layers]
        self.run = backprop(Network.layered(weights, biases, [theta[key] for key in keys[: N[c]]], activation), self.x)

    def model(self, speeds, ranges):
        """A move is a time t, at which each parameter has gone by t times its speed, or is added to one layer."""

        def parameter(move, *key):
            return self.theta.get(key, 0) + speeds(move, key)

        def a(move, k, j):
            return self.sigma(g(move, k, j)) if k else self.x[j - 1]

        @cache
        def g(move, k, i):
            inputs = range(1, N[k - 1] + 1)
            return sum(parameter(move, k, i, j) * a(move, k - 1, j) for j in inputs) + parameter(move, k, i)

        symbols = {
            **dict.fromkeys("Wbv", parameter),
            "g": g,
            "a": a,
            "f": lambda move: sum(parameter(move, q) * a(move, c, q) for q in range(1, N[c] + 1)),
            "x": lambda j: self.x[j - 1],
            "N": lambda k: N[k],
            "eta": lambda k, i: exact(self.run.eta[k - 1][i - 1]),
            "sigma": self.sigma,
            "slope": self.slope,
        }
        near = [exact(s) + step for layer in self.run.pre_activations for s in layer for step in (STEP, -STEP)]
        return Layers(symbols, LIMITS | dict.fromkeys("lijmn", range(4)) | {"u": near} | ranges)

    def along(self, speeds):
        return self.model(lambda t, key: t * speeds.get(key, 0), {"t": [0, STEP, -STEP, 1]})

    def added_to(self, k):
        moves = list(product([0, STEP, -2 * STEP], repeat=N[k]))
        model = self.model(lambda z, key: z[key[1] - 1] if key in UNITS and key[0] == k else 0, {"z": moves})
        model.symbols |= dict.fromkeys("Wbv", lambda *key: self.theta[key]) | {"size": lambda z: sum(map(abs, z))}
        return model, {"c": c, "k": k, "o": moves[0]}

    def cases(self, id):
        """Each model, with the values of the theorem's variables."""
        if id.startswith("lemma"):
            return [self.added_to(k) for k in range(c if id == "lemma-6.1" else 1, c + 1)]
        if id == "prop-6.3":
            return [
                (
                    self.along({(k, i, j): 2, (k, i): -3, (1,): 5}),
                    {"c": c, "k": k, "i": i, "j": j, "q": 1, "alpha": 2, "beta": -3, "gamma": 5},
                )
                for k, i, j in WEIGHTS[::3]
            ]
        names, keys = {
            "eq-6.1": ("q", [(1,), (2,)]),
            "eq-6.2": ("ki", UNITS),
            "eq-6.3": ("kij", [key for key in WEIGHTS if key[0] >= 2]),
            "eq-6.4": ("kij", [key for key in WEIGHTS if key[0] == 1]),
        }[id]
        return [(self.along({key: 1}), dict(zip(names, key, strict=True), c=c)) for key in keys]


BROKEN = {
    "lemma-6.1": {"old": "eta(c, i)", "new": "v(i)"},
    "lemma-6.2": {"old": "eta(k, i)", "new": "2*eta(k, i)"},
    "prop-6.3": {"old": " + beta", "new": " - beta"},
    "eq-6.1": {"old": "sigma(g(0, c, q))", "new": "slope(g(0, c, q))"},
    "eq-6.2": {"old": "eta(k, i)", "new": "2*eta(k, i)"},
    "eq-6.3": {"old": "sigma(g(0, k - 1, j))", "new": "g(0, k - 1, j)"},
    "eq-6.4": {"old": "*x(j)", "new": ""},
}


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("id", BROKEN)
def test_a_network_and_its_backward_pass_meet_the_hypotheses_and_the_conclusion(by_id, id, activation):
    claim = by_id[id].stated.claim
    for model, point in Example(activation).cases(id):
        assert [h for h in claim.written_given if not model.value(h, point)] == []
        assert model.value(claim.written_goal, point)


@pytest.mark.parametrize("id", BROKEN)
def test_a_wrong_derivative_is_false_on_that_network_and_is_not_proved(by_id, id):
    theorem, change = by_id[id], BROKEN[id]
    with storing(Policy(cache=True)):
        result = theorem.prove()
    assert result and result.rests_on == ()
    assert not variant(theorem, **change, timeout=0.5)
    claim = theorem.stated.claim
    wrong = parse_formula(show(claim.written_goal).replace(change["old"], change["new"]), claim.signature)
    assert not all(model.value(wrong, point) for model, point in Example("square").cases(id))


@pytest.mark.parametrize("name", ["smooth", "back"])
def test_a_hypothesis_that_leaves_out_the_first_layer_is_not_enough(by_id, name):
    theorem = by_id["lemma-6.2"]
    [whole] = [item for item in theorem._arguments["given"] if isinstance(item, dict) and name in item]
    assert not variant(theorem, without=(whole, {name: whole[name].replace("1 <= l", "2 <= l")}), timeout=0.5)
