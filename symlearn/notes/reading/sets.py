"""Read membership of an interval, a list, a range of integers, or a set such as N."""

from __future__ import annotations

from itertools import pairwise

from ...kernel.terms import ONE, Term, all_of, any_of, call
from .formula import Parser
from .lexer import Refused
from .nodes import Node, Nodes, quoted, script, spelling, split, two_readings

_NUMBER_SETS = {"R": (False, None), "Z": (True, None), "N": (True, ">=")}  # whole, and the relation to 0
_SIGN_MARKS = {"+": ">=", r"\ge 0": ">=", ">0": ">", "++": ">", "+*": ">", "*+": ">", "*": "!=", "-": "<=", "<0": "<"}
INFINITE = (r"\infty", r"+\infty", r"-\infty")


def member(parser: Parser, x: Term, nodes: Nodes, sign: Node) -> Term:
    head = nodes[0]
    if head.text in (r"\mathbb", r"\mathbf") and (letter := spelling(head.inside)) in _NUMBER_SETS:
        whole, to_zero = _NUMBER_SETS[letter]
        mark = "".join(spelling(node.inside) if node.text in "_^" else "?" for node in nodes[1:])
        if whole and mark in ("+", r"\ge 1") or (letter == "N" and mark == "*"):
            mark = ">0" if (letter, mark, nodes[1].text) != ("Z", "+", "_") else "+"
        if mark in _SIGN_MARKS or mark == "" or (letter, mark) == ("N", "0"):
            to_zero = _SIGN_MARKS.get(mark, to_zero)
            if mark == "+" or (letter, mark) == ("N", ""):  # for many authors, these leave out 0
                parser.context.likely += [call(">=", x, 1) if whole else call(">", x, 0)] * (not parser.bound)
            bound = call(">=", x, 1) if whole and to_zero == ">" else call(to_zero, x, 0) if to_zero else None
            return all_of(*[call("Int", x)] * whole, *filter(None, [bound]))
    elif len(nodes) == 1 and head.text == r"\{":
        return listed(parser, x, head.inside, head)
    elif len(nodes) == 1 and head.text in ("(", "["):
        ends = split(head.inside, ",", ";")
        if len(ends) == 1 and (head.text, head.value) == ("[", "]"):
            return _between(ONE, x, parser.read(ends[0], head))
        if len(ends) == 2:
            low = [] if spelling(ends[0]) == INFINITE[2] else [parser.read(ends[0], head)]
            high = [] if spelling(ends[1]) in INFINITE[:2] else [parser.read(ends[1], head)]
            lower, upper = ("<=" if bracket in "[]" else "<" for bracket in (head.text, head.value))
            return all_of(*[call(lower, end, x) for end in low], *[call(upper, x, end) for end in high])
    raise Refused(head.at, f"cannot read {quoted(nodes)} as a set of real numbers")


def _between(low: Term, x: Term, *high: Term) -> Term:
    return all_of(call("Int", x), call("<=", low, x), *[call("<=", x, end) for end in high])


def listed(parser: Parser, x: Term, nodes: Nodes, of: Node) -> Term:
    """x is one of a, b, c, or of the integers 1, 2, ..., n."""
    items = split(nodes, ",")
    dots = next((position for position, item in enumerate(items) if spelling(item) == r"\dots"), None)
    if dots is None:
        return any_of(*[call("==", x, parser.read(item, of)) for item in items])
    first, last = ([parser.read(item, of) for item in part] for part in (items[:dots], items[dots + 1 :]))
    steps_by_one = all(a.op == b.op == "num" and b.data == a.data + 1 for a, b in pairwise(first))
    if not first or len(last) > 1 or not steps_by_one or (first[0].op == "num" and first[0].data.q != 1):
        raise Refused(of.at, f"cannot read {quoted(nodes)} as a range of integers")
    if last and script(items[0], 0, "_") and script(items[-1], 0, "_"):
        raise two_readings(nodes, "a range of integers", "the members of a sequence", "state its bounds")
    if last and last[0].op == "num" and _may_be_above(first[0], last[0]):
        raise two_readings(nodes, "counted upwards", "counted downwards", "state its bounds")
    return _between(first[0], x, *last)


def _may_be_above(start: Term, number: Term) -> bool:
    return bool(start.data > number.data) if start.op == "num" else start.op != "neg"
