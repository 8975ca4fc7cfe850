"""The order in which methods are tried, and what each costs in depth."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .goal import Attempt, Goal, Method
from .methods import (
    bounding,
    cases,
    contraposition,
    elimination,
    factors,
    logarithms,
    one_variable,
    products,
    roots,
    scaling,
    substitution,
    tangents,
    trigonometry,
)


class Row(NamedTuple):
    method: Method
    cost: int = 0  # the depth that its subgoals lose
    least: int = 0  # the depth that it needs beyond its cost, because it is slow or rarely helps
    final: bool = False  # it loses nothing, so where it applies no later method is tried


INEQUALITY = [
    Row(cases.of_pieces, final=True),
    Row(cases.of_powers, final=True),
    Row(factors.by_signs),
    Row(one_variable.polynomial),
    Row(products.quick),
    Row(cases.of_edges),
    Row(logarithms.of_powers, final=True),
    Row(logarithms.exponentiated),
    Row(substitution.of_roots),
    Row(roots.without_logs),
    Row(one_variable.by_pieces),
    Row(logarithms.of_exponentials),
    Row(scaling.of_shared_scale),
    Row(roots.beside_logs),
    Row(cases.in_facts),
    Row(cases.of_disequalities),
    Row(products.with_squares, least=1),
    Row(tangents.all_logs, cost=1),
    Row(bounding.by_facts, cost=1),
    Row(bounding.by_square, cost=1),
    Row(contraposition.of_hard_fact, cost=1),
    Row(elimination.by_monotonicity, cost=1),
    Row(scaling.of_scale, cost=1),
    Row(substitution.of_atoms, cost=1),
    Row(factors.by_cases, cost=1),
    Row(trigonometry.by_addition, cost=1),
    Row(tangents.one_bound, cost=1, least=1),
    Row(bounding.by_any_fact, cost=1, least=1),
    Row(logarithms.of_sums, cost=1, least=1),
    Row(substitution.of_one_root, cost=1, least=1),
    Row(elimination.by_concavity, cost=1, least=1),
    Row(elimination.by_order_of_anchors, cost=1, least=1),
    Row(contraposition.of_any_fact, cost=1, least=2),
    Row(cases.of_signs, cost=1, least=1),
    Row(products.thoroughly, least=3),
]

EQUATION = [
    Row(cases.of_pieces, final=True),
    Row(cases.of_powers, final=True),
    Row(factors.one_vanishes),
    Row(trigonometry.by_addition),
    Row(trigonometry.of_arctangents),
    Row(products.both_ways),
]


def attempts(goal: Goal) -> Iterator[Attempt]:
    for row in EQUATION if goal.sign == "==" else INEQUALITY:
        if goal.depth >= row.cost + row.least:
            applied = False
            with goal.ctx.session.trying():
                for attempt in row.method(replace(goal, depth=goal.depth - row.cost)):
                    applied = True
                    yield attempt
            if applied and row.final:
                return
