"""Settle a row of nodes once it is whole: its scripts, its line breaks, and what is written on its signs."""

from __future__ import annotations

import re

from . import vocabulary as v
from .bars import paired
from .lexer import Refused
from .nodes import COLUMN, GAP, PROSE, ROW, SCRIPTS, Node, node_at, spelling

_MARKED_EQUALS = {
    **dict.fromkeys(("def", "df", r"\Delta", r"\triangle"), v.DEFINES),
    **dict.fromkeys(("d", "D", "L", "law", "dist", r"\cdot"), r"\sim"),  # in distribution, or to first order
}


def marked(sign: Node, mark: str) -> Node:
    """What is written on a sign is a reason, unless it makes another relation of it."""
    plain = re.sub(r"\\(?:text|math)\w*|\\(?:rm|cal)|[{}. ]", "", mark)
    if sign.text == "=" and plain in _MARKED_EQUALS:
        return Node(_MARKED_EQUALS[plain], sign.at)
    return Node(r"\sim", sign.at) if plain in ("st", "whp", "ae") else sign


def unbroken(nodes: list[Node]) -> list[Node]:
    """A line may break inside brackets, at a sign. Anywhere else, the rows may be those of a vector."""
    kept = [node for node in nodes if node.text not in (COLUMN, GAP)]
    for before, node, after in zip(kept, kept[1:], kept[2:], strict=False):
        if node.text == ROW and {before.text, after.text}.isdisjoint((*v.OPERATORS, *v.RELATIONS, ",", ":", PROSE)):
            raise Refused(node.at, r"this row starts with no sign; for a product, write \times")
    return [node for node in kept if node.text != ROW]


def tidied(nodes: list[Node]) -> list[Node]:
    for position, node in enumerate(nodes):
        if node.text in (r"\over", r"\choose"):
            parts = (tidied(nodes[:position]), tidied(nodes[position + 1 :]))
            return [Node(r"\frac" if node.text == r"\over" else r"\binom", node.at, parts)]
    tidy: list[Node] = []
    for node in nodes:
        place = len(tidy)
        if node.text in SCRIPTS:
            if node_at(tidy, place - 1).text in (*v.RELATIONS, *v.ARROWS):
                tidy[-1] = marked(tidy[-1], spelling(node.inside) if node.parts else "")
                continue
            while node_at(tidy, place - 1).text in SCRIPTS[SCRIPTS.index(node.text) + 1 :]:
                place -= 1
        if node.text == "=" and node_at(tidy, place - 1).text == ":":  # with a space between, or a \mathop
            tidy[-1] = Node(v.DEFINES, node.at)
        else:
            tidy.insert(place, node)
    return paired(tidy)
