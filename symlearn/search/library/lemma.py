"""A lemma: a claim, a script where search alone does not prove it, and its stored certificate."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ...kernel.binding import nameless
from ...kernel.certificate import replay
from ...kernel.claim import Claim
from ...kernel.logic import instantiate, logic
from ...kernel.terms import Term
from ...kernel.theorem import Theorem
from ..derived import using

if TYPE_CHECKING:
    from ..context import Context

FOLDER = Path(__file__).parent / "certificates"


@dataclass(frozen=True, eq=False)
class Lemma:
    name: str
    goal: str
    given: Sequence[str] = ()
    integers: Sequence[str] = ()
    script: Callable[[Context, Claim], Theorem] | None = None  # proves the conclusion, where search alone does not
    functions: Mapping[str, str] | None = None

    @cached_property
    def claim(self) -> Claim:
        return Claim(self.goal, self.given, self.integers, self.functions)

    @cached_property
    def relation(self) -> Term:
        return nameless(self.claim.written_goal)

    @property
    def guards(self) -> tuple[Term, ...]:
        return self.claim.hypotheses

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.name}.json"

    @cached_property
    def theorem(self) -> Theorem:
        """guards |- relation. The kernel replays the stored proof, so a damaged file cannot give a wrong lemma."""
        return logic(self.relation, [replay(self.path.read_text(encoding="utf-8")).theorem])

    def apply(self, ctx: Context, values: Mapping[Term, Term], depth: int) -> Theorem:
        """An instance, with its hypotheses proved in the context. Raises Stuck."""
        instance = instantiate(self.theorem, list(values.items()))
        guards = sorted(instance.hypotheses, key=lambda guard: (guard.size, guard.key))
        proofs = [quick() if (quick := ctx.holds(guard)) else ctx.need(guard, max(depth, 1)) for guard in guards]
        ctx.session.asides.update(proofs)
        return using(instance, proofs)
