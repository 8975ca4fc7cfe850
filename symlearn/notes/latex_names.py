"""Names, digits and plain text as LaTeX that pdflatex compiles with amsmath and amssymb alone. Text stays text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi"
    " omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega varepsilon vartheta varphi ell"
)
_GREEK_LETTERS = "αβγδϵζηθικλμνξπρστυϕχψωΓΔΘΛΞΠΣΥΦΨΩεϑφℓ"
_COMMANDS = {name: f"\\{name}" for name in _GREEK_NAMES.split()}
_COMMANDS |= dict(zip(_GREEK_LETTERS, list(_COMMANDS.values()), strict=True))
_COMMANDS |= {"eps": r"\varepsilon", "lam": r"\lambda", "lamda": r"\lambda", "µ": r"\mu"}
_SIGNS = {"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "×": r"\times", "·": r"\cdot", "→": r"\to", "−": "-", "∞": r"\infty"}
_SIGNS |= {"∈": r"\in", "⊂": r"\subset", "⊆": r"\subseteq", "∑": r"\sum", "√": r"\surd", "≈": r"\approx"}
_SIGNS |= {"⟨": r"\langle", "⟩": r"\rangle", "↦": r"\mapsto", "±": r"\pm", "∀": r"\forall", "∃": r"\exists"}
_SIGNS |= {letter: rf"\mathbb{{{name}}}" for letter, name in zip("ℝℕℤℚ𝔼ℙ", "RNZQEP", strict=True)}
_SIGNS |= {mark: f"^{{{plain}}}" for mark, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ", "0123456789n", strict=True)}
_ESCAPES = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: rf"\ensuremath{{{character}}}" for character in "<>|"},
    **{letter: rf"\ensuremath{{{name}}}" for letter, name in (_COMMANDS | _SIGNS).items() if len(letter) == 1},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\`{}",
    "–": "--",
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "…": r"\ldots{}",
    "§": r"\S{}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "ł": r"\l{}",
}
_TEXT_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_MATH_ACCENTS = {"bar": "bar", "hat": "hat", "tilde": "tilde", "\u0304": "bar", "\u0302": "hat", "\u0303": "tilde"}
_SUBSCRIPT_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def escape(text: str) -> str:
    """Text for LaTeX's text mode. A character that pdflatex lacks is shown by its code point."""
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def _character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isspace():
        return " "
    if character.isascii() and character.isprintable():
        return character
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _TEXT_ACCENTS:
        return f"\\{_TEXT_ACCENTS[marks[0]]}{{{letter}}}"
    return f"[U+{ord(character):04X}]"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def digits_latex(digits: str) -> str:
    """A rounded number, such as 1.5e+07."""
    mantissa, _, exponent = digits.partition("e")
    return mantissa.rstrip(".") + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")


def name_latex(name: str) -> str:
    """delta, x1, W_i, Lbar and VCdim as a mathematician writes them."""
    plain = unicodedata.normalize("NFD", name).translate(_SUBSCRIPT_DIGITS)
    stem, *subscripts = plain.split("_")
    if numbered := re.fullmatch(r"(.*[^0-9])([0-9]+)", stem):
        stem, subscripts = numbered[1], [numbered[2], *subscripts]
    parts = [_word(part) for part in (stem, *subscripts)]
    if None in parts or stem.isdigit():
        return rf"\text{{{escape(name)}}}"
    if name in ("e", "pi", "π"):  # not the constants
        return r"\mathsf{e}" if name == "e" else r"\varpi"
    return f"{parts[0]}_{{{','.join(map(str, parts[1:]))}}}" if subscripts else str(parts[0])


def _word(word: str) -> str | None:
    if word in _COMMANDS:
        return _COMMANDS[word]
    for ending, accent in _MATH_ACCENTS.items():
        letter = word.removesuffix(ending)
        if letter != word and (letter in _COMMANDS or re.fullmatch("[A-Za-z]", letter)):
            return rf"\{accent}{{{_word(letter)}}}"
    if not re.fullmatch("[A-Za-z0-9]+", word):
        return None
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"
