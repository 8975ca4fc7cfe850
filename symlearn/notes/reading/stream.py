"""The tokens that are still to be read: those that macros gave back, and then the rest of each open file."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from .lexer import DIRECTIVE, PARAGRAPH, Refused, Token


class Source(Protocol):
    file: str

    def next(self) -> Token | None: ...

    def skip_prose(self) -> None: ...


class Stream:
    """Reads one file. Nothing that starts in it can run on into the file that reads it in."""

    def __init__(self, source: Source | None = None, tokens: Iterable[Token] = ()) -> None:
        self.source = source
        self.waiting = list(tokens)[::-1]

    def next(self) -> Token | None:
        if self.waiting:
            return self.waiting.pop()
        return self.source.next() if self.source else None

    def skip_prose(self) -> None:
        if self.source and not self.waiting:
            self.source.skip_prose()

    def push(self, tokens: list[Token]) -> None:
        self.waiting += reversed(tokens)

    def take(self, text: str) -> bool:
        """Pass over the next token if it has this text."""
        token = self.next()
        if token is not None and token.text != text:
            self.waiting.append(token)
        return token is not None and token.text == text

    def argument(self, of: Token) -> list[Token]:
        """One token, or a group without its braces."""
        directives = []
        while (token := self.next()) and token.text.startswith(DIRECTIVE):
            directives.append(token)
        if token is None or token.text == "}":
            self.push(directives + [token] if token else directives)
            raise Refused(of, f"{of.text} lacks an argument")
        if token.text == "$$":  # two tokens to TeX
            self.push([token := token._replace(text="$")])
        tokens = self.until(["}"], of, long=True) if token.text == "{" else [token]
        self.push(directives)
        return tokens

    def optional(self, of: Token) -> list[Token] | None:
        return self.until(["]"], of) if self.take("[") else None

    def until(self, end: list[str], of: Token, long: bool = False) -> list[Token]:
        """The tokens before the first `end` that stands outside all braces. If there is none, nothing is taken."""
        tokens: list[Token] = []
        depth = 0
        while token := self.next():
            tokens.append(token)
            if depth == 0 and token.text == end[-1] and [t.text for t in tokens[-len(end) :]] == end:
                return tokens[: -len(end)]
            depth += (token.text == "{") - (token.text == "}")
            if depth < 0 or (token.text == PARAGRAPH and not long):
                break
        self.push(tokens)
        raise Refused(of, f"an argument of {of.text} lacks its closing {''.join(end)}")
