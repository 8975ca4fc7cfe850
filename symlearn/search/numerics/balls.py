"""Evaluate at one point, at any scale: exactly while the numbers are short, and then in Arb's balls.

This is several times faster than the kernel's intervals, and counts its work. The caller sets Arb's precision.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from flint import arb, fmpq, fmpz

from ...kernel import rationals
from ...kernel.terms import FOLDS, PROBABILISTIC, RELATIONS, Term
from .budget import Budget
from .states import BY_ORDER, FAILS, HOLDS, HOLDS_IF_TIED, UNKNOWN, bounded_range

Number = Any  # an fmpq, or a finite arb
_ZERO, _ONE, _HALF = fmpq(0), fmpq(1), fmpq(1, 2)
_MAX_EXPONENT_BITS = 4096
_TIE_MARGIN = 10  # a tie is believed at this many times the bits of the numbers that it involves
# Each function of Arb, with the one rational argument at which its value is rational, and that value.
_SMOOTH: dict[str, tuple[Callable[[arb], arb], fmpq, fmpq]] = {
    "log": (arb.log, _ONE, _ZERO),
    **{name: (getattr(arb, name), _ZERO, _ONE) for name in ("exp", "cos", "cosh")},
    **{name: (getattr(arb, name), _ZERO, _ZERO) for name in ("sin", "tan", "atan", "sinh", "tanh")},
}


class NoValue(Exception):
    """The term is undefined here, or out of reach."""


def _extent(x: Number) -> int:
    """The bits of a rational, or of the scale of a ball."""
    if type(x) is fmpq:
        return x.height_bits()
    mantissa, exponent = x.mid().man_exp()
    return 0 if x.contains(0) else abs(int(exponent) + mantissa.bit_length())


class Balls:
    """A variable's value is a rational, or a term in other variables."""

    def __init__(self, point: Mapping[Term, fmpq | Term], bits: int, summands: int, budget: Budget) -> None:
        self.point, self.bits, self.summands, self.budget = point, bits, summands, budget
        self.known: dict[Term, Number] = {}
        self.scopes: list[tuple[fmpq, dict[Term, Number]]] = []
        self.presumed = False  # whether a value close to an integer was taken to be that integer
        self.price = 2 + (bits / 400) ** 1.5

    def value(self, term: Term) -> Number:
        known = self.scopes[-1][1] if term.loose else self.known
        result = known.get(term)
        if result is None:
            self.budget.steps -= self.price
            result = self._compute(term)
            if type(result) is arb:
                if not result.is_finite():
                    raise NoValue
            elif term.args and result.height_bits() > 8 * self.bits:
                result = arb(result)
            known[term] = result
        return result

    def _compute(self, term: Term) -> Number:
        op, args = term.op, term.args
        if op == "num":
            return term.data
        if op == "var":
            given = self.point[term]
            return self.value(given) if isinstance(given, Term) else given
        if op == "bound":
            return self.scopes[-1 - term.data][0]
        if op in FOLDS:
            return self._fold(term)
        if op == "If":
            test = self.state(args[0])
            if test == UNKNOWN:
                raise NoValue
            self.presumed |= test not in (FAILS, HOLDS)
            return self.value(args[1] if test > UNKNOWN else args[2])
        if op in ("Derivative", "apply", *PROBABILISTIC):
            raise NoValue
        if not args:
            return arb.const_e() if op == "e" else arb.pi()
        return self._apply(op, *[self.value(arg) for arg in args])

    def _apply(self, op: str, x: Number, *rest: Number) -> Number:
        if op in _SMOOTH:
            function, special, image = _SMOOTH[op]
            return image if type(x) is fmpq and x == special else function(arb(x))
        match op:
            case "add" | "Sum":
                return sum(rest, x)
            case "mul" | "Product":
                for factor in rest:
                    x = x * factor
                return _ZERO if x == 0 else x
            case "neg":
                return -x
            case "div" if rest[0] > 0 or rest[0] < 0:
                return x / rest[0]
            case "pow":
                return self._power(x, rest[0])
            case "sqrt":
                return self._power(x, _HALF)
            case "log2":
                result = arb(x).log_base(2)
                return fmpq(self._whole(result)) if result.is_integer() else result
            case "abs":
                return abs(x)
            case "max" | "Max":
                return x if x >= rest[0] else rest[0] if rest[0] >= x else arb(x).max(arb(rest[0]))
            case "min":
                return -self._apply("max", -x, -rest[0])
            case "floor":
                return self._floor(x)
            case "ceiling":
                return -self._floor(-x)
            case "factorial":
                return self._factorial(self._whole(x))
            case "binomial":
                return self._binomial(self._whole(x), self._whole(rest[0]))
        raise NoValue

    def _power(self, base: Number, exponent: Number) -> Number:
        if type(exponent) is fmpq:
            if type(base) is fmpq and (base in (0, 1, -1) or base.height_bits() * abs(exponent) < 8 * self.bits):
                exact = rationals.power(base, exponent)
                if exact is not None:
                    return exact
            if exponent.q == 1 and exponent.height_bits() <= _MAX_EXPONENT_BITS:
                self.budget.steps -= self.price * exponent.height_bits() / 16
                return arb(base) ** exponent.p
        if base > 0:
            return arb(base).sqrt() if exponent == _HALF else (arb(base).log() * exponent).exp()
        if exponent > 0 and self._level(base, _ZERO):
            self.presumed |= type(base) is arb
            return _ZERO
        raise NoValue

    def _level(self, a: Number, b: Number) -> bool:
        """Whether two numbers cannot be told apart, though most of their digits are known."""
        gap = arb(a - b)
        return bool(gap.contains(0) and gap.rad() * 2 ** (self.bits // 2) < 1 + abs(arb(a).mid()))

    def resolves(self) -> bool:
        """Whether the precision dwarfs the values met so far. If not, a tie is likely to be a tiny gap."""
        self.budget.steps -= len(self.known)
        return not self.point or all(_TIE_MARGIN * _extent(value) <= self.bits for value in self.known.values())

    def _floor(self, x: Number) -> Number:
        if type(x) is fmpq:
            return fmpq(x.floor())
        if not (x.rad() < 0.001 and abs(x) < arb(2) ** self.bits):
            return x - arb(0.5, 0.5)
        self.presumed |= x.contains_integer() and not x.is_exact()
        return fmpq(x.unique_fmpz() if x.contains_integer() else x.floor().unique_fmpz())

    def _whole(self, x: Number) -> fmpz:
        if type(x) is arb and x.contains_integer():
            x = self._floor(x)
        if type(x) is arb or x.q != 1:
            raise NoValue
        return fmpz(x.p)

    def _factorial(self, n: fmpz) -> Number:
        if n < 0:
            raise NoValue
        self.budget.steps -= 4 * self.price
        return fmpq(fmpz.fac_ui(n)) if n < self.bits else arb(n + 1).lgamma().exp()

    def _binomial(self, n: fmpz, k: fmpz) -> Number:
        k = min(k, n - k)
        if n >= 0 and k < 0:
            return _ZERO
        if n >= 0 and k * n.bit_length() < 16 * self.bits:
            return fmpq((n - k + 1).rising(int(k)) // fmpz.fac_ui(k))
        return self._factorial(n) / (self._factorial(k) * self._factorial(n - k))

    def _indices(self, low: Term, high: Term) -> range:
        first, last = int(self._whole(self.value(low))), int(self._whole(self.value(high)))
        if last - first >= self.summands:
            raise NoValue
        self.summands -= max(0, last - first + 1)
        return range(first, last + 1)

    def _at(self, index: int, evaluate: Callable[..., Any], *terms: Term) -> Any:
        self.scopes.append((fmpq(index), {}))
        self.budget.steps -= self.price
        try:
            return evaluate(*terms)
        finally:
            self.scopes.pop()

    def _fold(self, term: Term) -> Number:
        total: Number = {"Sum": _ZERO, "Product": _ONE, "Max": None}[term.op]
        for index in self._indices(*term.args[1:]):
            part = self._at(index, self.value, term.args[0])
            total = part if total is None else self._apply(term.op, total, part)
            if type(total) is fmpq and total.height_bits() > 8 * self.bits:
                total = arb(total)
        if total is None:
            raise NoValue
        return total

    def state(self, formula: Term) -> int:
        self.budget.steps -= 3
        try:
            return self._decide(formula)
        except NoValue:
            return UNKNOWN

    def _decide(self, formula: Term) -> int:
        op, args = formula.op, formula.args
        if op in RELATIONS:
            a, b = self.value(args[0]), self.value(args[1])
            below, level, above = BY_ORDER[op]
            if a < b or a > b:
                return below if a < b else above
            if a is b or a == b:
                return HOLDS if level == HOLDS_IF_TIED else FAILS
            return level if self._level(a, b) and self.resolves() else UNKNOWN
        if op == "Int":
            x = self.value(args[0])
            if type(x) is fmpq:
                return HOLDS if x.q == 1 else FAILS
            return FAILS if not x.contains_integer() else HOLDS_IF_TIED if x.rad() < 0.001 else UNKNOWN
        if op == "not":
            return HOLDS - self.state(args[0])
        if op == "implies":
            return max(HOLDS - self.state(args[0]), self.state(args[1]))
        if op == "or":
            return max(map(self.state, args), default=FAILS)
        if op == "and":
            states = (self.state(arg) for arg in args)
        elif parts := bounded_range(formula):
            states = (self._at(index, self.state, parts[0]) for index in self._at(0, self._indices, *parts[1:]))
        else:
            return UNKNOWN
        least = HOLDS
        for state in states:
            if state == FAILS:
                return FAILS
            least = min(least, state)
        return least
