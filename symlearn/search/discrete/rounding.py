"""Floors, parity, and the room that whole numbers leave: an integer above -1 is at least 0."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.arithmetic import combine, integer
from ...kernel.logic import assume, rewrite
from ...kernel.terms import ONE, Term, call, subterms
from ...kernel.theorem import Theorem
from ..derived import adding, by_cases, law, opposite, times
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal
from ..integers import rounded_down
from .replacing import by_naming
from .shapes import discrete_parts

MAX_DIVISOR = 4
MINUS_ONE = Poly.of(-1).term


def _by_floor(goal: Goal, u: Term) -> Theorem:
    """The bounds are given as written, for the floor may be one that the normal form would move."""
    return by_naming(goal, [call("floor", u)], [law(name, a=u) for name in ("floor_below", "floor_above")], "q")


def of_floors(goal: Goal) -> Iterator[Attempt]:
    """A floor becomes an integer variable between its bounds. Where it divides by a number, a remainder is left."""
    floors = discrete_parts(goal.poly.term, ("floor",))
    floors = floors or [atom for fact in goal.ctx.facts for atom in discrete_parts(fact.poly.term, ("floor",))]
    if floors:
        yield partial(_by_floor, goal, _deciding_quotient(goal, floors[0].args[0]))


def _deciding_quotient(goal: Goal, u: Term) -> Term:
    """For a polynomial of integers over a small number c, the remainders of its variables by c decide its floor."""
    form = goal.ctx.normal(u).frac
    divisor = int(form.top.content.q)
    if not form.bottom and 1 < divisor <= MAX_DIVISOR and all(map(goal.ctx.is_integer, form.top.atoms)):
        for x in form.top.atoms:
            named = any(x in fact.poly.atoms and len(fact.poly.atoms) > 1 for fact in goal.ctx.facts)
            if form.top.degree(x) > 1 and not named:
                return x / divisor
    return u


def of_parity(goal: Goal) -> Iterator[Attempt]:
    """For (-1)**n, name the half of n."""
    for atom in goal.poly.atoms:
        if atom.op == "pow" and atom.args[0] is MINUS_ONE:
            whole = [x for x in subterms(atom.args[1]) if x.op == "var" and goal.ctx.is_integer(x)]
            if whole and goal.ctx.holds(call("Int", atom.args[1])):
                yield partial(_even_or_odd, goal, atom.args[1])
                return


def _even_or_odd(goal: Goal, n: Term) -> Theorem:
    ctx, half = goal.ctx, call("floor", n / 2)
    rest = n - 2 * half
    integers = [ctx.require(call("Int", n))(), law("floor_integer", a=n / 2)]
    at_least = combine(call(">=", rest, 0), [times(law("floor_below", a=n / 2), weight=2)], [])
    under_two = combine(call(">", 1 - rest + 1, 0), [times(law("floor_above", a=n / 2), weight=2)], [])
    positive = call(">", rest, 0)
    one = law("integer_gap", integer(rest, integers), assume(positive), a=rest)
    at_most = adding(call("<=", rest, 1), rounded_down(1 - rest, under_two, integers))
    cases = []
    for case, value, halved, wanted, name in (
        (positive, law("antisymmetry", at_most, one, a=rest, b=1), (n + 1) / 2, half + 1, "odd"),
        (
            opposite(positive),
            law("antisymmetry", assume(opposite(positive)), at_least, a=rest, b=0),
            n / 2,
            half,
            "even",
        ),
    ):
        same = combine(call("==", halved, wanted), [times(value, weight=ONE / 2)], [])
        whole = rewrite(call("Int", halved), integer(wanted, integers), [same])
        cases.append(
            (case, ctx.say(ctx.given([whole], goal.formula, goal.depth), f"Case {{}} {name}.", n, heading=True))
        )
    return by_cases(goal.formula, cases)


def with_room(goal: Goal) -> Iterator[Attempt]:
    """The gap is an integer, so it is enough that it be above -1; that helps where a fact is not about integers."""
    ctx = goal.ctx
    whole = ctx.holds(call("Int", goal.poly.term)) if goal.sign == ">=" and ctx.others else None
    if whole and any(not ctx.holds(call("Int", fact.poly.term)) for fact in ctx.facts):

        def proof() -> Theorem:
            above = goal.need(call(">", goal.poly.term + 1, 0))
            theorem = rounded_down(goal.poly.term, above, [whole()])
            return goal.say(theorem, "Both sides are integers.", then=above.conclusion)

        yield proof
