"""Chapter 3 of Franck Iutzeler, *Performance of (deep) learning models*: the deviation of a class of classifiers.

Delta(F) is the mean, over samples S of size n, of the largest gap in F between the risk R and its sample mean Rn.
"""

import symlearn as sl
from symlearn.theory import concentration, deviation, hoeffding, variance
from symlearn.theory.classes import IUTZELER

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

# Beyond the notes: the bounds that hold with high probability.
sl.include(hoeffding.hoeffding_lemma)
sl.include(hoeffding.hoeffding)
sl.include(hoeffding.hoeffding_two_sided)
sl.include(hoeffding.union_bound)
sl.include(deviation.mcdiarmid)
sl.include(deviation.with_high_probability)
