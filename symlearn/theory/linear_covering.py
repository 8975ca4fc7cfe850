"""The covering number of linear predictors in dimension d: Proposition 5.2 of Iutzeler's notes.

X is a set of points x of R^d, with coordinates coordinate(x, i). linears(X, d, B) is the class of the functions
x -> <w, x> on X with |w| <= B in the Euclidean norm. Each comes with its w, whose entries are coefficient(f, i).

net(X, d, B, t) lists net_size(d, B, t) of them, whose vectors w are more than t apart, and to which none can be added.
Spans(X, d) says that X is bounded and spans R^d. Then spread(X, d) is the least sup norm on X of a unit vector w.
"""

from sympy import And, log, symbols

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.symbols import define, function
from ..proof.theorems import theorem
from . import finite_sums
from .classes import IUTZELER
from .covering import COVERING, FiniteN, N, coordinate, covering_counts, covering_least, covering_packing

coefficient = function("coefficient", "object, real -> real", latex="w")
linears = function("linears", "object, real, real -> object")
net = function("net", "object, real, real, real -> object")
net_size = function("net_size", "real, real, real -> real")
Spans = function("Spans", "object, real -> bool")
spread = function("spread", "object, real -> real")
squared_gap = define(
    "squared_gap(f, g, d)", "Sum((coefficient(f, i) - coefficient(g, i))**2, (i, 1, d))", functions=coefficient
)
SYMBOLS = (*COVERING, coordinate, linears, net, net_size, Spans, spread, squared_gap)

B, R, X, d, eps = symbols("B R X d eps")
F = linears(X, d, B)
BOUND = (1 + 2 * B * R / eps) ** d

DOMAIN = {"domain": "ForAll(x, Member(x, X) -> Sum(coordinate(x, i)**2, (i, 1, d)) <= R**2)"}
SOURCE = f"{IUTZELER}, Proposition 5.2"
_BALL = ["d >= 1", "B > 0", "t > 0"]
_PAIR = ["d >= 1", "Member(f, linears(X, d, B))", "Member(g, linears(X, d, B))"]
_IN_NET = "item(net(X, d, B, t), {})".format
_DIFFERENCE = "Sum((coefficient(f, i) - coefficient(g, i))*coordinate(x, i), (i, 1, d))"

distance = cite(
    "linears-distance",
    "Within(f, g, r)",
    SOURCE,
    given=[*_PAIR, "r >= 0", f"ForAll(x, Member(x, X) -> abs({_DIFFERENCE}) <= r)"],
    integers="d",
    functions=SYMBOLS,
    title="The definition of the sup norm, for two linear functions",
)

net_members = cite(
    "net-members",
    f"Member({_IN_NET('j')}, linears(X, d, B))",
    SOURCE,
    given=[*_BALL, "1 <= j <= net_size(d, B, t)"],
    integers="d, j",
    functions=SYMBOLS,
    title="The definition of a net: it lies in the ball",
)

net_separated = cite(
    "net-separated",
    f"squared_gap({_IN_NET('k')}, {_IN_NET('j')}, d) > t**2",
    SOURCE,
    given=[*_BALL, "1 <= k < j <= net_size(d, B, t)"],
    integers="d, j, k",
    functions=SYMBOLS,
    title="The definition of a net: its points are more than t apart",
)

net_maximal = cite(
    "net-maximal",
    f"Exists(j, Int(j) and 1 <= j <= net_size(d, B, t) and squared_gap(f, {_IN_NET('j')}, d) <= t**2)",
    SOURCE,
    given=[*_BALL, "Member(f, linears(X, d, B))"],
    integers="d",
    functions=SYMBOLS,
    title="The definition of a net: no point can be added",
)

net_volume = cite(
    "net-volume",
    "Int(net_size(d, B, t)) and net_size(d, B, t)*(t/2)**d <= (B + t/2)**d and B**d <= net_size(d, B, t)*t**d",
    f"{SOURCE}: the volume of a ball of R^d is proportional to its radius to the power d",
    given=_BALL,
    integers="d",
    functions=SYMBOLS,
    title="Around a net, the balls of radius t/2 are disjoint, and those of radius t cover",
)

spread_positive = cite(
    "spread-positive",
    "spread(X, d) > 0",
    "the equivalence of norms on R^d",
    given="Spans(X, d)",
    functions=SYMBOLS,
    title="On a bounded set that spans R^d, the sup norm is a norm of w",
)

spread_least = cite(
    "spread-least",
    "spread(X, d)**2*squared_gap(f, g, d) <= r**2",
    "the equivalence of norms on R^d",
    given=[*_PAIR, "Spans(X, d)", "Within(f, g, r)"],
    integers="d",
    functions=SYMBOLS,
    title="The definition of the spread",
)


divided = theorem("volumes-divided", "a/b <= M <= u/v", ["b > 0", "v > 0", "a <= M*b", "M*v <= u"])
positive_integer = theorem("positive-integer", "M >= 1", "M > 0", "M")


@theorem(
    "net-size",
    "Int(net_size(d, B, t)) and net_size(d, B, t) >= 1 and (B/t)**d <= net_size(d, B, t) <= (1 + 2*B/t)**d",
    _BALL,
    "d",
    functions=SYMBOLS,
    title="The size of a net of the ball",
)
def size(p: Proof) -> None:
    p.have("(B/t)**d == B**d/t**d and (1 + 2*B/t)**d == (B + t/2)**d/(t/2)**d")
    p.have("(B/t)**d > 0 and t**d > 0 and (t/2)**d > 0")
    p.have(net_volume)
    p.have(divided.at(M="net_size(d, B, t)", a="B**d", b="t**d", u="(B + t/2)**d", v="(t/2)**d"))
    p.have("net_size(d, B, t) >= 1", by=positive_integer.at(M="net_size(d, B, t)"))


