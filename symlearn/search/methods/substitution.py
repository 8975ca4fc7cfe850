"""Changes of variable: name a root, a ratio, or a subterm that is a variable's only use."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import permutations
from math import lcm

import numpy as np
from flint import fmpq

from ...kernel.binding import fresh
from ...kernel.terms import Term, call, subterms
from ...kernel.theorem import Theorem
from ..context import Context
from ..forms import radicals
from ..forms.fractions import quotient
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal, replaced
from ..narrowing import in_new_variables

MAX_DEGREE = 200
MAX_ATTEMPTS = 2


def new_variable(goal: Goal, *taken: Term) -> Term:
    return fresh("u", goal.formula, *goal.ctx.formulas, *taken)


def changed(goal: Goal, old: Mapping[Term, Term], new: Mapping[Term, Term], facts: Sequence[Term] = ()) -> Theorem:
    theorem = in_new_variables(goal.ctx, goal.formula, partial(Context.need, depth=goal.depth), old, new, facts)
    sentence = "Let " + " and ".join(["{}"] * len(new)) + "."
    return goal.ctx.say(theorem, sentence, *[call("==", u, value) for u, value in new.items()])


def of_roots(goal: Goal) -> Iterator[Attempt]:
    """u = p**(1/q), where p is linear in a variable that stands under no other root."""
    ctx = goal.ctx
    roots = [t for t in subterms(goal.formula, *ctx.formulas) if radicals.degree(t) and t.free and not t.loose]
    for base in dict.fromkeys(root.args[0] for root in roots):
        q = lcm(*[radicals.degree(root) for root in roots if root.args[0] is base])
        poly = ctx.normal(base).frac.top
        for x in poly.atoms:
            solved = poly.solved_for(x) if x.op == "var" and x.data in goal.poly.free else None
            alone = all(root.args[0] is base or x.data not in root.free or base is x for root in roots)
            if solved and solved[0].constant and alone and q <= MAX_DEGREE:
                u = new_variable(goal)
                value = quotient(Poly.atom(u, q) - solved[1], solved[0]).term
                sign = ">" if ctx.holds(call(">", base, 0)) else ">="
                yield partial(changed, goal, {x: value}, {u: radicals.root_term(base, q)}, [call(sign, u, 0)])
                return


def of_atoms(goal: Goal) -> Iterator[Attempt]:
    """u = exp(x) or u = log(x), where x stands nowhere else in the goal."""
    for x in goal.variables:
        holders = [t for t in subterms(goal.poly.term) if x in t.args]
        u = new_variable(goal)
        if all(t.op == "log" for t in holders) and goal.poly.term is not x:
            yield partial(changed, goal, {x: call("exp", u)}, {u: call("log", x)})
            return
        exponent = call("exp", x)
        with goal.ctx.session.trying():
            atoms = [a for t in subterms(goal.poly.term) if t.op == "exp" for a in goal.ctx.normal(t).frac.top.atoms]
            hidden = replaced(goal.poly.term, [(t, u) for t in subterms(goal.poly.term) if t.op == "exp"])
            if x.data not in hidden.free and all(a is exponent or x.data not in a.free for a in atoms):
                yield partial(changed, goal, {x: call("log", u)}, {u: exponent}, [call(">", u, 0)])
                return


_WEIGHTS = (fmpq(1), fmpq(-1), fmpq(2), fmpq(-2))


def of_scale(goal: Goal) -> Iterator[Attempt]:
    """If scaling y, with each of some x by a power of the same factor, only scales the gap, then name x/y**k."""
    ctx = goal.ctx
    positive = [y for y in goal.variables if ctx.holds(call(">", y, 0))]
    groups = [(y, [x], k) for x, y in permutations(goal.variables, 2) if y in positive for k in _WEIGHTS]
    groups += [(y, [x for x in goal.variables if x is not y], fmpq(1)) for y in positive if len(goal.variables) > 2]
    found = [group for group in groups if _is_symmetry(goal, *group)]
    found.sort(
        key=lambda group: -sum(group[1][0].data in fact.poly.free and len(fact.poly.free) > 1 for fact in ctx.facts)
    )
    for y, xs, k in found[:MAX_ATTEMPTS]:
        names: list[Term] = []
        for _ in xs:
            names.append(new_variable(goal, *names))
        scale = y if abs(k) == 1 else y ** abs(k)
        old = {x: u * scale if k > 0 else u / scale for x, u in zip(xs, names, strict=True)}
        yield partial(
            changed, goal, old, {u: x / scale if k > 0 else x * scale for x, u in zip(xs, names, strict=True)}
        )


def _is_symmetry(goal: Goal, y: Term, xs: list[Term], k: fmpq) -> bool:
    samples = goal.ctx.samples
    before, error = samples.estimate(goal.poly)
    for x, factor in ((y, 2.0), *[(x, 2.0 ** float(k)) for x in xs]):
        value, slack = samples.estimate(x)
        samples = samples.moved(x, (value * factor, slack))
    after, later_error = samples.estimate(goal.poly)
    ratios = (after / before)[(abs(before) > 1e7 * error) & (abs(after) > 1e7 * later_error)]
    return len(ratios) > 8 and bool(np.ptp(ratios) < 1e-5 * abs(ratios[0]))
