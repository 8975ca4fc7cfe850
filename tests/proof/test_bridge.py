import random
from collections import Counter
from contextlib import suppress
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
import sympy as sp
from flint import fmpq

from symlearn.kernel.binding import nameless
from symlearn.kernel.definedness import defined
from symlearn.kernel.errors import InputError
from symlearn.kernel.evaluation import Evaluator, working_precision
from symlearn.kernel.intervals import Undecided, interval
from symlearn.kernel.parser import parse_formula, parse_term
from symlearn.kernel.printer import show
from symlearn.kernel.signature import Signature
from symlearn.kernel.terms import all_of, call, num, var
from symlearn.proof.bridge import SympyReader, from_sympy, to_sympy
from symlearn.proof.language.symbols import function
from symlearn.proof.language.sympy_logic import Exists

x, y, r = sp.symbols("x y r", real=True)
i, j, n = sp.symbols("i j n", integer=True)
m = sp.Symbol("m", integer=True, nonnegative=True)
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
        (sp.harmonic(m, sp.Symbol("i")), "Sum(1/j**i, (j, 1, m))"),
        (sp.harmonic(n), "If(n >= 0, Sum(1/i, (i, 1, n)), 0/0)"),
        (sp.Subs(sp.Subs(x * y, x, y), y, 2), "2*2"),
        (sp.Subs(sp.Subs(x, x, x + 1), x, 5), "5 + 1"),
        (sp.real_root(x, 3), "abs(x)**(1/3)*If(x > 0, 1, If(x < 0, -1, 0))"),
        (Exists(x, x > y).subs(y, x).subs(x, 2 * x), "Exists(x1, x1 > 2*x)"),
        (Decimal("-0.125"), "-1/8"),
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


def test_the_stated_assumptions_allow_just_the_values_that_sympy_does():
    facts = ["positive", "nonnegative", "negative", "zero", "nonzero", "integer", "even", "odd", "prime", "rational"]
    facts += ["extended_positive", "extended_nonpositive", "noninteger", "finite"]
    rng, accepted = random.Random(0), 0
    for _ in range(150):
        assumptions = {fact: rng.random() < 0.6 for fact in rng.sample(facts, rng.randint(1, 3))}
        reader = SympyReader()
        try:
            a = reader.read(sp.Symbol("a", **assumptions))
        except (InputError, ValueError):  # sympy's own, where they contradict each other
            continue
        accepted += 1
        stated = all_of(*reader.assumptions, *[call("Int", a) for _ in reader.integers])
        for halves in range(-6, 9):
            allowed = all(getattr(sp.S(halves) / 2, f"is_{fact}") is truth for fact, truth in assumptions.items())
            assert Evaluator({a: fmpq(halves, 2)}).truth(stated) is allowed, assumptions
    assert accepted > 50


@pytest.mark.parametrize(
    ("expr", "notes"),
    [
        (sp.Sum(i, (i, 1, n)), ["A Sum is empty"]),
        (sp.Product(i, (i, 5, 2)), ["A Product is empty"]),
        (sp.Sum(i, (i, 0, x**2)), ["A Sum is empty"]),
        (sp.binomial(x, 2) + sp.factorial(n), ["binomial(n, k)", "factorial(n)"]),
        (sp.Sum(sp.binomial(m, x), (x, 1, m)) + sp.factorial(m) + sp.harmonic(m), []),
        (sp.Sum(x, (x, 1, m)) + sp.binomial(m, x), ["binomial(n, k)"]),
    ],
)
def test_a_note_says_where_sympy_has_another_convention(expr, notes):
    reader = SympyReader()
    reader.read(expr)
    assert sorted(note[: len(start)] for note, start in zip(sorted(reader.notes), notes, strict=True)) == notes


def test_a_float_does_not_depend_on_the_decimal_context():
    with localcontext(prec=2):
        assert show(from_sympy(0.12345)) == "0.12345"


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
        (function("f")(x) + f(x), "two different symbols are named f"),
        (sp.And(function("f", "real -> bool")(x), f(x) > 0), "two different symbols are named f"),
        (sp.Dummy("t") + sp.Dummy("t"), "two different symbols are named t"),
        (sp.Subs(f(x) ** 2, f(x), 1), "for a Symbol"),
        (sp.Float(10) ** 2_000_000, "too long"),
        (Decimal("1e999999999"), "too long"),
        (Decimal("NaN"), "nan"),
        (Decimal("-Infinity"), "infinity"),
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


def test_an_index_takes_no_assumption_that_its_range_breaks():
    k = sp.Symbol("k", integer=True, positive=True)
    assert to_sympy(parse_term("Sum(abs(k), (k, -2, 1))"), {"k": k}).doit() == 4
    assert to_sympy(parse_term("Sum(k, (k, 1, n))"), {"k": k, "n": n}) == sp.Sum(k, (k, 1, n))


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


