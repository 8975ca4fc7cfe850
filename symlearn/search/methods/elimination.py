"""Eliminate a parameter: move it to the place where the gap is least, which is a bound or a stationary point."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, pairwise, product

from ...kernel import calculus
from ...kernel.binding import substitute
from ...kernel.logic import assume
from ...kernel.terms import ONE, ZERO, Term, call, subterms
from ...kernel.theorem import Theorem
from ..context import Context
from ..derived import adding, by_cases, using
from ..forms.exponentials import exponent_term
from ..forms.fractions import quotient
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal
from ..monotonicity import can_vary, compared, divided, divisors, from_anchor
from ..numerics.solving import solve
from ..sampling import SLACK, Samples
from ..stops import Stuck

MAX_ATTEMPTS = 5
MAX_DIVISORS = 6
MAX_TERMS = 150
MAX_ANCHOR = 32  # the size of a root that is not that of a linear equation
_FUNCTIONS = ("exp", "log", "sin", "cos", "atan")


def _solutions(poly: Poly, x: Term) -> list[Term]:
    """Guesses at where the polynomial vanishes."""
    if solved := poly.solved_for(x):
        return [quotient(-solved[1], solved[0]).term]
    inner = [atom for atom in poly.atoms if x.data in atom.free]
    groups = poly.grouped(inner)
    if len(groups) == 2 and all(atom.op == "exp" for atom in inner):
        (upper, a), (lower, b) = sorted(groups.items(), key=lambda pair: not pair[0])
        left, right = exponent_term(upper) - exponent_term(lower), call("log", quotient(-b, a).term)
    else:
        left, right = poly.term, ZERO
    return [root.value for root in solve(left, right, x) if root.value.size <= MAX_ANCHOR]


def _bounds(ctx: Context, x: Term) -> list[Term]:
    return [root for fact in ctx.facts if x.data in fact.poly.free for root in _solutions(fact.poly, x)]


def _slope_factors(ctx: Context, f: Term, x: Term) -> list[Poly]:
    """The factors of the derivative that may vanish as x moves. Their roots are the stationary points."""
    slope = ctx.normal(calculus.derivative(f, x)).frac
    return [part for part, k in slope.factored().factors if k > 0 and x.data in part.free]


def _grows_away(samples: Samples, f: Term, x: Term, anchor: Term) -> bool:
    """Whether f seems to be >= 0 at the anchor, and to grow from there to x."""
    (start, error), (end, _) = samples.estimate(anchor), samples.estimate(x)
    base = samples.moved(x, (start, error))
    if not (base.defined(f) and base.allows(f)):
        return False
    values = [
        base.estimate(f),
        *[samples.moved(x, (start + t * (end - start), error)).estimate(f) for t in (0.03, 0.4, 0.95)],
    ]
    return not any((a - b > SLACK * (da + db)).any() for (a, da), (b, db) in pairwise([*values, samples.estimate(f)]))


def _plans(goal: Goal, x: Term) -> Iterator[tuple[tuple[int, ...], Term, Poly, tuple[int, ...]]]:
    """(rank, anchor, divisor, sides) for each way to eliminate x that the samples allow."""
    ctx, samples = goal.ctx, goal.ctx.samples
    guesses = [ZERO, ONE, *[y * sign if sign < 0 else y for y in goal.variables if y is not x for sign in (1, -1)]]
    ties = [guess for guess in guesses if samples.moved(x, samples.estimate(guess)).vanishes(goal.poly)]
    anchors = [*ties, *_bounds(ctx, x)]
    options = divisors(goal.poly, x)[:MAX_DIVISORS]
    for divisor in dict.fromkeys([*options, *[Poly.atom(x)] * bool(ties)]):
        direction = samples.direction(divisor)
        if not direction:
            continue
        ctx.session.spend(2)
        f = divided(goal.poly, divisor * direction)
        with suppress(Stuck):
            varying = _slope_factors(ctx, f, x)
            stationary = [root for part in varying if not samples.direction(part) for root in _solutions(part, x)]
            functions = {t for part in varying for t in subterms(part.term) if t.op in _FUNCTIONS and x.data in t.free}
            for anchor in dict.fromkeys([*anchors, *stationary]):
                if _grows_away(samples, f, x, anchor):
                    side = samples.direction(x - anchor)
                    tie = samples.moved(x, samples.estimate(anchor)).vanishes(f)
                    rank = not tie, len(functions), sum(map(len, varying)) + anchor.size // 4
                    yield rank, anchor, divisor * direction, (side,) if side else (1, -1)


def by_monotonicity(goal: Goal) -> Iterator[Attempt]:
    def all_plans() -> list[tuple[Term, Term, Poly, tuple[int, ...]]]:
        found = [(x, *plan) for x in goal.variables if can_vary(goal.poly.term, x) for plan in _plans(goal, x)]
        return list(dict.fromkeys((x, *rest) for x, _, *rest in sorted(found, key=lambda plan: plan[1])))  # type: ignore[misc]

    if len(goal.poly) <= MAX_TERMS:
        for plan in goal.ctx.remember((goal.poly, "plans"), all_plans)[:MAX_ATTEMPTS]:
            yield partial(from_anchor, goal, *plan)


def by_order_of_anchors(goal: Goal) -> Iterator[Attempt]:
    """Which of two bounds is the tighter, or whether a stationary point is within a bound, may depend on the rest."""
    ctx, cases = goal.ctx, []
    for x in goal.variables:
        if can_vary(goal.poly.term, x) and len(goal.poly) <= MAX_TERMS:
            stationary = [root for part in _slope_factors(ctx, goal.poly.term, x) for root in _solutions(part, x)]
            ends = [end for end in _bounds(ctx, x) if ctx.samples.defined(end)]
            pairs = [*product(ends, stationary), *combinations(ends, 2)]
            cases += [call(">=", a, b) for a, b in pairs if not ctx.samples.direction(a - b)]
    for case in sorted(cases, key=lambda case: len(case.free))[:2]:
        yield partial(ctx.split, case, goal.formula, goal.depth)


def by_concavity(goal: Goal) -> Iterator[Attempt]:
    """A concave gap is least at an end of its variable's range: at the lower if it is rising, else at the upper."""
    ctx, samples = goal.ctx, goal.ctx.samples
    for x in goal.variables:
        if not can_vary(goal.poly.term, x) or len(goal.poly) > MAX_TERMS:
            continue
        slope = calculus.derivative(goal.poly.term, x)
        if samples.direction(slope) or not samples.allows(-calculus.derivative(slope, x)):
            continue
        ends = {
            samples.direction(x - end): end
            for end in _bounds(ctx, x)
            if samples.moved(x, samples.estimate(end)).allows(goal.poly)
        }
        if {1, -1} <= ends.keys():
            yield partial(_from_both_ends, goal, x, slope, ends[1], ends[-1])


