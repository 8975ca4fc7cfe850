"""`symlearn export`: check some proof files as `check` does, and write them as lecture notes."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from ..kernel.errors import InputError
from ..notes.export.document import Notes
from ..notes.export.folder import left_over, require_free, write_all
from ..notes.export.formats import Format, LatexFormat, MarkdownFormat
from ..notes.export.items import Entry, Item, arrange
from ..notes.reading.step import Step
from ..proof.declared import Instance
from ..proof.files import SafeNames
from ..proof.place import shown
from ..proof.pool import WORKERS
from ..proof.store import Policy, storing
from ..proof.theorems import Theorem, Unreadable
from .check import POLL_SECONDS, summary
from .entries import check_entry
from .exits import OF_STATUS, WELL, gravest
from .note_files import SUFFIXES
from .options import add_jobs, add_timeout
from .output import Progress, plain
from .sources import Collector

_FORMATS = {"latex": LatexFormat, "markdown": MarkdownFormat}
_DOCUMENT = "notes"
Files = Sequence[tuple[str, Sequence[Entry]]]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a .py or .jsonl file, or a folder")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the folder to write to")
    parser.add_argument("--format", choices=list(_FORMATS), default="latex", help="default: %(default)s")
    parser.add_argument("--title", default="Lecture notes", help="of the document (default: %(default)s)")
    parser.add_argument("--author", default="", help="of the document")
    add_jobs(parser)
    parser.add_argument("--no-store", action="store_true", help="neither read nor write the folders .symlearn")
    add_timeout(parser)


def run(arguments: Namespace) -> int:
    return export(list(_files(arguments.paths)), arguments)


def _files(paths: Sequence[Path]) -> Iterator[tuple[str, list[Entry]]]:
    """Each file with its entries. A path that gives none is an error, so that a slip never empties the notes."""
    collector = Collector([])
    for path in paths:
        if path.suffix.lower() in SUFFIXES and path.is_file():
            raise InputError(f"{path}: export reads proof files (.py) and claim files (.jsonl); notes are for check")
        files = [file for file in collector.files(path) if file.suffix.lower() not in SUFFIXES or file == path]
        found = [(file, [x for x in collector.entries(file, True) if not isinstance(x, Step)]) for file in files]
        if not any(collector.read.get(file.resolve()) for file in files):
            raise InputError(f"{path}: there is no statement here to export")
        entries = [entry for _, own in found for entry in own]
        if entries and isinstance(first := entries[0], Unreadable) and all(isinstance(x, Unreadable) for x in entries):
            raise InputError(f"{shown(first.place)}: {first.reason}")
        yield from ((str(file), own) for file, own in found)


def export(files: Files, arguments: Namespace) -> int:
    format: Format = _FORMATS[arguments.format]()
    folder, document = arguments.output, _DOCUMENT + format.suffix
    require_free(folder, [document, *format.extras()])
    with Progress("checking") as progress, ThreadPoolExecutor(arguments.jobs) as threads:
        try:
            sections = arrange(files, lambda entries: _checked(entries, threads, progress, arguments))
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            WORKERS.close()
            raise
        progress.doing = "writing"
        notes, names = Notes(sections, format), SafeNames(taken=(_DOCUMENT, "symlearn"))
        texts = {names.of(item.target.id) + format.suffix: notes.fragment(item) for item in notes.items}
        texts |= {**format.extras(), document: notes.whole(arguments.title, arguments.author)}
    write_all(folder, texts)
    tally = Counter(item.status for item in notes.items)
    fragments = f"{len(notes.items)} fragment{'s' * (len(notes.items) > 1)}"
    print(plain(f"Wrote {folder / document} and {fragments}: {summary(tally)}."))
    if stale := left_over(folder, texts, format.suffix):
        more = f" and {len(stale) - 1} more" * (len(stale) > 1)
        print(
            plain(f"symlearn: kept from an earlier export, and not brought up to date: {stale[0]}{more}"),
            file=sys.stderr,
        )
    return gravest(OF_STATUS.get(status, WELL) for status in tally)


def _checked(entries: list[Entry], threads: ThreadPoolExecutor, progress: Progress, arguments: Namespace) -> list[Item]:
    futures = [threads.submit(_item, entry, progress, arguments) for entry in entries]
    for done, (entry, future) in enumerate(zip(entries, futures, strict=True)):
        progress.doing = f"{done} of {len(entries)} checked; now {entry.id}"
        while not wait([future], POLL_SECONDS).done:
            pass
    return [future.result() for future in futures]


def _item(entry: Entry, progress: Progress, arguments: Namespace) -> Item:
    """What fails is reported as by `check`, and is marked in the notes."""
    policy = Policy(cache=not arguments.no_store)
    row = check_entry(entry, None, policy, Namespace(timeout=arguments.timeout, json=False, latex=False, verbose=False))
    if row.complaint:
        progress.complain(row.complaint)
    elif OF_STATUS.get(row.label, WELL) != WELL:
        progress.print(row.text)
    item = Item(entry, row.label)
    if row.complaint:
        item.problem = row.complaint.replace(str(Path(entry.place.file).parent) + os.sep, "")
    elif isinstance(entry, Instance):
        item.report = entry.report
    elif isinstance(entry, Theorem):
        with storing(policy):
            item.result = entry.prove(arguments.timeout)
            item.sources  # noqa: B018 - this replays the steps, which is work for this thread
    return item
