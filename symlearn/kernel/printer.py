"""Write a term as text that the parser reads back, in the author's order."""

from __future__ import annotations

from flint import fmpq, fmpz

from .binding import body_at, fresh
from .limits import MAX_TEXT
from .parser import CONSTANTS
from .terms import BINDERS, BUILT_IN, FALSE, FOLDS, OVER_OBJECTS, QUANTIFIERS, RELATIONS, TRUE, Term
from .tokens import continues_name, printable, starts_name, tokenize

_IMPLIES, _OR, _AND, _NOT, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(9)
_BRIEF = 200  # characters


def show(term: Term, limit: int = MAX_TEXT) -> str:
    """A shared term can be exponentially long as text, so past the limit it ends in "...", which does not parse."""
    text = _Printer(limit).text(term)
    return text if len(text) <= limit else text[:limit] + "..."


def brief(value: object) -> str:
    """A term, a name or a number, short and safe enough for a message."""
    if isinstance(value, Term):
        return printable(show(value, _BRIEF))
    text = str(fmpz(value) if type(value) is int else value)  # Python will not write a long int
    return printable(text if len(text) <= _BRIEF else text[:_BRIEF] + "...")


def spell(name: str) -> str:
    """A name as it must be typed: in backticks, unless it reads back as itself without them."""
    plain = name != "" and starts_name(name[0]) and all(map(continues_name, name))
    if plain and name not in CONSTANTS and name not in BUILT_IN and tokenize(name)[0][:2] == ("name", name):
        return name
    return f"`{name.replace('`', '``')}`"


def _number(value: fmpq) -> tuple[str, int]:
    if value < 0:
        return "-" + _number(-value)[0], _SUM
    if value.q == 1:
        return str(value), _ATOM
    places = value.q.bit_length()
    scaled = value * fmpq(10) ** places
    if scaled.q != 1:
        return str(value), _PRODUCT
    digits = str(scaled).rjust(places + 1, "0")
    whole, fraction = digits[:-places], digits[-places:].rstrip("0")
    if whole == "0" and fraction.startswith("0" * 8):
        return f"{fraction.lstrip('0')}e-{len(fraction)}", _ATOM
    return f"{whole}.{fraction}", _ATOM


class _Printer:
    """Writes from left to right, and looks no further once it has written more than its limit."""

    def __init__(self, limit: int) -> None:
        self.room = limit

    def text(self, term: Term, level: int = _IMPLIES) -> str:
        """In brackets, unless it binds at least as tightly as the level."""
        room = self.room
        if room < 0:
            return "..."
        text, own = self._node(term)
        self.room = room - len(text)
        return text if own >= level else f"({text})"

    def _node(self, term: Term) -> tuple[str, int]:
        op, args = term.op, term.args
        if op in BINDERS and not term.loose:
            return self._binder(term), _ATOM
        if op in RELATIONS:
            return f"{self.text(args[0], _SUM)} {op} {self.text(args[1], _SUM)}", _RELATION
        match op:
            case "num":
                return _number(term.data)
            case "var":
                return spell(term.data), _ATOM
            case "bound":
                return f"#{term.data}", _ATOM
            case "e" | "pi":
                return op, _ATOM
            case "add":
                first = self.text(args[0], _PRODUCT if args[0].op == "add" else _SUM)
                rest = [
                    f" - {self.text(a.args[0], _PRODUCT)}" if a.op == "neg" else f" + {self.text(a, _PRODUCT)}"
                    for a in args[1:]
                ]
                return first + "".join(rest), _SUM
            case "neg":
                return "-" + self.text(args[0], _PRODUCT), _SUM
            case "mul":
                first = self.text(args[0], _POWER if args[0].op == "mul" else _PRODUCT)
                return "*".join([first, *[self.text(arg, _POWER) for arg in args[1:]]]), _PRODUCT
            case "div":
                return f"{self.text(args[0], _PRODUCT)}/{self.text(args[1], _POWER)}", _PRODUCT
            case "pow":
                return f"{self.text(args[0], _ATOM)}**{self.text(args[1], _ATOM)}", _POWER
            case "not":
                return "not " + self.text(args[0], _NOT), _NOT
            case "and" | "or":
                if term in (TRUE, FALSE):
                    return "0 == 0" if term is TRUE else "0 != 0", _RELATION
                level = _AND if op == "and" else _OR
                return f" {op} ".join([self.text(arg, level + 1) for arg in args]), level
            case "implies":
                return f"{self.text(args[0], _OR)} -> {self.text(args[1])}", _IMPLIES
            case "min" | "max":
                while args[-1].op == op:
                    args = (*args[:-1], *args[-1].args)
            case "apply" | "holds":
                op = spell(term.data)
        return f"{op}({', '.join([self.text(arg) for arg in args])})", _ATOM

    def _binder(self, term: Term) -> str:
        inner = term.args[0]
        if inner.op == "apply" and [arg.op for arg in inner.args] == ["bound"] and term.data is None:
            if term.op == "Derivative":
                return f"{spell(inner.data)}'({self.text(term.args[1])})"
            if term.op == "differentiable":
                return f"differentiable({spell(inner.data)}, {self.text(term.args[1])})"
        index = fresh(term.data or _index_name(term), inner)
        name, body, rest = spell(index.data), self.text(body_at(term, index)), [self.text(arg) for arg in term.args[1:]]
        if term.op in FOLDS or term.op in OVER_OBJECTS:
            return f"{term.op}({body}, ({name}, {', '.join(rest)}))"
        if term.op == "Measurable":
            return f"{term.op}({body}, {name})"
        if term.op in QUANTIFIERS:
            return f"{term.op}({name}, {body})"
        return f"{term.op}({body}, {name}{'' if term.args[1] is index else f', at={rest[0]}'})"


def _index_name(binder: Term) -> str:
    return next((name for name in ("ijkl" if binder.op in FOLDS else "xyzt") if name not in binder.free), "i")
