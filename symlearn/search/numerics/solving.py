"""Solve an equation for one variable, by undoing operations and by the quadratic formula.

A root is only a proposal: it may be undefined or spurious at some values of the other variables.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from ...kernel.binding import substitute
from ...kernel.rationals import literal, whole_literal
from ...kernel.terms import ONE, ZERO, Term, add, call, mul, num

_MAX_SIZE, _MAX_DEPTH = 400, 30  # of an equation


class Root(NamedTuple):
    value: Term
    sign: int  # times the signs of the factors, this is the sign of the slope of left - right at the root
    factors: tuple[Term, ...] = ()


def is_small(left: Term, right: Term) -> bool:
    return left.size + right.size <= _MAX_SIZE and max(left.depth, right.depth) <= _MAX_DEPTH


def solve(left: Term, right: Term, x: Term) -> list[Root]:
    if not is_small(left, right):
        return []
    if x.data not in right.free:
        found = _isolate(left, right, x, 1, ())
    elif x.data not in left.free:
        found = _isolate(right, left, x, -1, ())
    else:
        found = _isolate(_minus(left, right), ZERO, x, 1, ())
    roots = []
    for value, sign, factors in found:
        numbers = [number for factor in factors if (number := literal(factor)) is not None]
        if all(numbers):
            rest = tuple(substitute(factor, {x: value}) for factor in factors if literal(factor) is None)
            roots.append(Root(value, sign * (-1) ** sum(number < 0 for number in numbers), rest))
    return roots


def _negative(a: Term) -> Term:
    return a if a is ZERO else a.args[0] if a.op == "neg" else -a


def _plus(*terms: Term) -> Term:
    return add(*[term for term in terms if term is not ZERO])


def _minus(a: Term, b: Term) -> Term:
    return _plus(a, _negative(b))


def _times(*terms: Term) -> Term:
    return ZERO if ZERO in terms else mul(*[term for term in terms if term is not ONE])


def _over(a: Term, b: Term) -> Term:
    return a if a is ZERO or b is ONE else a / b


def _isolate(term: Term, target: Term, x: Term, sign: int, factors: tuple[Term, ...]) -> Iterator[Root]:
    """The roots of term == target, where the target is free of x."""
    if term is x:
        yield Root(target, sign, factors)
    elif x.data in term.free:
        for inner, value, slope in _steps(term, target, x):
            yield from _isolate(inner, value, x, sign, (*factors, slope))


def _steps(term: Term, target: Term, x: Term) -> list[tuple[Term, Term, Term]]:
    """Simpler equations `inner == value`, each with the sign of d term / d inner."""
    op, args = term.op, term.args
    holders = [arg for arg in args if x.data in arg.free]
    others = [arg for arg in args if x.data not in arg.free]
    if op in ("min", "max"):
        return [(arg, target, ONE) for arg in holders]
    if op == "mul" and target is ZERO:
        return [(arg, ZERO, mul(*args[:i], *args[i + 1 :])) for i, arg in enumerate(args) if arg in holders]
    if len(holders) != 1:
        if op == "div":
            return [(_minus(args[0], _times(target, args[1])), ZERO, args[1])]
        return _polynomial_steps(term, target, x)
    inner = holders[0]
    match op:
        case "add":
            return [(inner, _plus(target, *map(_negative, others)), ONE)]
        case "mul":
            return [(inner, _over(target, mul(*others)), mul(*others))]
        case "div" if inner is args[0]:
            return [(inner, _times(target, args[1]), args[1])]
        case "div":
            return [(inner, ZERO, args[0]) if target is ZERO else (inner, args[0] / target, -args[0])]
        case "pow" if inner is args[0]:
            return _root_steps(inner, args[1], target)
        case "pow":
            return [(inner, call("log", target) / call("log", args[0]), args[0] - 1)]
        case "neg":
            return [(inner, _negative(target), -ONE)]
        case "abs":
            return [(inner, target, ONE), (inner, _negative(target), -ONE)]
        case "exp" | "log" | "tan" | "atan":
            return [(inner, call({"exp": "log", "log": "exp", "tan": "atan", "atan": "tan"}[op], target), ONE)]
        case "log2":
            return [(inner, num(2) ** target, ONE)]
        case "sqrt":
            return [(inner, target**2, ONE)]
        case "tanh":
            return [(inner, call("log", (1 + target) / (1 - target)) / 2, ONE)]
        case "sinh":
            return [(inner, call("log", target + call("sqrt", target**2 + 1)), ONE)]
        case "cosh":
            return [(call("abs", inner), call("log", target + call("sqrt", target**2 - 1)), ONE)]
    return []


def _root_steps(base: Term, exponent: Term, target: Term) -> list[tuple[Term, Term, Term]]:
    degree = whole_literal(exponent)

    def root(value: Term) -> Term:
        return value if value is ZERO else call("sqrt", value) if degree == 2 else value ** (1 / exponent)

    if degree is None:
        return [(base, root(target), exponent)]
    if degree % 2:
        return [(base, root(target), exponent), (base, _negative(root(_negative(target))), exponent)]
    return [(call("abs", base), root(target), exponent)]


def _polynomial_steps(term: Term, target: Term, x: Term) -> list[tuple[Term, Term, Term]]:
    """For a term of degree 1 or 2 in one subterm that holds x."""
    cores: list[Term] = []
    coefficients = _coefficients(term, x, cores)
    if coefficients is None or len(set(cores)) != 1 or cores[0] is term:
        return []
    c = _minus(coefficients[0], target)
    if len(coefficients) == 2:
        return [(cores[0], _over(_negative(c), coefficients[1]), coefficients[1])]
    _, b, a = coefficients
    radical = call("sqrt", _minus(b**2, _times(num(4), a, c)))
    return [(cores[0], _minus(radical, b) / (2 * a), ONE), (cores[0], _minus(-radical, b) / (2 * a), -ONE)]


def _coefficients(term: Term, x: Term, cores: list[Term]) -> list[Term] | None:
    """From the constant one up, or None past degree 2. Each subterm that stands for the unknown joins `cores`."""
    if x.data not in term.free:
        return [term]
    op, args = term.op, term.args
    if op == "pow" and whole_literal(args[1]) == 2:
        op, args = "mul", (args[0], args[0])
    elif op == "div" and x.data not in args[1].free:
        op, args = "mul", (args[0], 1 / args[1])
    if op not in ("add", "neg", "mul"):
        cores.append(term)
        return [ZERO, ONE]
    parts = [part for arg in args if (part := _coefficients(arg, x, cores)) is not None]
    if len(parts) < len(args):
        return None
    if op == "neg":
        return [_negative(coefficient) for coefficient in parts[0]]
    if op == "add":
        return [_plus(*column) for column in zip_longest(*parts, fillvalue=ZERO)]
    product = [ONE]
    for part in parts:
        degrees = range(len(product) + len(part) - 1)
        if len(degrees) > 3:
            return None
        product = [
            _plus(*[_times(a, part[k - i]) for i, a in enumerate(product) if 0 <= k - i < len(part)]) for k in degrees
        ]
    return product
