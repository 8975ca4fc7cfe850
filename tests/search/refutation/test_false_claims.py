"""Barely false twins of textbook bounds, with the prover at hand for exact ties."""

import json
from pathlib import Path

import pytest

from symlearn.kernel.claim import Claim
from symlearn.search.decide import Search
from symlearn.search.outcome import Hints
from tests.search.refutation.helpers import never, refute

LINES = (Path(__file__).parents[2] / "claims" / "false.jsonl").read_text(encoding="utf-8").splitlines()
NOT_REFUTED = {"oscillation"}  # this set may only shrink


@pytest.mark.parametrize("data", [json.loads(line) for line in LINES], ids=lambda data: data["id"])
def test_is_refuted(data):
    claim = Claim.from_data(data)
    found = refute(claim, Search(claim, Hints(), never).prove_closed)
    assert (found is None) == (data["id"] in NOT_REFUTED)
