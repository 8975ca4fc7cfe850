import pytest

from symlearn.kernel.parser import parse_formula
from symlearn.proof.language.transitivity import by_transitivity


def follows(goal, *facts):
    goal, facts = parse_formula(goal), [parse_formula(fact) for fact in facts]
    theorem = by_transitivity(goal, facts)
    assert theorem is None or (theorem.conclusion is goal and theorem.hypotheses <= set(facts))
    return theorem is not None


@pytest.mark.parametrize(
    "claim",
    [
        ("x < 2**m", "x <= (m*r/w)**w", "2**m > (r*m/w)**w"),
        ("T == W", "T == a", "W == b", "b == a"),
        ("m > 0", "1 <= k", "m >= k"),
        ("x <= x",),
        ("R <= U", "D >= 1", "D >= 1 -> d <= c", "d <= c -> R <= V and V == U"),
        ("x > 0 or Int(x)", "x >= 1"),
    ],
)
def test_chains_are_found(claim):
    assert follows(*claim)


@pytest.mark.parametrize(
    "claim",
    [
        ("x < z", "x <= y", "y <= z"),
        ("x == z", "x <= y", "y == z"),
        ("x <= z", "x <= y", "z <= y"),
        ("m >= 2", "m >= 1"),
        ("R <= U", "D >= 1 -> R <= U"),
        ("x < x",),
    ],
)
def test_nothing_else_is(claim):
    assert not follows(*claim)
