"""What can follow `by=`: facts, theorems, citations and laws, alone or with values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from ...kernel.errors import InputError
from ...kernel.laws import LAWS
from ...kernel.probability import PROBABILITY_LAWS
from ..statement import listed

ALL_LAWS = LAWS | PROBABILITY_LAWS


class Usable:
    def at(self, values: Mapping[Any, Any] | None = None, /, **named: Any) -> Use:
        """With values for its variables, as at(x="1/y"), and for its sequences, as at({"a(i)": "1/i"})."""
        if not isinstance(values, Mapping | None):
            raise InputError('values are given by name, as in at(x="1/y") or at({"a(i)": "1/i"})')
        source, earlier = (self.source, self.values) if isinstance(self, Use) else (self, {})
        return Use(source, {**earlier, **(values or {}), **named})


@dataclass(frozen=True, eq=False)
class Use(Usable):
    source: Any
    values: Mapping[Any, Any]


@dataclass(frozen=True)
class Law(Usable):
    name: str


def has_values(item: object) -> bool:
    """Whether it is a pair (lemma, values)."""
    return isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], Mapping)


def reasons_listed(reasons: Any) -> list[Any]:
    return [reasons] if has_values(reasons) else listed(reasons)


def law(name: str) -> Law:
    """A law of the kernel, as a reason."""
    if not isinstance(name, str) or name not in ALL_LAWS:
        close = get_close_matches(str(name), ALL_LAWS, n=1)
        raise InputError(f"there is no law {name!r}" + (f"; did you mean {close[0]}?" if close else ""))
    return Law(name)
