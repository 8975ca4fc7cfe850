"""Relations that together say what one fact says, and are easier to use."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from flint import fmpq

from ..kernel.arithmetic import combine
from ..kernel.logic import assume, rewrite
from ..kernel.terms import Term, add, call
from ..kernel.theorem import Theorem
from .derived import Later, Once, Stated, adding, law, refuting, times
from .facts import Fact
from .forms.piecewise import branch_bound, branches
from .forms.polynomials import Poly, divide, factor
from .forms.radicals import root_term

if TYPE_CHECKING:
    from .context import Context

MAX_POWER = 6


def equivalent_pieces(ctx: Context, fact: Fact) -> list[Stated]:
    """Empty if the fact is as simple as it gets."""
    if fact.sign == "!=":
        return [] if [k for _, k in factor(fact.poly).factors] in ([], [1]) else list(nonzero_factors(fact))
    if fact.sign == "==":
        return []
    inverted = [way(ctx, fact) for way in (_in_logs, _without_log, _without_power)]
    ways = [_between_roots(fact), _each_branch(fact), *inverted]
    return next(filter(None, map(list, ways)), [])


def nonzero_factors(fact: Fact) -> Iterator[Stated]:
    def proof(part: Poly) -> Theorem:
        zero, cofactor = call("==", part.term, 0), divide(fact.poly, part)[0]
        vanishes = combine(call("==", fact.poly.term, 0), [times(assume(zero), weight=cofactor.term)], [])
        return refuting(zero, vanishes, fact.weakened("!=").proof())

    for part, _ in factor(fact.poly).factors:
        yield call("!=", part.term, 0), Once(partial(proof, part))


def _each_branch(fact: Fact) -> Iterator[Stated]:
    """max(a, b) <= c is a <= c and b <= c."""

    def proof(relation: Term, atom: Term, value: Term, weight: fmpq) -> Theorem:
        return combine(relation, [times(fact.proof()), times(branch_bound(atom, value), weight=weight)], [])

    for atom in reversed(fact.poly.atoms):
        linear = fact.poly.linear_in(atom) if atom.op in ("abs", "max", "min") else None
        if linear and (slope := linear[0].constant) is not None and (slope > 0) == (atom.op == "min"):
            for value in branches(atom):
                relation = call(fact.sign, slope * value + linear[1].term, 0)
                yield relation, Once(partial(proof, relation, atom, value, abs(slope)))
            return


def _between_roots(fact: Fact) -> Iterator[Stated]:
    """f*g >= 0, with f + g a number c, gives c*f = f**2 + f*g >= 0, and the same for g."""
    weight, _, factors = factor(fact.poly)
    if [k for _, k in factors] != [1, 1]:
        return
    f, g = factors[0][0], factors[1][0] * weight
    ratio = -f.ordered[0][1] / g.ordered[0][1]

    def proof(relation: Term, root: Poly) -> Theorem:
        return combine(relation, [times(fact.proof(), weight=ratio), times(root=root.term)], [])

    if ratio > 0 and (total := (f + g * ratio).constant):
        for part in (f, g * ratio):
            relation = call(fact.sign, (part * total).term, 0)
            yield relation, Once(partial(proof, relation, part))


def _in_logs(ctx: Context, fact: Fact) -> Iterator[Stated]:
    """a*exp(u) >= b*exp(v), for positive a and b."""
    groups = fact.poly.grouped([atom for atom in fact.poly.atoms if atom.op == "exp" and atom.free])
    if len(groups) != 2:
        return
    parts = [Poly.monomial(unit) * c for unit, c in groups.items()]
    for large, small in ((parts[0].term, (-parts[1]).term), (parts[1].term, (-parts[0]).term)):
        if ctx.holds(call(">", small, 0)) and ctx.holds(call(">", large, 0)):
            op, name = ("<", "log_lt") if fact.strict else ("<=", "log_le")
            plain, positive = Once(partial(_moved, call(op, small, large), fact)), ctx.require(call(">", small, 0))
            yield call(op, call("log", small), call("log", large)), Once(partial(_by_law, name, positive, plain))


def _moved(relation: Term, fact: Fact) -> Theorem:
    return adding(relation, fact.proof())


def _by_law(name: str, positive: Later, plain: Later) -> Theorem:
    a, b = plain().conclusion.args
    return law(name, positive(), plain(), a=a, b=b)


def _without_log(ctx: Context, fact: Fact) -> Iterator[Stated]:
    """log(p) >= c is p >= exp(c), for a constant c."""
    varying = [atom for atom in fact.poly.atoms if atom.free]
    linear = fact.poly.linear_in(varying[0]) if len(varying) == 1 and varying[0].op == "log" else None
    size = linear and ctx.signed(linear[0], strict=True)
    positive = linear and ctx.holds(call(">", varying[0].args[0], 0))
    if not (linear and size and positive):
        return
    log, bound = varying[0], -linear[1].term / linear[0].term
    op, step = "<" if fact.strict else "<=", 1 if size.poly == linear[0] else -1
    relation = call(op, *(call("exp", bound), log.args[0])[::step])

    def proof() -> Theorem:
        a, b = (bound, log)[::step]
        ordered = ctx.conclude(call(op, a, b), times(fact.proof(), (size.proof(), -1)))
        raised = law("exp_lt" if fact.strict else "exp_le", ordered, a=a, b=b)
        return rewrite(relation, raised, [law("exp_log", positive(), a=log.args[0])])

    yield relation, Once(proof)


def _without_power(ctx: Context, fact: Fact) -> Iterator[Stated]:
    """x**k >= c is x >= c**(1/k), for a constant c > 0 and x >= 0; and x**2 <= c bounds abs(x)."""
    varying = [atom for atom in fact.poly.atoms if atom.free]
    if len(varying) != 1 or varying[0].op != "var" or not 2 <= (k := int(fact.poly.degree(varying[0]))) <= MAX_POWER:
        return
    x, parts = varying[0], fact.poly.by_power(varying[0])
    size = ctx.signed(parts[k], strict=True) if parts.keys() == {0, k} else None
    if size is None or not ctx.holds(call(">", c := -parts[0].term / parts[k].term, 0)):
        return
    above, root = size.poly == parts[k], root_term(c, k)
    if not ctx.holds(call(">=", x, 0)):
        if above or k != 2:
            return
        x = call("abs", x)
    spread = ctx.holds(call(">", add(*[x**j * root ** (k - 1 - j) for j in range(k)]), 0))
    relation = call(fact.sign, *(x, root)[:: 1 if above else -1])
    if spread:
        yield relation, Once(lambda: ctx.conclude(relation, times(fact.proof(), (size.proof(), -1), (spread(), -1))))
