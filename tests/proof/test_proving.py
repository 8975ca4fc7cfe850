import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy as sp

import symlearn as sl
from symlearn.kernel.certificate import write
from symlearn.kernel.claim import Citation, Claim
from symlearn.kernel.logic import assume
from symlearn.proof.certificates import Certificate
from tests.proof.fixtures import scripted_workers  # noqa: F401

x, y = sp.symbols("x y", real=True)
p = sp.Symbol("p", positive=True)
n = sp.Symbol("n", integer=True, nonnegative=True)


def lines(result):
    return re.sub(r" \([0-9.]+ s\)", "", str(result)).split("\n")


def test_a_proof_is_shown_and_its_certificate_replays():
    result = sl.prove("x^2 ≥ 1", given="x**2 >= 1")
    assert (result.status, bool(result), result.counterexample, result.reason) == ("proved", True, None, None)
    assert lines(result) == [
        "Claim: x^2 ≥ 1",
        "Given: x**2 >= 1",
        "Proved",
        "  Use x**2 >= 1 as {it} stands: x**2 >= 1",
        "    So 100%.",
    ]
    text = result.certificate.to_json()
    assert sl.verify(text).goal == sl.verify(text.encode("utf-16")).goal == "x^2 ≥ 1"
    forged = json.loads(text) | {"claim": {"goal": "x**2 >= 1"}}
    for bad in (json.dumps(forged), text[:-9], "", None):
        with pytest.raises(sl.SymlearnError):
            sl.verify(bad)


def test_a_counterexample_is_exact_and_shows_each_side():
    result = sl.prove(2**n >= n**2, given=[n >= 2])
    assert (result.status, bool(result), result.certificate) == ("refuted", False, None)
    assert result.counterexample == {"n": 3} and result.counterexample["n"].is_Integer
    assert lines(result) == [
        "Claim: 2**n >= n**2",
        "Given: n >= 2, n >= 0",
        "Integers: n",
        "Refuted",
        "  It fails at n = 3.",
        "  The left side is 8.",
        "  The right side is 9.",
    ]


@pytest.mark.parametrize(
    ("goal", "said"),
    [
        ("x/x == 1", "undefined, because x/x needs x != 0."),
        ("1 + sqrt(log(x - 1)) > 0", "because log(x - 1) needs x - 1 > 0."),
        ("If(x > 0, log(x), 1/x) < 9", "because 1/x needs x != 0."),
        ("Sum(1/i, (i, 0, 2)) > 0", "because Sum(1/i, (i, 0, 2)) has no value."),
        ("exp(x) > 1 + x", "The two sides are equal."),
        ("pi < e", "The left side is about 3.14159."),
        ("exp(1e-100) < 1 + 1e-100", "Left minus right is about 5.00000e-201."),
        ("2**(10**12) < 1", "The left side is about 9.57624e+301029995663."),
        ("0 <= x < 2", "The part that fails is x < 2"),
        ("mend > 0", "With the further hypothesis mend >= 1, the claim is proved."),
    ],
)
def test_a_refutation_says_why(goal, said):
    assert said in str(sl.prove(goal))


def test_unknown_names_what_is_open_and_what_sampling_saw():
    result = sl.prove("stuck < stuck + 1", timeout=3)
    assert (result.status, bool(result)) == ("unknown", False)
    assert result.reason == (
        "The time limit of 3 s was reached. Left open, in the case stuck >= 1: log(stuck) <= stuck. It is plausible:"
        " it held at each sampled point (1,200 in all), which is no proof. It was tightest at stuck = 1."
    )


def test_contradictory_hypotheses_are_reported():
    result = sl.prove("absurd > 0", given=["absurd > 0", "absurd < 0"])
    assert result.vacuous and "contradict each other" in str(result)


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("cheat < 0", "which the claim does not give"),
        ("libel**2 >= 0", "not shown to fail"),
        ("crash > 0", "KeyError: 'no such atom' (scripted_search.py:"),
        ("die > 0", "died"),
        ("hang > 0", "time limit of 0.3 s"),
    ],
)
def test_a_search_that_goes_wrong_costs_one_claim(goal, reason):
    result = sl.prove(goal, timeout=0.3 if "hang" in goal else 10)
    assert result.status == "unknown" and reason in result.reason
    assert sl.prove("noisy > 0", given=["noisy > 0"])


def test_the_worker_is_reused_and_repeatable():
    first, second = (sl.prove("who > 0").reason for _ in range(2))
    assert first == second and "'0', False)" in first


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(3) as threads:
        results = list(threads.map(lambda k: sl.prove(f"{k} < 10").status, range(20)))
    assert results == ["proved"] * 10 + ["refuted"] * 10


