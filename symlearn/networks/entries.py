"""What a proof file declares about networks, for `symlearn check`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass

from ..proof.declared import Constructed, Instance, Report, declare
from .architecture import Architecture
from .backpropagation import Gradient
from .certification import certify_backprop
from .matching import entries, mismatches
from .network import Network


@dataclass(frozen=True)
class PrintedExample:
    gradient: Gradient
    printed: Mapping[str, object]
    rounded: bool

    def compare(self) -> Report:
        return compared(self.gradient, self.printed, self.rounded)


def printed_example(
    id: str,
    gradient: Gradient,
    printed: Mapping[str, object],
    *,
    rounded: bool = False,
    title: str = "",
    source: str = "",
) -> Instance:
    """Declare that these printed values are the right ones. Its status is `checked` if all are."""
    example = PrintedExample(gradient, copy(printed), rounded)
    return declare(id, lambda id, place: Instance(id, place, example.compare, title, source, subject=example))


def compared(gradient: Gradient, printed: Mapping[str, object], rounded: bool) -> Report:
    wrong, count = mismatches(gradient, printed, rounded=rounded), len(entries(gradient, printed))
    if not wrong:
        how = ", decimals to their last digit" if rounded else " exactly"
        return Report(
            "checked",
            (f"{'The' if count == 1 else 'All'} {count} printed value{' matches' if count == 1 else 's match'}{how}.",),
        )
    return Report("mismatch" if any(mismatch.certain for mismatch in wrong) else "unknown", tuple(map(str, wrong)))


def backprop_theorem(
    id: str,
    architecture: Architecture | Network | Iterable[int],
    activation: object = None,
    *,
    only: Iterable[str] | None = None,
    formulas: Mapping[str, object] | None = None,
    title: str = "",
    source: str = "",
) -> Constructed:
    """Declare what `certify_backprop` proves."""
    return declare(
        id,
        lambda id, place: Constructed(
            id, place, lambda: certify_backprop(architecture, activation, only=only, formulas=formulas), title, source
        ),
    )
