"""Certified signs and digits of exact constants, by the kernel's intervals at rising precision."""

from __future__ import annotations

from collections.abc import Iterator

import sympy as sp
from flint import arb, fmpq

from ..kernel import intervals
from ..kernel.errors import SymlearnError
from ..kernel.evaluation import Evaluator, working_precision
from ..kernel.intervals import Interval, Undecided
from ..kernel.terms import Term, var
from ..proof.bridge import from_sympy
from .values import Expr

_PRECISIONS = (128, 512, 2048, 8192)  # bits
MAX_DIGITS = 1000


class Enclosures:
    """Evaluates expressions in named constants, each of which is defined from the earlier ones."""

    def __init__(self) -> None:
        self.definitions: list[tuple[Expr, Expr]] = []
        self._evaluators = {bits: Evaluator({}) for bits in _PRECISIONS}
        self._evaluated = dict.fromkeys(_PRECISIONS, 0)
        self._terms: dict[Expr, Term] = {}

    def sign(self, expr: Expr) -> int | None:
        """None where no enclosure settles it."""
        for _, value in self._ranges(expr):
            above, below = intervals.positive(value), intervals.positive(intervals.negate(value))
            if above or below or isinstance(value, fmpq):
                return above - below
        return None

    def is_moderate(self, expr: Expr) -> bool:
        """Whether the first enclosure that there is lies within a million of 0."""
        for bits, value in self._ranges(expr):
            with working_precision(bits):
                return bool(intervals.interval(intervals.absolute(value)).high < 10**6)
        return False

    def digits(self, expr: Expr, count: int) -> str | None:
        """The value rounded to so many significant digits: both ends of an enclosure round to the same."""
        for bits, value in self._ranges(expr):
            with working_precision(bits):
                low, high = intervals.interval(value)
                if low.is_finite() and high.is_finite():
                    rounded = {end.str(count, radius=False, more=True) for end in (low, high)}
                    if len(rounded) == 1:
                        return rounded.pop()
        return None

    def _ranges(self, expr: Expr) -> Iterator[tuple[int, intervals.Value]]:
        for bits, evaluator in self._evaluators.items():
            with working_precision(bits):
                for name, definition in self.definitions[self._evaluated[bits] :]:
                    if (known := self._range(definition, evaluator)) is not None:
                        evaluator.closed[var(name.name)] = known
                self._evaluated[bits] = len(self.definitions)
                value = self._range(expr, evaluator)
            if value is not None:
                yield bits, value

    def _range(self, expr: Expr, evaluator: Evaluator) -> intervals.Value | None:
        try:
            if expr not in self._terms:
                self._terms[expr] = from_sympy(expr.replace(sp.erf, sp.Function("erf")))
            _enclose_erf(self._terms[expr], evaluator)
            return evaluator.value(self._terms[expr])
        except (Undecided, SymlearnError):
            return None


def _enclose_erf(term: Term, evaluator: Evaluator) -> None:
    """The kernel has no erf, which GELU needs. It rises, so its ends enclose it."""
    if "erf" in term.free:
        for arg in term.args:
            _enclose_erf(arg, evaluator)
        if term.op == "apply" and term.data == "erf":
            ends: Interval = intervals.interval(evaluator.value(term.args[0]))
            evaluator.closed[term] = intervals.outward(*map(arb.erf, ends))
