"""Steps that state nothing to decide: definitions, orders of growth and other inexact relations."""

from __future__ import annotations

from collections.abc import Iterator

from . import vocabulary as v
from .directives import Scope
from .names import is_name, is_one_name, name_end
from .nodes import NUMBER, WORD, Node, Nodes, after_scripts, everything, node_at, spelling, split
from .relations import has_relation, is_finiteness
from .unknowns import ENCLOSING

_ORDERS_OF_GROWTH = ("O", "o", r"\Omega", r"\Theta", "poly", "polylog")


def reason_to_skip(left: Nodes, sign: Node, right: Nodes, scope: Scope, is_marked: bool) -> str:
    both = [*left, sign, *right]
    if inexact := next((node for node in both if node.text in v.INEXACT), None):
        return f"{inexact.text} states no exact relation"
    if order := next(_orders_of_growth(both, scope), None):
        return f"{order}(...) states no exact relation"
    if is_finiteness(left, sign, right):
        return "it says only that a value is finite"
    if sign.text in (v.DEFINES, "=:"):
        return "it is a definition"
    if not is_marked and sign.text == "=" and _is_definition(left, right):
        return "it looks like a definition"
    return ""


def _orders_of_growth(nodes: Nodes, scope: Scope) -> Iterator[str]:
    for position, node in enumerate(nodes):
        letter = node
        while letter.text in (r"\tilde", r"\mathcal", r"\mathscr") and len(letter.inside) == 1:
            letter = letter.inside[0]
        is_order = (letter.value if letter.text == WORD else letter.text) in _ORDERS_OF_GROWTH
        if is_order and node_at(nodes, after_scripts(nodes, position + 1)).text in ENCLOSING:
            declared = (*scope.functions, *scope.definitions, *scope.opaque)
            if (written := spelling([node])) not in declared:
                yield written
        for part in node.parts:
            yield from _orders_of_growth(part, scope)


def _is_definition(left: Nodes, right: Nodes) -> bool:
    """A name, perhaps with its arguments, equals something in which it does not stand."""
    if not left or not is_name(left[0]) or has_relation(right):
        return False
    rest = left[name_end(left, 0) :]
    if rest and (len(rest) > 1 or rest[0].text != "(" or not all(map(_is_argument, split(rest[0].inside, ",", ";")))):
        return False
    return spelling(left[:1]) not in (spelling([node]) for node in everything(right) if is_name(node))


def _is_argument(nodes: Nodes) -> bool:
    return is_one_name(nodes) or [node.text for node in nodes] == [NUMBER]
