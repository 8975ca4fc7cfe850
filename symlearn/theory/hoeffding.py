"""Hoeffding's lemma and inequality, and the deviation of a finite class. Nothing is cited.

A probability is the expectation of an indicator. u(z) is a bounded function of one draw z from the law P.
"""

from ..proof.language.author import Proof
from ..proof.language.comparing import under
from ..proof.language.symbols import define, function
from ..proof.theorems import theorem
from .concentration import maximum_of_sums, moment_of_sum
from .means import term_at_most_sum

HOEFFDING = "Hoeffding, Probability inequalities for sums of bounded random variables (1963)"

u = function("u", "object -> real")
mu = define("mu", "Expect(u(z), (z, P))", functions=u)
mean = define("mean(S)", "Sum(u(At(S, i)), (i, 1, n))/n", functions=u)
_BOUNDED = ["Measurable(u(z), z)", "ForAll(z, a <= u(z) <= b)", "a < b"]
_CHANCE = "Expect(If({}, 1, 0), (S, Draws(P)))".format

chord = theorem("exp-under-chord", "exp(q*h) <= 1 - q + q*exp(h)", "0 <= q <= 1")
two_points = theorem("hoeffding-two-points", "(1 - q + q*exp(h))*exp(-q*h) <= exp(h**2/8)", "0 <= q <= 1")


@theorem(
    "hoeffding-lemma",
    "Expect(exp(t*(u(z) - mu)), (z, P)) <= exp(t**2*(b - a)**2/8)",
    given=_BOUNDED,
    functions=mu,
    title="A bounded variable is sub-Gaussian",
    source=HOEFFDING,
)
def hoeffding_lemma(p: Proof) -> None:
    p.let("h", "t*(b - a)")
    p.let("q(y)", "(y - a)/(b - a)")
    p.have("ForAll(z, abs(u(z)) <= abs(a) + abs(b))")
    p.have("mu >= a", by=under("Expect"))
    p.have("mu <= b", by=under("Expect"))
    with p.fix("z") as convex:
        (
            p.chain("exp(t*(u(z) - mu))")
            .eq("exp(q(u(z))*h)*exp(-q(mu)*h)")
            .le("(1 - q(u(z)) + q(u(z))*exp(h))*exp(-q(mu)*h)", by=chord.at(q="q(u(z))", h="h"))
        )
    p.let("k", "exp(-q(mu)*h)")
    p.have("k > 0")
    (
        p.chain("Expect(exp(t*(u(z) - mu)), (z, P))")
        .le("(1 - q(mu) + q(mu)*exp(h))*k", by=[under("Expect"), convex])
        .le("exp(h**2/8)", by=two_points.at(q="q(mu)", h="h"))
    )


@theorem("centred-sum", "Sum(u(At(S, i)) - c, (i, 1, n)) == n*(mean(S) - c)", "n >= 1", "n", functions=mean)
def centred_sum(p: Proof) -> None:
    p.conclude(by=under("Sum"))


@theorem(
    "hoeffding",
    f"{_CHANCE('mean(S) - mu >= t')} <= exp(-2*n*t**2/(b - a)**2)",
    given=[*_BOUNDED, "n >= 1", "t >= 0"],
    integers="n",
    functions=[mu, mean],
    title="Hoeffding's inequality",
    source=HOEFFDING,
)
def hoeffding(p: Proof) -> None:
    p.let("s", "4*t/(b - a)**2")
    p.let("total(S)", "Sum(u(At(S, i)) - mu, (i, 1, n))")
    p.have("ForAll(z, abs(u(z)) <= abs(a) + abs(b))")
    p.have("ForAll(z, abs(u(z) - mu) <= abs(a) + abs(b) + abs(mu))")
    with p.fix("S") as markov:
        p.have("If(mean(S) - mu >= t, 1, 0) <= exp(-s*n*t)*exp(s*total(S))", by=centred_sum.at(c="mu"))
    each = p.have(hoeffding_lemma.at(t="s"))
    moment = moment_of_sum.at({"g(i, z)": "u(z) - mu"}, t="s", v="s**2*(b - a)**2/8", c="abs(a) + abs(b) + abs(mu)")
    (
        p.chain(_CHANCE("mean(S) - mu >= t"))
        .le("exp(-s*n*t)*Expect(exp(s*total(S)), (S, Draws(P)))", by=[under("Expect"), markov])
        .le("exp(-s*n*t)*exp(n*s**2*(b - a)**2/8)", by=[moment, each])
        .eq("exp(-2*n*t**2/(b - a)**2)")
    )


either_side = theorem(
    "either-side", "If(abs(x) >= t, 1, 0) <= If(y >= t, 1, 0) + If(w >= t, 1, 0)", ["y == -x", "w == x"]
)


@theorem(
    "hoeffding-two-sided",
    f"{_CHANCE('abs(mu - mean(S)) >= t')} <= 2*exp(-2*n*t**2/(b - a)**2)",
    given=[*_BOUNDED, "n >= 1", "t >= 0"],
    integers="n",
    functions=[mu, mean],
    title="Hoeffding's inequality, on both sides",
    source=HOEFFDING,
)
def hoeffding_two_sided(p: Proof) -> None:
    p.let("fall(S)", "Sum(-u(At(S, i)), (i, 1, n))/n - Expect(-u(z), (z, P))")
    p.have("ForAll(z, abs(u(z)) <= abs(a) + abs(b))")
    opposite = p.have("Expect(-u(z), (z, P)) == -mu", by=under("Expect"))
    with p.fix("S") as either:
        total = p.have("Sum(-u(At(S, i)), (i, 1, n))/n == -mean(S)", by=under("Sum"))
        p.have(either_side.at(x="mu - mean(S)", y="mean(S) - mu", w="fall(S)"), by=[opposite, total])
    above, below = hoeffding.at(u="u", a="a", b="b"), hoeffding.at({"u(z)": "-u(z)"}, a="-b", b="-a")
    (
        p.chain(_CHANCE("abs(mu - mean(S)) >= t"))
        .le(f"{_CHANCE('mean(S) - mu >= t')} + {_CHANCE('fall(S) >= t')}", by=[under("Expect"), either])
        .le("2*exp(-2*n*t**2/(b - a)**2)", by=[above, below])
    )


