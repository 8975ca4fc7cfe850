"""The rules of analysis: enclosures on a box, derivatives, and monotonicity."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq

from . import calculus, intervals
from .arithmetic import between, endpoint
from .binding import bind, body_at, fresh, substitute
from .errors import Rejected
from .evaluation import Evaluator, working_precision
from .limits import checkpoint
from .terms import Term, all_of, call, conjuncts, implies, make
from .theorem import Sequent, Theorem, rule

Ends = tuple[fmpq | None, fmpq | None]


def closed_range(low: fmpq | None, high: fmpq | None) -> intervals.Value:
    if low is not None and high is not None and low == high:
        return low
    return intervals.Interval(
        intervals.MINUS_INFINITY if low is None else intervals.interval(low).low,
        intervals.INFINITY if high is None else intervals.interval(high).high,
    )


@rule
def enclose(
    goal: Term,
    box: Sequence[tuple[Term, Term | None, Term | None]],
    plan: Sequence[tuple[int, Term | None]],
    precision: int,
) -> Sequent:
    """Each term of the box in its range |- goal, by evaluation on cells that cover the box.

    The plan lists a tree of cuts, depth first. (i, c) cuts the cell where term i is c, lower part first;
    (n, None) evaluates the cell, with Taylor forms of order n. With an empty box this decides a closed formula.
    """
    leaves = [leaf for leaf, _, _ in box]
    if len(set(leaves)) < len(leaves) or any(leaf.loose or leaf.is_formula for leaf in leaves):
        raise Rejected("the terms of a box must be distinct and closed")
    cells: list[list[Ends]] = [[(endpoint(low), endpoint(high)) for _, low, high in box]]
    with working_precision(precision):
        for number, place in plan:
            checkpoint()
            if not cells:
                raise Rejected("the plan goes on after the box is covered")
            cell, point = cells.pop(), endpoint(place)
            if point is None:
                ranges = {leaf: closed_range(*ends) for leaf, ends in zip(leaves, _ordered(cell), strict=True)}
                if Evaluator(ranges, number).truth(goal) is not True:
                    raise Rejected("intervals do not show {}", goal)
            elif 0 <= number < len(cell):
                low, high = cell[number]
                cells += [[*cell[:number], part, *cell[number + 1 :]] for part in ((point, high), (low, point))]
            else:
                raise Rejected("the plan cuts a side that the box does not have")
    if cells:
        raise Rejected("the plan leaves a part of the box uncovered")
    return frozenset().union(*[between(*side) for side in box]), goal


def _ordered(cell: list[Ends]) -> list[Ends]:
    if any(low is not None and high is not None and low > high for low, high in cell):
        raise Rejected("a cell's ends are in the wrong order")
    return cell


def evaluate(goal: Term, precision: int) -> Theorem:
    """|- goal, for a formula that evaluation settles."""
    return enclose(goal, [], [(0, None)], precision)


def monotone_conditions(f: Term, x: Term, a: Term, b: Term, op: str) -> list[Term]:
    """a <= b (a < b if op is strict); f is continuous on [a, b]; on (a, b) it is smooth and `0 op f'`."""
    if op not in ("<", "<=", ">", ">=") or x.op != "var" or x.data in a.free | b.free:
        raise Rejected("monotone needs an order, and a variable that is free in neither end")
    closed, opened = (all_of(call(within, a, x), call(within, x, b)) for within in ("<=", "<"))
    slope = all_of(calculus.smooth(f, x), call(op, 0, calculus.derivative(f, x)))
    return [
        call("<=" if op.endswith("=") else "<", a, b),
        bind("ForAll", x, implies(closed, calculus.continuous(f, x))),
        bind("ForAll", x, implies(opened, slope)),
    ]


@rule
def monotone(f: Term, x: Term, a: Term, b: Term, op: str) -> Sequent:
    """The monotone conditions |- f(a) op f(b), by the mean value theorem."""
    return frozenset(monotone_conditions(f, x, a, b, op)), make(op, substitute(f, {x: a}), substitute(f, {x: b}))


@rule
def derivative(term: Term) -> Sequent:
    """f is smooth at a |- f is differentiable at a, and Derivative(f, x, at=a) is the kernel's derivative there."""
    if term.op != "Derivative":
        raise Rejected("{} is not a derivative", term)
    x = fresh("x", term)
    f, at = body_at(term, x), {x: term.args[1]}
    value = call("==", term, substitute(calculus.derivative(f, x), at))
    guards = conjuncts(substitute(calculus.smooth(f, x), at))
    return frozenset(guards), all_of(make("differentiable", *term.args), value)
