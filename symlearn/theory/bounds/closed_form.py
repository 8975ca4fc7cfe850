"""A sufficient n in closed form, from a condition that holds n both inside and outside a logarithm.

The tangent of the logarithm at 2a gives a*log(n + d) <= (n + d)/2 + a*log(2a) - a, so that n >= a*log(n + d) + b
follows from n >= 2a*log(2a) - 2a + 2b + d.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import sympy as sp

from ...kernel.printer import show
from ...kernel.terms import Term, add, call, mul
from ...networks.values import Expr
from ...proof.proving import DEFAULT_TIMEOUT, checked_timeout
from ...proof.result import Result
from ...proof.statement import Formula
from ...proof.typeset import Typeset
from .guessing import as_answer, as_guess
from .lemmas import NotShown, Unsolved, decided
from .reading import Setting, require_order, variable_of

_SIDE_SHARE = 0.2  # of the time limit, to see whether a side condition need be stated


@dataclass(frozen=True)
class Sufficient(Typeset):
    """The condition holds from `expr` on; or beyond it, if it is strict. The proof's claim states what is assumed."""

    expr: Expr
    proof: Result

    def __str__(self) -> str:
        return str(self.proof)


def sufficient(
    condition: Formula,
    variable: object = "n",
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    *,
    timeout: float = DEFAULT_TIMEOUT,
) -> Sufficient:
    """Solve a condition that comes down to n >= a*log(n + d) + b."""
    setting = Setting(given, integers)
    formula = setting.formula(condition, "the condition")
    return solve_sufficient(setting, formula, variable_of(formula, variable, "the variable to solve for"), timeout)


def solve_sufficient(setting: Setting, formula: Term, n: Term, timeout: float) -> Sufficient:
    timeout, order = checked_timeout(timeout), ">=" if formula.op.endswith("=") else ">"
    a, b, d = _coefficients(formula, n)
    threshold = as_answer(sp.expand_mul(2 * a * sp.log(2 * a) - 2 * a + 2 * b + d if a else b))
    needed, steps = [call(">", n, 0)], []
    if a:
        x, slope = sp.Symbol(n.data, positive=True) + d, as_answer(a)
        needed += [call(">", slope, 0), call(">", as_answer(x), 0)]
        steps.append(call("<=", as_answer(sp.log(x)), as_answer(x / (2 * a) + sp.log(2 * a) - 1)))
        steps.append(call(order, n, as_answer(a * sp.log(x) + b)))
    stated = [call(order, n, threshold)]
    for side in dict.fromkeys(needed):
        if side not in setting.given and not decided(setting.claim(side, *stated), timeout * _SIDE_SHARE):
            stated.append(side)
    result = decided(setting.claim(formula, *stated), timeout, using=list(map(show, (*needed, *steps))))
    if not result or result.vacuous:
        raise NotShown(result)
    return Sufficient(setting.expression(threshold), result)


def _coefficients(formula: Term, n: Term) -> tuple[Expr, Expr, Expr]:
    """a, b and d."""
    small, large = _isolated(*require_order(formula), n)
    x, logarithm, shifts = sp.Symbol(n.data, positive=True), sp.Dummy(), set()

    def named(argument: Expr) -> Expr:
        slope = argument.diff(x)
        if slope == 0 or slope.has(x):
            return sp.log(argument)
        shifts.add(sp.expand(argument / slope - x))
        return logarithm + sp.log(slope)

    gap = as_guess(large - small, n).replace(sp.log, named)
    for candidate in (sp.expand_mul(gap), sp.expand_mul(gap * x)):
        slope, weight = candidate.diff(x), -candidate.diff(logarithm)
        if slope != 0 and len(shifts) <= 1 and not (slope.has(x, logarithm) or weight.has(x, logarithm)):
            rest = -candidate.subs({x: 0, logarithm: 0})
            if not (slope.is_negative or (weight / slope).is_negative):
                return sp.factor_terms(weight / slope), sp.factor_terms(rest / slope), sum(shifts, sp.S.Zero)
    raise Unsolved(f"{formula:brief} does not come down to {n} >= a*log({n} + d) + b, with a >= 0")


def _isolated(small: Term, large: Term, n: Term) -> tuple[Term, Term]:
    """Undo the outer operations on the smaller side, as far as the last root or exponential."""
    best = small, large
    while n.data not in large.free and len(inside := [arg for arg in small.args if n.data in arg.free]) == 1:
        op, others = small.op, [arg for arg in small.args if arg is not inside[0]]
        if op in ("add", "mul"):
            large = large - add(*others) if op == "add" else large / mul(*others)
        elif op == "div" and inside[0] is small.args[0]:
            large = large * others[0]
        elif op in ("sqrt", "exp"):
            large = large**2 if op == "sqrt" else call("log", large)
            best = inside[0], large
        else:
            break
        small = inside[0]
    return best
