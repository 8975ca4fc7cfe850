"""Remove a root by raising both sides to its degree."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.arithmetic import combine
from ...kernel.logic import assume
from ...kernel.terms import FALSE, Term, call, subterms
from ...kernel.theorem import Theorem
from ..derived import adding, opposite, refuting, times
from ..forms import radicals
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal

MAX_DEGREE = 6
MAX_TERMS = 60


def _has_hard_log(goal: Goal) -> bool:
    """Powers of a log are harder than a root, unless the log could as well be a variable."""
    plain = [atom for atom in goal.poly.atoms if not radicals.degree(atom)]
    hard = ("log", "exp") if len(goal.variables) > 1 else ("log",)
    return any(a.op in hard and any(b is not a and a.free & b.free for b in plain) for a in plain)


def of_powers(goal: Goal) -> Iterator[Attempt]:
    """A root of a sum of exponentials goes before logarithms are taken."""
    if any(radicals.degree(a) and t.op == "exp" and t.free for a in goal.poly.atoms for t in subterms(a)):
        yield from _by_powering(goal)


def without_logs(goal: Goal) -> Iterator[Attempt]:
    if not _has_hard_log(goal):
        yield from _by_powering(goal)


def beside_logs(goal: Goal) -> Iterator[Attempt]:
    if _has_hard_log(goal):
        yield from _by_powering(goal)


def _by_powering(goal: Goal) -> Iterator[Attempt]:
    samples = goal.ctx.samples
    atoms = [atom for atom in goal.poly.atoms if 0 < radicals.degree(atom) <= MAX_DEGREE]
    if not all(atom.op == "var" or radicals.degree(atom) for atom in goal.poly.atoms) or any(a.free for a in atoms):
        atoms = [atom for atom in atoms if atom.free]  # constant roots are only worth removing from a polynomial
    if not atoms or len(goal.poly) > MAX_TERMS:
        return
    atom, q = atoms[-1], radicals.degree(atoms[-1])
    parts = goal.poly.by_power(atom)
    if len(parts) != 2:
        return
    rooted = parts[max(parts)] * Poly.atom(atom, max(parts))
    direction = samples.direction(rooted)
    large, small = (rooted, rooted - goal.poly) if direction > 0 else (goal.poly - rooted, -rooted)
    if not direction:
        yield partial(goal.ctx.split, call(">=", parts[max(parts)].term, 0), goal.formula, goal.depth)
    elif samples.allows(large.term**q - small.term**q):
        yield partial(_by_powers, goal, large.term, small.term, q)
    elif not samples.direction(small):
        yield partial(goal.ctx.split, call(">=", small.term, 0), goal.formula, goal.depth)


def _by_powers(goal: Goal, x: Term, y: Term, q: int) -> Theorem:
    """Were y > x >= 0, then y**q - x**q = (y - x)*(y**(q - 1) + ... + x**(q - 1)) would be positive."""
    powers = call(goal.sign, x**q, y**q)
    raised, large = goal.need(powers), goal.need(call(">=", x, 0))
    denial = opposite(goal.formula)
    small = adding(call(">=" if goal.strict else ">", y, 0), assume(denial), large)
    summands = [times(assume(denial), (small, q - 1 - k), (large, k)) for k in range(q)]
    theorem = refuting(denial, combine(FALSE, [times(raised), *summands], []))
    sentence = "Square both sides." if q == 2 else f"Raise both sides to the power {q}."
    return goal.say(theorem, sentence, then=powers)
