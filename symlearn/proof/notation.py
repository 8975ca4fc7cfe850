"""The LaTeX that a symbol carries. It changes how a formula is shown, and never what it means."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping
from typing import Any

from ..kernel.errors import InputError
from .place import Place

_OF_FILES: dict[str, dict[int, dict[str, str]]] = {}  # by the line that gave it
_OF_SESSION: dict[str, str] = {}  # of a notebook, whose cells are no files


def notation(symbols: Mapping[Any, str] | None = None, /, **named: str) -> None:
    r"""Give variables and functions their LaTeX for the rest of this file, as in notation(Pi=r"\Pi_{#1}(#2)")."""
    if not isinstance(symbols, Mapping | None):
        raise InputError(r'notation gives each name its LaTeX, as in notation(F=r"\mathcal{F}")')
    given = {str(getattr(symbol, "name", symbol)): text for symbol, text in {**(symbols or {}), **named}.items()}
    checked = {name: checked_latex(name, text) for name, text in given.items()}
    caller = sys._getframe(1)
    if caller.f_globals.get("__name__") == "__main__":
        _OF_SESSION.update(checked)
        return
    file, line = os.path.realpath(caller.f_code.co_filename), caller.f_lineno
    earlier = {number: table for number, table in _OF_FILES.get(file, {}).items() if number <= line}
    _OF_FILES[file] = earlier | {line: earlier.get(line, {}) | checked}


def notation_at(place: Place | None) -> dict[str, str]:
    found = dict(_OF_SESSION)
    if place is not None:
        for line, table in _OF_FILES.get(os.path.realpath(place.file), {}).items():
            found |= table if line <= (place.line or 0) else {}
    return found


def checked_latex(name: str, text: object, arguments: int = 9) -> str:
    """Refuse the slips that would stop LaTeX far from their cause."""
    if not isinstance(text, str):
        raise InputError(f"the LaTeX of {name} must be text, not {text!r}")
    if any(character < " " for character in text):
        raise InputError(f'the LaTeX of {name} holds a control character; write it as a raw string, r"..."')
    bare = re.sub(r"\\.", "", text)
    if stray := re.search(rf"[$%\\]|#(?![1-{min(arguments, 9)}])" if arguments else r"[$%\\#]", bare):
        raise InputError(
            f"the LaTeX of {name} has a stray {stray[0]}; it is set in math mode, and #1, #2... are its arguments"
        )
    braces = re.sub(r"[^{}]", "", bare)
    while "{}" in braces:
        braces = braces.replace("{}", "")
    if braces:
        raise InputError(f"the braces in the LaTeX of {name} do not match")
    return text.strip()
