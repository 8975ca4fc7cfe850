"""Theorem 2.7 is about the network that `relu_approximation` builds, and its proof needs what it states."""

import math
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from symlearn.networks import backprop
from symlearn.networks.constructions import relu_approximation
from symlearn.proof.proof_file import ProofFiles
from symlearn.proof.store import Policy, storing
from tests.theory.small_models import Model, fractions, vectors
from tests.theory.variants import variant

FILE = Path(__file__).resolve().parents[2] / "proofs" / "chapter_2_relu.py"


@pytest.fixture(scope="module")
def theorem(pytestconfig):
    plugin = pytestconfig.pluginmanager.get_plugin("symlearn-collection")
    read = plugin.collector.readers[".py"] if plugin else ProofFiles().read
    return next(entry for entry in read(FILE) if entry.id == "thm-2.7")


class Cube(Model):
    def value(self, term, point, bound=()):
        values = (self.value(arg, point, bound) for arg in term.args)
        if term.op == "At":
            return next(values)[next(values) - 1]
        return math.floor(*values) if term.op == "floor" else super().value(term, point, bound)


def rivals_in(units):
    """A layer has the units b, -b and a - b for each pair b, a, and the first two for an odd one."""
    groups = [units[start : start + 3] for start in range(0, len(units), 3)]
    return [rival for b, _, *difference in groups for rival in (b, *[b + more for more in difference])]


def read_off(f, L, epsilon, d, x):
    """The theorem's symbols and variables. Every value and every count is taken from the built network."""
    built = relu_approximation(f, L, epsilon, d)
    M, run = built.cells_per_side, backprop(built.network, x, at_kink=0)
    rivals = [*map(rivals_in, run.pre_activations[1:]), [run.output]]
    J, centres = len(rivals) - 1, list(product([Fraction(2 * k + 1, 2 * M) for k in range(M)], repeat=d))
    symbols = {
        "f": lambda u: f(*u),
        "centre": lambda j: centres[j - 1],
        "digit": lambda n, s: n // M**s % M,
        "r": lambda level: len(rivals[min(level, J)]),
        "value": lambda level, j: Fraction(str(rivals[level][j - 1])),
    }
    numbers = dict.fromkeys("ijlns", range(max(M**d, d) + 2))
    model = Cube(symbols, numbers | {"u": [x], "w": centres})
    return built, model, {"L": L, "epsilon": epsilon, "d": d, "x": x, "M": M, "J": J}


@pytest.mark.parametrize(
    ("f", "L", "epsilon", "d"),
    [
        (lambda x: x * (1 - x), 1, Fraction(1, 9), 1),  # five cells, so two layers carry an odd value
        (lambda x: x, 1, 1, 1),  # one cell, and no layer of maxima
        (lambda x, y: x * y - y, 1, Fraction(2, 5), 2),
        (lambda x, y, z: abs(x - y) * z, 1, 1, 3),
    ],
)
def test_the_built_network_meets_the_hypotheses_and_the_conclusion(theorem, f, L, epsilon, d):
    claim = theorem.stated.claim
    for x in [*vectors([0], d), *vectors([1], d), tuple(fractions("2/7", "5/6", "1/2")[:d])]:
        built, model, point = read_off(f, L, epsilon, d, x)
        assert [h for h in claim.written_given if not model.value(h, point)] == []
        assert model.value(claim.written_goal, point)
    counted = claim.written_goal.args[-1].args[0]
    assert model.value(counted, point) == sum(built.network.architecture.widths[1:-1])


def test_the_error_is_attained():
    built = relu_approximation("0", 1, "1/5")
    assert built.network(Fraction(1, 2)) == built.error == Fraction(1, 6)


@pytest.mark.parametrize(
    "change",
    [
        {"old": "<= L*d/(2*M)", "new": "<= L*d/(3*M)"},
        {"old": "3*(M**d - 1)", "new": "2*(M**d - 1)"},
        {"without": "InCube(x)"},
        {"without": ("J == ceiling(d*log2(M))", "J == floor(d*log2(M))")},
    ],
)
def test_it_is_proved_from_no_citation_and_a_broken_statement_is_not(theorem, change):
    with storing(Policy(cache=True)):
        result = theorem.prove()
    assert result and result.rests_on == ()
    assert not variant(theorem, **change, timeout=0.5)
