"""The rule of induction in a context, upward or downward from any integer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from flint import fmpq

from ...kernel.arithmetic import integer
from ...kernel.binding import fresh, substitute
from ...kernel.logic import assume, discharge, induct, instantiate, logic, rewrite
from ...kernel.terms import Term, all_of, call, conjuncts, lift, make
from ...kernel.theorem import Theorem
from .. import hypotheses
from ..context import Context
from ..derived import adding, identity, using
from ..forms.fractions import quotient

Step = Callable[[Context], Theorem]  # proves the next case in the step's context, and may assume this one


@dataclass(frozen=True)
class Induction:
    """On n, from the start, upward (direction 1) or downward (-1).

    The hypotheses that speak of n go into the statement, so they must pass from each case to the one before it.
    """

    ctx: Context
    n: Term
    start: Term
    direction: int = 1
    dropped: tuple[Term, ...] = ()  # hypotheses to do without

    @property
    def beyond(self) -> Term:
        return call(">=" if self.direction > 0 else "<=", self.n, self.start)

    @property
    def following(self) -> Term:
        return self.n + 1 if self.direction > 0 else self.n - 1

    @property
    def _fixed(self) -> list[Term]:
        return [formula for formula in self.ctx.formulas if self.n.data not in formula.free]

    @property
    def _conditions(self) -> Term:
        apart = (call("Int", self.n), *self.dropped)
        return all_of(*[f for f in self.ctx.formulas if self.n.data in f.free and f not in apart])

    def at(self, term: Term, place: Term) -> Term:
        return substitute(term, {self.n: place})

    @property
    def base(self) -> hypotheses.Entry:
        return hypotheses.enter(self.ctx.session, [*self._fixed, self.at(self._conditions, self.start)])

    @property
    def step(self) -> hypotheses.Entry:
        known = [call("Int", self.n), self.beyond, self.at(self._conditions, self.following)]
        return hypotheses.enter(self.ctx.session, [*self._fixed, *known])

    def obstacles(self) -> tuple[Term, ...]:
        """The hypotheses that seem not to pass from each case to the one before it."""
        return tuple(f for f in conjuncts(self._conditions) if not self.step.ctx.samples.supports(f))

    def by_hypothesis(self, formula: Term, depth: int, inner: Context) -> Theorem:
        """The plain step: search, with the formula as one more hypothesis."""
        return inner.given([assume(formula)], self.at(formula, self.following), depth)

    def prove(self, formula: Term, depth: int, step: Step) -> Theorem:
        ctx, n, conditions = self.ctx, self.n, self._conditions
        statement = make("implies", conditions, formula)
        earlier = self.step.prove(conditions, 1)
        ctx.session.asides.add(earlier)
        first = self.base.prove(self.at(formula, self.start), depth)
        later = using(self.step.lift(step(self.step.ctx)), [logic(formula, [assume(statement), earlier])])
        first = ctx.say(first, "The first case is {}.", call("==", n, self.start), heading=True)
        later = ctx.say(later, "The step is from {} to {}.", n, self.following, heading=True)
        cases = [discharge(self.at(conditions, at), t) for at, t in ((self.start, first), (self.following, later))]
        general = induct(statement, n, self.start, *cases) if self.direction > 0 else self._downward(statement, *cases)
        theorem = logic(formula, [ctx.guarded(general), *[assume(f) for f in ctx.formulas if n.data in f.free]])
        return ctx.say(theorem, f"Induct {'' if self.direction > 0 else 'downward '}on {{}}.", n)

    def _downward(self, statement: Term, first: Theorem, later: Theorem) -> Theorem:
        """Induct on m = -n."""
        n, start = self.n, self.start
        m = fresh("m", n, start, statement, *self.ctx.formulas)
        origin, mirrored = -start, -n
        base = rewrite(self.at(statement, -origin), first, [identity(start, -origin)])
        within = [integer(-m, [assume(call("Int", m))]), adding(call("<=", -m, start), assume(call(">=", m, -start)))]
        step = using(instantiate(later, [(n, -m)]), within)
        step = rewrite(self.at(statement, -(m + 1)), step, [identity(-m - 1, -(m + 1))])
        general = instantiate(induct(self.at(statement, -m), m, origin, base, step), [(m, mirrored)])
        return rewrite(statement, general, [identity(n, -mirrored)])


def limits(ctx: Context, n: Term, direction: int) -> list[Term]:
    """The integers that the facts put below n (direction 1) or above it (-1)."""
    found = []
    for fact in ctx.facts:
        solved = fact.poly.solved_for(n) if fact.sign == ">=" and n.data in fact.poly.free else None
        if solved and solved[0].constant == direction:
            limit = quotient(-solved[1], solved[0]).term
            if ctx.holds(call("Int", limit)):
                found.append(limit)
    end = ctx.box.range_of(n)[direction < 0]
    if not found and end is not None:
        found.append(lift(fmpq(end.ceil() if direction > 0 else end.floor())))
    return found


def from_limits(ctx: Context, n: Term) -> Iterator[Induction]:
    """The inductions that start at the edge of the context."""
    for direction in (1, -1):
        options = [Induction(ctx, n, start, direction) for start in limits(ctx, n, direction)]
        if options:
            best = min(options, key=lambda option: len(option.obstacles()))
            yield replace(best, dropped=best.obstacles())
