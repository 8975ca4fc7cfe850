"""Lemmas on sums, products, factorials and binomial coefficients, in the order in which they are proved.

A bound whose left side is `factorial(n)`, `binomial(n, k)` or `binomial(2*n, n)` is tried wherever such a term
stands. Sums are recognised in discrete/series.py. Simpler bounds come first.
"""

from ...kernel.terms import Term
from ...kernel.theorem import Theorem
from . import basel, wallis
from . import binomial_sums as sums
from .binomial_sums import HOEFFDING, SAUER, TERM
from .exponential_series import SERIES, with_remainder
from .lemma import Lemma
from .scripts import Work, in_steps, script
from .wallis import EXCESS

_F = {"f": "real -> real"}
_FG = {**_F, "g": "real -> real"}
_EACH = "ForAll(i, Int(i) and a <= i and i <= b -> {})".format
_HEAD, _WEIGHTS = f"Sum({TERM}, (i, 0, d))", ["x > 0", "y > 0"]
_SUM, _PRODUCT = "Sum(f(i), (i, a, b))", "Product(f(i), (i, a, b))"


@script
def _first_factor(work: Work, goal: Term) -> Theorem:
    def step(work: Work, hypothesis: Theorem, following: Term) -> Theorem:
        whole, rest = (
            work.show(f"Product(f(i), (i, {a}, b + 1)) == Product(f(i), (i, {a}, b))*f(b + 1)") for a in ("a", "a + 1")
        )
        return work.sum(following, whole, ("-f(a)", rest), ("f(b + 1)", hypothesis))

    return work.induct(goal, "b", "a", step)


@script
def _upward(work: Work, goal: Term) -> Theorem:
    return work.by_induction(goal, "m")


@script
def _cauchy_step(work: Work, goal: Term) -> Theorem:
    """The cross terms compare because their squares do."""
    old, new = work.show("s**2 <= p*q"), work.show("x**2 <= y*z")
    squares = work.sum("(2*s*x)**2 <= (p*z + y*q)**2", ("4*y*z", old), ("4*s**2", new))
    return work.sum(goal, old, new, work.lemma("root_of_squares", squares, x="2*s*x", y="p*z + y*q"))


@script
def _cauchy_schwarz(work: Work, goal: Term) -> Theorem:
    def step(work: Work, hypothesis: Theorem, following: Term) -> Theorem:
        sums = {name: f"Sum({f}(i), (i, a, b))" for name, f in zip("spq", "fgh", strict=True)}
        return work.sum(
            following, work.lemma("cauchy_step", hypothesis, **sums, x="f(b + 1)", y="g(b + 1)", z="h(b + 1)")
        )

    return work.cases("a <= b", goal, lambda case: case.induct(goal, "b", "a", step))


FOLDS = [
    Lemma("root_of_squares", "x <= y", ["x**2 <= y**2", "y >= 0"]),
    Lemma("telescoping", "Sum(g(i + 1) - g(i), (i, a, b)) == g(b + 1) - g(a)", ["a <= b + 1"], "ab", functions=_FG),
    Lemma("product_first", f"{_PRODUCT} == f(a)*Product(f(i), (i, a + 1, b))", ["a <= b"], "ab", _first_factor, _F),
    Lemma("product_constant", "Product(c, (i, a, b)) == c**(b - a + 1)", ["a <= b + 1"], "ab"),
    Lemma("product_nonnegative", f"{_PRODUCT} >= 0", [_EACH("f(i) >= 0")], "ab", functions=_F),
    Lemma(
        "product_le",
        f"{_PRODUCT} <= Product(g(i), (i, a, b))",
        [_EACH("f(i) >= 0"), _EACH("f(i) <= g(i)")],
        "ab",
        functions=_FG,
    ),
    Lemma("product_tangent", f"{_PRODUCT} <= exp(Sum(f(i) - 1, (i, a, b)))", [_EACH("f(i) >= 0")], "ab", functions=_F),
    Lemma(
        "cauchy_step",
        "(s + x)**2 <= (p + y)*(q + z)",
        ["s**2 <= p*q", "x**2 <= y*z", *map("{} >= 0".format, "pqyz")],
        script=_cauchy_step,
    ),
    Lemma(
        "cauchy_schwarz",
        f"{_SUM}**2 <= Sum(g(i), (i, a, b))*Sum(h(i), (i, a, b))",
        [_EACH("g(i) >= 0"), _EACH("h(i) >= 0"), _EACH("f(i)**2 <= g(i)*h(i)")],
        "ab",
        _cauchy_schwarz,
        {**_FG, "h": "real -> real"},
    ),
    Lemma(
        "single_term",
        f"{_SUM} >= f(c)",
        [_EACH("f(i) >= 0"), "a <= c <= b"],
        "abc",
        in_steps("f(c)", "<= f(c) + Sum(f(i), (i, a, c - 1))", "== Sum(f(i), (i, a, c))", f"<= {_SUM}"),
        _F,
    ),
]

