"""The growth function and the VC dimension of piecewise polynomial networks: Theorem 4.3 of Iutzeler's notes.

Polynomials(P, m, n) says that P is a list of m real polynomials in n variables. Their largest degree is degree(P), and
together they give signs(P) vectors of values of sgn.

Fix a list S of inputs of a network A. Two choices of parameters share a cell of the
partition C_i when, on each of these inputs, each unit of layers 1 to i is in the same piece of its activation under
both; the pieces of the output are those of sgn. So the partitions are nested. C_i has cells(A, S, i) cells. On each,
the outputs of layers 0 to i are polynomials in the parameters, of largest degree cell_degree(A, S, i).
"""

from sympy import And, E, Product, log, symbols

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.symbols import define, function
from ..proof.theorems import theorem
from . import finite_sums, means, network_sizes, vc_from_growth
from .classes import CLASSES, IUTZELER, FiniteVC, Pi, VCdim
from .network_sizes import EACH_LAYER, LBAR_IS, NETWORK, R_IS, RANGES, SIZES, T_IS, TOTALS, W_, classifiers, delta, k

Polynomials = function("Polynomials", "object, real, real -> bool")
degree = function("degree", "object -> real", latex=r"\deg")
signs = function("signs", "object -> real")
cells = function("cells", "object, object, real -> real")
cell_degree = function("cell_degree", "object, object, real -> real", latex=r"\deg")
SYMBOLS = (*CLASSES, *SIZES, Polynomials, degree, signs, cells, cell_degree)

A, D, L, Lbar, R, S, T, U, W, d, i, m, p = symbols("A D L Lbar R S T U W d i m p")
F = classifiers(A)

LAYER_BASE = 2 * E * m * k(i) * p * delta(i) / W_(i)
LAYER_FACTOR = 2 * LAYER_BASE ** W_(i)
PRODUCT_BOUND = Product(LAYER_FACTOR, (i, 1, L))
MEAN_BOUND = 2**L * (2 * E * m * p * R / T) ** T
POWER_BOUND = (4 * E * m * p * delta(L)) ** T
VC_BOUND = L + Lbar * W * log(4 * E * p * R * log(2 * E * p * R, 2), 2)

PROOF = f"{IUTZELER}, proof of Theorem 4.3"

sign_patterns = cite(
    "lemma-4.4",
    "signs(P) <= 2*(2*e*m*D/n)**n",
    f"{IUTZELER}, Lemma 4.4, after Anthony and Bartlett, with the factor 2 that its uses have",
    given=["Polynomials(P, m, n)", "m >= n >= 1", "degree(P) <= D", "D >= 1"],
    functions=SYMBOLS,
    title="The number of sign vectors of a list of polynomials",
)

first_partition = cite(
    "partition-start",
    "cells(A, S, 0) == 1 and cell_degree(A, S, 0) == 0",
    PROOF,
    given=["Network(A, L, p, D)", "Inputs(S, A, m)"],
    functions=SYMBOLS,
    title="The inputs do not depend on the parameters",
)

# P compares what enters each unit of layer i, on each input, with each cut, in the cell that splits into the most.
# If D = 0, the earlier layers are constant on that cell, so only the parameters of layer i are variables.
# The output has one cut, which P repeats p times.
refinement = cite(
    "partition-refinement",
    "Exists(P, Polynomials(P, u*m*p, n) and degree(P) <= 1 + cell_degree(A, S, i - 1)"
    " and cells(A, S, i) <= signs(P)*cells(A, S, i - 1) and cells(A, S, i - 1) >= 1"
    " and cell_degree(A, S, i) <= D*(1 + cell_degree(A, S, i - 1)))",
    PROOF,
    given=[
        "Network(A, L, p, D)",
        "p >= 1",
        "Inputs(S, A, m)",
        "1 <= i <= L",
        "units(A, i) == u",
        "n == If(D == 0, parameters(A, i), Sum(parameters(A, j), (j, 1, i)))",
    ],
    integers="i",
    functions=SYMBOLS,
    title="One layer splits each cell by the signs of polynomials",
)

last_partition = cite(
    "partition-labels",
    "Exists(S, Inputs(S, A, m) and Pi(classifiers(A), m) <= cells(A, S, L))",
    PROOF,
    given=["Network(A, L, p, D)", "m >= 1"],
    integers="m",
    functions=SYMBOLS,
    title="Each cell of the last partition gives one label vector",
)


