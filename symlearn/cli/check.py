"""`symlearn check`: decide every claim of some files and folders, several at a time, and report them in order."""

from __future__ import annotations

import gc
import json
import os
import threading
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter, deque
from collections.abc import Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..kernel.errors import SymlearnError
from ..notes.reading.step import Step
from ..proof.declared import Argued, Instance
from ..proof.faults import describe
from ..proof.language.citations import Cited
from ..proof.place import Place, shown
from ..proof.pool import WORKERS
from ..proof.report import citation_lines, claim_lines, move_lines, one_line
from ..proof.result import Result, explanation, json_fields
from ..proof.store import Policy, storing
from ..proof.theorems import BadTheorem, Theorem, Unreadable
from ..proof.turns import occupying
from .certificate_folder import CertificateFolder, store
from .exits import OF_STATUS, WELL, gravest
from .instances import as_latex, instance_row, prose_row
from .options import add_shared_options
from .output import Progress, plain
from .sources import Entry, collect

_OF_NOTES = ("advice", "skipped")
_WAITERS = 24  # further threads, for entries that wait for a lemma
_ALLOCATIONS_PER_COLLECTION = 4_000_000  # proofs stay alive, so collecting sooner costs much and frees little
POLL_SECONDS = 0.25  # on Windows, Ctrl-C does not interrupt a wait


@dataclass(frozen=True)
class _Row:
    """What is said of one entry."""

    label: str  # its status, or "erratum" for one that is refuted as expected
    text: str  # for standard output
    complaint: str = ""  # for standard error


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a .py, .jsonl, .tex or .md file, or a folder"
    )
    parser.add_argument("--all", action="store_true", help="in notes, also try the displays with no directive")
    parser.add_argument(
        "-j", "--jobs", type=positive_count, metavar="N", help="claims at a time (default: one for each core)"
    )
    parser.add_argument("--certificates", type=Path, metavar="DIR", help="write each certificate to DIR/<id>.json")
    parser.add_argument("--fresh", action="store_true", help="search again, whatever is stored")
    kept = parser.add_mutually_exclusive_group()
    kept.add_argument("--no-store", action="store_true", help="neither read nor write the folders .symlearn")
    kept.add_argument("--ship", action="store_true", help="store the proofs in folders shipped, for a package")
    add_shared_options(parser)


def positive_count(text: str) -> int:
    if not text.isdecimal() or len(text) > 6 or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number of at least 1, not {text!r}")
    return int(text)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(arguments: Namespace) -> int:
    start = time.monotonic()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)  # main puts it back
    folder = CertificateFolder(arguments.certificates) if arguments.certificates else None
    jobs = arguments.jobs or core_count()
    cores, stopped = threading.Semaphore(jobs), threading.Event()
    tally: Counter[str] = Counter()
    waiting: deque[tuple[str, Future[_Row]]] = deque()
    progress = Progress("reading")

    def say(row: _Row) -> None:
        tally[row.label] += 1
        if row.text:
            progress.print(row.text)
        if row.complaint:
            progress.complain(row.complaint)

    def on_a_core(entry: Entry, certificate_file: Path | None, policy: Policy) -> _Row:
        with occupying(cores):
            if stopped.is_set():
                raise CancelledError
            return check_entry(entry, certificate_file, policy, arguments)

    with progress, ThreadPoolExecutor(jobs + _WAITERS * (jobs > 1)) as threads:
        try:
            entries = collect(arguments.paths, arguments.all)
            policy = Policy(not arguments.no_store, arguments.fresh, _to_ship(entries, arguments))
            for entry in entries:
                file = folder.reserve(entry.id) if folder else None
                waiting.append((entry.id, threads.submit(on_a_core, entry, file, policy)))
            total = len(waiting)
            while waiting:
                name, future = waiting[0]
                progress.doing = f"{tally.total()} of {total} checked; now {name}"
                if wait([future], POLL_SECONDS).done:
                    say(waiting.popleft()[1].result())
        except BaseException as error:
            stopped.set()
            finished = [future.result() for _, future in waiting if future.done() and not future.exception()]
            threads.shutdown(wait=False, cancel_futures=True)
            WORKERS.close()
            if isinstance(error, KeyboardInterrupt):
                for row in finished:
                    say(row)
            raise
    if not (arguments.json or arguments.latex):
        print(f"\n{summary(tally)} in {time.monotonic() - start:.1f} s")
    status = gravest(WELL if label == "erratum" else OF_STATUS[label] for label in tally)
    if status == WELL:
        policy.drop_unused()
    return status


