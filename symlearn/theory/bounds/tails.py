"""Bounds that hold with high probability: the chance that a quantity reaches the bound is at most delta."""

from __future__ import annotations

from dataclasses import dataclass

from ...kernel.binding import bind, body_at, fresh, nameless, substitute
from ...kernel.terms import ONE, ZERO, Term, call, make, var
from ...proof.language.author import Proof
from ...proof.language.comparing import under
from ...proof.language.symbols import function
from ...proof.theorems import Theorem, theorem
from .ledger import Ledger
from .lemmas import theorem_of


def _widening(name: str, op: str) -> Theorem:
    before, after = (f"Expect(If(g(x) {op} {limit}, 1, 0), (x, P))" for limit in "ab")
    given = [f"{before} <= c", "a <= b", "Measurable(g(x), x)"]

    @theorem(name, f"{after} <= c", given, functions=function("g", "object -> real"))
    def rarer(p: Proof) -> None:
        p.chain(after).le(before, by=under("Expect"))

    return rarer


_WIDENING = {">=": _widening("tail-reaches", ">="), ">": _widening("tail-exceeds", ">")}


@dataclass(frozen=True)
class Tail:
    """The chance of `left op right` is at most `risk`, for a sample drawn from the law."""

    sample: Term
    law: Term
    op: str
    risk: Term

    @staticmethod
    def read(relation: Term) -> tuple[Tail, Term, Term] | None:
        """From `Expect(If(left >= right, 1, 0), ...) <= delta`: the tail, left and right."""
        chance, risk = relation.args
        if chance.op != "Expect" or risk.op != "var" or chance.args[0].args[1:] != (ONE, ZERO):
            return None
        sample = fresh(chance.data or "S", relation)
        event = body_at(chance, sample).args[0]
        if event.op not in _WIDENING or sample.data in event.args[1].free:
            return None
        return Tail(sample, chance.args[1], event.op, risk), event.args[0], event.args[1]

    def at(self, values: dict[Term, Term]) -> Tail:
        return Tail(self.sample, substitute(self.law, values), self.op, substitute(self.risk, values))

    def statement(self, left: Term, right: Term) -> Term:
        indicator = make("If", call(self.op, left, right), ONE, ZERO)
        return call("<=", bind("Expect", self.sample, indicator, self.law, display=self.sample.data), self.risk)

    def measurable(self, left: Term) -> Term:
        return bind("Measurable", self.sample, left, display=self.sample.data)

    def widen(self, ledger: Ledger, left: Term, right: Term, larger: Term) -> None:
        values = {make("apply", self.sample, data="g"): left, var("a"): right, var("b"): larger}
        values |= {var("c"): self.risk, var("P"): self.law}
        ledger.use(theorem_of(_WIDENING[self.op].prove()), {head: nameless(x) for head, x in values.items()})
