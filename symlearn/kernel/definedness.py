"""What a formula with partial functions means, said with total ones.

`defined(t)` guards every operation in t. `meaning(F)` says that F is defined and true, and its truth does not
depend on the unknown values outside the domains. A claim is translated once, as it was written; no rule reads
definedness back off a fact. Stored certificates prove these very formulas, so their shape is part of the format.
"""

from __future__ import annotations

from .binding import bind, body_at, fresh, over_object, over_range, substitute
from .calculus import smooth
from .errors import InputError
from .rationals import literal, whole_literal
from .regularity import has_bound, inhabited
from .terms import FOLDS, OVER_OBJECTS, QUANTIFIERS, TRUE, Term, all_of, any_of, call, implies, make


def defined(term: Term) -> Term:
    """The conditions under which a closed term has a value, inner ones first."""
    if not term.args:
        return TRUE
    if "defined" not in term.memo:
        term.memo["defined"] = _defined(term)
    result: Term = term.memo["defined"]
    return result


def _defined(term: Term) -> Term:
    op, args = term.op, term.args
    if op in FOLDS:
        _, low, high = args
        index = fresh("i", term)
        nonempty = call("<=", low, high) if op == "Max" else TRUE
        each = over_range(term, index, defined(body_at(term, index)))
        return all_of(defined(low), defined(high), call("Int", low), call("Int", high), nonempty, each)
    if op in OVER_OBJECTS or op == "Measurable":
        x = fresh("x", term)
        return all_of(*map(defined, args[1:]), over_object(term, x, defined(body_at(term, x))), _domain(term))
    if op == "Derivative":
        x = fresh("x", term)
        body = body_at(term, x)
        return all_of(defined(args[1]), substitute(all_of(defined(body), smooth(body, x)), {x: args[1]}))
    if op == "differentiable":
        return all_of(defined(args[1]), defined(body_at(term, args[1])))
    if op == "If":
        test, then, otherwise = args
        return all_of(defined(test), implies(test, defined(then)), implies(make("not", test), defined(otherwise)))
    if op in QUANTIFIERS:
        raise InputError("the condition of an If cannot hold ForAll or Exists")
    return all_of(*[defined(arg) for arg in args], _domain(term))


def _domain(term: Term) -> Term:
    """Where the outermost operation is defined."""
    first, last = term.args[0], term.args[-1]
    match term.op:
        case "div":
            return TRUE if literal(last) else call("!=", last, 0)
        case "log" | "log2":
            return call(">", first, 0)
        case "sqrt":
            return call(">=", first, 0)
        case "tan":
            return call("!=", call("cos", first), 0)
        case "factorial":
            return all_of(call("Int", first), call(">=", first, 0))
        case "binomial":
            return all_of(call("Int", first), call("Int", last), call(">=", first, 0))
        case "pow":
            return _power_domain(first, last)
        case "Expect":
            return make("Integrable", *term.args)
        case "Sup" | "Inf":
            return all_of(inhabited(last), has_bound(term))
        case "At":
            return TRUE if whole_literal(last) is not None else call("Int", last)
        case "Bernoulli":
            return all_of(call(">=", first, 0), call("<=", first, 1))
    return TRUE


def _power_domain(base: Term, exponent: Term) -> Term:
    value, base_value = literal(exponent), literal(base)
    if base_value is not None and base_value > 0:
        return TRUE
    if value is None:
        at_zero = all_of(call(">=", base, 0), call(">=", exponent, 0))
        whole = all_of(call("Int", exponent), any_of(call(">=", exponent, 0), call("!=", base, 0)))
        return any_of(call(">", base, 0), at_zero, whole)
    if value.q == 1:
        return TRUE if value >= 0 else call("!=", base, 0)
    return call(">=" if value > 0 else ">", base, 0)


def meaning(formula: Term, truth: bool = True) -> Term:
    """The formula is defined, and true (or false). As in a claim, `A -> B` asks nothing where A is undefined."""
    done: dict[tuple[Term, bool], Term] = {}

    def visit(part: Term, truth: bool) -> Term:
        if (part, truth) not in done:
            done[part, truth] = by_rule(part, truth)
        return done[part, truth]

    def by_rule(part: Term, truth: bool) -> Term:
        op, args = part.op, part.args
        if op == "not":
            return visit(args[0], not truth)
        if op in ("and", "or"):
            return (all_of if (op == "and") == truth else any_of)(*[visit(arg, truth) for arg in args])
        if op == "implies":
            return (implies if truth else all_of)(visit(args[0], True), visit(args[1], truth))
        if op in QUANTIFIERS:
            x = fresh("x", part)
            return bind("ForAll" if (op == "ForAll") == truth else "Exists", x, visit(body_at(part, x), truth))
        return all_of(defined(part), part if truth else make("not", part))

    return visit(formula, truth)
