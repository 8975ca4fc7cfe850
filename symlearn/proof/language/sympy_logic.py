"""What sympy lacks for statements: symbols on objects, predicates and quantifiers. The sympy reader calls `read_by`."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean

from ...kernel.errors import InputError
from ...kernel.terms import Term

if TYPE_CHECKING:
    from ..sympy_reader import SympyReader
    from .symbols import Symbol


class _Holds(Boolean):  # type: ignore[misc]
    declared: Symbol

    def read_by(self, reader: SympyReader) -> Term:
        return reader.declared("holds", self.declared.name, self.declared.sorts, self.args)


class _Quantified(Boolean):  # type: ignore[misc]
    def __new__(cls, symbols: Any, formula: Any) -> Any:
        *outer, last = symbols if isinstance(symbols, list | tuple) and symbols else [symbols]
        if not isinstance(last, sp.Symbol) or not isinstance(formula, Boolean):
            raise InputError(f"{cls.__name__} takes a sympy symbol, or several, and a sympy relation")
        inner = sp.Basic.__new__(cls, last, formula)
        return cls(outer, inner) if outer else inner

    @property
    def free_symbols(self) -> Any:
        return self.args[1].free_symbols - {self.args[0]}

    def _eval_subs(self, old: Any, new: Any) -> Any:
        """`subs` leaves the bound symbol alone, and captures nothing."""
        symbol, formula = self.args
        if symbol in old.free_symbols:
            return self
        if symbol in new.free_symbols:
            renamed = sp.Dummy(symbol.name, **symbol.assumptions0)
            symbol, formula = renamed, formula.subs(symbol, renamed)
        return type(self)(symbol, formula.subs(old, new))

    def read_by(self, reader: SympyReader) -> Term:
        return reader.quantified(type(self).__name__, *self.args)


class ForAll(_Quantified):
    """ForAll(x, formula), over the values that the symbol's assumptions allow."""


class Exists(_Quantified):
    """Exists(x, formula), among the values that the symbol's assumptions allow."""


@cache
def _class_of(symbol: Symbol) -> Any:
    if symbol.sorts.endswith("bool"):
        return type(symbol.name, (_Holds,), {"declared": symbol})
    return sp.Function(symbol.name, declared=symbol)


def applied(symbol: Symbol, arguments: tuple[Any, ...]) -> Any:
    count = symbol.sorts.count(",") + bool(symbol.sorts)
    if len(arguments) != count or not count or any(isinstance(argument, str) for argument in arguments):
        usage = f"takes {count} sympy value{'s' * (count > 1)}" if count else "has no arguments: use a Symbol"
        raise InputError(f"{symbol.name} {usage}; in text, write the whole formula in quotes")
    return _class_of(symbol)(*[sp.sympify(argument, strict=True) for argument in arguments])


def symbols_of(expr: Any) -> list[Symbol]:
    found = {part.declared for part in expr.atoms(AppliedUndef, _Holds) if hasattr(part, "declared")}
    return sorted(found, key=lambda symbol: symbol.name)
