"""Second moments, and the two remarks after Proposition 3.4: a class of one function, and one that shatters all."""

from ..proof.language.author import Proof
from ..proof.language.comparing import under
from ..proof.language.reasons import law
from ..proof.language.symbols import define
from ..proof.theorems import theorem
from .classes import IUTZELER
from .hoeffding import centred_sum, mean, mu, u
from .samples import EACH_F, INHABITED, MEASURABLE, SUPREMA, ZERO_ONE
from .symmetrization import at_most_one

_AFTER = f"{IUTZELER}, after Proposition 3.4"
_OVER_S = "Expect({}, (S, Draws(P)))".format
_BOUNDED = ["Measurable(u(z), z)", "ForAll(z, abs(u(z)) <= c)"]


@theorem(
    "mean-at-most-root-mean-square",
    "Expect(abs(u(z)), (z, P)) <= sqrt(Expect(u(z)**2, (z, P)))",
    given=["Measurable(u(z), z)", "Integrable(u(z)**2, (z, P))"],
    functions=u,
    title="The mean size of a variable is at most the root of its second moment",
)
def root_mean_square(p: Proof) -> None:
    p.have("Integrable(abs(u(z)), (z, P))", by=law("integrable_dominated").at({"g(z)": "1 + u(z)**2"}))
    p.let("M", "Expect(abs(u(z)), (z, P))")
    with p.fix("t") as tangent:
        p.have("2*t*M - t**2 <= Expect(u(z)**2, (z, P))", by=under("Expect"))
    p.have("M**2 <= Expect(u(z)**2, (z, P))", by=tangent.at(t="M"))


total = define("total(n, S)", "Sum(u(At(S, i)), (i, 1, n))", functions=u)


@theorem(
    "variance-of-sum",
    f"{_OVER_S('total(n, S)**2')} == n*Expect(u(z)**2, (z, P))",
    given=[*_BOUNDED, "mu == 0", "n >= 0"],
    integers="n",
    functions=[mu, total],
    title="Variances of independent terms add up",
)
def variance_of_sum(p: Proof) -> None:
    hypothesis = p.induct("n", 0)
    with p.case("n == 0"):
        p.have(f"{_OVER_S('total(n, S)**2')} == 0", by=[under("Expect"), "sum_empty"])
    p.let("cross(i)", _OVER_S("u(At(S, i))*u(At(S, n))"))
    with p.each("i", 1, "n - 1") as apart:
        p.chain("cross(i)").eq("mu*mu", by=law("draws_pair").at(f="u", g="u", i="i", j="n")).eq(0)
    with p.fix("S") as expanded:
        p.let("crosses", "Sum(u(At(S, i))*u(At(S, n)), (i, 1, n - 1))")
        p.have("crosses == total(n - 1, S)*u(At(S, n))", by=under("Sum"))
        p.have("total(n, S) == total(n - 1, S) + u(At(S, n))", by="sum_last")
        p.have("total(n, S)**2 == total(n - 1, S)**2 + 2*crosses + u(At(S, n))**2")
    vanishing = p.chain("Sum(cross(i), (i, 1, n - 1))").eq("0*Sum(cross(i), (i, 1, n - 1))", by=[under("Sum"), apart])
    (
        p.chain(_OVER_S("total(n, S)**2"))
        .eq(
            f"{_OVER_S('total(n - 1, S)**2')} + 2*Sum(cross(i), (i, 1, n - 1)) + {_OVER_S('u(At(S, n))**2')}",
            by=[under("Expect"), expanded],
        )
        .eq("n*Expect(u(z)**2, (z, P))", by=[hypothesis, vanishing, law("draw").at({"f(z)": "u(z)**2"}, i="n")])
    )


