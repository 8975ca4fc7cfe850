"""Chapter 5 of Franck Iutzeler, *Performance of (deep) learning models*: the deviation, by covering numbers."""

import symlearn as sl
from symlearn.theory import covering_deviation
from symlearn.theory.classes import IUTZELER
from symlearn.theory.samples import SQUARE

THEOREM = f"{IUTZELER}, Theorem 5.3"

sl.include(covering_deviation.covering_attained)
sl.include(covering_deviation.by_covering)

# As printed, the theorem bounds Delta(F) by C*(eps + sqrt(log(N(F, eps))/n)), with one constant C, for any labels.


@sl.theorem(
    "erratum-F5-deviation",
    "Delta(F) >= a**2/2",
    given=[
        "n == 1",
        "Member(g, F) and ForAll(x, value(g, x) == 0)",
        "ForAll(z, Y(z) == 0 or Y(z) == a) and Expect(Y(z), (z, P)) == a/2",
        "Integrable(gap(F, S), (S, Draws(P)))",
    ],
    integers="n",
    functions=SQUARE,
    title="With the label 0 or a by a fair coin, and one draw, any class that holds 0 deviates by a^2/2 or more",
    source=THEOREM,
)
def two_labels(p):
    p.chain("R(g)").eq("a*Expect(Y(z), (z, P))", by=sl.under("Expect")).eq("a**2/2")
    with p.fix("S") as each:
        p.chain("Rn(g, S)").eq("loss(g, At(S, 1))", by=sl.under("Sum")).eq("a*Y(At(S, 1))")
        p.chain("a**2/2").eq("abs(R(g) - Rn(g, S))").le("gap(F, S)", by=sl.law("sup_above").at(a="g"))
    p.conclude(by=[sl.under("Expect"), each])


# So take C = 8, which the corrected theorem has. One ball covers the class {0}, and two cover {0, 1}.
sl.erratum(
    "erratum-F5",
    "1/2 <= 8*(eps + sqrt(log(1)))",
    given="eps > 0",
    title="As printed, with log N for log 2N, the theorem fails for the class {0} and labels 0 and 1",
    source=THEOREM,
)

sl.erratum(
    "erratum-F5-unbounded",
    "a**2/2 <= 8*(eps + sqrt(log(2)))",
    given="eps > 0",
    title="With no bound on the labels, it fails for the class {0, 1}",
    source=THEOREM,
)


@sl.theorem(
    "erratum-F5-any-constant",
    "Exists(eps, eps > 0 and 1/2 > C*(eps + sqrt(log(1)))) and Exists(a, a**2/2 > C*(1 + sqrt(log(2))))",
    given="C > 0",
    title="No other constant saves it, in either case",
    source=THEOREM,
)
def any_constant(p):
    p.have("Exists(eps, eps > 0 and 1/2 > C*(eps + sqrt(log(1))))", witness="1/(4*C)")
    p.have("Exists(a, a**2/2 > C*(1 + sqrt(log(2))))", witness="2*sqrt(C)")


sl.include(covering_deviation.by_covering, "erratum-F5-corrected")
