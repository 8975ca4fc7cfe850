"""Put something else for a discrete atom: an equal term, or a new variable."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from ...kernel.binding import fresh
from ...kernel.logic import instantiate, rewrite
from ...kernel.terms import Term, call
from ...kernel.theorem import Theorem
from .. import atoms
from ..derived import Later, ready, replaced, using_sources
from ..goal import Attempt, Goal
from .shapes import COUNTING, discrete_parts, sequence_values

_FUNCTIONS = ("exp", "log", "pow")


def by_equations(goal: Goal, equations: Sequence[Theorem], sentence: str, *terms: Term) -> Theorem:
    """Rewrite the goal from left to right."""
    rewritten = replaced(goal.formula, [(e.conclusion.args[0], e.conclusion.args[1]) for e in equations])
    theorem = rewrite(goal.formula, goal.need(rewritten), equations)
    return goal.say(theorem, sentence, *terms, then=rewritten)


def by_naming(goal: Goal, parts: Sequence[Term], extra: Sequence[Theorem] = (), stem: str = "u") -> Theorem:
    """Forget all about these terms but their facts, and the extra ones."""
    ctx = goal.ctx
    known: dict[Term, Later] = {theorem.conclusion: ready(theorem) for theorem in extra}
    names: dict[Term, Term] = {}
    for part in parts:
        names[part] = fresh(stem, goal.formula, *parts, *ctx.formulas, *known, *names.values())
        known |= {fact.formula: fact.proof for fact in atoms.about(ctx, part)}
        if whole := ctx.holds(call("Int", part)):
            known[call("Int", part)] = whole
        if part.op == "log" and (sign := ctx.side(call(">=", part, 0))):
            known[call(">=", part, 0)] = sign
    goal_there, *formulas = (replaced(f, list(names.items())) for f in (goal.formula, *ctx.formulas, *known))
    theorem = instantiate(ctx.under(formulas, goal_there, goal.depth), [(u, part) for part, u in names.items()])
    return ctx.say_named(using_sources(theorem, known), {u: part for part, u in names.items()})


def _opaque(goal: Goal) -> list[Term]:
    values = [value for value in sequence_values(goal.poly.term) if not value.loose]
    return [*[atom for atom in discrete_parts(goal.poly.term, COUNTING) if atom.free], *values]


def as_variables(goal: Goal) -> Iterator[Attempt]:
    """With a name for each count, the methods for real variables apply."""
    if discrete_parts(goal.poly.term, COUNTING) and (parts := _opaque(goal)):
        yield partial(by_naming, goal, parts)


def of_sequences(goal: Goal) -> Iterator[Attempt]:
    """The same, for the terms of a sequence that stand inside a function, as they do in the step of an induction."""
    if any(not t.loose for atom in goal.poly.atoms if atom.op in _FUNCTIONS for t in sequence_values(atom)):
        yield partial(by_naming, goal, _opaque(goal))


def of_known_counts(goal: Goal) -> Iterator[Attempt]:
    """What the hypotheses say of a count is likely to be all that the goal needs."""
    for atom in reversed(discrete_parts(goal.poly.term, COUNTING)):
        if atom.free and any(atom in discrete_parts(fact.poly.term) for fact in goal.ctx.facts):
            yield partial(by_naming, goal, [atom])
            return
