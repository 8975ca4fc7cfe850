"""One step's problem, in the form in which search and its workers take a claim."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...kernel.claim import Claim
from ...kernel.printer import show
from ...kernel.signature import Signature
from ...kernel.terms import Term, variables


class Sequent(Claim):
    """Its formulas stand as they are: their conditions of definedness are already among them."""

    def __init__(self, goal: Term, hypotheses: Sequence[Term], functions: Mapping[str, str]) -> None:
        self.written_goal = self.conclusion = goal
        self.written_given = self.hypotheses = tuple(hypotheses)
        self.goal, self.given, self.integers = show(goal), tuple(map(show, hypotheses)), ()
        self.functions, self.signature = dict(functions), Signature(functions)
        self.variables = tuple(variables(goal, *hypotheses))
        self.cites, self.cited = (), {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Sequent, (self.conclusion, self.hypotheses, self.functions)
