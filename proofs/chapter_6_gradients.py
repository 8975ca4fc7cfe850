"""Chapter 6 of Franck Iutzeler, *Performance of (deep) learning models*: the gradient in each layer.

A network has c hidden layers of widths N(l), and a fixed input. A move z changes layer k, and the later layers follow.
Then g(z, l, i) is the value of unit i of layer l before its activation, and f(z) is the output.
The move o changes nothing.
"""

import chapter_6_calculus as calculus
from chapter_6_calculus import SIZE, big_o, differentiable, each, little_o, size, within

import symlearn as sl
from symlearn.theory.classes import IUTZELER

f = sl.function("f", "object -> real")
g = sl.function("g", "object, real, real -> real", latex="g^{(#2)}_{#3}(#1)")
W = sl.function("W", "real, real, real -> real", latex="W^{(#1)}_{#2,#3}")
b = sl.function("b", "real, real -> real", latex="b^{(#1)}_{#2}")
eta = sl.function("eta", "real, real -> real", latex=r"\eta^{(#1)}_{#2}")
SYMBOLS = [g, f, W, b, eta, "N, v", size, differentiable]


def units(layers, formula):
    """For each unit i of each of these layers l."""
    return f"ForAll(l, ForAll(i, Int(l) and Int(i) and {layers} and 1 <= i <= N(l) -> {formula}))"


WIDTHS = "ForAll(l, Int(N(l)) and N(l) >= 1)"
LAYER = "g(z, l, i) == Sum(W(l, i, j)*sigma(g(z, l - 1, j)), (j, 1, N(l - 1))) + b(l, i)"
FORWARD = {"layer": f"ForAll(z, {units('k < l <= c', LAYER)})"}
OUTPUT = {"output": "ForAll(z, f(z) == Sum(v(i)*sigma(g(z, c, i)), (i, 1, N(c))))"}
SMOOTH = {"smooth": units("1 <= l <= c", "Differentiable(g(o, l, i))")}
LAST = {"last": each("i", "N(c)", "eta(c, i) == slope(g(o, c, i))*v(i)")}
BACK = {
    "back": units("1 <= l < c", "eta(l, i) == Sum(eta(l + 1, m)*W(l + 1, m, i), (m, 1, N(l + 1)))*slope(g(o, l, i))")
}

moved = sl.define("moved(z, l, i)", "g(z, l, i) - g(o, l, i)", functions=g, latex=r"\Delta^{(#2)}_{#3}(#1)")
linear = sl.define("linear(z, l)", "Sum(eta(l, i)*moved(z, l, i), (i, 1, N(l)))", functions=[eta, moved, "N"])


def near(layer):
    return each("i", f"N({layer})", big_o(f"moved(z, {layer}, i)"))


@sl.theorem(
    "lemma-6.2-layer",
    "moved(z, l, i) == Sum(W(l, i, j)*(sigma(g(z, l - 1, j)) - sigma(g(o, l - 1, j))), (j, 1, N(l - 1)))",
    given=[WIDTHS, FORWARD, "k < l <= c", "1 <= i <= N(l)"],
    integers="k, c, l, i",
    functions=[*SYMBOLS, moved],
    title="How a layer follows the one before",
)
def follows(p):
    p.let("weighted(z)", "Sum(W(l, i, j)*sigma(g(z, l - 1, j)), (j, 1, N(l - 1)))")
    (
        p.chain("moved(z, l, i)")
        .eq("weighted(z) - weighted(o)", by=[p.given["layer"].at(z="z"), p.given["layer"].at(z="o")])
        .eq("Sum(W(l, i, j)*(sigma(g(z, l - 1, j)) - sigma(g(o, l - 1, j))), (j, 1, N(l - 1)))", by=sl.under("Sum"))
    )


