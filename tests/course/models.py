"""The truth of a citation in a finite model, where the name of a quantified variable says what it ranges over."""

from fractions import Fraction

from symlearn.kernel.parser import parse_formula
from symlearn.kernel.printer import show
from tests.kernel.reference import World


class Model(World):
    def __init__(self, symbols, ranges):
        super().__init__({}, 0, symbols)
        self.ranges = {name: list(values) for names, values in ranges.items() for name in names.split()}

    def __call__(self, term, bound=()):
        if term.op in ("ForAll", "Exists"):
            instances = (self(term.args[0], (x, *bound)) for x in self.ranges[term.data])
            return (all if term.op == "ForAll" else any)(instances)
        value = super().__call__(term, bound)
        return Fraction(value) if type(value) is int else value

    def satisfies(self, citation, old="", new=""):
        formula, claim = citation.closed
        assert old in show(formula)
        return self(parse_formula(show(formula).replace(old, new), claim.signature))


def numbers(*limits):
    return [Fraction(k) for k in range(*limits)]
