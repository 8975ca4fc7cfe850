"""`symlearn backprop`: the exact forward and backward pass of the network in a JSON file."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError, Rejected
from ..networks import Gradient, certify_backprop
from ..networks.enclosures import MAX_DIGITS
from ..networks.entries import compared
from ..networks.json_file import read_json
from ..networks.network_file import printed_in, read_network_file
from ..notes.worked_example import worked_example
from ..proof.files import write_text
from .backprop_report import json_fields, mismatch_fields, report
from .exits import OF_STATUS, WELL
from .output import plain, print_json


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="JSON with activation, x, weights, biases and v")
    parser.add_argument("--at-kink", metavar="SLOPE", help="the slope to use at a kink: a number, left or right")
    parser.add_argument(
        "--digits", type=_digits, metavar="N", help="certified digits of an irrational value (default: 15; 4 in LaTeX)"
    )
    parser.add_argument("--match", action="store_true", help="compare with the printed values that FILE holds")
    parser.add_argument("--printed", type=Path, metavar="JSON", help="compare with the printed values of another file")
    parser.add_argument("--rounded", action="store_true", help="a printed decimal need only be right to its last digit")
    parser.add_argument(
        "--certificate", type=Path, metavar="JSON", help="prove backpropagation right for this architecture"
    )
    parser.add_argument("--fragment", action="store_true", help="with --latex, leave out the preamble")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object")
    form.add_argument("--latex", action="store_true", help="print an exercise and its solution as a LaTeX document")


def _digits(text: str) -> int:
    if not text.isdecimal() or len(text) > 6 or not 1 <= int(text) <= MAX_DIGITS:
        raise ArgumentTypeError(f"expected a whole number from 1 to {MAX_DIGITS}, not {text!r}")
    return int(text)


def run(arguments: Namespace) -> int:
    comparing = arguments.match or arguments.printed
    if arguments.rounded and not comparing:
        raise InputError("--rounded goes with --match or --printed")
    if arguments.fragment and not arguments.latex:
        raise InputError("--fragment goes with --latex")
    if arguments.latex and comparing:
        raise InputError("--latex writes a new example, and cannot be used with --match or --printed")
    file = _in_file(arguments.file, lambda: read_network_file(arguments.file))
    gradient: Gradient = _in_file(arguments.file, lambda: file.gradient(arguments.at_kink))
    fields: dict[str, Any] = {}
    notes, status = [], WELL
    if comparing:
        path = arguments.printed or arguments.file
        printed = _in_file(path, lambda: printed_in(read_json(path), alone=path != arguments.file))
        comparison = _in_file(path, lambda: compared(gradient, printed, arguments.rounded))
        notes, status = list(comparison.lines), OF_STATUS[comparison.status]
        fields |= {"status": comparison.status, "mismatches": mismatch_fields(gradient, printed, arguments.rounded)}
    if arguments.certificate:
        _certify(gradient, arguments)
        fields["certificate"] = str(arguments.certificate)
        notes.append(f"The kernel proved every partial of the output for this architecture: {arguments.certificate}")
    if arguments.json:
        print_json(json_fields(gradient, arguments.digits or 15) | fields)
    elif arguments.latex:
        title = str(file.fields.get("title", "Backpropagation"))
        print(worked_example(gradient, title=title, digits=arguments.digits or 4, document=not arguments.fragment))
    else:
        lines = [] if comparing else [*report(gradient, arguments.digits or 15), *[""] * bool(notes)]
        print(plain("\n".join([*lines, *notes])))
    return status


def _in_file(path: Path, work: Callable[[], Any]) -> Any:
    try:
        return work()
    except (InputError, Rejected) as error:
        raise InputError(f"{path}: {error}") from None


def _certify(gradient: Gradient, arguments: Namespace) -> None:
    for source in (arguments.file, arguments.printed):
        if source and arguments.certificate.exists() and arguments.certificate.samefile(source):
            raise InputError(f"the certificate would overwrite {source}")
    certificate = certify_backprop(gradient.network.architecture, gradient.network.activation).certificate
    if certificate is not None:
        write_text(arguments.certificate, certificate.to_json())
