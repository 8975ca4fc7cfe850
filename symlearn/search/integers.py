"""Show that a term is an integer, and use that to sharpen an inequality."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..kernel.arithmetic import integer
from ..kernel.logic import rewrite
from ..kernel.rationals import whole_literal
from ..kernel.terms import Term, call
from ..kernel.theorem import Theorem
from .derived import Later, adding, law

if TYPE_CHECKING:
    from .context import Context

_CLOSED_UNDER = {
    "floor": ("floor_integer", "a"),
    "factorial": ("factorial_integer", "n"),
    "binomial": ("binomial_integer", "nk"),
    "pow": ("power_integer", "an"),
}


def whole(ctx: Context, term: Term) -> Later | None:
    """Int(term): as it is written, or else through its normal form."""
    if found := _as_written(ctx, term):
        return found
    form = ctx.normal(term)
    plain = form.frac.term
    if plain is not term and (found := _as_written(ctx, plain) or _beside_known(ctx, plain)):
        return lambda: rewrite(call("Int", term), found(), [form.proof()])
    return _beside_known(ctx, term)


def _as_written(ctx: Context, term: Term) -> Later | None:
    if known := ctx.others.get(call("Int", term)):
        return known
    if whole_literal(term) is not None:
        return lambda: integer(term, [])
    natural_power = term.op == "pow" and (whole_literal(term.args[1]) or -1) > 0
    if term.op in ("add", "mul", "neg") or natural_power:
        parts = [ctx.holds(call("Int", arg)) for arg in term.args if whole_literal(arg) is None]
        return (lambda: integer(term, [part() for part in parts if part])) if all(parts) else None
    if term.op in _CLOSED_UNDER:
        name, letters = _CLOSED_UNDER[term.op]
        return ctx.law_if_known(name, **dict(zip(letters, term.args, strict=True)))
    if term.op == "exp":
        return _power(ctx, term)
    if term.op in ("abs", "min", "max"):
        values = [term.args[0], -term.args[0]] if term.op == "abs" else term.args
        if all(ctx.holds(call("Int", value)) for value in values):
            return lambda: ctx.split(call(">=", *values), call("Int", term), 0)
    return None


def _power(ctx: Context, term: Term) -> Later | None:
    """The normal form of b**n is exp(n*log(b))."""
    exponent = ctx.normal(term.args[0]).frac
    for atom in exponent.top.atoms:
        linear = exponent.top.linear_in(atom) if atom.op == "log" and not exponent.bottom else None
        if linear and not linear[1]:
            b, n = atom.args[0], linear[0].term
            whole_power, value = ctx.law_if_known("power_integer", a=b, n=n), ctx.law_if_known("power", a=b, b=n)
            if whole_power and value:
                return partial(_as_exponential, term, whole_power, value)
    return None


def _as_exponential(term: Term, whole_power: Later, value: Later) -> Theorem:
    return rewrite(call("Int", term), whole_power(), [adding(call("==", value().conclusion.args[0], term), value())])


def _beside_known(ctx: Context, term: Term) -> Later | None:
    """Int(term), from a hypothesis such as Int(n/2) of which it is a whole multiple, up to an integer."""
    for formula, known in ctx.others.items():
        if formula.op == "Int" and formula.args[0].op != "var" and formula.args[0].free <= term.free:
            for multiple in (1, -1):
                rest = ctx.normal(term - multiple * formula.args[0]).frac.term
                if found := _as_written(ctx, rest):
                    return _sum_of_integers(ctx, term, multiple * formula.args[0] + rest, [known, found])
    return None


def _sum_of_integers(ctx: Context, term: Term, equal: Term, parts: list[Later]) -> Later:
    def proof() -> Theorem:
        equation = ctx.require(call("==", term, equal))()
        return rewrite(call("Int", term), integer(equal, [part() for part in parts]), [equation])

    return proof


def rounded_down(n: Term, above: Theorem, integers: Sequence[Theorem]) -> Theorem:
    """n >= 0 for an integer, from n + 1 > 0."""
    return adding(call(">=", n, 0), law("integer_gap", integer(n + 1, integers), above, a=n + 1))
