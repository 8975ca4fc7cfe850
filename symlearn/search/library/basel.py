"""A proof that the inverse squares add up to at most pi**2/6.

The partial fractions of 1/sin(x)**2 stay under it, since both double in the same way. Then take x = pi/2.
"""

from __future__ import annotations

from ...kernel.binding import body_at
from ...kernel.logic import discharge, generalise, logic, specialise
from ...kernel.terms import Term, var
from ...kernel.theorem import Theorem
from .scripts import Work, script

_POLES = "Sum(1/({0} + i*pi)**2 + 1/((i + 1)*pi - {0})**2, (i, 0, {1} - 1))".format
_INSIDE = "0 < x and x < pi"


def _at(work: Work, general: Theorem, place: str) -> Theorem:
    instance = specialise(general, work.term(place))
    condition, bound = instance.conclusion.args
    return logic(bound, [instance, work.show(condition)])


def _step(work: Work, hypothesis: Theorem, following: Term) -> Theorem:
    halves = ("(x/2)", "((x + pi)/2)")

    def doubled(inner: Work) -> Theorem:
        return inner.sum(
            body_at(following, var("x")).args[1],
            inner.show(f"{_POLES('x', 'n + 1')} <= {_POLES('x', '2*n')}"),
            (
                "-1/4",
                inner.by_induction(f"4*{_POLES('x', '2*n')} == {_POLES(halves[0], 'n')} + {_POLES(halves[1], 'n')}"),
            ),
            *[("1/4", _at(inner, hypothesis, half)) for half in halves],
            ("1/4", inner.lemma("cosecant_doubling")),
        )

    inside = work.formula(_INSIDE)
    return generalise(var("x"), discharge(inside, work.under(inside, doubled)))


@script
def inverse_squares(work: Work, goal: Term) -> Theorem:
    def prove(work: Work) -> Theorem:
        general = work.formula(f"ForAll(x, {_INSIDE} -> {_POLES('x', 'n')} <= 1/sin(x)**2)")
        odd = _at(work, work.induct(general, "n", "1", _step), "pi/2")
        squares = "Sum(1/i**2, (i, 1, {}))".format
        parts = work.by_induction(f"{squares('2*n')} == pi**2/8*{_POLES('(pi/2)', 'n')} + {squares('n')}/4")
        return work.sum(
            goal, ("pi**2/6", odd), ("-4/3", parts), ("4/3", work.show(f"{squares('n')} <= {squares('2*n')}"))
        )

    return work.cases("n >= 1", goal, prove)
