"""A printed example of backpropagation, worked out in full with its picture."""

from __future__ import annotations

import re
from collections.abc import Callable

from ...kernel.errors import InputError
from ...networks import Backpropagation, Gradient
from ...networks.entries import PrintedExample
from ...networks.matching import entries
from ...networks.values import as_sympy, read_value
from ..example.notation import Notation
from ..worked_example import worked_example
from .displays import gathered
from .markup import PARAGRAPH, Markup

_DISPLAY = re.compile(r"\\begin\{(align|gather)\*\}\n(.*?)\n\\end\{\1\*\}|\\\[ (.*?) \\\]", re.DOTALL)
_PICTURE = re.compile(r"\\begin\{center\}\n(.*?)\n\\end\{center\}", re.DOTALL)
_HEADING = re.compile(r"\\(?:paragraph|subsection\*)\{([^{}]*?)\.?\}")
_DIGITS = 4


def example(subject: object, markup: Markup, picture: Callable[[str, Gradient], str]) -> str:
    """A network with numbers is worked out. Of one in symbols, the printed formulas are shown."""
    if not isinstance(subject, PrintedExample) or not isinstance(gradient := subject.gradient, Backpropagation):
        return ""
    if not any(value.free_symbols for value in gradient.network.parameters.values()):
        return worked(gradient, markup, picture)
    notation = Notation(gradient, _DIGITS)
    objective = "f" if gradient.label is None else r"\ell"
    formulas = []
    for name, given in entries(gradient, subject.printed):
        symbol = notation.symbols.get(name) or notation.formula(as_sympy(read_value(f"`{name}`", name)))
        if name in (*notation.wiring.parameters, *notation.wiring.inputs):
            symbol = rf"\frac{{\partial {objective}}}{{\partial {symbol}}}"
        sign = r"\approx" if subject.rounded else "="
        formulas.append(f"{symbol} {sign} {notation.formula(as_sympy(read_value(given, name)))},")
    formulas[-1] = formulas[-1][:-1] + "."
    return f"The printed values are {markup.display(gathered(formulas, markup.room))}"


def worked(gradient: Gradient, markup: Markup, picture: Callable[[str, Gradient], str]) -> str:
    """The exercise and its solution. One that is too large for a page is left out."""
    try:
        text = worked_example(gradient, digits=_DIGITS, document=False).partition("\\subsection*{Exercise}\n")[2]
    except InputError:
        return ""

    def display(match: re.Match[str]) -> str:
        rows = [row.strip() for row in re.split(r" \\\\(?:\[4pt\])?\n", match[2] or match[3])]
        return markup.display(rows, environment="gathered" if match[1] == "gather" else "aligned")

    text = re.sub(r"\\resizebox\{[0-9.]+\\linewidth\}\{!\}\{\$(.*?)\$\}", r"\1", text)
    text = _HEADING.sub(
        lambda match: f"{PARAGRAPH}{markup.emphasised(match[1] + '.')} ", text.replace("\\subsection*{Solution}", "")
    )
    return _PICTURE.sub(lambda match: picture(match[1], gradient), _DISPLAY.sub(display, text))
