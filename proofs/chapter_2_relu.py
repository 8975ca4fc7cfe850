"""Theorem 2.7 of Franck Iutzeler, *Performance of (deep) learning models*: approximation by ReLU networks.

The notes build a step function, which no ReLU network is. Here the cube Q is cut into M^d cells, and the network takes
the largest of the cones f(c) + eta - L*|x - c|_1 over their centres c, where eta = L*d/(2*M).

After the hidden layer l + 1 there remain r(l) numbers value(l, j), each an affine function of that layer's units.
"""

from itertools import product

from sympy import Rational

import symlearn as sl
from symlearn.networks.constructions import relu_approximation
from symlearn.theory import means
from symlearn.theory.classes import IUTZELER

relu = sl.define("relu(u)", "max(0, u)")

sl.theorem(
    "thm-2.7-units",
    "abs(x - t) == 2*relu(x - t) - relu(x) + t and max(a, b) == relu(a - b) + relu(b) - relu(-b)",
    given="x >= 0",
    functions=relu,
    title="A distance takes two units, and a maximum three",
)

power_at_most = sl.theorem("thm-2.7-power", "a**q <= b**(q - 1)*a", given=["0 <= a <= b", "q >= 1"])
root_at_most = sl.theorem("thm-2.7-root", "a**(1/q) <= b", given=["0 <= a <= b**(q - 1)*b", "b >= 0", "q >= 1"])


@sl.theorem(
    "thm-2.7-norms",
    "Sum(abs(u(i))**q, (i, 1, d))**(1/q) <= length and Max(abs(u(i)), (i, 1, d)) <= length",
    given=["q >= 1", "d >= 1"],
    integers="d",
    functions=["u", sl.define("length", "Sum(abs(u(i)), (i, 1, d))", functions="u")],
    title="No l_q norm exceeds the l_1 norm, so a Lipschitz constant for one of them serves for that",
)
def norms(p):
    with p.each("j", 1, "d") as within:
        p.have(means.term_at_most_sum.at({"f(i)": "abs(u(i))"}, K="d"))
    p.have("0 <= abs(u(1)) <= length", by=within.at(j=1))
    with p.each("j", 1, "d"):
        p.have("abs(u(j)) <= length", by=within)
        p.have(power_at_most.at(a="abs(u(j))", b="length"))
    p.let("powers", "Sum(abs(u(i))**q, (i, 1, d))")
    p.have("powers <= length**(q - 1)*length", by=sl.under("Sum"))
    p.chain("powers").ge("Sum(0, (i, 1, d))", by="sum_le").eq(0, by="sum_constant")
    p.have(root_at_most.at(a="powers", b="length"))
    p.have("Max(abs(u(i)), (i, 1, d)) <= length", by=["max_least", within])


# The cells are numbered in base M: digit s of n says which of the M intervals holds the coordinate d - s.

digit = sl.function("digit", "real, real -> real")
DIGITS = {
    "last_digit": "ForAll(n, Int(n) -> digit(n, 0) == n - M*floor(n/M))",
    "other_digits": "ForAll(n, ForAll(s, Int(n) and Int(s) and s >= 1 -> digit(n, s) == digit(floor(n/M), s - 1)))",
}

remainder = sl.theorem("remainder", "0 <= n - M*floor(n/M) <= M - 1", given="M >= 1", integers="M, n")
quotient = sl.theorem("quotient", "floor((M*q + k)/M) == q", given="0 <= k <= M - 1", integers="M, q")


@sl.theorem(
    "thm-2.7-digit",
    "Int(digit(n, s)) and 0 <= digit(n, s) <= M - 1",
    given=[DIGITS, "M >= 1", "s >= 0"],
    integers="M, n, s",
    functions=digit,
    title="A digit is one of M values",
)
def one_digit(p):
    hypothesis = p.induct("s", 0, varying="n")
    with p.case("s == 0"):
        p.chain("digit(n, s)").eq("digit(n, 0)").eq("n - M*floor(n/M)", by="last_digit")
        p.have(remainder)
    p.have(p.given["other_digits"])
    p.have(hypothesis.at(s="s - 1", n="floor(n/M)"))


