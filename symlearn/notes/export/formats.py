"""How a statement, a heading, a picture and a whole document look, in LaTeX and in Markdown."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from importlib.resources import files

from ...networks import Gradient
from ...networks.wiring import wire
from ..latex_names import escape
from .graph import Graph, Point, laid_out
from .items import Item
from .markup import PARAGRAPH, Latex, Markdown, Markup
from .parts import Parts

_COLOURS = {"proved": "proved", **dict.fromkeys(("cited", "checked", "argued"), "trusted")}
_COLOURS |= dict.fromkeys(("refuted", "erratum", "mismatch"), "false")
_END_OF_BLOCK = r"\end{symlearnblock}"
_SHORT_NOTES = 20_000  # characters
_MAX_NODE_ID = 18  # characters
_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper, margin=2.4cm]{geometry}
\usepackage{symlearn}
\usepackage[colorlinks, allcolors=symlearntrusted, bookmarks=false]{hyperref}
\setlength{\parindent}{0pt}
\setlength{\parskip}{3pt plus 1pt}
\setlength{\emergencystretch}{4em}
\setcounter{secnumdepth}{0}
\raggedbottom
"""


class Format(ABC):
    suffix: str
    page: Markup  # of the whole document
    fragment: Markup

    @abstractmethod
    def statement(self, item: Item, parts: Parts, example: str) -> str: ...

    @abstractmethod
    def heading(self, markup: str, level: int) -> str: ...

    @abstractmethod
    def bullets(self, items: Sequence[str]) -> str: ...

    @abstractmethod
    def network(self, tikz: str, gradient: Gradient) -> str: ...

    @abstractmethod
    def graphs(self, graphs: Sequence[Graph], own: Collection[Item]) -> str: ...

    @abstractmethod
    def document(self, title: str, author: str, preface: str, body: str) -> str: ...

    def extras(self) -> dict[str, str]:
        return {}


def _colour(item: Item) -> str:
    return f"symlearn{_COLOURS.get(item.status, 'open')}"


def _at(point: Point, down: float = 0) -> str:
    return f"({point[0]:.2f}, {point[1] - down:.2f})"


class LatexFormat(Format):
    def __init__(self) -> None:
        self.suffix, self.page, self.fragment = ".tex", Latex(is_fragment=False), Latex(is_fragment=True)

    def statement(self, item: Item, parts: Parts, example: str) -> str:
        target, mark = item.target, rf"\symlearnmark{{{_colour(item)}}}{{{parts.mark}}}"
        lines = [rf"\begin{{symlearnstatement}}{{{target.kind}}}{{{parts.title}}}{{{mark}}}\label{{{target.label}}}%"]
        lines += [parts.statement, example, r"\end{symlearnstatement}"]
        if parts.argument:
            argument = parts.argument.strip(f" {PARAGRAPH}")
            lines += [
                rf"\begin{{symlearnargument}}{{{parts.heading}}}",
                _ended(argument) if item.status == "proved" else argument,
            ]
            lines.append(r"\end{symlearnargument}")
        lines.append(rf"\symlearnremarks{{\symlearnid{{{self.page.text(target.id)}}}\quad {parts.remarks}}}")
        return PARAGRAPH + "\n".join(line.strip(f" {PARAGRAPH}") for line in lines if line) + PARAGRAPH

    def heading(self, markup: str, level: int) -> str:
        return f"{PARAGRAPH}\\{'sub' * (level - 1)}section{{{markup}}}{PARAGRAPH}"

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(
            [
                "",
                r"\begin{itemize}\setlength{\itemsep}{0pt}",
                *[rf"\item{{}} {item}" for item in items],
                r"\end{itemize}",
                "",
            ]
        )

    def network(self, tikz: str, gradient: Gradient) -> str:
        return f"\\begin{{center}}\n\\symlearnpicture{{{tikz}}}\n\\end{{center}}"

    def graphs(self, graphs: Sequence[Graph], own: Collection[Item]) -> str:
        pictures = "\\hskip 1cm plus 1cm\n".join(self._graph(graph, own) for graph in graphs)
        return f"\n{{\\centering\\lineskip=12mm\n{pictures}\\par}}\n"

    def _graph(self, graph: Graph, own: Collection[Item]) -> str:
        layout, lines = laid_out(graph), [r"\symlearnpicture{\begin{tikzpicture}"]
        for item, point in layout.nodes.items():
            target = item.target
            id = target.id if len(target.id) <= _MAX_NODE_ID else target.id[: _MAX_NODE_ID - 2] + "…"
            style = f"symlearn node={_colour(item)}" + ", dashed, fill=white" * (item not in own)
            label = rf"{self.page.reference(target)}\\[-1pt]\tiny {escape(id)}"
            lines.append(rf"  \node[{style}] (n{target.number}) at {_at(point)} {{{label}}};")
        for used, lanes, item in layout.arrows:
            start, end = layout.nodes[used], layout.nodes[item]
            shift = max(-0.9, min(0.9, ((lanes[-1] if lanes else start)[0] - end[0]) / 6))
            passes = "".join(f" -- {_at(lane, -0.4)} -- {_at(lane, 0.4)}" for lane in lanes)
            tip = f"([xshift={shift:.2f}cm]n{item.target.number}.north)"
            lines.append(
                rf"  \draw[symlearn arrow, rounded corners=3pt] (n{used.target.number}.south){passes} -- {tip};"
            )
        return "\n".join([*lines, r"\end{tikzpicture}}"])

    def document(self, title: str, author: str, preface: str, body: str) -> str:
        opening = (
            f"\\title{{{escape(title)}}}\n\\author{{{escape(author)}}}\n\\date{{}}\n\\begin{{document}}\n\\maketitle"
        )
        contents = r"{\setcounter{tocdepth}{1}\small\setlength{\parskip}{-6pt}\tableofcontents}"
        if len(body) > _SHORT_NOTES:  # the contents then shift no page number
            opening, contents = opening + r"\pagenumbering{roman}", contents + r"\clearpage\pagenumbering{arabic}"
        return PARAGRAPH.join([_PREAMBLE + opening, preface, contents, body, r"\end{document}"])

    def extras(self) -> dict[str, str]:
        return {"symlearn.sty": files(__package__).joinpath("symlearn.sty").read_text("utf-8").rstrip()}


