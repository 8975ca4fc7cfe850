"""Ask search for a theorem."""

from __future__ import annotations

from typing import Any

from ...kernel.claim import Claim
from ...kernel.errors import SymlearnError
from ...kernel.theorem import Theorem
from ...proof.proving import prove
from ...proof.result import Result, proved_theorem


class Unsolved(SymlearnError):
    """No answer was proved. That does not say that there is none."""


class NotShown(Unsolved):
    """A claim that an answer needs is refuted, or unknown."""

    def __init__(self, result: Result) -> None:
        super().__init__(f"a step is {result.status}\n{result}")
        self.result = result


def decided(claim: Claim, timeout: float, **hints: Any) -> Result:
    return prove(claim.goal, claim.given, claim.integers, functions=claim.functions, timeout=timeout, **hints)


def theorem_of(result: Result) -> Theorem:
    if not result:
        raise NotShown(result)
    return proved_theorem(result)
