"""Chapter 1: the best predictor for the square loss and for the 0-1 loss, and what minimising the sample risk costs.

samples.py has the vocabulary. Given(P, x) is the law of a point given that its input is x. Where the label has a finite
second moment, it has one given almost every x. The statements ask this of every x, which only picks a version.
"""

from ..proof.language.author import Proof
from ..proof.language.comparing import under
from ..proof.language.reasons import law
from ..proof.language.symbols import Symbol, define, function
from ..proof.theorems import theorem
from .classes import IUTZELER
from .samples import BINARY, EACH_F, INHABITED, MEASURABLE, SQUARE, SUPREMA, ZERO_ONE, X, Y

_MEAN = "Expect({}, (z, P))".format
_GIVEN = "Expect({}, (w, Given(P, x)))".format
_INTEGRABLE = "Integrable({}, (z, P))".format
_DOMINATED = law("integrable_dominated")

g = function("g", "object -> real")  # a predictor
u = function("u", "object -> real")
fstar = define("fstar(x)", _GIVEN("Y(w)"), functions=Y, latex="f^*")
Var = define("Var(x)", _GIVEN("(Y(w) - fstar(x))**2"), functions=fstar, latex=r"\operatorname{Var}")
_REGRESSION = (X, Y, g, fstar, Var)
_SQUARE_INTEGRABLE = ["Measurable(Y(z), z)", _INTEGRABLE("Y(z)**2"), "ForAll(x, Integrable(Y(w)**2, (w, Given(P, x))))"]


@theorem(
    "square-of-difference",
    _INTEGRABLE("(g(z) - u(z))**2"),
    given=["Measurable(g(z), z)", "Measurable(u(z), z)", _INTEGRABLE("g(z)**2"), _INTEGRABLE("u(z)**2")],
    functions=[g, u],
)
def square_of_difference(p: Proof) -> None:
    p.conclude(by=_DOMINATED.at({"g(z)": "2*g(z)**2 + 2*u(z)**2"}))


@theorem(
    "lemma-bias-variance",
    f"{_GIVEN('(g(x) - Y(w))**2')} == Var(x) + (g(x) - fstar(x))**2",
    given=["Measurable(Y(z), z)", "Integrable(Y(w)**2, (w, Given(P, x)))"],
    functions=_REGRESSION,
    title="Given the input, the mean square error is the variance plus the squared bias",
    source=f"{IUTZELER}, proof of Proposition 1.1",
)
def bias_variance(p: Proof) -> None:
    p.have("Integrable(Y(w), (w, Given(P, x)))", by=_DOMINATED.at({"g(w)": "1 + Y(w)**2"}))
    with p.fix("a") as expanded:
        p.have(square_of_difference.at({"g(w)": "a", "u(w)": "Y(w)"}, P="Given(P, x)"))
        p.have(f"{_GIVEN('(a - Y(w))**2')} == a**2 - 2*a*fstar(x) + {_GIVEN('Y(w)**2')}", by=under("Expect"))
    p.have(expanded.at(a="g(x)"))
    p.have(expanded.at(a="fstar(x)"))
    p.have(square_of_difference.at({"g(w)": "Y(w)", "u(w)": "fstar(x)"}, P="Given(P, x)"))
    p.have(f"Var(x) == {_GIVEN('(fstar(x) - Y(w))**2')}", by=under("Expect"))


@theorem(
    "regression-function",
    f"Measurable(fstar(X(z)), z) and {_INTEGRABLE('fstar(X(z))**2')}",
    given=_SQUARE_INTEGRABLE,
    functions=_REGRESSION,
)
def regression_function(p: Proof) -> None:
    p.let("second(x)", _GIVEN("Y(w)**2"))
    p.have(_INTEGRABLE("Y(z)"), by=_DOMINATED.at({"g(z)": "1 + Y(z)**2"}))
    with p.fix("x"):
        p.have("Integrable(Y(w), (w, Given(P, x)))", by=_DOMINATED.at({"g(w)": "1 + Y(w)**2"}))
    with p.fix("x") as jensen:
        with p.fix("t") as tangent:
            p.have("2*t*fstar(x) - t**2 <= second(x)", by=under("Expect"))
        p.have("abs(fstar(x)**2) <= abs(second(x))", by=tangent.at(t="fstar(x)"))
    p.have(_INTEGRABLE("fstar(X(z))"), by=law("integrable_tower").at({"h(x, w)": "Y(w)"}))
    p.have(_INTEGRABLE("second(X(z))"), by=law("integrable_tower").at({"h(x, w)": "Y(w)**2"}))
    p.have(_INTEGRABLE("fstar(X(z))**2"), by=[_DOMINATED.at({"g(z)": "second(X(z))"}), jensen])


