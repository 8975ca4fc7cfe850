"""Certified signs and digits of exact constants, by the kernel's intervals at rising precision."""

from __future__ import annotations

from collections.abc import Iterator

import sympy as sp
from flint import arb, fmpq, fmpz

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
        """The value rounded to so many significant digits, with a tie rounded away from 0."""
        for bits, value in self._ranges(expr):
            with working_precision(bits):
                if text := _rounded(value, count):
                    return text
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


def _rounded(value: intervals.Value, count: int) -> str | None:
    """If the whole enclosure rounds alike. Arb's own printing may be off by one in the last place."""
    size = intervals.absolute(value)
    low, high = intervals.interval(size)
    if not (low > 0 and high.is_finite()):
        return "0" if high == 0 else None
    least = int((low.log() / arb(10).log()).lower().fmpq().floor())  # at most the exponent
    for exponent in range(least, least + 3):
        shift = count - 1 - exponent
        scaled = size * fmpq(10) ** shift if isinstance(size, fmpq) else low.union(high) * arb(10) ** shift
        raised = scaled + fmpq(1, 2)
        if not raised >= 10**count:
            figures = raised.floor() if isinstance(raised, fmpq) else raised.floor().unique_fmpz()
            sign = "" if intervals.positive(value) else "-"
            return None if figures is None else sign + decimal_text(str(figures), exponent)
    return None


def decimal_text(figures: str, exponent: int) -> str:
    """The first figure stands for 10**exponent."""
    if -5 <= exponent < 0:
        return "0." + "0" * (-exponent - 1) + figures
    if 0 <= exponent < len(figures):
        return f"{figures[: exponent + 1]}.{figures[exponent + 1 :]}".rstrip(".")
    return f"{figures[0]}.{figures[1:]}".rstrip(".") + f"e{'+' * (exponent > 0)}{fmpz(exponent)}"


def _enclose_erf(term: Term, evaluator: Evaluator) -> None:
    """The kernel has no erf, which GELU needs. It rises, so its ends enclose it."""
    if "erf" in term.free:
        for arg in term.args:
            _enclose_erf(arg, evaluator)
        if term.op == "apply" and term.data == "erf":
            ends: Interval = intervals.interval(evaluator.value(term.args[0]))
            evaluator.closed[term] = intervals.outward(*map(arb.erf, ends))