# A finite class: loss(j, z) is the loss of its function j at the point z.
loss = function("loss", "real, object -> real")
miss = define("miss(j, S)", "Expect(loss(j, z), (z, P)) - Sum(loss(j, At(S, i)), (i, 1, n))/n", functions=loss)
worst = define("worst(S)", "Max(abs(miss(j, S)), (j, 1, m))", functions=miss)
_LOSSES = "ForAll(j, Int(j) and 1 <= j <= m -> Measurable(loss(j, z), z) and ForAll(z, 0 <= loss(j, z) <= {}))".format


@theorem(
    "finite-class-mean",
    "Expect(worst(S), (S, Draws(P))) <= b*sqrt(log(2*m)/(2*n))",
    given=["m >= 1", "n >= 1", "b > 0", _LOSSES("b")],
    integers="m, n",
    functions=worst,
    title="The mean deviation of m functions with losses in [0, b]",
)
def finite_class_mean(p: Proof) -> None:
    p.let("centred(j, z)", "loss(j, z) - Expect(loss(j, y), (y, P))")
    p.let("top(S)", "Max(abs(Sum(centred(j, At(S, i)), (i, 1, n))), (j, 1, m))")
    with p.each("j", 1, "m"), p.fix("z"):
        p.have("abs(loss(j, z)) <= b")
    with p.each("j", 1, "m"), p.fix("z"):
        p.have("0 <= Expect(loss(j, y), (y, P))", by=under("Expect"))
        p.have("Expect(loss(j, y), (y, P)) <= b", by=under("Expect"))
        p.have("abs(centred(j, z)) <= b")
    with p.each("j", 1, "m"), p.fix("t"):
        lemma = hoeffding_lemma.at({"u(z)": "loss(j, z)"}, a=0)
        p.have("Expect(exp(t*centred(j, z)), (z, P)) <= exp(t**2*(b**2/4)/2)", by=lemma)
    with p.fix("S"), p.each("j", 1, "m"):
        p.have("Sum(centred(j, At(S, i)), (i, 1, n)) == -n*miss(j, S)", by=under("Sum"))
    maximum = maximum_of_sums.at({"g(j, i, z)": "centred(j, z)"}, m="m", n="n", v="b**2/4", c="b")
    (
        p.chain("Expect(worst(S), (S, Draws(P)))")
        .le("Expect(top(S), (S, Draws(P)))/n", by=under("Expect", "Max"))
        .le("sqrt(2*n*(b**2/4)*log(2*m))/n", by=maximum)
        .eq("b*sqrt(log(2*m)/(2*n))")
    )


@theorem(
    "union-of-tails",
    f"{_CHANCE('worst(S) > t')} <= 2*m*exp(-2*n*t**2)",
    given=["m >= 1", "n >= 1", "t >= 0", _LOSSES(1)],
    integers="m, n",
    functions=worst,
    title="The chance that one of m functions with losses in [0, 1] deviates by more than t",
)
def union_of_tails(p: Proof) -> None:
    p.let("fails(j, S)", "If(abs(miss(j, S)) >= t, 1, 0)")
    p.let("failures(S)", "Sum(fails(j, S), (j, 1, m))")
    with p.each("j", 1, "m"), p.fix("z"):
        p.have("abs(loss(j, z)) <= 1")
    with p.fix("S") as union, p.show("If(worst(S) > t, 1, 0) <= failures(S)"):
        term = term_at_most_sum.at({"f(i)": "fails(i, S)"}, K="m")
        p.chain(0).le("fails(1, S)").le("failures(S)", by=term.at(j=1))
        with p.case("failures(S) < 1"):
            with p.each("j", 1, "m") as each:
                p.have("abs(miss(j, S)) <= t", by=term.at(j="j"))
            p.have("worst(S) <= t", by=[under("Max"), each])
    with p.each("j", 1, "m") as rare:
        one = hoeffding_two_sided.at({"u(z)": "loss(j, z)"}, t="t", a=0, b=1)
        p.have("Expect(fails(j, S), (S, Draws(P))) <= 2*exp(-2*n*t**2)", by=one)
    (
        p.chain(_CHANCE("worst(S) > t"))
        .le("Sum(Expect(fails(j, S), (S, Draws(P))), (j, 1, m))", by=[under("Expect"), union])
        .le("2*m*exp(-2*n*t**2)", by=[under("Sum"), rare])
    )


@theorem(
    "union-bound",
    f"{_CHANCE('worst(S) > sqrt(log(2*m/delta)/(2*n))')} <= delta",
    given=["m >= 1", "n >= 1", "0 < delta <= 1", _LOSSES(1)],
    integers="m, n",
    functions=worst,
    title="With probability 1 - delta, none of m functions with losses in [0, 1] deviates by more",
    source=f"{HOEFFDING}, with the union bound",
)
def union_bound(p: Proof) -> None:
    p.let("t", "sqrt(log(2*m/delta)/(2*n))")
    p.have("2*m*exp(-2*n*t**2) == delta")
    p.have(union_of_tails.at(t="t"))
