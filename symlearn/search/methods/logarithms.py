"""Take logarithms of both sides, or exponentiate them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.logic import rewrite
from ...kernel.terms import Term, call, subterms
from ...kernel.theorem import Theorem
from ..derived import adding, law
from ..forms.polynomials import Poly, factor, total
from ..goal import Attempt, Goal

MAX_POWER = 64  # of a log's argument, after exponentiating


def _exponentials(poly: Poly) -> list[Term]:
    return [atom for atom in poly.atoms if atom.op == "exp" and (atom.free or atom.args[0].op != "num")]


def _is_power(atom: Term) -> bool:
    return any(t.op == "log" and t.free for t in subterms(atom))


def of_powers(goal: Goal) -> Iterator[Attempt]:
    """Two products, with a variable in both a base and its exponent: nothing but logarithms will do."""
    groups = _groups(goal)
    if len(groups) == 2 and any(map(_is_power, _exponentials(goal.poly))):
        yield from _take_logs(goal, groups, insist=True)


def of_exponentials(goal: Goal) -> Iterator[Attempt]:
    if not _has_long_difference(goal, groups := _groups(goal)):
        yield from _take_logs(goal, groups, insist=len(groups) == 2)


def of_sums(goal: Goal) -> Iterator[Attempt]:
    if len(groups := _groups(goal)) > 2 or _has_long_difference(goal, groups):
        yield from _take_logs(goal, groups, insist=True)


def _has_long_difference(goal: Goal, groups: list[Poly]) -> bool:
    """In several variables, the log of one is seldom easier than the exponential that it frees."""
    parts = [part for group in groups for part, _ in factor(group).factors]
    return any(len(part) > 2 and len(part.free) > 2 and all(part.sides()) for part in parts)


def _groups(goal: Goal) -> list[Poly]:
    return [Poly.monomial(m) * c for m, c in goal.poly.grouped(_exponentials(goal.poly)).items()]


def _take_logs(goal: Goal, groups: list[Poly], insist: bool) -> Iterator[Attempt]:
    """One side is a single exponential, times a polynomial. To insist is to search for the signs, or split on them."""
    ctx, samples = goal.ctx, goal.ctx.samples
    if len(groups) < 2:
        return
    # The group with the most involved exponent is the one to free.
    groups = sorted(groups, key=lambda group: -sum(atom.size for atom in group.atoms if atom.op == "exp"))
    pairs = [(g, g - goal.poly) if samples.allows(g) else (goal.poly - g, -g) for g in groups if samples.direction(g)]
    for large, small in list(dict.fromkeys(pairs))[:2]:
        if all(ctx.holds(call(">", side.term, 0)) for side in (small, large)):
            yield partial(_by_logs, goal, large.term, small.term)
        elif insist and samples.allows(large):
            if samples.allows(small) and ctx.side(call(">", small.term, 0)):
                yield partial(_by_logs, goal, large.term, small.term)
            elif unsure := next((p for p, _ in factor(small).factors if not ctx.signed(p, strict=True)), None):
                case = call(">", (unsure * (samples.direction(unsure) or 1)).term, 0)
                yield partial(ctx.split, case, goal.formula, goal.depth)


def _by_logs(goal: Goal, large: Term, small: Term) -> Theorem:
    ctx, op = goal.ctx, "<" if goal.strict else "<="
    inverses = [ctx.law("exp_log", a=side) for side in (small, large)]
    logs = call(op, call("log", small), call("log", large))
    raised = law("exp_lt" if goal.strict else "exp_le", goal.need(logs), a=logs.args[0], b=logs.args[1])
    return goal.say(
        adding(goal.formula, rewrite(call(op, small, large), raised, inverses)), "Take logarithms.", then=logs
    )


def exponentiated(goal: Goal) -> Iterator[Attempt]:
    """Logs with rational coefficients merge into one product, if what stands beside them is simple."""
    logs = [atom for atom in goal.poly.atoms if atom.op == "log"]
    groups = goal.poly.grouped(logs)
    rest = groups.pop((), Poly.of(0))
    if not any(atom.free for atom in logs) or any(
        len(m) > 1 or m[0][1] > 1 or c.constant is None for m, c in groups.items()
    ):
        return
    inner = {t for atom in logs for t in subterms(atom) if t.op == "exp"}
    exponents = {atom.args[0] for t in inner for atom in goal.ctx.normal(t).frac.top.atoms}
    if any(Poly.monomial(m).term not in exponents for m in rest.terms if Poly.monomial(m).free):
        return
    scale = 1 / total(Poly.monomial(m) * c for m, c in groups.items()).content
    if any(abs(c * scale) > MAX_POWER for part in groups.values() for c in part.terms.values()):
        return

    def proof() -> Theorem:
        large, small = (call("exp", side.term) for side in (goal.poly * scale).sides())
        compared = call("<" if goal.strict else "<=", small, large)
        logged = goal.ctx.law("log_lt" if goal.strict else "log_le", goal.need(compared), a=small, b=large)
        return goal.say(goal.ctx.conclude(goal.formula, (1 / scale, logged)), "Exponentiate.", then=compared)

    yield proof
