"""Fewer variables: substitute what an equality fixes, and project away what the goal does not mention."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ..kernel.arithmetic import combine
from ..kernel.binding import substitute
from ..kernel.logic import assume, instantiate, rewrite
from ..kernel.terms import Term, call, variables
from ..kernel.theorem import Theorem
from . import hypotheses
from .context import Context
from .derived import Later, Once, order, times, using, using_sources
from .facts import Fact
from .forms import radicals
from .forms.fractions import quotient
from .forms.polynomials import Poly
from .goal import Attempt

MAX_PAIRS = 9


def by_equality(ctx: Context, formula: Term, depth: int) -> Attempt | None:
    fixed = ctx.remember("fixed", lambda: _fixed_variable(ctx))
    return partial(_eliminate, ctx, formula, depth, *fixed) if fixed else None


def attempt(ctx: Context, formula: Term, depth: int) -> Attempt | None:
    if substituted := by_equality(ctx, formula, depth):
        return substituted
    narrow = ctx.remember(("projected", formula.free), lambda: _projected(ctx, formula.free))
    if narrow is None or narrow[0].ctx is ctx:
        return None
    entry, sources = narrow
    ctx.blamed[formula] = entry.ctx, formula, ()
    return lambda: using_sources(entry.prove(formula, depth), sources)


def in_new_variables(
    ctx: Context,
    formula: Term,
    prove: Callable[[Context, Term], Theorem],
    old: Mapping[Term, Term],
    new: Mapping[Term, Term],
    facts: Sequence[Term] = (),
    equations: Sequence[Later] = (),
) -> Theorem:
    """Prove the formula with the old variables written in new ones.

    `old` and `new` give each kind in terms of the other. `facts` are about the new variables, and are proved last.
    """
    translated = {substitute(hypothesis, old): hypothesis for hypothesis in ctx.formulas}
    if new:
        translated = {f: h for f, h in translated.items() if not (h.op == "Int" and h.args[0] in old)}
    entry = hypotheses.enter(ctx.session, [*facts, *translated])
    theorem = entry.lift(prove(entry.ctx, substitute(formula, old)))
    same = [e() for e in equations] or [ctx.require(call("==", x, substitute(old[x], new)))() for x in old]
    lemmas = [ctx.require(substitute(fact, new))() for fact in facts if fact in theorem.hypotheses]
    lemmas += [
        rewrite(substitute(f, new), assume(h), same)
        for f, h in translated.items()
        if f in theorem.hypotheses and f is not h
    ]
    return rewrite(formula, using(instantiate(theorem, list(new.items())) if new else theorem, lemmas), same)


def _fixed_variable(ctx: Context) -> tuple[Term, Term, Later] | None:
    """(x, value, x == value), from an equality that is linear in x."""
    options = [
        (fact, x, *solved)
        for fact in ctx.facts
        if fact.sign == "=="
        for x in fact.poly.atoms
        if x.op == "var" and (solved := fact.poly.solved_for(x))
    ]
    options.sort(
        key=lambda option: (
            ctx.is_integer(option[1]),
            option[2].constant not in (1, -1),
            option[2].term.size,
            -len(option[3].free),
        )
    )
    for fact, x, slope, rest in options:
        if ctx.holds(call("!=", slope.term, 0)):
            value = quotient(-rest, slope).term
            return (
                x,
                value,
                Once(partial(ctx.conclude, call("==", x, value), times(fact.proof(), weight=1 / slope.term))),
            )
    return next(filter(None, (_fixed_root(ctx, fact) for fact in ctx.facts if fact.sign == "==")), None)


def _fixed_root(ctx: Context, fact: Fact) -> tuple[Term, Term, Later] | None:
    """a*x**k + b == 0 fixes an x of known sign."""
    for x in fact.poly.atoms:
        parts = fact.poly.by_power(x)
        k = int(max(parts))
        if x.op != "var" or parts.keys() != {0, k} or any(x.data in part.free for part in parts.values()):
            continue
        if (size := ctx.signed(Poly.atom(x), strict=False)) and ctx.holds(call("!=", parts[k].term, 0)):
            step = 1 if size.poly.term is x else -1
            power = quotient(parts[0] * -(step**k), parts[k]).term
            root = radicals.root_term(power, k)
            return x, root if step > 0 else -root, Once(partial(_is_root, ctx, fact, size, parts[k], root, k))
    return None


def _is_root(ctx: Context, fact: Fact, size: Fact, slope: Poly, root: Term, k: int) -> Theorem:
    x, b = size.poly.atoms[0], size.poly.term
    step = 1 if b is x else -1
    power = ctx.conclude(call("==", b**k, root.args[0]), (step**k / slope.term, fact.proof()))
    equation = ctx.law("root_unique", size.proof(), power, a=root.args[0], b=b, n=k)
    return combine(call("==", x, root if step > 0 else -root), [times(equation, weight=-step)], [])


def _eliminate(ctx: Context, formula: Term, depth: int, x: Term, value: Term, equation: Later) -> Theorem:
    theorem = in_new_variables(ctx, formula, partial(Context.need, depth=depth), {x: value}, {}, equations=[equation])
    return ctx.say(theorem, "Put {}.", call("==", x, value)) if x.data in formula.free else theorem


def _projected(ctx: Context, wanted: frozenset[str]) -> tuple[hypotheses.Entry, dict[Term, Later]] | None:
    if not ctx.samples.size:
        return None  # the hypotheses may contradict each other, and then all of them matter
    linked = set(wanted)
    for _ in ctx.formulas:
        linked.update(*[formula.free for formula in ctx.formulas if not linked.isdisjoint(formula.free)])
    facts = [fact for fact in ctx.facts if fact.poly.free <= linked]
    others = {formula: proof for formula, proof in ctx.others.items() if formula.free <= linked}
    spare = [x for x in variables(*[fact.formula for fact in facts]) if x.data not in wanted]
    for x in [*spare, *spare]:
        if any(x.data in formula.free and formula is not call("Int", x) for formula in others):
            continue
        if (rest := _without(ctx, facts, x)) is not None:
            facts = rest
            others.pop(call("Int", x), None)
    sources = {**{fact.formula: fact.proof for fact in facts}, **others}
    return None if sources.keys() == ctx.assumed else (hypotheses.enter(ctx.session, list(sources)), sources)


def _without(ctx: Context, facts: list[Fact], x: Term) -> list[Fact] | None:
    """Fourier-Motzkin: each lower bound of x is under each upper bound."""
    lower: list[tuple[Fact, Fact]] = []
    upper: list[tuple[Fact, Fact]] = []
    for fact in facts:
        if x.data in fact.poly.free and fact.sign != "!=":
            solved = fact.poly.solved_for(x) if fact.sign != "==" else None
            size = solved and ctx.signed(solved[0], strict=True)
            if not solved or not size:
                return None
            (lower if size.poly == solved[0] else upper).append((fact, size))
    if len(lower) * len(upper) > MAX_PAIRS:
        return None
    if ctx.is_integer(x) and not any(all(_is_whole_bound(ctx, *pair) for pair in side) for side in (lower, upper)):
        return None  # an integer may not fit between the bounds
    return [*[f for f in facts if x.data not in f.poly.free], *[_joined(*a, *b) for a in lower for b in upper]]


def _is_whole_bound(ctx: Context, fact: Fact, size: Fact) -> bool:
    return size.poly.constant == 1 and not fact.strict and bool(ctx.holds(call("Int", fact.poly.term)))


def _joined(low: Fact, a: Fact, high: Fact, b: Fact) -> Fact:
    poly, sign = low.poly * b.poly + high.poly * a.poly, order(low.strict or high.strict)

    def proof() -> Theorem:
        return combine(call(sign, poly.term, 0), [times(low.proof(), b.proof()), times(high.proof(), a.proof())], [])

    return Fact(poly, sign, Once(proof))
