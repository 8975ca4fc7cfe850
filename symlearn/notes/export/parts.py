"""The parts of one item as markup: its title, its statement, its proof and its sources."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...proof.declared import Argued, Instance
from ...proof.language.citations import Cited
from ...proof.language.steps import Step, reasons_in
from ...proof.language.symbols import Definition
from ...proof.result import Result, explanation
from ..latex_names import listed
from .found import found
from .items import Item
from .markup import Markup, Target
from .pen import Pen, terms_in
from .statements import Introduced, abbreviations, statement
from .tidying import folded
from .written import WrittenProof

_HEADINGS = {"proved": "Proof", "refuted": "Counterexample", "erratum": "Counterexample", "unknown": "Attempt"}
_HEADINGS |= {"checked": "Check", "mismatch": "Mismatch"}
_MARKS = {"erratum": "false as printed", "unknown": "not proved", "error": "not checked", "argued": "argued only"}
_MARKS |= {"stated": "stated, and not yet checked"}
_MARKS |= {"checked": "checked on instances", "mismatch": "fails its check"}


@dataclass(frozen=True)
class Parts:
    title: str
    mark: str  # its status in words
    statement: str
    heading: str  # of the argument
    argument: str
    remarks: str


def parts(
    item: Item,
    markup: Markup,
    introduced: Introduced | None = None,
    citations: dict[tuple[str, str], Target] | None = None,
    whole: bool = False,
) -> Parts:
    """`introduced` holds the abbreviations that the reader has met, and `citations` the places of the cited facts."""
    pen = Pen(markup, item.stated, item.symbols if item.stated else item.context, item.notation, item.steps)
    introduced = {} if introduced is None else introduced
    here = getattr(item, "target", None)
    pieces, tags = [], dict[str, str]()
    if isinstance(item.entry, Cited | Instance | Argued) and item.entry.text:
        pieces.append(pen.prose.sentences(item.entry.text))
    if item.stated:
        text, tags = statement(pen, item.stated)
        pieces += [markup.emphasised("The printed claim.")] * (item.status == "erratum")
        pieces += [text, abbreviations(pen, [item.stated.goal, *item.stated.given], item.symbols, introduced, here)]
    if item.problem:
        pieces.append(f"This entry could not be checked: {markup.text(item.problem.splitlines()[0])}")
    argument = ""
    if item.report:
        argument = " ".join(pen.prose.sentences(line) for line in item.report.lines)
    elif item.same_as and item.result is not None:
        argument = f"See {markup.reference(item.same_as.target)}."
    elif item.result is not None and item.result.steps:
        steps = _abbreviated(item.steps, [x for x in item.symbols.values() if isinstance(x, Definition)])
        defined = abbreviations(pen, terms_in(steps), item.symbols, introduced, here, points=False)
        targets = {source: used.target for source, used in item.uses.items()}
        notes = found(pen, explanation(item.result, proof=False))
        argument = f"{notes} {defined} {WrittenProof(pen, targets, tags).text(steps)}".strip()
    elif item.result is not None:
        argument = _searched(pen, item, item.result, whole)
    source = [f"Source: {markup.text(item.source.strip().rstrip('.'))}."] * bool(item.source.strip())
    remarks = " ".join([*source, _rests_on(markup, item.result, citations or {})]).strip()
    title = pen.prose.title(item.title.strip().rstrip("."))
    return Parts(title, _mark(item), " ".join(pieces).strip(), _HEADINGS.get(item.status, ""), argument, remarks)


def _abbreviated(steps: Sequence[Step], definitions: Sequence[Definition]) -> list[Step]:
    """The steps, with the abbreviations in what they take from a lemma."""
    changed = []
    for step in steps:
        formula, inner = step.formula, _abbreviated(step.steps, definitions)
        is_quoted = step.kind in ("have", "obtain", "fix") and any(r.origin is not None for r in reasons_in([step]))
        if formula and is_quoted and formula.free.isdisjoint(definition.name for definition in definitions):
            formula = folded(formula, definitions)
        changed.append(replace(step, formula=formula, steps=inner))
    return changed


def _mark(item: Item) -> str:
    if item.result and item.result.vacuous:
        return "proved, vacuously"
    if item.result and item.result.rests_on:
        return "proved from cited facts"
    return _MARKS.get(item.status, item.status)


def _searched(pen: Pen, item: Item, result: Result, whole: bool) -> str:
    moves = explanation(result, whole=True)
    lemmas = {source.id: used.target for source, used in item.uses.items() if used.status == "proved"}
    unnamed = [target for id, target in lemmas.items() if not any(f"y {id}:" in move.sentence for move in moves)]
    opening = f"We may use {listed(pen.markup.references(unnamed))}. " if unnamed else ""
    text = found(pen, moves, whole) or "This follows by algebra and signs." * bool(result)
    for id, target in lemmas.items():
        text = text.replace(f"y {pen.markup.text(id)}:", f"y {pen.markup.reference(target)},")
    return opening + text


def _rests_on(markup: Markup, result: Result | None, citations: dict[tuple[str, str], Target]) -> str:
    if not result or not result.rests_on:
        return ""
    cites = [cite for cite in result.claim.cites if cite.id in result.rests_on]
    targets = [citations[c.id, c.source] for c in cites if (c.id, c.source) in citations]
    others = [markup.text(f"{c.id} ({c.source})") for c in cites if (c.id, c.source) not in citations]
    return f"It rests on the cited {listed([*markup.references(targets), *others])}."
