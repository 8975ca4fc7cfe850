"""Chapter 3 of Franck Iutzeler, *Performance of (deep) learning models*: Sauer's lemma.

Its two bounds on a sum of binomial coefficients come first, and need only a hint.
"""

from sympy import E, Sum, Symbol, binomial, symbols

import symlearn as sl
from symlearn.theory import sauer
from symlearn.theory.classes import ABERNETHY, IUTZELER

LEMMA = f"{IUTZELER}, proof of Lemma 3.9"

n = Symbol("n", integer=True, positive=True)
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
    source=f"{ABERNETHY}, section 25.1",
)

sl.include(sauer.sauer)
sl.include(sauer.sauer_polynomial)
sl.include(sauer.sauer_exponential)
