"""`Proof`, the object that a proof function writes to. Each call is checked at once, and fails at its own line."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import wraps
from itertools import count
from typing import Any, Concatenate, ParamSpec

from ...kernel.binding import body_at, nameless
from ...kernel.definedness import meaning
from ...kernel.errors import InputError, Rejected
from ...kernel.logic import assume, discharge, logic
from ...kernel.terms import FALSE, Term, all_of, call, conjuncts, make, var
from ...kernel.theorem import Theorem
from ...search.derived import opposite
from ...search.outcome import Move
from ..place import Place, PlacedError, user_place
from ..statement import Formula, listed
from .closing import Closer, Help
from .comparing import Under
from .facts import Fact
from .inference import Induction, for_all, generalised, joined, transitive, without_witness
from .reasons import reasons_listed
from .resolving import Resolver, is_reason
from .scope import Scope, part_of
from .solving import Unproved
from .stated import Stated
from .steps import Kind, Link, Reason, Step
from .symbols import Vocabulary, names_in, sympy_symbols

Arguments = ParamSpec("Arguments")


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


def _meant(written: Term) -> Term:
    return meaning(nameless(written))


def _opens_block(
    method: Callable[Concatenate[Proof, Arguments], Iterator[Fact]],
) -> Callable[Concatenate[Proof, Arguments], AbstractContextManager[Fact]]:
    """As `contextmanager`, but a block that is never entered is an error at the next step."""

    @wraps(method)
    def opener(proof: Proof, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> AbstractContextManager[Fact]:
        proof._require_entered()
        proof._unentered = user_place()

        def entered() -> Iterator[Fact]:
            proof._unentered = None
            yield from method(proof, *arguments, **named)

        return contextmanager(entered)()

    return opener


class Proof:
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
            theorem = logic(_meant(written), list(map(assume, conjuncts(_meant(written)))))
            self.given[name] = Fact(Reason("hypothesis", name)).state(stated.given[place], written, theorem, root)

    # Facts

    def have(self, formula: Formula, by: Any = (), *, witness: Any = (), note: str = "") -> Fact:
        """Prove a formula. In its place, a theorem with values gives its own conclusion."""
        step = self._step("have", note=note)
        fact = self._numbered(step)
        self._establish(fact, step, formula, by, witness)
        return self._add(step, fact)

    def chain(self, start: Formula) -> Chain:
        """Begin a chain, which `le`, `lt`, `eq`, `ge` and `gt` continue."""
        step = self._step("chain")
        step.start, written = self._read(start, is_formula=False)
        step.number = next(self._numbers)
        self._block.steps.append(step)
        return Chain(self, step, written)

    def conclude(self, by: Any = (), *, witness: Any = (), note: str = "") -> Fact:
        """Prove the goal of this block. Without this call, the end of the block does so."""
        step = self._step("conclude", note=note)
        shown, written = self._goal("conclude")
        help = self._help(step, by, witness)
        step.formula, theorem = shown, self._prove(step, shown, _meant(written), help)
        return self._add(step, Fact(Reason("fact", "the conclusion")).state(shown, written, theorem, self._block))

    def let(self, name: Formula, value: Formula, *, latex: str = "") -> None:
        """Abbreviate, up to the end of this block."""
        block = self._block
        definition = block.vocabulary.define(name, value, latex)
        if definition.name in block.scope.sorts:
            raise InputError(f"{definition.name} is already a variable here; choose another name")
        parameters = {parameter.data: "" for parameter in definition.head.args}
        sort = block.vocabulary.sort_of(definition.value)
        block.vocabulary.read(value, block.scope.sorts | parameters, definition.value.is_formula, sort)
        block.vocabulary = block.vocabulary.including([definition])
        head, shown = definition.head, definition.shown
        both_ways = make("and", make("implies", head, shown), make("implies", shown, head)) if head.is_formula else None
        block.steps.append(self._step("let", formula=both_ways or call("==", head, shown), definition=definition))

    def note(self, text: str) -> None:
        """A sentence for the reader. It proves nothing."""
        self._block.steps.append(self._step("note", note=str(text)))

    def obtain(self, names: Any, existence: Formula, by: Any = (), *, witness: Any = ()) -> Fact:
        """Name the witnesses of an Exists, up to the end of this block. The result is what they satisfy."""
        step, block = self._step("obtain"), self._block
        fact = self._numbered(step)
        self._establish(fact, step, existence, by, witness)
        shown, written, theorem = fact.shown, fact.written, fact.theorem
        step.variables = self._introduce(names, block.scope)
        for x in step.variables:
            if written.op != "Exists" or theorem.conclusion.op != "Exists":
                raise InputError(f"there is no witness for {x}, since this is not an Exists: {written:brief}")
            block.endings.append(lambda rest, known=theorem, x=x: without_witness(known, x, rest))  # type: ignore[misc]
            block.witnesses.append(x.data)
            shown, written = body_at(shown if shown.op == "Exists" else written, x), body_at(written, x)
            theorem = block.scope.assume(body_at(theorem.conclusion, x))
        step.formula = shown
        return self._add(step, fact.state(shown, written, theorem, block))

    def induct(self, n: Any, start: Formula = 0, *, varying: Any = ()) -> Fact:
        """Return the induction hypothesis: the goal at each smaller n >= start, for all values of `varying`."""
        step, block = self._step("induct"), self._block
        _, written = self._goal("induct")
        index, *others = [
            self._read(var(name), is_formula=False, sort=None)[1] for name in names_in([n, *listed(varying)])
        ]
        shown_start, first = self._read(start, is_formula=False)
        moving = {x.data for x in (index, *others)}
        if len(names_in(n)) != 1 or len(moving) <= len(others) or any(x.op != "var" for x in (index, *others)):
            raise InputError("induct takes one integer variable, and in `varying` other variables, each once")
        if first.free & moving:
            raise InputError(f"the start of an induction cannot depend on {', '.join(sorted(first.free & moving))}")
        first = nameless(first)
        needs = (call("Int", first), call("Int", index), call(">=", index, first))
        scopes = (block.scope.without(moving), block.scope, block.scope)
        bounds = [self._prove(step, need, need, Help(), scope) for need, scope in zip(needs, scopes, strict=True)]
        related = tuple(assumption for assumption in block.scope.assumptions if assumption.free & moving)
        induction = Induction(index, first, tuple(others), related, _meant(written))
        hypothesis = induction.below(index)
        block.scope.assumptions.append(hypothesis)  # it is used only by name
        block.endings.append(lambda rest: induction.conclude(rest, *bounds))
        step.formula, step.variables = call(">=", index, shown_start), tuple(others)
        block.steps.append(step)
        general = induction.below(index, written)
        return Fact(Reason("induction", "the induction hypothesis")).state(general, general, assume(hypothesis), block)

    # Blocks

    @_opens_block
    def show(self, formula: Formula) -> Iterator[Fact]:
        """A block with this formula as its goal."""
        step = self._step("show")
        fact, goal = self._numbered(step), self._read(formula)
        step.formula = goal[0]
        with self._inside(step, self._block.scope.inner(), goal):
            yield fact
            theorem = self._finish(step.place)
        self._add(step, fact.state(*goal, theorem, self._block))

    @_opens_block
    def fix(self, names: Any, *conditions: Formula, integers: Any = ()) -> Iterator[Fact]:
        """A block about arbitrary values that meet the conditions. Its last fact then holds for all of them."""
        step, scope = self._step("fix"), self._block.scope.inner()
        fact = self._numbered(step)
        step.variables = self._introduce(names, scope)
        with self._inside(step, scope, None) as block:
            read = [self._read(item) for item in (*[call("Int", var(x)) for x in names_in(integers)], *conditions)]
            step.assumptions = tuple(shown for shown, _ in read)
            shown_condition, condition = all_of(*step.assumptions), all_of(*[written for _, written in read])
            assumed = scope.assume(_meant(condition)).conclusion if read else None
            yield fact
            last = block.last
            if last is None:
                raise InputError("this block proves nothing; its last fact is what holds for all values")
            if stray := next((name for name in block.witnesses if name in last.written.free), None):
                raise InputError(
                    f"the last fact of this block speaks of the witness {stray}, which ends with the block"
                )
            theorem = generalised(step.variables, assumed, self._ended(last.theorem))
        local = set(block.vocabulary.symbols) - set(self._block.vocabulary.symbols)
        pairs = ((shown_condition, last.written if last.shown.free & local else last.shown), (condition, last.written))
        shown, written = [for_all(step.variables, make("implies", a, b) if read else b, True) for a, b in pairs]
        step.formula = shown
        self._add(step, fact.state(shown, written, theorem, self._block))

    def each(self, index: Any, low: Formula, high: Formula) -> AbstractContextManager[Fact]:
        """`fix` for an index of a sum: an integer from low to high."""
        if len(names := names_in(index)) != 1:
            raise InputError('each takes one index and its limits, as in each("i", 1, "n")')
        i, (a, b) = var(names[0]), [self._read(end, is_formula=False)[0] for end in (low, high)]
        return self.fix(i, call("<=", a, i), call("<=", i, b), integers=i)

    def assume(self, *conditions: Formula) -> AbstractContextManager[Fact]:
        """`fix` with no variable: the conditions then imply the block's last fact."""
        return self.fix((), *conditions)

    @_opens_block
    def case(self, condition: Formula) -> Iterator[Fact]:
        """A block that proves the goal where the condition holds. What follows it may assume that it does not."""
        step, outer = self._step("case"), self._block
        goal = self._goal("case")
        with self._under(step, condition, goal) as assumption:
            yield assumption
            settled = discharge(assumption.theorem.conclusion, self._finish(step.place))
        rest = outer.scope.assume(opposite(assumption.theorem.conclusion)).conclusion
        outer.endings.append(lambda theorem: logic(theorem.conclusion, [settled, discharge(rest, theorem)]))
        outer.steps.append(step)
        outer.last = None

    @_opens_block
    def suppose(self, condition: Formula) -> Iterator[Fact]:
        """A block that ends in a contradiction. The condition is then known to be false."""
        step = self._step("suppose")
        fact = self._numbered(step)
        with self._under(step, condition, (FALSE, FALSE)) as assumption:
            yield fact
            absurd = discharge(assumption.theorem.conclusion, self._finish(step.place))
        shown, written, scope = opposite(assumption.shown), opposite(assumption.written), self._block.scope
        denial = logic(opposite(assumption.theorem.conclusion), [absurd])
        if denial.conclusion is not _meant(written):  # it must also be defined
            scope.learn(denial)
            denial = self._prove(step, shown, _meant(written), Help())
        step.formula = shown
        self._add(step, fact.state(shown, written, denial, self._block))

    # What the calls share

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
            theorem = self._prove(step, shown, _meant(written), help)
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
            theorem = block.scope.assume(_meant(written))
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
        goal, last = _meant(written), block.last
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


class Chain(Fact):
    """Each link is proved by itself. As a fact, the chain relates its first term to its last."""

    def __init__(self, proof: Proof, step: Step, start: Term) -> None:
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
        link = part_of(nameless(written), whole := proof._prove(line, shown, _meant(written), help))
        self._step.links.append(Link(op, end[0], line.reasons, str(note), line.place, line.moves))
        self._so_far, self._end = link if before is None else transitive(before, link, relation), end
        shown, written = (call(relation, *sides) for sides in zip(self._first, end, strict=True))
        conditions = [block.scope.known[part] for part in conjuncts(_meant(written))[:-1]]
        theorem = whole if before is None else logic(_meant(written), [self._so_far, *conditions])
        if before is not None and block.scope.known.get(before.conclusion) is self._learnt:
            del block.scope.known[before.conclusion]  # later steps need only the whole chain
        self._learnt = None if self._so_far.conclusion in block.scope.known else self._so_far
        block.scope.known.setdefault(self._so_far.conclusion, self._so_far)
        self._step.formula, block.last = shown, self.state(shown, written, theorem, block)
        return self
