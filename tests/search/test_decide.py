"""What a user gets beside the verdict: hints, explanations, repairs, and what was left open."""

import math
from unittest.mock import Mock

import pytest

from symlearn.kernel import certificate
from symlearn.kernel.claim import Claim
from symlearn.kernel.errors import TooLarge
from symlearn.kernel.terms import var
from symlearn.search.decide import Search, decide
from symlearn.search.outcome import Counterexample, Hints, LemmaUse, Open, Proof
from symlearn.search.readable import readable
from tests.kernel.samples import F, T
from tests.search.verdicts import is_proved, verdict

LEMMA_4_5 = "2**m > 2**t*(m*r/w)**w"
THRESHOLD = "t + w*log2(2*r*log2(r))"
KL = "p*log(p/q) + (1 - p)*log((1 - p)/(1 - q))"


def lines(claim, hints=None):
    outcome = decide(claim, hints or Hints(), math.inf)
    assert isinstance(outcome, Proof)
    claim.check_proof(outcome.theorem)
    return [f"{move.sentence.format(*move.terms)} {move.formula or ''}".strip() for move in outcome.moves]


@pytest.mark.parametrize(
    ("least", "sign", "expected"), [(16, ">", "proved"), (15, ">", "refuted"), (16, ">=", "refuted")]
)
def test_lemma_4_5_is_sharp(least, sign, expected):
    assert verdict(Claim(LEMMA_4_5, ["0 < t <= w", f"r >= {least}", f"m {sign} {THRESHOLD}"])) == expected


def test_lemma_4_5_is_explained_in_a_few_lines():
    found = lines(Claim(LEMMA_4_5, ["0 < t <= w", "r >= 16", f"m > {THRESHOLD}"]))
    assert found[0].startswith("Take logarithms.")
    assert any("r == 16" in line for line in found)
    assert len(found) <= 14


