"""Evaluate at many points at once, in floats, each with an estimate of its rounding error.

The estimate is not rigorous. It tells a real failure from noise, so that few points need a closer look. A value
that overflows or is undefined has an error that is not finite. Callers silence numpy's warnings.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from flint import arb

from ...kernel.terms import FOLDS, RELATIONS, ZERO, Term
from .budget import Budget
from .states import BY_ORDER, FAILS, HOLDS, HOLDS_IF_TIED, UNKNOWN, bounded_range

Array = Any  # one entry for each point, or a numpy scalar that stands for all
Estimate = tuple[Array, Array]  # values and errors

EPSILON, TINY = 2.0**-51, 1e-300
_EXACT, _NAN = np.float64(0), np.float64("nan")
_LOG_FACTORIALS = np.array([math.lgamma(n + 1) for n in range(256)])
_STEEP = ("mul", "div", "pow", "exp", "factorial", "binomial")
_STATES = {op: np.array([*states, UNKNOWN], np.int8) for op, states in BY_ORDER.items()}


class Floats:
    """`summands` limits the terms of one sum, over all the points. Where a sum is too long it is unknown."""

    def __init__(self, size: int, summands: int, budget: Budget) -> None:
        self.size, self.summands, self.budget = size, summands, budget
        self.known: dict[Term, Estimate] = {}
        self.states: dict[Term, Array] = {}
        self.sides: dict[Term, tuple[Estimate, Estimate]] = {}
        self.indices: list[Array] = []  # of the enclosing binders, innermost first
        self.outer: tuple[Floats, Array] | None = None  # under a binder: the points outside, and which each row is

    def spread(self, array: Array) -> Array:
        return array if np.ndim(array) else np.full(self.size, array)

    def value(self, term: Term) -> Estimate:
        result = self.known.get(term)
        if result is None:
            self.budget.spend(6 + self.size / 100)
            result = self.known[term] = self._compute(term)
        return result

    def _compute(self, term: Term) -> Estimate:
        op, args = term.op, term.args
        if self.outer and not term.loose:
            outer, rows = self.outer
            value, error = outer.value(term)
            return (value[rows] if np.ndim(value) else value), (error[rows] if np.ndim(error) else error)
        if op == "num":
            number = np.float64(float(arb(term.data)))
            return number, _EXACT if term.data.q == 1 and abs(number) < 2**53 else EPSILON * abs(number) + TINY
        if op == "bound":
            return self.indices[term.data], _EXACT
        if op in ("add", "mul"):
            return reduce(_plus if op == "add" else _times, map(self.value, args))
        if op in _FUNCTIONS:
            return _FUNCTIONS[op](*map(self.value, args))
        if op in FOLDS:
            return self._fold(term)
        if op == "If":
            test, (a, da), (b, db) = self.state(args[0]), self.value(args[1]), self.value(args[2])
            return np.where(test > UNKNOWN, a, b), np.where(test == UNKNOWN, np.nan, np.where(test > UNKNOWN, da, db))
        return _NAN, _NAN

    def _under(self, rows: Array, index: Array) -> Floats:
        inner = Floats(len(rows), self.summands, self.budget)
        inner.outer, inner.indices = (self, rows), [index, *[outer[rows] for outer in self.indices]]
        return inner

    def _unroll(self, body: Term, low: Array, high: Array) -> tuple[Floats, Array, Array, bool]:
        """A row for each index at each point; each point's count of rows, -1 if left out; where they start.

        If the terms are the same at all the points, the points share one run of rows, and the last result is True.
        """
        low, high = self.spread(np.rint(low)), self.spread(np.rint(high))
        counts = np.maximum(high - low + 1, 0)
        counts = np.where(counts <= self.summands, counts, -1).astype(np.int64)
        self.budget.spend(60 + self.size / 10)
        if not body.free and body.loose <= 1 and self.size and (low == low[0]).all():
            steps = np.arange(max(counts.max(), 0))
            return self._under(np.zeros_like(steps), low[0] + steps), counts, np.zeros_like(counts), True
        order = np.argsort(counts, kind="stable")
        counts[order[np.cumsum(np.maximum(counts[order], 0)) > self.summands]] = -1
        lengths = np.maximum(counts, 0)
        rows, starts = np.repeat(np.arange(self.size), lengths), np.cumsum(lengths) - lengths
        return self._under(rows, low[rows] + (np.arange(len(rows)) - starts[rows])), counts, starts, False

    def _fold(self, term: Term) -> Estimate:
        body, low, high = term.args
        inner, *layout = self._unroll(body, self.value(low)[0], self.value(high)[0])
        value, error = map(inner.spread, inner.value(body))
        roundings = EPSILON * np.sqrt(np.maximum(layout[0], 1))
        if term.op == "Sum":
            size = _reduce(np.add, abs(value), 0, np.nan, *layout)
            return _reduce(np.add, value, 0, np.nan, *layout), _reduce(np.add, error, 0, 0, *layout) + roundings * size
        if term.op == "Max":
            return _reduce(np.maximum, value, 0, 0, *layout), _reduce(np.maximum, error, np.nan, np.nan, *layout)
        product = _reduce(np.multiply, value, 1, np.nan, *layout)
        relative = _reduce(np.add, error / (abs(value) + TINY), 0, 0, *layout)
        return product, abs(product) * (relative + roundings) + TINY

    def _sides(self, relation: Term) -> tuple[Estimate, Estimate]:
        """Where they overflow or underflow, and are positive, their ratio and 1 stand in for them."""
        if relation not in self.sides:
            left, right = relation.args
            (a, da), (b, db) = self.value(left), self.value(right)
            if right is not ZERO and (left.op in _STEEP or right.op in _STEEP):
                size = abs(a) + abs(b) + da + db
                lost = ~((size < np.inf) & (size > 1e-280))
                if lost.any():
                    ratio, error = _plus(self._logarithm(left), _negate(self._logarithm(right)))
                    lost &= error < 0.1 + abs(ratio) / 2
                    ratio, error = _exp((np.clip(ratio, -300, 300), np.minimum(error, 0.5)))
                    a, da = np.where(lost, ratio, a), np.where(lost, error, da)
                    b, db = np.where(lost, 1.0, b), np.where(lost, 0.0, db)
            self.sides[relation] = (a, da), (b, db)
        return self.sides[relation]

    def _logarithm(self, term: Term) -> Estimate:
        self.budget.spend(6 + self.size / 100)
        args = term.args
        match term.op:
            case "mul":
                return reduce(_plus, map(self._logarithm, args))
            case "div":
                return _plus(self._logarithm(args[0]), _negate(self._logarithm(args[1])))
            case "pow":
                return _times(self._logarithm(args[0]), self.value(args[1]))
            case "exp":
                return self.value(args[0])
            case "factorial" | "binomial":
                n, *chosen = (self.value(arg)[0] for arg in args)
                top = _log_factorial(n)
                return top - sum(_log_factorial(k) + _log_factorial(n - k) for k in chosen), 4 * EPSILON * top
        return _log(self.value(term))

    def state(self, formula: Term) -> Array:
        result = self.states.get(formula)
        if result is None:
            self.budget.spend(8 + self.size / 100)
            result = self.states[formula] = self._decide(formula)
        return result

    def _decide(self, formula: Term) -> Array:
        op, args = formula.op, formula.args
        if op in RELATIONS:
            (a, da), (b, db) = self._sides(formula)
            gap, error = a - b, da + db
            return _STATES[op][np.where(error < np.inf, np.add(gap > error, gap >= -error, dtype=np.int8), 3)]
        if op == "Int":
            a, da = self.value(args[0])
            return np.where(da < np.inf, np.where(abs(a - np.rint(a)) <= da, HOLDS, FAILS), UNKNOWN)
        if op == "not":
            return HOLDS - self.state(args[0])
        if op == "implies":
            return np.maximum(HOLDS - self.state(args[0]), self.state(args[1]))
        if op == "and":
            return reduce(np.minimum, map(self.state, args), np.int8(HOLDS))
        if op == "or":
            return reduce(np.maximum, map(self.state, args), np.int8(FAILS))
        if parts := bounded_range(formula):
            ends = self._under(np.arange(self.size), np.full(self.size, np.nan))
            inner, *layout = self._unroll(parts[0], ends.value(parts[1])[0], ends.value(parts[2])[0])
            return _reduce(np.minimum, inner.spread(inner.state(parts[0])), HOLDS, UNKNOWN, *layout)
        return np.int8(UNKNOWN)

    def margin(self, formula: Term, truth: bool = True) -> tuple[Array, Array]:
        """How far a formula is from changing its truth, at most: in absolute terms, and relative to its sides."""
        op, args = formula.op, formula.args
        if op == "not":
            return self.margin(args[0], not truth)
        if op in ("and", "or", "implies") and args:
            parts = [self.margin(arg, truth != (op == "implies" and i == 0)) for i, arg in enumerate(args)]
            join = np.fmin if (op == "and") == truth else np.fmax
            return reduce(join, [part[0] for part in parts]), reduce(join, [part[1] for part in parts])
        if op not in RELATIONS:
            flat = np.where((self.state(formula) >= HOLDS_IF_TIED) == truth, 1.0, -1.0)
            return flat, flat
        (a, da), (b, db) = self._sides(formula)
        gap = a - b if op in (">", ">=") else b - a if op in ("<", "<=") else abs(a - b) * (1 if op == "!=" else -1)
        gap = (gap if truth else -gap) + da + db
        return gap, gap / (abs(a) + abs(b) + da + db + TINY)


def _reduce(join: np.ufunc, rows: Array, empty: float, unknown: float, *layout: Any) -> Array:
    counts, starts, shared = layout
    result = np.where(counts < 0, unknown, empty).astype(rows.dtype)
    filled = counts > 0
    if filled.any():
        result[filled] = join.accumulate(rows)[counts[filled] - 1] if shared else join.reduceat(rows, starts[filled])
    return result


def _rounded(value: Array, error: Array) -> Estimate:
    return value, error + EPSILON * abs(value)


def _plus(x: Estimate, y: Estimate) -> Estimate:
    return _rounded(x[0] + y[0], x[1] + y[1])


def _times(x: Estimate, y: Estimate) -> Estimate:
    (a, da), (b, db) = x, y
    return _rounded(a * b, abs(b) * da if db is _EXACT else (abs(a) + da) * db + abs(b) * da)


def _over(x: Estimate, y: Estimate) -> Estimate:
    (a, da), (b, db) = x, y
    value = a / b
    return _rounded(value, da / abs(b) if db is _EXACT else (da + abs(value) * db) / np.maximum(abs(b) - db, 0))


def _power(x: Estimate, y: Estimate) -> Estimate:
    (a, da), (b, db) = x, y
    if db is _EXACT and np.ndim(b) == 0 and b == 2:
        return _times(x, x)
    value, size = np.power(a, b), abs(a)
    error = abs(value) * np.expm1(abs(b) * da / size + abs(np.log(size)) * db + EPSILON) + TINY
    return value, np.where(size > da, error, np.where(b >= 0, (2 * da) ** (b + TINY), np.nan))


def _exp(x: Estimate) -> Estimate:
    value = np.exp(x[0])
    return value, value * (np.expm1(x[1]) + EPSILON) + TINY


def _log(x: Estimate) -> Estimate:
    return _rounded(np.log(x[0]), x[1] / np.maximum(x[0] - x[1], 0))


def _sqrt(x: Estimate) -> Estimate:
    a, da = x
    value = np.sqrt(np.where(a >= -da, abs(a), np.nan))
    return _rounded(value, da / (np.maximum(value, np.sqrt(da)) + TINY))


def _floor(x: Estimate) -> Estimate:
    """A value within its error of an integer is presumed to be that integer."""
    a, da = x
    return np.floor(a + da), np.where(da < 0.01, 0, da + 1)


def _negate(x: Estimate) -> Estimate:
    return -x[0], x[1]


def _maximum(x: Estimate, y: Estimate) -> Estimate:
    (a, da), (b, db) = x, y
    return np.maximum(a, b), np.where(a - b > da + db, da, np.where(b - a > da + db, db, da + db))


def _log_factorial(n: Array) -> Array:
    n = np.rint(n)
    stirling = (n + 0.5) * np.log(n) - n + math.log(2 * math.pi) / 2 + 1 / (12 * n) - 1 / (360 * n * n * n)
    listed = (n >= 0) & (n < len(_LOG_FACTORIALS))
    return np.where(listed, _LOG_FACTORIALS[np.where(listed, n, 0).astype(np.intp)], stirling)


def _count(logarithm: Array, size: Array) -> Estimate:
    """A whole number from its logarithm, which is a sum of terms of this size."""
    value = np.rint(np.exp(logarithm))
    error = value * np.expm1(4 * EPSILON * size)
    return value, np.where(error < 0.25, 0, error)


def _factorial(x: Estimate) -> Estimate:
    logarithm = _log_factorial(x[0])
    return _count(logarithm, logarithm)


def _binomial(x: Estimate, y: Estimate) -> Estimate:
    n, k = np.rint(x[0]), np.rint(y[0])
    top, outside = _log_factorial(n), (k < 0) | (k > n)
    return _count(np.where(outside, -np.inf, top - _log_factorial(k) - _log_factorial(n - k)), top)


def _smooth(f: np.ufunc, steepness: Callable[[Array], Array]) -> Callable[[Estimate], Estimate]:
    """`steepness` bounds the derivative, given the value."""

    def apply(x: Estimate) -> Estimate:
        value = f(x[0])
        return _rounded(value, steepness(value) * x[1])

    return apply


_FUNCTIONS: dict[str, Callable[..., Estimate]] = {
    "e": lambda: _rounded(np.float64(math.e), _EXACT),
    "pi": lambda: _rounded(np.float64(math.pi), _EXACT),
    "neg": _negate,
    "div": _over,
    "pow": _power,
    "exp": _exp,
    "log": _log,
    "log2": lambda x: _rounded(np.log2(x[0]), 1.5 * _log(x)[1]),
    "sqrt": _sqrt,
    "abs": lambda x: (abs(x[0]), x[1]),
    "max": _maximum,
    "min": lambda x, y: _negate(_maximum(_negate(x), _negate(y))),
    "floor": _floor,
    "ceiling": lambda x: _negate(_floor(_negate(x))),
    "factorial": _factorial,
    "binomial": _binomial,
    "sin": _smooth(np.sin, lambda _: 1),
    "cos": _smooth(np.cos, lambda _: 1),
    "tan": _smooth(np.tan, lambda value: 1 + value * value),
    "atan": _smooth(np.arctan, lambda value: np.cos(value) ** 2),
    "sinh": _smooth(np.sinh, lambda value: 1 + abs(value)),
    "cosh": _smooth(np.cosh, lambda value: value),
    "tanh": _smooth(np.tanh, lambda value: 1 - value * value),
}
