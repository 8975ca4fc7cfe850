"""A result or an entry as LaTeX that needs only amsmath and amssymb: the statement, the verdict, and the steps."""

from __future__ import annotations

from ..proof.result import Result
from .export.items import Item
from .export.markup import PARAGRAPH, PlainLatex, finished
from .export.parts import parts


def result_latex(result: Result, whole: bool = False) -> str:
    return item_latex(Item(None, result.status, result), whole)


def item_latex(item: Item, whole: bool = False) -> str:
    markup = PlainLatex()
    said = parts(item, markup, whole=whole)
    heading = rf"\paragraph{{{said.title or markup.text(item.id) or 'Claim'}.}}"
    verdict = markup.emphasised(f"{said.mark.capitalize()}.")
    return finished(f"{heading} {said.statement}\n{verdict} {said.argument}{PARAGRAPH}{said.remarks}")
