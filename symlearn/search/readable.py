"""Rewrite a normal form as a person would write it. The value stays the same, and nothing is proved of the result."""

from __future__ import annotations

from ..kernel.terms import ONE, RELATIONS, ZERO, E, Term, add, call, make, mul, num, rebuild
from .forms import radicals

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def readable(term: Term) -> Term:
    if radicals.degree(term) == 2:
        return call("sqrt", readable(term.args[0]))
    if term is call("exp", ONE):
        return E
    if term.op in RELATIONS and term.args[1] is ZERO and term.args[0].op in ("add", "neg"):
        return _two_sided(term)
    if term.op == "exp" and (power := _as_power(term.args[0])):
        return power
    if term.op == "add":
        return _collected(term.args)
    if term.op in ("mul", "num"):
        return _product(_factors(term))
    return rebuild(term, [readable(arg) for arg in term.args])


def _factors(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "mul" else (term,)


def _two_sided(relation: Term) -> Term:
    parts = relation.args[0].args if relation.args[0].op == "add" else relation.args[:1]
    left = _collected([part for part in parts if part.op != "neg"])
    right = _collected([part.args[0] for part in parts if part.op == "neg"])
    return make(_MIRRORED[relation.op], right, left) if right.free and not left.free else make(relation.op, left, right)


def _as_power(exponent: Term) -> Term | None:
    """exp(b*log(a)) is a**b."""
    *others, last = _factors(exponent)
    return readable(last.args[0]) ** readable(mul(*others)) if last.op == "log" and others else None


def _product(factors: tuple[Term, ...]) -> Term:
    """x/2 for 0.5*x, and one exp for a product of them. Decimals stay as they are."""
    plain = [f for f in factors if f.op == "exp" and f.args[0] is not ONE and not _as_power(f.args[0])]
    shown = [f if f.op == "num" else readable(f) for f in factors if f not in plain and f is not ONE]
    if plain:
        shown.append(call("exp", _collected([f.args[0] for f in plain])))
    if shown and shown[0].op == "num" and 1 < shown[0].data.q < 100 and shown[0].data.q != 10:
        ratio = shown[0].data
        return mul(*[num(ratio.p)] * (ratio.p != 1), *shown[1:]) / num(ratio.q)
    return mul(*shown)


def _collected(parts: list[Term] | tuple[Term, ...]) -> Term:
    """a*log(x) + b*log(x) is (a + b)*log(x)."""
    groups: dict[Term | int, list[Term]] = {}
    for position, part in enumerate(parts):
        last = _factors(part)[-1]
        groups.setdefault(last if last.op == "log" else position, []).append(part)
    return add(
        *[
            readable(group[0])
            if len(group) == 1
            else _collected([mul(*_factors(p)[:-1]) for p in group]) * readable(_factors(group[0])[-1])
            for group in groups.values()
        ]
    )