COUNTS = [
    Lemma("factorial_power", "factorial(n) <= n**n", ["n >= 1"], "n"),
    Lemma("factorial_exponential", "factorial(n) >= (n/e)**n", ["n >= 1"], "n"),
    Lemma("factorial_integral_below", "factorial(n) >= e*(n/e)**n", ["n >= 1"], "n"),
    Lemma("factorial_root_above", "factorial(n) <= e*sqrt(n)*(n/e)**n", ["n >= 1"], "n"),
    Lemma("binomial_falling", "binomial(n, k) <= n**k/factorial(k)", ["n >= 0", "k >= 0"], "nk"),
    Lemma("binomial_power", "binomial(n, k) <= n**k", ["n >= 0", "k >= 0"], "nk"),
    Lemma("binomial_exponential", "binomial(n, k) <= (e*n/k)**k", ["n >= 1", "k >= 1"], "nk"),
    Lemma("binomial_ratio", "binomial(n, k) >= (n/k)**k", ["1 <= k <= n"], "nk"),
]

BINOMIAL_SUMS = [
    Lemma("binomial_theorem", f"Sum({TERM}, (i, 0, n)) == (x + y)**n", ["n >= 0"], "n", sums.theorem),
    Lemma("binomial_mean", f"Sum(i*{TERM}, (i, 0, n)) == n*x*(x + y)**(n - 1)", ["n >= 1"], "n", sums.mean),
    Lemma(
        "binomial_pairs",
        f"Sum(i*(i - 1)*{TERM}, (i, 0, n)) == n*(n - 1)*x**2*(x + y)**(n - 2)",
        ["n >= 2"],
        "n",
        sums.pairs,
    ),
    Lemma(
        "binomial_partial",
        f"Sum({TERM}, (i, a, d)) <= (x + y)**n",
        ["x >= 0", "y >= 0", "0 <= a <= d + 1", "d <= n", "n >= 0"],
        "nad",
        sums.partial,
    ),
    Lemma("binomial_subsets", "binomial(n, k) <= 2**n", ["0 <= k <= n"], "nk", sums.subsets),
    Lemma("binomial_entropy", "binomial(n, k) <= (n/k)**k*(n/(n - k))**(n - k)", ["1 <= k < n"], "nk", sums.entropy),
    Lemma("sauer_trivial", f"{SAUER} <= 2**n", ["n >= 0", "d >= 0"], "nd", sums.all_subsets),
    Lemma("sauer_polynomial", f"{SAUER} <= (n + 1)**d", ["n >= 0", "d >= 0"], "nd"),
    Lemma("sauer_exponential", f"{SAUER} <= (e*n/d)**d", ["1 <= d <= n"], "nd", sums.sauer),
    Lemma("sauer_power", f"{SAUER} <= n**d + 1", ["n >= 1", "d >= 0"], "nd"),
    Lemma(
        "binomial_tilted", f"{_HEAD} <= (t*x + y)**n/t**d", [*_WEIGHTS, "0 < t <= 1", "0 <= d <= n"], "nd", sums.tilted
    ),
    Lemma(
        "binomial_chernoff",
        f"{_HEAD} <= (n*x/d)**d*(n*y/(n - d))**(n - d)",
        [*_WEIGHTS, "1 <= d < n", "d*(x + y) <= n*x"],
        "nd",
        sums.chernoff,
    ),
    Lemma("hoeffding_coin", "log(1 - p + p*exp(-s)) <= s**2/8 - p*s", ["0 < p < 1", "s >= 0"]),
    Lemma(
        "binomial_hoeffding",
        f"{_HEAD} <= {HOEFFDING}",
        [*_WEIGHTS, "n >= 1", "0 <= d <= n", "d*(x + y) <= n*x"],
        "nd",
        sums.hoeffding,
    ),
]

