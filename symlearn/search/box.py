"""Rational bounds on each variable, from the facts that are linear in it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from flint import arb, fmpq

from ..kernel.analysis import closed_range, enclose
from ..kernel.arithmetic import combine
from ..kernel.errors import Rejected
from ..kernel.evaluation import Evaluator, working_precision
from ..kernel.intervals import Undecided, Value
from ..kernel.terms import Term, call, num, var, variables
from ..kernel.theorem import Theorem
from .derived import Later, Once, adding, times, using
from .facts import Fact
from .forms.fractions import quotient
from .forms.polynomials import Poly

if TYPE_CHECKING:
    from .context import Context

PRECISION = 96
ROUNDS = 3


class End(NamedTuple):
    value: fmpq
    proof: Later  # x >= value for a lower end, x <= value for an upper


def rounded(end: arb, side: int, bits: int = 40) -> fmpq | None:
    """A short rational at or outside an end. Side 0 is the lower."""
    if not (end.is_zero() or arb(2) ** -2000 < abs(end) < arb(2) ** 2000):
        return fmpq(0) if end.is_finite() and abs(end) < 1 and (end > 0) == (side == 0) else None
    exact: fmpq = end.fmpq()
    scale = fmpq(2) ** (bits + exact.q.bit_length() - exact.p.bit_length())
    return fmpq((exact * scale).ceil() if side else (exact * scale).floor()) / scale


class Box:
    def __init__(self, ctx: Context) -> None:
        self.ends: dict[Term, list[End | None]] = {}
        self.enclosures: dict[Term, list[Fact]] = {}
        linear = [
            (fact, x, solved)
            for fact in sorted(ctx.facts, key=lambda fact: len(fact.poly.free))
            if fact.sign in (">", ">=")
            for x in fact.poly.atoms
            if x.op == "var" and (solved := fact.poly.solved_for(x))
        ]
        for _ in range(ROUNDS):
            improved = [self._tighten(fact, x, *solved) for fact, x, solved in linear]
            if not any(improved):
                break

    def range_of(self, x: Term) -> tuple[fmpq | None, fmpq | None]:
        low, high = self.ends.get(x, (None, None))
        return low and low.value, high and high.value

    def _evaluator(self, term: Term) -> Evaluator:
        return Evaluator({x: closed_range(*self.range_of(x)) for x in map(var, term.free)})

    def value(self, term: Term) -> Value | None:
        try:
            with working_precision(PRECISION):
                return self._evaluator(term).value(term)
        except (Undecided, Rejected):
            return None

    def end_of(self, term: Term, side: int, bits: int = 40) -> fmpq | None:
        value = self.value(term)
        return value if value is None or isinstance(value, fmpq) else rounded(value[side], side, bits)

    def shows(self, formula: Term) -> Later | None:
        try:
            with working_precision(PRECISION):
                true = self._evaluator(formula).truth(formula)
        except Rejected:
            return None
        return self.enclosing(formula, variables(formula), [(0, None)], PRECISION) if true else None

    def enclosing(
        self, formula: Term, xs: Iterable[Term], plan: list[tuple[int, Term | None]], precision: int
    ) -> Later:
        """The proof by `enclose` on the box as it is now."""
        sides = {x: tuple(self.ends.get(x, (None, None))) for x in xs}

        def proof() -> Theorem:
            box = [(x, low and num(low.value), high and num(high.value)) for x, (low, high) in sides.items()]
            ends = [end.proof() for pair in sides.values() for end in pair if end]
            return using(enclose(formula, box, plan, precision), ends)

        return proof

    def _tighten(self, fact: Fact, x: Term, slope: Poly, rest: Poly) -> bool:
        """slope*x + rest >= 0 bounds x by -rest/slope."""
        side = 0 if slope.ordered[0][1] > 0 else 1
        size = -slope if side else slope
        if slope.constant is None and not self.shows(call(">", size.term, 0)):
            return False
        bound = quotient(-rest, slope)
        value = bound.constant if bound.constant is not None else self.end_of(bound.term, side)
        ends = self.ends.setdefault(x, [None, None])
        old, other = ends[side], ends[1 - side]
        if value is None or (old and (value >= old.value if side else value <= old.value)):
            return False
        if other and (value < other.value if side else value > other.value):
            return False  # the facts contradict each other, which is for other methods to show
        relation = call("<=" if side else ">=", x, value)
        if bound.constant is not None and slope.constant is not None:
            weight = 1 / abs(slope.constant)
            ends[side] = End(value, Once(lambda: combine(relation, [times(fact.proof(), weight=weight)], [])))
            return True
        premises = [call(relation.op, bound.term, value), call(">", size.term, 0)]
        proofs = [self.shows(f) for f in (*premises, *[call("!=", d.term, 0) for d in bound.bottom])]
        if not all(proofs):
            return False

        def proof() -> Theorem:
            within, positive, *divisors = (p() for p in proofs if p)
            return combine(relation, [times(fact.proof(), (positive, -1)), times(within)], divisors)

        ends[side] = End(value, Once(proof))
        return True

    def facts_on(self, atom: Term) -> list[Fact]:
        """The atom's range on the box, as facts."""
        if atom not in self.enclosures:
            self.enclosures[atom] = [fact for side in (0, 1) if (fact := self._fact_on(atom, side))]
        return self.enclosures[atom]

    def _fact_on(self, atom: Term, side: int) -> Fact | None:
        value = self.range_of(atom)[side] if atom.op == "var" else self.end_of(atom, side, bits=16)
        if value is None or value.height_bits() > 64 or (atom.op == "exp" and value == 0):
            return None
        end = self.ends[atom][side] if atom.op == "var" else None
        proof = end.proof if end else self.shows(call("<=" if side else ">=", atom, value))
        poly = (Poly.atom(atom) - Poly.of(value)) * (-1 if side else 1)
        return proof and Fact(poly, ">=", Once(lambda: adding(call(">=", poly.term, 0), proof())))
