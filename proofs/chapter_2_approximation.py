"""Chapter 2 of Franck Iutzeler, *Performance of (deep) learning models*: Cybenko's theorem.

The theorems of functional analysis are cited, and the computations between them are proved.
Q is the cube [0, 1]^d, for one d. No other chapter rests on this one.
"""

import symlearn as sl
from symlearn.theory.classes import IUTZELER

# Sigmoidal(s) says that the activation s is continuous, with the limits 0 and 1 at minus and plus
# infinity. shallow(s, N) is the class of its networks with N units, value(g, x) is g at x, and distance is that
# of the sup norm on Q. P is the law of the input.

SHALLOW = {
    "Sigmoidal": "object -> bool",
    "Continuous": "object -> bool",
    "shallow": "object, real -> object",
    "distance": "object, object -> real",
    "value": "object, object -> real",
}

cybenko = sl.cite(
    "thm-2.1",
    "Exists(N, Int(N) and N >= 1 and Exists(g, Member(g, shallow(s, N)) and distance(g, f) <= epsilon))",
    f"Cybenko (1989), as stated in {IUTZELER}, Theorem 2.1",
    given=["Sigmoidal(s)", "Continuous(f)", "epsilon > 0"],
    functions=SHALLOW,
    title="Shallow networks are dense in the continuous functions",
)

sl.theorem(
    "thm-2.1-example",
    "abs(2*sigma(3*x - 3) - sigma(0)/5 - x**2) <= 1/10",
    given="0 <= x <= 1",
    functions=sl.define("sigma(t)", "1/(1 + exp(-t))"),
    title="Two sigmoid units are within 1/10 of the square",
)

zero_network = sl.cite(
    "shallow-zero",
    "Exists(g, Member(g, shallow(s, N)))",
    f"{IUTZELER}, after Theorem 2.1",
    given="N >= 1",
    integers="N",
    functions=SHALLOW,
    title="There is a network of each width",
)

padding = sl.cite(
    "shallow-padding",
    "Member(g, shallow(s, N))",
    f"{IUTZELER}, after Theorem 2.1",
    given=["N >= 2", "Member(g, shallow(s, N - 1))"],
    integers="N",
    functions=SHALLOW,
    title="One more unit with the output weight 0 changes nothing",
)


@sl.theorem(
    "rem-2.1-zero-weight",
    "Sum(v(i)*unit(i), (i, 1, N + 1)) == Sum(v(i)*unit(i), (i, 1, N))",
    given=["N >= 1", "v(N + 1) == 0"],
    integers="N",
    functions="v, unit",
    title="The computation behind that citation",
)
def zero_weight(p):
    p.conclude(by="sum_last")


sup_norm = sl.cite(
    "shallow-distance",
    "Measurable(value(g, x), x) and Measurable(value(f, x), x)"
    " and ForAll(x, abs(value(g, x) - value(f, x)) <= distance(g, f))",
    f"{IUTZELER}, Theorem 2.1",
    given=["Sigmoidal(s)", "Continuous(f)", "Member(g, shallow(s, N))"],
    functions=SHALLOW,
    title="Continuous functions are measurable, and differ by at most their distance",
)

square_error = sl.define("square_error(g)", "Expect((value(g, x) - value(f, x))**2, (x, P))", functions=SHALLOW)
best = sl.define("best(N)", "Inf(distance(g, f), (g, shallow(s, N)))", functions=SHALLOW)
best_square = sl.define("best_square(N)", "Inf(square_error(g), (g, shallow(s, N)))", functions=[SHALLOW, square_error])
WIDTHS = {"integers": "N, K", "functions": [SHALLOW, square_error, best, best_square]}
TARGET = ["Sigmoidal(s)", "Continuous(f)"]


@sl.theorem("rem-2.1-wider", "Member(g, shallow(s, K))", ["Member(g, shallow(s, N))", "1 <= N <= K"], **WIDTHS)
def wider(p):
    hypothesis = p.induct("K", "N")
    with p.case("K == N"):
        p.conclude()
    p.have(hypothesis.at(K="K - 1"))
    p.have(padding.at(N="K"))


@sl.theorem(
    "rem-2.1-square",
    "distance(g, f) >= 0 and 0 <= square_error(g) <= distance(g, f)**2",
    given=[*TARGET, "Member(g, shallow(s, N))"],
    functions=WIDTHS["functions"],
    title="The mean square error is at most the square of the uniform error",
)
def mean_square(p):
    p.have(sup_norm)
    with p.fix("x"):
        p.have("abs((value(g, x) - value(f, x))**2) <= distance(g, f)**2")
    p.have("Exists(c, ForAll(x, abs((value(g, x) - value(f, x))**2) <= c))", witness="distance(g, f)**2")
    p.have("Integrable((value(g, x) - value(f, x))**2, (x, P))", by="integrable_bounded")
    p.have("distance(g, f) >= abs(value(g, P) - value(f, P))")
    p.have("square_error(g) <= distance(g, f)**2", by=sl.under("Expect"))
    p.have("0 <= square_error(g)", by=sl.under("Expect"))


@sl.theorem(
    "rem-2.1-best",
    "best(K) <= distance(h, f) and best_square(K) <= square_error(h)",
    given=[*TARGET, "Member(h, shallow(s, N))", "1 <= N <= K"],
    title="The best network of a width does as well as any narrower one",
    **WIDTHS,
)
def at_least_as_good(p):
    p.have(wider.at(g="h"))
    p.have("Exists(g, Member(g, shallow(s, K)))", witness="h")
    with p.fix("g", "Member(g, shallow(s, K))"):
        p.have(mean_square.at(N="K"))
    p.have("best(K) <= distance(h, f)", by=sl.law("inf_below").at(a="h"))
    p.have("best_square(K) <= square_error(h)", by=sl.law("inf_below").at(a="h"))


