"""Prove a formula in a context: take the connectives apart, normalise, and try the methods in turn."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ..kernel.logic import logic
from ..kernel.terms import FALSE, RELATIONS, Term
from ..kernel.theorem import Theorem
from . import connectives, narrowing, quantifiers, strategy
from .constants import evaluated, truth
from .context import Context
from .forms.polynomials import Poly, factor
from .goal import Attempt, Goal
from .methods import cases, enclosure, naming
from .stops import OutOfSteps, OutOfTime, Stuck
from .wording import NORMAL_FORM

MAX_NESTING = 90
PRECISIONS = (128, 1_024, 8_192)
SMALL = 16  # the size of a relation that is worth a quick look before its context is narrowed


def prove(ctx: Context, formula: Term, depth: int) -> Theorem | None:
    session = ctx.session
    if known := ctx.recall(formula):
        return known
    before = ctx.failed.get(formula, -1)
    if before >= depth or session.nesting >= MAX_NESTING:
        return None
    if ctx.postponed.get(formula) == (session.round, depth):
        session.cut_short += 1
        return None
    session.spend(0.3)
    ctx.failed[formula] = depth  # which also ends a circle
    session.nesting += 1
    cut_short = session.cut_short
    try:
        theorem = session.first(_attempts(ctx, formula, depth))
    except (OutOfSteps, OutOfTime):
        ctx.failed[formula] = before
        raise
    finally:
        session.nesting -= 1
    if theorem is None and session.cut_short > cut_short:  # a later round, with more steps, may take it up again
        ctx.failed[formula], ctx.postponed[formula] = before, (session.round, depth)
    if theorem is not None:
        if theorem.conclusion is not formula or not theorem.hypotheses <= ctx.assumed:
            session.faults.append(f"a method proved {theorem} in place of {formula}")
            return None
        session.theorems.setdefault(formula, []).append(theorem)
    return theorem


def _attempts(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    if absurd := ctx.others.get(FALSE):
        yield lambda: logic(formula, [absurd()])
    if formula is not FALSE and not ctx.samples.size:
        yield lambda: logic(formula, [ctx.need(FALSE, depth)])
    if formula.op in (*RELATIONS, "Int", "holds", "or"):
        if quantifiers.generals(ctx) and (quick := ctx.holds(formula)):
            yield quick
        yield from quantifiers.attempts(ctx, formula, depth)
    if formula.op in RELATIONS:
        yield from _relation(ctx, formula, depth)
    else:
        yield from connectives.attempts(ctx, formula, depth)


def _relation(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    if not formula.free:
        yield from _closed(ctx, formula)
    if not ctx.samples.supports(formula):
        return
    if formula.size < SMALL and (quick := ctx.holds(formula)):
        yield quick
    if narrowed := narrowing.attempt(ctx, formula, depth):
        yield narrowed
        return
    if quick := ctx.holds(formula):
        yield quick
    yield from enclosure.on_box(ctx, formula, depth)
    yield from naming.of_repeats(ctx, formula, depth)
    try:
        reduced = ctx.reduce(formula)
    except Stuck:
        yield from cases.as_written(ctx, formula, depth)
        return
    if reduced.sign in (">", "!=") and _vanishes_at_an_edge(ctx, reduced.poly):
        return
    if reduced.formula is not formula:
        ctx.blamed[formula] = ctx, reduced.formula, ()
        yield lambda: ctx.say(reduced.backward(ctx.need(reduced.formula, depth)), NORMAL_FORM, then=reduced.formula)
    elif formula.op == "!=":
        yield from connectives.differs(ctx, formula, depth)
    else:
        yield from strategy.attempts(Goal(ctx, reduced.poly, reduced.sign, depth))


def _vanishes_at_an_edge(ctx: Context, poly: Poly) -> bool:
    """Whether a factor is a weak fact that the samples show to be an equality somewhere."""
    weak = {fact.poly for fact in ctx.facts if fact.sign == ">=" and all(a.op == "var" for a in fact.poly.atoms)}
    edges = [part for part, _ in factor(poly).factors if part in weak or -part in weak]
    return any(not (below | above).all() for below, above in map(ctx.samples.signs, edges))


def _closed(ctx: Context, formula: Term) -> Iterator[Attempt]:
    for precision in PRECISIONS:
        found = truth(formula, precision)
        if found and (theorem := evaluated(formula, precision)):
            yield partial(ctx.say, theorem, "Evaluate, exactly or with rigorous error bounds.")
        if found is False:
            raise Stuck
        if quick := ctx.holds(formula):  # an exact tie, perhaps
            yield quick
