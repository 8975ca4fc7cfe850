"""Chapter 4 of Franck Iutzeler, *Performance of (deep) learning models*: the VC dimension of networks.

The steps are proved in `symlearn/theory/network_vc.py`, from which `symlearn bound` takes them too.
"""

from sympy import And, Implies, Symbol

import symlearn as sl
from symlearn.theory import means, network_sizes, network_vc, vc_from_growth
from symlearn.theory.classes import IUTZELER, FiniteVC, Pi, VCdim
from symlearn.theory.network_sizes import LBAR_IS, NETWORK, TOTALS
from symlearn.theory.network_vc import POWER_BOUND, PRODUCT_BOUND, VC_BOUND, F, m

sl.include(network_sizes.sizes)

# Count the cells of the parameter space, layer by layer.
sl.include(network_vc.sign_patterns)
sl.include(network_vc.partitions)
sl.include(network_vc.eq_4_2)

# Replace the product by a power.
sl.include(means.amgm)
sl.include(network_vc.eq_4_2b)
sl.include(network_vc.eq_4_3)

# Find where 2^m overtakes that power.
sl.include(vc_from_growth.lemma_4_5)
sl.include(network_vc.beyond_the_threshold)
sl.include(network_vc.eq_4_4)


@sl.theorem(
    "thm-4.3",
    And(
        Pi(F, m) <= PRODUCT_BOUND,
        Pi(F, m) <= POWER_BOUND,
        Implies(Symbol("U", real=True) >= 3, And(FiniteVC(F), VCdim(F) <= VC_BOUND)),
    ),
    given=[*NETWORK, *TOTALS, LBAR_IS, "m >= W"],
    integers="L, p, D, m",
    functions=network_vc.SYMBOLS,
    title="The growth function and the VC dimension of a piecewise polynomial network",
    source=f"Bartlett, Harvey, Liaw and Mehrabian (2019); {IUTZELER}, Theorem 4.3",
)
def theorem_4_3(proof):
    proof.have(network_vc.eq_4_2)
    proof.have(network_vc.eq_4_3)
    with proof.assume("U >= 3"):
        proof.have(network_vc.eq_4_4)


sl.include(network_vc.orders)
