"""From a bound on the growth function to a bound on the VC dimension: find where 2^m overtakes it."""

from sympy import log, symbols

from ..proof.language.author import Proof
from ..proof.theorems import theorem
from .classes import CLASSES, IUTZELER, vc_attained, vc_finite

m, r, t, w = symbols("m r t w")

lemma_4_5 = theorem(
    "lemma-4.5",
    2**m > 2**t * (m * r / w) ** w,
    given=[r >= 16, w >= t, t > 0, m > t + w * log(2 * r * log(r, 2), 2)],
    title="Where an exponential overtakes a power",
    source=f"{IUTZELER}, Lemma 4.5",
)


@theorem(
    "vc-at-most",
    "FiniteVC(F) and VCdim(F) <= b",
    given={"few": "ForAll(m, Int(m) and m >= 0 and m > b -> Pi(F, m) < 2**m)"},
    functions=CLASSES,
    title="A class that shatters no more than b points has VC dimension at most b",
)
def vc_at_most(p: Proof) -> None:
    p.have(vc_finite)
    p.have(vc_attained)
    with p.suppose("VCdim(F) > b"):
        p.have(p.given["few"].at(m="VCdim(F)"))
