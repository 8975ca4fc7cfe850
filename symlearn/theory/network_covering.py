"""The covering number of a class of networks with bounded parameters: section 5.3 of Iutzeler's notes, corrected.

Layered(A, L, W) says that A is an architecture of L affine layers, with one output and W parameters. Its layer l has
width(A, l) units, at most n, and layer 0 is the input, a point of cube(A) = [0, 1]^d. The activation sigma(A, t)
follows each layer but the last. networks(A, B) is the class of its choices of parameters in [-B, B].

A network f has weight(f, l, i, j) from unit j to unit i of layer l, and bias(f, l, i); each is 0 where A has none. On
the input x, that unit receives affine(f, x, l, i) and passes on output(f, x, l, i).
"""

from sympy import And, log, symbols

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.symbols import define, function
from ..proof.theorems import theorem
from . import finite_sums
from .classes import IUTZELER
from .covering import COVERING, FiniteN, N, coordinate, covering_counts, covering_least

Layered = function("Layered", "object, real, real -> bool")
width = function("width", "object, real -> real")
sigma = function("sigma", "object, real -> real")
cube = function("cube", "object -> object")
networks = function("networks", "object, real -> object")
parameter_grid = function("parameter_grid", "object, real, real -> object")
weight = function("weight", "object, real, real, real -> real")
bias = function("bias", "object, real, real -> real")
affine = function("affine", "object, object, real, real -> real")
output = function("output", "object, object, real, real -> real")
Close = define(
    "Close(f, g, h)",
    "ForAll(l, ForAll(i, ForAll(j, abs(weight(f, l, i, j) - weight(g, l, i, j)) <= h)))"
    " and ForAll(l, ForAll(i, abs(bias(f, l, i) - bias(g, l, i)) <= h))",
    functions=[weight, bias],
)
SYMBOLS = (*COVERING, coordinate, Layered, width, sigma, cube, networks, parameter_grid, affine, output, Close)

A, B, L, W, eps, n, rho = symbols("A B L W eps n rho")
F = networks(A, B)
LIPSCHITZ = L * (n + 1) * rho ** (L - 1)  # of the function, in its parameters
ENTROPY_BOUND = W * log(1 + B * LIPSCHITZ / eps)

NETWORK = [
    "Layered(A, L, W)",
    "L >= 1",
    "B >= 0",
    {
        "widths": "ForAll(l, Int(l) and 0 <= l <= L -> Int(width(A, l)) and 1 <= width(A, l) <= n)",
        "lipschitz": "ForAll(s, ForAll(t, abs(sigma(A, s) - sigma(A, t)) <= abs(s - t)))",
    },
]
SOURCE = f"{IUTZELER}, section 5.3"
_MEMBER = ["Layered(A, L, W)", "B >= 0", "Member(f, networks(A, B))"]
_GROWTH = ["rho >= 1", "rho >= B*(n + 1) + abs(sigma(A, 0))"]

bounded = cite(
    "networks-class",
    "abs(weight(f, l, i, j)) <= B and abs(bias(f, l, i)) <= B",
    SOURCE,
    given=_MEMBER,
    functions=SYMBOLS,
    title="The definition of the class",
)

inputs = cite(
    "networks-input",
    "output(f, x, l, j) == coordinate(x, j) and 0 <= coordinate(x, j) <= 1",
    f"{IUTZELER}, (1.1)",
    given=[*_MEMBER, "Member(x, cube(A))", "l == 0", "1 <= j <= width(A, l)"],
    integers="j",
    functions=SYMBOLS,
    title="The definition of layer 0",
)

forward = cite(
    "networks-layer",
    "affine(f, x, l, i) == Sum(weight(f, l, i, j)*output(f, x, l - 1, j), (j, 1, width(A, l - 1))) + bias(f, l, i)",
    f"{IUTZELER}, (1.1)",
    given=[*_MEMBER, "Member(x, cube(A))", "1 <= l <= L", "1 <= i <= width(A, l)"],
    integers="l, i",
    functions=SYMBOLS,
    title="The definition of the later layers",
)

