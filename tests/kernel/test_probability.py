"""Expectation, supremum and infimum: their syntax, and each law on finite distributions, in exact arithmetic."""

import random
from fractions import Fraction
from itertools import islice

import pytest

from symlearn.kernel.analysis import evaluate
from symlearn.kernel.binding import nameless
from symlearn.kernel.certificate import replay, write
from symlearn.kernel.claim import Claim
from symlearn.kernel.definedness import defined
from symlearn.kernel.errors import InputError, Rejected
from symlearn.kernel.laws import LAWS, axiom, statement
from symlearn.kernel.logic import assume, cut, logic
from symlearn.kernel.parser import parse_formula, parse_term
from symlearn.kernel.probability import PROBABILITY_LAWS
from symlearn.kernel.regularity import bounded, measurable
from symlearn.kernel.signature import Signature
from symlearn.kernel.terms import RELATIONS, conjuncts, make, num, var
from tests.kernel.finite import FiniteWorld, Law, arbitrary

FUNCTIONS = {"f": "real -> real", "g": "real -> real", "h": "real, real -> real"}
SIGNATURE = Signature(FUNCTIONS)
SAMPLES = 60
POINTS = [Fraction(k) for k in (-1, 0, 1, 2)]
PAIRS = [(x, y) for x in POINTS[:2] for y in POINTS]
NUMBERS = [*[Fraction(k, 2) for k in range(-15, 24)], Fraction(99), Fraction(-99)]
INDICES = [Fraction(k, 2) for k in (2, 2, 2, 3, 4, 4, 4)]
NUMERIC = [name for name in PROBABILITY_LAWS if statement(name)[1].op in RELATIONS]


def formula(text):
    return nameless(parse_formula(text, SIGNATURE))


def random_world(rng, name):
    def law():
        support = rng.sample(PAIRS if "tower" in name else POINTS, rng.randint(1, 3))
        return Law.of({point: rng.randint(1, 5) for point in support})

    def sequence():
        return tuple(rng.choices(POINTS, k=2))

    values = {"P": law(), "Q": law(), "F": frozenset(rng.sample(POINTS, rng.randint(0, 3)))}
    values |= {index: rng.choice(INDICES) for index in "abij"} | {point: sequence() for point in "xys"}
    values["c"] = Fraction(rng.randint(-8, 8), rng.choice([1, 4]))
    f, other = arbitrary("f", rng.random()), arbitrary("g", rng.random())
    symbols = {"f": f, "h": arbitrary("h", rng.random())}
    symbols["g"] = rng.choice([f, other, lambda x: f(x) + abs(other(x))])
    if name == "jensen":
        symbols["g"] = rng.choice([abs, lambda x: -abs(x), lambda x: max(x, Fraction(0))])
        values["c"] = Fraction(rng.randint(-1, 1))
    return FiniteWorld(values, symbols, [*NUMBERS, *PAIRS] if name == "tower" else NUMBERS)


def outcomes(name, guards, conclusion):
    rng = random.Random(name)
    worlds = (random_world(rng, name) for _ in range(40 * SAMPLES))
    return (world(conclusion) for world in worlds if all(map(world, guards)))


def passes(name, guards, conclusion):
    return list(islice(outcomes(name, guards, conclusion), SAMPLES)) == [True] * SAMPLES


def test_the_two_tables_share_no_name():
    assert not set(LAWS) & set(PROBABILITY_LAWS)


@pytest.mark.parametrize("name", NUMERIC)
def test_a_law_holds_on_finite_distributions(name):
    assert passes(name, *statement(name))


@pytest.mark.parametrize("name", NUMERIC)
def test_a_wrong_conclusion_would_be_caught(name):
    guards, conclusion = statement(name)
    left, right = conclusion.args
    wrong = make("==", left + num(1) / 10**20, right) if conclusion.op == "==" else make(conclusion.op, right, left)
    assert not all(outcomes(name, guards, wrong))


