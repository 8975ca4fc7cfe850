"""What methods record of their steps, and the sentences that explanation.py treats in a way of their own."""

from __future__ import annotations

from typing import NamedTuple

from .outcome import Move

CASE = "Case {}."
SLOPE = "The sign of its derivative:"
NORMAL_FORM = ""  # only the new form is shown, and only where it helps
ON_NORMAL_FORM = ("The difference", "This polynomial", "Factor")  # a sentence that begins so needs it to be shown


class Note(NamedTuple):
    move: Move
    heading: bool  # the steps that this one rests on stand one level deeper


def blanks(count: int) -> str:
    """Places in a sentence for so many terms."""
    return " and ".join(["{}"] * count)
