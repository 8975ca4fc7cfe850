"""How each operation passes on a rate of growth. x is a value at n0, y the value at n, and t = log(n/n0).

A term grows at least at the rate a if log(x) + a*t <= log(y), and at most at that rate if the reverse holds.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...proof.language.author import Proof
from ...proof.language.reasons import law
from ...proof.theorems import Theorem, theorem

Judgement = Callable[..., str]
LEMMAS: dict[str, Theorem] = {}
_T = "(log(y) - log(x))"


def at_least(x: str, y: str, rate: str, t: str = "t") -> str:
    return f"log({x}) + ({rate})*{t} <= log({y})"


def at_most(x: str, y: str, rate: str, t: str = "t") -> str:
    return f"log({y}) <= log({x}) + ({rate})*{t}"


def _lemma(name: str, goal: str, *given: str, **options: Any) -> Theorem:
    LEMMAS[name] = theorem(f"rate-{name}", goal, given, **options)
    return LEMMAS[name]


def _arithmetic(side: str, same: Judgement, other: Judgement) -> None:
    first, second = same("x", "y", "a"), same("u", "v", "c")
    extreme, weaker = ("min", "c <= a") if side == "least" else ("max", "a <= c")
    _lemma(f"constant-{side}", same("x", "x", "0"), "x > 0")
    _lemma(f"variable-{side}", same("x", "y", "1", _T), "x > 0", "x <= y")
    weaken = _lemma(f"weaker-{side}", same("x", "y", "c"), first, weaker, "t >= 0")
    alike = _lemma(f"alike-{side}", same("x + u", "y + v", "a"), first, same("u", "v", "a"))

    @_lemma(f"add-{side}", same("x + u", "y + v", f"{extreme}(a, c)"), first, second, "t >= 0")
    def by_the_weaker_rate(p: Proof) -> None:
        p.have(weaken.at(c=f"{extreme}(a, c)"))
        p.have(weaken.at(x="u", y="v", a="c", c=f"{extreme}(a, c)"))
        p.have(alike.at(a=f"{extreme}(a, c)"))

    _lemma(f"mul-{side}", same("x*u", "y*v", "a + c"), first, second)
    _lemma(f"div-{side}", same("x/u", "y/v", "a - c"), first, other("u", "v", "c"))
    _lemma(f"pow-{side}", same("x**w", "y**w", "w*a"), first, "w >= 0")
    _lemma(f"sqrt-{side}", same("sqrt(x)", "sqrt(y)", "a/2"), first)


def _fold(fold: str, side: str, same: Judgement) -> None:
    """By induction, from the lemma for two terms."""
    f, g, total = (f"{kind}({name}(i), (i, j, {{}}))" for kind, name in ((fold, "f"), (fold, "g"), ("Sum", "h")))
    rate, whole = ("a", "a") if fold == "Sum" else ("h(i)", total)
    each = f"ForAll(i, Int(i) and j <= i and i <= k -> {same('f(i)', 'g(i)', rate)})"
    goal = same(f, g, whole).replace("{}", "k")

    @_lemma(f"{fold}-{side}", goal, each, "j <= k", integers="j, k", functions="f, g, h")
    def by_induction(p: Proof) -> None:
        hypothesis = p.induct("k", "j")
        p.have(same("f(k)", "g(k)", rate.replace("(i)", "(k)")))
        parts = [(f, "f", fold), (g, "g", fold), *[(total, "h", "Sum")] * (fold == "Product")]
        for term, name, kind in parts:
            sign = "+" if kind == "Sum" else "*"
            p.have(f"{term.format('k')} == {term.format('k - 1')} {sign} {name}(k)", by=f"{kind.lower()}_last")
        with p.case("k == j"):
            for term, name, kind in parts:
                p.have(f"{term.format('k - 1')} == {int(kind == 'Product')}", by=f"{kind.lower()}_empty")
                p.have(f"{term.format('k')} == {name}(k)")
        p.have(hypothesis.at(k="k - 1"))
        values = {"x": f.format("k - 1"), "y": g.format("k - 1"), "u": "f(k)", "v": "g(k)"}
        if fold == "Sum":
            p.have(LEMMAS[f"alike-{side}"].at(**values))
        else:
            p.have(LEMMAS[f"mul-{side}"].at(**values, a=total.format("k - 1"), c="h(k)"))


def _binomial(side: str, same: Judgement, rate: int) -> None:
    """Each factor (y - i)/(x - i) of the ratio lies between 1 and (y/x)**2, for 2*i <= x."""
    factor = _lemma(
        f"binomial-factor-{side}",
        same("(x - k + 1)/k", "(y - k + 1)/k", str(rate), _T),
        *("k >= 1", "2*k <= x", "x <= y"),
        using=["(y - k + 1)*x**2 <= (x - k + 1)*y**2", "log((y - k + 1)*x**2) <= log((x - k + 1)*y**2)"] * bool(rate),
    )
    goal = same("binomial(x, k)", "binomial(y, k)", f"{rate}*k", _T)

    @_lemma(f"binomial-{side}", goal, "k >= 0", "2*k <= x", "x > 0", "x <= y", integers="x, y, k")
    def by_induction(p: Proof) -> None:
        hypothesis = p.induct("k", 0)
        with p.case("k == 0"):
            p.have("binomial(x, k) == 1")
            p.have("binomial(y, k) == 1")
        for n in "xy":
            p.have(_next_binomial.at(n=n))
        p.have(hypothesis.at(k="k - 1"))
        p.have(factor)
        before = {"x": "binomial(x, k - 1)", "y": "binomial(y, k - 1)", "a": f"{rate}*(k - 1)", "t": _T}
        p.have(LEMMAS[f"mul-{side}"].at(**before, u="(x - k + 1)/k", v="(y - k + 1)/k", c=rate))


@_lemma("next-binomial", "binomial(n, k) == binomial(n, k - 1)*((n - k + 1)/k)", "1 <= k <= n", integers="n, k")
def _next_binomial(p: Proof) -> None:
    factorials = [law("factorial_next").at(n=below) for below in ("k - 1", "n - k")]
    (
        p.chain("binomial(n, k)")
        .eq("factorial(n)/(factorial(k)*factorial(n - k))", by="binomial")
        .eq("factorial(n)/(factorial(k - 1)*factorial(n - (k - 1)))*((n - k + 1)/k)", by=factorials)
        .eq("binomial(n, k - 1)*((n - k + 1)/k)", by="binomial")
    )


for _side, _same, _other in (("least", at_least, at_most), ("most", at_most, at_least)):
    _arithmetic(_side, _same, _other)
    _fold("Sum", _side, _same)
    _fold("Product", _side, _same)
    _binomial(_side, _same, 0 if _side == "least" else 2)

_RISING = (at_least("x", "y", "a"), "a >= 0", "t >= 0", "x > 1")
_TANGENT = ["log(x) > 0", "log(y) > 0", "log(log(y)) - log(log(x)) <= log(y)/log(x) - 1"]
for _log in ("log", "log2"):
    _logs = f"{_log}(x)", f"{_log}(y)"
    _lemma(f"{_log}-least", at_least(*_logs, "0"), *_RISING)
    _lemma(f"{_log}-most", at_most(*_logs, "c/log(x)"), *_RISING, at_most("x", "y", "c"), using=_TANGENT)

_lemma("exp-least", at_least("exp(x)", "exp(y)", "a*x"), at_least("x", "y", "a"))
_lemma("exponential-least", at_least("w**x", "w**y", "a*x*log(w)"), at_least("x", "y", "a"), "w >= 1")
_lemma("start", f"{_T} >= 0", "x > 0", "x <= y")

for _name, _op in (("below", "<"), ("at-most", "<=")):
    _lemma(
        _name,
        f"y {_op} v",
        *(at_most("x", "y", "a"), at_least("u", "v", "c"), "a <= c", "t >= 0", f"x {_op} u"),
        using=["a*t <= c*t", f"log(x) {_op} log(u)", f"log(y) {_op} log(v)"],
    )
