"""A result as a fragment of LaTeX that needs only amsmath and amssymb: the statement, the verdict, and the steps."""

from __future__ import annotations

from ..proof.result import Result
from ..proof.theorems import Theorem
from .export.items import Item
from .export.markup import PARAGRAPH, PlainLatex, finished
from .export.parts import parts


def result_latex(result: Result, whole: bool = False, title: str = "Claim", theorem: Theorem | None = None) -> str:
    markup = PlainLatex()
    said = parts(Item(theorem, result.status, result), markup, whole=whole)
    heading = rf"\paragraph{{{markup.text(title.rstrip('.'))}.}}"
    verdict = markup.emphasised(f"{said.mark.capitalize()}.")
    return finished(f"{heading} {said.statement}\n{verdict} {said.argument}{PARAGRAPH}{said.remarks}")