@sl.theorem(
    "lemma-6.2-bounded",
    big_o("moved(z, n, q)"),
    given=[SIZE, WIDTHS, FORWARD, SMOOTH, {"near": near("k")}, "1 <= k", "k <= n <= c", "1 <= q <= N(n)"],
    integers="k, c, n, q",
    functions=[*SYMBOLS, moved],
    title="If layer k moves by O(z), so does each later layer",
)
def stays_near(p):
    hypothesis = p.induct("n", "k", varying="q")
    with p.case("n == k"):
        p.have("N(n) == N(k)")
        p.obtain("K, delta", p.given["near"].at(i="q"))
        with p.fix("z", "size(z) < delta"):
            p.have("abs(moved(z, k, q)) <= K*size(z)")
            p.have("abs(moved(z, n, q)) <= K*size(z)")
        p.conclude(witness=["K", "delta"])
    with p.each("j", 1, "N(n - 1)"):
        p.have(hypothesis.at(n="n - 1", q="j"))
        p.have(calculus.bounded_activation.at({"y(z)": "g(z, n - 1, j)"}, s="g(o, n - 1, j)"), by="smooth")
    values = {"r(z, j)": "sigma(g(z, n - 1, j)) - sigma(g(o, n - 1, j))", "w(j)": "W(n, q, j)"}
    p.obtain("K, delta", calculus.bounded_sum.at(values, n="N(n - 1)"))
    with p.fix("z", "size(z) < delta"):
        p.have(follows.at(l="n", i="q"))
        p.have("abs(moved(z, n, q)) <= K*size(z)")
    p.conclude(witness=["K", "delta"])


@sl.theorem(
    "lemma-6.1-expansion",
    within("f(z) - f(o) - linear(z, c)"),
    given=[SIZE, WIDTHS, OUTPUT, SMOOTH, LAST, near("c"), "c >= 1", "epsilon > 0"],
    integers="c",
    functions=[*SYMBOLS, linear],
    title="The output, to first order in the last hidden layer",
)
def last_layer(p):
    p.have("Int(N(c)) and N(c) >= 1")
    values = {"r(z, j)": "g(z, c, j)", "s(j)": "g(o, c, j)", "w(j)": "v(j)"}
    p.obtain("delta", calculus.layer_expansion.at(values, n="N(c)"), by="smooth")
    with p.fix("z", "size(z) < delta"):
        p.have("linear(z, c) == Sum(v(j)*slope(g(o, c, j))*moved(z, c, j), (j, 1, N(c)))", by=sl.under("Sum"))
        p.have(p.given["output"].at(z="z"))
        p.have(p.given["output"].at(z="o"))
        p.have("abs(f(z) - f(o) - linear(z, c)) <= epsilon*size(z)")
    p.conclude(witness="delta")


@sl.theorem(
    "lemma-6.2-step",
    within("linear(z, n + 1) - linear(z, n)"),
    given=[SIZE, WIDTHS, FORWARD, SMOOTH, BACK, near("n"), "1 <= k <= n < c", "epsilon > 0"],
    integers="k, c, n",
    functions=[*SYMBOLS, linear],
    title="One layer back, to first order",
)
def one_layer_back(p):
    p.have("Int(N(n)) and N(n) >= 1 and Int(N(n + 1)) and N(n + 1) >= 1")
    p.let("w(j)", "Sum(eta(n + 1, m)*W(n + 1, m, j), (m, 1, N(n + 1)))")
    values = {"r(z, j)": "g(z, n, j)", "s(j)": "g(o, n, j)", "w(j)": "w(j)"}
    p.obtain("delta", calculus.layer_expansion.at(values, n="N(n)"), by="smooth")
    with p.fix("z", "size(z) < delta"):
        p.let("change(j)", "sigma(g(z, n, j)) - sigma(g(o, n, j))")
        with p.each("i", 1, "N(n + 1)"):
            p.have("moved(z, n + 1, i) == Sum(W(n + 1, i, j)*change(j), (j, 1, N(n)))", by=follows.at(l="n + 1"))
        swap = calculus.associative.at(
            {"u(i)": "eta(n + 1, i)", "W(i, j)": "W(n + 1, i, j)", "y(j)": "change(j)"}, m="N(n + 1)", n="N(n)"
        )
        (
            p.chain("linear(z, n + 1)")
            .eq("Sum(eta(n + 1, i)*Sum(W(n + 1, i, j)*change(j), (j, 1, N(n))), (i, 1, N(n + 1)))", by="sum_eq")
            .eq("Sum(w(j)*change(j), (j, 1, N(n)))", by=swap)
            .eq(
                "Sum(w(j)*sigma(g(z, n, j)), (j, 1, N(n))) - Sum(w(j)*sigma(g(o, n, j)), (j, 1, N(n)))",
                by=sl.under("Sum"),
            )
        )
        p.have("linear(z, n) == Sum(w(j)*slope(g(o, n, j))*moved(z, n, j), (j, 1, N(n)))", by="sum_eq")
        p.have("abs(linear(z, n + 1) - linear(z, n)) <= epsilon*size(z)")
    p.conclude(witness="delta")


