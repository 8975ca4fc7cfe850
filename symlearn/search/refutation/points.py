"""Exact points: moving one into the bounds of a chart, judging the claim at it, and writing it out."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from flint import arb, fmpq

from ...kernel.binding import substitute
from ...kernel.evaluation import working_precision
from ...kernel.terms import BINDERS, ONE, ZERO, Term, add, mul, rebuild
from ..numerics.balls import Balls, NoValue, Number
from ..numerics.budget import Budget
from ..numerics.states import FAILS, FAILS_IF_TIED, HOLDS, HOLDS_IF_TIED, UNKNOWN
from .chart import Axis, Chart, Constraint
from .numerals import decade, from_float, rational, rounded, written
from .problem import Problem

# A value is a rational, or a term in the earlier variables of the chart: a point on a bound follows that bound.
Point = Mapping[Term, fmpq | Term]
Bound = tuple[Term, Constraint]
BITS = 128
_MAX_SUMMED_BITS = 100_000  # past this many terms times bits, the precision is not raised


class Verdict(NamedTuple):
    broken: int  # the state of "the hypotheses hold and the goal does not"
    bits: int  # the precision that it took
    summands: int  # and the terms of sums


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

    def verdict(self, point: Point, max_bits: int | None = None, max_summands: int | None = None) -> Verdict:
        """Raise the precision until the answer is clear, or the limit is reached."""
        bits, limit, allowed = BITS, max_bits or self.max_bits, max_summands or self.summands
        while True:
            with working_precision(bits):
                balls = Balls(point, bits, allowed, self.budget)
                broken = balls.state(self.problem.assumption)
                if broken != FAILS:
                    broken = min(broken, HOLDS - balls.state(self.problem.conclusion))
            if balls.presumed:
                broken = min(max(broken, FAILS_IF_TIED), HOLDS_IF_TIED) if balls.resolves() else UNKNOWN
            summands = allowed - balls.summands
            if broken in (FAILS, HOLDS) or bits >= limit or summands * bits > _MAX_SUMMED_BITS:
                return Verdict(broken, bits, summands)
            bits = min(limit, 4 * bits)

    def from_floats(self, chart: Chart, values: Sequence[float]) -> Point:
        self.budget.spend(20 * len(chart))
        point = {axis.variable: from_float(value) for axis, value in zip(chart, values, strict=True)}
        touched = self.touched(point, 1e-12)
        return self.settled(point, [(x, c) for x, c in touched if not c.strict and x not in self.problem.integers])

    def touched(self, point: Point, tolerance: float) -> list[Bound]:
        """The bounds that the point sits on, up to a relative tolerance."""
        bounds = []
        with working_precision(BITS):
            balls = self.balls(point)
            for axis in self.chart:
                for constraint in axis.constraints:
                    if nearest := _nearest_root(axis, constraint, balls):
                        distance, value, *_ = nearest
                        if arb(distance) <= (1 if axis.whole else tolerance * abs(arb(value))):
                            bounds.append((axis.variable, constraint))
        return bounds

    def settled(self, point: Point, onto: Collection[Bound] = ()) -> Point:
        """Put a variable that breaks a constraint on its nearest bound, and likewise for each bound of `onto`."""
        result = dict(point)
        bits = BITS + min(4096, max([x.height_bits() for x in point.values() if isinstance(x, fmpq)], default=0))
        with working_precision(bits):
            balls = self.balls(result, bits)
            for axis in self.chart:
                for constraint in axis.constraints:
                    if (axis.variable, constraint) in onto or balls.state(constraint.relation) < UNKNOWN:
                        value = _on_bound(axis, constraint, balls)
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


def _nearest_root(axis: Axis, constraint: Constraint, balls: Balls) -> tuple[fmpq, fmpq, int, Term] | None:
    """Its distance, its value, the direction in which the constraint holds, and its term."""
    options = []
    for root in constraint.roots:
        try:
            x, value = rational(balls.value(axis.variable)), rational(balls.value(root.value))
            inward = root.sign * (-1) ** sum(balls.value(factor) < 0 for factor in root.factors)
        except NoValue:
            continue
        options.append((abs(x - value), value, inward, root.value))
    return min(options, key=lambda option: option[0], default=None)


def _on_bound(axis: Axis, constraint: Constraint, balls: Balls) -> fmpq | Term | None:
    nearest = _nearest_root(axis, constraint, balls)
    if nearest is None:
        return None
    _, value, inward, term = nearest
    if axis.whole:
        steps = (inward * value).floor() + 1 if constraint.strict else (inward * value).ceil()
        return fmpq(inward * steps)
    if not constraint.strict:
        return term
    nudge = fmpq(10) ** (decade(value) - 5 if value != 0 else -6)
    return (value if value.height_bits() < 20 else rounded(value, 7)) + inward * nudge
