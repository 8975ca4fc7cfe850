"""Make a counterexample easy to read, one value at a time, for as long as it stays a counterexample."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from ...kernel.terms import Term, num, subterms
from ..numerics.balls import NoValue
from ..numerics.states import HOLDS
from .numerals import MAX_DECADES, cost, rational, rounded, simpler
from .points import Judge, Point, Verdict

_IRRATIONAL = 400  # the cost of a value that is not a rational of a readable length, beyond that of its own numbers
_PASSES = 8


def shrink(judge: Judge, point: Point, verdict: Verdict) -> tuple[Point, Verdict]:
    """A clear failure is never traded for one that rests on a tie, and always taken in place of one."""
    price, tried = _price(judge, point), {tuple(point.values())}
    for _ in range(_PASSES):
        before = point
        for variable in (None, *[axis.variable for axis in judge.chart]):
            for trial in _trials(judge, point, variable, verdict.bits):
                if not judge.budget.remains():
                    return point, verdict
                if (key := tuple(trial.values())) in tried:
                    continue
                tried.add(key)
                trial_price = _price(judge, trial)
                if trial_price >= price and verdict.broken == HOLDS:
                    continue
                outcome = judge.verdict(trial, verdict.bits, verdict.summands + 100)
                if (-outcome.broken, trial_price) < (-verdict.broken, price):
                    point, verdict, price = trial, outcome, trial_price
                    break
        if point is before:
            break
    return point, verdict


def _price(judge: Judge, point: Point) -> float:
    total = 0.0
    for given in point.values():
        value = judge.number(given, point) if isinstance(given, Term) else given
        if isinstance(value, fmpq):
            total += cost(value)
        elif isinstance(given, Term):
            total += _IRRATIONAL + sum(cost(part.data) for part in subterms(given) if part.op == "num")
    judge.budget.spend(8 * len(point))
    return total


def _trials(judge: Judge, point: Point, x: Term | None, bits: int) -> Iterator[Point]:
    """Points with a simpler x, or all simpler for no x. Variables that sit on a bound may move along with it."""
    bounds = [(y, c) for y, c in judge.touched(point, 1e-3) if y is not x and len(c.relation.free) > 1]
    for changes in _rescaled(judge, point) if x is None else _simpler_values(judge, point, x, bits):
        if bounds:
            yield judge.settled({**point, **changes}, bounds)
        yield judge.settled({**point, **changes})


def _rescaled(judge: Judge, point: Point) -> Iterator[Point]:
    """All the values rounded, after dividing by one of them: a homogeneous claim fails at any multiple."""
    exact = {x: value for x, value in point.items() if isinstance(value, fmpq) and value != 0}
    real = {x: abs(value) for x, value in exact.items() if x not in judge.problem.integers}
    for unit in dict.fromkeys([*list(real.values())[:4], fmpq(1)]) if len(exact) > 1 else ():
        for digits in (1, 2, 3, 5):
            yield {x: rounded(value / unit if x in real else value, digits) for x, value in exact.items()}


def _simpler_values(judge: Judge, point: Point, x: Term, bits: int) -> list[Point]:
    value = judge.number(x, point, bits)
    judge.budget.spend(400)
    try:
        return [] if value is None else [{x: near} for near in simpler(rational(value), x in judge.problem.integers)]
    except NoValue:
        return [{x: num(10) ** (sign * size * MAX_DECADES)} for size in (1, 2, 20) for sign in (1, -1)]
