"""What `symlearn check` says of an exact instance, a citation and an argument in prose."""

from __future__ import annotations

import json
import textwrap
import time
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from ..kernel.printer import show
from ..proof.declared import Argued, Declared, Instance
from ..proof.language.citations import Cited
from ..proof.report import one_line
from ..proof.result import Result
from .output import plain

_WIDTH = 100


def as_latex(entry: Declared, status: str, arguments: Namespace, result: Result | None = None) -> str:
    from ..notes.export.items import Item
    from ..notes.result_latex import item_latex

    report = entry.report if isinstance(entry, Instance) else None
    return item_latex(Item(entry, status, result, report), arguments.verbose) + "\n"


def instance_row(entry: Instance, origin: Mapping[str, Any], arguments: Namespace) -> tuple[str, str]:
    """Its status, and the text for standard output."""
    start = time.perf_counter()
    report = entry.report
    seconds = round(time.perf_counter() - start, 4)
    if arguments.json:
        said = {"detail" if report.status == "checked" else "reason": "; ".join(report.lines)}
        return report.status, json.dumps(
            {"id": entry.id, "status": report.status, "seconds": seconds, **said, **origin}
        )
    if arguments.latex:
        return report.status, as_latex(entry, report.status, arguments)
    name = one_line(f"{entry.id}: {entry.title}" if entry.title else entry.id)
    lines = [f"{report.status:9}{name} ({seconds:.2f} s)", *[f"{'':9}{line}" for line in report.lines]]
    return report.status, plain("\n".join(lines))


def prose_row(entry: Cited | Argued, origin: Mapping[str, Any], arguments: Namespace) -> tuple[str, str]:
    """Its status, and the text for standard output."""
    status = "cited" if isinstance(entry, Cited) else "argued"
    formula = entry.closed[0] if isinstance(entry, Cited) and entry.stated else None
    said = {"formula": "" if formula is None else show(formula), "text": one_line(entry.text)}
    if arguments.json:
        fields = {name: text for name, text in said.items() if text}
        return status, json.dumps({"id": entry.id, "status": status, "seconds": 0.0, **fields, **origin})
    source = entry.source and f"Source: {one_line(entry.source)}"
    if arguments.latex:
        return status, as_latex(entry, status, arguments)
    name = one_line(f"{entry.id}: {entry.title}" if entry.title else entry.id)
    lines = [said["formula"], *textwrap.wrap(said["text"], _WIDTH), source]
    return status, plain("\n".join([f"{status:9}{name}", *[f"{'':9}{line}" for line in lines if line]]))
