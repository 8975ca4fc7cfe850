"""Exact points: moving one into the bounds of a chart, judging the claim at it, and writing it out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flint import fmpq

from ...kernel.binding import substitute
from ...kernel.evaluation import working_precision
from ...kernel.terms import BINDERS, ONE, ZERO, Term, add, mul, rebuild
from .balls import Balls, NoValue, Number
from .budget import Budget
from .chart import Axis, Chart, Constraint
from .numerals import decade, from_float, rational, rounded, written
from .problem import Problem
from .states import FAILS, HOLDS, UNKNOWN

# A value is a rational, or a term in the earlier variables of the chart: a point on a bound follows that bound.
Point = Mapping[Term, fmpq | Term]
BITS = 128
_CLOSE = fmpq(1, 10**12)


class Verdict(NamedTuple):
    broken: int  # the state of "the hypotheses hold and the goal does not"
    bits: int  # the precision that it took


class Judge:
    def __init__(self, problem: Problem, chart: Chart, budget: Budget) -> None:
        self.problem, self.chart, self.budget = problem, chart, budget
        self.summands = 2000  # in one evaluation
        self.max_bits = 1024

    def balls(self, point: Point, bits: int = BITS) -> Balls:
        self.budget.spend(10)
        return Balls(point, bits, self.summands, self.budget)

    def number(self, term: Term, point: Point, bits: int = BITS) -> Number | None:
        try:
            with working_precision(bits):
                return self.balls(point, bits).value(term)
        except NoValue:
            return None

    def feasible(self, point: Point) -> bool:
        with working_precision(self.max_bits):
            return self.balls(point, self.max_bits).state(self.problem.assumption) > UNKNOWN

    def verdict(self, point: Point, max_bits: int | None = None) -> Verdict:
        """Raise the precision until the answer is clear, or the limit is reached."""
        bits, limit = BITS, max_bits or self.max_bits
        while True:
            with working_precision(bits):
                balls = self.balls(point, bits)
                broken = balls.state(self.problem.assumption)
                if broken != FAILS:
                    broken = min(broken, HOLDS - balls.state(self.problem.conclusion))
            if balls.presumed:
                broken = min(max(broken, FAILS + 1), HOLDS - 1)
            if broken in (FAILS, HOLDS) or bits >= limit or (balls.summands < self.summands - 200 and bits > BITS):
                return Verdict(broken, bits)
            bits = min(limit, 4 * bits)

    def from_floats(self, chart: Chart, values: Sequence[float]) -> Point:
        self.budget.spend(20 * len(chart))
        point = {axis.variable: from_float(value) for axis, value in zip(chart, values, strict=True)}
        return self.settled(point, snap=True)

    def settled(self, point: Point, snap: bool = False) -> Point:
        """Put a variable that breaks a constraint on its nearest bound; with `snap`, also if it is all but on it."""
        result = dict(point)
        bits = BITS + min(4096, max([x.height_bits() for x in point.values() if isinstance(x, fmpq)], default=0))
        with working_precision(bits):
            balls = self.balls(result, bits)
            for axis in self.chart:
                for constraint in axis.constraints:
                    broken = balls.state(constraint.relation) < UNKNOWN
                    if broken or (snap and not axis.whole and not constraint.strict):
                        value = _on_bound(axis, constraint, balls, broken)
                        if value is not None:
                            result[axis.variable] = value
                            balls = self.balls(result, bits)
        return result

    def closed(self, point: Point) -> dict[Term, Term]:
        """The values as terms without variables, with their rational parts worked out."""
        values: dict[Term, Term] = {}
        for axis in self.chart:
            value = point[axis.variable]
            values[axis.variable] = self.tidy(substitute(value, values)) if isinstance(value, Term) else written(value)
        return values

    def tidy(self, term: Term) -> Term:
        value = self.number(term, {})
        if isinstance(value, fmpq):
            return written(value)
        if term.op in BINDERS or term.op == "If":
            return term
        args = [self.tidy(arg) for arg in term.args]
        if term.op == "add":
            return add(*[arg for arg in args if arg is not ZERO])
        if term.op == "mul":
            return mul(*[arg for arg in args if arg is not ONE])
        return args[0] if term.op in ("div", "pow") and args[1] is ONE else rebuild(term, args)


def _on_bound(axis: Axis, constraint: Constraint, balls: Balls, broken: bool) -> fmpq | Term | None:
    options = []
    for root in constraint.roots:
        try:
            x, value = rational(balls.value(axis.variable)), rational(balls.value(root.value))
            inward = root.sign * (-1) ** sum(balls.value(factor) < 0 for factor in root.factors)
        except NoValue:
            continue
        options.append((abs(x - value), value, inward, root.value))
    if not options:
        return None
    distance, value, inward, term = min(options, key=lambda option: option[0])
    if not broken:
        return term if distance <= _CLOSE * abs(value) else None
    if axis.whole:
        steps = (inward * value).floor() + 1 if constraint.strict else (inward * value).ceil()
        return fmpq(inward * steps)
    if not constraint.strict:
        return term
    nudge = fmpq(10) ** (decade(value) - 5 if value != 0 else -6)
    return (value if value.height_bits() < 20 else rounded(value, 7)) + inward * nudge
