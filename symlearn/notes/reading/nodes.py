"""Mathematics as nested nodes, and its one spelling: two pieces that typeset alike are spelt alike."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .lexer import Refused, Token

NUMBER, WORD, PROSE = "number", "word", "prose"
ROW, COLUMN, GAP = "\\\\", "&", r"\quad"
SCRIPTS = ("_", "'", "^")  # in the order in which they are kept
_LETTER_FONTS = {rf"\{kind}{font}": rf"\math{font}" for kind in ("math", "text") for font in ("sf", "tt")}
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")


@dataclass(frozen=True, slots=True)
class Node:
    """A sign, a command with its arguments, a script, or an opening bracket with what it holds."""

    text: str
    at: Token
    parts: tuple[Sequence[Node], ...] = ()
    value: str = ""  # the closing bracket, the digits of a number, or the letters of a word or of prose
    apart: bool = False  # a thin space stands before it

    @property
    def inside(self) -> Sequence[Node]:
        return self.parts[0]


Nodes = Sequence[Node]
NOTHING = Node("", Token(""))


def node_at(nodes: Nodes, position: int) -> Node:
    return nodes[position] if 0 <= position < len(nodes) else NOTHING


def spelling(nodes: Nodes) -> str:
    if len(nodes) == 1:
        return _spelt(nodes[0])
    text = ""
    for node in nodes:
        text = _glued(text, _spelt(node))
    return text


def _glued(left: str, right: str) -> str:
    if not (left[-1:].isalnum() and right[:1].isalnum()):
        return left + right
    joins = (left[-1] + right[0]).isdigit() or left[-2:-1] in ("_", "^") or _ENDS_IN_COMMAND.search(left[-30:])
    return f"{left} {right}" if joins else left + right


def _spelt(node: Node) -> str:
    if not node.parts and not node.value:
        return node.text
    if node.text == NUMBER:
        return node.value
    if node.text == WORD and len(node.value) == 1 and node.at.text in _LETTER_FONTS:
        return f"{_LETTER_FONTS[node.at.text]}{{{node.value}}}"
    if node.text in (WORD, PROSE):
        return rf"\{'mathrm' if node.text == WORD else 'text'}{{{node.value}}}"
    parts = [spelling(part) for part in node.parts]
    if node.value:
        return _glued(_glued(node.text, parts[0]), node.value)
    if node.text in SCRIPTS and parts and len(parts[0]) == 1:
        return node.text + parts[0]
    if node.text == r"\sqrt" and len(parts) == 2:
        return rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
    return node.text + "".join([f"{{{part}}}" for part in parts])


def everything(nodes: Nodes) -> Iterator[Node]:
    for node in nodes:
        yield node
        for part in node.parts:
            yield from everything(part)


def rows(nodes: Nodes) -> Iterator[Nodes]:
    """These nodes, and each argument, script and bracket within them."""
    yield nodes
    for node in everything(nodes):
        yield from node.parts


def split(nodes: Nodes, *signs: str) -> list[Nodes]:
    cuts = [position for position, node in enumerate(nodes) if node.text in signs]
    return [nodes[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(nodes)], strict=True)]


def after_scripts(nodes: Nodes, position: int) -> int:
    while node_at(nodes, position).text in SCRIPTS:
        position += 1
    return position


def script(nodes: Nodes, position: int, kind: str) -> Nodes | None:
    """The subscript or superscript of the node at this position."""
    scripts = nodes[position + 1 : after_scripts(nodes, position + 1)]
    return next((node.inside for node in scripts if node.text == kind), None)


def quoted(nodes: Nodes) -> str:
    text = spelling(nodes)
    return text if len(text) <= 80 else f"{text[:50]} ... {text[-25:]}"


def two_readings(nodes: Nodes, first: str, second: str, advice: str = "write one of them") -> Refused:
    return Refused(nodes[0].at, f"{quoted(nodes)} is ambiguous: it can be {first} or {second}; {advice}")
