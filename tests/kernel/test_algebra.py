"""The algebra calls a term zero only when it is, whatever the values outside the domains."""

import random
from contextlib import suppress

import pytest

from symlearn.kernel.algebra import canonical, is_zero
from symlearn.kernel.errors import TooLarge
from symlearn.kernel.terms import ONE, ZERO, call, rebuild, subterms
from tests.kernel import samples
from tests.kernel.reference import OutOfRange, minus
from tests.kernel.samples import ARITHMETIC, F, T

OPERATORS = (*ARITHMETIC * 2, "exp", "exp", "exp", "log", "pow", "Sum", "If", "f")


def disguised(rng, term):
    """Rewritten by identities, and by steps that only look like identities."""
    term = rebuild(term, [disguised(rng, arg) for arg in term.args])
    if term.is_formula or rng.random() < 0.6:
        return term
    other, (a, b) = samples.term(rng, 0), (term.args[0], term.args[-1]) if term.args else (term, term)
    forms = {
        "add": [rebuild(term, term.args[::-1])] if term.op == "add" else [],
        "mul": [rebuild(term, term.args[::-1])] if term.op == "mul" else [],
        "div": [a * b**-1, ONE / (b / a), a * b / b**2] if term.op == "div" else [],
        "pow": [a ** (b + other - other), a ** (b - 1) * a, ONE / a**-b] if term.op == "pow" else [],
        "exp": [ONE / call("exp", -a), call("exp", a / 3) ** 3, call("exp", a - other) * call("exp", other)]
        if term.op == "exp"
        else [],
    }.get(term.op, [])
    return rng.choice([*forms * 3, term + other - other, term * other / other, ONE / (ONE / term)])


def test_what_is_called_zero_is_zero():
    rng, checked = random.Random(0), 0
    while checked < 1500:
        term = samples.term(rng, 2, OPERATORS)
        other = disguised(rng, term)
        closed = [part for part in subterms(term, other) if not (part.loose or part.is_formula)]
        nonzero = rng.sample(closed, rng.randint(0, min(3, len(closed))))
        if other is not term and is_zero(term - other, nonzero):
            for world in (samples.world(rng) for _ in range(3)):
                with suppress(OutOfRange):
                    if all(world(part) != 0 for part in nonzero):
                        assert world(term - other) == 0, (term, other, nonzero, world.values)
                        checked += 1


def test_the_canonical_form_has_the_same_value():
    rng = random.Random(0)
    for _ in range(500):
        term, world = samples.term(rng, 3), samples.world(rng)
        with suppress(OutOfRange):
            assert minus(world(canonical(term)), world(term)) == 0, (term, world.values)


@pytest.mark.parametrize(
    "text",
    [
        "(x + y)**2 == x**2 + 2*x*y + y**2",
        "1/exp(x) == exp(-x)",
        "0**0 == log(x)**0",
        "exp(x/2)**2*exp(y) == exp(y + x)",
        "Sum(f(i + x), (i, 0, 2*y)) == Sum(f(x + j), (j, 0, y + y))",
        "log(exp(-x) + exp(-2*x)) == log(exp(-2*x) + exp(-x))",
        "exp(-x**1001 - x*x**1000) == exp(-2*x**1001)",
    ],
)
def test_identities(text):
    left, right = F(text).args
    assert is_zero(left - right)


@pytest.mark.parametrize(
    "text",
    [
        "x/x == 1",
        "1/0 == 0",
        "1/exp(x) == exp(x)",
        "1/(1/x) == x",
        "1/(x*y) == 1/x/y",
        "sqrt(x)**2 == x",
        "(x**2)**(1/2) == x",
        "exp(log(x)) == x",
        "Sum(Sum(i, (j, 0, x)), (i, 0, y)) == Sum(Sum(j, (j, 0, x)), (i, 0, y))",
        "exp(-x**1001 - x*x**1000) == exp(-x**1001)",
        "exp(-x**(2 + y - y) - x*x) == exp(-x**2)",
        "exp(1/(-(2**999)**1000)) == exp(1)",
        "log(x/(-(2**999)**1000)) == log(x)",
    ],
)
def test_false_identities(text):
    left, right = F(text).args
    with suppress(TooLarge):
        assert not is_zero(left - right)


def test_only_what_is_known_not_to_be_zero_cancels():
    assert is_zero(T("x/x - 1"), [T("x")])
    assert is_zero(T("1/(x*y) - 1/x/y"), [T("x"), T("y")])
    assert not is_zero(T("x/x - 1"), [T("y"), ZERO])
