"""Damage small certificates at random, and judge what the kernel makes of them by the reference evaluator."""

import json
import random
from contextlib import suppress
from functools import cache

from symlearn.kernel.certificate import replay, replay_proof, write
from symlearn.kernel.claim import Claim
from symlearn.kernel.errors import Rejected
from symlearn.kernel.terms import QUANTIFIERS, RELATIONS, UNARY, subterms
from symlearn.search.decide import decide
from symlearn.search.outcome import Hints
from tests.kernel.reference import OutOfRange, World
from tests.kernel.samples import NUMBERS

ODD_VALUES = [None, True, -1, 0, 1, 2, 10**400, 0.5, float("nan"), "", "x", "1/0", "-3", "\ud800", [], [[]], [0], {}]
CLAIMS = [
    ("x**2 + y**2 >= 2*x*y",),
    ("x**2 + 1 > x",),
    ("x + 1/x >= 2", ["x > 0"]),
    ("x/x == 1", ["x != 0"]),
    ("x*y < 1", ["0 <= x", "x < 1", "y <= 1"]),
    ("exp(1) < 3",),
    ("Sum(i, (i, 1, 3)) == 6",),
    ("floor(x) <= x",),
    ("n >= 1", ["n > 0"], ["n"]),
    ("Int(n*n + 1)", [], ["n"]),
    ("max(x, y) >= x",),
    ("exp(x) < exp(y)", ["x < y"]),
    ("sin(x)**2 <= 1",),
    ("x > 0 or x <= 0",),
    ("cos(x) > 1/2", ["0 <= x", "x <= 1"]),
]
_KINDS = [RELATIONS, UNARY, ("add", "mul", "div", "pow", "min", "max"), ("and", "or", "implies")]


@cache
def certificates():
    claims = [Claim(*fields) for fields in CLAIMS]
    return [write(claim, decide(claim, Hints(), 60).theorem) for claim in claims]


def places(node):
    for key in range(len(node)) if isinstance(node, list) else node if isinstance(node, dict) else ():
        yield node, key
        yield from places(node[key])


def damage(rng, data):
    everywhere = list(places(data))
    (node, key), (other, other_key) = rng.choices(everywhere, k=2)
    roll = rng.random()
    if roll < 0.15:
        del node[key]
    elif roll < 0.4:
        node[key] = json.loads(json.dumps(rng.choice(ODD_VALUES)))
    elif type(node[key]) is int:
        node[key] = rng.randint(0, node[key] + 2)
    elif type(node[key]) is str:
        node[key] = rng.choice([place[name] for place, name in everywhere if type(place[name]) is str])
    else:
        node[key] = json.loads(json.dumps(other[other_key]))


def restate(rng, data):
    """Another operator or number in the table of terms, so that every step speaks of the changed term."""
    row = rng.choice(data["proof"]["terms"])
    if row[0] == "num":
        row[1] = str(rng.choice(NUMBERS))
    elif row[0] == "var":
        row[1] = rng.choice("xyn")
    else:
        row[0] = rng.choice(next((kind for kind in _KINDS if row[0] in kind), UNARY))


def reword(rng, data):
    """One character of the claim."""
    claim = data["claim"]
    texts, key = rng.choice([(claim, "goal"), *[(claim["given"], i) for i in range(len(claim["given"]))]])
    place = rng.randrange(len(texts[key]))
    texts[key] = texts[key][:place] + rng.choice([*"012xy+-*/<>=! ", ""]) + texts[key][place + 1 :]


def judge(seed):
    """What became of one damaged certificate. Raises if the kernel crashes, or accepts what is false."""
    rng = random.Random(seed)
    original = rng.choice(certificates())
    text = original
    while text == original:
        data = json.loads(original)
        for change in rng.choice([[damage], [damage], [damage, damage], [restate], [restate, restate], [reword]]):
            change(rng, data)
        text = json.dumps(data, separators=(",", ":"))
    try:
        claim = replay(text).claim
    except Rejected as error:
        if not str(error).startswith(("the proof is not of", "the proof assumes")):
            return "rejected"
        theorem = replay_proof(data["proof"])
        _require_true(rng, theorem.hypotheses, theorem.conclusion)
        return "rejected, with valid steps"
    _require_true(rng, claim.hypotheses, claim.conclusion)
    return "accepted"


def _require_true(rng, hypotheses, conclusion):
    parts = list(subterms(conclusion, *hypotheses))
    if any(part.op in QUANTIFIERS for part in parts):  # the reference tries only a few values
        return
    for _ in range(4):
        world = World({part.data: rng.choice(NUMBERS) for part in parts if part.op == "var"}, rng.randrange(1000))
        with suppress(OutOfRange):
            assert not all(map(world, hypotheses)) or world(conclusion), (hypotheses, conclusion, world.values)
