"""Seeded random claims: true, false and barely false, with binders and partial functions."""

from typing import NamedTuple

from symlearn.kernel.binding import substitute
from symlearn.kernel.claim import Claim
from symlearn.kernel.printer import show
from symlearn.kernel.terms import FOLDS, RELATIONS, Term, call, make, num, var
from tests.kernel import samples
from tests.kernel.samples import F, T

OPERATORS = [
    *["add", "mul", "neg", "div", "pow"] * 4,
    *["exp", "log", "log2", "sqrt", "abs", "max", "min", "floor", "ceiling", "factorial", "binomial", "If", *FOLDS],
    *["sin", "cos", "tan", "atan", "sinh", "cosh", "tanh"],
]
WINDOW = "Int(k) and -1 <= k and k <= 3"  # a quantifier with this guard can be evaluated in full
# True wherever their guards hold. Leaving a guard out, or putting partial terms for a, b and f, may break them.
LAWS = [
    ("exp(a) >= 1 + a",),
    ("exp(a) > 1 + a", "a != 0"),
    ("exp(a) < exp(b)", "a < b"),
    ("log(a) <= a - 1", "a > 0"),
    ("log(a) <= log(b)", "a > 0", "a <= b"),
    ("log2(2*a) == 1 + log2(a)", "a > 0"),
    ("a**2 + b**2 >= 2*a*b",),
    ("a**4 - 4*a + 3 > 0", "a != 1"),
    ("sqrt(a*b) <= (a + b)/2", "a >= 0", "b >= 0"),
    ("log(a*b) == log(a) + log(b)", "a > 0", "b > 0"),
    ("exp(log(a)) == a", "a > 0"),
    ("sqrt(a**2) == a", "a >= 0"),
    ("sqrt(a)**2 == a", "a >= 0"),
    ("a*b/b == a", "b != 0"),
    ("a**b*a == a**(b + 1)", "a > 0"),
    ("(a**2)**b == a**(2*b)", "a > 0"),
    ("a**b >= 0", "a >= 0", "b >= 0"),
    ("0**a == 0", "a > 0"),
    ("(-1)**a == 1", "Int(a/2)"),
    ("1/a <= 1/b", "b > 0", "a >= b"),
    ("a**2 >= a", "Int(a)"),
    ("a >= b + 1", "Int(a)", "Int(b)", "a > b"),
    ("abs(a + b) <= abs(a) + abs(b)",),
    ("max(a, b) + min(a, b) == a + b",),
    ("If(a > 0, a, -a) == abs(a)",),
    ("If(a > 0, log(a), 0) <= abs(a)",),
    ("floor(a) + floor(b) <= floor(a + b)",),
    ("floor(a) == a", "Int(a)"),
    ("ceiling(a) < a + 1",),
    ("a*log(a) >= a - 1", "a > 0"),
    ("cosh(a) >= 1",),
    ("tanh(a) <= a", "a >= 0"),
    ("sin(a) <= a", "a >= 0"),
    ("sin(a) > 0", "a > 0", "a < 3"),
    ("tan(a)*cos(a) == sin(a)", "cos(a) != 0"),
    ("atan(a) + atan(1/a) == pi/2", "a > 0"),
    ("factorial(a + 1) == (a + 1)*factorial(a)", "Int(a)", "a >= 0"),
    ("binomial(a, b) <= 2**a", "Int(a)", "Int(b)", "a >= 0"),
    ("binomial(a, b) >= 1", "Int(a)", "Int(b)", "b >= 0", "b <= a"),
    ("2**a >= a + 1", "Int(a)"),
    ("Sum(b, (j, 1, a)) == a*b", "Int(a)", "a >= 0"),
    ("Sum(j, (j, 1, a)) == a*(a + 1)/2", "Int(a)", "a >= -1"),
    ("Sum(1/j, (j, b, a)) >= 0", "Int(a)", "Int(b)", "b >= 1"),
    ("Sum(f(j)**2, (j, 1, a)) >= 0", "Int(a)"),
    ("Sum(f(j), (j, 1, a)) == Sum(f(j), (j, 1, a - 1)) + f(a)", "Int(a)", "a >= 1"),
    ("Sum(f(j + 1) - f(j), (j, 1, a)) == f(a + 1) - f(1)", "Int(a)", "a >= 0"),
    ("Sum(f(j), (j, 1, a)) == Sum(f(j + 1), (j, 0, a - 1))", "Int(a)"),
    ("Product(j, (j, 1, a)) == factorial(a)", "Int(a)", "a >= 0"),
    ("Product(b, (j, 1, a)) > 0", "Int(a)", "b > 0"),
    ("Max(f(j), (j, 1, a)) >= f(2)", "Int(a)", "a >= 2"),
    (f"ForAll(k, {WINDOW} -> k*a <= 3*a)", "a >= 0"),
    (f"Exists(k, ({WINDOW}) and f(k) >= f(1))",),
    ("f(a) >= b", f"ForAll(k, {WINDOW} -> f(k) >= b)", "Int(a)", "a >= -1", "a <= 3"),
    ("ForAll(z, z > a -> z > b)", "a >= b"),
    ("ForAll(z, z**2 + a*z + b >= 0)", "a**2 <= 4*b"),
    ("a > 0 or a <= 0",),
    ("a*b > 0 -> a/b > 0",),
    ("not (a < b and b < a)",),
    ("a*b == 0", "a == 0 or b == 0"),
]
SUMMANDS = ["j", "j**2", "1/j", "2**j", "x*j", "x**j", "log(j)", "sqrt(j)", "(-1)**j", "j - y"]
OTHER_STRICTNESS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}


