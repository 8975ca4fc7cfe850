"""Theorem 5.3, as corrected: the deviation of a bounded class for the square loss, by its covering number."""

from ..proof.language.author import Proof
from ..proof.language.citations import cite
from ..proof.language.comparing import under
from ..proof.language.reasons import law
from ..proof.language.symbols import define, function
from ..proof.theorems import theorem
from .classes import IUTZELER
from .covering import COVERING, covering_counts, item
from .hoeffding import finite_class_mean
from .samples import EACH_F, INHABITED, MEASURABLE, SQUARE, SUPREMA

cover = function("cover", "object, real -> object")  # the list of the centres of one smallest cover
centre = define("centre(j)", "item(cover(F, eps), j)", functions=[cover, item])
_SYMBOLS = (*SQUARE, *COVERING, centre)
_NEAR = "Int(j) and 1 <= j <= N(F, eps) and ForAll(x, abs(value(f, x) - value(centre(j), x)) <= eps)"

covering_attained = cite(
    "covering-attained",
    f"Exists(j, {_NEAR})",
    f"{IUTZELER}, section 5.1",
    given=["eps > 0", "FiniteN(F, eps)", "Member(f, F)"],
    functions=_SYMBOLS,
    title="Some cover has N(F, eps) balls",
)

clip = define("clip(y)", "max(-1, min(1, y))")
product_in_size = theorem("size-of-product", "abs(x*y) <= 4*r", ["abs(x) <= r", "abs(y) <= 4"])


@theorem(
    "square-loss-lipschitz",
    "abs((a - y)**2 - (clip(b) - y)**2) <= 4*r",
    given=["abs(a) <= 1", "abs(y) <= 1", "abs(a - b) <= r"],
    functions=clip,
)
def square_loss_lipschitz(p: Proof) -> None:
    p.have("abs(a - clip(b)) <= r")
    p.have("abs(a + clip(b) - 2*y) <= 4")
    p.conclude(by=product_in_size.at(x="a - clip(b)", y="a + clip(b) - 2*y"))


square_loss_range = theorem("square-loss-range", "0 <= (a - y)**2 <= 4", ["abs(a) <= 1", "abs(y) <= 1"])

miss = "Expect({0}(z), (z, P)) - Sum({0}(At(S, i)), (i, 1, n))/n".format


@theorem(
    "close-losses",
    f"abs({miss('u')}) <= abs({miss('w')}) + 2*r",
    given=["n >= 1", "Integrable(u(z), (z, P))", "Integrable(w(z), (z, P))", "ForAll(z, abs(u(z) - w(z)) <= r)"],
    integers="n",
    functions={"u": "object -> real", "w": "object -> real"},
)
def close_losses(p: Proof) -> None:
    for one, other in ("uw", "wu"):
        p.have(f"Expect({one}(z), (z, P)) - Expect({other}(z), (z, P)) <= r", by=under("Expect"))
        p.have(f"Sum({one}(At(S, i)), (i, 1, n))/n - Sum({other}(At(S, i)), (i, 1, n))/n <= r", by=under("Sum"))


@theorem(
    "thm-5.3",
    "Delta(F) <= 8*eps + 2*sqrt(2*log(2*N(F, eps))/n)",
    given=[
        "n >= 1",
        "eps > 0",
        "FiniteN(F, eps)",
        EACH_F("ForAll(x, abs(value(f, x)) <= 1)"),
        "ForAll(z, abs(Y(z)) <= 1)",
        INHABITED,
        *MEASURABLE,
        "ForAll(j, Int(j) and 1 <= j <= N(F, eps) -> Measurable(value(centre(j), X(z)), z))",
        SUPREMA[0],
    ],
    integers="n",
    functions=[*_SYMBOLS, clip],
    title="The deviation for the square loss, by the covering number",
    source=f"{IUTZELER}, Theorem 5.3, corrected",
)
def by_covering(p: Proof) -> None:
    p.have(covering_counts)
    p.let("L(j, z)", "(clip(value(centre(j), X(z))) - Y(z))**2")
    p.let("off(j, S)", "abs(Expect(L(j, z), (z, P)) - Sum(L(j, At(S, i)), (i, 1, n))/n)")
    p.let("worst(S)", "Max(off(j, S), (j, 1, N(F, eps)))")
    p.have("ForAll(y, abs(clip(y)) <= 1)")
    with p.each("j", 1, "N(F, eps)"), p.fix("z"):
        p.have("0 <= L(j, z) <= 4", by=square_loss_range.at(a="clip(value(centre(j), X(z)))", y="Y(z)"))
    with p.fix("S"), p.fix("f", "Member(f, F)"):
        p.obtain("k", covering_attained)
        with p.fix("z"):
            lipschitz = square_loss_lipschitz.at(a="value(f, X(z))", b="value(centre(k), X(z))", y="Y(z)", r="eps")
            p.have("abs(loss(f, z) - L(k, z)) <= 4*eps", by=lipschitz)
        (
            p.chain("abs(R(f) - Rn(f, S))")
            .le("off(k, S) + 8*eps", by=close_losses.at({"u(z)": "loss(f, z)", "w(z)": "L(k, z)"}, r="4*eps"))
            .le("worst(S) + 8*eps", by=law("max_above").at(c="k"))
        )
    finite = finite_class_mean.at({"loss(j, z)": "L(j, z)"}, m="N(F, eps)", b=4)
    (
        p.chain("Delta(F)")
        .le("8*eps + Expect(worst(S), (S, Draws(P)))", by=under("Expect", "Sup"))
        .le("8*eps + 4*sqrt(log(2*N(F, eps))/(2*n))", by=finite)
        .eq("8*eps + 2*sqrt(2*log(2*N(F, eps))/n)")
    )
