"""Goals that are not an order or an equation: and, or, not, implies, quantifiers, != and False."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ..kernel.arithmetic import combine
from ..kernel.binding import bind, body_at, fresh
from ..kernel.logic import assume, discharge, generalise, logic, specialise
from ..kernel.terms import FALSE, RELATIONS, Term, call, num, variables
from ..kernel.theorem import Theorem
from . import combination, narrowing
from .context import Context
from .derived import opposite, refuting, times
from .forms.polynomials import NIL
from .goal import Attempt
from .methods import cases, contraposition
from .stops import Stuck


def attempts(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    if formula.op != "and" and (quick := ctx.holds(formula)):
        yield quick
    if (formula is FALSE or formula.op == "Int") and (narrowed := narrowing.by_equality(ctx, formula, depth)):
        yield narrowed
    elif formula is FALSE:
        yield from _contradiction(ctx, depth)
    elif formula.op == "and":
        yield partial(_each, ctx, formula, depth)
    elif formula.op == "or":
        yield from _one_of(ctx, formula, depth)
    elif formula.op == "implies":
        yield partial(_implication, ctx, formula, depth)
    elif formula.op == "ForAll":
        yield partial(_for_all, ctx, formula, depth)
    elif formula.op == "Exists":
        witnesses = [*variables(formula), num(0), num(1), *[x + 1 for x in variables(formula)]]
        yield from (partial(_exists, ctx, formula, witness, depth) for witness in witnesses)
    elif formula.op == "not" and formula.args[0].op in RELATIONS:
        yield lambda: logic(formula, [ctx.need(opposite(formula.args[0]), depth)])
    elif formula.op == "not":
        yield partial(_absurd_otherwise, ctx, formula, depth)
    else:
        yield from cases.as_written(ctx, formula, depth)


def _each(ctx: Context, formula: Term, depth: int) -> Theorem:
    """In order, since the conditions of definedness come first and later parts rely on them."""
    proofs = []
    for part in formula.args:
        ctx.blamed[formula] = ctx, part, ()
        proofs.append(ctx.need(part, depth))
    return logic(formula, proofs)


def _one_of(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    def by(option: Term, denied: list[Term]) -> Theorem:
        if not denied:
            return logic(formula, [ctx.need(option, depth)])
        rest = opposite(call("or", *denied)) if len(denied) > 1 else opposite(denied[0])
        return logic(formula, [discharge(rest, ctx.case(rest, option, depth))])

    yield from (partial(by, option, []) for option in formula.args if ctx.samples.supports(option))
    for option in reversed(formula.args):
        yield partial(by, option, [other for other in formula.args if other is not option])


def _implication(ctx: Context, formula: Term, depth: int) -> Theorem:
    condition, consequence = formula.args
    return discharge(condition, ctx.given([assume(condition)], consequence, depth))


def _for_all(ctx: Context, formula: Term, depth: int) -> Theorem:
    x = fresh("i", formula, *ctx.formulas)
    return generalise(x, ctx.need(body_at(formula, x), depth))


def _exists(ctx: Context, formula: Term, witness: Term, depth: int) -> Theorem:
    instance = ctx.need(body_at(formula, witness), depth)
    x = fresh("x", formula)
    never = bind("ForAll", x, call("not", body_at(formula, x)))
    return logic(formula, [discharge(never, specialise(assume(never), witness)), instance])


def _absurd_otherwise(ctx: Context, formula: Term, depth: int) -> Theorem:
    denial = opposite(formula)
    proof = refuting(denial, ctx.given([assume(denial)], FALSE, depth))
    return ctx.say(
        proof if proof.conclusion is formula else logic(formula, [proof]), "Suppose instead that {}.", denial
    )


def differs(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    """p != 0."""
    p = formula.args[0]
    if direction := ctx.samples.direction(p):
        yield lambda: combine(formula, [times(ctx.need(call(">", p if direction > 0 else -p, 0), depth))], [])
    yield from cases.apart(ctx, formula, depth)
    yield partial(_absurd_otherwise, ctx, formula, depth)


def _contradiction(ctx: Context, depth: int) -> Iterator[Attempt]:
    if ctx.samples.size:
        raise Stuck
    for effort in range(min(depth + 2, 3)):
        if found := combination.find(ctx, NIL, True, effort):
            yield lambda: ctx.say(found(), "The hypotheses contradict each other.")  # noqa: B023
    yield from contraposition.against_one_fact(ctx, FALSE, depth)
    yield from cases.of_hypotheses(ctx, FALSE, depth)
    yield from cases.apart(ctx, FALSE, depth)