@sl.theorem(
    "rem-2.1-nested",
    "best(K) <= best(N) and best_square(K) <= best_square(N) and Exists(M, ForAll(W, Int(W) and W >= M"
    " -> best(W) <= epsilon and best_square(W) <= epsilon**2))",
    given=[*TARGET, "1 <= N <= K", "epsilon > 0"],
    title="As the width grows, the best uniform error and the best mean square error fall to 0",
    source=f"{IUTZELER}, after Theorem 2.1",
    **WIDTHS,
)
def nested(p):
    for width in ("N", "K"):
        p.have(zero_network.at(N=width))
        with p.fix("g", f"Member(g, shallow(s, {width}))"):
            p.have(mean_square.at(N=width))
        for least in ("best", "best_square"):
            p.have(f"{least}({width}) >= 0", by="inf_greatest")
    with p.fix("h", "Member(h, shallow(s, N))"):
        p.have(at_least_as_good)
    p.have("best(K) <= best(N)", by="inf_greatest")
    p.have("best_square(K) <= best_square(N)", by="inf_greatest")
    p.obtain("M", cybenko)
    p.obtain("h", "Exists(g, Member(g, shallow(s, M)) and distance(g, f) <= epsilon)")
    p.have(mean_square.at(g="h", N="M"))
    with p.fix("W", "W >= M", integers="W"):
        p.have(at_least_as_good.at(N="M", K="W"))
        p.have("best(W) <= epsilon and best_square(W) <= epsilon**2")
    p.conclude(witness="M")


sl.cite(
    "rem-2.2",
    source=f"{IUTZELER}, Remark 2.2",
    title="Only the last step is about networks",
    text="The next two theorems hold for any linear subspace of C(Q) in place of the shallow networks.",
)

sl.cite(
    "thm-2.3",
    source=f"The Hahn-Banach theorem, as stated in {IUTZELER}, Theorem 2.3",
    title="A functional that separates",
    text="The shallow networks form a linear subspace of C(Q). If f_0 lies outside its closure, some continuous linear"
    " functional is 1 at f_0 and 0 on every network.",
)

sl.cite(
    "thm-2.4",
    source=f"The Riesz representation theorem, as stated in {IUTZELER}, Theorem 2.4",
    title="A functional is a measure",
    text="A continuous linear functional on C(Q) integrates against a complex Borel measure mu of finite total"
    " variation, and d mu = h d|mu| for some h of modulus 1.",
)

sl.cite(
    "lemma-2-discriminatory",
    source=f"{IUTZELER}, section 2.3, by dominated convergence and the uniqueness of the Fourier transform",
    title="No measure but 0 annihilates every unit",
    text="Let sigma be as in Theorem 2.1. If sigma(<w, x> + b) has integral 0 against mu for all w and b, then mu"
    " vanishes on each half-space and each hyperplane, and so mu = 0. Its three computations follow.",
)


@sl.theorem(
    "lemma-2-limits",
    "abs(sigma(r*t + phi) - If(t > 0, 1, If(t < 0, 0, sigma(phi)))) <= epsilon",
    given={
        "limits": "ForAll(u, abs(u) > A -> abs(sigma(u) - If(u > 0, 1, 0)) <= epsilon)",
        "sizes": "A >= 0 and epsilon > 0",
        "steep": "t == 0 or r*abs(t) > A + abs(phi)",
    },
    functions="sigma",
    title="A steep unit tends to 1 on a half-space, to 0 on the other, and to sigma(phi) between",
    source=f"{IUTZELER}, section 2.3",
)
def steep_units(p):
    p.note("Here t is <w, x> + b, and r is the steepness.")
    with p.case("t == 0"):
        p.have("sigma(r*t + phi) == sigma(phi)")
    for side, far in [("t > 0", "r*t + phi > A"), ("t < 0", "r*t + phi < -A")]:
        with p.case(side):
            p.have(far)
            p.have(p.given["limits"].at(u="r*t + phi"))


sl.theorem(
    "lemma-2-system",
    "half_space == 0 and hyperplane == 0",
    given=["half_space + s_1*hyperplane == 0", "half_space + s_2*hyperplane == 0", "s_1 != s_2"],
    title="Two values of the activation give both measures, in their real and in their imaginary parts",
    source=f"{IUTZELER}, section 2.3",
)


chord = sl.theorem("lemma-2-chord", "(cos(t) - cos(s))**2 + (sin(t) - sin(s))**2 == 2 - 2*cos(t - s)")
arc = sl.theorem("lemma-2-arc", "2 - 2*cos(u) <= u**2")


@sl.theorem(
    "lemma-2-staircase",
    "(cos(t) - cos(s))**2 + (sin(t) - sin(s))**2 <= (norm/k)**2",
    given=["norm > 0", "k >= 1", "s == (ceiling(t*k/norm) - 1)*norm/k"],
    integers="k",
    title="A staircase with steps of length norm/k is that close to exp(i*t)",
    source=f"{IUTZELER}, section 2.3",
)
def staircase(p):
    step = p.have("0 <= t - s <= norm/k")
    (
        p.chain("(cos(t) - cos(s))**2 + (sin(t) - sin(s))**2")
        .eq("2 - 2*cos(t - s)", by=chord)
        .le("(t - s)**2", by=arc.at(u="t - s"))
        .le("(norm/k)**2", by=step)
    )
