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
_LOOK_ALIKES = str.maketrans(  # Cyrillic, then Greek
    "аеорсухіјѕАВЕКМНОРСТХІЈЅ" + "οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "aeopcyxijsABEKMHOPCTXIJS" + "oABEZHIKMNOPTYX"
)
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_PLAIN_DIGITS = str.maketrans(_SUPERSCRIPTS + "⁻", "0123456789-")
_TOKEN = re.compile(
    r"(?P<space>[\s\u200b\ufeff]+)"
    r"|(?P<number>(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
    rf"|(?P<superscript>⁻?[{_SUPERSCRIPTS}]+)"
    r"|`(?P<quoted>(?:[^`]|``)+)`"
    r"|(?P<sign>\*\*|<=|>=|==|!=|->|[-+*/^<>=(),|!'≤⩽≥⩾≠→−–×·⋅∗÷′∧∨¬√])"
)


class Token(NamedTuple):
    kind: str  # number, superscript, name, quoted (a name in backticks), sign or end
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


def _upright(character: str) -> str:
    """Text that is copied from typeset mathematics has its own italic letters, and the micro sign for mu."""
    if character.isascii():
        return character
    if character in "µℎℯ" or unicodedata.name(character, "").startswith(("MATHEMATICAL ITALIC", "FULLWIDTH")):
        return chr(int(unicodedata.decomposition(character).split()[1], 16))
    return character


def appearance(name: str) -> str:
    """The same for names that a reader cannot tell apart."""
    visible = "".join(c for c in _INVISIBLE.sub("", name) if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFD", " ".join(visible.split())).translate(_LOOK_ALIKES)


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
            name = unicodedata.normalize("NFC", "".join(map(_upright, text[position:end])))
            tokens.append(Token("sign" if name in ("and", "or", "not") else "name", name, position))
            position = end
            continue
        kind = str(match.lastgroup)
        if kind == "superscript":
            tokens.append(Token(kind, match[kind].translate(_PLAIN_DIGITS), position))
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
    if len(whole) > 1 and whole[0] == "0":  # as in max(x, 1,000)
        raise error_at(text, token.position, "a number cannot start with 0; write 1000 and 0.05 with no comma")
    if len(exponent) > 8 or 4 * (len(mantissa) + abs(int(exponent or 0))) > MAX_BITS:
        raise error_at(text, token.position, "this number is too long; write it as a power, such as 10**(10**9)")
    return fmpq(fmpz(whole + fraction)) * fmpq(10) ** (int(exponent or 0) - len(fraction))