@theorem(
    "deviation-of-one",
    f"{_OVER_S('abs(mu - mean(S))')} <= sqrt(Expect((u(z) - mu)**2, (z, P))/n)",
    given=[*_BOUNDED, "n >= 1"],
    integers="n",
    functions=[mu, mean],
)
def deviation_of_one(p: Proof) -> None:
    p.let("W(S)", "Sum(u(At(S, i)) - mu, (i, 1, n))")
    p.let("V", "Expect((u(z) - mu)**2, (z, P))")
    p.have("ForAll(z, abs(u(z) - mu) <= c + abs(mu))")
    p.have("V >= 0", by=under("Expect"))
    with p.fix("r") as shifted:
        p.have("Expect(u(z) - r, (z, P)) == mu - r", by=under("Expect"))
    p.have(shifted.at(r="mu"))
    with p.fix("S") as scaled:
        p.have("abs(mu - mean(S)) == abs(W(S))/n", by=centred_sum.at(c="mu"))
    variance = p.have(variance_of_sum.at({"u(z)": "u(z) - mu"}, c="c + abs(mu)"))
    (
        p.chain(_OVER_S("abs(mu - mean(S))"))
        .eq(f"{_OVER_S('abs(W(S))')}/n", by=[under("Expect"), scaled])
        .le(f"sqrt({_OVER_S('W(S)**2')})/n", by=[root_mean_square.at({"u(S)": "W(S)"}, P="Draws(P)"), variance])
        .eq("sqrt(V/n)", by=variance)
    )


Var = define("Var", "Expect((loss(g, z) - R(g))**2, (z, P))", functions=ZERO_ONE)


@theorem(
    "rem-3.4-singleton",
    "Delta(F) <= sqrt(Var/n) <= 1/(2*sqrt(n))",
    given=["n >= 1", "Member(g, F)", EACH_F("ForAll(x, value(f, x) == value(g, x))"), *MEASURABLE, SUPREMA[0]],
    integers="n",
    functions=[*ZERO_ONE, Var],
    title="A class of one function g deviates by less than the 2.35/sqrt(n) of Proposition 3.4",
    source=_AFTER,
)
def singleton(p: Proof) -> None:
    p.have("Var >= 0", by=under("Expect"))
    with p.fix("r") as spread:
        p.have("Expect((loss(g, z) - r)**2, (z, P)) == (1 - 2*r)*R(g) + r**2", by=under("Expect"))
    p.have("Var <= 1/4", by=spread.at(r="R(g)"))
    with p.fix("S"), p.fix("f", "Member(f, F)"):
        with p.fix("z") as same:
            p.have("loss(f, z) == loss(g, z)")
        p.have("R(f) == R(g)", by=[under("Expect"), same])
        p.have("Rn(f, S) == Rn(g, S)", by=[under("Sum"), same])
        p.have("abs(R(f) - Rn(f, S)) <= abs(R(g) - Rn(g, S))")
    p.have("ForAll(z, abs(loss(g, z)) <= 1)")
    (
        p.chain("Delta(F)")
        .le(_OVER_S("abs(R(g) - Rn(g, S))"), by=under("Expect", "Sup"))
        .le("sqrt(Var/n)", by=deviation_of_one.at({"u(z)": "loss(g, z)"}, c=1))
    )


B = define("B(n)", "2*sqrt(2*(1 + 1/n)*log(2))")
_LIMIT = "2*sqrt(2*log(2))"


@theorem(
    "rem-3.4-trivial",
    f"2*sqrt(2*log(2*2**n)/n) == B(n) and B(n + 1) < B(n)"
    f" and Delta(F) <= 1 < {_LIMIT} < B(n) <= {_LIMIT}*(1 + 1/(2*n))",
    given=["n >= 1", INHABITED, *MEASURABLE, SUPREMA[0]],
    integers="n",
    functions=[*ZERO_ONE, B],
    title="With 2^n label vectors the bound decreases to 2 sqrt(2 log 2), and so says nothing",
    source=_AFTER,
)
def trivial(p: Proof) -> None:
    p.have(at_most_one.at({"loss(f, z)": "loss(f, z)"}))
