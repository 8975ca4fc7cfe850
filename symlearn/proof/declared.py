"""Entries of a proof file that need no search: exact checks, prose, proofs built from rules, and imported ones."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from ..kernel.errors import InputError
from .language.citations import Cited
from .language.stated import Stated, read_statement
from .place import Place, declare, shown
from .proving import DEFAULT_TIMEOUT
from .result import Result
from .theorems import Theorem

__all__ = ["Argued", "Constructed", "Declared", "Instance", "Report", "argued", "checked", "declare", "include"]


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
    text: str = ""  # the statement in words
    subject: object = None  # what it computes with, if export can show that
    original: Instance | None = None  # that `include` made it of

    @cached_property
    def report(self) -> Report:
        return self.run()


@dataclass(frozen=True, eq=False)
class Argued:
    """An argument in prose, which nothing checks."""

    id: str
    place: Place
    text: str
    title: str = ""
    source: str = ""
    original: Argued | None = None


class Constructed(Theorem):
    """A theorem whose proof is built when it is first asked for. The kernel has replayed it by then."""

    def __init__(self, id: str, place: Place, build: Callable[[], Result], title: str = "", source: str = "") -> None:
        super().__init__(id, place, {}, title, source)
        self._build = build

    @cached_property
    def stated(self) -> Stated:
        claim = self.prove().claim
        return read_statement(claim.goal, claim.given, claim.integers, claim.functions)

    def _decide(self, timeout: float) -> Result:
        return self._build()


class Renamed(Theorem):
    """Another theorem, under an id, title or source of its own."""

    def __init__(self, original: Theorem, id: str, place: Place, title: str, source: str) -> None:
        super().__init__(id, place, {}, title, source, original.is_erratum)
        self.original = original

    @cached_property
    def stated(self) -> Stated:
        return self.original.stated

    def prove(self, timeout: float = DEFAULT_TIMEOUT) -> Result:
        return self.original.prove(timeout)


Declared = Theorem | Cited | Instance | Argued


def checked(
    id: str, *, title: str = "", source: str = "", text: str = ""
) -> Callable[[Callable[[], object]], Instance]:
    """Decorate a function that tests exact instances with `assert`, and returns a sentence on what it tested."""
    if not isinstance(id, str) or not id.strip():
        raise InputError('a check starts with its id, as in @checked("example-1")')

    def decorate(test: Callable[[], object]) -> Instance:
        return declare(id, lambda id, place: Instance(id, place, lambda: _tested(test), title, source, text))

    return decorate


def _tested(test: Callable[[], object]) -> Report:
    if not __debug__:
        return Report("unknown", ("Python runs with -O, which removes each assert, so nothing would be tested.",))
    try:
        outcome = test()
    except AssertionError as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = shown(Place(frame.filename, frame.lineno))
        return Report("mismatch", (f"{place}: {frame.line}", *str(error).splitlines()))
    if outcome is None or outcome is True or isinstance(outcome, str):
        return Report("checked", tuple(outcome.splitlines()) if isinstance(outcome, str) else ())
    if outcome is False:
        return Report("mismatch", ("The check returned False.",))
    raise InputError(f"a check uses assert, and returns a sentence or nothing; this one returned {outcome!r:.80}")


def argued(id: str, text: str, *, title: str = "", source: str = "") -> Argued:
    """Declare an argument in prose. No proof can use it."""
    if not isinstance(text, str) or not text.strip():
        raise InputError('an argument needs its text, as in argued("remark-1", "Take a constant function. ...")')
    return declare(id, lambda id, place: Argued(id, place, text, str(title), str(source)))


def include(entry: Declared, id: str = "", *, title: str = "", source: str = "") -> Declared:
    """List an entry of another file at this place of this one, under its own id or a new one."""
    if not isinstance(entry, Declared):
        raise InputError(f"include takes a theorem, a citation, a check or an argument, not a {type(entry).__name__}")
    if isinstance(entry, Cited) and id not in ("", entry.id):
        raise InputError(f"the citation {entry.id} keeps its id, since other theorems rest on it by that name")

    def listed(name: str, place: Place) -> Declared:
        if not (id or title or source):
            return entry
        if isinstance(entry, Theorem):
            return Renamed(entry, name, place, title or entry.title, source or entry.source)
        changes: dict[str, Any] = {"original": entry}
        return replace(
            entry, **changes, id=name, place=place, title=title or entry.title, source=source or entry.source
        )

    return declare(id or entry.id, listed)
