"""One relation of a display, with all that is needed to decide it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...kernel.terms import Term
from ...proof.place import Place

if TYPE_CHECKING:
    from .context import Symbol
    from .library import LibraryEntry
    from .verdicts import Verdict


@dataclass(eq=False)
class Step:
    place: Place  # of its sign
    written: str  # in LaTeX, with the macros expanded
    id: str = ""
    goal: Term | None = None  # None if it is skipped or cannot be read
    given: tuple[Term, ...] = ()  # the hypotheses of its own display
    assumed: tuple[Term, ...] = ()  # those of its section, of which it takes the ones that bear on it
    symbols: dict[str, Symbol] = field(default_factory=dict)
    source: str = ""  # what `by` names
    skipped: str = ""  # why it states nothing to decide
    problem: str = ""  # why it cannot be read
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # hypotheses that could not be read, so that a counterexample may be none
    likely: tuple[Term, ...] = ()  # what the author may take for granted: no proof uses it, and no point may break it
    is_marked: bool = True  # by a directive; the others only give advice
    is_checked: bool = True  # or else it is only used by others
    uses: tuple[Step, ...] = ()
    cited_before: tuple[Step, ...] = ()  # the `by` steps above it in its display
    theorems: tuple[LibraryEntry, ...] = ()
    termwise: Callable[[], Step | None] | None = None  # its second reading, if it sums over something like a_i
    verdict: Verdict | None = None
    lock: threading.Lock = field(default_factory=threading.Lock, init=False)
    title = ""

    def __repr__(self) -> str:
        return f"<step {self.id}>"
