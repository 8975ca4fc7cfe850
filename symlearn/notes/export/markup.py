"""The few things in which LaTeX and Markdown differ, below the level of a statement.

Pieces of a text are joined by spaces, with PARAGRAPH between paragraphs, and `finished` settles the white space.
"""

from __future__ import annotations

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...kernel.tokens import printable
from ..latex_names import escape
from .widths import width

PARAGRAPH = "\x01"  # no white space, so that `strip` keeps it
_LONG_WORD = 45  # characters
_SURELY_FITS = 0.75  # of the room, by the estimate


@dataclass(frozen=True)
class Target:
    """A statement that can be referred to."""

    label: str
    kind: str
    number: int
    id: str

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}".lstrip()


def _plural(kind: str) -> str:
    return "Corollaries" if kind == "Corollary" else f"{kind}s"


def finished(text: str) -> str:
    text = re.sub(r" *\n[ \n]*\n", "\n", text)
    text = re.sub(r" +\n", "\n", re.sub(r"\n (?! )", "\n", text))
    return re.sub(rf"[ \n]*{PARAGRAPH}[ \n{PARAGRAPH}]*", "\n\n", text).strip()


class Markup(ABC):
    room = 330.0  # the width of a display, in points at 10 pt
    targets: Mapping[str, Target] = {}  # by id

    @abstractmethod
    def text(self, words: str) -> str:
        """The user's words, which stay words."""

    @abstractmethod
    def emphasised(self, markup: str) -> str: ...

    @abstractmethod
    def display(self, rows: Sequence[str], tag: str = "", environment: str = "aligned") -> str: ...

    @abstractmethod
    def indented(self, markup: str) -> str: ...

    @abstractmethod
    def reference(self, target: Target) -> str: ...

    def references(self, targets: Sequence[Target]) -> list[str]:
        """As "Facts 1, 2 and 5" is for those of one kind."""
        kinds: dict[str, list[Target]] = {}
        for target in sorted(targets, key=lambda target: target.number):
            kinds.setdefault(target.kind, []).append(target)
        return [
            self.reference(replace(target, kind=_plural(kind) * (place == 0)) if len(alike) > 1 else target)
            for kind, alike in kinds.items()
            for place, target in enumerate(alike)
        ]

    def strong(self, markup: str) -> str:
        return markup

    def math(self, latex: str) -> str:
        return f"${latex}$"

    def beside(self, markup: str) -> str:
        """Words as a cell of a display."""
        return rf"\text{{{markup}}}"

    def inside_math(self) -> Markup:
        """The markup of the words in a display."""
        return self


def stacked(rows: Sequence[str], environment: str) -> str:
    if len(rows) == 1 and not re.search(r"(?<!\\)&", re.sub(r"\\begin.*\\end", "", rows[0])):
        return rows[0]
    # After \\ and \begin{aligned}, a bracket would be read as an option.
    lines = " \\\\\n".join(f"  {'{}' * row.startswith(('[', '*'))}{row}" for row in rows)
    return f"\\begin{{{environment}}}\n{lines}\n\\end{{{environment}}}"


def _tagged(body: str, tag: str) -> str:
    return rf"{body} \tag{{{tag}}}" if tag else body


class PlainLatex(Markup):
    """It needs only amsmath and amssymb."""

    block = "quote"

    def text(self, words: str) -> str:
        """A word as long as an address may break anywhere."""
        quoted = re.sub(r'"([^"]*)"', r"“\1”", unicodedata.normalize("NFC", words))
        parts = re.split(rf"(\S{{{_LONG_WORD},}})", quoted)
        pieces = [re.findall(".{1,10}", part) if place % 2 else [part] for place, part in enumerate(parts)]
        return "".join(r"\allowbreak{}".join(map(escape, piece)) for piece in pieces)

    def emphasised(self, markup: str) -> str:
        return rf"\emph{{{markup}}}"

    def display(self, rows: Sequence[str], tag: str = "", environment: str = "aligned") -> str:
        return f"\n\\[ {_tagged(self.fitted(stacked(rows, environment)), tag)} \\]\n"

    def fitted(self, latex: str) -> str:
        return latex

    def indented(self, markup: str) -> str:
        return f"\n\\begin{{{self.block}}}\n{markup.strip(PARAGRAPH + ' ')}\n\\end{{{self.block}}}\n"

    def reference(self, target: Target) -> str:
        return self.text(target.id)


