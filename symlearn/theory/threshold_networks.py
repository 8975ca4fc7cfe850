"""The growth function and the VC dimension of linear threshold networks: Theorem 25.3 of Abernethy's lecture.

ThresholdNetwork(A, K) says that A is a graph of Definition 25.1 with K computing nodes, the output included, in a
topological order. Node l has fan_in(A, l) incoming edges, and no bias. On a list S of inputs, the first l nodes give
matrices(A, S, l) matrices of outputs, which the lecture calls D_l(S). halfspaces(d) is the class of sgn<w, x> on R^d.
"""

from sympy import And, E, Implies, Product, Rational, log, symbols

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.symbols import function
from ..proof.theorems import theorem
from . import finite_sums, linear_classifiers, sauer, vc_from_growth
from .classes import ABERNETHY, CLASSES, FiniteVC, Pi, VCdim
from .linear_classifiers import halfspaces
from .network_sizes import Inputs, classifiers

ThresholdNetwork = function("ThresholdNetwork", "object, real -> bool")
fan_in = function("fan_in", "object, real -> real")
matrices = function("matrices", "object, object, real -> real", latex="D")
d = function("d", latex="d_{#1}")
SYMBOLS = (*CLASSES, sauer.S, Inputs, classifiers, ThresholdNetwork, fan_in, matrices, halfspaces, d)

EACH_NODE = "ForAll(l, Int(l) and 1 <= l <= K -> {})".format
NETWORK = ["ThresholdNetwork(A, K)", "K >= 1", {"nodes": EACH_NODE("fan_in(A, l) == d(l) and Int(d(l)) and d(l) >= 1")}]
W_IS = {"w": "w == Sum(d(l), (l, 1, K))"}

A, K, l, m, u, w = symbols("A K l m u w")  # noqa: E741
H = classifiers(A)

PRODUCT_BOUND = Product((E * m / d(l)) ** d(l), (l, 1, K))
GROWTH_BOUND = (E * m * K / w) ** w
VC_BOUND = 2 * w * log(2 * K / log(2), 2)
VC_BOUND_ORDER = Rational(506, 100) * w * log(K, 2)
VC_BOUND_ITERATED = w * log(2 * E * K * log(E * K, 2), 2)

last_row = cite(
    "claim-25.4",
    "Exists(X, Inputs(X, A, m) and Pi(classifiers(A), m) <= matrices(A, X, K))",
    f"{ABERNETHY}, Claim 25.4",
    given=["ThresholdNetwork(A, K)", "m >= 0"],
    integers="m",
    functions=SYMBOLS,
    title="Each label vector is the last row of a matrix of outputs",
)

no_node = cite(
    "threshold-no-node",
    "matrices(A, X, 0) == 1",
    f"{ABERNETHY}, proof of Theorem 25.3",
    given=["ThresholdNetwork(A, K)", "Inputs(X, A, m)"],
    functions=SYMBOLS,
    title="There is one matrix with no row",
)

one_node = cite(
    "threshold-one-node",
    "1 <= matrices(A, X, l - 1) and matrices(A, X, l) <= Pi(halfspaces(n), m)*matrices(A, X, l - 1)",
    f"{ABERNETHY}, proof of Claim 25.5",
    given=["ThresholdNetwork(A, K)", "Inputs(X, A, m)", "1 <= l <= K", "fan_in(A, l) == n"],
    integers="l",
    functions=SYMBOLS,
    title="Once the earlier rows are fixed, a node is a linear threshold on m fixed points",
)


@theorem(
    "threshold-sizes",
    "K <= w",
    [*NETWORK, W_IS],
    "K",
    functions=SYMBOLS,
    title="There are at least as many weights as nodes",
)
def sizes(p: Proof) -> None:
    p.chain("K").eq("Sum(1, (l, 1, K))", by="sum_constant").le("Sum(d(l), (l, 1, K))", by="sum_le")


_STEP = "matrices(A, X, l) <= {}*matrices(A, X, l - 1)".format


