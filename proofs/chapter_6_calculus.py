"""Chapter 6 of Franck Iutzeler, *Performance of (deep) learning models*: first-order expansions.

The notes argue by Taylor expansions in a small move z. Here size(z) is its norm, and O and o are written out.
"""

import symlearn as sl

size = sl.function("size", "object -> real", latex=r"\lVert #1 \rVert")
SIZE = "ForAll(z, size(z) >= 0)"


def within(term, z="z", size="size(z)", factor="epsilon"):
    """For z small enough, the term is at most this factor times the size of z."""
    return f"Exists(delta, delta > 0 and ForAll({z}, {size} < delta -> abs({term}) <= {factor}*{size}))"


def big_o(term, z="z", size="size(z)"):
    bound = f"ForAll({z}, {size} < delta -> abs({term}) <= K*{size})"
    return f"Exists(K, Exists(delta, K > 0 and delta > 0 and {bound}))"


def little_o(term, z="z", size="size(z)"):
    return f"ForAll(epsilon, epsilon > 0 -> {within(term, z, size)})"


def each(index, count, formula):
    return f"ForAll({index}, Int({index}) and 1 <= {index} <= {count} -> {formula})"


r = sl.function("r", "object, real -> real")


@sl.theorem(
    "sum-of-small-terms",
    within("Sum(w(i)*r(z, i), (i, 1, n))"),
    given=[SIZE, "epsilon > 0", "n >= 0", {"small": each("i", "n", little_o("r(z, i)"))}],
    integers="n",
    functions=[size, r, "w"],
    title="A linear combination of terms o(z) is o(z)",
)
def small_sum(p):
    hypothesis = p.induct("n", varying="epsilon")
    p.let("S(z, m)", "Sum(w(i)*r(z, i), (i, 1, m))")
    with p.case("n == 0"):
        p.conclude(by="sum_empty", witness=1)
    p.obtain("d1", hypothesis.at(n="n - 1", epsilon="epsilon/2"))
    p.obtain("d2", p.given["small"].at(i="n", epsilon="epsilon/(2*abs(w(n)) + 1)"))
    with p.fix("z", "size(z) < min(d1, d2)"):
        p.have("S(z, n) == S(z, n - 1) + w(n)*r(z, n)", by="sum_last")
        p.have("abs(r(z, n)) <= epsilon/(2*abs(w(n)) + 1)*size(z)")
        p.have("abs(w(n)*r(z, n)) <= epsilon/2*size(z)")
        p.have("abs(S(z, n)) <= epsilon*size(z)")
    p.conclude(witness="min(d1, d2)")


@sl.theorem(
    "sum-of-bounded-terms",
    big_o("Sum(w(i)*r(z, i), (i, 1, n))"),
    given=[SIZE, "n >= 0", {"bounded": each("i", "n", big_o("r(z, i)"))}],
    integers="n",
    functions=[size, r, "w"],
    title="A linear combination of terms O(z) is O(z)",
)
def bounded_sum(p):
    hypothesis = p.induct("n")
    p.let("S(z, m)", "Sum(w(i)*r(z, i), (i, 1, m))")
    with p.case("n == 0"):
        p.conclude(by="sum_empty", witness=[1, 1])
    p.obtain("K1, d1", hypothesis.at(n="n - 1"))
    p.obtain("K2, d2", p.given["bounded"].at(i="n"))
    with p.fix("z", "size(z) < min(d1, d2)"):
        p.have("S(z, n) == S(z, n - 1) + w(n)*r(z, n)", by="sum_last")
        p.have("abs(w(n)*r(z, n)) <= abs(w(n))*K2*size(z)")
        p.have("abs(S(z, n)) <= (K1 + abs(w(n))*K2)*size(z)")
    p.conclude(witness=["K1 + abs(w(n))*K2", "min(d1, d2)"])


y = sl.function("y", "object -> real")


@sl.theorem(
    "multiple-is-bounded",
    big_o("y(z)"),
    given=[SIZE, "C >= 0", "ForAll(z, abs(y(z)) <= C*size(z))"],
    functions=[size, y],
    title="What is at most a multiple of z is O(z)",
)
def at_most_a_multiple(p):
    p.conclude(witness=["C + 1", 1])


@sl.theorem(
    "sum-of-two-small-terms",
    within("y(z)"),
    given=[
        "ForAll(z, y(z) == y1(z) + y2(z))",
        {"first": within("y1(z)", factor="(epsilon/2)"), "second": within("y2(z)", factor="(epsilon/2)")},
    ],
    functions=[size, y, dict.fromkeys(["y1", "y2"], "object -> real")],
    title="Two errors of half the size",
)
def two_halves(p):
    p.obtain("d1", p.given["first"])
    p.obtain("d2", p.given["second"])
    p.conclude(witness="min(d1, d2)")


sigma, slope = sl.function("sigma"), sl.function("slope", latex=r"\sigma'(#1)")
differentiable = sl.define(
    "Differentiable(s)",
    little_o("sigma(u) - sigma(s) - slope(s)*(u - s)", "u", "abs(u - s)"),
    functions=[sigma, slope],
)
MOVED = {"differentiable": "Differentiable(s)", "near": big_o("y(z) - s")}


