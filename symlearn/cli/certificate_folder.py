"""Give each id a file of its own inside one folder, on any system."""

from __future__ import annotations

import re
import unicodedata
from itertools import count
from pathlib import Path

from ..kernel.errors import InputError
from ..proof.files import read_text, write_text

_MAX_NAME_BYTES = 200
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class CertificateFolder:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {folder} for certificates: {error.strerror}") from None
        self._folder = folder
        self._taken: set[str] = set()

    def reserve(self, id: str) -> Path:
        """`<id>.json`, with _ for each unsafe character, and -2, -3... if an earlier id took that name."""
        stem = re.sub(r"[^\w.+=-]|^[.-]", "_", unicodedata.normalize("NFC", id))
        stem = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
        if _WINDOWS_DEVICE.fullmatch(stem):
            stem = f"_{stem}"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return self._folder / f"{name}.json"


def store(path: Path, certificate: str) -> None:
    """The name came from an id, not from the user, so only a certificate may be replaced."""
    if path.is_symlink() or (path.exists() and not _is_replaceable(read_text(path))):
        raise InputError(f"the claim is proved, but {path} is not a certificate, so it was not replaced")
    write_text(path, certificate + "\n")


def _is_replaceable(text: str) -> bool:
    return not text or ('"format"' in text and '"claim"' in text)
