"""Identities and bounds that need the addition formulas."""

from __future__ import annotations

from collections.abc import Iterator

from ...kernel.logic import assume, discharge, logic, rewrite
from ...kernel.terms import PI, Term, call
from ...kernel.theorem import Theorem
from ..derived import law
from ..forms.angles import expanded
from ..goal import Attempt, Goal


def by_addition(goal: Goal) -> Iterator[Attempt]:
    if any(atom.op in ("sin", "cos") for atom in goal.poly.atoms):
        poly, equation = expanded(goal.ctx, goal.poly.term)
        if poly != goal.poly:
            simpler = goal.about(poly.term)
            sentence = "Expand by the addition formulas."
            yield lambda: goal.say(rewrite(goal.formula, goal.need(simpler), [equation]), sentence, then=simpler)


def of_arctangents(goal: Goal) -> Iterator[Attempt]:
    """An angle between -pi and pi whose sine is 0 is 0."""
    angle = goal.poly.term

    def at_most_zero(a: Term) -> Theorem:
        above = call(">", a, 0)
        positive = law("sin_positive", assume(above), goal.ctx.require(call("<", a, PI))(), a=a)
        zero = goal.need(call("==", call("sin", a), 0))
        not_positive = goal.ctx.conclude(call("<=", call("sin", a), 0), (-1, zero))
        return logic(call("<=", a, 0), [discharge(above, positive), not_positive])

    def proof() -> Theorem:
        at_least = goal.ctx.conclude(call(">=", angle, 0), at_most_zero(-angle))
        return goal.say(
            law("antisymmetry", at_most_zero(angle), at_least, a=angle, b=0), "Take the sine of the difference."
        )

    kinds = {atom.op for atom in goal.poly.atoms}
    if "atan" in kinds and kinds <= {"atan", "pi"}:
        yield proof
