"""Jacob Abernethy, *Lecture 25: VC Dimension of Neural Networks*: the bounds for threshold networks.

They are proved in `symlearn/theory/threshold_networks.py`. K = k + 1 counts the computing nodes, the output included.
"""

import symlearn as sl
from symlearn.theory import means, threshold_networks
from symlearn.theory.classes import ABERNETHY

sl.include(threshold_networks.last_row)
sl.include(threshold_networks.claim_25_5)
sl.include(threshold_networks.eq_25_1)
sl.include(means.equal_fan_ins)
sl.include(threshold_networks.thm_25_3)
sl.include(threshold_networks.cor_25_3)
sl.include(threshold_networks.rem_25_3)

sl.cite(
    "rem-25-operations",
    source=f"{ABERNETHY}, section 25.4, which gives no proof and no constant",
    title="Networks that compute with few operations",
    text="Let a class have d real parameters, and let each of its values be found in at most t steps: additions,"
    " subtractions, products, quotients, exponentials and comparisons. Its VC dimension is O(t^2 d^2 polylog(t, d)).",
)
