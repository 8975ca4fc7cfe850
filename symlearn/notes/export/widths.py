"""Estimate how wide TeX sets a formula, in points at 10 pt in Computer Modern, without running TeX."""

from __future__ import annotations

import re
from collections import deque

_TOKEN = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[a-zA-Z]+|\\.|.", re.DOTALL)
_SCRIPT = 0.78  # small type is cut wider than 7/10
_GLYPHS = {
    **dict.fromkeys("()", 3.9),
    **dict.fromkeys("[]|!.'", 2.8),
    **dict.fromkeys("ijlt", 3.7),
    **dict.fromkeys("0123456789/", 5.0),
    "m": 8.8,
    "w": 7.4,
    "n": 6.0,
    "M": 10.8,
    "W": 10.8,
    "N": 9.1,
    ",": 4.4,
    " ": 0.0,
    "&": 0.0,
    r"\,": 1.7,
    r"\;": 2.8,
    r"\ ": 3.3,
    r"\!": -1.7,
    r"\quad": 10.0,
    r"\qquad": 20.0,
    r"\colon": 7.2,
    r"\lvert": 2.8,
    r"\rvert": 2.8,
    r"\dots": 13.3,
    r"\implies": 27.2,
    r"\iff": 29.7,
    r"\left": 3.7,
    r"\right": 3.7,
    **dict.fromkeys((r"\bigl", r"\bigr", r"\Bigl", r"\Bigr", r"\biggl", r"\biggr"), 3.0),
    **dict.fromkeys(
        (r"\allowbreak", r"\bar", r"\hat", r"\tilde", r"\mathcal", r"\mathbb", r"\mathbf", r"\mathsf"), 0.0
    ),
    **{f"\\{name}": 4.7 * len(name) + 1.7 for name in ("log", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
    r"\arctan": 30.0,
    r"\deg": 15.6,
}
_SPACES = {
    **dict.fromkeys(("=", "<", ">", r"\le", r"\ge", r"\ne", r"\in", r"\notin", r"\sim", r"\subseteq"), 5.6),
    **dict.fromkeys((r"\to", r"\mapsto", r"\approx"), 7.8),
    **dict.fromkeys(("+", "-", r"\times"), 4.4),
}
_WITH_LIMITS = {r"\sum": 14.5, r"\prod": 12.8, r"\max": 18.6, r"\min": 16.7, r"\sup": 15.1, r"\inf": 12.2}
_WORDS = (r"\text", r"\mathrm", r"\operatorname")


def width(latex: str) -> float:
    return _Measure(latex).run(1.0, True)


def text_width(text: str) -> float:
    return sum(3.2 if letter in " ijlft.,'()" else 7.6 if letter.isupper() or letter in "mw" else 5 for letter in text)


class _Measure:
    def __init__(self, latex: str) -> None:
        self.tokens = deque(_TOKEN.findall(latex))

    def run(self, scale: float, displayed: bool) -> float:
        """Up to the end of this group or environment: its widest cell in each column."""
        columns, column, cell = [0.0], 0, 0.0
        while self.tokens and (token := self.tokens.popleft()) != "}" and not token.startswith(r"\end{"):
            if token in ("&", "\\\\"):
                column, cell = column + 1 if token == "&" else 0, 0.0
                columns += [0.0] * (column == len(columns))
            else:
                cell += self.atom(token, scale, displayed)
                columns[column] = max(columns[column], cell)
        return sum(columns) + 10 * (len(columns) - 1)

    def argument(self, scale: float, displayed: bool) -> float:
        return self.atom(self.tokens.popleft(), scale, displayed) if self.tokens else 0.0

    def scripts(self, scale: float) -> float:
        widths = [0.0]
        while self.tokens and self.tokens[0] in ("^", "_"):
            self.tokens.popleft()
            widths.append(self.argument(max(0.62, scale * _SCRIPT), False) + 0.5)
        return max(widths)

    def words(self) -> str:
        letters, depth = [], 0
        while self.tokens:
            token = self.tokens.popleft()
            depth += (token == "{") - (token == "}")
            if depth <= 0:
                break
            letters.append("" if token in "{}" else token[-1])
        return "".join(letters)

    def atom(self, token: str, scale: float, displayed: bool) -> float:
        if token == "{":
            return self.run(scale, displayed)
        if token in ("^", "_"):
            self.tokens.appendleft(token)
            return self.scripts(scale)
        if token in (r"\frac", r"\binom"):
            inner = scale if displayed else scale * _SCRIPT
            return max(self.argument(inner, False), self.argument(inner, False)) + (2.4 if token == r"\frac" else 14.7)
        if token == r"\sqrt":
            return 10 * scale + self.argument(scale, displayed)
        if token in _WORDS:
            return scale * text_width(self.words())
        if token in _WITH_LIMITS:
            sign, limits = scale * _WITH_LIMITS[token], self.scripts(scale)
            return (max(sign, limits) if displayed else 0.8 * sign + limits) + 2.5
        if token.startswith(r"\begin{"):
            return self.run(scale, False) + 12
        if token in _SPACES:
            return scale * 7.8 + _SPACES[token] * (scale == 1)
        return scale * _GLYPHS.get(token, 7.8 if token.lstrip("\\")[:1].isupper() else 5.4)
