"""Decide one claim."""

from __future__ import annotations

from ..kernel.analysis import evaluate
from ..kernel.claim import Claim
from ..kernel.errors import Rejected
from .outcome import Hints, Open, Outcome, Proof


def decide(claim: Claim, hints: Hints, seconds: float) -> Outcome:
    """Budgets count steps, so the outcome repeats; the time limit only cuts the search short."""
    try:
        return Proof(evaluate(claim.conclusion, 256))
    except Rejected:
        return Open(claim.written_goal)
