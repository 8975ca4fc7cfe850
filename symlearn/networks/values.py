"""Exact values: read from what users hand in, and written as text.

A rational is held as FLINT's, which computes some thirty times faster than sympy's. Text is parsed, never executed.
"""

from __future__ import annotations

import numbers
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeAlias

import sympy as sp
from flint import fmpq, fmpz
from sympy.printing.str import StrPrinter

from ..kernel.binding import bind, substitute
from ..kernel.errors import InputError, SymlearnError
from ..kernel.limits import MAX_BITS
from ..kernel.parser import parse_term
from ..kernel.rationals import literal
from ..kernel.signature import Signature
from ..kernel.terms import Term, make, subterms, var
from ..kernel.tokens import printable
from ..proof.bridge import from_sympy, to_sympy

Expr: TypeAlias = Any  # sympy has no annotations
Value: TypeAlias = Any  # an fmpq, or an Expr that is not a rational number

_FRACTION = re.compile(r"(-?[0-9]+)(?:/([1-9][0-9]*))?")
_DECIMAL = re.compile(r"(-?[0-9]+)\.([0-9]{1,1000})")
_MAX_ARGUMENT = 10_000  # of a power or a factorial that sympy would work out in full
_MAX_ROOT_BITS = 4096  # of a number under a root, which sympy tries to factor
_NOT_NUMBERS = ("", "nan", "inf", "infinity", "oo", "null", "none", "na", "n/a", "true", "false")
_UNSPECIFIED = Signature({"sigma": "real -> real", "σ": "real -> real"})


def symbol(name: str) -> Expr:
    return sp.Symbol(name, real=True)


def as_sympy(value: Value) -> Expr:
    return sp.Rational.from_coprime_ints(int(value.p), int(value.q)) if type(value) is fmpq else value


def as_value(expr: Expr) -> Value:
    return fmpq(expr.p, expr.q) if expr.is_Rational else expr


def read_value(given: object, place: str) -> Value:
    """A number, a formula as text, or a sympy expression. A decimal or a float means the decimal that it shows."""
    try:
        return _read(given)
    except SymlearnError as error:
        raise InputError(f"{printable(place)}: {error}") from None


def read_rational(given: object, place: str) -> fmpq:
    value = read_value(given, place)
    if not isinstance(value, fmpq):
        raise InputError(f"{place} must be a rational number, not {printable(as_text(value))}")
    return value


def _read(given: object) -> Value:
    if isinstance(given, fmpq):
        return given
    if isinstance(given, str):
        if match := _FRACTION.fullmatch(given):
            return fmpq(fmpz(match[1]), fmpz(match[2] or 1))
        return _read_text(given)
    if isinstance(given, sp.Expr) and not given.is_Matrix:
        return as_value(given if given.is_Atom and (given.is_Rational or given.is_Symbol) else _checked(given))
    if isinstance(given, numbers.Rational) and not isinstance(given, bool):
        return fmpq(int(given.numerator), int(given.denominator))
    if isinstance(given, numbers.Real | Decimal) and not isinstance(given, bool):
        return _read_text(str(given))
    shown = "nothing" if given is None else printable(repr(given)[:60])
    raise InputError(f"expected a number or a formula, but found {shown}")


def _read_text(text: str) -> Value:
    if match := _DECIMAL.fullmatch(text):
        return fmpq(fmpz(match[1] + match[2]), 10 ** len(match[2]))
    if text.strip().lower().lstrip("+-") in _NOT_NUMBERS:
        raise InputError(f"{text!r} is not a real number")
    if re.fullmatch(r"\s*[-+−]?[0-9]+,[0-9]+\s*", text):
        raise InputError(f"{text!r} has a comma; write a decimal with a point, and no separator of thousands")
    term = parse_term(text, _UNSPECIFIED)
    number = literal(term)
    return as_value(_checked(read_term(term))) if number is None else number


def read_term(term: Term) -> Expr:
    """The expression as sympy would have built it."""
    for part in subterms(term):
        if part.op in ("Sum", "Product", "Max"):
            raise InputError(f"write {part} out term by term")
        if part.op == "div" and literal(part.args[1]) == 0:
            raise InputError(f"{part} divides by zero")
        if part.op in ("pow", "factorial", "binomial") and literal(part) is None:
            size = literal(part.args[-1])
            if not part.args[-1].free and (size is None and part.args[-1].op in ("pow", "factorial")):
                raise InputError(f"{part} is too large")
            if size is not None and abs(size) > _MAX_ARGUMENT:
                raise InputError(f"{part} is too large")
    sigma = sp.Function("sigma")
    return _evaluated(with_primes(to_sympy(term, {"sigma": sigma, "σ": sigma})))


