"""Read a `.jsonl` claim file. A broken line costs that line alone."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError
from .files import read_text
from .theorems import Place, Theorem, Unreadable

_FIELDS = ("id", "goal", "given", "integers")
_MEANT = dict.fromkeys(("hypotheses", "hypothesis", "assume", "assumptions"), "given") | {"ints": "integers"}
# Blank lines, comments, code fences, and the brackets and commas of a file that was saved as one JSON list.
_BETWEEN = re.compile(r"(?:[\s\ufeff\u200b\x1e,]+|(?:#|//|```).*|\[(?=\s*\{)|\](?=\s*\Z))*+")
# The rest of a broken line and, if the object was spread over lines, its other lines.
_BROKEN = re.compile(r'.*(?:\n[ \t]+["\]].*)*(?:\n[ \t]*\},?[ \t]*$)?', re.MULTILINE)


def read_claim_file(path: Path) -> Iterator[Theorem | Unreadable]:
    text = read_text(path)
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)
    position, counted, line = 0, 0, 1
    while (position := _skip(_BETWEEN, text, position)) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        place = Place(str(path), line)
        try:
            data, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError, InputError) as error:
            position = _skip(_BROKEN, text, position)
            yield Unreadable(f"{path.name}:{line}", place, _problem(error, position))
            continue
        if not isinstance(data, dict):
            position = _skip(_BROKEN, text, position)
        yield _entry(data, f"{path.name}:{line}", place)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if fields.setdefault(name, value) != value:
            raise InputError(f'the field "{name}" stands twice')
    return fields


def _problem(error: Exception, end: int) -> str:
    if isinstance(error, InputError):
        return str(error)
    if not isinstance(error, json.JSONDecodeError):
        return "this line is not valid JSON: it is nested too deeply, or holds too long a number"
    if error.pos >= end:
        return "this line is not valid JSON: it ends before its closing quote or bracket"
    if re.search(r",\s*[]}]", error.doc[max(0, error.pos - 80) : error.pos + 1]) or error.doc[error.pos] == ",":
        return f"this line is not valid JSON: it has a comma too many, near column {error.colno}"
    advice = "; JSON takes straight double quotes" if error.doc[error.pos] in "'“”‘’" else ""
    return f"this line is not valid JSON at column {error.colno}: {error.msg.removesuffix(' at').lower()}{advice}"


def _entry(data: object, fallback_id: str, place: Place) -> Theorem | Unreadable:
    if not isinstance(data, dict):
        return Unreadable(fallback_id, place, 'a claim is a JSON object, such as {"id": "a", "goal": "x**2 >= 0"}')
    has_id = type(data.get("id")) in (str, int) and str(data["id"]).strip()
    name = str(data["id"]) if has_id else fallback_id
    try:
        _refuse_misspelt_fields(data)
        if not has_id:
            raise InputError('a claim needs an "id", as text')
        if not isinstance(data.get("goal"), str):
            raise InputError('a claim needs a "goal", as text')
        arguments: dict[str, Any] = {"goal": data["goal"], **{key: _texts(data, key) for key in ("given", "integers")}}
        if functions := data.get("functions"):
            if not isinstance(functions, dict) or not all(isinstance(sorts, str) for sorts in functions.values()):
                raise InputError('"functions" must give each name its sorts, as in {"k": "real -> real"}')
            arguments["functions"] = functions
    except InputError as error:
        return Unreadable(name, place, str(error))
    source = data.get("source")
    return Theorem(name, place, arguments, source=source if isinstance(source, str) else "")


def _refuse_misspelt_fields(data: dict[str, Any]) -> None:
    """Other fields are ignored, so "givens" would silently change the claim."""
    absent = [name for name in _FIELDS if name not in data]
    for name in data:
        if name not in _FIELDS:
            plain = name.strip().lower()
            if close := get_close_matches(_MEANT.get(plain, plain), absent, n=1, cutoff=0.75):
                raise InputError(f'unknown field "{name}"; did you mean "{close[0]}"?')


def _texts(data: dict[str, Any], name: str) -> list[str]:
    value = data.get(name)
    texts = [] if value in (None, "") else [value] if isinstance(value, str) else value
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise InputError(f'"{name}" must be a list of texts')
    return texts
