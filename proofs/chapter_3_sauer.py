"""Chapter 3 of Franck Iutzeler, *Performance of (deep) learning models*: the inequalities behind its two bounds.

Sauer's lemma is listed from the library. The others need no proof function: search closes each, with at most a hint.
"""

from sympy import E, Eq, Sum, Symbol, binomial, exp, log, sqrt, symbols

import symlearn as sl
from symlearn.theory import sauer

PROPOSITION = "Iutzeler, Performance of (deep) learning models, proof of Proposition 3.4"
LEMMA = "Iutzeler, Performance of (deep) learning models, proof of Lemma 3.9"

n = Symbol("n", integer=True, positive=True)
s = Symbol("s", positive=True)
v, x, card, growth, deviation = symbols("v x card Pi Delta", real=True)

# Proposition 3.4. There x is the mean of max |<signs, v>| over a set of `card` vectors v.

sl.theorem(
    "prop-3.4-one-sign",
    (exp(s * v) + exp(-s * v)) / 2 <= exp(s**2 / 2),
    given=[v >= -1, v <= 1],
    title="The moment generating function of one random sign",
    source=PROPOSITION,
)

massart = log(2 * card) / s + n * s / 2

sl.theorem(
    "prop-3.4-logarithm",
    x <= massart,
    given=[card >= 1, exp(s * x) <= 2 * card * exp(n * s**2 / 2)],
    title="From the exponential moment to the mean",
    source=PROPOSITION,
)

sl.theorem(
    "prop-3.4-best-s",
    Eq(massart, sqrt(2 * n * log(2 * card))),
    given=[card >= 1, Eq(s, sqrt(2 * log(2 * card) / n))],
    title="The choice of s",
    source=PROPOSITION,
)

sl.theorem(
    "prop-3.4-no-better-s",
    massart >= sqrt(2 * n * log(2 * card)),
    given=[card >= 1],
    title="No other s does better",
    source=PROPOSITION,
)

sl.theorem(
    "prop-3.4-last-step",
    deviation <= 2 * sqrt(2 * log(2 * growth) / n),
    given=[card >= 1, card <= growth, deviation <= 2 * x / n, x <= sqrt(2 * n * log(2 * card))],
    title="From symmetrization and (3.1) to the growth function",
    source=PROPOSITION,
)

# Sauer's lemma. Its two bounds on a sum of binomial coefficients come first, by hints alone.

V, i = symbols("V i", integer=True, nonnegative=True)
binomial_sum = Sum(binomial(n, i), (i, 0, V))

sl.theorem(
    "binomial-sum-by-induction",
    binomial_sum <= (n + 1) ** V,
    induct=V,
    title="The sum is at most a polynomial in n",
    source=LEMMA,
)

sl.theorem(
    "binomial-sum-by-lemma",
    binomial_sum <= (E * n / V) ** V,
    given=[V >= 1, n >= V],
    using=(sauer.weighted_sum, {"t": V / n, "m": n, "d": V}),
    title="From n = V on, it is at most (e n/V)^V",
    source="Abernethy, Lecture 25: VC Dimension of Neural Networks, section 25.1",
)

sl.include(sauer.sauer)
sl.include(sauer.sauer_polynomial)
sl.include(sauer.sauer_exponential)
