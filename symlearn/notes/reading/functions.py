"""Read log, exp, max and their kin. An argument needs no brackets where its end is plain: \\log 2n, \\sin x \\cos y."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from ...kernel.terms import Term, call, mul, num
from . import vocabulary as v
from .lexer import Refused
from .names import is_name
from .nodes import NUMBER, Node, Nodes, after_scripts, node_at, quoted, split, two_readings
from .unknowns import ENCLOSING, product_end

if TYPE_CHECKING:
    from .formula import Parser

_STARTS_ANEW = frozenset((*v.FUNCTIONS, *v.RECIPROCALS, *v.BIG_OPERATORS))


def extremum(parser: Parser) -> Term:
    head, bracket = parser.next, node_at(parser.nodes, parser.position + 1)
    if bracket.text not in ENCLOSING:
        raise parser.stopped()
    parser.position += 2
    values = [parser.read(part, bracket) for part in split(bracket.inside, ",")]
    return reduce(lambda rest, value: call(head.text[1:], value, rest), reversed(values))


def function(parser: Parser) -> Term:
    start, head = parser.position, parser.next
    parser.position += 1
    base = parser.take("_") if head.text == r"\log" else None
    power = parser.take("^")
    if power and power.inside[0].text in ("-", "("):
        raise two_readings(parser.nodes[start : parser.position], "a power", "an inverse or an iterate", "add brackets")
    argument = _argument(parser, start)
    if head.text in v.RECIPROCALS:
        term = _reciprocal(head, argument)
    elif base is None:
        term = call(v.FUNCTIONS[head.text], argument)
    else:
        radix = parser.read(base.inside, base)
        term = call("log2", argument) if radix is num(2) else call("log", argument) / call("log", radix)
    return term ** parser.read(power.inside, power) if power else term


def _reciprocal(head: Node, argument: Term) -> Term:
    if head.text == r"\cot":  # which is defined where tan is not
        return call("cos", argument) / call("sin", argument)
    return 1 / call(v.RECIPROCALS[head.text], argument)


def _argument(parser: Parser, start: int) -> Term:
    nodes, first = parser.nodes, parser.position
    head = quoted(nodes[start:first])
    if not parser.starts_factor():
        raise Refused(nodes[start].at, f"{head} lacks an argument" + "; add brackets" * bool(parser.next.text))
    if bracket := parser.take(*ENCLOSING):
        if parser.next.text in ("^", "!") and nodes[start].text in (r"\log", r"\lg"):
            raise _doubtful_suffix(parser, start, head, [bracket])
        if bracket.value != v.BRACKETS[bracket.text]:
            raise Refused(bracket.at, f"{bracket.text} is closed by {bracket.value}")
        return parser.read(bracket.inside, bracket)
    if parser.next.text == "{" and not any(node.text in ("+", "-") for node in parser.next.inside):
        group = parser.next
        parser.position += 1
        if parser.next.text in ("^", "!"):
            raise _doubtful_suffix(parser, start, head, group.inside)
        factors = [parser.read(group.inside, group)]
    else:
        factors = [parser.factor()]
        while parser.starts_factor() and _goes_on(nodes[first : parser.position], parser.next):
            parser.refuse_doubtful_number()
            before = parser.position
            factors.append(parser.factor())
            if nodes[before - 1].text != NUMBER and any(n.text in ENCLOSING for n in nodes[before : parser.position]):
                parser.position = before  # \log x f(x), which is refused below
                break
    if parser.next.text == "/" or (parser.starts_factor() and parser.next.text not in _STARTS_ANEW):
        end = product_end(nodes, parser.position)
        inner, rest = quoted(nodes[first : parser.position]), quoted(nodes[parser.position : end])
        raise two_readings(nodes[start:end], f"{head}({quoted(nodes[first:end])})", f"({head} {inner}){rest}")
    return mul(*factors)


def _doubtful_suffix(parser: Parser, start: int, head: str, argument: Nodes) -> Refused:
    inner, suffix = quoted(argument), quoted([parser.next])
    readings = f"{head}({inner}{suffix})", f"({head}{' ' * inner[0].isalnum()}{inner}){suffix}"
    return two_readings(parser.nodes[start : parser.position + 1], *readings)


def _goes_on(argument: Nodes, node: Node) -> bool:
    """A run of letters and digits is one argument, and so is a number with one more factor."""
    if node.apart or node.text in _STARTS_ANEW:
        return False
    if len(argument) == 1 and argument[0].text == NUMBER and node.text in ("|", r"\|"):
        return True
    position = 0
    while position < len(argument) and (is_name(argument[position]) or argument[position].text == NUMBER):
        position = after_scripts(argument, position + 1)
    return position >= len(argument) and is_name(node)