@pytest.mark.parametrize(
    ("name", "position"),
    [("expect_eq", 0), ("expect_le", 2), ("jensen", 2), ("bernoulli", 0), ("bernoulli", 1), ("draws_pair", 2),
     ("draw", 0), ("draws_pair", 0), ("draws_pair", 1),
     ("sup_above", 0), ("sup_least", 0), ("sup_least", 1), ("sup_eq", 0), ("inf_below", 0), ("inf_greatest", 0),
     ("inf_greatest", 1)],
)  # fmt: skip
def test_a_missing_guard_would_be_caught(name, position):
    guards, conclusion = statement(name)
    assert not all(outcomes(name, guards[:position] + guards[position + 1 :], conclusion))


def test_a_swap_needs_one_law_for_both_samples():
    text = PROBABILITY_LAWS["swap"].rpartition("|-")[2].replace("(y, Draws(P))", "(y, Draws(Q))")
    assert not all(outcomes("swap", [], formula(text)))


@pytest.mark.parametrize("name", [name for name in PROBABILITY_LAWS if statement(name)[0]])
def test_a_law_is_refused_without_each_side_condition(name):
    guards, conclusion = statement(name)
    claim = Claim("0 <= 0")  # a law may put a sequence under f, so its sorts are not those of one claim
    claim.conclusion = conclusion
    claim.hypotheses = guards
    assert claim.check_proof(axiom(name, [])) == ()
    for guard in guards:
        claim.hypotheses = tuple(other for other in guards if other is not guard)
        with pytest.raises(Rejected, match="which the claim does not give"):
            claim.check_proof(axiom(name, []))


@pytest.mark.parametrize("name", PROBABILITY_LAWS)
def test_a_law_is_printed_as_it_is_read(name):
    guards, conclusion = statement(name)
    for part in (*guards, conclusion):
        assert formula(str(part)) is part


@pytest.mark.parametrize(
    ("term", "conditions"),
    [
        ("Expect(log(x), (x, P))", "ForAll(x, x > 0) and Integrable(log(x), (x, P))"),
        (
            "Sup(1/x, (x, F))",
            "ForAll(x, Member(x, F) -> x != 0) and Exists(x, Member(x, F))"
            " and Exists(c, ForAll(x, Member(x, F) -> 1/x <= c))",
        ),
        ("Inf(x, (x, F))", "Exists(x, Member(x, F)) and Exists(c, ForAll(x, Member(x, F) -> x >= c))"),
        ("Expect(x, (x, Bernoulli(p)))", "p >= 0 and p <= 1 and Integrable(x, (x, Bernoulli(p)))"),
        ("At(S, i) + At(S, 1)", "Int(i)"),
    ],
)
def test_when_a_term_is_defined(term, conditions):
    assert defined(nameless(parse_term(term))) is formula(conditions)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("Expect(x, (x, P)) <= P", "both as a number and as an object"),
        ("Sup(x, (x, 3)) <= 1", "both as a number and as an object"),
        ("Draws(P) == Draws(P)", "both as a number and as an object"),
        ("Expect(At(S, 1) + S, (S, P)) <= 1", "both as a number and as an object"),
        ("Expect(x, (x, 0, 1)) <= 1", r"Expect is written Expect\(body, \(x, P\)\)"),
        ("Member(x) ", "Member takes two arguments"),
    ],
)
def test_bad_text_is_refused(goal, message):
    with pytest.raises(InputError, match=message):
        Claim(goal)


def test_the_names_are_not_reserved():
    assert parse_term("Sup + Inf") is var("Sup") + var("Inf")
    assert Claim("At(x) >= 0", functions={"At": "real -> real"}).written_goal.args[0].op == "apply"


@pytest.mark.parametrize("text", ["Expect(1, (x, 0)) == 0", "Sup(1, (x, 0)) == 0", "Member(0, 0)", "At(0, 1) == 0"])
def test_evaluation_knows_no_code(text):
    for goal in (formula(text), make("not", formula(text))):
        with pytest.raises(Rejected):
            evaluate(goal, 64)


