"""A second reading of sums such as \\sum_{i=1}^n a_i, in which a_i is the value at i of an unknown function.

The first reading takes such a sum as one unknown. This one can split it, and compare it term by term.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...kernel.binding import bind, in_range
from ...kernel.terms import Term, all_of, implies, make, subterms, var
from .context import Context, Symbol
from .names import is_name
from .nodes import Node, Nodes, spelling, split
from .unknowns import Range

if TYPE_CHECKING:
    from .formula import Parser

_PLACE = re.compile(r"\d+|(?:[A-Za-z]|\\[A-Za-z]+)(?:[-+]\d+)?")  # not ij, which is two indices and no product


def _applied(context: Context, written: str, known: Range, arguments: Sequence[Term]) -> Term:
    """A declared function needs a plain name. It ends in _, as no variable's does."""
    name = (re.sub("[^A-Za-z]", "", written) or "f") + "_"
    while name in context.symbols and context.symbols[name].spelling != written:
        name += "_"
    context.symbols[name] = Symbol(written, is_name=False, is_free=True, known=known, arity=len(arguments))
    return make("apply", *arguments, data=name)


def subscripted(parser: Parser, name: Nodes) -> Term | None:
    """a_{i+1} as a_(i + 1). Once a sum runs over a family, a_1 and a_n are its members too."""
    if len(name) != 2 or name[1].text != "_" or spelling(name) in parser.context.equations:
        return None
    places = split(name[1].inside, ",")
    family = f"{spelling(name[:1])}_{',' * (len(places) - 1)}"
    if not all(_PLACE.fullmatch(spelling(place)) and place[0].text != "e" for place in places):
        return None
    if any(spelling(place[:1]) in parser.bound for place in places):
        parser.context.families.add(family)
    if family not in parser.context.families or not all(is_name(p[0]) or p[0].value for p in places):
        return None
    return _applied(parser.context, family, Range(), [parser.read(place, name[1]) for place in places])


def templated(parser: Parser, nodes: Nodes, known: Range) -> Term:
    """Any other unknown, as a function of the indices in it: \\|x_i\\| is \\|x_#1\\|(i)."""
    indices: list[str] = []

    def blank(node: Node) -> Node:
        if is_name(node) and (written := spelling([node])) in parser.bound:
            indices.extend([written] * (written not in indices))
            return Node(f"#{indices.index(written) + 1}", node.at)
        return replace(node, parts=tuple([blank(inner) for inner in part] for part in node.parts))

    name = spelling([blank(node) for node in nodes])
    return _applied(parser.context, name, known, [parser.bound[index] for index in indices])


def for_each_index(formulas: Iterable[Term], ranges: Mapping[Term, set[tuple[Term, Term]]]) -> tuple[Term, ...]:
    """a_i >= 0 holds at each i of the sums over i. A hypothesis on i alone, such as i >= 2, narrows those i."""
    found = list(formulas)
    for index, limits in ranges.items():
        about = [formula for formula in found if index.data in formula.free]
        narrowing = [formula for formula in about if not any(term.op == "apply" for term in subterms(formula))]
        found = [formula for formula in found if formula not in about]
        found += [
            bind("ForAll", index, implies(all_of(in_range(index, *ends), *narrowing), formula), display=index.data)
            for ends in sorted(limits, key=str)
            for formula in about
            if formula not in narrowing
        ]
    return tuple(found)


def generic(name: str, symbol: Symbol) -> Term:
    """The variable of this name, or any one value of the family."""
    places = [var(f"t{k}") for k in range(1, symbol.arity + 1)]
    return make("apply", *places, data=name) if places else var(name)


def facts_of(name: str, symbol: Symbol) -> list[Term]:
    """What is known of the sign of a variable, or of each value of a family."""
    term = generic(name, symbol)
    facts = symbol.known.facts(term)
    for place in reversed(term.args):
        facts = [bind("ForAll", place, fact) for fact in facts]
    return facts
