"""Evaluate a citation or a theorem in a small model, where each declared symbol is a Python function."""

import math
import operator
from fractions import Fraction
from itertools import product

from symlearn.kernel.parser import parse_formula
from symlearn.kernel.printer import show

_BELOW_E = Fraction(2718, 1000)  # each bound here grows with e
_STRICT = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "add": lambda *terms: sum(terms),
    "mul": lambda *factors: math.prod(factors),
    "neg": operator.neg,
    "div": lambda a, b: Fraction(a) / Fraction(b),
    "pow": lambda a, b: Fraction(a) ** b,
    "abs": abs,
    "max": max,
    "ceiling": math.ceil,
    "binomial": math.comb,
    "log": math.log,
    "log2": math.log2,
    "Int": lambda x: x % 1 == 0,
    "Member": lambda x, collection: x in collection,
    "not": operator.not_,
    "e": lambda: _BELOW_E,
}


def whole(number):
    return int(number) if isinstance(number, Fraction) and number.denominator == 1 else number


class Model:
    """`ranges` has the values of each variable, by name. A function there gets the values chosen so far."""

    def __init__(self, symbols, ranges):
        self.symbols, self.ranges = symbols, ranges

    def _range(self, name, point):
        values = self.ranges[name]
        return values(point) if callable(values) else values

    def value(self, term, point, bound=()):
        op, args = term.op, term.args
        values = (self.value(arg, point, bound) for arg in args)
        if op in ("ForAll", "Exists"):
            cases = (self.value(args[0], point, (x, *bound)) for x in self._range(term.data, point))
            return all(cases) if op == "ForAll" else any(cases)
        if op in ("Sum", "Product"):
            low, high = (self.value(end, point, bound) for end in args[1:])
            terms = [self.value(args[0], point, (i, *bound)) for i in range(low, high + 1)]
            return whole(sum(terms) if op == "Sum" else math.prod(terms))
        if op in _STRICT:
            return whole(_STRICT[op](*values))
        match op:
            case "num":
                return whole(Fraction(str(term.data)))
            case "var":
                return point[term.data]
            case "bound":
                return bound[term.data]
            case "apply" | "holds":
                return whole(self.symbols[term.data](*values))
            case "If":
                return self.value(args[1] if next(values) else args[2], point, bound)
            case "implies":
                return not next(values) or next(values)
        return {"and": all, "or": any}[op](values)

    def _points(self, names, hypotheses, point):
        """Each hypothesis is tested as soon as its variables have values."""
        ready = [h for h in hypotheses if h.free.isdisjoint(names)]
        if not all(self.value(h, point) for h in ready):
            return
        if not names:
            yield point
        for x in self._range(names[0], point) if names else ():
            yield from self._points(names[1:], [h for h in hypotheses if h not in ready], {**point, names[0]: x})

    def verdicts(self, entry, old="", new=""):
        """The truth values of its conclusion, with `old` replaced, at the points that meet its hypotheses."""
        claim = entry.stated.claim
        assert old in show(claim.written_goal), show(claim.written_goal)
        goal = parse_formula(show(claim.written_goal).replace(old, new), claim.signature)
        free = {x.data for x in claim.variables}
        assert free <= set(self.ranges)
        points = self._points([name for name in self.ranges if name in free], claim.written_given, {})
        return (self.value(goal, point) for point in points)


def item(listed, place):
    return listed[place - 1]


def fractions(*texts):
    return [whole(Fraction(text)) for text in texts]


def vectors(values, size):
    return list(product(values, repeat=size))
