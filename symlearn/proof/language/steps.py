"""The record of a proof as its author wrote it, for reports and for export. Terms keep their abbreviations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from ...kernel.printer import show
from ...kernel.terms import Term
from ...search.outcome import Move
from ..place import Place
from .symbols import Definition

Kind = Literal["have", "chain", "show", "fix", "case", "suppose", "induct", "obtain", "let", "note", "conclude"]


@dataclass(frozen=True)
class Reason:
    kind: Literal["theorem", "citation", "law", "hypothesis", "fact", "induction"]
    name: str  # an id, the name of a law or hypothesis, or the number of a step
    values: tuple[tuple[Term, Term], ...] = ()  # those that the author gave
    origin: Any = None  # the theorem, result or citation


@dataclass(frozen=True)
class Link:
    """One line of a chain."""

    relation: str
    right: Term
    reasons: tuple[Reason, ...]
    note: str
    place: Place
    moves: tuple[Move, ...]  # how search closed it


@dataclass
class Step:
    kind: Kind
    place: Place
    formula: Term | None = None  # what it establishes; for `let` the equation, for `induct` the bound n >= start
    number: int | None = None  # by which reasons name it
    variables: tuple[Term, ...] = ()  # that it fixes or obtains, or that an induction lets vary
    assumptions: tuple[Term, ...] = ()
    reasons: tuple[Reason, ...] = ()
    note: str = ""
    moves: tuple[Move, ...] = ()
    definition: Definition | None = None  # of a `let`
    start: Term | None = None  # of a chain
    links: list[Link] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # of a block


def reasons_in(steps: Iterable[Step]) -> Iterator[Reason]:
    for step in steps:
        yield from step.reasons
        yield from (reason for link in step.links for reason in link.reasons)
        yield from reasons_in(step.steps)


def files_of(steps: Iterable[Step]) -> Iterator[str]:
    for step in steps:
        yield from (step.place.file, *[link.place.file for link in step.links])
        yield from files_of(step.steps)


def _because(reasons: Iterable[Reason], note: str) -> str:
    names = {"fact": "({})", "law": "the law {}", "induction": "the induction hypothesis"}
    said = list(dict.fromkeys(names.get(reason.kind, "{}").format(reason.name) for reason in reasons))
    text = "; ".join(filter(None, [note, f"by {', '.join(said)}" if said else ""]))
    return f"   [{text}]" if text else ""


def _listing(terms: Iterable[Term]) -> str:
    return ", ".join(map(show, terms))


def _heading(step: Step) -> str:
    formula = "" if step.formula is None else show(step.formula)
    names, assumed = _listing(step.variables), _listing(step.assumptions)
    return {
        "have": formula,
        "chain": "" if step.start is None else show(step.start),
        "show": f"We show {formula}.",
        "fix": f"Fix {names}{f' with {assumed}' * bool(assumed)}." if names else f"Assume {assumed}.",
        "case": f"Case {assumed}.",
        "suppose": f"Suppose that {assumed}, for a contradiction.",
        "induct": f"Use induction on {formula}{f', for all {names}' * bool(names)}.",
        "obtain": f"Take {names} with {formula}",
        "let": f"Let {formula.replace(' == ', ' = ', 1)}.",
        "note": step.note,
        "conclude": "This is a contradiction." if formula == "0 != 0" else f"Hence {formula}",
    }[step.kind]


def as_moves(steps: Iterable[Step], depth: int = 0, whole: bool = False) -> Iterator[Move]:
    """The proof line by line. The whole of it has the moves of search too."""

    def inner(moves: Iterable[Move], below: int) -> list[Move]:
        return [Move(m.sentence, m.terms, m.formula, below + 1 + m.depth) for m in moves if whole]

    for step in steps:
        label = "" if step.number is None else f"({step.number}) "
        yield Move(label + _heading(step) + _because(step.reasons, step.note * (step.kind != "note")), depth=depth)
        yield from inner(step.moves, depth + 1)
        for link in step.links:
            yield Move(f"{link.relation} {show(link.right)}{_because(link.reasons, link.note)}", depth=depth + 2)
            yield from inner(link.moves, depth + 3)
        yield from as_moves(step.steps, depth + 2, whole)
