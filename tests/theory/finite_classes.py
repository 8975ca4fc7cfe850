"""The truth of a closed formula about Pi, VCdim and FiniteVC, over all classes on three points, by enumeration."""

import operator
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

POINTS = 3
VECTORS = list(product((0, 1), repeat=POINTS))
CLASSES = [frozenset(chosen) for size in range(1, len(VECTORS) + 1) for chosen in combinations(VECTORS, size)]
NUMBERS = [*range(-1, POINTS + 3), Fraction(-1, 2), Fraction(3, 2)]
_RELATIONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}


@cache
def growth(labels, n):
    samples = combinations(range(POINTS), min(int(n), POINTS))  # a repeated point adds no vector
    return max(len({tuple(f[x] for x in sample) for f in labels}) for sample in samples)


@cache
def dimension(labels):
    return max(n for n in range(POINTS + 1) if growth(labels, n) == 2**n)


_SYMBOLS = {"Pi": growth, "VCdim": dimension, "FiniteVC": lambda labels: True}


def _is_class(term, index):
    if term.op in ("apply", "holds") and term.args[0].op == "bound" and term.args[0].data == index:
        return True
    return any(_is_class(arg, index + (term.op in ("ForAll", "Exists"))) for arg in term.args)


def value(term, bound=()):
    op, args = term.op, term.args
    values = (value(arg, bound) for arg in args)
    if op in ("ForAll", "Exists"):
        domain = CLASSES if _is_class(args[0], 0) else NUMBERS
        return (all if op == "ForAll" else any)(value(args[0], (x, *bound)) for x in domain)
    if op in _RELATIONS:
        return getattr(operator, _RELATIONS[op])(*values)
    return {
        "num": lambda: Fraction(str(term.data)),
        "bound": lambda: bound[term.data],
        "apply": lambda: _SYMBOLS[term.data](*values),
        "holds": lambda: _SYMBOLS[term.data](*values),
        "add": lambda: sum(values),
        "mul": lambda: prod(values),
        "neg": lambda: -next(values),
        "pow": lambda: next(values) ** next(values),
        "Int": lambda: next(values) % 1 == 0,
        "and": lambda: all(values),
        "or": lambda: any(values),
        "implies": lambda: not next(values) or next(values),
    }[op]()
