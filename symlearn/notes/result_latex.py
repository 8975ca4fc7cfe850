"""A result as a fragment of LaTeX: the statement, the verdict, and the steps."""

from __future__ import annotations

from ..kernel.claim import Claim
from ..kernel.parser import parse_formula, parse_term
from ..kernel.terms import Term
from ..proof.report import is_showable, sentence
from ..proof.result import Result, explanation, verdict
from ..search.outcome import Move
from .latex import latex
from .latex_names import escape

_MAX_LEVELS = 4  # of LaTeX's nested lists


def result_latex(result: Result, whole: bool = False, title: str = "Claim") -> str:
    claim = result.claim
    cited = [
        Move(f"It rests on {cite.id} ({cite.source}):", formula=parse_formula(cite.formula, claim.signature))
        for cite in claim.cites
        if cite.id in result.rests_on
    ]
    return "\n".join(
        [
            rf"\paragraph{{{escape(title.rstrip('.'))}.}}{_conditions(claim)}",
            rf"\[ {latex(claim.written_goal)} \]",
            rf"\emph{{{verdict(result).capitalize()}.}}",
            *_items([*explanation(result, whole), *cited]),
        ]
    )


def _inline(term: Term) -> str:
    return f"${latex(term)}$" if is_showable(term) else "(a long formula)"


def _conditions(claim: Claim) -> str:
    names = ", ".join(latex(parse_term(name)) for name in claim.integers)
    parts = [rf"${names} \in \mathbb{{Z}}$"] * bool(names) + [f"${latex(given)}$" for given in claim.written_given]
    if not parts:
        return " For all real values," if claim.variables else ""
    return f" For {', '.join(parts[:-1])}{' and ' * (len(parts) > 1)}{parts[-1]},"


def _items(moves: list[Move]) -> list[str]:
    lines: list[str] = []
    level = 0
    for move in moves:
        wanted = min(move.depth + 1, level + 1, _MAX_LEVELS)
        lines += [r"\begin{itemize}"] * (wanted - level) + [r"\end{itemize}"] * (level - wanted)
        level = wanted
        lines.append(rf"\item{{}} {sentence(move, escape, _inline)}")
        if move.formula is not None:
            lines.append(rf"\[ {latex(move.formula)} \]" if is_showable(move.formula) else _inline(move.formula))
    return lines + [r"\end{itemize}"] * level
