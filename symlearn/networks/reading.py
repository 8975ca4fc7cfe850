"""Read the layout of a network from what names it on a command line: widths, a JSON file or an ONNX file."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from ..kernel.errors import InputError, TooLarge
from ..kernel.tokens import printable
from .architecture import Architecture
from .graph_file import read_graph_file
from .layout import Layout
from .onnx_file import read_onnx_file

_SEPARATOR = re.compile(r"\s*(?:[,;x×]|->|→|(?<=[0-9])-(?=[0-9]))\s*|\s+")
_WIDTHS = re.compile(r"[-+.\s,;x×>→_]*[0-9][-+.0-9\s,;x×>→_]*")


def read_layout(network: str | Path) -> Layout:
    if isinstance(network, str) and not os.path.exists(network):
        text = unicodedata.normalize("NFKC", network).strip().strip("[]()").strip().rstrip(",")
        if not text or _WIDTHS.fullmatch(text) or ("," in text and not re.search(r"[./\\]", text)):
            return Layout.of(Architecture.layered([_width(part) for part in _SEPARATOR.split(text)]))  # type: ignore[misc]
    path = Path(network)
    try:
        return read_onnx_file(path) if _is_onnx(path) else read_graph_file(path)
    except (InputError, TooLarge) as error:
        raise type(error)(f"{printable(str(path))}: {error}") from None


def _width(text: str) -> int | str:
    """What is no number stays text, for the message that refuses it."""
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,1000}(_[0-9]{3}){0,99}", text) else text or "nothing"


def _is_onnx(path: Path) -> bool:
    """By its name, or by the field with which protobuf starts a model."""
    if path.suffix.lower() in (".onnx", ".json"):
        return path.suffix.lower() == ".onnx"
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(1) in (b"\x08", b"\x80", b"\x89", b"P")
    return False
