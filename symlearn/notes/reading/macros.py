"""The author's macros and conditionals. Expanding them only moves tokens about, and is bounded."""

from __future__ import annotations

from dataclasses import replace

from .definitions import READERS, Macro, command_name
from .lexer import Refused, Token
from .stream import Stream
from .vocabulary import is_known

MAX_EXPANSION = 100_000  # tokens that macros may give for one display, or for one command in prose
_UNDECIDED = frozenset(
    rf"\if{name}"
    for name in ("", "x", "num", "dim", "odd", "case", "cat", "defined", "csname", "pdf", "xetex", "luatex", "vmode")
)
_KEPT = frozenset((r"\section", r"\chapter", r"\part", r"\[", r"\]", r"\label", r"\input", r"\begin", r"\end"))
_SHAPING = _KEPT - {r"\label"} | {*READERS, "$$", r"\include", r"\let", r"\iffalse", r"\fi"}


class Macros:
    def __init__(self) -> None:
        self.table: dict[str, Macro] = {}
        self.switches = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}
        self.branches: list[bool] = []  # for each open conditional, whether its test was decided
        self.groups: list[dict[str, Macro | None]] = []  # what each open group has replaced
        self.hooks = 0  # open braces in the preamble, which may hold the branches of a test
        self.room = MAX_EXPANSION
        self._shaping: dict[str, bool] = {}
        self._global = False

    def enter(self) -> None:
        self.groups.append({})

    def leave(self) -> None:
        for name, macro in (self.groups.pop() if self.groups else {}).items():
            self._set(name, macro)

    def _set(self, name: str, macro: Macro | None) -> None:
        self._shaping.clear()
        if macro is None:
            self.table.pop(name, None)
        else:
            self.table[name] = macro

    def define(self, name: str, macro: Macro | None) -> None:
        if name in _KEPT or not name.startswith("\\"):
            return
        old = self.table.get(name)
        if (self.hooks or not all(self.branches)) and old and macro and _texts(old) != _texts(macro):
            macro = Macro(problem="has two definitions, and a conditional that symlearn cannot decide picks one")
        if self._global:
            for group in self.groups:
                group.pop(name, None)
        elif self.groups:
            self.groups[-1].setdefault(name, old)
        self._set(name, macro)

    def obey(self, token: Token, stream: Stream) -> bool:
        """Carry out a definition or a conditional, if the token starts one."""
        text = token.text
        if text in READERS:
            self._global |= text in (r"\gdef", r"\xdef")
            for name, macro in READERS[text](stream, token).items():
                if text in (r"\edef", r"\xdef"):
                    macro = replace(macro, body=tuple(self.expanded(list(macro.body))))
                if text != r"\providecommand" or not (name in self.table or is_known(name)):
                    self.define(name, macro)
        elif text == r"\let":
            self._let(token, stream)
        elif text == r"\newif":
            self.switches[command_name(stream, token)] = False
        elif text in self.switches or text in _UNDECIDED:
            self._branch(token, stream)
        elif text in (r"\else", r"\fi") and self.branches:
            if text == r"\else" and self.branches[-1]:
                self._skip(token, stream, (r"\fi",))
            if text == r"\fi" or self.branches[-1]:
                self.branches.pop()
        elif text.endswith(("true", "false")) and (switch := _switch_of(text)) in self.switches:
            self.switches[switch] = text.endswith("true")
        elif text != r"\global":
            return False
        self._global = text == r"\global"
        return True

    def _let(self, token: Token, stream: Stream) -> None:
        name = command_name(stream, token)
        stream.take("=")
        value = stream.next()
        if value is None or value.text in (r"\relax", r"\undefined", r"\@undefined"):
            self.define(name, None)
        elif value.text in self.switches:
            self.switches[name] = self.switches[value.text]
        else:
            self.define(name, self.table.get(value.text) or Macro((value._replace(final=True),)))

    def _branch(self, token: Token, stream: Stream) -> None:
        truth = self.switches.get(token.text)
        if token.text == r"\if" and stream.take("0"):  # a common way to comment out
            truth = stream.take("0")
        if truth is not False or self._skip(token, stream, (r"\else", r"\fi")) == r"\else":
            self.branches.append(truth is not None)

    def _skip(self, start: Token, stream: Stream, ends: tuple[str, ...]) -> str:
        depth = 0
        while token := stream.next():
            if depth == 0 and token.text in ends:
                return token.text
            depth += (token.text in self.switches or token.text in _UNDECIDED) - (token.text == r"\fi")
            stream.skip_prose()
        raise Refused(start, rf"{start.text} lacks its \fi")

    def shapes_the_text(self, name: str) -> bool:
        """Whether a macro can open a display, define something or hide its argument. In prose, no other matters."""
        if name not in self._shaping:
            seen, names, found = {name}, [name], False
            while names and not found:
                macro = self.table[names.pop()]
                texts = {token.text for token in macro.body}
                found = not texts.isdisjoint(_SHAPING) or (bool(macro.parameters) and "#" not in texts)
                names += (new := [text for text in texts - seen if text in self.table])
                seen.update(new)
            body = {token.text for other in seen for token in self.table[other].body}
            self._shaping[name] = found and body.isdisjoint(_UNDECIDED)  # which may be all that ends a loop
        return self._shaping[name]

    def expand(self, token: Token, stream: Stream) -> None:
        """Replace one use of a macro. What comes from its body stands at the line of that use."""
        macro = self.table[token.text]
        if macro.problem:
            raise Refused(token, f"{token.text} {macro.problem}")
        if macro.starred:
            stream.take("*")
        if not all(map(stream.take, macro.start)):
            raise Refused(token, f"{token.text} must be followed by {''.join(macro.start)}")
        arguments = []
        for parameter in macro.parameters:
            if parameter.default is not None:
                given = stream.optional(token)
                arguments.append([_at(t, token) for t in parameter.default] if given is None else given)
            else:
                end = list(parameter.end)
                arguments.append(stream.until(end, token, long=True) if end else stream.argument(token))
        tokens: list[Token] = []
        body = iter(macro.body)
        for part in body:
            if part.text == "#" and (part := next(body, part)).text in list("123456789"[: len(arguments)]):
                tokens += arguments[int(part.text) - 1]
            else:
                tokens.append(_at(part, token))
            if len(tokens) > self.room:
                break
        self.room -= len(tokens) + 10
        if self.room < 0:
            stream.waiting[:] = [waiting for waiting in stream.waiting if waiting[1:3] != token[1:3]]
            raise Refused(token, f"the macro {token.text} never ends, or gives more than {MAX_EXPANSION:,} tokens")
        if tokens:
            tokens[0] = tokens[0]._replace(spaced=token.spaced or tokens[0].spaced)
        stream.push(tokens)

    def next_in_math(self, stream: Stream) -> Token | None:
        """The next token that is neither a macro, a definition nor a conditional."""
        while (token := stream.next()) and token.text[0] == "\\":
            if token.text in self.table and not token.final:
                self.expand(token, stream)
            elif token.text == r"\@ifstar":
                starred, plain = stream.argument(token), stream.argument(token)
                stream.push(starred if stream.take("*") else plain)
            elif token.text == r"\ensuremath":
                stream.push(stream.argument(token))
            elif token.text in _UNDECIDED or not self.obey(token, stream):
                break
        return token

    def expanded(self, tokens: list[Token]) -> list[Token]:
        stream = Stream(tokens=tokens)
        return list(iter(lambda: self.next_in_math(stream), None))


def _at(token: Token, use: Token) -> Token:
    return Token(token.text, use.file, use.line, token.spaced, token.final)


def _texts(macro: Macro) -> list[str]:
    return [token.text for token in macro.body]


def _switch_of(setter: str) -> str:
    return r"\if" + (setter[1:-4] if setter.endswith("true") else setter[1:-5])
