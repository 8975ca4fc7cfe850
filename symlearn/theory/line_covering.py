"""The covering number of the lines x -> w*x on [0, 1] with |w| <= B: Proposition 5.1 of Iutzeler's notes.

Line(f) says that f is such a line, for w = slope(f), and lines(B) is their class. The list slopes(a, h) holds the
lines whose slopes are a + h, a + 2h and so on. Only these definitions are cited, beside those of covering numbers.
"""

from sympy import And, Eq, ceiling, log, symbols

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.symbols import function
from ..proof.theorems import theorem
from .classes import IUTZELER
from .covering import COVERING, FiniteN, N, covering_least, covering_packing

Line = function("Line", "object -> bool")
slope = function("slope", "object -> real")
lines = function("lines", "real -> object")
slopes = function("slopes", "real, real -> object")
SYMBOLS = (*COVERING, Line, slope, lines, slopes)

B, eps = symbols("B eps")
F = lines(B)
EXACT = ceiling(B / eps)
BOUND = 1 + 2 * B / eps

SOURCE = f"{IUTZELER}, Proposition 5.1"
_NEAR = "abs(slope(f)*x - slope(g)*x) <= r"

members = cite(
    "lines-class",
    "(Member(f, lines(B)) -> Line(f) and abs(slope(f)) <= B)"
    " and (Line(f) and abs(slope(f)) <= B -> Member(f, lines(B)))",
    SOURCE,
    functions=SYMBOLS,
    title="The definition of the class",
)

distance = cite(
    "lines-distance",
    "Within(f, g, r)",
    SOURCE,
    given=["Line(f)", "Line(g)", f"ForAll(x, 0 <= x <= 1 -> {_NEAR})"],
    functions=SYMBOLS,
    title="The definition of the sup norm, for two lines: it is the least bound",
)

at_each_point = cite(
    "lines-pointwise",
    _NEAR,
    SOURCE,
    given=["Line(f)", "Line(g)", "Within(f, g, r)", "0 <= x <= 1"],
    functions=SYMBOLS,
    title="The definition of the sup norm, for two lines: it is a bound",
)

grid = cite(
    "lines-grid",
    "Line(item(slopes(a, h), j)) and slope(item(slopes(a, h), j)) == a + j*h",
    SOURCE,
    integers="j",
    functions=SYMBOLS,
    title="The definition of a list of evenly spaced lines",
)


@theorem(
    "lines-isometry",
    "(Within(f, g, r) -> abs(slope(f) - slope(g)) <= r) and (abs(slope(f) - slope(g)) <= r -> Within(f, g, r))",
    ["Line(f)", "Line(g)"],
    functions=SYMBOLS,
    title="Two lines are as far apart as their slopes",
)
def isometry(p: Proof) -> None:
    with p.assume("Within(f, g, r)"):
        p.have("abs(slope(f) - slope(g)) <= r", by=at_each_point.at(f="f", g="g", r="r", x=1))
    with p.assume("abs(slope(f) - slope(g)) <= r"):
        with p.fix("x", "0 <= x <= 1"):
            p.have(_NEAR)
        p.have(distance)


@theorem("rounded-up", "Exists(j, Int(j) and 1 <= j <= M and j - 1 < y <= j)", "0 < y <= M", "M")
def rounded_up(p: Proof) -> None:
    p.conclude(witness="ceiling(y)")


@theorem(
    "nearest-midpoint",
    "Exists(k, Int(k) and 1 <= k <= M and abs(w + B - (2*k - 1)*eps) <= eps)",
    ["eps > 0", "M >= 1", "abs(w) <= B <= M*eps"],
    "M",
    title="Intervals of length 2*eps, laid from -B, reach B",
)
def nearest(p: Proof) -> None:
    with p.case("w == -B"):
        p.conclude(witness=1)
    p.obtain("j", rounded_up.at(y="(w + B)/(2*eps)"))
    p.conclude(witness="j")


