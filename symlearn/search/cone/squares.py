"""Sums of squares times products of constraints: a rising sequence of relaxations, within a budget."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .blocks import pruned
from .equalities import MAX_STEPS, Ideal, System, divide
from .facts import Fact, Piece
from .gram import Budget, GramSearch, Scales, determined
from .relaxation import Level, Plan, Relaxations
from .sparse import Monomials, Sparse, degree, scaled, times, total

LEVELS = (Level(0, 1), Level(0, 3), Level(1, 2), Level(2, 1), Level(2, 3), Level(3, 3), Level(4, 2))
WORK_PER_TERM = 2


def by_squares(
    system: System, needed: Sequence[Fact], strict: bool, monomials: Monomials, budget: Budget
) -> Iterator[list[Piece]]:
    choices = [Relaxations(part, strict, monomials) for part in _subsystems(system, needed, monomials)]
    tried = set()
    # Fewer facts go first, two levels ahead of more facts.
    steps = [(step + 2 * rank, rank, level) for step, level in enumerate(LEVELS) for rank in range(len(choices))]
    for _, rank, level in sorted(steps):
        relaxations = choices[rank]
        if not budget.spend(1_000):
            continue
        plan = relaxations.plan(level)
        if plan is None or 3 * _work(plan) > budget.left or not budget.spend(_work(plan)):
            continue
        blocks = pruned(relaxations.blocks(plan))
        shape = tuple((block.product.facts, *map(min, block.basis)) for block in blocks)
        if blocks and shape not in tried:
            tried.add(shape)
            scales = Scales(relaxations.polynomials, monomials)
            search = GramSearch(bool(system.goal), strict, relaxations.ideal, scales, budget)
            for pieces in search.solutions(blocks):
                yield [*system.pieces, *pieces, *_multiples(system.goal, pieces, relaxations.ideal)]


def by_plain_squares(system: System, monomials: Monomials, budget: Budget) -> Iterator[list[Piece]]:
    """With no constraints and no floats: quadratic forms, and whatever else has only one Gram matrix."""
    if not system.goal or degree(system.goal) % 2:
        return
    relaxations = Relaxations(System(system.goal, [], {}, [], []), False, monomials)
    plan = relaxations.plan(Level(0, 0))
    if plan is None or 10 * _work(plan) > budget.left or not budget.spend(_work(plan)):
        return
    blocks = pruned(relaxations.blocks(plan))
    terms = [min(entry) for block in blocks[1:] for entry in block.entries.values()]
    if blocks and blocks[0].role == "goal" and len(set(terms)) == len(terms) and (pieces := determined(blocks)):
        yield [*system.pieces, *pieces]


def _work(plan: Plan) -> int:
    return sum(10 + WORK_PER_TERM * (1 + len(product.polynomial)) * len(basis) ** 2 // 2 for product, basis, _ in plan)


def _subsystems(system: System, needed: Sequence[Fact], monomials: Monomials) -> list[System]:
    """With the needed inequalities; then with all those in the same variables; then with all."""
    equalities = list(system.equalities)
    variables = monomials.support([*system.goal, *[term for fact in needed for term in fact.polynomial]])
    # An equality with a variable of its own only defines that variable.
    for fact in system.equalities[::-1] * 2:
        others = monomials.support([term for other in equalities if other is not fact for term in other.polynomial])
        if fact in equalities and monomials.support(fact.polynomial) & ~(variables | others):
            equalities.remove(fact)
    variables |= monomials.support([term for fact in equalities for term in fact.polynomial])
    nearby = [fact for fact in system.inequalities if not monomials.support(fact.polynomial) & ~variables]
    parts = [system._replace(inequalities=list(facts), equalities=equalities) for facts in (needed, nearby)] + [system]
    return [part for place, part in enumerate(parts) if part not in parts[:place]]


def _multiples(goal: Sparse, pieces: Sequence[Piece], ideal: Ideal) -> list[Piece]:
    """The multiples of equalities that make up the difference between the pieces and the goal."""
    if not ideal.rules:
        return []
    parts = [goal]
    for piece in pieces:
        value = scaled(times(piece.root, piece.root), -piece.weight)
        for fact in piece.facts:
            value = times(value, fact.polynomial)
        parts.append(value)
    return divide(total(parts), ideal.rules, ideal.monomials, 10 * MAX_STEPS)[1]
