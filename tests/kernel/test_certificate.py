"""Certificates of format 1 keep replaying, and a damaged one is rejected or proves only what is true."""

import json
import random
import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest

from symlearn.kernel.certificate import replay, steps, write
from symlearn.kernel.errors import Rejected
from tests.kernel.damage import damage, judge
from tests.kernel.reference import OutOfRange, World
from tests.kernel.samples import NUMBERS

STORED = Path(__file__).with_name("format_1.json").read_text()  # never write this file again
RULES_OF_FORMAT_1 = {
    *("assume", "discharge", "cut", "logic", "rewrite", "instantiate", "generalise", "specialise", "induct"),
    *("combine", "integer", "sturm", "enclose", "monotone", "derivative", "axiom"),
}


def test_the_stored_certificate_uses_every_rule_and_replays():
    verified = replay(STORED)
    assert {step.rule for step in steps(verified.theorem)} == RULES_OF_FORMAT_1
    assert verified.rests_on == ("start", "rising")


def test_what_is_written_replays():
    verified = replay("\ufeff" + STORED)
    assert replay(write(verified.claim, verified.theorem)).theorem.conclusion is verified.claim.conclusion


def test_the_example_in_the_manual_replays():
    manual = (Path(__file__).parents[2] / "docs" / "certificates.md").read_text(encoding="utf-8")
    assert replay(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1]).claim.goal == "x**2 >= 0"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"format":1', '"format":2', "has format 2"),
        ('"format":1', '"format":true', "not a whole number"),
        ('"format":1', '"format":' + "9" * 5000, "valid JSON"),
        ('"goal":', '"goal":"1 < 0","goal":', "'goal' twice"),
        ("exp(a) <= exp(b)", "exp(a) < exp(b)", "not of the goal"),
        ('"a <= b",', "", "assumes a <= b"),
        ('"integers":["n"]', '"integers":[]', r"assumes Int\(n\)"),
        ('"f(0) >= 0"', '"f(0) >= -1"', r"assumes f\(0\) >= 0"),
        ('"t <= 1"', '"t <="', "claim cannot be read"),
        ('["sturm"', '["trust"', "no rule 'trust'"),
        ('"exp_positive"', '"exp_tangent"', "not the recorded conclusion"),
    ],
)
def test_an_edit_is_rejected(old, new, reason):
    assert old in STORED
    with pytest.raises(Rejected, match=reason):
        replay(STORED.replace(old, new, 1))


@pytest.mark.parametrize("text", ["", "null", "[]", "{}", STORED[:-40], "[" * 200_000], ids=range(6))
def test_what_is_not_a_certificate(text):
    with pytest.raises(Rejected, match="not a certificate"):
        replay(text)


def test_random_damage_is_rejected_or_harmless():
    rng, accepted = random.Random(0), 0
    for _ in range(200):
        data = json.loads(STORED)
        for _ in range(rng.randint(1, 2)):
            damage(rng, data)
        try:
            verified = replay(json.dumps(data))
        except Rejected as error:
            assert str(error)
            continue
        accepted += 1
        for _ in range(10):
            world = World({name: rng.choice(NUMBERS) for name in "abtxyn"}, symbols={"f": lambda k: k})
            world.values |= {"y": world.values["x"] + 1, "t": Fraction(rng.randint(-1, 3), 2)}
            with suppress(OutOfRange):
                assert not all(map(world, verified.claim.hypotheses)) or world(verified.claim.conclusion)
    assert 0 < accepted < 100


def test_damaged_small_certificates_prove_nothing_false():
    assert Counter(map(judge, range(1000))).keys() == {"accepted", "rejected", "rejected, with valid steps"}
