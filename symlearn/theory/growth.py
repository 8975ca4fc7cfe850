"""First facts about the growth function. What one more point does to the label vectors is cited, and the rest proved.

An object S is a sequence of points of the domain, and patterns(F, S, n) is the number of label vectors that F gives
to its first n points. A subclass has the domain of its class. card(F) stands for the number of functions only where
FiniteClass(F).
"""

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.symbols import function
from ..proof.theorems import theorem
from . import vc_from_growth
from .classes import CLASSES, IUTZELER, growth_at_most_all, vc_attained, vc_finite

patterns = function("patterns", "object, object, real -> real")
Subclass = function("Subclass", "object, object -> bool", latex=r"#1 \subseteq #2")
FiniteClass = function("FiniteClass", "object -> bool", latex=r"\lvert #1 \rvert < \infty")
card = function("card", "object -> real", latex=r"\lvert #1 \rvert")
GROWTH = (*CLASSES, patterns, Subclass, FiniteClass, card)

growth_largest = cite(
    "growth-largest",
    "1 <= patterns(F, S, n) <= Pi(F, n)",
    f"{IUTZELER}, Definition 3.1",
    given="n >= 0",
    integers="n",
    functions=GROWTH,
    title="Any n points get a label vector, and no more than the growth function says",
)

growth_attained = cite(
    "growth-attained",
    "Exists(S, patterns(F, S, n) == Pi(F, n))",
    f"{IUTZELER}, Definition 3.1",
    given="n >= 0",
    integers="n",
    functions=GROWTH,
    title="Some n points get that many",
)

one_more_point = cite(
    "patterns-one-more",
    "patterns(F, S, n - 1) <= patterns(F, S, n) <= 2*patterns(F, S, n - 1)",
    f"{IUTZELER}, proof of Remark 3.6",
    given="n >= 1",
    integers="n",
    functions=GROWTH,
    title="Each label vector extends to one more point in one way or two",
)

fewer_functions = cite(
    "patterns-subclass",
    "patterns(F, S, n) <= patterns(G, S, n)",
    f"{IUTZELER}, after Definition 3.1",
    given=["Subclass(F, G)", "n >= 0"],
    integers="n",
    functions=GROWTH,
    title="A label vector of a subclass is one of the class",
)

growth_at_most_card = cite(
    "rem-3.3",
    "Pi(F, n) <= card(F)",
    f"{IUTZELER}, Remark 3.3",
    given=["FiniteClass(F)", "n >= 0"],
    integers="n",
    functions=GROWTH,
    title="Each function gives one label vector",
)


@theorem("growth-one-more", "Pi(F, n - 1) <= Pi(F, n) <= 2*Pi(F, n - 1)", "n >= 1", "n", functions=GROWTH)
def growth_step(p: Proof) -> None:
    p.obtain("S", growth_attained.at(n="n - 1"))
    (
        p.chain("Pi(F, n - 1)")
        .eq("patterns(F, S, n - 1)")
        .le("patterns(F, S, n)", by=one_more_point.at(n="n"))
        .le("Pi(F, n)", by=growth_largest)
    )
    p.obtain("T", growth_attained.at(n="n"))
    (
        p.chain("Pi(F, n)")
        .eq("patterns(F, T, n)")
        .le("2*patterns(F, T, n - 1)", by=one_more_point.at(S="T", n="n"))
        .le("2*Pi(F, n - 1)", by=growth_largest)
    )


@theorem("growth-more-points", "Pi(F, m) <= Pi(F, n)", "0 <= m <= n", "m, n", functions=GROWTH)
def more_points(p: Proof) -> None:
    hypothesis = p.induct("n", "m")
    with p.case("n == m"):
        p.conclude()
    p.chain("Pi(F, m)").le("Pi(F, n - 1)", by=hypothesis).le("Pi(F, n)", by=growth_step.at(n="n"))


@theorem(
    "rem-3.1-monotone",
    "Pi(F, m) <= Pi(F, n) and (Subclass(F, G) -> Pi(F, n) <= Pi(G, n))",
    given="0 <= m <= n",
    integers="m, n",
    functions=GROWTH,
    title="The growth function rises with the number of points and with the class",
    source=f"{IUTZELER}, after Definition 3.1",
)
def monotone(p: Proof) -> None:
    p.have("Pi(F, m) <= Pi(F, n)", by=more_points)
    p.obtain("S", growth_attained.at(n="n"))
    with p.assume("Subclass(F, G)"):
        (
            p.chain("Pi(F, n)")
            .eq("patterns(F, S, n)")
            .le("patterns(G, S, n)", by=fewer_functions)
            .le("Pi(G, n)", by=growth_largest)
        )


@theorem(
    "growth-shattered-below",
    "Pi(F, i) == 2**i",
    given=["0 <= i <= j", "Pi(F, j) == 2**j"],
    integers="i, j",
    functions=GROWTH,
    title="A class that shatters j points shatters fewer",
)
def shatters_fewer(p: Proof) -> None:
    hypothesis = p.induct("j", "i")
    with p.case("j == i"):
        p.conclude()
    p.chain("2**(j - 1)").eq("Pi(F, j)/2").le("Pi(F, j - 1)", by=growth_step.at(n="j"))
    p.have(growth_at_most_all.at(n="j - 1"))
    p.conclude(by=hypothesis.at(j="j - 1"))


@theorem(
    "rem-3.6",
    "(i <= j and Pi(F, j) == 2**j -> Pi(F, i) == 2**i)"
    " and (FiniteVC(F) and i <= VCdim(F) -> Pi(F, i) == 2**i)"
    " and (not FiniteVC(F) -> Pi(F, i) == 2**i)",
    given="i >= 0",
    integers="i, j",
    functions=GROWTH,
    title="Each number of points up to the VC dimension is shattered",
    source=f"{IUTZELER}, Remark 3.6",
)
def shatters_up_to_dimension(p: Proof) -> None:
    with p.assume("i <= j", "Pi(F, j) == 2**j"):
        p.have(shatters_fewer)
    with p.assume("FiniteVC(F)", "i <= VCdim(F)"):
        p.have(vc_attained)
        p.have(shatters_fewer.at(j="VCdim(F)"))
    with p.assume("not FiniteVC(F)"), p.suppose("Pi(F, i) != 2**i"):
        with p.fix("m", "m >= 0", "m > i", integers="m") as never:
            with p.suppose("Pi(F, m) == 2**m"):
                p.have(shatters_fewer.at(j="m"))
            p.have("Pi(F, m) < 2**m", by=growth_at_most_all.at(n="m"))
        p.have("FiniteVC(F)", by=[vc_finite.at(b="i"), never])


@theorem(
    "ex-vc-finite",
    "FiniteVC(F) and VCdim(F) <= k",
    given=["FiniteClass(F)", "card(F) <= 2**k"],
    functions=GROWTH,
    title="A class of at most 2^k functions has VC dimension at most k",
    source=f"{IUTZELER}, examples after Definition 3.5",
)
def finite_class(p: Proof) -> None:
    with p.fix("m", "m >= 0", "m > k", integers="m"):
        p.chain("Pi(F, m)").le("card(F)", by=growth_at_most_card).le("2**k").lt("2**m")
    p.have(vc_from_growth.vc_at_most.at(b="k"))
