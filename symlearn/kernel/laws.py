"""The axioms: one table of guarded laws, each `guards |- conclusion`.

A law is a statement about total functions. It must hold for all real values of its variables and for all functions
f and g, whatever values the partial functions take outside their domains. The tests check each row in that way.
What can be proved from this table belongs in the lemma library, not here. Rows are part of the certificate format:
none is ever changed or removed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from .binding import nameless, substitute
from .errors import Rejected
from .parser import parse_formula
from .probability import PROBABILITY_LAWS
from .signature import Signature
from .terms import Term, conjuncts
from .theorem import Sequent, rule

_LIMITS = "Int(a) and Int(b)"
_EACH = "ForAll(i, Int(i) and a <= i and i <= b -> {})".format

LAWS = {
    # Order and integers
    "antisymmetry": "a <= b and a >= b |- a == b",
    "integer_gap": "Int(a) and a > 0 |- a >= 1",
    "floor_integer": "Int(floor(a))",
    "floor_below": "floor(a) <= a",
    "floor_above": "a < floor(a) + 1",
    "ceiling": "ceiling(a) == -floor(-a)",
    # Cases
    "abs": "abs(a) == max(a, -a)",
    "max_left": "a >= b |- max(a, b) == a",
    "max_right": "a <= b |- max(a, b) == b",
    "min": "min(a, b) == a + b - max(a, b)",
    "if_true": "p(a) |- If(p(a), b, c) == b",
    "if_false": "not p(a) |- If(p(a), b, c) == c",
    # exp and log. That exp(a + b) == exp(a)*exp(b) is part of the algebra.
    "e": "e == exp(1)",
    "exp_positive": "exp(a) > 0",
    "exp_tangent": "exp(a) >= 1 + a",
    "exp_le": "a <= b |- exp(a) <= exp(b)",
    "exp_lt": "a < b |- exp(a) < exp(b)",
    "exp_log": "a > 0 |- exp(log(a)) == a",
    "log_unique": "exp(b) == a |- log(a) == b",
    "log_tangent": "a > 0 |- log(a) <= a - 1",
    "log_le": "a > 0 and a <= b |- log(a) <= log(b)",
    "log_lt": "a > 0 and a < b |- log(a) < log(b)",
    "log_mul": "a > 0 and b > 0 |- log(a*b) == log(a) + log(b)",
    "log2": "a > 0 |- log2(a) == log(a)/log(2)",
    "sinh": "sinh(a) == (exp(a) - exp(-a))/2",
    "cosh": "cosh(a) == (exp(a) + exp(-a))/2",
    "tanh": "tanh(a) == (exp(2*a) - 1)/(exp(2*a) + 1)",
    # Powers. That a**0 == 1 is part of the algebra.
    "power": "a > 0 |- a**b == exp(b*log(a))",
    "power_of_zero": "b > 0 |- 0**b == 0",
    "power_nonnegative": "a >= 0 and b >= 0 |- a**b >= 0",
    "power_next": "Int(n) and n >= 0 |- a**(n + 1) == a**n*a",
    "power_of_negative": "Int(n) and a != 0 |- a**n == (-1)**n*(-a)**n",
    "power_of_power": "a >= 0 and b > 0 and c > 0 |- (a**b)**c == a**(b*c)",
    "power_integer": "Int(a) and Int(n) and n >= 0 |- Int(a**n)",
    "minus_one_even": "Int(n/2) |- (-1)**n == 1",
    "minus_one_odd": "Int((n + 1)/2) |- (-1)**n == -1",
    "root_power": "a >= 0 and n > 0 |- (a**(1/n))**n == a",
    "root_unique": "b >= 0 and n > 0 and b**n == a |- a**(1/n) == b",
    "sqrt": "a >= 0 |- sqrt(a) == a**(1/2)",
    # Counting
    "factorial_zero": "factorial(0) == 1",
    "factorial_next": "Int(n) and n >= 0 |- factorial(n + 1) == (n + 1)*factorial(n)",
    "factorial_positive": "Int(n) and n >= 0 |- factorial(n) >= 1",
    "factorial_integer": "Int(n) and n >= 0 |- Int(factorial(n))",
    "binomial": "Int(n) and Int(k) and k >= 0 and k <= n"
    " |- binomial(n, k) == factorial(n)/(factorial(k)*factorial(n - k))",
    "binomial_outside": "Int(n) and Int(k) and n >= 0 and (k < 0 or k > n) |- binomial(n, k) == 0",
    "binomial_nonnegative": "Int(n) and Int(k) and n >= 0 |- binomial(n, k) >= 0",
    "binomial_integer": "Int(n) and Int(k) and n >= 0 |- Int(binomial(n, k))",
    # Trigonometry
    "pythagoras": "sin(a)**2 + cos(a)**2 == 1",
    "sin_add": "sin(a + b) == sin(a)*cos(b) + cos(a)*sin(b)",
    "cos_add": "cos(a + b) == cos(a)*cos(b) - sin(a)*sin(b)",
    "sin_odd": "sin(-a) == -sin(a)",
    "cos_even": "cos(-a) == cos(a)",
    "sin_half_pi": "sin(pi/2) == 1",
    "cos_half_pi": "cos(pi/2) == 0",
    "sin_whole_pi": "Int(n) |- sin(n*pi) == 0",
    "cos_whole_pi": "Int(n) |- cos(n*pi) == (-1)**n",
    "sin_positive": "a > 0 and a < pi |- sin(a) > 0",
    "tan": "cos(a) != 0 |- tan(a) == sin(a)/cos(a)",
    "atan_above": "atan(a) > -pi/2",
    "atan_below": "atan(a) < pi/2",
    "atan_slope": "sin(atan(a)) == a*cos(atan(a))",
    "atan_unique": "b > -pi/2 and b < pi/2 and sin(b) == a*cos(b) |- atan(a) == b",
    # Finite sums, products and maxima
    "sum_empty": f"{_LIMITS} and b < a |- Sum(f(i), (i, a, b)) == 0",
    "sum_last": f"{_LIMITS} and a <= b |- Sum(f(i), (i, a, b)) == Sum(f(i), (i, a, b - 1)) + f(b)",
    "sum_split": f"{_LIMITS} and Int(c) and a <= c + 1 and c <= b"
    " |- Sum(f(i), (i, a, b)) == Sum(f(i), (i, a, c)) + Sum(f(i), (i, c + 1, b))",
    "sum_shift": f"{_LIMITS} and Int(c) |- Sum(f(i), (i, a, b)) == Sum(f(i - c), (i, a + c, b + c))",
    "sum_reverse": f"{_LIMITS} |- Sum(f(i), (i, a, b)) == Sum(f(a + b - i), (i, a, b))",
    "sum_add": f"{_LIMITS} |- Sum(f(i) + g(i), (i, a, b)) == Sum(f(i), (i, a, b)) + Sum(g(i), (i, a, b))",
    "sum_scale": f"{_LIMITS} |- Sum(c*f(i), (i, a, b)) == c*Sum(f(i), (i, a, b))",
    "sum_constant": f"{_LIMITS} and a <= b + 1 |- Sum(c, (i, a, b)) == c*(b - a + 1)",
    "sum_eq": f"{_LIMITS} and {_EACH('f(i) == g(i)')} |- Sum(f(i), (i, a, b)) == Sum(g(i), (i, a, b))",
    "sum_le": f"{_LIMITS} and {_EACH('f(i) <= g(i)')} |- Sum(f(i), (i, a, b)) <= Sum(g(i), (i, a, b))",
    "product_empty": f"{_LIMITS} and b < a |- Product(f(i), (i, a, b)) == 1",
    "product_last": f"{_LIMITS} and a <= b |- Product(f(i), (i, a, b)) == Product(f(i), (i, a, b - 1))*f(b)",
    "product_eq": f"{_LIMITS} and {_EACH('f(i) == g(i)')} |- Product(f(i), (i, a, b)) == Product(g(i), (i, a, b))",
    "product_exp": f"{_LIMITS} and {_EACH('f(i) > 0')} |- Product(f(i), (i, a, b)) == exp(Sum(log(f(i)), (i, a, b)))",
    "max_above": f"{_LIMITS} and Int(c) and a <= c and c <= b |- Max(f(i), (i, a, b)) >= f(c)",
    "max_least": f"{_LIMITS} and a <= b and {_EACH('f(i) <= c')} |- Max(f(i), (i, a, b)) <= c",
}
_SYMBOLS = Signature({"f": "real -> real", "g": "real -> real", "h": "real, real -> real", "p": "real -> bool"})


@cache
def statement(name: str) -> tuple[tuple[Term, ...], Term]:
    """The guards and the conclusion of a law."""
    text = LAWS.get(name) or PROBABILITY_LAWS.get(name)
    if text is None:
        raise Rejected(f"there is no law {name!r}")
    guards, _, conclusion = text.rpartition("|-")
    parts = conjuncts(nameless(parse_formula(guards, _SYMBOLS))) if guards else []
    return tuple(parts), nameless(parse_formula(conclusion, _SYMBOLS))


@rule
def axiom(name: str, definitions: Sequence[tuple[Term, Term]]) -> Sequent:
    """An instance of a law, with its guards as hypotheses."""
    guards, conclusion = statement(name)
    table = dict(definitions)
    return frozenset(substitute(guard, table) for guard in guards), substitute(conclusion, table)
