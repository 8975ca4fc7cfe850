"""Sums of independent draws: exponential moments, the maximum of several sums, and Massart's lemma.

S is a sequence of independent draws from the law P, and At(S, i) is draw i.
"""

from ..proof.language.author import Proof
from ..proof.language.comparing import under
from ..proof.language.reasons import law
from ..proof.language.symbols import define, function
from ..proof.theorems import theorem
from .classes import IUTZELER
from .means import term_at_most_sum

_EACH_I = "ForAll(i, Int(i) and 1 <= i <= n -> {})".format
_EACH_J = "ForAll(j, Int(j) and 1 <= j <= m -> {})".format

SIGNS = "Draws(Bernoulli(1/2))"  # the law of s
sign = define("sign(s, i)", "If(At(s, i) > 0, 1, -1)")

cosh_bound = theorem(
    "lemma-cosh",
    "exp(x) + exp(-x) <= 2*exp(x**2/2)",
    title="The hyperbolic cosine lies under a Gaussian",
    source=f"{IUTZELER}, proof of Proposition 3.4",
)


@theorem("exp-of-sum", "exp(t*Sum(a(i), (i, 1, n))) == Product(exp(t*a(i)), (i, 1, n))", (), "n", functions="a")
def exp_of_sum(p: Proof) -> None:
    (
        p.chain("exp(t*Sum(a(i), (i, 1, n)))")
        .eq("exp(Sum(log(exp(t*a(i))), (i, 1, n)))", by=under("Sum"))
        .eq("Product(exp(t*a(i)), (i, 1, n))", by="product_exp")
    )


@theorem(
    "product-at-most-exp",
    "Product(a(i), (i, 1, n)) <= exp(n*v)",
    given=["n >= 0", _EACH_I("0 <= a(i) <= exp(v)")],
    integers="n",
    functions="a",
)
def product_at_most_exp(p: Proof) -> None:
    hypothesis = p.induct("n", 0)
    with p.case("n == 0"):
        p.conclude(by="product_empty")
    (
        p.chain("Product(a(i), (i, 1, n))")
        .eq("Product(a(i), (i, 1, n - 1))*a(n)", by="product_last")
        .le("exp((n - 1)*v)*a(n)", by=hypothesis)
        .le("exp(n*v)")
    )


@theorem(
    "moment-of-sum",
    "Expect(exp(t*Sum(g(i, At(S, i)), (i, 1, n))), (S, Draws(P))) <= exp(n*v)",
    given=[
        "n >= 0",
        _EACH_I("Measurable(g(i, z), z) and ForAll(z, abs(g(i, z)) <= c)"),
        _EACH_I("Expect(exp(t*g(i, z)), (z, P)) <= exp(v)"),
    ],
    integers="n",
    functions={"g": "real, object -> real"},
    title="Exponential moments of independent terms multiply",
)
def moment_of_sum(p: Proof) -> None:
    with p.each("i", 1, "n"):
        p.have("Expect(exp(t*g(i, z)), (z, P)) >= 0", by=under("Expect"))
    (
        p.chain("Expect(exp(t*Sum(g(i, At(S, i)), (i, 1, n))), (S, Draws(P)))")
        .eq("Expect(Product(exp(t*g(i, At(S, i))), (i, 1, n)), (S, Draws(P)))", by=[under("Expect"), exp_of_sum])
        .eq(
            "Product(Expect(exp(t*g(i, z)), (z, P)), (i, 1, n))",
            by=law("draws_product").at({"h(i, z)": "exp(t*g(i, z))"}),
        )
        .le("exp(n*v)", by=product_at_most_exp)
    )


@theorem(
    "soft-maximum",
    "exp(t*Max(abs(a(j)), (j, 1, m))) <= Sum(exp(t*a(j)) + exp(-t*a(j)), (j, 1, m))",
    given=["m >= 1", "t > 0"],
    integers="m",
    functions="a",
)
def soft_maximum(p: Proof) -> None:
    p.let("T", "Sum(exp(t*a(j)) + exp(-t*a(j)), (j, 1, m))")
    term = term_at_most_sum.at({"f(i)": "exp(t*a(i)) + exp(-t*a(i))"}, K="m")
    p.have("T > 0", by=term.at(j=1))
    with p.each("k", 1, "m") as each:
        p.chain("exp(t*abs(a(k)))").le("exp(t*a(k)) + exp(-t*a(k))").le("T", by=term.at(j="k"))
        p.have("abs(a(k)) <= log(T)/t", by=law("log_le").at(a="exp(t*abs(a(k)))", b="T"))
    p.have("Max(abs(a(j)), (j, 1, m)) <= log(T)/t", by=[under("Max"), each])
    p.conclude(by=law("exp_le").at(a="t*Max(abs(a(j)), (j, 1, m))", b="log(T)"))


