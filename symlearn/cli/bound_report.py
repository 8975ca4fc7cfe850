"""What `symlearn bound` prints, as text and as JSON."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from ..kernel.printer import show
from ..kernel.terms import call, subterms
from ..theory.bounds.bound import Bound, derivation_of
from ..theory.bounds.closed import holds
from ..theory.bounds.exact import digits
from ..theory.bounds.foundations import cited_under
from ..theory.bounds.survey import Route, Survey, Value
from ..theory.bounds.tables import plain

_WIDTH = 110
_MAX_ROWS = 12  # of the table of layers


def json_fields(found: Survey) -> dict[str, Any]:
    counts, dimensions = found.counts, {name: each.value for name, each in found.dimensions.items()}
    fields: dict[str, Any] = {name: getattr(counts, name) for name in ("L", "U", "W", "k_i", "W_i", "R")}
    fields |= {"Lbar": str(counts.Lbar), "T": counts.T, "p": counts.p, "D": counts.D, "inputs": counts.layout.widths[0]}
    fields |= {"vc_bound": dimensions.get("eq-4.4"), "vc_bound_sharp": dimensions["eq-4.2"], "vc_bounds": dimensions}
    fields |= {name: show(term) for name, term in (("target", found.target), ("delta", found.delta)) if term}
    if sizes := {route.name: route.solved.value for route in found.routes if route.solved}:
        fields |= dict(zip(("sample_size", "sample_size_sharp"), sizes.values(), strict=False)) | {
            "sample_sizes": sizes
        }
    if found.samples is not None:
        fields["samples"] = found.samples
        fields["log2_growth"] = {name: _value_fields(value) for name, value in found.growth.items()}
        fields["deviation"] = {route.name: _value_fields(route.value) for route in found.routes if route.value}
    if found.entropy:
        fields["entropy"] = show(plain(derivation_of(found.entropy).right))
    fields |= {"not_applied": found.left_out, "notes": counts.layout.notes}
    return fields | {"uses": [source.id for source in found.sources], "rests_on": list(cited_under(found.sources))}


def _value_fields(value: Value) -> dict[str, Any]:
    return (
        {"value": value.digits, "vacuous": value.vacuous} if value.digits else {"value": None, "reason": value.reason}
    )


def report(found: Survey, verbose: bool) -> Iterator[str]:
    yield from _counts(found, verbose)
    yield from _dimensions(found)
    if found.growth:
        yield f"\nGrowth function, at m = {found.samples}"
        vacuous = f"vacuous: no class has more than 2^{found.samples} labellings"
        yield from _table([(name, _shown(value, "2^", vacuous)) for name, value in found.growth.items()])
    yield from _deviations(found)
    if found.entropy:
        yield "\nCovering number, in the sup norm on [0, 1]^d"
        yield f"  rem-5.3-network  log N(eps) <= {show(plain(derivation_of(found.entropy).right))}"
    yield "\nNot applied"
    yield from _table(list(found.left_out.items()))
    yield from _foundations(found, verbose)
    if verbose:
        for bound in [*[route.solved.bound if route.solved else route.bound for route in found.routes], found.entropy]:
            yield from [] if bound is None else ["", str(bound)]


def _table(rows: Sequence[Sequence[str]], align: str = "<") -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  " + "  ".join(f"{cell:{align}{w}}" for cell, w in zip(row, widths, strict=True)).rstrip() for row in rows
    ]


def _paragraph(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)


def _counts(found: Survey, verbose: bool) -> Iterator[str]:
    c = found.counts
    yield f"Network with {c.layout.widths[0]} inputs; activation {c.activation.name} (p = {c.p}, D = {c.D})"
    yield f"  layers L = {c.L}, units U = {c.U}, parameters W = {c.W}"
    yield f"  T = {c.T}, Lbar = T/W = {c.Lbar}, R = {c.R}"
    columns = zip(range(1, c.L + 1), c.k_i, c.parameters_per_layer, c.W_i, c.delta_i, strict=True)
    rows = [list(map(str, row)) for row in columns]
    if len(rows) > _MAX_ROWS and not verbose:
        rows[_MAX_ROWS - 3 : -2] = [["..."] * 5]
    yield from _table([["layer", "k_i", "parameters", "W_i", "delta_i"], *rows], ">")
    for note in c.layout.notes:
        yield from _paragraph(note)


def _dimensions(found: Survey) -> Iterator[str]:
    yield "\nVC dimension"
    rows = []
    for each in found.dimensions.values():
        how = (
            "the largest m at which it reaches 2^m" if each.growth else f"the floor of {_about(each.bound, each.value)}"
        )
        rows.append((each.name, f"<= {each.value}", how))
    yield from _table(rows)


def _about(bound: Bound, floor: int) -> str:
    return digits(derivation_of(bound).right, len(str(floor)) + 3)


def _shown(value: Value, prefix: str, vacuous: str) -> str:
    if value.digits is None:
        return f"does not apply: {value.reason}"
    return f"<= {prefix}{value.digits}" + f"  {vacuous}" * value.vacuous


def _formula(route: Route) -> str:
    right = derivation_of(route.bound).right
    if any(part.op == "Product" for part in subterms(right)):
        return "<= the same, with the product over the layers in place of (en/V)^V"
    return f"<= {show(plain(right))}"


def _deviations(found: Survey) -> Iterator[str]:
    gap = "sup |R(f) - R_n(f)|"
    quantity = f"E {gap}" if found.delta is None else f"{gap}, with probability at least 1 - {show(found.delta)}"
    yield f"\nDeviation for the 0-1 loss, with V = {found.dimensions['eq-4.2'].value}: {quantity}"
    yield from _table([(route.name, _formula(route)) for route in found.routes])
    if found.samples is not None:
        yield f"\nDeviation at n = {found.samples}"
        vacuous = "vacuous: the deviation is never above 1"
        yield from _table([(route.name, _shown(route.value, "", vacuous)) for route in found.routes if route.value])
    if found.target is not None:
        yield f"\nLeast sample size for a deviation of at most {show(found.target)}"
        yield from _table([(route.name, f"n = {route.solved.value}") for route in found.routes if route.solved])
        yield "  Proved: each bound meets the target from its n on. At n - 1 it misses it, or does not apply."
        if holds(call(">=", found.target, 1)):
            yield "  This target is vacuous: the deviation is never above 1."


def _foundations(found: Survey, verbose: bool) -> Iterator[str]:
    yield "\nRests on"
    yield from _paragraph(f"The library's theorems {', '.join(source.id for source in found.sources)}.")
    cited = cited_under(found.sources)
    if verbose:
        yield "  Their cited facts:"
        yield from _table([(f"  {name}", source) for name, source in cited.items()])
    else:
        yield from _paragraph(f"Their cited facts {', '.join(cited)}.")
    yield "  For the deviation, independent samples from one law, and measurable losses and suprema."