@theorem(
    "lines-cover",
    "FiniteN(lines(B), eps) and N(lines(B), eps) <= M",
    ["eps > 0", "M >= 1", "B <= M*eps"],
    "M",
    functions=SYMBOLS,
    title="M balls cover the slopes up to M*eps",
)
def cover(p: Proof) -> None:
    p.let("C", "slopes(-B - eps, 2*eps)")
    with p.fix("f", "Member(f, lines(B))"):
        p.have("Line(f) and abs(slope(f)) <= B", by=p.have(members))
        p.obtain("k", nearest.at(w="slope(f)"))
        p.have(grid.at(a="-B - eps", h="2*eps", j="k"))
        p.have("abs(slope(f) - slope(item(C, k))) <= eps")
        p.have("Within(f, item(C, k), eps)", by=p.have(isometry.at(g="item(C, k)", r="eps")))
        p.have("Exists(j, Int(j) and 1 <= j <= M and Within(f, item(C, j), eps))", witness="k")
    p.have(covering_least.at(C="C", F="lines(B)"))


@theorem(
    "lines-packing",
    "N(lines(B), eps) >= M",
    ["FiniteN(lines(B), eps)", "eps > 0", "h > 2*eps", "(M - 1)*h <= 2*B"],
    "M",
    functions=SYMBOLS,
    title="M slopes that are more than 2*eps apart need M balls",
)
def packing(p: Proof) -> None:
    p.let("C", "slopes(-B - h, h)")
    with p.each("j", 1, "M"):
        p.have(grid.at(a="-B - h"))
        p.have("abs(slope(item(C, j))) <= B")
        p.have("Member(item(C, j), lines(B))", by=p.have(members.at(f="item(C, j)")))
    with p.fix("i, j", "1 <= i < j <= M", integers="i, j"):
        p.have(grid.at(a="-B - h", j="i"))
        p.have(grid.at(a="-B - h"))
        p.have("j - i >= 1")
        p.have("slope(item(C, j)) - slope(item(C, i)) > 2*eps")
        apart = p.have(isometry.at(f="item(C, i)", g="item(C, j)", r="2*eps"))
        with p.suppose("Within(item(C, i), item(C, j), 2*eps)"):
            p.have("abs(slope(item(C, i)) - slope(item(C, j))) <= 2*eps", by=apart)
    p.have(covering_packing.at(C="C", F="lines(B)"))


@theorem(
    "prop-5.1",
    And(FiniteN(F, eps), Eq(N(F, eps), EXACT), N(F, eps) <= ceiling(2 * B / eps), ceiling(2 * B / eps) <= BOUND),
    [B > 0, eps > 0],
    functions=SYMBOLS,
    title="The covering number of the lines of slope at most B",
    source=SOURCE,
)
def prop_5_1(p: Proof) -> None:
    p.let("M", EXACT)
    p.have("M <= ceiling(2*B/eps) <= 1 + 2*B/eps")
    p.have("M >= 1 and (M - 1)*eps < B <= M*eps")
    p.have(cover.at(M="M"))
    p.have(packing.at(M="M", h="2*(B + eps)/M"))


@theorem(
    "rem-5.1",
    And(log(N(F, eps)) >= log(1 / eps) + log(B), log(N(F, eps)) <= log(1 / eps) + log(B) + eps / B),
    [B > 0, eps > 0],
    functions=SYMBOLS,
    title="The entropy of the lines is log(1/eps) + log(B), to within eps/B",
    source=f"{IUTZELER}, remarks after Proposition 5.1",
)
def rem_5_1(p: Proof) -> None:
    with p.show("B/eps <= N(lines(B), eps) <= B/eps + 1"):
        p.have(prop_5_1)
    p.chain(log(N(F, eps))).le(log(B / eps + 1)).le(log(1 / eps) + log(B) + eps / B)
