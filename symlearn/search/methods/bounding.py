"""Replace a variable or an atom by a bound that a fact gives it, or complete the square in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ...kernel.arithmetic import combine, gap
from ...kernel.terms import ONE, Term, add, call, mul
from ...kernel.theorem import Theorem
from .. import atoms
from ..derived import Later, times
from ..facts import Fact
from ..forms.fractions import quotient
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal
from ..wording import blanks

MAX_ATTEMPTS = 6
MAX_DEGREE = 12


class Bound(NamedTuple):
    """A relation, and the multiple of its gap to take from the goal's."""

    multiple: Term
    relation: Term
    proof: Later
    instance_of: tuple[Term, Term] | None = None  # a general relation, and `its variable == this value`


def remainder(goal: Goal, bounds: Sequence[Bound]) -> Term:
    return add(goal.poly.term, *[-(bound.multiple * gap(bound.relation)[0]) for bound in bounds])


def is_promising(goal: Goal, bounds: Sequence[Bound]) -> bool:
    samples, rest = goal.ctx.samples, remainder(goal, bounds)
    signed = all(bound.relation.op == "==" or samples.allows(bound.multiple) for bound in bounds)
    return signed and samples.allows(rest) and samples.defined(rest)


def by_bounds(goal: Goal, bounds: Sequence[Bound]) -> Theorem:
    """Raises Stuck unless each multiple, and what remains of the goal, is shown to be above 0."""
    ctx, rest = goal.ctx, remainder(goal, bounds)
    strict, signs = goal.strict, []
    for multiple, relation, *_ in bounds:
        sharp = ctx.prove(call(">", multiple, 0), goal.depth) if strict and relation.op in ("<", ">") else None
        strict = strict and sharp is None
        signs.append(None if relation.op == "==" else sharp or goal.need(call(">=", multiple, 0)))
    left = goal.need(call(">" if strict else ">=", rest, 0))
    summands = [
        times(bound.proof(), sign) if sign else times(bound.proof(), weight=bound.multiple)
        for bound, sign in zip(bounds, signs, strict=True)
    ]
    theorem = combine(goal.formula, [times(left), *summands], [])
    ctx.session.asides.update(sign for sign in signs if sign)
    places = blanks(len(bounds))
    if instances := [bound.instance_of for bound in bounds if bound.instance_of]:
        points = [point for _, point in instances]
        return goal.say(theorem, f"Use {{}} at {places}.", instances[0][0], *points, then=left.conclusion)
    return goal.say(theorem, f"Use {places}.", *[bound.relation for bound in bounds], then=left.conclusion)


def bound_from(goal: Goal, fact: Fact, atom: Term) -> Bound | None:
    """With the fact s*atom + r >= 0 and b = -r/s: P(atom) - P(b) is a multiple of the fact."""
    linear, powers = fact.poly.linear_in(atom), goal.poly.by_power(atom)
    if linear is None or any(k.denominator != 1 or k > MAX_DEGREE for k in powers):
        return None
    slope, rest = linear
    if not goal.ctx.samples.direction(slope):
        return None
    b = quotient(-rest, slope).term
    parts = [mul(c.term, *[atom] * j, *[b] * (int(k) - 1 - j)) for k, c in powers.items() for j in range(int(k))]
    return Bound(add(*parts) if slope.constant == 1 else add(*parts) / slope.term, fact.formula, fact.proof)


def by_facts(goal: Goal) -> Iterator[Attempt]:
    """Those that rid the goal of a variable."""
    return _attempts(goal, eliminating=True)


def by_any_fact(goal: Goal) -> Iterator[Attempt]:
    return _attempts(goal, eliminating=False)


def _attempts(goal: Goal, eliminating: bool) -> Iterator[Attempt]:
    def find() -> list[Bound]:
        found = [
            bound
            for atom in reversed(goal.poly.atoms)
            for fact in ([*ctx.facts, *atoms.about(ctx, atom)] if atom.free else [])
            if fact.sign != "!=" and atom in fact.poly.atoms and _eliminates(goal, fact, atom) == eliminating
            if not any(other.size > atom.size and atom.free <= other.free for other in fact.poly.atoms)
            if (bound := bound_from(goal, fact, atom)) and is_promising(goal, [bound])
        ]
        return sorted(found, key=lambda bound: not ctx.samples.vanishes(remainder(goal, [bound])))

    ctx = goal.ctx
    yield from (
        partial(by_bounds, goal, [b]) for b in ctx.remember((goal.poly, "bounds", eliminating), find)[:MAX_ATTEMPTS]
    )


def _eliminates(goal: Goal, fact: Fact, atom: Term) -> bool:
    others = [other for other in (*goal.poly.atoms, *fact.poly.atoms) if other is not atom]
    opaque = atom.op not in ("var", "exp", "log", "pow")
    return opaque or not atom.free <= frozenset().union(*[other.free for other in others])


def by_square(goal: Goal) -> Iterator[Attempt]:
    """4*a*(a*t**2 + b*t + c) = (2*a*t + b)**2 + 4*a*c - b**2."""
    samples = goal.ctx.samples

    def proof(atom: Term, a: Poly, b: Poly, least: Poly) -> Theorem:
        leading = goal.ctx.prove(call(">", a.term, 0), goal.depth)
        if leading is None:
            return goal.ctx.split(call(">", a.term, 0), goal.formula, goal.depth)
        rest = goal.need(goal.about(least.term))
        square = times((leading, -1), weight=ONE / 4, root=2 * a.term * atom + b.term)
        theorem = combine(goal.formula, [square, times(rest, (leading, -1), weight=ONE / 4)], [])
        return goal.say(theorem, "Complete the square in {}.", atom, then=rest.conclusion)

    for atom in goal.poly.atoms:
        parts = goal.poly.by_power(atom)
        if {1, 2} <= parts.keys() <= {0, 1, 2} and len(goal.poly) < 100 and samples.allows(parts[2]):
            least = parts[2] * parts.get(0, Poly.of(0)) * 4 - parts[1] ** 2
            if samples.allows(least):
                yield partial(proof, atom, parts[2], parts[1], least)
