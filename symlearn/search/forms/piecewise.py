"""Normal forms of abs, min, max, If and derivatives: each is resolved where the context decides its case."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...kernel import analysis, calculus
from ...kernel.arithmetic import combine
from ...kernel.binding import body_at, fresh, substitute
from ...kernel.laws import axiom
from ...kernel.logic import assume, logic
from ...kernel.terms import Term, call, conjuncts, make, var
from ...kernel.theorem import Theorem
from ..derived import adding, by_cases, chain, law, opposite, times, using
from .fractions import Frac
from .steps import Rewritten

if TYPE_CHECKING:
    from ..context import Context


def absolute_is(u: Term, sign: Theorem) -> Theorem:
    """abs(u) == u from u >= 0, or abs(u) == -u from u < 0 or u <= 0."""
    above = sign.conclusion.op.startswith(">")
    larger = combine(call(">=" if above else "<=", u, -u), [times(sign, weight=2)], [])
    return chain(law("abs", a=u), law("max_left" if above else "max_right", larger, a=u, b=-u))


def absolute(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    u = term.args[0]
    if above := ctx.holds(call(">=", u, 0)):
        return Rewritten(u, lambda: absolute_is(u, above()))
    if below := ctx.holds(call("<=", u, 0)):
        return Rewritten(-u, lambda: absolute_is(u, below()))
    return None


def extreme_is(term: Term, comparison: Theorem) -> Theorem:
    """The value of max(a, b) or min(a, b), from a >= b or a <= b."""
    a, b = term.args
    left = comparison.conclusion.op == ">="
    larger = law("max_left" if left else "max_right", comparison, a=a, b=b)
    if term.op == "max":
        return larger
    return combine(call("==", term, b if left else a), [times(law("min", a=a, b=b)), times(larger, weight=-1)], [])


def extreme(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    a, b = term.args
    left = ctx.holds(call(">=", a, b))
    known = left or ctx.holds(call("<=", a, b))
    if known is None:
        return None
    return Rewritten(a if bool(left) == (term.op == "max") else b, lambda: extreme_is(term, known()))


def branches(atom: Term) -> list[Term]:
    """The two values that an abs, max, min or If may take."""
    return [atom.args[0], -atom.args[0]] if atom.op == "abs" else list(atom.args[-2:])


def branch_cases(atom: Term) -> list[tuple[Term, Theorem]]:
    """For an abs, max or min: two opposite cases, each with the equation that gives the atom's value there."""
    a, b = branches(atom)
    case = call(">=", a, 0 if atom.op == "abs" else b)
    first, second = assume(case), assume(opposite(case))
    if atom.op == "abs":
        return [(known.conclusion, absolute_is(a, known)) for known in (first, second)]
    return [(case, extreme_is(atom, first)), (second.conclusion, extreme_is(atom, adding(call("<=", a, b), second)))]


def branch_bound(atom: Term, value: Term) -> Theorem:
    """An abs or a max is at least each of its branches, and a min at most."""
    goal = call("<=" if atom.op == "min" else ">=", atom, value)
    proofs = []
    for case, equation in branch_cases(atom):
        summands = [times(equation, weight=-1 if atom.op == "min" else 1)]
        if equation.conclusion.args[1] is not value:
            summands.append(times(assume(case), weight=2 if atom.op == "abs" else 1))
        proofs.append((case, combine(goal, summands, [])))
    return by_cases(goal, proofs)


def conditional(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    test, then, otherwise = term.args
    true = ctx.holds(test)
    known = true or ctx.holds(opposite(test))
    if known is None:
        return None

    def proof() -> Theorem:
        predicate = make("holds", fresh("a", test), data="p")
        instance = axiom(
            "if_true" if true else "if_false", [(predicate, test), (var("b"), then), (var("c"), otherwise)]
        )
        return using(instance, [logic(guard, [known()]) for guard in instance.hypotheses])

    return Rewritten(then if true else otherwise, proof)


def derivative(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    x = fresh("x", term)
    f, at = body_at(term, x), {x: term.args[1]}
    value = substitute(calculus.derivative(f, x), at)
    if value is term:
        return None
    guards = [ctx.require(guard) for guard in conjuncts(substitute(calculus.smooth(f, x), at))]
    return Rewritten(
        value, lambda: logic(call("==", term, value), [using(analysis.derivative(term), [g() for g in guards])])
    )
