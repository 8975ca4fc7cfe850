"""Find the discrete parts of a term, and the whole-number structure of their arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from ...kernel.terms import FOLDS, Term, subterms
from ..forms.fractions import Frac
from ..forms.polynomials import Poly

if TYPE_CHECKING:
    from ..context import Context

COUNTING = (*FOLDS, "factorial", "binomial")
DISCRETE = (*COUNTING, "floor")


def discrete_parts(term: Term, ops: tuple[str, ...] = DISCRETE) -> list[Term]:
    """The closed subterms of these kinds, innermost first."""
    if "discrete" not in term.memo:
        term.memo["discrete"] = [t for t in subterms(term) if t.op in DISCRETE and not t.loose and t is not term]
    return [t for t in (*term.memo["discrete"], term) if t.op in ops]


def sequence_values(term: Term) -> list[Term]:
    """The values of declared functions, also under binders."""
    return [t for t in subterms(term) if t.op == "apply"]


def plain(ctx: Context, term: Term) -> Term:
    return ctx.normal(term).frac.term


def whole_constant(ctx: Context, term: Term) -> int | None:
    value = ctx.normal(term).frac.constant
    return int(value.p) if value is not None and value.q == 1 else None


def stem_and_offset(ctx: Context, term: Term) -> tuple[Term, int]:
    """(u, c) such that the term is u + c, for a whole number c. Terms that differ by one have the same u."""
    form = ctx.normal(term).frac
    offset = 0 if form.bottom else int(form.top.terms.get((), fmpq(0)).floor())
    return (form.top - Poly.of(offset)).term if offset else form.term, offset


def slope_in(ctx: Context, term: Term, x: Term) -> Term | None:
    """The coefficient of x, if the term is linear in it."""
    form = ctx.normal(term).frac
    if any(x.data in divisor.free for divisor in form.bottom):
        return None
    if x.data not in form.top.free:
        return Poly.of(0).term
    solved = form.top.solved_for(x)
    return solved and Frac(solved[0], form.bottom).cancelled().term
