"""The searches that need only a linear program: multiples of constraints, then products and simple squares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from flint import fmpq

from .chaining import Columns, Limits
from .facts import Fact, Piece, Product, alone, extended, square
from .problem import Problem
from .sparse import ONE, degree, mark

MAX_PRODUCT_TERMS = 60  # before collecting terms
MAX_SQUARE_ENDS = 40
MAX_POWERS = 24
MAX_POWER_BITS = 5_000


def by_multiples(problem: Problem) -> list[Piece] | None:
    """Constraints times monomials of known sign."""
    if all(value > 0 and problem.is_nonnegative(term) for term, value in problem.goal.items()) and (
        not problem.strict or any(problem.is_positive(term) for term in problem.goal)
    ):
        return [Piece(value, term) for term, value in problem.goal.items()]
    columns = Columns(problem)
    numbers = _start(columns)
    columns.chain(numbers, Limits(_top_degree(problem), 4, len(numbers) + 50))
    return columns.solve()


def by_products(problem: Problem, size: int) -> list[Piece] | None:
    """Also products of constraints and squares of binomials; `size` scales the number that are tried."""
    if not problem.goal and not problem.strict:
        return []
    top = max(_top_degree(problem), 2)
    columns = Columns(problem)
    numbers = _start(columns)
    numbers += [columns.offer(alone(fact)) for fact in islice(_powers(problem), MAX_POWERS)]
    inequalities = [fact for fact in problem.facts if fact.sign != "=="]
    products = [columns.offer(product) for product in islice(_products(inequalities, top, 2 + size), 70 * size)]
    products += [columns.offer(product) for product in islice(_weighted_squares(problem, top), 30 * size)]
    if not degree(problem.goal):
        _seed_contradiction(columns, numbers, products, 100 * size)
    raised = top + (size > 1 or not degree(problem.goal) or len(inequalities) < len(problem.facts))
    columns.chain(numbers, Limits(raised, 3, len(columns.chosen) + 60 * size))
    _add_midpoint_squares(columns, 40 * size)
    columns.chain(numbers + products, Limits(top, 3 + size, len(columns.chosen) + 140 * size))
    return columns.solve()


def _top_degree(problem: Problem) -> int:
    return max([degree(problem.goal), *[degree(fact.polynomial) for fact in problem.facts]])


def _start(columns: Columns) -> list[int]:
    numbers = [columns.offer(alone(fact)) for fact in columns.problem.facts]
    if not degree(columns.problem.goal):
        for number in numbers:
            columns.choose(number, 0)
    return numbers


def _seed_contradiction(columns: Columns, numbers: Sequence[int], products: Sequence[int], limit: int) -> None:
    """With no goal to start from, start from the products, and from the constraints times a variable."""
    problem = columns.problem
    used = problem.monomials.support([term for fact in problem.facts for term in fact.polynomial])
    seeds = [
        (number, variable)
        for number in numbers
        for variable in problem.monomials.variables
        if mark(variable) & used and (variable in problem.signs or columns.products[number].sign == "==")
    ]
    for number, monomial in [*seeds[:limit], *[(number, 0) for number in products]]:
        columns.choose(number, monomial)


def _products(facts: Sequence[Fact], top: int, most: int) -> Iterator[Product]:
    """Products of 2 to `most` facts, of degree at most `top`; the most relevant facts are exhausted first."""
    degrees = [degree(fact.polynomial) for fact in facts]
    level = [[(alone(fact), size)] for fact, size in zip(facts, degrees, strict=True)]  # by last factor
    for _ in range(most - 1):
        following: list[list[tuple[Product, int]]] = [[] for _ in facts]
        for last, fact in enumerate(facts):
            for product, size in [entry for entries in level[: last + 1] for entry in entries]:
                if size + degrees[last] <= top and len(product.polynomial) * len(fact.polynomial) <= MAX_PRODUCT_TERMS:
                    longer = extended(product, fact)
                    following[last].append((longer, size + degrees[last]))
                    yield longer
        level = following


def _powers(problem: Problem) -> Iterator[Fact]:
    """From a >= b for nonnegative terms, a**k >= b**k, where two terms of the goal are in that ratio."""
    if degree(problem.goal) < 4:
        return
    gains = [term for term, value in problem.goal.items() if value > 0][:MAX_SQUARE_ENDS]
    losses = [term for term, value in problem.goal.items() if value < 0][:MAX_SQUARE_ENDS]
    for fact in problem.facts:
        if len(fact.polynomial) != 2 or not all(map(problem.is_nonnegative, fact.polynomial)):
            continue
        (small, b), (large, a) = sorted(fact.polynomial.items(), key=lambda item: item[1])
        if not b < 0 < a:
            continue
        ratios = {divmod(gain - loss, large - small) for gain in gains for loss in losses}
        most = min(degree(problem.goal) // degree(fact.polynomial), MAX_POWER_BITS // (a / b).height_bits())
        for k in sorted(k for k, remainder in ratios if not remainder and 2 <= k <= most):
            # a**k - b**k = (a - b) * (a**(k - 1) + ... + b**(k - 1))
            pieces = [Piece((-b / a) ** i / a, (k - 1 - i) * large + i * small, (fact,)) for i in range(k)]
            strict = fact.sign == ">" and problem.is_positive(large)
            if strict:
                pieces[0] = problem.spelled_out(pieces[0], True)
            sign = "==" if fact.sign == "==" else ">" if strict else ">="
            yield Fact({k * large: ONE, k * small: -((-b / a) ** k)}, sign, pieces)


def _weighted_squares(problem: Problem, top: int) -> Iterator[Product]:
    """(u - v)**2 and (u + v)**2 for variables or 1, alone and times a constraint."""
    used = problem.monomials.support(problem.goal)
    used = used or problem.monomials.support([term for fact in problem.facts for term in fact.polynomial])
    ends = [variable for variable in problem.monomials.variables if mark(variable) & used]
    squares = []
    for first, second in [*combinations(ends, 2), *[(variable, 0) for variable in ends]]:
        for side in (-ONE, ONE) if (first | second) & problem.unsigned else (-ONE,):
            squares.append(square({first: ONE, second: side}))
            yield squares[-1]
    for fact in problem.facts:
        if fact.sign != "==" and degree(fact.polynomial) + 2 <= top and 3 * len(fact.polynomial) <= MAX_PRODUCT_TERMS:
            yield from (extended(product, fact) for product in squares)


def _add_midpoint_squares(columns: Columns, limit: int) -> None:
    """For nonnegative monomials p and q on offer, p + r**2 * q -+ 2 * r * sqrt(p * q) pays for their midpoint."""
    problem = columns.problem
    goal, monomials = problem.goal, problem.monomials
    wanted = dict.fromkeys([*columns.goal_terms, *[term ^ 1 for terms in columns.chosen.values() for term in terms]])
    ends = [term >> 1 for term in wanted if not term & 1 and problem.is_nonnegative(term >> 1)][:MAX_SQUARE_ENDS]
    for first, second in combinations(ends, 2):
        if (first ^ second) & monomials.odd:
            continue
        middle = (first + second) >> 1
        sides = [-ONE] * (2 * middle + 1 in wanted)
        sides += [ONE] * (2 * middle in wanted and not problem.is_nonnegative(middle))
        if not sides:
            continue
        (left, rest), (right, _) = monomials.split(first), monomials.split(second)
        ratios: dict[fmpq, None] = {ONE: None}
        if middle in goal:  # the ratios that use up one end of the goal
            ratios |= {abs(goal[middle] / goal[first]) / 2: None} if first in goal else {}
            ratios |= {abs(goal[second] / goal[middle]) * 2: None} if second in goal else {}
        for root in [{left: ONE, right: side * ratio} for side in sides for ratio in ratios]:
            columns.choose(columns.offer(square(root)), rest)
            limit -= 1
        if limit <= 0:
            return
