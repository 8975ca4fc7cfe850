"""Changes of variable: name a root, or a subterm that is a variable's only use."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import lcm

from ...kernel.binding import fresh
from ...kernel.terms import ZERO, Term, call, subterms
from ...kernel.theorem import Theorem
from ..context import Context
from ..derived import replaced
from ..forms import radicals
from ..forms.fractions import quotient
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal
from ..narrowing import in_new_variables

MAX_DEGREE = 200


def new_variable(goal: Goal, *taken: Term) -> Term:
    return fresh("u", goal.formula, *goal.ctx.formulas, *taken)


def changed(goal: Goal, old: Mapping[Term, Term], new: Mapping[Term, Term], facts: Sequence[Term] = ()) -> Theorem:
    theorem = in_new_variables(goal.ctx, goal.formula, partial(Context.need, depth=goal.depth), old, new, facts)
    return goal.ctx.say_named(theorem, new)


def of_roots(goal: Goal) -> Iterator[Attempt]:
    """u = p**(1/q), where p is linear in a variable, or its log, that stands under no other root."""
    return _named_root(goal, alone=True)


def of_one_root(goal: Goal) -> Iterator[Attempt]:
    return _named_root(goal, alone=False)


def _named_root(goal: Goal, alone: bool) -> Iterator[Attempt]:
    ctx = goal.ctx
    roots = [t for t in subterms(goal.formula, *ctx.formulas) if radicals.degree(t) and t.free and not t.loose]
    for base in dict.fromkeys(root.args[0] for root in roots):
        q = lcm(*[radicals.degree(root) for root in roots if root.args[0] is base])
        poly = ctx.normal(base).frac.top
        for atom in poly.atoms:
            x = atom.args[0] if atom.op == "log" else atom
            if x.op != "var" or x.data not in goal.poly.free or q > MAX_DEGREE:
                continue
            if atom is x:
                solved = poly.solved_for(x)
            else:  # then x may stand only in its log
                solved = None if x.data in replaced(goal.poly.term, [(atom, ZERO)]).free else poly.linear_in(atom)
            only = all(root.args[0] is base or x.data not in root.free for root in roots)
            if solved and solved[0].constant and only == alone:
                u = new_variable(goal)
                value = quotient(Poly.atom(u, q) - solved[1], solved[0]).term
                sign = ">" if ctx.holds(call(">", base, 0)) else ">="
                old = {x: value if atom is x else call("exp", value)}
                yield partial(changed, goal, old, {u: radicals.root_term(base, q)}, [call(sign, u, 0)])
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
            powers = [t for t in subterms(goal.poly.term) if t.op == "exp" and not t.loose]
            atoms = [a for t in powers for a in goal.ctx.normal(t).frac.top.atoms]
            hidden = replaced(goal.poly.term, [(t, u) for t in powers])
            if x.data not in hidden.free and all(a is exponent or x.data not in a.free for a in atoms):
                yield partial(changed, goal, {x: call("log", u)}, {u: exponent}, [call(">", u, 0)])
                return
