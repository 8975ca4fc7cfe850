"""Forget what a repeated subterm is made of: exp(tanh(x)) >= 1 + tanh(x) is only exp(u) >= 1 + u."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial

from ...kernel.binding import fresh
from ...kernel.logic import instantiate
from ...kernel.terms import ZERO, Term, call, subterms
from ...kernel.theorem import Theorem
from .. import hypotheses
from ..context import Context
from ..derived import replaced, using
from ..goal import Attempt
from ..stops import Stuck

MAX_NAMES = 3
SHARE = 0.3  # of the steps that are left
_RATIONAL = ("add", "neg", "mul", "div")
_PROBES = (
    [(">=", 2), (">", 1), (">=", 1), (">", 0), (">=", 0), (">", -1), (">=", -1)],
    [("<=", -1), ("<", 0), ("<=", 0), ("<", 1), ("<=", 1)],
)


def _repeated(formula: Term) -> list[Term]:
    """The largest subterms that stand twice, are more than linear in one variable, and are a variable's only use."""
    uses = Counter(arg for term in subterms(formula) for arg in term.args)
    names: list[Term] = []
    for term in sorted(uses, key=lambda term: -term.size):
        if uses[term] > 1 and term.args and term.free and not (term.loose or term.is_formula or _is_plain(term)):
            rest = replaced(formula, [(t, fresh("u", formula)) for t in (*names, term)])
            if not term.free <= rest.free and not any(term in subterms(name) for name in names):
                names.append(term)
    return names[:MAX_NAMES]


def _is_plain(term: Term) -> bool:
    return len(term.free) == 1 and all(t.op in ("var", "add", "neg", "mul") or not t.free for t in subterms(term))


def of_repeats(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    whole = any(other.op == "Int" and other.args[0].args for other in ctx.others)
    rational = all(t.op in _RATIONAL or not t.args for side in formula.args for t in subterms(side))
    terms = _repeated(formula) if depth and formula in ctx.session.written and (whole or not rational) else []
    if terms:
        pairs = [(term, ZERO) for term in terms]
        kept = replaced(formula, pairs).free
        gone = formula.free - kept
        facts = [replaced(fact.formula, pairs).free for fact in ctx.facts]
        if not any(free & gone and free & kept for free in facts):  # or the name would cut a link
            yield partial(_named, ctx, formula, terms, depth)


def _named(ctx: Context, formula: Term, terms: list[Term], depth: int) -> Theorem:
    session = ctx.session
    names: dict[Term, Term] = {}
    for term in terms:
        names[term] = fresh("u", formula, *ctx.formulas, *names.values())
    with session.limited(SHARE * (session.limit - session.steps)):
        known = [fact for term in terms for fact in _range_of(ctx, term)]
        pairs = list(names.items())
        entry = hypotheses.enter(session, [replaced(f, pairs) for f in (*ctx.formulas, *known)])
        if not entry.ctx.samples.size:
            raise Stuck
        theorem = instantiate(entry.prove(replaced(formula, pairs), depth), [(u, term) for term, u in pairs])
        theorem = using(theorem, [ctx.require(fact)() for fact in known if fact in theorem.hypotheses])
    return ctx.say_named(theorem, {u: term for term, u in pairs})


def _range_of(ctx: Context, term: Term) -> Iterator[Term]:
    for probes in _PROBES:
        plausible = (bound for op, value in probes if ctx.samples.supports(bound := call(op, term, value)))
        if found := next((bound for bound in plausible if ctx.holds(bound) or ctx.recall(bound)), None):
            yield found
    if ctx.holds(call("Int", term)):
        yield call("Int", term)
