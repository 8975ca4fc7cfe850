"""A proof while it is written: its open blocks, and how a step is read, proved and added."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ...kernel.binding import nameless
from ...kernel.definedness import meaning
from ...kernel.errors import InputError, Rejected
from ...kernel.logic import assume, logic
from ...kernel.terms import Term, conjuncts
from ...kernel.theorem import Theorem
from ...search.outcome import Move
from ..place import Place, PlacedError, user_place
from ..statement import Formula, listed
from .closing import Closer, Help
from .comparing import Under
from .facts import Fact
from .reasons import reasons_listed
from .resolving import Resolver, is_reason
from .scope import Scope
from .solving import Unproved
from .stated import Stated
from .steps import Kind, Reason, Step
from .symbols import Vocabulary, names_in, sympy_symbols


class StepFailed(Exception):
    def __init__(self, place: Place, formula: Term | None, moves: tuple[Move, ...]) -> None:
        self.place, self.formula, self.moves = place, formula, moves


@dataclass(eq=False)
class Block:
    scope: Scope
    vocabulary: Vocabulary
    steps: list[Step]
    goal: tuple[Term, Term] | None  # as shown, and written out
    last: Fact | None = None
    endings: list[Callable[[Theorem], Theorem]] = field(default_factory=list)  # each removes one assumption
    witnesses: list[str] = field(default_factory=list)


def meant(written: Term) -> Term:
    return meaning(nameless(written))


class Draft:
    def __init__(self, stated: Stated, closer: Closer, resolver: Resolver) -> None:
        claim, self._closer, self._resolver = stated.claim, closer, resolver
        sorts: dict[str, str] = {}
        for formula in (claim.written_goal, *claim.written_given):
            claim.signature.check(formula, sorts)
        scope = Scope({x.data: sorts.get(x.data, "real") for x in claim.variables})
        for hypothesis in claim.hypotheses:
            scope.assume(hypothesis)
        root = Block(scope, stated.vocabulary, [], (stated.goal, claim.written_goal))
        self._blocks, self._numbers = [root], count(1)
        self._unentered: Place | None = None
        self.given: dict[str, Fact] = _Hypotheses()
        for name, place in stated.names.items():
            written = claim.written_given[place]
            theorem = logic(meant(written), list(map(assume, conjuncts(meant(written)))))
            self.given[name] = Fact(Reason("hypothesis", name)).state(stated.given[place], written, theorem, root)

    @property
    def _block(self) -> Block:
        if not self._blocks:
            raise InputError("this proof has ended")
        return self._blocks[-1]

    def _require_entered(self) -> None:
        if self._unentered:
            raise PlacedError(self._unentered, "this opens a block, so it belongs in a `with` statement")

    def _step(self, kind: Kind, **fields: Any) -> Step:
        self._require_entered()
        return Step(kind, user_place(), **fields)

    def _numbered(self, step: Step) -> Fact:
        step.number = next(self._numbers)
        return Fact(Reason("fact", str(step.number)))

    def _add(self, step: Step, fact: Fact) -> Fact:
        self._block.scope.learn(fact.theorem)
        self._block.steps.append(step)
        self._block.last = fact
        return fact

    def _goal(self, name: str) -> tuple[Term, Term]:
        if self._block.goal is None:
            raise InputError(f"{name} needs a goal, and this block has none; put it inside `with p.show(formula):`")
        return self._block.goal

    def _read(self, item: Formula, is_formula: bool = True, sort: str | None = "real") -> tuple[Term, Term]:
        block = self._block
        found = sort or block.scope.sorts.get(item.data) or "real"
        block.vocabulary = block.vocabulary.including(sympy_symbols([item]))
        return block.vocabulary.read(item, block.scope.sorts, is_formula, found)

    def _introduce(self, names: Any, scope: Scope) -> tuple[Term, ...]:
        introduced = []
        for name in names_in(names):
            if name in scope.sorts:
                raise InputError(f"{name} is already a variable here; choose another name")
            introduced.append(self._block.vocabulary.variable(name))
            scope.sorts[name] = ""
        return tuple(introduced)

    def _help(self, step: Step, by: Any, witness: Any = ()) -> Help:
        block, items = self._block, reasons_listed(by)
        path = tuple(binder for item in items if isinstance(item, Under) for binder in item.path)
        by = [item for item in items if not isinstance(item, Under)]
        try:
            rules, step.reasons, block.vocabulary = self._resolver.resolve(
                by, self.given, self._blocks, block.vocabulary, block.scope.sorts
            )
        except Unproved as failure:
            raise StepFailed(step.place, None, failure.moves) from None
        step.reasons += (Reason("under", ", ".join(path)),) * bool(path)
        witnesses = [block.vocabulary.read_value(item, block.scope.sorts)[1] for item in listed(witness)]
        return Help(rules, tuple(map(nameless, witnesses)), path=path)

    def _prove(self, step: Step, shown: Term, goal: Term, help: Help, scope: Scope | None = None) -> Theorem:
        closer = self._closer
        closer.moves, closer.solver.functions = [], self._block.vocabulary.functions | self._resolver.functions
        try:
            theorem = closer.prove(goal, scope or self._block.scope, help)
        except Unproved as failure:
            raise StepFailed(step.place, shown, failure.about(goal)) from None
        step.moves += tuple(closer.moves)
        return theorem

    def _establish(self, fact: Fact, step: Step, formula: Formula, by: Any, witness: Any) -> None:
        block = self._block
        if not is_reason(formula):
            help = self._help(step, by, witness)
            shown, written = self._read(formula)
            theorem = self._prove(step, shown, meant(written), help)
        else:
            first, *others = self._help(step, [formula, *reasons_listed(by)]).rules
            rule = first.by_name(block.scope.heads(block.vocabulary.functions))
            shown = written = rule.written
            self._closer.solver.functions = block.vocabulary.functions | self._resolver.functions
            try:
                theorem = self._closer.redeem(rule, block.scope, Help(tuple(others)))
            except Unproved as failure:
                raise StepFailed(step.place, shown, failure.moves) from None
        step.formula = shown
        fact.state(shown, written, theorem, block)

    @contextmanager
    def _inside(self, step: Step, scope: Scope, goal: tuple[Term, Term] | None) -> Iterator[Block]:
        self._blocks.append(Block(scope, self._block.vocabulary, step.steps, goal))
        try:
            yield self._block
        finally:
            self._blocks.pop()

    @contextmanager
    def _under(self, step: Step, condition: Formula, goal: tuple[Term, Term]) -> Iterator[Fact]:
        shown, written = self._read(condition)
        step.assumptions = (shown,)
        with self._inside(step, self._block.scope.inner(), goal) as block:
            theorem = block.scope.assume(meant(written))
            yield Fact(Reason("hypothesis", "the case")).state(shown, written, theorem, block)

    def _ended(self, theorem: Theorem) -> Theorem:
        for ending in reversed(self._block.endings):
            theorem = ending(theorem)
        return theorem

    def _finish(self, place: Place) -> Theorem:
        """The goal of the block, from its last fact above all."""
        self._require_entered()
        block = self._block
        shown, written = self._goal("the end of a block")
        goal, last = meant(written), block.last
        if last is not None and last.theorem.conclusion is goal:
            return self._ended(last.theorem)
        if block.steps and block.steps[-1].kind == "case":
            with suppress(Rejected):  # the cases may leave nothing out, by logic alone
                return self._ended(logic(goal, list(map(assume, block.scope.assumptions))))
        step = Step("conclude", place, shown)
        theorem = self._prove(step, shown, goal, Help(() if last is None else (last.rule(),)))
        block.steps.append(step)
        return self._ended(theorem)


class _Hypotheses(dict[str, Fact]):
    def __missing__(self, name: str) -> Fact:
        raise InputError(f"no hypothesis is named {name!r}; the names are {', '.join(self) or 'none'}")
