"""The VC dimension of piecewise polynomial networks: Theorem 4.3 of Iutzeler's notes."""

from sympy import log, symbols

from ..proof.theorems import theorem

SOURCE = "Iutzeler, Performance of (deep) learning models"

m, r, t, w = symbols("m r t w")

lemma_4_5 = theorem(
    "lemma-4.5",
    2**m > 2**t * (m * r / w) ** w,
    given=[r >= 16, w >= t, t > 0, m > t + w * log(2 * r * log(r, 2), 2)],
    title="Where an exponential overtakes a power",
    source=f"{SOURCE}, Lemma 4.5",
)
