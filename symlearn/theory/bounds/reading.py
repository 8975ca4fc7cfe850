"""Read what a solver is given: sympy expressions, text, numbers, or the right side of a bound."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import sympy as sp
from flint import fmpq

from ...kernel.claim import Claim
from ...kernel.errors import InputError
from ...kernel.parser import parse_formula, parse_term
from ...kernel.printer import show, spell
from ...kernel.rationals import literal
from ...kernel.signature import Signature
from ...kernel.terms import Term, all_of, conjuncts, num, variables
from ...kernel.tokens import printable
from ...proof.bridge import to_sympy
from ...proof.statement import Formula, TextWriter, listed


class Valued:
    """Something that stands for a term wherever an expression is expected."""

    def _as_term(self) -> Term:
        raise NotImplementedError

    def _side_conditions(self) -> tuple[list[Term], list[str]]:
        """The conditions on its own variables, and which of those are integers."""
        raise NotImplementedError


class Setting:
    """The hypotheses of one problem. What its sympy symbols assume, and what its bounds need, is among them."""

    def __init__(
        self, given: Iterable[Formula] = (), integers: Iterable[Any] = (), functions: Mapping[str, str] | None = None
    ) -> None:
        self._signature = Signature(functions or {})
        self._writer = TextWriter()
        self.symbols: dict[str, Any] = {}
        self._integers = [name.strip() for item in listed(integers) for name in str(item).split(",")]
        stated = [item for item in listed(given) if type(item).__name__ != "BooleanTrue"]
        self._given = [self.formula(item, f"hypothesis {number}") for number, item in enumerate(stated, 1)]

    def term(self, item: object, place: str) -> Term:
        if isinstance(item, Valued):
            conditions, integers = item._side_conditions()
            self._given += conditions
            self._integers += integers
            return item._as_term()
        if isinstance(item, bool):
            raise InputError(f"{place} is {item}, which is not a number")
        if isinstance(item, numbers.Rational):
            return self._parsed(parse_term, show(num(fmpq(int(item.numerator), int(item.denominator)))), place)
        if isinstance(item, float | Decimal):
            if not Decimal(str(item)).is_finite():
                raise InputError(f"{place} is {item}, which is not a real number")
            item = str(item)
        return self._parsed(parse_term, item, place)

    def formula(self, item: object, place: str) -> Term:
        return self._parsed(parse_formula, item, place)

    def _parsed(self, parse: Any, item: object, place: str) -> Term:
        text = self._writer.text(item, place)
        self.symbols |= {str(symbol): symbol for symbol in getattr(item, "free_symbols", ())}
        try:
            term: Term = parse(text, self._signature)
        except InputError as error:
            raise InputError(f"in {place}, {error}") from None
        return term

    @property
    def given(self) -> list[Term]:
        assumed = self._writer.reader.assumptions if self._writer.saw_sympy else []
        return conjuncts(all_of(*self._given, *assumed))

    @property
    def integers(self) -> list[str]:
        assumed = self._writer.reader.integers if self._writer.saw_sympy else []
        return list(dict.fromkeys([*self._integers, *map(spell, assumed)]))

    def expression(self, term: Term) -> Any:
        return as_expression(term, self.symbols)

    def claim(self, goal: Term, *more: Term) -> Claim:
        return Claim(show(goal), [show(formula) for formula in (*self.given, *more)], self.integers)


def as_expression(term: Term, own: Mapping[str, Any]) -> Any:
    """In sympy, with the user's own symbols. The others are plain, so that subs("n", 5) finds them."""
    return to_sympy(term, {x.data: own.get(x.data, sp.Symbol(x.data)) for x in variables(term)})


def variable_of(term: Term, name: object, role: str) -> Term:
    """The variable of this name, or with None the only one."""
    found = variables(term)
    listing = printable(", ".join(map(str, found))) or "none"
    if name is None and len(found) != 1:
        raise InputError(f"name {role}; the variables of {term:brief} are: {listing}")
    matches = [x for x in found if name is None or x.data == str(name)]
    if not matches:
        raise InputError(f"{role}, {printable(str(name))}, is not in {term:brief}, whose variables are: {listing}")
    return matches[0]


def require_numbers(term: Term, but: Term | None = None) -> None:
    if loose := [str(x) for x in variables(term) if x is not but]:
        raise InputError(f"{term:brief} is not a number yet: give a value to {printable(', '.join(loose))}")


def positive_rational(item: object, place: str) -> fmpq:
    value = literal(Setting().term(item, place))
    if value is None or value <= 0:
        raise InputError(f"{place} must be a positive rational number, not {printable(str(item)[:60])}")
    return value


def require_order(formula: Term) -> tuple[Term, Term]:
    """The smaller and the larger side."""
    if formula.op not in ("<", "<=", ">", ">="):
        raise InputError(f"the condition must be one inequality, not {formula:brief}")
    left, right = formula.args
    return (left, right) if formula.op.startswith("<") else (right, left)