factor = define("factor(i)", LAYER_FACTOR)
_SPLIT = "cells(A, S, i) <= factor(i)*cells(A, S, i - 1) and cell_degree(A, S, i) <= i*D**i"


@theorem(
    "partition-signs",
    "signs(P) <= 2*(2*e*m*k*p*d/n)**n",
    ["Polynomials(P, k*m*p, n)", "degree(P) <= d", "d >= 1", "k >= 1", "p >= 1", "m >= n >= 1"],
    functions=[Polynomials, degree, signs],
    title="Lemma 4.4 applies to a layer, since it has at least as many polynomials as variables",
)
def signs_of_a_layer(proof: Proof) -> None:
    proof.have("k*m*p >= n")
    proof.conclude(by=sign_patterns.at(P="P", m="k*m*p", n="n", D="d"))


after_activation = theorem(
    "partition-degree",
    "c <= i*D**i",
    ["i >= 1", "D >= 0", "c <= D*(1 + b)", "1 + b <= delta(i)"],
    "i, D",
    functions=delta,
)


@theorem(
    "partition-one-layer",
    _SPLIT,
    [*NETWORK, "Inputs(S, A, m)", "m >= W", "1 <= i <= L", "1 + cell_degree(A, S, i - 1) <= delta(i)"],
    "L, p, D, i",
    functions=[*SYMBOLS, factor],
    title="The cells and the degrees after one more layer",
)
def one_layer(proof: Proof) -> None:
    with proof.show("W_(i) == If(D == 0, parameters(A, i), Sum(parameters(A, j), (j, 1, i)))"):
        proof.have("Sum(parameters(A, j), (j, 1, i)) == Sum(w(j), (j, 1, i))", by="sum_eq")
        proof.have("parameters(A, i) == w(i)")
    with proof.show("k(i) >= 1 and m >= W_(i) >= 1 and units(A, i) == k(i)"):
        proof.have(network_sizes.layer_sizes)
    proof.have("delta(i) >= 1", by=network_sizes.degrees.at(i="i", L="L", D="D"))
    proof.obtain("P", refinement.at(u="k(i)", n="W_(i)"))
    proof.have(after_activation.at(c="cell_degree(A, S, i)", b="cell_degree(A, S, i - 1)"))
    count = proof.have(signs_of_a_layer.at(k="k(i)", d="delta(i)", n="W_(i)"))
    proof.have("cells(A, S, i) <= factor(i)*cells(A, S, i - 1)", by=count)


@theorem(
    "lemma-4-partition",
    f"cells(A, S, 0) == 1 and cell_degree(A, S, 0) == 0 and {EACH_LAYER(_SPLIT)}",
    [*NETWORK, "Inputs(S, A, m)", "m >= W"],
    "L, p, D",
    functions=[*SYMBOLS, factor],
    title="The nested partitions of the parameters",
    source=PROOF,
)
def partitions(proof: Proof) -> None:
    proof.have(first_partition)
    with proof.each("i", 1, "L"), proof.show(_SPLIT):
        hypothesis = proof.induct("i", 1)
        with proof.show("1 + cell_degree(A, S, i - 1) <= delta(i)"):
            with proof.case("i == 1"):
                proof.have("cell_degree(A, S, i - 1) == 0")
            proof.have(hypothesis.at(i="i - 1"))
        proof.have(one_layer)


positive_factor = theorem(
    "partition-factor", "2*(2*e*m*k*p*d/n)**n >= 0", "m >= 1 and k >= 1 and p >= 1 and d >= 1 and n >= 1"
)


@theorem(
    "eq-4.2",
    Pi(F, m) <= PRODUCT_BOUND,
    [*NETWORK, "m >= W"],
    "L, p, D, m",
    functions=SYMBOLS,
    title="The growth function of a network, as a product over its layers",
    source=f"{IUTZELER}, (4.2)",
)
def eq_4_2(proof: Proof) -> None:
    proof.have(network_sizes.layer_sizes)
    proof.have("1 <= k(L) <= w(L) <= W_(L) <= W <= m")
    proof.obtain("S", last_partition)
    proof.have(partitions)
    with proof.each("i", 1, "L"):
        proof.have("delta(i) >= 1", by=network_sizes.degrees.at(i="i", L="L", D="D"))
        proof.have(LAYER_FACTOR >= 0, by=positive_factor.at(k="k(i)", d="delta(i)", n="W_(i)", m="m", p="p"))
    steps = finite_sums.product_of_steps.at({"c(i)": cells(A, S, i), "f(i)": LAYER_FACTOR}, K=L)
    proof.chain(Pi(F, m)).le(cells(A, S, L)).le(PRODUCT_BOUND, by=steps)