@sl.theorem(
    "thm-2.7-cells",
    "Exists(n, Int(n) and 0 <= n <= M**d - 1 and ForAll(i, Int(i) and 1 <= i <= d -> digit(n, d - i) == k(i)))",
    given=[
        DIGITS,
        "M >= 1",
        "d >= 0",
        {"cell": "ForAll(i, Int(i) and 1 <= i <= d -> Int(k(i)) and 0 <= k(i) <= M - 1)"},
    ],
    integers="M, d",
    functions=[digit, "k"],
    title="Every cell has a number",
)
def every_cell(p):
    hypothesis = p.induct("d", 0)
    with p.case("d == 0"):
        p.conclude(witness=0)
    p.obtain("q", hypothesis.at(d="d - 1"))
    p.have(p.given["cell"].at(i="d"))
    p.let("n", "M*q + k(d)")
    p.have("0 <= n <= M**d - 1")
    p.have(quotient.at(k="k(d)"))
    with p.each("i", 1, "d"), p.show("digit(n, d - i) == k(i)"):
        with p.case("i == d"):
            p.chain("digit(n, d - i)").eq("digit(n, 0)").eq("k(d)", by="last_digit").eq("k(i)")
        p.chain("digit(n, d - i)").eq("digit(floor(n/M), d - 1 - i)", by="other_digits").eq("digit(q, d - 1 - i)").eq(
            "k(i)"
        )
    p.conclude(witness="n")


nearest_tick = sl.theorem(
    "thm-2.7-nearest",
    "abs(x - (2*max(1, ceiling(M*x)) - 1)/(2*M)) <= 1/(2*M) and max(1, ceiling(M*x)) <= M",
    given=["0 <= x <= 1", "M >= 1"],
    integers="M",
    title="Each coordinate is within 1/(2*M) of the middle of one of M intervals",
)

away = sl.define("away(j)", "Sum(abs(x(i) - c(j, i)), (i, 1, d))", functions=["x", {"c": "real, real -> real"}])


@sl.theorem(
    "thm-2.7-error",
    "abs(Max(f(j) + L*d/(2*M) - L*away(j), (j, 1, C)) - y) <= L*d/(2*M) < epsilon",
    given={
        "sizes": "L >= 0 and d >= 1 and epsilon > 0 and M == floor(L*d/(2*epsilon)) + 1",
        "lipschitz": "ForAll(j, Int(j) and 1 <= j <= C -> abs(f(j) - y) <= L*away(j))",
        "cell": "1 <= k <= C",
        "nearest": "ForAll(i, Int(i) and 1 <= i <= d -> abs(x(i) - c(k, i)) <= 1/(2*M))",
    },
    integers="d, M, C, k",
    functions=[away, "f"],
    title="The error of the largest cone",
    source=f"{IUTZELER}, Theorem 2.7",
)
def largest_cone(p):
    p.note(
        "The function has the value y at x, and f(j) at the centre c(j, .). The centre of the cell of x is number k."
    )
    p.have("M > L*d/(2*epsilon) >= 0")
    p.let("eta", "L*d/(2*M)")
    p.have("eta < epsilon")
    p.let("cone(j)", "f(j) + eta - L*away(j)")
    with p.each("j", 1, "C") as none_too_high:
        p.have("cone(j) <= y + eta", by="lipschitz")
    p.have("Max(cone(j), (j, 1, C)) <= y + eta", by=["max_least", none_too_high])
    p.chain("away(k)").le("Sum(1/(2*M), (i, 1, d))", by=["sum_le", "nearest"]).eq("d/(2*M)", by="sum_constant")
    p.have("L*away(k) <= eta")
    p.have(sl.law("max_above").at({"f(j)": "cone(j)"}, a=1, b="C", c="k"))
    p.have("cone(k) >= y - eta", by=p.given["lipschitz"].at(j="k"))


# A layer pairs off r(j) values, at three units a pair, and carries an odd one along with two.

ROUNDS = {"counts": "ForAll(j, Int(r(j)))", "halved": "ForAll(j, Int(j) and j >= 1 -> r(j) == ceiling(r(j - 1)/2))"}
units = sl.define("units(j)", "3*(r(j - 1) - r(j)) + 2*(2*r(j) - r(j - 1))", functions="r")