activation = cite(
    "networks-activation",
    "output(f, x, l, i) == sigma(A, affine(f, x, l, i))",
    f"{IUTZELER}, (1.1)",
    given=[*_MEMBER, "Member(x, cube(A))", "1 <= l < L", "1 <= i <= width(A, l)"],
    integers="l, i",
    functions=SYMBOLS,
    title="The definition of a hidden unit",
)

distance = cite(
    "networks-distance",
    "Within(f, g, r)",
    SOURCE,
    given=[
        *_MEMBER,
        "Member(g, networks(A, B))",
        "ForAll(x, Member(x, cube(A)) -> abs(affine(f, x, L, 1) - affine(g, x, L, 1)) <= r)",
    ],
    functions=SYMBOLS,
    title="The definition of the sup norm, for two networks",
)

# Cut [-B, B] into M equal intervals. parameter_grid(A, B, M) lists the networks with each parameter at a midpoint.
_IN_GRID = "item(parameter_grid(A, B, M), k)"
grid = cite(
    "networks-grid",
    f"Exists(k, Int(k) and 1 <= k <= M**W and Member({_IN_GRID}, networks(A, B)) and Close(f, {_IN_GRID}, h))",
    SOURCE,
    given=[*_MEMBER, "M >= 1", "B <= M*h"],
    integers="M",
    functions=SYMBOLS,
    title="M values for each of W parameters make M^W networks",
)

_FIRST, _SECOND = "Sum(u(j)*a(j), (j, 1, K))", "Sum(v(j)*b(j), (j, 1, K))"


product_bound = theorem("product-of-sizes", "abs(x*y) <= X*Y", ["abs(x) <= X", "abs(y) <= Y"])


@theorem(
    "unit-perturbed",
    f"abs({_FIRST}) <= n*B*r and abs({_FIRST} - {_SECOND}) <= n*(h*r + B*eta)",
    [
        "1 <= K <= n",
        "B >= 0 and h >= 0 and r >= 0 and eta >= 0",
        "ForAll(j, Int(j) and 1 <= j <= K -> abs(u(j)) <= B and abs(v(j)) <= B and abs(u(j) - v(j)) <= h)",
        "ForAll(j, Int(j) and 1 <= j <= K -> abs(a(j)) <= r and abs(a(j) - b(j)) <= eta)",
    ],
    "K",
    functions="u, v, a, b",
    title="A weighted sum, when its weights move by h and its inputs by eta",
)
def unit(p: Proof) -> None:
    with p.each("j", 1, "K"):
        p.have(product_bound.at(x="u(j)", y="a(j)", X="B", Y="r"))
    with p.each("j", 1, "K"):
        moved = [
            product_bound.at(x="u(j) - v(j)", y="a(j)", X="h", Y="r"),
            product_bound.at(x="v(j)", y="a(j) - b(j)", X="B", Y="eta"),
        ]
        p.have("abs(u(j)*a(j) + (-1)*(v(j)*b(j))) <= h*r + B*eta", by=moved)
    (
        p.chain(f"abs({_FIRST})")
        .le("Sum(B*r, (j, 1, K))", by=finite_sums.triangle)
        .eq("K*B*r", by="sum_constant")
        .le("n*B*r")
    )
    (
        p.chain(f"abs({_FIRST} - {_SECOND})")
        .eq(f"abs({_FIRST} + Sum((-1)*(v(j)*b(j)), (j, 1, K)))", by="sum_scale")
        .eq("abs(Sum(u(j)*a(j) + (-1)*(v(j)*b(j)), (j, 1, K)))", by="sum_add")
        .le("Sum(h*r + B*eta, (j, 1, K))", by=finite_sums.triangle)
        .eq("K*(h*r + B*eta)", by="sum_constant")
        .le("n*(h*r + B*eta)")
    )


@theorem(
    "network-size-step",
    "z + n*B*rho**(l - 1) + B <= rho**l",
    ["l >= 1", "n >= 1", "B >= 0", "rho >= 1", "rho >= B*(n + 1) + z", "z >= 0"],
    title="The outputs grow by at most the factor rho a layer",
)
def size_step(p: Proof) -> None:
    p.have("rho**(l - 1) >= 1")
    p.chain("z + n*B*rho**(l - 1) + B").le("(z + n*B + B)*rho**(l - 1)").le("rho*rho**(l - 1)").eq("rho**l")


