"""Put the notes together: a preface, the sections, the errata, the graphs, and the results that the proofs use."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...kernel.terms import ONE, ZERO, subterms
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
        for markup in (format.page, format.fragment):
            markup.targets = {item.id: item.target for item in reversed(self.items)}
        cited = [item for item in self.items if isinstance(item.entry, Cited)]
        self.citations = {(item.target.id, item.source): item.target for item in reversed(cited)}
        for item in self.items:  # a citation keeps its first source in a certificate
            self.citations |= {(x.id, x.source): used.target for x, used in item.uses.items() if isinstance(x, Cited)}

    def fragment(self, item: Item) -> str:
        return finished(self._statement(item, self.format.fragment, {}))

    def whole(self, title: str, author: str) -> str:
        main = [section for section in self.sections if section.is_listed]
        explained: set[str] = set()
        body = [*[self._section(section, 1, explained) for section in main], *self._errata(), *self._graphs(main)]
        if len(main) < len(self.sections):
            body += [self.format.heading("Supporting results", 1), "The proofs above use these lemmas and cited facts."]
            body += [self._section(section, 2, explained) for section in self.sections if not section.is_listed]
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
        closing = "A proof is printed in outline; its certificate has every step."
        return f"{opening} {self.format.bullets(lines)} {closing} {self._operators()}"

    def _operators(self) -> str:
        claims = [item.stated.claim for item in self.items if item.stated]
        terms = subterms(*[term for claim in claims for term in (claim.written_goal, *claim.written_given)])
        used = {term.op for term in terms if term.op != "If" or term.args[1:] == (ONE, ZERO)}
        meanings = [f"{self.markup.math(sign)} {meaning}" for op, (sign, meaning) in _OPERATORS.items() if op in used]
        return f"Throughout, {'; '.join(meanings)}." if meanings else ""

    def _explanations(self, item: Item, explained: set[str]) -> Iterator[str]:
        """At the first use of a symbol, what the docstring of its file says of that file's symbols."""
        functions = [symbol for symbol in item.symbols.values() if isinstance(symbol, Function) and symbol.file]
        for file in dict.fromkeys(
            os.path.realpath(symbol.file) for symbol in functions if symbol.name in _in_use(item)
        ):
            if file not in explained:
                explained.add(file)
                symbols = self._declared[file]
                said = commentary(file).introduction
                last = max((place for place, text in enumerate(said) if explains(text, symbols)), default=-1)
                prose = Pen(self.markup, None, item.symbols | symbols, item.notation).prose
                if last >= 0:
                    yield " ".join([self.markup.emphasised("Notation."), *map(prose.sentences, said[: last + 1])])

    @cached_property
    def _declared(self) -> dict[str, dict[str, Symbol]]:
        found: dict[str, dict[str, Symbol]] = {}
        for symbol in (symbol for item in self.items for symbol in item.symbols.values()):
            if isinstance(symbol, Function) and symbol.file:
                found.setdefault(os.path.realpath(symbol.file), {})[symbol.name] = symbol
        return found

    def _section(self, section: Section, level: int, explained: set[str]) -> str:
        """`explained` holds the files whose docstrings the reader has met."""
        said, prose, file = commentary(section.file), self._prose(section.items), os.path.realpath(section.file)
        pieces = [self.format.heading(prose.title(said.heading), level)]
        if section.is_listed:
            pieces += map(prose.sentences, said.introduction)
        elif file not in explained:
            pieces += [prose.sentences(text) for text in said.introduction if not text.startswith(said.heading)]
        explained.add(file)
        comments = {line: text for line, text in said.comments.items() if explains(text, prose.sorts)}
        introduced: Introduced = {}
        for item in section.items:
            pieces += self._explanations(item, explained)
            for line in [line for line in comments if item.file == file and line < item.line]:
                pieces.append(self._prose([item, *section.items]).sentences(comments.pop(line)))
            pieces.append(self._statement(item, self.markup, introduced))
        return PARAGRAPH.join(pieces)

    def _errata(self) -> Iterator[str]:
        lines = []
        for item in (item for item in self.items if item.target.kind == "Erratum"):
            title = self._prose([item]).title(item.title.rstrip(".") or item.target.id)
            source = f" ({self.markup.text(item.source)})" if item.source else ""
            lines.append(f"{self.markup.reference(item.target)}: {title}{source}.")
        if lines:
            yield self.format.heading("Errata", 1)
            opening = "These statements are false as they were printed. Each stands above, with what goes wrong."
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
