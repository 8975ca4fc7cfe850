"""Other ways to state the same claim. A general prover should not care which it is given."""

import random

from symlearn.kernel.binding import fresh, substitute
from symlearn.kernel.claim import Claim
from symlearn.kernel.printer import show
from symlearn.kernel.terms import call, make, num, var

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def rebuilt(claim, goal=None, table=None, extra=()):
    table = table or {}
    given = [show(substitute(hypothesis, table)) for hypothesis in (*claim.written_given, *extra)]
    integers = [show(table.get(var(name), var(name))) for name in claim.integers]
    return Claim(show(substitute(goal or claim.written_goal, table)), given, integers)


def real_variables(claim):
    return [x for x in claim.variables if x.data not in claim.integers]


def renamed(claim, rng):
    other = rebuilt(claim, table={x: var(f"{rng.choice('abcxyz')}{rng.randrange(10**6)}") for x in claim.variables})
    return Claim(other.goal, rng.sample(other.given, len(other.given)), other.integers)


def swapped(claim, rng):
    left, right = claim.written_goal.args
    return rebuilt(claim, make(MIRRORED[claim.written_goal.op], right, left))


def scaled(claim, rng):
    xs = real_variables(claim)
    return rebuilt(claim, table={x: rng.choice([3 * x, x / 2, -x]) for x in rng.sample(xs, min(1, len(xs)))})


def shifted(claim, rng):
    xs = real_variables(claim)
    return rebuilt(
        claim, table={x: rng.choice([x + 1, 1 - x, x - num(1) / 2]) for x in rng.sample(xs, min(1, len(xs)))}
    )


def substituted(claim, rng):
    """One variable becomes a product or a ratio with a new, positive one."""
    xs, c = real_variables(claim), fresh("c", *claim.variables, claim.written_goal)
    table = {x: rng.choice([c * x, x / c]) for x in rng.sample(xs, min(1, len(xs)))}
    return rebuilt(claim, table=table, extra=[call(">", c, 0)])


def padded(claim, rng):
    """With a hypothesis that plays no part."""
    z = fresh("z", *claim.variables, claim.written_goal)
    return rebuilt(claim, extra=[call(">=", z, rng.choice([num(2), *[x**2 + 1 for x in claim.variables]]))])


def exponentiated(claim, rng):
    goal = claim.written_goal
    return rebuilt(claim, make(goal.op, *[call("exp", side) for side in goal.args]))


RESTATEMENTS = [renamed, swapped, scaled, shifted, substituted, padded, exponentiated]


def restate(claim, how, seed):
    return how(claim, random.Random(seed))
