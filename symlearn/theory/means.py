"""The weighted inequality of arithmetic and geometric means, and the product over the nodes of a network."""

from ..proof.language.author import Proof
from ..proof.language.reasons import law
from ..proof.language.symbols import define
from ..proof.theorems import theorem
from .classes import ABERNETHY, IUTZELER

A = define("A", "Sum(a(i), (i, 1, K))", functions="a")


@theorem(
    "term-at-most-sum",
    "f(j) <= Sum(f(i), (i, 1, K))",
    given=["1 <= j <= K", "ForAll(i, Int(i) and 1 <= i <= K -> f(i) >= 0)"],
    integers="j, K",
    functions="f",
    title="A sum of non-negative terms is at least each of them",
)
def term_at_most_sum(p: Proof) -> None:
    hypothesis = p.induct("K", 1, varying="j")
    last = p.have("Sum(f(i), (i, 1, K)) == Sum(f(i), (i, 1, K - 1)) + f(K)", by="sum_last")
    with p.case("j < K"):
        p.conclude(by=[last, hypothesis.at(K="K - 1")])
    p.have("f(j) == f(K)")
    p.chain("Sum(f(i), (i, 1, K - 1))").ge("Sum(0, (i, 1, K - 1))", by="sum_le").eq(0, by="sum_constant")


@theorem(
    "lemma-amgm",
    "Product(y(i)**a(i), (i, 1, K)) <= (Sum(a(i)*y(i), (i, 1, K))/A)**A",
    given=["ForAll(i, Int(i) and 1 <= i <= K -> y(i) > 0 and a(i) >= 0)", "A > 0"],
    integers="K",
    functions=["y", A],
    title="The weighted geometric mean is at most the arithmetic mean",
    source=f"{IUTZELER}, proof of Theorem 4.3",
)
def amgm(p: Proof) -> None:
    p.let("T", "Sum(a(i)*y(i), (i, 1, K))")
    p.let("M", "T/A")
    with p.suppose("T <= 0"):
        with p.each("j", 1, "K") as vanishing:
            p.have("a(j)*y(j) <= T", by=term_at_most_sum)
            p.have("a(j) <= 0")
        p.chain("A").le("Sum(0, (i, 1, K))", by=["sum_le", vanishing]).eq(0)
    with p.each("i", 1, "K") as tangent:
        p.have("log(y(i)/M) <= y(i)/M - 1", by="log_tangent")
        p.have("log(y(i)**a(i)) <= (1/M)*(a(i)*y(i)) + (log(M) - 1)*a(i)")
    logarithm = (
        p.chain("Sum(log(y(i)**a(i)), (i, 1, K))")
        .le("Sum((1/M)*(a(i)*y(i)) + (log(M) - 1)*a(i), (i, 1, K))", by=["sum_le", tangent])
        .eq("Sum((1/M)*(a(i)*y(i)), (i, 1, K)) + Sum((log(M) - 1)*a(i), (i, 1, K))", by="sum_add")
        .eq("(1/M)*T + (log(M) - 1)*A", by="sum_scale")
        .eq("A*log(M)")
    )
    (
        p.chain("Product(y(i)**a(i), (i, 1, K))")
        .eq("exp(Sum(log(y(i)**a(i)), (i, 1, K)))", by="product_exp")
        .le("exp(A*log(M))", by=logarithm)
        .eq("M**A")
    )


tangent_touches_once = theorem("log-tangent-strict", "x == 1", ["x > 0", "log(x) >= x - 1"])

_PRODUCT, _BOUND = "Product((e*m/d(l))**d(l), (l, 1, K))", "(e*m*K/w)**w"
_FAN_INS = ["m > 0", "K >= 1", "ForAll(l, Int(l) and 1 <= l <= K -> d(l) > 0)", "w == Sum(d(l), (l, 1, K))"]
_ALL_EQUAL = "ForAll(l, Int(l) and 1 <= l <= K -> d(l) == w/K)"


@theorem("fan-in-product", f"{_PRODUCT} <= {_BOUND}", _FAN_INS, "K", functions="d")
def fan_in_product(p: Proof) -> None:
    p.chain(0).lt("d(1)").le("w", by=term_at_most_sum.at(f="d", j=1))
    total = (
        p.chain("Sum(d(l)*(e*m/d(l)), (l, 1, K))").eq("Sum(e*m, (l, 1, K))", by="sum_eq").eq("e*m*K", by="sum_constant")
    )
    p.conclude(by=[amgm.at({"y(l)": "e*m/d(l)"}, a="d"), total])


@theorem(
    "claim-25.6",
    f"{_PRODUCT} <= {_BOUND} and ({_PRODUCT} == {_BOUND} -> {_ALL_EQUAL}) and ({_ALL_EQUAL} -> {_PRODUCT} == {_BOUND})",
    given=_FAN_INS,
    integers="K",
    functions="d",
    title="Equal fan-ins, and only they, make the product largest",
    source=f"{ABERNETHY}, Claim 25.6",
)
def equal_fan_ins(p: Proof) -> None:
    p.have(fan_in_product)
    p.chain(0).lt("d(1)").le("w", by=term_at_most_sum.at(f="d", j=1))
    p.let("t(l)", "log((e*m/d(l))**d(l))")
    p.let("g(l)", "w/K - d(l) - d(l)*log(w/(K*d(l)))")  # how far the logarithm lies below its tangent
    p.let("G", "Sum(g(l), (l, 1, K))")
    total = (
        p.chain("Sum(t(l), (l, 1, K)) + G")
        .eq("Sum(t(l) + g(l), (l, 1, K))", by="sum_add")
        .eq("Sum(w/K + log(m*K/w)*d(l), (l, 1, K))", by="sum_eq")
        .eq("Sum(w/K, (l, 1, K)) + Sum(log(m*K/w)*d(l), (l, 1, K))", by="sum_add")
        .eq("w + log(m*K/w)*w", by=["sum_constant", "sum_scale"])
    )
    ratio = p.chain(_PRODUCT).eq("exp(Sum(t(l), (l, 1, K)))", by="product_exp").eq(f"{_BOUND}*exp(-G)", by=total)
    with p.each("l", 1, "K") as nonnegative:
        p.have("g(l) >= 0", by=law("log_tangent").at(a="w/(K*d(l))"))
    with p.assume(f"{_PRODUCT} == {_BOUND}"), p.each("l", 1, "K"):
        vanishing = (
            p.chain("g(l)").le("G", by=[term_at_most_sum.at({"f(i)": "g(i)"}, j="l"), nonnegative]).eq(0, by=ratio)
        )
        touching = p.have("log(w/(K*d(l))) >= w/(K*d(l)) - 1", by=vanishing)
        p.have("d(l) == w/K", by=[tangent_touches_once.at(x="w/(K*d(l))"), touching])
    with p.assume(_ALL_EQUAL):
        p.chain("G").eq("Sum(0, (l, 1, K))", by="sum_eq").eq(0, by="sum_constant")
        p.have(f"{_PRODUCT} == {_BOUND}", by=ratio)
