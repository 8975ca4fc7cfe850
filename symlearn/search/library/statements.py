"""The lemmas, in the order in which they are proved: each may use those before it.

A bound `f(x) <= ...` or `f(x) >= ...` is tried wherever f stands in a goal. Simpler bounds come first.
"""

from .counting import COUNTING
from .lemma import Lemma

LEMMAS = [
    Lemma("log_tangent", "log(x) <= x - 1", ["x > 0"]),
    Lemma("log_nonpositive", "log(x) <= 0", ["0 < x <= 1"]),
    Lemma("log_tangent_at_e", "log(x) <= x/e", ["x > 0"]),
    Lemma("log_under_root", "log(x) <= 2*(sqrt(x) - 1)", ["x > 0"]),
    Lemma("log_pade_below_one", "log(x) <= 2*(x - 1)/(x + 1)", ["0 < x <= 1"]),
    Lemma("log_chord_above_one", "log(x) <= (x - 1/x)/2", ["x >= 1"]),
    Lemma("log_pade", "log(x) <= (x - 1)*(x + 5)/(4*x + 2)", ["x > 0"]),
    Lemma("exp_tangent", "exp(x) >= 1 + x"),
    Lemma("exp_tangent_at_one", "exp(x) >= e*x"),
    Lemma("exp_quadratic_below", "exp(x) >= 1 + x + x**2/2", ["x >= 0"]),
    Lemma("exp_cubic_below", "exp(x) >= 1 + x + x**2/2 + x**3/6"),
    Lemma("exp_geometric", "exp(x) <= 1/(1 - x)", ["x < 1"]),
    Lemma("exp_chord", "exp(x) <= 1 + (e - 1)*x", ["0 <= x <= 1"]),
    Lemma("exp_quadratic_above", "exp(x) <= 1 + x + x**2", ["x <= 1"]),
    Lemma("exp_quadratic_negative", "exp(x) <= 1 + x + x**2/2", ["x <= 0"]),
    Lemma("exp_bernstein", "exp(x) <= 1 + x + x**2/(2*(1 - x/3))", ["0 <= x < 3"]),
    Lemma("sin_tangent", "sin(x) <= x", ["x >= 0"]),
    Lemma("sin_jordan", "sin(x) >= 2*x/pi", ["0 <= x <= pi/2"]),
    Lemma("sin_cubic", "sin(x) >= x - x**3/6", ["x >= 0"]),
    Lemma("cos_quadratic", "cos(x) >= 1 - x**2/2"),
    Lemma("cos_quartic", "cos(x) <= 1 - x**2/2 + x**4/24"),
    Lemma("atan_tangent", "atan(x) <= x", ["x >= 0"]),
    Lemma("atan_below", "atan(x) >= x/(1 + x**2)", ["x >= 0"]),
    *COUNTING,
]