def test_assert_proved_fails_with_the_counterexample():
    assert sl.assert_proved("1 < 2").status == "proved"
    with pytest.raises(AssertionError, match="x = 0"):
        sl.assert_proved(x**2 > 0)
    with pytest.raises(sl.SymlearnError, match="Left open"):
        sl.assert_proved("stuck < stuck + 1")


@pytest.mark.parametrize(
    ("goal", "given", "message"),
    [
        (sp.Eq(x / x, 1), [], "sympy turned the goal into True"),
        (sp.log(1 + sp.Rational(1, 10**10)) > 0, [], "sympy turned the goal into"),
        (sp.pi < sp.Rational(22, 7), [], "as text"),
        (x == y, [], "Python's False"),
        (1 / x**2 > 0, [x != 0], r"hypothesis 1 is Python's True.*sympy\.Ne"),
        (x > 0, [p < 0], "hypothesis 1 into False"),
        ("log(p) < p", [p > 0], "hypothesis 1 into True"),
        (x > 0, [sp.Symbol("x") > 1], "in hypothesis 1, two different symbols"),
        (x + 1, [], "expected a relation"),
        ("exq(x) > 0", [], "did you mean exp"),
        ('__import__("os").getpid() > 0', [], "in the goal, column"),
        (None, [], "not a NoneType"),
    ],
)
def test_bad_input_is_refused_with_its_cause(goal, given, message):
    with pytest.raises(sl.SymlearnError, match=message):
        sl.prove(goal, given)


def test_how_sympy_input_was_read_is_said():
    result = sl.prove(sp.log(p) < 0.5 * p, given=[p > 0])
    assert (result.claim.goal, result.claim.given) == ("log(p) < 0.5*p", ("p > 0",))
    assert "hypothesis 1 into True" in str(result) and "The float 0.5 was read" in str(result)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), "10", None, True])
def test_a_timeout_is_a_positive_number(timeout):
    with pytest.raises(sl.SymlearnError, match="positive number of seconds"):
        sl.prove("1 < 2", timeout=timeout)


def test_hints_reach_search_and_add_no_hypothesis():
    lemma = sl.prove(p**2 > p, given=[p**2 > p])
    result = sl.prove(
        "echo > n",
        integers="n",
        using=[(lemma, {p: "echo + 1"}), "Sum(k, (k, 1, n)) >= 0"],
        cases=n >= 3,
        substitute={"echo": sp.exp(sp.Symbol("u", positive=True))},
        induct=n,
    )
    assert result.claim.given == ()
    assert (
        "([('p**2 > p', p**2 > p, {p: echo + 1})], (Sum(i, (i, 1, n)) >= 0,), (n >= 3,), (echo == exp(u),), n)"
    ) in result.reason


@pytest.mark.parametrize(
    ("hints", "message"),
    [
        ({"induct": "x"}, "not listed among its integers"),
        ({"cases": "z > 0"}, "z is not a variable of the claim"),
        ({"cases": "x >"}, "in cases, column 4"),
        ({"substitute": "x == 2*x"}, "one new variable"),
        ({"using": ("x > 0", {"x": 1})}, "values go with a proved result"),
    ],
)
def test_a_hint_that_cannot_apply_is_refused(hints, message):
    with pytest.raises(sl.SymlearnError, match=message):
        sl.prove("x > 0", **hints)


def test_only_a_proved_lemma_is_used_and_only_for_its_variables():
    with pytest.raises(sl.SymlearnError, match="2 < 1 is refuted"):
        sl.prove("x > 0", using=sl.prove("2 < 1"))
    with pytest.raises(sl.SymlearnError, match="y is not a variable of the lemma"):
        sl.prove("x > 0", using=(sl.prove("x > 0", given="x > 0"), {"y": 1}))


def test_what_a_lemma_cites_is_carried():
    fact = "ForAll(x, f(x) > 0)"
    cited = Claim(fact, functions={"f": "real -> real"}, cites=[Citation("positive", fact, "a book")])
    result = sl.prove(fact, using=Certificate(write(cited, assume(cited.conclusion))))
    assert result.rests_on == ("positive",) and "Rests on positive (a book)" in str(result)


def test_a_theorem_is_proved_once_and_as_it_was_declared():
    given = ["x > 0"]
    first = sl.theorem("first", "x > 0", given)
    given.clear()
    assert first.prove() and first.prove() is first.prove()
    assert "('first', x > 0, {})" in sl.theorem("second", "echo > 0", using=first).prove().reason
    assert "wrong could not be used, as it is refuted" in str(sl.prove("1 < 2", using=sl.theorem("wrong", "2 < 1")))
    with pytest.raises(sl.SymlearnError, match="only stated"):
        assert first
    with pytest.raises(sl.SymlearnError, match="did you mean given"):
        sl.theorem("third", "x > 0", givens=["x > 0"])
