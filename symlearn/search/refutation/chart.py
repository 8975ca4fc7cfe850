"""An order of the variables in which each has bounds in terms of the earlier ones.

Choosing values in this order reaches thin regions, thresholds and equations, which blind sampling would miss.
"""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from ...kernel.binding import substitute
from ...kernel.terms import RELATIONS, Term, call
from ..derived import opposite
from ..numerics.solving import Root, is_small, solve
from .problem import Problem

_ORDERS = ("<", "<=", ">", ">=", "==")
_MAX_DERIVED = 4  # constraints that the bounds of one variable put on the earlier ones


class Constraint(NamedTuple):
    relation: Term
    roots: list[Root]  # one with a positive slope is a lower bound
    plain: bool  # the variable stands alone on one side, so its root is the whole story

    @property
    def strict(self) -> bool:
        return self.relation.op in ("<", ">")

    @property
    def equation(self) -> bool:
        return self.relation.op == "=="


class Axis(NamedTuple):
    variable: Term
    whole: bool
    constraints: list[Constraint]


Chart = list[Axis]


def make_chart(problem: Problem, variation: int = 0) -> Chart:
    """Eliminate the variables from the last to the first. Variation 0 takes the easiest first; others shuffle."""
    relations = [h for h in map(_positive, problem.hypotheses) if h.op in _ORDERS and h.free]
    remaining = problem.variables[::-1]
    noise = Random(variation).random if variation else None
    chart: Chart = []
    while remaining:
        x = min(remaining, key=lambda x: _difficulty(x, relations, problem) + (6 * noise() if noise else 0))
        remaining.remove(x)
        solved = [_constraint(relation, x) for relation in relations if x.data in relation.free]
        constraints = [constraint for constraint in solved if constraint.roots]
        pin = next((c for c in constraints if c.equation and len(c.roots) == 1), None)
        if pin and x not in problem.integers:
            others = [c.relation for c in solved if c is not pin and is_small(*c.relation.args)]
            constraints, derived = [pin], [substitute(other, {x: pin.roots[0].value}) for other in others]
        else:
            derived = _derived(constraints)
        relations = [relation for relation in relations if x.data not in relation.free]
        relations += [relation for relation in derived if relation.free and relation not in relations]
        chart.append(Axis(x, x in problem.integers, constraints))
    return chart[::-1]


def _positive(formula: Term) -> Term:
    return opposite(formula.args[0]) if formula.op == "not" and formula.args[0].op in RELATIONS else formula


def _alone(x: Term, relation: Term) -> bool:
    left, right = relation.args
    return (left is x and x.data not in right.free) or (right is x and x.data not in left.free)


def _difficulty(x: Term, relations: list[Term], problem: Problem) -> float:
    total, pinned = 0.5 * (x in problem.integers), False
    for relation in relations:
        if x.data in relation.free and len(relation.free) > 1:
            total += 0 if _alone(x, relation) else min(_occurrences(x, relation), 2) ** 2
            pinned = pinned or (relation.op == "==" and bool(solve(relation.args[0], relation.args[1], x)))
    return total - pinned * (10 if x in problem.integers else 20)


def _occurrences(x: Term, term: Term) -> int:
    return 1 if term is x else sum(_occurrences(x, arg) for arg in term.args if x.data in arg.free)


def _constraint(relation: Term, x: Term) -> Constraint:
    large, small = relation.args[::-1] if relation.op in ("<", "<=") else relation.args
    return Constraint(relation, solve(large, small, x), _alone(x, relation))


def _derived(constraints: list[Constraint]) -> list[Term]:
    """Each lower bound is below each upper bound (Fourier and Motzkin)."""
    bounds = [(c, c.roots[0]) for c in constraints if len(c.roots) == 1 and (c.equation or not c.roots[0].factors)]
    return [
        call("<" if below.strict or above.strict else "<=", low.value, high.value)
        for below, low in bounds
        for above, high in bounds
        if below is not above and (below.equation or low.sign > 0) and (above.equation or high.sign < 0)
    ][:_MAX_DERIVED]
