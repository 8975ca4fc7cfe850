"""Normal forms of the functions of whole numbers: floor, factorial, binomial, sums and products."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from ...kernel.analysis import evaluate
from ...kernel.binding import body_at, fresh
from ...kernel.errors import Rejected
from ...kernel.evaluation import Evaluator, working_precision
from ...kernel.intervals import Undecided
from ...kernel.laws import axiom
from ...kernel.terms import Term, call, make, num, var
from ...kernel.theorem import Theorem
from ..derived import adding, law
from ..integers import rounded_down
from .fractions import Frac
from .polynomials import Poly
from .steps import MAX_EXPANDED_BITS, Rewritten, rewriting

if TYPE_CHECKING:
    from ..context import Context

MAX_UNFOLDED = 24
PRECISION = 256


def evaluated(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    """The value of a closed term, where it is a short rational."""
    if term.free:
        return None
    try:
        with working_precision(PRECISION):
            value = Evaluator({}).value(term)
    except (Undecided, Rejected):
        return None
    if not isinstance(value, fmpq) or value.height_bits() > MAX_EXPANDED_BITS:
        return None
    return Rewritten(num(value), lambda: evaluate(call("==", term, value), PRECISION))


def floor(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    """floor(n + u) is n + floor(u), for the whole part n of each monomial in integers."""
    if not term.free:
        return evaluated(ctx, term, args)
    u = term.args[0]
    if ctx.holds(call("Int", u)):
        return Rewritten(u, lambda: _equal_integers(ctx, term, u, [law("floor_below", a=u)], [law("floor_above", a=u)]))
    if args[0].bottom:
        return None
    parts = {m: fmpq(c.floor()) for m, c in args[0].top.terms.items()}
    n = Poly({m: c for m, c in parts.items() if c and all(ctx.holds(call("Int", atom)) for atom, _ in m)})
    if not n:
        return None
    rest = (args[0].top - n).term
    value = n.term + call("floor", rest)

    def proof() -> Theorem:
        below, above = ([law(name, a=a) for a in (u, rest)] for name in ("floor_below", "floor_above"))
        return _equal_integers(ctx, term, value, [below[0], above[1]], [above[0], below[1]])

    return Rewritten(value, proof)


def _equal_integers(ctx: Context, a: Term, b: Term, at_most: list[Theorem], at_least: list[Theorem]) -> Theorem:
    """a == b for two integers, from premises that add up to b - a >= 0 or > -1, and the same for a - b."""
    whole_a, whole_b = (law("floor_integer", a=a.args[0]), ctx.require(call("Int", b))())
    halves = []
    for op, difference, premises in (("<=", b - a, at_most), (">=", a - b, at_least)):
        if any(premise.conclusion.op == "<" for premise in premises):
            premises = [rounded_down(difference, adding(call(">", difference + 1, 0), *premises), [whole_a, whole_b])]
        halves.append(adding(call(op, a, b), *premises))
    return law("antisymmetry", *halves, a=a, b=b)


def binomial(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    if not term.free:
        return evaluated(ctx, term, args)
    n, k = term.args
    if not all(ctx.holds(guard) for guard in (call("Int", n), call("Int", k), call(">=", n, 0))):
        return None
    if ctx.holds(call("<", k, 0)) or ctx.holds(call(">", k, n)):
        return rewriting(ctx, "binomial_outside", n=n, k=k)
    if any(end.constant == 0 for end in (args[1], ctx.normal(n - k).frac)):
        return rewriting(ctx, "binomial", n=n, k=k)
    return None


def fold_law(name: str, fold: Term, **values: Term) -> Theorem:
    """A law about Sum(f(i), (i, a, b)) or its like, at this fold."""
    i = fresh("i", fold, *values.values())
    limits = {"a": fold.args[1], "b": fold.args[2], **values}
    return axiom(name, [(make("apply", i, data="f"), body_at(fold, i)), *[(var(k), v) for k, v in limits.items()]])


def fold(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    """A sum or product that is empty, or has a few terms, is written out."""
    if found := evaluated(ctx, term, args):
        return found
    _, low, high = term.args
    count = ctx.normal(high - low + 1).frac.constant
    if ctx.holds(call("<", high, low)):
        name = "empty"
    elif count is not None and count <= MAX_UNFOLDED:
        name = "last"
    elif term.op == "Sum" and not term.args[0].loose and ctx.holds(call("<=", low, high + 1)):
        theorem = ctx.guarded(fold_law("sum_constant", term, c=term.args[0]))
        return Rewritten(theorem.conclusion.args[1], lambda: theorem)
    else:
        return None
    theorem = ctx.guarded(fold_law(f"{term.op.lower()}_{name}", term))
    return Rewritten(theorem.conclusion.args[1], lambda: theorem)
