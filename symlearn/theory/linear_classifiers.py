"""The VC dimension of linear and affine classifiers: Proposition 3.7 of Iutzeler's notes.

X is a set of points of R^n. separators(X, n, c) is the class of the functions sgn(<w, x> + c*b) on X, for all w and b.
So it is linear for c = 0 and affine for c = 1, and has n + c parameters. space(n) is all of R^n.

One theorem is cited: more than n vectors of R^n are dependent. The other citations define the class, and three objects
that the proof names: the list of the unit vectors, a vector less a constant, and points with one more coordinate.
"""

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.comparing import under
from ..proof.language.symbols import define, function
from ..proof.theorems import theorem
from . import finite_sums, means, vc_from_growth
from .classes import ABERNETHY, IUTZELER, growth_at_most_all, vc_largest
from .covering import coordinate, item
from .shattered_points import EACH_POINT, SHATTERING, all_labellings, some_points

separators = function("separators", "object, real, real -> object")
space = function("space", "real -> object")
corners = function("corners", "real -> object")
lowered = function("lowered", "object, real -> object")
lifted = function("lifted", "object, real -> object")
halfspaces = define("halfspaces(n)", "separators(space(n), n, 0)", functions=[separators, space])
inner = define(
    "inner(w, x, n)",
    "Sum(coordinate(w, j)*coordinate(x, j), (j, 1, n))",
    functions=coordinate,
    latex=r"\langle #1, #2 \rangle_{#3}",
)
combination = define(
    "combination(a, S, m, j)",
    "Sum(coordinate(a, i)*coordinate(item(S, i), j), (i, 1, m))",
    functions=[coordinate, item],
)
SYMBOLS = (*SHATTERING, separators, space, corners, lowered, lifted, halfspaces, inner, combination)

SOURCE = f"{IUTZELER}, Proposition 3.7"
PROOF = f"{IUTZELER}, proof of Proposition 3.7"
_F = "separators(X, n, c)"
_EACH_COORDINATE = "ForAll(j, Int(j) and 1 <= j <= n -> {})".format
_COMPUTES = "ForAll(x, Member(x, X) -> value(h, x) == sgn(inner(w, x, n) + c*b))"
_VANISHES = _EACH_COORDINATE("combination(a, S, m, j) == 0")
_NEGATIVE = "Int(k) and 1 <= k <= m and coordinate(a, k) < 0"
_TOTAL = "Sum(coordinate(a, i), (i, 1, m))"

only_these = cite(
    "separators-members",
    f"Classifiers({_F}, X) and ForAll(h, Member(h, {_F}) -> Exists(w, Exists(b, {_COMPUTES})))",
    SOURCE,
    given="n >= 1",
    integers="n",
    functions=SYMBOLS,
    title="The definition of the class: each of its functions has weights",
)

all_these = cite(
    "separators-weights",
    f"Exists(h, Member(h, {_F}) and {_COMPUTES})",
    SOURCE,
    given="n >= 1",
    integers="n",
    functions=SYMBOLS,
    title="The definition of the class: any weights give one of its functions",
)

whole_space = cite(
    "space-points",
    "Member(x, space(n))",
    f"{ABERNETHY}, section 25.1",
    given="n >= 1",
    integers="n",
    functions=SYMBOLS,
    title="The definition of R^n: any n coordinates are a point",
)

dependence = cite(
    "vectors-dependent",
    f"Exists(a, Exists(k, {_NEGATIVE} and {_VANISHES}))",
    "linear algebra: R^n has dimension n",
    given="m > n >= 1",
    integers="m, n",
    functions=SYMBOLS,
    title="More than n vectors of R^n are dependent; of a dependence and its opposite, one has a negative coefficient",
)

unit_vectors = cite(
    "vectors-corners",
    "coordinate(item(corners(n), i), j) == If(j == i, 1, 0)",
    PROOF,
    given=["1 <= i <= n + 1", "1 <= j <= n"],
    integers="n, i, j",
    functions=SYMBOLS,
    title="The definition of the list of the n unit vectors and the origin",
)

lowering = cite(
    "vectors-lowered",
    "coordinate(lowered(y, t), j) == coordinate(y, j) - t",
    PROOF,
    integers="j",
    functions=SYMBOLS,
    title="The definition of a vector less a constant",
)

lifting = cite(
    "vectors-lifted",
    "coordinate(item(lifted(S, n), i), j) == If(j <= n, coordinate(item(S, i), j), 1)",
    PROOF,
    integers="n, i, j",
    functions=SYMBOLS,
    title="The definition of points with one more coordinate, which is 1",
)


# From above: a dependence between the points rules out the labelling by its own signs.


