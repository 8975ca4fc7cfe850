"""The translation to total functions says what a formula with partial functions says."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from symlearn.kernel.binding import body_at
from symlearn.kernel.definedness import defined, meaning
from tests.kernel import samples
from tests.kernel.reference import OutOfRange, Undefined, World
from tests.kernel.samples import F, T


def partial_value(term, world):
    try:
        return World(world.values, seed=None)(term)
    except Undefined:
        return None


def partial_truth(formula, world):
    """True, False, or None where it is undefined."""
    if formula.op in ("ForAll", "Exists"):
        parts = [partial_truth(body_at(formula, samples.number(z)), world) for z in world.domain]
    elif formula.op in ("not", "and", "or", "implies"):
        parts = [partial_truth(arg, world) for arg in formula.args]
    else:
        return partial_value(formula, world)
    if formula.op == "not":
        return None if parts[0] is None else not parts[0]
    if formula.op == "implies":
        return parts[1] if parts[0] else True
    decisive = formula.op in ("or", "Exists")
    return decisive if decisive in parts else None if None in parts else not decisive


def test_the_conditions_hold_exactly_where_a_term_has_a_value():
    rng, seen = random.Random(0), []
    for _ in range(2000):
        term, world = samples.term(rng, rng.randint(1, 3)), samples.world(rng)
        with suppress(OutOfRange):
            seen.append(world(defined(term)))
            assert seen[-1] == (partial_value(term, world) is not None), (term, world.values)
    assert min(seen.count(True), seen.count(False)) > 300


def test_the_meaning_of_a_formula_does_not_depend_on_values_outside_the_domains():
    rng = random.Random(0)
    for _ in range(400):
        formula, world = samples.formula(rng, 2, quantifiers=True), samples.world(rng)
        with suppress(OutOfRange):
            truth = partial_truth(formula, world)
            assert (world(meaning(formula)), world(meaning(formula, False))) == (truth is True, truth is False), formula


@pytest.mark.parametrize("base", [-2, Fraction(-1, 2), 0, 2])
@pytest.mark.parametrize("exponent", [-1, Fraction(-1, 2), 0, Fraction(1, 2), 2])
def test_the_domain_of_a_power(base, exponent):
    expected = base > 0 or (base == 0 and exponent >= 0) or (base < 0 and exponent % 1 == 0)
    world = World({"x": Fraction(base), "y": Fraction(exponent)})
    for text in ("x**y", f"({base})**y", f"x**({exponent})", f"({base})**({exponent})"):
        assert world(defined(T(text))) == expected


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("log(log(x))/y", "x > 0 and log(x) > 0 and y != 0"),
        ("0*sqrt(x) + tan(y)**0", "x >= 0 and cos(y) != 0"),
        ("binomial(x, y)", "Int(x) and Int(y) and x >= 0"),
        ("Max(1/i, (i, x, y))", "Int(x) and Int(y) and x <= y and ForAll(i, Int(i) and x <= i and i <= y -> i != 0)"),
        ("If(x > 0, log(x), 1/y)", "(x > 0 -> x > 0) and (not x > 0 -> y != 0)"),
        ("Derivative(sqrt(x), x, at=y)", "y >= 0 and y > 0"),
        ("f'(x)", "differentiable(f, x)"),
    ],
)
def test_the_shape_of_the_conditions_is_part_of_the_format(text, conditions):
    assert defined(T(text)) is F(conditions)
