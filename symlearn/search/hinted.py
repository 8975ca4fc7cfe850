"""Follow the user's hints: take the lemmas, prove the steps, split the cases, substitute, and induct."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..kernel.binding import fresh, substitute
from ..kernel.definedness import meaning
from ..kernel.logic import assume, discharge, generalise, instantiate, logic
from ..kernel.terms import Term, all_of, call, variables
from ..kernel.theorem import Theorem
from . import hypotheses
from .context import Context
from .derived import by_cases, opposite, replaced, using
from .discrete.recurrences import induct_on
from .narrowing import in_new_variables
from .numerics.solving import solve
from .outcome import Hints, LemmaUse
from .stops import Stuck
from .wording import CASE


def prove(ctx: Context, goal: Term, hints: Hints, depth: int) -> Theorem:
    if hints.lemmas:
        lemmas = [_as_hypothesis(ctx, goal, use) for use in hints.lemmas]
        return _with(ctx, lemmas, goal, replace(hints, lemmas=()), depth)
    if hints.steps:
        step = _in_old_variables(ctx, goal, hints.steps[0], hints.substitutions)
        ctx.blamed[goal] = ctx, meaning(step), ()
        shown = ctx.say(ctx.need(meaning(step), depth), "First, {}.", step, heading=True)
        del ctx.blamed[goal]
        return _with(ctx, [shown], goal, replace(hints, steps=hints.steps[1:]), depth)
    if hints.cases:
        case = _in_old_variables(ctx, goal, hints.cases[0], hints.substitutions)
        rest = replace(hints, cases=hints.cases[1:])
        proofs = [(c, _with(ctx, [assume(c)], goal, rest, depth, (c,))) for c in (case, opposite(case))]
        return by_cases(goal, [(c, ctx.say(proof, CASE, c, heading=True)) for c, proof in proofs])
    if hints.substitutions:
        return _substituted(ctx, goal, hints, depth)
    if hints.induct is not None:
        with ctx.session.trying():
            return induct_on(ctx, goal, hints.induct, depth)
    return ctx.need(goal, depth)


def _with(
    ctx: Context, theorems: Sequence[Theorem], goal: Term, hints: Hints, depth: int, case: tuple[Term, ...] = ()
) -> Theorem:
    entry = hypotheses.enter(ctx.session, [*ctx.formulas, *[theorem.conclusion for theorem in theorems]])
    if entry.ctx is not ctx:
        ctx.blamed[goal] = entry.ctx, goal, case
    return using(entry.lift(prove(entry.ctx, goal, hints, depth)), theorems)


def _as_hypothesis(ctx: Context, goal: Term, use: LemmaUse) -> Theorem:
    """The lemma at the given values, for all values of its other variables."""
    parts = sorted(use.theorem.hypotheses, key=lambda formula: (formula.size, formula.key))
    names: dict[Term, Term] = {}
    for x in variables(use.theorem.conclusion, *parts):
        if x not in use.values:
            names[x] = fresh(x.data, goal, *ctx.formulas, *use.values.values(), *names.values())
    table = {**names, **use.values}
    theorem = instantiate(use.theorem, list(table.items()))
    guards = [guard for guard in (substitute(part, table) for part in parts) if guard not in ctx.assumed]
    condition = all_of(*guards)
    if guards:
        theorem = discharge(condition, using(theorem, [logic(guard, [assume(condition)]) for guard in guards]))
    for x in reversed(names.values() or [fresh("x", theorem.conclusion, *ctx.formulas)]):
        theorem = generalise(x, theorem)
    ctx.session.names[theorem.conclusion] = use.name
    ctx.session.asides.add(theorem)
    return theorem


def _solved(ctx: Context, goal: Term, equation: Term) -> tuple[Term, list[Term]]:
    """The equation's new variable, and its possible values."""
    known = goal.free.union(*[formula.free for formula in ctx.formulas])
    u = next((x for x in variables(equation) if x.data not in known), None)
    if u is None:
        raise Stuck
    return u, [root.value for root in solve(equation.args[0], equation.args[1], u)]


def _in_old_variables(ctx: Context, goal: Term, formula: Term, equations: Sequence[Term]) -> Term:
    for equation in reversed(equations):
        u, values = _solved(ctx, goal, equation)
        formula = substitute(formula, {u: values[0]}) if values else formula
    return formula


def _substituted(ctx: Context, goal: Term, hints: Hints, depth: int) -> Theorem:
    equation, rest = hints.substitutions[0], replace(hints, substitutions=hints.substitutions[1:])
    left, right = equation.args
    u, values = _solved(ctx, goal, equation)
    for value in values:
        signs = [call(op, u, 0) for op in (">", "<", ">=", "<=") if ctx.side(call(op, value, 0))][:1]
        for x in (x for x in variables(equation) if x is not u):
            for root in solve(left, right, x):
                with ctx.session.trying():
                    then = partial(prove, hints=rest, depth=depth)
                    theorem = in_new_variables(ctx, goal, then, {x: root.value}, {u: value}, signs)
                    return ctx.say(theorem, "Let {}.", equation)
        with ctx.session.trying():  # no variable can be solved for, so u only names the subterm
            named = [replaced(formula, [(value, u)]) for formula in (goal, *ctx.formulas)]
            entry = hypotheses.enter(ctx.session, [*named[1:], *signs])
            theorem = instantiate(entry.lift(prove(entry.ctx, named[0], rest, depth)), [(u, value)])
            return ctx.say(ctx.guarded(theorem), "Let {}.", equation)
    return prove(ctx, goal, rest, depth)
