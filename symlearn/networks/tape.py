"""A computation in which each intermediate value is computed once, and has a name.

Rationals are just computed. Any other value stands in later steps as one symbol, so a step costs what its own
operands do, however deep the network. Its full expression points at the earlier ones and never copies them.
Nothing here recurses through a full expression: sympy would, so a long one is put together without its help.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import sympy as sp
from flint import fmpq

from ..kernel.errors import InputError
from ..kernel.limits import MAX_BITS
from .enclosures import Enclosures
from .values import Expr, Value, as_sympy, as_value, built, symbol

ZERO, ONE = fmpq(0), fmpq(1)

# Up to these sizes, in nodes when written out, sympy simplifies a sum or product, and a function's value.
_SIMPLIFIED_SIZE, _SIMPLIFIED_CALL_SIZE = 1000, 30
_SIMPLIFIED_DEPTH = 24
_BY_CASES = (sp.Piecewise, sp.Max, sp.Min, sp.Heaviside, sp.sign, sp.floor, sp.ceiling)  # sympy may decide wrongly


class Full(NamedTuple):
    """A value in terms of the weights and inputs alone."""

    expr: Expr
    size: int
    depth: int
    constant: bool


class Tape:
    def __init__(self, symbols: Mapping[str, Expr]) -> None:
        self.symbols = symbols  # the user's own, by name
        self.definitions: dict[Expr, Expr] = {}  # in the order of computation
        self.enclosures = Enclosures()
        self._taken = set(symbols)
        self._names: dict[Expr, Expr] = {}
        self._full: dict[Expr, Full] = {}

    def dot(self, left: Sequence[Value], right: Sequence[Value], start: Value = ZERO) -> Value:
        """start + the sum of the products."""
        total, rest = (start, []) if type(start) is fmpq else (ZERO, [start])
        for a, b in zip(left, right, strict=True):
            if type(a) is fmpq and type(b) is fmpq:
                total += a * b
            else:
                rest.append(sp.Mul(as_sympy(a), as_sympy(b)))
        return as_value(sp.Add(as_sympy(total), *rest)) if rest else total

    def times(self, a: Value, b: Value) -> Value:
        return a * b if type(a) is fmpq and type(b) is fmpq else as_value(sp.Mul(as_sympy(a), as_sympy(b)))

    def keep(self, name: str, value: Value, merge: bool = True) -> Value:
        """What later steps use for this value: a rational, or a symbol. Equal values that `merge` can cancel."""
        if type(value) is fmpq:
            if value.height_bits() > MAX_BITS:
                raise InputError(f"the exact value of {name} has more than {MAX_BITS:,} bits")
            return value
        if value.is_Symbol:
            return value
        if not merge or value not in self._names:
            full = self.full(value)
            if full.expr.is_Rational or full.expr.is_Symbol:
                return as_value(full.expr)
            while name in self._taken:
                name += "_"
            self._taken.add(name)
            self._names[value] = named = symbol(name)
            self._full[named] = full
            self.definitions[named] = full.expr if full.size <= 3 else value
            if full.constant:
                self.enclosures.definitions.append((named, self._in_constants(value)))
        return self._names[value]

    def is_constant(self, value: Value) -> bool:
        return type(value) is fmpq or self.full(value).constant

    def sign(self, value: Value) -> int | None:
        """The certified sign of a constant, or None."""
        if type(value) is not fmpq:
            value = as_value(full.expr) if (full := self.full(value)).expr.is_Rational else value
        if type(value) is fmpq:
            return int(value > 0) - int(value < 0)
        sign = self.enclosures.sign(self._in_constants(value))
        simple = full.size <= _SIMPLIFIED_CALL_SIZE and full.depth <= _SIMPLIFIED_DEPTH
        if sign is None and simple and sp.expand(full.expr) == 0:
            return 0
        return sign

    def digits(self, value: Value, count: int) -> str | None:
        return self.enclosures.digits(self._in_constants(as_sympy(value)), count) if self.is_constant(value) else None

    def _in_constants(self, expr: Expr) -> Expr:
        """A constant may be the difference of steps that are not. Then it is short, and is taken in full."""
        plain = all(free in self._full and self._full[free].constant for free in expr.free_symbols)
        return expr if plain else self.full(expr).expr

    def expression(self, value: Value) -> Expr:
        return as_sympy(value) if type(value) is fmpq else self.full(value).expr

    def full(self, expr: Expr) -> Full:
        if expr not in self._full:
            self._full[expr] = self._written_out(expr) if expr.args else Full(expr, 1, 1, not expr.is_Symbol)
        return self._full[expr]

    def _written_out(self, expr: Expr) -> Full:
        parts = [self.full(arg) for arg in expr.args]
        args = [part.expr for part in parts]
        size, depth = 1 + sum(part.size for part in parts), 1 + max(part.depth for part in parts)
        constant = all(part.constant for part in parts) and not isinstance(expr, sp.core.function.AppliedUndef)
        if all(new is old for new, old in zip(args, expr.args, strict=True)):
            return Full(expr, size, depth, constant)
        is_call = constant and size <= _SIMPLIFIED_CALL_SIZE and (expr.is_Function or expr.is_Pow)
        if is_call and not self.enclosures.is_moderate(self._in_constants(expr.args[-1])):
            depth += _SIMPLIFIED_DEPTH  # sympy would try for the digits of exp(exp(exp(9))), here or in a later step
        limit = _SIMPLIFIED_SIZE if expr.is_Add or expr.is_Mul else _SIMPLIFIED_CALL_SIZE
        if size > limit or depth > _SIMPLIFIED_DEPTH or isinstance(expr, _BY_CASES) or not isinstance(expr, sp.Expr):
            return Full(unevaluated(expr, args), size, depth, constant)
        result = expr.func(*args)
        if result.is_Add and all(term.is_Atom or all(a.is_Atom for a in term.args) for term in result.args):
            size, depth = 1 + sum(1 + len(term.args) for term in result.args), 3  # like terms may have merged
        return Full(result, size, depth, constant or result.is_Number) if result.args else self.full(result)

    def needed_by(self, values: Iterable[Value]) -> list[tuple[Expr, Expr]]:
        """The definitions that these values rest on, in order."""
        wanted = {free for value in values if type(value) is not fmpq for free in value.free_symbols}
        found = []
        for name, definition in reversed(self.definitions.items()):
            if name in wanted:
                found.append((name, definition))
                wanted |= definition.free_symbols
        return found[::-1]


def unevaluated(like: Expr, args: Sequence[Expr]) -> Expr:
    """A node like this one on other arguments. Even with evaluate=False, sympy's constructors walk the arguments."""
    node = sp.Basic.__new__(type(like), *args)
    if isinstance(like, sp.Add | sp.Mul | sp.Pow):
        node.is_commutative = True
    if hasattr(like, "__dict__"):
        node.__dict__.update(like.__dict__)
        if "_argset" in node.__dict__:
            node._argset = frozenset(args)
    hash(node)  # sympy remembers it, so hashing what holds this node goes no deeper
    return node


def substituted(formula: Expr, variable: Expr, value: Expr) -> Expr:
    """The formula at a value, with its cases left as they stand."""
    if formula == variable:
        return value
    if not formula.has(variable):
        return formula
    args = [substituted(arg, variable, value) for arg in formula.args]
    as_it_stands = isinstance(formula, _BY_CASES) or not isinstance(formula, sp.Expr)
    return unevaluated(formula, args) if as_it_stands else built(formula, args)
