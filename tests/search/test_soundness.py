import os
import random
import threading
from collections import Counter

import pytest

from symlearn.kernel import laws
from symlearn.kernel.terms import var
from symlearn.search.derived import law
from tests.benchmarks.soundness import outcomes
from tests.kernel.samples import F, T
from tests.search.judging import WrongVerdict, grid, judge, judge_counterexample, judge_inferences, judge_proof
from tests.search.random_claims import WINDOW, Statement


def statement(goal, *given):
    return Statement(F(goal), list(map(F, given)), [])


def test_no_verdict_on_a_random_claim_is_wrong():
    verdicts = Counter(map(judge, range(250)))
    assert min(verdicts["proved"], verdicts["refuted"]) > 60


@pytest.mark.parametrize(
    "false",
    [
        statement("x/x == 1"),
        statement("exp(x) > 1 + x"),
        statement("log(x) <= x - 1 - 10**-20", "x > 0"),
        statement("Sum(y, (j, 1, x)) == x*y", "Int(x)"),
        statement("not log(x) > x"),
        statement("x >= 0 -> 1/x > 0"),
        statement(f"Exists(k, ({WINDOW}) and k > x)"),
        statement("ForAll(z, z >= x -> z > x)"),
    ],
    ids=lambda false: str(false.goal),
)
def test_a_proof_of_a_false_claim_would_be_noticed(false):
    with pytest.raises(WrongVerdict):
        judge_proof(false, grid(false, random.Random(0)))


@pytest.mark.parametrize(
    "true", [statement("x >= 0"), statement("x < 0", "log(x) < 1"), statement("1/x > 0 or x == 0")]
)
def test_a_wrong_counterexample_would_be_noticed(true):
    with pytest.raises(WrongVerdict):
        judge_counterexample(true, {var("x"): T("0")})


def test_an_unsound_law_would_be_noticed(monkeypatch):
    monkeypatch.setitem(laws.LAWS, "planted", "floor(a) < a")
    try:
        with pytest.raises(WrongVerdict):
            judge_inferences(law("planted", a=var("x")), random.Random(0))
    finally:
        laws.statement.cache_clear()


def unreliable(seed):
    if seed == 1:
        os._exit(3)
    return str(6 // (seed - 2))


def stalling(seed):
    threading.Event().wait()


def test_a_fault_costs_the_benchmark_one_claim():
    assert [verdict for verdict, _ in outcomes(range(4), unreliable)] == ["-3", "died", "crashed", "6"]
    assert [verdict for verdict, _ in outcomes(range(2), stalling, seconds=0.01)] == ["too slow"] * 2
