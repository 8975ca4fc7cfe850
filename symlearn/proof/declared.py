"""Entries of a proof file that need no search: an exact check of one instance, and a proof built from kernel rules."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Literal, TypeVar

from ..kernel.errors import InputError
from .proving import DEFAULT_TIMEOUT
from .result import Result
from .theorems import DECLARED, Place, Theorem

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Report:
    status: Literal["checked", "mismatch", "unknown"]
    lines: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Instance:
    """Something that is computed exactly on finite data. It is never called proved."""

    id: str
    place: Place
    run: Callable[[], Report]
    title: str = ""
    source: str = ""


class Constructed(Theorem):
    """A theorem whose proof is built when it is first asked for. The kernel has replayed it by then."""

    def __init__(self, id: str, place: Place, build: Callable[[], Result], title: str = "", source: str = "") -> None:
        super().__init__(id, place, {}, title, source)
        self._build = build

    def prove(self, timeout: float = DEFAULT_TIMEOUT) -> Result:
        with self._lock:
            if self._result is None:
                self._result = self._build()
            return self._result


def declare(id: object, make: Callable[[str, Place], Entry]) -> Entry:
    """Add an entry to the proof file that called this function's caller."""
    if not isinstance(id, str) or not id.strip():
        raise InputError('an entry starts with its id, such as "example-1"')
    caller = sys._getframe(2)
    entry = make(id, Place(caller.f_code.co_filename, caller.f_lineno))
    frame: FrameType | None = caller
    while frame is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame is not None:
        frame.f_globals.setdefault(DECLARED, []).append(entry)
    return entry
