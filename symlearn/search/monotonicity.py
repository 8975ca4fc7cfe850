"""Compare a function's values at two points through the sign of its derivative."""

from __future__ import annotations

from collections.abc import Callable

from ..kernel import analysis
from ..kernel.arithmetic import combine
from ..kernel.binding import body_at, fresh, substitute
from ..kernel.definedness import defined
from ..kernel.logic import assume, discharge, generalise, instantiate, logic
from ..kernel.terms import TRUE, Term, all_of, call, conjuncts, subterms
from ..kernel.theorem import Theorem
from . import hypotheses
from .context import Context
from .derived import by_cases, times, using
from .forms import radicals
from .forms.polynomials import UNIT, Poly, factor, product
from .goal import Goal
from .wording import SLOPE

NOT_DIFFERENTIABLE = ("floor", "factorial", "binomial", "Product", "Max", "apply", "Derivative", "Sum")


def can_vary(term: Term, x: Term) -> bool:
    return not any(t.op in NOT_DIFFERENTIABLE and x.data in t.free for t in subterms(term))


# Proves the sign of the derivative, given the interval's context, the name of the old x, and that sign as a formula.
SlopeProof = Callable[[Context, Term, Term], Theorem]


def compared(
    ctx: Context, f: Term, x: Term, a: Term, b: Term, op: str, depth: int, slope: SlopeProof | None = None
) -> Theorem:
    """f(a) op f(b). The ends may hold x. That a <= b (a < b, if op is strict) is left as a hypothesis."""
    fixed = fresh(f"{x.data}_0", f, a, b, *ctx.formulas)
    away = {x: fixed}
    domains = [_definite(ctx, condition) for condition in conjuncts(all_of(defined(a), defined(b))) if condition.free]
    formulas = [*ctx.formulas, *[theorem.conclusion for theorem in domains]]
    known = [substitute(h, away) for h in formulas if not (h.op == "Int" and x.data in h.free)]
    low, high = substitute(a, away), substitute(b, away)
    lemmas: list[Theorem] = []
    for condition in reversed(analysis.monotone_conditions(f, x, low, high, op)[1:]):
        body = body_at(condition, x)
        if body is TRUE:
            lemmas.append(generalise(x, logic(TRUE, [])))
            continue
        within, wanted = body.args
        entry = hypotheses.enter(ctx.session, [*known, within])
        if slope and not lemmas:
            *guards, sign = conjuncts(wanted)
            proof = entry.lift(
                logic(wanted, [*[entry.ctx.need(g, depth) for g in guards], slope(entry.ctx, fixed, sign)])
            )
        else:
            proof = entry.prove(wanted, depth)
        if lemmas:
            ctx.session.asides.add(proof)
        else:
            ctx.session.routine.update(conjuncts(wanted)[:-1])
            proof = ctx.say(proof, SLOPE, heading=True)
        lemmas.append(generalise(x, discharge(within, proof)))
    ctx.session.asides.update(domains)
    return using(instantiate(using(analysis.monotone(f, x, low, high, op), lemmas), [(fixed, x)]), domains)


def _definite(ctx: Context, condition: Term) -> Theorem:
    """A condition for an end to be defined; for a denominator, its sign."""
    options = [call(op, *condition.args) for op in "><"] if condition.op == "!=" else []
    return (next(filter(None, map(ctx.side, options)), None) or ctx.require(condition))()


def divided(poly: Poly, divisor: Poly) -> Term:
    return poly.term if divisor == UNIT else poly.term / divisor.term


def from_anchor(goal: Goal, x: Term, anchor: Term, divisor: Poly, sides: tuple[int, ...]) -> Theorem:
    """The goal, from its case x = anchor, since poly/divisor grows as x moves away. Side 1 is above the anchor."""
    ctx, f = goal.ctx, divided(goal.poly, divisor)
    anchor = ctx.normal(anchor).frac.term
    at_anchor = substitute(f, {x: anchor})
    positive = goal.need(call(">", divisor.term, 0))
    # Where x stays off the anchor, a strict goal may have a tie there.
    sharp = goal.strict and bool(ctx.holds(call("!=", x, anchor)) or _strictly_beyond(ctx, x, anchor, sides))
    base = call(">" if goal.strict and not sharp else ">=", at_anchor, 0)
    proofs = []
    for side in sides:
        ends = (anchor, x) if side > 0 else (x, anchor)
        rise = compared(ctx, f, x, *ends, ("<" if side > 0 else ">") + "=" * (not sharp), goal.depth)
        ordered = call("<" if sharp else "<=", *ends)
        case = call(">=" if side > 0 else "<", x, anchor)
        in_order = ctx.given([assume(case)], ordered, 1) if len(sides) > 1 else goal.need(ordered)
        ctx.session.asides.add(in_order)
        proofs.append((case, using(rise, [in_order])))
    start = goal.need(base)
    closed = [(c, combine(goal.formula, [times(positive, rise), times(positive, start)], [])) for c, rise in proofs]
    theorem = by_cases(goal.formula, closed) if len(sides) > 1 else closed[0][1]
    ctx.session.asides.add(positive)
    subject = "The difference" if divisor == UNIT else "The difference, over {},"
    trend = "is least at" if len(sides) > 1 else f"{'grows' if sides[0] > 0 else 'falls'} with {{}}, so take"
    terms = [*[divisor.term] * (divisor != UNIT), *[x] * (len(sides) == 1), call("==", x, anchor)]
    return goal.say(theorem, f"{subject} {trend} {{}}.", *terms, then=base)


def _strictly_beyond(ctx: Context, x: Term, anchor: Term, sides: tuple[int, ...]) -> bool:
    """Worth a search only where the facts that bound x are not plain."""
    plain = all(fact.poly.solved_for(x) for fact in ctx.facts if x.data in fact.poly.free)
    return len(sides) == 1 and not plain and bool(ctx.side(call(">" if sides[0] > 0 else "<", x, anchor)))


def divisors(poly: Poly, x: Term) -> list[Poly]:
    """What to divide by before differentiating, best first: the coefficient of a log, so that the log goes."""

    def varying(coefficient: Poly) -> Poly:
        _, unit, factors = factor(coefficient)
        scale = Poly.monomial(tuple([pair for pair in unit if x.data in pair[0].free]))
        return scale * product((part, k) for part, k in factors if x.data in part.free)

    def leading(atom: Term) -> Poly:
        return varying(poly.by_power(atom)[poly.degree(atom)])

    inner = [atom for atom in reversed(poly.atoms) if x.data in atom.free]
    groups = poly.grouped([atom for atom in inner if atom.op == "exp"])
    rooted = poly.grouped([atom for atom in inner if radicals.degree(atom)])
    found = [varying(Poly.monomial(root) * c) for root, c in rooted.items() if root and len(rooted) == 2]
    found += [*[leading(atom) for atom in inner if atom.op in ("log", "atan")], *[UNIT] * (() in groups)]
    apart = [leading(atom) for atom in reversed(poly.atoms) if atom.free and x.data not in atom.free]
    found += [divisor for divisor in apart if len(divisor) > 1][:2]  # these may separate the variables
    if poly.degree(x) == 1 and not any(atom.op in ("log", "atan") for atom in inner):
        found.append(leading(x))
    if len(groups) > 1:
        found += [Poly.monomial(unit) for unit in sorted(groups, key=lambda unit: len(groups[unit]))]
        found += [varying(Poly.monomial(unit) * c) for unit, c in groups.items() if len(groups) == 2]
    found += [UNIT, *apart]
    return list(dict.fromkeys(divisor for divisor in found if len(divisor) < len(poly) or divisor == UNIT))
