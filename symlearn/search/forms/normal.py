"""The normal form of a term in a context.

Arithmetic is expanded. Each other function gets normal arguments and is then rewritten by its step, until only
atoms are left. A step may depend on signs, so the form depends on the context.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from operator import mul
from typing import TYPE_CHECKING

from ...kernel.arithmetic import Product, combine
from ...kernel.logic import rewrite
from ...kernel.rationals import whole_literal
from ...kernel.terms import BINDERS, Term, call, rebuild
from ...kernel.theorem import Theorem
from ..derived import Once, chain, congruence, identity, times
from . import exponentials, piecewise, radicals, trigonometry, whole
from .fractions import Frac, sum_of
from .polynomials import Poly
from .steps import Normal, Rewritten, by_law, expandable

if TYPE_CHECKING:
    from ..context import Context

_STEPS: dict[str, Callable[[Context, Term, list[Frac]], Normal | Rewritten | None]] = {
    **{name: by_law(name) for name in ("e", "log2", "sinh", "cosh", "tanh", "sqrt", "tan", "ceiling")},
    "exp": exponentials.exp,
    "log": exponentials.log,
    "pow": exponentials.power,
    "abs": piecewise.absolute,
    "max": piecewise.extreme,
    "min": piecewise.extreme,
    "If": piecewise.conditional,
    "Derivative": piecewise.derivative,
    "floor": whole.floor,
    "factorial": whole.evaluated,
    "binomial": whole.binomial,
    "Sum": whole.fold,
    "Product": whole.fold,
    "Max": whole.evaluated,
    "sin": trigonometry.wave,
    "cos": trigonometry.wave,
    "atan": trigonometry.atan,
}


def normal(ctx: Context, term: Term) -> Normal:
    """Raises Stuck where a denominator cannot be shown to differ from zero."""
    if term.op == "num":
        return _unchanged(term, Poly.of(term.data))
    if term.op in ("var", "pi"):
        return _unchanged(term, Poly.atom(term))
    return _arithmetic(ctx, term) if _is_arithmetic(ctx, term) else _function(ctx, term)


def _unchanged(term: Term, poly: Poly) -> Normal:
    return Normal(Frac(poly), Once(lambda: identity(term, poly.term)))


def _is_arithmetic(ctx: Context, term: Term) -> bool:
    if term.op == "pow":
        exponent = whole_literal(term.args[1])
        return exponent is not None and (abs(exponent) < 3 or expandable(ctx.normal(term.args[0]).frac, exponent))
    return term.op in ("add", "mul", "neg", "div")


def _function(ctx: Context, term: Term) -> Normal:
    kept = 3 if term.op == "If" else int(term.op in BINDERS)  # a branch may be undefined where it is not taken
    parts = [ctx.normal(arg) for arg in term.args[kept:]]
    inner = rebuild(term, [*term.args[:kept], *[part.frac.term for part in parts]])
    step = _STEPS[term.op](ctx, inner, [part.frac for part in parts]) if term.op in _STEPS else None
    if step is None:
        result = _unchanged(inner, Poly.atom(inner))
    elif isinstance(step, Rewritten):
        rest = ctx.normal(step.term)
        done = rest.frac.term is step.term
        result = Normal(rest.frac, Once(step.proof if done else lambda: chain(step.proof(), rest.proof())))
    else:
        result = step

    def proof_with_arguments() -> Theorem:
        if result.frac.term is term:
            return identity(term, term)
        changed = [p.proof() for arg, p in zip(term.args[kept:], parts, strict=True) if p.frac.term is not arg]
        if result.frac.term is inner:
            return congruence(term, inner, changed)
        return rewrite(call("==", term, result.frac.term), result.proof(), changed)

    return result if inner is term else Normal(result.frac, Once(proof_with_arguments))


def _arithmetic(ctx: Context, term: Term) -> Normal:
    leaves: dict[Term, Normal] = {}
    divisors: list[Term] = []
    done: dict[Term, Frac] = {}

    def value(node: Term) -> Frac:
        if node not in done:
            done[node] = compute(node)
        return done[node]

    def power(node: Term, exponent: int) -> Frac:
        """Products are inverted factor by factor, which spares factoring them again."""
        if exponent >= 0 or node.op == "num":
            return value(node) ** exponent
        if node.op == "mul":
            return reduce(mul, [power(arg, exponent) for arg in node.args])
        if node.op == "pow" and _is_arithmetic(ctx, node) and (k := whole_literal(node.args[1]) or 0) > 0:
            return power(node.args[0], k * exponent)
        result = value(node).cancelled() ** exponent
        ctx.nonzero(node)
        divisors.append(node)
        return result

    def compute(node: Term) -> Frac:
        if node.op in ("num", "var") or not _is_arithmetic(ctx, node):
            leaves[node] = ctx.normal(node)
            return leaves[node].frac
        match node.op:
            case "add":
                return sum_of([value(arg) for arg in node.args])
            case "mul":
                return reduce(mul, [value(arg) for arg in node.args])
            case "neg":
                return -value(node.args[0])
            case "div":
                return value(node.args[0]) * power(node.args[1], -1)
        return power(node.args[0], whole_literal(node.args[1]) or 0)

    expanded = value(term).cancelled()
    ctx.session.steps += (len(done) + len(expanded.top) * (1 + len(expanded.bottom))) / 40
    top, relations = radicals.reduced(ctx, expanded.top)
    frac = Frac(top, expanded.bottom).cancelled() if relations else expanded

    def proof() -> Theorem:
        if frac.term is term:
            return identity(term, term)
        changed = {leaf: form for leaf, form in leaves.items() if form.frac.term is not leaf and leaf.op != "num"}
        equations = [form.proof() for form in changed.values()]
        plain = {node: _replaced(node, changed) for node in (term, *divisors)}
        if plain[term] is frac.term:
            return congruence(term, frac.term, equations)
        bottoms = [d.term for part in (expanded, *[form.frac for form in changed.values()]) for d in part.bottom]
        nonzero = [ctx.nonzero(d)() for d in dict.fromkeys(bottoms)]
        for node in dict.fromkeys(divisors):
            known = ctx.nonzero(node)()
            wanted = call(known.conclusion.op, plain[node], 0)
            nonzero.append(known if plain[node] is node else rewrite(wanted, known, equations))
        products: list[Product] = [times(law(), weight=Frac(q, expanded.bottom).term) for q, law in relations]
        algebra = combine(call("==", plain[term], frac.term), products, list(dict.fromkeys(nonzero)))
        return rewrite(call("==", term, frac.term), algebra, equations) if changed else algebra

    return Normal(frac, Once(proof))


def _replaced(term: Term, leaves: dict[Term, Normal]) -> Term:
    """The arithmetic of the term, on the normal forms of its leaves."""
    if term in leaves:
        return leaves[term].frac.term
    if leaves and (term.op in ("add", "mul", "neg", "div") or (term.op == "pow" and whole_literal(term.args[1]))):
        return rebuild(term, [_replaced(arg, leaves) for arg in term.args])
    return term
