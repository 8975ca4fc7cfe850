"""To search and to the refuter, an expectation, a supremum or an infimum is a number of which nothing else is known."""

import pytest

from symlearn.kernel.claim import Claim
from symlearn.kernel.errors import InputError
from symlearn.kernel.parser import parse_formula
from symlearn.notes.latex import latex
from symlearn.proof.bridge import to_sympy
from symlearn.search.decide import decide
from symlearn.search.outcome import Hints, Open, Proof

MEAN, TOP = "Expect(x**2, (x, P))", "Sup(abs(x - a), (x, F))"


@pytest.mark.parametrize(
    ("goal", "given"),
    [
        (f"{MEAN} <= 2", [f"{MEAN} <= 1"]),
        (f"2*{MEAN}*{TOP} <= {MEAN}**2 + {TOP}**2", [f"{MEAN} <= {TOP}"]),
        (f"exp({TOP}) >= 2", [f"{TOP} >= 1"]),
    ],
)
def test_arithmetic_on_them_is_proved(goal, given):
    assert isinstance(decide(Claim(goal, given), Hints(), 20), Proof)


@pytest.mark.parametrize(
    "goal", [f"{MEAN} < 0", f"{TOP} == a", "At(S, 1) > 0", "Member(x, F)", "Measurable(Inf(x*y, (y, F)), x)"]
)
def test_no_code_of_an_object_is_a_counterexample(goal):
    assert isinstance(decide(Claim(goal), Hints(), 0.5), Open)


def test_latex_writes_them_and_sympy_refuses_them():
    written = parse_formula("Expect(Sup(At(S, 1)*f, (f, F)), (S, Draws(P))) <= Inf(f, (f, F))")
    assert latex(written) == r"\mathbb{E}_{S \sim P^{\otimes}} \sup_{f \in F} {S}_{1} f \le \inf_{f \in F} f"
    with pytest.raises(InputError, match="sympy has no expression for Expect"):
        to_sympy(written)
