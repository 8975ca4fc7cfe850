"""The range of a term, and the truth of a formula, on a box of values. Arb's precision is the caller's to set."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from threading import RLock
from typing import NamedTuple

from flint import ctx, fmpq

from . import intervals, taylor
from .arithmetic import gap
from .binding import in_range
from .errors import Rejected, TooLarge
from .intervals import Interval, Undecided, Value
from .limits import MAX_PRECISION, MAX_SUMMAND_WORK, MAX_SUMMANDS, MAX_TAYLOR_ORDER, checkpoint
from .terms import BINDERS, FOLDS, RELATIONS, Term, make, subterms

_FOLDS = {"add": intervals.plus, "mul": intervals.times}
_FOLDS |= {"Sum": intervals.plus, "Product": intervals.times, "Max": intervals.maximum}
_flint_settings = RLock()  # all threads share them


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    if not 2 <= bits <= MAX_PRECISION:
        raise Rejected(f"the precision must be from 2 to {MAX_PRECISION:,} bits")
    with _flint_settings:
        saved = ctx.prec, ctx.cap
        ctx.prec, ctx.cap = bits, MAX_TAYLOR_ORDER + 1  # a series is silently cut at `cap`
        try:
            yield
        finally:
            ctx.prec, ctx.cap = saved


class _Scope(NamedTuple):
    """The value of a bound variable, and what has been worked out under it."""

    at: fmpq
    values: dict[Term, Value]
    truths: dict[Term, bool | None]


class Evaluator:
    """Evaluates where each of some closed terms lies in its range. With an order, it also tries Taylor forms."""

    def __init__(self, box: Mapping[Term, Value], order: int = 0) -> None:
        if not 0 <= order <= MAX_TAYLOR_ORDER:
            raise Rejected(f"the order of a Taylor form must be from 0 to {MAX_TAYLOR_ORDER}")
        self.box, self.order = box, order
        self.closed: dict[Term, Value] = dict(box)
        self.truths: dict[Term, bool | None] = {}
        self.scopes: list[_Scope] = []
        self.summands = self.work = 0

    def value(self, term: Term) -> Value:
        """Raises Undecided if the value may depend on an operation outside its domain, anywhere on the box."""
        known = self.scopes[-1].values if term.loose and self.scopes else self.closed
        result = known.get(term)
        if result is None:
            result = known[term] = self._compute(term)
            checkpoint()
            if self.scopes:
                self._charge(result)
        return result

    def _charge(self, value: Value | None) -> None:
        """Count one operation under a sum. Outside sums, the size of the term bounds the work."""
        bits = 0 if value is None else 8 * ctx.prec if isinstance(value, Interval) else value.height_bits()
        self.work += 1 + (bits >> 11)
        if self.work > MAX_SUMMAND_WORK:
            raise TooLarge("sums and products take too much work to evaluate")

    def _compute(self, term: Term) -> Value:
        op, args = term.op, term.args
        if op == "num":
            number: fmpq = term.data
            return number
        if op == "bound" and term.data < len(self.scopes):
            return self.scopes[-1 - int(term.data)].at
        if op in FOLDS:
            total: Value | None = {"Sum": fmpq(0), "Product": fmpq(1), "Max": None}[op]
            for index in self._indices(*args[1:]):
                with self._scope(index):
                    part = self.value(args[0])
                total = part if total is None else _FOLDS[op](total, part)
                self._charge(total)
            if total is not None:
                return total
        elif op in _FOLDS:
            return reduce(_FOLDS[op], [self.value(arg) for arg in args])
        elif op == "If":
            test = self.truth(args[0])
            if test is None:
                return intervals.hull(self.value(args[1]), self.value(args[2]))
            return self.value(args[1] if test else args[2])
        elif op in intervals.FUNCTIONS:
            return intervals.FUNCTIONS[op](*[self.value(arg) for arg in args])
        raise Undecided

    def _indices(self, low: Term, high: Term) -> range:
        first, last = intervals.whole(self.value(low)), intervals.whole(self.value(high))
        self.summands += max(0, last - first + 1)
        if self.summands > MAX_SUMMANDS:
            raise TooLarge(f"sums and products have more than {MAX_SUMMANDS:,} terms")
        return range(first, last + 1)

    @contextmanager
    def _scope(self, index: int) -> Iterator[None]:
        self.scopes.append(_Scope(fmpq(index), {}, {}))
        try:
            yield
        finally:
            self.scopes.pop()

    def truth(self, formula: Term) -> bool | None:
        """True or False if the formula is so on all of the box, whatever the values outside the domains."""
        known = self.scopes[-1].truths if formula.loose and self.scopes else self.truths
        if formula not in known:
            checkpoint()
            if self.scopes:
                self._charge(None)
            try:
                known[formula] = self._decide(formula)
            except Undecided:
                known[formula] = None
        return known[formula]

    def _decide(self, formula: Term) -> bool | None:
        op, args = formula.op, formula.args
        if op in RELATIONS:
            difference, sign = gap(formula)
            result = _compare(self.value(difference), sign)
            if result is None and self.order and not difference.loose:
                return _compare(taylor.enclosure(difference, self.box, self.order), sign)
            return result
        if op == "Int":
            x = self.value(args[0])
            if isinstance(x, Interval):
                return False if x.low.floor() == x.high.floor() < x.low else None
            return bool(x.q == 1)
        if op == "not":
            result = self.truth(args[0])
            return None if result is None else not result
        if op == "implies":
            return self.truth(make("or", make("not", args[0]), args[1]))
        if op in ("and", "or"):
            return _settled_by(op == "or", (self.truth(arg) for arg in args))
        if op == "ForAll":
            return _settled_by(False, self._instances(args[0]))
        return None

    def _instances(self, body: Term) -> Iterator[bool | None]:
        """The cases of `Int(i) and low <= i and i <= high -> P(i)`, for limits that do not hold i."""
        guards = body.args[0].args if body.op == "implies" else ()
        if len(guards) != 3 or guards[1].op != "<=" or guards[2].op != "<=":
            raise Undecided
        low, high = guards[1].args[0], guards[2].args[1]
        if body.args[0] is not in_range(make("bound", data=0), low, high) or _holds_index(low) or _holds_index(high):
            raise Undecided
        with self._scope(0):
            indices = self._indices(low, high)
        for index in indices:
            with self._scope(index):
                result = self.truth(body.args[1])
            yield result


def _holds_index(term: Term) -> bool:
    """Whether the innermost bound variable may stand in the term."""
    parts = subterms(term) if term.loose else ()
    return any(part.data == 0 if part.op == "bound" else part.op in BINDERS and part.loose for part in parts)


def _settled_by(decisive: bool, results: Iterator[bool | None]) -> bool | None:
    answer: bool | None = not decisive
    for result in results:
        if result is decisive:
            return decisive
        if result is None:
            answer = None
    return answer


def _compare(x: Value, sign: str) -> bool | None:
    above, below = intervals.positive(x), intervals.positive(intervals.negate(x))
    at_least, at_most = intervals.nonnegative(x), intervals.nonnegative(intervals.negate(x))
    holds, fails = {
        ">": (above, at_most),
        ">=": (at_least, below),
        "==": (at_least and at_most, above or below),
        "!=": (above or below, at_least and at_most),
    }[sign]
    return True if holds else False if fails else None
