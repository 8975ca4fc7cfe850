"""What is said of one entry, and its layout in the terminal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..proof.report import one_line
from .output import plain

MARGIN = 9  # columns, for the longest status and a space


class Row(NamedTuple):
    label: str  # its status, or "erratum" for one that is refuted as expected
    text: str  # for standard output
    complaint: str = ""  # for standard error


def laid_out(label: str, heading: str, details: Iterable[str] = ()) -> str:
    return plain("\n".join([f"{label:{MARGIN}}{heading}", *[" " * MARGIN + line for line in details]]))


def named(id: str, title: str) -> str:
    return one_line(f"{id}: {title}" if title else id)
