"""Chapter 6 of Franck Iutzeler, *Performance of (deep) learning models*: every partial derivative.

The parameters W, b and v move with t, and the whole forward pass follows them: g(t, l, i) is the value of unit i of
layer l before its activation, and f(t) is the output at the input x. The backward pass eta is taken at t = 0.
"""

import chapter_6_calculus as calculus
import chapter_6_gradients as gradients
from chapter_6_calculus import big_o, differentiable, each, little_o, within
from chapter_6_gradients import WIDTHS, eta, units

import symlearn as sl
from symlearn.theory.classes import IUTZELER

g = sl.function("g", "real, real, real -> real", latex="g^{(#2)}_{#3}(#1)")
a = sl.function("a", "real, real, real -> real", latex="a^{(#2)}_{#3}(#1)")
W = sl.function("W", "real, real, real, real -> real", latex="W^{(#2)}_{#3,#4}(#1)")
b = sl.function("b", "real, real, real -> real", latex="b^{(#2)}_{#3}(#1)")
v = sl.function("v", "real, real -> real", latex="v_{#2}(#1)")
has_slope = sl.define("HasSlope(D)", little_o("f(t) - f(0) - D*t", "t", "abs(t)"), functions="f", latex="f'(0) = #1")
SYMBOLS = [W, b, v, g, a, eta, "N, x", differentiable, has_slope]

LAYER = "g(t, l, i) == Sum(W(t, l, i, j)*a(t, l - 1, j), (j, 1, N(l - 1))) + b(t, l, i)"
FORWARD = {
    "input": f"ForAll(t, {each('j', 'N(0)', 'a(t, 0, j) == x(j)')})",
    "layer": f"ForAll(t, {units('1 <= l <= c', LAYER)})",
    "activation": f"ForAll(t, {units('1 <= l <= c', 'a(t, l, i) == sigma(g(t, l, i))')})",
}
OUTPUT = {"output": "ForAll(t, f(t) == Sum(v(t, i)*sigma(g(t, c, i)), (i, 1, N(c))))"}
BACKWARD = {
    "smooth": units("1 <= l <= c", "Differentiable(g(0, l, i))"),
    "last": each("i", "N(c)", "eta(c, i) == slope(g(0, c, i))*v(0, i)"),
    "back": units(
        "1 <= l < c", "eta(l, i) == Sum(eta(l + 1, m)*W(0, l + 1, m, i), (m, 1, N(l + 1)))*slope(g(0, l, i))"
    ),
}
NETWORK = [WIDTHS, FORWARD, OUTPUT, BACKWARD]


def moving(weights="", biases="", last=""):
    """What is added to each parameter at time t."""
    return {
        "weights": f"ForAll(t, ForAll(l, ForAll(m, ForAll(n, W(t, l, m, n) == W(0, l, m, n){weights}))))",
        "biases": f"ForAll(t, ForAll(l, ForAll(m, b(t, l, m) == b(0, l, m){biases})))",
        "last_weights": f"ForAll(t, ForAll(m, v(t, m) == v(0, m){last}))",
    }


MOVING = moving(
    " + If(l == k and m == i and n == j, alpha*t, 0)",
    " + If(l == k and m == i, beta*t, 0)",
    " + If(m == q, gamma*t, 0)",
)
HIDDEN = {name: MOVING[name] for name in ("weights", "biases")}
UNIT = "1 <= k <= c and 1 <= i <= N(k)"
PLACES = [UNIT, "1 <= j <= N(k - 1)", "1 <= q <= N(c)"]
SPEED = "alpha*a(0, k - 1, j) + beta"


@sl.theorem(
    "prop-6.3-before",
    "a(t, s, u) == a(0, s, u)",
    given=[WIDTHS, FORWARD, HIDDEN, "0 <= s < k", "k <= c", "1 <= u <= N(s)"],
    integers="c, k, s, u",
    functions=SYMBOLS,
    title="The layers before k stand still",
)
def before(p):
    hypothesis = p.induct("s", varying="u")
    with p.case("s == 0"):
        p.have("N(s) == N(0)")
        p.chain("a(t, s, u)").eq("a(t, 0, u)").eq("x(u)").eq("a(0, 0, u)").eq("a(0, s, u)")
    p.let("weighted(t)", "Sum(W(t, s, u, n)*a(t, s - 1, n), (n, 1, N(s - 1)))")
    with p.each("n", 1, "N(s - 1)") as termwise:
        p.have(hypothesis.at(s="s - 1", u="n"))
        p.have("W(t, s, u, n) == W(0, s, u, n)", by=p.given["weights"].at(t="t"))
        p.have("W(t, s, u, n)*a(t, s - 1, n) == W(0, s, u, n)*a(0, s - 1, n)")
    p.have("weighted(t) == weighted(0)", by=["sum_eq", termwise])
    p.have("b(t, s, u) == b(0, s, u)", by=p.given["biases"].at(t="t"))
    p.have("g(t, s, u) == g(0, s, u)", by=[p.given["layer"].at(t=t, l="s", i="u") for t in ("t", 0)])
    p.chain("a(t, s, u)").eq("sigma(g(t, s, u))").eq("sigma(g(0, s, u))").eq("a(0, s, u)")


