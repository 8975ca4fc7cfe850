"""Read JSON as people write it by hand: with comments, trailing commas and bare fractions. Numbers stay exact."""

from __future__ import annotations

import json
import re
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ..kernel.errors import InputError
from ..kernel.tokens import printable
from ..proof.files import read_text

_MAX_INT_DIGITS = 640  # Python may be set to convert no more. A longer number is passed on as text
_BY_HAND = re.compile(
    r'(?P<text>"(?:[^"\\\n]|\\.)*"?)'
    r"|(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z)|^[ \t]*(?:```|#).*)"
    r"|(?<![^\s\[,:])(?P<fraction>-?[0-9]+(?:\.[0-9]+)?[ ]*/[ ]*[0-9]+(?:\.[0-9]+)?)"
    r"|(?P<comma>,(?=\s*[\]}]))",
    re.MULTILINE,
)


def read_json(path: Path) -> dict[str, Any]:
    """One object, alone or in a list. Its decimals stay exact, and it may be written by hand."""
    text = _BY_HAND.sub(_as_json, _BY_HAND.sub(_without_comment, read_text(path)))
    if not text.strip():
        raise InputError("the file is empty")
    try:
        data = json.loads(text, parse_float=_decimal, parse_int=_integer, parse_constant=str, object_pairs_hook=_table)
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1][max(0, error.colno - 30) : error.colno + 30].strip()
        near = f", near {printable(line)}" if line else ""
        raise InputError(
            f"line {error.lineno}, column {error.colno}: this is not valid JSON: {error.msg}{near}"
        ) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    data = data[0] if isinstance(data, list) and len(data) == 1 else data
    if not isinstance(data, dict):
        raise InputError("the file must hold one JSON object, in braces")
    return data


def _decimal(text: str) -> Decimal:
    try:
        return Decimal(text)
    except InvalidOperation:
        raise InputError(f"the exponent of {text[:60]} is too large") from None


def _integer(text: str) -> int | str:
    return int(text) if len(text) <= _MAX_INT_DIGITS else text


def _without_comment(match: re.Match[str]) -> str:
    """Blanks take its place, so that an error is still reported at its own line."""
    return re.sub(".", " ", match[0]) if match["comment"] else match[0]


def _as_json(match: re.Match[str]) -> str:
    """A bare 1/3 gets its quotes, and a comma before a closing bracket goes."""
    return f'"{match[0]}"' if match["fraction"] else " " if match["comma"] else match[0]


def _composed(value: Any) -> Any:
    """An accented letter has two spellings in Unicode, and both name the same node."""
    if isinstance(value, list):
        return list(map(_composed, value))
    return normalize("NFC", value) if isinstance(value, str) else value


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for name, value in pairs:
        name, value = _composed(name), _composed(value)
        if table.setdefault(name, value) != value:
            raise InputError(f'"{printable(name)}" is given twice, with different values')
    return table
