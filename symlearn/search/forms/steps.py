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
MAX_EXPANDED_EXTENT = 40_000
SMALL_PRIME_BITS, SMALL_PRIMES = 15, 3_512  # how long they are, and how many


class Normal(NamedTuple):
    frac: Frac
    proof: Later  # term == frac.term


class Rewritten(NamedTuple):
    term: Term  # nearer to the normal form
    proof: Later  # the old term == this one


def expandable(base: Frac, exponent: int) -> bool:
    """Whether to multiply a whole power out. Otherwise it is kept as exp(n*log(base))."""
    n = abs(exponent)
    if base.constant is not None:
        return base.constant in (0, 1, -1) or n * base.constant.height_bits() <= MAX_EXPANDED_BITS
    extent = max([base.top.extent, *[k * divisor.extent for divisor, k in base.bottom.items()]])
    if n > MAX_EXPONENT or (n > 1 and n * extent > MAX_EXPANDED_EXTENT):
        return False
    return comb(n + len(base.top) - 1, n) <= MAX_EXPANDED_TERMS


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
    return [(p, sign * int(k)) for part, sign in parts if part > 1 for p, k in sorted(_small_factors(part))]


def _small_factors(n: fmpz) -> list[tuple[fmpz, int]]:
    """`factor_smooth` also finds a perfect power in what is left, but takes minutes on the longest numbers."""
    return n.factor_smooth(SMALL_PRIME_BITS) if n.bit_length() <= MAX_EXPANDED_BITS else n.factor(SMALL_PRIMES)


def is_polynomial(term: Term) -> bool:
    """Whether the kernel's own algebra gives the normal form, so that no equation is needed."""
    if term.op == "pow":
        return 0 <= (whole_literal(term.args[1]) or -1) <= 2 and is_polynomial(term.args[0])
    if term.op == "div":
        return bool(literal(term.args[1])) and is_polynomial(term.args[0])
    return term.op in ("var", "num") or (term.op in ("add", "mul", "neg") and all(map(is_polynomial, term.args)))
