"""Read what \\newcommand, \\def and their kin define."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from .lexer import Refused, Token, joined, lex
from .stream import Stream


@dataclass(frozen=True)
class Parameter:
    default: tuple[Token, ...] | None = None  # makes it optional, in square brackets
    end: tuple[str, ...] = ()  # what closes it, in a \def


@dataclass(frozen=True)
class Macro:
    body: tuple[Token, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    start: tuple[str, ...] = ()  # what must follow its name, in a \def
    starred: bool = False  # a star may follow its name, and changes only sizes
    problem: str = ""  # why it cannot be used


Definitions = dict[str, Macro]


def command_name(stream: Stream, of: Token) -> str:
    tokens = stream.argument(of)
    if len(tokens) != 1:
        raise Refused(of, f"{of.text} needs the name of one command")
    return tokens[0].text


def environment_macros(name: str) -> tuple[str, str]:
    """As in LaTeX, an environment is a pair of macros."""
    return rf"\begin{{{name}}}", rf"\end{{{name}}}"


def _parameters(stream: Stream, of: Token) -> tuple[Parameter, ...]:
    count = joined(stream.optional(of) or []) or "0"
    if not re.fullmatch("[0-9]", count):
        raise Refused(of, f"{of.text} takes the number of arguments in square brackets, not {count!r}")
    default = stream.optional(of)
    first = Parameter(None if default is None else tuple(default))
    return (first, *[Parameter()] * 8)[: int(count)]


def _command(stream: Stream, of: Token) -> Definitions:
    stream.take("*")
    name, parameters = command_name(stream, of), _parameters(stream, of)
    return {name: Macro(tuple(stream.argument(of)), parameters)}


def _environment(stream: Stream, of: Token) -> Definitions:
    stream.take("*")
    (begin, end), parameters = environment_macros(joined(stream.argument(of))), _parameters(stream, of)
    return {begin: Macro(tuple(stream.argument(of)), parameters), end: Macro(tuple(stream.argument(of)))}


def _def(stream: Stream, of: Token) -> Definitions:
    name = command_name(stream, of)
    pattern = iter(stream.until(["{"], of))
    pieces: list[list[str]] = [[]]
    for token in pattern:
        if token.text == "#":
            next(pattern, None)
            pieces.append([])
        else:
            pieces[-1].append(token.text)
    parameters = tuple(Parameter(end=tuple(end)) for end in pieces[1:])
    return {name: Macro(tuple(stream.until(["}"], of, long=True)), parameters, tuple(pieces[0]))}


def _operator(stream: Stream, of: Token) -> Definitions:
    stream.take("*")
    return {command_name(stream, of): Macro((*lex(r"\operatorname{"), *stream.argument(of), Token("}")))}


def _paired_delimiter(stream: Stream, of: Token) -> Definitions:
    name, left, right = command_name(stream, of), stream.argument(of), stream.argument(of)
    body = (Token(r"\left"), *left, *lex(r"#2\right"), *right)
    return {name: Macro(body, (Parameter(default=()), Parameter()), starred=True)}


def _document_command(stream: Stream, of: Token) -> Definitions:
    name, letters, body = command_name(stream, of), Stream(tokens=stream.argument(of)), stream.argument(of)
    parameters = []
    while letter := letters.next():
        if letter.text not in ("m", "O", "+"):
            return {name: Macro(problem=f"has an argument of type {letter.text}, and only m and O are understood")}
        if letter.text != "+":
            parameters.append(Parameter(tuple(letters.argument(of)) if letter.text == "O" else None))
    return {name: Macro(tuple(body), tuple(parameters))}


READERS: dict[str, Callable[[Stream, Token], Definitions]] = {
    **dict.fromkeys((r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"), _command),
    **dict.fromkeys((r"\newrobustcmd", r"\renewrobustcmd"), _command),
    **dict.fromkeys((r"\newenvironment", r"\renewenvironment"), _environment),
    **dict.fromkeys((r"\def", r"\gdef", r"\edef", r"\xdef"), _def),
    **dict.fromkeys((r"\NewDocumentCommand", r"\RenewDocumentCommand", r"\DeclareDocumentCommand"), _document_command),
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _paired_delimiter,
}