@pytest.mark.parametrize(
    ("body", "conditions"),
    [
        ("If(x > c, exp(x)/At(x, 2), f(c))", []),
        ("f(x) + g(2*x)", ["Measurable(f(x), x)", "Measurable(g(2*x), x)"]),
        ("Sup(x*y, (y, F))", ["Measurable(Sup(x*y, (y, F)), x)"]),
        ("If(Member(x, F), 2, 3)", ["Measurable(If(Member(x, F), 1, 0), x)"]),
        ("If(ForAll(y, y*y > x), 2, 3)", ["Measurable(If(ForAll(y, y*y > x), 1, 0), x)"]),
        ("Expect(h(x, y), (y, P))", ["Measurable(h(At(x, 1), At(x, 2)), x)"]),  # jointly, not in each apart
        ("Expect(y, (y, x))", ["Measurable(Expect(y, (y, x)), x)"]),
        ("Sum(f(i), (i, 1, x))", ["Measurable(Sum(f(i), (i, 1, x)), x)"]),
        (
            "Sum(h(i, x), (i, a, b))",
            ["Int(a)", "Int(b)", "ForAll(i, Int(i) and a <= i and i <= b -> Measurable(h(i, x), x))"],
        ),
    ],
)
def test_what_measurability_asks(body, conditions):
    assert measurable(formula(f"Measurable({body}, x)")).hypotheses == set(map(formula, conditions))


@pytest.mark.parametrize(
    ("body", "conditions"),
    [
        ("If(x > 0, c, -1)**2/c", []),
        ("exp(f(x)) + c", ["ForAll(x, abs(f(x)) <= M)"]),
        ("x", ["ForAll(x, abs(x) <= M)"]),
        ("1/sin(x)", ["ForAll(x, abs(1/sin(x)) <= M)"]),
        ("sin(x)**-1", ["ForAll(x, abs(sin(x)**-1) <= M)"]),
        ("2**x", ["ForAll(x, abs(2**x) <= M)"]),
        ("If(x > 0, 0, x)", ["ForAll(x, not x > 0 -> abs(x) <= M)"]),
        ("Sum(1, (i, 1, x))", ["ForAll(x, abs(Sum(1, (i, 1, x))) <= M)"]),
        ("Sum(f(i)*If(x > i, 1, 0), (i, a, b))", ["ForAll(x, Int(a) and Int(b))"]),
        (
            "Sup(h(x, y), (y, F))",
            ["ForAll(x, Exists(y, Member(y, F)) and ForAll(y, Member(y, F) -> abs(h(x, y)) <= M))"],
        ),
        ("Expect(y, (y, x))", ["ForAll(x, Integrable(y, (y, x)) and ForAll(y, abs(y) <= M))"]),
    ],
)
def test_what_boundedness_asks(body, conditions):
    theorem = bounded(formula(f"Integrable({body}, (x, P))"), var("M"))
    assert theorem.hypotheses == set(map(formula, conditions))
    assert theorem.conclusion is formula(f"Exists(C, ForAll(x, abs({body}) <= C))")


def test_the_limit_cannot_be_the_bound_variable():
    binder = formula("Integrable(y, (y, P))")
    assert bounded(binder, var("x")).hypotheses == {formula("ForAll(y, abs(y) <= x)")}
    for wrong in ((binder, make("bound", data=0)), (formula("x > 0"), var("M"))):
        with pytest.raises(Rejected):
            bounded(*wrong)
    with pytest.raises(Rejected):
        measurable(binder)


def test_a_certificate_with_both_rules_replays():
    claim = Claim("Expect(1, (x, P)) == 1")
    integrable, value = conjuncts(claim.conclusion)
    law = axiom("integrable_bounded", [(make("apply", var("x"), data="f"), num(1))])
    shown = cut(law, [measurable(formula("Measurable(1, x)")), bounded(integrable, num(0))])
    constant = axiom("expect_constant", [(var("c"), num(1))])
    assert replay(write(claim, logic(claim.conclusion, [shown, constant]))).rests_on == ()
    with pytest.raises(Rejected, match="assumes Integrable"):
        claim.check_proof(logic(claim.conclusion, [assume(integrable), constant]))
    assert value is constant.conclusion
