"""Turn formulas into a context: normalise each, draw its plain consequences, and drop what is redundant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ..kernel.errors import TooLarge
from ..kernel.logic import assume, logic, rewrite
from ..kernel.terms import FALSE, RELATIONS, Term, call, subterms
from ..kernel.theorem import Theorem
from . import quantifiers, signs
from .constants import evaluated
from .derived import Later, Once, Stated, follows, opposite, using_sources
from .facts import Fact
from .forms.polynomials import factor
from .merging import merged, sharpened
from .simpler_facts import equivalent_pieces, nonzero_factors
from .stops import Stuck

if TYPE_CHECKING:
    from .context import Context
    from .session import Session

PRECISION = 128
_DECIDED_BY_CONTEXT = ("abs", "max", "min", "If", "floor", "binomial", "Sum", "Product")


@dataclass(frozen=True)
class Entry:
    """A context, and the proofs of its formulas from those that it was made of."""

    ctx: Context
    sources: dict[Term, Later]

    def lift(self, theorem: Theorem) -> Theorem:
        return using_sources(theorem, self.sources)

    def prove(self, goal: Term, depth: int) -> Theorem:
        return self.lift(self.ctx.need(goal, depth))


def enter(session: Session, formulas: Sequence[Term]) -> Entry:
    from .context import Context

    key = frozenset(formulas)
    if key not in session.entries:
        session.spend(2)
        reader = _Reader(Context(session, complete=False))
        reader.read([(formula, Once(partial(assume, formula))) for formula in dict.fromkeys(formulas)])
        reader.govern()
        draft = reader.ctx
        sources = {**{fact.formula: fact.proof for fact in draft.facts}, **draft.others}
        if frozenset(sources) not in session.contexts:
            ctx = session.contexts[frozenset(sources)] = Context(session, complete=True)
            facts = sorted(draft.facts, key=lambda fact: _size(fact.formula))
            ctx.facts = [Fact(fact.poly, fact.sign, Once(partial(assume, fact.formula))) for fact in facts]
            ctx.others = {formula: Once(partial(assume, formula)) for formula in sorted(draft.others, key=_size)}
            session.facts.update({fact.formula: fact for fact in ctx.facts if _is_settled(fact)})
        session.entries[key] = Entry(session.contexts[frozenset(sources)], sources)
    return session.entries[key]


def _size(formula: Term) -> tuple[int, int, int]:
    return len(formula.free), formula.size, formula.key


def _is_settled(fact: Fact) -> bool:
    """Whether more hypotheses could not simplify it."""
    inner = subterms(*fact.poly.atoms)
    if any(t.op in _DECIDED_BY_CONTEXT or (t.op == "pow" and t.args[1].free) for t in inner):
        return False
    exponential = any(atom.op == "exp" and atom.free for atom in fact.poly.atoms)
    return not exponential and [k for _, k in factor(fact.poly).factors] == [1]


class _Reader:
    """Each change makes a new draft. A proof that is built later then rests only on the facts that came before it."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx

    def read(self, stated: list[Stated]) -> None:
        waiting = [part for formula, proof in stated for part in _parts(formula, proof)]
        waiting.sort(key=lambda pair: self.rank(pair[0]))
        for last in (False, False, True):
            deferred = []
            for formula, proof in waiting:
                try:
                    self.take(formula, proof, last)
                except (Stuck, TooLarge):
                    deferred.append((formula, proof))
                if FALSE in self.ctx.others:
                    self.revise([], {FALSE: self.ctx.others[FALSE]})
                    return
            waiting = deferred
        self.revise(self.ctx.facts, {**self.ctx.others, **dict(waiting)})

    def govern(self) -> None:
        """What general hypotheses say of a declared value is put beside the facts, so that the samples obey it."""
        values = [t for t in subterms(*[fact.formula for fact in self.ctx.facts]) if t.op == "apply" and not t.loose]
        for formula, proof in [stated for value in values for stated in quantifiers.about(self.ctx, value)]:
            with suppress(Stuck):
                if formula.op == "Int":
                    self.note(formula, proof)
                elif (fact := self.ctx.fact(formula, proof, cancel=True)).poly.free:
                    self.add(fact)

    def rank(self, formula: Term) -> tuple[int, ...]:
        """Signs of what stands inside a formula come before it."""
        cases = sum(t.op in _DECIDED_BY_CONTEXT for t in subterms(formula))
        early = formula.op not in ("Int", "ForAll"), formula not in self.ctx.session.facts
        return *early, formula.op not in RELATIONS, cases, formula.op == "!=", *_size(formula)

    def take(self, formula: Term, proof: Later, last: bool) -> None:
        if known := self.ctx.session.facts.get(formula):
            self.add(Fact(known.poly, known.sign, proof))
        elif formula.op in RELATIONS:
            fact = self.ctx.fact(formula, proof, cancel=True)
            if not last and len(factor(fact.poly).factors) > 1 and fact.sign != "!=":
                raise Stuck  # later facts may give a factor's sign
            self.digest(fact)
        elif not formula.free and (denial := evaluated(call("not", formula), PRECISION)):
            self.note(FALSE, Once(lambda: logic(FALSE, [proof(), denial])))
        elif formula.op == "Int" and formula.args[0].op != "var":
            if not last:
                raise Stuck
            if not self.ctx.holds(formula):
                form = self.ctx.normal(formula.args[0])
                plain = call("Int", form.frac.term)
                self.note(plain, Once(lambda: rewrite(plain, proof(), [form.proof()])))
        elif formula.op in ("or", "implies"):
            self.choice(formula, proof, last)
        else:
            self.note(formula, proof)

    def choice(self, formula: Term, proof: Later, last: bool) -> None:
        options = formula.args if formula.op == "or" else (opposite(formula.args[0]), formula.args[1])
        if any(map(self.ctx.holds, options)):
            return
        denials = {option: self.ctx.holds(opposite(option)) for option in options}
        left = [option for option, denial in denials.items() if denial is None]
        if len(left) > 1 and not last:
            raise Stuck
        rest = left[0] if len(left) == 1 else call("or", *left)
        shown = Once(lambda: logic(rest, [proof(), *[denial() for denial in denials.values() if denial]]))
        if len(left) == 1:
            self.read([(rest, shown)])
        else:
            self.note(rest, shown)

    def note(self, formula: Term, proof: Later) -> None:
        self.revise(self.ctx.facts, {**self.ctx.others, formula: proof})

    def revise(self, facts: list[Fact], others: dict[Term, Later]) -> None:
        """What was shown stays true. Failures and normal forms may be out of date."""
        old, self.ctx = self.ctx, type(self.ctx)(self.ctx.session, complete=False)
        self.ctx.facts, self.ctx.others = facts, others
        self.ctx.memo = {key: found for key, found in old.memo.items() if isinstance(found, Fact | Once)}

    def digest(self, fact: Fact) -> None:
        if not fact.poly.free:
            denial = self.ctx.holds(opposite(fact.formula))
            if denial:
                self.note(FALSE, Once(lambda: logic(FALSE, [fact.proof(), denial()])))
            if denial or signs.lookup(self.ctx, fact.poly, fact.sign):
                return
        if pieces := equivalent_pieces(self.ctx, fact):
            for relation, proof in pieces:
                self.digest(self.ctx.fact(relation, proof, cancel=True))
            return
        if fact.strict and len(factor(fact.poly).factors) > 1:
            for relation, proof in nonzero_factors(fact):
                self.digest(self.ctx.fact(relation, proof))
        is_bound = fact.poly.atoms[0].op == "var" and len(fact.poly.atoms) == fact.poly.degree(fact.poly.atoms[0]) == 1
        if is_bound or not signs.lookup(self.ctx, fact.poly, fact.sign):
            self.add(fact)

    def add(self, fact: Fact) -> None:
        """Keep the sharpest of the facts that differ only in their constants."""
        fact = sharpened(self.ctx, fact)
        for old in self.ctx.facts:
            both = merged(old, fact) if old.poly.atoms == fact.poly.atoms else None
            if both is old:
                return
            if both is not None:
                self.revise([other for other in self.ctx.facts if other is not old], self.ctx.others)
                (self.add if both.poly.free else self.digest)(both)
                return
        self.revise([*self.ctx.facts, fact], self.ctx.others)


def _parts(formula: Term, proof: Later) -> Iterator[Stated]:
    """Split conjunctions, and move `not` inward."""
    inner = formula.args[0] if formula.op == "not" else None
    if formula.op == "and":
        parts = list(formula.args)
    elif inner is None or inner.op not in (*RELATIONS, "not", "and", "or", "implies", "Exists"):
        yield formula, proof
        return
    elif inner.op in ("and", "or"):
        parts = [call("or" if inner.op == "and" else "and", *map(opposite, inner.args))]
    elif inner.op == "Exists":
        parts = [call("ForAll", call("not", inner.args[0]))]
    else:
        parts = [inner.args[0], opposite(inner.args[1])] if inner.op == "implies" else [opposite(inner)]
    for part in parts:
        yield from _parts(part, Once(partial(follows, part, proof)))
