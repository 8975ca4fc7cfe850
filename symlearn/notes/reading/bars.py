"""Pair the bars of absolute values and norms, which look the same on both sides."""

from __future__ import annotations

from .nodes import SCRIPTS, Node, node_at
from .vocabulary import FUNCTIONS, OPERATORS, RELATIONS

_BARS = ("|", r"\|")
_MAX_TRIES = 2_000
_BARRIERS = frozenset((*RELATIONS, "&", ":", ";"))
_NEEDS_MORE = frozenset((*OPERATORS, *FUNCTIONS, ",", "")) - {r"\cdot"}  # the dot in |.| is a whole content


def _is_bar(node: Node) -> bool:
    return node.text in _BARS and not node.parts


def paired(nodes: list[Node]) -> list[Node]:
    """A bar closes where it can. Those that find no partner, as in P(A|B), are left as they are."""
    if not any(map(_is_bar, nodes)):
        return nodes
    result: list[Node] = []
    start = 0
    for end in [*[position for position, node in enumerate(nodes) if node.text in _BARRIERS], len(nodes)]:
        result += _grouped(nodes[start:end]) + nodes[end : end + 1]
        start = end + 1
    return result


def _openings(nodes: list[Node]) -> set[int] | None:
    places = [position for position, node in enumerate(nodes) if _is_bar(node)]
    choices: list[tuple[int, tuple[int, ...], tuple[int, ...]]] = [(0, (), ())]
    for _ in range(_MAX_TRIES + len(places)):
        if not choices:
            break
        done, unclosed, opened = choices.pop()
        if done == len(places):
            if not unclosed:
                return set(opened)
            continue
        place = places[done]
        before, after = node_at(nodes, place - 1), node_at(nodes, place + 1)
        follows_value = before.text not in _NEEDS_MORE and place - 1 not in unclosed[-1:]
        follows_value &= before.text != r"\cdot" or place - 2 in unclosed[-1:]
        if after.text not in SCRIPTS and not (follows_value and after.text in ("+", "-")):
            choices.append((done + 1, (*unclosed, place), (*opened, place)))
        if follows_value and unclosed and nodes[unclosed[-1]].text == nodes[place].text:
            choices.append((done + 1, unclosed[:-1], opened))
    return None


def _grouped(nodes: list[Node]) -> list[Node]:
    openings = _openings(nodes)
    if openings is None:
        return nodes
    levels: list[list[Node]] = [[]]
    for position, node in enumerate(nodes):
        if position in openings:
            levels.append([node])
        elif _is_bar(node):
            bar, *inside = levels.pop()
            levels[-1].append(between_bars(bar, inside, double=bar.text != "|"))
        else:
            levels[-1].append(node)
    return levels[0]


def between_bars(bar: Node, inside: list[Node], double: bool) -> Node:
    if not double and len(inside) == 1 and inside[0].text == "|" and inside[0].parts and not inside[0].at.spaced:
        return Node(r"\|", bar.at, inside[0].parts, r"\|", bar.apart)  # ||x||
    sign = r"\|" if double else "|"
    return Node(sign, bar.at, (inside,), sign, bar.apart)
