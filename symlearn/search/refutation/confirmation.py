"""Have the kernel establish that a claim fails at a point: by evaluation, and at exact ties by proof."""

from __future__ import annotations

from collections.abc import Callable

from ...kernel.analysis import evaluate
from ...kernel.arithmetic import combine
from ...kernel.errors import Rejected
from ...kernel.evaluation import working_precision
from ...kernel.logic import logic
from ...kernel.terms import RELATIONS, Term
from ...kernel.theorem import Theorem
from ..derived import opposite
from ..numerics.states import HOLDS, UNKNOWN
from .points import Judge, Verdict


class Confirmer:
    def __init__(self, judge: Judge, prove_closed: Callable[[Term], Theorem | None]) -> None:
        self.judge, self.prove_closed = judge, prove_closed
        self.attempts = 0  # how many more calls of the prover may fail
        self.proved: dict[Term, Theorem | None] = {}

    def theorem(self, failure: Term, verdict: Verdict) -> Theorem | None:
        """|- failure, a formula without variables."""
        if verdict.broken == HOLDS:
            for bits in (verdict.bits, 4 * verdict.bits):
                if theorem := _accepted(evaluate, failure, bits):
                    return theorem
        premises = self._premises(failure, True, verdict.bits)
        return None if premises is None else _accepted(logic, failure, premises)

    def _state(self, formula: Term, truth: bool, bits: int) -> int:
        with working_precision(bits):
            state = self.judge.balls({}, bits).state(formula)
        return state if truth else HOLDS - state

    def _premises(self, formula: Term, truth: bool, bits: int) -> list[Theorem] | None:
        """Theorems from which logic alone gives the formula this truth value."""
        op, args = formula.op, formula.args
        if op == "not":
            return self._premises(args[0], not truth, bits)
        if op not in ("and", "or", "implies"):
            theorem = self._atom(formula, truth, bits)
            return None if theorem is None else [theorem]
        parts = [(arg, truth != (op == "implies" and i == 0)) for i, arg in enumerate(args)]
        if (op == "and") == truth:
            premises: list[Theorem] = []
            for part in parts:
                found = self._premises(*part, bits)
                if found is None:
                    return None
                premises += found
            return premises
        states = {part: self._state(*part, bits) for part in parts}
        for part in sorted(states, key=lambda part: -states[part]):
            if states[part] > UNKNOWN and (found := self._premises(*part, bits)) is not None:
                return found
        return None

    def _atom(self, formula: Term, truth: bool, bits: int) -> Theorem | None:
        relation = formula if truth else opposite(formula)
        if formula.op not in RELATIONS:
            return _accepted(evaluate, relation, bits)
        theorem = _accepted(evaluate, relation, bits) or _accepted(combine, relation, [], [])
        if theorem is None and relation not in self.proved and self.attempts > 0 and not self.judge.budget.expired():
            self.proved[relation] = self.prove_closed(relation)
            self.attempts -= self.proved[relation] is None
        return theorem or self.proved.get(relation)


def _accepted(rule: Callable[..., Theorem], *arguments: object) -> Theorem | None:
    try:
        return rule(*arguments)
    except Rejected:
        return None
