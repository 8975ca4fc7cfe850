"""`symlearn backprop`: the exact forward and backward pass of the network in a JSON file."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError, Rejected
from ..networks import Backpropagation, Gradient, certify_backprop, mismatches
from ..networks.enclosures import MAX_DIGITS
from ..networks.entries import compared
from ..networks.network_file import printed_in, read_json, read_network_file
from ..networks.shared_form import SharedForm
from ..networks.values import as_text, fits
from ..networks.wiring import wire
from ..notes.worked_example import worked_example
from ..proof.files import write_text
from .exits import OF_STATUS, WELL
from .output import plain, print_json

_NODES_IN_TEXT = 16  # a longer value is written with the names of earlier steps
_NODES_IN_JSON = 200_000  # for all the parameters together
_MAX_LISTED = 2000  # partials on a terminal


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
        report = _in_file(path, lambda: compared(gradient, printed, arguments.rounded))
        notes, status = list(report.lines), OF_STATUS[report.status]
        fields |= {"status": report.status, "mismatches": _mismatch_fields(gradient, printed, arguments.rounded)}
    if arguments.certificate:
        _certify(gradient, arguments)
        fields["certificate"] = str(arguments.certificate)
        notes.append(f"The kernel proved every partial of the output for this architecture: {arguments.certificate}")
    if arguments.json:
        print_json(_json_fields(gradient, arguments.digits or 15) | fields)
    elif arguments.latex:
        title = str(file.fields.get("title", "Backpropagation"))
        print(worked_example(gradient, title=title, digits=arguments.digits or 4, document=not arguments.fragment))
    else:
        lines = [] if comparing else [*_report(gradient, arguments.digits or 15), *[""] * bool(notes)]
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


def _json_nodes(gradient: Gradient) -> int:
    return max(_NODES_IN_TEXT, min(5000, _NODES_IN_JSON // gradient.network.architecture.W))


def _mismatch_fields(gradient: Gradient, printed: dict[str, Any], rounded: bool) -> list[dict[str, Any]]:
    form = SharedForm(gradient, _json_nodes(gradient))
    return [
        {"name": m.name, "printed": as_text(m.printed), "right": as_text(form.written(m.name)), "certain": m.certain}
        for m in mismatches(gradient, printed, rounded=rounded)
    ]


def _layout(gradient: Gradient) -> dict[str, Any]:
    """The JSON fields, with the name of each value in its place."""
    wiring = wire(gradient.network.architecture)
    partials = {name: name for name in wiring.parameters}
    if not isinstance(gradient, Backpropagation):
        return {"loss": "loss", "partials": partials}
    *hidden, outputs = wiring.layers
    g, a, eta = ([[stem + unit.suffix for unit in layer] for layer in hidden] for stem in ("g", "a", "eta"))
    if len(outputs) == 1:
        results: dict[str, Any] = {"output": "f"}
    else:
        f, p = ([f"{stem}_{i}" for i in range(1, len(outputs) + 1)] for stem in "fp")
        results = {"output": f, "softmax": p, "loss": "loss"}
    passes = {"pre_activations": g, "activations": a, **results, "eta": eta}
    return passes | {"partials": partials, "input_gradient": list(wiring.inputs)}


def _filled(layout: Any, value: Callable[[str], Any]) -> Any:
    if isinstance(layout, dict):
        return {key: _filled(part, value) for key, part in layout.items()}
    return [_filled(part, value) for part in layout] if isinstance(layout, list) else value(layout)


def _json_fields(gradient: Gradient, digits: int) -> dict[str, Any]:
    form, layout = SharedForm(gradient, _json_nodes(gradient)), _layout(gradient)
    written = {name: form.written(name) for name in form.names}
    fields: dict[str, Any] = _filled(layout, lambda name: as_text(written[name]))
    irrational = [name for name, value in written.items() if not value.is_Rational]
    shown = {name: found for name in irrational if (found := gradient.digits(name, digits))}
    if shown:
        fields["digits"] = _filled(layout, shown.get)
    conditions = _conditions(gradient, _json_nodes(gradient))
    if steps := form.steps_under([*[written[name] for name in irrational], *conditions]):
        fields["where"] = {name.name: as_text(step) for name, step in steps.items()}
    optional = {"conditions": [_relation(condition) for condition in conditions], "kinks": gradient.kinks}
    return fields | {name: value for name, value in optional.items() if value}


def _conditions(gradient: Gradient, nodes: int) -> list[Any]:
    pairs = zip(gradient.conditions, dict.fromkeys(gradient._run.units.conditions), strict=True)
    return [full if fits(full, nodes) else named for full, named in pairs]


def _relation(condition: Any) -> str:
    if condition.is_Relational:
        return f"{as_text(condition.lhs)} {condition.rel_op} {as_text(condition.rhs)}"
    return as_text(condition)


def _report(gradient: Gradient, digits: int) -> Iterator[str]:
    form, layout, network = SharedForm(gradient, _NODES_IN_TEXT), _layout(gradient), gradient.network
    used, printed = [], set()

    def value(name: str) -> str:
        written = form.written(name)
        if written.is_Rational:
            return as_text(written)
        used.append(written)
        printed.add(name)
        approximation = gradient.digits(name, digits)
        return as_text(written) + (f" ~ {approximation}" if approximation else "")

    def lines(names: list[str]) -> list[str]:
        """One line for a short vector of rationals, else one for each entry."""
        values = [value(name) for name in names]
        if network.architecture.edges is None and all(gradient[name].is_Rational for name in names):
            line = f"  {names[0].partition('_')[0]} = ({', '.join(values)})"
            if len(line) <= 100:
                return [line]
        return [f"  {name} = {text}" for name, text in zip(names, values, strict=True)]

    yield repr(network).strip("<>")
    if isinstance(gradient, Backpropagation):
        yield "\nForward pass"
        for g, a in zip(layout["pre_activations"], layout["activations"], strict=True):
            yield from [*lines(g), *lines(a)]
        yield from (
            [*lines(layout["output"]), *lines(layout["softmax"])] if "loss" in layout else [f"  f = {value('f')}"]
        )
    if "loss" in layout:
        yield f"  loss = {value('loss')}"
    if layout.get("eta"):
        yield "\nBackward pass"
        yield from (line for eta in reversed(layout["eta"]) for line in lines(eta))
    objective = "loss" if "loss" in layout else "f"
    yield f"\nPartial derivatives of {objective}"
    names = list(layout["partials"])
    width = max(map(len, [*names[:_MAX_LISTED], *layout.get("input_gradient", ())]))
    yield from (f"  {name:{width}}  {value(name)}" for name in names[:_MAX_LISTED])
    if len(names) > _MAX_LISTED:
        yield f"  and {len(names) - _MAX_LISTED:,} more, which --json lists"
    if "input_gradient" in layout:
        yield f"\nPartial derivatives of {objective} in the input"
        yield from (f"  {name:{width}}  {value(name)}" for name in layout["input_gradient"])
    conditions = _conditions(gradient, _NODES_IN_TEXT)
    shown = printed - set(layout.get("input_gradient", ()))
    if steps := {name: step for name, step in form.steps_under([*used, *conditions]).items() if name.name not in shown}:
        yield "\nWhere"
        yield from (f"  {name} = {as_text(step)}" for name, step in steps.items())
    if conditions:
        yield "\nThese are the derivatives wherever"
        yield from (f"  {_relation(condition)}" for condition in conditions)
    if gradient.kinks:
        yield f"\nBy the chosen convention, since there is no derivative at: {'; '.join(gradient.kinks)}"
