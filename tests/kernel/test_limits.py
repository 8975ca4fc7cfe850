"""Past a limit comes a refusal: never an abort in FLINT, a MemoryError, a RecursionError or a hang."""

import pytest

from symlearn.kernel import calculus
from symlearn.kernel.algebra import is_zero
from symlearn.kernel.analysis import evaluate
from symlearn.kernel.arithmetic import combine, integer, sturm
from symlearn.kernel.binding import substitute
from symlearn.kernel.claim import Claim
from symlearn.kernel.definedness import meaning
from symlearn.kernel.errors import InputError, Rejected, TooLarge
from symlearn.kernel.limits import MAX_DEPTH
from symlearn.kernel.logic import assume, logic, rewrite
from symlearn.kernel.printer import show
from symlearn.kernel.terms import ONE, call, conjuncts, make, mul, num, var
from tests.kernel.samples import FUNCTIONS, F, T

x, y = var("x"), var("y")


def doubled(op, term, data=None):
    """61 distinct nodes, and 2**60 leaves when written out."""
    for _ in range(60):
        term = make(op, term, term, data=data)
    return term


def test_a_shared_term_is_walked_once():
    positive, product = F("x > 0"), doubled("mul", x)
    either = doubled("or", positive)
    assert conjuncts(doubled("and", positive)) == [positive]
    assert meaning(either) is either
    assert substitute(doubled("apply", x, "h"), {T("h(x, y)"): x * y}) is product
    assert evaluate(doubled("and", F("1 > 0")), 64).hypotheses == frozenset()
    assert logic(either, [assume(positive)]).conclusion is either
    assert calculus.smooth(call("If", either, x, 1), x) is F("x != 0")
    assert is_zero(product / product - 1, [x])
    assert integer(product, [assume(F("Int(x)"))]).conclusion.args == (product,)
    assert rewrite(call(">", doubled("mul", y), 0), assume(call(">", product, 0)), [assume(F("x == y"))])


def test_a_chain_of_relations_shares_its_middle():
    text = "f(x)"
    for _ in range(40):
        text = f"If(0 < {text} < 1, 1, 0)"
    assert Claim(f"{text} > 0", functions=FUNCTIONS).written_goal.size > 2**40


def test_messages_are_short():
    assert len(show(doubled("add", x), 1000)) == 1003
    for goal in (call(">", doubled("add", x), 0), call(">", x, 10**5000), call(">", var("\x1b" * 9999), 0)):
        with pytest.raises(Rejected) as caught:
            logic(goal, [])
        assert len(str(caught.value)) < 1000 and str(caught.value).isprintable()
    with pytest.raises(Rejected, match=r"the exponent 10+\.\.\. is not allowed"):
        combine(F("x > 0"), [(ONE, ONE, [(assume(F("x > 0")), 10**5000)])], [])


@pytest.mark.parametrize(
    "text",
    [
        "7**7**7**7**7 > 1",
        "factorial(10**15) > 10**100",
        "2**(10**12) > 10**(10**9)",
        "binomial(10**15, 10**14) > 1",
        "floor(2**(10**12)) > 1",
        "(-1)**(10**100000) == 1",
        "sin(2**(10**12)) < 2 and tanh(2**(10**12)) < 2 and cosh(2**(10**12)) > 0",
        "2**(1/10**100) < 2",
    ],
)
def test_huge_numbers_are_enclosed(text):
    assert evaluate(F(text), 64).conclusion is F(text)


@pytest.mark.parametrize(
    "text",
    [
        "Sum(i, (i, 1, 10**14)) > 0",
        "Sum(i, (i, 1, 10**100000)) > 0",
        "ForAll(i, Int(i) and 1 <= i and i <= 10**14 -> i > 0)",
        "Sum(Sum(1, (j, 1, 10**6)), (i, 1, 10**5)) > 0",
        "Sum(2**(400000 + i), (i, 1, 10**5)) > 0",
    ],
)
def test_long_sums_are_refused(text):
    with pytest.raises(TooLarge):
        evaluate(F(text), 64)


@pytest.mark.parametrize(
    "text",
    [
        "(a + b + c + d + k + m)**400",
        "((x + 1)**1000)**1000",
        "((3**1000)**1000)**1000*x",
        "log((a + b + c + d + k + m)**20)",
        "exp(-10**100000*x) + 1",
        "(" + " + ".join(f"x{i}" for i in range(700)) + ")**2",
        " + ".join(f"x{i}" for i in range(6000)),
    ],
    ids=range(7),
)
def test_large_expansions_are_refused(text):
    with pytest.raises(TooLarge):
        is_zero(T(text))


def test_other_large_steps_are_refused():
    for polynomial in ("x**1000 + 1", "(x**2 + 10**20*x + 1)**150 + x"):
        with pytest.raises(TooLarge):
            sturm(T(polynomial), None, None)
    with pytest.raises(TooLarge):
        calculus.derivative(mul(*[x] * 10**4), x)
    with pytest.raises(TooLarge):
        num(2 ** (10**7))


@pytest.mark.parametrize(
    "text",
    [
        "(" * 200_000 + "x" + ")" * 200_000 + " > 0",
        "not " * 5000 + "x > 0",
        "not " * 300 + "x > 0",
        "x > 0 -> " * 5000 + "x > 0",
        *[piece * 5000 + "x > 0" for piece in ("-", "√", "x**", "x/", "exp(", "|", "Max(")],
        "max(" + "x, " * 5000 + "x) > 0",
        "1e999999999 > 0",
        "1e200000 + " * 5000 + "1 > 0",
        "x" * 2_000_000,
    ],
    ids=range(15),
)
def test_long_and_deep_text_is_refused(text):
    with pytest.raises(InputError, match="nested|too long|characters") as caught:
        Claim(text)
    assert len(str(caught.value)) < 500


def test_the_deepest_term_prints_and_is_refused_cleanly():
    term = x
    for _ in range(MAX_DEPTH - 5):
        term = call("sin", term)
    assert show(term).count("sin") == MAX_DEPTH - 5
    with pytest.raises(Rejected):
        combine(call("==", term, 0), [], [])
    with pytest.raises(TooLarge):
        substitute(term, {x: term})
