"""Align atoms whose arguments differ by whole numbers: write (n + 1)! with n!, and a sum with a shorter one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from ...kernel.algebra import canonical
from ...kernel.logic import rewrite
from ...kernel.terms import FOLDS, Term, call, make, rebuild, subterms
from ...kernel.theorem import Theorem
from ..context import Context
from ..derived import adding, identity, replaced
from ..forms.fractions import Frac
from ..forms.whole import fold_law
from ..goal import Attempt, Goal
from ..wording import blanks
from .ranges import Range, split
from .replacing import by_equations
from .shapes import discrete_parts, plain, stem_and_offset

MAX_SHIFT = 12
MAX_PASSES = 3


def _shiftable(term: Term) -> list[Term]:
    """Factorials, folds, and the powers that have no other normal form, since their base may be 0 or less."""
    if "powers" not in term.memo:
        powers = [t for t in subterms(term) if t.op == "pow" and not t.loose and t.args[1].free and t is not term]
        term.memo["powers"] = powers
    return [*discrete_parts(term, ("factorial", *FOLDS)), *term.memo["powers"], *[term] * (term.op == "pow")]


def _family(ctx: Context, atom: Term) -> tuple[tuple[object, ...], int, int]:
    """What related atoms share, and the offsets of this one's lower and upper end."""
    stem, offset = stem_and_offset(ctx, atom.args[-1])
    if atom.op in FOLDS:
        low, start = stem_and_offset(ctx, atom.args[1])
        return (atom.op, canonical(atom.args[0]), low, stem), start, offset
    return (atom.op, *atom.args[:-1], stem), 0, offset


def _targets(ctx: Context, terms: Sequence[Term], others: Sequence[Term]) -> dict[Term, tuple[Term, int, int]]:
    """For each atom that is to change: the shortest of its family, and the steps to it at each end."""
    own = list(
        dict.fromkeys(atom for term in terms for atom in _shiftable(term) if atom.args[-1].free or atom.op in FOLDS)
    )
    if not own:
        return {}
    members = {atom: _family(ctx, atom) for atom in (*own, *[a for term in others for a in _shiftable(term)])}
    found = {}
    for atom in own:
        key, low, high = members[atom]
        near = [(a, lo, hi) for a, (k, lo, hi) in members.items() if k == key and abs(hi - high) <= MAX_SHIFT]
        near = [row for row in near if abs(row[1] - low) <= MAX_SHIFT and (atom.op != "Max" or row[1:] == (low, high))]
        model = min([a for a, _, _ in near], key=lambda a: (a.args[0].size, a.args[0].key))
        front, back = max([lo for _, lo, _ in near]) - low, high - min([hi for _, _, hi in near])
        if front or back or (atom.op in FOLDS and model.args[0] is not atom.args[0]):
            found[atom] = model, front, back
    return found


def _without_last(ctx: Context, atom: Term) -> tuple[Theorem, Term]:
    """The atom in terms of the one before it, and that one."""
    last = atom.args[-1]
    before = plain(ctx, last - 1)
    shorter = rebuild(atom, [*atom.args[:-1], before])
    if atom.op == "factorial":
        value, step = last * shorter, ctx.law("factorial_next", n=before)
    elif atom.op == "pow":
        value, step = atom.args[0] * shorter, ctx.law("power_next", a=atom.args[0], n=before)
    else:
        step = ctx.guarded(fold_law(f"{atom.op.lower()}_last", atom))
        value = rebuild(step.conclusion.args[1], [shorter, step.conclusion.args[1].args[1]])
    return adding(call("==", atom, value), step), shorter


def _without_first(ctx: Context, fold: Term) -> tuple[Theorem, Term]:
    span = Range.of(ctx, fold)
    shorter = make(fold.op, fold.args[0], plain(ctx, span.low + 1), span.high)
    step = split(ctx, fold, span.low) if fold.op == "Sum" else span.lemma("product_first", f=span.body(fold))
    value = rebuild(step.conclusion.args[1], [step.conclusion.args[1].args[0], shorter])
    return adding(call("==", fold, value), step), shorter


def shortened(ctx: Context, atom: Term, front: int, back: int) -> Theorem:
    """The atom in terms of one with fewer factors or terms at each end."""
    equation = identity(atom, atom)
    current = atom
    for peel in [_without_last] * back + [_without_first] * front:
        step, shorter = peel(ctx, current)
        value = replaced(equation.conclusion.args[1], [(current, step.conclusion.args[1])])
        equation, current = rewrite(call("==", atom, value), equation, [step]), shorter
    return equation


def _equation(ctx: Context, atom: Term, model: Term, front: int, back: int) -> Theorem:
    respelt = rebuild(atom, [model.args[0], *atom.args[1:]]) if atom.op in FOLDS else atom
    equation = shortened(ctx, respelt, front, back)
    return adding(call("==", atom, equation.conclusion.args[1]), equation)


def aligned_forms(ctx: Context, terms: Sequence[Term]) -> list[Frac]:
    """The normal forms that the terms will have once they are aligned with each other."""
    terms = [plain(ctx, term) for term in terms]
    for _ in range(MAX_PASSES):
        equations = [_equation(ctx, atom, *target) for atom, target in _targets(ctx, terms, ()).items()]
        pairs = [(e.conclusion.args[0], e.conclusion.args[1]) for e in equations]
        terms = [plain(ctx, replaced(term, pairs)) for term in terms]
    return [ctx.normal(term).frac for term in terms]


def aligned(goal: Goal) -> Iterator[Attempt]:
    ctx = goal.ctx
    targets = _targets(
        ctx, [goal.poly.term], [fact.poly.term for fact in ctx.facts] if _shiftable(goal.poly.term) else []
    )
    for atom, (_, front, back) in targets.items():
        if atom.op in FOLDS and front + back:
            long_enough = call(">=", atom.args[2] - atom.args[1] + 1, front + back)
            if not ctx.side(long_enough):
                yield partial(ctx.split, long_enough, goal.formula, goal.depth)
                return
    equations = []
    for atom, target in targets.items():
        with ctx.session.trying():
            equations.append(_equation(ctx, atom, *target))
    if equations:
        sentence = f"Unfold {blanks(len(equations))}."
        yield partial(by_equations, goal, equations, sentence, *[e.conclusion for e in equations])
