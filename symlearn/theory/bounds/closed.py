"""Decide and prove formulas by intervals. Most have no variable."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from flint import fmpq

from ...kernel import intervals
from ...kernel.analysis import enclose, evaluate
from ...kernel.binding import nameless
from ...kernel.claim import Claim
from ...kernel.definedness import meaning
from ...kernel.errors import Rejected, TooLarge
from ...kernel.evaluation import Evaluator, working_precision
from ...kernel.limits import MAX_PRECISION
from ...kernel.printer import show
from ...kernel.terms import Term, subterms
from ...kernel.theorem import Theorem
from ...proof.result import Result
from ...search.outcome import Move
from ..accepted import accepted
from .lemmas import Unsolved, decided, theorem_of

TIE_SECONDS = 5.0
_PLAIN = 40  # nodes


def _precisions(*terms: Term) -> Iterator[int]:
    """Telling n from n + 1 takes as many bits as n has."""
    longest = max((part.data.height_bits() for part in subterms(*terms) if part.op == "num"), default=0)
    for factor in (1, 4, 32):
        yield min(MAX_PRECISION, factor * (longest + 96))


def evaluated_truth(formula: Term) -> bool | None:
    """None at a tie, which intervals cannot tell from a tiny gap."""
    for bits in _precisions(formula):
        with working_precision(bits):
            if (found := Evaluator({}).truth(formula)) is not None:
                return found
    return None


@lru_cache(maxsize=256)
def by_evaluation(formula: Term) -> Theorem | None:
    for bits in _precisions(formula):
        try:
            return evaluate(formula, bits)
        except TooLarge:
            raise
        except Rejected:
            if evaluated_truth(formula) is False:
                break
    return None


def by_intervals(formula: Term, lows: Mapping[Term, Term]) -> Theorem | None:
    """Each variable >= its low end |- formula, for one as plain as n >= 3."""
    if formula.size <= _PLAIN:
        box = [(x, low, None) for x, low in lows.items()]
        with suppress(Rejected):
            return enclose(formula, box, [(0, None)], next(_precisions(formula, *lows.values())))
    return None


def holds(formula: Term) -> bool:
    """Whether it is defined and true: by intervals, or at a tie by search."""
    found = evaluated_truth(meaning(nameless(formula)))
    if found is None:
        result = decided(Claim(show(formula)), TIE_SECONDS)
        if result.status == "unknown":
            raise Unsolved(f"the two sides of {formula:brief} are too large or too close to compare")
        return bool(result)
    return found


def fact(formula: Term) -> Result:
    """The proof of a formula that `holds`."""
    claim = Claim(show(formula))
    theorem = by_evaluation(claim.conclusion)
    if theorem is None:
        return accepted(claim, theorem_of(decided(claim, TIE_SECONDS)), [Move("The two sides are equal, by algebra.")])
    return accepted(claim, theorem, [Move("Evaluate, with rigorous error bounds.")])


def enclosure(term: Term, bits: int = 96) -> tuple[fmpq, fmpq] | None:
    """Rationals below and above the value. None if it is undefined, or of a size that rationals cannot hold."""
    with working_precision(bits), suppress(intervals.Undecided):
        value = Evaluator({}).value(term)
        if isinstance(value, fmpq):
            return value, value
        if all(end.is_finite() and abs(end.man_exp()[1]) < 100_000 for end in value):
            return value.low.fmpq(), value.high.fmpq()
    return None