@sl.theorem(
    "prop-6.3-layer",
    "g(t, k, u) == g(0, k, u) + If(u == i, D*t, 0)",
    given=[WIDTHS, FORWARD, HIDDEN, f"D == {SPEED}", "1 <= k <= c", "1 <= j <= N(k - 1)", "1 <= u <= N(k)"],
    integers="c, k, j, u",
    functions=SYMBOLS,
    title="In layer k, unit i alone moves",
)
def one_unit(p):
    p.let("term(t, n)", "W(t, k, u, n)*a(t, k - 1, n)")
    p.let("push", "If(u == i, alpha*t, 0)")
    p.let("extra(n)", "push*a(0, k - 1, n)")
    with p.each("n", 1, "N(k - 1)"), p.show("term(t, n) == term(0, n) + If(n == j, extra(n), 0)"):
        p.have(before.at(s="k - 1", u="n"))
        with p.case("n == j"):
            p.have("W(t, k, u, n) == W(0, k, u, n) + push", by=p.given["weights"].at(t="t"))
        p.have("W(t, k, u, n) == W(0, k, u, n)", by=p.given["weights"].at(t="t"))
    terms = {"w(n)": "term(t, n)", "u(n)": "term(0, n)", "y(n)": "extra(n)"}
    p.have(calculus.one_term_changed.at(terms, i="j", n="N(k - 1)"))
    p.have("b(t, k, u) == b(0, k, u) + If(u == i, beta*t, 0)", by=p.given["biases"].at(t="t"))
    p.have(p.given["layer"].at(t="t", l="k", i="u"))
    p.have(p.given["layer"].at(t=0, l="k", i="u"))
    with p.case("u == i"):
        p.have("push == alpha*t")
    p.have("push == 0")


@sl.theorem(
    "prop-6.3-after",
    "g(t, s, u) == Sum(W(0, s, u, n)*sigma(g(t, s - 1, n)), (n, 1, N(s - 1))) + b(0, s, u)",
    given=[WIDTHS, FORWARD, HIDDEN, "1 <= k < s <= c", "1 <= u <= N(s)"],
    integers="c, k, s, u",
    functions=SYMBOLS,
    title="The layers after k keep their parameters",
)
def after(p):
    with p.each("n", 1, "N(s - 1)") as termwise:
        p.have("W(t, s, u, n) == W(0, s, u, n)", by=p.given["weights"].at(t="t"))
        p.have("W(t, s, u, n)*a(t, s - 1, n) == W(0, s, u, n)*sigma(g(t, s - 1, n))")
    p.have("b(t, s, u) == b(0, s, u)", by=p.given["biases"].at(t="t"))
    (
        p.chain("g(t, s, u)")
        .eq("Sum(W(t, s, u, n)*a(t, s - 1, n), (n, 1, N(s - 1))) + b(0, s, u)", by="layer")
        .eq("Sum(W(0, s, u, n)*sigma(g(t, s - 1, n)), (n, 1, N(s - 1))) + b(0, s, u)", by=["sum_eq", termwise])
    )


# What these three say makes t a move of Lemma 6.2. The output is held(t) if v stands still.

ONE_UNIT = {
    "moves": f"ForAll(t, {each('u', 'N(k)', 'g(t, k, u) == g(0, k, u) + If(u == i, D*t, 0)')})",
    "follow": "ForAll(t, "
    + units("k < l <= c", "g(t, l, i) == Sum(W(0, l, i, j)*sigma(g(t, l - 1, j)), (j, 1, N(l - 1))) + b(0, l, i)")
    + ")",
}
HELD = "Sum(v(0, m)*sigma(g(t, c, m)), (m, 1, N(c)))"
SIZE = {"size(t)": "abs(t)"}
AS_A_MOVE = SIZE | {"W(l, m, n)": "W(0, l, m, n)", "b(l, m)": "b(0, l, m)", "o": 0}


