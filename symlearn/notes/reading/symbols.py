"""Read what starts with a name: a constant, a variable, or a function with its arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...kernel.terms import PI, E, Term, call
from . import vocabulary as v
from .context import Definition, Symbol
from .families import subscripted
from .lexer import Refused
from .names import (
    has_font,
    is_name,
    is_one_name,
    is_set,
    is_vector,
    may_be_computed,
    name_end,
    refuse_bare_function,
    variable_name,
)
from .nodes import NUMBER, PROSE, WORD, Node, Nodes, after_scripts, node_at, quoted, script, spelling, split
from .nodes import two_readings as ambiguous
from .unknowns import ENCLOSING, in_operand, product_end

if TYPE_CHECKING:
    from .formula import Parser

_MAX_UNFOLDED = 1_000
_IN_ARGUMENTS = frozenset((",", ";", ":", r"\mid", PROSE, *v.RELATIONS))
_TRANSPOSES = (r"\top", r"\mathrm{T}")


class DependsOnIndex(Exception):
    """An unknown such as x_i changes with the index of a sum, so it cannot be one variable."""


def named(parser: Parser) -> Term:
    nodes, start, context = parser.nodes, parser.position, parser.context
    end = name_end(nodes, start)
    name, opening = nodes[start:end], after_scripts(nodes, end)
    written, bracket = spelling(name), node_at(nodes, opening)
    if written in parser.bound:
        parser.position = end
        return parser.bound[written]
    if bracket.text in ENCLOSING:
        if written in context.definitions and opening == end:
            return _unfolded(parser, context.definitions[written], end)
        if _is_applied(parser, name, nodes[start : opening + 1]):
            return parser.unknown(opening + 1)
    elif written in context.functions or written in context.definitions:
        raise Refused(name[0].at, f"{written} is declared as a function, so it needs arguments")
    elif _may_be_operator(name, node_at(nodes, end)):
        if written not in context.alone and not context.puts_off():
            return parser.unknown(product_end(nodes, end))
    else:
        context.alone.add(written)
    return _value(parser, name, written)


def _value(parser: Parser, name: Nodes, written: str) -> Term:
    context, end = parser.context, parser.position + len(name)
    if written not in context.opaque:
        refuse_bare_function(parser.nodes, parser.position)
        if is_vector(name) or has_font(name[:1], r"\mathbb"):
            advice = f"if it is a real number, declare it with 'opaque ${written}$'"
            raise Refused(name[0].at, f"{written} looks like a vector or a set; {advice}")
        if written in ("e", r"\pi", r"\mathrm{e}"):
            parser.position = end
            if written == "e" and (power := parser.take("^")):
                return call("exp", parser.read(power.inside, power))
            return PI if written == r"\pi" else E
    if may_be_computed(name):
        return parser.unknown(end, is_name=True)
    if parser.varies(context.equations.get(written, ())):
        raise DependsOnIndex
    if context.reads_families and (member := subscripted(parser, name)):
        parser.position = end
        return member
    if parser.varies(name[1:]):
        return parser.unknown(end)
    parser.position = end
    return context.variable(variable_name(name), Symbol(written))


def _may_be_operator(name: Nodes, after: Node) -> bool:
    """As in \\Delta x or \\mathrm{rk} A."""
    return (name[0].text == WORD or spelling(name) == r"\Delta") and is_name(after)


def _is_applied(parser: Parser, name: Nodes, whole: Nodes) -> bool:
    context, written, inside = parser.context, spelling(name), whole[-1].inside
    declared = not {written, spelling(name[:1])}.isdisjoint({*context.functions, *context.definitions})
    if declared or spelling(whole) in context.opaque or not _may_be_number(inside):
        return True
    if written in ("e", r"\pi") or written in context.opaque:
        return False
    is_simple = is_one_name(inside) or (inside[0].text == NUMBER and len(inside) == 1)
    if context.puts_off():
        return is_simple
    if written in context.alone or (len(whole) > len(name) + 1 and not is_simple):  # \sigma^2 (1 + x)
        return False
    is_special = name[0].text == WORD or has_font(name, *v.FONTS) or written.startswith(r"\Pi_")
    if is_special or (context.guessing and is_simple):
        return True
    refuse_bare_function(parser.nodes, max(0, parser.position - 2))
    product = rf"the product {quoted(whole[:-1])} \cdot {quoted(whole[-1:])}"
    advice = rf"write \cdot for the one, or declare 'function ${written}$' for the other"
    raise ambiguous(whole, product, f"the function {written} at {quoted(inside)}", advice)


def _may_be_number(inside: Nodes) -> bool:
    if not inside or is_set(inside) or spelling(inside) == r"\cdot" or is_vector(inside):
        return False
    return not any(node.text in _IN_ARGUMENTS or (node.text in ("|", r"\|") and not node.parts) for node in inside)


def _unfolded(parser: Parser, definition: Definition, opening: int) -> Term:
    bracket, context = parser.nodes[opening], parser.context
    arguments = split(bracket.inside, ",", ";")
    if len(arguments) != len(definition.parameters):
        head = spelling(parser.nodes[parser.position : opening])
        raise Refused(
            bracket.at, f"{head} is defined with {len(definition.parameters)} arguments, not {len(arguments)}"
        )
    context.unfolded += 1
    if context.unfolded > _MAX_UNFOLDED:
        raise Refused(bracket.at, "the definitions of these functions never end")
    values = [parser.read(argument, bracket) for argument in arguments]
    parameters = dict(zip(map(spelling, definition.parameters), values, strict=True))
    try:
        term = parser.read(definition.body, bracket, {**parser.bound, **parameters})
    except DependsOnIndex:
        return parser.unknown(opening + 1)
    parser.position = opening + 1
    return term


def transposed_end(parser: Parser) -> int | None:
    """The end of a product such as w^\\top x that starts here. With a plain T, it is a power if T stands alone."""
    nodes, start = parser.nodes, parser.position
    if (power := script(nodes, start, "^")) is None or len(power) != 1:
        return None
    mark, end = spelling(power), after_scripts(nodes, start + 1)
    may_be_vector = nodes[start].text != "e" and (is_name(nodes[start]) or nodes[start].text == "(")
    before_vector = is_name(node_at(nodes, end)) or node_at(nodes, end).text == "("
    if mark not in _TRANSPOSES:
        if mark != "T" or not may_be_vector or not before_vector or "T" in parser.bound:
            return None
        if not parser.context.puts_off() and "T" in parser.context.alone:
            return None
    while in_operand(node_at(nodes, end)) and nodes[end].text != "/":
        end += 1
    return end