@theorem(
    "network-change-step",
    "n*(h*rho**(l - 1) + B*(h*(l - 1)*(n + 1)*rho**(l - 2))) + h <= h*l*(n + 1)*rho**(l - 1)",
    ["l >= 1", "n >= 1", "B >= 0", "h >= 0", "rho >= 1", "rho >= B*(n + 1)"],
    title="The change of one layer, from that of the one before",
)
def change_step(p: Proof) -> None:
    p.have("h <= h*rho**(l - 1)")
    p.let("eta", "h*(l - 1)*(n + 1)*rho**(l - 2)")
    p.chain("n*B*eta").le("rho*eta").eq("h*(l - 1)*(n + 1)*rho**(l - 1)")


added = theorem("size-added", "abs(y) <= r + c", ["y == s + a", "abs(s) <= r", "abs(a) <= c"])

_PAIR = [
    *NETWORK,
    "Member(f, networks(A, B)) and Member(g, networks(A, B)) and Member(x, cube(A))",
    "h >= 0",
    "Close(f, g, h)",
    "1 <= l <= L",
    "1 <= i <= width(A, l)",
]
_BEFORE = "abs(output(f, x, l - 1, j)) <= {} and abs(output(f, x, l - 1, j) - output(g, x, l - 1, j)) <= {}".format
_AFTER = "abs(sigma(A, affine(f, x, l, i))) <= {} and abs(affine(f, x, l, i) - affine(g, x, l, i)) <= {}".format


@theorem(
    "layer-perturbed",
    _AFTER("abs(sigma(A, 0)) + n*B*r + B", "n*(h*r + B*eta) + h"),
    [*_PAIR, "r >= 0", "eta >= 0", f"ForAll(j, Int(j) and 1 <= j <= width(A, l - 1) -> {_BEFORE('r', 'eta')})"],
    "L, l, i",
    functions=SYMBOLS,
    title="The size and the change of one layer, from those of the layer before",
)
def layer(p: Proof) -> None:
    p.let("u(j)", "weight(f, l, i, j)")
    p.let("v(j)", "weight(g, l, i, j)")
    p.let("s", "Sum(u(j)*output(f, x, l - 1, j), (j, 1, width(A, l - 1)))")
    p.let("t", "Sum(v(j)*output(g, x, l - 1, j), (j, 1, width(A, l - 1)))")
    with p.each("j", 1, "width(A, l - 1)"):
        p.have(bounded)
        p.have(bounded.at(f="g"))
        p.have("abs(u(j)) <= B and abs(v(j)) <= B and abs(u(j) - v(j)) <= h")
    p.have(p.given["widths"].at(l="l - 1"))
    outputs = {"a(j)": "output(f, x, l - 1, j)", "b(j)": "output(g, x, l - 1, j)"}
    p.have(unit.at(outputs, u="u", v="v", K="width(A, l - 1)"))
    p.have(bounded.at(j=1))
    p.have(forward)
    p.have(forward.at(f="g"))
    p.have(p.given["lipschitz"].at(s="affine(f, x, l, i)", t=0))
    p.let("y", "affine(f, x, l, i)")
    p.have(added.at(y="y", s="s", a="bias(f, l, i)", r="n*B*r", c="B"))
    p.let("z", "sigma(A, 0)")
    p.have(added.at(y="sigma(A, y)", s="z", a="sigma(A, y) - z", r="abs(z)", c="n*B*r + B"))
    change = added.at(s="s - t", a="bias(f, l, i) - bias(g, l, i)", r="n*(h*r + B*eta)", c="h")
    p.have(change.at(y="y - affine(g, x, l, i)"))