@sl.theorem(
    "prop-6.3-near",
    big_o("g(t, k, u) - g(0, k, u)", "t", "abs(t)"),
    given=[{"moves": ONE_UNIT["moves"]}, "1 <= u <= N(k)"],
    integers="u",
    functions=SYMBOLS,
    title="Layer k moves by O(t)",
)
def near(p):
    with p.fix("t"):
        p.have("abs(g(t, k, u) - g(0, k, u)) <= abs(D)*abs(t)", by=p.given["moves"].at(t="t"))
    p.have(calculus.at_most_a_multiple.at(SIZE | {"y(t)": "g(t, k, u) - g(0, k, u)"}, C="abs(D)"))


@sl.theorem(
    "prop-6.3-hidden",
    within("held(t) - held(0) - eta(k, i)*D*t", "t", "abs(t)"),
    given=[WIDTHS, ONE_UNIT, f"ForAll(t, held(t) == {HELD})", BACKWARD, UNIT, "epsilon > 0"],
    integers="c, k, i",
    functions=[*SYMBOLS, "held"],
    title="What the hidden unit adds to the output",
)
def hidden(p):
    with p.each("u", 1, "N(k)"):
        p.have(near)
    values = AS_A_MOVE | {"f(t)": "held(t)", "v(m)": "v(0, m)"}
    p.obtain("delta", gradients.any_layer.at(values, n="k", later="c - k"), by="smooth")
    with p.fix("t", "abs(t) < delta"):
        p.let("term(u)", "eta(k, u)*(g(t, k, u) - g(0, k, u))")
        with p.each("u", 1, "N(k)"), p.show("term(u) == 0 + If(u == i, eta(k, u)*D*t, 0)"):
            p.have(p.given["moves"].at(t="t"))
        terms = {"w(u)": "term(u)", "u(m)": 0, "y(u)": "eta(k, u)*D*t"}
        p.have(calculus.one_term_changed.at(terms, n="N(k)"))
        p.have("Sum(0, (u, 1, N(k))) == 0", by="sum_constant")
        p.have("Sum(term(u), (u, 1, N(k))) == eta(k, i)*D*t")
        (
            p.chain("abs(held(t) - held(0) - eta(k, i)*D*t)")
            .eq("abs(held(t) - held(0) - Sum(term(u), (u, 1, N(k))))", by=sl.under("arguments"))
            .le("epsilon*abs(t)")
        )
    p.conclude(witness="delta")


small_product = sl.theorem(
    "small-product",
    "abs(gamma*t*u) <= epsilon*abs(t)",
    given=["abs(u) <= K*abs(t)", "abs(t) < d", "K > 0", "abs(gamma)*K*d <= epsilon"],
)
CROSS = "gamma*t*(sigma(g(t, c, q)) - sigma(g(0, c, q)))"


@sl.theorem(
    "prop-6.3-cross",
    within(CROSS, "t", "abs(t)"),
    given=[WIDTHS, ONE_UNIT, {"smooth": BACKWARD["smooth"]}, "1 <= k <= c", "1 <= q <= N(c)", "epsilon > 0"],
    integers="c, k, q",
    functions=SYMBOLS,
    title="The move of v meets that of the last layer only in second order",
)
def second_order(p):
    with p.each("u", 1, "N(k)"):
        p.have(near)
    p.have(gradients.stays_near.at(AS_A_MOVE, n="c"), by="smooth")
    p.obtain("K, d1", calculus.bounded_activation.at(SIZE | {"y(t)": "g(t, c, q)"}, s="g(0, c, q)"), by="smooth")
    p.obtain("d2", "Exists(d2, d2 > 0 and abs(gamma)*K*d2 <= epsilon)", witness="epsilon/((abs(gamma) + 1)*K)")
    with p.fix("t", "abs(t) < min(d1, d2)"):
        p.have(small_product.at(u="sigma(g(t, c, q)) - sigma(g(0, c, q))", d="d2"))
    p.conclude(witness="min(d1, d2)")


@sl.theorem(
    "prop-6.3-output",
    f"f(t) == {HELD} + gamma*t*sigma(g(t, c, q))",
    given=[WIDTHS, OUTPUT, {"moves": MOVING["last_weights"]}, "1 <= q <= N(c)"],
    integers="q",
    functions=SYMBOLS,
    title="What v adds to the output",
)
def output(p):
    p.let("top(m)", "sigma(g(t, c, m))")
    with p.each("m", 1, "N(c)"):
        p.have("v(t, m)*top(m) == v(0, m)*top(m) + If(m == q, gamma*t*top(m), 0)", by=p.given["moves"].at(t="t"))
    terms = {"w(m)": "v(t, m)*top(m)", "u(m)": "v(0, m)*top(m)", "y(m)": "gamma*t*top(m)"}
    p.have(calculus.one_term_changed.at(terms, i="q", n="N(c)"))
    p.conclude(by="output")


