"""Every claim of the three reference files, and a seeded share of the two further ones and of restatements."""

import random

import pytest

from symlearn.kernel.claim import Claim
from tests.claim_files import STILL_UNKNOWN, decided, read
from tests.search.restating import RESTATEMENTS, restate
from tests.search.verdicts import is_proved, verdict

REFERENCE = [data for name in ("learning", "outside", "traps") for data in decided(name)]
FURTHER = [data for name in ("real", "discrete") for data in decided(name) if data["expect"] == "true"]
TRUE = [data for data in REFERENCE if data["expect"] == "true"]


def by_id(value):
    return value["id"] if isinstance(value, dict) else value.__name__


@pytest.mark.parametrize("data", [*TRUE, *random.Random(0).sample(FURTHER, 60)], ids=by_id)
def test_a_true_claim_is_proved(data):
    assert is_proved(Claim.from_data(data))


@pytest.mark.parametrize("data", [data for data in REFERENCE if data["expect"] == "false"], ids=by_id)
def test_a_false_claim_is_refuted(data):
    assert verdict(Claim.from_data(data)) == "refuted"


@pytest.mark.parametrize(
    ("data", "how"),
    [(data, how) for seed, how in enumerate(RESTATEMENTS) for data in random.Random(seed).sample(TRUE, 5)],
    ids=by_id,
)
def test_a_restated_claim_is_proved(data, how):
    assert is_proved(restate(Claim.from_data(data), how, seed=0))


@pytest.mark.parametrize("name", STILL_UNKNOWN)
def test_the_claims_that_are_listed_as_unknown_exist(name):
    assert STILL_UNKNOWN[name] <= {data["id"] for data in read(name)}
