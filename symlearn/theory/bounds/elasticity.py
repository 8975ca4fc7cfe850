"""Prove that an inequality which holds at n0 holds at every larger n, from how fast its two sides grow.

Each positive term gets a rate a, with term(n) <= term(n0)*(n/n0)**a, or the reverse: n has the rate 1, rates add in
a product, and log(x) divides the rate of x by log(x). If the smaller side's rate is at most that of the larger, it
never catches up. Each step is an instance of a stored lemma, so the cost does not depend on the size of the numbers.
The method knows no subtraction, and raises Missing where it does not apply.
"""

from __future__ import annotations

from typing import Literal

from ...kernel.arithmetic import combine
from ...kernel.binding import bind, body_at, fresh, in_range, nameless, substitute
from ...kernel.definedness import defined
from ...kernel.logic import instantiate, rewrite
from ...kernel.terms import TRUE, ZERO, Term, all_of, call, make, num, var
from ...kernel.theorem import Theorem
from .closed import enclosure
from .ledger import Ledger, Missing
from .lemmas import theorem_of
from .rates import LEMMAS

Side = Literal["least", "most"]
_OTHER: dict[Side, Side] = {"least": "most", "most": "least"}


def persists(ledger: Ledger, relation: Term, n: Term, start: Term) -> None:
    """Add the relation, and that its sides are defined, to a ledger which knows that n is an integer >= start."""
    small, large = relation.args[::-1] if relation.op.startswith(">") else relation.args
    rates = _Rates(ledger, n, start)
    a, c = rates.of(small, "most"), rates.of(large, "least")
    rates.apply(
        "at-most" if relation.op.endswith("=") else "below", **rates.pair(small), **rates.pair(large, "uv"), a=a, c=c
    )


class _Rates:
    def __init__(self, ledger: Ledger, n: Term, start: Term) -> None:
        self.ledger, self.n, self.start = ledger, n, start
        self.t = call("log", n) - call("log", start)
        self.apply("start", x=start, y=n)

    def pair(self, term: Term, names: str = "xy") -> dict[str, Term]:
        return {names[0]: substitute(term, {self.n: self.start}), names[1]: term}

    def apply(self, name: str, sequences: dict[Term, Term] | None = None, /, **values: Term) -> Theorem:
        table = {var(key): value for key, value in {"t": self.t, **values}.items()} | (sequences or {})
        return self.ledger.use(theorem_of(LEMMAS[name].prove()), table)

    def step(self, name: str, side: Side, sequences: dict[Term, Term] | None = None, /, **values: Term) -> Term:
        """Apply a lemma, and read the rate off its conclusion."""
        theorem = self.apply(f"{name}-{side}", sequences, **values)
        bound = theorem.conclusion.args[-1].args[0 if side == "least" else 1]
        return bound.args[1].args[0]

    def of(self, term: Term, side: Side) -> Term:
        op, args = term.op, term.args
        if self.n.data not in term.free:
            return self.step("constant", side, x=term)
        if term is self.n:
            return self.step("variable", side, **self.pair(term))
        if op in ("add", "mul") and len(args) > 2:
            return self._regrouped(term, side)
        if op in ("add", "mul", "div"):
            a, c = self.of(args[0], side), self.of(args[1], _OTHER[side] if op == "div" else side)
            return self.step(op, side, **self.pair(args[0]), **self.pair(args[1], "uv"), a=a, c=c)
        if op == "pow" and self.n.data not in args[1].free:
            return self.step(op, side, **self.pair(args[0]), a=self.of(args[0], side), w=args[1])
        if op == "pow" and self.n.data not in args[0].free and side == "least":
            return self.step("exponential", side, **self.pair(args[1]), a=self.of(args[1], side), w=args[0])
        if op == "sqrt" or (op == "exp" and side == "least"):
            return self.step(op, side, **self.pair(args[0]), a=self.of(args[0], side))
        if op in ("log", "log2"):
            a, c = self.of(args[0], "least"), self.of(args[0], side)
            return self.step(op, side, **self.pair(args[0]), a=a, c=c)
        if op == "binomial" and args[0] is self.n and self.n.data not in args[1].free:
            return self.step(op, side, **self.pair(self.n), k=args[1])
        if op in ("Sum", "Product") and self.n.data not in args[1].free | args[2].free:
            return self._fold(term, side)
        raise Missing(call(">", term, 0))

    def _regrouped(self, term: Term, side: Side) -> Term:
        """The lemmas take two operands: the constants together, and then one at a time."""
        letters = [var(f"x{i}") for i in range(len(term.args))]
        values = dict(zip(letters, term.args, strict=True))
        last = max(letters[::-1], key=lambda letter: self.n.data in values[letter].free)
        nested = make(term.op, make(term.op, *[letter for letter in letters if letter is not last]), last)
        same = combine(call("==", nested, make(term.op, *letters)), [], [])
        at_n = instantiate(same, list(values.items()))
        equations = [at_n, instantiate(at_n, [(self.n, self.start)])]
        rate = self.of(substitute(nested, values), side)
        goal = self._judgement(term, side, rate)
        found = self.ledger.need(self._judgement(substitute(nested, values), side, rate))
        self.ledger.add(rewrite(goal, found, equations))
        return rate

    def _judgement(self, term: Term, side: Side, rate: Term) -> Term:
        """As the kernel spells a lemma's hypothesis."""
        return substitute(
            _hypothesis(side), {var(k): v for k, v in {**self.pair(term), "a": rate, "t": self.t}.items()}
        )

    def _fold(self, fold: Term, side: Side) -> Term:
        i = fresh("i", fold)
        body, (_, low, high) = body_at(fold, i), fold.args
        with self.ledger.under(i):
            rate = self.of(body, side)
            if fold.op == "Sum":
                rate = self.step("weaker", side, **self.pair(body), a=rate, c=_extreme(rate, i, fold, side))
            termwise = [self.ledger.need(self._judgement(body, side, rate))]
            termwise += [self.ledger.need(defined(body))] if defined(body) is not TRUE else []
        for theorem in termwise:
            self.ledger.for_each(in_range(i, low, high), i, theorem)
        sequences = {make("apply", i, data=f): value for f, value in {**self.pair(body, "fg"), "h": rate}.items()}
        return self.step(fold.op, side, sequences, j=low, k=high, a=rate if fold.op == "Sum" else ZERO)


def _hypothesis(side: Side) -> Term:
    return all_of(*LEMMAS[f"sqrt-{side}"].stated.claim.hypotheses)


def _extreme(rate: Term, i: Term, fold: Term, side: Side) -> Term:
    """One rate that will do for each term of a sum."""
    ends = enclosure(nameless(bind("Max", i, rate if side == "most" else -rate, *fold.args[1:])))
    if ends is None:
        raise Missing(defined(fold))
    return num(ends[1] if side == "most" else -ends[1])