@theorem(
    "prop-3.7-dependence",
    "Sum(coordinate(a, i)*inner(w, item(S, i), n), (i, 1, m)) == 0",
    given=["n >= 0", "m >= 1", {"vanishes": _VANISHES}],
    integers="m, n",
    functions=SYMBOLS,
    title="A dependence between points is one between their inner products with w",
)
def dependent_scores(p: Proof) -> None:
    hypothesis = p.induct("n", 0)
    p.let("total(k)", "Sum(coordinate(a, i)*inner(w, item(S, i), k), (i, 1, m))")
    with p.case("n == 0"):
        p.conclude(by=[under("Sum"), "sum_empty"])
    with p.each("i", 1, "m") as termwise:
        last = "coordinate(w, n)*coordinate(item(S, i), n)"
        p.have(f"inner(w, item(S, i), n) == inner(w, item(S, i), n - 1) + {last}", by="sum_last")
    (
        p.chain("total(n)")
        .eq("total(n - 1) + coordinate(w, n)*combination(a, S, m, n)", by=[under("Sum"), termwise])
        .eq(0, by=[hypothesis.at(n="n - 1"), p.given["vanishes"].at(j="n")])
    )


same_sign = theorem("same-sign", "a*s >= 0 and (a < 0 -> a*s > 0)", "sgn(s) == sgn(a)", functions=SYMBOLS)


@theorem(
    "prop-3.7-impossible",
    "coordinate(a, k) >= 0",
    given=[
        "n >= 0",
        "1 <= k <= m",
        _VANISHES,
        f"b*{_TOTAL} == 0",
        {"labels": EACH_POINT("sgn(inner(w, item(S, i), n) + b) == sgn(coordinate(a, i))")},
    ],
    integers="m, n, k",
    functions=SYMBOLS,
    title="No classifier labels the points by the signs of a dependence, unless none is negative",
    source=PROOF,
)
def impossible(p: Proof) -> None:
    p.let("score(i)", "inner(w, item(S, i), n) + b")
    with p.each("i", 1, "m") as termwise:
        p.have(same_sign.at(a="coordinate(a, i)", s="score(i)"), by=p.given["labels"].at(i="i"))
        p.have("coordinate(a, i)*score(i) >= 0")
    term = means.term_at_most_sum.at({"f(i)": "coordinate(a, i)*score(i)"}, j="k", K="m")
    (
        p.chain("coordinate(a, k)*score(k)")
        .le("Sum(coordinate(a, i)*score(i), (i, 1, m))", by=[term, termwise])
        .eq(f"Sum(coordinate(a, i)*inner(w, item(S, i), n), (i, 1, m)) + b*{_TOTAL}", by=under("Sum"))
        .eq(0, by=dependent_scores)
    )
    p.have(same_sign.at(a="coordinate(a, k)", s="score(k)"), by=p.given["labels"].at(i="k"))


_DEPENDENT = f"Exists(a, Exists(k, {_NEGATIVE} and {_VANISHES} and {{c}}*{_TOTAL} == 0))".format


@theorem(
    "separators-not-shattered",
    f"Pi({_F}, m) < 2**m",
    given=["n >= 1", "m >= 1", {"dependent": f"ForAll(S, {_DEPENDENT(c='c')})"}],
    integers="m, n",
    functions=SYMBOLS,
    title="If any m points are dependent, affinely where there is a bias, no m points are shattered",
)
def not_shattered(p: Proof) -> None:
    p.have(only_these)
    with p.suppose(f"Pi({_F}, m) == 2**m"):
        p.obtain("S", some_points.at(F=_F, X="X", m="m"))
        p.obtain("a, k", p.given["dependent"].at(S="S"))
        p.obtain("h", p.have(f"ForAll(y, Exists(h, Member(h, {_F}) and Fits(h, S, y, m)))").at(y="a"))
        weights = p.have(f"ForAll(h, Member(h, {_F}) -> Exists(w, Exists(b, {_COMPUTES})))")
        computes = p.obtain("w, b", weights.at(h="h"))
        with p.each("i", 1, "m"):
            p.have("Member(item(S, i), X)")
            p.have("sgn(inner(w, item(S, i), n) + c*b) == sgn(coordinate(a, i))", by=computes.at(x="item(S, i)"))
        p.have(impossible.at(b="c*b"))
    p.conclude(by=growth_at_most_all.at(F=_F, n="m"))


@theorem(
    "linear-vc-at-most",
    "FiniteVC(separators(X, n, 0)) and VCdim(separators(X, n, 0)) <= n",
    given="n >= 1",
    integers="n",
    functions=SYMBOLS,
    title="On any domain, linear classifiers shatter no n + 1 points",
    source=SOURCE,
)
def linear_at_most(p: Proof) -> None:
    with p.fix("m", "m >= 0", "m > n", integers="m"):
        with p.fix("S"):
            p.obtain("a, k", dependence)
            p.have(_DEPENDENT(c=0), witness=["a", "k"])
        p.have(not_shattered.at(c=0))
    p.have(vc_from_growth.vc_at_most.at(F="separators(X, n, 0)", b="n"))


@theorem(
    "halfspaces-vc",
    "FiniteVC(halfspaces(n)) and VCdim(halfspaces(n)) <= n",
    given="n >= 1",
    integers="n",
    functions=SYMBOLS,
    title="Linear thresholds on R^n shatter no n + 1 points",
    source=f"{ABERNETHY}, section 25.1",
)
def halfspaces_vc(p: Proof) -> None:
    p.have(linear_at_most.at(X="space(n)"))


