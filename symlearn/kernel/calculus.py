"""The kernel's derivative of a term, and the conditions under which it is right.

A part that does not hold the variable is a constant, whatever it is. Stored certificates speak of these very
terms, so their shape is part of the format.
"""

from __future__ import annotations

from collections.abc import Callable

from .binding import bind, body_at, fresh, over_range
from .errors import Rejected, TooLarge
from .limits import MAX_FACTORS
from .rationals import whole_literal
from .terms import ONE, RELATIONS, TRUE, ZERO, Term, add, all_of, any_of, call, implies, make, mul, num, var

# f'(u), given u
_SLOPES: dict[str, Callable[[Term], Term]] = {
    "exp": lambda u: call("exp", u),
    "log": lambda u: 1 / u,
    "log2": lambda u: 1 / (u * call("log", 2)),
    "sqrt": lambda u: 1 / (2 * call("sqrt", u)),
    "abs": lambda u: call("If", call(">", u, 0), 1, -1),
    "sin": lambda u: call("cos", u),
    "cos": lambda u: -call("sin", u),
    "tan": lambda u: 1 + call("tan", u) ** 2,
    "atan": lambda u: 1 / (1 + u**2),
    "sinh": lambda u: call("cosh", u),
    "cosh": lambda u: call("sinh", u),
    "tanh": lambda u: 1 - call("tanh", u) ** 2,
}
_ARITHMETIC = ("add", "neg", "mul", "div", "pow", "min", "max", "If")


def _about_symbol(op: str, application: Term) -> Term:
    """For f(u): f'(u), or the formula that f is differentiable at u."""
    t = var("t")
    return bind(op, t, make("apply", t, data=application.data), application.args[0])


def _require_rule(term: Term, x: Term) -> None:
    if term.op == "mul" and len(term.args) > MAX_FACTORS:
        raise TooLarge(f"a product of more than {MAX_FACTORS} factors is too large to differentiate")
    if term.op in _SLOPES or term.op in _ARITHMETIC or (term.op == "apply" and len(term.args) == 1):
        return
    if term.op == "Sum" and all(x.data not in limit.free for limit in term.args[1:]):
        return
    raise Rejected("there is no rule to differentiate {} with respect to {}", term, x)


def _product(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(*[factor for factor in factors if factor is not ONE])


def _sum(*parts: Term) -> Term:
    return add(*[part for part in parts if part is not ZERO])


def derivative(term: Term, x: Term) -> Term:
    """The derivative of a closed term in the variable x, wherever `smooth(term, x)` holds."""
    done = {x: ONE}

    def slope(node: Term) -> Term:
        if x.data not in node.free:
            return ZERO
        if node not in done:
            _require_rule(node, x)
            done[node] = by_rule(node)
        return done[node]

    def by_rule(node: Term) -> Term:
        args = node.args
        u, v = args[0], args[-1]
        match node.op:
            case "add":
                return _sum(*[slope(arg) for arg in args])
            case "neg":
                return -slope(u)
            case "mul":
                return _sum(*[_product(*args[:i], slope(arg), *args[i + 1 :]) for i, arg in enumerate(args)])
            case "div":
                return slope(u) / v if x.data not in v.free else slope(u) / v - _product(u, slope(v)) / v**2
            case "pow" if x.data in v.free:
                return node * _sum(_product(slope(v), call("log", u)), _product(v, slope(u), 1 / u))
            case "pow":
                whole = whole_literal(v)
                return _product(v, u ** (v - 1 if whole is None else num(whole - 1)), slope(u))
            case "min" | "max":
                return call("If", call(">" if node.op == "max" else "<", u, v), slope(u), slope(v))
            case "If":
                return call("If", u, slope(args[1]), slope(v))
            case "Sum":
                index = fresh("i", node, x)
                return bind("Sum", index, slope(body_at(node, index)), *args[1:])
            case "apply":
                return _product(_about_symbol("Derivative", node), slope(u))
        return _product(_SLOPES[node.op](u), slope(u))

    return slope(term)


def smooth(term: Term, x: Term) -> Term:
    """At a point where this holds, the term is differentiable in x and `derivative` gives the value."""
    return _conditions(term, x, kinks=False)


def continuous(term: Term, x: Term) -> Term:
    """On an interval of x throughout which this holds, the term is continuous."""
    return _conditions(term, x, kinks=True)


def _conditions(term: Term, x: Term, kinks: bool) -> Term:
    done = {x: TRUE}

    def visit(node: Term) -> Term:
        if x.data not in node.free:
            return TRUE
        if node not in done:
            _require_rule(node, x)
            done[node] = by_rule(node)
        return done[node]

    def by_rule(node: Term) -> Term:
        if node.op == "Sum":
            index = fresh("i", node, x)
            whole_limits = [call("Int", limit) for limit in node.args[1:]]
            return all_of(*whole_limits, over_range(node, index, visit(body_at(node, index))))
        if node.op == "If":
            test, then, otherwise = node.args
            return all_of(steady(test), implies(test, visit(then)), implies(make("not", test), visit(otherwise)))
        return all_of(*[visit(arg) for arg in node.args], _guard(node, x, kinks))

    def steady(test: Term) -> Term:
        """The test has one truth value near the point."""
        if x.data not in test.free:
            return TRUE
        if test.op in RELATIONS:
            return all_of(*[visit(side) for side in test.args], make("!=", *test.args))
        if test.op not in ("not", "and", "or", "implies"):
            raise Rejected("there is no rule to differentiate across the condition {}", test)
        if test not in done:
            done[test] = all_of(*[steady(arg) for arg in test.args])
        return done[test]

    return visit(term)


def _guard(node: Term, x: Term, kinks: bool) -> Term:
    u, v = node.args[0], node.args[-1]
    match node.op:
        case "div":
            return call("!=", v, 0) if x.data in v.free else TRUE  # a/b is a*inv(b) for every b
        case "log" | "log2":
            return call(">", u, 0)
        case "sqrt":
            return call(">=" if kinks else ">", u, 0)
        case "tan":
            return call("!=", call("cos", u), 0)
        case "abs":
            return TRUE if kinks else call("!=", u, 0)
        case "min" | "max":
            return TRUE if kinks else call("!=", u, v)
        case "apply":
            return _about_symbol("differentiable", node)
        case "pow" if x.data in v.free:
            return call(">", u, 0)  # 0**x is defined at 0, and jumps there
        case "pow":
            whole = whole_literal(v)
            if whole is not None:
                return TRUE if whole >= 0 else call("!=", u, 0)
            cases = [call(">", u, 0), all_of(call("Int", v), call(">=", v, 0))]
            return any_of(*cases, all_of(call(">=", u, 0), call(">", v, 0))) if kinks else any_of(*cases)
    return TRUE