@sl.theorem(
    "activation-expanded",
    within("sigma(y(z)) - sigma(s) - slope(s)*(y(z) - s)"),
    given=[SIZE, "epsilon > 0", MOVED],
    functions=[size, y, differentiable],
    title="The chain rule in one variable",
)
def expansion(p):
    p.obtain("K, d1", p.given["near"])
    p.obtain("d2", p.given["differentiable"].at(epsilon="epsilon/K"))
    with p.fix("z", "size(z) < min(d1, d2/K)"):
        p.chain("abs(y(z) - s)").le("K*size(z)").lt("d2")
        p.chain("abs(sigma(y(z)) - sigma(s) - slope(s)*(y(z) - s))").le("epsilon/K*abs(y(z) - s)").le("epsilon*size(z)")
    p.conclude(witness="min(d1, d2/K)")


@sl.theorem(
    "activation-bounded",
    big_o("sigma(y(z)) - sigma(s)"),
    given=[SIZE, MOVED],
    functions=[size, y, differentiable],
    title="An activation moves by O(z) if its argument does",
)
def bounded_activation(p):
    p.obtain("K1, d1", p.given["near"])
    p.obtain("d2", expansion.at(epsilon=1))
    with p.fix("z", "size(z) < min(d1, d2)"):
        p.have("abs(slope(s)*(y(z) - s)) <= abs(slope(s))*K1*size(z)")
        p.have("abs(sigma(y(z)) - sigma(s)) <= (1 + abs(slope(s))*K1)*size(z)")
    p.conclude(witness=["1 + abs(slope(s))*K1", "min(d1, d2)"])


@sl.theorem(
    "layer-expanded",
    within("total(z) - Sum(w(j)*sigma(s(j)), (j, 1, n)) - Sum(w(j)*slope(s(j))*(r(z, j) - s(j)), (j, 1, n))"),
    given=[
        SIZE,
        "epsilon > 0",
        "n >= 1",
        each("j", "n", "Differentiable(s(j))"),
        each("j", "n", big_o("r(z, j) - s(j)")),
    ],
    integers="n",
    functions=[
        size,
        differentiable,
        "s",
        sl.define("total(z)", "Sum(w(j)*sigma(r(z, j)), (j, 1, n))", functions=[sigma, r, "w"]),
    ],
    title="The expansion of a weighted sum of activations",
)
def layer_expansion(p):
    p.let("rest(z, j)", "sigma(r(z, j)) - sigma(s(j)) - slope(s(j))*(r(z, j) - s(j))")
    with p.each("j", 1, "n"), p.fix("tolerance", "tolerance > 0"):
        p.have(expansion.at({"y(z)": "r(z, j)"}, s="s(j)", epsilon="tolerance"))
    p.obtain("delta", small_sum.at({"r(z, j)": "rest(z, j)"}))
    with p.fix("z", "size(z) < delta"):
        p.let(
            "error", "total(z) - Sum(w(j)*sigma(s(j)), (j, 1, n)) - Sum(w(j)*slope(s(j))*(r(z, j) - s(j)), (j, 1, n))"
        )
        p.have("error == Sum(w(j)*rest(z, j), (j, 1, n))", by=sl.under("Sum"))
        p.have("abs(error) <= epsilon*size(z)")
    p.conclude(witness="delta")


@sl.theorem(
    "row-times-matrix",
    "Sum(u(i)*Sum(W(i, j)*y(j), (j, 1, n)), (i, 1, m)) == Sum(Sum(u(i)*W(i, j), (i, 1, m))*y(j), (j, 1, n))",
    given=["m >= 0", "n >= 1"],
    integers="m, n",
    functions=["u, y", {"W": "real, real -> real"}],
    title="u (W y) = (u W) y",
)
def associative(p):
    hypothesis = p.induct("m")
    p.let("uW(m, j)", "Sum(u(i)*W(i, j), (i, 1, m))")
    p.let("Wy(i)", "Sum(W(i, j)*y(j), (j, 1, n))")
    with p.case("m == 0"):
        p.have("Sum(uW(m, j)*y(j), (j, 1, n)) == 0", by=[sl.under("Sum"), "sum_empty"])
        p.conclude(by="sum_empty")
    (
        p.chain("Sum(u(i)*Wy(i), (i, 1, m))")
        .eq("Sum(u(i)*Wy(i), (i, 1, m - 1)) + u(m)*Wy(m)", by="sum_last")
        .eq("Sum(uW(m - 1, j)*y(j), (j, 1, n)) + u(m)*Wy(m)", by=hypothesis.at(m="m - 1"))
        .eq("Sum(uW(m, j)*y(j), (j, 1, n))", by=[sl.under("Sum"), "sum_last"])
    )


@sl.theorem(
    "one-term-changed",
    "Sum(w(m), (m, 1, n)) == Sum(u(m), (m, 1, n)) + y(i)",
    given=["1 <= i <= n", {"changed": each("m", "n", "w(m) == u(m) + If(m == i, y(m), 0)")}],
    integers="i, n",
    functions="u, w, y",
    title="A sum in which one term changes",
)
def one_term_changed(p):
    hypothesis = p.induct("n", 1)
    p.have("Sum(u(m), (m, 1, n)) == Sum(u(m), (m, 1, n - 1)) + u(n)", by="sum_last")
    p.have("Sum(w(m), (m, 1, n)) == Sum(w(m), (m, 1, n - 1)) + w(n)", by="sum_last")
    with p.case("i < n"):
        p.have(hypothesis.at(n="n - 1"))
        p.have("w(n) == u(n)", by="changed")
    p.have("n == i")
    p.have("Sum(w(m), (m, 1, n - 1)) == Sum(u(m), (m, 1, n - 1))", by="sum_eq")
    p.chain("w(n)").eq("u(n) + y(n)", by="changed").eq("u(n) + y(i)")
