"""Let sympy propose a formula. It takes every symbol as positive, and the kernel checks the answer."""

from __future__ import annotations

import sympy as sp

from ...kernel.parser import parse_term
from ...kernel.printer import show
from ...kernel.terms import Term, variables
from ...networks.values import Expr
from ...proof.bridge import from_sympy, to_sympy

_MAX_POWER = 1000  # sympy works out a power of a number in full


def as_guess(term: Term) -> Expr:
    return _evaluated(to_sympy(term, {x.data: sp.Symbol(x.data, positive=True) for x in variables(term)}))


def _evaluated(expr: Expr) -> Expr:
    if not expr.args:
        return expr
    args = [_evaluated(arg) for arg in expr.args]
    if expr.is_Pow and args[1].is_Rational and abs(args[1]) > _MAX_POWER:
        return sp.exp(args[1] * sp.log(args[0]), evaluate=False)
    return args[0] if isinstance(expr, sp.UnevaluatedExpr) else expr.func(*args)


def as_answer(expr: Expr) -> Term:
    """The term as a claim's text gives it."""
    return parse_term(show(from_sympy(expr)))
