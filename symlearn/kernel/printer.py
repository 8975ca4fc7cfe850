"""Write a term as text that the parser reads back, in the author's order."""

from __future__ import annotations

from flint import fmpq

from .binding import body_at, fresh
from .parser import CONSTANTS
from .terms import BINDERS, FALSE, FOLDS, QUANTIFIERS, RELATIONS, TRUE, Term
from .tokens import continues_name, starts_name, tokenize

_IMPLIES, _OR, _AND, _NOT, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(9)


def show(term: Term) -> str:
    return _written(term)[0]


def spell(name: str) -> str:
    """A name as it must be typed: in backticks, unless it reads back as itself without them."""
    plain = name != "" and starts_name(name[0]) and all(map(continues_name, name)) and name not in CONSTANTS
    return name if plain and tokenize(name)[0][:2] == ("name", name) else f"`{name.replace('`', '``')}`"


def _at_least(level: int, term: Term) -> str:
    text, own = _written(term)
    return text if own >= level else f"({text})"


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


def _written(term: Term) -> tuple[str, int]:
    op, args = term.op, term.args
    if op in BINDERS and not term.loose:
        return _binder(term), _ATOM
    if op in RELATIONS:
        return f"{_at_least(_SUM, args[0])} {op} {_at_least(_SUM, args[1])}", _RELATION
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
            first = _written(args[0])[0] if args[0].op != "add" else _at_least(_PRODUCT, args[0])
            rest = [
                f" - {_at_least(_PRODUCT, a.args[0])}" if a.op == "neg" else f" + {_at_least(_PRODUCT, a)}"
                for a in args[1:]
            ]
            return first + "".join(rest), _SUM
        case "neg":
            return "-" + _at_least(_PRODUCT, args[0]), _SUM
        case "mul":
            first = _at_least(_POWER if args[0].op == "mul" else _PRODUCT, args[0])
            return "*".join([first, *[_at_least(_POWER, arg) for arg in args[1:]]]), _PRODUCT
        case "div":
            return f"{_at_least(_PRODUCT, args[0])}/{_at_least(_POWER, args[1])}", _PRODUCT
        case "pow":
            return f"{_at_least(_ATOM, args[0])}**{_at_least(_ATOM, args[1])}", _POWER
        case "not":
            return "not " + _at_least(_NOT, args[0]), _NOT
        case "and" | "or":
            if term in (TRUE, FALSE):
                return "0 == 0" if term is TRUE else "0 != 0", _RELATION
            level = _AND if op == "and" else _OR
            return f" {op} ".join([_at_least(level + 1, arg) for arg in args]), level
        case "implies":
            return f"{_at_least(_OR, args[0])} -> {show(args[1])}", _IMPLIES
        case "min" | "max":
            while args[-1].op == op:
                args = (*args[:-1], *args[-1].args)
        case "apply" | "holds":
            op = spell(term.data)
    return f"{op}({', '.join([show(arg) for arg in args])})", _ATOM


def _binder(term: Term) -> str:
    inner = term.args[0]
    if inner.op == "apply" and [arg.op for arg in inner.args] == ["bound"] and term.data is None:
        if term.op == "Derivative":
            return f"{spell(inner.data)}'({show(term.args[1])})"
        if term.op == "differentiable":
            return f"differentiable({spell(inner.data)}, {show(term.args[1])})"
    index = fresh(term.data or _index_name(term), inner)
    name, body, rest = show(index), show(body_at(term, index)), [show(arg) for arg in term.args[1:]]
    if term.op in FOLDS:
        return f"{term.op}({body}, ({name}, {rest[0]}, {rest[1]}))"
    if term.op in QUANTIFIERS:
        return f"{term.op}({name}, {body})"
    return f"{term.op}({body}, {name}{'' if term.args[1] is index else f', at={rest[0]}'})"


def _index_name(binder: Term) -> str:
    return next((name for name in ("ijkl" if binder.op in FOLDS else "xyzt") if name not in binder.free), "i")
