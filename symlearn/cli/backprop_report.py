"""What `symlearn backprop` prints, as text and as JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ..networks import Backpropagation, Gradient, mismatches
from ..networks.shared_form import SharedForm
from ..networks.values import as_text, fits
from ..networks.wiring import wire

_NODES_IN_TEXT = 16  # a longer value is written with the names of earlier steps
_NODES_IN_JSON = 200_000  # for all the parameters together
_MAX_LISTED = 2000  # partials on a terminal


def _json_nodes(gradient: Gradient) -> int:
    return max(_NODES_IN_TEXT, min(5000, _NODES_IN_JSON // gradient.network.architecture.W))


def mismatch_fields(gradient: Gradient, printed: dict[str, Any], rounded: bool) -> list[dict[str, Any]]:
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


def json_fields(gradient: Gradient, digits: int) -> dict[str, Any]:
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


def report(gradient: Gradient, digits: int) -> Iterator[str]:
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
