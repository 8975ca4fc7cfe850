"""Replace logs, exponentials and other functions by their tangents, or by another bound from the library."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from flint import fmpq, fmpq_mat

from ...kernel.binding import fresh, substitute
from ...kernel.terms import Term, call, mul, var
from ..forms.exponentials import exponent_term
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal
from .bounding import Bound, by_bounds, is_promising, remainder

MAX_ATTEMPTS = 5
MAX_UNIFORM = 4  # bounds to try on all the logs at once
_X = var("x")


def _log_groups(goal: Goal, constants: bool, preferred: int = 0) -> list[tuple[Poly, Term]]:
    """The part of the polynomial that is linear in logs, as a sum of c*log(r) with independent coefficients c.

    These are the simplest, among those of the preferred sign first.
    """
    poly, direction = goal.poly, goal.ctx.samples.direction
    logs = [atom for atom in poly.atoms if atom.op == "log" and (constants or atom.free)]
    parts = [(m[0][0], c) for m, c in poly.grouped(logs).items() if len(m) == 1 and m[0][1] == 1]
    parts.sort(
        key=lambda pair: (
            not pair[0].free,
            preferred and direction(pair[1]) != preferred,
            len(pair[1]),
            pair[1].term.size,
        )
    )
    monomials = list(dict.fromkeys(m for _, c in parts for m in c.terms))
    if not parts:
        return []
    matrix, rank = fmpq_mat([[c.terms.get(m, fmpq(0)) for _, c in parts] for m in monomials]).rref()
    groups = []
    for row in matrix.tolist()[:rank]:
        used = [(atom, k) for (atom, _), k in zip(parts, row, strict=True) if k]
        if used[0][0].free:
            scale = Poly({((atom, 1),): k for atom, k in used}).content
            ratio = mul(*[atom.args[0] if k == scale else atom.args[0] ** (k / scale) for atom, k in used])
            groups.append((dict(parts)[used[0][0]] * scale, ratio))
    return groups


def _bounds_on(goal: Goal, coefficient: Poly, value: Term, everywhere: bool = False) -> Iterator[Bound]:
    """For the summand coefficient*f(u): each library bound on f(x) that points the right way, and applies."""
    ctx, at = goal.ctx, {_X: value.args[0]}
    direction = ctx.samples.direction(coefficient)
    for lemma in ctx.session.library:
        if not lemma.goal.startswith(f"{value.op}(x) {'>' if direction > 0 else '<'}") or not direction:
            continue
        if everywhere and any(guard is not call(">", _X, 0) for guard in lemma.guards):
            continue
        if all(ctx.samples.supports(substitute(guard, at)) for guard in lemma.guards):
            proof = partial(lemma.apply, ctx, at, goal.depth)
            z = fresh("z", goal.formula)
            shown = substitute(lemma.relation, {_X: z}), call("==", z, value.args[0])
            yield Bound((coefficient * direction).term, substitute(lemma.relation, at), proof, shown)


def _log_bounds(goal: Goal, coefficient: Poly, ratio: Term, everywhere: bool = False) -> Iterator[Bound]:
    """Written with a negative coefficient, so that the first bound is log(r) <= r - 1."""
    if goal.ctx.samples.direction(coefficient) > 0:
        coefficient, ratio = -coefficient, 1 / ratio
    return _bounds_on(goal, coefficient, call("log", goal.ctx.normal(ratio).frac.term), everywhere)


def all_logs(goal: Goal) -> Iterator[Attempt]:
    """log(r) <= r - 1, or a sharper bound, on every group at once: Gibbs' inequality, the log-sum inequality, AM-GM."""
    options = [_log_groups(goal, constants, sign) for constants in (True, False) for sign in (0, 1, -1)]
    for groups in dict.fromkeys(map(tuple, options)):
        choices = [list(islice(_log_bounds(goal, *group, everywhere=True), MAX_UNIFORM)) for group in groups]
        for bounds in zip(*choices, strict=False):
            if is_promising(goal, bounds):
                yield partial(by_bounds, goal, bounds)
                return


def _candidates(goal: Goal) -> Iterator[Iterator[Bound]]:
    poly = goal.poly
    groups = [*_log_groups(goal, True), *_log_groups(goal, False)]
    for atom in poly.atoms:
        if atom.free and (linear := poly.linear_in(atom)):
            if atom.op == "log":
                groups.append((linear[0], atom.args[0]))
            elif atom.op in ("sin", "cos", "atan"):
                yield _bounds_on(goal, linear[0], atom)
    yield from (_log_bounds(goal, *group) for group in dict.fromkeys(groups))
    by_exponent = poly.grouped([atom for atom in poly.atoms if atom.op == "exp" and atom.free])
    yield from (_bounds_on(goal, c, call("exp", exponent_term(unit))) for unit, c in by_exponent.items() if unit)


def one_bound(goal: Goal) -> Iterator[Attempt]:
    """For each function, the simplest bound that leaves a plausible goal."""
    found = []
    for bounds in _candidates(goal):
        with goal.ctx.session.trying():
            promising = [bound for bound in bounds if is_promising(goal, [bound])]
            found += sorted(promising, key=lambda bound: bound.relation.size)[:1]
    found.sort(key=lambda bound: (not goal.ctx.samples.vanishes(remainder(goal, [bound])), bound.relation.args[1].size))
    yield from (partial(by_bounds, goal, [bound]) for bound in found[:MAX_ATTEMPTS])
