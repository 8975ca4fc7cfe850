"""A context: a set of hypotheses in normal form, and all that has been worked out from them.

Whatever is proved in a context assumes only its formulas, so it can be kept, and used again in any other context
that has them. There are three strengths of proof: `holds` is quick and never searches, `side` searches a little,
and `prove` searches to a given depth.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from ..kernel.arithmetic import Product, combine, gap
from ..kernel.logic import assume, cut
from ..kernel.terms import Operand, Term, add, call, mul
from ..kernel.theorem import Theorem
from . import facts, hypotheses, signs
from .box import Box
from .derived import Later, Once, by_cases, law, law_at, opposite, order, ready, times, using
from .facts import Fact, Reduced
from .forms.normal import normal
from .forms.polynomials import Poly
from .forms.steps import Normal
from .outcome import Move
from .sampling import Samples, draw
from .session import Session
from .stops import OutOfSteps, Stuck
from .wording import CASE, Note, blanks

T = TypeVar("T")
SIDE_STEPS = 50  # for a side condition, and as many more with each round
SIDE_DEPTHS = (2, 1)  # for a side condition, and for one of its own


class Context:
    def __init__(self, session: Session, complete: bool) -> None:
        self.session = session
        self.complete = complete  # False while its hypotheses are still being read
        self.facts: list[Fact] = []
        self.others: dict[Term, Later] = {}  # hypotheses that are not relations, or have no normal form
        self.memo: dict[Any, Any] = {}
        self.failed: dict[Term, int] = {}  # the greatest depth at which each goal was tried
        self.postponed: dict[Term, tuple[int, int]] = {}  # the round and depth at which it ran out of steps
        self.blamed: dict[Term, tuple[Context, Term, tuple[Term, ...]]] = {}  # the part and case that stayed open

    @cached_property
    def formulas(self) -> list[Term]:
        return [*[fact.formula for fact in self.facts], *self.others]

    @cached_property
    def assumed(self) -> frozenset[Term]:
        return frozenset(self.formulas)

    @cached_property
    def samples(self) -> Samples:
        return draw(self.facts, list(self.others))

    @property
    def box(self) -> Box:
        return self.remember("box", lambda: Box(self))

    def remember(self, key: Any, compute: Callable[[], T]) -> T:
        """Compute once. A computation that needs its own result, or was stuck before, is stuck."""
        if key in self.memo:
            if self.memo[key] is Stuck:
                raise Stuck
        else:
            memo = self.memo
            memo[key] = Stuck
            cut_short = self.session.cut_short
            try:
                memo[key] = compute()
            except BaseException as error:
                if not isinstance(error, Stuck) or self.session.cut_short > cut_short:
                    del memo[key]
                raise
        result: T = self.memo[key]
        return result

    def is_integer(self, x: Term) -> bool:
        return call("Int", x) in self.others

    # Normal forms

    def normal(self, term: Term) -> Normal:
        return self.remember(term, lambda: normal(self, term))

    def reduce(self, relation: Term, cancel: bool = True) -> Reduced:
        return self.remember((relation, cancel), lambda: facts.reduce(self, relation, cancel))

    def fact(self, relation: Term, proof: Later, cancel: bool = False) -> Fact:
        reduced = self.reduce(relation, cancel)
        return Fact(reduced.poly, reduced.sign, Once(lambda: reduced.forward(proof())))

    # Proofs

    def recall(self, formula: Term) -> Theorem | None:
        known = self.session.theorems.get(formula, ()) if self.complete else ()
        return next((theorem for theorem in known if theorem.hypotheses <= self.assumed), None)

    def holds(self, formula: Term) -> Later | None:
        try:
            return self.remember(("holds", formula), lambda: signs.holds(self, formula))
        except Stuck:
            return None

    def side(self, formula: Term) -> Later | None:
        found, session = self.holds(formula), self.session
        if found or not self.complete or session.side_level >= len(SIDE_DEPTHS):
            return found
        if self.memo.get(("side", formula)) == session.round:
            return None
        self.memo["side", formula] = session.round
        session.side_level += 1
        try:
            with session.limited(SIDE_STEPS * (1 + session.round)):
                theorem = self.need(formula, SIDE_DEPTHS[session.side_level - 1])
        except Stuck:
            return None
        except OutOfSteps:
            del self.memo["side", formula]
            raise
        finally:
            session.side_level -= 1
        session.asides.add(theorem)
        self.memo["holds", formula] = ready(theorem)
        return ready(theorem)

    def require(self, formula: Term) -> Later:
        found = self.side(formula)
        if found is None:
            raise Stuck
        return found

    def prove(self, formula: Term, depth: int) -> Theorem | None:
        return self.session.prove(self, formula, depth)

    def need(self, formula: Term, depth: int) -> Theorem:
        theorem = self.prove(formula, depth)
        if theorem is None:
            raise Stuck
        return theorem

    def nonzero(self, term: Term) -> Later:
        """term > 0, or else term != 0."""
        return self.holds(call(">", term, 0)) or self.require(call("!=", term, 0))

    def signed(self, poly: Poly, strict: bool, deep: bool = False) -> Fact | None:
        """That the polynomial, or its negative, is above 0."""
        found = signs.above(self, poly, strict) or signs.above(self, -poly, strict)
        if found is None and deep and self.complete and (direction := self.samples.direction(poly)):
            oriented = poly * direction
            proof = self.side(call(order(strict), oriented.term, 0))
            return proof and Fact(oriented, order(strict), proof)
        return found

    def guarded(self, theorem: Theorem) -> Theorem:
        """Prove the hypotheses of an instance of a law or lemma."""
        own = {formula for formula in theorem.hypotheses if self.complete and formula in self.assumed}
        guards = sorted(theorem.hypotheses - own, key=lambda guard: (guard.size, guard.key))
        return using(theorem, [proof() for proof in [self.require(guard) for guard in guards]])

    def law(self, name: str, *premises: Theorem, **values: Operand) -> Theorem:
        """An instance of a law, with the guards that the premises do not give as side conditions."""
        given = {premise.conclusion for premise in premises}
        guards = [self.require(guard)() for guard in law_at(name, **values)[0] if guard not in given]
        return law(name, *premises, *guards, **values)

    def law_if_known(self, name: str, **values: Operand) -> Later | None:
        known = all(self.holds(guard) for guard in law_at(name, **values)[0])
        return Once(lambda: self.law(name, **values)) if known else None

    def conclude(self, goal: Term, *summands: Theorem | Product | tuple[Operand, Theorem]) -> Theorem:
        """As `combine`, but the sum need only be the goal's gap in normal form."""
        products = [
            times(s) if isinstance(s, Theorem) else s if len(s) == 3 else times(s[1], weight=s[0]) for s in summands
        ]
        total = [mul(w, root**2, *[gap(f.conclusion)[0] ** k for f, k in powers]) for w, root, powers in products]
        residue = self.normal(gap(goal)[0] - add(*total))
        if residue.frac.top:
            raise Stuck
        return combine(goal, [*products, times(residue.proof())], [])

    # Other contexts

    def under(self, formulas: Sequence[Term], goal: Term, depth: int) -> Theorem:
        """Prove the goal from these formulas alone. Raises Stuck."""
        return hypotheses.enter(self.session, formulas).prove(goal, depth)

    def given(self, theorems: Sequence[Theorem], goal: Term, depth: int) -> Theorem:
        """Prove the goal here, with more theorems as facts. Raises Stuck."""
        return using(self.under([*self.formulas, *[t.conclusion for t in theorems]], goal, depth), theorems)

    def split(self, case: Term, goal: Term, depth: int) -> Theorem:
        """Prove the goal where the case holds, and where it does not. Raises Stuck."""
        return by_cases(goal, [(c, self.case(c, goal, depth)) for c in (case, opposite(case))])

    def case(self, assumption: Term, goal: Term, depth: int) -> Theorem:
        if not self.complete:
            extended = [*[fact.proof() for fact in self.facts], *[proof() for proof in self.others.values()]]
            return using(self.under([*[t.conclusion for t in extended], assumption], goal, depth), extended)
        try:
            proof = self.given([assume(assumption)], goal, depth)
        except Stuck:
            inner = hypotheses.enter(self.session, [*self.formulas, assumption]).ctx
            self.blamed.setdefault(goal, (inner, goal, (assumption,)))
            raise
        return self.say(proof, CASE, assumption, heading=True) if assumption in proof.hypotheses else proof

    def say(
        self, theorem: Theorem, sentence: str, *terms: Term, then: Term | None = None, heading: bool = False
    ) -> Theorem:
        """Record how a person would put the step that made this theorem. `then` is shown after the sentence."""
        if theorem in self.session.notes:
            theorem = cut(theorem, [])  # the same sequent again, which a certificate lists once
        self.session.notes[theorem] = Note(Move(sentence, terms, then), heading)
        return theorem

    def say_named(self, theorem: Theorem, names: Mapping[Term, Term]) -> Theorem:
        """Record that the step gave these new variables these values."""
        equations = [call("==", u, value) for u, value in names.items()]
        return self.say(theorem, f"Let {blanks(len(names))}.", *equations)
