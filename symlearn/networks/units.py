"""One unit's activation and its derivative, at an exact pre-activation. No side of a kink is ever guessed."""

from __future__ import annotations

from functools import cached_property

import sympy as sp
from flint import fmpq, fmpq_poly

from ..kernel.errors import InputError
from ..kernel.limits import MAX_BITS
from ..kernel.tokens import printable
from .activations import Activation
from .pieces import Cut, Piece, T, analysed
from .tape import Tape, substituted
from .values import Expr, Value, as_sympy, as_text, as_value, read_value

_SIDES = ("left", "right")
_SIGNS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1), "==": (0,), "!=": (-1, 1)}


class KinkError(InputError):
    """A unit sits where its activation has no derivative, and no convention was chosen."""


class Units:
    """`at_kink` is the slope to use where there is none: a value, or the slope of the "left" or "right" piece."""

    def __init__(self, activation: Activation, tape: Tape, at_kink: object = None) -> None:
        self.activation, self.tape = activation, tape
        self.analysis = analysed(activation.formula)
        side = at_kink.strip().lower() if isinstance(at_kink, str) else None
        self.side = _SIDES.index(side) if side in _SIDES else None
        self.convention = None if at_kink is None or side in _SIDES else read_value(at_kink, "the slope at a kink")
        if self.convention is not None and not tape.is_constant(self.convention):
            raise InputError(f"the slope at a kink is a number, 'left' or 'right', not {printable(str(at_kink))}")
        self.conditions: list[Expr] = []  # on the symbols, under which the slopes are derivatives
        self.kinks: list[str] = []  # the units at which the convention was used
        self._polynomials: dict[Expr, fmpq_poly | None] = {}

    def value(self, g: Value, unit: str) -> Value:
        place = self._locate(g, unit)
        if place is None:
            return as_value(substituted(self.activation.formula, T, g))
        if isinstance(place, Cut):
            return self._real(place.value, g, unit)
        if broken := self._broken(place.domain, g, unit):
            raise InputError(f"{self._where(g, unit)} is not defined: it needs {broken[0]}")
        return self._at(place.formula, g, unit)

    def slope(self, g: Value, unit: str) -> Value:
        place = self._locate(g, unit)
        if place is None:
            self.conditions += [substituted(condition, T, g) for condition in self._conditions]
            return as_value(substituted(self._slope_by_cases, T, g))
        if isinstance(place, Cut):
            if place.slope is not None:
                return self._real(place.slope, g, unit)
            slope = self._chosen(place)
        elif self._broken(place.smoothness, g, unit):
            slope = self.convention
        else:
            return self._at(place.slope, g, unit)
        if slope is None:
            choices = "a number, 'left' or 'right'" if isinstance(place, Cut) else "a number"
            raise KinkError(
                f"{self._where(g, unit)} has no derivative. To go on by a convention, choose the slope there"
                f" ({choices}) with at_kink, or with --at-kink on the command line"
            )
        self.kinks.append(unit)
        return self._real(as_sympy(slope), g, unit)

    def _chosen(self, cut: Cut) -> Value | None:
        return self.convention if self.side is None else cut.one_sided_slopes[self.side]

    @cached_property
    def _slope_by_cases(self) -> Expr:
        """With no convention, no case covers a kink, so that substituting one gives nan and not a guess."""
        cuts, pieces = self.analysis.cuts, self.analysis.pieces
        if not cuts:
            return pieces[0].slope
        cases = [(piece.slope, self._inside(i)) for i, piece in enumerate(pieces)]
        for cut in cuts:
            if (slope := self._chosen(cut) if cut.slope is None else cut.slope) is not None:
                cases.append((as_sympy(slope), sp.Eq(T, cut.point)))
        return sp.Piecewise(*cases, evaluate=False)

    def _inside(self, piece: int) -> Expr:
        points = [cut.point for cut in self.analysis.cuts]
        above = sp.Gt(T, points[piece - 1]) if piece else sp.true
        return above & (sp.Lt(T, points[piece]) if piece < len(points) else sp.true)

    @cached_property
    def _conditions(self) -> list[Expr]:
        off_kinks = [sp.Ne(T, kink) for kink in self.activation.kinks]
        pieces = enumerate(self.analysis.pieces)
        within = [sp.Implies(self._inside(i), test) for i, piece in pieces for test in piece.smoothness]
        return [condition for condition in (*off_kinks, *within) if condition is not sp.true]

    def _locate(self, g: Value, unit: str) -> Cut | Piece | None:
        """None for a pre-activation that holds symbols."""
        if not self.tape.is_constant(g):
            return None
        for cut, piece in zip(self.analysis.cuts, self.analysis.pieces, strict=False):
            sign = self._sign(g - as_value(cut.point) if type(g) is fmpq else g - cut.point, g, unit)
            if sign <= 0:
                return piece if sign else cut
        return self.analysis.pieces[-1]

    def _sign(self, gap: Value, g: Value, unit: str) -> int:
        sign = self.tape.sign(gap)
        if sign is None:
            raise InputError(f"{self._where(g, unit)} may be at a break, and no enclosure tells on which side")
        return sign

    def _holds(self, relation: Expr, g: Value, unit: str) -> bool:
        return self._sign(self._at(relation.lhs - relation.rhs, g, unit), g, unit) in _SIGNS[relation.rel_op]

    def _broken(self, conditions: list[Expr], g: Value, unit: str) -> list[Expr]:
        """The first that fails. One that holds a symbol of the activation stays a condition."""
        for condition in conditions:
            if condition is not sp.false and condition.free_symbols - {T}:
                self.conditions.append(substituted(condition, T, as_sympy(g)))
            elif condition is sp.false or not self._holds(condition, g, unit):
                return [condition]
        return []

    def _at(self, formula: Expr, g: Value, unit: str) -> Value:
        """A piece, or its slope, at a constant."""
        if type(g) is fmpq and (polynomial := self._polynomial(formula)) is not None:
            if polynomial.degree() * g.height_bits() > MAX_BITS:
                raise InputError(f"the exact value of {unit} has more than {MAX_BITS:,} bits")
            return polynomial(g)
        growing = [power for power in formula.atoms(sp.Pow) if power.exp.has(T)]
        if growing and type(g) is fmpq and abs(g) > MAX_BITS:
            raise InputError(f"the exact value of {unit} has more than {MAX_BITS:,} bits")
        decidable = [test for test in formula.atoms(sp.Rel) if test.free_symbols == {T}]
        formula = formula.xreplace({test: sp.true if self._holds(test, g, unit) else sp.false for test in decidable})
        result = substituted(formula, T, as_sympy(g))
        for stair in result.atoms(sp.floor, sp.ceiling):
            result = result.xreplace({stair: stair.func(*stair.args) if stair.args[0].is_Rational else stair})
        return self._real(result, g, unit)

    def _polynomial(self, formula: Expr) -> fmpq_poly | None:
        if formula not in self._polynomials:
            exact = formula.as_poly(T) if formula.is_polynomial(T) else None
            rational = exact is not None and exact.domain in (sp.ZZ, sp.QQ)
            self._polynomials[formula] = (
                fmpq_poly([as_value(c) for c in exact.all_coeffs()[::-1]]) if exact is not None and rational else None
            )
        return self._polynomials[formula]

    def _real(self, result: Expr, g: Value, unit: str) -> Value:
        unknown = result.is_number and not result.is_Rational and self.tape.digits(result, 1) is None
        if result.has(sp.nan, sp.zoo, sp.oo, -sp.oo, sp.I) or (unknown and result.is_real is False):
            raise InputError(f"{self._where(g, unit)} has no real value, or no real slope")
        return as_value(result)

    def _where(self, g: Value, unit: str) -> str:
        short = type(g) is fmpq or self.tape.full(g).size < 30
        shown = as_text(self.tape.expression(g) if short else g)
        shown = shown if len(shown) < 80 else shown[:77] + "..."
        return printable(f"{unit} has the pre-activation {shown}, where {self.activation.name}")