@sl.theorem(
    "thm-2.7-rounds",
    "r(J) >= 1 and (r(J) - 1)*2**J < C and Sum(units(j), (j, 1, J)) <= 3*(C - r(J)) + 2*J",
    given=["r(0) == C", ROUNDS, "C >= 1", "J >= 0"],
    integers="C, J",
    functions=units,
    title="What is left after J rounds, and what they cost",
)
def rounds(p):
    hypothesis = p.induct("J", 0)
    with p.case("J == 0"):
        p.have("r(J) == C")
        p.conclude(by="sum_empty")
    p.have(hypothesis.at(J="J - 1"))
    p.have(p.given["halved"].at(j="J"))
    p.have("Int(r(J)) and Int(r(J - 1))")
    p.have("r(J - 1) <= 2*r(J) <= r(J - 1) + 1")
    p.chain("r(J)").eq("ceiling(r(J - 1)/2)").ge(1)
    p.chain("(r(J) - 1)*2**J").le("(r(J - 1) - 1)*2**(J - 1)").lt("C")
    p.have("Sum(units(j), (j, 1, J)) == Sum(units(j), (j, 1, J - 1)) + units(J)", by="sum_last")


@sl.theorem(
    "thm-2.7-count",
    "r(J) == 1 and d*(M + 1) + Sum(units(j), (j, 1, J)) <= d*(M + 1) + 3*(M**d - 1) + 2*J",
    given=["r(0) == M**d", ROUNDS, "M >= 1", "d >= 1", "J == ceiling(d*log2(M))"],
    integers="M, d, J",
    functions=units,
    title="One value is left after J layers, and the hidden units are that few",
    source=f"{IUTZELER}, Theorem 2.7",
)
def size(p):
    p.have("J >= d*log2(M) >= 0")
    p.have("1 <= M**d <= 2**J")
    p.have(rounds.at(C="M**d"))
    p.chain("r(J) - 1").eq("(r(J) - 1)*2**J/2**J").lt("M**d/2**J").le(1)
    p.have("r(J) == 1")


@sl.theorem(
    "thm-2.7-round",
    "Max(w(j), (j, 1, m)) == Max(u(j), (j, 1, n))",
    given={
        "sizes": "n >= 1 and m == ceiling(n/2)",
        "wired": "ForAll(j, Int(j) and 1 <= j <= m -> w(j) == relu(u(2*j - 1)) - relu(-u(2*j - 1))"
        " + If(2*j <= n, relu(u(2*j) - u(2*j - 1)), 0))",
    },
    integers="m, n",
    functions=[relu, "u, w"],
    title="One layer keeps the largest value",
)
def one_round(p):
    p.have("n <= 2*m <= n + 1 and m >= 1")
    p.let("before", "Max(u(j), (j, 1, n))")
    p.let("after", "Max(w(j), (j, 1, m))")
    wired, below_before = p.given["wired"], sl.law("max_above").at({"f(j)": "u(j)"}, a=1, b="n")
    with p.each("j", 1, "m") as none_is_new, p.show("w(j) <= before"):
        with p.case("2*j <= n"):
            p.chain("w(j)").eq("max(u(2*j - 1), u(2*j))", by=wired).le(
                "before", by=[below_before.at(c="2*j - 1"), below_before.at(c="2*j")]
            )
        p.chain("w(j)").eq("u(2*j - 1)", by=wired).le("before", by=below_before.at(c="2*j - 1"))
    p.have("after <= before", by=["max_least", none_is_new])
    with p.each("i", 1, "n") as none_is_lost, p.show("u(i) <= after"):
        p.obtain("j", "Exists(j, Int(j) and i <= 2*j <= i + 1)", witness="ceiling(i/2)")
        p.have("1 <= j <= m")
        p.have(sl.law("max_above").at({"f(j)": "w(j)"}, a=1, b="m", c="j"))
        with p.case("i == 2*j"):
            p.chain("u(i)").eq("u(2*j)").le("w(j)", by=wired)
        p.have("i == 2*j - 1")
        p.chain("u(i)").eq("u(2*j - 1)").le("w(j)", by=wired)
    p.have("before <= after", by=["max_least", none_is_lost])


