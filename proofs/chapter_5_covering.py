"""Chapter 5 of Franck Iutzeler, *Performance of (deep) learning models*: covering numbers."""

from sympy import ceiling, symbols

import symlearn as sl

B, eps = symbols("B epsilon")

sl.theorem(
    "prop-5.1-count",
    ceiling(2 * B / eps) <= 1 + 2 * B / eps,
    given=[B > 0, eps > 0],
    title="The number of intervals that cover the slopes",
    source="Iutzeler, Performance of (deep) learning models, Proposition 5.1",
)
