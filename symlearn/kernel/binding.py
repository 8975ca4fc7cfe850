"""Binders and substitution. Bound variables have no names, so a closed term can be put anywhere without capture."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import count

from .errors import Rejected, TooLarge
from .limits import MAX_SUBSTITUTION, checkpoint
from .terms import BINDERS, TRUE, Term, all_of, call, implies, make, rebuild, var

Definitions = Mapping[Term, Term]


def _transform(term: Term, change: Callable[[Term, int], Term | None]) -> Term:
    """Rebuild from the top: `change(subterm, binders above it)` gives its replacement, or None to look inside."""
    done: dict[tuple[Term, int], Term] = {}

    def visit(node: Term, level: int) -> Term:
        result = done.get((node, level)) or change(node, level)
        if result is None:
            checkpoint()
            inner = level + (node.op in BINDERS)
            result = rebuild(node, [visit(arg, level if i else inner) for i, arg in enumerate(node.args)])
            done[node, level] = result
        return result

    return visit(term, 0)


def _require_closed(*terms: Term) -> None:
    if any(term.loose for term in terms):
        raise Rejected("a bound variable stands outside its binder")


def bind(op: str, variable: Term, body: Term, *rest: Term, display: str | None = None) -> Term:
    """`bind("Sum", i, body, low, high)`, `bind("ForAll", x, body)`: the variable is bound in the body alone."""
    _require_closed(body)
    if variable.op != "var" or op not in BINDERS:
        raise Rejected("{} cannot bind {}", op, variable)

    def change(node: Term, level: int) -> Term | None:
        if node is variable:
            return make("bound", data=level)
        return None if variable.data in node.free else node

    return make(op, _transform(body, change), *rest, data=display)


def body_at(binder: Term, value: Term) -> Term:
    """The body of a closed binder, with a closed term for its bound variable."""
    _require_closed(binder, value)
    if binder.op not in BINDERS:
        raise Rejected("{} binds no variable", binder)

    def change(node: Term, level: int) -> Term | None:
        if node.loose <= level:
            return node
        return value if node.op == "bound" else None

    return _transform(binder.args[0], change)


def fresh(stem: str, *terms: Term) -> Term:
    """A variable that is free in none of the terms."""
    names = (f"{stem}{number or ''}" for number in count())
    return var(next(name for name in names if all(name not in term.free for term in terms)))


def in_range(index: Term, low: Term, high: Term) -> Term:
    return all_of(call("Int", index), call("<=", low, index), call("<=", index, high))


def over_range(fold: Term, index: Term, formula: Term) -> Term:
    """The formula holds at each index of a Sum, Product or Max. The index must be fresh for the fold."""
    if formula is TRUE:
        return TRUE
    return bind("ForAll", index, implies(in_range(index, *fold.args[1:]), formula))


def over_object(binder: Term, point: Term, formula: Term) -> Term:
    """The formula holds at each member of the class of a Sup or Inf, or else everywhere. The point must be fresh."""
    if formula is TRUE:
        return TRUE
    within = call("Member", point, binder.args[1]) if binder.op in ("Sup", "Inf") else TRUE
    return bind("ForAll", point, implies(within, formula))


def substitute(term: Term, definitions: Definitions) -> Term:
    """Replace, all at once, variables (`x: t`) and declared symbols (`f(i, j): t`, where t may use i and j)."""
    if not any(head.data in term.free for head in definitions):
        return term
    symbols: dict[tuple[str, str, int], tuple[tuple[Term, ...], Term]] = {}
    for head, value in definitions.items():
        _require_closed(value)
        parameters = {arg for arg in head.args if arg.op == "var"}
        if head.op not in ("var", "apply", "holds") or len(parameters) != len(head.args):
            raise Rejected("{} is neither a variable nor a declared symbol on distinct variables", head)
        if head.is_formula != value.is_formula:
            raise Rejected("{} and {} are not of one kind", head, value)
        symbols[head.op, head.data, len(head.args)] = head.args, value
    names = frozenset(head.data for head in definitions)
    done: dict[Term, Term] = {}
    built = count()

    def visit(node: Term) -> Term:
        if node.free.isdisjoint(names):
            return node
        result = done.get(node)
        if result is None:
            checkpoint()
            args = [visit(arg) for arg in node.args]
            definition = symbols.get((node.op, node.data, len(args))) if node.data is not None else None
            result = done[node] = rebuild(node, args) if definition is None else applied(*definition, args)
        return result

    def applied(parameters: tuple[Term, ...], value: Term, args: list[Term]) -> Term:
        arguments = dict(zip(parameters, args, strict=True))

        def change(part: Term, level: int) -> Term | None:
            if next(built) > MAX_SUBSTITUTION:
                raise TooLarge("a substitution is too large")
            return _shift(arguments[part], level) if part in arguments else None

        return _transform(value, change) if parameters else value

    return visit(term)


def _shift(term: Term, by: int) -> Term:
    """The same term, seen from under more binders."""

    def change(node: Term, level: int) -> Term | None:
        if node.loose <= level:
            return node
        return make("bound", data=node.data + by) if node.op == "bound" else None

    return _transform(term, change) if by and term.loose else term


def nameless(term: Term) -> Term:
    """The term without the display names of its bound variables."""
    if not term.args:
        return term
    if "nameless" not in term.memo:
        data = None if term.op in BINDERS else term.data
        term.memo["nameless"] = make(term.op, *[nameless(arg) for arg in term.args], data=data)
    result: Term = term.memo["nameless"]
    return result
