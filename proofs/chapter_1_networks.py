"""Chapter 1 of Franck Iutzeler, *Performance of (deep) learning models*: what a neural network is."""

from sympy import Max, Rational, exp

import symlearn as sl
from symlearn.networks import Network
from symlearn.theory.classes import IUTZELER

SOURCE = f"{IUTZELER}, section 1.3"


@sl.checked(
    "def-shallow",
    title="Networks with one hidden layer",
    source=SOURCE,
    text="A shallow network maps x to the sum of v_i*sigma(<w_i, x> + b_i) over N units. It has no output bias.",
)
def shallow_networks():
    w, b, v, x = [[1, -2], [3, 1], [0, 4]], [1, -4, -1], [2, -1, 5], [Rational(1, 2), Rational(3, 4)]
    activations = {
        "identity": lambda t: t,
        "threshold": lambda t: 1 if t >= 0 else 0,
        "sigmoid": lambda t: exp(t) / (1 + exp(t)),
        "relu": lambda t: Max(0, t),
    }
    for name, sigma in activations.items():
        by_hand = sum(v[i] * sigma(w[i][0] * x[0] + w[i][1] * x[1] + b[i]) for i in range(3))
        assert (Network.layered([w], [b], v, name)(x) - by_hand).together().as_numer_denom()[0].expand() == 0
    return "A network of three units has that value, with each of the four activations of the notes."


sl.theorem(
    "ex-abs",
    "relu(x) + relu(-x) == abs(x)",
    functions=sl.define("relu(t)", "max(0, t)"),
    title="Two ReLU units give the absolute value",
    source=SOURCE,
)


@sl.checked(
    "eq-1.1",
    title="Networks with several hidden layers",
    source=f"{IUTZELER}, (1.1)",
    text="From a_0 = x, layer k computes g_k = W_k a_(k-1) + b_k and a_k = sigma(g_k). After c layers the output is"
    " f = <v, a_c>, and the classifier is sgn(f).",
)
def deep_networks():
    weights, biases, v = [[[1, -1], [0, 1], [2, -2]], [[1, 1, -1], [2, 1, -1]]], [[0, 1, -1], [0, 1]], [2, -1]
    network = Network.layered(weights, biases, v, "relu")
    for x in [(Rational(i, 2), Rational(j, 2)) for i in range(3) for j in range(3)]:
        a = x
        for W, b in zip(weights, biases, strict=True):
            a = [max(0, inner(row, a) + bias) for row, bias in zip(W, b, strict=True)]
        assert network(x) == inner(v, a)
        assert network.classify(x) == (1 if inner(v, a) >= 0 else 0)
    return "A ReLU network of widths 2, 3, 2 follows this recursion at nine points of the square."


def inner(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))