_NEXT = "x**(n + 1)/factorial(n + 1)"
_REST, _SIZE = f"{_NEXT}*(n + 2)/(n + 2 - x)", "(-x)**(n + 1)/factorial(n + 1)"
_RIGHT, _LEFT = ["x >= 0", "n >= 0"], ["x <= 0", "n >= 0"]

SERIES_BOUNDS = [
    Lemma("exp_series_below", f"{SERIES} <= exp(x)", _RIGHT, "n", with_remainder("0", -1)),
    Lemma(
        "exp_series_lagrange", f"{SERIES} >= exp(x)*(1 - {_NEXT})", _RIGHT, "n", with_remainder(f"exp(x)*{_NEXT}", 1)
    ),
    Lemma(
        "exp_series_geometric", f"{SERIES} >= exp(x) - {_REST}", [*_RIGHT, "x < n + 2"], "n", with_remainder(_REST, 1)
    ),
    Lemma("exp_series_negative_below", f"{SERIES} >= exp(x) - {_SIZE}", _LEFT, "n", with_remainder(_SIZE, 1, -1)),
    Lemma(
        "exp_series_negative_above", f"{SERIES} <= exp(x) + {_SIZE}", _LEFT, "n", with_remainder(f"-{_SIZE}", -1, -1)
    ),
    Lemma("cosecant_poles", "1/x**2 + 1/(pi - x)**2 <= 1/sin(x)**2", ["0 < x < pi"]),
    Lemma("cosecant_doubling", "4/sin(x)**2 == 1/sin(x/2)**2 + 1/sin((x + pi)/2)**2", ["0 < x < pi"]),
    Lemma("basel", "Sum(1/i**2, (i, 1, n)) <= pi**2/6", [], "n", basel.inverse_squares),
]

ASYMPTOTICS = [
    Lemma("wallis_above", "binomial(2*n, n) <= 4**n/sqrt(pi*n)", ["n >= 1"], "n", wallis.above),
    Lemma("wallis_below", "binomial(2*n, n) >= 4**n/sqrt(pi*(n + 1/2))", ["n >= 0"], "n", wallis.below),
    Lemma("stirling_falling", f"{EXCESS('m')} <= {EXCESS('n')}", ["1 <= n <= m"], "nm", _upward),
    Lemma("stirling_rising", f"{EXCESS('n')} - 1/(12*n) <= {EXCESS('m')} - 1/(12*m)", ["1 <= n <= m"], "nm", _upward),
    Lemma("stirling_below", "factorial(n) >= sqrt(2*pi*n)*(n/e)**n", ["n >= 1"], "n", wallis.stirling_below),
    Lemma(
        "stirling_above", "factorial(n) <= sqrt(2*pi*n)*(n/e)**n*exp(1/(12*n))", ["n >= 1"], "n", wallis.stirling_above
    ),
]

COUNTING = [*FOLDS, *COUNTS, *BINOMIAL_SUMS, *SERIES_BOUNDS, *ASYMPTOTICS]
