"""Give each sign, letter and environment of some mathematics one token, however it was typed."""

from __future__ import annotations

import unicodedata

from . import vocabulary as v
from .lexer import Token, joined, lex
from .stream import Stream


def with_environments(tokens: list[Token]) -> list[Token]:
    """\\begin and \\end, each as one token with its name."""
    stream, merged = Stream(tokens=tokens), []
    while token := stream.next():
        if token.text in (r"\begin", r"\end"):
            token = token._replace(text=f"{token.text}{{{joined(stream.argument(token)).rstrip('*')}}}")
        merged.append(token)
    return merged


def usual_spelling(token: Token) -> list[Token]:
    """\\le for \\leq, and ^{2} for the one character that looks so."""
    text = token.text
    if text in v.ALIASES:
        return [token._replace(text=v.ALIASES[text])]
    if text.isascii() or len(text) > 1:
        return [token]
    name, letter = unicodedata.name(text, "") + unicodedata.decomposition(text), unicodedata.normalize("NFKC", text)
    if name.startswith(("MATHEMATICAL ITALIC", "FULLWIDTH")):
        return usual_spelling(token._replace(text=letter))
    forms = {"<super>": "^{%s}", "<sub>": "_{%s}", "DOUBLE-STRUCK": r"\mathbb{%s}", "MATHEMATICAL BOLD": r"\bm{%s}"}
    form = next((form for word, form in forms.items() if word in name and letter.isalnum()), None)

    parts = lex(form % letter, token.file, token.line) if form else []
    return [usual for part in parts for usual in usual_spelling(part)] or [token]
