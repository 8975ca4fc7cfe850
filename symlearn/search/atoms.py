"""What is known of an atom from its kind: signs, ranges and defining relations."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ..kernel.analysis import evaluate, monotone, monotone_conditions
from ..kernel.arithmetic import combine
from ..kernel.binding import body_at, fresh
from ..kernel.logic import generalise, logic
from ..kernel.terms import ONE, ZERO, Operand, Term, call
from ..kernel.theorem import Theorem
from . import quantifiers
from .derived import Later, Once, Stated, adding, law, law_at, times, using
from .discrete import quick
from .facts import Fact
from .forms import radicals
from .forms.piecewise import branch_bound, branches
from .forms.polynomials import Poly
from .stops import Stuck

if TYPE_CHECKING:
    from .context import Context


def about(ctx: Context, atom: Term) -> list[Fact]:
    def collect() -> list[Fact]:
        facts = []
        for relation, proof in _relations(ctx, atom):
            with suppress(Stuck):
                facts.append(ctx.fact(relation, proof))
        if atom.op in ("pow", "abs") and (defining := radicals.defining_relation(ctx, atom)):
            facts.append(_defining_fact(atom, *defining))
        return [fact for fact in facts if fact.poly.constant is None]

    try:
        return ctx.remember(("about", atom), collect) if atom.op != "var" else []
    except Stuck:
        return []


def _defining_fact(atom: Term, q: int, value: Poly, proof: Later) -> Fact:
    poly = Poly.atom(atom, q) - value
    return Fact(poly, "==", Once(lambda: adding(call("==", poly.term, 0), proof())))


def _law(ctx: Context, name: str, **values: Operand) -> Iterator[Stated]:
    if proof := ctx.law_if_known(name, **values):
        yield law_at(name, **values)[1], proof


def _against(ctx: Context, function: str, u: Term, point: Term) -> Iterator[Stated]:
    """An increasing function lies on the side of its value at the point on which its argument lies."""
    for suffix in ("lt", "le"):
        for a, b in ((point, u), (u, point)):
            for found in _law(ctx, f"{function}_{suffix}", a=a, b=b):
                yield found
                return


def _relations(ctx: Context, atom: Term) -> Iterator[Stated]:
    u = atom.args[0] if atom.args else ZERO
    match atom.op:
        case "exp" if atom.free:
            yield from _against(ctx, "exp", u, ZERO)
        case "log" if atom.free:
            yield from _against(ctx, "log", u, ONE)
        case "pow" if radicals.degree(atom) and ctx.holds(call(">", u, 0)):
            yield call(">", atom, 0), partial(_positive_power, ctx, atom)
        case "pow":
            yield from _law(ctx, "power_nonnegative", a=u, b=atom.args[1])
        case "abs" | "max" | "min":
            yield from _piecewise(ctx, atom)
        case "floor":
            yield from _law(ctx, "floor_below", a=u)
            yield from _law(ctx, "floor_above", a=u)
        case "factorial":
            yield from _law(ctx, "factorial_positive", n=u)
        case "binomial":
            yield from _binomial(ctx, atom)
        case "Sum" | "Product" | "Max":
            yield from quick.relations(ctx, atom)
        case "sin" | "cos":
            yield from _law(ctx, "pythagoras", a=u)
            if atom.op == "sin":
                yield from _law(ctx, "sin_positive", a=u)
            for end in (1 - atom, 1 + atom):
                yield call(">=", end, 0), partial(_within_one, atom, end)
        case "apply":
            yield from (stated for stated in quantifiers.about(ctx, atom) if stated[0].op != "Int")
        case "atan":
            yield from _law(ctx, "atan_above", a=u)
            yield from _law(ctx, "atan_below", a=u)
            if positive := ctx.holds(call(">", u, 0)):
                yield call(">", atom, 0), partial(_positive_atan, u, positive)


def _piecewise(ctx: Context, atom: Term) -> Iterator[Stated]:
    values = branches(atom)
    for value in values:
        yield call("<=" if atom.op == "min" else ">=", atom, value), partial(branch_bound, atom, value)
    if atom.op == "abs":
        signs = [">" if ctx.holds(call("!=", values[0], 0)) else ">="]
    else:
        signs = [op for op in (">", "<", ">=", "<=") if all(ctx.holds(call(op, value, 0)) for value in values)]
    if signs:
        relation = call(signs[0], atom, 0)
        yield relation, partial(ctx.split, call(">=", *values), relation, 0)


def _positive_power(ctx: Context, atom: Term) -> Theorem:
    equation = ctx.law("power", a=atom.args[0], b=atom.args[1])
    return adding(call(">", atom, 0), equation, law("exp_positive", a=equation.conclusion.args[1].args[0]))


def _positive_atan(u: Term, positive: Later) -> Theorem:
    """atan rises from atan(0) = 0, with slope 1/(1 + x**2)."""
    x = fresh("x", u)
    f, slope = call("atan", x), 1 + x**2
    above = combine(call(">", slope, 0), [times(), times(root=x)], [])
    rising = combine(call("<", 0, 1 / slope), [times((above, -1))], [])
    _, continuous, smooth = monotone_conditions(f, x, ZERO, u, "<")
    lemmas = [generalise(x, logic(body_at(condition, x), [rising])) for condition in (continuous, smooth)]
    rise = using(monotone(f, x, ZERO, u, "<"), [*lemmas, adding(call("<", 0, u), positive())])
    return adding(call(">", call("atan", u), 0), rise, evaluate(call(">=", call("atan", 0), 0), 64))


def _within_one(atom: Term, end: Term) -> Theorem:
    """2*(1 - sin) = (1 - sin)**2 + cos**2."""
    other = call("cos" if atom.op == "sin" else "sin", atom.args[0])
    squares = [times(weight=ONE / 2, root=root) for root in (end, other)]
    return combine(call(">=", end, 0), [*squares, times(law("pythagoras", a=atom.args[0]), weight=-ONE / 2)], [])


def _binomial(ctx: Context, atom: Term) -> Iterator[Stated]:
    n, k = atom.args
    if inside := ctx.law_if_known("binomial", n=n, k=k):

        def positive() -> Theorem:
            equation = inside()
            above = adding(call(">", atom, 0), equation, ctx.require(call(">", equation.conclusion.args[1], 0))())
            return ctx.law("integer_gap", above, a=atom)

        yield call(">=", atom, 1), positive
    else:
        yield from _law(ctx, "binomial_nonnegative", n=n, k=k)
