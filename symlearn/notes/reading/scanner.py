"""Walk through a document and the files that it reads in, and find its displays, directives and sections."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...kernel.errors import InputError
from ...proof.files import read_text
from ...proof.place import Place
from .definitions import environment_macros
from .lexer import DIRECTIVE, MISSPELT, PARAGRAPH, Lexer, Refused, Token, joined, lex
from .macros import MAX_EXPANSION, Macros
from .markdown import Markdown
from .stream import Stream
from .vocabulary import DISPLAYS, TAKES_COLUMNS

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".qmd", ".rmd")
_MAX_INPUTS = 5_000
_MAX_NESTING = 40
_INPUTS = (r"\input", r"\include", r"\subfile", r"\InputIfFileExists", r"\import", r"\subimport")
_PACKAGES = {r"\usepackage": ".sty", r"\RequirePackage": ".sty", r"\documentclass": ".cls", r"\LoadClass": ".cls"}
_PART_OF_TEX = ("glyphtounicode", "xy", "xypic", "epsf", "pstricks", "amssym", "amssym.def", "pdfcolor")
_ROOT = re.compile(r"^%\s*!\s*TEX\s+root\s*=\s*(.*\S)|^\\documentclass\[(.*)\]\{subfiles\}", re.I | re.MULTILINE)


@dataclass(frozen=True)
class Directive:
    at: Token
    text: str
    math: list[Token] | Refused  # what follows its first word, with the macros of that place expanded

    @property
    def word(self) -> str:
        return _split(self.text)[0].lower()

    @property
    def rest(self) -> str:
        return _split(self.text)[1]


@dataclass
class Display:
    at: Token
    environment: str
    tokens: list[Token] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)  # those that stand inside it
    misspelt: list[Refused] = field(default_factory=list)
    last_line: int = 0
    problem: Refused | None = None

    @property
    def end(self) -> Place:
        return Place(self.at.file, self.last_line)


class Section:
    """The end of the reach of `assume` and its kin."""


Event = Directive | Display | Section | Refused


class Scanner:
    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.parent
        self.macros = Macros()
        self.included: set[Path] = set()
        self._open: list[Path] = []
        self._inputs = 0
        self.has_directive = False
        self._in_preamble = False
        self._inline = False
        self._markdown = path.suffix.lower() in _MARKDOWN_SUFFIXES

    def events(self) -> Iterator[Event]:
        text = read_text(self.path)
        if self._markdown:
            return self._scan(Stream(Markdown(text, str(self.path))))
        if named := _ROOT.search(text, 0, 2000):
            self._borrow_preamble(self.folder / (named[1] or named[2]))
        return self._file(self.path, text)

    def _borrow_preamble(self, root: Path) -> None:
        """A chapter that names its main file gets the macros of that file."""
        root = root if os.path.isfile(root) else Path(f"{root}.tex")
        if os.path.isfile(root) and not root.samefile(self.path):
            self.folder = root.parent
            for _ in self._file(root, read_text(root).partition(r"\begin{document}")[0]):
                pass
            self._in_preamble = self.has_directive = False

    def _file(self, path: Path, text: str) -> Iterator[Event]:
        self._open.append(path.resolve())
        yield from self._scan(Stream(Lexer(text, str(path))))
        self._open.pop()

    def _scan(self, stream: Stream) -> Iterator[Event]:
        while True:
            try:
                if not stream.waiting:
                    self.macros.room = MAX_EXPANSION
                    stream.skip_prose()
                token = stream.next()
                if token is None or token.text == r"\endinput":
                    return
                if token.text == r"\end" and self._leave(token, stream) == "document":
                    return
                yield from self._in_prose(token, stream)
            except Refused as problem:
                if not self._open or self._open[-1].suffix not in _PACKAGES.values() or self.macros.room < 0:
                    yield problem  # a package may hold any TeX; what is not understood there stays undefined
                if self.macros.room < 0:
                    stream.waiting.clear()

    def _in_prose(self, token: Token, stream: Stream) -> Iterator[Event]:
        text, macros = token.text, self.macros
        if text.startswith(DIRECTIVE):
            yield self._directive(token)
        elif text in ("$", PARAGRAPH):
            self._inline = text == "$" and not self._inline
        elif text == "$$" and self._inline and not self._markdown:
            pass  # one formula ends and the next begins
        elif text in ("$$", r"\["):
            yield self._display(token, stream, text)
        elif text in ("{", "}", r"\begingroup", r"\endgroup"):
            self._group(opens=text in ("{", r"\begingroup"))
        elif text[0] != "\\":
            pass
        elif text in macros.table and not token.final:
            if macros.shapes_the_text(text):
                macros.expand(token, stream)
        elif text == r"\begin":
            yield from self._enter(token, stream)
        elif text in (r"\section", r"\chapter", r"\part"):
            if not self._in_preamble:
                self._inline = False
                yield Section()
        elif text in _INPUTS:
            yield from self._input(token, stream)
        elif text in _PACKAGES:
            yield from self._packages(token, stream)
        elif text == r"\expandafter":
            stream.next()  # such as a \def whose name is computed
        else:
            macros.obey(token, stream)

    def _group(self, opens: bool) -> None:
        """In the preamble, braces mostly hold the arguments of hooks and tests, and what they define stays."""
        if self._in_preamble:
            self.macros.hooks = max(0, self.macros.hooks + (1 if opens else -1))
        elif opens:
            self.macros.enter()
        else:
            self.macros.leave()

    def _enter(self, token: Token, stream: Stream) -> Iterator[Display]:
        name = joined(stream.argument(token))
        if name.rstrip("*") in DISPLAYS:
            yield self._display(token, stream, name)
        elif name == "document":
            self._in_preamble, self.macros.hooks = False, 0
        else:
            self.macros.enter()
            if (begin := environment_macros(name)[0]) in self.macros.table and self.macros.shapes_the_text(begin):
                self.macros.expand(token._replace(text=begin), stream)

    def _leave(self, token: Token, stream: Stream) -> str:
        if not stream.take("{"):
            return ""
        name = joined(stream.until(["}"], token))
        if (end := environment_macros(name)[1]) in self.macros.table and self.macros.shapes_the_text(end):
            self.macros.expand(token._replace(text=end), stream)
        self.macros.leave()
        return name

    def _directive(self, token: Token) -> Directive | Refused:
        self.has_directive = True
        if token.text.startswith(MISSPELT):
            return Refused(token, f"'{token.text[3:]}' looks like a directive, but one starts with 'symlearn:'")
        text = token.text[1:].strip()
        room, self.macros.room = self.macros.room, MAX_EXPANSION
        try:
            return Directive(token, text, self.macros.expanded(lex(_split(text)[1], token.file, token.line)))
        except Refused as problem:
            return Directive(token, text, problem)
        finally:
            self.macros.room = room

    def _display(self, start: Token, stream: Stream, environment: str) -> Display:
        """What a display defines ends with it in LaTeX, and stays in Markdown."""
        depth = len(self.macros.groups)
        if not self._markdown:
            self.macros.enter()
        try:
            return self._to_its_end(start, stream, environment)
        finally:
            while len(self.macros.groups) > depth:
                self.macros.leave()

    def _to_its_end(self, start: Token, stream: Stream, environment: str) -> Display:
        display = Display(start, environment.rstrip("*"), last_line=start.line)
        self._inline = False
        if display.environment in TAKES_COLUMNS:
            stream.argument(start)
        while True:
            try:
                token = self.macros.next_in_math(stream)
                if token and token.text == PARAGRAPH and (ahead := stream.next()):
                    stream.push([ahead])
                    if not display.tokens or ahead.text in (r"\end", r"\]", "&"):  # a stray blank line
                        continue
                if token is None or token.text in (PARAGRAPH, r"\section"):
                    opening = environment if environment in ("$$", r"\[") else environment_macros(environment)[0]
                    display.problem = Refused(start, f"{opening} is not closed before its paragraph ends")
                    stream.push([token] if token else [])
                    return display
                display.last_line = token.line
                if self._closes(token, stream, display, environment):
                    return display
            except Refused as problem:
                display.problem = display.problem or problem
                if self.macros.room < 0:  # the rest is read only to find its end
                    self.macros.room = 200

    def _closes(self, token: Token, stream: Stream, display: Display, environment: str) -> bool:
        """Add one token to the display, unless it is the end."""
        text = token.text
        if text in ("$$", r"\]") and environment in ("$$", r"\["):
            return True
        if text.startswith(DIRECTIVE):
            directive = self._directive(token)
            if isinstance(directive, Refused):
                display.misspelt.append(directive)
            else:
                display.directives.append(directive)
        elif text in (r"\label", r"\tag"):
            stream.take("*")
            label = joined(stream.argument(token))
            display.labels += [label] if text == r"\label" or self._markdown else []
        elif text in (r"\begin", r"\end"):
            name = joined(stream.argument(token))
            macro = environment_macros(name)[text == r"\end"]
            if text == r"\end" and name == environment:
                return True
            if macro in self.macros.table and name.rstrip("*") not in DISPLAYS:
                self.macros.expand(token._replace(text=macro), stream)
            else:
                display.tokens.append(token._replace(text=macro.replace("*", "")))
        else:
            display.tokens.append(token)
            if text in ("{", "}"):
                self._group(opens=text == "{")
        return False

    def _input(self, token: Token, stream: Stream) -> Iterator[Event]:
        folder = joined(stream.argument(token)) if token.text.endswith("import") else ""
        name = self._file_name(token, stream)
        folders = (self.folder / folder, Path(token.file).parent / folder)
        path = next((p for f in folders for p in (f / f"{name}.tex", f / name) if os.path.isfile(p)), None)
        if path is not None:
            yield from self._read_in(token, path)
        elif token.text != r"\InputIfFileExists" and name.removesuffix(".tex") not in _PART_OF_TEX:
            raise Refused(token, f"{token.text} names {name}, but there is no such file in {folders[0].absolute()}")

    def _file_name(self, token: Token, stream: Stream) -> str:
        if stream.take("{"):
            return joined(self.macros.expanded(stream.until(["}"], token))).strip('"')
        tokens: list[Token] = []
        while (part := stream.next()) and len(part.text) == 1 and part.text != "}" and not (tokens and part.spaced):
            tokens.append(part)
        stream.push([part] if part else [])
        return joined(tokens)

    def _packages(self, token: Token, stream: Stream) -> Iterator[Event]:
        self._in_preamble |= token.text == r"\documentclass"
        stream.optional(token)
        for name in joined(stream.argument(token)).split(","):
            path = self.folder / (name.strip() + _PACKAGES[token.text])
            if os.path.isfile(path) and path.resolve() not in self.included:
                yield from self._read_in(token, path)

    def _read_in(self, token: Token, path: Path) -> Iterator[Event]:
        if path.resolve() in self._open:
            circle = [*self._open[self._open.index(path.resolve()) :], path]
            raise Refused(token, f"the files read each other in a cycle: {' -> '.join(p.name for p in circle)}")
        self._inputs += 1
        if self._inputs > _MAX_INPUTS or len(self._open) > _MAX_NESTING:
            raise Refused(token, f"more than {_MAX_INPUTS:,} files are read in, or they nest over {_MAX_NESTING} deep")
        try:
            text = read_text(path)
        except InputError as error:
            raise Refused(token, f"{path}: {error}") from None
        self.included.add(path.resolve())
        yield from self._file(path, text)


def _split(directive: str) -> tuple[str, str]:
    word = re.split(r"[\s$:\\]", directive, maxsplit=1)[0]
    return word, directive[len(word) :].lstrip(":").strip()
