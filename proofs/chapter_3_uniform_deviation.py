"""Chapter 3 of Franck Iutzeler, *Performance of (deep) learning models*: the deviation of a class of classifiers.

Delta(F) is the mean, over samples S of size n, of the largest gap in F between the risk R and its sample mean Rn.
"""

import symlearn as sl
from symlearn.theory import concentration, deviation, hoeffding, variance
from symlearn.theory.classes import CLASSES, IUTZELER, vc_attained
from symlearn.theory.samples import BINARY, ZERO_ONE

# Proposition 3.4: symmetrize, list the label vectors, and apply (3.1) to them.
sl.include(deviation.symmetrization_lemma)
sl.include(concentration.cosh_bound)
sl.include(concentration.massart)
sl.include(deviation.growth_lists)
sl.include(deviation.by_growth)

sl.include(variance.singleton)
sl.include(variance.trivial)

# The first of these two remarks is printed with a step that fails. Here W is a with probability q, and else b.
AFTER = f"{IUTZELER}, after Proposition 3.4"

sl.erratum(
    "erratum-F3",
    "q*abs(a) + (1 - q)*abs(b) <= sqrt(q*(1 - q)*(a - b)**2)",
    given="0 <= q <= 1",
    title="As printed, E|W| is at most the root of the variance of W",
    source=AFTER,
)

MEAN = "Expect({}, (z, Bernoulli(q)))".format


@sl.theorem(
    "erratum-F3-sides",
    f"{MEAN('abs(W(z))')} == q*abs(a) + (1 - q)*abs(b) and {MEAN('W(z)')} == m"
    f" and {MEAN('(W(z) - m)**2')} == q*(1 - q)*(a - b)**2",
    given=["0 <= q <= 1", "m == q*a + (1 - q)*b"],
    functions=sl.define("W(z)", "If(z > 0, a, b)"),
    title="Those are the mean size and the variance of W",
    source=AFTER,
)
def two_values(p):
    p.have(f"{MEAN('abs(W(z))')} == q*abs(a) + (1 - q)*abs(b)", by="bernoulli")
    p.have(f"{MEAN('W(z)')} == m", by="bernoulli")
    p.chain(MEAN("(W(z) - m)**2")).eq("q*(a - m)**2 + (1 - q)*(b - m)**2", by="bernoulli").eq("q*(1 - q)*(a - b)**2")


@sl.theorem(
    "erratum-F3-constant",
    "Expect(abs(W(z)), (z, P)) > sqrt(Expect((W(z) - Expect(W(y), (y, P)))**2, (z, P)))",
    functions=sl.define("W(z)", "1"),
    title="It fails for the constant 1, under any law",
    source=AFTER,
)
def constant(p):
    p.have("Expect(W(z), (z, P)) == 1", by=sl.under("Expect"))
    p.have("Expect(abs(W(z)), (z, P)) == 1", by=sl.under("Expect"))
    p.have("Expect((W(z) - Expect(W(y), (y, P)))**2, (z, P)) == 0", by=[sl.under("Expect"), "expect_constant"])


sl.include(variance.root_mean_square, "erratum-F3-corrected", source=AFTER)

# With Sauer's lemma.
sl.include(deviation.by_vc_dimension)
sl.include(deviation.rate_decreases)
sl.include(deviation.rate_vanishes)


@sl.theorem(
    "cor-3-vc-vanishing",
    "Delta(F) <= eps",
    given=[*deviation.SETTING, BINARY, "FiniteVC(F)", "eps > 0", "(1 + VCdim(F)*log(n + 1))/n <= eps**2/8"],
    integers="n",
    functions=[*ZERO_ONE, *CLASSES, deviation.rate],
    title="So the deviation itself tends to 0, also if the class changes with n",
    source=f"{IUTZELER}, after Lemma 3.9",
)
def deviation_vanishes(p):
    p.let("r", "VCdim(F)*log(n + 1)/n")
    p.have(vc_attained)
    p.have("r >= 0")
    limit = p.have(deviation.rate_vanishes.at(V="VCdim(F)", r="r"))
    p.chain("Delta(F)").le("rate(n, VCdim(F))", by=deviation.by_vc_dimension).le("2*sqrt(2/n + 2*r)", by=limit).le(
        "eps"
    )


# Beyond the notes: the bounds that hold with high probability.
sl.include(hoeffding.hoeffding_lemma)
sl.include(hoeffding.hoeffding)
sl.include(hoeffding.hoeffding_two_sided)
sl.include(hoeffding.union_bound)
sl.include(deviation.mcdiarmid)
sl.include(deviation.with_high_probability)
