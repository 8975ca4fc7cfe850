"""The fast evaluators and the solver, against the kernel's intervals."""

from random import Random

import numpy as np
import pytest
from flint import arb, fmpq

from symlearn.kernel.binding import nameless, substitute
from symlearn.kernel.evaluation import Evaluator, working_precision
from symlearn.kernel.intervals import Undecided, interval
from symlearn.kernel.parser import parse_term
from symlearn.kernel.printer import show
from symlearn.kernel.signature import Signature
from symlearn.kernel.terms import UNARY, num, var
from symlearn.search.numerics.balls import Balls
from symlearn.search.numerics.budget import Budget
from symlearn.search.numerics.floats import Floats
from symlearn.search.numerics.solving import solve
from symlearn.search.refutation.numerals import cost, simpler, written
from symlearn.search.refutation.recognition import recognised
from tests.search.refutation.helpers import never

X, Y = var("x"), var("y")


def term(text):
    return nameless(parse_term(text, Signature({})))


def exactly(expression, x, y):
    """A ball around the value, or None where there is none."""
    try:
        low, high = interval(Evaluator({X: x, Y: y}).value(expression))
    except Undecided:
        return None
    return low.union(high)


@pytest.mark.parametrize(
    "text",
    [
        *[f"{name}(x - y/3)" for name in UNARY],
        *["x**y", "(x/3)**5", "(x - y)**2", "x**(1/3)", "x/(y - 1)", "min(x, y)*max(x, pi)", "binomial(9*x, y)"],
        *["factorial(20*y)", "exp(x) - 1 - x", "If(x < y, e, log(y))", "Sum(1/i, (i, 1, y))"],
        *["Sum(x**i, (i, -2, y))", "Product(1 + x/i, (i, 1, y))", "Max(i*(x - i), (i, 0, y))"],
        "Sum(Sum(i*j + x, (j, 1, i)), (i, x, y))",
    ],
)
def test_floats_and_balls_agree_with_the_kernel(text):
    rng, expression = Random(text), term(text)
    points = [(fmpq(rng.randint(-8, 24), rng.choice([1, 4])), fmpq(rng.randint(-3, 8))) for _ in range(100)]
    floats = Floats(len(points), 10_000, Budget(never))
    for row, x in enumerate((X, Y)):
        floats.known[x] = np.array([float(point[row]) for point in points]), np.float64(0)
    with np.errstate(all="ignore"):
        values, errors = map(floats.spread, floats.value(expression))
    compared = 0
    with working_precision(200):
        for (x, y), value, error in zip(points, values, errors, strict=True):
            truth = exactly(expression, x, y)
            if truth is not None:
                assert truth.overlaps(arb(Balls({X: x, Y: y}, 200, 10_000, Budget(never)).value(expression)))
                if np.isfinite(error):
                    assert truth.overlaps(arb(float(value), 2 * float(error))) and error < 1e-6 * (1 + abs(value))
                    compared += 1
    assert compared >= 5


@pytest.mark.parametrize(
    "text",
    [
        *["3*x - y", "y/(1 - x)", "log2(x*y)", "exp(-x**2)", "y**x", "x**3", "abs(x - y)", "sqrt(x + y)", "tanh(x)"],
        *["sinh(x)", "cosh(x) - y", "atan(x)", "x**2 - y*x", "x/(x + y)", "exp(x)**2 + exp(x)", "x*y + x/2"],
    ],
)
def test_roots_solve_the_equation_and_know_their_slope(text):
    left, target, y, checked = term(text), num(fmpq(1, 3)), fmpq(2), 0
    with working_precision(200):
        for root in solve(left, target, X):
            if exactly(root.value, fmpq(0), y) is not None:
                at, above = (substitute(left - target, {X: root.value + step}) for step in (0, fmpq(1, 10**9)))
                slope = root.sign
                for factor in root.factors:
                    slope *= exactly(factor, fmpq(0), y)
                assert abs(exactly(at, fmpq(0), y)) < 1e-40 and exactly(above, fmpq(0), y) * slope > 0
                checked += 1
    assert checked


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (fmpq(10**400), "10**400"),
        (fmpq(-3, 10**400), "-3*10**(-400)"),
        (1 - fmpq(1, 10**30), "1 - 10**(-30)"),
        (fmpq(1, 3) + fmpq(2, 10**30), "1/3 + 2*10**(-30)"),
        (fmpq(1766319049), "1766319049"),
        (fmpq(63, 8), "7.875"),
    ],
)
def test_numbers_are_written_to_be_read(value, text):
    assert show(written(value)) == text
    assert all(cost(option) < cost(value) for option in simpler(value, whole=False))


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.36787945, "1/e"), (-1.41421356, "-sqrt(2)"), (0.33333334, "1/3"), (1.3169579, "log(2 + sqrt(3))")],
)
def test_closed_forms_are_recognised(value, text):
    assert str(recognised(value, 1e-6)) == text
