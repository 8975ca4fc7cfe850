import random
from fractions import Fraction

import pytest
import sympy as sp

from symlearn.kernel.binding import nameless
from symlearn.kernel.definedness import defined
from symlearn.kernel.errors import InputError
from symlearn.kernel.evaluation import Evaluator, working_precision
from symlearn.kernel.intervals import interval
from symlearn.kernel.parser import parse_formula, parse_term
from symlearn.kernel.printer import show
from symlearn.kernel.signature import Signature
from symlearn.kernel.terms import call, num, var
from symlearn.proof.bridge import SympyReader, from_sympy, to_sympy

x, y, r = sp.symbols("x y r", real=True)
i, j, n = sp.symbols("i j n", integer=True)
f = sp.Function("f", real=True)


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (x / y, "x/y"),
        (-3 * x / (2 * y**2), "-3*x/(2*y**2)"),
        (1 - x, "1 - x"),
        (x - sp.Rational(1, 3), "x - 1/3"),
        (1 / sp.sqrt(x), "1/sqrt(x)"),
        (x**-y, "x**(-y)"),
        (sp.log(2 * r * sp.log(r, 2), 2), "log2(2*r*log2(r))"),
        (sp.log(x, 2) ** 2, "log2(x)**2"),
        (sp.log(x) / sp.log(2) ** 2, "log2(x)/log(2)"),
        (sp.log(x, 2, evaluate=False), "log2(x)"),
        (sp.E * sp.Symbol("e"), "e*`e`"),
        (sp.Symbol("a%b") + sp.Symbol("lambda"), "`a%b` + lambda"),
        (sp.Max(x, y, 1), "max(1, x, y)"),
        (sp.Piecewise((x, x > 0), (0, True)), "If(x > 0, x, 0)"),
        (sp.Piecewise((x, x > 0)), "If(x > 0, x, 0/0)"),
        (sp.Heaviside(x), "If(x > 0, 1, If(x < 0, 0, 1/2))"),
        (sp.Sum(i * j, (i, 1, j), (j, 0, n)), "Sum(Sum(i*j, (i, 1, j)), (j, 0, n))"),
        (sp.Product(i + sp.Symbol("i"), (i, 1, n)), "Product(i + i1, (i1, 1, n))"),
        (sp.Sum(sp.IndexedBase("a")[i], (i, 1, n)), "Sum(a(i), (i, 1, n))"),
        (sp.harmonic(n), "Sum(1/i, (i, 1, n))"),
        (sp.Derivative(x**2, x), "Derivative(x**2, x)"),
        (f(2 * x).diff(x), "2*f'(2*x)"),
        (sp.And(x > 0, sp.Ne(y, 1)), "x > 0 and y != 1"),
        (-0.25 * x + 0.1, "0.1 - 0.25*x"),
        (Fraction(-1, 3), "-1/3"),
        (sp.Add(sp.Pow(2, 10**12, evaluate=False), x, evaluate=False), "x + 2**1000000000000"),
    ],
)
def test_sympy_is_read_as_a_person_would_write_it(expr, text):
    reader = SympyReader()
    term = reader.read(expr)
    assert show(term) == text
    parse = parse_formula if term.is_formula else parse_term
    assert nameless(parse(text, Signature(reader.functions))) is nameless(term)


def test_unevaluated_expressions_keep_their_domain():
    with sp.evaluate(False):
        exprs = [x / x, sp.exp(sp.log(x)), sp.sqrt(x) ** 2, 0 * sp.log(x), 1 / (1 / x)]
    assert [show(defined(from_sympy(expr))) for expr in exprs[:4]] == ["x != 0", "x > 0", "x >= 0", "x > 0"]
    assert show(defined(from_sympy(exprs[4]))).startswith("x != 0")


@pytest.mark.parametrize(
    ("assumptions", "integers", "stated"),
    [
        ({}, [], []),
        ({"positive": True}, [], ["a > 0"]),
        ({"positive": False}, [], ["a <= 0"]),
        ({"nonzero": True}, [], ["a != 0"]),
        ({"zero": True}, ["a"], ["a == 0"]),
        ({"integer": True, "nonnegative": True}, ["a"], ["a >= 0"]),
        ({"odd": True, "positive": True}, ["a"], ["a > 0", "Int((a - 1)/2)"]),
        ({"integer": False}, [], ["not Int(a)", "a != 0"]),
    ],
)
def test_assumptions_are_stated(assumptions, integers, stated):
    reader = SympyReader()
    reader.read(sp.Symbol("a", **assumptions))
    assert (reader.integers, [show(fact) for fact in reader.assumptions]) == (integers, stated)


