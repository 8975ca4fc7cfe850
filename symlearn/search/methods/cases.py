"""Case splits: on the branches of abs, min, max and If, on a base that may be 0, and on signs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.logic import rewrite
from ...kernel.terms import ZERO, Term, call, subterms
from ...kernel.theorem import Theorem
from ..context import Context
from ..derived import by_cases, replaced
from ..forms import radicals
from ..forms.piecewise import absolute_is, branch_cases, branches, extreme_is
from ..forms.polynomials import factor
from ..goal import Attempt, Goal

MAX_SIGN_SPLITS = 4


def _innermost(ops: tuple[str, ...], *terms: Term) -> Term | None:
    return next((t for t in subterms(*terms) if t.op in ops and not t.loose), None)


def of_pieces(goal: Goal) -> Iterator[Attempt]:
    yield from _pieces(goal.ctx, goal.formula, goal.depth)


def _pieces(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    choice = _innermost(("If",), formula)
    if choice and not _innermost(("abs", "max", "min"), choice.args[0]):  # or the case would not settle the test
        yield partial(ctx.split, choice.args[0], formula, depth)
    elif atom := _innermost(("abs", "max", "min"), formula):
        a, b = branches(atom)
        if direction := ctx.samples.direction(a - b):
            yield partial(_settled, ctx, formula, atom, direction, depth)
        yield partial(_each_branch, ctx, formula, atom, depth)


def _settled(ctx: Context, formula: Term, atom: Term, direction: int, depth: int) -> Theorem:
    """Only one branch is ever taken."""
    a, b = branches(atom)
    sign = ctx.need(call(">=" if direction > 0 else "<=", a, 0 if atom.op == "abs" else b), depth)
    equation = absolute_is(a, sign) if atom.op == "abs" else extreme_is(atom, sign)
    branch = replaced(formula, [(atom, equation.conclusion.args[1])])
    ctx.blamed[formula] = ctx, branch, ()
    known = ctx.say(equation, "Here {}.", equation.conclusion, heading=True)
    return rewrite(formula, ctx.need(branch, depth), [known])


def _each_branch(ctx: Context, formula: Term, atom: Term, depth: int) -> Theorem:
    proofs = []
    for case, equation in branch_cases(atom):
        branch = replaced(formula, [(atom, equation.conclusion.args[1])])
        # A branch that holds without its case is easier so, unless the case is a plain bound.
        plain = all(t.op in ("var", "num", "add", "neg", ">=", "<") for t in subterms(case))
        outright = ctx.holds(branch) if plain else ctx.prove(branch, depth)
        ctx.blamed.pop(branch, None)
        ctx.blamed[formula] = ctx, branch, ()
        proof = ctx.need(branch, depth) if outright else ctx.case(case, branch, depth)
        proofs.append((case, rewrite(formula, proof, [equation])))
    return by_cases(formula, proofs)


def of_powers(goal: Goal) -> Iterator[Attempt]:
    if case := _power_case(goal.ctx, goal.formula):
        yield partial(goal.ctx.split, case, goal.formula, goal.depth)


def _power_case(ctx: Context, *formulas: Term) -> Term | None:
    """a**b has a normal form once a > 0, a < 0, or a = 0 and b > 0."""
    cases = []
    for power in subterms(*formulas):
        if power.op == "pow" and not power.loose and power.args[1].free:
            base, exponent = power.args
            cases += [call(">", exponent, 0)] if base is ZERO else [call(">", base, 0), call("<", base, 0)]
    return next((case for case in cases if _is_open(ctx, case)), None)


def _is_open(ctx: Context, case: Term) -> bool:
    return bool(case.free) and not ctx.holds(case) and not ctx.holds(call("not", case))


def as_written(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    """For a formula with no normal form as yet."""
    yield from _pieces(ctx, formula, depth)
    if case := _power_case(ctx, formula):
        yield partial(ctx.split, case, formula, depth)
    yield from of_hypotheses(ctx, formula, depth)


def in_facts(goal: Goal) -> Iterator[Attempt]:
    yield from of_hypotheses(goal.ctx, goal.formula, goal.depth)


def of_hypotheses(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    """One split that makes the hypotheses plainer."""
    relations = [fact.formula for fact in ctx.facts]
    if choice := next((f for f in ctx.others if f.op == "or" and f.args), None):
        yield partial(_each_option, ctx, formula, ctx.others[choice](), depth)
    elif atom := _innermost(("abs", "max", "min", "If"), *relations):
        case = atom.args[0] if atom.op == "If" else branch_cases(atom)[0][0]
        yield partial(ctx.split, case, formula, depth)
    elif product := next((f for f in ctx.facts if f.sign != "!=" and len(factor(f.poly).factors) > 1), None):
        first = factor(product.poly).factors[0][0].term
        yield partial(ctx.split, call(">" if _is_open(ctx, call(">", first, 0)) else "<", first, 0), formula, depth)
    elif open_case := _power_case(ctx, *relations):
        yield partial(ctx.split, open_case, formula, depth)


def _each_option(ctx: Context, formula: Term, choice: Theorem, depth: int) -> Theorem:
    return by_cases(formula, [(option, ctx.case(option, formula, depth)) for option in choice.conclusion.args], choice)


def of_edges(goal: Goal) -> Iterator[Attempt]:
    """A strict goal that plainly holds as a weak one: see where each weak fact is an equality."""
    ctx = goal.ctx
    if goal.strict and ctx.holds(call(">=", goal.poly.term, 0)):
        for fact in ctx.facts:
            if fact.sign == ">=" and len(fact.poly) == 1 and fact.poly.atoms[0] in goal.poly.atoms:
                yield partial(ctx.split, call(">", fact.poly.term, 0), goal.formula, goal.depth)
                return


def of_disequalities(goal: Goal) -> Iterator[Attempt]:
    return apart(goal.ctx, goal.formula, goal.depth)


def apart(ctx: Context, formula: Term, depth: int) -> Iterator[Attempt]:
    """p != 0 is p > 0 or p < 0."""
    for fact in ctx.facts:
        if fact.sign == "!=" and not (ctx.samples.size and ctx.samples.direction(fact.poly)):
            yield partial(ctx.split, call(">", fact.poly.term, 0), formula, depth)
            return


def of_signs(goal: Goal) -> Iterator[Attempt]:
    """Split on the sign of a factor inside a log or a root, of a logarithm, or of a variable; or at an edge."""
    ctx = goal.ctx
    inside = [a.args[0] for a in goal.poly.atoms if a.op == "log" or radicals.degree(a)]
    parts = [part.term for u in inside for part, _ in ctx.normal(u).frac.factored().factors]
    logs = [atom.args[0] - 1 for atom in goal.poly.atoms if atom.op == "log"]
    edges = [fact.poly.term for fact in ctx.facts if fact.sign == ">=" and len(fact.poly) == 1]
    unsigned = [call(">=", t, 0) for t in (*parts, *goal.variables, *logs) if not ctx.samples.direction(t)]
    chosen = dict.fromkeys([*unsigned, *[call(">", t, 0) for t in edges]])
    for case in list(chosen)[:MAX_SIGN_SPLITS]:
        yield partial(ctx.split, case, goal.formula, goal.depth)