@theorem(
    "network-perturbed",
    _AFTER("rho**l", "h*l*(n + 1)*rho**(l - 1)"),
    [*_PAIR, *_GROWTH],
    "L, l, i",
    functions=SYMBOLS,
    title="When each parameter moves by h, layer l moves by at most h*l*(n + 1)*rho^(l - 1)",
)
def perturbed(p: Proof) -> None:
    hypothesis = p.induct("l", 1, varying="i")
    p.let("r", "rho**(l - 1)")
    p.let("eta", "h*(l - 1)*(n + 1)*rho**(l - 2)")
    p.have("n >= 1", by=p.given["widths"].at(l="l"))
    p.have("r >= 0 and eta >= 0 and rho >= B*(n + 1) and abs(sigma(A, 0)) >= 0")
    with p.each("j", 1, "width(A, l - 1)"), p.show(_BEFORE("r", "eta")):
        with p.case("l == 1"):
            p.have(inputs.at(l="l - 1"))
            p.have(inputs.at(f="g", l="l - 1"))
        p.have(activation.at(l="l - 1", i="j"))
        p.have(activation.at(f="g", l="l - 1", i="j"))
        earlier = p.have(hypothesis.at(l="l - 1", i="j"))
        (
            p.chain("abs(output(f, x, l - 1, j) - output(g, x, l - 1, j))")
            .eq("abs(sigma(A, affine(f, x, l - 1, j)) - sigma(A, affine(g, x, l - 1, j)))")
            .le("abs(affine(f, x, l - 1, j) - affine(g, x, l - 1, j))", by="lipschitz")
            .le("eta", by=earlier)
        )
        p.chain("abs(output(f, x, l - 1, j))").eq("abs(sigma(A, affine(f, x, l - 1, j)))").le("r", by=earlier)
    p.have(layer.at(r="r", eta="eta"))
    p.have(size_step.at(z="abs(sigma(A, 0))"))
    p.have(change_step)


@theorem(
    "networks-cover",
    "FiniteN(networks(A, B), eps) and N(networks(A, B), eps) <= K",
    [
        *NETWORK,
        *_GROWTH,
        "W >= 0",
        "M >= 1",
        "K == M**W",
        "h > 0",
        "B <= M*h",
        "eps > 0",
        "h*L*(n + 1)*rho**(L - 1) <= eps",
    ],
    "L, W, M, K",
    functions=SYMBOLS,
    title="A grid of parameters covers the class",
)
def cover(p: Proof) -> None:
    p.have("K >= 1")
    p.have(p.given["widths"].at(l="L"))
    with p.fix("f", "Member(f, networks(A, B))"):
        p.obtain("k", grid)
        with p.fix("x", "Member(x, cube(A))"):
            moved = p.have(perturbed.at(g=_IN_GRID, l="L", i=1))
            p.have(f"abs(affine(f, x, L, 1) - affine({_IN_GRID}, x, L, 1)) <= eps", by=moved)
        p.have(distance.at(g=_IN_GRID, r="eps"))
        p.have("Exists(j, Int(j) and 1 <= j <= K and Within(f, item(parameter_grid(A, B, M), j), eps))", witness="k")
    p.have(covering_least.at(C="parameter_grid(A, B, M)", M="K", F=F))


@theorem(
    "grid-size",
    "Exists(M, Exists(h, Int(M) and 1 <= M <= 1 + B*c/eps and h > 0 and B <= M*h and h*c <= eps))",
    ["B >= 0", "c > 0", "eps > 0"],
)
def grid_size(p: Proof) -> None:
    p.conclude(witness=["floor(B*c/eps) + 1", "eps/c"])


@theorem(
    "rem-5.3-network",
    And(FiniteN(F, eps), log(N(F, eps)) <= ENTROPY_BOUND),
    [*NETWORK, "W >= 0", "eps > 0", {"rho": "rho == max(1, B*(n + 1) + abs(sigma(A, 0)))"}],
    "L, W",
    functions=SYMBOLS,
    title="The entropy of a class of networks with bounded parameters",
    source=SOURCE,
)
def entropy(p: Proof) -> None:
    p.have(" and ".join(_GROWTH))
    p.have("n >= 1", by=p.given["widths"].at(l="L"))
    p.obtain("M, h", grid_size.at(c=LIPSCHITZ))
    p.have(cover.at(K="M**W"))
    p.have(covering_counts.at(F=F))
    p.chain(log(N(F, eps))).le("W*log(M)").le(ENTROPY_BOUND)
