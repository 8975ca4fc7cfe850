"""Proposition 3.7 of Franck Iutzeler, *Performance of (deep) learning models*: linear classifiers."""

from itertools import combinations_with_replacement, product

import symlearn as sl
from symlearn.networks.constructions import corner_classifier, corner_points, impossible_labelling
from symlearn.theory import means
from symlearn.theory.classes import IUTZELER
from symlearn.theory.shattering import dichotomies, separate


@sl.checked(
    "prop-3.7",
    title="Linear and affine classifiers",
    source=f"{IUTZELER}, Proposition 3.7",
    text="On the cube of dimension d, the classifiers sgn(<w, x>) have VC dimension d, and sgn(<w, x> + a) have d + 1."
    " The two halves are proved below for all d; what joins them is that d + 1 vectors of R^d are dependent.",
)
def linear_classifiers():
    for d, affine in product((1, 2, 3), (False, True)):
        corners = corner_points(d, affine=affine)
        for labels in product((0, 1), repeat=len(corners)):
            assert tuple(map(corner_classifier(labels, affine=affine).classify, corners)) == labels
        for points in combinations_with_replacement(product((0, 1), repeat=d), len(corners) + 1) if d < 3 else ():
            labels, _ = impossible_labelling(points, affine=affine)
            assert not separate(points, labels, "affine" if affine else "linear")
    return "The unit vectors, and 0, are shattered for d up to 3. One more vertex of the cube never is, for d up to 2."


@sl.theorem(
    "prop-3.7-shattered",
    "Sum((s(j) - a)*If(j == i, 1, 0), (j, 1, d)) + a == If(1 <= i <= d, s(i), a)",
    given="d >= 0",
    integers="i, d",
    functions="s",
    title="The weights s_j - a give the score s_i to the unit vector e_i, and the bias a to the origin",
    source=f"{IUTZELER}, proof of Proposition 3.7",
)
def unit_vectors(p):
    hypothesis = p.induct("d", 0)
    with p.case("d == 0"):
        p.conclude(by="sum_empty")
    p.let("score(k)", "Sum((s(j) - a)*If(j == i, 1, 0), (j, 1, k))")
    p.have("score(d) == score(d - 1) + (s(d) - a)*If(d == i, 1, 0)", by="sum_last")
    p.have(hypothesis.at(d="d - 1"))
    with p.case("d == i"):
        p.have("s(d) == s(i)")


score = sl.define("score(i, d)", "Sum(w(j)*x(i, j), (j, 1, d))", functions=["w", {"x": "real, real -> real"}])


@sl.theorem(
    "prop-3.7-dependence",
    "Sum(a(i)*score(i, d), (i, 1, n)) == 0",
    given={"size": "d >= 0", "dependent": "ForAll(j, Int(j) and 1 <= j <= d -> Sum(a(i)*x(i, j), (i, 1, n)) == 0)"},
    integers="n, d",
    functions=[score, "a"],
    title="A dependence between points is one between their scores",
)
def dependent_scores(p):
    hypothesis = p.induct("d", 0)
    with p.case("d == 0"):
        with p.each("i", 1, "n") as termwise:
            p.have("a(i)*score(i, d) == 0", by="sum_empty")
        p.chain("Sum(a(i)*score(i, d), (i, 1, n))").eq("Sum(0, (i, 1, n))", by=["sum_eq", termwise]).eq(0)
    with p.each("i", 1, "n") as termwise:
        p.have("a(i)*score(i, d) == a(i)*score(i, d - 1) + w(d)*(a(i)*x(i, d))", by="sum_last")
    scaling = sl.law("sum_scale").at({"f(i)": "a(i)*x(i, d)"}, c="w(d)", a=1, b="n")
    (
        p.chain("Sum(a(i)*score(i, d), (i, 1, n))")
        .eq("Sum(a(i)*score(i, d - 1) + w(d)*(a(i)*x(i, d)), (i, 1, n))", by=["sum_eq", termwise])
        .eq("Sum(a(i)*score(i, d - 1), (i, 1, n)) + Sum(w(d)*(a(i)*x(i, d)), (i, 1, n))", by="sum_add")
        .eq("Sum(a(i)*score(i, d - 1), (i, 1, n)) + w(d)*Sum(a(i)*x(i, d), (i, 1, n))", by=scaling)
        .eq(0, by=[hypothesis.at(d="d - 1"), p.given["dependent"].at(j="d")])
    )


@sl.theorem(
    "prop-3.7-impossible",
    "a(k) <= 0",
    given={
        "sizes": "d >= 0 and 1 <= k <= n",
        "dependent": "ForAll(j, Int(j) and 1 <= j <= d -> Sum(a(i)*x(i, j), (i, 1, n)) == 0)",
        "labels": "ForAll(i, Int(i) and 1 <= i <= n -> If(score(i, d) >= 0, 1, 0) == If(a(i) > 0, 0, 1))",
    },
    integers="n, d, k",
    functions=[score, "a"],
    title="No classifier gives the label 0 to just the points with a_i > 0 in a dependence, unless there is none",
    source=f"{IUTZELER}, proof of Proposition 3.7",
)
def impossible(p):
    p.note("A bias is the weight of one more coordinate, which is 1 at every point.")
    with p.each("i", 1, "n") as termwise:
        p.have("-1*(a(i)*score(i, d)) >= 0", by=p.given["labels"].at(i="i"))
    (
        p.chain("-1*(a(k)*score(k, d))")
        .le("Sum(-1*(a(i)*score(i, d)), (i, 1, n))", by=[means.term_at_most_sum.at(j="k"), termwise])
        .eq("-1*Sum(a(i)*score(i, d), (i, 1, n))", by=sl.law("sum_scale").at({"f(i)": "a(i)*score(i, d)"}, c=-1))
        .eq(0, by=dependent_scores)
    )
    p.conclude(by=p.given["labels"].at(i="k"))


@sl.checked(
    "rem-3.8",
    title="Here the VC dimension counts the parameters",
    source=f"{IUTZELER}, Remark 3.8",
    text="Both classes of Proposition 3.7 have as many parameters as their VC dimension. That is no general law: the"
    " network of ex-25-sigmoid has five parameters and an infinite one.",
)
def parameters():
    for d, affine in product((1, 2, 3), (False, True)):
        vertices = dichotomies(list(product((0, 1), repeat=d)), "affine" if affine else "linear")
        assert vertices.vc_dimension == corner_classifier([1] * (d + affine), affine=affine).architecture.W
    return "The two numbers agree on the vertices of the cube, for d up to 3."
