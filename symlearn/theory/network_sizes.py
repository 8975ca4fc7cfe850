"""The counts of a piecewise polynomial network, as Theorem 4.3 of Iutzeler's notes names them.

Network(A, L, p, D) says that A is a graph of Definition 4.1 with L layers, and an activation that is a polynomial of
degree at most D on each of p + 1 intervals. Its layer i has units(A, i) units, and parameters(A, i) incoming edges and
biases. classifiers(A) is the class of all its choices of weights. Inputs(S, A, m) says that S lists m of its inputs.

The bounds speak of sequences and numbers, which the hypotheses below tie to A. So numbers can be put in their place.
"""

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.symbols import define, function
from ..proof.theorems import theorem
from . import finite_sums, means
from .classes import IUTZELER

Network = function("Network", "object, real, real, real -> bool")
units = function("units", "object, real -> real")
parameters = function("parameters", "object, real -> real")
classifiers = function("classifiers", "object -> object", latex=r"\mathcal{F}")
Inputs = function("Inputs", "object, object, real -> bool")

k, w, W_ = function("k", latex="k_{#1}"), function("w", latex="w_{#1}"), function("W_", latex="W_{#1}")
delta = define("delta(i)", "1 + (i - 1)*D**(i - 1)", latex=r"\delta_{#1}")  # the degree of what enters layer i
SIZES = (Network, units, parameters, classifiers, Inputs, k, w, W_, delta)

EACH_LAYER = "ForAll(i, Int(i) and 1 <= i <= L -> {})".format
RANGES = ["L >= 1", "p >= 1", "D >= 0"]
NETWORK = [
    "Network(A, L, p, D)",
    *RANGES,
    {
        "layers": EACH_LAYER("units(A, i) == k(i) and parameters(A, i) == w(i)"),
        "W_": EACH_LAYER("W_(i) == If(D == 0, w(i), Sum(w(j), (j, 1, i)))"),
        "W": "W == Sum(w(i), (i, 1, L))",
    },
]
U_IS = {"U": "U == Sum(k(i), (i, 1, L))"}
T_IS = {"T": "T == Sum(W_(i), (i, 1, L))"}
R_IS = {"R": "R == Sum(k(i)*delta(i), (i, 1, L))"}
TOTALS = [U_IS, T_IS, R_IS]
LBAR_IS = {"Lbar": "Lbar == T/W"}

layers_count = cite(
    "network-layers",
    f"units(A, L) == 1 and {EACH_LAYER('1 <= units(A, i) <= parameters(A, i)')}",
    f"{IUTZELER}, Definition 4.1 and Proposition 4.2",
    given="Network(A, L, p, D)",
    functions=SIZES,
    title="No layer is empty, each unit has a parameter, and the last layer is the output alone",
)


@theorem(
    "network-layer-sizes",
    f"k(L) == 1 and {EACH_LAYER('1 <= k(i) <= w(i) <= W_(i) <= W')}",
    NETWORK,
    "L, p, D",
    functions=SIZES,
    title="The sizes of one layer",
)
def layer_sizes(proof: Proof) -> None:
    proof.have(layers_count)
    proof.have("k(L) == 1", by=proof.given["layers"].at(i="L"))
    with proof.each("i", 1, "L"):
        proof.have("1 <= k(i) <= w(i)", by=proof.given["layers"].at(i="i"))
    with proof.each("i", 1, "L"):
        proof.let("first", "Sum(w(j), (j, 1, i))")
        above = proof.have("first <= W", by=finite_sums.partial_sum.at(f="w", j="i", K="L"))
        below = proof.have("w(i) <= first", by=means.term_at_most_sum.at(f="w", j="i", K="i"))
        proof.have("1 <= k(i) <= w(i) <= W_(i) <= W", by=[proof.given["W_"].at(i="i"), below, above])


