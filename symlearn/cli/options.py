"""The options that `prove` and `check` share."""

from __future__ import annotations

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
