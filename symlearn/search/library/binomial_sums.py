"""Proofs of the binomial theorem, and of the bounds on its partial sums."""

from __future__ import annotations

from ...kernel.terms import Term
from ...kernel.theorem import Theorem
from .scripts import Work, in_steps, script

TERM = "binomial(n, i)*x**i*y**(n - i)"
HOEFFDING = "(x + y)**n*exp(-2*n*(x/(x + y) - d/n)**2)"
SAUER = "Sum(binomial(n, i), (i, 0, d))"


@script
def theorem(work: Work, goal: Term) -> Theorem:
    """Pascal's rule splits the next sum into y times this one, and x times this one."""

    def step(work: Work, hypothesis: Theorem, following: Term) -> Theorem:
        this, powers = f"Sum({TERM}, (i, 0, n))", "x**i*y**(n + 1 - i)"
        without, with_x = (f"Sum(binomial(n, {k})*{powers}, (i, 0, n + 1))" for k in ("i", "i - 1"))
        return work.sum(
            following,
            work.show(f"Sum(binomial(n + 1, i)*{powers}, (i, 0, n + 1)) == {without} + {with_x}"),
            work.chain(without, f"== Sum(binomial(n, i)*{powers}, (i, 0, n))", f"== y*{this}"),
            work.chain(with_x, f"== Sum(binomial(n, i - 1)*{powers}, (i, 1, n + 1))", f"== x*{this}"),
            ("x + y", hypothesis),
            work.show("(x + y)*(x + y)**n == (x + y)**(n + 1)"),
        )

    return work.induct(goal, "n", "0", step)


mean = in_steps(
    f"Sum(i*{TERM}, (i, 0, n))",
    f"== Sum(i*{TERM}, (i, 1, n))",
    "== n*x*Sum(binomial(n - 1, i)*x**i*y**(n - 1 - i), (i, 0, n - 1))",
    "== n*x*(x + y)**(n - 1)",
)
pairs = in_steps(
    f"Sum(i*(i - 1)*{TERM}, (i, 0, n))",
    f"== Sum(i*(i - 1)*{TERM}, (i, 2, n))",
    "== n*(n - 1)*x**2*Sum(binomial(n - 2, i)*x**i*y**(n - 2 - i), (i, 0, n - 2))",
    "== n*(n - 1)*x**2*(x + y)**(n - 2)",
)
partial = in_steps(
    f"Sum({TERM}, (i, a, d))", f"<= Sum({TERM}, (i, 0, d))", f"<= Sum({TERM}, (i, 0, n))", "== (x + y)**n"
)


@script
def subsets(work: Work, goal: Term) -> Theorem:
    return work.sum(goal, work.lemma("binomial_partial", x="1", y="1", a="k", d="k"))


@script
def entropy(work: Work, goal: Term) -> Theorem:
    """One term of (k + (n - k))**n."""
    return work.show(goal, work.lemma("binomial_partial", x="k", y="n - k", a="k", d="k"))


@script
def all_subsets(work: Work, goal: Term) -> Theorem:
    whole_row = SAUER.replace("d)", "n)")
    return work.cases("d > n", goal, lambda case: case.sum(goal, case.chain(SAUER, f"== {whole_row}", "<= 2**n")))


sauer = in_steps(
    SAUER,
    "<= (n/d)**d*Sum(binomial(n, i)*(d/n)**i, (i, 0, d))",
    "<= (n/d)**d*(1 + d/n)**n",
    "<= (e*n/d)**d",
)
tilted = in_steps(
    f"Sum({TERM}, (i, 0, d))",
    "<= Sum(binomial(n, i)*(t*x)**i*y**(n - i), (i, 0, d))/t**d",
    "<= (t*x + y)**n/t**d",
)


@script
def chernoff(work: Work, goal: Term) -> Theorem:
    return work.sum(goal, work.lemma("binomial_tilted", t="d*y/((n - d)*x)"))


@script
def hoeffding(work: Work, goal: Term) -> Theorem:
    p = "(x/(x + y))"
    s = f"(4*({p} - d/n))"
    power = work.show(f"(exp(-{s})*x + y)**n/exp(-{s})**d <= {HOEFFDING}", work.lemma("hoeffding_coin", p=p, s=s))
    return work.sum(goal, work.lemma("binomial_tilted", t=f"exp(-{s})"), power)
