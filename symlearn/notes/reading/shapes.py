"""Names that the notes show to be vectors or matrices. Real numbers stand for them only in a linear formula."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations

from ...kernel.terms import RELATIONS, Term, subterms
from .context import Symbol
from .names import is_name, is_one_name, name_end
from .nodes import Nodes, after_scripts, node_at, rows, script, spelling, split
from .symbols import TRANSPOSES
from .unknowns import ENCLOSING

_OF_MATRICES = (r"\det", "tr", "Tr", "trace", "rank")
_SPACE = re.compile(r"\\math(?:bb|bf)\{[RC]\}(?:_\+)?\^(?![+*-]|\{[+*]+\})")
_KEEP_LINEARITY = ("add", "neg", "and", "or", "not", "implies", *RELATIONS)


def shaped_names(nodes: Nodes) -> Iterator[str]:
    """From w^\\top x, <w, x>, det(A), A \\succeq 0 and x \\in R^d."""
    for row in rows(nodes):
        for position, node in enumerate(row):
            after = after_scripts(row, position + 1)
            if after > position + 1 and is_name(node) and spelling(script(row, position, "^") or []) in TRANSPOSES:
                yield from (*_name_at(row, position), *_name_at(row, after))
            elif node.text == r"\langle" and node.parts and len(sides := split(node.inside, ",")) == 2:
                yield from map(spelling, filter(is_one_name, sides))
            elif (node.value or node.text) in _OF_MATRICES:
                operand = row[after].inside if node_at(row, after).text in ENCLOSING else row[after : after + 1]
                yield from (name for k in range(len(operand)) for name in _name_at(operand, k) if name[0].isupper())
            elif node.text in (r"\succeq", r"\succ", r"\preceq", r"\prec") or (
                node.text == r"\in" and _SPACE.match(spelling(row[position + 1 : after_scripts(row, position + 2)]))
            ):
                yield from map(spelling, filter(is_one_name, split(row[:position], ",")))


def _name_at(nodes: Nodes, position: int) -> list[str]:
    return [spelling(nodes[position : name_end(nodes, position)])] if is_name(node_at(nodes, position)) else []


def is_linear(term: Term, names: Collection[str]) -> bool:
    def holds(part: Term) -> bool:
        return not part.free.isdisjoint(names)

    return all(
        part.op in ("var", *_KEEP_LINEARITY)
        or (part.op == "mul" and sum(map(holds, part.args)) == 1)
        or (part.op == "div" and not holds(part.args[1]))
        for part in filter(holds, subterms(term))
    )


def commuted(goal: Term, symbols: Mapping[str, Symbol]) -> Iterator[str]:
    """A warning for two capitals that are multiplied in both orders, as matrices are."""
    orders = {
        pair
        for term in subterms(goal)
        if term.op == "mul"
        for pair in combinations([symbols[x.data].spelling for x in term.args if x.op == "var"], 2)
    }
    for first, second in sorted(orders):
        if first < second and (second, first) in orders and first[0].isupper() and second[0].isupper():
            yield f"{first} and {second} are read as real numbers, which commute."
