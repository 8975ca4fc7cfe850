"""`Proof`, the object that a proof function writes to. Each call is checked at once, and fails at its own line."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from ...kernel.binding import body_at, nameless
from ...kernel.errors import InputError
from ...kernel.logic import assume, discharge, logic
from ...kernel.terms import FALSE, all_of, call, make, var
from ...search.derived import opposite
from ..place import user_place
from ..statement import Formula, listed
from .chain import Chain
from .closing import Help
from .draft import Draft, meant
from .facts import Fact
from .inference import Induction, for_all, generalised, without_witness
from .steps import Reason
from .symbols import names_in

Arguments = ParamSpec("Arguments")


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


class Proof(Draft):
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
        step.formula, theorem = shown, self._prove(step, shown, meant(written), help)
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
        induction = Induction(index, first, tuple(others), related, meant(written))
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
            assumed = scope.assume(meant(condition)).conclusion if read else None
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
        if denial.conclusion is not meant(written):  # it must also be defined
            scope.learn(denial)
            denial = self._prove(step, shown, meant(written), Help())
        step.formula = shown
        self._add(step, fact.state(shown, written, denial, self._block))