value = sl.function("value", "real, real -> real")
first, second = "value(l - 1, 2*j - 1)", "value(l - 1, 2*j)"
LATER_LAYERS = (
    f"ForAll(l, ForAll(j, Int(l) and Int(j) and 1 <= l <= J and 1 <= j <= r(l) -> value(l, j) == relu({first})"
    f" - relu(-{first}) + If(2*j <= r(l - 1), relu({second} - {first}), 0)))"
)


@sl.theorem(
    "thm-2.7-tree",
    "r(n) >= 1 and Max(value(n, j), (j, 1, r(n))) == Max(value(0, j), (j, 1, r(0)))",
    given=[ROUNDS, LATER_LAYERS, "r(0) >= 1", "0 <= n <= J"],
    integers="n, J",
    functions=[relu, value, "r"],
    title="So do n layers",
)
def tree(p):
    hypothesis = p.induct("n", 0)
    p.have("Int(r(0)) and Int(r(n)) and Int(r(n - 1))")
    with p.case("n == 0"):
        p.have("r(n) == r(0)")
    p.have(hypothesis.at(n="n - 1"))
    p.chain("r(n)").eq("ceiling(r(n - 1)/2)", by="halved").ge(1)
    p.have(one_round.at({"u(j)": "value(n - 1, j)", "w(j)": "value(n, j)"}, m="r(n)", n="r(n - 1)"))


@sl.theorem("largest-of-one", "Max(u(j), (j, 1, n)) == u(1)", given="n == 1", integers="n", functions="u")
def only_one(p):
    with p.each("j", 1, "n") as same:
        p.have("j == 1")
        p.have("u(j) <= u(1)")
    p.have("Max(u(j), (j, 1, n)) <= u(1)", by=["max_least", same])
    p.have(sl.law("max_above").at({"f(j)": "u(j)"}, a=1, b="n", c=1))


f, centre = sl.function("f", "object -> real"), sl.function("centre", "real -> object")
in_cube = sl.define("InCube(u)", "ForAll(i, Int(i) and 1 <= i <= d -> 0 <= At(u, i) <= 1)")
apart = sl.define("apart(u, w)", "Sum(abs(At(u, i) - At(w, i)), (i, 1, d))")
gap = sl.define("gap(s, t)", "2*relu(s - t) - relu(s) + t", functions=relu)
CENTRES = {
    "centres": "ForAll(j, ForAll(i, Int(j) and Int(i) and 1 <= j <= M**d and 1 <= i <= d"
    " -> At(centre(j), i) == (2*digit(j - 1, d - i) + 1)/(2*M)))"
}


@sl.theorem(
    "thm-2.7-inside",
    "0 <= At(centre(j), i) <= 1",
    given=[DIGITS, CENTRES, "M >= 1", "1 <= j <= M**d", "1 <= i <= d"],
    integers="M, d, i, j",
    functions=[centre, digit],
    title="The centres are in the cube",
)
def inside(p):
    p.have(one_digit.at(n="j - 1", s="d - i"))
    p.conclude(by="centres")


@sl.theorem(
    "thm-2.7-centre",
    "Exists(j, Int(j) and 1 <= j <= M**d"
    " and ForAll(i, Int(i) and 1 <= i <= d -> abs(At(x, i) - At(centre(j), i)) <= 1/(2*M)))",
    given=[DIGITS, CENTRES, "InCube(x)", "M >= 1", "d >= 1"],
    integers="M, d",
    functions=[centre, digit, in_cube],
    title="Each point of the cube has a centre near it",
)
def nearest_centre(p):
    p.let("interval(i)", "max(1, ceiling(M*At(x, i)))")
    with p.each("i", 1, "d"):
        p.have(nearest_tick.at(x="At(x, i)"))
        p.have("Int(interval(i)) and 1 <= interval(i) <= M")
    p.obtain("n", every_cell.at({"k(i)": "interval(i) - 1"}))
    with p.each("i", 1, "d"):
        p.have("digit(n, d - i) == interval(i) - 1")
        p.have("At(centre(n + 1), i) == (2*digit(n, d - i) + 1)/(2*M)", by="centres")
        (
            p.chain("abs(At(x, i) - At(centre(n + 1), i))")
            .eq("abs(At(x, i) - (2*interval(i) - 1)/(2*M))", by=sl.under("arguments"))
            .le("1/(2*M)", by=nearest_tick.at(x="At(x, i)"))
        )
    p.conclude(witness="n + 1")


