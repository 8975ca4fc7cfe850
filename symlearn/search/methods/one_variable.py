"""Goals in one variable.

A polynomial is decided by a Sturm sequence. For any other gap, the interval is cut until each piece has at most
one hard end. Where the gap touches 0 at that end, it grows away from it. Where the end is infinite or singular, the
gap, suitably divided, grows towards it. Either way the goal passes to a derivative, which has one log or one order
of contact fewer. Pieces with no hard end fall to intervals.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from flint import fmpq

from ...kernel import calculus
from ...kernel.arithmetic import sturm
from ...kernel.errors import Rejected
from ...kernel.logic import assume
from ...kernel.terms import Term, call, num, subterms
from ...kernel.theorem import Theorem
from ..derived import adding, by_cases, opposite, using
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal
from ..monotonicity import can_vary, divided, divisors, from_anchor
from ..numerics.closed_forms import simplest_between
from ..scan import Line, sign_of, value_at
from ..stops import Stuck
from .enclosure import by_cells
from .substitution import changed, new_variable

MAX_LEVELS = 18  # of cuts and derivatives
MAX_TERMS = 120
MAX_MINIMA = 6
MAX_CELLS, FEW_CELLS = 300, 12


def polynomial(goal: Goal) -> Iterator[Attempt]:
    """In one atom of any kind."""
    box, atoms = goal.ctx.box, goal.poly.atoms
    if len(atoms) != 1 or atoms[0].op == "exp" or goal.poly.degree(atoms[0]) < 2:
        return
    x = atoms[0]
    ends = box.range_of(x) if x.op == "var" else [box.end_of(x, side) for side in (0, 1)]

    def proof() -> Theorem:
        goal.ctx.session.spend(1 + int(goal.poly.degree(x)) // 4)
        try:
            theorem = goal.ctx.guarded(sturm(goal.poly.term, *[None if end is None else num(end) for end in ends]))
        except Rejected:
            raise Stuck from None
        return goal.say(adding(goal.formula, theorem), "This polynomial has no root in the range, by Sturm's theorem.")

    yield proof


def by_pieces(goal: Goal) -> Iterator[Attempt]:
    ctx, session = goal.ctx, goal.ctx.session
    if len(goal.poly.free) != 1 or len(goal.poly) > MAX_TERMS or session.cuts >= MAX_LEVELS:
        return
    x = next(iter(goal.variables), None)
    if x is None or not can_vary(goal.poly.term, x) or (goal.formula, "pieces") in ctx.memo:
        return

    def nested(attempt: Attempt) -> Theorem:
        session.cuts += 1
        try:
            return attempt()
        finally:
            session.cuts -= 1

    cut_short = session.cut_short
    line = ctx.remember((x, "line"), lambda: Line(ctx, x))
    if line.grid:
        yield from (partial(nested, attempt) for attempt in _attempts(replace(goal, depth=0), line))
    if session.cut_short == cut_short:
        ctx.memo[goal.formula, "pieces"] = None  # depth would not help


def _attempts(goal: Goal, line: Line) -> Iterator[Attempt]:
    gap, x = goal.poly.term, line.x
    ends = [line.at_end(gap, side) for side in (0, 1)]
    if -1 in line.signs(gap) or -1 in ends:
        yield from _cut_off(goal, line)
        return
    for place in islice(line.minima(gap), MAX_MINIMA):
        if contact := line.exact_zero(gap, place):
            yield partial(_cut, goal, x, contact)
            return
        if sign_of(value_at(gap, x, place)) < 0:
            return
    hard = [side for side in (0, 1) if not ends[side]]
    if not hard or (0 not in ends and all(line.ends[side] is None for side in hard)):
        yield partial(by_cells, goal.ctx, goal.formula, FEW_CELLS if hard else MAX_CELLS)
    slopes = [(divisor, _slopes(goal, line, divisor)) for divisor in divisors(goal.poly, x)[:4]]
    for divisor, (direction, signs) in slopes:
        for side, away in ((0, 1), (1, -1)):
            anchor = line.ends[side]
            if (
                anchor
                and direction
                and -away not in signs
                and line.at_end(divided(goal.poly, divisor), side) is not None
            ):
                yield partial(from_anchor, goal, x, anchor, divisor * direction, (away,))
                return
    if len(hard) == 2:
        middle = len(line.grid) // 2
        bounded = None not in line.ends
        yield partial(_cut, goal, x, line.between(middle - 2, middle + 2) if bounded else _past_the_end(line))
    elif hard:
        yield from _hard_end(goal, line, hard[0], ends[hard[0]] == 0, [(d, signs) for d, (_, signs) in slopes])


def _past_the_end(line: Line) -> Term:
    low, high = line.places
    return num(low.floor() + 1 if low is not None else high.ceil() - 1 if high is not None else 0)


def _slopes(goal: Goal, line: Line, divisor: Poly) -> tuple[int, list[int]]:
    """The sign that the divisor keeps, or 0; and the signs of the slope of gap/abs(divisor) along the grid."""
    sizes = line.signs(divisor.term)
    slopes = line.signs(calculus.derivative(divided(goal.poly, divisor), line.x))
    return (1 in sizes) - (-1 in sizes), [size * slope for size, slope in zip(sizes, slopes, strict=True)]


def _cut(goal: Goal, x: Term, place: Term) -> Theorem:
    ctx = goal.ctx
    cases = [call(op, x, place) for op in ("<=", ">=")]
    total = adding(cases[1], assume(opposite(cases[0])))
    proofs = [ctx.case(case, goal.formula, goal.depth) for case in cases]
    return by_cases(goal.formula, [(cases[0], proofs[0]), (opposite(cases[0]), using(proofs[1], [total]))])


def _hard_end(
    goal: Goal, line: Line, side: int, contact: bool, slopes: list[tuple[Poly, list[int]]]
) -> Iterator[Attempt]:
    """Cut off the longest stretch, beside the hard end, on which the gap is monotone as it should be."""
    inward = range(len(line.grid)) if side == 0 else range(len(line.grid) - 1, -1, -1)
    wanted = (1 if side == 0 else -1) * (1 if contact else -1)
    for divisor, signs in slopes:
        sizes = line.signs(divisor.term)
        if contact and line.at_end(divided(goal.poly, divisor), side) is None:
            continue
        outermost = next((sizes[i] for i in inward if sizes[i]), 0)
        length = next((n for n, i in enumerate(inward) if signs[i] == -wanted or sizes[i] == -outermost), len(inward))
        run = inward[:length]
        if sum(signs[i] == wanted for i in run) >= 3:
            step = min(len(run) - 2, 2 * len(inward) // 3 if length == len(inward) else length)
            yield partial(_cut, goal, line.x, line.between(run[step], run[step - 1]))
            return
    if line.ends[side] is None:
        yield partial(_from_infinity, goal, line, side)


def _from_infinity(goal: Goal, line: Line, side: int) -> Theorem:
    """The gap has a limit there. Bring the end to 0, by u = exp(-|x|) or u = 1/|x|."""
    x, u, near = line.x, new_variable(goal), line.places[1 - side]
    size = x if side else -x
    if any(t.op == "exp" and t.free for t in subterms(goal.poly.term)):
        old, new = -call("log", u), call("exp", -size)
    elif near is not None and (near > 0 if side else near < 0):
        old, new = 1 / u, 1 / size
    else:
        return _cut(goal, x, num(1 if side else -1))
    return changed(goal, {x: old if side else -old}, {u: new}, [call(">", u, 0)])


def _cut_off(goal: Goal, line: Line) -> Iterator[Attempt]:
    """The gap is negative only where a fact that is no plain bound fails. Cut between the two."""
    x, gap = line.x, goal.poly.term
    for fact in goal.ctx.facts:
        if fact.poly.free != x.free or fact.poly.solved_for(x) or fact.sign == "!=" or not can_vary(fact.poly.term, x):
            continue
        signs = line.signs(fact.poly.term)
        for i in (i for i in range(len(signs) - 1) if signs[i] != signs[i + 1] and -1 in signs[i : i + 2]):
            outside, inside = line.grid[i : i + 2][:: 1 if signs[i] < 0 else -1]
            edge = line.crossing(partial(_is_negative, fact.poly.term, x), outside, inside)[0]
            if exact := line.exact_zero(fact.poly.term, edge):
                yield partial(_cut_beside, goal, x, exact, signs[i] < 0)
            elif sign_of(value_at(gap, x, edge)) > 0:
                far = line.crossing(partial(_is_negative, gap, x), outside, edge)[1]
                yield partial(_cut, goal, x, num(simplest_between(*sorted(((far + edge) / 2, (far + 7 * edge) / 8)))))
            return


def _cut_beside(goal: Goal, x: Term, edge: Term, above: bool) -> Theorem:
    return goal.ctx.split(call(">=" if above else "<=", x, edge), goal.formula, goal.depth)


def _is_negative(term: Term, x: Term, point: fmpq) -> bool:
    return sign_of(value_at(term, x, point)) < 0
