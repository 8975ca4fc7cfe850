"""What holds of the uniform deviation for any loss with values in [0, 1]."""

from ..proof.language.author import Proof
from ..proof.language.comparing import under
from ..proof.language.reasons import law
from ..proof.theorems import theorem
from . import finite_sums
from .concentration import SIGNS
from .hoeffding import mean, mu
from .samples import ANY_LOSS, EACH_F, INHABITED, SUPREMA

_LOSSES = ["n >= 1", INHABITED, EACH_F("Measurable(loss(f, z), z) and ForAll(z, 0 <= loss(f, z) <= 1)")]
_SMALL = EACH_F("ForAll(z, abs(loss(f, z)) <= 1)")
_BOUNDED = ["n >= 1", "Measurable(u(z), z)", "ForAll(z, abs(u(z)) <= c)"]
_OVER_BOTH = "Expect(Expect({}, (T, Draws(P))), (S, Draws(P)))".format
RADEMACHER = f"Expect(Expect(signed(s, S), (s, {SIGNS})), (S, Draws(P)))"


@theorem("mean-of-sample", "Expect(mean(S), (S, Draws(P))) == mu", _BOUNDED, "n", functions=[mu, mean])
def mean_of_sample(p: Proof) -> None:
    with p.each("i", 1, "n") as each:
        p.have("Expect(u(At(S, i)), (S, Draws(P))) == mu", by=law("draw").at(f="u"))
    (
        p.chain("Expect(mean(S), (S, Draws(P)))")
        .eq("Sum(Expect(u(At(S, i)), (S, Draws(P))), (i, 1, n))/n", by=under("Expect"))
        .eq("mu", by=[under("Sum"), each])
    )


@theorem("ghost-sample", f"Delta(F) <= {_OVER_BOTH('ghost(S, T)')}", [*_LOSSES, *SUPREMA[:2]], "n", functions=ANY_LOSS)
def ghost_sample(p: Proof) -> None:
    p.have(_SMALL)
    with p.fix("S"), p.fix("f", "Member(f, F)"):
        p.let("ghostly", "Expect(Rn(f, T), (T, Draws(P)))")
        p.let("above", "Expect(ghost(S, T), (T, Draws(P)))")
        unbiased = p.have("ghostly == R(f)", by=mean_of_sample.at({"u(z)": "loss(f, z)"}, c=1))
        with p.fix("T") as each:
            p.have("abs(Rn(f, T) - Rn(f, S)) <= ghost(S, T)", by=law("sup_above").at(a="f"))
        one = p.have("ghostly - Rn(f, S) <= above", by=[under("Expect"), each])
        other = p.have("Rn(f, S) - ghostly <= above", by=[under("Expect"), each])
        p.have("abs(R(f) - Rn(f, S)) <= above", by=[unbiased, one, other])
    with p.fix("S") as each:
        p.have("gap(F, S) <= Expect(ghost(S, T), (T, Draws(P)))", by=under("Sup"))
    p.conclude(by=[under("Expect"), each])


@theorem(
    "swapped-samples",
    "ghost(Splice(S, T, s), Splice(T, S, s)) <= signed(s, S) + signed(s, T)",
    _LOSSES,
    "n",
    functions=ANY_LOSS,
)
def swapped_samples(p: Proof) -> None:
    p.have(_SMALL)
    p.let("one", "Splice(S, T, s)")
    p.let("other", "Splice(T, S, s)")
    p.let("average(f, U)", "Sum(sign(s, i)*loss(f, At(U, i)), (i, 1, n))/n")
    with p.fix("f") as difference:
        p.let("at(U, i)", "loss(f, At(U, i))")
        with p.each("i", 1, "n") as each, p.show("at(other, i) - at(one, i) == sign(s, i)*(at(T, i) - at(S, i))"):
            with p.case("At(s, i) > 0"):
                p.have("at(one, i) == at(S, i) and at(other, i) == at(T, i)", by=[under("arguments"), "splice"])
            p.have("at(one, i) == at(T, i) and at(other, i) == at(S, i)", by=[under("arguments"), "splice"])
        p.have("Rn(f, other) - Rn(f, one) == average(f, T) - average(f, S)", by=[under("Sum"), each])
    p.conclude(by=[under("Sup"), difference])


