import re
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest
from flint import fmpq

from symlearn.search.cone import Summand, decompose
from tests.search.cone import cases, generators
from tests.search.cone.problems import read, solve

pytestmark = pytest.mark.filterwarnings("error")

LEVELS = (cases.MULTIPLES, cases.PRODUCTS, cases.SQUARES, cases.HARD)
IRRELEVANT = (
    "; E > 0; E >= 1 + x; E*I == 1; R >= 0; R**2 == 1 + y**2; A >= x; A >= -x; A >= 0; A**2 == x**2;"
    "L <= E - 1; L*E >= E - 1; N >= 1; N*y <= R*N + A"
)
TIGHT = [
    "x**4 + y**4 - 4*x*y + 2 >= 0",
    "(x**2 + y**2 + z**2)**2 >= 3*(x**3*y + y**3*z + z**3*x)",
    "0 > 0; x*a + y*b > s*t; s >= 0; t >= 0; s**2 == x**2 + y**2; t**2 == a**2 + b**2",
]


@pytest.mark.parametrize(("text", "effort"), [(text, effort) for effort, texts in enumerate(LEVELS) for text in texts])
def test_certificate_is_found_by_its_effort(text, effort):
    assert solve(read(text), effort) is not None


@pytest.mark.parametrize("text", cases.FALSE)
def test_no_certificate(text):
    assert solve(read(text)) is None


@pytest.mark.parametrize("text", TIGHT)
def test_irrelevant_constraints_do_not_hide_a_certificate(text):
    assert solve(read(text + IRRELEVANT), 2) is not None


@pytest.mark.parametrize("text", TIGHT)
@pytest.mark.parametrize("replacement", ["(1000*x)", "(-3*x/70)", "(x + 2)"])
def test_change_of_variable(text, replacement):
    assert solve(read(re.sub(r"\bx\b", replacement, text))) is not None


def test_summands_are_in_the_callers_variables():
    one = {(0, 0): fmpq(1)}
    assert solve(read("x*y > 0; y > x; x > 0; y > 0"))[1] == [Summand(one, None, (1, 2))]
    assert solve(read("x*(y - 1)**2 <= 0; x < 0"))[1] == [Summand(one, {(0, 1): fmpq(1), (0, 0): fmpq(-1)}, (0,))]


def test_tight_certificate_has_short_numbers():
    _, summands = solve(read(TIGHT[0]))
    assert len(summands) <= 3
    assert all(value.height_bits() <= 3 for s in summands for part in (s.weight, s.root) for value in part.values())


def test_results_repeat_and_arguments_are_untouched():
    text = TIGHT[2] + "; x < 0"
    problem = read(text)
    first = solve(problem)
    solve(read(TIGHT[1]))
    assert first is not None and solve(problem) == first
    assert problem == read(text)


@pytest.mark.parametrize("checks", [0, 1, 4, 8])
def test_expiry_stops_the_search(checks):
    answers = iter([False] * checks)
    assert decompose(*read(TIGHT[1]), 3, lambda: next(answers, True)) is None


def test_huge_degree_is_refused():
    assert solve(read("x**3000000 + 1 >= x")) is None


def test_planted_certificates_are_found():
    found = [solve(generators.planted(Random(seed), 1 + seed % 4, seed % 5)) is not None for seed in range(40)]
    assert sum(found) >= 37


def test_refutable_problems_have_no_certificate():
    for seed in range(40):
        assert solve(generators.refutable(Random(seed), 1 + seed % 8, seed % 12), 2) is None


def test_irregular_input_gives_a_checked_certificate_or_none():
    results = [solve(generators.irregular(Random(seed)), 2) for seed in range(300)]
    assert 50 < results.count(None) < 250


def test_a_decomposition_that_does_not_converge_only_costs_the_certificate(monkeypatch):
    monkeypatch.setattr(np.linalg, "svd", failing := Mock(side_effect=np.linalg.LinAlgError))
    assert solve(read(TIGHT[1])) is None
    assert failing.called
