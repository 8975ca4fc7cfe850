"""Let sympy propose a formula. It takes every symbol as positive, and the kernel checks the answer."""

from __future__ import annotations

import sympy as sp

from ...kernel.parser import parse_term
from ...kernel.printer import show
from ...kernel.terms import Term, add, call, rebuild, subterms, variables
from ...networks.values import Expr
from ...proof.bridge import from_sympy, to_sympy
from .lemmas import Unsolved

_MAX_POWER = 1000  # sympy works out a power of a number in full, and turns exp(c*log(x)) into a power


def as_guess(term: Term, x: Term) -> Expr:
    """With the logarithms of products and powers of x taken apart."""
    term = _logs_apart(term, x)
    for power in (part for part in subterms(term) if part.op in ("pow", "exp")):
        parts = list(subterms(power.args[-1]))
        risky = power.op == "pow" or any(part.op in ("log", "log2") for part in parts)
        if risky and any(part.op == "num" and abs(part.data) > _MAX_POWER for part in parts):
            raise Unsolved(f"{power:brief} is too high a power for a closed form")
    return _evaluated(to_sympy(term, {y.data: sp.Symbol(y.data, positive=True) for y in variables(term)}))


def _logs_apart(term: Term, x: Term) -> Term:
    if x.data not in term.free:
        return term
    if term.op == "log2":
        return _logs_apart(call("log", *term.args), x) / call("log", 2)
    if term.op == "log" and term.args[0].op in ("mul", "div", "pow", "exp"):
        op, args = term.args[0].op, term.args[0].args
        if op == "exp":
            return _logs_apart(args[0], x)
        logs = [_logs_apart(call("log", arg), x) for arg in args]
        return add(*logs) if op == "mul" else logs[0] - logs[1] if op == "div" else args[1] * logs[0]
    return rebuild(term, [_logs_apart(arg, x) for arg in term.args])


def _evaluated(expr: Expr) -> Expr:
    args = [_evaluated(arg) for arg in expr.args]
    return args[0] if isinstance(expr, sp.UnevaluatedExpr) else expr.func(*args) if args else expr


def as_answer(expr: Expr) -> Term:
    """The term as a claim's text gives it."""
    return parse_term(show(from_sympy(expr)))
