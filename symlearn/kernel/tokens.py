"""Split the text of a formula into numbers, names and signs, with the spellings that people type."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from flint import fmpq, fmpz

from .errors import InputError
from .limits import MAX_BITS, MAX_TEXT

_VARIANTS = {"**": "^", "==": "=", "<=": "≤⩽", ">=": "≥⩾", "!=": "≠", "->": "→", "-": "−–", "*": "×·⋅∗", "/": "÷"}
_VARIANTS |= {"'": "′", "and": "∧", "or": "∨", "not": "¬"}
_SPELLINGS = {variant: sign for sign, variants in _VARIANTS.items() for variant in variants}
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TOKEN = re.compile(
    r"(?P<space>[\s\u200b\ufeff]+)"
    r"|(?P<number>(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
    rf"|(?P<superscript>⁻?[{_SUPERSCRIPTS}]+)"
    r"|`(?P<quoted>(?:[^`]|``)+)`"
    r"|(?P<sign>\*\*|<=|>=|==|!=|->|[-+*/^<>=(),|!'≤⩽≥⩾≠→−–×·⋅∗÷′∧∨¬√])"
)


class Token(NamedTuple):
    kind: str  # number, name, quoted (a name in backticks), sign or end
    text: str
    position: int


def printable(text: str) -> str:
    """The text with control characters spelt out, so that a terminal shows it and does not obey it."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def error_at(text: str, position: int, message: str) -> InputError:
    """An error that points at its place in the formula."""
    start = max(0, position - 60)
    before, after = (printable(re.sub(r"\s", " ", part)) for part in (text[start:position], text[position:][:60]))
    before = "..." + before if start else before
    return InputError(f"column {position + 1}: {printable(message)}\n  {before}{after}\n  {' ' * len(before)}^")


def continues_name(character: str) -> bool:
    category = unicodedata.category(character)
    return character == "_" or character in "₀₁₂₃₄₅₆₇₈₉" or category in ("Lu", "Ll", "Lo", "Mn", "Nd")


def starts_name(character: str) -> bool:
    return character == "_" or unicodedata.category(character) in ("Lu", "Ll", "Lo")


def tokenize(text: str) -> list[Token]:
    if len(text) > MAX_TEXT:
        raise InputError(f"a formula has more than {MAX_TEXT:,} characters")
    tokens, position = [], 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            if not starts_name(text[position]):
                raise error_at(text, position, _stray(text[position]))
            end = next((i for i in range(position + 1, len(text)) if not continues_name(text[i])), len(text))
            name = unicodedata.normalize("NFC", text[position:end])
            tokens.append(Token("sign" if name in ("and", "or", "not") else "name", name, position))
            position = end
            continue
        kind = str(match.lastgroup)
        if kind == "superscript":
            digits = "".join(str(_SUPERSCRIPTS.index(c)) for c in match[kind].lstrip("⁻"))
            signs = ["**", "-"] if match[kind][0] == "⁻" else ["**"]
            tokens += [*[Token("sign", sign, position) for sign in signs], Token("number", digits, position)]
        elif kind == "quoted":
            tokens.append(Token(kind, match[kind].replace("``", "`"), position))
        elif kind != "space":
            tokens.append(Token(kind, _SPELLINGS.get(match[kind], match[kind]), position))
        position = match.end()
    return [*tokens, Token("end", "", len(text))]


def _stray(character: str) -> str:
    advice = {
        **dict.fromkeys("\\$", "write plain text such as sqrt(x)/2, not LaTeX"),
        **dict.fromkeys("[]{}", "use round brackets"),
        "&": "write 'and'",
    }
    return f"unexpected character '{character}'" + (f"; {advice[character]}" if character in advice else "")


def number_value(token: Token, text: str) -> fmpq:
    """A decimal means exactly what it says: 0.1 is 1/10."""
    mantissa, _, exponent = token.text.replace("_", "").lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    if len(exponent) > 8 or 4 * (len(mantissa) + abs(int(exponent or 0))) > MAX_BITS:
        raise error_at(text, token.position, "this number is too long; write it as a power, such as 10**(10**9)")
    return fmpq(fmpz(whole + fraction)) * fmpq(10) ** (int(exponent or 0) - len(fraction))