@theorem(
    "eq-4.2b",
    PRODUCT_BOUND <= MEAN_BOUND,
    ["m > 0", *RANGES, EACH_LAYER("k(i) >= 1 and W_(i) >= 1"), T_IS, R_IS],
    "L, p, D",
    functions=SYMBOLS,
    title="The product over the layers, by the inequality of the means",
    source=PROOF,
)
def eq_4_2b(proof: Proof) -> None:
    proof.let("y(i)", LAYER_BASE)
    with proof.each("i", 1, "L"):
        proof.have("delta(i) >= 1")
        proof.have("y(i) > 0 and W_(i) >= 0 and k(i)*delta(i) >= 1")
    proof.chain("R").ge("k(L)*delta(L)", by=means.term_at_most_sum.at({"f(i)": "k(i)*delta(i)"}, j="L", K="L")).gt(0)
    proof.chain("T").ge("W_(L)", by=means.term_at_most_sum.at(f="W_", j="L", K="L")).gt(0)
    mean = (
        proof.chain("Sum(W_(i)*y(i), (i, 1, L))")
        .eq("Sum((2*e*m*p)*(k(i)*delta(i)), (i, 1, L))", by="sum_eq")
        .eq("2*e*m*p*R", by="sum_scale")
    )
    (
        proof.chain(PRODUCT_BOUND)
        .eq("2**L*Product(y(i)**W_(i), (i, 1, L))", by=finite_sums.product_doubled)
        .le(MEAN_BOUND, by=[means.amgm.at({"y(i)": "y(i)"}, a="W_", K="L"), mean])
    )


@theorem(
    "network-growth-mean",
    Pi(F, m) <= MEAN_BOUND,
    [*NETWORK, T_IS, R_IS, "m >= W"],
    "L, p, D, m",
    functions=SYMBOLS,
    title="The growth function of a network, from its totals",
    source=PROOF,
)
def growth_by_totals(proof: Proof) -> None:
    proof.have(network_sizes.layer_sizes)
    proof.have("1 <= k(L) <= w(L) <= W_(L) <= W <= m")
    with proof.each("i", 1, "L"):
        proof.have("k(i) >= 1 and W_(i) >= 1")
    proof.conclude(by=[proof.have(eq_4_2), proof.have(eq_4_2b)])


@theorem(
    "eq-4.3-last-step",
    (4 * E * m * p * d) ** T >= MEAN_BOUND,
    ["1 <= L <= U <= T", "U <= R <= U*d", "m > 0", "p >= 1"],
    title="From the totals to one power",
    source=PROOF,
)
def mean_below_power(proof: Proof) -> None:
    proof.have("d >= 1")
    proof.have("R/T <= d")
    (
        proof.chain(MEAN_BOUND)
        .le(2**T * (2 * E * m * p * R / T) ** T, note="since L <= T")
        .le(2**T * (2 * E * m * p * d) ** T)
        .eq((4 * E * m * p * d) ** T)
    )


@theorem(
    "eq-4.3",
    Pi(F, m) <= POWER_BOUND,
    [*NETWORK, T_IS, "m >= W"],
    "L, p, D, m",
    functions=SYMBOLS,
    title="The growth function of a network, as one power",
    source=f"{IUTZELER}, (4.3)",
)
def eq_4_3(proof: Proof) -> None:
    totals = {"U": "Sum(k(i), (i, 1, L))", "R": "Sum(k(i)*delta(i), (i, 1, L))"}
    proof.have(network_sizes.totals.at(totals))
    mean = proof.have(growth_by_totals.at(R=totals["R"]))
    proof.conclude(by=[mean, proof.have(mean_below_power.at(totals, d="delta(L)"))])


@theorem(
    "eq-4.4-last-step",
    And(m >= T, 2**m > MEAN_BOUND),
    ["0 < L <= T", "p >= 1", "R >= 3", "m > L + T*log2(4*e*p*R*log2(2*e*p*R))"],
    title="From Lemma 4.5 to (4.4)",
    source=PROOF,
)
def beyond_the_threshold(proof: Proof) -> None:
    proof.have("2*e*p*R >= 16")
    proof.have("log2(2*e*p*R) >= 1")
    proof.have("log2(4*e*p*R*log2(2*e*p*R)) >= 1")
    proof.have("m >= T")
    proof.have(vc_from_growth.lemma_4_5.at(t=L, w=T, r=2 * E * p * R))


