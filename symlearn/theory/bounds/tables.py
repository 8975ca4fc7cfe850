"""A list of numbers as a term in an index, and such terms written out for display."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq

from ...kernel.binding import body_at, fresh
from ...kernel.rationals import literal, whole_literal
from ...kernel.terms import ONE, Term, add, call, make, mul, num, rebuild, subterms
from .closed import evaluated_truth

_MAX_WRITTEN = 5000  # terms
_MAX_FOLDED_BITS = 64
_KEPT = ("binomial", "apply")  # a sum of these says more as it is


def table(entries: Sequence[Term], index: Term, first: int = 1) -> Term:
    """Entry i at the index i, counted from 1. The cases are halved, so a look-up takes few steps."""
    if len(set(entries)) == 1:
        return entries[0]
    half = len(entries) // 2
    sides = table(entries[:half], index, first), table(entries[half:], index, first + half)
    return make("If", call("<", index, first + half), *sides)


def written_out(fold: Term) -> Term | None:
    """A sum or product of not too many terms, one by one, each with its own entries of the tables."""
    low, high = map(whole_literal, fold.args[1:])
    if fold.loose or low is None or high is None or high - low >= _MAX_WRITTEN:
        return None
    index = fresh("i", fold)
    body = body_at(fold, index)

    def at(term: Term, value: int) -> Term:
        test = term.args[0] if term.op == "If" else None
        if test is not None and test.op == "<" and test.args[0] is index and test.args[1].op == "num":
            return at(term.args[1 if value < test.args[1].data else 2], value)
        if term is index:
            return num(value)
        return rebuild(term, [at(arg, value) for arg in term.args]) if index.data in term.free else term

    return (add if fold.op == "Sum" else mul)(*[at(body, value) for value in range(low, high + 1)])


def plain(term: Term) -> Term:
    """An equal term for people to read: products over layers are written out, and small arithmetic is done."""
    if term.op == "If" and not term.args[0].free and not term.args[0].loose:
        test = evaluated_truth(term.args[0])
        if test is not None:
            return plain(term.args[1 if test else 2])
    if term.op in ("Sum", "Product") and not any(part.op in _KEPT for part in subterms(term)):
        parts = written_out(term)
        if parts is not None:
            return plain(parts)
    term = rebuild(term, map(plain, term.args))
    if term.op == "mul":
        term = mul(*[factor for factor in term.args if factor is not ONE])
    if term.op == "div" and term.args[1] is ONE:
        return term.args[0]
    value = _small_value(term)
    return num(value) if value is not None and value.q == 1 and 0 <= value < 2**_MAX_FOLDED_BITS else term


def _small_value(term: Term) -> fmpq | None:
    """Of one operation on numbers."""
    values = [value for arg in term.args if arg.size <= 3 and (value := literal(arg)) is not None]
    if not term.args or len(values) < len(term.args):
        return None
    if term.op in ("abs", "max", "min"):
        return abs(values[0]) if term.op == "abs" else max(values) if term.op == "max" else min(values)
    return None if term.op == "pow" and abs(values[1]) > _MAX_FOLDED_BITS and values[0] != 1 else literal(term)
