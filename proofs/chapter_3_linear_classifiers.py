"""Proposition 3.7 of Franck Iutzeler, *Performance of (deep) learning models*: linear classifiers.

The domain X is the cube [0, 1]^d, or any larger part of R^d.
"""

from itertools import combinations_with_replacement, product

import symlearn as sl
from symlearn.networks.constructions import corner_classifier, corner_points, impossible_labelling
from symlearn.theory import linear_classifiers, shattered_points
from symlearn.theory.shattering import dichotomies, separate

linear = sl.define("linear(X, d)", "separators(X, d, 0)", functions=linear_classifiers.separators)
affine = sl.define("affine(X, d)", "separators(X, d, 1)", functions=linear_classifiers.separators)
SYMBOLS = (*linear_classifiers.SYMBOLS, linear, affine)
IN_CUBE = "ForAll(j, Int(j) and 1 <= j <= d -> 0 <= coordinate(x, j) <= 1)"

DIMENSIONS = (
    "FiniteVC(linear({0}, d)) and VCdim(linear({0}, d)) == d"
    " and FiniteVC(affine({0}, d)) and VCdim(affine({0}, d)) == d + 1"
).format

sl.include(shattered_points.all_labellings)
sl.include(shattered_points.some_points)

# The unit vectors are shattered, and with a bias the origin too.
sl.include(linear_classifiers.corner_scores)

# More points are dependent, and a dependence rules out a labelling.
sl.include(linear_classifiers.dependence)
sl.include(linear_classifiers.dependent_scores)
sl.include(linear_classifiers.impossible)


@sl.theorem(
    "prop-3.7",
    DIMENSIONS("X"),
    given=["d >= 1", f"ForAll(x, {IN_CUBE} -> Member(x, X))"],
    integers="d",
    functions=SYMBOLS,
    title="The classifiers sgn(<w, x>) have VC dimension d, and sgn(<w, x> + b) have d + 1",
    source=linear_classifiers.SOURCE,
)
def dimensions(p):
    p.have(linear_classifiers.counts_parameters.at(n="d", c=0, m="d"))
    p.have(linear_classifiers.counts_parameters.at(n="d", c=1, m="d + 1"))


@sl.checked("prop-3.7-built", title="Those classifiers, and those labellings", source=linear_classifiers.PROOF)
def built():
    for d, biased in product((1, 2, 3), (False, True)):
        corners = corner_points(d, affine=biased)
        for labels in product((0, 1), repeat=len(corners)):
            assert tuple(map(corner_classifier(labels, affine=biased).classify, corners)) == labels
        for points in combinations_with_replacement(product((0, 1), repeat=d), len(corners) + 1) if d < 3 else ():
            labels, _ = impossible_labelling(points, affine=biased)
            assert not separate(points, labels, "affine" if biased else "linear")
    return "The unit vectors, and 0, are shattered for d up to 3. One more vertex of the cube never is, for d up to 2."


sl.include(linear_classifiers.counts_parameters)


@sl.checked(
    "rem-3.8-counted",
    title="The parameters of those classifiers, counted",
    text="That they match the VC dimension is no general law: the network of ex-25-sigmoid has five parameters, and an"
    " infinite VC dimension.",
)
def parameters():
    for d, biased in product((1, 2, 3), (False, True)):
        vertices = dichotomies(list(product((0, 1), repeat=d)), "affine" if biased else "linear")
        assert vertices.vc_dimension == corner_classifier([1] * (d + biased), affine=biased).architecture.W
    return "The two numbers agree on the vertices of the cube, for d up to 3."
