"""Use hypotheses that hold for all values, at the terms that a goal mentions. Lemmas from hints are such hypotheses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from typing import TYPE_CHECKING

from ..kernel.binding import body_at, substitute
from ..kernel.logic import logic, specialise
from ..kernel.terms import RELATIONS, ZERO, Term, call, conjuncts, subterms, var, variables
from ..kernel.theorem import Theorem
from . import matching
from .derived import Later, Once, Stated, follows
from .matching import Values
from .stops import Stuck

if TYPE_CHECKING:
    from .context import Context

MAX_MATCHES = 200
MAX_INSTANCES = 8  # of one hypothesis, at one time
MAX_GENERATIONS = 2


@dataclass(frozen=True)
class General:
    """ForAll(x, ForAll(y, guards -> conclusion)), with its variables named."""

    formula: Term
    xs: tuple[Term, ...]
    guards: tuple[Term, ...]
    conclusion: Term

    def at(self, ctx: Context, values: Values, guards: Sequence[Later]) -> Theorem:
        theorem = ctx.others[self.formula]()
        premises = [guard() for guard in guards]
        for x in self.xs:
            while theorem.conclusion.op == "implies":
                theorem = logic(theorem.conclusion.args[1], [theorem, *premises])
            theorem = specialise(theorem, values[x])
        instance = logic(substitute(self.conclusion, values), [theorem, *premises])
        if name := ctx.session.names.get(self.formula):
            ctx.session.asides.update([theorem, *premises])
            return ctx.say(
                instance, f"By {name.replace('{', '{{').replace('}', '}}')}:", then=conjuncts(instance.conclusion)[-1]
            )
        return instance


def general(formula: Term) -> General:
    if "general" not in formula.memo:
        xs: list[Term] = []
        guards: list[Term] = []
        body = formula
        while body.op in ("ForAll", "implies"):
            if body.op == "implies":
                guards += conjuncts(body.args[0])
                body = body.args[1]
            else:
                xs.append(var(f"?{len(xs)}`"))
                body = body_at(body, xs[-1])
        formula.memo["general"] = General(formula, tuple(xs), tuple(guards), body)
    result: General = formula.memo["general"]
    return result


def generals(ctx: Context) -> list[General]:
    return [general(formula) for formula in ctx.others if formula.op == "ForAll"]


def _patterns(rule: General) -> list[Term]:
    unknowns = frozenset(x.data for x in rule.xs)
    own = matching.triggers(rule.conclusion, unknowns)
    return [*own, *[t for t in matching.triggers(call("and", *rule.guards), unknowns) if t.op in ("apply", "holds")]]


def _declared(formula: Term) -> set[Term]:
    return {t for t in subterms(formula) if t.op == "apply" and not t.loose}


def about(ctx: Context, atom: Term) -> Iterator[Stated]:
    """What the hypotheses say of this one value of a declared function, such as k(i) >= 1."""
    for rule in generals(ctx):
        for values in islice(matching.instances(_patterns(rule), [atom], rule.xs, {}), MAX_INSTANCES):
            parts = conjuncts(substitute(rule.conclusion, values)) if len(values) == len(rule.xs) else []
            parts = [part for part in parts if part.op in (*RELATIONS, "Int") and _declared(part) <= _declared(atom)]
            guards = [ctx.holds(substitute(guard, values)) for guard in rule.guards] if parts else [None]
            if all(guards):
                instance = Once(partial(rule.at, ctx, values, [guard for guard in guards if guard]))
                yield from ((part, partial(follows, part, instance)) for part in parts)


def _candidates(rule: General, goal: Term, known: Sequence[Term]) -> Iterator[Values]:
    """A variable that no pattern fixes takes each variable of the goal in turn."""
    terms = [t for t in (*reversed(list(subterms(goal))), *subterms(*known)) if t.args and not t.loose]
    found = list(islice(matching.instances(_patterns(rule), list(dict.fromkeys(terms)), rule.xs, {}), MAX_MATCHES))
    found.sort(key=lambda values: -len(values))
    used = rule.conclusion.free.union(*[guard.free for guard in rule.guards])
    for partly in found or ([] if _declared(rule.conclusion) and _patterns(rule) else [{}]):
        values = {**{x: ZERO for x in rule.xs if x.data not in used}, **partly}
        missing = [x for x in rule.xs if x not in values]
        for choice in islice(product(variables(goal, *known), repeat=len(missing)), MAX_MATCHES):
            yield {**values, **dict(zip(missing, choice, strict=True))}


def new_instances(ctx: Context, goal: Term) -> list[Theorem]:
    """Those whose guards can be shown, and that say something new."""
    known = [formula for formula in ctx.formulas if formula.op != "ForAll"]
    theorems: dict[Term, Theorem] = {}
    for rule in generals(ctx):
        count = 0
        for values in islice(_candidates(rule, goal, known), MAX_MATCHES):
            conclusion = substitute(rule.conclusion, values)
            guards = [substitute(guard, values) for guard in rule.guards]
            if conclusion in theorems or not all(map(ctx.samples.supports, guards)):
                continue
            ctx.session.spend()
            if not ctx.holds(conclusion) and all(map(ctx.side, guards)):
                theorems[conclusion] = rule.at(ctx, values, [ctx.require(guard) for guard in guards])
                if (count := count + 1) == MAX_INSTANCES:
                    break
    return list(theorems.values())


def attempts(ctx: Context, goal: Term, depth: int) -> Iterator[Later]:
    session = ctx.session
    if session.generations >= MAX_GENERATIONS or not generals(ctx):
        return

    def proof() -> Theorem:
        session.generations += 1
        try:
            theorems = ctx.remember((goal, "instances"), lambda: new_instances(ctx, goal))
            if not theorems:
                raise Stuck
            return ctx.given(theorems, goal, depth)
        finally:
            session.generations -= 1

    yield proof