@theorem(
    "linears-cover",
    "FiniteN(linears(X, d, B), eps) and N(linears(X, d, B), eps) <= net_size(d, B, t)",
    [*_BALL, "R > 0", "eps == t*R", DOMAIN],
    "d",
    functions=SYMBOLS,
    title="By the Cauchy-Schwarz inequality, a net of the ball covers the class",
)
def cover(p: Proof) -> None:
    with p.fix("f", "Member(f, linears(X, d, B))"):
        p.obtain("k", net_maximal)
        p.let("g", _IN_NET("k"))
        p.have(net_members.at(j="k"))
        with p.fix("x", "Member(x, X)"):
            p.have(p.given["domain"].at(x="x"))
            vectors = {"a(i)": "coefficient(f, i) - coefficient(g, i)", "b(i)": "coordinate(x, i)"}
            p.have(f"abs({_DIFFERENCE}) <= eps", by=finite_sums.cauchy_schwarz.at(vectors, r="t", s="R", K="d"))
        p.have(distance.at(g="g", r="eps"))
        p.have(f"Exists(j, Int(j) and 1 <= j <= net_size(d, B, t) and Within(f, {_IN_NET('j')}, eps))", witness="k")
    p.have(size)
    p.have(covering_least.at(C="net(X, d, B, t)", M="net_size(d, B, t)", F=F))


@theorem(
    "linears-positive-radius",
    And(FiniteN(F, eps), N(F, eps) <= BOUND),
    ["d >= 1", B > 0, R > 0, eps > 0, DOMAIN],
    "d",
    functions=SYMBOLS,
    title="Proposition 5.2 for R > 0",
)
def with_positive_radius(p: Proof) -> None:
    p.let("t", "eps/R")
    (
        p.chain(N(F, eps))
        .le("net_size(d, B, t)", by=p.have(cover.at(t="t")))
        .le("(1 + 2*B/t)**d", by=size.at(t="t"))
        .eq(BOUND)
    )


below_two = theorem("power-below-two", "(1 + 1/(2*d))**d < 2", "d >= 1")


@theorem(
    "prop-5.2",
    And(FiniteN(F, eps), N(F, eps) <= BOUND),
    ["d >= 1", B > 0, R >= 0, eps > 0, DOMAIN],
    "d",
    functions=SYMBOLS,
    title="The covering number of linear predictors",
    source=SOURCE,
)
def prop_5_2(p: Proof) -> None:
    with p.case(R > 0):
        p.have(with_positive_radius)
    p.note("If R = 0, any positive radius will do, and a small one leaves room for only one ball.")
    p.have("(1 + 1/(2*d))**d < 2", by=below_two)
    small = p.have(with_positive_radius.at(R="eps/(4*B*d)"))
    p.chain(N(F, eps)).le("(1 + 1/(2*d))**d", by=small).lt(2)
    p.have(covering_counts.at(F=F))
    p.chain(N(F, eps)).le(1).eq(BOUND)


@theorem(
    "linears-packing",
    "N(linears(X, d, B), eps) >= net_size(d, B, t)",
    [*_BALL, "eps > 0", "Spans(X, d)", "t*spread(X, d) == 2*eps", "FiniteN(linears(X, d, B), eps)"],
    "d",
    functions=SYMBOLS,
    title="On a domain that spans R^d, the functions of a net need a ball each",
)
def packing(p: Proof) -> None:
    p.have(spread_positive)
    with p.each("j", 1, "net_size(d, B, t)"):
        p.have(net_members)
    with p.fix("k, j", "1 <= k < j <= net_size(d, B, t)", integers="k, j"):
        p.have(net_members.at(j="k"))
        p.have(net_members)
        p.have(net_separated)
        with p.suppose(f"Within({_IN_NET('k')}, {_IN_NET('j')}, 2*eps)"):
            p.have(spread_least.at(f=_IN_NET("k"), g=_IN_NET("j"), r="2*eps"))
    p.have(size)
    p.have(covering_packing.at(C="net(X, d, B, t)", M="net_size(d, B, t)", F=F))


@theorem(
    "linears-entropy",
    "d*log(1/eps) + d*log(B*c/2) <= log(n) <= d*log(1/eps) + d*log(eps + 2*B*R)",
    ["B > 0", "c > 0", "R >= 0", "eps > 0", "(B/(2*eps/c))**d <= M <= n", "n <= (1 + 2*B*R/eps)**d"],
)
def entropy(p: Proof) -> None:
    p.have("n >= (B/(2*eps/c))**d > 0")


@theorem(
    "rem-5.2",
    And(
        log(N(F, eps)) >= d * log(1 / eps) + d * log(B * spread(X, d) / 2),
        log(N(F, eps)) <= d * log(1 / eps) + d * log(eps + 2 * B * R),
    ),
    ["d >= 1", B > 0, R >= 0, eps > 0, DOMAIN, "Spans(X, d)"],
    "d",
    functions=SYMBOLS,
    title="On a domain that spans R^d, the entropy is d log(1/eps), up to terms that stay bounded as eps tends to 0",
    source=f"{IUTZELER}, remarks after Proposition 5.2",
)
def rem_5_2(p: Proof) -> None:
    p.have(spread_positive)
    p.let("t", "2*eps/spread(X, d)")
    with p.show("FiniteN(linears(X, d, B), eps)"):
        p.have(prop_5_2)
    p.have(packing.at(t="t"))
    p.have(size.at(t="t"))
    p.have(prop_5_2)
    p.have(entropy.at(M="net_size(d, B, t)", n=N(F, eps), c="spread(X, d)"))
