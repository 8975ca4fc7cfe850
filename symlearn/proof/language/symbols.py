"""Declared symbols and abbreviations, and the reading of formulas that use them."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from ...kernel.binding import substitute
from ...kernel.errors import InputError, Rejected
from ...kernel.parser import parse_formula, parse_term
from ...kernel.signature import Signature
from ...kernel.terms import Term, make, subterms, var, variables
from ...kernel.tokens import tokenize
from ..notation import checked_latex
from ..statement import Formula, TextWriter, listed


@dataclass(frozen=True)
class Function:
    """A function or predicate of which nothing is known but what hypotheses and citations say."""

    name: str
    sorts: str
    latex: str = field(default="", compare=False)
    file: str = field(default="", compare=False, repr=False)  # that declared it, whose docstring may explain it

    def __call__(self, *arguments: Any) -> Any:
        """Its application, for a statement in sympy."""
        from .sympy_logic import applied

        return applied(self, arguments)


@dataclass(frozen=True)
class Definition:
    """An abbreviation. It is written out before the kernel sees a formula, so it assumes nothing."""

    head: Term  # a variable, or a symbol on distinct variables
    shown: Term  # its value as written
    value: Term  # with other abbreviations written out
    symbols: tuple[Function | Definition, ...]  # those that it needs
    sorts: str = ""  # if it has arguments
    latex: str = field(default="", compare=False)

    @property
    def name(self) -> str:
        return str(self.head.data)

    def __call__(self, *arguments: Any) -> Any:
        from .sympy_logic import applied

        return applied(self, arguments)


Symbol = Function | Definition


def function(name: str, sorts: str = "real -> real", *, latex: str = "") -> Function:
    """Declare a sequence, a function of objects ("object, real -> real") or a predicate ("object -> bool")."""
    if not isinstance(name, str) or not isinstance(sorts, str) or names_in(name) != [name]:
        raise InputError('a function has one name and its sorts, as in function("Pi", "object, real -> real")')
    signature = Signature({name: sorts})
    arguments, file = signature.arguments[name], sys._getframe(1).f_code.co_filename
    shown = checked_latex(name, latex, len(arguments))
    return Function(name, f"{', '.join(arguments)} -> {signature.result[name]}", shown, file * (file != __file__))


def define(head: Formula, value: Formula, *, functions: Any = None, latex: str = "") -> Definition:
    """Abbreviate a term or a formula, as in define("S(n, V)", "Sum(binomial(n, i), (i, 0, V))")."""
    vocabulary = Vocabulary.of(functions)
    return vocabulary.define(head, value, latex)


def names_in(names: Any) -> list[str]:
    """The names of "x, y", of a symbol, or of a list of these."""
    texts = [item if isinstance(item, str) else TextWriter().text(item, "a list of names") for item in listed(names)]
    tokens = [token for text in texts for token in tokenize(text) if token.kind != "end" and token.text != ","]
    if any(token.kind not in ("name", "quoted") for token in tokens):
        raise InputError(f"expected names, such as 'x, y', not {', '.join(texts)!r}")
    return [token.text for token in tokens]


@dataclass(frozen=True)
class Vocabulary:
    symbols: Mapping[str, Symbol]

    @staticmethod
    def of(functions: Any) -> Vocabulary:
        """From a mapping of names to sorts, or a list of symbols, such mappings, and names of sequences."""
        found: list[Symbol] = []
        for item in listed(functions):
            if isinstance(item, Function | Definition):
                found.append(item)
            elif isinstance(item, Mapping):
                found += [function(name, sorts) for name, sorts in item.items()]
            elif isinstance(item, str):
                found += map(function, names_in(item))
            else:
                raise InputError("functions gives each name its sorts, as in functions={'f': 'real -> real'}")
        return Vocabulary({}).including(found)

    def including(self, symbols: Iterable[Symbol]) -> Vocabulary:
        table, pending = dict(self.symbols), list(symbols)
        for symbol in pending:
            if table.setdefault(symbol.name, symbol) != symbol:
                raise InputError(f"{symbol.name} is declared twice, in different ways")
            if isinstance(symbol, Definition):
                pending += symbol.symbols
        return self if len(table) == len(self.symbols) else Vocabulary(table)

    @cached_property
    def functions(self) -> dict[str, str]:
        """The sorts of the symbols that the kernel sees."""
        return {name: symbol.sorts for name, symbol in self.symbols.items() if isinstance(symbol, Function)}

    @cached_property
    def sorts(self) -> dict[str, str]:
        return {name: symbol.sorts for name, symbol in self.symbols.items() if symbol.sorts}

    @cached_property
    def signature(self) -> Signature:
        return Signature(self.sorts)

    def expand(self, term: Term) -> Term:
        return substitute(term, {s.head: s.value for s in self.symbols.values() if isinstance(s, Definition)})

    def parse(self, item: Formula, is_formula: bool | None) -> Term:
        """As it is written. A sympy symbol counts by its name alone."""
        text = str(item) if type(item) in (int, Fraction) else TextWriter().text(item, "this formula")
        if is_formula is None:
            is_formula = _is_formula(text, self.signature)
        return (parse_formula if is_formula else parse_term)(text, self.signature)

    def define(self, head: Formula, value: Formula, latex: str = "") -> Definition:
        head_text = TextWriter().text(head, "the name of an abbreviation")
        names = names_in(head_text.replace("(", ",", 1).removesuffix(")"))
        if not names or len(set(names)) < len(names) or ("(" not in head_text and len(names) > 1):
            raise InputError(f"an abbreviation is a name, as A, or a name on variables, as S(n, V); not {head_text}")
        name, *parameters = names
        latex = checked_latex(name, latex, len(parameters))
        known = self.including(sympy_symbols([value]))
        shown = known.parse(value, None if parameters else False)
        expanded, sorts = known.expand(shown), dict[str, str]()
        if name in known.symbols or name in expanded.free:
            raise InputError(f"{name} already has a meaning, so it cannot be an abbreviation")
        result = "bool" if shown.is_formula else known.sort_of(expanded)
        known.signature.check(expanded, sorts, "real" if shown.is_formula else result)
        needed = tuple(symbol for key, symbol in known.symbols.items() if key in shown.free)
        if not parameters:
            return Definition(known.variable(name), shown, expanded, needed, "", latex)
        points = [part.args[part.op == "Given"] for part in subterms(expanded) if part.op in ("Member", "Given")]
        sorts = {point.data: "object" for point in points if point.op == "var"} | sorts  # the kernel takes either sort
        arguments = ", ".join(sorts.get(parameter, "real") for parameter in parameters)
        declared = function(name, f"{arguments} -> {result}")
        term = make("holds" if shown.is_formula else "apply", *map(known.variable, parameters), data=name)
        return Definition(term, shown, expanded, needed, declared.sorts, latex)

    def sort_of(self, term: Term) -> str:
        return self.signature.sort_of(term).replace("any", "object")

    def variable(self, name: str) -> Term:
        if name in self.symbols or name in ("e", "pi"):
            raise InputError(f"{name} already has a meaning, so it cannot be a variable")
        return var(name)

    def read(self, item: Formula, sorts: dict[str, str], is_formula: bool, sort: str = "real") -> tuple[Term, Term]:
        """As shown and as written out. `sorts` has each variable in reach, with "" until its first use."""
        try:
            shown = self.parse(item, is_formula)
            written = self.expand(shown)
        except Rejected as error:
            raise InputError(str(error)) from None
        if stranger := next((x for x in variables(written) if x.data not in sorts), None):
            known = ", ".join(name for name in sorts if not name.startswith("#")) or "none"
            raise InputError(f"{stranger} is not a variable here; the variables are {known}")
        used = {name: found for name, found in sorts.items() if found}
        self.signature.check(written, used, sort)
        sorts.update(used)
        return shown, written

    def read_value(self, item: Formula, sorts: dict[str, str], is_formula: bool = False) -> tuple[Term, Term]:
        """As `read`, for a value that may be a number or an object."""
        known = self.including(sympy_symbols([item]))
        term = known.expand(known.parse(item, is_formula))
        if term.op == "var" and term.data in sorts:
            return known.parse(item, False), term
        return known.read(item, sorts, is_formula, known.sort_of(term))


def _is_formula(text: str, signature: Signature) -> bool:
    try:
        parse_formula(text, signature)
    except InputError:
        return False
    return True


def sympy_symbols(items: Iterable[Formula]) -> list[Symbol]:
    """The symbols that sympy input brings along."""
    found: list[Symbol] = []
    for item in items:
        if type(item).__module__ != "builtins" and not isinstance(item, Term) and hasattr(item, "atoms"):
            from .sympy_logic import symbols_of

            found += symbols_of(item)
    return found


def symbols_in(*terms: Term) -> set[str]:
    return {term.data for term in subterms(*terms) if term.op in ("apply", "holds")}
