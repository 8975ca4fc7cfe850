"""Read what starts with a name: a constant, a variable, or a function with its arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...kernel.terms import PI, E, Term, call
from . import vocabulary as v
from .context import Definition, Symbol
from .families import subscripted
from .lexer import Refused, Token
from .names import (
    has_font,
    is_name,
    is_one_name,
    is_set,
    is_vector,
    letters_in,
    may_be_computed,
    name_end,
    refuse_word,
    variable_name,
    word_at,
)
from .nodes import NUMBER, PROSE, WORD, Node, Nodes, after_scripts, node_at, quoted, script, spelling, split
from .nodes import two_readings as ambiguous
from .unknowns import ENCLOSING, in_operand, mentions, product_end

if TYPE_CHECKING:
    from .formula import Parser

_MAX_UNFOLDED = 1_000
_IN_ARGUMENTS = frozenset((",", ";", ":", r"\mid", PROSE, *v.RELATIONS))
TRANSPOSES = (r"\top", r"\mathrm{T}", r"\mathsf{T}")
_LIKE_OPERATORS = {r"\Sigma": r"\sum", r"\Pi": r"\prod"}
_USUAL_FUNCTIONS = ("f", "g", "h", "F", "G", "H", r"\Phi", r"\phi", r"\varphi", r"\Psi", r"\psi", r"\Gamma", r"\zeta")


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
    if name[0].text in _LIKE_OPERATORS and any(node.text in v.RELATIONS for node in script(nodes, start, "_") or []):
        raise ambiguous(nodes[start:opening], "a name", f"meant as {_LIKE_OPERATORS[name[0].text]}")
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
    if _has_label(parser, end) and written not in ("e", r"\pi"):
        return parser.unknown(end + 1, is_name=True)
    return _value(parser, name, written)


def _value(parser: Parser, name: Nodes, written: str) -> Term:
    context, end = parser.context, parser.position + len(name)
    if written not in context.opaque:
        refuse_word(parser.nodes, parser.position)
        if is_vector(name) or has_font(name[:1], r"\mathbb"):
            raise no_number(name[0].at, written)
        if written in ("e", r"\pi", r"\mathrm{e}"):
            parser.position = end
            if written == "e" and (power := parser.take("^")):
                return call("exp", parser.read(power.inside, power))
            return PI if written == r"\pi" else E
    if may_be_computed(name):
        return parser.unknown(end, is_name=True)
    if written in context.equations and parser.varies(name):
        raise DependsOnIndex
    if context.reads_families and (member := subscripted(parser, name)):
        parser.position = end
        return member
    if parser.varies(name[1:]):
        return parser.unknown(end)
    parser.position = end
    return context.variable(variable_name(name), Symbol(written, name))


def no_number(at: Token, written: str) -> Refused:
    advice = f"if it is a real number, declare it with 'opaque ${written}$'"
    return Refused(at, f"{written} looks like a vector, a matrix or a set; {advice}")


def _has_label(parser: Parser, end: int) -> bool:
    """w^{\\mathrm{ERM}} and x^{new} are no powers, unless each name in the exponent also stands alone."""
    power, context = node_at(parser.nodes, end), parser.context
    if power.text != "^":
        return False
    is_word = [node.text for node in power.inside] == [WORD] or len(power.inside) == len(word_at(power.inside, 0)) > 2
    if not is_word or mentions(power.inside, set(parser.bound)) or spelling(power.inside) in TRANSPOSES:
        return False
    return context.puts_off() or not context.alone.issuperset(letters_in(power.inside))


def _may_be_operator(name: Nodes, after: Node) -> bool:
    """As in \\Delta x, \\mathrm{rk} A, E X^2 or \\Sigma_i a_i."""
    if spelling(name) == r"\Delta":
        return is_name(after)
    is_operator = name[0].text in (WORD, "E") or (name[0].text in _LIKE_OPERATORS and len(name) > 1)
    takes = is_name(after) or after.text in (NUMBER, r"\frac", r"\sqrt", "|", r"\|")
    return is_operator and (takes or (name[0].text != WORD and after.text in (*v.FUNCTIONS, *v.BIG_OPERATORS)))


def _is_applied(parser: Parser, name: Nodes, whole: Nodes) -> bool:
    context, written, inside = parser.context, spelling(name), whole[-1].inside
    declared = not {written, spelling(name[:1])}.isdisjoint({*context.functions, *context.definitions})
    if declared or spelling(whole) in context.opaque or not _may_be_number(inside):
        return True
    is_simple = is_one_name(inside) or (inside[0].text == NUMBER and len(inside) == 1)  # which needs no brackets
    has_power = len(whole) > len(name) + 1
    if written in context.opaque or (written in ("e", r"\pi") and (has_power or not is_simple)):
        return False
    if context.puts_off():
        return is_simple
    if written in context.alone and written not in ("f", "g") and (has_power or not is_simple):
        return False
    if has_power and not is_simple and name[0].text not in _USUAL_FUNCTIONS and spelling(whole[-2:-1]) != "^{-1}":
        return False  # \sigma^2 (1 + x)
    is_special = name[0].text == WORD or has_font(name, *v.FONTS) or written.startswith(r"\Pi_")
    if is_special or (context.guessing and is_simple):
        return True
    refuse_word(parser.nodes, max(0, parser.position - 2))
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
    # An index around is not the letter of the definition, unless the name holds it, as f_n does.
    own = {*map(spelling, definition.parameters), *letters_in(parser.nodes[parser.position + 1 : opening])}
    if parser.varies(definition.body, but=own):
        return parser.unknown(opening + 1)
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
    if mark not in TRANSPOSES:
        if mark != "T" or not may_be_vector or not before_vector or "T" in parser.bound:
            return None
        if not parser.context.puts_off() and "T" in parser.context.alone:
            return None
    while in_operand(node_at(nodes, end)) and nodes[end].text != "/":
        end += 1
    return end
