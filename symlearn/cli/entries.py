"""Check one entry of any kind, and give its row: as text, JSON or LaTeX."""

from __future__ import annotations

import json
import textwrap
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..kernel.errors import SymlearnError
from ..kernel.printer import show
from ..notes.reading.step import Step
from ..proof.declared import Argued, Declared, Instance
from ..proof.faults import describe
from ..proof.language.citations import Cited
from ..proof.place import Place, shown
from ..proof.report import citation_lines, claim_lines, move_lines, one_line
from ..proof.result import Result, explanation, json_fields
from ..proof.store import Policy, storing
from ..proof.theorems import BadTheorem, Theorem, Unreadable
from .certificate_folder import store
from .rows import Row, laid_out, named
from .sources import Entry

_WIDTH = 100


def check_entry(entry: Entry, certificate_file: Path | None, policy: Policy, arguments: Namespace) -> Row:
    if isinstance(entry, Unreadable):
        return _error(entry, entry.reason, arguments)
    try:
        if isinstance(entry, Instance):
            return _instance_row(entry, arguments)
        if isinstance(entry, Cited | Argued):
            return _prose_row(entry, arguments)
        with storing(policy):
            if isinstance(entry, Step):
                from .steps import step_row

                return step_row(entry, _origin(entry), certificate_file, arguments)
            result = entry.prove(arguments.timeout)
        return _theorem_row(entry, result, certificate_file, arguments)
    except BadTheorem as error:
        if error.theorem is entry:
            return _error(entry, error.reason, arguments, error.place)
        lemma = f"it uses {error.theorem.id} ({shown(error.theorem.place)}), which cannot be read"
        return _error(entry, f"{lemma}: {error.reason}", arguments)
    except SymlearnError as error:
        return _error(entry, str(error), arguments)
    except Exception as error:  # the other entries still run
        return _error(entry, describe(error), arguments)


def _theorem_row(entry: Theorem, result: Result, certificate_file: Path | None, arguments: Namespace) -> Row:
    if entry.is_erratum and result:
        return _error(entry, "this is declared as an erratum, but it is true: it was proved", arguments)
    saved = {}
    if certificate_file and result.certificate:
        store(certificate_file, result.certificate.to_json())
        saved = {"certificate": str(certificate_file)}
    expected = entry.is_erratum and result.status == "refuted"
    label = "erratum" if expected else result.status
    if arguments.json:
        marks = {"erratum": True} if expected else {}
        return Row(label, json.dumps({"id": entry.id, **json_fields(result), **marks, **saved, **_origin(entry)}))
    if arguments.latex:
        return _latex_row(entry, label, arguments, result)
    place = f"{shown(entry.place)}, " if label in ("refuted", "unknown") else ""
    moves = explanation(result, whole=arguments.verbose, proof=arguments.verbose)
    details = [*claim_lines(result.claim), *move_lines(moves), *citation_lines(result.claim, result.rests_on)]
    return Row(label, laid_out(label, f"{named(entry.id, entry.title)} ({place}{result.seconds:.2f} s)", details))


def _instance_row(entry: Instance, arguments: Namespace) -> Row:
    start = time.perf_counter()
    status, lines = entry.report.status, entry.report.lines
    seconds = round(time.perf_counter() - start, 4)
    if arguments.json:
        said = {"detail" if status == "checked" else "reason": "; ".join(lines)}
        return Row(status, json.dumps({"id": entry.id, "status": status, "seconds": seconds, **said, **_origin(entry)}))
    if arguments.latex:
        return _latex_row(entry, status, arguments)
    return Row(status, laid_out(status, f"{named(entry.id, entry.title)} ({seconds:.2f} s)", lines))


def _prose_row(entry: Cited | Argued, arguments: Namespace) -> Row:
    status = "cited" if isinstance(entry, Cited) else "argued"
    formula = show(entry.closed[0]) if isinstance(entry, Cited) and entry.stated else ""
    text = one_line(entry.text)
    if arguments.json:
        said = {name: value for name, value in (("formula", formula), ("text", text)) if value}
        return Row(status, json.dumps({"id": entry.id, "status": status, "seconds": 0.0, **said, **_origin(entry)}))
    if arguments.latex:
        return _latex_row(entry, status, arguments)
    lines = [formula, *textwrap.wrap(text, _WIDTH), entry.source and f"Source: {one_line(entry.source)}"]
    return Row(status, laid_out(status, named(entry.id, entry.title), filter(None, lines)))


def _latex_row(entry: Declared, label: str, arguments: Namespace, result: Result | None = None) -> Row:
    from ..notes.export.items import Item
    from ..notes.result_latex import item_latex

    report = entry.report if isinstance(entry, Instance) else None
    return Row(label, item_latex(Item(entry, label, result, report), arguments.verbose) + "\n")


def _error(entry: Entry, reason: str, arguments: Namespace, place: Place | None = None) -> Row:
    complaint = f"{shown(place or entry.place)}: {reason}"
    if arguments.json:
        fields = {"id": entry.id, "status": "error", "seconds": 0.0, "reason": complaint, **_origin(entry)}
        return Row("error", json.dumps(fields), complaint)
    return Row("error", "" if arguments.latex else laid_out("error", one_line(entry.id)), complaint)


def _origin(entry: Entry) -> dict[str, Any]:
    place = shown(entry.place)
    described = {"title": entry.title, "source": entry.source} if not isinstance(entry, Unreadable) else {}
    return {name: value for name, value in {"file": place.file, "line": place.line, **described}.items() if value}
