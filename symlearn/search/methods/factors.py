"""A product has the sign that its factors give it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.arithmetic import combine
from ...kernel.terms import call, mul
from ...kernel.theorem import Theorem
from ..derived import times
from ..forms.polynomials import Poly, divide, factor
from ..goal import Attempt, Goal


def by_signs(goal: Goal) -> Iterator[Attempt]:
    weight, _, factors = factor(goal.poly)
    if [k for _, k in factors] in ([], [1]):
        return
    directions = [goal.ctx.samples.direction(part) if k % 2 else 1 for part, k in factors]
    if not all(directions) or weight * (-1) ** directions.count(-1) < 0:
        return

    def proof() -> Theorem:
        powers = []
        for (part, k), direction in zip(factors, directions, strict=True):
            if k % 2:
                powers.append((goal.need(goal.about((part * direction).term)), k))
            elif goal.strict:
                powers.append((goal.need(call("!=", part.term, 0)), k))
        root = mul(*[part.term ** (k // 2) for part, k in factors if k % 2 == 0 and not goal.strict])
        theorem = combine(goal.formula, [times(*powers, weight=abs(weight), root=root)], [])
        shown = [
            (part * d).term ** k if k > 1 else (part * d).term for (part, k), d in zip(factors, directions, strict=True)
        ]
        return goal.say(theorem, "Factor the difference as {}, and find the sign of each factor.", mul(*shown))

    yield proof


def by_cases(goal: Goal) -> Iterator[Attempt]:
    """Where the simplest factor is positive, negative or zero, it drops out."""
    _, _, factors = factor(goal.poly)
    if len(factors) > 1:
        simplest = factors[0][0]
        direction = goal.ctx.samples.direction(simplest) or 1
        yield partial(goal.ctx.split, call(">", (simplest * direction).term, 0), goal.formula, goal.depth)


def one_vanishes(goal: Goal) -> Iterator[Attempt]:
    def proof(part: Poly) -> Theorem:
        return combine(
            goal.formula, [times(goal.need(goal.about(part.term)), weight=divide(goal.poly, part)[0].term)], []
        )

    for part, _ in factor(goal.poly).factors:
        if part != goal.poly and goal.ctx.samples.vanishes(part):
            yield partial(proof, part)
