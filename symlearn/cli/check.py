"""`symlearn check`: decide every claim of some files and folders, several at a time, and report them in order."""

from __future__ import annotations

import gc
import threading
import time
from argparse import ArgumentParser, Namespace
from collections import Counter, deque
from collections.abc import Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from pathlib import Path

from ..proof.pool import WORKERS
from ..proof.store import Policy
from ..proof.turns import occupying
from .certificate_folder import CertificateFolder
from .entries import check_entry
from .exits import OF_STATUS, WELL, gravest
from .options import add_jobs, add_shared_options
from .output import Progress
from .rows import Row
from .sources import Entry, collect

_OF_NOTES = ("advice", "skipped")
_WAITERS = 24  # further threads, for entries that wait for a lemma
_ALLOCATIONS_PER_COLLECTION = 4_000_000  # proofs stay alive, so collecting sooner costs much and frees little
POLL_SECONDS = 0.25  # on Windows, Ctrl-C does not interrupt a wait


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a .py, .jsonl, .tex or .md file, or a folder"
    )
    parser.add_argument("--all", action="store_true", help="in notes, also try the displays with no directive")
    add_jobs(parser)
    parser.add_argument("--certificates", type=Path, metavar="DIR", help="write each certificate to DIR/<id>.json")
    parser.add_argument("--fresh", action="store_true", help="search again, whatever is stored")
    kept = parser.add_mutually_exclusive_group()
    kept.add_argument("--no-store", action="store_true", help="neither read nor write the folders .symlearn")
    kept.add_argument("--ship", action="store_true", help="store the proofs in folders shipped, for a package")
    add_shared_options(parser)


def run(arguments: Namespace) -> int:
    start = time.monotonic()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)  # main puts it back
    folder = CertificateFolder(arguments.certificates) if arguments.certificates else None
    jobs = arguments.jobs
    cores, stopped = threading.Semaphore(jobs), threading.Event()
    tally: Counter[str] = Counter()
    waiting: deque[tuple[str, Future[Row]]] = deque()
    progress = Progress("reading")

    def say(row: Row) -> None:
        tally[row.label] += 1
        if row.text:
            progress.print(row.text)
        if row.complaint:
            progress.complain(row.complaint)

    def on_a_core(entry: Entry, certificate_file: Path | None, policy: Policy) -> Row:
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
