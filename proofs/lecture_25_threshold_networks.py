"""Jacob Abernethy, *Lecture 25: VC Dimension of Neural Networks*: the bounds for threshold networks.

They are proved in `symlearn/theory/threshold_networks.py`. K = k + 1 counts the computing nodes, the output included.
"""

from sympy import E, Eq, eye, log, symbols

import symlearn as sl
from symlearn.networks import Network
from symlearn.theory import means, sauer, threshold_networks
from symlearn.theory.classes import ABERNETHY
from symlearn.theory.shattering import dichotomies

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

# The errata. In each, `labellings` is a number of label vectors that the class gives to m points, counted exactly here.
C, K, V, d, k, labellings, m, w = symbols("C K V d k labellings m w")
SAUER, THEOREM = f"{ABERNETHY}, section 25.1", f"{ABERNETHY}, Theorem 25.3"


def at(**values):
    return [Eq(symbols(name), value) for name, value in values.items()]


sl.erratum(
    "erratum-F8",
    labellings <= (E * m / d) ** d,
    given=at(m=1, d=2, labellings=len(dichotomies([(1, 0)], "linear"))),
    title="As printed, Sauer's bound and Claim 25.5 hold for each m; they fail for one node of fan-in 2",
    source=SAUER,
)
sl.include(sauer.sauer_exponential, "erratum-F8-corrected", title="Sauer's bound holds for m >= d >= 1", source=SAUER)

sl.erratum(
    "erratum-F9",
    labellings <= (E * m * k / w) ** w,
    given=at(m=1, k=0, w=1, labellings=len(dichotomies([(1,)], "linear"))),
    title="As printed, Theorem 25.3 counts only the k intermediate nodes; it fails for a single threshold unit",
    source=THEOREM,
)

# With weight 0 on the intermediate node, the output is any linear threshold of the four inputs.
sl.erratum(
    "erratum-F9-product",
    labellings <= (E * m / d) ** d,
    given=at(m=5, d=1, labellings=len(dichotomies([*eye(4).tolist(), [1, 1, 1, 1]], "linear"))),
    title="So does (25.1); it fails for one intermediate node of fan-in 1, if the output also reads four inputs",
    source=f"{ABERNETHY}, (25.1)",
)


def five_inputs_in_a_chain(last_weight):
    edges = [*[(f"x{i}", "node", 1) for i in range(5)], ("node", "output", last_weight)]
    return Network.graph(edges, None, "threshold").classify([1] * 5)


sl.erratum(
    "erratum-F9-small-sample",
    labellings <= (E * m * K / w) ** w,
    given=at(m=1, K=2, w=6, labellings=len({five_inputs_in_a_chain(1), five_inputs_in_a_chain(-1)})),
    title="With the output counted it still needs a condition on m; it fails for five inputs, a node and the output",
    source=THEOREM,
)
sl.include(threshold_networks.thm_25_3, "erratum-F9-corrected", title="It holds for K = k + 1 and m >= w/K")

# A chain of two edges has one intermediate node. It gives a point both labels, so its VC dimension V is at least 1.
sl.erratum(
    "erratum-F10",
    C * w * log(k) >= V,
    given=[*at(k=1, w=2), V >= 1, C >= 1000],
    title="As printed, the VC dimension is at most a constant times w log k; that is 0 for one intermediate node",
    source=THEOREM,
)


@sl.theorem(
    "erratum-F10-not-linear",
    "Exists(k, Int(k) and k >= 1 and ForAll(w, w > k -> w*log(k) > C*w))",
    title="As printed, k < w makes the bound linear in w; but w log k exceeds each multiple of w",
    source=THEOREM,
)
def not_linear(p):
    p.obtain("n", "Exists(n, Int(n) and n > exp(C))", witness="floor(exp(C)) + 1")
    p.have("n > 0")
    p.have("log(n) > C")
    p.conclude(witness="n")


sl.include(threshold_networks.rem_25_3, "erratum-F10-corrected", title="The bound is of order w log w")
