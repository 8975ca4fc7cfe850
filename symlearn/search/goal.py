"""A goal in normal form, and the shape of a method."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ..kernel.terms import Term, call, variables
from ..kernel.theorem import Theorem
from .context import Context
from .forms.polynomials import Poly
from .stops import Stuck


@dataclass(frozen=True)
class Goal:
    """`poly sign 0`, where the sign is >, >= or ==. Subgoals may be searched to `depth`."""

    ctx: Context
    poly: Poly
    sign: str
    depth: int

    @property
    def formula(self) -> Term:
        return self.about(self.poly.term)

    @property
    def strict(self) -> bool:
        return self.sign == ">"

    @cached_property
    def variables(self) -> list[Term]:
        return variables(self.poly.term)

    def about(self, term: Term) -> Term:
        """The same relation, for another gap."""
        return call(self.sign, term, 0)

    def need(self, formula: Term) -> Theorem:
        return self.ctx.need(formula, self.depth)

    def say(self, theorem: Theorem, sentence: str, *terms: Term, then: Term | None = None) -> Theorem:
        """`then` is what is left to show. It is put in normal form."""
        try:
            left = then and self.ctx.reduce(then)
        except Stuck:
            return self.ctx.say(theorem, sentence, *terms, then=then)
        if then and left and left.poly.constant is not None:
            self.ctx.session.routine.add(then)
        return self.ctx.say(
            theorem, sentence, *terms, then=left.formula if left and left.poly.constant is None else None
        )


Attempt = Callable[[], Theorem]  # raises Stuck if it fails
Method = Callable[[Goal], Iterator[Attempt]]
