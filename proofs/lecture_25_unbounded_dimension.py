"""Jacob Abernethy, *Lecture 25: VC Dimension of Neural Networks*: five parameters, and an infinite VC dimension.

The activation is a sigmoid with a small ripple. Two units cancel the sigmoids, and leave a multiple of sin(a*x).
"""

from itertools import product

from sympy import Rational

import symlearn as sl
from symlearn.networks.constructions import dyadic_points, sine_network
from symlearn.theory.classes import ABERNETHY

sigma = sl.define("sigma(x)", "1/(1 + exp(-x)) + c*x**3*exp(-x**2)*sin(x)")

sl.erratum(
    "erratum-F11",
    "abs(x**3*exp(-x**3)*sin(x)/100) <= 1",
    title="As printed, with exp(-x^3), the ripple is not small, even for c = 1/100",
    source=ABERNETHY,
)


@sl.theorem("erratum-F11-corrected", "abs(x**3*exp(-x**2)*sin(x)) <= 1/2", title="With exp(-x^2), it is at most |c|/2")
def small_ripple(p):
    p.have("-1/2 <= x**3*exp(-x**2) <= 1/2")
    p.have("-1 <= sin(x) <= 1")


ripple = sl.theorem(
    "ex-25-sigmoid-ripple",
    "sigma(y) + sigma(-y) - 1 == 2*c*y**3*exp(-y**2)*sin(y)",
    functions=sigma,
    title="The two logistic parts add up to 1",
)


@sl.theorem("sine-period", "sin(x + 2*k*pi) == sin(x)", integers="k")
def period(p):
    p.have("sin(2*k*pi) == 0", by=sl.law("sin_whole_pi").at(n="2*k"))
    p.have("cos(2*k*pi) == 1", by=[sl.law("cos_whole_pi").at(n="2*k"), sl.law("minus_one_even").at(n="2*k")])
    p.conclude(by=sl.law("sin_add").at(a="x", b="2*k*pi"))


SIGNS = "ForAll(j, Int(j) and 0 <= j <= {} -> s(j)*sin({}/2**j) > 0)".format


@sl.theorem("sine-halving", "sin(x) != 0", given=["s*sin(y) > 0", "y == 2*x"])
def halving(p):
    p.chain("sin(y)").eq("sin(2*x)").eq("2*sin(x)*cos(x)")
    with p.suppose("sin(x) == 0"):
        p.have("sin(y) == 0")


@sl.theorem(
    "ex-25-sigmoid-turn",
    "Exists(k, Int(k) and k >= 0 and s*sin((b + k*2**n*pi)/2**n) > 0)",
    given=["s == 1 or s == -1", "sin(b/2**n) != 0"],
    title="Adding a multiple of 2^n*pi to the frequency gives any sign at the point 1/2^n",
)
def turn(p):
    with p.case("s*sin(b/2**n) > 0"):
        p.conclude(witness=0)
    p.have("sin((b + 1*2**n*pi)/2**n) == -sin(b/2**n)")
    p.conclude(witness=1)


@sl.theorem(
    "ex-25-sigmoid-keep",
    "s*sin((b + k*2**n*pi)/2**j) > 0",
    given=["j <= n - 1", "s*sin(b/2**j) > 0"],
    integers="j, k, n",
    title="It changes nothing at the larger points",
)
def keep(p):
    p.have("n - 1 - j >= 0")
    p.have("sin((b + k*2**n*pi)/2**j) == sin(b/2**j)", by=period.at(x="b/2**j", k="k*2**(n - 1 - j)"))


@sl.theorem(
    "one-more-index",
    "f(j) > 0",
    given=["ForAll(i, Int(i) and 0 <= i <= n - 1 -> f(i) > 0)", "f(n) > 0", "0 <= j <= n"],
    integers="j, n",
    functions="f",
)
def one_more(p):
    with p.case("j <= n - 1"):
        p.conclude()
    p.have("j == n")
    p.have("f(j) == f(n)")


@sl.theorem(
    "ex-25-sigmoid-frequency",
    f"Exists(a, a > 0 and {SIGNS('n', 'a')})",
    given={"size": "n >= 0", "signs": "ForAll(j, s(j) == 1 or s(j) == -1)"},
    integers="n",
    functions="s",
    title="One frequency gives the sine any signs at the points 1, 1/2, ..., 1/2^n",
)
def frequency(p):
    hypothesis = p.induct("n", 0)
    with p.show(f"Exists(b, b > 0 and sin(b/2**n) != 0 and {SIGNS('n - 1', 'b')})") as all_but_the_last:
        with p.case("n == 0"):
            p.conclude(witness=1)
        p.obtain("a", hypothesis.at(n="n - 1"))
        p.have(p.have(SIGNS("n - 1", "a")).at(j="n - 1"))
        p.have(halving.at(x="a/2**n", y="a/2**(n - 1)", s="s(n - 1)"))
        p.conclude(witness="a")
    p.obtain("b", all_but_the_last)
    p.obtain("k", turn.at(s="s(n)"))
    p.let("a", "b + k*2**n*pi")
    with p.each("j", 0, "n - 1"):
        p.have(keep.at(s="s(j)"))
    with p.each("j", 0, "n"):
        p.have(one_more.at({"f(j)": "s(j)*sin(a/2**j)"}))
    p.conclude(witness="a")


label = sl.theorem(
    "ex-25-sigmoid-label",
    "If(h >= 0, 1, 0) == y",
    given=["h == 2*c**2*t**3*u*v", "c != 0", "t > 0", "u > 0", "y == 0 or y == 1", "(2*y - 1)*v > 0"],
    title="The output has the sign of the sine",
)

LABELS = "ForAll(j, Int(j) and 0 <= j <= n -> If({} + {}*sigma({}/2**j) + {}*sigma({}/2**j) >= 0, 1, 0) == y(j))"


@sl.theorem(
    "ex-25-sigmoid",
    f"Exists(w0, Exists(w1, Exists(a1, Exists(w2, Exists(a2, {LABELS.format('w0', 'w1', 'a1', 'w2', 'a2')})))))",
    given=["c != 0", "n >= 0", "ForAll(j, y(j) == 0 or y(j) == 1)"],
    integers="n",
    functions=[sigma, "y"],
    title="The signs of a network of two units shatter 1, 1/2, ..., 1/2^n for each n: its VC dimension is infinite",
    source=ABERNETHY,
)
def infinite_dimension(p):
    p.obtain("a", frequency.at({"s(j)": "2*y(j) - 1"}))
    with p.each("j", 0, "n"):
        p.let("t", "a/2**j")
        p.let("h", "-c + c*sigma(t) + c*sigma(-a/2**j)")
        p.have("h == 2*c**2*t**3*exp(-t**2)*sin(t)", by=ripple.at(y="t"))
        p.have(label.at(h="h", t="t", u="exp(-t**2)", v="sin(t)", y="y(j)"))
    p.conclude(witness=["-c", "c", "a", "c", "-a"])


@sl.checked("ex-25-sigmoid-networks", title="Those networks, built")
def sine_networks():
    for labels in product((0, 1), repeat=3):
        assert tuple(map(sine_network(labels, Rational(1, 100)).classify, dyadic_points(3))) == labels
    return "For c = 1/100, each labelling of 1/4, 1/2 and 1 is given by its network."
