from itertools import permutations

import pytest

from symlearn.kernel.claim import Citation, Claim
from symlearn.kernel.laws import axiom
from symlearn.kernel.logic import rewrite
from symlearn.kernel.parser import parse_formula
from symlearn.kernel.signature import Signature
from symlearn.search.refutation import Refuter
from tests.search.refutation.helpers import claim_of, never, no_prover, refute, shown

GROWTH = "2**m > 2**t*(m*r/w)**w"
THRESHOLD = "t + w*log2(2*r*log2(r))"


@pytest.mark.parametrize(
    ("goal", "given", "integers", "point"),
    [
        ("2**n >= n**2", "n >= 2", "n", {"n": "3"}),
        ("1 + x < exp(x)", "", "", {"x": "0"}),
        ("x/x == 1", "", "", {"x": "0"}),
        ("(x**2 - 1)/(x - 1) == x + 1", "x > 0", "", {"x": "1"}),
        ("x >= 1", "1/x <= 1", "", {"x": "-1"}),
        ("abs(x - 1/3) + x/2 > 1/6", "x >= 0; x <= 1", "", {"x": "1/3"}),
        ("factorial(n/2) >= 1", "n >= 0", "n", {"n": "1"}),
        ("sqrt(2) <= 1.414", "", "", {}),
        ("x + y != 0.7", "x == 0.0647; y == 0.6353", "", {"x": "0.0647", "y": "0.6353"}),
        (GROWTH, f"0 < t <= w; r >= 16; m >= {THRESHOLD}", "", {"m": "8", "t": "1", "r": "16", "w": "1"}),
    ],
)
def test_the_least_effort_finds_the_simplest_point(goal, given, integers, point):
    assert shown(refute(claim_of(goal, given, integers), efforts=1).point) == point


@pytest.mark.parametrize(
    ("goal", "given", "integers", "point"),
    [
        ("log(x) <= 1000", "x >= 1", "", {"x": "10**435"}),
        ("log(x) >= -1000", "x > 0", "", {"x": "10**(-435)"}),
        ("log(1 - x) >= -1000", "x < 1", "", {"x": "1 - 10**(-435)"}),
        ("exp(x) >= 1 + x + 10**(-400)", "", "", {"x": "0"}),
        ("(x - 22/7)**2 >= 10**(-800)", "", "", {"x": "22/7"}),
        ("1/(1009*x - 997) != 0", "", "", {"x": "997/1009"}),
        ("log(1 + x) <= x - x**2/2", "x == 2**(-35)", "", {"x": "2**(-35)"}),
        ("x**2 - 61*y**2 != 1", "x >= 1; y >= 1", "x y", {"x": "1766319049", "y": "226153980"}),
        ("x < 3", "x == 1/7 or x == 355/113", "", {"x": "355/113"}),
    ],
)
def test_points_that_floats_cannot_see(goal, given, integers, point):
    assert shown(refute(claim_of(goal, given, integers)).point) == point


@pytest.mark.parametrize(
    ("goal", "given", "integers"),
    [
        ("abs(x*exp(x) - 1) > 10**(-60)", "", ""),
        ("cosh(x - pi) >= 1 + 10**(-90)", "", ""),
        ("Sum(1/(i - 700)**2, (i, 1, n)) >= 0", "n >= 1", "n"),
        ("Max(i*(9 - i), (i, 1, n)) < 20", "n >= 1", "n"),
        ("If(x > 5, 1/(x - 7), 0) <= 10**9", "", ""),
        ("x > 0 -> (x < 1 or x**2 > x)", "", ""),
        ("x > 0 and y > 0", "not x < 3", ""),
        ("ForAll(i, Int(i) and 1 <= i and i <= n -> i**2 < 50)", "", "n"),
        ("3**(10**15) < 2**1584962500721156", "", ""),
        ("x0 >= x40", "; ".join(f"x{i + 1} == x{i} + 1" for i in range(40)), ""),
    ],
)
def test_tiny_windows_sums_and_connectives(goal, given, integers):
    assert refute(claim_of(goal, given, integers)) is not None