def _ended(proof: str) -> str:
    """The square stands on the last line, also if that is in a block or a display."""
    body, closing = proof, ""
    while (body := body.rstrip(f" \n{PARAGRAPH}")).endswith(_END_OF_BLOCK):
        body, closing = body.removesuffix(_END_OF_BLOCK), f"{closing}\n{_END_OF_BLOCK}"
    if not body.endswith(r"\]") or re.search(r"\\tag\{\w+\} \\\]$", body):
        return rf"{body}\symlearnqed{closing}"
    before, opening, display = body.removesuffix(r"\]").rpartition("\n\\[ ")
    display = display.replace("\\begin{aligned}\n", "\\begin{aligned}[b]\n")
    return rf"{before}{opening}{display}\symlearnqedhere \]{closing}"


class MarkdownFormat(Format):
    def __init__(self) -> None:
        self.suffix, self.page, self.fragment = ".md", Markdown(), Markdown("notes.md")

    def statement(self, item: Item, parts: Parts, example: str) -> str:
        target = item.target
        title = f" ({parts.title})" if parts.title else ""
        ending = " ∎" * (item.status == "proved")
        blocks = [
            f'<a id="{target.label}"></a>',
            f"**{target.name}**{title} — *{parts.mark}*",
            parts.statement,
            example,
        ]
        blocks += [f"*{parts.heading}.* {parts.argument.strip(PARAGRAPH + ' ')}"] * bool(parts.argument)
        if parts.argument and ending:
            blocks[-1] += PARAGRAPH * blocks[-1].endswith("$$") + ending
        blocks.append(f"<small>{self.page.text(target.id)}. {parts.remarks}</small>".replace(". </", "</"))
        return PARAGRAPH + PARAGRAPH.join(blocks) + PARAGRAPH

    def heading(self, markup: str, level: int) -> str:
        return f"{PARAGRAPH}{'#' * (level + 1)} {markup}{PARAGRAPH}"

    def bullets(self, items: Sequence[str]) -> str:
        return PARAGRAPH + "\n".join(f"- {item}" for item in items) + PARAGRAPH

    def network(self, tikz: str, gradient: Gradient) -> str:
        wiring = wire(gradient.network.architecture)
        units = [unit for layer in wiring.layers for unit in layer]
        names = [*wiring.inputs, *[("a" if unit not in wiring.layers[-1] else "g") + unit.suffix for unit in units]]
        names[-1] = "f" if len(wiring.layers[-1]) == 1 else names[-1]
        lines = [f'  n{place}(("{_in_mermaid(name)}"))' for place, name in enumerate(names)]
        for target, unit in enumerate(units, len(wiring.inputs)):
            for source, weight in zip(unit.sources, unit.weights, strict=True):
                value = _in_mermaid(str(gradient.network.parameters[weight]))
                lines.append(f'  n{source} -->|"{value}"| n{target}')
        return _mermaid("LR", lines)

    def graphs(self, graphs: Sequence[Graph], own: Collection[Item]) -> str:
        pictures = []
        for graph in graphs:
            lines = [
                f'  n{x.target.number}["{x.target.name}<br>{_in_mermaid(x.target.id)} ({x.status})"]' for x in graph
            ]
            lines += [f"  n{used.target.number} --> n{item.target.number}" for item in graph for used in graph[item]]
            lines += [f"  style n{item.target.number} stroke-dasharray: 4" for item in graph if item not in own]
            pictures.append(_mermaid("TD", lines))
        return "".join(pictures)

    def document(self, title: str, author: str, preface: str, body: str) -> str:
        return PARAGRAPH.join([f"# {self.page.text(title)}", self.page.text(author), preface, body])


def _mermaid(direction: str, lines: Sequence[str]) -> str:
    return PARAGRAPH + "\n".join(["```mermaid", f"flowchart {direction}", *lines, "```"]) + PARAGRAPH


def _in_mermaid(text: str) -> str:
    return re.sub(r"[^\w ./-]", lambda match: f"#{ord(match[0])};", text)
