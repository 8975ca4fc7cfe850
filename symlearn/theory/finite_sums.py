"""Lemmas on sums and products over the layers or the nodes of a network."""

from ..proof.language.author import Proof
from ..proof.theorems import theorem


@theorem(
    "partial-sum-at-most-sum",
    "Sum(f(i), (i, 1, j)) <= Sum(f(i), (i, 1, K))",
    given=["0 <= j <= K", "ForAll(i, Int(i) and 1 <= i <= K -> f(i) >= 0)"],
    integers="j, K",
    functions="f",
    title="A sum of non-negative terms is at least its first terms",
)
def partial_sum(p: Proof) -> None:
    rest = p.chain("Sum(f(i), (i, j + 1, K))").ge("Sum(0, (i, j + 1, K))", by="sum_le").eq(0, by="sum_constant")
    split = p.have("Sum(f(i), (i, 1, K)) == Sum(f(i), (i, 1, j)) + Sum(f(i), (i, j + 1, K))", by="sum_split")
    p.conclude(by=[split, rest])


@theorem(
    "product-of-steps",
    "c(K) <= Product(f(i), (i, 1, K))",
    given=["K >= 0", "c(0) <= 1", "ForAll(i, Int(i) and 1 <= i <= K -> f(i) >= 0 and c(i) <= f(i)*c(i - 1))"],
    integers="K",
    functions="c, f",
    title="A count that each step multiplies is at most the product of the factors",
)
def product_of_steps(p: Proof) -> None:
    hypothesis = p.induct("K")
    with p.case("K == 0"):
        p.chain("c(K)").eq("c(0)").le("Product(f(i), (i, 1, K))", by="product_empty")
    (
        p.chain("c(K)")
        .le("f(K)*c(K - 1)")
        .le("f(K)*Product(f(i), (i, 1, K - 1))", by=hypothesis.at(K="K - 1"))
        .eq("Product(f(i), (i, 1, K))", by="product_last")
    )


@theorem(
    "product-doubled",
    "Product(2*f(i), (i, 1, K)) == 2**K*Product(f(i), (i, 1, K))",
    given="K >= 0",
    integers="K",
    functions="f",
    title="A factor 2 in each term of a product",
)
def product_doubled(p: Proof) -> None:
    hypothesis = p.induct("K")
    with p.case("K == 0"):
        p.conclude(by="product_empty")
    (
        p.chain("Product(2*f(i), (i, 1, K))")
        .eq("Product(2*f(i), (i, 1, K - 1))*2*f(K)", by="product_last")
        .eq("2**K*Product(f(i), (i, 1, K - 1))*f(K)", by=hypothesis.at(K="K - 1"))
        .eq("2**K*Product(f(i), (i, 1, K))", by="product_last")
    )


@theorem(
    "sum-triangle",
    "abs(Sum(f(i), (i, 1, K))) <= Sum(g(i), (i, 1, K))",
    given="ForAll(i, Int(i) and 1 <= i <= K -> abs(f(i)) <= g(i))",
    integers="K",
    functions="f, g",
    title="The triangle inequality for a sum",
)
def triangle(p: Proof) -> None:
    above = p.have("Sum(f(i), (i, 1, K)) <= Sum(g(i), (i, 1, K))", by="sum_le")
    below = (
        p.chain("-Sum(f(i), (i, 1, K))")
        .eq("Sum((-1)*f(i), (i, 1, K))", by="sum_scale")
        .le("Sum(g(i), (i, 1, K))", by="sum_le")
    )
    p.conclude(by=[above, below])


@theorem(
    "cauchy-schwarz",
    "abs(Sum(a(i)*b(i), (i, 1, K))) <= r*s",
    given=["r > 0", "s > 0", "Sum(a(i)**2, (i, 1, K)) <= r**2", "Sum(b(i)**2, (i, 1, K)) <= s**2"],
    integers="K",
    functions="a, b",
    title="The Cauchy-Schwarz inequality, for vectors of norms at most r and s",
)
def cauchy_schwarz(p: Proof) -> None:
    p.let("g(i)", "(s/(2*r))*a(i)**2 + (r/(2*s))*b(i)**2")
    with p.each("i", 1, "K"):
        p.have("abs(a(i)*b(i)) <= g(i)")
    (
        p.chain("abs(Sum(a(i)*b(i), (i, 1, K)))")
        .le("Sum(g(i), (i, 1, K))", by=triangle)
        .eq("Sum((s/(2*r))*a(i)**2, (i, 1, K)) + Sum((r/(2*s))*b(i)**2, (i, 1, K))", by="sum_add")
        .eq("(s/(2*r))*Sum(a(i)**2, (i, 1, K)) + (r/(2*s))*Sum(b(i)**2, (i, 1, K))", by="sum_scale")
        .le("r*s")
    )


@theorem(
    "sum-one-term",
    "Sum(f(j)*If(j == i, 1, 0), (j, 1, K)) == If(1 <= i <= K, f(i), 0)",
    given="K >= 0",
    integers="i, K",
    functions="f",
    title="An inner product with a unit vector picks one term",
)
def one_term(p: Proof) -> None:
    hypothesis = p.induct("K", 0)
    with p.case("K == 0"):
        p.conclude(by="sum_empty")
    p.let("first(k)", "Sum(f(j)*If(j == i, 1, 0), (j, 1, k))")
    p.have("first(K) == first(K - 1) + f(K)*If(K == i, 1, 0)", by="sum_last")
    p.have(hypothesis.at(K="K - 1"))
    with p.case("K == i"):
        p.have("f(K) == f(i)")
