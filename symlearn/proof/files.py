"""Read text files as people save them, and write files whole or not at all."""

from __future__ import annotations

import codecs
import os
import re
import threading
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import count
from pathlib import Path

from ..kernel.errors import InputError

_MAX_NAME_BYTES = 200
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_MARKS = {  # UTF-32's marks start with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except FileNotFoundError:
        raise missing(path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def missing(path: Path) -> InputError:
    try:
        close = get_close_matches(path.name, os.listdir(path.parent), n=1)
    except OSError:
        close = []
    return InputError("no such file or folder" + (f"; did you mean {path.parent / close[0]}?" if close else ""))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and data[:2].count(0) == 1:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8-sig":
            raise InputError(f"it starts as {encoding.upper()} text, but is cut or damaged") from None
        text = "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    return re.sub(r"\r*\n|\r", "\n", text).rstrip("\x00\x1a")


def _decode_line(line: bytes) -> str:
    """One line in an old encoding must not garble the others."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def write_text(path: Path, text: str) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_text(text, encoding="utf-8")
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".symlearn-{os.getpid()}-{threading.get_ident()}.part")
        try:
            partial.write_text(text, encoding="utf-8")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


class SafeNames:
    """Gives each id a file name of its own inside one folder, on any system."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)

    def of(self, id: str) -> str:
        """The id, with _ for each unsafe character, and -2, -3... if an earlier id took that name."""
        stem = re.sub(r"[^\w.+=-]|^[.-]", "_", unicodedata.normalize("NFC", id))
        stem = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
        if _WINDOWS_DEVICE.fullmatch(stem):
            stem = f"_{stem}"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name
