"""Activation functions. Each is one formula in t, from which its pieces, its kinks, its p and its D are read."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

import sympy as sp

from ..kernel.errors import InputError, SymlearnError
from ..kernel.tokens import printable
from .architecture import is_sequence
from .pieces import T, analysed
from .values import Expr, as_sympy, as_text, read_value

_MAX_DEGREE = 100  # sympy expands each piece, and finds the roots of each condition
_MAX_CASES = 100
_FORMULAS = {
    "identity": lambda: T,
    "threshold": lambda: sp.Piecewise((0, T < 0), (1, True)),
    "relu": lambda: sp.Max(0, T),
    "leaky_relu": lambda: _leaky(sp.Rational(1, 100)),
    "square": lambda: T**2,
    "sigmoid": lambda: 1 / (1 + sp.exp(-T)),
    "tanh": lambda: sp.tanh(T),
    "sigma": lambda: sp.Function("sigma")(T),
}
_ALIASES = {
    **dict.fromkeys(("linear", "id"), "identity"),
    **dict.fromkeys(("sgn", "step", "heaviside"), "threshold"),
    **dict.fromkeys(("σ", "unspecified"), "sigma"),
    "logistic": "sigmoid",
    "leakyrelu": "leaky_relu",
}


@dataclass(frozen=True)
class Activation:
    """Build one with `Activation.of`, `Activation.leaky_relu` or `Activation.piecewise`."""

    name: str
    formula: Expr  # in the real symbol t

    @staticmethod
    def of(given: object) -> Activation:
        """From a name, a formula in one variable (text or sympy), a sympy function, or a sympy Lambda."""
        if isinstance(given, Activation):
            return given
        if isinstance(given, str):
            return _from_text(given)
        if isinstance(given, sp.FunctionClass | sp.Lambda) and 1 in given.nargs:
            given = given(T)
        if not isinstance(given, sp.Expr):
            raise InputError(f"an activation is a name or a formula in t, not {printable(repr(given)[:60])}")
        return _from_formula(as_sympy(read_value(given, "the activation")))

    @staticmethod
    def leaky_relu(slope: object) -> Activation:
        """t for t >= 0, and slope*t below."""
        value = as_sympy(read_value(slope, "the slope of leaky_relu"))
        if any(str(free) == "t" for free in value.free_symbols):
            raise InputError("the slope of leaky_relu is a constant, and cannot hold t")
        return Activation(f"leaky_relu({as_text(value)})", _leaky(value))

    @staticmethod
    def piecewise(cuts: Iterable[object], pieces: Iterable[object]) -> Activation:
        """Formulas in t, from left to right, and the rising rationals between them. A cut goes to its right."""
        if not is_sequence(cuts) or not is_sequence(pieces):
            raise InputError("a piecewise activation needs a list of cuts and a list of pieces")
        points = [as_sympy(read_value(cut, f"cut {i} of the activation")) for i, cut in enumerate(cuts, 1)]
        parts = [as_sympy(read_value(piece, f"piece {i} of the activation")) for i, piece in enumerate(pieces, 1)]
        _require_few_cases(len(points))
        if not all(point.is_Rational for point in points) or any(a >= b for a, b in pairwise(points)):
            raise InputError("the cuts of the activation must be rational numbers in rising order")
        if len(parts) != len(points) + 1:
            raise InputError(f"the activation needs one more piece than cuts, not {len(parts)} and {len(points)}")
        return _from_formula(sp.Piecewise(*zip(parts, [*[sp.Lt(T, point) for point in points], True], strict=True)))

    @property
    def cuts(self) -> tuple[Expr, ...]:
        """The rational points at which the formula changes."""
        return tuple(cut.point for cut in analysed(self.formula).cuts)

    @property
    def pieces(self) -> tuple[Expr, ...]:
        """The formula on each open interval between the cuts."""
        return tuple(piece.formula for piece in analysed(self.formula).pieces)

    @property
    def kinks(self) -> tuple[Expr, ...]:
        """The cuts at which there is no derivative."""
        return tuple(cut.point for cut in analysed(self.formula).cuts if cut.slope is None)

    @property
    def D(self) -> int | None:
        """The largest degree of a piece, or None if the activation is not piecewise polynomial."""
        if not all(piece.is_polynomial(T) and not piece.has(sp.nan) for piece in self.pieces):
            return None
        return max(int(max(0, sp.degree(piece, T))) for piece in self.pieces)

    @property
    def p(self) -> int | None:
        """The activation is a polynomial on each of p + 1 intervals. Theorem 4.3 takes p >= 1, even with no cut."""
        if self.D is None:
            return None
        # A value that belongs to neither side, as sign(0) = 0, is an interval of its own.
        return max(1, sum(1 if any(cut.meets) else 2 for cut in analysed(self.formula).cuts))


def _leaky(slope: Expr) -> Expr:
    return sp.Piecewise((slope * T, T < 0), (T, True))


def _from_text(text: str) -> Activation:
    word = re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", text).strip().lower())
    name = _ALIASES.get(word, word)
    if name in _FORMULAS:
        return Activation(name, _FORMULAS[name]())
    if leaky := re.fullmatch(r"\s*leaky[-_ ]?relu\s*\((.*)\)\s*", text, re.IGNORECASE):
        return Activation.leaky_relu(leaky[1])
    detail = ""
    try:
        formula = as_sympy(read_value(text, "as a formula"))
    except SymlearnError as error:
        detail = f"\n{error}" if "(" in text else ""
    else:
        if {"t", "x", "z", "u"} & set(map(str, formula.free_symbols)):
            return _from_formula(formula)
    close = "".join(f" Did you mean {match}?" for match in get_close_matches(word, _FORMULAS, n=1, cutoff=0.7))
    raise InputError(
        f"unknown activation '{printable(text[:60])}'.{close} Give one of {', '.join(_FORMULAS)},"
        f" or a formula in t such as max(0, t)**2{detail}"
    )


def _from_formula(formula: Expr) -> Activation:
    free = formula.free_symbols
    variables = [variable for variable in free if str(variable) == "t"] or list(free)
    if len({str(variable) for variable in variables}) > 1:
        names = printable(", ".join(sorted(map(str, free))))
        raise InputError(f"the activation has the symbols {names}; name its variable t")
    formula = formula.xreplace(dict.fromkeys(variables, T))
    if _degree(formula) > _MAX_DEGREE:
        raise InputError(f"the activation has powers of degree above {_MAX_DEGREE}")
    _require_few_cases(len(formula.atoms(sp.Rel, sp.Max, sp.Min, sp.Abs)))
    if formula.has(sp.Contains):
        raise InputError("the cases of an activation must be inequalities or equations")
    return Activation(as_text(formula), formula)


def _require_few_cases(count: int) -> None:
    if count > _MAX_CASES:
        raise InputError(f"the activation has {count:,} cuts or cases, and the most is {_MAX_CASES}")


def _degree(formula: Expr) -> int:
    """At most, with each function counted as its largest argument."""
    if not formula.has(T):
        return 0
    degrees = list(map(_degree, formula.args))
    if formula.is_Pow and formula.exp.is_Rational:
        return degrees[0] * int(sp.ceiling(abs(formula.exp)))
    return sum(degrees) if formula.is_Mul else max(degrees, default=1)
