"""Names such as x, W_i, \\bar L and \\theta^*: where one ends, and what the variable is called in a claim."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_letters

from ..latex_names import name_latex
from . import vocabulary as v
from .lexer import Refused, lex
from .nodes import NUMBER, WORD, Node, Nodes, everything, node_at, spelling, split
from .tree import tree

_MARKS = frozenset(("*", r"\star", r"\dagger", r"\#", r"\sharp", r"\circ", "+", "-", "(", "["))
_LATIN = frozenset(ascii_letters)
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
    """x^{(n)} may be a power, x_+ a positive part and I_{x > 0} an indicator: real numbers, but no free variables."""
    scripts = [node.inside for node in name[1:] if node.parts]
    is_marked = any(len(inside) == 1 and inside[0].text in ("(", "[", "+", "-") for inside in scripts)
    return is_marked or any(node.text in v.RELATIONS for node in everything(name))


def letters_in(nodes: Nodes, in_subscripts: bool = True) -> Iterator[str]:
    """Each name, without its scripts."""
    for node in nodes:
        if is_name(node):
            yield spelling([node])
        elif in_subscripts or node.text != "_":
            for part in node.parts:
                yield from letters_in(part, in_subscripts)


def has_font(nodes: Nodes, *fonts: str) -> bool:
    return any(node.text in fonts for node in everything(nodes))


def is_set(nodes: Nodes) -> bool:
    """A name in a script font, as classes have."""
    return bool(nodes) and has_font(nodes[:1], r"\mathcal", r"\mathscr") and name_end(nodes, 0) == len(nodes)


def is_vector(name: Nodes) -> bool:
    return has_font(name[:1], r"\mathbf", r"\vec")


def refuse_word(nodes: Nodes, position: int) -> None:
    """log is no product of three letters, and nor is loss: no one writes a square that way."""
    word = word_at(nodes, position)
    if function := _FUNCTION_NAME.match(word):
        word, meant = function[0], f"\\{function[0]}"
    elif len(word) > max(2, len(set(word))):
        meant = rf"the name \mathrm{{{word}}}"
    else:
        return
    raise Refused(nodes[position].at, f"{word} is ambiguous: it can be {meant} or the product {' '.join(word)}")


def word_at(nodes: Nodes, position: int) -> str:
    """The Latin letters that stand from here on with no space between them."""
    end = position
    while (node := node_at(nodes, end)).text in _LATIN and (end == position or not (node.at.spaced or node.apart)):
        end += 1
    return spelling(nodes[position:end])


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