@pytest.mark.parametrize(
    ("goal", "given", "integers"),
    [
        ("1/(1 + exp(-x)) < 1", "", ""),
        ("log(1 + x) < x - x**2/2 + x**3/3", "x > 0", ""),
        ("sqrt(1 - cos(x)**4) > 0", "x > 0; x < 1", ""),
        ("log(N)/eta + eta*T/8 == sqrt(T*log(N)/2)", "N >= 2; T >= 1; eta == sqrt(8*log(N)/T)", "N T"),
        (GROWTH, f"0 < t <= w; r >= 16; m > {THRESHOLD}", ""),
        ("Sum(binomial(m, i), (i, 0, d)) <= (e*m/d)**d", "1 <= d <= m", "m d"),
        ("log(1/beta)/(1 - beta) >= 1", "R > 0; beta == 1/(1 + sqrt(R))", ""),
        ("(m/d)**d <= binomial(m, d)", "1000 <= d <= m/2", "m d"),
    ],
)
def test_a_true_claim_raises_no_doubt_and_costs_no_proof(goal, given, integers):
    asked = []
    refuter = Refuter(claim_of(goal, given, integers), asked.append, never)
    assert refuter.search(0) is None and refuter.search(1) is None
    evidence = refuter.evidence()
    assert evidence.points > 1000 and not evidence.doubtful and not asked


def test_evidence_names_the_point_of_contact():
    refuter = Refuter(claim_of("x*exp(-x) <= 1/e", "x >= 0"), no_prover, never)
    refuter.search(0)
    assert shown(refuter.evidence().tightest) == {"x": "1"}


def test_contradictory_hypotheses_leave_no_evidence():
    refuter = Refuter(claim_of("x < 0", "x > 2; x < 1"), no_prover, never)
    assert refuter.search(0) is None and refuter.search(1) is None
    assert (refuter.evidence().points, refuter.evidence().tightest) == (0, None)


def cosine_of_right_angle(relation):
    """A prover that knows one fact."""
    law = axiom("cos_half_pi", [])
    return rewrite(relation, law, []) if relation is law.conclusion else None


def test_an_irrational_tie_is_settled_by_the_prover():
    found = refute(claim_of("x/cos(pi/2) > 0", "x >= 1"), cosine_of_right_angle, efforts=1)
    assert shown(found.point) == {"x": "1"}


def test_an_unproved_tie_is_only_a_doubt_and_the_prover_is_rationed():
    asked = []
    refuter = Refuter(claim_of("log(8*x) != 3*log(2) + log(x)", "x > 0"), asked.append, never)
    assert refuter.search(0) is None and refuter.search(1) is None
    assert asked[0] is parse_formula("log(8*1) == 3*log(2) + log(1)", Signature({})) and len(asked) <= 4
    assert refuter.evidence().doubtful and shown(refuter.evidence().tightest) == {"x": "1"}


def test_names_and_the_order_of_hypotheses_do_not_matter():
    goal, given = "{0}*{1} <= 7.3", ["{0} + {2} <= 5.7", "{1} <= {2} - {3}", "{3}**2 <= 0.02"]
    points = set()
    for names, hypotheses in zip(permutations("xbma"), permutations(given), strict=False):
        found = refute(Claim(goal.format(*names), [text.format(*names) for text in (*hypotheses, "{1} > 0")]))
        points.add(tuple(shown(found.point)[name] for name in names))
    assert len(points) == 1


def test_it_stops_when_time_is_up():
    refuter = Refuter(claim_of("log(x) <= 1000", "x >= 1"), no_prover, lambda: True)
    assert [refuter.search(effort) for effort in range(3)] == [None] * 3


@pytest.mark.parametrize(
    "claim",
    [
        claim_of("f(x) >= 0", "x > 0", functions={"f": "real -> real"}),
        claim_of("Pi(F, n) <= 2**n", "n >= 1", "n", functions={"Pi": "object, real -> real"}),
        claim_of("f(x) > 0", functions={"f": "real -> real"}, cites=[Citation("f", "ForAll(y, f(y) > 0)", "a book")]),
        claim_of("Exists(y, y > x)"),
        claim_of("Derivative(x**2, x) >= 2*x"),
        claim_of("Sum(1/i**2, (i, 1, 10**12)) <= 2"),
        claim_of("exp(exp(exp(x))) < exp(exp(exp(x + 1)))", "x >= 10**(10**12)"),
        claim_of("factorial(factorial(n)) >= n**(10**30)", "n >= 10**400", "n"),
    ],
    ids=lambda claim: claim.goal,
)
def test_what_cannot_be_evaluated_is_left_alone(claim):
    refuter = Refuter(claim, no_prover, never)
    assert refuter.search(0) is None and refuter.search(1) is None
    assert not refuter.evidence().doubtful
