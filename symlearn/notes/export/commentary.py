"""What a proof file says in words: its docstring, and the comments that explain its symbols."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...kernel.errors import InputError
from ...proof.files import read_text

_MAX_HEADING = 85  # characters


@dataclass(frozen=True)
class Commentary:
    heading: str
    introduction: list[str]  # paragraphs
    comments: dict[int, str]  # those that start at the margin, by their first line


def commentary(file: str) -> Commentary:
    path, paragraphs, comments = Path(file), list[str](), dict[int, str]()
    if path.suffix.lower() == ".py":
        with suppress(InputError, SyntaxError, ValueError, tokenize.TokenError):
            code = read_text(path)
            paragraphs = [
                " ".join(part.split()) for part in re.split(r"\n\s*\n", ast.get_docstring(ast.parse(code)) or "")
            ]
            comments = _comments(code)
    first, *rest = list(filter(None, paragraphs)) or [""]
    heading = _heading(first) or re.sub(r"[_\s]+", " ", path.stem).strip() or path.stem
    if ": " in heading and first.rstrip(".").endswith(topic := heading[heading.index(": ") :]):
        first = first.rstrip(".").removesuffix(topic) + "."  # what is left is the credit
        first = "" if heading.startswith(first[:-1]) else first
    return Commentary(
        heading[0].upper() + heading[1:], [first] * (first.rstrip(".") not in ("", heading)) + rest, comments
    )


def _heading(paragraph: str) -> str:
    """The first sentence if it is short. "Chapter 3 of *Some book*: its topic" gives "Chapter 3: its topic"."""
    if numbered := re.match(r"[^.]*?(\w+ [\d.]*\d)\b.*\*: ([^:]*?)\.?$", re.split(r"(?<=[a-z]{3})\. ", paragraph)[0]):
        return f"{numbered[1]}: {numbered[2]}"
    sentence = re.split(r"\. ", paragraph)[0].rstrip(".")
    return next(
        (text for text in (sentence, *re.split(": |, (?:and|as|by|with) ", sentence)[:1]) if len(text) <= _MAX_HEADING),
        "",
    )


def _comments(code: str) -> dict[int, str]:
    blocks: dict[int, str] = {}
    start = last = -1
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT and token.start[1] == 0:
            start = start if token.start[0] == last + 1 else token.start[0]
            blocks[start] = f"{blocks.get(start, '')} {token.string.lstrip('#').strip()}".strip()
            last = token.start[0]
    return blocks


def explains(text: str, symbols: Collection[str]) -> bool:
    """Whether it is a sentence about one of these functions, as "Within(f, g, r) says that..." is."""
    if not text.endswith(".") or re.search(r"\b(?:TODO|FIXME|XXX)\b", text):
        return False
    return any(name in symbols for name in re.findall(r"\b(\w+)\(", text))