def _to_ship(entries: Iterable[Entry], arguments: Namespace) -> frozenset[Path]:
    """The proof files that the command names, and not those that they import from."""
    named = {path.resolve() for path in arguments.paths if arguments.ship}
    files = {Path(entry.place.file).resolve() for entry in entries}
    return frozenset(file for file in files if not named.isdisjoint((file, *file.parents)))


def summary(tally: Counter[str]) -> str:
    words = {"erratum": "refuted as errata", "mismatch": "mismatched", "advice": "with advice", "error": "in error"}
    labels = ("proved", "cited", "checked", "argued", "erratum", "refuted", "mismatch", "unknown", "error")
    return ", ".join(f"{tally[label]} {words.get(label, label)}" for label in (*labels, *_OF_NOTES) if tally[label])


def check_entry(entry: Entry, certificate_file: Path | None, policy: Policy, arguments: Namespace) -> _Row:
    if isinstance(entry, Unreadable):
        return _error(entry, entry.reason, arguments)
    try:
        if isinstance(entry, Step):
            from .steps import step_row

            with storing(policy):
                return _Row(*step_row(entry, _origin(entry), certificate_file, arguments))
        if isinstance(entry, Instance):
            return _Row(*instance_row(entry, _origin(entry), arguments))
        if isinstance(entry, Cited | Argued):
            return _Row(*prose_row(entry, _origin(entry), arguments))
        with storing(policy):
            result = entry.prove(arguments.timeout)
        if entry.is_erratum and result:
            return _error(entry, "this is declared as an erratum, but it is true: it was proved", arguments)
        saved = {}
        if certificate_file and result.certificate:
            store(certificate_file, result.certificate.to_json())
            saved = {"certificate": str(certificate_file)}
    except BadTheorem as error:
        if error.theorem is entry:
            return _error(entry, error.reason, arguments, error.place)
        lemma = f"it uses {error.theorem.id} ({shown(error.theorem.place)}), which cannot be read"
        return _error(entry, f"{lemma}: {error.reason}", arguments)
    except SymlearnError as error:
        return _error(entry, str(error), arguments)
    except Exception as error:  # the other entries still run
        return _error(entry, describe(error), arguments)
    expected = entry.is_erratum and result.status == "refuted"
    label = "erratum" if expected else result.status
    if arguments.json:
        marks = {"erratum": True} if expected else {}
        return _Row(label, json.dumps({"id": entry.id, **json_fields(result), **marks, **saved, **_origin(entry)}))
    if arguments.latex:
        return _Row(label, as_latex(entry, label, arguments, result))
    return _Row(label, _for_a_person(entry, result, label, arguments.verbose))


def _origin(entry: Entry) -> dict[str, Any]:
    place = shown(entry.place)
    described = {"title": entry.title, "source": entry.source} if not isinstance(entry, Unreadable) else {}
    return {name: value for name, value in {"file": place.file, "line": place.line, **described}.items() if value}


def _error(entry: Entry, reason: str, arguments: Namespace, place: Place | None = None) -> _Row:
    complaint = f"{shown(place or entry.place)}: {reason}"
    if arguments.json:
        fields = {"id": entry.id, "status": "error", "seconds": 0.0, "reason": complaint, **_origin(entry)}
        return _Row("error", json.dumps(fields), complaint)
    return _Row("error", "" if arguments.latex else f"{'error':9}{one_line(entry.id)}", complaint)


def _for_a_person(entry: Theorem, result: Result, label: str, verbose: bool) -> str:
    failed = label in ("refuted", "unknown")
    name = one_line(f"{entry.id}: {entry.title}" if entry.title else entry.id)
    heading = f"{label:9}{name} ({f'{shown(entry.place)}, ' if failed else ''}{result.seconds:.2f} s)"
    moves = explanation(result, whole=verbose, proof=verbose)
    details = [*claim_lines(result.claim), *move_lines(moves), *citation_lines(result.claim, result.rests_on)]
    return plain("\n".join([heading, *[f"{'':9}{line}" for line in details]]))
