"""Whether an expression is 0 throughout: yes by the kernel's algebra, no by an enclosure at a point, or not known."""

from __future__ import annotations

import random

import sympy as sp
from flint import fmpq

from ..kernel.algebra import canonical, is_zero
from ..kernel.binding import substitute
from ..kernel.errors import InputError, SymlearnError
from ..kernel.evaluation import Evaluator, working_precision
from ..kernel.terms import RELATIONS, ZERO, Term, call, make, num, rebuild, subterms, var
from ..proof.bridge import from_sympy
from .values import Expr, fits

_POINTS = 12
_MAX_SPLITS = 5
_MAX_EXPANDED = 200  # nodes of an expression that only sympy can read
_NO_CASE = ZERO / ZERO  # what the bridge writes where no case applies, as for a slope at its kink


def vanishes(expr: Expr) -> bool | None:
    """Points that no case of a Piecewise covers are left out."""
    try:
        term = from_sympy(expr)
        return False if _differs_somewhere(term, expr) else _cancels_in_each_case(term, _MAX_SPLITS) or None
    except SymlearnError:
        return True if fits(expr, _MAX_EXPANDED) and sp.expand(expr) == 0 else None


def _cancels_in_each_case(term: Term, splits: int) -> bool:
    test = next((part for part in subterms(term) if part.op in RELATIONS and part.free), None)
    if test is None:
        parts = list(subterms(term))
        return (_NO_CASE in parts and all(part.op != "If" for part in parts)) or _cancels(term)
    if _cancels(term):
        return True
    return splits > 0 and all(_cancels_in_each_case(_given(term, test, sign), splits - 1) for sign in (-1, 0, 1))


def _given(term: Term, test: Term, sign: int) -> Term:
    """The term where the two sides of a relation differ with this sign."""
    left, right = test.args
    signs = {canonical(left - right): sign, canonical(right - left): -sign}
    new: dict[Term, Term] = {}
    for part in subterms(term):
        new[part] = rebuilt = rebuild(part, [new[arg] for arg in part.args])
        if part.op in RELATIONS and (gap := canonical(part.args[0] - part.args[1])) in signs:
            new[part] = call(part.op, signs[gap], 0)
        elif part.op == "If" and not rebuilt.args[0].free:
            with working_precision(256):
                truth = Evaluator({}).truth(rebuilt.args[0])
            new[part] = rebuilt if truth is None else rebuilt.args[1 if truth else 2]
    return new[term]


def _cancels(term: Term) -> bool:
    """By algebra, wherever its divisions are defined."""
    if is_zero(term, _divisors(term)):
        return True
    plain = _without_hyperbolic(term)
    return is_zero(plain, _divisors(plain))


def _divisors(term: Term) -> set[Term]:
    found = {part.args[1] for part in subterms(term) if part.op == "div"}
    return {factor for divisor in found for factor in _factors(divisor)}


def _factors(term: Term) -> list[Term]:
    inner = term.args if term.op == "mul" else term.args[:1] if term.op == "pow" else ()
    return [term, *[factor for part in inner for factor in _factors(part)]]


def _without_hyperbolic(term: Term) -> Term:
    """The outermost sinh, cosh and tanh in terms of exp."""
    if term.op in ("sinh", "cosh", "tanh"):
        up, down = call("exp", *term.args), call("exp", -term.args[0])
        return {"sinh": (up - down) / 2, "cosh": (up + down) / 2, "tanh": (up - down) / (up + down)}[term.op]
    arithmetic = term.op in ("add", "mul", "neg", "div", "pow")
    return make(term.op, *map(_without_hyperbolic, term.args)) if arithmetic else term


def _differs_somewhere(term: Term, expr: Expr) -> bool:
    """Try seeded points that meet the symbols' assumptions, with a smooth function for an unspecified one."""
    t = var("t")
    names = sorted({part.data.rstrip("'") for part in subterms(term) if part.op == "apply"})
    stand_ins = {}
    for i, name in enumerate(names, 1):
        stand_ins[make("apply", t, data=name)] = call("sin", t + i) + t / 3
        stand_ins[make("apply", t, data=name + "'")] = call("cos", t + i) + num(fmpq(1, 3))
    differs, rng = call("!=", substitute(term, stand_ins), 0), random.Random(0)
    symbols = sorted(expr.free_symbols, key=str)
    for _ in range(_POINTS):
        point = {var(str(free)): _sample(free, rng) for free in symbols}
        with working_precision(256):
            if Evaluator(point).truth(differs):
                return True
    return False


def _sample(free: Expr, rng: random.Random) -> fmpq:
    for _ in range(200):
        number = sp.Rational(rng.randint(-1500, 1500), rng.choice((1, 997)) if free.is_integer else 997)
        if sp.check_assumptions(number, against=free) if free.is_Symbol else False:
            return fmpq(number.p, number.q)
    raise InputError(f"no rational number meets the assumptions of {free}")
