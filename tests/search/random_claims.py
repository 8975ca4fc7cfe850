"""Random claims, true, false and barely false, and an independent judge of the verdicts on them."""

import itertools
import random
from fractions import Fraction

from symlearn.kernel import certificate
from symlearn.kernel.binding import substitute
from symlearn.kernel.claim import Claim
from symlearn.kernel.errors import InputError
from symlearn.kernel.parser import parse_formula
from symlearn.kernel.printer import show
from symlearn.kernel.terms import RELATIONS, call, make, num, var
from symlearn.search.decide import Search
from symlearn.search.forms import polynomials
from symlearn.search.outcome import Hints
from symlearn.search.refutation import Refuter
from tests.kernel import samples
from tests.kernel.reference import OutOfRange, Undefined, World

OPERATORS = [
    *["add", "mul", "neg", "div", "pow"] * 3,
    *["exp", "log", "sqrt", "abs", "max", "min", "floor", "ceiling", "tanh", "sin", "atan", "factorial", "binomial"],
    *["Sum", "Product"],
]
# True wherever their guards hold. Leaving a guard out, or putting partial terms for a and b, may break them.
LAWS = [
    ("exp(a) >= 1 + a",),
    ("log(a) <= a - 1", "a > 0"),
    ("a**2 + b**2 >= 2*a*b",),
    ("sqrt(a*b) <= (a + b)/2", "a >= 0", "b >= 0"),
    ("log(a*b) == log(a) + log(b)", "a > 0", "b > 0"),
    ("exp(log(a)) == a", "a > 0"),
    ("sqrt(a**2) == a", "a >= 0"),
    ("sqrt(a)**2 == a", "a >= 0"),
    ("a*b/b == a", "b != 0"),
    ("a**b*a == a**(b + 1)", "a > 0"),
    ("a**b >= 0", "a >= 0", "b >= 0"),
    ("0**a == 0", "a > 0"),
    ("1/a <= 1/b", "b > 0", "a >= b"),
    ("a**2 >= a", "Int(a)"),
    ("abs(a + b) <= abs(a) + abs(b)",),
    ("max(a, b) + min(a, b) == a + b",),
    ("floor(a) + floor(b) <= floor(a + b)",),
    ("ceiling(a) < a + 1",),
    ("a*log(a) >= a - 1", "a > 0"),
    ("tanh(a) <= a", "a >= 0"),
    ("sin(a) <= a", "a >= 0"),
    ("Sum(b, (j, 1, a)) == a*b", "Int(a)", "a >= 0"),
    ("Sum(j, (j, 1, a)) == a*(a + 1)/2", "Int(a)", "a >= -1"),
    ("Sum(1/j, (j, b, a)) >= 0", "Int(a)", "Int(b)", "b >= 1"),
    ("Product(j, (j, 1, a)) == factorial(a)", "Int(a)", "a >= 0"),
    ("binomial(a, b) <= 2**a", "Int(a)", "Int(b)", "a >= 0"),
]
VALUES = [Fraction(n) for n in (-3, -2, -1, 0, 1, 2, 3, 4, 7)] + [Fraction(n, 6) for n in (-9, -3, 2, 3, 5, 9)]
POINTS = 60
STEPS = 120  # for each of the first two depths


def random_claim(rng):
    if rng.random() < 0.25:
        goal = make(rng.choice(RELATIONS), *[samples.term(rng, rng.randint(0, 3), OPERATORS) for _ in range(2)])
        given = []
    else:
        values = {var(name): samples.term(rng, rng.choice([0, 0, 1, 1, 2]), OPERATORS) for name in "ab"}
        goal, *given = (substitute(parse_formula(text), values) for text in rng.choice(LAWS))
        roll = rng.random()
        if roll < 0.15 and given:
            given.remove(rng.choice(given))
        elif roll < 0.3:
            goal = make(goal.op, goal.args[0], goal.args[1] + rng.choice([1, -1]) * num(10) ** -rng.choice([2, 9, 20]))
        elif roll < 0.4:
            goal = make(rng.choice(RELATIONS), *goal.args)
    given += [call(rng.choice(RELATIONS), var(x), rng.randint(-1, 2)) for x in "xy" if rng.random() < 0.4]
    return Claim(show(goal), list(map(show, given)), [x for x in "xy" if rng.random() < 0.3])


def holds(formula, values):
    try:
        return World(values, seed=None)(formula)
    except Undefined:
        return False


def is_broken(claim, values):
    """Raises OutOfRange where the reference cannot tell."""
    whole = all(isinstance(values[n], Fraction) and values[n].denominator == 1 for n in claim.integers)
    return whole and all(holds(h, values) for h in claim.written_given) and not holds(claim.written_goal, values)


def judge(seed):
    """The verdict, or an AssertionError at a wrong one. Proof search runs on every claim, false ones too."""
    rng = random.Random(seed)
    try:
        claim = random_claim(rng)
    except InputError:
        return "refused"
    search = Search(claim, Hints(), lambda: False)
    theorem = search.round(0, STEPS) or search.round(1, STEPS)
    found = None if theorem else Refuter(claim, search.prove_closed, lambda: False).search(0)
    polynomials.forget()
    if theorem:
        certificate.replay(certificate.write(claim, theorem))
        for x, y in rng.sample(list(itertools.product(VALUES, repeat=2)), POINTS):
            try:
                assert not is_broken(claim, {"x": x, "y": y}), f"{claim.to_data()} is proved, and fails at {x}, {y}"
            except OutOfRange:
                continue
        return "proved"
    if found is None:
        return "unknown"
    claim.check_counterexample(found.point, found.theorem)
    try:
        point = {x.data: World({}, seed=None)(value) for x, value in found.point.items()}
        assert is_broken(claim, point), f"{claim.to_data()} is refuted, and holds at {point}"
    except OutOfRange:
        return "refuted, out of the reference's range"
    return "refuted"
