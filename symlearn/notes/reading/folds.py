"""Read a sum, a product or a maximum over a range of integers, where each term is plain arithmetic in the index."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...kernel.binding import bind, fresh
from ...kernel.terms import ONE, Term
from . import vocabulary as v
from .lexer import Refused
from .names import is_name, is_one_name, variable_name
from .nodes import SCRIPTS, Node, Nodes, after_scripts, everything, quoted, script, spelling, split, two_readings
from .symbols import DependsOnIndex
from .unknowns import ENCLOSING, mentions, product_end

if TYPE_CHECKING:
    from .formula import Parser

_INTEGER_LETTERS = ("i", "j", "k", "l", r"\ell")  # a maximum over any other letter may range over the reals


def fold(parser: Parser, end: int) -> Term | None:
    """None if the term up to the end is of another kind, and so is one unknown."""
    nodes, start, context = parser.nodes, parser.position, parser.context
    head, operand = nodes[start], after_scripts(nodes, start + 1)
    is_primed = any(node.text == "'" for node in nodes[start:operand])  # such a sum leaves out a term
    if head.text not in v.FOLDS or is_primed or spelling(nodes[start:end]) in context.opaque:
        return None
    below, above, body = script(nodes, start, "_") or [], script(nodes, start, "^"), nodes[operand:end]
    if head.text != r"\max" and (middle := product_end(nodes, operand)) < end:
        sign, first = quoted(nodes[start:operand]), quoted(nodes[operand:middle])
        raise two_readings(nodes[start:end], f"{sign}({quoted(body)})", f"({sign} {first}){quoted(nodes[middle:end])}")
    index = _index(below, above)
    if index is None or any(node.text in (r"\infty", r"\dots") for node in everything([*below, *(above or [])])):
        return None
    written = spelling([index])
    if head.text == r"\max" and above is None and written not in _INTEGER_LETTERS:
        return None
    ends = {spelling(side) for side in split(below, *v.RELATIONS)[::2]} if len(_signs(below)) == 2 else set()
    others = ends.intersection(_INTEGER_LETTERS).difference(parser.bound)
    if others and (context.puts_off() or not others <= context.alone):
        return None  # i < j <= n may range over i too
    start_at = split(below, "=")[-1]
    if above is not None and spelling(above) in ("0", "1") and is_one_name(start_at):
        raise two_readings(nodes[start:operand], "counted upwards", "counted downwards", "put the lower limit below")
    alone, name = set(context.alone), variable_name([index])
    try:
        limits = _limits(parser, head, below, above)
        variable = fresh(name, *parser.bound.values())
        term = parser.read(body, head, {**parser.bound, written: variable})
    except (DependsOnIndex, Refused) as problem:
        is_indexed = any(node.text == "_" and mentions(node.inside, {written}) for node in everything(body))
        if isinstance(problem, Refused) and not is_indexed:
            raise
        context.alone, context.has_families = alone, True
        return None
    if head.text != r"\sum" and (cut := _doubtful_end(body, written)):
        sign, first, rest = quoted(nodes[start:operand]), quoted(body[:cut]), quoted(body[cut:])
        raise two_readings(nodes[start:end], f"{sign}({first}{rest})", f"({sign} {first}){rest}")
    parser.position = end
    if all(limit.free.isdisjoint(index.free) for limit in limits for index in parser.bound.values()):
        context.ranges.setdefault(variable, set()).add(limits)
    return bind(v.FOLDS[head.text], variable, term, *limits, display=name)


def _doubtful_end(body: Nodes, index: str) -> int | None:
    """Where a factor starts that may stand outside a product. For a sum, it would make no difference."""
    cuts = (k for k in range(1, len(body)) if body[k].text in ("/", *v.TIMES, *v.BIG_OPERATORS) or _is_set_off(body, k))
    cuts = (k for k in cuts if body[k].text not in v.BIG_OPERATORS or script(body, k, "_"))  # not max(a, b)
    return next((k for k in cuts if not mentions(body[k:], {index})), None)


def _is_set_off(body: Nodes, position: int) -> bool:
    """Whether a factor starts here after a thin space, a bracket or a fraction."""
    before = next(node for node in reversed(body[:position]) if node.text not in SCRIPTS or node is body[0])
    starts = body[position].text not in (*SCRIPTS, "!")
    return starts and (body[position].apart or before.text in (*ENCLOSING, r"\frac"))


def _signs(below: Nodes) -> list[str]:
    return [node.text for node in below if node.text in v.RELATIONS]


def _index(below: Nodes, above: Nodes | None) -> Node | None:
    """Of i = a with b above, of a <= i <= b, or of i in [n]."""
    signs, sides = _signs(below), split(below, *v.RELATIONS)
    if above is not None:
        index = sides[0] if signs == ["="] else []
    elif signs == [r"\in"]:
        is_range = len(sides[1]) == 1 and sides[1][0].text == "[" and len(split(sides[1][0].inside, ",")) == 1
        index = sides[0] if is_range else []
    else:
        index = sides[1] if len(signs) == 2 and set(signs) <= {"<", r"\le"} else []
    return index[0] if len(index) == 1 and is_name(index[0]) and not any(node.text == "," for node in below) else None


def _limits(parser: Parser, head: Node, below: Nodes, above: Nodes | None) -> tuple[Term, Term]:
    signs, sides = _signs(below), split(below, *v.RELATIONS)
    if above is not None:
        return parser.read(sides[1], head), parser.read(above, head)
    if signs == [r"\in"]:
        return ONE, parser.read(sides[1][0].inside, head)
    low, high = parser.read(sides[0], head), parser.read(sides[2], head)
    return low + 1 if signs[0] == "<" else low, high - 1 if signs[1] == "<" else high
