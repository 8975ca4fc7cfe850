"""Read the rows and columns of a display as chains of relations, with the conditions that are written beside them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NoReturn

from . import vocabulary as v
from .lexer import Refused
from .names import is_name, letters_in
from .nodes import COLUMN, GAP, NUMBER, PROSE, ROW, Node, Nodes, everything, quoted, spelling, split, two_readings
from .relations import has_relation, refuse_split_chain
from .remarks import Role, is_bound, is_names, is_tag, may_restrict, role, words_of

_SIGNS = v.RELATIONS | v.ARROWS
_JOINS = _SIGNS | v.OPERATORS
_PUNCTUATION = (",", ";", ".", ":")
_POINT = r"write a decimal number as 1.5, thousands as 1{,}000, and a product with \cdot"
_CONDITIONS = (Role.CONDITION, Role.VAGUE_CONDITION)


@dataclass(eq=False)
class Chain:
    nodes: list[Node]
    conditions: list[list[Node]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # conditions in words, which cannot be read
    remarks: list[Nodes] = field(default_factory=list)  # relations that are given as reasons
    conditioned: set[str] = field(default_factory=set)  # the names in the conditions beside its earlier steps

    def links(self) -> Iterator[tuple[Nodes, Node, Nodes]]:
        """Each sign with its two sides. Where there is an arrow, the arrows are the signs."""
        nodes = self.nodes[1:] if self.nodes[0].text in v.ARROWS else self.nodes
        kind = v.ARROWS if any(node.text in v.ARROWS for node in nodes) else v.RELATIONS
        signs = [node for node in nodes if node.text in kind]
        if not signs:
            raise Refused(self.nodes[0].at, f"{quoted(self.nodes)} holds no relation, such as < or =")
        return ((left, sign, right) for sign, (left, right) in zip(signs, pairwise(split(nodes, *kind)), strict=True))


@dataclass
class _Item:
    """Some words or some mathematics, and the marks that set it apart from what stands before it in its row."""

    nodes: list[Node]
    marks: list[Node]
    role: Role | None = None

    def follows(self, *marks: str) -> bool:
        return any(mark.text in marks for mark in self.marks)


def chains(nodes: Nodes, is_one_formula: bool = False) -> list[Chain]:
    """In a multline, each row goes on from the one before."""
    layout = _Layout()
    if is_one_formula:
        first, *rows = filter(None, split(nodes, ROW)) if any(node.text != ROW for node in nodes) else [[]]
        nodes = list(first)
        for row in rows:
            nodes += row[_is_repeated(nodes[-1], row[0]) :]
    for row in split(nodes, ROW):
        if items := _items(row):
            layout.add_row(items)
    return layout.chains


def _is_repeated(before_break: Node, after: Node) -> bool:
    return before_break.text == after.text != "-" and after.text in _JOINS


def _are_bounds(nodes: Nodes) -> bool:
    return all(is_bound(part) or is_names(part) for part in split(nodes, ",")) or is_bound(nodes)


def _opened(row: Nodes) -> Iterator[Node]:
    """Brackets around words become words too."""
    for position, node in enumerate(row):
        words = words_of(node.inside[0]) if node.text in ("(", "[") and node.inside else None
        stands_apart = position == 0 or node.apart or row[position - 1].text in (COLUMN, GAP)
        if words is not None and (stands_apart or role(words) is Role.REASON):
            yield from (Node(PROSE, node.at, value=f"({words}"), *node.inside[1:], Node(PROSE, node.at, value=")"))
        else:
            yield node


def _items(row: Nodes) -> list[_Item]:
    items: list[_Item] = []
    marks: list[Node] = []
    for node in _opened(row):
        words, last = words_of(node), items[-1] if items and items[-1].role is None else None
        is_open = last is not None and last.nodes[-1].text in _JOINS
        if node.text in (COLUMN, GAP, *_PUNCTUATION):
            marks.append(node)
            continue
        if last and len(marks) == 1 and marks[0].text in ",." and not (node.at.spaced or node.apart):
            is_listed = any(part.text == r"\dots" for part in row)
            if (
                last.nodes[-1].text == NUMBER
                and (node.text == NUMBER or marks[0].text == ".")
                and not (words or is_listed)
            ):
                raise Refused(node.at, f"cannot read the {marks[0].text} after {quoted(last.nodes[-1:])}: {_POINT}")
        in_reason = len(items) > 1 and items[-2].role is Role.REASON
        if words is not None and not (is_open and role(words) is Role.OTHER):
            items.append(_Item([node], marks, role(words)))
        elif last and (not marks or (_goes_on(last, marks, node) and not in_reason)):
            last.nodes += [*[mark for mark in marks if mark.text in _PUNCTUATION], node]
        else:
            items.append(_Item([node], marks))
        marks = []
    return items


def _goes_on(last: _Item, marks: list[Node], node: Node) -> bool:
    """Whether mathematics runs on over these marks."""
    if any(mark.text in _PUNCTUATION for mark in marks):
        return False
    if last.nodes[-1].text in _JOINS:
        return True
    if node.text in _SIGNS:
        return not (is_tag(last.nodes) and last.nodes[0].text == "(" and len(spelling(last.nodes)) > 6)
    return node.text in v.OPERATORS and not (node.text == "-" and has_relation(last.nodes))


def _refuse_doubtful_conclusion(last: Chain, item: _Item, rest: list[_Item]) -> None:
    """After "A implies B,", more can be a further conclusion, a condition, or the start of another implication."""
    *premises, conclusion = split(last.nodes, *v.ARROWS)
    if not premises:
        return
    if any(node.text in v.ARROWS for later in (item, *rest) for node in later.nodes):
        raise two_readings(item.nodes, "a part of the conclusion before it", "a new premise", "give it its own row")
    if item.follows(",", ";", COLUMN) and is_bound(item.nodes) and not is_bound(split(conclusion, r"\land")[-1]):
        raise two_readings(item.nodes, "a further conclusion", "a condition", r"write \land, or \text{for}")


class _Layout:
    def __init__(self) -> None:
        self.chains: list[Chain] = []
        self.row: list[Chain] = []  # those that the current row has a part in
        self.side_by_side = False  # the row before holds several chains, in columns
        self.flush_left = False  # the last chain starts after an alignment mark
        self.ahead = Chain([])  # conditions that wait for their chain

    def add_row(self, items: list[_Item]) -> None:
        self.row, columns = [], False
        mode: Role | None = None
        has_arrow = any(node.text in v.ARROWS for item in items for node in item.nodes)
        for position, item in enumerate(items):
            before, rest = items[position - 1] if position else None, items[position + 1 :]
            if item.role is not None:
                mode = self._words(item, rest, mode)
            elif mode is Role.REASON and not (item.nodes[0].text in _SIGNS or self._ends_reason(item, before)):
                (self.chains or [self.ahead])[-1].remarks += [item.nodes] * has_relation(item.nodes)
            elif mode in _CONDITIONS and not self._is_statement(item, before, rest):
                self._condition(item.nodes, goes_on=before is not None and before.role is None, rest=rest)
            else:
                columns |= bool(self.row) and item.follows(COLUMN) and has_relation(item.nodes)
                mode = self._statement(item, before, rest, has_arrow)
        self.side_by_side = columns and len(self.row) > 1

    def _words(self, item: _Item, rest: list[_Item], mode: Role | None) -> Role | None:
        """What the mathematics after these words is."""
        node, words = item.nodes[0], words_of(item.nodes[0]) or ""
        closes = words.rstrip(".,;").endswith((")", "]")) and words.count("(") <= words.count(")")
        has_math = bool(rest) and rest[0].role is None and not closes
        if mode is None and may_restrict(words):
            (self.chains or [self.ahead])[-1].doubts.append(words.strip("()"))
        if mode is Role.REASON:
            return None if closes else mode
        if item.role in _CONDITIONS or (mode in _CONDITIONS and item.role in (Role.OTHER, Role.NEGATION)):
            if item.role is not Role.CONDITION or not has_math:
                for chain in self._conditioned(rest):
                    chain.doubts.append(words.strip("()"))
            return None if closes else Role.CONDITION if item.role is not Role.NEGATION else self._refuse(node)
        if item.role is Role.AND:
            return mode
        is_apart = bool(self.chains) and item.follows(COLUMN, GAP) and bool(self.row or not has_math)
        if item.role is Role.NEGATION or (item.role is Role.OTHER and not is_apart and not words.endswith(":")):
            return self._refuse(node)
        is_open = item.role is Role.REASON or words.startswith(("(", "[")) or (item.role is Role.OTHER and is_apart)
        return Role.REASON if is_open and not closes else None

    def _refuse(self, words: Node) -> NoReturn:
        advice = r"; if they are a remark, put them in brackets or after \quad" * (role(words.value) is Role.OTHER)
        raise Refused(words.at, f"cannot tell what the words '{words.value}' do to the formula{advice}")

    def _ends_reason(self, item: _Item, before: _Item | None) -> bool:
        """A reason at the start of a row ends at the next wide space."""
        return not self.row and item.follows(COLUMN, GAP) and has_relation(item.nodes) and before is not None

    def _is_statement(self, item: _Item, before: _Item | None, rest: list[_Item]) -> bool:
        """After a condition: "for x > 0, A <= B", or "A <= B for x > 0 and C <= D for y > 0"."""
        if before is not None and before.role is Role.VAGUE_CONDITION and not item.follows(COLUMN):
            return False  # with probability >= 1 - delta
        if before is None or before.role in _CONDITIONS or not has_relation(item.nodes):
            return item.nodes[0].text in _SIGNS
        if rest and rest[0].role in _CONDITIONS and not is_bound(item.nodes):
            return True
        is_last = not any(other.role is None for other in rest)
        return not self.row and is_last and not (self.chains and is_bound(item.nodes))

    def _conditioned(self, rest: list[_Item]) -> list[Chain]:
        """The chains that a condition at this place speaks of."""
        if self.row:
            return self.row
        later = [item for item in rest if item.role is None and has_relation(item.nodes)]
        return self.chains[-1:] if self.chains and all(is_bound(item.nodes) for item in later) else [self.ahead]

    def _condition(self, nodes: list[Node], goes_on: bool, rest: list[_Item]) -> None:
        for chain in self._conditioned(rest):
            if not chain.conditioned.isdisjoint(letters_in(nodes)):
                readings = "one of several cases", "a further hypothesis of the chain"
                raise two_readings(nodes, *readings, "write cases, or state the hypotheses with 'given'")
            if goes_on and chain.conditions:
                chain.conditions[-1] += [Node(",", nodes[0].at), *nodes]
            else:
                chain.conditions.append(list(nodes))

    def _statement(self, item: _Item, before: _Item | None, rest: list[_Item], has_arrow: bool) -> Role | None:
        nodes, last = item.nodes, self.chains[-1] if self.chains else None
        if last and self._continues(last, item):
            if has_relation(nodes):
                last.conditioned.update(letter for condition in last.conditions for letter in letters_in(condition))
            last.nodes += nodes
        elif last and self.row and has_arrow and has_relation(nodes):
            _refuse_doubtful_conclusion(last, item, rest)
            last.nodes += [Node(r"\land", nodes[0].at), *nodes]
        elif last and is_tag(nodes) and (self.row or (rest[0].nodes[0].text in _SIGNS if rest else nodes[0].parts)):
            return None
        elif (
            last
            and self.row
            and before
            and not before.role
            and (side := self._side_condition(last, item, rest)) is not None
        ):
            if nodes[0].text != "(" or (_are_bounds(side) and not item.follows(COLUMN)):
                self._condition(side, goes_on=False, rest=rest)
                return Role.CONDITION
            last.remarks.append(side)
        elif (
            last and not has_relation(nodes) and (self.row or not item.follows(COLUMN) or not has_relation(last.nodes))
        ):
            if self.row:
                raise Refused(nodes[0].at, f"cannot tell how {quoted(nodes)} belongs to {quoted(last.nodes)}")
            self._start(item)
        elif last and item.follows(GAP) and not self.row and not has_relation(nodes):
            raise Refused(nodes[0].at, rf"the row {quoted(nodes)} starts with no sign; for a product, write \times")
        else:
            self._start(item)
        if self.chains[-1] not in self.row:
            self.row.append(self.chains[-1])
        return None

    def _start(self, item: _Item) -> None:
        if self.row and [mark.text for mark in item.marks] == [","]:
            refuse_split_chain(self.row[-1].nodes, item.nodes, [*self.row[-1].nodes, *item.marks, *item.nodes])
        if self.row and self.row[-1].conditions:
            self.row = []
        self.ahead.nodes = list(item.nodes)
        self.chains.append(self.ahead)
        self.ahead, self.flush_left = Chain([]), item.follows(COLUMN)

    def _continues(self, last: Chain, item: _Item) -> bool:
        first = item.nodes[0]
        if first.text == "-" and has_relation(item.nodes) and has_relation(last.nodes):
            if not self.row and item.follows(COLUMN) and self.flush_left and not item.follows(GAP):
                raise two_readings(item.nodes, "a new statement", "the rest of the row before", "move the & or the -")
            goes_on = not self.row and item.follows(COLUMN, GAP)
        else:
            goes_on = first.text in _JOINS
        if goes_on and not self.row and self.side_by_side:
            raise Refused(first.at, "cannot tell which of the columns above this row goes on from")
        if not self.row and _is_repeated(last.nodes[-1], first):
            del last.nodes[-1]
        return goes_on or last.nodes[-1].text in _JOINS

    def _side_condition(self, last: Chain, item: _Item, rest: list[_Item]) -> list[Node] | None:
        """The x > 0 of "log x <= x - 1, x > 0"."""
        if len(item.nodes) == 1 and item.nodes[0].text == "(" and has_relation(item.nodes[0].inside):
            return list(item.nodes[0].inside)
        bound = next((other for other in [item, *rest] if other.role or not is_names(other.nodes)), None)
        if bound is None or bound.role or not is_bound(bound.nodes) or is_bound(last.nodes):
            return None
        names = {spelling([node]) for node in item.nodes if is_name(node)}
        is_about_it = any(spelling([node]) in names for node in everything(last.nodes) if is_name(node))
        return item.nodes if is_about_it else None
