"""One step just past each guard of the kernel, most of them with a false conclusion. tests/benchmarks/mutants.py
finds the guards that have none."""

import json

import pytest
from flint import arb, fmpq

from symlearn.kernel import calculus, intervals, rationals, taylor
from symlearn.kernel.algebra import polynomial
from symlearn.kernel.analysis import derivative, enclose, evaluate, monotone
from symlearn.kernel.arithmetic import combine, integer, sturm
from symlearn.kernel.binding import bind, body_at, substitute
from symlearn.kernel.certificate import replay, replay_proof, write
from symlearn.kernel.claim import Claim
from symlearn.kernel.definedness import defined
from symlearn.kernel.errors import InputError, Rejected
from symlearn.kernel.evaluation import Evaluator, working_precision
from symlearn.kernel.laws import axiom
from symlearn.kernel.logic import assume, generalise, induct, logic, rewrite, specialise
from symlearn.kernel.regularity import bounded, measurable
from symlearn.kernel.terms import ONE, TRUE, ZERO, add, call, make, mul, num, var
from tests.kernel.samples import F, T

x, n, loose, CELL = var("x"), var("n"), make("bound", data=0), [(0, None)]


def A(text):
    return assume(F(text))


def on(goal, low, high, order=0):
    return enclose(F(goal), [(x, low and T(low), high and T(high))], [(order, None)], 64)


def certificate(terms, steps, **fields):
    data = {"format": 1, "claim": {"goal": "0 < 1"}, "proof": {"terms": terms, "steps": steps}}
    return replay(json.dumps(data | fields))


