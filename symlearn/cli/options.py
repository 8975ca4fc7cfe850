"""The options that several commands share."""

from __future__ import annotations

import os
from argparse import ArgumentParser, ArgumentTypeError

from ..kernel.errors import InputError
from ..proof.proving import DEFAULT_TIMEOUT, checked_timeout


def add_timeout(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="the time limit of one claim (default: %(default)g)",
    )


def add_jobs(parser: ArgumentParser) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    summary = "claims at a time (default: one for each core)"
    parser.add_argument("-j", "--jobs", type=_positive_count, default=cores, metavar="N", help=summary)


def add_shared_options(parser: ArgumentParser) -> None:
    add_timeout(parser)
    parser.add_argument("-v", "--verbose", action="store_true", help="show every step of each proof")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object a line")
    form.add_argument("--latex", action="store_true", help="print the statement and its steps as LaTeX")


def seconds(text: str) -> float:
    try:
        return checked_timeout(float(text))
    except (ValueError, InputError):
        raise ArgumentTypeError(f"expected a positive number of seconds, not {text!r}") from None


def _positive_count(text: str) -> int:
    if not text.isdecimal() or len(text) > 6 or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number of at least 1, not {text!r}")
    return int(text)
