"""Two rules that go by the shape of a term: it is measurable, or bounded, if the parts that they cannot see into are.

The model is that of probability.py. Stored certificates speak of these very conditions, so their shape is part of the
format.
"""

from __future__ import annotations

from functools import cache

from .binding import bind, body_at, fresh, over_object, over_range, substitute
from .errors import Rejected
from .rationals import whole_literal
from .terms import FOLDS, RELATIONS, TRUE, UNARY, Term, all_of, call, conjuncts, implies, make
from .theorem import Sequent, rule

# With the value 0 outside its domain, each of these is a Borel function of its arguments.
_BOREL = frozenset(
    (*UNARY, "add", "mul", "neg", "div", "pow", "min", "max", "binomial", "If", "At", "Splice")
    + (*RELATIONS, "Int", "not", "and", "or", "implies")
)
_KEEP_BOUNDS = ("add", "mul", "neg", "abs", "exp", "cosh")  # continuous everywhere


def inhabited(members: Term) -> Term:
    x = fresh("x", members)
    return bind("Exists", x, call("Member", x, members))


def has_bound(binder: Term) -> Term:
    """The body of a Sup is bounded above on its class, that of an Inf below, and that of an Integrable both ways."""
    x, c = fresh("x", binder), fresh("c", binder)
    body = body_at(binder, x)
    sides = {"Sup": call("<=", body, c), "Inf": call(">=", body, c)}
    return bind("Exists", c, over_object(binder, x, sides.get(binder.op, call("<=", call("abs", body), c))))


def _has_fixed_limits(term: Term, varying: frozenset[str]) -> bool:
    return term.op in FOLDS and all(varying.isdisjoint(limit.free) for limit in term.args[1:])


def _at_each_index(fold: Term, index: Term, formula: Term) -> Term:
    _, low, high = fold.args
    nonempty = call("<=", low, high) if fold.op == "Max" else TRUE
    return all_of(call("Int", low), call("Int", high), nonempty, over_range(fold, index, formula))


@rule
def measurable(goal: Term) -> Sequent:
    """Measurable(t, x), if each part of t that holds x and is not made by a Borel operation is measurable."""
    if goal.op != "Measurable":
        raise Rejected("{} is not of the form Measurable(t, x)", goal)
    x = fresh("x", goal)

    @cache
    def visit(node: Term) -> Term:
        if node is x or x.data not in node.free:
            return TRUE
        if node.op in _BOREL:
            return all_of(*map(visit, node.args))
        y = fresh("y", node)
        if _has_fixed_limits(node, x.free):
            return _at_each_index(node, y, visit(body_at(node, y)))
        if node.op == "Expect" and x.data not in node.args[1].free:  # Fubini: the body is Borel in the pair (x, y)
            return visit(substitute(body_at(node, y), {x: call("At", x, 1), y: call("At", x, 2)}))
        return bind("Measurable", x, call("If", node, 1, 0) if node.is_formula else node)

    return frozenset(conjuncts(visit(body_at(goal, x)))), goal


@rule
def bounded(binder: Term, limit: Term) -> Sequent:
    """`has_bound(binder)`, if each part that varies, and is not made by an operation that keeps bounds, is small.

    Small means at most the limit in absolute value. The index of a finite sum, product or maximum does not
    count as varying: finitely many bounds have a largest.
    """
    if binder.op not in ("Sup", "Inf", "Integrable") or limit.loose or limit.is_formula:
        raise Rejected("only the body of a Sup, an Inf or an Integrable is bounded, and by a closed term")

    def inside(node: Term, varying: frozenset[str]) -> Term:
        y = fresh("x", node, limit, *[make("var", data=name) for name in varying])
        return over_object(node, y, visit(body_at(node, y), varying | y.free))

    @cache
    def visit(node: Term, varying: frozenset[str]) -> Term:
        op, args = node.op, node.args
        if varying.isdisjoint(node.free):
            return TRUE
        if op in _KEEP_BOUNDS:
            return all_of(*[visit(arg, varying) for arg in args])
        natural_power = op == "pow" and (exponent := whole_literal(args[1])) is not None and exponent >= 0
        if natural_power or (op == "div" and varying.isdisjoint(args[1].free)):
            return visit(args[0], varying)
        if op == "If":
            test, then, otherwise = args
            return all_of(implies(test, visit(then, varying)), implies(make("not", test), visit(otherwise, varying)))
        if _has_fixed_limits(node, varying):
            index = fresh("i", node, limit)
            return _at_each_index(node, index, visit(body_at(node, index), varying))
        if op in ("Expect", "Sup", "Inf"):
            exists = make("Integrable", *args) if op == "Expect" else inhabited(args[1])
            return all_of(exists, inside(node, varying))
        return call("<=", call("abs", node), limit)

    return frozenset(conjuncts(inside(binder, frozenset()))), has_bound(binder)