def test_the_same_claim_gets_the_same_certificate():
    claim = Claim(f"{KL} >= (q - p)**2/(2*q)", ["0 < p <= q < 1"])
    first, second = (certificate.write(claim, decide(claim, Hints(), math.inf).theorem) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("given", [["x > 1", "x < 0"], ["x > 0", "log(x) >= x"], ["x**2 + y**2 < 2*x*y"]])
def test_contradictory_hypotheses_are_reported(given):
    assert decide(Claim("x > 5", given), Hints(), math.inf).vacuous


def test_hypotheses_that_leave_one_point_are_not_called_contradictory():
    assert not decide(Claim("x < 5", ["x**2 <= 0"]), Hints(), math.inf).vacuous


@pytest.mark.parametrize(
    ("claim", "repair"),
    [
        (Claim("Sum(binomial(m, i), (i, 0, d)) <= (e*m/d)**d", ["m >= 1", "d >= 1"], ["m", "d"]), "m >= d"),
        (Claim("log(x) <= x - 1"), "x > 0"),
    ],
)
def test_a_missing_hypothesis_is_suggested(claim, repair):
    outcome = decide(claim, Hints(), math.inf)
    assert isinstance(outcome, Counterexample)
    assert outcome.repair is F(repair)


def test_no_repair_is_suggested_for_a_claim_that_is_always_false():
    assert decide(Claim("exp(x) < x"), Hints(), math.inf).repair is None


def test_unknown_names_the_part_that_was_left_open():
    outcome = decide(Claim("x**2 >= 0 and f(x) >= 0", functions={"f": "real -> real"}), Hints(), math.inf)
    assert isinstance(outcome, Open)
    assert (str(outcome.goal), outcome.out_of_time) == ("f(x) >= 0", False)


def test_search_stops_when_the_time_is_up():
    assert decide(Claim(f"{KL} >= 2*(p - q)**2", ["0 < p < 1", "0 < q < 1"]), Hints(), -1).out_of_time


def test_a_claim_is_not_refuted_only_because_the_kernel_has_no_rule_for_its_derivative():
    assert verdict(Claim("Derivative(abs(x)**2, x) == 2*x")) != "refuted"


@pytest.mark.parametrize(
    ("hints", "line"),
    [
        (Hints(cases=(F("x >= 3"),)), "Case x >= 3."),
        (Hints(substitutions=(F("u == log(x)"),)), "Let u == log(x)."),
        (Hints(substitutions=(F("x == exp(u)"),)), "Let x == exp(u)."),
    ],
)
def test_a_hint_is_followed(hints, line):
    assert any(found.startswith(line) for found in lines(Claim("log(x)**2 <= x", ["x >= 1"]), hints))


def test_the_induction_hint_is_followed():
    found = lines(Claim("2**n >= n**2", ["n >= 4"], ["n"]), Hints(induct=var("n")))
    assert any(line.startswith("Induct on n") for line in found)


@pytest.mark.parametrize("values", [{}, {var("p"): T("a"), var("q"): T("1/3")}])
def test_a_lemma_is_used_with_or_without_its_values(values):
    pinsker = Claim(f"{KL} >= 2*(p - q)**2", ["0 < p < 1", "0 < q < 1"])
    use = LemmaUse("Pinsker", Search(pinsker, Hints(), lambda: False).by_rounds(), values)
    claim = Claim("a*log(a/(1/3)) + (1 - a)*log((1 - a)/(1 - 1/3)) >= (a - 1/3)**2", ["0 < a < 1"])
    assert any(line.startswith("By Pinsker") for line in lines(claim, Hints(lemmas=(use,))))


def test_a_wrong_hint_proves_nothing():
    claim = Claim("x > 1", ["x > 0"])
    assert not is_proved(claim, Hints(steps=(F("x > 2"),)))


@pytest.mark.parametrize(
    ("goal", "given", "expected"),
    [
        ("log(k(j)) >= 0", ["ForAll(i, 1 <= i <= n -> k(i) >= 1)", "1 <= j <= n"], True),
        ("log(k(j)) >= 0", ["ForAll(i, 1 <= i <= n -> k(i) >= 1)", "1 <= j"], False),
        ("k(n + 2) <= 4*k(n)", ["ForAll(i, i >= 0 -> k(i + 1) <= 2*k(i))", "n >= 0"], True),
        ("k(n + 2) <= 3*k(n)", ["ForAll(i, i >= 0 -> k(i + 1) <= 2*k(i))", "n >= 0"], False),
    ],
)
def test_a_general_hypothesis_is_used_where_its_guards_hold(goal, given, expected):
    assert is_proved(Claim(goal, given, functions={"k": "real -> real"})) == expected


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("0.5*x**2 - y >= 0", "x**2/2 >= y"),
        ("1 - x**(1/2) > 0", "sqrt(x) < 1"),
        ("exp(x*log(y))*exp(x)*exp(y) >= 1", "y**x*exp(x + y) >= 1"),
        ("x*log(z) + y*log(z) - 0.044715*x >= 0", "(x + y)*log(z) >= 0.044715*x"),
    ],
)
def test_a_normal_form_is_shown_as_a_person_would_write_it(form, shown):
    assert str(readable(F(form))) == shown


@pytest.mark.parametrize(
    ("goal", "given"),
    [
        ("((((2*x)**400)**400)**400)**400 >= 0", []),
        ("((sqrt(x)**400)**400)**400 >= 0", ["x > 0"]),
        ("exp(x) >= 1 + x", ["(10**1000*y + 1)**400 > 0"]),
        (f"log({'7' * 4000}1*x) >= log(x)", ["x > 0"]),
    ],
    ids=["coefficient", "degree", "hypothesis", "factor"],
)
def test_huge_powers_and_numbers_do_not_stand_in_the_way(goal, given):
    assert is_proved(Claim(goal, given))


def test_repeated_squaring_is_given_up_before_it_fills_the_memory():
    assert Search(Claim("(" * 60 + "2*x" + ")**2" * 60 + " >= x"), Hints(), lambda: False).round(0, 50) is None


def test_a_counterexample_stands_if_its_repair_is_too_large(monkeypatch):
    monkeypatch.setattr("symlearn.search.decide.repairs", Mock(side_effect=TooLarge("too large")))
    assert verdict(Claim("log(x) <= x - 1")) == "refuted"