NETWORK = [WIDTHS, FORWARD, OUTPUT, SMOOTH, LAST, BACK]


@sl.theorem(
    "lemma-6.2-expansion",
    within("f(z) - f(o) - linear(z, n)"),
    given=[SIZE, *NETWORK, near("k"), "1 <= k", "k <= n and n + later == c", "later >= 0", "epsilon > 0"],
    integers="k, c, n, later",
    functions=[*SYMBOLS, linear],
    title="The output, to first order in any layer from k on",
)
def any_layer(p):
    hypothesis = p.induct("later", varying="n, epsilon")
    with p.case("later == 0"):
        with p.each("q", 1, "N(c)"):
            p.have(stays_near.at(n="c"))
        p.obtain("delta", last_layer)
        p.have("n == c")
        with p.fix("z", "size(z) < delta"):
            p.have("abs(f(z) - f(o) - linear(z, c)) <= epsilon*size(z)")
            p.have("abs(f(z) - f(o) - linear(z, n)) <= epsilon*size(z)")
        p.conclude(witness="delta")
    p.obtain("d1", hypothesis.at(later="later - 1", n="n + 1", epsilon="epsilon/2"))
    with p.each("q", 1, "N(n)"):
        p.have(stays_near)
    p.obtain("d2", one_layer_back.at(epsilon="epsilon/2"))
    with p.fix("z", "size(z) < min(d1, d2)"):
        p.have("abs(f(z) - f(o) - linear(z, n + 1)) <= epsilon/2*size(z)")
        p.have("abs(f(z) - f(o) - linear(z, n)) <= epsilon*size(z)")
    p.conclude(witness="min(d1, d2)")


def added_to(layer):
    """The move z is a vector that is added to this layer, and size is any norm that bounds its entries."""
    return {
        "norm": SIZE,
        "entries": f"ForAll(z, {each('i', f'N({layer})', 'abs(At(z, i)) <= size(z)')})",
        "added": f"ForAll(z, {each('i', f'N({layer})', f'g(z, {layer}, i) == g(o, {layer}, i) + At(z, i)')})",
    }


def gradient_in(layer):
    return little_o(f"f(z) - f(o) - Sum(eta({layer}, i)*At(z, i), (i, 1, N({layer})))")


def from_expansion(p, layer, expansion):
    with p.each("i", 1, f"N({layer})"):
        with p.fix("z"):
            p.have(f"moved(z, {layer}, i) == At(z, i)", by=p.given["added"].at(z="z"))
            p.chain(f"abs(moved(z, {layer}, i))").eq("abs(At(z, i))", by=sl.under("arguments")).le("size(z)")
        p.have(calculus.at_most_a_multiple.at({"y(z)": f"moved(z, {layer}, i)"}, C=1))
    with p.fix("epsilon", "epsilon > 0"):
        p.obtain("delta", expansion)
        p.let("product(z)", f"Sum(eta({layer}, i)*At(z, i), (i, 1, N({layer})))")
        with p.fix("z", "size(z) < delta"):
            p.have(f"linear(z, {layer}) == product(z)", by="sum_eq")
            p.have("abs(f(z) - f(o) - product(z)) <= epsilon*size(z)")
        p.have(within("f(z) - f(o) - product(z)"), witness="delta")


@sl.theorem(
    "lemma-6.1",
    gradient_in("c"),
    given=["c >= 1", WIDTHS, added_to("c"), OUTPUT, SMOOTH, LAST],
    integers="c",
    functions=[*SYMBOLS, linear],
    title="The gradient of the output in the last hidden layer",
    source=f"{IUTZELER}, Lemma 6.1",
)
def last_gradient(p):
    from_expansion(p, "c", last_layer)


@sl.theorem(
    "lemma-6.2",
    gradient_in("k"),
    given=["1 <= k <= c", added_to("k"), *NETWORK],
    integers="k, c",
    functions=[*SYMBOLS, linear],
    title="The gradient of the output in any hidden layer",
    source=f"{IUTZELER}, Lemma 6.2",
)
def gradient(p):
    from_expansion(p, "k", any_layer.at(n="k", later="c - k"))
