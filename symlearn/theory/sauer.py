"""Sauer's lemma in its three forms. One counting step is cited, and the rest is Pascal's rule and induction."""

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.symbols import define
from ..proof.theorems import theorem
from .classes import ABERNETHY, CLASSES, IUTZELER, growth_at_most_all, vc_attained

S = define("S(n, V)", "Sum(binomial(n, i), (i, 0, V))")

# Take n points with Pi(F, n) label vectors, and split the vectors in two. One part has one vector for each way to
# label the first n - 1 points. The other, H, has a second one where the last point can take both labels: so if H
# shatters some points, F shatters them together with the last.
split = cite(
    "sauer-split",
    "Exists(H, FiniteVC(H) and VCdim(H) <= VCdim(F) - 1 and Pi(F, n) <= Pi(F, n - 1) + Pi(H, n - 1))",
    f"{IUTZELER}, proof of Lemma 3.9",
    given=["FiniteVC(F)", "n >= 1", "Pi(F, n) > Pi(F, n - 1)"],
    integers="n",
    functions=CLASSES,
    title="The split of a class by the label of its last point",
)

pascal = theorem(
    "pascal",
    "binomial(n, k) == binomial(n - 1, k) + binomial(n - 1, k - 1)",
    given="n >= 1",
    integers="n, k",
    title="Pascal's rule",
)


@theorem("binomial-sum-first", "S(n, V) == 1", ["n >= 0", "V >= 0", "n == 0 or V == 0"], "n, V", functions=S)
def only_the_first_term(p: Proof) -> None:
    hypothesis = p.induct("V")
    with p.case("V == 0"):
        p.chain("S(n, V)").eq("S(n, V - 1) + binomial(n, V)", by="sum_last").eq(1, by="sum_empty")
    p.chain("S(n, V)").eq("S(n, V - 1) + binomial(n, V)", by="sum_last").eq(1, by=[hypothesis, "binomial_outside"])


@theorem("binomial-sum-nonnegative", "S(n, V) >= 0", "n >= 0", "n, V", functions=S)
def nonnegative(p: Proof) -> None:
    p.chain("S(n, V)").ge("Sum(0, (i, 0, V))", by="sum_le").eq(0)


@theorem(
    "binomial-sum-pascal",
    "S(n, V) == S(n - 1, V) + S(n - 1, V - 1)",
    given=["n >= 1", "V >= 0"],
    integers="n, V",
    functions=S,
    title="Pascal's rule for sums of binomial coefficients",
)
def pascal_for_sums(p: Proof) -> None:
    hypothesis = p.induct("V")
    with p.case("V == 0"):
        p.conclude(by=[only_the_first_term, "sum_empty"])
    (
        p.chain("S(n, V)")
        .eq("S(n, V - 1) + binomial(n, V)", by="sum_last")
        .eq("S(n - 1, V - 1) + S(n - 1, V - 2) + binomial(n, V)", by=hypothesis)
        .eq("S(n - 1, V - 1) + binomial(n - 1, V) + S(n - 1, V - 2) + binomial(n - 1, V - 1)", by=pascal)
        .eq("S(n - 1, V) + S(n - 1, V - 1)", by="sum_last")
    )


@theorem(
    "eq-3.2",
    "Pi(F, n) <= S(n, V)",
    given=["FiniteVC(F)", "VCdim(F) <= V", "n >= 0"],
    integers="n, V",
    functions=[*CLASSES, S],
    title="Sauer's lemma",
    source=f"{IUTZELER}, (3.2)",
)
def sauer(p: Proof) -> None:
    hypothesis = p.induct("n", varying="F, V")
    p.have("V >= 0", by=vc_attained)
    with p.case("n == 0"):
        p.chain("Pi(F, n)").le(1, by=growth_at_most_all).eq("S(n, V)", by=only_the_first_term)
    with p.case("Pi(F, n) <= Pi(F, n - 1)"):
        (
            p.chain("Pi(F, n)")
            .le("Pi(F, n - 1)")
            .le("S(n - 1, V)", by=hypothesis)
            .le("S(n - 1, V) + S(n - 1, V - 1)", by=nonnegative)
            .eq("S(n, V)", by=pascal_for_sums)
        )
    p.obtain("H", split)
    first = p.have("Pi(F, n - 1) <= S(n - 1, V)", by=hypothesis)
    second = p.have("Pi(H, n - 1) <= S(n - 1, V - 1)", by=hypothesis)
    (
        p.chain("Pi(F, n)")
        .le("Pi(F, n - 1) + Pi(H, n - 1)")
        .le("S(n - 1, V) + S(n - 1, V - 1)", by=[first, second])
        .eq("S(n, V)", by=pascal_for_sums)
    )