class Statement(NamedTuple):
    """A claim as terms, before it is printed and parsed."""

    goal: Term
    given: list[Term]
    integers: list[str]

    def claim(self):
        return Claim(show(self.goal), list(map(show, self.given)), self.integers)


def random_statement(rng):
    if rng.random() < 0.2:
        goal, given = samples.formula(rng, rng.choice([0, 0, 0, 1]), OPERATORS, term_depth=rng.randint(1, 3)), []
    else:
        goal, *given = damaged(rng, *instance(rng, rng.choice(LAWS)))
    given += [call(rng.choice(RELATIONS), var(x), rng.randint(-1, 2)) for x in "xy" if rng.random() < 0.25]
    return Statement(goal, given, [x for x in "xy" if rng.random() < 0.25])


def instance(rng, law):
    def value(name):
        return var(name) if rng.random() < 0.45 else samples.term(rng, rng.choice([0, 1, 1, 2]), OPERATORS)

    summand = T(rng.choice(SUMMANDS)) if rng.random() < 0.7 else samples.term(rng, 2, OPERATORS, "jjx")
    values = {var("a"): value("x"), var("b"): value("y"), T("f(j)"): summand}
    return [substitute(F(text), values) for text in law]


def damaged(rng, goal, *guards):
    """Two times in five the law is left alone. Otherwise it is likely to be false, and often only just."""
    guards, roll = list(guards), rng.random()
    if roll < 0.35 and guards:
        guard = guards.pop(rng.randrange(len(guards)))
        guards += [changed(rng, guard)] if roll < 0.2 and guard.op in RELATIONS else []
    elif roll < 0.6 and goal.op in RELATIONS:
        goal = changed(rng, goal)
    return [goal, *guards]


def changed(rng, relation):
    """With one side moved, scaled, or compared in another way."""
    op, (left, right) = relation.op, relation.args
    step = rng.choice([1, -1]) * num(10) ** -rng.choice([0, 2, 9, 20])
    if op in OTHER_STRICTNESS and rng.random() < 0.4:
        return make(OTHER_STRICTNESS[op], left, right)
    moved, scaled = make(op, left, right + step), make(op, left, right * (1 + step))
    return rng.choice([moved, moved, scaled, make(rng.choice(RELATIONS), left, right)])
