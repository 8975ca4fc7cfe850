"""Take the square factors out of a goal: what is left has a lower degree and fewer zeros."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from .certificate import Polynomial, Summand

MAX_TERMS = 2_000
MAX_DEGREE = 60
MAX_BITS = 1_000  # of a coefficient


def split_square(goal: Polynomial) -> tuple[Polynomial, Polynomial] | None:
    """(r, q) with goal = r**2 * q, if there is an r with several terms."""
    if not 3 <= len(goal) <= MAX_TERMS or max(map(sum, goal)) > MAX_DEGREE:
        return None
    if any(value.height_bits() > MAX_BITS for value in goal.values()):
        return None
    value = _to_flint(goal)
    root = value.context().constant(1)
    for factor, multiplicity in value.factor_squarefree()[1]:
        root *= factor ** (multiplicity // 2)
    return (_from_flint(root), _from_flint(value / root**2)) if len(root) > 1 else None


def times_square(summands: Sequence[Summand], root: Polynomial) -> list[Summand]:
    factor = _to_flint(root)
    return [s._replace(root=root if s.root is None else _from_flint(factor * _to_flint(s.root))) for s in summands]


def _to_flint(polynomial: Polynomial) -> fmpq_mpoly:
    return fmpq_mpoly_ctx.get(("x", len(next(iter(polynomial))))).from_dict(polynomial)


def _from_flint(value: fmpq_mpoly) -> Polynomial:
    return {tuple(map(int, vector)): coefficient for vector, coefficient in value.to_dict().items()}