_BEST_SQUARE = _MEAN("(fstar(X(z)) - Y(z))**2")


@theorem(
    "prop-1.1",
    f"{_MEAN('(g(X(z)) - Y(z))**2')} == {_BEST_SQUARE} + {_MEAN('(g(X(z)) - fstar(X(z)))**2')} >= {_BEST_SQUARE}",
    given=[*_SQUARE_INTEGRABLE, "Measurable(g(X(z)), z)", _INTEGRABLE("g(X(z))**2")],
    functions=_REGRESSION,
    title="The conditional mean minimises the square risk",
    source=f"{IUTZELER}, Proposition 1.1",
)
def best_regression(p: Proof) -> None:
    p.have(regression_function)
    p.let("distance", _MEAN("(g(X(z)) - fstar(X(z)))**2"))
    p.have(square_of_difference.at({"g(z)": "g(X(z))", "u(z)": "fstar(X(z))"}))
    for h in ("g", "fstar"):
        p.let(f"given_{h}(x)", _GIVEN(f"({h}(x) - Y(w))**2"))
        with p.fix("x"):
            p.have(bias_variance.at({"g(x)": f"{h}(x)"}))
        p.have(square_of_difference.at({"g(z)": f"{h}(X(z))", "u(z)": "Y(z)"}))
        error = {"h(x, w)": f"({h}(x) - Y(w))**2"}
        p.have(_INTEGRABLE(f"given_{h}(X(z))"), by=law("integrable_tower").at(error))
        risk = _MEAN(f"({h}(X(z)) - Y(z))**2")
        p.have(f"{risk} == {_MEAN(f'given_{h}(X(z))')}", by=law("tower").at(error))
    p.have(f"{_MEAN('given_g(X(z))')} == {_MEAN('given_fstar(X(z))')} + distance", by=under("Expect"))
    p.have("distance >= 0", by=under("Expect"))


pstar = define("pstar(x)", _GIVEN("If(Y(w) == 1, 1, 0)"), functions=Y, latex="p^*")
Tstar = define("Tstar(x)", "If(pstar(x) >= 1/2, 1, 0)", functions=pstar, latex="T^*")
_CLASSIFICATION = (X, Y, g, pstar, Tstar)
_LABELS = ["Measurable(Y(z), z)", "ForAll(z, Y(z) == 0 or Y(z) == 1)"]
_CLASSIFIER = ["Measurable(g(X(z)), z)", "ForAll(x, g(x) == 0 or g(x) == 1)"]
_ERROR = _MEAN("If({}(X(z)) != Y(z), 1, 0)").format
_REGRET = _MEAN("If({} != Tstar(X(z)), 1, 0)*abs(1 - 2*pstar(X(z)))").format


@theorem(
    "conditional-error",
    f"{_ERROR('g')} == {_MEAN('If(g(X(z)) == 1, 1 - pstar(X(z)), pstar(X(z)))')}",
    given=[*_LABELS, *_CLASSIFIER],
    functions=_CLASSIFICATION,
)
def conditional_error(p: Proof) -> None:
    p.let("wrong(x)", _GIVEN("If(g(x) != Y(w), 1, 0)"))
    error = {"h(x, w)": "If(g(x) != Y(w), 1, 0)"}
    p.have(_INTEGRABLE("pstar(X(z))"), by=law("integrable_tower").at({"h(x, w)": "If(Y(w) == 1, 1, 0)"}))
    p.have(_INTEGRABLE("wrong(X(z))"), by=law("integrable_tower").at(error))
    with p.fix("x") as each, p.show("wrong(x) == If(g(x) == 1, 1 - pstar(x), pstar(x))"):
        with p.case("g(x) == 1"):
            p.have("wrong(x) == 1 - pstar(x)", by=under("Expect"))
        p.have("wrong(x) == pstar(x)", by=under("Expect"))
    (
        p.chain(_ERROR("g"))
        .eq(_MEAN("wrong(X(z))"), by=law("tower").at(error))
        .eq(_MEAN("If(g(X(z)) == 1, 1 - pstar(X(z)), pstar(X(z)))"), by=[under("Expect"), each])
    )


