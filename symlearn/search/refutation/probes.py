"""Exact points to try where floats cannot see: on loci, at ties, in tiny windows, and at extreme scales."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from flint import arb, fmpq

from ...kernel.arithmetic import gap
from ...kernel.binding import substitute
from ...kernel.evaluation import working_precision
from ...kernel.terms import RELATIONS, Term, num
from ..numerics.balls import NoValue
from ..numerics.solving import solve
from ..numerics.states import UNKNOWN
from .chart import Chart
from .diophantine import integer_points
from .numerals import MAX_DECADES, decade, rational, rounded
from .points import BITS, Judge, Point
from .recognition import recognised

_TEN = fmpq(10)
_DECADES = (1, 2, 3, 4, 6, 9, 12, 20, 30, 50, 100, 200, 400, 500, 1000, MAX_DECADES)


def on_loci(judge: Judge, bases: Sequence[Point]) -> Iterator[Point]:
    """Each base with one variable solved from a locus, exactly; then with it a little to either side."""
    for base in bases:
        for left, right in judge.problem.loci:
            for axis in judge.chart:
                x = axis.variable
                if x.data in left.free | right.free:
                    for root in _exact_roots(judge, base, x, left, right):
                        for value in _around(judge, root, axis.whole):
                            yield judge.settled({**base, x: value})


def _exact_roots(judge: Judge, base: Point, x: Term, left: Term, right: Term) -> list[Term]:
    """The other variables keep their values, but those on a bound follow it."""
    values: dict[Term, Term] = {}
    for y, *_ in judge.chart:
        value = base[y]
        values[y] = x if y is x else substitute(value, values) if isinstance(value, Term) else num(value)
    judge.budget.spend(100 + 30 * (left.size + right.size))
    return [judge.tidy(root.value) for root in solve(substitute(left, values), substitute(right, values), x)]


def _around(judge: Judge, root: Term, whole: bool) -> Sequence[fmpq | Term]:
    value = judge.number(root, {})
    if value is None:
        return []
    try:
        near = rational(value)
    except NoValue:
        return [2 * root, root / 2]
    if whole:
        return [fmpq(near.floor() + step) for step in (0, 1, -1)] + [fmpq((2 * near).floor())]
    if near == 0:
        return [near, *[sign * _TEN**-places for places in (3, 30) for sign in (1, -1)]]
    sides = [rounded(near * (1 + sign * _TEN**-places), places + 2) for places in (1, 25) for sign in (1, -1)]
    return [value if isinstance(value, fmpq) else root, *sides]


def on_integer_curves(judge: Judge, bases: Sequence[Point]) -> Iterator[Point]:
    problem = judge.problem
    base = bases[0] if bases else dict.fromkeys(problem.variables, fmpq(1))
    for left, right in [*[(h.args[0], h.args[1]) for h in problem.hypotheses if h.op == "=="], *problem.loci]:
        for values in integer_points(left, right, problem.integers, judge.budget):
            yield {**base, **values}


def named(judge: Judge, chart: Chart, values: Sequence[float]) -> Iterator[Point]:
    """Points of closed forms, close to one at which descent came to rest."""
    point = judge.from_floats(chart, values)
    for tolerance in (1e-6, 1e-3):
        judge.budget.spend(300 * len(chart))
        forms = {axis.variable: recognised(value, tolerance) for axis, value in zip(chart, values, strict=True)}
        free = {x: form for x, form in forms.items() if form is not None and x not in judge.problem.integers}
        yield judge.settled({**point, **{x: form for x, form in free.items() if isinstance(point[x], fmpq)}})


def polished(judge: Judge, point: Point, digits: int) -> Iterator[Point]:
    """Go on with a descent past the precision of floats, one variable at a time, in ever smaller steps."""
    goal = judge.problem.goals[-1]
    if goal.op not in RELATIONS or goal.op == "==":
        return
    difference, sign = gap(goal)

    def margin(trial: Point, bits: int) -> arb | None:
        with working_precision(bits):
            balls = judge.balls(trial, bits)
            try:
                value = arb(balls.value(difference))
            except NoValue:
                return None
            return None if balls.state(judge.problem.assumption) < UNKNOWN else abs(value) if sign == "!=" else value

    free = [x for x, value in point.items() if isinstance(value, fmpq) and x not in judge.problem.integers]
    units = {x: _TEN ** decade(start) if (start := rational(point[x])) != 0 else fmpq(1) for x in free}
    for places in range(6, digits):
        bits = BITS + 8 * places
        least = margin(point, bits)
        if least is None or not judge.budget.remains():
            return
        if least < 0:
            break
        for x in free:
            for step in (units[x] / _TEN**places, -units[x] / _TEN**places):
                for _ in range(12):
                    trial = {**point, x: point[x] + step}
                    value = margin(trial, bits)
                    if value is None or not value < least:
                        break
                    point, least = trial, value
    yield point


def limits(judge: Judge, base: Point) -> Iterator[Point]:
    """The base with one variable far out, close to 0, or close to a bound."""
    for places in (40, 400, 1000, MAX_DECADES):
        for axis in judge.chart:
            huge = _TEN**places
            roots = [judge.number(root.value, base) for constraint in axis.constraints for root in constraint.roots]
            centres = dict.fromkeys([fmpq(0), *[root for root in roots if isinstance(root, fmpq)]])
            near = [] if axis.whole else [centre + sign / huge for centre in centres for sign in (1, -1)]
            yield from (judge.settled({**base, axis.variable: value}) for value in (huge, -huge, *near))


def extremes(judge: Judge, bases: Sequence[Point], rng: Random) -> Iterator[Point]:
    """Without end: a base with some of its values huge, tiny, or very close to what they were or to a bound."""
    while bases and judge.chart:
        point, places = dict(rng.choice(bases)), rng.choice(_DECADES)
        for axis in rng.sample(judge.chart, min(len(judge.chart), rng.choice((1, 1, 1, 2, 2, 3, len(judge.chart))))):
            x, old = axis.variable, point[axis.variable]
            if rng.random() < 0.4:
                places = rng.choice(_DECADES)
            if x in judge.problem.limits:
                point[x] = fmpq(round(judge.summands ** (rng.random() ** 1.5)))
                continue
            factor = rng.choice((1, 1, 2, 3, 5)) * _TEN ** rng.randint(places // 2 + 1, places)
            sign, kind = rng.choice((1, 1, -1)), rng.random()
            roots = [root.value for constraint in axis.constraints for root in constraint.roots]
            if axis.whole or kind < 0.25:
                point[x] = sign * factor + (rng.randrange(2) if axis.whole else 0)
            elif kind < 0.3:
                point[x] = num(10) ** (sign * 10 ** rng.choice((4, 5, 6, 9, 15)))
            elif kind < 0.45:
                point[x] = sign / factor
            elif kind < 0.6 and isinstance(old, fmpq):
                point[x] = old * factor**sign
            else:
                centre = rng.choice(roots) if roots and kind < 0.75 else old
                value = judge.number(centre, point) if isinstance(centre, Term) else centre
                point[x] = (value if isinstance(value, fmpq) else centre) + rng.choice((1, -1)) / factor
        judge.budget.spend(40)
        yield judge.settled(point)
