"""Names such as x, W_i, \\bar L and \\theta^*: where one ends, and what the variable is called in a claim."""

from __future__ import annotations

import re
from functools import lru_cache

from ..latex_names import name_latex
from . import vocabulary as v
from .lexer import Refused, lex
from .nodes import NUMBER, WORD, Node, Nodes, everything, node_at, spelling, split
from .tree import tree

_MARKS = frozenset(("*", r"\star", r"\dagger", r"\#", r"\sharp", r"\circ", "+", "-", "("))
_FUNCTION_NAME = re.compile(r"log|ln|exp|sin|cos|tan|max|min|sup|inf|sqrt")


def is_name(node: Node) -> bool:
    if node.text in v.ACCENTS or node.text in v.FONTS:
        return len(node.inside) == 1 and is_name(node.inside[0])
    return node.text == WORD or node.text in v.GREEK or (len(node.text) == 1 and node.text.isalpha())


def name_end(nodes: Nodes, position: int) -> int:
    """After the subscript, the primes, and a superscript that is no power."""
    end = position + 1
    while node_at(nodes, end).text in ("_", "'"):
        end += 1
    mark = node_at(nodes, end)
    if mark.text != "^" or len(mark.inside) != 1 or (end == position + 1 and nodes[position].text == "e"):
        return end
    is_label = mark.inside[0].text == WORD and mark.inside[0].at.text in v.WORDS
    return end + (is_label or mark.inside[0].text in _MARKS)


def is_one_name(nodes: Nodes) -> bool:
    return bool(nodes) and is_name(nodes[0]) and name_end(nodes, 0) == len(nodes)


def may_be_computed(name: Nodes) -> bool:
    """x^{(n)} may be a power, and x_+ a positive part. Either is some real number, but not a free variable."""
    return any(node.text in "^_" and spelling(node.inside)[0] in "(+-" and len(node.inside) == 1 for node in name[1:])


def has_font(nodes: Nodes, *fonts: str) -> bool:
    return any(node.text in fonts for node in everything(nodes))


def is_set(nodes: Nodes) -> bool:
    """A name in a script font, as classes have."""
    return bool(nodes) and has_font(nodes[:1], r"\mathcal", r"\mathscr") and name_end(nodes, 0) == len(nodes)


def is_vector(name: Nodes) -> bool:
    return has_font(name[:1], r"\mathbf", r"\vec")


def refuse_bare_function(nodes: Nodes, position: int) -> None:
    letters = nodes[position].text
    for node in nodes[position + 1 : position + 4]:
        if node.at.spaced or node.apart or len(node.text) > 1:
            return
        if _FUNCTION_NAME.fullmatch(letters := letters + node.text):
            product = " ".join(letters)
            raise Refused(node.at, rf"{letters} is ambiguous: it can be \{letters} or the product {product}")


def variable_name(name: Nodes) -> str:
    """delta for \\delta, and Lbar for \\bar L: the name that prints so. Where there is none, the spelling itself."""
    indices = split(name[1].inside, ",") if len(name) == 2 and name[1].text == "_" else []
    words = [_word(part[0]) if len(part) == 1 else "" for part in (name[:1], *indices)]
    written, plain = spelling(name), "_".join(words)
    return plain if all(words) and _printed(plain) == written else written


def _word(node: Node) -> str:
    if node.text in v.ACCENTS and len(node.inside) == 1:
        return _word(node.inside[0]) + node.text[1:]
    return node.value if node.text in (WORD, NUMBER) else "" if node.parts else node.text.lstrip("\\")


@lru_cache(maxsize=4096)
def _printed(name: str) -> str:
    try:
        return spelling(tree(lex(name_latex(name))))
    except Refused:
        return ""
