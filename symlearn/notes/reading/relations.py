"""Read conditions: chains such as 0 < t <= w, lists such as a, b > 0, "and" and "or"."""

from __future__ import annotations

from itertools import pairwise

from ...kernel.terms import ONE, ZERO, Term, all_of, any_of, call, make
from . import vocabulary as v
from .formula import Parser
from .lexer import Refused
from .names import letters_in
from .nodes import COLUMN, GAP, PROSE, ROW, Node, Nodes, quoted, spelling, split, two_readings
from .remarks import is_for_all, is_names
from .sets import INFINITE, listed, member

_LINKS = {r"\land": "and", r"\lor": "or"}


def _link(node: Node) -> str:
    return node.value.strip(" ,").lower() if node.text == PROSE else _LINKS.get(node.text, "")


def _split_at(nodes: Nodes, word: str) -> list[Nodes]:
    return split([Node(word, node.at) if _link(node) == word else node for node in nodes], word)


def has_relation(nodes: Nodes) -> bool:
    return any(node.text in v.RELATIONS for node in nodes)


def condition(parser: Parser, nodes: Nodes, of: Node) -> Term:
    """The parser lends its context and its bound names."""
    nodes = [node for node in nodes if node.text != GAP]
    while nodes and nodes[-1].text in (",", ".", ";"):
        nodes = nodes[:-1]
    last = max((k for k, node in enumerate(nodes) if is_for_all(node)), default=0)
    if last and is_names(nodes[last + 1 :]):  # which says nothing more
        return condition(parser, nodes[:last], of)
    if not nodes:
        raise Refused(of.at, f"{quoted([of])} lacks a relation")
    for word, join in (("or", any_of), ("and", all_of)):
        if len(parts := _split_at(nodes, word)) > 1:
            return join(*[condition(parser, part, of) for part in parts])
    if nodes[0].text == r"\neg":
        return make("not", condition(parser, nodes[1:], of))
    if len(nodes) == 1 and nodes[0].text == "(":
        return condition(parser, nodes[0].inside, of)
    return all_of(*[formula for part in split(nodes, ";") for formula in _list(parser, part, of)])


def _list(parser: Parser, nodes: Nodes, of: Node) -> list[Term]:
    """In a, b > 0 and in 0 < a, b, the relation holds of each."""
    if not has_relation(nodes):
        raise Refused((nodes or [of])[0].at, f"{quoted(nodes)} holds no relation, such as < or =")
    items = split(nodes, ",")
    if (counted := _counted(parser, nodes, of)) is not None:
        return [counted]
    for first, second in pairwise(item for item in items if has_relation(item)):
        refuse_split_chain(first, second, nodes)
    formulas: list[Term] = []
    waiting: list[Nodes] = []
    last: Nodes = []
    for item in items:
        if not has_relation(item):
            waiting.append(item)
            continue
        sign = next(position for position, node in enumerate(item) if node.text in v.RELATIONS)
        if waiting and (_is_number(item[:sign]) or any(map(_is_number, waiting))):
            raise Refused(item[0].at, f"cannot tell which values the list {quoted(nodes)} compares")
        formulas += [_chain(parser, [*left, *item[sign:]], of) for left in (*waiting, item[:sign])]
        waiting, last = [], item
    sign = max(position for position, node in enumerate(last) if node.text in v.RELATIONS)
    if waiting and (_is_number(last[sign + 1 :]) or any(map(_is_number, waiting))):
        raise Refused(last[0].at, f"cannot read the comma in {quoted(nodes)}; a decimal number needs a point")
    if waiting and last[sign].text == "=":
        raise two_readings(nodes, "all of these equations", "one of them", r"write \in \{...\}, or each by itself")
    return formulas + [_chain(parser, [*last[: sign + 1], *right], of) for right in waiting]


def refuse_split_chain(first: Nodes, second: Nodes, whole: Nodes) -> None:
    """0 < a, b < 1 and -B < x, y < B may each bound both names from both sides."""
    low, high = split(first, *v.RELATIONS), split(second, *v.RELATIONS)
    signs = {node.text for node in (*first, *second) if node.text in v.RELATIONS}
    is_lower_end = not any(letters_in(low[0])) or spelling(low[0]) == f"-{spelling(high[-1])}"
    if len(low) == len(high) == 2 and _is_one_way(signs) and is_lower_end and any(letters_in(high[0])):
        both = f"the two conditions {quoted(first)} and {quoted(second)}"
        raise two_readings(whole, "one chain that holds of each name", both, "state each condition by itself")


def _is_one_way(signs: set[str]) -> bool:
    return signs <= {"<", r"\le"} or signs <= {">", r"\ge"}


def _is_number(nodes: Nodes) -> bool:
    return spelling(nodes).lstrip("-").replace(".", "").isdigit()


def _counted(parser: Parser, nodes: Nodes, of: Node) -> Term | None:
    """k = 1, ..., n."""
    sides = split(nodes, *v.RELATIONS)
    if len(sides) != 2 or nodes[len(sides[0])].text != "=" or not any(node.text == r"\dots" for node in sides[1]):
        return None
    return listed(parser, parser.read(sides[0], of), sides[1], of)


def _chain(parser: Parser, nodes: Nodes, of: Node) -> Term:
    signs, sides = [node for node in nodes if node.text in v.RELATIONS], split(nodes, *v.RELATIONS)
    links = zip(signs, pairwise(sides), strict=True)
    return all_of(
        *[relation(parser, left, sign, right) for sign, (left, right) in links if not is_finiteness(left, sign, right)]
    )


def is_finiteness(left: Nodes, sign: Node, right: Nodes) -> bool:
    """x < infinity holds of every real number."""
    low, high = (left, right) if sign.text in ("<", r"\le") else (right, left)
    is_order = sign.text in ("<", r"\le", ">", r"\ge")
    return is_order and (spelling(high) in INFINITE[:2] or spelling(low) == INFINITE[2])


def relation(parser: Parser, left: Nodes, sign: Node, right: Nodes) -> Term:
    if not left or not right:
        raise Refused(sign.at, f"{sign.text} lacks its {'right' if left else 'left'} side")
    if sign.text == r"\in":
        return member(parser, parser.read(left, sign), right, sign)
    op = "==" if sign.text in (v.DEFINES, "=:") else v.ORDER.get(sign.text)
    if op is None:
        raise Refused(sign.at, f"cannot read {sign.text}: it is no relation between real numbers")
    return call(op, parser.read(left, sign), parser.read(right, sign))


def cases(parser: Parser, node: Node) -> Term:
    """The first row whose condition holds gives the value. Where none does, there is none."""
    term = ONE / ZERO
    for row in reversed([row for row in split(node.inside, ROW) if row]):
        value, *rest = split([part for part in row if part.text != GAP], COLUMN)
        test = [part for cell in rest for part in cell if _link(part) not in ("if", "for", "when")]
        result = parser.read(value[:-1] if spelling(value[-1:]) in (",", ";") else value, node)
        is_last = bool(test) and test[0].value.strip(" .,") in ("otherwise", "else")
        term = result if is_last else make("If", condition(parser, test, node), result, term)
    return term
