"""Read a document: give each display its directives, and each step its id and the steps that it uses."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path

from ...proof.theorems import Unreadable
from .directives import WITH_REACH, WORDS, Scope, formulas, labels, unknown_directive
from .displays import Marks, steps_of
from .lexer import Refused, Token
from .library import library_entry
from .scanner import Directive, Display, Scanner, Section
from .shapes import shaped_names
from .step import Step


@dataclass
class Notes:
    entries: list[Step | Unreadable]
    included: set[Path]  # the files that it reads in
    displays: int  # marked or not
    has_directive: bool


@dataclass(eq=False)
class _Found:
    display: Display
    scope: Scope
    marks: Marks
    before: Display | None  # the one above it in its section
    steps: list[Step] = field(default_factory=list)
    problems: list[Refused] = field(default_factory=list)
    uses: list[_Found] = field(default_factory=list)


def read_notes(path: Path, everything: bool = False) -> Notes:
    """The steps of the marked displays, or of all, in order. Reading decides nothing."""
    scanner, reader = Scanner(path), _Reader(everything)
    for event in scanner.events():
        reader.take(event)
    displays = sum(isinstance(item, _Found) for item in reader.items)
    return Notes(reader.entries(), scanner.included, displays, scanner.has_directive)


class _Reader:
    def __init__(self, everything: bool) -> None:
        self.everything = everything
        self.items: list[_Found | Refused] = []
        self.scope, self.marks = Scope(), Marks()
        self.labelled: dict[str, list[_Found]] = {}
        self.last: _Found | None = None

    def take(self, event: Directive | Display | Section | Refused) -> None:
        if isinstance(event, Refused):
            self.items.append(event)
        elif isinstance(event, Section):
            self.end_section()
        elif isinstance(event, Directive):
            self.obey(event)
        elif event.tokens or event.problem or event.directives:  # a display may only define macros
            self.add(event)

    def end_section(self) -> None:
        if self.marks.at:
            self.items.append(Refused(self.marks.at, "no display follows this directive in its section"))
        self.scope, self.marks, self.last = Scope(), Marks(), None

    def obey(self, directive: Directive) -> None:
        word, marks = directive.word, self.marks
        try:
            if word not in WORDS:
                raise unknown_directive(directive)
            if word not in ("by", *WITH_REACH) and self.last and directive.at.place == self.last.display.end:
                raise Refused(directive.at, f"'{word}' must stand before its display, and not on the last line of one")
            if word in WITH_REACH:
                found = formulas(directive)
                self.scope = replace(self.scope, shaped=self.scope.shaped.union(*map(shaped_names, found)))
                self.scope = self.scope.after(word, found)
            elif word == "by":
                self.cite(directive, self.last)
            else:
                marks.at = marks.at or directive.at
                if word == "given":
                    found = formulas(directive)
                    marks.shaped.update(*map(shaped_names, found))
                    marks.given += map(self.scope.check, found)
                elif word == "using":
                    marks.using += [(label, directive.at) for label in labels(directive)]
                elif directive.rest.strip("."):
                    raise Refused(directive.at, "'check' takes nothing after it; state hypotheses with 'given'")
        except Refused as problem:
            self.items.append(problem)
            doubt = f"the directive at line {directive.at.line}"
            if word in WITH_REACH or get_close_matches(word, WITH_REACH):
                self.scope = self.scope.doubting(doubt)
            else:
                marks.doubts.append(doubt)

    def cite(self, directive: Directive, found: _Found | None) -> None:
        at = directive.at
        if not directive.rest:
            raise Refused(at, "'by' needs the name of what is cited, as in 'by Hoeffding'")
        lines = {token.place for token in (*found.display.tokens, found.display.at)} if found else set()
        if not found or at.place not in (*lines, found.display.end):
            raise Refused(at, "'by' must stand at the end of a line of the step that it cites")
        found.marks.at = found.marks.at or at
        found.marks.by.append(directive)

    def add(self, display: Display) -> None:
        """A directive may also follow the opening of its display, before any mathematics."""
        first = min((token.line for token in display.tokens if not token.text.startswith(r"\begin")), default=0)
        self.items += display.misspelt
        before, self.last = self.last, None
        for directive in display.directives:
            if directive.word not in WORDS or (directive.word != "by" and directive.at.line < first):
                self.obey(directive)
            elif directive.word != "by":
                self.items.append(Refused(directive.at, f"'{directive.word}' must stand before the display"))
        self.last = found = _Found(display, self.scope, self.marks, before.display if before else None)
        self.marks = Marks()
        self.items.append(found)
        for directive in display.directives:
            if directive.word == "by":
                self.obey(directive)
        for label in dict.fromkeys(display.labels):
            self.labelled.setdefault(label, []).append(found)

    def entries(self) -> list[Step | Unreadable]:
        self.end_section()
        displays = [item for item in self.items if isinstance(item, _Found)]
        for found in displays:
            if found.marks.at or self.everything:
                self.read(found)
        for found in displays:
            for label, at in found.marks.using:
                try:
                    self.link(found, label, at)
                except Refused as problem:
                    for step in found.steps:
                        step.problem = step.problem or f"at line {at.line}, {problem}"
        taken: Counter[str] = Counter()

        def new_id(file: str, line: int | None) -> str:
            taken[name := f"{Path(file).name}:{line}"] += 1
            return name if taken[name] == 1 else f"{name}.{taken[name]}"

        for step in (step for found in displays for step in found.steps):
            step.id = new_id(step.place.file, step.place.line)
        entries: list[Step | Unreadable] = []
        for item in self.items:
            for refused in [item] if isinstance(item, Refused) else item.problems:
                entries.append(Unreadable(new_id(refused.at.file, refused.at.line), refused.at.place, str(refused)))
            entries += [step for step in item.steps if step.is_checked] if isinstance(item, _Found) else []
        return entries

    def read(self, found: _Found) -> None:
        found.steps = steps = steps_of(found.display, found.before, found.scope, found.marks)
        for directive in found.marks.by:
            above = [step for step in steps if (step.place.line or 0) <= directive.at.line and step.written]
            if above and not above[-1].source:
                above[-1].source = directive.rest
            elif steps[0].written:
                found.problems.append(Refused(directive.at, "no step ends on this line, for 'by' to cite"))
        cited: tuple[Step, ...] = ()
        for step in steps:
            step.is_marked = found.marks.at is not None
            step.is_checked = step.is_marked or self.everything
            step.cited_before = cited
            cited += (step,) if step.source and step.goal else ()

    def link(self, found: _Found, label: str, at: Token) -> None:
        if label not in self.labelled:
            if (entry := library_entry(label)) is None:
                close = get_close_matches(label, self.labelled, n=1)
                advice = f"; did you mean {close[0]}?" if close else ""
                raise Refused(at, f"no display has the label '{label}', and no library theorem has that id{advice}")
            for step in found.steps:
                step.theorems += (entry,)
            return
        used, *others = self.labelled[label]
        if others:
            lines = " and ".join(str(each.display.at.line) for each in (used, others[0]))
            raise Refused(at, f"the displays at lines {lines} both have the label '{label}'")
        if _reaches(used, found):
            raise Refused(at, f"using '{label}' is circular: that display is this one, or uses it")
        if not used.steps:
            self.read(used)
        readable = tuple(step for step in used.steps if step.goal is not None)
        if not readable:
            first = used.steps[0]
            raise Refused(at, f"the display '{label}' cannot be used: {first.problem or first.skipped}")
        found.uses.append(used)
        left_out = [step for step in used.steps if step.goal is None]
        for step in found.steps:
            step.uses += readable
            step.notes += tuple(f"Line {other.place.line} of {label} is not used." for other in left_out)
            step.doubts += tuple(f"line {other.place.line} of {label}" for other in left_out)


def _reaches(start: _Found, goal: _Found) -> bool:
    seen, waiting = {start}, [start]
    while waiting:
        waiting += (new := [used for used in waiting.pop().uses if used not in seen])
        seen.update(new)
    return goal in seen
