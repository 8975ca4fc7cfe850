"""Normal forms of exp, log and powers.

The atoms are exp(m) for a monomial m over a denominator, and log(p) for a prime or an irreducible polynomial p.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from ...kernel.arithmetic import combine
from ...kernel.logic import rewrite
from ...kernel.terms import ONE, ZERO, Term, add, call, mul, num
from ...kernel.theorem import Theorem
from ..derived import Once, chain, congruence, flipped, identity, law, times
from ..stops import Stuck
from . import radicals
from .fractions import Frac
from .polynomials import Monomial, Poly, divide, exponent_of, monomial_of, product, rational_of
from .steps import Normal, Rewritten, expandable, prime_powers, rewriting

if TYPE_CHECKING:
    from ..context import Context

MAX_ROOT = 120


def exponent_term(unit: Monomial) -> Term:
    """The u for which a monomial of exponentials is exp(u)."""
    return add(*[atom.args[0] if k == 1 else num(rational_of(k)) * atom.args[0] for atom, k in unit])


def _pieces(argument: Frac) -> dict[Term, fmpq]:
    """The argument as a sum of multiples of monomials over denominators."""
    simple = {d: k for d, k in argument.bottom.items() if len(d) == 1}
    compound = product((d, k) for d, k in argument.bottom.items() if len(d) > 1)
    whole, rest = divide(argument.top, compound)
    pieces: dict[Term, fmpq] = {}
    for poly, bottom in ((whole, simple), (rest, argument.bottom)):
        for m, c in poly.ordered:
            pieces[Frac(Poly.monomial(m), bottom).cancelled().term] = c
    return pieces


def _is_plain_power(ctx: Context, base: Term, exponent: fmpq) -> bool:
    return exponent.q <= MAX_ROOT and expandable(ctx.normal(base).frac, int(abs(exponent).floor()))


def exp(ctx: Context, term: Term, args: list[Frac]) -> Normal | Rewritten:
    pieces = _pieces(args[0])
    powers = {
        m: (c, positive)
        for m, c in pieces.items()
        if m.op == "log" and _is_plain_power(ctx, m.args[0], c) and (positive := ctx.side(call(">", m.args[0], 0)))
    }
    rest = Poly.monomial(monomial_of((call("exp", m), exponent_of(c)) for m, c in pieces.items() if m not in powers))
    result = mul(*[m.args[0] ** c for m, (c, _) in powers.items()], rest.term)

    def proof() -> Theorem:
        steps = []
        start = term
        if args[0].bottom:
            spread = add(*[num(c) * m for m, c in pieces.items()])
            start = call("exp", spread)
            equal = identity(term.args[0], spread, [ctx.nonzero(d.term)() for d in args[0].bottom])
            steps.append(congruence(term, start, [equal]))
        laws = [law("power", positive(), a=m.args[0], b=c) for m, (c, positive) in powers.items()]
        split = identity(start, mul(*[theorem.conclusion.args[1] for theorem in laws], rest.term))
        return chain(*steps, rewrite(call("==", start, result), split, laws) if laws else split)

    return Rewritten(result, proof) if powers else Normal(Frac(rest), Once(proof))


def log(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | None:
    argument = term.args[0]
    if argument.op == "pow" and radicals.degree(argument) and (positive := ctx.side(call(">", argument.args[0], 0))):
        base, exponent = argument.args
        value = exponent * call("log", base)
        power = Once(lambda: flipped(law("power", positive(), a=base, b=exponent)))
        return Rewritten(value, lambda: law("log_unique", power(), a=argument, b=value))
    coefficient, unit, factors = args[0].factored()
    if not coefficient or (abs(coefficient) == 1 and not unit and [k for _, k in factors] == [1]):
        return None
    bases: list[tuple[Term, int]] = [(num(p), k) for p, k in prime_powers(abs(coefficient))]
    rest = Frac(Poly.of(1 if coefficient > 0 else -1))
    for poly, k in factors:
        fact = ctx.signed(poly, strict=True, deep=True)
        if fact is None:
            rest = rest * Frac(poly) ** k
        else:
            bases.append((fact.poly.term, k))
            rest = -rest if k % 2 and fact.poly != poly else rest
    if rest.constant != 1:  # the factors whose signs are not known stay together
        bases.append((rest.term, 1))
    if bases == [(argument, 1)] and not unit:
        return None
    signs = [ctx.side(call(">", base, 0)) for base, _ in bases]
    if not all(signs):
        return None
    value = add(*[call("log", base) if k == 1 else k * call("log", base) for base, k in bases], exponent_term(unit))

    def proof() -> Theorem:
        positives = [sign() for sign in signs if sign]
        inverses = [law("exp_log", sign, a=base) for sign, (base, _) in zip(positives, bases, strict=True)]
        scale = Poly.monomial(unit).term
        through_logs = mul(*[call("exp", call("log", base)) ** k for base, k in bases], scale)
        plain = mul(*[base**k for base, k in bases], scale)
        split = rewrite(call("==", call("exp", value), plain), identity(call("exp", value), through_logs), inverses)
        divisors = [*positives, *[ctx.nonzero(d.term)() for d in args[0].bottom]]
        return law("log_unique", chain(split, identity(plain, argument, divisors)), a=argument, b=value)

    return Rewritten(value, proof)


def power(ctx: Context, term: Term, args: list[Frac]) -> Rewritten | Normal | None:
    base, exponent = term.args
    value = args[1].constant
    if value is not None and value.q == 1 and expandable(args[0], int(value.p)):
        literal_power = mul(base**value, ONE)
        return Rewritten(literal_power, lambda: identity(term, literal_power))
    if value is not None and value.q != 1 and _is_plain_power(ctx, base, value):
        return _fractional_power(ctx, term, args[0], value)
    if base is ZERO:
        return rewriting(ctx, "power_of_zero", b=exponent) if ctx.side(call(">", exponent, 0)) else None
    if ctx.side(call(">", base, 0)):
        return rewriting(ctx, "power", a=base, b=exponent)
    if args[0].constant == -1:
        return _parity(ctx, term)
    if ctx.holds(call("Int", exponent)) and ctx.holds(call("<", base, 0)):
        return rewriting(ctx, "power_of_negative", a=base, n=exponent)
    return None


def _parity(ctx: Context, term: Term) -> Rewritten | None:
    n = term.args[1]
    for name, half in (("minus_one_even", n / 2), ("minus_one_odd", (n + 1) / 2)):
        if ctx.holds(call("Int", half)):
            return rewriting(ctx, name, n=n)
    return None


def _fractional_power(ctx: Context, term: Term, base_form: Frac, value: fmpq) -> Rewritten | Normal | None:
    """a**(p/q) is (a**(1/q))**p."""
    base, exponent = term.args
    p, q = int(value.p), int(value.q)
    root = radicals.root_term(base, q)
    if not ctx.side(call(">=" if p > 0 else ">", base, 0)):
        raise Stuck
    if p == 1:
        inner = radicals.split_root(ctx, base, base_form, q)
        same = Once(lambda: identity(term, root))
        if inner is None:
            return Normal(Frac(Poly.atom(root)), same)
        return Rewritten(inner.term, lambda: chain(same(), inner.proof()))

    def proof() -> Theorem:
        if p > 0:
            laws = [ctx.law("power_of_power", a=base, b=root.args[1], c=p)]
            return combine(call("==", term, root**p), [times(laws[0], weight=-1)], [])
        laws = [ctx.law("power", a=base, b=b) for b in (exponent, root.args[1])]
        left, right = (theorem.conclusion.args[1] for theorem in laws)
        return rewrite(call("==", term, root**p), identity(left, right**p), laws)

    return Rewritten(root**p, proof)
