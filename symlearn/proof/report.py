"""A claim and its explanation as plain text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from ..kernel.claim import Claim
from ..kernel.printer import show
from ..kernel.terms import Term
from ..kernel.tokens import printable
from ..search.outcome import Move

_MAX_MOVES = 16  # past this, the deepest side arguments are left out
_MAX_SHOWN_SIZE = 600  # nodes of a formula
_MAX_CHARACTERS, _MAX_ITEMS, _KEPT_ITEMS = 1500, 24, 8  # of a claim, or of its list of hypotheses
_WIDTH = 100  # a formula that does not fit beside its sentence gets its own line


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def claim_lines(claim: Claim) -> list[str]:
    rows = {
        "Claim": [claim.goal],
        "Given": list(claim.given),
        "Integers": list(claim.integers),
        "Functions": [f"{name}: {sorts}" for name, sorts in claim.functions.items()],
    }
    lines = []
    for label, texts in rows.items():
        texts = _shortened(texts)
        joined = ("; " if label == "Functions" else ", ").join(texts)
        if len(joined) > _WIDTH and len(texts) > 1:
            joined = f",\n{'':{len(label) + 2}}".join(texts)
        if texts:
            lines += f"{label}: {joined}".split("\n")
    return lines


def _shortened(texts: Sequence[str]) -> list[str]:
    """The start of what would fill the screen. JSON output and certificates keep all of it."""
    lines = [one_line(text) for text in texts]
    if sum(map(len, lines)) <= _MAX_CHARACTERS and len(lines) <= _MAX_ITEMS:
        return lines
    kept = [
        f"{line[: 2 * _WIDTH].rstrip()} ... ({len(line):,} characters in all)" if len(line) > 4 * _WIDTH else line
        for line in lines[:_KEPT_ITEMS]
    ]
    return kept + [f"and {len(lines) - len(kept):,} more"] * (len(lines) > len(kept))


def citation_lines(claim: Claim, rests_on: Iterable[str]) -> list[str]:
    return [one_line(f"Rests on {c.id} ({c.source}): {c.formula}") for c in claim.cites if c.id in rests_on]


def outline(moves: Sequence[Move]) -> list[Move]:
    """The main line of a long proof, with as many levels of side arguments as fit."""
    moves = kept = [move for move, _ in groupby(moves)]  # a step that is said twice running is said once
    while len(kept) > _MAX_MOVES and len(depths := {move.depth for move in kept}) > 1:
        kept = [move for move in kept if move.depth < max(depths)]
    hidden = len(moves) - len(kept)
    return [*kept, Move(f"(Smaller steps not shown: {hidden}.)")] if hidden else kept


def sentence(move: Move, words: Callable[[str], str], formula: Callable[[Term], str]) -> str:
    """The move's sentence with its terms put in. Other braces are text."""
    first, *rest = move.sentence.split("{}", len(move.terms))
    return words(first) + "".join(formula(term) + words(text) for term, text in zip(move.terms, rest, strict=False))


def is_showable(term: Term) -> bool:
    return term.size <= _MAX_SHOWN_SIZE


def _formula(term: Term) -> str:
    return printable(show(term)) if is_showable(term) else "(a long formula)"


def _inline(term: Term) -> str:
    is_value = term.op == "==" and term.args[0].op == "var"
    return " = ".join(map(_formula, term.args)) if is_value else _formula(term)


def move_lines(moves: Iterable[Move]) -> list[str]:
    lines = []
    for move in moves:
        indent, text = "  " * move.depth, sentence(move, printable, _inline)
        formula = "" if move.formula is None else _formula(move.formula)
        if formula and len(indent + text + formula) > _WIDTH:
            lines += [indent + text, f"{indent}    {formula}"]
        else:
            lines.append(f"{indent}{text} {formula}".rstrip())
    return lines


def paragraph(moves: Iterable[Move]) -> str:
    return " ".join(" ".join(map(str.strip, move_lines([move]))) + "." * (move.formula is not None) for move in moves)
