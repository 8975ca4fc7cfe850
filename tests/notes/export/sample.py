"""Sample results: one of each kind.

The *whole* file is exported, with x_1 <= 2^n in its prose and 100% of file_names as text.
"""

from sympy import Symbol, log, sqrt

import symlearn as sl
from symlearn.networks import Network, backprop, backprop_theorem, printed_example
from symlearn.theory import sauer
from symlearn.theory.classes import CLASSES

sl.notation(F=r"\mathcal{F}", risk=r"\hat R_n")

tangent = sl.theorem("lemma-tangent", "log(x) <= x - 1", given="x > 0", title="The tangent", source="Folklore")


@sl.theorem(
    "sum-of-logs",
    "Sum(log(y(i)), (i, 1, n)) <= Sum(y(i), (i, 1, n)) - n",
    given={"size": "n >= 0", "positive": "ForAll(i, Int(i) and 1 <= i <= n -> y(i) > 0)"},
    integers="n",
    functions="y",
)
def sum_of_logs(p):
    with p.each("i", 1, "n") as termwise:
        p.have("log(y(i)) <= y(i) - 1", by=[tangent, "positive"])
    p.have("n + 1 > 0")
    (
        p.chain("Sum(log(y(i)), (i, 1, n))")
        .le("Sum(y(i) - 1, (i, 1, n))", by=["sum_le", termwise], note="for 100% of the terms y_i & no $5 more")
        .eq("Sum(y(i), (i, 1, n)) - n", by=["sum_add", "sum_constant"])
    )


# TODO: Pi(F, n) deserves a better example.

# Here Pi(F, 3) counts the labellings of three points.


@sl.theorem("three", "Pi(F, 3) <= 16", ["FiniteVC(F)", "VCdim(F) <= 2"], functions=CLASSES)
def three(p):
    p.conclude(by=sauer.sauer_polynomial.at(n=3, V=2))


risk, n = Symbol("risk", real=True), Symbol("n", positive=True)
sl.theorem("root", risk < sqrt(2 * log(n + 2) / n), given=risk <= 0)
sl.theorem("50% a_b & \\c", "x**2 >= 0", title="100% of a_b & \\input{x} #1 ~^", source="A & B, " + "long/" * 40)
sl.theorem("notes", " + ".join(f"(x_{i} + {i})**2/{i + 1}" for i in range(1, 25)) + " >= 0")
sl.theorem("one-fraction", f"sqrt(({' + '.join(f'x_{i}**2' for i in range(40))})/(1 + y**2)) >= 0")
sl.erratum("erratum-1", "2**n >= n**2", "n >= 2", "n", title="Powers beat squares")
sl.cite("thm-hahn-banach", source="Rudin", text="A bounded linear functional extends.")
sl.argued("rem-1", "A constant is what it is.")

example = backprop(Network.layered([[[1, -1], [0, 1]]], [[0, 1]], [1, 1], "identity"), x=[1, 2])
printed_example("ex-backprop", example, {"f": 2})
backprop_theorem("prop-backprop", [2, 3, 2, 1], "sigma")
