"""Proofs of Wallis' bounds on the central binomial coefficient, and from them of Stirling's on the factorial.

The integral of cos(x)**k from 0 is written out as a sum. It falls with k, and at pi/2 only one term is left.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ...kernel import calculus
from ...kernel.binding import substitute
from ...kernel.logic import instantiate
from ...kernel.terms import FALSE, Term, call, var
from ...kernel.theorem import Theorem
from ..derived import adding, refuting, using
from .scripts import Script, Work, script

_SHARE = "(binomial(2*({0}), {0})/4**({0}))".format  # of the middle term in its row
_X = var("x")


class _Integral(NamedTuple):
    power: str
    from_zero: str
    total: str  # up to pi/2


def _even(n: str) -> _Integral:
    terms = f"Sum(sin(x)*cos(x)**(2*i - 1)/(2*i*{_SHARE('i')}), (i, 1, {n}))"
    return _Integral(f"2*({n})", f"{_SHARE(n)}*(x + {terms})", f"{_SHARE(n)}*pi/2")


def _odd(n: str) -> _Integral:
    total = f"1/((2*({n}) + 1)*{_SHARE(n)})"
    return _Integral(f"2*({n}) + 1", f"{total}*Sum({_SHARE('i')}*sin(x)*cos(x)**(2*i), (i, 0, {n}))", total)


def _compared(small: _Integral, large: _Integral, work: Work, goal: Term) -> Theorem:
    signed = (("1", large), ("-1", small))

    def slope(work: Work, sign: Term) -> Theorem:
        slopes = [(k, calculus.derivative(work.term(area.from_zero), _X), area.power) for k, area in signed]
        return work.sum(
            sign, *[(k, work.by_induction(call("==", d, work.term(f"cos(x)**({p})")))) for k, d, p in slopes]
        )

    def value(area: _Integral, place: str, expected: str) -> Theorem:
        return work.show(call("==", substitute(work.term(area.from_zero), {_X: work.term(place)}), work.term(expected)))

    growth = work.rises(f"{large.from_zero} - {small.from_zero}", "x", "0", "pi/2", slope=slope)
    ends = [(k, value(area, "0", "0")) for k, area in signed]
    ends += [(f"-({k})", value(area, "pi/2", area.total)) for k, area in signed]
    return work.show(goal, work.sum(f"{small.total} <= {large.total}", growth, *ends))


above = script(partial(_compared, _even("n"), _odd("n - 1")._replace(total=f"1/(2*n*{_SHARE('n')})")))
below = script(partial(_compared, _odd("n"), _even("n")))

EXCESS = "(log(factorial({0})) - ({0} + 1/2)*log({0}) + {0} - log(2*pi)/2)".format  # over Stirling's formula


def _in_the_limit(work: Work, gap: str, nearly: Theorem) -> Theorem:
    """gap >= 0, from gap + 1/m >= 0 for every integer m >= n."""
    negative, far = work.formula("g < 0"), {var("m"): work.term("n + ceiling(-1/g)")}
    needs = [substitute(work.formula(text), far) for text in ("Int(m) and m >= n", "g + 1/m < 0")]
    value = [(var("g"), work.term(gap))]
    within, short = (instantiate(work.under(negative, partial(Work.show, text=need)), value) for need in needs)
    instance = instantiate(instantiate(nearly, list(far.items())), value)
    absurd = adding(FALSE, using(instance, [within]), short)
    return refuting(substitute(negative, dict(value)), absurd)


def _stirling(gap: str, upper: bool) -> Script:
    """Wallis' bounds hold 2*excess(m) - excess(2*m) near 0, and the excess changes little after m."""

    def nearly(work: Work) -> Theorem:
        share = f"log({_SHARE('m')})"
        halves = work.show(f"{EXCESS('2*m')} - 2*{EXCESS('m')} == {share} + log(pi*m)/2")
        if upper:
            parts = [work.lemma("stirling_rising"), work.lemma("stirling_falling", n="m", m="2*m")]
            wallis = work.show(f"{share} >= -log(pi*(m + 1/2))/2")
        else:
            parts = [work.lemma("stirling_falling"), work.lemma("stirling_rising", n="m", m="2*m")]
            wallis = work.show(f"{share} <= -log(pi*m)/2")
        return work.sum(f"{gap} + 1/m >= 0", *parts, wallis, ("1" if upper else "-1", halves))

    def prove(work: Work, goal: Term) -> Theorem:
        return work.show(goal, _in_the_limit(work, gap, work.under(work.formula("Int(m) and m >= n"), nearly)))

    return script(prove)


stirling_below = _stirling(f"({EXCESS('n')})", upper=False)
stirling_above = _stirling(f"(1/(12*n) - {EXCESS('n')})", upper=True)
