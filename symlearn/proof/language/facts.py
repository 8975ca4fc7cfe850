"""A formula that a proof has established."""

from __future__ import annotations

from typing import Self

from ...kernel.errors import InputError
from ...kernel.terms import Term
from ...kernel.theorem import Theorem
from .reasons import Usable
from .rules import Rule, rule_of
from .steps import Reason


class Fact(Usable):
    shown: Term  # with its abbreviations
    written: Term
    theorem: Theorem  # of its meaning

    def __init__(self, reason: Reason) -> None:
        self.reason = reason
        self.block: object = None  # the one in which it holds, once it is proved

    def state(self, shown: Term, written: Term, theorem: Theorem, block: object) -> Self:
        self.shown, self.written, self.theorem, self.block = shown, written, theorem, block
        return self

    def rule(self) -> Rule:
        name = f"fact ({self.reason.name})" if self.reason.name.isdigit() else self.reason.name
        if self.block is None:
            raise InputError(f"{name} is not proved yet: its block has not ended, or its chain has no link")
        return rule_of(name, self.theorem, self.written)

    def __repr__(self) -> str:
        return f"<fact: {'not proved yet' if self.block is None else self.shown}>"
