"""A value or a bound for a discrete atom: whether it is worth trying, and how it is put into the goal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ...kernel.terms import Term, call, subterms
from ...kernel.theorem import Theorem
from ..derived import Later, adding, opposite, replaced
from ..goal import Attempt, Goal
from ..methods.bounding import bound_from, by_bounds
from ..numerics.states import HOLDS_IF_TIED
from ..outcome import Move
from ..sampling import Samples
from ..stops import Stuck
from ..wording import NORMAL_FORM, Note
from .replacing import by_equations, by_naming
from .shapes import discrete_parts


class Estimate(NamedTuple):
    """`atom op value`, with op one of <=, >= and ==. The reason ends the sentence that reports its use."""

    atom: Term
    op: str
    value: Term
    proof: Later
    reason: str
    guards: tuple[Term, ...] = ()  # where one does not follow from the hypotheses, it is made a case

    @property
    def relation(self) -> Term:
        return call(self.op, self.atom, self.value)


def wanted_bounds(goal: Goal, atom: Term) -> list[str]:
    """The kinds of estimate that can serve, by the way in which the gap moves with the atom."""
    if goal.sign == "==":
        return ["=="]
    linear = goal.poly.linear_in(atom) if _stands_alone(goal, atom) else None
    change = (
        linear[0].term if linear else replaced(goal.poly.term, [(atom, atom + call("abs", atom) / 8)]) - goal.poly.term
    )
    negative, positive = goal.ctx.samples.signs(change)
    return ["==", *["<="] * (not positive.any()), *[">="] * (not negative.any())]


def _stands_alone(goal: Goal, atom: Term) -> bool:
    return not any(atom in discrete_parts(other) for other in goal.poly.atoms if other is not atom)


def remainder(goal: Goal, estimate: Estimate) -> Term:
    return replaced(goal.poly.term, [(estimate.atom, estimate.value)])


def _where_guarded(goal: Goal, estimate: Estimate) -> Samples:
    samples = goal.ctx.samples
    for guard in estimate.guards:
        if not samples.supports(guard):
            samples = samples.where(samples.state(guard) >= HOLDS_IF_TIED)
    return samples


def is_promising(goal: Goal, estimate: Estimate) -> bool:
    samples = _where_guarded(goal, estimate)
    left = goal.about(remainder(goal, estimate))
    return 8 * samples.size >= goal.ctx.samples.size and samples.supports(left) and samples.supports(estimate.relation)


def is_exact(goal: Goal, estimate: Estimate) -> bool:
    """Whether it loses nothing, or is the goal itself."""
    return estimate.op == "==" or _where_guarded(goal, estimate).vanishes(remainder(goal, estimate))


def needs_cases(goal: Goal, estimate: Estimate) -> bool:
    return not all(map(goal.ctx.samples.supports, estimate.guards))


def simplest_first(goal: Goal, estimates: Sequence[Estimate]) -> list[Estimate]:
    """By what each leaves to show: one that needs no cases, and then one that cancels with the rest of the goal."""

    def rank(estimate: Estimate) -> tuple[bool, int]:
        left = goal.about(remainder(goal, estimate))
        if needs_cases(goal, estimate):
            return True, 0
        with suppress(Stuck):
            return False, len(goal.ctx.reduce(left).poly.atoms)
        return True, 0

    return sorted(estimates, key=rank) if len(estimates) > 1 else list(estimates)


def best_first(goal: Goal, estimates: Iterable[Estimate], limit: int) -> Iterator[Attempt]:
    """Those that the samples allow; first any that loses nothing."""
    found = [estimate for estimate in estimates if is_promising(goal, estimate)]
    found.sort(key=lambda estimate: not is_exact(goal, estimate))
    yield from (partial(by_estimate, goal, estimate) for estimate in found[:limit])


def by_estimate(goal: Goal, estimate: Estimate) -> Theorem:
    ctx, atom = goal.ctx, estimate.atom
    sentence = f"Use {{}}, {estimate.reason}."
    for guard in estimate.guards:
        if not ctx.side(guard):
            if not guard.free or ctx.holds(opposite(guard)):
                raise Stuck
            return ctx.split(ctx.reduce(guard).formula, goal.formula, goal.depth)
    theorem = estimate.proof()
    if estimate.op == "==":
        return by_equations(goal, [theorem], sentence, estimate.relation)
    logarithm = call("log", atom)
    if _stands_alone(goal, atom):
        proof = _through(goal, atom, theorem)
    elif atom not in subterms(replaced(goal.poly.term, [(logarithm, call("log", 2))])):
        small, large = (atom, estimate.value) if estimate.op == "<=" else (estimate.value, atom)
        ordered = adding(call("<=", small, large), theorem)
        logs = ctx.law("log_le", ordered, a=small, b=large)
        nested = any(logarithm in subterms(other) for other in goal.poly.atoms if other is not logarithm)
        proof = by_naming(goal, [logarithm], [logs]) if nested else _through(goal, logarithm, logs)
    else:
        proof = by_naming(goal, [atom], [theorem])
    return goal.say(proof, sentence, estimate.relation)


def _through(goal: Goal, atom: Term, theorem: Theorem) -> Theorem:
    fact = goal.ctx.fact(theorem.conclusion, lambda: theorem)
    bound = bound_from(goal, fact, atom)
    if bound is None:
        raise Stuck
    proof = by_bounds(goal, [bound])
    notes = goal.ctx.session.notes  # the caller names the bound, so only what is left of the goal is shown here
    notes[proof] = Note(Move(NORMAL_FORM, formula=notes[proof].move.formula), heading=False)
    return proof
