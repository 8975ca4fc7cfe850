"""The value of a free parameter that makes a bound least."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sympy as sp
from flint import fmpq

from ...kernel.binding import nameless, substitute
from ...kernel.claim import Claim
from ...kernel.definedness import meaning
from ...kernel.errors import InputError
from ...kernel.parser import parse_term
from ...kernel.printer import show
from ...kernel.terms import Term, all_of, call, num
from ...networks.values import Expr
from ...proof.proving import DEFAULT_TIMEOUT, checked_timeout
from ...proof.result import Result
from ...proof.statement import Formula
from ...proof.typeset import Typeset
from .closed import enclosure, evaluated_truth, fact
from .guessing import as_answer, as_guess
from .lemmas import Unsolved, decided
from .reading import Setting, positive_rational, variable_of
from .rounding import short_decimal

_MAX_DEGREE = 4  # of an equation that sympy is asked to solve
_MAX_OPERATIONS = 80  # in that equation
_GRID = [sign * fmpq(2) ** k for sign in (1, -1) for k in range(-200, 201)]
_REFINEMENTS = 60


@dataclass(frozen=True)
class Optimum(Typeset):
    """The expression is `value` where the parameter is `at`, and is nowhere below `lower`."""

    at: Expr
    value: Expr
    lower: Expr  # the value itself, where there is a closed form
    attained: Result
    optimal: Result  # with no closed form, this one may be unknown

    def __str__(self) -> str:
        return f"{self.attained}\n\n{self.optimal}"


def best_parameter(
    expression: object,
    parameter: object,
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    *,
    tolerance: object = "1/1000",
    timeout: float = DEFAULT_TIMEOUT,
) -> Optimum:
    """Minimise over a real parameter, which is positive unless a hypothesis speaks of it."""
    setting = Setting(given, integers)
    term = setting.term(expression, "the expression")
    s = variable_of(term, parameter, "the parameter")
    if show(s) in setting.integers:
        raise InputError(f"the parameter {s} is an integer, and only a real one can be optimised")
    problem = _Problem(setting, term, s, checked_timeout(timeout))
    share = positive_rational(tolerance, "the tolerance")
    if found := next(problem.closed_forms(), None):
        return found
    if term.free | all_of(*problem.domain).free != s.free:
        raise Unsolved(
            f"no closed form for the best {s} was proved. State the signs of the other variables, or give them values"
        )
    return problem.numerical(share)


class _Problem:
    def __init__(self, setting: Setting, term: Term, s: Term, timeout: float) -> None:
        self.setting, self.term, self.s, self.timeout = setting, term, s, timeout
        self.domain = [formula for formula in setting.given if s.data in formula.free] or [call(">", s, 0)]
        self.others = [formula for formula in setting.given if s.data not in formula.free]

    def _decided(self, goal: Term, given: list[Term]) -> Result:
        return decided(Claim(show(goal), list(map(show, given)), self.setting.integers), self.timeout)

    def _nowhere_below(self, lower: Term) -> Result:
        return self._decided(call(">=", self.term, lower), [*self.others, *self.domain])

    def _allowed_at(self, at: Term, relation: Term) -> Term:
        return substitute(all_of(*self.domain, relation), {self.s: at})

    def closed_forms(self) -> Iterator[Optimum]:
        x = sp.Symbol(self.s.data, positive=True)
        ends = [side for f in self.domain if f.op in ("<=", ">=") and self.s in f.args for side in f.args]
        try:
            expr, *limits = (as_guess(term, self.s) for term in (self.term, *ends))
        except Unsolved:
            return
        for point in [*_stationary(expr, x), *[limit for limit in limits if not limit.has(x)]]:
            try:
                at, value = as_answer(point), as_answer(sp.simplify(expr.subs(x, point)))
            except InputError:  # it is complex, or needs a function that the kernel lacks
                continue
            attained = self._decided(self._allowed_at(at, call("==", self.term, value)), self.others)
            if attained and not attained.vacuous and (optimal := self._nowhere_below(value)):
                least = self.setting.expression(value)
                yield Optimum(self.setting.expression(at), least, least, attained, optimal)

    def _height(self, point: fmpq) -> fmpq | None:
        at = {self.s: num(point)}
        if not evaluated_truth(meaning(nameless(substitute(all_of(*self.domain), at)))):
            return None
        ends = enclosure(nameless(substitute(self.term, at)), 160)
        return None if ends is None else ends[1]

    def numerical(self, tolerance: fmpq) -> Optimum:
        """The best point of a wide grid, and then ever shorter steps to either side of it."""
        sides = [enclosure(side) for formula in self.domain for side in formula.args if not side.is_formula]
        limits = sorted(ends[0] for ends in sides if ends)
        grid = [*_GRID, fmpq(0), *[(a + b) / 2 for a in limits for b in limits]]
        heights = {point: height for point in grid if (height := self._height(point)) is not None}
        if not heights:
            raise Unsolved(f"no value of {self.s} was found at which the hypotheses hold")
        best = min(heights, key=lambda point: (heights[point], abs(point)))
        if abs(best) in (min(map(abs, _GRID)), max(_GRID)):
            raise Unsolved(
                f"{self.term:brief} keeps falling as {self.s} goes to {'0' if abs(best) < 1 else 'infinity'}"
            )
        step = abs(best) or fmpq(1)
        for _ in range(_REFINEMENTS):
            step /= 2
            nearby = (best + k * step for k in (-2, -1, 1, 2))
            heights |= {point: height for point in nearby if (height := self._height(point)) is not None}
            best = min(heights, key=heights.__getitem__)
        least, slack = heights[best], abs(heights[best]) * tolerance or tolerance
        rounded = (short_decimal(best - gap, best + gap) for k in range(1, 30) if (gap := abs(best) / 10**k))
        best = next((x for x in rounded if (h := self._height(x)) is not None and h <= least + slack / 1000), best)
        at, lower = (parse_term(show(num(x))) for x in (best, short_decimal(least - slack * 9 / 10, least - slack / 2)))
        value = substitute(self.term, {self.s: at})
        attained = fact(
            self._allowed_at(at, call("<=", self.term, short_decimal(least + slack / 500, least + slack / 10)))
        )
        optimal = self._nowhere_below(lower)
        if optimal.status == "refuted":
            raise Unsolved(f"the search for the best {self.s} stopped at {at}, which is not the best\n{optimal}")
        point, height, floor = map(self.setting.expression, (at, value, lower))
        return Optimum(point, height, floor, attained, optimal)


def _stationary(expr: Expr, x: Expr) -> list[Expr]:
    """sympy can take for ever, so it is asked only for the roots of a small polynomial in one function of x."""
    if any(power.exp.is_Rational and abs(power.exp) > 4 * _MAX_DEGREE for power in expr.atoms(sp.Pow)):
        return []
    top = sp.numer(sp.together(expr.diff(x)))
    if sp.count_ops(top) > _MAX_OPERATIONS:
        return []
    roots = []
    for factor in sp.Mul.make_args(sp.factor_terms(top)):
        with suppress(NotImplementedError, sp.PolynomialError, sp.GeneratorsNeeded):
            polynomial = sp.Poly(factor)
            parts = [part for part in polynomial.gens if part.has(x)]
            bases = {part.base if part.is_Pow else part for part in parts}
            if len(bases) == 1 and all(polynomial.degree(part) <= _MAX_DEGREE for part in parts):
                free = sp.Dummy(real=True) if factor.is_polynomial(x) else x
                roots += sp.solve(factor.subs(x, free), free)
    return sorted(roots, key=lambda root: bool(root.is_negative))