TERMS, STEP = [["num", "0"], ["num", "1"], ["<", None, 0, 1]], ["enclose", 2, 2, [], [[0, None]], 64]
REFUSED = {
    "logic": lambda: logic(F("1 < 0"), []),
    "rewrite by an inequality": lambda: rewrite(F("y > 0"), A("x > 0"), [A("x > y")]),
    "rewrite": lambda: rewrite(F("y > 0"), A("x > 0"), []),
    "generalise": lambda: generalise(x, A("x > 0")),
    "specialise": lambda: specialise(A("Exists(x, x > 0)"), ZERO),
    "induct on a fixed n": lambda: induct(F("n < 1"), n, ZERO, A("0 < 1"), A("n + 1 < 1")),
    "induct": lambda: induct(F("n < 1"), n, ZERO, A("0 < 1"), A("0 < 1")),
    "no relation": lambda: combine(F("Member(x, x)"), [], []),
    "exponent 0": lambda: combine(F("1 == 0"), [(ONE, ONE, [(A("x == 0"), 0)])], []),
    "negative exponent": lambda: combine(F("1/x >= 0"), [(ONE, ONE, [(A("x >= 0"), -1)])], []),
    "negative weight": lambda: combine(F("-1 >= 0"), [(num(-1), ONE, [])], []),
    "weight 0": lambda: combine(F("0 > 0"), [(ZERO, ONE, [])], []),
    "odd power": lambda: combine(F("x > 0"), [(ONE, ONE, [(A("x != 0"), 1)])], []),
    "weak signs": lambda: combine(F("x**2 > 0"), [(ONE, x, [])], []),
    "wrong sum": lambda: combine(F("1 == 0"), [], []),
    "wrong multiple": lambda: combine(call("==", num(2) * x, -x + x * 2), [], []),
    "integer": lambda: integer(T("2**-1"), []),
    "irrational end": lambda: sturm(T("x**2 + 1"), T("pi"), None),
    "two atoms": lambda: sturm(T("x*y + 1"), None, None),
    "negative": lambda: sturm(T("-x**2 - 1"), None, None),
    "root at an end": lambda: sturm(x, ZERO, ONE),
    "root": lambda: sturm(T("1 - x**2"), None, None),
    "a side twice": lambda: enclose(F("x > 0"), [(x, ZERO, ONE), (x, ONE, ONE)], CELL, 64),
    "long plan": lambda: enclose(F("1 > 0"), [], CELL * 2, 64),
    "short plan": lambda: enclose(F("1 < 0"), [], [], 64),
    "false": lambda: evaluate(F("1 < 0"), 64),
    "no such side": lambda: enclose(F("1 > 0"), [(x, ZERO, ONE)], [(1, ONE), *CELL * 2], 64),
    "reversed ends": lambda: on("x > 1/2", "1", "0"),
    "precision": lambda: evaluate(F("1 > 0"), 1),
    "order": lambda: on("1 > 0", "0", "1", 41),
    "exact tie": lambda: evaluate(F("0 < 0"), 64),
    "tie at an end": lambda: on("x > 0", "0", "1"),
    "an integer at an end": lambda: on("not Int(x)", "0", "1/2"),
    "division": lambda: on("1/x >= 0", "0", "1"),
    "log": lambda: on("log(x) <= 0", "0", "1"),
    "log2": lambda: evaluate(F("log2(0) == log2(0)"), 64),
    "root of a negative": lambda: on("sqrt(x) >= 0", "-1", "1"),
    "factorial": lambda: evaluate(F("factorial(-1) >= 0"), 64),
    "factorial of a half": lambda: evaluate(F("factorial(1/2) == 1"), 64),
    "binomial": lambda: evaluate(F("binomial(-1, 1) == 0"), 64),
    "a range with two guards": lambda: evaluate(F("ForAll(i, Int(i) and 0 <= i -> i < 5)"), 64),
    "a range of reals": lambda: evaluate(F("ForAll(i, i > -1 and 0 <= i and i <= 1 -> Int(i))"), 64),
    "a range that moves": lambda: evaluate(F("ForAll(i, Int(i) and i <= i and i <= 2*i -> i == 0)"), 64),
    "an end that moves": lambda: monotone(x, x, ZERO, x + 1, "<"),
    "no order": lambda: monotone(x, x, ZERO, ONE, "!="),
    "no derivative": lambda: derivative(T("Expect(x, (x, P))")),
    "a jump": lambda: monotone(T("If(Int(x), 1, 0)"), x, ZERO, ONE, "<="),
    "no slope": lambda: calculus.derivative(T("floor(x)"), x),
    "not continuous": lambda: calculus.continuous(T("floor(x)"), x),
    "no law": lambda: axiom("trust", []),
    "not Measurable": lambda: measurable(F("Integrable(x, (x, P))")),
    "not a bound": lambda: bounded(T("Expect(x, (x, P))"), ONE),
    "loose": lambda: assume(call(">", loose, 0)),
    "not a formula": lambda: assume(x),
    "capture by a binder": lambda: bind("ForAll", x, call(">", x, loose)),
    "bind a number": lambda: bind("ForAll", ONE, F("1 > 0")),
    "capture in a body": lambda: body_at(F("ForAll(x, Exists(y, y > x))"), loose),
    "no binder": lambda: body_at(F("x > 0"), x),
    "capture by substitution": lambda: substitute(F("Exists(y, y > x)"), {x: loose}),
    "a parameter twice": lambda: substitute(T("h(1, 2)"), {T("h(x, x)"): x}),
    "a formula for a number": lambda: substitute(x, {x: TRUE}),
    "no operator": lambda: make("trust"),
    "arity": lambda: make("neg", x, x),
    "sort": lambda: make("neg", TRUE),
    "a negative index": lambda: make("bound", data=-1),
    "no name": lambda: make("apply", x),
    "data": lambda: make("neg", x, data="x"),
    "another goal": lambda: Claim("1 < 0").check_proof(evaluate(F("0 < 1"), 64)),
    "an assumption": lambda: Claim("1 < 0").check_proof(A("1 < 0")),
    "no point": lambda: Claim("x < 0").failure_at({}),
    "no failure": lambda: Claim("x < 0").check_counterexample({x: ONE}, evaluate(F("0 < 1"), 64)),
    "no fields": lambda: replay("{}"),
    "a field twice": lambda: replay(write(Claim("0 < 1"), evaluate(F("0 < 1"), 64)).replace("{", '{"format":1,', 1)),
    "format true": lambda: certificate(TERMS, [STEP], format=True),
    "format 2": lambda: certificate(TERMS, [STEP], format=2),
    "no lists": lambda: replay_proof({}),
    "no step": lambda: certificate(TERMS, []),
    "no row": lambda: certificate(TERMS, [1]),
    "no number": lambda: certificate([["num", "x"]], []),
    "a list for data": lambda: certificate([["var", []]], []),
    "no rule": lambda: certificate(TERMS, [["trust", 2]]),
    "another conclusion": lambda: certificate(TERMS, [["enclose", 1, *STEP[2:]]]),
    "from the end": lambda: certificate(TERMS, [["enclose", -1, *STEP[2:]]]),
    "past the end": lambda: certificate(TERMS, [["enclose", 3, *STEP[2:]]]),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refused(name):
    with pytest.raises(Rejected):
        REFUSED[name]()


def test_the_steps_just_inside_the_guards_are_accepted():
    assert certificate(TERMS, [STEP]).claim.goal == "0 < 1"
    assert combine(F("0 >= 0"), [(ZERO, ONE, [])], []).hypotheses == frozenset()
    assert integer(T("x**0"), [A("Int(x)")]).conclusion is F("Int(x**0)")
    assert on("x >= 0", "0", "1") and on("x == 1", "1", "1") and on("x**0 == 1", "-1", "1")
    assert evaluate(F("0**0 == 1 and 0! == 1 and binomial(0, 0) == 1 and 0 >= 0"), 2)
    assert defined(T("x**0")) is TRUE and defined(T("0**x")) is not TRUE
    assert rationals.power(fmpq(0), fmpq(-1)) is None


def test_the_exponent_0_asks_nothing_of_its_base():
    assert calculus.smooth(T("x**0"), x) is TRUE and rationals.literal(T("0**0")) == 1
    assert on("x**0 == 1", None, None) and on("x**0 + x - x > 1/2", "-1", "1", 2)
    assert polynomial(T("x**0"))[0] == [x]
    assert bounded(F("Integrable(x**0, (x, P))"), ONE).hypotheses == {F("ForAll(x, abs(x) <= 1)")}


def test_the_first_side_can_be_cut_and_one_part_stands_alone():
    assert enclose(F("x >= 0"), [(x, ZERO, ONE)], [(0, T("1/2")), *CELL * 2], 64)
    assert add(x) is mul(x) is x


def test_an_inner_bound_variable_is_left_alone():
    assert body_at(F("ForAll(x, Exists(y, y > x))"), ONE) is F("Exists(y, y > 1)")
    outer, inner = F("ForAll(x, f(Sum(i*x, (i, 1, 2))) > 0)"), T("Sum(x*j, (j, 1, 3))")
    assert substitute(outer, {T("f(x)"): inner}) is F("ForAll(x, Sum(Sum(i*x, (i, 1, 2))*j, (j, 1, 3)) > 0)")


@pytest.mark.parametrize("text", ["abs(x)", "1/x", "log(x - 2)", "sqrt(x + 1)", "max(x, 0)", "floor(x)", "x**(2**70)"])
def test_a_taylor_form_needs_a_smooth_term(text):
    with working_precision(64), pytest.raises(intervals.Undecided):
        taylor.enclosure(T(text), {x: intervals.Interval(arb(-1), arb(1))}, 2)


def test_what_is_too_large_for_intervals_is_undecided():
    everything, unit = (intervals.Interval(-end, end) for end in (intervals.INFINITY, arb(1)))
    with working_precision(64):
        for term, side in ((ONE, everything), (T("exp(exp(exp(x + 100)))"), unit)):
            with pytest.raises(intervals.Undecided):
                taylor.enclosure(term, {x: side}, 2)
        with pytest.raises(intervals.Undecided):
            intervals.power(unit, fmpq(2**5000))


def test_a_bound_variable_outside_its_binder_has_no_value():
    with pytest.raises(intervals.Undecided):
        Evaluator({}).value(loose)


@pytest.mark.parametrize(
    ("goal", "name"),
    [
        ("Exists(n, Int(1) and 2*n == 1)", "n"),
        ("Exists(n, Exists(k, Int(k) and 2*n == 2*k + 1))", "n"),
        ("Exists(n, 2*n == 1 and Exists(n, Int(n)))", "n"),
        ("Exists(n, 2*n == 1)", "`n`"),
    ],
)
def test_a_quantifier_over_a_listed_integer_must_say_so_of_its_own_variable(goal, name):
    with pytest.raises(InputError, match="ranges over the reals"):
        Claim(goal, integers=[name])


def test_a_real_that_takes_the_name_of_a_free_integer_is_reported():
    assert Claim("n > 0 -> Exists(n, 2*n == 1)", integers=["n"]).real_namesakes == ("n",)
    assert Claim("n > 0 -> Exists(n, ForAll(k, Int(n/2) or k > n))", integers=["n"]).real_namesakes == ()