@theorem(
    "network-degrees",
    "1 <= delta(i) <= delta(L) and (D == 0 -> delta(i) == 1) and (D >= 1 -> delta(i) <= i*D**(i - 1))",
    ["1 <= i <= L", "D >= 0"],
    "i, L, D",
    functions=delta,
    title="The degrees grow from layer to layer",
)
def degrees(proof: Proof) -> None:
    with proof.case("D == 0"):
        proof.have("delta(i) == 1")
        proof.have("delta(L) == 1")
    proof.have("D >= 1")
    proof.have("1 <= D**(i - 1) <= D**(L - 1)")


@theorem(
    "network-totals",
    "L <= U <= W <= T <= L*W and U <= R <= U*delta(L)",
    [*NETWORK, *TOTALS],
    "L, p, D",
    functions=SIZES,
    title="The sizes of all layers, added up",
)
def totals(proof: Proof) -> None:
    proof.have(layer_sizes)
    proof.chain("L").eq("Sum(1, (i, 1, L))", by="sum_constant").le("Sum(k(i), (i, 1, L))", by="sum_le").eq("U")
    proof.have("Sum(k(i), (i, 1, L)) <= Sum(w(i), (i, 1, L)) <= Sum(W_(i), (i, 1, L))", by="sum_le")
    proof.chain("Sum(W_(i), (i, 1, L))").le("Sum(W, (i, 1, L))", by="sum_le").eq("L*W", by="sum_constant")
    with proof.each("i", 1, "L") as termwise:
        proof.have("k(i) <= k(i)*delta(i) <= delta(L)*k(i)", by=degrees.at(i="i", L="L", D="D"))
    proof.have("Sum(k(i), (i, 1, L)) <= Sum(k(i)*delta(i), (i, 1, L))", by=["sum_le", termwise])
    (
        proof.chain("Sum(k(i)*delta(i), (i, 1, L))")
        .le("Sum(delta(L)*k(i), (i, 1, L))", by=["sum_le", termwise])
        .eq("U*delta(L)", by="sum_scale")
    )


compared = theorem(
    "network-totals-compared",
    "1 <= Lbar <= L and (T == W -> Lbar == 1) and (d == 1 -> R == U) and (d <= L*c -> R <= U*L*c)",
    ["1 <= L <= U <= W <= T <= L*W", "U <= R <= U*d", LBAR_IS],
)


@theorem(
    "rem-4.3-sizes",
    "L <= U <= W and 1 <= Lbar <= L and (D == 0 -> Lbar == 1 and R == U)"
    " and (D >= 1 -> U <= R <= U*L*D**(L - 1)) and (U >= 3 -> L >= 2)",
    [*NETWORK, *TOTALS, LBAR_IS],
    "L, p, D",
    functions=SIZES,
    title="How the counts of Theorem 4.3 compare",
    source=f"{IUTZELER}, Theorem 4.3",
)
def sizes(proof: Proof) -> None:
    with proof.assume("L == 1"):
        proof.have(layer_sizes)
        proof.chain("U").eq("Sum(k(i), (i, 1, L - 1)) + k(L)", by="sum_last").eq(1, by="sum_empty")
    proof.have("U >= 3 -> L >= 2")
    with proof.assume("D == 0"):
        proof.have("Sum(W_(i), (i, 1, L)) == Sum(w(i), (i, 1, L))", by="sum_eq")
        proof.have("T == W")
    proof.have(degrees.at(i="L"))
    proof.have(totals)
    proof.have(compared.at(d="delta(L)", c="D**(L - 1)"))


@theorem(
    "network-last-degree",
    "R >= delta(L)",
    [*NETWORK, R_IS],
    "L, p, D",
    functions=SIZES,
    title="R is at least the degree of what enters the output",
)
def last_degree(proof: Proof) -> None:
    proof.have(layer_sizes)
    with proof.each("i", 1, "L"):
        proof.have("k(i)*delta(i) >= 0", by=degrees.at(i="i", L="L", D="D"))
    proof.have(means.term_at_most_sum.at({"f(i)": "k(i)*delta(i)"}, j="L", K="L"))
    proof.have("k(L)*delta(L) == delta(L)")
