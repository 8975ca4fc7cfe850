"""Make a counterexample easy to read, one value at a time, for as long as it stays a counterexample."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from ...kernel.terms import Term, num, subterms
from .balls import NoValue
from .numerals import MAX_DECADES, cost, rational, rounded, simpler
from .points import Judge, Point, Verdict

_IRRATIONAL = 60  # the cost of a value that is not rational, beyond that of its own numbers


def shrink(judge: Judge, point: Point, verdict: Verdict) -> tuple[Point, Verdict]:
    """A clear failure is never traded for one that rests on a tie, and always taken in place of one."""
    price = _price(judge, point)
    for _ in range(6):
        before = point
        for variable in (None, *[axis.variable for axis in judge.chart]):
            for trial in _trials(judge, point, variable):
                if not judge.budget.remains():
                    return point, verdict
                trial = judge.settled(trial)
                outcome = judge.verdict(trial, verdict.bits)
                if outcome.broken >= verdict.broken and (-outcome.broken, _price(judge, trial)) < (
                    -verdict.broken,
                    price,
                ):
                    point, verdict, price = trial, outcome, _price(judge, trial)
                    break
        if point is before:
            break
    return point, verdict


def _price(judge: Judge, point: Point) -> float:
    total = 0.0
    for x, given in point.items():
        value = judge.number(x, point)
        if isinstance(value, fmpq):
            total += cost(value)
        elif isinstance(given, Term):
            total += _IRRATIONAL + sum(cost(part.data) for part in subterms(given) if part.op == "num")
    return total


def _near(judge: Judge, point: Point, x: Term) -> fmpq | None:
    value = judge.number(x, point)
    try:
        return None if value is None else rational(value)
    except NoValue:
        return None


def _trials(judge: Judge, point: Point, x: Term | None) -> Iterator[Point]:
    """Points with a simpler value of x, or, for no x, of all the variables at once."""
    if x is None:
        exact = {y: value for y, value in point.items() if isinstance(value, fmpq) and value != 0}
        if len(exact) > 1:
            units = [abs(value) for y, value in exact.items() if y not in judge.problem.integers]
            for unit in dict.fromkeys([*units[:4], fmpq(1)]):  # a homogeneous claim fails at any multiple
                for digits in (1, 2, 3, 5):
                    scaled = {y: value if y in judge.problem.integers else value / unit for y, value in exact.items()}
                    yield {**point, **{y: rounded(value, digits) for y, value in scaled.items()}}
        return
    value = _near(judge, point, x)
    if value is None:
        yield from (
            {**point, x: num(10) ** exponent}
            for size in (1, 2, 20)
            for exponent in (size * MAX_DECADES, -size * MAX_DECADES)
        )
        return
    judge.budget.spend(300)
    for option in simpler(value, x in judge.problem.integers):
        yield {**point, x: option}
