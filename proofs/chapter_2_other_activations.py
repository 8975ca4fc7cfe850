"""Chapter 2 of Franck Iutzeler, *Performance of (deep) learning models*: which activations approximate.

Q is the cube [0, 1]^d. Both theorems are cited, each with a hypothesis that the notes leave out.
"""

import symlearn as sl
from symlearn.theory.classes import IUTZELER

sl.cite(
    "thm-2.5",
    source=f"Hornik (1991); {IUTZELER}, Theorem 2.5, with the hypothesis of erratum F1",
    title="Bounded activations",
    text="If sigma is continuous, bounded and not constant, the shallow networks are dense in C(Q).",
)

sl.argued(
    "erratum-F1",
    "As printed, Theorem 2.5 holds for each bounded, measurable sigma that is not a polynomial. Let sigma be 1 at 0 and"
    " 0 elsewhere. A unit is then constant, or is 0 outside one hyperplane. So a network takes one value almost"
    " everywhere, and somewhere it misses the function x_1 by nearly 1/2. The corrected theorem asks that sigma be"
    " continuous.",
    title="Theorem 2.5 needs a continuous activation",
    source=f"{IUTZELER}, Theorem 2.5",
)

EACH_UNIT = "ForAll(i, Int(i) and 1 <= i <= N -> {})".format


@sl.theorem(
    "erratum-F1-gap",
    "max(abs(g(x) - x), abs(g(y) - y)) >= abs(x - y)/2",
    given=EACH_UNIT("w(i) == 0 or (w(i)*x + b(i) != 0 and w(i)*y + b(i) != 0)"),
    integers="N",
    functions=sl.define("g(t)", "Sum(v(i)*If(w(i)*t + b(i) == 0, 1, 0), (i, 1, N))", functions="v, w, b"),
    title="Outside N points, such a network on the line cannot follow the identity",
)
def spikes(p):
    with p.each("i", 1, "N") as unchanged:
        p.have("v(i)*If(w(i)*x + b(i) == 0, 1, 0) == v(i)*If(w(i)*y + b(i) == 0, 1, 0)")
    p.have("g(x) == g(y)", by=["sum_eq", unchanged])


sl.cite(
    "thm-2.6",
    source=f"Leshno, Lin, Pinkus and Schocken (1993); {IUTZELER}, Theorem 2.6, with the hypothesis of erratum F2",
    title="All activations but the polynomials",
    text="Let sigma be locally bounded, and let its discontinuities have a closure of measure 0. The shallow networks"
    " approximate all of C(Q) in the essential sup norm if and only if sigma is not almost everywhere a polynomial.",
)

# Why a polynomial fails. By Horner's rule, D(0, q, t) is any polynomial of degree at most q in t, and D(j, q, t) is its
# difference of order j, with step h. So differences of order q + 1 vanish on all networks, and on their limits.

DIFFERENCES = {
    "functions": {"D": "real, real, real -> real", "c": "real -> real"},
    "integers": "j, q",
}
HORNER = {
    "constant": "ForAll(u, D(0, 0, u) == c(0))",
    "horner": "ForAll(n, ForAll(u, Int(n) and n >= 1 -> D(0, n, u) == u*D(0, n - 1, u) + c(n)))",
    "difference": "ForAll(k, ForAll(n, ForAll(u, Int(k) and k >= 1"
    " -> D(k, n, u) == D(k - 1, n, u + h) - D(k - 1, n, u))))",
}


@sl.theorem(
    "thm-2.6-product-rule",
    "D(j, q, t) == t*D(j, q - 1, t) + j*h*D(j - 1, q - 1, t + h)",
    given=[HORNER, "j >= 1", "q >= 1"],
    title="The differences of t times a function",
    **DIFFERENCES,
)
def product_rule(p):
    hypothesis, horner, difference = p.induct("j", 1, varying="t"), p.given["horner"], p.given["difference"]
    steps = [difference.at(k="j", n=n, u="t") for n in ("q", "q - 1")]
    with p.case("j == 1"):
        p.conclude(by=[*steps, horner.at(n="q", u="t"), horner.at(n="q", u="t + h")])
    earlier = [hypothesis.at(j="j - 1", t=t) for t in ("t", "t + h")]
    p.conclude(by=[*steps, *earlier, difference.at(k="j - 1", n="q - 1", u="t + h")])


@sl.theorem(
    "thm-2.6-obstruction",
    "D(j, q, t) == 0",
    given=[HORNER, "0 <= q < j"],
    title="Differences of a higher order than its degree annihilate a polynomial",
    source=f"{IUTZELER}, Theorem 2.6",
    **DIFFERENCES,
)
def obstruction(p):
    hypothesis, step = p.induct("j", 1, varying="q, t"), p.given["difference"].at(k="j", n="q", u="t")
    with p.case("q < j - 1"):
        p.conclude(by=[step, *[hypothesis.at(j="j - 1", q="q", t=t) for t in ("t", "t + h")]])
    with p.case("q == 0"):
        p.have("j - 1 == 0")
        p.conclude(by=[step, *[p.given["constant"].at(u=t) for t in ("t", "t + h")]])
    lower = [hypothesis.at(j="j - 1", q="q - 1", t=t) for t in ("t", "t + h")]
    p.have("D(j, q - 1, t) == 0", by=[p.given["difference"].at(k="j", n="q - 1", u="t"), *lower])
    p.conclude(by=[product_rule.at(j="j", q="q", t="t"), *lower])


sl.argued(
    "erratum-F2",
    "As printed, Theorem 2.6 asks only that sigma be locally bounded. By the axiom of choice there is an additive map A"
    " from the reals onto the rationals. Let sigma be 1 where A > 0, and 0 elsewhere. That set misses its mirror image,"
    " and countably many of its translates cover the line, so sigma is neither 0 nor 1 almost everywhere, and no other"
    " polynomial could do. On the line, a network is constant where all the A(w_i x) vanish. That is a subspace of"
    " finite codimension over the rationals, so it is dense, and the network misses the identity by nearly 1/2. The"
    " corrected theorem restricts the discontinuities. This sigma is not measurable: the argument says nothing of"
    " those that are.",
    title="Theorem 2.6 needs some regularity",
    source=f"{IUTZELER}, Theorem 2.6",
)


@sl.theorem(
    "erratum-F2-gap",
    "max(abs(g(x) - x), abs(g(y) - y)) >= abs(x - y)/2",
    given={
        "additive": "ForAll(s, ForAll(t, A(s + t) == A(s) + A(t)))",
        "kernel": EACH_UNIT("A(w(i)*x) == 0 and A(w(i)*y) == 0"),
    },
    integers="N",
    functions=sl.define("g(t)", "Sum(v(i)*If(A(w(i)*t + b(i)) > 0, 1, 0), (i, 1, N))", functions="v, w, b, A"),
    title="On that subspace, the network cannot follow the identity",
)
def additive_units(p):
    with p.each("i", 1, "N") as unchanged:
        p.have(p.given["kernel"].at(i="i"))
        p.chain("A(w(i)*x + b(i))").eq("A(w(i)*x) + A(b(i))").eq("A(w(i)*y) + A(b(i))").eq("A(w(i)*y + b(i))")
        p.have("v(i)*If(A(w(i)*x + b(i)) > 0, 1, 0) == v(i)*If(A(w(i)*y + b(i)) > 0, 1, 0)")
    p.have("g(x) == g(y)", by=["sum_eq", unchanged])
