"""The vocabulary of learning from a sample: losses, risks, and the uniform deviation Delta of a class F.

A point z, drawn from the law P, has the input X(z) and the label Y(z). S is a sequence of independent draws, of which
the first n are the sample. value(f, x) is the value of the function f at the input x.
"""

from __future__ import annotations

from ..proof.language.symbols import Symbol, define, function
from .concentration import sign

value = function("value", "object, object -> real", latex="#1(#2)")
Y = function("Y", "object -> real")
X = define("X(z)", "At(z, 1)")

INHABITED = "Exists(f, Member(f, F))"
EACH_F = "ForAll(f, Member(f, F) -> {})".format
MEASURABLE = ("Measurable(Y(z), z)", EACH_F("Measurable(value(f, X(z)), z)"))
BINARY = EACH_F("ForAll(x, value(f, x) == 0 or value(f, x) == 1)")

# The suprema that stand under an expectation in the proof of symmetrization. For a countable class they are measurable.
SUPREMA = (
    "Measurable(gap(F, S), S)",
    "Measurable(ghost(At(w, 1), At(w, 2)), w)",
    "Measurable(signed(At(w, 1), At(w, 2)), w)",
)


def _about(loss: Symbol) -> tuple[Symbol, ...]:
    """The risk R, its sample mean Rn, and the suprema that compare them, for one loss."""
    symbols: list[Symbol] = [loss, sign, value, X, Y]
    for head, text, latex in (
        ("R(f)", "Expect(loss(f, z), (z, P))", ""),
        ("Rn(f, S)", "Sum(loss(f, At(S, i)), (i, 1, n))/n", "R_n"),
        ("gap(F, S)", "Sup(abs(R(f) - Rn(f, S)), (f, F))", ""),
        ("Delta(F)", "Expect(gap(F, S), (S, Draws(P)))", r"\Delta_n"),
        ("ghost(S, T)", "Sup(abs(Rn(f, T) - Rn(f, S)), (f, F))", ""),
        ("signed(s, S)", "Sup(abs(Sum(sign(s, i)*loss(f, At(S, i)), (i, 1, n))/n), (f, F))", ""),
    ):
        symbols.append(define(head, text, functions=symbols, latex=latex))
    return tuple(symbols)


ANY_LOSS = _about(function("loss", "object, object -> real"))
ZERO_ONE = _about(define("loss(f, z)", "If(value(f, X(z)) != Y(z), 1, 0)", functions=[value, X, Y]))
SQUARE = _about(define("loss(f, z)", "(value(f, X(z)) - Y(z))**2", functions=[value, X, Y]))