class Latex(PlainLatex):
    """It needs symlearn.sty. A fragment cannot know the width of its page, nor which other fragments are there."""

    block = "symlearnblock"

    def __init__(self, is_fragment: bool) -> None:
        self.is_fragment = is_fragment
        self.room = 325.0 if is_fragment else 405.0

    def fitted(self, latex: str) -> str:
        return latex if width(latex) < _SURELY_FITS * self.room else rf"\symlearnfit{{{latex}}}"

    def reference(self, target: Target) -> str:
        if self.is_fragment:
            return rf"\symlearnref{{{target.label}}}{{{target.kind}{'~' * bool(target.kind)}}}{{{escape(target.id)}}}"
        return rf"{target.kind}~\ref{{{target.label}}}".lstrip("~")


class Markdown(Markup):
    """CommonMark with $ and $$, as MathJax and KaTeX read them."""

    room = 400.0

    def __init__(self, page: str = "") -> None:
        self.page = page  # on which the statements stand, if this is another one

    def text(self, words: str) -> str:
        plain = printable(re.sub(r"\s", " ", words)).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        plain = re.sub(r"[\\`*_{}\[\]#|$~]", r"\\\g<0>", plain)
        return re.sub(r"^(\d*)([-+.)](?= \S))", r"\1\\\2", plain) if not plain.startswith((". ", ") ")) else plain

    def emphasised(self, markup: str) -> str:
        return f"*{markup}*"

    def strong(self, markup: str) -> str:
        return f"**{markup}**"

    def display(self, rows: Sequence[str], tag: str = "", environment: str = "aligned") -> str:
        return f"{PARAGRAPH}$$\n{_tagged(stacked(rows, environment), tag)}\n$${PARAGRAPH}"

    def indented(self, markup: str) -> str:
        quoted = "\n".join(f"> {line}".rstrip() for line in finished(markup).split("\n"))
        return f"{PARAGRAPH}{quoted}{PARAGRAPH}"

    def reference(self, target: Target) -> str:
        return f"[{target.name}]({self.page}#{target.label})"

    def beside(self, markup: str) -> str:
        return words_in_math(markup)

    def inside_math(self) -> Markup:
        return MathJaxText()


class MathJaxText(PlainLatex):
    r"""Words for \text in a browser, which knows no command of LaTeX's text mode."""

    _AS_MATH = {"\\": r"\backslash", "^": r"\hat{\ }", "~": r"\sim", "<": r"\lt", ">": r"\gt", "$": r"\char36"}

    def text(self, words: str) -> str:
        plain = printable(re.sub(r"\s", " ", words))
        return re.sub(r"[\\^~<>$#%&_{}]", lambda match: self.math(self._AS_MATH.get(match[0], "\\" + match[0])), plain)

    def emphasised(self, markup: str) -> str:
        return markup

    def reference(self, target: Target) -> str:
        return target.name


def words_in_math(markup: str) -> str:
    """Words with $formulas$ in them as one formula, since a $ inside a display would end it in Markdown."""
    parts = re.split(r"(?<!\\)\$", markup)
    return " ".join(part if place % 2 else rf"\text{{{part}}}" for place, part in enumerate(parts) if part)


def spaced_words(markup: str) -> list[str]:
    """A formula or an emphasised phrase counts as part of one word."""
    return re.findall(r"(?:\\emph\{[^{}]*\}|\\.|\$(?:\\.|[^$\\])*\$|[^\s\\])+", markup)
