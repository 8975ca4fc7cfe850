"""Seeded random terms, formulas and points, rich in ties and in the edges of domains."""

from fractions import Fraction

from flint import fmpq

from symlearn.kernel.binding import bind, nameless
from symlearn.kernel.parser import parse_formula, parse_term
from symlearn.kernel.signature import Signature
from symlearn.kernel.terms import FOLDS, PI, RELATIONS, UNARY, E, call, make, num, var
from tests.kernel.reference import World

FUNCTIONS = {"f": "real -> real", "g": "real -> real", "h": "real, real -> real", "p": "real -> bool"}
SYMBOLS = Signature(FUNCTIONS)
ARITHMETIC = ("add", "add", "mul", "mul", "neg", "div", "whole power")
SMOOTH = (*ARITHMETIC * 2, *sorted(set(UNARY) - {"floor", "ceiling", "factorial"}), "pow", "min", "max")
CONCRETE = (*SMOOTH, "floor", "ceiling", "factorial", "binomial", "pow", "If", "If", *FOLDS)
EVERYTHING = (*CONCRETE, "f", "f", "h")
NUMBERS = [Fraction(n) for n in (-3, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2, 3, 4)] + [Fraction(n, 2) for n in (-3, -1, 1, 5)]


def F(text):
    return nameless(parse_formula(text, SYMBOLS))


def T(text):
    return nameless(parse_term(text, SYMBOLS))


def exact(value):
    return fmpq(value.numerator, value.denominator)


def number(value):
    return num(exact(value))


def term(rng, depth, operators=EVERYTHING, names="xy"):
    if depth == 0 or rng.random() < 0.12:
        roll = rng.random()
        if names and roll < 0.65:
            return var(rng.choice(names))
        return number(rng.choice(NUMBERS)) if roll < 0.96 else rng.choice((E, PI))

    def part():
        return term(rng, depth - 1, operators, names)

    op = rng.choice(operators)
    if op in FOLDS:
        index = rng.choice("ijx")  # it may hide a variable
        body = term(rng, depth - 1, operators, names + index * 2)
        limits = [term(rng, 0, names=names) if rng.random() < 0.4 else num(rng.randint(k - 1, k + 1)) for k in (0, 2)]
        return bind(op, var(index), body, *limits)
    if op == "If":
        return make(op, formula(rng, rng.randint(0, 1), operators, names, depth - 1), part(), part())
    if op == "whole power":
        return part() ** rng.randint(-2, 3)
    if op in ("f", "h"):
        return make("apply", *[part() for _ in range(1 + (op == "h"))], data=op)
    count = 1 if op in (*UNARY, "neg") else rng.randint(2, 3) if op in ("add", "mul") else 2
    return make(op, *[part() for _ in range(count)])


def formula(rng, depth, operators=EVERYTHING, names="xy", term_depth=1, quantifiers=False):
    if depth == 0:
        sides = [term(rng, term_depth, operators, names) for _ in range(2)]
        return call("Int", sides[0]) if rng.random() < 0.08 else make(rng.choice(RELATIONS), *sides)
    op = rng.choice(("and", "or", "implies", "not", *(("ForAll", "Exists") * quantifiers)))
    if op in ("ForAll", "Exists"):
        return bind(op, var("z"), formula(rng, depth - 1, operators, names + "z", term_depth))
    count = 1 if op == "not" else 2
    return make(
        op, *[formula(rng, rng.randrange(depth), operators, names, term_depth, quantifiers) for _ in range(count)]
    )


def world(rng, names="xyz"):
    return World({name: rng.choice(NUMBERS) for name in names}, rng.randrange(10**6))
