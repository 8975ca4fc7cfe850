"""Write a lemma's proof as a person would: name the steps, and let search prove each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...kernel.arithmetic import combine, gap
from ...kernel.binding import nameless
from ...kernel.claim import Claim
from ...kernel.errors import SymlearnError
from ...kernel.logic import assume, instantiate, logic
from ...kernel.parser import parse_formula, parse_term
from ...kernel.terms import ONE, Term, add, call, conjuncts, var
from ...kernel.theorem import Theorem
from .. import hypotheses
from ..context import Context
from ..derived import by_cases, opposite, times, using
from ..discrete.induction import Induction
from ..discrete.ranges import known_lemma
from ..discrete.recurrences import induct_on
from ..monotonicity import compared

DEPTHS = range(1, 5)
Script = Callable[[Context, Claim], Theorem]


@dataclass(frozen=True)
class Work:
    """A context, in which formulas are given as text."""

    ctx: Context
    claim: Claim

    def term(self, text: str) -> Term:
        return nameless(parse_term(text, self.claim.signature))

    def formula(self, text: str | Term) -> Term:
        return text if isinstance(text, Term) else nameless(parse_formula(text, self.claim.signature))

    def show(self, text: str | Term, *known: Theorem) -> Theorem:
        entry = hypotheses.enter(self.ctx.session, [*self.ctx.formulas, *[theorem.conclusion for theorem in known]])
        for depth in DEPTHS:
            if theorem := entry.ctx.prove(self.formula(text), depth):
                return using(entry.lift(theorem), known)
        raise SymlearnError(f"the step {text} was not proved")

    def by_induction(self, text: str | Term, n: str = "n") -> Theorem:
        return induct_on(self.ctx, self.formula(text), var(n), DEPTHS[1])

    def chain(self, *links: str) -> Theorem:
        """`chain("a", "<= b", "== c")` proves a <= c. All links are ==, or else <= or ==."""
        first = left = self.term(links[0])
        steps = []
        for op, right in ((link[:2], self.term(link[2:])) for link in links[1:]):
            steps.append(self.show(call(op, left, right)))
            left = right
        if all(step.conclusion.op == "==" for step in steps):
            return combine(call("==", first, left), [times(step) for step in steps], [])
        summands = [times(step, weight=-1 if step.conclusion.op == "==" else 1) for step in steps]
        return combine(call("<=", first, left), summands, [])

    def sum(self, text: str | Term, *parts: Theorem | tuple[str, Theorem]) -> Theorem:
        """The gap is the sum of the gaps of the parts, each times its weight, and of a rest that search settles."""
        weighted = [(ONE, part) if isinstance(part, Theorem) else (self.term(part[0]), part[1]) for part in parts]
        goal = self.formula(text)
        rest = gap(goal)[0] - add(*[weight * gap(part.conclusion)[0] for weight, part in weighted])
        summands = [times(self.show(call("==" if goal.op == "==" else ">=", rest, 0)))]
        for weight, part in weighted:
            signed = part.conclusion.op != "==" and weight is not ONE
            summands.append(times(part, self.show(call(">=", weight, 0))) if signed else times(part, weight=weight))
        return combine(goal, summands, [])

    def lemma(self, name: str, *premises: Theorem, **values: str) -> Theorem:
        """An instance. Search shows the guards that the premises do not give."""
        table = [(var(key), self.term(value)) for key, value in values.items()]
        instance = instantiate(known_lemma(self.ctx, name).theorem, table)
        guards = instance.hypotheses - {premise.conclusion for premise in premises}
        return using(instance, [*premises, *[self.show(guard) for guard in sorted(guards, key=lambda f: f.key)]])

    def under(self, condition: Term, prove: Callable[[Work], Theorem]) -> Theorem:
        entry = hypotheses.enter(self.ctx.session, [*self.ctx.formulas, condition])
        return entry.lift(prove(replace(self, ctx=entry.ctx)))

    def cases(self, text: str, goal: Term, prove: Callable[[Work], Theorem]) -> Theorem:
        """Search takes the case in which the condition fails."""
        case = self.formula(text)
        otherwise = self.under(opposite(case), lambda work: work.show(goal))
        return by_cases(goal, [(case, self.under(case, prove)), (opposite(case), otherwise)])

    def induct(self, goal: Term, n: str, start: str, step: Callable[[Work, Theorem, Term], Theorem]) -> Theorem:
        """The step gets the hypothesis, and the next case to prove."""
        induction = Induction(self.ctx, var(n), self.term(start))
        following = induction.at(goal, induction.following)
        return induction.prove(goal, DEPTHS[-1], lambda inner: step(replace(self, ctx=inner), assume(goal), following))

    def rises(self, f: str, x: str, *ends: str, slope: Callable[[Work, Term], Theorem]) -> Theorem:
        """f(a) <= f(b) for the ends a and b, given how to find the sign of the derivative."""

        def proof(inner: Context, _: Term, sign: Term) -> Theorem:
            return slope(replace(self, ctx=inner), sign)

        low, high = map(self.term, ends)
        theorem = compared(self.ctx, self.term(f), var(x), low, high, "<=", DEPTHS[1], proof)
        return using(theorem, [self.show(call("<=", low, high))])


def script(prove: Callable[[Work, Term], Theorem]) -> Script:
    """The function proves the lemma's relation. Search shows that its terms are defined."""

    def run(ctx: Context, claim: Claim) -> Theorem:
        work = Work(ctx, claim)
        *conditions, relation = conjuncts(claim.conclusion)
        return logic(claim.conclusion, [*map(work.show, conditions), prove(work, relation)])

    return run


def in_steps(*links: str) -> Script:
    """By one chain, from the smaller side to the larger."""
    return script(lambda work, goal: work.sum(goal, work.chain(*links)))
