"""Turn what the methods recorded into the lines of a proof, and find the part of a goal that stayed open."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..kernel.certificate import premises
from ..kernel.terms import Term
from ..kernel.theorem import Theorem
from .context import Context
from .outcome import Move
from .readable import readable
from .session import Session
from .wording import CASE, NORMAL_FORM, ON_NORMAL_FORM, SLOPE, Note

MAX_SHOWN = 90  # the size of a formula that is still worth reading
MAX_LINES = 14  # past this, the innermost arguments are left to the certificate
_PLAIN = "This follows by algebra and signs."


def moves(session: Session, theorem: Theorem) -> tuple[Move, ...]:
    found = _tidied(list(_recorded(session, theorem)))
    while len(found) > MAX_LINES and (deepest := max(move.depth for move in found)) > 1:
        found = [m for m in found if m.depth < deepest - 1 or (m.depth < deepest and not _is_bare_heading(m))]
    if not found or (found[-1].depth == 0 and found[-1].formula and not found[-1].sentence.endswith(":")):
        found.append(Move(_PLAIN))
    return tuple(found)


def _is_bare_heading(move: Move) -> bool:
    return move.formula is None and move.sentence in (SLOPE, CASE)


def _recorded(session: Session, theorem: Theorem) -> Iterator[Note]:
    """Each move at its depth. What is shown first and used later comes first."""
    seen: set[Theorem] = set()
    stack = [(theorem, 0)]
    while stack:
        step, depth = stack.pop()
        if step in seen or step in session.asides or step.conclusion in session.routine:
            continue
        seen.add(step)
        if note := session.notes.get(step):
            if step.conclusion.free or step.conclusion.size > 3:
                yield Note(replace(note.move, depth=depth), note.heading)
            depth += note.heading
        below = list(premises(step.arguments))
        stack += [(premise, depth) for premise in ([below[0], *below[:0:-1]] if step.rule == "cut" else below[::-1])]


def _tidied(recorded: list[Note]) -> list[Move]:
    found: list[Move] = []
    for position, (move, heading) in enumerate(recorded):
        following = recorded[position + 1].move if position + 1 < len(recorded) else None
        formula = readable(move.formula) if move.formula and move.formula.size <= MAX_SHOWN else None
        sentence = move.sentence
        if heading and (following is None or following.depth <= move.depth):
            if sentence == SLOPE:
                continue
            sentence = "The case {} is immediate." if sentence == CASE else sentence
        if sentence == NORMAL_FORM:  # it is worth a line only if nothing else shows it
            if formula is None or any(formula is old.formula for old in found):
                continue
            if found and found[-1].formula is None and (found[-1].sentence == SLOPE or found[-1].depth == move.depth):
                found[-1] = replace(found[-1], formula=formula)
                continue
            if following and following.depth == move.depth and not following.sentence.startswith(ON_NORMAL_FORM):
                continue
            sentence = "Put it in normal form."
        found.append(Move(sentence, tuple(map(readable, move.terms)), formula, move.depth))
    return found


def left_open(ctx: Context, goal: Term) -> tuple[Term, tuple[Term, ...]]:
    """The part of the goal that stayed open, in the user's symbols, and the cases that lead to it."""
    names = goal.free.union(*[formula.free for formula in ctx.formulas])
    cases: list[Term] = []
    seen = set()
    while goal in ctx.blamed and (ctx, goal) not in seen:
        seen.add((ctx, goal))
        inner, part, assumed = ctx.blamed[goal]
        if (goal.op != "and" and part.size > max(goal.size, MAX_SHOWN // 2)) or not all(
            t.free <= names for t in (part, *assumed)
        ):
            break
        ctx, goal = inner, part
        cases += assumed
    return readable(goal), tuple(map(readable, cases))
