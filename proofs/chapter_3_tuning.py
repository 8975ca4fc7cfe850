"""Chapter 3 of Franck Iutzeler, *Performance of (deep) learning models*: the inequalities behind Proposition 3.4.

None needs a proof function: search closes each.
"""

from sympy import Eq, Symbol, exp, log, sqrt, symbols

import symlearn as sl
from symlearn.theory.classes import IUTZELER

PROPOSITION = f"{IUTZELER}, proof of Proposition 3.4"

n = Symbol("n", integer=True, positive=True)
s = Symbol("s", positive=True)
v, x, card, growth, deviation = symbols("v x card Pi Delta", real=True)

# Here x is the mean of max |<signs, v>| over a set of `card` vectors v.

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
