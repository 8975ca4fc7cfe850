"""Chapter 5 of Franck Iutzeler, *Performance of (deep) learning models*: an erratum on a domain of one point.

On the domain {e_1} of R^d, a linear predictor is its first coefficient, so its entropy does not grow with d. The list
on_axis(X, d, B, M) cuts [-B, B] into M equal intervals, and has the predictors whose w is a midpoint times e_1.
"""

import symlearn as sl
from symlearn.theory import covering, finite_sums, line_covering, linear_covering, means
from symlearn.theory.classes import IUTZELER

REMARK = f"{IUTZELER}, remarks after Proposition 5.2"
SYMBOLS = (*linear_covering.SYMBOLS, {"on_axis": "object, real, real, real -> object"})
CENTRE = "item(on_axis(X, d, B, M), {})".format
FLAT = {"flat": "ForAll(x, Member(x, X) -> ForAll(i, Int(i) and 1 <= i <= d -> coordinate(x, i) == If(i == 1, 1, 0)))"}

in_the_ball = sl.cite(
    "linears-class",
    "Sum(coefficient(f, i)**2, (i, 1, d)) <= B**2",
    linear_covering.SOURCE,
    given=["d >= 1", "B > 0", "Member(f, linears(X, d, B))"],
    integers="d",
    functions=SYMBOLS,
    title="The definition of the class",
)

on_axis = sl.cite(
    "linears-axis",
    f"Member({CENTRE('j')}, linears(X, d, B)) and coefficient({CENTRE('j')}, 1) == -B + (2*j - 1)*B/M",
    REMARK,
    given=["d >= 1", "B > 0", "1 <= j <= M"],
    integers="d, j, M",
    functions=SYMBOLS,
    title="The definition of a list of evenly spaced predictors",
)


@sl.theorem(
    "erratum-F4-flat-distance",
    "Within(f, g, r)",
    given=[
        FLAT,
        "d >= 1",
        "Member(f, linears(X, d, B)) and Member(g, linears(X, d, B))",
        "abs(coefficient(f, 1) - coefficient(g, 1)) <= r",
    ],
    integers="d",
    functions=SYMBOLS,
    title="On the domain {e_1}, two predictors are no farther apart than their first coefficients",
)
def flat_distance(p):
    p.let("w(i)", "coefficient(f, i) - coefficient(g, i)")
    with p.fix("x", "Member(x, X)"):
        with p.each("i", 1, "d") as unit:
            p.have("w(i)*coordinate(x, i) == w(i)*If(i == 1, 1, 0)", by=p.given["flat"].at(x="x", i="i"))
        (
            p.chain("Sum(w(i)*coordinate(x, i), (i, 1, d))")
            .eq("Sum(w(i)*If(i == 1, 1, 0), (i, 1, d))", by=["sum_eq", unit])
            .eq("w(1)", by=finite_sums.one_term.at({"f(i)": "w(i)"}, i=1, K="d"))
        )
        p.have("abs(Sum(w(i)*coordinate(x, i), (i, 1, d))) <= r")
    p.have(linear_covering.distance)


@sl.theorem(
    "erratum-F4-flat-cover",
    "FiniteN(linears(X, d, B), eps) and N(linears(X, d, B), eps) <= M",
    given=[FLAT, "d >= 1", "B > 0", "eps > 0", "M == ceiling(B/eps)"],
    integers="d, M",
    functions=SYMBOLS,
    title="So ceiling(B/eps) balls cover the class, in any dimension",
    source=REMARK,
)
def flat_cover(p):
    p.have("M >= 1")
    p.have("0 < B/M <= eps")
    with p.fix("f", "Member(f, linears(X, d, B))"):
        first = means.term_at_most_sum.at({"f(i)": "coefficient(f, i)**2"}, j=1, K="d")
        p.chain("coefficient(f, 1)**2").le("Sum(coefficient(f, i)**2, (i, 1, d))", by=first).le("B**2", by=in_the_ball)
        p.have("abs(coefficient(f, 1)) <= B")
        p.obtain("k", line_covering.nearest.at(w="coefficient(f, 1)", eps="B/M"))
        p.have(on_axis.at(j="k"))
        p.have(flat_distance.at(g=CENTRE("k"), r="eps"))
        p.have(f"Exists(j, Int(j) and 1 <= j <= M and Within(f, {CENTRE('j')}, eps))", witness="k")
    p.have(covering.covering_least.at(C="on_axis(X, d, B, M)", F="linears(X, d, B)"))


sl.erratum(
    "erratum-F4-flat-domain",
    "log(ceiling(B/eps)) >= d*log(1/eps)/2",
    given=["B == 1", "d >= 1", "0 < eps <= B/1000"],
    integers="d",
    title="As printed, the entropy is of order d log(1/eps) on any domain",
    source=REMARK,
)


@sl.theorem(
    "erratum-F4-flat-any-constant",
    "log(N(linears(X, d, 1), eps)) < c*d*log(1/eps)",
    given=[FLAT, "d >= 1", "c*d >= 2", "0 < eps <= 1/2"],
    integers="d",
    functions=SYMBOLS,
    title="No factor c in place of 1/2 repairs it: once d is large, it fails for all small eps",
    source=REMARK,
)
def any_constant(p):
    p.let("balls", "N(linears(X, d, 1), eps)")
    p.have(flat_cover.at(B=1, M="ceiling(1/eps)"))
    p.have(covering.covering_counts.at(F="linears(X, d, 1)"))
    p.have("1 <= balls <= 1/eps + 1")
    p.have("log(1/eps) > 0")
    p.chain("log(balls)").le("log(1/eps + 1)").lt("2*log(1/eps)").le("c*d*log(1/eps)")
