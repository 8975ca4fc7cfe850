"""Break a formula into lines where a person would: at its outermost words, relations and signs first."""

from __future__ import annotations

import re
from itertools import accumulate

from .widths import width

INDENT = 22.0  # of a continued line
_STRUCTURE = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[a-zA-Z]+|\\.|[{} ]|[^\\{} ]+")
_FENCE = re.compile(r"\\left\b\.?|\\right\b\.?|\\[lr](?:vert|floor|ceil|angle)|\\[a-zA-Z]+|\\.|.")
_OPENING = ("(", "[", r"\{", r"\lvert", r"\lfloor", r"\lceil", r"\langle", r"\left.")
_CLOSING = (")", "]", r"\}", r"\rvert", r"\rfloor", r"\rceil", r"\rangle", "|")
_RELATIONS = ("=", "<", ">", r"\le", r"\ge", r"\ne")
_FACTOR_START = re.compile(r"[\w(]|\\(?:left\(|frac|sqrt|binom|sum|prod|log|exp|mathbb\{E|mathbf|cdot)")
_CLOSED = re.compile(r"(?:\)|\\rvert|\\rfloor|\\rceil)(?:\^\})?$")  # of a word without what its braces hold
_STACKED = re.compile(r"\\(?:frac(?!\{\\partial)|sqrt|binom)")
_LINE_COST, _DEPTH_COST, _PRODUCT_COST = 12, 16, 22


def words_of(latex: str) -> list[str]:
    """The parts between the spaces that lie outside all braces and environments."""
    words, depth = [""], 0
    for token in _STRUCTURE.findall(latex):
        depth += (token == "{" or token.startswith(r"\begin{")) - (token == "}" or token.startswith(r"\end{"))
        if token == " " and depth == 0:
            words.append("")
        else:
            words[-1] += token
    return [word for word in words if word]


def _outside_braces(word: str) -> list[str]:
    tokens, depth = [], 0
    for token in _FENCE.findall(word):
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        tokens += [token] * (depth == 0)
    return tokens


def fence_depths(words: list[str]) -> list[int]:
    """How many brackets are open before each word."""
    changes = []
    for word in words:
        tokens = _outside_braces(word)
        bars = sum(token == "|" and before != r"\right" for before, token in zip(["", *tokens], tokens, strict=False))
        changes.append(sum((token in _OPENING) - (token in _CLOSING) for token in tokens) + bars)
    return [max(0, depth) for depth in accumulate(changes[:-1], initial=0)]


def _cost(before: str, word: str) -> int | None:
    """Of a break between two words, if one may stand there."""
    if word in (r"\implies", r"\iff") or word.startswith((r"\text{ for", r"\text{ such")):
        return 0
    if word.startswith((r"\text{ and", r"\text{ or")) or before.endswith(r"\colon"):
        return 3
    if word in _RELATIONS:
        return 8
    if word in ("+", "-"):
        return 14
    if before.endswith(r"\allowbreak"):  # within a long number
        return 30
    if before.endswith(",") and not before.endswith(r"\,"):
        return 18
    ends_factor = _STACKED.match(before) or _CLOSED.search("".join(_outside_braces(before)))
    return _PRODUCT_COST if ends_factor and _FACTOR_START.match(word) else None


def broken(latex: str, room: float) -> list[str]:
    """Lines of at most this width, as far as the formula allows. Each line after the first is to be indented."""
    if width(latex) <= room:
        return [latex]
    words = words_of(latex)
    edges, depths = list(accumulate(map(width, words), initial=0.0)), fence_depths(words)
    costs = {i: cost for i in range(1, len(words)) if (cost := _cost(words[i - 1], words[i])) is not None}
    best: dict[int, tuple[float, int]] = {0: (0.0, 0)}  # the cost of the lines before a word, and where the last starts
    for end in (*costs, len(words)):
        options = []
        for start in reversed(best):
            spare = room - INDENT * bool(start) - (edges[end] - edges[start])
            options.append((best[start][0] + (-5 * spare if spare < 0 else 10 * (spare / room) ** 2), start))
            if spare < 0:
                break
        so_far, start = min(options)
        best[end] = so_far + _LINE_COST + (costs[end] + _DEPTH_COST * depths[end] if end in costs else 0), start
    cuts = [len(words)]
    while cuts[0]:
        cuts.insert(0, best[cuts[0]][1])
    lines = []
    for start, end in zip(cuts, cuts[1:], strict=False):
        first = words[start]
        if costs.get(start) == _PRODUCT_COST:
            first = r"\times" if first == r"\cdot" else rf"\times {first}"
        first = first.replace(r"\text{ ", r"\text{", 1) if first.startswith(r"\text{ ") else first
        lines.append(_balanced(" ".join([first, *words[start + 1 : end]])))
    return lines


def breaks_well(latex: str, room: float) -> bool:
    """Whether it fits with no break inside a bracket."""
    return all(width(line) <= room and not fence_depths([*words_of(line), ""])[-1] for line in broken(latex, room))


def _balanced(line: str) -> str:
    r"""\left and \right cannot span lines, so a pair that is parted gets a fixed size."""
    parts, unmatched = re.split(r"(\\left\b|\\right\b)", line), []
    for place in range(1, len(parts), 2):
        if parts[place] == r"\left":
            unmatched.append(place)
        elif unmatched:
            unmatched.pop()
        else:
            parts[place] = r"\biggr"
    for place in unmatched:
        parts[place] = r"\biggl"
    return "".join(parts)


def continued(line: str) -> str:
    """A line after the first, with its indent. The braces keep a leading sign binary."""
    first = line.split(" ", 1)[0]
    if first in ("+", "-", r"\times"):
        return rf"\qquad {{}} {line}"
    return rf"\quad {line}" if first in (*_RELATIONS, r"\implies", r"\iff") else rf"\qquad {line}"
