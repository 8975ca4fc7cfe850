"""The record of a proof as its author wrote it, for reports and for export. Terms keep their abbreviations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ...kernel.terms import FALSE, Term
from ...search.outcome import Move
from ..place import Place
from .symbols import Definition

Kind = Literal["have", "chain", "show", "fix", "case", "suppose", "induct", "obtain", "let", "note", "conclude"]


@dataclass(frozen=True)
class Reason:
    kind: Literal["theorem", "citation", "law", "hypothesis", "fact", "induction", "under"]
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
    names = {
        "fact": "({})",
        "law": "the law {}",
        "under": "comparing under {}",
        "induction": "the induction hypothesis",
    }
    said = list(dict.fromkeys(names.get(reason.kind, "{}").format(reason.name) for reason in reasons))
    text = "; ".join(filter(None, [note, f"by {', '.join(said)}" if said else ""]))
    return f"   [{text}]" if text else ""


def _slots(terms: Sequence[Term]) -> str:
    return ", ".join(["{}"] * len(terms))


def _heading(step: Step) -> tuple[str, tuple[Term, ...]]:
    """A sentence, with a {} for each of the terms."""
    names, assumed, formula = step.variables, step.assumptions, () if step.formula is None else (step.formula,)
    if step.definition is not None:
        return abbreviation(step.definition)
    if step.kind == "fix":
        conditions = f" with {_slots(assumed)}" * bool(assumed)
        return f"Fix {_slots(names)}{conditions}." if names else f"Assume {_slots(assumed)}.", (*names, *assumed)
    if step.kind == "conclude" and step.formula is FALSE:
        return "This is a contradiction.", ()
    return {
        "have": ("{}", formula),
        "chain": ("{}", () if step.start is None else (step.start,)),
        "show": ("We show {}.", formula),
        "case": ("Case {}.", assumed),
        "suppose": ("Suppose that {}, for a contradiction.", assumed),
        "induct": ("Use induction on {}" + f", for all {_slots(names)}" * bool(names) + ".", (*formula, *names)),
        "obtain": (f"Take {_slots(names)} with {{}}", (*names, *formula)),
        "note": (step.note, ()),
        "conclude": ("Hence {}", formula),
    }[step.kind]


def abbreviation(definition: Definition) -> tuple[str, tuple[Term, ...]]:
    return f"Let {{}} {'mean' if definition.head.is_formula else '='} {{}}.", (definition.head, definition.shown)


def as_moves(steps: Iterable[Step], depth: int = 0, whole: bool = False) -> Iterator[Move]:
    """The proof line by line. The whole of it has the moves of search too."""

    def inner(moves: Iterable[Move], below: int) -> list[Move]:
        return [Move(m.sentence, m.terms, m.formula, below + 1 + m.depth) for m in moves if whole]

    for step in steps:
        label = "" if step.number is None else f"({step.number}) "
        sentence, terms = _heading(step)
        yield Move(label + sentence + _because(step.reasons, step.note * (step.kind != "note")), terms, depth=depth)
        yield from inner(step.moves, depth + 1)
        for link in step.links:
            yield Move(f"{link.relation} {{}}{_because(link.reasons, link.note)}", (link.right,), depth=depth + 2)
            yield from inner(link.moves, depth + 3)
        yield from as_moves(step.steps, depth + 2, whole)
