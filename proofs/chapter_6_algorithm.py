"""Chapter 6 of Franck Iutzeler, *Performance of (deep) learning models*: the formulas of backpropagation.

Here the formulas are checked a second way: for each of two architectures, the kernel differentiates the output itself.
The files on gradients and on partial derivatives prove them for all architectures.

In a formula, w2_i_j is entry (i, j) of W_2, a2_i is sigma(g_(2,i)), and d2_i is sigma'(g_(2,i)).
"""

from math import prod

from sympy import Add, Rational, count_ops, expand

import symlearn as sl
from symlearn.networks import Architecture, Network, backprop, certify_backprop, mean_square_loss
from symlearn.theory.classes import IUTZELER

SOURCE = f"{IUTZELER}, chapter 6"

# A step h in one parameter moves the output at sample i from f(i) to f(i) + h*g(i) + r(i). That g(i) is its derivative
# means that r(i) is o(h). Then so is epsilon, and so is the bound below.

before = sl.define("before", "Sum((f(i) - Y(i))**2, (i, 1, n))/n", functions="f, Y")
after = sl.define("after", "Sum((f(i) + h*g(i) + r(i) - Y(i))**2, (i, 1, n))/n", functions="f, g, r, Y")


@sl.theorem(
    "rem-6-loss-one-sample",
    "-(2*B*epsilon + (abs(h)*G + epsilon)**2) <= 2*u*r + (h*g + r)**2 <= 2*B*epsilon + (abs(h)*G + epsilon)**2",
    given=["abs(r) <= epsilon", "abs(g) <= G", "abs(u) <= B"],
)
def one_sample(p):
    p.have("abs(h*g + r) <= abs(h)*G + epsilon")
    p.have("(h*g + r)**2 <= (abs(h)*G + epsilon)**2")
    p.have("-B*epsilon <= u*r <= B*epsilon")


@sl.theorem(
    "rem-6-loss",
    "abs(after - before - h*2/n*Sum((f(i) - Y(i))*g(i), (i, 1, n))) <= 2*B*epsilon + (abs(h)*G + epsilon)**2",
    given=[
        "n >= 1",
        "ForAll(i, Int(i) and 1 <= i <= n -> abs(r(i)) <= epsilon and abs(g(i)) <= G and abs(f(i) - Y(i)) <= B)",
    ],
    integers="n",
    functions=[before, after],
    title="The derivative of the mean square loss, term by term",
    source=SOURCE,
)
def gradient_of_the_loss(p):
    p.let("rest(i)", "2*(f(i) - Y(i))*r(i) + (h*g(i) + r(i))**2")
    p.let("bound", "2*B*epsilon + (abs(h)*G + epsilon)**2")
    with p.each("i", 1, "n"):
        p.have(one_sample.at(u="f(i) - Y(i)", g="g(i)", r="r(i)"))
    p.have("-n*bound <= Sum(rest(i), (i, 1, n)) <= n*bound", by=sl.under("Sum"))
    p.have("Sum(rest(i), (i, 1, n)) == n*after - n*before - 2*h*Sum((f(i) - Y(i))*g(i), (i, 1, n))", by=sl.under("Sum"))


@sl.checked("rem-6-loss-example", title="The gradient of the loss on two samples")
def two_samples():
    network, inputs, labels = Network([2, 2, 1], "square"), [(1, 2), (Rational(1, 2), 0)], [3, -1]
    of_loss, of_outputs = mean_square_loss(network, inputs, labels), [backprop(network, x) for x in inputs]
    for name, slope in of_loss.partials.items():
        assert expand(slope - sum((f.output - y) * f[name] for f, y in zip(of_outputs, labels, strict=True))) == 0
    return "With n = 2, the formula gives all 8 partial derivatives, as polynomials in the parameters."


@sl.checked(
    "rem-6-cost",
    title="What it costs",
    source=SOURCE,
    text="The whole gradient takes a fixed number of operations for each parameter. Written out, the output has one"
    " term for each of its d*N_1*...*N_c paths.",
)
def cost():
    for widths in ([2, 3, 1], [3, 4, 4, 1], [2, 3, 3, 3, 1]):
        network = Network(widths, "sigma")
        steps, partials = backprop(network).shared()
        assert count_ops([value for _, value in steps] + list(partials.values())) <= 6 * network.architecture.W
        linear = Network(Architecture.layered(widths, "none"), "identity")
        assert len(Add.make_args(expand(linear()))) == prod(widths)
    return "For three architectures with up to 54 paths, both passes take at most 6 operations a parameter."


def proves(formulas):
    """`formulas(N, c)` gives some partial derivatives of a network with c hidden layers and the widths N."""
    for N in ([2, 3, 1], [2, 2, 2, 2, 1]):
        if claimed := formulas(N, len(N) - 2):
            assert certify_backprop(N, "sigma", only=list(claimed), formulas=claimed)
    return "Proved for the widths 2-3-1 and 2-2-2-2-1, wherever it applies."


def units(N, k):
    return range(1, N[k] + 1)


@sl.checked(
    "lemma-6.1-instances",
    title="The last hidden layer, in two architectures",
    source=f"{IUTZELER}, Lemma 6.1",
    text="The gradient of f in g_c is eta_c, with the entries sigma'(g_(c,i))*v_i.",
)
def last_layer():
    # To move the bias b_k,i is to move g_k,i alone.
    return proves(lambda N, c: {f"b{c}_{i}": f"d{c}_{i}*v_{i}" for i in units(N, c)})


@sl.checked(
    "lemma-6.2-instances",
    title="One layer back, in two architectures",
    source=f"{IUTZELER}, Lemma 6.2",
    text="For k < c, the gradient of f in g_k is eta_k = eta_(k+1) W_(k+1) diag(sigma'(g_k)).",
)
def one_layer_back():
    def eta(N, k, j):
        return " + ".join(f"eta{k + 1}_{i}*w{k + 1}_{i}_{j}*d{k}_{j}" for i in units(N, k + 1))

    return proves(lambda N, c: {f"b{k}_{j}": eta(N, k, j) for k in range(1, c) for j in units(N, k)})


def four_formulas(N, c):
    formulas = {f"v_{i}": f"a{c}_{i}" for i in units(N, c)}
    for k in range(1, c + 1):
        for i in units(N, k):
            formulas[f"b{k}_{i}"] = f"eta{k}_{i}"
            for j in units(N, k - 1):
                formulas[f"w{k}_{i}_{j}"] = f"eta{k}_{i}*" + (f"a{k - 1}_{j}" if k >= 2 else f"x_{j}")
    assert set(formulas) == set(Network(N).parameters)
    return formulas


@sl.checked(
    "prop-6.3-instances",
    title="The four formulas, in two architectures",
    source=f"{IUTZELER}, Proposition 6.3",
    text="The formulas (6.1) to (6.4) give every partial derivative of f.",
)
def every_parameter():
    return proves(four_formulas)