Z = define("Z(j, S)", "Sum(g(j, i, At(S, i)), (i, 1, n))", functions=function("g", "real, real, object -> real"))


@theorem(
    "maximum-of-sums",
    "Expect(Max(abs(Z(j, S)), (j, 1, m)), (S, Draws(P))) <= sqrt(2*n*v*log(2*m))",
    given=[
        "m >= 1 and n >= 1 and v > 0",
        _EACH_J(_EACH_I("Measurable(g(j, i, z), z) and ForAll(z, abs(g(j, i, z)) <= c)")),
        _EACH_J(_EACH_I("ForAll(u, Expect(exp(u*g(j, i, z)), (z, P)) <= exp(u**2*v/2))")),
    ],
    integers="m, n",
    functions=Z,
    title="The largest of m sums of independent sub-Gaussian terms",
    source=f"{IUTZELER}, proof of Proposition 3.4",
)
def maximum_of_sums(p: Proof) -> None:
    p.let("top(S)", "Max(abs(Z(j, S)), (j, 1, m))")
    p.let("M", "Expect(top(S), (S, Draws(P)))")
    p.let("moment(u, j)", "Expect(exp(u*Z(j, S)), (S, Draws(P)))")
    with p.fix("t", "t > 0") as chernoff:
        with p.each("j", 1, "m") as both:
            one = moment_of_sum.at({"g(i, z)": "g(j, i, z)"}, v="t**2*v/2")
            p.have("moment(t, j) + moment(-t, j) <= 2*exp(n*t**2*v/2)", by=[one.at(t="t"), one.at(t="-t")])
        jensen = law("jensen").at({"f(S)": "top(S)", "g(y)": "exp(t*y)"}, P="Draws(P)", c="t*exp(t*M)")
        (
            p.chain("exp(t*M)")
            .le("Expect(exp(t*top(S)), (S, Draws(P)))", by=jensen)
            .le("Sum(moment(t, j) + moment(-t, j), (j, 1, m))", by=[under("Expect"), soft_maximum])
            .le("2*m*exp(n*t**2*v/2)", by=[under("Sum"), both])
        )
        p.have("M <= log(2*m)/t + n*t*v/2")
    p.conclude(by=chernoff.at(t="sqrt(2*log(2*m)/(n*v))"))


@theorem(
    "eq-3.1",
    f"Expect(Max(abs(Sum(sign(s, i)*v(j, i), (i, 1, n))), (j, 1, m)), (s, {SIGNS})) <= sqrt(2*n*log(2*m))",
    given=["m >= 1", "n >= 1", _EACH_J(_EACH_I("abs(v(j, i)) <= 1"))],
    integers="m, n",
    functions=[sign, function("v", "real, real -> real")],
    title="Massart's lemma, for the m vectors v(j, .) of [-1, 1]^n",
    source=f"{IUTZELER}, equation (3.1)",
)
def massart(p: Proof) -> None:
    p.let("term(j, i, z)", "If(z > 0, 1, -1)*v(j, i)")
    with p.each("j", 1, "m"), p.each("i", 1, "n"), p.fix("z"):
        p.have("abs(term(j, i, z)) <= 1")
    with p.each("j", 1, "m"), p.each("i", 1, "n"), p.fix("u"):
        (
            p.chain("Expect(exp(u*term(j, i, z)), (z, Bernoulli(1/2)))")
            .eq("(exp(u*v(j, i)) + exp(-u*v(j, i)))/2", by="bernoulli")
            .le("exp((u*v(j, i))**2/2)", by=cosh_bound.at(x="u*v(j, i)"))
            .le("exp(u**2*1/2)")
        )
    p.conclude(by=maximum_of_sums.at({"g(j, i, z)": "term(j, i, z)"}, P="Bernoulli(1/2)", v=1, c=1))
