"""A proof that was written step by step, as prose with aligned chains."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, takewhile
from string import ascii_lowercase
from typing import Any

from ...kernel.terms import FALSE, Term, all_of, call, conjuncts
from ...proof.language.steps import Link, Reason, Step
from ...proof.language.symbols import Definition
from ...proof.result import Result
from ..latex import SIGNS
from ..latex_names import listed
from .breaking import INDENT
from .displays import Word, chain
from .found import found
from .markup import PARAGRAPH, Markup, Target, spaced_words
from .pen import Pen
from .prose import Prose
from .reasons import law_words, method_words, under_words
from .statements import definition_formula
from .widths import text_width, width

_MAX_DEPTH = 3  # of indented blocks
_BLOCK_INDENT = 14.0


class WrittenProof:
    def __init__(self, pen: Pen, targets: Mapping[Any, Target], hypotheses: Mapping[str, str]) -> None:
        self.pen, self.markup, self.targets, self.hypotheses = pen, pen.markup, targets, hypotheses
        self.tags: dict[str, str] = {}  # of the facts that a later step names, by their numbers
        self.depth, self._connectives = 0, cycle(("Then", "Also"))

    def text(self, steps: Sequence[Step]) -> str:
        for place, number in enumerate(sorted({int(number) for number in _named_from_afar(steps)})):
            rounds, letter = divmod(place, len(ascii_lowercase))
            self.tags[str(number)] = ascii_lowercase[letter] * (rounds + 1)
        return self._steps(steps)

    def _steps(self, steps: Sequence[Step]) -> str:
        pieces = []
        for place, step in enumerate(steps):
            before = steps[place - 1] if place else None
            if before and before.kind == "case" and step.kind not in ("case", "conclude"):
                pieces += [PARAGRAPH, self.markup.emphasised("Otherwise.")]
            if step.kind == "let" and before and before.kind == "let":
                continue
            lets = [later.definition for later in _run_of_lets(steps[place:]) if later.definition]
            pieces.append(
                self._let(list(map(definition_formula, lets)), lets)
                if lets
                else self._step(step, before, len(steps) == 1)
            )
        return " ".join(pieces)

    def _let(self, formulas: list[Term], definitions: Sequence[Definition]) -> str:
        for definition in definitions:
            self.pen.notation.update({definition.name: definition.latex} if definition.latex else {})
        if all(map(self.pen.fits_inline, formulas)):
            return f"Let {listed([self.pen.inline(formula) for formula in formulas])}."
        return f"Let {self.pen.several([self.pen.latex(formula) for formula in formulas], '.')}"

    def _step(self, step: Step, before: Step | None, is_alone: bool) -> str:
        pen, tag = self.pen, self.tags.get(str(step.number), "")
        formula = FALSE if step.formula is None else step.formula
        note = self._note(step.note)
        match step.kind:
            case "note":
                return note
            case "induct":
                varying = (
                    f", for all {listed([pen.inline(x) for x in step.variables])} at once" if step.variables else ""
                )
                return f"We use induction on {pen.inline(formula)}{varying}."
            case "chain":
                follows = before is not None and any(self._is_previous(r) for link in step.links for r in link.reasons)
                opening = (
                    "We have"
                    if before is None or before.kind in ("case", "induct")
                    else "So"
                    if follows
                    else next(self._connectives)
                )
                return f"{opening} {self._chain(step, tag)}" if step.links else ""
            case "obtain":
                return f"{note} {self._obtain(step, formula, before, tag)}".strip()
            case "have" | "conclude":
                return f"{note} {self._claim(step, formula, before, tag, is_alone)}".strip()
            case "case":
                heading = f"{self.markup.emphasised('Case')} {pen.formulas(step.assumptions, '.')}"
                return f"{PARAGRAPH} {heading} {self._inside(step, len(step.steps) > 2)} {PARAGRAPH}"
            case "show":
                return f"We show that {pen.formula(formula, '.', tag)} {self._inside(step, not is_alone)}"
            case "suppose":
                opening = f"Suppose, for a contradiction, that {pen.formulas(step.assumptions, '.')}"
                return f"{opening} {self._inside(step, True)} So {pen.formula(formula, '.', tag)}"
        return self._fix(step, formula, before, tag, is_alone)

    def _obtain(self, step: Step, formula: Term, before: Step | None, tag: str) -> str:
        ranges, rest = self.pen.printer.ranges(list(step.variables), conjuncts(formula))
        if tag:  # what is named later must be in the display
            ranges, rest = [self.pen.latex(x) for x in step.variables], [formula]
        opening = self._opening(step, before, "there are" if ranges[1:] else "there is")
        ending = f" such that {self.pen.formula(all_of(*rest), '.', tag)}" if rest else "."
        return f"{opening} {listed([self.markup.math(text) for text in ranges])}{ending}"

    def _note(self, note: str) -> str:
        text = self.pen.prose.sentences(note)
        return text + "." * (bool(text) and note.rstrip()[-1] not in ".?!:")

    def _claim(self, step: Step, formula: Term, before: Step | None, tag: str, is_alone: bool) -> str:
        if step.kind == "conclude" and formula is FALSE:
            return f"{self._opening(step, before, 'this is')} a contradiction."
        if step.kind == "conclude":
            if is_alone and not step.reasons and step.moves:
                return found(self.pen, step.moves)
            reasons = self._reasons(step.reasons, self.markup)
            if before is not None and before.kind == "case":
                reasons = reasons or [method_words(step.moves, formula)]
                return f"{PARAGRAPH} Otherwise the claim holds by {listed(reasons)}."
            if reasons:
                return f"The claim follows by {listed(reasons)}."
            return "The claim follows."
        return f"{self._opening(step, before, '')} {self.pen.formula(formula, '.', tag)}"

    def _opening(self, step: Step, before: Step | None, verb: str) -> str:
        follows = any(map(self._is_previous, step.reasons))
        reasons = self._reasons([reason for reason in step.reasons if not self._is_previous(reason)], self.markup)
        if reasons:
            return f"{'Hence, by' if follows else 'By'} {listed(reasons)}, {verb}".rstrip()
        if verb:
            return f"So {verb}" if follows else verb.capitalize()
        if before is None or before.kind in ("case", "induct", "note", "let"):
            return "We have"
        return "Hence" if follows else next(self._connectives)

    def _is_previous(self, reason: Reason) -> bool:
        return reason.kind == "fact" and reason.name not in self.tags

    def _fix(self, step: Step, formula: Term, before: Step | None, tag: str, is_alone: bool) -> str:
        pen, inner = self.pen, step
        while inner.kind == "fix" and len(inner.steps) == 1:
            inner = inner.steps[0]
        if inner.kind == "have":  # the block says no more than its result
            return (
                f"{self._note(inner.note)} {self._opening(inner, before, '')} {pen.formula(formula, '.', tag)}".strip()
            )
        ranges, rest = pen.printer.ranges(
            list(step.variables), conjuncts(all_of(*step.assumptions)) if step.assumptions else []
        )
        if ranges:
            opening = f"Fix {listed([self.markup.math(text) for text in ranges])}"
            opening += f" with {pen.formulas(rest, '.')}" if rest else "."
        else:
            opening = f"Assume that {pen.formulas(rest, '.')}" if rest else ""
        closing = f" So {pen.formula(formula, '.', tag)}" if tag else ""
        if tag and (last := step.steps[-1]).kind in ("have", "chain") and str(last.number) not in self.tags:
            self.tags[str(last.number)], closing = tag, ""  # what the block shows is its last fact
        return f"{opening} {self._inside(step, not is_alone)}{closing}"

    def _inside(self, step: Step, is_set_off: bool) -> str:
        is_set_off = is_set_off and self.depth < _MAX_DEPTH
        notation = dict(self.pen.notation)
        self.depth += is_set_off
        self.pen.room -= _BLOCK_INDENT * is_set_off
        text = self._steps(step.steps) or "This is immediate."
        self.pen.room += _BLOCK_INDENT * is_set_off
        self.depth -= is_set_off
        self.pen.notation.clear()
        self.pen.notation.update(notation)
        return self.markup.indented(text) if is_set_off else text

    def _reasons(self, reasons: Sequence[Reason], markup: Markup) -> list[str]:
        return list(dict.fromkeys(word.markup for reason in reasons for word in self._words(reason, markup)))

    def _words(self, reason: Reason, markup: Markup) -> Iterator[Word]:
        if reason.kind in ("theorem", "citation"):
            if target := self.targets.get(reason.origin):
                yield Word(markup.reference(target), text_width(target.name))
            elif isinstance(reason.origin, Result):
                goal = self.pen.latex(reason.origin.claim.written_goal, True)
                yield Word(markup.math(goal), width(goal)) if width(goal) < 5 * INDENT else Word("a lemma", 40)
            else:
                yield Word(markup.text(reason.name), text_width(reason.name))
            return
        if reason.kind == "fact":
            phrases = [f"({self.tags[reason.name]})" if reason.name in self.tags else "the above"]
        elif reason.kind == "hypothesis":
            phrases = [f"({self.hypotheses[reason.name]})" if reason.name in self.hypotheses else "assumption"]
        elif reason.kind == "under":
            phrases = under_words(reason.name)
        else:
            phrases = [law_words(reason.name) if reason.kind == "law" else "the induction hypothesis"]
        yield from (Word(phrase, text_width(phrase)) for phrase in phrases)

    def _chain(self, step: Step, tag: str) -> str:
        pen, markup = self.pen, self.markup
        room = pen.room - 28 * bool(tag)
        pen.printer.room, saved = 0.6 * room, pen.printer.room
        sides = [step.start or FALSE, *[link.right for link in step.links]]
        texts = [pen.latex(side) for side in sides]
        if len(set(texts)) < len(set(sides)):  # a step that only joins roots
            texts = [pen.printer.latex(side) for side in sides]
        pen.printer.room = saved
        texts[-1] += "."
        links = [
            (f"{SIGNS[link.relation]} {text}", self._beside(left, link))
            for left, link, text in zip(sides, step.links, texts[1:], strict=False)
        ]
        return pen.rows(chain(texts[0], links, room, markup.beside), tag)

    def _beside(self, left: Term, link: Link) -> list[Word]:
        markup = self.markup.inside_math()
        words = list(dict.fromkeys(word for reason in link.reasons for word in self._words(reason, markup)))
        if not words and not link.note:
            words = [
                Word(method := method_words(link.moves, call(link.relation, left, link.right)), text_width(method))
            ]
        pieces = [
            Word(word.markup + "," * (place < len(words) - 2), word.width + 2) for place, word in enumerate(words)
        ]
        if len(pieces) > 1:
            pieces[-1] = Word(f"and {pieces[-1].markup}", pieces[-1].width + 20)
        if pieces:
            pieces[0] = Word(f"by {pieces[0].markup}", pieces[0].width + 14)
        if link.note:
            prose = Prose(markup, self.pen.printer, self.pen.sorts)
            note = link.note.strip().removesuffix(".") + ";" * bool(pieces)
            parts = spaced_words(prose.sentences(note))
            pieces[:0] = [
                Word(part, width(part.replace("$", "")) if "$" in part else text_width(part)) for part in parts
            ]
        return pieces


def _run_of_lets(steps: Sequence[Step]) -> Iterator[Step]:
    return takewhile(lambda step: step.kind == "let", steps)


def _named_from_afar(steps: Sequence[Step], previous: int | None = None) -> Iterator[str]:
    """The numbers of the facts that a step names, other than the fact just before it."""
    for step in steps:
        for reason in (*step.reasons, *[reason for link in step.links for reason in link.reasons]):
            if reason.kind == "fact" and reason.name.isdigit() and int(reason.name) != previous:
                yield reason.name
        yield from _named_from_afar(step.steps)
        previous = step.number
