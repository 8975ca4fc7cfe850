"""The range of an index as a context, and the laws of sums as derived rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...kernel.arithmetic import combine
from ...kernel.binding import bind, body_at, fresh, in_range, substitute
from ...kernel.laws import axiom
from ...kernel.logic import assume, discharge, generalise, instantiate, logic, specialise
from ...kernel.terms import ONE, ZERO, Term, call, make, var
from ...kernel.theorem import Theorem
from .. import hypotheses
from ..derived import adding, times, using
from ..forms.whole import fold_law
from ..stops import Stuck
from .shapes import discrete_parts, plain

if TYPE_CHECKING:
    from ..context import Context
    from ..goal import Goal
    from ..library import Lemma


def known_lemma(ctx: Context, name: str) -> Lemma:
    """Raises Stuck while the library is being built, and has not come to this lemma."""
    for lemma in ctx.session.library:
        if lemma.name == name:
            return lemma
    raise Stuck


@dataclass(frozen=True)
class Range:
    """The integers from low to high, named by an index that is new to the outer context."""

    outer: Context
    index: Term
    low: Term
    high: Term

    @staticmethod
    def of(ctx: Context, fold: Term, *others: Term) -> Range:
        """The index is also new to the other terms."""
        return Range(ctx, fresh("i", fold, *others, *ctx.formulas), *fold.args[1:])

    @property
    def within(self) -> Term:
        return in_range(self.index, self.low, self.high)

    @property
    def entry(self) -> hypotheses.Entry:
        return hypotheses.enter(self.outer.session, [*self.outer.formulas, self.within])

    @property
    def ctx(self) -> Context:
        return self.entry.ctx

    @property
    def count(self) -> Term:
        return self.high - self.low + 1

    def body(self, fold: Term) -> Term:
        return body_at(fold, self.index)

    def at(self, term: Term, place: Term) -> Term:
        return substitute(term, {self.index: place})

    def fold(self, body: Term, op: str = "Sum") -> Term:
        return bind(op, self.index, body, self.low, self.high)

    def throughout(self, theorem: Theorem) -> Theorem:
        """What was proved in the range's context holds for all of its indices."""
        return generalise(self.index, discharge(self.within, self.entry.lift(theorem)))

    def each(self, formula: Term, depth: int) -> Theorem:
        return self.throughout(self.ctx.need(formula, depth))

    def _table(self, values: dict[str, Term]) -> list[tuple[Term, Term]]:
        values = {"a": self.low, "b": self.high, **values}
        return [(make("apply", self.index, data=k) if k in ("f", "g", "h") else var(k), v) for k, v in values.items()]

    def law(self, name: str, *premises: Theorem, **values: Term) -> Theorem:
        """A law on this range. The values of f, g and h are terms in the index."""
        return self.outer.guarded(using(axiom(name, self._table(values)), premises))

    def lemma(self, name: str, *premises: Theorem, **values: Term) -> Theorem:
        """As `law`, from the library."""
        instance = instantiate(known_lemma(self.outer, name).theorem, self._table(values))
        return self.outer.guarded(using(instance, premises))

    def summed(self, each: Theorem) -> Theorem:
        """From ForAll(i, ... -> f <= g) or f == g, the same between the sums."""
        relation = body_at(each.conclusion, self.index).args[1]
        f, g = relation.args
        return self.law("sum_eq" if relation.op == "==" else "sum_le", each, f=f, g=g)

    def linear(self, parts: Sequence[tuple[Term, Term]]) -> Theorem:
        """Sum(c*f + d*g + ...) == c*Sum(f) + d*Sum(g) + ..., for the pairs (c, f), (d, g), ..."""
        body, value, laws = ZERO, ZERO, []
        for c, f in parts:
            laws.append(self.law("sum_scale", c=c, f=f))
            if len(laws) > 1:
                laws.append(self.law("sum_add", f=body, g=c * f))
            body, value = (body + c * f, value + c * self.fold(f)) if len(laws) > 1 else (c * f, c * self.fold(f))
        return adding(call("==", self.fold(body), value), *laws)

    def scaled(self, body: Term, c: Term, core: Term, depth: int) -> Theorem:
        """Sum(body) == c*Sum(core)."""
        same = self.summed(self.each(call("==", body, c * core), depth))
        return adding(call("==", self.fold(body), c * self.fold(core)), same, self.linear([(c, core)]))

    def signed(self, each: Theorem, last: Theorem | None = None) -> Theorem:
        """Sum(g) op 0, from ForAll(i, ... -> g op 0) for op one of >=, <= and ==. With g(high) > 0, it is strict."""
        relation = body_at(each.conclusion, self.index).args[1]
        g, zero = relation.args[0], ZERO * ONE
        span = Range(self.outer, self.index, self.low, self.high - 1) if last else self
        term = using(_specialised(each, self), [span.entry.lift(span.ctx.need(self.within, 1))] if last else [])
        pair = (g, zero) if relation.op != ">=" else (zero, g)
        compared = adding(call(relation.op.replace(">", "<"), *pair), term)
        total = span.summed(generalise(self.index, discharge(span.within, compared)))
        summands = [times(total), times(span.law("sum_scale", c=ZERO, f=ONE), weight=-1 if relation.op == "<=" else 1)]
        if last is None:
            return combine(call(relation.op, self.fold(g), 0), summands, [])
        return combine(call(">", self.fold(g), 0), [*summands, times(last), times(self.law("sum_last", f=g))], [])


def _specialised(each: Theorem, span: Range) -> Theorem:
    instance = specialise(each, span.index)
    return logic(instance.conclusion.args[1], [instance, assume(span.within)])


def folds_in(goal: Goal, op: str) -> Iterator[tuple[Range, Term]]:
    for fold in discrete_parts(goal.poly.term, (op,)):
        yield Range.of(goal.ctx, fold, goal.formula), fold


def split(ctx: Context, fold: Term, cut: Term) -> Theorem:
    """A sum is its part up to the cut, plus the rest."""
    return ctx.guarded(fold_law("sum_split", fold, c=cut))


def shifted(ctx: Context, fold: Term, by: Term) -> Theorem:
    """The same sum, over a range that is moved up."""
    return ctx.guarded(fold_law("sum_shift", fold, c=plain(ctx, by)))


def reversed_sum(ctx: Context, fold: Term) -> Theorem:
    return ctx.guarded(fold_law("sum_reverse", fold))
