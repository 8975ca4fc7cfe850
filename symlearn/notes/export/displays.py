"""The rows of a display: one long formula, several short ones, or a chain with a reason beside each step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .breaking import broken, continued
from .widths import width

_GAP = 22.0  # between formulas, and before a reason
_MIN_REASON = 0.36  # of the room, that a reason may take even if its formula is then broken
_MAX_FIRST = 0.27  # of the room, for a first term that stands to the left of the others


@dataclass(frozen=True)
class Word:
    """A piece of a reason that is not broken."""

    markup: str
    width: float


def aligned(latex: str, room: float) -> list[str]:
    first, *rest = broken(latex, room)
    return [f"& {first}", *[f"& {continued(line)}" for line in rest]] if rest else [first]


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
    """Each link is its relation with its right side, and its reason."""
    longest_reason = max(_width(reason) for _, reason in links)
    longest_link = max(width(link) for link, _ in links)
    least_reason = min(longest_reason, _MIN_REASON * room) + _GAP
    is_left = width(start) <= max(_MAX_FIRST * room, room - longest_link - least_reason)
    free = room - (width(start) if is_left else 10)
    for_reason = min(longest_reason, max(least_reason - _GAP, free - longest_link - _GAP))
    for_formula = free - for_reason - _GAP
    rows = []
    if not is_left:
        first, *rest = broken(start, for_formula + 10)
        rows = [f"& {first}", *[f"& {continued(line)}" for line in rest]]
    for place, (link, reason) in enumerate(links):
        first, *rest = broken(link, for_formula)
        lines = [("" if is_left else r"\quad ") + first, *map(continued, rest)]
        remarks = _wrapped(reason, for_reason)
        for row in range(max(len(lines), len(remarks))):
            left = f"{start} " if is_left and place == row == 0 else ""
            remark = f" && {beside(remarks[row])}" if row < len(remarks) else ""
            rows.append(f"{left}&{lines[row] if row < len(lines) else ''}{remark}")
    return rows


def _width(words: Sequence[Word]) -> float:
    return sum(word.width + 3.3 for word in words)


def _wrapped(words: Sequence[Word], room: float) -> list[str]:
    lines: list[list[Word]] = []
    for word in words:
        if not lines or _width([*lines[-1], word]) > room + 1:
            lines.append([])
        lines[-1].append(word)
    return [" ".join(word.markup for word in line) for line in lines]
