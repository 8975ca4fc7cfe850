"""Theorem 2.7 of Franck Iutzeler, *Performance of (deep) learning models*: approximation by ReLU networks.

The notes build a step function, which no ReLU network is. Here the cube Q is cut into M^d cells, and the network takes
the largest of the cones f(c) + eta - L*|x - c|_1 over their centres c, where eta = L*d/(2*M).
"""

from itertools import product

from sympy import Rational

import symlearn as sl
from symlearn.networks.constructions import relu_approximation
from symlearn.theory.classes import IUTZELER


@sl.checked(
    "thm-2.7",
    title="A ReLU network for a Lipschitz function",
    source=f"{IUTZELER}, Theorem 2.7",
    text="Let f be L-Lipschitz on Q, M = floor(L*d/(2*epsilon)) + 1 and J = ceiling(d*log2(M)). A ReLU network with"
    " 1 + J hidden layers and at most d*(M + 1) + 3*(M^d - 1) + 2*J hidden units is within L*d/(2*M) < epsilon of f."
    " Its units, its error and its size are proved below, for all d.",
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


sl.theorem(
    "thm-2.7-units",
    "abs(x - t) == 2*relu(x - t) - relu(x) + t and max(a, b) == relu(a - b) + relu(b) - relu(-b)",
    given="x >= 0",
    functions=sl.define("relu(u)", "max(0, u)"),
    title="A distance takes two units, and a maximum three",
)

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
