"""Chapter 5 of Franck Iutzeler, *Performance of (deep) learning models*: covering numbers.

The bounds are proved in `symlearn/theory`: `line_covering.py`, `linear_covering.py` and `network_covering.py`.
"""

from sympy import And, ceiling, log, symbols

import symlearn as sl
from symlearn.theory import line_covering, linear_covering, network_covering
from symlearn.theory.classes import IUTZELER
from symlearn.theory.covering import N
from symlearn.theory.line_covering import EXACT, lines

B, C, R, c, d, eps = symbols("B C R c d eps")

sl.theorem(
    "prop-5.1-count",
    ceiling(2 * B / eps) <= 1 + 2 * B / eps,
    given=[B > 0, eps > 0],
    title="The number of intervals that cover the slopes",
    source=line_covering.SOURCE,
)

sl.include(line_covering.prop_5_1)
sl.include(line_covering.rem_5_1)
sl.include(linear_covering.prop_5_2)
sl.include(linear_covering.rem_5_2)
sl.include(network_covering.entropy)

# Erratum F4. EXACT is the covering number of the lines, by Proposition 5.1. rem-5.1 and rem-5.2 are the corrections.
REMARKS = f"{IUTZELER}, remarks after Propositions 5.1 and 5.2"

sl.erratum(
    "erratum-F4",
    log(EXACT) >= B * log(1 / eps) / 2,
    given=[B >= 1, eps > 0, eps <= 1 / (1000 * B)],
    title="As printed, the entropy of the lines is log(1/eps) times a constant proportional to B",
    source=REMARKS,
)


@sl.theorem(
    "erratum-F4-any-constant",
    log(N(lines(B), eps)) < c * B * log(1 / eps),
    given=[B >= 1, c * B >= 3, eps > 0, eps <= 1 / (2 * B)],
    title="No factor c in place of 1/2 repairs it: once B is large, it fails for all small eps",
    source=REMARKS,
)
def any_constant(p):
    p.have(log(1 / eps) > 0)
    p.have(log(B) + eps / B < 2 * log(1 / eps))
    (p.chain(log(1 / eps) + log(B) + eps / B).lt(3 * log(1 / eps)).le(c * B * log(1 / eps)))
    p.have(line_covering.rem_5_1)


sl.erratum(
    "erratum-F4-large-radius",
    d * log(1 + 2 * B * R / eps) <= C * d * log(B * R / eps),
    given=[B > 0, R > 0, C >= 1000, d >= 1, "eps == B*R"],
    title="As printed, the bound is of order d log(BR/eps) for each eps",
    source=REMARKS,
)

sl.theorem(
    "erratum-F4-corrected",
    And(d * log(B * R / eps) <= d * log(1 + 2 * B * R / eps), d * log(1 + 2 * B * R / eps) <= 2 * d * log(B * R / eps)),
    given=[B > 0, R > 0, d >= 1, eps > 0, eps <= B * R / 3],
    title="It is of that order for eps up to BR/3",
    source=REMARKS,
)