@theorem(
    "eq-4.4",
    And(FiniteVC(F), VCdim(F) <= VC_BOUND),
    [*NETWORK, *TOTALS, LBAR_IS, "U >= 3"],
    "L, p, D",
    functions=SYMBOLS,
    title="The VC dimension of a network",
    source=f"{IUTZELER}, (4.4)",
)
def eq_4_4(proof: Proof) -> None:
    proof.have(network_sizes.totals)
    proof.have("W >= 1 and R >= 3")
    proof.have("Lbar*W == T")
    proof.let("b", "L + T*log2(4*e*p*R*log2(2*e*p*R))")
    with proof.fix("m", "m >= 0", "m > b", integers="m"):
        beyond = proof.have(beyond_the_threshold)
        proof.have("Pi(classifiers(A), m) < 2**m", by=[proof.have(growth_by_totals), beyond])
    proof.have(vc_from_growth.vc_at_most.at(F=F, b="b"))


_VC = "L + {0}*log2(4*e*p*({1})*log2(2*e*p*({1})))".format


@theorem(
    "eq-4.4-monotone",
    f"{_VC('c', 'R')} <= {_VC('b', 'Q')}",
    ["0 <= c <= b", "1 <= R <= Q", "p >= 1"],
    title="The bound (4.4) grows with its leading factor and with R",
)
def monotone(proof: Proof) -> None:
    proof.have("1 <= log2(2*e*p*R) <= log2(2*e*p*Q)")
    proof.have("1 <= 4*e*p*R*log2(2*e*p*R) <= 4*e*p*Q*log2(2*e*p*Q)")
    proof.have("0 <= log2(4*e*p*R*log2(2*e*p*R)) <= log2(4*e*p*Q*log2(2*e*p*Q))")


log_monotone = theorem("log2-monotone", "log2(x) <= log2(y)", "0 < x <= y")


@theorem(
    "rem-4.3-logarithm",
    "(L - 1)*log2(D) <= log2(R) <= (L - 1)*log2(D) + log2(U*L)",
    ["L >= 1", "D >= 1", "U >= 1", "delta(L) <= R <= U*L*D**(L - 1)"],
    "L",
    functions=delta,
    title="The logarithm of R",
)
def logarithm_of_r(proof: Proof) -> None:
    proof.have("0 < D**(L - 1) <= delta(L)")
    proof.chain("(L - 1)*log2(D)").eq("log2(D**(L - 1))").le("log2(R)", by=log_monotone.at(x="D**(L - 1)", y="R"))
    above = log_monotone.at(x="R", y="U*L*D**(L - 1)")
    proof.chain("log2(R)").le("log2(U*L*D**(L - 1))", by=above).eq("(L - 1)*log2(D) + log2(U*L)")


@theorem(
    "rem-4.3-orders",
    f"(D == 0 -> VCdim(classifiers(A)) <= {_VC('W', 'U')})"
    f" and (D >= 1 -> VCdim(classifiers(A)) <= {_VC('Lbar*W', 'U*L*D**(L - 1)')})"
    " and (D >= 1 -> (L - 1)*log2(D) <= log2(R) <= (L - 1)*log2(D) + log2(U*L))",
    [*NETWORK, *TOTALS, LBAR_IS, "U >= 3"],
    "L, p, D",
    functions=SYMBOLS,
    title="The leading factor of (4.4) is W or Lbar*W, but for D >= 2 its logarithm grows like L*log2(D)",
    source=f"{IUTZELER}, after Theorem 4.3",
)
def orders(proof: Proof) -> None:
    proof.have(network_sizes.sizes)
    proof.have("Lbar*W >= 0")
    with proof.assume("D == 0"):
        proof.have("Lbar == 1")
        proof.have("Lbar*W <= W")
        proof.have(monotone.at(c="Lbar*W", b="W", Q="U"))
        proof.have(f"VCdim(classifiers(A)) <= {_VC('W', 'U')}", by=proof.have(eq_4_4))
    with proof.assume("D >= 1"):
        proof.have(monotone.at(c="Lbar*W", b="Lbar*W", Q="U*L*D**(L - 1)"))
        proof.have(f"VCdim(classifiers(A)) <= {_VC('Lbar*W', 'U*L*D**(L - 1)')}", by=proof.have(eq_4_4))
    with proof.assume("D >= 1"):
        proof.have(network_sizes.last_degree)
        proof.have(logarithm_of_r)
