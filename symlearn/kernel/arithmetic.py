"""The rules of exact arithmetic: sums of products of facts, whole numbers, and Sturm's theorem."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from flint import fmpq, fmpq_poly

from .algebra import balances, canonical, polynomial
from .errors import Rejected, TooLarge
from .limits import MAX_BITS, MAX_EXPANDED_POWER, MAX_POLYNOMIAL_BITS, MAX_STURM_DEGREE, checkpoint
from .rationals import literal, whole_literal
from .terms import FALSE, ONE, RELATIONS, ZERO, Term, call, mul, subterms
from .theorem import Sequent, Theorem, hypotheses_of, rule

# (weight, root, facts with exponents) stands for weight * root**2 * the product of the powers of the facts' gaps.
Product = tuple[Term, Term, Sequence[tuple[Theorem, int]]]


def _sides(relation: Term) -> tuple[Term, Term, str]:
    """(a, b, s) such that the relation says `a s b`, with s one of >, >=, == and !=."""
    if relation.op not in RELATIONS:
        raise Rejected("{} is not a relation", relation)
    large, small = relation.args[::-1] if relation.op in ("<", "<=") else relation.args
    return large, small, relation.op.replace("<", ">")


def gap(relation: Term) -> tuple[Term, str]:
    """(g, s) such that the relation says `g s 0`, with s one of >, >=, == and !=."""
    if "gap" not in relation.memo:
        large, small, sign = _sides(relation)
        relation.memo["gap"] = (large if small is ZERO else large - small), sign
    result: tuple[Term, str] = relation.memo["gap"]
    return result


def _signed_product(product: Product) -> tuple[Term, str]:
    """The product as a term, and how it compares with 0."""
    weight, root, facts = product
    powers = [(*gap(fact.conclusion), exponent) for fact, exponent in facts]
    for value, sign, exponent in powers:
        if not 0 < abs(exponent) <= MAX_EXPANDED_POWER or (exponent < 0 and sign not in (">", "!=")):
            raise Rejected("the exponent {} is not allowed on {} {} 0", exponent, value, sign)
    factors = [weight, *([] if root is ONE else [root**2]), *[g if k == 1 else g**k for g, _, k in powers]]
    if any(sign == "==" for _, sign, _ in powers):
        return mul(*factors), "=="
    constant = literal(weight)
    if constant is None or constant < 0:
        raise Rejected("the weight {} is not a number >= 0, and could flip its inequality", weight)
    if any(sign == "!=" and exponent % 2 for _, sign, exponent in powers):
        raise Rejected("an odd power of a fact with != has no known sign")
    strict = constant > 0 and root is ONE and all(sign != ">=" for _, sign, _ in powers)
    return mul(*factors), ">" if strict else ">="


@rule
def combine(goal: Term, products: Sequence[Product], divisors: Sequence[Theorem]) -> Sequent:
    """The goal's gap is, by algebra, a sum of products whose signs are known. False is the goal 0 > 0.

    The gaps of the divisors, and of the strict facts, may be cancelled.
    """
    facts = [*divisors, *[fact for _, _, powers in products for fact, _ in powers]]
    gaps = [gap(fact.conclusion) for fact in facts]
    nonzero = {value for value, sign in gaps if sign in (">", "!=")}
    parts = [_signed_product(product) for product in products]
    signs = {sign for _, sign in parts}
    large, small, wanted = (ZERO, ZERO, ">") if goal is FALSE else _sides(goal)
    if (wanted == "==" and signs - {"=="}) or (wanted in (">", "!=") and ">" not in signs):
        raise Rejected("the signs of the products are too weak for {}", goal)
    terms = [part for part, _ in parts]
    orders = [(large, small), (small, large)] if wanted == "!=" else [(large, small)]
    if not any(balances([first], [second, *terms], nonzero) for first, second in orders):
        raise Rejected("the products do not add up to {}", goal)
    return hypotheses_of(*facts), goal


@rule
def integer(term: Term, premises: Sequence[Theorem]) -> Sequent:
    """Int(t), where t is built from whole numbers and the premises' terms by +, -, * and natural powers."""
    whole = {premise.conclusion.args[0] for premise in premises if premise.conclusion.op == "Int"}
    pending = [term]
    while pending:
        part = pending.pop()
        if part in whole or whole_literal(part) is not None:
            continue
        whole.add(part)
        if part.op in ("add", "mul", "neg"):
            pending.extend(part.args)
        elif part.op == "pow" and (exponent := whole_literal(part.args[1])) is not None and exponent >= 0:
            pending.append(part.args[0])
        else:
            raise Rejected("{} is not known to be an integer", part)
    return hypotheses_of(*premises), call("Int", term)


def endpoint(term: Term | None) -> fmpq | None:
    """One end of an interval: a rational, or None for no end."""
    value = None if term is None else literal(term)
    if term is not None and value is None:
        raise Rejected("the endpoint {} is not a rational number", term)
    return value


def between(term: Term, low: Term | None, high: Term | None) -> frozenset[Term]:
    """The hypotheses that put a term in a closed interval."""
    return frozenset(call(op, term, end) for op, end in ((">=", low), ("<=", high)) if end is not None)


@rule
def sturm(term: Term, low: Term | None, high: Term | None) -> Sequent:
    """low <= x <= high |- p(x) > 0, for a polynomial in one atom that is positive at one point and has no root."""
    atoms, value = polynomial(term)
    a, b = endpoint(low), endpoint(high)
    # The hypotheses name the atom as it is written, because its canonical form is no part of the format.
    atom = next((part for part in subterms(term) if len(atoms) == 1 and canonical(part) is atoms[0]), None)
    if atom is None:
        raise Rejected("{} is not a polynomial in one atom", term)
    degree = int(value.degrees()[0])
    if degree > MAX_STURM_DEGREE:
        raise TooLarge(f"a Sturm sequence takes a degree up to {MAX_STURM_DEGREE}")
    p = fmpq_poly([value[(k,)] for k in range(degree + 1)])
    ends = max([end.height_bits() for end in (a, b) if end is not None], default=0)
    height = p.numer().height_bits()
    if degree * max(height, ends) > MAX_BITS or degree**3 * height > MAX_POLYNOMIAL_BITS:
        raise TooLarge("a polynomial is too large for a Sturm sequence")
    if any(p(end) <= 0 for end in [end for end in (a, b) if end is not None] or [fmpq(0)]):
        raise Rejected("{} is not positive throughout", term)
    sequence = [p, p.derivative()]
    while not sequence[-1].is_zero():
        checkpoint()
        remainder = sequence[-2] % sequence[-1]
        sequence.append(remainder if remainder.is_zero() else -remainder / abs(remainder[remainder.degree()]))
    if _sign_changes(sequence[:-1], a, -1) != _sign_changes(sequence[:-1], b, 1):
        raise Rejected("{} has a root in the interval", term)
    return between(atom, low, high), call(">", term, 0)


def _sign_changes(sequence: list[fmpq_poly], point: fmpq | None, direction: int) -> int:
    values = [p[p.degree()] * direction ** p.degree() if point is None else p(point) for p in sequence]
    return sum(a != b for a, b in pairwise([value > 0 for value in values if value != 0]))
