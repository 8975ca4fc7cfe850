"""`symlearn verify`: replay certificates with the kernel alone."""

from __future__ import annotations

import json
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..kernel.errors import InputError, SymlearnError
from ..proof.certificates import replayed
from ..proof.files import read_text
from ..proof.report import citation_lines, claim_lines
from .exits import BAD_INPUT, OF_STATUS, gravest
from .output import Progress
from .rows import laid_out


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a certificate, or a folder of them")
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="for each certificate; by default 10, and 1 for each 100 kB"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(arguments: Namespace) -> int:
    if arguments.timeout is not None and not arguments.timeout > 0:
        raise InputError(f"the timeout must be a positive number of seconds, not {arguments.timeout:g}")
    files = [file for name in arguments.files for file in _certificates_in(name)]
    exits = []
    with Progress("replaying") as progress:
        for number, file in enumerate(files):
            progress.doing = f"{number} of {len(files)} replayed; now {file}"
            exits.append(_verify(file, arguments.timeout, arguments.json, progress))
    return gravest(exits)


def _certificates_in(name: str) -> list[str]:
    """Hidden files are no certificates: they are stored proofs, environments, or what macOS adds to an archive."""
    inside = Path(name).rglob("*.json") if Path(name).is_dir() else []
    shown = [file for file in inside if not any(part.startswith(".") for part in file.relative_to(name).parts)]
    return sorted(map(str, shown)) or [name]


def _verify(file: str, timeout: float | None, as_json: bool, progress: Progress) -> int:
    start = time.perf_counter()
    fields: dict[str, object] = {"file": file, "status": "rejected", "rests_on": [], "seconds": 0.0}
    try:
        if Path(file).is_dir():
            raise InputError("this folder holds no certificate (.json)")
        text = read_text(Path(file))
    except InputError as error:
        progress.complain(f"{file}: {error}")
        if as_json:
            progress.print(json.dumps(fields | {"reason": str(error)}))
        return BAD_INPUT
    try:
        found = replayed(text, timeout)
        fields |= {"status": "proved", "rests_on": list(found.rests_on), "claim": found.claim.to_data()}
        details = [*claim_lines(found.claim), *citation_lines(found.claim, found.rests_on)]
    except SymlearnError as error:
        fields["reason"] = str(error)
        details = str(error).split("\n")
    fields["seconds"] = round(time.perf_counter() - start, 4)
    progress.print(json.dumps(fields) if as_json else laid_out(str(fields["status"]), file, details))
    return OF_STATUS[str(fields["status"])]
