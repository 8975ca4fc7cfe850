"""Write a set of files. Each starts with a checksum, so that a file is replaced only if it is ours and unedited."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from ...kernel.errors import InputError
from ...proof.files import read_text, write_text

_STAMP = "Written by symlearn export, which will not replace it once it is edited. Checksum"
_STAMPED = re.compile(rf"(?:%|<!--) {_STAMP} ([0-9a-f]{{16}})(?: -->)?\n")
_MAX_NAMED = 5


def _checksum(text: str) -> str:
    """An editor or git may change line ends and the white space at the end."""
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:16]


def _stamped(name: str, text: str) -> str:
    stamp = f"{_STAMP} {_checksum(text)}"
    return f"<!-- {stamp} -->\n\n{text}\n" if name.endswith(".md") else f"% {stamp}\n{text}\n"


def _obstacle(path: Path) -> str:
    """Why this path must be left alone, if it must."""
    if not os.path.lexists(path):
        return ""
    if path.is_symlink() or not path.is_file():
        return "is not an ordinary file"
    try:
        text = read_text(path)
    except InputError:
        return "cannot be read"
    if not (stamp := _STAMPED.match(text)):
        return "was not written by symlearn export"
    return "" if stamp[1] == _checksum(text[stamp.end() :]) else "has been edited since it was exported"


def require_free(folder: Path, names: Collection[str]) -> None:
    if blocked := next(
        (path for path in (folder, *folder.parents) if os.path.lexists(path) and not path.is_dir()), None
    ):
        raise InputError(f"cannot write to {folder}: {blocked} is not a folder")
    found = [f"{folder / name} {obstacle}" for name in names if (obstacle := _obstacle(folder / name))]
    if found:
        said = "; ".join(found[:_MAX_NAMED]) + f"; and {len(found) - _MAX_NAMED} more" * (len(found) > _MAX_NAMED)
        raise InputError(f"{said}. Nothing was written: move {'them' if found[1:] else 'it'}, or choose another folder")


def write_all(folder: Path, files: Mapping[str, str]) -> None:
    """All or none, as far as other files are in the way. A file that would not change is not touched."""
    require_free(folder, files)
    for name, text in files.items():
        path, content = folder / name, _stamped(name, text)
        if not path.exists() or read_text(path) != content:
            write_text(path, content)


def left_over(folder: Path, names: Collection[str], suffix: str) -> list[Path]:
    """Earlier exports that this one did not renew. Some notes may still include them, so they are kept."""
    return sorted(path for path in folder.glob(f"*{suffix}") if path.name not in names and not _obstacle(path))
