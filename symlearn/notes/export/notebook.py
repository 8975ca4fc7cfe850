"""Results, theorems, bounds and gradients for Jupyter. Showing one never starts a search."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass

from ...proof.language.citations import Cited
from ...proof.result import Result
from ...proof.theorems import Theorem
from .items import Item, kind_of
from .markup import PARAGRAPH, Markdown, Markup, MathJaxText, finished, spaced_words, stacked, words_in_math
from .parts import parts

_DISPLAYED = "\0"
_MAX_LINE = 100  # characters of a line of words within a formula
_FIELDS = {"value": "Value", "at": "Attained at", "expr": "It suffices to take", "upper": "The constant"}


class _OneFormula(MathJaxText):
    """A notebook typesets only what stands between dollars, so words become rows of an array."""

    room = Markdown.room

    def display(self, rows: Sequence[str], tag: str = "", environment: str = "aligned") -> str:
        formula = stacked(rows, environment) + rf" \qquad \text{{({tag})}}" * bool(tag)
        return f"{PARAGRAPH}{_DISPLAYED}{formula}{PARAGRAPH}"

    def indented(self, markup: str) -> str:
        return PARAGRAPH + markup + PARAGRAPH

    def beside(self, markup: str) -> str:
        return words_in_math(markup)


def as_markdown(shown: object) -> str:
    return finished(_written(shown, Markdown()))


def as_latex(shown: object) -> str:
    rows = []
    for paragraph in finished(_written(shown, _OneFormula())).split("\n\n"):
        if paragraph.startswith(_DISPLAYED):
            rows.append(rf"\qquad \displaystyle {paragraph[1:]}")
            continue
        lines = [""]
        for word in spaced_words(paragraph):
            lines += [""] * (len(re.sub(r"\\[a-zA-Z]+|[{}$]", "", lines[-1] + word)) > _MAX_LINE)
            lines[-1] += f" {word}"
        rows += [words_in_math(line.strip()) for line in lines if line]
    return "$\\displaystyle \\begin{array}{l}\n" + " \\\\[4pt]\n".join(rows) + "\n\\end{array}$"


def _written(shown: object, markup: Markup) -> str:
    if isinstance(shown, Result):
        return _statement(Item(None, shown.status, shown), markup)
    if isinstance(shown, Cited):
        return _statement(Item(shown, "cited"), markup)
    if isinstance(shown, Theorem):
        result = getattr(shown, "original", shown)._result
        status = "stated" if result is None else result.status
        return _statement(
            Item(shown, "erratum" if shown.is_erratum and status == "refuted" else status, result), markup
        )
    from ...networks import Gradient
    from ...theory.bounds import Bound
    from .computed import bound, gradient, value

    if isinstance(shown, Gradient):
        return gradient(shown, markup)
    if isinstance(found := getattr(shown, "bound", shown), Bound):
        return bound(found, markup)
    named = {field.name: getattr(shown, field.name) for field in fields(shown)} if is_dataclass(shown) else {}
    answers = [f"{words}: {value(named[name], markup)}" for name, words in _FIELDS.items() if name in named]
    return PARAGRAPH.join([*answers, *[_written(x, markup) for x in named.values() if isinstance(x, Result)]])


def _statement(item: Item, markup: Markup) -> str:
    said = parts(item, markup)
    name = f"{kind_of(item)} {markup.text(item.id)}" if item.id else "Claim"
    heading = markup.strong(name) + f" ({said.title})" * bool(said.title) + f": {markup.emphasised(said.mark)}."
    argument = f"{markup.emphasised(said.heading + '.')} {said.argument}" * bool(said.argument)
    return PARAGRAPH.join([heading, said.statement, argument, said.remarks])
