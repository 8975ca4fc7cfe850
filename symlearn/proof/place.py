"""Where an entry or a step stands, and how a proof file collects its entries."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from ..kernel.errors import InputError

DECLARED = "__theorems__"  # the global in which a module collects what it declares, named or not
Entry = TypeVar("Entry")
_ENTRIES: WeakValueDictionary[tuple[Path, int, str], Any] = WeakValueDictionary()
_STARTED = time.time()
PACKAGE = Path(__file__).resolve().parents[1]
_MACHINERY = (*[str(Path(__file__).parents[1] / name / "_")[:-1] for name in ("proof", "search", "kernel")], "<frozen")


@dataclass(frozen=True)
class Place:
    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class PlacedError(InputError):
    """A line of a proof cannot be read."""

    def __init__(self, place: Place, reason: str) -> None:
        super().__init__(f"{shown(place)}: {reason}")
        self.place, self.reason = place, reason


def shown(place: Place) -> Place:
    """The place, from the current folder if it lies within."""
    with contextlib.suppress(ValueError):
        return Place(str(Path(place.file).relative_to(Path.cwd())), place.line)
    return place


def is_users(file: str) -> bool:
    return not file.startswith(_MACHINERY) and file != contextlib.__file__


def user_place() -> Place:
    """The line of the proof that is running."""
    frame = sys._getframe(1)
    while frame.f_back is not None and not is_users(frame.f_code.co_filename):
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno)


def declare(id: object, make: Callable[[str, Place], Entry]) -> Entry:
    """Add an entry to the proof file that called this function's caller."""
    if not isinstance(id, str) or not id.strip():
        raise InputError('an entry starts with its id, as in theorem("lemma-1", goal)')
    caller = sys._getframe(2)
    place = Place(caller.f_code.co_filename, caller.f_lineno)
    entry = make(id, place)
    if getattr(entry, "place", None) == place:
        file = Path(place.file).resolve()
        _ENTRIES[file, _contents(file), id] = entry
    frame: FrameType | None = caller
    while frame is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame is not None:
        frame.f_globals.setdefault(DECLARED, []).append(entry)
    return entry


def declared(file: Path, id: str) -> Any:
    """The entry that the file, as it is now, has declared with this id. Raises KeyError."""
    return _ENTRIES[file, _contents(file), id]


def _contents(file: Path) -> int:
    try:
        return hash(file.read_bytes())
    except (OSError, ValueError):  # a cell of a notebook, for one
        return 0


def is_unchanged(file: Path) -> bool:
    """Whether the file is surely still what was run."""
    return file.stat().st_mtime < _STARTED


def snapshot(value: Any) -> Any:
    """A statement is what it was when declared, even if the file goes on to change a list."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, list | tuple | Iterator):
        return [snapshot(item) for item in value]
    return frozenset(value) if isinstance(value, set) else value
