"""What `symlearn check` says of a step of some notes."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError
from ..kernel.parser import parse_term
from ..notes.latex import latex
from ..notes.latex_names import escape
from ..notes.reading.report import Report
from ..notes.reading.step import Step
from ..notes.reading.verdicts import decide
from ..proof.place import shown
from ..proof.report import one_line
from .certificate_folder import store
from .rows import Row, laid_out


def step_row(step: Step, origin: Mapping[str, Any], file: Path | None, arguments: Namespace) -> Row:
    """A failure in a display with no directive is labelled "advice"."""
    verdict = decide(step, arguments.timeout)
    if verdict.status == "error":
        raise InputError(verdict.problem)
    report, saved = Report(step, verdict), {}
    if file and verdict.result is not None and verdict.result.certificate:
        store(file, verdict.result.certificate.to_json())
        saved = {"certificate": str(file)}
    label = "advice" if report.is_advice else verdict.status
    if arguments.json:
        return Row(label, json.dumps({"id": step.id, **report.fields(), **saved, **origin}))
    if arguments.latex:
        return Row(label, _latex(report, label))
    place = str(shown(step.place))
    details = [place] * (not step.id.startswith(place) and label in ("refuted", "unknown", "advice"))
    details += [f"{verdict.seconds:.2f} s"] * (verdict.result is not None)
    heading = one_line(step.id) + (f" ({', '.join(details)})" if details else "")
    return Row(label, laid_out(label, heading, report.lines(arguments.verbose)))


def _latex(report: Report, label: str) -> str:
    step, fields = report.step, report.fields()
    lines = [rf"\paragraph{{{escape(step.id)}.}} \emph{{{label.capitalize()}.}}"]
    if step.goal is not None:
        lines.append(rf"\[ {step.written} \]")
    if point := fields.get("counterexample"):
        values = ", ".join(f"${name} = {latex(parse_term(value))}$" for name, value in point.items())
        lines.append(f"It fails at {values}.")
    elif fields.get("rests_on"):
        lines.append(escape(f"It rests on {', '.join(fields['rests_on'])}."))
    elif said := step.source or report.verdict.problem:
        lines.append(escape(f"({said})"))
    return "\n".join(lines) + "\n"