@theorem("binomial-sum-polynomial", "S(n, V) <= (n + 1)**V", ["n >= 0", "V >= 0"], "n, V", functions=S)
def polynomial_sum(p: Proof) -> None:
    hypothesis = p.induct("n", varying="V")
    with p.case("n == 0 or V == 0"):
        p.chain("S(n, V)").eq(1, by=only_the_first_term).le("(n + 1)**V")
    (
        p.chain("S(n, V)")
        .eq("S(n - 1, V) + S(n - 1, V - 1)", by=pascal_for_sums)
        .le("n**V + n**(V - 1)", by=hypothesis)
        .eq("(n + 1)*n**(V - 1)")
        .le("(n + 1)**V")
    )


@theorem(
    "lemma-3.9",
    "Pi(F, n) <= S(n, V) <= (n + 1)**V",
    given=["FiniteVC(F)", "VCdim(F) <= V", "n >= 0"],
    integers="n, V",
    functions=[*CLASSES, S],
    title="Sauer's lemma, with a polynomial in n",
    source=f"{IUTZELER}, Lemma 3.9",
)
def sauer_polynomial(p: Proof) -> None:
    p.have("V >= 0", by=vc_attained)
    p.conclude(by=[sauer, polynomial_sum])


@theorem(
    "binomial-sum-weighted",
    "t**d*S(m, d) <= (1 + t)**m",
    given=["0 < t <= 1", "m >= 0", "d >= 0"],
    integers="m, d",
    functions=S,
)
def weighted_sum(p: Proof) -> None:
    hypothesis = p.induct("m", varying="d")
    with p.case("m == 0 or d == 0"):
        p.chain("t**d*S(m, d)").eq("t**d", by=only_the_first_term).le(1).le("(1 + t)**m")
    (
        p.chain("t**d*S(m, d)")
        .eq("t**d*S(m - 1, d) + t*(t**(d - 1)*S(m - 1, d - 1))", by=pascal_for_sums)
        .le("(1 + t)**(m - 1) + t*(t**(d - 1)*S(m - 1, d - 1))", by=hypothesis.at(m="m - 1", d="d"))
        .le("(1 + t)**(m - 1) + t*(1 + t)**(m - 1)", by=hypothesis.at(m="m - 1", d="d - 1"))
        .eq("(1 + t)**m")
    )


@theorem("binomial-sum-exponential", "S(m, d) <= (e*m/d)**d", "m >= d >= 1", "m, d", functions=S)
def exponential_sum(p: Proof) -> None:
    (p.chain("S(m, d)").le("(m/d)**d*(1 + d/m)**m", by=weighted_sum.at(t="d/m")).le("(m/d)**d*exp(d)").eq("(e*m/d)**d"))


@theorem(
    "lemma-25-sauer",
    "Pi(F, m) <= S(m, d) <= (e*m/d)**d",
    given=["FiniteVC(F)", "VCdim(F) <= d", "m >= d >= 1"],
    integers="m, d",
    functions=[*CLASSES, S],
    title="Sauer's lemma, for a sample at least as large as the dimension",
    source=f"{ABERNETHY}, Sauer's lemma",
)
def sauer_exponential(p: Proof) -> None:
    p.conclude(by=[sauer, exponential_sum])
