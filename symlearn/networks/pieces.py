"""Cut a formula in t into smooth pieces, and say where a piece has a value and a derivative."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import sympy as sp

from .values import Expr, symbol, with_primes

T = symbol("t")
_BY_CASES = (sp.Abs, sp.Max, sp.Min, sp.sign, sp.Heaviside, sp.KroneckerDelta, sp.SingularityFunction)
_JUMP_AT_ZERO = (sp.acot, sp.atan2)  # of the first argument, though their slopes do not show it


@dataclass(frozen=True)
class Piece:
    formula: Expr

    @cached_property
    def domain(self) -> list[Expr]:
        return _domain(self.formula)

    @cached_property
    def slope(self) -> Expr:
        return with_primes(sp.diff(self.formula, T))

    @cached_property
    def smoothness(self) -> list[Expr]:
        return _smoothness(self.formula, self.slope)


@dataclass(frozen=True)
class Cut:
    point: Expr
    value: Expr
    sides: tuple[Piece, Piece]

    @cached_property
    def meets(self) -> tuple[bool, ...]:
        """Whether the function is continuous from the left, and from the right."""
        return tuple(_same(side.formula.subs(T, self.point), self.value) for side in self.sides)

    @cached_property
    def one_sided_slopes(self) -> tuple[Expr, ...]:
        """Where a slope's formula is 0/0 at the cut, its limit serves, by the mean value theorem."""
        slopes = [side.slope.subs(T, self.point) for side in self.sides]
        return tuple(
            sp.limit(side.slope, T, self.point, way) if slope is sp.nan and side.formula is not sp.nan else slope
            for side, slope, way in zip(self.sides, slopes, "-+", strict=True)
        )

    @cached_property
    def slope(self) -> Expr | None:
        """None at a kink or a jump."""
        left, right = self.one_sided_slopes
        return left if all(self.meets) and _same(left, right) else None


@dataclass(frozen=True)
class Analysis:
    cuts: tuple[Cut, ...]
    pieces: tuple[Piece, ...]  # one more than the cuts


@lru_cache(maxsize=256)
def analysed(formula: Expr) -> Analysis:
    points, formulas = _split(_by_cases(formula))
    cuts, pieces = [], [Piece(formulas[0])]
    for point, right in zip(points, map(Piece, formulas[1:]), strict=True):
        cut = Cut(point, formula.subs(T, point), (pieces[-1], right))
        if not (_same(pieces[-1].formula, right.formula) and all(cut.meets)):
            cuts.append(cut)
            pieces.append(right)
    return Analysis(tuple(cuts), tuple(pieces))


def _same(a: Expr, b: Expr) -> bool:
    return bool(sp.expand(a - b) == 0)


def _by_cases(formula: Expr) -> Expr:
    """The same function, with each of its cases spelt out as a relation."""
    formula = formula.replace(sp.frac, lambda u: u - sp.floor(u)).replace(sp.Mod, lambda u, v: u - v * sp.floor(u / v))
    return formula.replace(lambda node: isinstance(node, _BY_CASES) and node.has(T), _as_piecewise)


def _as_piecewise(node: Expr) -> Expr:
    places = [sp.Dummy(real=True) if arg.has(T) else arg for arg in node.args]
    return node.func(*places).rewrite(sp.Piecewise).xreplace(dict(zip(places, node.args, strict=True)))


def _split(formula: Expr) -> tuple[list[Expr], list[Expr]]:
    """The rational points at which a formula by cases changes, and what it is between them.

    A case that changes anywhere else, such as exp(t) < 2, stays inside its piece.
    """
    switches = [(relation, _rational_roots(relation.lhs - relation.rhs)) for relation in formula.atoms(sp.Rel)]
    cuts = sorted({root for _, roots in switches for root in roots or ()})
    ends = [cuts[0] - 1, *cuts, cuts[-1] + 1] if cuts else [sp.S.Zero, sp.S.Zero]
    pieces = [
        formula.xreplace({test: test.subs(T, (low + high) / 2) for test, roots in switches if roots is not None})
        for low, high in pairwise(ends)
    ]
    return cuts, pieces


def _rational_roots(gap: Expr) -> list[Expr] | None:
    """The real roots of a polynomial over the rationals, if they are all rational."""
    polynomial = gap.as_poly(T)
    if polynomial is None or polynomial.domain not in (sp.ZZ, sp.QQ):
        return None
    roots = polynomial.real_roots()
    return roots if all(root.is_Rational for root in roots) else None


def _domain(formula: Expr) -> list[Expr]:
    """The relations in t under which a formula has a real value. What stands inside a case is left to that case."""
    if isinstance(formula, sp.Piecewise):
        return []
    inner = [condition for arg in formula.args for condition in _domain(arg)]
    return _open(*inner, _own_domain(formula)) if formula.has(T) else []


def _own_domain(node: Expr) -> Expr:
    if isinstance(node, sp.log):
        return node.args[0] > 0
    if isinstance(node, sp.tan):
        return sp.Ne(sp.cos(node.args[0]), 0)
    if isinstance(node, sp.Pow) and node.exp.is_integer:
        return sp.true if node.exp.is_nonnegative else sp.Ne(node.base, 0)
    if isinstance(node, sp.Pow):
        return node.base >= 0 if node.exp.is_positive else node.base > 0
    return sp.true


def _smoothness(piece: Expr, slope: Expr) -> list[Expr]:
    """The relations in t under which `slope` is the derivative of a piece."""
    roots = [power.base > 0 for power in piece.atoms(sp.Pow) if power.base.has(T) and not power.exp.is_integer]
    cases = [sp.Ne(relation.lhs, relation.rhs) for relation in piece.atoms(sp.Rel) if relation.has(T)]
    cases += [sp.Ne(jump.args[0], 0) for jump in piece.atoms(*_JUMP_AT_ZERO) if jump.has(T)]
    stairs = [sp.Ne(stair.args[0], sp.floor(stair.args[0])) for stair in piece.atoms(sp.floor, sp.ceiling)]
    return _open(*sorted([*cases, *stairs, *([] if cases else roots)], key=str), *_domain(piece), *_domain(slope))


def _open(*conditions: Expr) -> list[Expr]:
    return [condition for condition in dict.fromkeys(conditions) if condition is not sp.true]