def _evaluated(expr: Expr) -> Expr:
    return built(expr, list(map(_evaluated, expr.args))) if expr.args else expr


def built(like: Expr, args: Sequence[Expr]) -> Expr:
    """A node like this one on other arguments, unless sympy would set about a number of no manageable size."""
    powers = [(args[0], args[1])] if like.is_Pow else []
    if isinstance(like, sp.exp):  # exp(c*log(x)) becomes x**c
        powers = [(log.args[0], term) for term in sp.Add.make_args(args[0]) for log in term.atoms(sp.log)]
    counted = isinstance(like, sp.factorial | sp.binomial) and args[-1].is_Rational and abs(args[-1]) > _MAX_ARGUMENT
    if counted or any(_is_too_high(base, exponent) for base, exponent in powers):
        raise InputError(f"a {'power' if powers else like.func.__name__} in the formula is too large to work out")
    return like.func(*args)


def _is_too_high(base: Expr, exponent: Expr) -> bool:
    bits = max((max(abs(x.p), x.q).bit_length() - 1 for x in base.atoms(sp.Rational)), default=0)
    size = max(abs(term.as_coeff_Mul(rational=True)[0]) for term in sp.Add.make_args(exponent))
    return bool(bits * size > MAX_BITS or (bits > _MAX_ROOT_BITS and not size.is_Integer))


def with_primes(expr: Expr) -> Expr:
    """Write the derivative of an unspecified f at u as the function f' of u. That of a staircase is 0."""

    def prime(derivative: Expr) -> Expr:
        function = derivative.expr
        if isinstance(function, sp.floor | sp.ceiling):
            return sp.S.Zero
        if not isinstance(function, sp.core.function.AppliedUndef) or function.args != derivative.variables:
            raise InputError(f"there is no formula for {derivative}")
        return sp.Function(function.name + "'")(*function.args)

    expr = expr.replace(lambda node: isinstance(node, sp.Derivative), prime)
    return expr.replace(sp.Subs, lambda body, names, point: body.xreplace(dict(zip(names, point, strict=True))))


def as_term(expr: Expr) -> Term:
    """The kernel's term, in which the function f' is the derivative of f again."""
    term, t = from_sympy(expr), var("t")
    primed = {part.data for part in subterms(term) if part.op == "apply" and part.data.endswith("'")}
    slopes = {name: bind("Derivative", t, make("apply", t, data=name[:-1]), t) for name in primed}
    return substitute(term, {make("apply", t, data=name): slope for name, slope in slopes.items()})


def fits(expr: Expr, nodes: int) -> bool:
    """Whether an expression has at most so many nodes when written out. It looks at no more than that."""
    pending = [expr]
    while pending and nodes >= len(pending):
        pending += pending.pop().args
        nodes -= 1
    return not pending


def _checked(expr: Expr) -> Expr:
    if expr.has(sp.nan, sp.zoo, sp.oo, -sp.oo, sp.I) or (expr.is_number and expr.is_real is False):
        raise InputError(f"{printable(as_text(expr))} is not a real number")
    return expr.xreplace({number: sp.Rational(str(number)) for number in expr.atoms(sp.Float)})


class _Printer(StrPrinter):  # type: ignore[misc]
    """Python refuses to write an integer of more than 4,300 digits; and E would be read back as a variable."""

    def _print_Rational(self, expr: Expr) -> str:
        return str(fmpq(expr.p, expr.q))

    _print_Integer = _print_Rational

    def _print_Exp1(self, _: Expr) -> str:
        return "exp(1)"

    def _as_ordered_terms(self, expr: Expr, order: object = None) -> list[Expr]:
        """sympy would sort by numerical value, which it can take for ever to find."""
        terms = sorted(expr.args, key=lambda term: (term.is_Rational, _leading_name(term)))
        first = next((i for i, term in enumerate(terms) if not term.as_coeff_Mul()[0].is_negative), 0)
        return [terms.pop(first), *terms]


def _leading_name(term: Expr) -> str:
    return next((factor.name for factor in sp.Mul.make_args(term) if factor.is_Symbol and factor.name[0] != "b"), "~")


_PRINTER = _Printer({"order": "none"})


def as_text(value: Value) -> str:
    value = value if type(value) is fmpq else as_value(value)
    return str(value) if type(value) is fmpq else str(_PRINTER.doprint(value))


def symbols_by_name(values: list[Value]) -> Mapping[str, Expr]:
    """The symbols in some values. Two of one name would print alike and never cancel, so they are refused."""
    found: dict[str, Expr] = {}
    for value in values:
        for free in () if type(value) is fmpq else value.free_symbols:
            if found.setdefault(str(free), free) != free:
                raise InputError(
                    f"two different symbols are named {printable(str(free))}; those that symlearn makes have real=True"
                )
    return found