@sl.theorem(
    "prop-6.3-slope",
    "HasSlope(E)",
    given=[
        *NETWORK,
        MOVING,
        *PLACES,
        f"D == {SPEED}",
        "E == eta(k, i)*D + gamma*sigma(g(0, c, q))",
    ],
    integers="c, k, i, j, q",
    functions=SYMBOLS,
    title="The two parts together",
)
def together(p):
    with p.fix("t"), p.each("u", 1, "N(k)"):
        p.have(one_unit)
    with p.fix("t"), p.fix("s, u", "k < s <= c", "1 <= u <= N(s)", integers="s, u"):
        p.have(after)
    p.let("held(t)", HELD)
    parts = {"y(t)": "f(t) - f(0) - E*t", "y1(t)": "held(t) - held(0) - eta(k, i)*D*t", "y2(t)": CROSS}
    with p.fix("t"):
        p.have("{} == {} + {}".format(*parts.values()), by=[output.at(t="t"), output.at(t=0)])
    with p.fix("epsilon", "epsilon > 0"):
        p.have(hidden.at({"held(t)": "held(t)"}, epsilon="epsilon/2"))
        p.have(second_order.at(epsilon="epsilon/2"))
        p.have(calculus.two_halves.at(SIZE | parts))


def by_speeds(p, slope, alpha=0, beta=0, gamma=0, **places):
    with p.fix("epsilon", "epsilon > 0"):
        p.have(together.at(places, E=slope, alpha=alpha, beta=beta, gamma=gamma))


SLOPE = f"eta(k, i)*({SPEED}) + gamma*sigma(g(0, c, q))"


@sl.theorem(
    "prop-6.3",
    f"HasSlope({SLOPE})",
    given=[*NETWORK, MOVING, *PLACES],
    integers="c, k, i, j, q",
    functions=SYMBOLS,
    title="The derivative along any weight, bias and entry of v, at three speeds",
    source=f"{IUTZELER}, Proposition 6.3",
)
def backpropagation(p):
    by_speeds(p, SLOPE, "alpha", "beta", "gamma", D=SPEED)


@sl.theorem(
    "eq-6.1",
    "HasSlope(sigma(g(0, c, q)))",
    given=[*NETWORK, moving(last=" + If(m == q, t, 0)"), "c >= 1", "1 <= q <= N(c)"],
    integers="c, q",
    functions=SYMBOLS,
    title="The derivative in an entry of v",
    source=f"{IUTZELER}, (6.1)",
)
def in_v(p):
    by_speeds(p, "sigma(g(0, c, q))", gamma=1, D=0, k="c", i="q", j=1)


@sl.theorem(
    "eq-6.2",
    "HasSlope(eta(k, i))",
    given=[*NETWORK, moving(biases=" + If(l == k and m == i, t, 0)"), UNIT],
    integers="c, k, i",
    functions=SYMBOLS,
    title="The derivative in a bias",
    source=f"{IUTZELER}, (6.2)",
)
def in_a_bias(p):
    by_speeds(p, "eta(k, i)", beta=1, D=1, j=1, q=1)


@sl.theorem(
    "eq-6.3",
    "HasSlope(eta(k, i)*sigma(g(0, k - 1, j)))",
    given=[*NETWORK, moving(" + If(l == k and m == i and n == j, t, 0)"), "k >= 2", UNIT, "1 <= j <= N(k - 1)"],
    integers="c, k, i, j",
    functions=SYMBOLS,
    title="The derivative in a weight of a later layer",
    source=f"{IUTZELER}, (6.3)",
)
def in_a_later_weight(p):
    by_speeds(p, "eta(k, i)*sigma(g(0, k - 1, j))", alpha=1, D="sigma(g(0, k - 1, j))", q=1)


@sl.theorem(
    "eq-6.4",
    "HasSlope(eta(1, i)*x(j))",
    given=[*NETWORK, moving(" + If(l == 1 and m == i and n == j, t, 0)"), "c >= 1", "1 <= i <= N(1)", "1 <= j <= N(0)"],
    integers="c, i, j",
    functions=SYMBOLS,
    title="The derivative in a weight of the first layer",
    source=f"{IUTZELER}, (6.4)",
)
def in_a_first_weight(p):
    by_speeds(p, "eta(1, i)*x(j)", alpha=1, D="x(j)", k=1, q=1)
