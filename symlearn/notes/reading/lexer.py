"""Split LaTeX into tokens as TeX does. Comments and verbatim text are dropped, and directives become tokens."""

from __future__ import annotations

import re
import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple

from ...kernel.errors import InputError
from ...proof.place import Place

DIRECTIVE = "%"  # starts the text of a directive's token, and of no other
MISSPELT = "%?"
PARAGRAPH = r"\par"
_VERBATIM = r"[vVBL]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?|pycode|tcblisting|sagesilent"
_TOKEN = re.compile(
    r"(?P<space>[\s\u200b\u2060\ufeff\x00]+)"
    r"|%(?P<comment>.*)"
    rf"|(?P<verbatim>\\begin[ \t]*\{{(?P<name>{_VERBATIM})\}}(?s:.*?)(?:\\end[ \t]*\{{(?P=name)\}}|(?P<unclosed>\Z))"
    r"|\\(?:verb\*?|lstinline(?:\[[^\]\n]*\])?|mintinline\{\w+\})(?:\{[^}\n]*\}|(?P<fence>[^\w\s}]).*?(?P=fence))"
    r"|\\(?:url|href|path|nolinkurl)\{[^{}\n]*\})"
    r"|\\(?:[A-Za-z@]+|.|$)|\$\$|.",
    re.MULTILINE,
)
_PROSE = re.compile(r"[^\\%${}]+")
_ADDRESSED = re.compile(r"[%!\s]*(?P<name>[A-Za-z-]{6,10})\s*(?P<colon>[:：]?)\s*(?P<rest>.*)", re.DOTALL)
_LIKE_A_DIRECTIVE = re.compile(r"check\s*$|(?:given|assume|integers|opaque|function|let)\s*\$|(?:using|by)\s+\S+\s*$")
_SECOND_COMMENT = re.compile(r"(?<!\\)%")


class Token(NamedTuple):
    text: str  # a command, one character, $$, or a directive
    file: str = ""
    line: int = 0
    spaced: bool = False  # white space stands before it
    final: bool = False  # it keeps its built-in meaning, whatever macro has its name

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)


class Refused(InputError):
    """Some part of the notes cannot be read with certainty."""

    def __init__(self, at: Token, reason: str) -> None:
        super().__init__(reason)
        self.at = at


def directive_text(comment: str) -> str | None:
    """The text of the token for a comment that is addressed to symlearn, or nearly so."""
    match = _ADDRESSED.match(comment)
    if match is None or re.match(r"%*\s+%", comment):  # that one is commented out
        return None
    name, rest = match["name"].lower(), _SECOND_COMMENT.split(match["rest"])[0].strip()
    if name == "symlearn" and match["colon"]:
        return f"{DIRECTIVE} {rest}"
    if _LIKE_A_DIRECTIVE.match(rest) and SequenceMatcher(None, name, "symlearn").ratio() >= 0.75:
        return f"{MISSPELT} {match['name']}{match['colon']} {rest}"
    return None


class Lexer:
    def __init__(self, text: str, file: str = "", line: int = 1) -> None:
        self.text, self.file, self.line = unicodedata.normalize("NFC", text), file, line
        self.position = 0

    def skip_prose(self) -> None:
        """Pass over what can neither start mathematics nor change a macro."""
        if match := _PROSE.match(self.text, self.position):
            self.position = match.end()
            self.line += match[0].count("\n")

    def next(self) -> Token | None:
        spaced = False
        while match := _TOKEN.match(self.text, self.position):
            self.position, kind, line = match.end(), match.lastgroup, self.line
            if kind is None:
                return Token("\\ " if match[0] == "\\" else match[0], self.file, line, spaced)
            self.line += (breaks := match[0].count("\n"))
            if kind == "space":
                spaced = True
                if breaks > 1:
                    return Token(PARAGRAPH, self.file, line, True)
            elif kind == "comment":
                if directive := self._directive(match):
                    return Token(directive, self.file, line)
            elif match["unclosed"] is not None:
                raise Refused(Token("", self.file, line), rf"\begin{{{match['name']}}} is never closed")
            else:
                return Token(r"\verb", self.file, line, spaced)
        return None

    def _directive(self, comment: re.Match[str]) -> str | None:
        """After code, a directive may follow another comment on its line."""
        text = comment["comment"]
        if "%" in text and self.text[self.text.rfind("\n", 0, comment.start()) + 1 : comment.start()].strip():
            return next(filter(None, map(directive_text, _SECOND_COMMENT.split(text))), None)
        return directive_text(text)


def lex(text: str, file: str = "", line: int = 1) -> list[Token]:
    return list(iter(Lexer(text, file, line).next, None))


def joined(tokens: list[Token]) -> str:
    """A label, or the name of a file or an environment."""
    return "".join([" " * token.spaced + token.text for token in tokens]).strip()
