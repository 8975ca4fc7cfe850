"""Chapter 4 of Franck Iutzeler, *Performance of (deep) learning models*: the VC dimension of networks."""

from sympy import E, log, symbols

import symlearn as sl
from symlearn.theory.network_vc import SOURCE, lemma_4_5

m, L, T, p, R = symbols("m L T p R")

sl.theorem(
    "eq-4.4-last-step",
    m <= L + T * log(4 * E * p * R * log(2 * E * p * R, 2), 2),
    given=[L > 0, T >= L, p >= 1, R >= 3, m > 0, 2**m <= 2**L * (2 * E * m * p * R / T) ** T],
    using=(lemma_4_5, {"t": L, "w": T, "r": 2 * E * p * R, "m": m}),
    title="From Lemma 4.5 to (4.4)",
    source=f"{SOURCE}, section 4.3",
)