@theorem(
    "claim-25.5",
    f"matrices(A, X, 0) == 1 and {_STEP('S(m, d(l))')} and (m >= d(l) -> {_STEP('(e*m/d(l))**d(l)')})",
    [*NETWORK, "Inputs(X, A, m)", "m >= 0", "1 <= l <= K"],
    "K, m, l",
    functions=SYMBOLS,
    title="One node multiplies the number of matrices by at most Sauer's bound",
    source=f"{ABERNETHY}, Claim 25.5",
)
def claim_25_5(p: Proof) -> None:
    p.have(no_node)
    p.have(p.given["nodes"].at(l="l"))
    p.have(linear_classifiers.halfspaces_vc.at(n="d(l)"))
    labels = p.have(sauer.sauer.at(F="halfspaces(d(l))", n="m", V="d(l)"))
    step = p.have(_STEP("S(m, d(l))"), by=[p.have(one_node.at(n="d(l)")), labels])
    with p.assume("m >= d(l)"):
        p.have(_STEP("(e*m/d(l))**d(l)"), by=[step, p.have(sauer.exponential_sum.at(d="d(l)"))])


@theorem(
    "threshold-any-factors",
    "Pi(classifiers(A), m) <= Product(f(l), (l, 1, K))",
    [*NETWORK, "m >= 0", EACH_NODE("S(m, d(l)) <= f(l)")],
    "K, m",
    functions=[*SYMBOLS, "f"],
    title="The growth function of a threshold network, from a bound for each node",
)
def by_factors(p: Proof) -> None:
    p.obtain("X", last_row)
    p.have(no_node)
    with p.each("l", 1, "K"):
        p.have(claim_25_5)
        p.have(one_node.at(n="d(l)"))
        p.have("f(l) >= 0", by=sauer.nonnegative.at(n="m", V="d(l)"))
        p.have(f"f(l) >= 0 and {_STEP('f(l)')}")
    p.have(finite_sums.product_of_steps.at({"c(l)": "matrices(A, X, l)"}))


@theorem(
    "eq-25.1",
    Pi(H, m) <= PRODUCT_BOUND,
    [*NETWORK, EACH_NODE("m >= d(l)")],
    "K, m",
    functions=SYMBOLS,
    title="The growth function of a threshold network, as a product over its nodes",
    source=f"{ABERNETHY}, (25.1)",
)
def eq_25_1(p: Proof) -> None:
    p.have("m >= d(K) >= 1")
    with p.each("l", 1, "K"):
        p.have(sauer.exponential_sum.at(d="d(l)"))
    p.have(by_factors.at({"f(l)": (E * m / d(l)) ** d(l)}))


@theorem(
    "binomial-sum-tilted",
    "S(m, d) <= exp(t*m - log(t)*d)",
    ["0 < t <= 1", "m >= 0", "d >= 0"],
    "m, d",
    functions=sauer.S,
    title="A bound on a sum of binomial coefficients that does not need m >= d",
)
def tilted_sum(p: Proof) -> None:
    p.chain("t**d*S(m, d)").le("(1 + t)**m", by=sauer.weighted_sum).le("exp(t*m)")


@theorem(
    "tilted-product",
    "Product(exp(a - b*d(l)), (l, 1, K)) == exp(K*a - b*w)",
    ["K >= 1", W_IS],
    "K",
    functions=d,
    title="The product of those bounds over the nodes",
)
def tilted_product(p: Proof) -> None:
    exponent = (
        p.chain("Sum(log(exp(a - b*d(l))), (l, 1, K))")
        .eq("Sum(a + (-b)*d(l), (l, 1, K))", by="sum_eq")
        .eq("Sum(a, (l, 1, K)) + Sum((-b)*d(l), (l, 1, K))", by="sum_add")
        .eq("K*a + (-b)*Sum(d(l), (l, 1, K))", by=["sum_constant", "sum_scale"])
    )
    p.conclude(by=["product_exp", exponent])


