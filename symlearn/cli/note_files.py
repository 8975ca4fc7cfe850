"""The notes among the files of one run. A file that another reads in is checked there, with its macros."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..kernel.errors import InputError
from ..proof.theorems import Unreadable

if TYPE_CHECKING:
    from ..notes.reading.document import Notes
    from ..notes.reading.step import Step

SUFFIXES = (".tex", ".ltx", ".latex", ".md", ".markdown", ".qmd", ".rmd")


class NoteFiles:
    def __init__(self, everything: bool) -> None:
        self.everything = everything
        self._notes: dict[Path, Notes] = {}
        self.included: set[Path] = set()

    def _read(self, file: Path) -> Notes:
        from ..notes.reading.document import read_notes

        if file.resolve() not in self._notes:
            self._notes[file.resolve()] = read_notes(file, self.everything)
        return self._notes[file.resolve()]

    def survey(self, files: Iterable[Path]) -> None:
        """Of files that read each other in a cycle, the first is kept, to report it."""
        for file in files:
            if file.suffix.lower() in SUFFIXES and file.resolve() not in self.included:
                with suppress(InputError):  # reading it again gives the error
                    self.included |= self._read(file).included

    def read(self, file: Path) -> Iterator[Step | Unreadable]:
        if file.resolve() not in self.included:
            yield from self._read(file).entries

    def is_meant(self, file: Path) -> bool:
        """In a folder, notes with no directive are passed over, whatever else is wrong with them."""
        try:
            return self.everything or self._read(file).has_directive
        except InputError:
            return True

    def nothing_in(self, file: Path) -> str:
        if not self._read(file).displays:
            return "these notes hold no displayed formula"
        directive = "% symlearn: check" if file.suffix.lower() in SUFFIXES[:3] else "<!-- symlearn: check -->"
        return f"no display of these notes is marked; write '{directive}' before one, or try them all with --all"