def _from_both_ends(goal: Goal, x: Term, slope: Term, low: Term, high: Term) -> Theorem:
    ctx, f = goal.ctx, goal.poly.term
    proofs = []
    for case, end, ends, op in (
        (call(">=", slope, 0), low, (low, x), "<="),
        (call("<", slope, 0), high, (x, high), ">="),
    ):
        rise = compared(ctx, f, x, *ends, op, goal.depth, partial(_slope_beyond, slope, x, case, goal.depth))
        at_end = goal.need(goal.about(substitute(f, {x: end})))
        proofs.append((case, adding(goal.formula, using(rise, [goal.need(call("<=", *ends))]), at_end)))
    ends_named = [call("==", x, end) for end in (low, high)]
    return goal.say(
        by_cases(goal.formula, proofs), "The difference is concave in {}, so check {} and {}.", x, *ends_named
    )


def _slope_beyond(slope: Term, x: Term, case: Term, depth: int, inner: Context, fixed: Term, wanted: Term) -> Theorem:
    """The slope falls, so on the way to the fixed point it has the sign that the case gives it there."""
    ends = (x, fixed) if case.op == ">=" else (fixed, x)
    falls = using(compared(inner, slope, x, *ends, ">=", depth), [inner.need(call("<=", *ends), 0)])
    return adding(wanted, falls, assume(substitute(case, {x: fixed})))