@theorem(
    "thm-25.3",
    Pi(H, m) <= GROWTH_BOUND,
    [*NETWORK, W_IS, "m >= w/K"],
    "K, m",
    functions=SYMBOLS,
    title="The growth function of a threshold network",
    source=f"{ABERNETHY}, Theorem 25.3",
)
def thm_25_3(p: Proof) -> None:
    p.have(sizes)
    p.have("m >= 1 and w >= 1")
    p.let("t", "w/(m*K)")
    p.have("0 < t <= 1")
    with p.each("l", 1, "K"):
        p.have(tilted_sum.at(t="t", d="d(l)"))
    (
        p.chain(Pi(H, m))
        .le("Product(exp(t*m - log(t)*d(l)), (l, 1, K))", by=by_factors.at({"f(l)": "exp(t*m - log(t)*d(l))"}))
        .eq("exp(K*(t*m) - log(t)*w)", by=tilted_product.at(a="t*m", b="log(t)", w="w"))
        .eq(GROWTH_BOUND)
    )


overtakes = theorem("cor-25.3-tangent", 2**u > E * K * u, ["K >= 1", u > VC_BOUND / w])
overtakes_sooner = theorem("cor-25.3-iterated", "2**u > r*u", ["r >= 4", "u > log2(2*r*log2(r))"])


@theorem(
    "threshold-not-shattered",
    Pi(H, m) < 2**m,
    [*NETWORK, W_IS, "m >= w", "2**(m/w) > e*K*(m/w)"],
    "K, m",
    functions=SYMBOLS,
    title="A threshold network shatters no m points once 2^(m/w) exceeds e K m/w",
)
def not_shattered(p: Proof) -> None:
    p.have(sizes)
    p.chain(Pi(H, m)).le(GROWTH_BOUND, by=p.have(thm_25_3)).lt("(2**(m/w))**w").eq("2**m")


@theorem(
    "threshold-vc",
    And(FiniteVC(H), VCdim(H) <= VC_BOUND),
    [*NETWORK, W_IS],
    "K",
    functions=SYMBOLS,
    title="The VC dimension of a threshold network",
    source=f"{ABERNETHY}, Theorem 25.3",
)
def vc_bound(p: Proof) -> None:
    p.have(sizes)
    p.have("w >= 1 and log2(2*K/log(2)) >= 1")
    with p.fix("m", "m >= 0", m > VC_BOUND, integers="m"):
        p.have("m >= w")
        p.have(overtakes.at(u="m/w"))
        p.have(not_shattered)
    p.have(vc_from_growth.vc_at_most.at(F=H, b=VC_BOUND))


@theorem(
    "cor-25.3-vc",
    And(
        FiniteVC(H),
        VCdim(H) <= VC_BOUND,
        Implies(K >= 2, And(VC_BOUND <= VC_BOUND_ORDER, VCdim(H) <= VC_BOUND_ITERATED)),
    ),
    [*NETWORK, W_IS],
    "K",
    functions=SYMBOLS,
    title="The VC dimension of a threshold network is of order w log K",
    source=f"{ABERNETHY}, Theorem 25.3, the exercise",
)
def cor_25_3(p: Proof) -> None:
    p.have(sizes)
    p.have("w >= 1")
    with p.assume("K >= 2"):
        p.have(VC_BOUND <= VC_BOUND_ORDER)
        p.have("log2(e*K) >= 1 and log2(2*e*K*log2(e*K)) >= 1")
        with p.fix("m", "m >= 0", m > VC_BOUND_ITERATED, integers="m"):
            p.have("m >= w")
            p.have(overtakes_sooner.at(u="m/w", r="e*K"))
            p.have(not_shattered)
        p.have(vc_from_growth.vc_at_most.at(F=H, b=VC_BOUND_ITERATED))
        p.have(And(VC_BOUND <= VC_BOUND_ORDER, VCdim(H) <= VC_BOUND_ITERATED))
    p.have(vc_bound)


@theorem(
    "rem-25.3",
    And(w >= K, VCdim(H) <= VC_BOUND.subs(K, w), Implies(w >= 2, VCdim(H) <= VC_BOUND_ORDER.subs(K, w))),
    [*NETWORK, W_IS],
    "K",
    functions=SYMBOLS,
    title="In the number of weights alone, the VC dimension is of order w log w",
    source=f"{ABERNETHY}, after Theorem 25.3",
)
def rem_25_3(p: Proof) -> None:
    p.have(sizes)
    p.have(VC_BOUND.subs(K, w) >= VC_BOUND)
    with p.assume(w >= 2):
        p.have(VC_BOUND.subs(K, w) <= VC_BOUND_ORDER.subs(K, w))
    p.have(vc_bound)
