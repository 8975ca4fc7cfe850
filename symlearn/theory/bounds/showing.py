"""A derivation as a chain, in text."""

from __future__ import annotations

from collections.abc import Iterator

from ...kernel.printer import show
from ...kernel.terms import Term, rebuild
from ...kernel.tokens import printable
from ...search.outcome import Move
from .derivation import Chain, Derivation
from .ledger import is_arithmetic
from .tables import plain

_LONGEST = 400  # characters of one formula
_WIDTH = 100


def shortened(derivation: Derivation, term: Term) -> Term:
    """With the abbreviations of the statements, such as Delta(F)."""

    def visit(part: Term) -> Term:
        return derivation.short.get(part) or rebuild(part, map(visit, part.args))

    return plain(visit(term))


def lines_of(derivation: Derivation, earlier: bool = True) -> Iterator[tuple[Term | None, str, Term, str]]:
    """Each link: the left side if it starts a chain, the relation, the right side, and why."""
    for chain in (*derivation.earlier * earlier, derivation.chain):
        strict = chain is derivation.chain and derivation.tail is not None and derivation.tail.op == ">="
        for number, (right, why) in enumerate(_links(chain)):
            left = None if number else shortened(derivation, chain.left)
            yield left, "<" if strict and not number else "<=", shortened(derivation, right), why


def _links(chain: Chain) -> list[tuple[Term, str]]:
    """A link that only puts a value in place of the same value is left out."""
    rights = [right for right, _ in chain.links]
    return [link for place, link in enumerate(chain.links) if place == 0 or link[0] is not rights[place - 1]]


def _text(term: Term) -> str:
    return printable(show(term, _LONGEST))


def chain_lines(derivation: Derivation) -> list[str]:
    lines = []
    for left, relation, right, why in lines_of(derivation):
        if left is not None:
            lines.append(_text(left))
        lines.append(f"  {relation} {_text(right)}   [{printable(why)}]")
    if derivation.tail:
        lines.append(f"  with probability at least 1 - {_text(derivation.tail.risk)} over {derivation.tail.sample}")
    return lines


def as_moves(derivation: Derivation) -> list[Move]:
    return [Move(line) for line in chain_lines(derivation)]


def as_text(derivation: Derivation) -> str:
    given = sorted(derivation.given, key=lambda formula: not is_arithmetic(formula))
    lines = chain_lines(derivation)
    for number, text in enumerate(_text(shortened(derivation, formula)) for formula in given):
        if number and len(lines[-1]) + len(text) < _WIDTH:
            lines[-1] += f", {text}"
        else:
            lines.append(f"{'' if number else 'Given:':6} {text}")
    return "\n".join(lines)
