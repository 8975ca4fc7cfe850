"""Bounds from the library on a factorial or a binomial coefficient."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from ...kernel.binding import substitute
from ...kernel.terms import Term, call, var
from ...kernel.theorem import Theorem
from ..context import Context
from ..derived import adding
from ..goal import Attempt, Goal
from .estimates import Estimate, best_first, is_exact, is_promising, simplest_first, wanted_bounds
from .shapes import discrete_parts

if TYPE_CHECKING:
    from ..library import Lemma

MAX_ATTEMPTS = 2
_N, _K = var("n"), var("k")


def from_lemma(ctx: Context, lemma: Lemma, atom: Term, values: Mapping[Term, Term], depth: int) -> Estimate:
    """The left side of the lemma's instance must be the atom, by algebra."""
    relation = substitute(lemma.relation, values)
    guards = [substitute(guard, values) for guard in lemma.guards if guard.op != "Int"]

    def proof() -> Theorem:
        return adding(call(relation.op, atom, relation.args[1]), lemma.apply(ctx, values, depth))

    reason = f"by the lemma {lemma.name}"
    return Estimate(atom, relation.op, relation.args[1], proof, reason, tuple(guards))


def _instances(ctx: Context, atom: Term) -> dict[Term, dict[Term, Term]]:
    """The left sides of lemmas that the atom is an instance of."""
    if atom.op == "factorial":
        return {call("factorial", _N): {_N: atom.args[0]}}
    n, k = atom.args
    central = {} if ctx.normal(n - 2 * k).frac.top else {call("binomial", 2 * _N, _N): {_N: k}}
    return {**central, call("binomial", _N, _K): {_N: n, _K: k}}


def _estimates(goal: Goal, atom: Term) -> Iterator[Estimate]:
    wanted, instances = wanted_bounds(goal, atom), _instances(goal.ctx, atom)
    for lemma in goal.ctx.session.library:
        if lemma.goal.startswith(atom.op) and lemma.relation.op in wanted and lemma.relation.args[0] in instances:
            yield from_lemma(goal.ctx, lemma, atom, instances[lemma.relation.args[0]], goal.depth)


def _by_lemmas(goal: Goal, op: str, exact: bool) -> Iterator[Attempt]:
    atoms = [atom for atom in discrete_parts(goal.poly.term, (op,)) if atom.free]
    estimates = [estimate for atom in atoms for estimate in _estimates(goal, atom)]
    estimates = [e for e in estimates if is_promising(goal, e) and (is_exact(goal, e) or not exact)]
    yield from best_first(goal, simplest_first(goal, estimates), MAX_ATTEMPTS)


of_binomials = partial(_by_lemmas, op="binomial", exact=False)
of_factorials = partial(_by_lemmas, op="factorial", exact=False)
known_factorials = partial(_by_lemmas, op="factorial", exact=True)
