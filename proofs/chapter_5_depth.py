"""Section 5.3 of Franck Iutzeler, *Performance of (deep) learning models*: an erratum on deep networks."""

from itertools import combinations, product

from sympy import Rational

import symlearn as sl
from symlearn.networks.constructions import doubling_network
from symlearn.theory.classes import IUTZELER
from symlearn.theory.shattering import smallest_cover

sl.argued(
    "erratum-F6",
    "Section 5.3 puts the entropy of a network with W parameters in [-B, B] at about W*log(C*B/epsilon), with a"
    " universal C. No multiple of that is an upper bound. Take B = 1, n ReLU units, and then n layers of two units that"
    " each double their input, so that W = 10*n - 1. This gives 2^n times the sum of v_k*relu(x - k/n), for any v in"
    " [0, 1]^n. Let the v_k be multiples of 1/q, with q = floor(2^n/n). Two such functions whose first difference is"
    " in v_k are at least 1 apart at x = (k + 1)/n. So N(1/4) >= (2^n/n)^n, and the entropy per parameter has no bound."
    " In the corrected statement, rem-5.3-network, C depends on the depth, the width and B.",
    title="The entropy of a network depends on its depth",
    source=f"{IUTZELER}, section 5.3",
)


@sl.checked("erratum-F6-separated", title="Those functions are far apart")
def separated():
    for n in (2, 3):
        q = 2**n // n
        networks = [doubling_network(v) for v in product([Rational(k, q) for k in range(q + 1)], repeat=n)]
        assert all(10 * n - 1 == f.architecture.W and max(map(abs, f.parameters.values())) <= 1 for f in networks)
        values = [[f(Rational(k + 1, n)) for k in range(n)] for f in networks]
        assert all(max(abs(a - b) for a, b in zip(f, g, strict=True)) >= 1 for f, g in combinations(values, 2))
        assert len(smallest_cover(values, Rational(1, 4))) >= Rational(2**n, n) ** n
    return "Listed for n = 2 and n = 3."


sl.theorem(
    "erratum-F6-unbounded",
    "n*log(2**n/n)/(10*n - 1) >= n/40",
    given="n >= 1",
    title="Their entropy per parameter grows with the depth",
)
