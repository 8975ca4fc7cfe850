"""Find the mathematics of a Markdown page, and give the tokens that the same notes would have in LaTeX."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .lexer import PARAGRAPH, Token, directive_text, lex
from .vocabulary import DISPLAYS

_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
_ENVIRONMENTS = "|".join(map(re.escape, DISPLAYS))
_MARKUP = re.compile(
    r"\A---[ \t]*\n(?:[\w-]+:.*\n)(?:.*\n)*?(?:---|\.\.\.)[ \t]*$"  # front matter
    r"|^[ \t>]*(?P<fence>```+|~~~+)[ \t]*(?P<language>[^`\n]*)\n"
    r"(?P<code>(?s:.*?))(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?<=\n\n)(?P<indented>(?: {4}|\t)(?=[ \t]*\S))"
    r"|<!--(?P<comment>(?s:.*?))-->"
    r"|<(?P<tag>pre|code|script|style)\b(?s:.*?)</(?P=tag)>"
    r"|(?P<heading>^ {0,3}(?:> {0,3})*#{1,6}(?=\s)|(?<=[^\n])\n {0,3}(?:=+|--+)[ \t]*$|<h[1-6]\b)"
    rf"|(?<!`)(?P<ticks>`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)"
    rf"|(?:\$\$(?P<dollars>\s*{_IN_PARAGRAPH}*?\s*)\$\$"
    rf"|\\\\\[(?P<escaped>{_IN_PARAGRAPH}*?)\\\\\]|\\\[(?P<brackets>{_IN_PARAGRAPH}*?)\\\])"
    r"(?:[ \t]*(?:\{#(?P<label>[^\s}]+)[^}\n]*\}|\((?P<myst>[A-Za-z][\w:.-]*)\)[ \t]*$))?"
    rf"|(?P<environment>\\begin\{{(?P<name>(?:{_ENVIRONMENTS})\*?)\}}(?s:.*?)\\end\{{(?P=name)\}})"
    r"|(?P<unclosed>\$\$)"
    r"|(?P<definition>^[ \t]*\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b.*)"
    r"|\\[\\$`]"
    r"|\$(?P<inline>[^$`\n]*\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b[^$]*)\$",
    re.MULTILINE,
)
_INDENTED_CODE = re.compile(r"(?:(?: {4}|\t).*(?:\n|\Z)|[ \t]*\n)*")
_HOLDS_BLOCKS = re.compile(
    r"\s|[-+*:] |\d+[.)] |!!!|\?\?\?|===|\[\^|<"
)  # a list item or an admonition, or a part of one
_CITATION = re.compile(r"[\w\s,.;:-]*")  # \[1\] is how Markdown writes [1]
_COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
_QUOTED = re.compile(r"^[ \t]*(?:>[ \t]?)+", re.MULTILINE)
_OPTION = re.compile(r"^[ \t]*:(\w+):[ \t]*(.*)", re.MULTILINE)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&le;": "≤", "&ge;": "≥", "&nbsp;": " "}


class Markdown:
    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.tokens = self._tokens()

    def next(self) -> Token | None:
        return next(self.tokens, None)

    def skip_prose(self) -> None:
        """There is none among the tokens."""

    def _tokens(self) -> Iterator[Token]:
        line, counted, position = 1, 0, 0
        while match := _MARKUP.search(self.text, position):
            position = match.end()
            if match["indented"] and not self._is_nested(match.start()):
                position = (_INDENTED_CODE.match(self.text, match.start()) or match).end()
            line, counted = line + self.text.count("\n", counted, match.start()), match.start()
            yield from self._of(match, line)

    def _is_nested(self, position: int) -> bool:
        """Whether indented text belongs to a block above it. If not, it is code."""
        above = self.text[max(0, position - 2000) : position].rstrip().rpartition("\n\n")[2]
        return not above or any(map(_HOLDS_BLOCKS.match, above.split("\n")))

    def _of(self, match: re.Match[str], line: int) -> Iterator[Token]:
        if match["heading"]:
            yield Token(r"\section", self.file, line)
        elif match["unclosed"]:
            yield from (Token(text, self.file, line) for text in ("$$", PARAGRAPH))
        elif match["comment"] is not None:
            yield from self._directives(match["comment"], line)
        elif definitions := match["definition"] or match["inline"]:
            yield from lex(definitions, self.file, line)
        elif match["environment"]:
            yield from self._math(match["environment"], match, line)
        else:
            is_math = (match["language"] or "").strip() in ("math", "{math}")
            body = match["dollars"] or match["escaped"] or match["brackets"]
            if is_math:
                body = "\n" + _OPTION.sub(lambda o: rf"\label{{{o[2]}}}" * (o[1] == "label"), match["code"])
            if body and not (match["brackets"] and _CITATION.fullmatch(body)):
                label = match["label"] or match["myst"]
                yield Token(r"\[", self.file, line)
                yield from self._math(body + (rf"\label{{{label}}}" if label else ""), match, line)
                yield Token(r"\]", self.file, line + match[0].count("\n"))

    def _directives(self, comment: str, line: int) -> Iterator[Token]:
        """A comment may hold several, each on a line that starts with symlearn."""
        for part in re.split(r"\n(?=\s*symlearn\s*:)", comment.strip("-")):
            if text := directive_text(" ".join(part.split())):
                yield Token(text, self.file, line + part[: len(part) - len(part.lstrip())].count("\n"))
            line += part.count("\n") + 1

    def _math(self, body: str, match: re.Match[str], line: int) -> Iterator[Token]:
        if _QUOTED.match(self.text, self.text.rfind("\n", 0, match.start()) + 1):
            first, *rest = body.split("\n")
            body = "\n".join([first, *[_QUOTED.sub("", row, count=1) for row in rest]])
        body = re.sub("|".join(_ENTITIES), lambda entity: _ENTITIES[entity[0]], body)
        for position, part in enumerate(_COMMENT.split(body)):
            if position % 2:
                yield from self._directives(part, line)
            else:
                yield from (token for token in lex(part, self.file, line) if token.text != PARAGRAPH)
            line += part.count("\n")
