"""Normal forms: each comes with a proof, equal terms get one form, and a form is its own."""

import random
from contextlib import suppress

import numpy as np
import pytest

from symlearn.kernel.claim import Claim
from symlearn.kernel.definedness import defined
from symlearn.kernel.terms import call, conjuncts
from symlearn.search import hypotheses
from symlearn.search.decide import Search
from symlearn.search.outcome import Hints
from symlearn.search.stops import Stuck
from tests.kernel import samples
from tests.kernel.samples import F, T

OPERATORS = [
    "add",
    "mul",
    "neg",
    "div",
    "pow",
    "exp",
    "log",
    "log2",
    "sqrt",
    "abs",
    "max",
    "tanh",
    "sin",
    "cos",
    "atan",
]


@pytest.fixture(autouse=True)
def quiet_numpy():
    with np.errstate(all="ignore"):
        yield


def context(*formulas):
    session = Search(Claim("0 == 0"), Hints(), lambda: False).session
    session.limit = 10**6
    return hypotheses.enter(session, formulas).ctx


def test_a_random_term_is_proved_equal_to_its_form():
    rng, count = random.Random(0), 0
    for _ in range(250):
        term = samples.term(rng, 3, OPERATORS)
        ctx = context(F("x > 0"), *conjuncts(defined(term)))
        with suppress(Stuck):
            form = ctx.normal(term)
            proof = form.proof()
            assert proof.conclusion is call("==", term, form.frac.term)
            assert proof.hypotheses <= ctx.assumed
            count += 1
    assert count > 180


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("log(12*x**2/y)", "2*log(2*x) + log(3) - log(y)"),
        ("log(1 + exp(-x))", "log(1 + exp(x)) - x"),
        ("log(x**2 - y**2 + 2*y*(x + y))", "2*log(x + y)"),
        ("sqrt(8*x**3/y)", "2*x*sqrt(2*x)/sqrt(y)"),
        ("(x*y)**z", "x**z*y**z"),
        ("exp(log(x)/2)**2", "x"),
        ("4**(10**20)", "2**(2*10**20)"),
        ("sqrt(z**2)", "abs(z)"),
        ("sin(z + pi/2)", "cos(-z)"),
        ("cos(pi/3)", "sin(pi/6)"),
        ("atan(1/x)", "pi/2 - atan(x)"),
        ("max(x + y, y)", "abs(-x) + y"),
    ],
)
def test_equal_terms_have_one_form(left, right):
    ctx = context(F("x > 0"), F("y > 0"))
    form = ctx.normal(T(left)).frac.term
    assert ctx.normal(T(right)).frac.term is form
    assert ctx.normal(form).frac.term is form


@pytest.mark.parametrize(("term", "wrong"), [("log(x*y)", "log(x) + log(y)"), ("sqrt(x**2)", "x"), ("abs(x*y)", "x*y")])
def test_a_law_is_not_used_without_its_guard(term, wrong):
    ctx = context(F("x*y != 0"))
    assert ctx.normal(T(term) - T(wrong)).frac.top


def test_a_denominator_that_may_be_zero_is_not_cancelled():
    with pytest.raises(Stuck):
        context().normal(T("x/x"))
