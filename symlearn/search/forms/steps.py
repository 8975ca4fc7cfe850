"""What the steps of the normal form share."""

from __future__ import annotations

from collections.abc import Callable
from math import comb
from typing import TYPE_CHECKING, NamedTuple

from flint import fmpq, fmpz

from ...kernel.rationals import literal, whole_literal
from ...kernel.terms import Operand, Term
from ..derived import Later, law, law_at
from .fractions import Frac

if TYPE_CHECKING:
    from ..context import Context

MAX_EXPONENT = 400
MAX_EXPANDED_TERMS = 1_500
MAX_EXPANDED_BITS = 4_000


class Normal(NamedTuple):
    frac: Frac
    proof: Later  # term == frac.term


class Rewritten(NamedTuple):
    term: Term  # nearer to the normal form
    proof: Later  # the old term == this one


def expandable(base: Frac, exponent: int) -> bool:
    """Whether to multiply a whole power out. Otherwise it is kept as exp(n*log(base))."""
    n = abs(exponent)
    bits = max([c.height_bits() for c in base.top.terms.values()], default=0)
    if base.constant is not None:
        return base.constant in (0, 1, -1) or n * bits <= MAX_EXPANDED_BITS
    return n <= MAX_EXPONENT and comb(n + len(base.top) - 1, n) <= MAX_EXPANDED_TERMS


def rewriting(ctx: Context, name: str, **values: Operand) -> Rewritten:
    """Apply a law that is an equation. Raises Stuck unless its guards can be shown."""
    guards, equation = law_at(name, **values)
    premises = [ctx.require(guard) for guard in guards]
    return Rewritten(equation.args[1], lambda: law(name, *[p() for p in premises], **values))


def by_law(name: str) -> Callable[[Context, Term, list[Frac]], Rewritten]:
    """The step of a function that one law defines."""
    return lambda ctx, term, _: rewriting(ctx, name, **dict(zip("a", term.args, strict=False)))


def prime_powers(value: fmpq) -> list[tuple[fmpz, int]]:
    """The factors of a positive rational. What is left after the small primes counts as one more."""
    parts = ((value.p, 1), (value.q, -1))
    return [(p, sign * int(k)) for part, sign in parts if part > 1 for p, k in sorted(part.factor_smooth(15))]


def is_polynomial(term: Term) -> bool:
    """Whether the kernel's own algebra gives the normal form, so that no equation is needed."""
    if term.op == "pow":
        return 0 <= (whole_literal(term.args[1]) or -1) <= 2 and is_polynomial(term.args[0])
    if term.op == "div":
        return bool(literal(term.args[1])) and is_polynomial(term.args[0])
    return term.op in ("var", "num") or (term.op in ("add", "mul", "neg") and all(map(is_polynomial, term.args)))
