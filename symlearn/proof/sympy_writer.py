"""Write terms as sympy expressions, with none of sympy's evaluation, which can hang, lose a domain or be wrong.

Rational arithmetic is done exactly, and arguments are put in sympy's order, so the result usually equals the
expression that a user would build. Each shared subterm is written once.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cmp_to_key
from typing import Any

import sympy as sp

from ..kernel.binding import body_at, fresh
from ..kernel.errors import InputError
from ..kernel.rationals import literal
from ..kernel.terms import PROBABILISTIC, RELATIONS, UNARY, Term

_MAX_FLATTENED = (
    64  # arguments taken over from an inner sum or product; flattening a shared tree could double each time
)
_SYMPY_ORDER = cmp_to_key(sp.Basic.compare)
_FUNCTIONS: dict[str, Any] = {name: getattr(sp, name, None) for name in (*UNARY, "binomial")} | {"abs": sp.Abs}
_CONNECTIVES = {"and": sp.And, "or": sp.Or, "not": sp.Not, "implies": sp.Implies}


def to_sympy(term: Term, symbols: Mapping[str, Any] | None = None) -> Any:
    """The sympy expression of a term. `symbols` gives Symbols, Functions and IndexedBases by name; others are real."""
    return _Writer(symbols or {}).write(term)


class _Writer:
    def __init__(self, symbols: Mapping[str, Any]) -> None:
        self.symbols = symbols
        self.done: dict[Term, Any] = {}

    def write(self, term: Term) -> Any:
        if term not in self.done:
            value = literal(term)
            self.done[term] = self._convert(term) if value is None else sp.Rational(int(value.p), int(value.q))
        return self.done[term]

    def _operand(self, term: Term) -> Any:
        """sympy would work out 2**(10**12) as soon as it printed or multiplied what holds it."""
        expr = self.write(term)
        return sp.UnevaluatedExpr(expr) if expr.is_Pow and expr.base.is_Rational and expr.exp.is_Integer else expr

    def _convert(self, term: Term) -> Any:
        op = term.op
        if op == "var":
            return self.symbols[term.data] if term.data in self.symbols else sp.Symbol(term.data, real=True)
        if op in ("Sum", "Product"):
            return self._fold(term)
        if op == "Derivative":
            return self._derivative(term)
        if op in ("Max", "ForAll", "Exists", "differentiable", "holds", "bound", *PROBABILISTIC):
            raise InputError(f"sympy has no expression for {term}")
        args = [self._operand(arg) for arg in term.args]
        if op in RELATIONS:
            return sp.Rel(*args, op, evaluate=False)
        if op in _CONNECTIVES:
            return sp.Basic.__new__(_CONNECTIVES[op], *args) if args else sp.true if op == "and" else sp.false
        match op:
            case "e" | "pi":
                return sp.E if op == "e" else sp.pi
            case "add":
                return _series(sp.Add, args)
            case "mul":
                return _series(sp.Mul, args)
            case "neg":
                return _series(sp.Mul, [sp.S.NegativeOne, *args])
            case "div":
                return _series(sp.Mul, [args[0], *map(_reciprocal, sp.Mul.make_args(args[1]))])
            case "pow":
                return sp.exp(args[1], evaluate=False) if args[0] is sp.E else sp.Pow(*args, evaluate=False)
            case "sqrt":
                return sp.Pow(*args, sp.S.Half, evaluate=False)
            case "log2":
                return _series(sp.Mul, [sp.log(*args, evaluate=False), _reciprocal(sp.log(2))])
            case "min" | "max":
                kind = sp.Min if op == "min" else sp.Max
                parts = [part for arg in args for part in _parts(kind, arg)]
                return sp.Expr.__new__(kind, *sorted(parts, key=_SYMPY_ORDER))
            case "If":
                pair = sp.functions.elementary.piecewise.ExprCondPair
                rest = args[2].args if isinstance(args[2], sp.Piecewise) else [sp.Tuple.__new__(pair, args[2], sp.true)]
                return sp.Basic.__new__(sp.Piecewise, sp.Tuple.__new__(pair, args[1], args[0]), *rest)
            case "Int":
                return sp.Contains(*args, sp.S.Integers, evaluate=False)
            case "apply":
                symbol = self.symbols[term.data] if term.data in self.symbols else sp.Function(term.data, real=True)
                return symbol[tuple(args)] if isinstance(symbol, sp.IndexedBase) else symbol(*args)
        return _FUNCTIONS[op](*args, evaluate=False)

    def _body(self, binder: Term, index: Term, symbol: Any) -> Any:
        return _Writer({**self.symbols, index.data: symbol}).write(body_at(binder, index))

    def _fold(self, term: Term) -> Any:
        low, high = (self.write(limit) for limit in term.args[1:])
        if low.is_Integer and high.is_Integer and high < low:  # empty here, and minus the reversed sum in sympy
            return sp.S.Zero if term.op == "Sum" else sp.S.One
        index = fresh(term.data or "i", term)
        symbol = self.symbols.get(index.data)
        if not (isinstance(symbol, sp.Symbol) and _holds_from(low, symbol)):
            symbol = sp.Symbol(index.data, integer=True)
        fold = sp.Expr.__new__(getattr(sp, term.op), self._body(term, index, symbol), sp.Tuple(symbol, low, high))
        fold.is_commutative = True
        return fold

    def _derivative(self, term: Term) -> Any:
        body, at = term.args
        if at.op == "var" and at.data not in body.free:
            return sp.Derivative(self.write(body_at(term, at)), self.write(at))
        symbol = sp.Dummy(term.data or "xi", real=True)
        return sp.Subs(sp.Derivative(self._body(term, fresh("x", term), symbol), symbol), symbol, self.write(at))


def _holds_from(low: Any, symbol: Any) -> bool:
    """Whether the symbol's assumptions are true of each integer from `low` on. sympy simplifies by them."""
    signs = {sign: True for sign in ("positive", "nonnegative") if getattr(low, f"is_{sign}")}
    return bool(symbol.assumptions0.items() <= sp.Dummy(integer=True, **signs).assumptions0.items())


def _parts(kind: Any, expr: Any) -> tuple[Any, ...]:
    return tuple(expr.args) if isinstance(expr, kind) and len(expr.args) <= _MAX_FLATTENED else (expr,)


def _series(kind: Any, args: list[Any]) -> Any:
    """A flat sum or product, with one number in front. A factor 0 cancels nothing, as 0*log(x) needs x > 0."""
    parts = [part for arg in args for part in _parts(kind, arg)]
    number = kind(*[part for part in parts if part.is_Rational])
    rest = sorted((part for part in parts if not part.is_Rational), key=_SYMPY_ORDER)
    return kind(*([] if number is kind.identity else [number]), *rest, evaluate=False)


def _reciprocal(expr: Any) -> Any:
    if expr.is_Rational and expr.p:
        return 1 / expr
    if expr.is_Pow and expr.exp.is_Rational and expr.exp.p > 0:
        return sp.Pow(expr.base, -expr.exp, evaluate=False)
    return sp.Pow(expr, -1, evaluate=False)
