"""A pen writes the formulas of one statement and its proof, in a line of text where they fit and else displayed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from ...kernel.terms import QUANTIFIERS, Term, conjuncts, subterms
from ...proof.language.stated import Stated
from ...proof.language.steps import Step
from ...proof.language.symbols import Symbol
from ..latex_names import escape, listed, name_latex
from .breaking import INDENT, fence_depths, words_of
from .displays import aligned, gathered
from .formulas import Handwriting, chained, is_inhabited
from .markup import Markup
from .prose import Prose
from .tidying import MAX_SIZE, positive_by, repeated_terms, sequences, tidied
from .widths import width

_MAX_INLINE = 150.0  # points
_TOO_TALL = re.compile(
    r"\\begin|\\left.*\\(?:frac|sum|prod)|\\(?:frac|sqrt).*\\(?:frac|sum)|\\(?:sum|sup).*\\(?:frac|sum)"
)
_MAX_ROWS = 12  # of one display, which cannot be split between pages
_TAG_WIDTH = 28.0


class Pen:
    def __init__(
        self,
        markup: Markup,
        stated: Stated | None,
        symbols: Mapping[str, Symbol],
        notation: Mapping[str, str],
        steps: Sequence[Step] = (),
    ) -> None:
        self.markup, self.room = markup, markup.room
        formulas = [stated.goal, *stated.given] if stated else []
        own = {name: symbol.latex for name, symbol in symbols.items() if symbol.latex}
        self.notation = {**_subscripted(stated, steps), **own, **notation}
        self.notation |= _told_apart([*formulas, *terms_in(steps)], self.notation)
        self.positive = positive_by(stated.given if stated else ())
        taken = frozenset(symbols).union(*[formula.free for formula in formulas])
        names = (name for number in count() for letter in "fFG" if (name := f"{letter}{number or ''}") not in taken)
        self.short = {term: name_latex(next(names)) for term in repeated_terms(formulas)}
        self.printer = Handwriting(self.notation, self.room - 3 * INDENT, self.short)
        self.sorts = {name: symbol.sorts for name, symbol in symbols.items() if symbol.sorts}
        self.prose = Prose(markup, self.printer, self.sorts)

    def _size(self, term: Term) -> int:
        if term.size <= MAX_SIZE or not self.short:
            return term.size
        return 1 + sum(1 if arg.op == "Derivative" or arg in self.short else self._size(arg) for arg in term.args)

    def latex(self, term: Term, is_low: bool = False) -> str:
        if self._size(term) > MAX_SIZE:
            return rf"\text{{[a formula of {term.size:,} symbols, which the certificate holds]}}"
        term = term if self.short else tidied(term, self.positive)
        return self.printer.inline(term) if is_low else self.printer.latex(term)

    def sentence(self, formula: Term, is_low: bool = False) -> str:
        """A formula that stands alone: its outermost quantifiers are words."""
        if formula.size > MAX_SIZE or not is_quantified(formula):
            return self.latex(formula, is_low)
        ranges, body = self.printer.quantified(formula)
        where = r" \text{ and } ".join(ranges)
        if formula.op == "Exists":
            opening = "there is" if len(ranges) == 1 else "there are"
            return rf"\text{{{opening} }} {where} \text{{ such that }} {self.sentence(body, is_low)}"
        if any(part.op in QUANTIFIERS for part in subterms(body)):  # at the end, it would seem to lie under them
            return rf"\text{{for all }} {where}, \ {self.sentence(body, is_low)}"
        return rf"{self.latex(body, is_low)} \text{{ for all }} {where}"

    def fits_inline(self, term: Term) -> bool:
        latex = self.sentence(term, True)
        return width(latex) <= _MAX_INLINE * (1 + 0.4 * (r"\text{ " in latex)) and not _TOO_TALL.search(latex)

    def is_breakable(self, term: Term) -> bool:
        """Whether TeX can set it in running text, where it breaks only outside all brackets."""
        latex = self.sentence(term, True)
        return (
            width(latex) <= (_MAX_INLINE if "\\left" in latex or "\\frac" in latex else self.room)
            and "\\begin" not in latex
        )

    def inline(self, term: Term) -> str:
        """Its words are set as text, where a line can break."""
        return self.in_text(self.sentence(term, True))

    def in_text(self, latex: str) -> str:
        words, pieces, run = words_of(latex), [], []
        for word, depth in zip([*words, ""], [*fence_depths(words), 0], strict=True):
            phrase = re.fullmatch(r"\\text\{( [a-z ]+|[a-z ]+ )\}", word) if depth == 0 else None
            if word and not phrase:
                run.append(word)
                continue
            pieces += [self.markup.math(" ".join(run).removesuffix(" \\"))] * bool(run) + (
                [phrase[1].strip()] if phrase else []
            )
            run = []
        return " ".join(pieces)

    def display(self, term: Term, end: str = "", tag: str = "") -> str:
        if term.op == "Exists" and is_quantified(term) and term.size <= MAX_SIZE:
            ranges, body = self.printer.quantified(term)
            names = listed([self.markup.math(text) for text in ranges])
            return f"there {'are' if ranges[1:] else 'is'} {names} such that {self.display(body, end, tag)}"
        room = self.room - _TAG_WIDTH * bool(tag)
        parts = chained(conjuncts(term)) if term.op == "and" and term.args else [term]
        if len(parts) == 1 or (
            len(parts) <= 3 and self._size(term) <= MAX_SIZE and width(self.latex(term)) < 0.5 * room
        ):
            return self.markup.display(aligned(self.sentence(term) + end, room), tag)
        return self.several([self.sentence(part) for part in parts], end, tag)

    def several(self, formulas: Sequence[str], end: str, tag: str = "") -> str:
        items = [f"{formula}," for formula in formulas[:-1]] + [formulas[-1] + end]
        return self.rows(gathered(items, self.room - _TAG_WIDTH * bool(tag)), tag)

    def rows(self, rows: Sequence[str], tag: str = "") -> str:
        pages = -(-len(rows) // _MAX_ROWS)
        size = -(-len(rows) // pages)
        blocks = [rows[start : start + size] for start in range(0, len(rows), size)]
        return "".join(self.markup.display(block, tag * (block is blocks[-1])) for block in blocks)

    def formula(self, term: Term, end: str = "", tag: str = "") -> str:
        return self.inline(term) + end if not tag and self.fits_inline(term) else self.display(term, end, tag)

    def formulas(self, terms: Iterable[Term], end: str = "") -> str:
        parts = chained([part for term in terms for part in conjuncts(term)])
        if all(map(self.fits_inline, parts)) and not (parts[1:] and any(map(is_quantified, parts))):
            loose = [part for part in parts if part.op in ("or", "implies") and parts[1:]]
            return listed([f"({self.inline(part)})" if part in loose else self.inline(part) for part in parts]) + end
        return (
            self.several([self.sentence(part) for part in parts], end)
            if len(parts) > 1
            else self.display(parts[0], end)
        )


def is_quantified(formula: Term) -> bool:
    return formula.op in QUANTIFIERS and not is_inhabited(formula)


def terms_in(steps: Iterable[Step]) -> list[Term]:
    found: list[Term | None] = []
    for step in steps:
        found += [
            step.formula,
            step.start,
            *step.assumptions,
            *[link.right for link in step.links],
            *terms_in(step.steps),
        ]
    return [term for term in found if term is not None]


def _whole_in(steps: Iterable[Step]) -> set[str]:
    found = set()
    for step in steps:
        facts = [*step.assumptions, *(conjuncts(step.formula) if step.formula is not None else ())]
        found |= {fact.args[0].data for fact in facts if fact.op == "Int" and fact.args[0].op == "var"}
        found |= _whole_in(step.steps)
    return found


def _told_apart(terms: Sequence[Term], notation: Mapping[str, str]) -> dict[str, str]:
    """Names that would look the same, as x1 and x_1 do, are set as they were typed."""
    names = frozenset[str]().union(*[term.free for term in terms]).difference(notation)
    looks = Counter(map(name_latex, names))
    return {name: rf"\texttt{{{escape(name)}}}" for name in names if looks[name_latex(name)] > 1}


def _subscripted(stated: Stated | None, steps: Sequence[Step]) -> dict[str, str]:
    """A sequence with a one-letter name is written a_i, unless a variable already looks so."""
    if stated is None:
        return {}
    terms = [term for term in (stated.goal, *stated.given, *terms_in(steps)) if term.size <= MAX_SIZE]
    stems = {name_latex(name).partition("_")[0] for term in terms for name in term.free if "_" in name_latex(name)}
    found = {}
    for name, arity in sequences(terms, {*stated.claim.integers, *_whole_in(steps)}).items():
        if re.fullmatch(r"[A-Za-z]|\\[A-Za-z]+", letter := name_latex(name)) and letter not in stems and arity < 4:
            found[name] = f"{letter}_{{{','.join(f'#{place + 1}' for place in range(arity))}}}"
    return found
