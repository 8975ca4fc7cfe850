"""What the notes hold: the listed entries with their verdicts, and all that their proofs use, numbered in order."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...kernel.errors import SymlearnError
from ...proof.declared import Argued, Constructed, Declared, Instance, Renamed, Report
from ...proof.language.citations import Cited
from ...proof.language.reasons import Use, has_values, reasons_listed
from ...proof.language.stated import Stated
from ...proof.language.steps import Step, reasons_in
from ...proof.language.symbols import Function, Symbol, Vocabulary
from ...proof.notation import notation_at
from ...proof.result import Result
from ...proof.theorems import Theorem, Unreadable
from .markup import Target

Entry = Declared | Unreadable
_KINDS = {"thm": "Theorem", "prop": "Proposition", "cor": "Corollary", "def": "Definition", "rem": "Remark"}
_KINDS |= {"ex": "Example"} | {kind.lower(): kind for kind in (*_KINDS.values(), "Lemma", "Claim", "Example")}


@dataclass(eq=False)
class Item:
    """An entry, and what the check said of it."""

    entry: Entry | None  # a result in a notebook has none
    status: str  # as `symlearn check` reports it
    result: Result | None = None
    report: Report | None = None
    problem: str = ""  # why it cannot be read
    target: Target = field(init=False)
    uses: dict[Declared, Item] = field(default_factory=dict)  # by the object that its proof names
    context: dict[str, Symbol] = field(default_factory=dict)  # the symbols of its section, which its prose may name
    same_as: Item | None = None  # an earlier item, which has the proof

    @cached_property
    def stated(self) -> Stated | None:
        entry = _root(self.entry)
        if isinstance(entry, Theorem | Cited) and not isinstance(entry, Constructed):
            try:
                return entry.stated
            except SymlearnError:
                return None
        if self.result is None:
            return None
        claim = self.result.claim
        plain = Stated(claim.written_goal, claim.written_given, {}, Vocabulary.of(claim.functions), claim, ())
        return self.result._stated or plain

    @property
    def steps(self) -> Sequence[Step]:
        return self.result.steps if self.result else ()

    @cached_property
    def sources(self) -> list[Declared]:
        """The theorems and citations that its proof names."""
        if not self.result:
            return []
        named = [reason.origin for reason in reasons_in(self.steps)]
        if isinstance(entry := _root(self.entry), Theorem):
            for use in reasons_listed(entry._arguments.get("using")):
                named.append(use.source if isinstance(use, Use) else use[0] if has_values(use) else use)
        usable = [source for source in named if isinstance(source, Cited | Theorem)]
        return list(dict.fromkeys(usable))

    @cached_property
    def symbols(self) -> dict[str, Symbol]:
        """Its own, and those that its lemmas bring along."""
        found: dict[str, Symbol] = {}
        for used in self.uses.values():
            if used.stated and used.result is not None:
                fixed = {name for formula in used.result.claim.cited.values() for name in formula.free}
                found |= {name: symbol for name, symbol in used.symbols.items() if name in fixed}
            elif used.stated:
                found |= {name: symbol for name, symbol in used.symbols.items() if name in used.stated.claim.functions}
        return found | dict(self.stated.vocabulary.symbols if self.stated else {})

    @property
    def notation(self) -> dict[str, str]:
        found = dict(self.result._latex) if self.result is not None else {}
        for entry in (_root(self.entry), self.entry):
            found |= notation_at(None if entry is None else entry.place)
        return found

    @property
    def id(self) -> str:
        return "" if self.entry is None else self.entry.id

    @property
    def file(self) -> str:
        return "" if self.entry is None else os.path.realpath(self.entry.place.file)

    @property
    def line(self) -> int:
        return 0 if self.entry is None else self.entry.place.line or 0

    @property
    def title(self) -> str:
        return str(getattr(self.entry, "title", ""))

    @property
    def source(self) -> str:
        return str(getattr(self.entry, "source", ""))


@dataclass
class Section:
    file: str
    items: list[Item]
    is_listed: bool  # or else only the proofs of others use it


def _root(entry: Entry | None) -> Entry | None:
    return _root(entry.original) if isinstance(entry, Renamed) else entry


def _identity(entry: Entry | None) -> object:
    """A citation that is included under another title is a copy."""
    return (entry.id, id(entry._arguments or entry.text)) if isinstance(entry, Cited) else _root(entry)


def arrange(
    files: Sequence[tuple[str, Sequence[Entry]]], check: Callable[[list[Entry]], Iterable[Item]]
) -> list[Section]:
    """A section for each file, and then one for each other file whose entries the proofs use."""
    items = iter(check([entry for _, entries in files for entry in entries]))
    sections = [Section(file, [next(items) for _ in entries], True) for file, entries in files if entries]
    known: dict[object, Item] = {}
    wave = [item for section in sections for item in section.items]
    supporting: list[Item] = []
    while wave:
        for item in wave:
            first = known.setdefault(_identity(item.entry), item)
            item.same_as = None if first is item else first
        missing = {_identity(x): x for item in wave for x in item.sources if _identity(x) not in known}
        wave = list(check(list(missing.values())))
        supporting += wave
    for item in [*(item for section in sections for item in section.items), *supporting]:
        item.uses = {source: known[_identity(source)] for source in item.sources}
    sections += _by_file(supporting)
    for section in sections:
        context = {name: symbol for item in reversed(section.items) for name, symbol in item.symbols.items()}
        for item in section.items:
            item.context = {name: symbol for name, symbol in context.items() if isinstance(symbol, Function)}
    _number(sections)
    return sections


def _by_file(items: list[Item]) -> Iterator[Section]:
    """A file comes after the files that it uses."""
    homes = {item: item.file for item in items}
    order: dict[str, None] = {}
    seen: set[str] = set()

    def visit(file: str) -> None:
        if file not in seen:
            seen.add(file)
            for used in sorted(
                {homes[x] for item in homes if homes[item] == file for x in item.uses.values() if x in homes}
            ):
                visit(used)
            order[file] = None

    for file in homes.values():
        visit(file)
    for file in order:
        own = [item for item in homes if homes[item] == file]
        yield Section(file, sorted(own, key=lambda item: item.line), False)


def _number(sections: Sequence[Section]) -> None:
    labels: set[str] = set()
    for number, (section, item) in enumerate(((s, item) for s in sections for item in s.items), start=1):
        id = item.id
        label = stem = "sl:" + re.sub(r"[^A-Za-z0-9.-]", "-", id)[:80]
        repeats = 1
        while label in labels:
            label = f"{stem}-{(repeats := repeats + 1)}"
        labels.add(label)
        item.target = Target(label, kind_of(item, section.is_listed), number, id)


def kind_of(item: Item, is_listed: bool = True) -> str:
    """From its id, if that starts as "lemma-1" does. What is not proved is never called a theorem."""
    if item.status == "erratum" or (item.status == "argued" and item.id.lower().startswith("erratum")):
        return "Erratum"
    if item.status not in ("proved", "cited", "checked", "argued"):
        return "Claim"
    prefix = re.match(r"[A-Za-z]*", item.id)
    if named := _KINDS.get(prefix[0].lower() if prefix else ""):
        return named
    if isinstance(item.entry, Instance) and item.id.startswith("eq-"):
        return "Formula"
    if isinstance(item.entry, Cited | Instance | Argued):
        return "Fact" if isinstance(item.entry, Cited) else "Example" if isinstance(item.entry, Instance) else "Remark"
    return "Proposition" if is_listed else "Lemma"
