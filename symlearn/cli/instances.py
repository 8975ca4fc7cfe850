"""What `symlearn check` says of an exact instance."""

from __future__ import annotations

import json
import time
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from ..notes.latex_names import escape
from ..proof.declared import Instance
from ..proof.report import one_line
from .output import plain


def instance_row(entry: Instance, origin: Mapping[str, Any], arguments: Namespace) -> tuple[str, str]:
    """Its status, and the text for standard output."""
    start = time.perf_counter()
    report = entry.run()
    seconds = round(time.perf_counter() - start, 4)
    if arguments.json:
        said = {"detail" if report.status == "checked" else "reason": "; ".join(report.lines)}
        return report.status, json.dumps(
            {"id": entry.id, "status": report.status, "seconds": seconds, **said, **origin}
        )
    if arguments.latex:
        heading = rf"\paragraph{{{escape(entry.title or entry.id)}.}} \emph{{{report.status.capitalize()}.}}"
        return report.status, f"{heading}\n{escape('; '.join(report.lines))}\n"
    name = one_line(f"{entry.id}: {entry.title}" if entry.title else entry.id)
    lines = [f"{report.status:9}{name} ({seconds:.2f} s)", *[f"{'':9}{line}" for line in report.lines]]
    return report.status, plain("\n".join(lines))