cost = define("cost(y, q)", "If(y == 1, 1 - q, q)")  # the chance that y is wrong, if the label is 1 with chance q


@theorem(
    "pointwise-regret",
    "cost(y, q) == cost(best, q) + If(y != best, 1, 0)*abs(1 - 2*q)",
    given=["y == 0 or y == 1", "best == If(q >= 1/2, 1, 0)"],
    functions=cost,
)
def pointwise_regret(p: Proof) -> None:
    for case in ("q >= 1/2 and y == 1", "q >= 1/2 and y == 0", "q < 1/2 and y == 1"):
        with p.case(case):
            p.conclude()
    p.have("q < 1/2 and y == 0")


@theorem(
    "prop-1.3",
    f"{_ERROR('g')} == {_ERROR('Tstar')} + {_REGRET('g(X(z))')}",
    given=[*_LABELS, *_CLASSIFIER],
    functions=[*_CLASSIFICATION, cost],
    title="The Bayes classifier minimises the 0-1 risk",
    source=f"{IUTZELER}, Proposition 1.3",
)
def best_classifier(p: Proof) -> None:
    with p.fix("z") as each:
        p.have(pointwise_regret.at(y="g(X(z))", q="pstar(X(z))", best="Tstar(X(z))"))
    p.have(_INTEGRABLE("pstar(X(z))"), by=law("integrable_tower").at({"h(x, w)": "If(Y(w) == 1, 1, 0)"}))
    bayes = p.have(conditional_error.at({"g(x)": "Tstar(x)"}))
    (
        p.chain(_ERROR("g"))
        .eq(_MEAN("cost(g(X(z)), pstar(X(z)))"), by=conditional_error.at(g="g"))
        .eq(f"{_MEAN('cost(Tstar(X(z)), pstar(X(z)))')} + {_REGRET('g(X(z))')}", by=[under("Expect"), each])
        .eq(f"{_ERROR('Tstar')} + {_REGRET('g(X(z))')}", by=bayes)
    )


fhat = function("fhat", "object -> object", latex=r"\hat f")  # what is learnt from the sample S
_LEARNT = "Expect(R(fhat(S)), (S, Draws(P)))"
_FINITE = "Integrable(gap({}, S), (S, Draws(P)))".format
_MINIMISER = [
    INHABITED,
    "ForAll(S, Member(fhat(S), F))",
    f"ForAll(S, {EACH_F('Rn(fhat(S), S) <= Rn(f, S)')})",
    "Measurable(R(fhat(S)), S)",
]
_ANY_RISK: list[Symbol] = [fhat, function("R", "object -> real"), function("Rn", "object, object -> real")]
_ANY_RISK += [define("gap(F, S)", "Sup(abs(R(f) - Rn(f, S)), (f, F))", functions=_ANY_RISK)]
_ANY_RISK += [define("Delta(F)", "Expect(gap(F, S), (S, Draws(P)))", functions=_ANY_RISK)]
_RISKS = {"R(f)": "R(f)", "Rn(f, S)": "Rn(f, S)"}


@theorem(
    "oracle-inequality",
    f"0 <= {_LEARNT} - b <= 2*Delta(F) + Inf(u(f), (f, F))",
    given=[*_MINIMISER, _FINITE("F"), EACH_F("R(f) == b + u(f) and u(f) >= 0")],
    functions=[*_ANY_RISK, u],
    title="For any risk with the floor b, minimising Rn costs at most twice the deviation",
)
def oracle_inequality(p: Proof) -> None:
    with p.fix("S"), p.fix("f", "Member(f, F)"):
        p.have("abs(R(f) - Rn(f, S)) <= gap(F, S)", by=law("sup_above").at(a="f"))
    with p.fix("f", "Member(f, F)") as core, p.fix("S"):
        p.have("Rn(fhat(S), S) <= Rn(f, S)")
        p.have("b <= R(fhat(S)) <= R(f) + 2*gap(F, S)")
    p.obtain("h", INHABITED)
    dominated = _DOMINATED.at({"g(S)": "abs(b) + abs(R(h)) + 2*gap(F, S)"})
    p.have("Integrable(R(fhat(S)), (S, Draws(P)))", by=[dominated, core.at(f="h")])
    with p.fix("f", "Member(f, F)") as each:
        p.have(f"{_LEARNT} - 2*Delta(F) <= R(f)", by=[under("Expect"), core.at(f="f")])
        p.have(f"{_LEARNT} - b - 2*Delta(F) <= u(f)")
    p.have(f"{_LEARNT} - b - 2*Delta(F) <= Inf(u(f), (f, F))", by=[under("Inf"), each])
    p.have(f"b <= {_LEARNT}", by=[under("Expect"), core.at(f="h")])


