"""How far the risks of a class of classifiers lie from their sample means: Proposition 3.4, and what follows from it.

The loss is 0-1, and samples.py has the vocabulary. Two facts are cited: that the growth function counts label
vectors, and McDiarmid's inequality.
"""

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.comparing import under
from ..proof.language.reasons import law
from ..proof.language.symbols import define, function
from ..proof.theorems import theorem
from .classes import CLASSES, IUTZELER, growth_counts, vc_attained
from .concentration import SIGNS, massart
from .samples import BINARY, INHABITED, MEASURABLE, SUPREMA, ZERO_ONE
from .sauer import sauer_polynomial
from .symmetrization import NEIGHBOURS, RADEMACHER, bounded_differences, symmetrization

SETTING = ("n >= 1", INHABITED, *MEASURABLE, *SUPREMA)
ZERO_ONE_LOSS = {"loss(f, z)": "loss(f, z)"}
_SYMBOLS = (*ZERO_ONE, *CLASSES)
_BY_GROWTH = "2*sqrt(2*log(2*Pi(F, n))/n)"
_CHANCE = "Expect(If({}, 1, 0), (S, Draws(P)))".format

# Label i of the j-th of the label vectors that F gives to the first n inputs of S.
pattern = function("pattern", "object, real, object, real, real -> real")
_FITS = "Int(j) and 1 <= j <= Pi(F, n) and ForAll(i, Int(i) and 1 <= i <= n -> {})".format(
    "value(f, X(At(S, i))) == pattern(F, n, S, j, i)"
)

growth_lists = cite(
    "growth-lists",
    f"Exists(j, {_FITS})",
    f"{IUTZELER}, Definition 3.1",
    given=["n >= 1", BINARY, "Member(f, F)"],
    integers="n",
    functions=[*_SYMBOLS, pattern],
    title="The label vectors that a class gives to n points fit in a list of length Pi(F, n)",
)

mcdiarmid = cite(
    "mcdiarmid",
    f"{_CHANCE('gap(F, S) >= Delta(F) + t')} <= exp(-2*t**2/(n*c**2))",
    "McDiarmid, On the method of bounded differences (1989)",
    given=[
        "n >= 1 and c > 0 and t >= 0",
        "Integrable(gap(F, S), (S, Draws(P)))",
        f"ForAll(S, ForAll(T, {NEIGHBOURS} -> gap(F, S) <= gap(F, T) + c))",
    ],
    integers="n",
    functions=ZERO_ONE,
    title="McDiarmid's inequality, for the uniform deviation: if one point moves it by at most c, it concentrates",
)


@theorem(
    "lemma-symmetrization",
    f"Delta(F) <= 2*{RADEMACHER}",
    given=SETTING,
    integers="n",
    functions=ZERO_ONE,
    title="The deviation is at most twice the Rademacher average of the losses",
    source=f"{IUTZELER}, proof of Proposition 3.4",
)
def symmetrization_lemma(p: Proof) -> None:
    p.conclude(by=symmetrization.at(ZERO_ONE_LOSS))


@theorem(
    "prop-3.4",
    f"Delta(F) <= {_BY_GROWTH}",
    given=[*SETTING, BINARY],
    integers="n",
    functions=[*_SYMBOLS, pattern],
    title="The deviation, by the growth function",
    source=f"{IUTZELER}, Proposition 3.4",
)
def by_growth(p: Proof) -> None:
    p.have(growth_counts)
    with p.fix("S") as each:
        p.let("v(j, i)", "If(pattern(F, n, S, j, i) != Y(At(S, i)), 1, 0)")
        p.let("listed(s, j)", "abs(Sum(sign(s, i)*v(j, i), (i, 1, n)))")
        p.let("top(s)", "Max(listed(s, j), (j, 1, Pi(F, n)))")
        with p.fix("s"), p.fix("f", "Member(f, F)"):
            p.obtain("k", growth_lists)
            (
                p.chain("abs(Sum(sign(s, i)*loss(f, At(S, i)), (i, 1, n))/n)")
                .eq("abs(Sum(sign(s, i)*v(k, i), (i, 1, n))/n)", by=under("Sum"))
                .le("top(s)/n", by=law("max_above").at(c="k"))
            )
        (
            p.chain(f"Expect(signed(s, S), (s, {SIGNS}))")
            .le(f"Expect(top(s), (s, {SIGNS}))/n", by=under("Expect", "Sup"))
            .le("sqrt(2*n*log(2*Pi(F, n)))/n", by=massart.at({"v(j, i)": "v(j, i)"}, m="Pi(F, n)"))
            .eq("sqrt(2*log(2*Pi(F, n))/n)")
        )
    p.chain("Delta(F)").le(f"2*{RADEMACHER}", by=symmetrization_lemma).le(_BY_GROWTH, by=[under("Expect"), each])


