"""Matrices, chains and tables of equations that keep within the width of a page."""

from __future__ import annotations

import re
from collections.abc import Sequence

Grid = Sequence[Sequence[str]]
LINE = 72  # the width of a display, in digits


def entry_or_matrix(grid: Sequence[Sequence[str | None]]) -> str:
    entries = [[str(entry) for entry in row] for row in grid]
    return entries[0][0] if len(entries) == len(entries[0]) == 1 else matrix(entries)


def matrix(grid: Grid) -> str:
    tall = any(r"\frac" in entry or "^{(" in entry for row in grid for entry in row)
    rows = (r" \\[3pt] " if tall else r" \\ ").join(" & ".join(row) for row in grid)
    return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"


def width(text: str) -> float:
    """An estimate of the printed width, in digits."""
    total = 0.0
    for i, part in enumerate(re.split(r"\\(?:begin|end)\{pmatrix\}", text)):
        rows = [row.split("&") for row in re.split(r"\\\\(?:\[3pt\])?", part)]
        columns = [max(map(_run_width, cells)) for cells in zip(*rows, strict=False)]
        total += sum(columns) + (2 * len(columns) + 1) * (i % 2)
    return total


def _run_width(text: str) -> float:
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", lambda m: max(m.groups(), key=len), text)
    text = re.sub(r"\^\{\([0-9]+\)\}_\{[^{}]*\}", "00", text)
    text = re.sub(r"\\(?:left|right|mathrm|text|bigl|bigr|frac)\b", "", text)
    text = re.sub(r"\\(tanh|exp|log|max|min|sinh?|cosh?|operatorname)", r"\1", text)
    text = re.sub(r"\\[a-zA-Z]+", "0", text)
    return len(re.sub(r"[\s{}^_\\]", "", text)) + 1.2 * len(re.findall(r" [-+] |=", text)) + 0.5 * text.count("-")


def chains(*equations: tuple[str, Sequence[str]]) -> str:
    """Aligned equations, each a left side and its links, broken between links where a line is full."""
    room = LINE - max(width(left) for left, _ in equations)
    lines = []
    for left, links in equations:
        rows = [""]
        for link in dict.fromkeys(links):
            if rows[-1] and width(rows[-1] + link) > room:
                rows.append("")
            rows[-1] += " " + (link if width(link) <= room else _narrowed(link, room))
        lines += [f"{left if i == 0 else ''} &{row.strip()}" for i, row in enumerate(rows)]
    return "\n".join([r"\begin{align*}", " \\\\\n".join(f"  {line}" for line in lines), r"\end{align*}"])


def _narrowed(link: str, room: float) -> str:
    """Break a long sum at its outermost signs, and shrink anything else that would run off the page."""
    rows, depth = [""], 0
    for token in re.split(r"( [-+] |\\begin|\\end|[{}()])", link):
        depth += (token in ("{", "(", r"\begin")) - (token in ("}", ")", r"\end"))
        if depth == 0 and token in (" + ", " - ") and width(rows[-1]) > 0.6 * room:
            rows.append("")
        rows[-1] += token
    if all(width(row) <= room for row in rows):
        return " \\\\\n  &\\qquad ".join(rows)
    relation, _, rest = link.partition(" ")
    return rf"{relation} \resizebox{{{0.92 * room / LINE:.2f}\linewidth}}{{!}}{{${rest}$}}"


def column(entries: Sequence[str]) -> list[list[str]]:
    return [[entry] for entry in entries]


def if_it_fits(link: str) -> list[str]:
    return [link] if width(link) <= LINE - 10 else []


def bracketed(number: str) -> str:
    return rf"\left({number}\right)" if number.startswith("-") else number


def times(*factors: str) -> str:
    return r" \cdot ".join(map(bracketed, factors))


def summed(terms: list[str]) -> str:
    return terms[0] if len(terms) == 1 else rf"\bigl({' + '.join(terms)}\bigr)"


def gathered(items: Sequence[str]) -> str:
    """Several equations to a line."""
    rows: list[list[str]] = [[]]
    for item in items:
        if rows[-1] and sum(width(other) + 4 for other in (*rows[-1], item)) > LINE + 4:
            rows.append([])
        rows[-1].append(item if width(item) <= LINE else rf"\resizebox{{0.95\linewidth}}{{!}}{{${item}$}}")
    lines = ", \\\\[4pt]\n".join("  " + r", \qquad ".join(row) for row in rows)
    return f"\\begin{{gather*}}\n{lines}.\n\\end{{gather*}}"


def table(equations: Sequence[tuple[str, Sequence[str]]]) -> str:
    """Short equations in aligned columns, or else one to a line."""
    sides = [(left, " ".join(links)) for left, links in equations]
    widest = sum(max(map(width, side)) for side in zip(*sides, strict=True)) + 5
    count = min(5, int(LINE // widest))
    if count < 2:
        return chains(*equations)
    cells = [" &".join(pair) for pair in sides]
    rows = ["  " + " & ".join(cells[start : start + count]) for start in range(0, len(cells), count)]
    return "\n".join([r"\begin{align*}", " \\\\\n".join(rows), r"\end{align*}"])
