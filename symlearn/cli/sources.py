"""Find the entries that the paths of a command line hold."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ..kernel.errors import InputError
from ..proof.claim_file import read_claim_file
from ..proof.declared import Declared
from ..proof.files import missing, read_text
from ..proof.place import Place
from ..proof.proof_file import ProofFiles
from ..proof.theorems import Unreadable

Entry = Declared | Unreadable
_KINDS = "proof files (.py) and claim files (.jsonl)"
_SIGNS_OF_PROOFS = re.compile(r"\b(?:theorem|erratum)\s*\(|\b(?:from|import)\s+symlearn\b")
_NEVER_ENTERED = ("__pycache__", "node_modules", "site-packages", "__MACOSX")


def collect(paths: Iterable[Path]) -> list[Entry]:
    """Each entry once, in the order of the files. A path that holds none gives an error in their place."""
    collector = _Collector()
    return [entry for path in paths for entry in collector.entries(path)]


class _Collector:
    def __init__(self) -> None:
        self.readers: dict[str, Callable[[Path], Iterator[Entry]]] = {
            ".py": ProofFiles().read,
            ".jsonl": read_claim_file,
            ".ndjson": read_claim_file,
        }
        self.read: dict[Path, list[Entry]] = {}
        self.seen: set[Entry] = set()
        self.first_places: dict[tuple[str, str], Place] = {}  # by file and id

    def entries(self, path: Path) -> Iterator[Entry]:
        files = self._files_in(path) if os.path.isdir(path) else [path]
        found = [entry for file in files for entry in self._read(file)]
        if not found:
            yield Unreadable(str(path), Place(str(path)), _nothing_in(path))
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
            elif path.suffix.lower() in self.readers and (path.suffix.lower() != ".py" or _may_hold_proofs(path)):
                yield path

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
