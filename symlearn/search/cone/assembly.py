"""Turn the pieces that a search found into summands over the caller's constraints, and check them."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq, fmpz

from .certificate import Polynomial, Summand
from .facts import Fact, Piece
from .problem import Problem
from .sparse import ONE, UNIT, Sparse, scaled, times, total

MAX_WORK = 20_000  # in multiplying out

# A sum of weight * root**2 * constraints, as {(root, constraints): weight}.
Root = tuple[tuple[int, fmpq], ...]
Expansion = dict[tuple[Root, tuple[int, ...]], Sparse]
NO_ROOT: Root = ((0, ONE),)


class TooLong(Exception):
    """The certificate has too many summands to be of use."""


def assemble(problem: Problem, pieces: Sequence[Piece]) -> list[Summand] | None:
    """The summands, if they add up to the goal and have the right signs."""
    candidates = [piece for piece in pieces if problem.strict and _is_strict(problem, piece)]
    witness = min(candidates, key=lambda piece: piece.monomial, default=None)
    try:
        expansion = Expander(problem).sum(pieces, witness)
    except TooLong:
        return None
    if not _is_valid(problem, expansion):
        return None
    return [
        Summand(_unpack(problem, weight), None if root == NO_ROOT else _unpack(problem, dict(root)), facts)
        for (root, facts), weight in expansion.items()
    ]


def _is_strict(problem: Problem, piece: Piece) -> bool:
    return piece.root == UNIT and problem.is_positive(piece.monomial) and all(fact.sign == ">" for fact in piece.facts)


def _unpack(problem: Problem, polynomial: Sparse) -> Polynomial:
    original = problem.mirrored(polynomial, problem.negated)
    return {problem.monomials.unpack(term): value for term, value in original.items()}


class Expander:
    """Multiplies out derived facts until only constraints are left."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.known: dict[Fact, Expansion] = {}
        self.work = 0

    def sum(self, pieces: Sequence[Piece], witness: Piece | None = None) -> Expansion:
        """The witness is written without a square, so that it shows the sum to be positive."""
        result: Expansion = {}
        for piece in pieces:
            for key, weight in self._piece(piece, piece is witness).items():
                _include(result, key, weight)
        return {key: weight for key, weight in result.items() if weight}

    def _piece(self, piece: Piece, strictly: bool) -> Expansion:
        if piece.monomial and all(fact.sign != "==" for fact in piece.facts):
            piece = self.problem.spelled_out(piece, strictly)
        root, content = _primitive(piece.root)
        result: Expansion = {(root, ()): {piece.monomial: piece.weight * content * content}}
        for fact in piece.facts:
            result = self._multiply(result, self._fact(fact))
        return result

    def _fact(self, fact: Fact) -> Expansion:
        if isinstance(fact.origin, int):
            return {(NO_ROOT, (fact.origin,)): UNIT}
        if fact not in self.known:
            self.known[fact] = self.sum(fact.origin)
        return self.known[fact]

    def _multiply(self, left: Expansion, right: Expansion) -> Expansion:
        result: Expansion = {}
        for (root, facts), weight in left.items():
            for (other_root, other_facts), other_weight in right.items():
                self.work += len(weight) * len(other_weight) + len(facts) // 256
                if self.work > MAX_WORK:
                    raise TooLong
                both = root if other_root == NO_ROOT else tuple(sorted(times(dict(root), dict(other_root)).items()))
                _include(result, (both, tuple(sorted(facts + other_facts))), times(weight, other_weight))
        return result


def _include(expansion: Expansion, key: tuple[Root, tuple[int, ...]], weight: Sparse) -> None:
    expansion[key] = total((expansion[key], weight)) if key in expansion else weight


def _primitive(polynomial: Sparse) -> tuple[Root, fmpq]:
    """(p, c) with polynomial = c * p, where p has coprime whole coefficients and leads with a positive one."""
    if polynomial == UNIT:
        return NO_ROOT, ONE
    numerator, denominator = fmpz(0), fmpz(1)
    for value in polynomial.values():
        numerator, denominator = numerator.gcd(value.p), denominator.lcm(value.q)
    content = fmpq(numerator if polynomial[max(polynomial)] > 0 else -numerator, denominator)
    return tuple(sorted(scaled(polynomial, 1 / content).items())), content


def _is_valid(problem: Problem, expansion: Expansion) -> bool:
    values = []
    strict = False
    for (root, facts), weight in expansion.items():
        signs = {problem.given[index].sign for index in facts}
        if "==" not in signs and (set(weight) != {0} or weight[0] < 0):
            return False
        strict = strict or (root == NO_ROOT and signs <= {">"})
        value = weight if root == NO_ROOT else times(weight, times(dict(root), dict(root)))
        for index in facts:
            value = times(value, problem.given[index].polynomial)
        values.append(value)
    return total(values) == problem.goal and (strict or not problem.strict)
