"""Give each id a file of its own inside one folder, on any system."""

from __future__ import annotations

from pathlib import Path

from ..kernel.errors import InputError
from ..proof.files import SafeNames, read_text, write_text


class CertificateFolder:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {folder} for certificates: {error.strerror}") from None
        self._folder = folder
        self._names = SafeNames()

    def reserve(self, id: str) -> Path:
        return self._folder / f"{self._names.of(id)}.json"


def store(path: Path, certificate: str) -> None:
    """The name came from an id, not from the user, so only a certificate may be replaced."""
    if path.is_symlink() or (path.exists() and not _is_replaceable(read_text(path))):
        raise InputError(f"the claim is proved, but {path} is not a certificate, so it was not replaced")
    write_text(path, certificate + "\n")


def _is_replaceable(text: str) -> bool:
    return not text or ('"format"' in text and '"claim"' in text)
