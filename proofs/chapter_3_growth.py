"""Chapter 3 of Franck Iutzeler, *Performance of (deep) learning models*: the growth function and the VC dimension."""

from itertools import combinations, combinations_with_replacement, product

from sympy import Rational

import symlearn as sl
from symlearn.theory import classes, growth
from symlearn.theory.classes import IUTZELER
from symlearn.theory.shattering import FiniteClass, dichotomies


def classes_on_three_points():
    vectors = list(product((0, 1), repeat=3))
    return [rows for size in range(1, 9) for rows in combinations(vectors, size)]


@sl.checked(
    "def-3.1",
    title="The growth function",
    source=f"{IUTZELER}, Definition 3.1",
    text="Pi(F, n) is the largest number of label vectors that F gives to n points, which may repeat.",
)
def growth_function():
    for rows, n in product(classes_on_three_points(), range(5)):
        samples = combinations_with_replacement(range(3), n)
        assert FiniteClass(rows).growth(n) == max(
            len({tuple(f[x] for x in sample) for f in rows}) for sample in samples
        )
    return "Counted for all 255 classes on three points, with n up to 4."


sl.include(classes.growth_counts)
sl.include(growth.growth_largest)
sl.include(growth.growth_attained)
sl.include(growth.one_more_point)
sl.include(growth.fewer_functions)
sl.include(growth.monotone)
sl.include(classes.growth_at_most_all)
sl.include(growth.growth_at_most_card)

# Thresholds(F) says that F is the class of the functions 1[x >= a] on [0, 1], for real a. Point i of a sequence S is
# the number point(S, i).

THRESHOLDS = (
    *growth.GROWTH,
    {"Thresholds": "object -> bool", "point": "object, real -> real", "spaced": "real -> object"},
)
FIRST_EXAMPLE = f"{IUTZELER}, first example after Remark 3.3"

split = sl.cite(
    "threshold-split",
    "patterns(F, S, n) <= patterns(F, S, n - 1) + 1"
    " and (ForAll(i, Int(i) and 1 <= i < n -> point(S, i) < point(S, n))"
    " -> patterns(F, S, n) == patterns(F, S, n - 1) + 1)",
    FIRST_EXAMPLE,
    given=["Thresholds(F)", "n >= 1"],
    integers="n",
    functions=THRESHOLDS,
    title="A point splits at most one interval of thresholds, and does split one if it lies beyond the others",
)

spaced = sl.cite(
    "spaced-points",
    "point(spaced(n), i) == (i - 1)/n",
    FIRST_EXAMPLE,
    given="1 <= i <= n",
    integers="i, n",
    functions=THRESHOLDS,
    title="The sequence of n evenly spaced points",
)


@sl.theorem("ex-thresholds-above", "Pi(F, n) <= n + 1", ["Thresholds(F)", "n >= 0"], "n", functions=THRESHOLDS)
def thresholds_above(p):
    hypothesis = p.induct("n", 0)
    with p.case("n == 0"):
        p.conclude(by=classes.growth_at_most_all)
    p.obtain("S", growth.growth_attained.at(n="n"))
    (
        p.chain("Pi(F, n)")
        .eq("patterns(F, S, n)")
        .le("patterns(F, S, n - 1) + 1", by=split.at(n="n"))
        .le("Pi(F, n - 1) + 1", by=growth.growth_largest)
        .le("n + 1", by=hypothesis)
    )


@sl.theorem(
    "ex-thresholds-below",
    "patterns(F, spaced(n), k) >= k + 1",
    given=["Thresholds(F)", "0 <= k <= n"],
    integers="k, n",
    functions=THRESHOLDS,
)
def thresholds_below(p):
    hypothesis = p.induct("k", 0)
    with p.case("k == 0"):
        p.conclude(by=growth.growth_largest)
    p.have("n >= 1")
    with p.fix("i", "1 <= i < k", integers="i"):
        p.have("(i - 1)/n < (k - 1)/n")
        p.have("point(spaced(n), i) < point(spaced(n), k)", by=[spaced.at(i="i", n="n"), spaced.at(i="k", n="n")])
    p.have(split.at(S="spaced(n)", n="k"))
    p.chain("patterns(F, spaced(n), k)").eq("patterns(F, spaced(n), k - 1) + 1").ge("k + 1", by=hypothesis)


@sl.theorem(
    "ex-thresholds",
    "Pi(F, n) == n + 1 and patterns(F, spaced(n), n) == n + 1",
    given=["Thresholds(F)", "n >= 0"],
    integers="n",
    functions=THRESHOLDS,
    title="Thresholds give n + 1 label vectors, as they do to evenly spaced points",
    source=FIRST_EXAMPLE,
)
def thresholds(p):
    p.have(thresholds_below.at(k="n"))
    p.have(growth.growth_largest.at(S="spaced(n)"))
    p.have(thresholds_above)


@sl.checked(
    "ex-halfplanes",
    title="Half-planes shatter three points",
    source=f"{IUTZELER}, second example after Remark 3.3",
    text="Affine classifiers on the square give all 8 labellings to three points that are not on a line.",
)
def half_planes():
    for a, b, c in combinations([(0, 0), (1, 0), (0, 1), (1, 1), (Rational(1, 2), Rational(1, 2))], 3):
        on_a_line = (b[0] - a[0]) * (c[1] - a[1]) == (b[1] - a[1]) * (c[0] - a[0])
        assert len(dichotomies([a, b, c], "affine")) == (6 if on_a_line else 8)
    return "Of the corners and the centre, any three get 8 labellings, or 6 if they lie on a diagonal."


@sl.checked(
    "def-3.5",
    title="The VC dimension",
    source=f"{IUTZELER}, Definition 3.5",
    text="VCdim(F) is the supremum of the m with Pi(F, m) = 2^m. It may be infinite.",
)
def vc_dimension():
    for F in map(FiniteClass, classes_on_three_points()):
        assert F.vc_dimension == max(m for m in range(5) if F.growth(m) == 2**m)
    return "For all 255 classes on three points, it is the size of a largest shattered set."


sl.include(classes.vc_attained)
sl.include(classes.vc_largest)
sl.include(classes.vc_finite)


@sl.checked(
    "ex-vc-all",
    title="The class of all classifiers",
    source=f"{IUTZELER}, examples after Definition 3.5",
    text="All maps from the cube to {0, 1} have infinite VC dimension: the indicator of the points labelled 1 is one.",
)
def all_classifiers():
    for n in range(1, 8):
        points = [Rational(i, n) for i in range(n)]
        subsets = [frozenset(ones) for size in range(n + 1) for ones in combinations(points, size)]
        assert FiniteClass.of([ones.__contains__ for ones in subsets], points).vc_dimension == n
    return "Indicators shatter n points, for n up to 7."


sl.include(growth.finite_class)
sl.include(growth.shatters_up_to_dimension)
