"""What a worker is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..kernel.claim import Claim
from ..kernel.terms import Term
from ..search.outcome import Move
from .hints import PackedHints

Status = Literal["proved", "refuted", "unknown"]


@dataclass(frozen=True)
class Task:
    claim: Claim
    hints: PackedHints
    timeout: float


@dataclass(frozen=True)
class Finding:
    status: Status
    explanation: tuple[Move, ...] = ()
    seconds: float = 0.0
    certificate: str | None = None
    rests_on: tuple[str, ...] = ()
    vacuous: bool = False
    point: Mapping[str, Term] = field(default_factory=dict)
    repair: Term | None = None


def failure(reason: str, seconds: float = 0.0) -> Finding:
    return Finding("unknown", (Move(reason),), seconds)