@theorem(
    "affinely-dependent",
    _DEPENDENT(c=1),
    given=["n >= 1", "m > n + 1"],
    integers="m, n",
    functions=SYMBOLS,
    title="More than n + 1 points have a dependence whose coefficients add up to 0",
)
def affinely_dependent(p: Proof) -> None:
    p.obtain("a, k", dependence.at(S="lifted(S, n)", n="n + 1"))
    with p.each("j", 1, "n"):
        p.chain("combination(a, S, m, j)").eq("combination(a, lifted(S, n), m, j)", by=[under("Sum"), lifting]).eq(0)
    p.chain(_TOTAL).eq("combination(a, lifted(S, n), m, n + 1)", by=[under("Sum"), lifting]).eq(0)
    p.conclude(witness=["a", "k"])


@theorem(
    "affine-vc-at-most",
    "FiniteVC(separators(X, n, 1)) and VCdim(separators(X, n, 1)) <= n + 1",
    given="n >= 1",
    integers="n",
    functions=SYMBOLS,
    title="On any domain, affine classifiers shatter no n + 2 points",
    source=SOURCE,
)
def affine_at_most(p: Proof) -> None:
    with p.fix("m", "m >= 0", "m > n + 1", integers="m"):
        with p.fix("S"):
            p.have(affinely_dependent)
        p.have(not_shattered.at(c=1))
    p.have(vc_from_growth.vc_at_most.at(F="separators(X, n, 1)", b="n + 1"))


# From below: the unit vectors are shattered, and with a bias the origin too.

_SIZES = ["n >= 1", "c == 0 or c == 1", "m == n + c"]
_HOLDS_CUBE = {"cube": f"ForAll(x, {_EACH_COORDINATE('0 <= coordinate(x, j) <= 1')} -> Member(x, X))"}


@theorem(
    "prop-3.7-shattered",
    "inner(lowered(y, c*coordinate(y, m)), item(corners(n), i), n) + c*coordinate(y, m) == coordinate(y, i)",
    given=[*_SIZES, "1 <= i <= m"],
    integers="i, n, m",
    functions=SYMBOLS,
    title="Some weights give the corners any scores",
    source=PROOF,
)
def corner_scores(p: Proof) -> None:
    p.let("b", "c*coordinate(y, m)")
    p.let("w(j)", "coordinate(y, j) - b")
    with p.each("j", 1, "n") as termwise:
        p.have(lowering.at(t="b"))
        p.have(unit_vectors)
        p.have("coordinate(lowered(y, b), j)*coordinate(item(corners(n), i), j) == w(j)*If(j == i, 1, 0)")
    (
        p.chain("inner(lowered(y, b), item(corners(n), i), n)")
        .eq("Sum(w(j)*If(j == i, 1, 0), (j, 1, n))", by=["sum_eq", termwise])
        .eq("If(1 <= i <= n, w(i), 0)", by=finite_sums.one_term.at({"f(j)": "w(j)"}, K="n"))
    )
    with p.case("i <= n"):
        p.conclude()
    p.have("i == m and c == 1")
    p.have("coordinate(y, i) == coordinate(y, m)")


@theorem(
    "separators-shatter",
    f"Pi({_F}, m) == 2**m",
    given=[*_SIZES, _HOLDS_CUBE],
    integers="n, m",
    functions=SYMBOLS,
    title="On a domain that holds the cube, the class shatters n + c corners",
    source=PROOF,
)
def shatter_corners(p: Proof) -> None:
    p.let("S", "corners(n)")
    with p.each("i", 1, "m") as inside:
        with p.each("j", 1, "n"):
            p.have("0 <= coordinate(item(S, i), j) <= 1", by=unit_vectors.at(n="n", i="i", j="j"))
        p.have(p.given["cube"].at(x="item(S, i)"))
    with p.fix("y"):
        p.let("w", "lowered(y, c*coordinate(y, m))")
        p.obtain("h", all_these.at(w="w", b="coordinate(y, m)"))
        computes = p.have(_COMPUTES.replace("c*b", "c*coordinate(y, m)"))
        with p.each("i", 1, "m"):
            p.have(inside.at(i="i"))
            p.have(corner_scores)
            p.have("value(h, item(S, i)) == sgn(coordinate(y, i))", by=computes.at(x="item(S, i)"))
        p.have(f"Exists(h, Member(h, {_F}) and Fits(h, S, y, m))", witness="h")
    p.have(only_these)
    p.have(all_labellings.at(F=_F, S="S"))


@theorem(
    "rem-3.8",
    f"FiniteVC({_F}) and VCdim({_F}) == m",
    given=[*_SIZES, _HOLDS_CUBE],
    integers="n, m",
    functions=SYMBOLS,
    title="With a bias or without, the VC dimension is the number m of parameters",
    source=f"{IUTZELER}, Remark 3.8",
)
def counts_parameters(p: Proof) -> None:
    with p.show(f"FiniteVC({_F}) and VCdim({_F}) <= m"):
        with p.case("c == 0"):
            p.have(linear_at_most)
        p.have("c == 1")
        p.have(affine_at_most)
    p.have(shatter_corners)
    p.have(vc_largest.at(F=_F))
