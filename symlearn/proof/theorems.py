"""Named claims, as proof files declare them. Declaring one costs nothing: it is read and proved on demand."""

from __future__ import annotations

import inspect
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from types import FrameType
from typing import Any

from ..kernel.errors import InputError
from .proving import DEFAULT_TIMEOUT, Provable, checked_timeout, prove
from .result import Result
from .statement import Formula

DECLARED = "__theorems__"  # the global in which a module collects what it declares, named or not
_OPTIONS = [name for name in inspect.signature(prove).parameters if name != "timeout"]


@dataclass(frozen=True)
class Place:
    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Unreadable:
    """An entry of a file, or a whole file, that holds no claim where one should be."""

    id: str
    place: Place
    reason: str


class Theorem(Provable):
    def __init__(
        self,
        id: str,
        place: Place,
        arguments: Mapping[str, Any],
        title: str = "",
        source: str = "",
        is_erratum: bool = False,
    ) -> None:
        self.id, self.title, self.source = id, title, source
        self.place, self.is_erratum = place, is_erratum
        self._arguments = arguments  # of `prove`
        self._lock = threading.Lock()
        self._result: Result | None = None
        self._time_given = 0.0

    def prove(self, timeout: float = DEFAULT_TIMEOUT) -> Result:
        """The result is kept. An unknown one is tried again when more time is given."""
        timeout = checked_timeout(timeout)
        with self._lock:  # a theorem can use only earlier ones, so no two wait for each other
            if self._result is None or (self._result.status == "unknown" and timeout > self._time_given):
                try:
                    self._result, self._time_given = prove(**self._arguments, timeout=timeout), timeout
                except BadTheorem:
                    raise
                except InputError as error:
                    raise BadTheorem(self, str(error)) from None
            return self._result

    def __bool__(self) -> bool:
        raise InputError(f"the theorem {self.id} is only stated so far; ask for its result with .prove()")

    def __repr__(self) -> str:
        return f"<{'erratum' if self.is_erratum else 'theorem'} {self.id}>"


class BadTheorem(InputError):
    """A theorem's statement or hints cannot be read."""

    def __init__(self, theorem: Theorem, reason: str) -> None:
        super().__init__(f"{theorem.place}: {theorem.id}: {reason}")
        self.theorem, self.reason = theorem, reason


def theorem(
    id: str,
    goal: Formula,
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    *,
    title: str = "",
    source: str = "",
    **options: Any,
) -> Theorem:
    """Declare a claim that `symlearn check` is to prove. The options are those of `prove`, but for the timeout."""
    return _declare(id, {"goal": goal, "given": given, "integers": integers, **options}, title, source, False)


def erratum(
    id: str,
    goal: Formula,
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    *,
    title: str = "",
    source: str = "",
    **options: Any,
) -> Theorem:
    """Declare a false claim, as it was printed, that `symlearn check` is to refute."""
    return _declare(id, {"goal": goal, "given": given, "integers": integers, **options}, title, source, True)


def _declare(id: object, arguments: dict[str, Any], title: str, source: str, is_erratum: bool) -> Theorem:
    if not isinstance(id, str) or not id.strip():
        raise InputError('a theorem starts with its id, as in theorem("lemma-1", goal)')
    for name in arguments:
        if name not in _OPTIONS:
            close = get_close_matches(name, [*_OPTIONS, "title", "source"], n=1)
            raise InputError(f"a theorem has no option {name!r}" + (f"; did you mean {close[0]}?" if close else ""))
    caller = sys._getframe(2)
    place = Place(caller.f_code.co_filename, caller.f_lineno)
    kept = {name: _snapshot(value) for name, value in arguments.items()}
    declared = Theorem(id, place, kept, str(title), str(source), is_erratum)
    frame: FrameType | None = caller
    while frame is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame is not None:
        frame.f_globals.setdefault(DECLARED, []).append(declared)
    return declared


def _snapshot(value: Any) -> Any:
    """The statement is what it was when declared, even if the file goes on to change a list."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, list | tuple | Iterator):
        return [_snapshot(item) for item in value]
    return frozenset(value) if isinstance(value, set) else value
