"""Jacob Abernethy, *Lecture 25: VC Dimension of Neural Networks*: its definitions, and linear thresholds."""

from itertools import combinations, product

import chapter_3_growth
import chapter_3_linear_classifiers

import symlearn as sl
from symlearn.networks import Network
from symlearn.theory import classes, linear_classifiers, vc_from_growth
from symlearn.theory.classes import ABERNETHY
from symlearn.theory.shattering import FiniteClass, dichotomies


@sl.checked(
    "def-25-growth",
    title="The growth function, on distinct points",
    source=ABERNETHY,
    text="Pi(F, m) is the largest number of label vectors on m distinct points. If the domain has m points, this is"
    " Definition 3.1.",
)
def growth_function():
    for rows, m in product(chapter_3_growth.classes_on_three_points(), range(4)):
        distinct, repeated = (
            max(len({tuple(f[x] for x in sample) for f in rows}) for sample in samples)
            for samples in (combinations(range(3), m), product(range(3), repeat=m))
        )
        assert distinct == repeated
    return "The two agree for all 255 classes on three points, with m up to 3."


@sl.checked("def-25-vc", title="The VC dimension", source=ABERNETHY, text="It is the largest d with Pi(F, d) = 2^d.")
def vc_dimension():
    points = range(6)
    intervals = FiniteClass([[a <= x < b for x in points] for a, b in combinations(range(8), 2)])
    for F, expected in [(dichotomies(points, "threshold"), 1), (intervals, 2)]:
        assert F.vc_dimension == max(d for d in range(7) if F.growth(d) == 2**d) == expected
    return "On six points of a line it is 1 for thresholds, and 2 for intervals."


sl.erratum(
    "erratum-F7",
    "d <= 1",
    given=["m >= 0", "m + 1 == 2**d"],
    integers="m, d",
    title="As printed, with Pi(m) = 2^d for any m, the definition would give thresholds a dimension above 1",
    source=ABERNETHY,
)


@sl.theorem(
    "erratum-F7-corrected",
    "FiniteVC(F) and VCdim(F) == 1",
    given="Thresholds(F)",
    functions=chapter_3_growth.THRESHOLDS,
    title="With Pi(d) = 2^d, their dimension is 1",
)
def dimension_of_thresholds(p):
    with p.fix("m", "m >= 0", "m > 1", integers="m"):
        p.have("m >= 2")
        p.chain("Pi(F, m)").le("m + 1", by=chapter_3_growth.thresholds_above).lt("2**m")
    p.have(vc_from_growth.vc_at_most.at(b=1))
    p.have(chapter_3_growth.thresholds.at(n=1))
    p.have(classes.vc_largest.at(m=1))


@sl.theorem(
    "ex-25-ltf",
    chapter_3_linear_classifiers.DIMENSIONS("space(d)"),
    given="d >= 1",
    integers="d",
    functions=chapter_3_linear_classifiers.SYMBOLS,
    title="On R^d, linear threshold functions have VC dimension d, and d + 1 with an intercept",
    source=ABERNETHY,
)
def linear_thresholds(p):
    with p.fix("x", chapter_3_linear_classifiers.IN_CUBE):
        p.have(linear_classifiers.whole_space.at(n="d"))
    p.have(chapter_3_linear_classifiers.dimensions.at(X="space(d)"))


sl.include(linear_classifiers.halfspaces_vc)


@sl.checked(
    "def-25.1",
    title="Threshold networks",
    source=f"{ABERNETHY}, Definition 25.1",
    text="A DAG has d inputs, k intermediate nodes and one output. Each node but the inputs returns sgn of a weighted"
    " sum of its predecessors, with no bias.",
)
def threshold_networks():
    hidden = [("x", "a", 1), ("y", "a", -1), ("x", "b", -1), ("y", "b", 1)]
    network = Network.graph([*hidden, ("a", "out", 1), ("b", "out", 1), ("z", "out", -2)], None, "threshold")
    for x, y in product((0, 1), repeat=2):
        assert network.classify({"x": x, "y": y, "z": 1}) == int(x == y)
    return "With a constant third input, two intermediate nodes tell whether two bits are equal."


@sl.checked(
    "def-25.2",
    title="The class of a graph",
    source=f"{ABERNETHY}, Definition 25.2",
    text="It holds the functions of all choices of weights, one for each of the w edges.",
)
def class_of_a_graph():
    chains = [
        Network.graph([("x", "a", u), ("a", "out", v)], None, "threshold") for u, v in product((-1, 0, 1), repeat=2)
    ]
    F = FiniteClass.of([chain.classify for chain in chains], [-1, 1])
    assert chains[0].architecture.W == 2 and F.shatters([0, 1])
    return "On a chain of two edges only the signs of the weights matter, and their nine choices shatter -1 and 1."
