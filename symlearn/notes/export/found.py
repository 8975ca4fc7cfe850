"""What search found, as a few sentences: a proof, a counterexample, or what was left open."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ...proof.report import sentence
from ...search.outcome import Move
from ..latex_names import digits_latex, listed
from .markup import PARAGRAPH
from .pen import Pen

_MAX_MOVES = 9
_MAX_DEPTH = 3  # of indented blocks
_LEADS = ("It remains to show that", "This leaves", "We then need")  # before what a move reduces the goal to
_SCIENTIFIC = re.compile(r"(?<=about )-?[0-9.]+e[-+][0-9]+")
_CASE, _IMMEDIATE, _OTHERWISE = "Case {}.", "The case {} is immediate.", "Now let {}."


def found(pen: Pen, moves: Sequence[Move], whole: bool = False) -> str:
    kept = _flattened([move for move, _ in groupby(moves)])
    while not whole and _is_long(kept) and len(depths := {move.depth for move in kept}) > 1:
        kept = [move for move in kept if move.depth < max(depths)]
    return _level(pen, kept, 0)


def _is_long(moves: Sequence[Move]) -> bool:
    steps = [move for move in moves if move.sentence not in (_CASE, _IMMEDIATE, _OTHERWISE)]
    return len(steps) > _MAX_MOVES or len(moves) > 2 * _MAX_MOVES


def _flattened(moves: list[Move]) -> list[Move]:
    """Of two cases that end an argument, one that takes no step is said first, and the other goes on in the open."""
    starts = [place for place, move in enumerate(moves) if move.depth <= min(m.depth for m in moves[: place + 1])]
    groups = [moves[start:end] for start, end in zip(starts, [*starts[1:], len(moves)], strict=False)]
    groups = [[first, *_flattened(below)] for first, *below in groups]
    cases = [group for group in groups if group[0].sentence in (_CASE, _IMMEDIATE)]
    if len(cases) == 2 and cases == groups[-2:]:
        trivial, (heading, *below) = sorted(cases, key=len)
        if len(trivial) == 1 and below:
            lifted = [replace(move, depth=move.depth - below[0].depth + heading.depth) for move in below]
            groups[-2:] = [trivial, [replace(heading, sentence=_OTHERWISE), *lifted]]
    return [move for group in groups for move in group]


def _level(pen: Pen, moves: Sequence[Move], depth: int) -> str:
    """A move is followed by its side arguments, which lie deeper."""
    pieces, place = [], 0
    while place < len(moves):
        move, end = moves[place], place + 1
        while end < len(moves) and moves[end].depth > move.depth:
            end += 1
        below = moves[place + 1 : end]
        inner = _level(pen, below, depth + 1)
        if move.sentence == _CASE and not below:
            while end < len(moves) and moves[end].sentence == _CASE and not _has_steps(moves, end):
                end += 1
            cases = [pen.formula(case.terms[0]) for case in moves[place:end]]
            pieces.append(f"The case{'s' * bool(cases[1:])} {listed(cases)} {'are' if cases[1:] else 'is'} routine.")
        elif move.sentence == _CASE:
            pieces += [
                PARAGRAPH * (place > 0),
                pen.markup.emphasised("Case"),
                pen.formula(move.terms[0], "."),
                _block(pen, inner, depth, len(below) > 1),
                PARAGRAPH,
            ]
        else:
            pieces += [_said(pen, move, place), _block(pen, inner, depth, end < len(moves))]
        place = end
    return " ".join(filter(None, pieces))


def _has_steps(moves: Sequence[Move], place: int) -> bool:
    return place + 1 < len(moves) and moves[place + 1].depth > moves[place].depth


def _block(pen: Pen, text: str, depth: int, is_needed: bool) -> str:
    return pen.markup.indented(text) if text and is_needed and depth < _MAX_DEPTH else text


def _said(pen: Pen, move: Move, place: int) -> str:
    words = sentence(
        move, pen.markup.text, lambda term: pen.inline(term) if pen.is_breakable(term) else pen.display(term)
    )
    words = words.replace("\\]\n.", "\\]\n").replace(f"$${PARAGRAPH}.", f"$${PARAGRAPH}")
    words = _SCIENTIFIC.sub(lambda match: pen.markup.math(digits_latex(match[0])), words)
    if move.formula is None:
        return words
    lead = f" {_LEADS[place % len(_LEADS)]}" * move.sentence.endswith(".")
    return f"{words}{lead} {pen.formula(move.formula, '.')}"
