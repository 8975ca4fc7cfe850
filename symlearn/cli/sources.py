"""Find the entries that the paths of a command line hold."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..kernel.errors import InputError
from ..notes.reading.step import Step
from ..proof.claim_file import read_claim_file
from ..proof.declared import Declared
from ..proof.files import missing, read_text
from ..proof.place import Place
from ..proof.proof_file import ProofFiles
from ..proof.theorems import Unreadable
from .note_files import SUFFIXES, NoteFiles

Entry = Declared | Step | Unreadable
_KINDS = "proof files (.py), claim files (.jsonl) and notes (.tex, .md)"
_SIGNS_OF_PROOFS = re.compile(r"\b(?:theorem|erratum)\s*\(|\b(?:from|import)\s+symlearn\b")
_NEVER_ENTERED = ("__pycache__", "node_modules", "site-packages", "__MACOSX")


def collect(paths: Sequence[Path], every_display: bool = False) -> list[Entry]:
    """Each entry once, in the order of the files. A path that holds none gives an error in their place."""
    collector = Collector(paths, every_display)
    return [entry for path in paths for entry in collector.entries(path)]


class Collector:
    def __init__(self, paths: Sequence[Path], every_display: bool = False) -> None:
        self.notes = NoteFiles(every_display)
        self.readers: dict[str, Callable[[Path], Iterator[Entry]]] = {
            ".py": ProofFiles().read,
            ".jsonl": read_claim_file,
            ".ndjson": read_claim_file,
            **dict.fromkeys(SUFFIXES, self.notes.read),
        }
        self.read: dict[Path, list[Entry]] = {}
        self.seen: set[Entry] = set()
        self.first_places: dict[tuple[str, str], Place] = {}  # by file and id
        self.notes.survey(file for path in paths for file in self.files(path))

    def files(self, path: Path) -> list[Path]:
        return list(self._files_in(path)) if os.path.isdir(path) else [path]

    def entries(self, path: Path, may_be_empty: bool = False) -> Iterator[Entry]:
        found = [entry for file in self.files(path) for entry in self._read(file)]
        if not found and not may_be_empty and path.resolve() not in self.notes.included:
            is_notes = path.suffix.lower() in SUFFIXES and not path.is_dir()
            reason = self.notes.nothing_in(path) if is_notes else _nothing_in(path)
            yield Unreadable(str(path), Place(str(path)), reason)
        for entry in found:
            if entry not in self.seen:
                self.seen.add(entry)
                yield self._unless_repeated(entry)

    def _unless_repeated(self, entry: Entry) -> Entry:
        if isinstance(entry, Unreadable):
            return entry
        first = self.first_places.setdefault((entry.place.file, entry.id), entry.place)
        if first is entry.place:
            return entry
        return Unreadable(entry.id, entry.place, f"the id {entry.id!r} is already used at line {first.line}")

    def _files_in(self, folder: Path) -> Iterator[Path]:
        try:
            paths = sorted(folder.iterdir(), key=_natural_order)
        except OSError:
            yield folder  # reading it gives the error
            return
        for path in paths:
            if path.name.startswith(".") or path.name in _NEVER_ENTERED:
                continue
            if os.path.isdir(path):
                if not path.is_symlink() and not os.path.exists(path / "pyvenv.cfg"):
                    yield from self._files_in(path)
            elif self.is_meant(path):
                yield path

    def is_meant(self, file: Path) -> bool:
        """Whether a file that was found in a folder is one to check."""
        suffix = file.suffix.lower()
        if suffix in SUFFIXES:
            return self.notes.is_meant(file)
        return suffix in self.readers and (suffix != ".py" or _may_hold_proofs(file))

    def _read(self, file: Path) -> list[Entry]:
        key = Path(os.path.realpath(file))
        if key not in self.read:
            try:
                self.read[key] = list(self._reader(file)(file))
            except InputError as error:
                self.read[key] = [Unreadable(str(file), Place(str(file)), str(error))]
        return self.read[key]

    def _reader(self, file: Path) -> Callable[[Path], Iterator[Entry]]:
        if not os.path.exists(file):
            raise missing(file)
        if os.path.isdir(file):
            raise InputError("this folder cannot be listed")
        if file.suffix.lower() not in self.readers:
            advice = "; to replay a certificate, use symlearn verify" if file.suffix.lower() == ".json" else ""
            raise InputError(f"check reads {_KINDS}{advice}")
        return self.readers[file.suffix.lower()]


def _natural_order(path: Path) -> list[str]:
    """chapter2 comes before chapter10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"([0-9]+)", path.name)]


def _may_hold_proofs(path: Path) -> bool:
    """A folder's other scripts are not run."""
    try:
        return bool(_SIGNS_OF_PROOFS.search(read_text(path)))
    except InputError:
        return True  # reading it gives the error


def _nothing_in(path: Path) -> str:
    if path.is_dir():
        return f"this folder holds nothing to check; check reads {_KINDS}"
    if path.suffix.lower() == ".py":
        return 'this file declares no theorem; write one as symlearn.theorem("id", goal, given=[...])'
    return "this file holds no claim"
