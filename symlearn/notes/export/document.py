"""Put the notes together: a preface, the sections, the errata, the graphs, and the results that the proofs use."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence

from ...kernel.terms import subterms
from ...proof.declared import Instance
from ...proof.language.citations import Cited
from ...proof.language.symbols import Function, Symbol
from .commentary import commentary, explains
from .examples import example
from .formats import Format
from .graph import graphs
from .items import Item, Section
from .markup import PARAGRAPH, Markup, finished
from .parts import parts
from .pen import Pen
from .prose import Prose
from .statements import Introduced

_STATUSES = {
    "proved": ("proved", "for all values, by a proof that the kernel of symlearn has checked"),
    "cited": ("cited", "from the literature, on trust; a proof that needs one says so"),
    "checked": ("checked on instances", "by exact computation, which is no proof of the general case"),
    "argued": ("argued only", "in prose, which nothing checks"),
    "erratum": ("false as printed", "in the source, as an exact counterexample shows"),
    "refuted": ("refuted", "by an exact counterexample"),
    "mismatch": ("contradicted", "by an exact computation"),
    "unknown": ("not proved", "and not refuted"),
    "error": ("not checked", "because of an error in the proof file"),
}
_OPERATORS = {
    "log": (r"\log", "is the natural logarithm"),
    "If": (r"\mathbf{1}[A]", "is 1 if the condition holds, and else 0"),
    "Expect": (r"\mathbb{E}_{z \sim P}", "is the expectation over a draw from the law"),
    "Draws": (r"P^{\otimes}", "is the law of a sequence of independent draws"),
    "Given": (r"P(\cdot \mid a)", "is the conditional law, given the first coordinate"),
    "Splice": (
        r"\operatorname{Splice}(S, T, s)",
        "takes a term from the first sequence where that of the third is positive, and else from the second",
    ),
}


class Notes:
    def __init__(self, sections: Sequence[Section], format: Format) -> None:
        self.sections, self.format, self.markup = sections, format, format.page
        self.items = [item for section in sections for item in section.items]
        cited = [item for item in self.items if isinstance(item.entry, Cited)]
        self.citations = {(item.target.id, item.source): item.target for item in reversed(cited)}
        for item in self.items:  # a citation keeps its first source in a certificate
            self.citations |= {(x.id, x.source): used.target for x, used in item.uses.items() if isinstance(x, Cited)}

    def fragment(self, item: Item) -> str:
        return finished(self._statement(item, self.format.fragment, {}))

    def whole(self, title: str, author: str) -> str:
        main = [section for section in self.sections if section.is_listed]
        body = [
            *self._notation(),
            *[self._section(section, 1) for section in main],
            *self._errata(),
            *self._graphs(main),
        ]
        if len(main) < len(self.sections):
            body += [self.format.heading("Supporting results", 1), "The proofs above use these lemmas and cited facts."]
            body += [self._section(section, 2) for section in self.sections if not section.is_listed]
        return finished(self.format.document(title, author, self._preface(), PARAGRAPH.join(body)))

    def _statement(self, item: Item, markup: Markup, introduced: Introduced) -> str:
        subject = item.entry.subject if isinstance(item.entry, Instance) else None
        worked = example(subject, markup, self.format.network)
        return self.format.statement(item, parts(item, markup, introduced, self.citations), worked)

    def _prose(self, items: Sequence[Item]) -> Prose:
        symbols = {name: symbol for item in reversed(items) for name, symbol in item.symbols.items()}
        return Pen(self.markup, None, symbols, items[0].notation if items else {}).prose

    def _preface(self) -> str:
        counts = Counter(item.status for item in self.items)
        lines = [
            f"{counts[status]} {'is' if counts[status] == 1 else 'are'} {self.markup.emphasised(mark)} {meaning}."
            for status, (mark, meaning) in _STATUSES.items()
            if counts[status]
        ]
        opening = f"Each statement carries the verdict of its check. Of the {len(self.items)} in these notes:"
        return f"{opening} {self.format.bullets(lines)} A proof is printed in outline; its certificate has every step."

    def _notation(self) -> Iterator[str]:
        """What the operators mean, and what the files that declare symbols say of them."""
        terms = [
            term
            for item in self.items
            if item.stated
            for term in (item.stated.claim.written_goal, *item.stated.claim.written_given)
        ]
        used = {
            part.op for part in subterms(*terms) if part.op != "If" or [str(x) for x in part.args[1:]] == ["1", "0"]
        }
        meanings = [f"{self.markup.math(sign)} {meaning}" for op, (sign, meaning) in _OPERATORS.items() if op in used]
        paragraphs = [f"Throughout, {'; '.join(meanings)}."] * (len(meanings) > 1)
        listed_files = {os.path.realpath(section.file) for section in self.sections if section.is_listed}
        for file, symbols in self._declaring_files().items():
            if file not in listed_files:
                prose = self._prose(
                    [
                        item
                        for item in self.items
                        if not symbols.keys().isdisjoint(_in_use(item))
                        and any(item.symbols.get(n) is s for n, s in symbols.items())
                    ]
                )
                said = [text for text in commentary(file).introduction if explains(text, symbols)]
                paragraphs += [prose.sentences(text) for text in said]
        if paragraphs:
            yield from (self.format.heading("Notation", 1), *paragraphs)

    def _declaring_files(self) -> dict[str, dict[str, Symbol]]:
        found: dict[str, dict[str, Symbol]] = {}
        for item in self.items:
            for name in sorted(_in_use(item)):
                if isinstance(symbol := item.symbols.get(name), Function) and symbol.file:
                    found.setdefault(os.path.realpath(symbol.file), {})[name] = symbol
        return found

    def _section(self, section: Section, level: int) -> str:
        said, prose = commentary(section.file), self._prose(section.items)
        own = self._declaring_files().get(os.path.realpath(section.file), {})
        pieces = [self.format.heading(prose.title(said.heading), level)]
        pieces += [prose.sentences(text) for text in said.introduction if section.is_listed or not explains(text, own)]
        comments = {line: text for line, text in said.comments.items() if explains(text, prose.sorts)}
        introduced: Introduced = {}
        for item in section.items:
            if item.file == os.path.realpath(section.file):
                for line in [line for line in comments if line < item.line]:
                    pieces.append(self._prose([item, *section.items]).sentences(comments.pop(line)))
            pieces.append(self._statement(item, self.markup, introduced))
        return PARAGRAPH.join(pieces)

    def _errata(self) -> Iterator[str]:
        lines = []
        for item in (item for item in self.items if item.status == "erratum"):
            title = self._prose([item]).title(item.title.rstrip(".") or item.target.id)
            source = f" ({self.markup.text(item.source)})" if item.source else ""
            lines.append(f"{self.markup.reference(item.target)}: {title}{source}.")
        if lines:
            yield self.format.heading("Errata", 1)
            opening = "These statements are false as they were printed. Each stands above with its counterexample."
            yield f"{opening} {self.format.bullets(lines)}"

    def _graphs(self, sections: Sequence[Section]) -> Iterator[str]:
        shown = {item for section in sections for item in section.items}
        shown |= {item for item in self.items if isinstance(item.entry, Cited)}
        drawn = [(section, found) for section in sections if (found := list(graphs(section, shown)))]
        yield self.format.heading("Dependency graph", 1)
        if not drawn:
            yield "No proof of these notes uses another of their statements, or a cited fact."
            return
        yield (
            "An arrow leads from a statement to a proof that uses it, directly or through supporting lemmas. Arrows"
            " that others imply are left out, as are statements with no arrow. A dashed box belongs to another section."
        )
        for section, found in drawn:
            heading = self._prose(section.items).title(commentary(section.file).heading)
            yield self.format.heading(heading, 2) + self.format.graphs(found, section.items)


def _in_use(item: Item) -> set[str]:
    claim = item.stated.claim if item.stated else None
    return set().union(*[term.free for term in (claim.written_goal, *claim.written_given)]) if claim else set()