@sl.theorem(
    "thm-2.7",
    "abs(value(J, 1) - f(x)) <= L*d/(2*M) < epsilon and r(J) == 1"
    " and d*(M + 1) + Sum(units(j), (j, 1, J)) <= d*(M + 1) + 3*(M**d - 1) + 2*J",
    given=[
        {
            "lipschitz": "ForAll(u, ForAll(w, InCube(u) and InCube(w) -> abs(f(w) - f(u)) <= L*apart(u, w)))",
        },
        "InCube(x)",
        "L >= 0 and d >= 1 and epsilon > 0",
        "M == floor(L*d/(2*epsilon)) + 1",
        "J == ceiling(d*log2(M))",
        DIGITS,
        CENTRES,
        "r(0) == M**d",
        ROUNDS,
        {
            "first_layer": "ForAll(j, Int(j) and 1 <= j <= M**d"
            " -> value(0, j) == f(centre(j)) + L*d/(2*M) - L*Sum(gap(At(x, i), At(centre(j), i)), (i, 1, d)))",
        },
        LATER_LAYERS,
    ],
    integers="d, M, J",
    functions=[f, centre, value, in_cube, apart, gap, digit, units],
    title="A ReLU network for a Lipschitz function",
    source=f"{IUTZELER}, Theorem 2.7",
)
def relu_network(p):
    p.note("The first layer has the d*(M + 1) units relu(x_i - t), for t = 0 and the M middles. J layers follow.")
    p.have("M >= 1")
    p.have("Int(M**d) and M**d >= 1", by="power_integer")
    p.have("J >= 0")
    p.let("cone(j)", "f(centre(j)) + L*d/(2*M) - L*apart(x, centre(j))")
    p.let("largest", "Max(cone(j), (j, 1, M**d))")
    with p.each("j", 1, "M**d"), p.each("i", 1, "d"):
        p.have(inside)
    p.obtain("k", nearest_centre)
    values = {"f(j)": "f(centre(j))", "x(i)": "At(x, i)", "c(j, i)": "At(centre(j), i)"}
    close = p.have(largest_cone.at(values, y="f(x)", C="M**d"), by="lipschitz")
    p.note("It remains to see that the layers compute this largest cone.")
    with p.each("j", 1, "M**d") as cones:
        p.have("Sum(gap(At(x, i), At(centre(j), i)), (i, 1, d)) == apart(x, centre(j))", by=sl.under("Sum"))
        p.have("value(0, j) == cone(j)", by="first_layer")
    p.have("Max(value(0, j), (j, 1, M**d)) <= largest <= Max(value(0, j), (j, 1, M**d))", by=[sl.under("Max"), cones])
    p.have(size)
    p.have(tree.at(n="J"))
    (
        p.chain("value(J, 1)")
        .eq("Max(value(J, j), (j, 1, r(J)))", by=only_one.at({"u(j)": "value(J, j)"}, n="r(J)"))
        .eq("Max(value(0, j), (j, 1, r(0)))")
        .eq("Max(value(0, j), (j, 1, M**d))")
        .eq("largest")
    )
    p.chain("abs(value(J, 1) - f(x))").eq("abs(largest - f(x))", by=sl.under("arguments")).le("L*d/(2*M)", by=close)


@sl.checked(
    "thm-2.7-built",
    title="The network, built exactly",
    source=f"{IUTZELER}, Theorem 2.7",
)
def relu_networks():
    for f, d, epsilon in [(lambda x: x * (1 - x), 1, Rational(1, 10)), (lambda x, y: x * y, 2, Rational(1, 2))]:
        built = relu_approximation(f, 1, epsilon, d)
        M, shape = built.cells_per_side, built.network.architecture
        J = (M**d - 1).bit_length()
        assert shape.L == J + 2 and sum(shape.widths[1:-1]) <= d * (M + 1) + 3 * (M**d - 1) + 2 * J
        for x in product([Rational(k, 6) for k in range(7)], repeat=d):
            assert abs(built.network(x) - f(*x)) <= built.error < epsilon
    return "Built for x*(1 - x) and for x*y, and evaluated at the multiples of 1/6."
