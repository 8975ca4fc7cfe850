"""Find values for a pattern's variables that make it look like a term. A match is a guess, which a proof then tests."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from ..kernel.binding import substitute
from ..kernel.terms import Term, subterms
from .numerics.solving import solve

Values = dict[Term, Term]
_ARITHMETIC = ("add", "mul", "neg", "div", "num", "var", "bound", "e", "pi")
_DECLARED = ("apply", "holds")
MAX_PERMUTED = 4


def matches(pattern: Term, term: Term, unknowns: frozenset[str], values: Values) -> Iterator[Values]:
    """By shape, in any order of summands and factors; failing that, by solving for a last unknown."""
    pattern = substitute(pattern, values)
    open_names = pattern.free & unknowns
    if not open_names:
        if pattern is term or (pattern.free == term.free and pattern.op in _ARITHMETIC and pattern.args):
            yield values
        return
    if pattern.op == "var":
        if not term.loose and not term.is_formula:
            yield {**values, pattern: term}
        return
    found = False
    if (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args)):
        commutes = pattern.op in ("add", "mul", "min", "max") and len(term.args) <= MAX_PERMUTED
        for args in permutations(term.args) if commutes else [term.args]:
            for result in _each(list(zip(pattern.args, args, strict=True)), unknowns, values):
                found = True
                yield result
    if not found and len(open_names) == 1 and pattern.op in _ARITHMETIC and not (pattern.loose or term.loose):
        x = next(t for t in subterms(pattern) if t.op == "var" and t.data in open_names)
        yield from ({**values, x: root.value} for root in solve(pattern, term, x)[:1])


def _each(pairs: list[tuple[Term, Term]], unknowns: frozenset[str], values: Values) -> Iterator[Values]:
    if not pairs:
        yield values
        return
    (pattern, term), *rest = sorted(pairs, key=lambda pair: (pair[0].op in ("add", "mul", "div"), pair[0].size))
    for extended in matches(pattern, term, unknowns, values):
        yield from _each(rest, unknowns, extended)


def triggers(formula: Term, unknowns: frozenset[str]) -> list[Term]:
    """The parts of a formula to look for, best first: declared symbols, then other functions, then whole sides."""
    parts = [t for t in subterms(formula) if t.free & unknowns and not t.loose]
    if declared := [t for t in parts if t.op in _DECLARED]:
        return sorted(declared, key=lambda t: (-len(t.free & unknowns), t.size))
    values = [t for t in parts if t.args and not t.is_formula]
    return sorted(values, key=lambda t: (-len(t.free & unknowns), t.op in _ARITHMETIC, -t.size))


def instances(patterns: Sequence[Term], terms: Sequence[Term], xs: Sequence[Term], values: Values) -> Iterator[Values]:
    """Values for as many of the variables as the patterns fix, each pattern matching one of the terms."""
    unknowns = frozenset(x.data for x in xs if x not in values)
    for position, pattern in enumerate(patterns):
        if pattern.free & unknowns:
            for term in terms:
                if term.op == pattern.op:
                    for extended in matches(pattern, term, unknowns, values):
                        found = False
                        for result in instances(patterns[position + 1 :], terms, xs, extended):
                            found = True
                            yield result
                        if not found:
                            yield extended
