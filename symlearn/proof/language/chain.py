"""A chain of relations, such as a <= b == c < d."""

from __future__ import annotations

from typing import Any

from ...kernel.binding import nameless
from ...kernel.errors import InputError
from ...kernel.logic import logic
from ...kernel.terms import Term, call, conjuncts
from ...kernel.theorem import Theorem
from ..statement import Formula
from .draft import Draft, meant
from .facts import Fact
from .inference import joined, transitive
from .scope import part_of
from .steps import Link, Reason, Step


class Chain(Fact):
    """Each link is proved by itself. As a fact, the chain relates its first term to its last."""

    def __init__(self, proof: Draft, step: Step, start: Term) -> None:
        super().__init__(Reason("fact", str(step.number)))
        self._proof, self._step, self._home = proof, step, proof._block
        self._first = self._end = (step.start or start, start)
        self._so_far: Theorem | None = None
        self._learnt: Theorem | None = None

    def le(self, right: Formula, by: Any = (), *, note: str = "") -> Chain:
        return self._link("<=", right, by, note)

    def lt(self, right: Formula, by: Any = (), *, note: str = "") -> Chain:
        return self._link("<", right, by, note)

    def eq(self, right: Formula, by: Any = (), *, note: str = "") -> Chain:
        return self._link("==", right, by, note)

    def ge(self, right: Formula, by: Any = (), *, note: str = "") -> Chain:
        return self._link(">=", right, by, note)

    def gt(self, right: Formula, by: Any = (), *, note: str = "") -> Chain:
        return self._link(">", right, by, note)

    def _link(self, op: str, right: Formula, by: Any, note: str) -> Chain:
        proof, before, block = self._proof, self._so_far, self._home
        if proof._block is not block:
            raise InputError("a chain is continued in the block that began it")
        relation = op if before is None else joined(before.conclusion.op, op)
        if relation is None:
            raise InputError(f"this chain cannot go on with {op}, since it points the other way so far")
        line = proof._step("have")
        help, end = proof._help(line, by), proof._read(right, is_formula=False)
        shown, written = (call(op, *sides) for sides in zip(self._end, end, strict=True))
        link = part_of(nameless(written), whole := proof._prove(line, shown, meant(written), help))
        self._step.links.append(Link(op, end[0], line.reasons, str(note), line.place, line.moves))
        self._so_far, self._end = link if before is None else transitive(before, link, relation), end
        shown, written = (call(relation, *sides) for sides in zip(self._first, end, strict=True))
        conditions = [block.scope.known[part] for part in conjuncts(meant(written))[:-1]]
        theorem = whole if before is None else logic(meant(written), [self._so_far, *conditions])
        if before is not None and block.scope.known.get(before.conclusion) is self._learnt:
            del block.scope.known[before.conclusion]  # later steps need only the whole chain
        self._learnt = None if self._so_far.conclusion in block.scope.known else self._so_far
        block.scope.known.setdefault(self._so_far.conclusion, self._so_far)
        self._step.formula, block.last = shown, self.state(shown, written, theorem, block)
        return self
