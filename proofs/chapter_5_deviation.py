"""Chapter 5 of Franck Iutzeler, *Performance of (deep) learning models*: the deviation, by covering numbers."""

from itertools import product

from sympy import Rational

import symlearn as sl
from symlearn.theory import covering, covering_deviation
from symlearn.theory.classes import IUTZELER
from symlearn.theory.samples import SQUARE, value
from symlearn.theory.shattering import smallest_cover

THEOREM = f"{IUTZELER}, Theorem 5.3"

sl.include(covering_deviation.covering_attained)
sl.include(covering_deviation.by_covering)

# As printed, the theorem bounds Delta(F) by C*(eps + sqrt(log(N(F, eps))/n)), with one constant C, for any labels.

FAIR_COIN = [
    "n == 1",
    "Member(g, F) and ForAll(x, value(g, x) == 0)",
    "ForAll(z, Y(z) == 0 or Y(z) == a) and Expect(Y(z), (z, P)) == a/2",
    "Integrable(gap(F, S), (S, Draws(P)))",
]


@sl.theorem(
    "erratum-F5-deviation",
    "Delta(F) >= a**2/2",
    given=FAIR_COIN,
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


sup_norm = sl.cite(
    "within-values",
    "Within(f, g, r)",
    f"{IUTZELER}, section 5.1",
    given="ForAll(x, abs(value(f, x) - value(g, x)) <= r)",
    functions=[covering.Within, value],
    title="The definition of the sup norm",
)

LISTED = (
    "ForAll(f, Member(f, F) -> Exists(j, Int(j) and 1 <= j <= M and ForAll(x, value(f, x) == value(item(L, j), x))))"
)


@sl.theorem(
    "erratum-F5-fails",
    "FiniteN(F, eps) and Delta(F) > C*(eps + sqrt(log(N(F, eps))/n))",
    given=[*FAIR_COIN, {"listed": LISTED}, "M >= 1", "eps > 0", "C > 0", "a**2/2 > C*(eps + sqrt(log(M)))"],
    integers="n, M",
    functions=[*SQUARE, *covering.COVERING],
    title="So the printed bound fails for such a class of M functions, once a^2/2 > C*(eps + sqrt(log(M)))",
    source=THEOREM,
)
def printed_bound_fails(p):
    with p.fix("f", "Member(f, F)"):
        p.obtain("k", p.given["listed"].at(f="f"))
        p.have(sup_norm.at(g="item(L, k)", r="eps"))
        p.have("Exists(j, Int(j) and 1 <= j <= M and Within(f, item(L, j), eps))", witness="k")
    p.have(covering.covering_least.at(C="L"))
    p.have(covering.covering_counts)
    p.have("0 <= log(N(F, eps))/n <= log(M)")
    (
        p.chain("C*(eps + sqrt(log(N(F, eps))/n))")
        .le("C*(eps + sqrt(log(M)))")
        .lt("a**2/2")
        .le("Delta(F)", by=p.have(two_labels))
    )


@sl.checked("erratum-F5-classes", title="The classes {0} and {0, 1} of constants are such classes", source=THEOREM)
def constants():
    for F, a in product([(0,), (0, 1)], (1, 4, 10)):
        risk = {f: Rational(f**2 + (f - a) ** 2, 2) for f in F}
        assert sum(max(abs(risk[f] - (f - y) ** 2) for f in F) for y in (0, a)) / 2 == Rational(a**2, 2)
        assert len(smallest_cover([[f] for f in F], Rational(1, 100))) == len(F)
    return "For a = 1, 4 and 10 each deviates by exactly a^2/2. They need one and two balls of radius 1/100."


# Take C = 8, which the corrected theorem has, and M = 1 or 2.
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
