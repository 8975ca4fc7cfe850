"""Each kind of reasoning proves a claim that needs it, says so, and does not prove the claim's barely false twin."""

import pytest

from symlearn.kernel.claim import Claim
from symlearn.search import explanation
from symlearn.search.decide import Search
from symlearn.search.outcome import Hints

EACH = "ForAll(i, Int(i) and 1 <= i and i <= n -> {})".format
SEQUENCES = {"a": "real -> real", "b": "real -> real"}

# (what the explanation says, a true goal, a false one, hypotheses)
CASES = [
    ("Induct on", "Sum(1/i**2, (i, 1, n)) <= 2 - 1/n", "Sum(1/i**2, (i, 1, n)) < 2 - 1/n", ["n >= 1"]),
    ("hypothesis, times", "factorial(n) >= 2**(n - 1)", "factorial(n) >= 2**n", ["n >= 1"]),
    ("Unfold", "factorial(n + 2) >= 2*factorial(n)", "factorial(n + 2) > 2*factorial(n)", ["n >= 0"]),
    (
        "with factorials",
        "k*binomial(n, k) == n*binomial(n - 1, k - 1)",
        "k*binomial(n, k) == n*binomial(n - 1, k)",
        ["n >= 1"],
    ),
    ("Induct", "binomial(2*n, k) <= binomial(2*n, n)", "binomial(2*n, k) <= binomial(2*n, n + 1)", ["n >= 0"]),
    ("telescopes", "Sum(i*x**i, (i, 1, n)) <= x/(1 - x)**2", "Sum(i*x**i, (i, 1, n)) <= x/(1 - x)", ["0 < x < 1"]),
    ("an integral", "Sum(1/i, (i, 1, n)) <= 1 + log(x)", "Sum(1/i, (i, 1, n)) <= 1/2 + log(x)", ["1 <= n <= x"]),
    ("geometric series", "Sum(sqrt(i)/2**i, (i, 1, n)) <= 1.35", "Sum(sqrt(i)/2**i, (i, 1, n)) <= 1.34", ["n >= 1"]),
    ("basel", "Sum(6/i**2, (i, 1, n)) <= pi**2", "Sum(6/i**2, (i, 1, n)) <= pi**2 - 1/10**9", ["n >= 1"]),
    (
        "sauer_exponential",
        "log(Sum(binomial(n, i), (i, 0, k))) <= k*log(e*n/k)",
        "log(Sum(binomial(n, i), (i, 0, k))) <= k*log(n/k)",
        ["1 <= k <= n"],
    ),
    (
        "binomial theorem",
        "Sum(2**i*binomial(n, n - i), (i, 0, n)) == 3**n",
        "Sum(2**i*binomial(n, n - i), (i, 1, n)) == 3**n",
        ["n >= 0"],
    ),
    (
        "stirling_below",
        "factorial(n) >= 2.5066*sqrt(n)*(n/e)**n",
        "factorial(n) >= 2.5067*sqrt(n)*(n/e)**n",
        ["n >= 1"],
    ),
    (
        "term by term",
        "Sum(a(i), (i, 1, n)) <= Sum(b(i), (i, 1, n))",
        "Sum(a(i), (i, 1, n)) < Sum(b(i), (i, 1, n))",
        ["n >= 1", EACH("a(i) <= b(i)")],
    ),
    (
        "Cauchy",
        "Sum(a(i), (i, 1, n))**2 <= n*Sum(a(i)**2, (i, 1, n))",
        "Sum(a(i), (i, 1, n))**2 <= (n - 1)*Sum(a(i)**2, (i, 1, n))",
        ["n >= 1"],
    ),
    ("Let", "ceiling(n/k) <= (n + k - 1)/k", "ceiling(n/k) <= (n + k - 2)/k", ["n >= 0", "k >= 1"]),
    ("odd", "(-1)**n + 1 >= 0", "(-1)**n + 1 > 0", []),
    ("Case", "2**n >= n + 1", "2**n > n + 1", ["n >= 0"]),
]


def search_for(goal, given):
    claim = Claim(goal, given, ["n", "k"], SEQUENCES if "a(" in goal else None)
    return Search(claim, Hints(), lambda: False)


@pytest.mark.parametrize(("words", "goal", "_", "given"), CASES, ids=[case[0] for case in CASES])
def test_a_true_claim_is_proved_and_explained(words, goal, _, given):
    search = search_for(goal, given)
    theorem = search.by_rounds()
    assert search.claim.check_proof(theorem) == ()
    assert search.session.faults == []
    assert any(words in move.sentence for move in explanation.moves(search.session, theorem))


@pytest.mark.parametrize(("_", "__", "goal", "given"), CASES, ids=[case[0] for case in CASES])
def test_its_false_twin_is_not_proved_and_no_wrong_step_is_offered(_, __, goal, given):
    search = search_for(goal, given)
    assert search.round(1, 200) is None
    assert search.session.faults == []