higher_threshold = theorem("higher-threshold", "If(x >= b + t, 1, 0) <= If(x >= a + t, 1, 0)", "a <= b")


@theorem(
    "prop-3.4-high-probability",
    f"{_CHANCE(f'gap(F, S) >= {_BY_GROWTH} + sqrt(log(1/delta)/(2*n))')} <= delta",
    given=[*SETTING, BINARY, "0 < delta <= 1"],
    integers="n",
    functions=_SYMBOLS,
    title="With probability 1 - delta, no function of the class deviates by as much",
    source=f"{IUTZELER}, Proposition 3.4, with McDiarmid's inequality",
)
def with_high_probability(p: Proof) -> None:
    p.let("t", "sqrt(log(1/delta)/(2*n))")
    p.have(by_growth)
    with p.fix("S, T", NEIGHBOURS):
        p.have(bounded_differences.at(ZERO_ONE_LOSS))
    with p.fix("S") as event:
        p.have(higher_threshold.at(x="gap(F, S)", a="Delta(F)", b=_BY_GROWTH, t="t"))
    (
        p.chain(_CHANCE(f"gap(F, S) >= {_BY_GROWTH} + t"))
        .le(_CHANCE("gap(F, S) >= Delta(F) + t"), by=[under("Expect"), event])
        .le("exp(-2*t**2/(n*(1/n)**2))", by=mcdiarmid.at(t="t", c="1/n"))
        .eq("delta")
    )


rate = define("rate(n, V)", "2*sqrt((2*log(2) + 2*V*log(n + 1))/n)")


@theorem(
    "cor-3-vc",
    "Delta(F) <= rate(n, VCdim(F))",
    given=[*SETTING, BINARY, "FiniteVC(F)"],
    integers="n",
    functions=[*_SYMBOLS, rate],
    title="The deviation, by the VC dimension",
    source=f"{IUTZELER}, after Lemma 3.9",
)
def by_vc_dimension(p: Proof) -> None:
    p.have(vc_attained)
    p.have(growth_counts)
    sauer = p.have("Pi(F, n) <= (n + 1)**VCdim(F)", by=sauer_polynomial.at(V="VCdim(F)"))
    logarithm = p.have("log(Pi(F, n)) <= VCdim(F)*log(n + 1)", by=sauer)
    p.chain("Delta(F)").le(_BY_GROWTH, by=by_growth).le("rate(n, VCdim(F))", by=logarithm)


@theorem(
    "cor-3-vc-decreasing",
    "rate(m, V) < rate(n, V)",
    given=["1 <= n < m", "V >= 0"],
    functions=rate,
    title="That bound decreases in n",
    source=f"{IUTZELER}, after Lemma 3.9",
)
def rate_decreases(p: Proof) -> None:
    p.have("log(m + 1)/m <= log(n + 1)/n")
    p.have("(2*log(2) + 2*V*log(m + 1))/m < (2*log(2) + 2*V*log(n + 1))/n")


@theorem(
    "cor-3-vc-limit",
    "rate(n, V) <= 2*sqrt(2/n + 2*V/sqrt(n)) and (V*log(n + 1)/n <= r -> rate(n, V) <= 2*sqrt(2/n + 2*r))",
    given=["n >= 1", "V >= 0"],
    functions=rate,
    title="It tends to 0 for a fixed V, and for any V_n such that V_n log(n + 1)/n does",
    source=f"{IUTZELER}, after Lemma 3.9",
)
def rate_vanishes(p: Proof) -> None:
    p.have("log(n + 1) <= sqrt(n)")
    p.have("(2*log(2) + 2*V*log(n + 1))/n <= 2/n + 2*V/sqrt(n)")
