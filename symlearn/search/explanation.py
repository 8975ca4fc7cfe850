"""Turn what the methods recorded into the lines of a proof, and an open goal into one in the user's symbols."""

from __future__ import annotations

from dataclasses import replace

from ..kernel.certificate import premises
from ..kernel.terms import ONE, RELATIONS, ZERO, E, Term, add, call, make, mul, rebuild
from ..kernel.theorem import Theorem
from .context import Context
from .forms import radicals
from .outcome import Move
from .session import Session

MAX_SHOWN = 120  # the size of a formula that is still worth reading
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def readable(term: Term) -> Term:
    """The same value: sqrt for a power, one exp for a product of them, and negative terms across the relation."""
    if radicals.degree(term) == 2:
        return call("sqrt", readable(term.args[0]))
    if term is call("exp", ONE):
        return E
    if term.op in RELATIONS and term.args[1] is ZERO and term.args[0].op in ("add", "neg"):
        parts = term.args[0].args if term.args[0].op == "add" else term.args[:1]
        left = add(*[readable(part) for part in parts if part.op != "neg"])
        right = add(*[readable(part.args[0]) for part in parts if part.op == "neg"])
        return make(_MIRRORED[term.op], right, left) if not left.free and right.free else make(term.op, left, right)
    exponents = [arg.args[0] for arg in term.args if arg.op == "exp"]
    if term.op == "mul" and len(exponents) > 1:
        return mul(*[readable(arg) for arg in term.args if arg.op != "exp"], call("exp", readable(add(*exponents))))
    return rebuild(term, [readable(arg) for arg in term.args])


def moves(session: Session, theorem: Theorem) -> tuple[Move, ...]:
    found: list[Move] = []
    seen: set[Theorem] = set()
    stack = [(theorem, 0)]
    while stack:
        step, depth = stack.pop()
        if step in seen or step in session.asides:
            continue
        seen.add(step)
        if move := session.moves.get(step):
            shown = move.formula and move.formula.size <= MAX_SHOWN
            formula = readable(move.formula) if move.formula and shown else None
            if move.sentence or (formula and all(formula is not old.formula for old in found)):
                terms = tuple(map(readable, move.terms))
                found.append(
                    replace(
                        move, sentence=move.sentence or "In normal form:", terms=terms, formula=formula, depth=depth
                    )
                )
            depth += move.depth
        stack += [(premise, depth) for premise in reversed(list(premises(step.arguments)))]
    return tuple(found)


def left_open(ctx: Context, goal: Term) -> tuple[Term, tuple[Term, ...]]:
    """The part of the goal that stayed open, and the cases that lead to it."""
    names, cases, seen = goal.free.union(*[f.free for f in ctx.formulas]), [], set()
    while goal in ctx.blamed and (ctx, goal) not in seen:
        seen.add((ctx, goal))
        inner, part, assumed = ctx.blamed[goal]
        if part.size > MAX_SHOWN and goal.op != "and" or not all(t.free <= names for t in (part, *assumed)):
            break
        ctx, goal = inner, part
        cases += assumed
    return readable(goal), tuple(map(readable, cases))
