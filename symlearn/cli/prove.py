"""`symlearn prove`: decide one claim."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..kernel.errors import InputError, SymlearnError
from ..proof.certificates import Certificate, verify
from ..proof.files import read_text, write_text
from ..proof.proving import prove
from ..proof.result import json_fields, report
from .exits import OF_STATUS
from .options import add_shared_options
from .output import Progress, print_json

_ID = "claim"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("goal", metavar="GOAL", help='a relation, in quotes, such as "log(x) <= x - 1"')
    parser.add_argument("--given", action="append", default=[], metavar="H", help="a hypothesis; repeat it for more")
    parser.add_argument("--integers", action="append", default=[], metavar="n,d", help="the integer variables")
    parser.add_argument(
        "--function", action="append", default=[], metavar="F", help='declare a symbol: f, or "k: real, real -> real"'
    )
    parser.add_argument("--certificate", type=Path, metavar="FILE", help="write the certificate here, if it is proved")
    add_shared_options(parser)
    hints = parser.add_argument_group("hints")
    for flag, name, summary in (
        ("--using", "LEMMA", "a formula to prove first, or the certificate (.json) of a lemma"),
        ("--cases", "FORMULA", "split on this formula"),
        ("--substitute", "EQUATION", 'bring in one new variable, as in "x == exp(u)"'),
    ):
        hints.add_argument(flag, action="append", default=[], metavar=name, help=summary)
    hints.add_argument("--induct", metavar="n", help="use induction on this integer variable")


def run(arguments: Namespace) -> int:
    try:
        with Progress(f"searching, for at most {arguments.timeout:g} s"):
            result = prove(
                arguments.goal.strip(),
                [text.strip() for text in arguments.given],
                arguments.integers,
                timeout=arguments.timeout,
                functions=dict(map(_declaration, arguments.function)),
                using=[_lemma(text) for text in arguments.using],
                cases=arguments.cases,
                substitute=arguments.substitute,
                induct=arguments.induct,
            )
    except SymlearnError as error:
        if arguments.json:
            print_json({"id": _ID, "status": "error", "seconds": 0.0, "reason": str(error)})
        raise
    try:
        if arguments.certificate and result.certificate:
            write_text(arguments.certificate, result.certificate.to_json() + "\n")
    finally:  # the verdict is shown even if the file cannot be written
        if arguments.json:
            print_json({"id": _ID, **json_fields(result)})
        elif arguments.latex:
            from ..notes.result_latex import result_latex

            print(result_latex(result, whole=arguments.verbose))
        else:
            print(report(result, whole=arguments.verbose))
    return OF_STATUS[result.status]


def _declaration(text: str) -> tuple[str, str]:
    name, _, sorts = text.partition(":")
    return name.strip(), sorts.strip() or "real -> real"


def _lemma(text: str) -> str | Certificate:
    if not text.lower().endswith(".json"):
        return text
    try:
        certificate = Certificate(read_text(Path(text)))
        verify(certificate)
    except SymlearnError as error:
        raise InputError(f"{text}: {error}") from None
    return certificate