def test_a_function_states_its_assumptions_and_an_index_does_not():
    reader, k = SympyReader(), sp.Symbol("k", positive=True, integer=True)
    reader.read(sp.Sum(sp.Function("w", positive=True)(k) + sp.IndexedBase("a", negative=True)[k], (k, 1, 3)))
    assert reader.functions == {"w": "real -> real", "a": "real -> real"}
    assert sorted(show(fact) for fact in reader.assumptions) == ["ForAll(x, a(x) < 0)", "ForAll(x, w(x) > 0)"]
    assert reader.integers == []


@pytest.mark.parametrize(
    ("expr", "message"),
    [
        (sp.S(-8) ** sp.Rational(1, 3), "complex"),
        (sp.log(-1), "complex"),
        (x + 1 / sp.S(0), "zoo"),
        (sp.nan, "nan"),
        (sp.Sum(1 / i**2, (i, 1, sp.oo)), "every finite n"),
        (x ** (1 / 3), r"Rational\(1, 3\)"),
        (x + (0.1 + 0.2), "rounded"),
        (x - sp.Symbol("x"), "two different symbols are named x"),
        (sp.Symbol("p", prime=True), "prime=True"),
        (sp.Symbol("q", rational=True), "rational=True"),
        (sp.Symbol("z", imaginary=True), "not to be a real number"),
        (sp.Symbol("A", commutative=False), "not to be a real number"),
        (sp.Function("log")(x), "like a built-in"),
        (f(x) + f(x, y), "different numbers of arguments"),
        (sp.erf(x), "erf is not supported"),
        (sp.true, "True or False"),
        ([x], "not a list"),
    ],
)
def test_what_has_no_real_meaning_is_refused(expr, message):
    with pytest.raises(InputError, match=message):
        from_sympy(expr)


@pytest.mark.parametrize(
    "expr",
    [
        2 * x + 1,
        x / (3 * y * r**2) - sp.sqrt(x),
        sp.log(x, 2) * sp.exp(-(x**2) / 2),
        sp.Max(0, x, y),
        sp.Piecewise((x, x > 1), (y, y > 0), (0, True)),
        sp.Sum(sp.binomial(n, i), (i, 0, n)),
        f(x).diff(x),
        sp.Abs(x) <= sp.floor(y),
        sp.Rational(-7, 3),
    ],
)
def test_an_ordinary_expression_comes_back_equal(expr):
    assert to_sympy(from_sympy(expr), {"n": n}) == expr


@pytest.mark.parametrize(
    "text", ["x/x", "0*log(x)", "exp(log(x))", "sqrt(x)**2", "ceiling(exp(1e-200))", "binomial(-1, 2)", "1/0"]
)
def test_sympy_does_not_simplify_on_the_way_back(text):
    term = parse_term(text)
    back = from_sympy(to_sympy(term))
    assert defined(back) is defined(term)
    assert back.op == term.op


def test_relations_and_empty_sums_keep_their_meaning():
    assert isinstance(to_sympy(parse_formula("log(1 + 1/10**10) > 0")), sp.StrictGreaterThan)
    assert to_sympy(parse_term("Sum(k, (k, 5, 1)) + Product(k, (k, 5, 2))")).doit() == 1


def test_a_huge_power_is_not_worked_out():
    assert "2**1000000000000" in str(2 * to_sympy(parse_term("2**(10**12) + x")))


def test_shared_subterms_are_converted_once():
    term = var("x")
    for _ in range(45):
        term = call("tanh", term * var("y")) + call("max", term, 0)
    assert term.size > 2**45
    assert from_sympy(to_sympy(term)).size == term.size


def random_term(rng, depth):
    if depth == 0:
        return rng.choice([var("x"), var("y"), num(rng.randint(0, 3))])
    op = rng.choice(["add", "mul", "div", "pow", "max", "neg", "sqrt", "log", "log2", "abs"])
    return call(op, *[random_term(rng, rng.randrange(depth)) for _ in range(1 + (op in "add mul div pow max"))])


def test_the_round_trip_keeps_value_and_domain():
    rng = random.Random(0)
    with working_precision(100):
        for _ in range(500):
            term = random_term(rng, 3)
            back = from_sympy(to_sympy(term))
            at = Evaluator({var(name): num(rng.randint(-2, 3)).data for name in "xy"})
            truths = at.truth(defined(term)), at.truth(defined(back))
            assert None in truths or truths[0] == truths[1], term
            if all(truths):
                difference = interval(at.value(term - back))
                assert difference.low <= 0 <= difference.high, term
