"""Proofs of the bounds on the partial sums S of exp(x). They rest on (exp(-x)*S)' = -exp(-x)*x**n/n!."""

from __future__ import annotations

from ...kernel.terms import Term
from ...kernel.theorem import Theorem
from .scripts import Script, Work, script

SERIES = "Sum(x**i/factorial(i), (i, 0, n))"
_SLOPE = f"Sum(i*x**(i - 1)/factorial(i), (i, 0, n)) == {SERIES} - x**n/factorial(n)"


def with_remainder(remainder: str, sign: int, side: int = 1) -> Script:
    """sign*(S + remainder - exp(x)) >= 0, since that over exp(x) grows as x leaves 0 to this side."""

    def slope(work: Work, goal: Term) -> Theorem:
        return work.sum(goal, (f"{sign * side}*exp(-x)", work.show(_SLOPE)))

    def prove(work: Work, goal: Term) -> Theorem:
        ends = ("0", "x")[::side]
        growth = work.rises(f"{sign * side}*exp(-x)*({SERIES} + {remainder})", "x", *ends, slope=slope)
        at_zero = work.show("Sum(0**i/factorial(i), (i, 0, n)) == 1")
        return work.sum(goal, ("exp(x)", growth), (f"{sign}*exp(x)", at_zero))

    return script(prove)