distance = define("distance(f)", _MEAN("(value(f, X(z)) - fstar(X(z)))**2"), functions=[*SQUARE, fstar])
_PREDICTORS = (
    "ForAll(f, Member(f, {}) -> Measurable(value(f, X(z)), z) and Integrable(value(f, X(z))**2, (z, P)))".format
)
_LEAST_SQUARES = ["n >= 1", *_SQUARE_INTEGRABLE, _PREDICTORS("F"), *_MINIMISER, _FINITE("F")]


@theorem(
    "prop-1.2",
    f"0 <= {_LEARNT} - {_BEST_SQUARE} <= 2*Delta(F) + Inf(distance(f), (f, F))",
    given=_LEAST_SQUARES,
    integers="n",
    functions=[distance, fhat, *SQUARE],
    title="The excess square risk is at most the estimation error plus the approximation error",
    source=f"{IUTZELER}, Proposition 1.2",
)
def least_squares(p: Proof) -> None:
    p.have(regression_function)
    p.have(square_of_difference.at({"g(z)": "fstar(X(z))", "u(z)": "Y(z)"}))
    with p.fix("f", "Member(f, F)"):
        p.have(best_regression.at({"g(x)": "value(f, x)"}))
        p.have(f"R(f) == {_BEST_SQUARE} + distance(f) and distance(f) >= 0")
    p.have(oracle_inequality.at({**_RISKS, "u(f)": "distance(f)"}, b=_BEST_SQUARE))


@theorem(
    "rem-1.2",
    f"0 <= {_LEARNT} - {_BEST_SQUARE} and Delta(F) <= Delta(G)"
    " and Inf(distance(f), (f, G)) <= Inf(distance(f), (f, F))",
    given=[*_LEAST_SQUARES, EACH_F("Member(f, G)"), _PREDICTORS("G"), _FINITE("G")],
    integers="n",
    functions=[distance, fhat, *SQUARE],
    title="A larger class G estimates no better, and approximates no worse",
    source=f"{IUTZELER}, Remark 1.2",
)
def larger_class(p: Proof) -> None:
    p.have(least_squares)
    p.obtain("h", INHABITED)
    p.have("Member(h, G)")
    with p.fix("f", "Member(f, G)"):
        p.have(best_regression.at({"g(x)": "value(f, x)"}))
        p.have("distance(f) >= 0")
    with p.fix("S"), p.fix("f", "Member(f, F)"):
        p.have("abs(R(f) - Rn(f, S)) <= gap(G, S)", by=law("sup_above").at(a="f", F="G"))
    p.have("Delta(F) <= Delta(G)", by=under("Expect", "Sup"))
    with p.fix("f", "Member(f, F)") as each:
        p.have("Inf(distance(f), (f, G)) <= distance(f)", by=law("inf_below").at(a="f", F="G"))
    p.have("Inf(distance(f), (f, G)) <= Inf(distance(f), (f, F))", by=[under("Inf"), each])


regret = define("regret(f)", _REGRET("value(f, X(z))"), functions=[*ZERO_ONE, pstar, Tstar])


@theorem(
    "prop-1.4",
    f"0 <= {_LEARNT} - {_ERROR('Tstar')} <= 2*Delta(F) + Inf(regret(f), (f, F))",
    given=["n >= 1", *MEASURABLE, _LABELS[1], BINARY, *_MINIMISER, SUPREMA[0]],
    integers="n",
    functions=[regret, fhat, *ZERO_ONE],
    title="The excess 0-1 risk is at most the estimation error plus the approximation error",
    source=f"{IUTZELER}, Proposition 1.4",
)
def fewest_errors(p: Proof) -> None:
    p.have(_INTEGRABLE("pstar(X(z))"), by=law("integrable_tower").at({"h(x, w)": "If(Y(w) == 1, 1, 0)"}))
    with p.fix("f", "Member(f, F)"):
        p.have(best_classifier.at({"g(x)": "value(f, x)"}))
        p.have("regret(f) >= 0", by=under("Expect"))
        p.have(f"R(f) == {_ERROR('Tstar')} + regret(f) and regret(f) >= 0")
    p.have(oracle_inequality.at({**_RISKS, "u(f)": "regret(f)"}, b=_ERROR("Tstar")))
