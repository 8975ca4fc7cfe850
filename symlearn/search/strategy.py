"""The order in which methods are tried, and what each costs in depth."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..kernel.theorem import Theorem
from .discrete import (
    binomials,
    cauchy,
    enumeration,
    folds,
    recurrences,
    replacing,
    rounding,
    shifts,
    termwise,
    textbook,
)
from .discrete import products as finite_products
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

LEAST_STEPS = 30  # for an attempt, beside its share of those that are left


class Row(NamedTuple):
    method: Method
    cost: int = 0  # the depth that its subgoals lose
    least: int = 0  # the depth that it needs beyond its cost, because it is slow or rarely helps
    final: bool = False  # it loses nothing, so where it applies no later method is tried
    strong: bool = False  # it loses little, so where it applies the later methods get one level less


# Each of these leaves fewer sums, products, factorials or floors, and does nothing where there are none.
DISCRETE = [
    Row(enumeration.at_once),
    Row(cauchy.attempts),
    Row(replacing.of_known_counts),
    Row(replacing.of_sequences),
    Row(termwise.on_one_range),
    Row(termwise.compared),
    Row(folds.known_sums),
    Row(folds.from_hypotheses),
    Row(folds.textbook_sums),
    Row(textbook.known_factorials),
    Row(textbook.of_binomials),
    Row(recurrences.on_counts),
    Row(recurrences.of_recurrences, cost=1),
    Row(binomials.as_factorials),
    Row(termwise.reordered),
    Row(termwise.levelled),
    Row(rounding.of_floors),
    Row(rounding.of_parity),
    Row(folds.of_maxima),
    Row(folds.bounded_sums),
    Row(folds.textbook_sums_by_cases),
    Row(finite_products.by_logarithms),
    Row(finite_products.factorwise),
    Row(textbook.of_factorials),
    Row(recurrences.on_counts_that_stay, cost=1),
]

INEQUALITY = [
    Row(cases.of_pieces, final=True),
    Row(shifts.aligned, final=True),
    Row(cases.of_powers, final=True),
    Row(factors.by_signs, strong=True),
    Row(one_variable.polynomial),
    Row(products.quick),
    *DISCRETE,
    Row(cases.of_edges),
    Row(roots.of_powers, strong=True),
    Row(logarithms.of_powers, strong=True),
    Row(logarithms.exponentiated),
    Row(substitution.of_roots, strong=True),
    Row(roots.without_logs, strong=True),
    Row(one_variable.by_pieces),
    Row(logarithms.of_exponentials),
    Row(scaling.of_shared_scale, strong=True),
    Row(cases.in_facts, strong=True),
    Row(cases.of_disequalities),
    Row(contraposition.of_hard_fact, least=1, strong=True),
    Row(products.with_squares, least=1),
    Row(enumeration.between_integers, cost=1),
    Row(tangents.all_logs, cost=1),
    Row(bounding.by_facts, cost=1),
    Row(bounding.by_square, cost=1),
    Row(elimination.by_monotonicity, cost=1),
    Row(contraposition.of_any_fact, cost=1, least=1),
    Row(scaling.of_scale, cost=1),
    Row(substitution.of_atoms, cost=1),
    Row(factors.by_cases, cost=1),
    Row(recurrences.on_exponents, cost=1),
    Row(recurrences.with_hypothesis, cost=1),
    Row(replacing.as_variables, cost=1),
    Row(rounding.with_room, cost=1, least=1),
    Row(enumeration.one_by_one, cost=1, least=1),
    Row(trigonometry.by_addition, cost=1),
    Row(tangents.one_bound, cost=1, least=1),
    Row(bounding.by_any_fact, cost=1, least=1),
    Row(logarithms.of_sums, cost=1, least=1),
    Row(roots.beside_logs, cost=1, least=1),
    Row(substitution.of_one_root, cost=1, least=1),
    Row(elimination.by_concavity, cost=1, least=1),
    Row(elimination.by_order_of_anchors, cost=1, least=1),
    Row(cases.of_signs, cost=1, least=1),
    Row(products.thoroughly, least=3),
]

EQUATION = [
    Row(cases.of_pieces, final=True),
    Row(shifts.aligned, final=True),
    *DISCRETE,
    Row(cases.of_powers, final=True),
    Row(factors.one_vanishes),
    Row(trigonometry.by_addition),
    Row(trigonometry.of_arctangents),
    Row(products.both_ways),
]


def attempts(goal: Goal) -> Iterator[Attempt]:
    session, depth = goal.ctx.session, goal.depth

    def with_share(attempt: Attempt, share: float) -> Theorem:
        with session.limited(LEAST_STEPS + share * (session.limit - session.steps)):
            return attempt()

    for row in EQUATION if goal.sign == "==" else INEQUALITY:
        if depth >= row.cost + row.least:
            applied = False
            with session.trying():
                for attempt in row.method(replace(goal, depth=depth - row.cost)):
                    applied = True
                    yield attempt if row.final else partial(with_share, attempt, 0.5 if row.cost else 0.8)
            if applied and row.final:
                return
            if applied and row.strong and depth == goal.depth:
                depth = max(depth - 1, 0)