@theorem("symmetrization", f"Delta(F) <= 2*{RADEMACHER}", [*_LOSSES, *SUPREMA], "n", functions=ANY_LOSS)
def symmetrization(p: Proof) -> None:
    p.have(_SMALL)
    with p.fix("s") as each:
        p.let("M", "Expect(signed(s, S), (S, Draws(P)))")
        swap = law("swap").at({"h(S, T)": "ghost(S, T)"}, s="s")
        (
            p.chain("Delta(F)")
            .le(_OVER_BOTH("ghost(S, T)"), by=ghost_sample)
            .eq(_OVER_BOTH("ghost(Splice(S, T, s), Splice(T, S, s))"), by=swap)
            .le(_OVER_BOTH("signed(s, S) + signed(s, T)"), by=[under("Expect", "Expect"), swapped_samples])
            .eq("Expect(signed(s, S) + M, (S, Draws(P)))", by=under("Expect", "Expect"))
            .eq("M + Expect(M, (S, Draws(P)))", by="expect_add")
            .eq("2*M", by="expect_constant")
        )
    (
        p.chain("Delta(F)")
        .le(f"2*Expect(Expect(signed(s, S), (S, Draws(P))), (s, {SIGNS}))", by=[under("Expect"), each])
        .eq(f"2*{RADEMACHER}", by=law("fubini").at({"h(s, S)": "signed(s, S)"}, P=SIGNS, Q="Draws(P)"))
    )


@theorem("deviation-at-most-one", "Delta(F) <= 1", [*_LOSSES, SUPREMA[0]], "n", functions=ANY_LOSS)
def at_most_one(p: Proof) -> None:
    p.have(_SMALL)
    with p.fix("S"), p.fix("f", "Member(f, F)"):
        p.have("0 <= R(f)", by=under("Expect"))
        p.have("R(f) <= 1", by=under("Expect"))
        p.have("0 <= Rn(f, S)", by=under("Sum"))
        p.have("Rn(f, S) <= 1", by=under("Sum"))
        p.have("abs(R(f) - Rn(f, S)) <= 1")
    p.conclude(by=under("Expect", "Sup"))


@theorem("one-term", "Sum(If(i == j, 1, 0), (i, 1, n)) == If(1 <= j <= n, 1, 0)", "n >= 0", "j, n")
def one_term(p: Proof) -> None:
    (
        p.chain("Sum(If(i == j, 1, 0), (i, 1, n))")
        .eq("Sum(1*If(i == j, 1, 0), (i, 1, n))", by="sum_eq")
        .eq("If(1 <= j <= n, 1, 0)", by=finite_sums.one_term.at({"f(i)": 1}, i="j", K="n"))
    )


NEIGHBOURS = "Exists(j, Int(j) and ForAll(i, Int(i) and 1 <= i <= n and i != j -> At(S, i) == At(T, i)))"


@theorem("bounded-differences", "gap(F, S) <= gap(F, T) + 1/n", [*_LOSSES, NEIGHBOURS], "n", functions=ANY_LOSS)
def bounded_differences(p: Proof) -> None:
    p.have(_SMALL)
    p.obtain("j", NEIGHBOURS)
    p.let("share", "Sum(If(i == j, 1, 0), (i, 1, n))/n")
    p.have("share <= 1/n", by=one_term.at(j="j", n="n"))
    with p.fix("f", "Member(f, F)") as close:
        p.let("change(i)", "loss(f, At(S, i)) - loss(f, At(T, i))")
        with p.each("i", 1, "n") as each, p.show("abs(change(i)) <= If(i == j, 1, 0)"), p.case("i != j"):
            p.have("loss(f, At(S, i)) == loss(f, At(T, i))", by=under("arguments"))
        one = p.have("Rn(f, S) - Rn(f, T) <= share", by=[under("Sum"), each])
        other = p.have("Rn(f, T) - Rn(f, S) <= share", by=[under("Sum"), each])
        p.have("abs(Rn(f, S) - Rn(f, T)) <= 1/n", by=[one, other])
    p.conclude(by=[under("Sup"), close])
