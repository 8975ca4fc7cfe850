"""The rows of a display: one long formula, several short ones, or a chain with a reason beside each step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from .breaking import breaks_well, broken, continued
from .widths import width

_GAP = 22.0  # between formulas, and before a reason
_MIN_REASON = 0.28  # of the room, that a reason may take even if its formula is then broken
_MAX_FIRST = 0.12  # of the room, for a first term that stands to the left of the others


@dataclass(frozen=True)
class Word:
    """A piece of a reason that is not broken."""

    markup: str
    width: float


def aligned(latex: str, room: float) -> list[str]:
    lines = _lines(latex, room)
    return [f"& {line}" for line in lines] if lines[1:] else lines


def gathered(formulas: Sequence[str], room: float) -> list[str]:
    """As many to a line as fit, flush left. Each has its own punctuation."""
    rows: list[str] = []
    is_open = False
    for formula in formulas:
        first, *rest = broken(formula, room)
        if is_open and not rest and width(rows[-1]) + _GAP + width(first) <= room:
            rows[-1] += rf" \qquad {first}"
        else:
            rows += [first, *map(continued, rest)]
        is_open = not rest
    return [f"& {row}" for row in rows] if len(rows) > 1 else rows


def chain(
    start: str, links: Sequence[tuple[str, Sequence[Word]]], room: float, beside: Callable[[str], str]
) -> list[str]:
    """Each link is its relation with its right side, and its reason. Reasons get a column if there is room."""
    longest_reason = max(_width(reason) for _, reason in links)
    longest_link = max(width(link) for link, _ in links)
    least_reason = min(longest_reason, _MIN_REASON * room)
    is_left = width(start) <= max(_MAX_FIRST * room, room - longest_link - _GAP - least_reason)
    free = room - (width(start) if is_left else 10)
    for_reason = min(longest_reason, max(least_reason, free - longest_link - _GAP))
    for_formula = free - for_reason - _GAP
    has_column = all(breaks_well(text, for_formula) for text in (start, *[link for link, _ in links]))
    for_formula = for_formula if has_column else free
    rows = [] if is_left else [f"& {line}" for line in _lines(start, for_formula + 10)]
    for place, (link, reason) in enumerate(links):
        lines = _lines(link, for_formula)
        lines[0] = lines[0] if is_left else rf"\quad {lines[0]}"
        if has_column:
            remarks = [f" && {beside(words)}" for words in _wrapped(reason, for_reason)]
            lines = [line + remark for line, remark in zip_longest(lines, remarks, fillvalue="")]
        elif width(lines[-1]) + _GAP + _width(reason) <= free:
            lines[-1] += rf" \qquad {beside(_wrapped(reason, free)[0])}"
        else:
            lines += [rf"\qquad \qquad {beside(words)}" for words in _wrapped(reason, free - 2 * _GAP)]
        rows += [f"{start} " * (is_left and place == row == 0) + f"&{line}" for row, line in enumerate(lines)]
    return rows


def _lines(latex: str, room: float) -> list[str]:
    first, *rest = broken(latex, room)
    return [first, *map(continued, rest)]


def _width(words: Sequence[Word]) -> float:
    return sum(word.width + 3.3 for word in words)


def _wrapped(words: Sequence[Word], room: float) -> list[str]:
    lines: list[list[Word]] = []
    for word in words:
        if not lines or _width([*lines[-1], word]) > room + 1:
            lines.append([])
        lines[-1].append(word)
    return [" ".join(word.markup for word in line) for line in lines]
