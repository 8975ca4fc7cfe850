"""Follow the user's hints."""

from __future__ import annotations

from ..kernel.terms import Term
from ..kernel.theorem import Theorem
from .context import Context
from .outcome import Hints


def prove(ctx: Context, goal: Term, hints: Hints, depth: int) -> Theorem:
    return ctx.need(goal, depth)
