"""Text is read as it is meant, or refused with its place; and what is printed reads back."""

import random
from contextlib import suppress

import pytest

from symlearn.kernel.binding import nameless
from symlearn.kernel.errors import InputError
from symlearn.kernel.parser import FUNCTION_NAMES, parse_formula, parse_term
from symlearn.kernel.printer import show
from symlearn.kernel.terms import var
from tests.kernel import samples
from tests.kernel.reference import OutOfRange
from tests.kernel.samples import SYMBOLS, F, T


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("x**2/3", "(x**2)/3"),
        ("-x**2", "-(x**2)"),
        ("2**-x*y", "(2**(-x))*y"),
        ("x^y^2", "x**(y**2)"),
        ("a/b*c/d", "((a/b)*c)/d"),
        ("a - b - c", "a + (-b) + (-c)"),
        ("-n!**2", "-(factorial(n)**2)"),
        ("2**n!", "2**factorial(n)"),
        ("|a|*|b| - ||c| - 1|", "abs(a)*abs(b) - abs(abs(c) - 1)"),
        ("√x/2 + √(x²)", "sqrt(x)/2 + sqrt(x**2)"),
        ("x⁻¹² − 2·y", "x**(-12) - 2*y"),
        ("1_0 + 1e2 + .5 + 2.5E-1 + 3.", "10 + 100 + 0.5 + 0.25 + 3"),
        ("ln(x) + log(x, 2) + log(x, 3) + log10(x)", "log(x) + log2(x) + log(x)/log(3) + log(x)/log(10)"),
        ("1e+0000002", "100"),
        ("Abs(a) + ceil(a) + arctan(a)", "abs(a) + ceiling(a) + atan(a)"),
        ("a×b⋅c∗d÷x – f′(y)", "a*b*c*d/x - Derivative(f(t), t, at=y)"),
        ("Max(a, (b), c) + Min(a, b)", "max(a, max(b, c)) + min(a, b)"),
        ("𝑒^𝑥 + 𝜋 + µ + ｙ", "e**x + pi + μ + y"),
        ("\ufeff x\u00a0+\r\n1", "x + 1"),
    ],
)
def test_terms(text, meant):
    assert T(text) is T(meant)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("0 < t ≤ w = 1", "0 < t and t <= w and w == 1"),
        ("a ≥ b ⩾ c ∧ a ⩽ b ∨ ¬ a ≠ c → Eq(a, b)", "(a >= b >= c and a <= b or not a != c) -> a == b"),
        ("Ne(a, b)", "a != b"),
        ("a<b>c", "a < b and b > c"),
        ("n!=1", "n != 1"),
        ("n! = 1", "factorial(n) == 1"),
        ("x<-1", "x < (-1)"),
        ("not p(a) and p(b) or p(c) -> p(d) -> p(a)", "(((not p(a)) and p(b)) or p(c)) -> (p(d) -> p(a))"),
    ],
)
def test_formulas(text, meant):
    assert F(text) is F(meant)


def test_a_decimal_is_exact_and_other_names_are_variables():
    assert str(T("0.1").data) == "1/10"
    assert all(T(name) is var(name) for name in ("E", "I", "N", "S", "gamma", "lambda", "δ", "x₁"))


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("exq(x) > 0", 1, "unknown function 'exq'; did you mean exp?"),
        ("n(n + 1) > 0", 1, "for a product, write n*(...)"),
        ("__import__('os') > 0", 1, "unknown function"),
        ("2e > 0", 2, "a product needs *"),
        ("1/2x > 0", 4, "a product needs *"),
        ("x + > 0", 5, "expected a number, a name or '('"),
        ("(x > 0", 7, "expected ')', but the formula ends"),
        ("x + 1", 6, "expected a relation"),
        ("", 1, "the formula ends"),
        ("n!! > 0", 3, "found '!'"),
        ("x => 0", 4, "two relation signs"),
        ("a != b != c", 11, "does not compare a with c"),
        ("√x² > 0", 3, "two ways"),
        ("√x**2 > 0", 3, "two ways"),
        ("x²! > 0", 3, "two ways"),
        ("x²**3 > 0", 3, "two ways"),
        ("max(x, 1,000) > 0", 10, "cannot start with 0"),
        ("x*log2 > 0", 3, "log2 is a function"),
        ("f > 0", 1, "needs arguments"),
        ("h(x) > 0", 1, "2 values"),
        ("sqrt(x, y) > 0", 1, "takes one argument, not 2"),
        ("Sum(i, (e, 1, 2)) > 0", 9, "name of a variable"),
        ("max(x) > 0", 1, "takes two arguments, not 1"),
        ("Sum(i, (i, 1)) > 0", 14, "written (i, low, high)"),
        ("Derivative(x, x, y=0) > 0", 18, "expected at="),
        ("h'(x, y) > 0", 1, "declared as 'real -> real'"),
        ("p'(x) > 0", 1, "declared as 'real -> real'"),
        ("differentiable(exp, x)", 16, "declared as 'real -> real'"),
        ("x > 1e300000", 5, "this number is too long"),
        ("-" * 150 + "x > 0", 102, "nested more than 100 deep"),
        ("(x > 0) + 1 > 0", 13, "where a value is needed"),
        ("\\sqrt{x} > 0", 1, "not LaTeX"),
        ("x\u202e > 0", 2, "unexpected character '\\u202e'"),
        ("x > \x1b[2J", 5, "unexpected character '\\x1b'"),
    ],
)
def test_an_error_names_its_cause_and_place(text, column, message):
    with pytest.raises(InputError) as caught:
        parse_formula(text, SYMBOLS)
    assert str(caught.value).startswith(f"column {column}: ")
    assert message in str(caught.value)
    assert all(line.isprintable() for line in str(caught.value).split("\n"))


def test_printed_text_reads_back():
    rng = random.Random(0)
    for _ in range(500):
        formula = samples.formula(rng, rng.randint(0, 2), term_depth=rng.randint(1, 3), quantifiers=True)
        read, world = F(show(formula)), samples.world(rng)  # a negative number comes back as a negation
        assert F(show(read)) is read
        if formula.size < 40:
            with suppress(OutOfRange):
                assert world(read) == world(formula), formula


@pytest.mark.parametrize("name", ["e", "π", "and", "exp", "a b", "a`b", "x²", "2", "𝑥", "e\u0301", "%"])
def test_any_name_reads_back(name):
    assert parse_term(show(var(name))) is var(name)


def test_random_text_is_read_or_refused():
    rng, read = random.Random(0), 0
    pieces = [
        *FUNCTION_NAMES,
        *"xxyife12((()))),,+-*/^!|'<=²⁻√`._ \x00\ud800",
        "**",
        "->",
        " and ",
        " not ",
        "at=",
        "1e9",
    ]
    starts = ["Sum(f(i), (i, 1, n)) <= Max(i, (i, 0, 2))", "ForAll(x, f'(x) > |x|! -> differentiable(f, x))"]
    starts += ["Derivative(If(x < 1, x, log(x, 3)), x, at=2) != max(1, 2)", "x > 1"]
    for _ in range(4000):
        text = rng.choice(starts)
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(text) + 1)
            text = text[:place] + rng.choice([rng.choice(pieces), ""]) + text[place + rng.randint(0, 3) :]
        with suppress(InputError):
            formula = parse_formula(text, SYMBOLS)
            read += 1
            assert F(show(formula)) is nameless(formula), text
    assert read > 200
