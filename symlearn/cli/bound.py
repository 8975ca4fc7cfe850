"""`symlearn bound`: from a network's architecture to its VC bounds and certified sample sizes."""

from __future__ import annotations

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from decimal import Decimal, InvalidOperation
from pathlib import Path

from ..kernel.errors import InputError
from ..proof.files import write_text
from .exits import WELL
from .output import Progress, plain, print_json

_MAX_DIGITS = 1000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("network", nargs="+", metavar="NETWORK", help="widths such as 784,128,64,1, a JSON file or an ONNX file")
    add("--activation", metavar="NAME", help="relu (the default), threshold, leaky_relu, or a formula in t")
    add("--cuts", type=_whole, metavar="P", help="in place of a name: the activation has P + 1 polynomial pieces")
    add("--degree", type=_whole, metavar="D", help="and each has degree at most D")
    add("--samples", type=_whole, metavar="N", help="evaluate the bounds at this sample size")
    add("--target", metavar="EPS", help="find the least sample sizes at which the deviation is at most EPS")
    add("--delta", metavar="D", help="bound the deviation with probability 1 - D, and not its mean")
    add("--weight-bound", metavar="B", help="every parameter lies in [-B, B], for the covering number")
    add("--plot", type=Path, metavar="FILE", help="draw the bounds against the sample size: .png, .pdf or .svg")
    add("--certificate", type=Path, metavar="FILE", help="write the whole proof of the sharpest result")
    add(
        "-v", "--verbose", action="store_true", help="show each chain with its hypotheses, and each cited fact's source"
    )
    add("--fragment", action="store_true", help="with --latex, leave out the preamble")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object")
    form.add_argument("--latex", action="store_true", help="print the derivation as a LaTeX document")


def _whole(text: str) -> int:
    """As 60000, 60_000 or 6e4."""
    try:
        value = Decimal(text)
        if value.is_finite() and value.adjusted() < _MAX_DIGITS and value == value.to_integral_value():
            return int(value)
    except InvalidOperation:
        pass
    raise ArgumentTypeError(f"expected a whole number, such as 60000 or 6e4, not {text[:60]!r}")


def run(arguments: Namespace) -> int:
    from ..notes.bound_plot import checked_plot_path, plot
    from ..theory.bounds.counts import network_counts
    from ..theory.bounds.survey import survey
    from .bound_report import json_fields, report

    network = " ".join(arguments.network)
    _check(arguments, network)
    if arguments.plot:
        checked_plot_path(arguments.plot)
    with Progress("deriving the bounds"):
        counts = network_counts(network, arguments.activation, cuts=arguments.cuts, degree=arguments.degree)
        found = survey(counts, arguments.samples, arguments.delta, arguments.target, arguments.weight_bound)
        if arguments.plot:
            plot(found, arguments.plot)
        if arguments.certificate and (certificate := found.best.prove().certificate):
            write_text(arguments.certificate, certificate.to_json())
    written = {name: str(path) for name in ("plot", "certificate") if (path := getattr(arguments, name))}
    if arguments.json:
        print_json(json_fields(found) | written)
    elif arguments.latex:
        from ..notes.bound_derivation import derivation_latex

        print(derivation_latex(found, document=not arguments.fragment))
    else:
        files = [f"The {name} is in {path}" for name, path in written.items()]
        print(plain("\n".join([*report(found, arguments.verbose), *[""] * bool(files), *files])))
    return WELL


def _check(arguments: Namespace, network: str) -> None:
    if arguments.fragment and not arguments.latex:
        raise InputError("--fragment goes with --latex")
    if arguments.samples is not None and arguments.samples < 1:
        raise InputError(f"--samples must be 1 or more, not {arguments.samples}")
    if len(arguments.network) > 1 and any(map(os.path.isfile, arguments.network)):
        raise InputError("give one network at a time")
    for path in (arguments.plot, arguments.certificate):
        if path and os.path.exists(path) and os.path.exists(network) and path.samefile(network):
            raise InputError(f"{path} is the network's own file, and would be overwritten")