UNARY = [sp.sqrt, sp.log, sp.exp, sp.Abs, sp.floor, sp.ceiling, sp.frac, sp.sign, sp.Heaviside, sp.factorial, sp.atan]
UNARY += [sp.harmonic, sp.tan, sp.cot, sp.sec, sp.csc, sp.coth, sp.sech, sp.tanh, lambda a: sp.real_root(a, 3)]
BINARY = [sp.Add, sp.Mul, sp.Pow, sp.Mod, sp.Max, sp.Min, sp.binomial, sp.log, sp.KroneckerDelta]
BINARY += [
    lambda a, b: a - b,
    lambda a, b: a / b,
    lambda a, b: sp.Heaviside(a, 0) * b,
    lambda a, b: sp.log(a, 2) ** 2 / sp.log(b),
    lambda a, b: sp.Piecewise((a, (x > y) & sp.Ne(n, 1)), (b, sp.Equivalent(x >= 0, y < 1))),
    lambda a, b: sp.Subs(a * x + y, (x, y), (b, x)),
    lambda a, b: sp.Sum(a + n, (n, -1, n)) + b,
    lambda a, b: sp.Product(a + i * j, (i, 1, j), (j, 0, m)) + b,
]
LEAVES = [x, x, y, y, n, m, *map(sp.S, (-2, 0, 1, 2)), sp.S.Half, -sp.S.Half, sp.Rational(1, 3)]


def random_expression(rng, depth):
    if depth == 0:
        return rng.choice(LEAVES)
    kinds, count = (UNARY, 1) if rng.random() < 0.4 else (BINARY, 2)
    return rng.choice(kinds)(*[random_expression(rng, rng.randrange(depth)) for _ in range(count)])


def value_in_sympy(expr, point):
    """A real number, or None. Numbers go in from the leaves, or sympy would find closed forms and lose domains."""
    if isinstance(expr, sp.Symbol):
        return point[expr]
    if isinstance(expr, sp.Piecewise):
        return next((value_in_sympy(value, point) for value, test in expr.args if test.subs(point)), None)
    if isinstance(expr, sp.Subs):
        return value_in_sympy(expr.doit(deep=False), point)
    if isinstance(expr, sp.Sum | sp.Product):
        *inner, (index, low, high) = expr.limits
        terms = expr.func(f(index), (index, low.xreplace(point), high.xreplace(point))).doit()
        body = expr.func(expr.function, *inner) if inner else expr.function
        values = {term: value_in_sympy(body, point | {index: term.args[0]}) for term in terms.atoms(f)}
        value = sp.nan if None in values.values() else terms.xreplace(values)
    else:
        args = [value_in_sympy(arg, point) for arg in expr.args]
        try:
            value = sp.nan if None in args else expr.func(*args) if args else expr
        except ZeroDivisionError:  # of Mod
            return None
    return value if value.evalf().is_real else None


def comparison(expr, reader, point):
    """Of the kernel's value of the claim's text with sympy's value. The way back must agree too."""
    term = nameless(parse_term(show(reader.read(expr))))
    at = Evaluator({var(symbol.name): fmpq(value.p, value.q) for symbol, value in point.items()})
    is_defined, theirs = at.truth(defined(term)), value_in_sympy(expr, point)
    if is_defined is None:
        raise Undecided
    if is_defined and theirs is not None:
        low, high = map(float, interval(at.value(term)))
        values, slack = (theirs, value_in_sympy(to_sympy(term, reader.symbols), point)), 1e-9 * (abs(low) + 1e-9)
        if all(value is not None and low - slack <= float(value) <= high + slack for value in values):
            return "equal"
    elif not is_defined and theirs is None:
        return "undefined"
    assert reader.notes and (not is_defined or expr.has(sp.Sum, sp.Product)), (expr, point)
    return "differs, with a note"


def compare_with_sympy(seed):
    rng, reader = random.Random(seed), SympyReader()
    try:
        reader.read(expr := random_expression(rng, 2))
    except (InputError, ArithmeticError, ValueError, TypeError):  # sympy's too, on what is not real
        return
    for _ in range(3):
        point = {real: sp.Rational(rng.randint(-4, 4), rng.randint(1, 2)) for real in (x, y)}
        point |= {n: sp.S(rng.randint(-3, 3)), m: sp.S(rng.randint(0, 2))}
        with working_precision(100), suppress(Undecided, TypeError):  # a tie, or a condition that sympy cannot decide
            yield comparison(expr, reader, point)


def test_a_claim_has_the_value_and_the_domain_that_sympy_gives_it():
    tally = Counter(outcome for seed in range(200) for outcome in compare_with_sympy(seed))
    assert tally["equal"] > 300 and tally["undefined"] > 20 and tally["differs, with a note"] < 40
