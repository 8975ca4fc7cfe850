"""Turn one display into its steps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ...kernel.errors import Rejected
from ...kernel.terms import Term, all_of, call, conjuncts, make
from ..latex import latex
from . import vocabulary as v
from .context import Context
from .directives import Scope
from .families import for_each_index
from .formula import Parser
from .layout import Chain, chains
from .lexer import Refused, Token, lex
from .names import is_one_name
from .nodes import Node, Nodes, quoted, spelling, split
from .relations import condition, relation
from .remarks import is_bound, is_existential, is_names
from .scanner import Directive, Display
from .shapes import commuted, is_linear, shaped_names
from .skipping import reason_to_skip
from .step import Step
from .symbols import DependsOnIndex, no_number
from .tree import tree
from .unknowns import mentions


@dataclass
class Marks:
    """What the directives say of one display alone."""

    at: Token | None = None  # the first of them
    given: list[Nodes] = field(default_factory=list)
    using: list[tuple[str, Token]] = field(default_factory=list)
    by: list[Directive] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    shaped: set[str] = field(default_factory=set)


def steps_of(display: Display, before: Display | None, scope: Scope, marks: Marks) -> list[Step]:
    """If the display as a whole cannot be read, one step that says why."""
    try:
        found = _chains_of(display)
        if before and found[0].nodes[0].text in v.RELATIONS:  # it goes on from the display above
            with suppress(Refused):
                found[0].nodes[:0] = split(_chains_of(before)[-1].nodes, *v.RELATIONS)[-1]
        reader = _Reader(found, scope, marks)
        steps = reader.steps()
        reader.context.gathering = False
        return reader.steps() if reader.context.must_reread else steps
    except Refused as problem:
        return [Step(problem.at.place, "", problem=str(problem))]


def _chains_of(display: Display) -> list[Chain]:
    if display.problem:
        raise display.problem
    found = chains(tree(display.tokens), is_one_formula=display.environment in ("multline", "dmath"))
    if not found:
        raise Refused(display.at, "this display holds no relation, such as < or =")
    return found


class _Reader:
    def __init__(self, found: list[Chain], scope: Scope, marks: Marks) -> None:
        self.chains, self.scope, self.marks = found, scope, marks
        self.context: Context = scope.context(guessing=marks.at is None)
        written = [nodes for chain in found for nodes in (chain.nodes, *chain.conditions)]
        self.shaped = {*scope.shaped, *marks.shaped, *[x for nodes in written for x in shaped_names(nodes)]}

    def attempt(self, read: Callable[[Parser, Nodes, Node], Term], nodes: Nodes, of: Node) -> Term:
        self.context.unfolded = 0
        try:
            return read(Parser([], self.context), nodes, of)
        except (Rejected, RecursionError):
            raise Refused(of.at, "the formula is too large, or nested too deeply") from None

    def hypotheses(self, formulas: Sequence[Nodes]) -> tuple[Term, ...]:
        found = []
        for nodes in formulas:
            try:
                found += conjuncts(self.attempt(condition, nodes, nodes[0]))
            except Refused:
                if not self.context.puts_off():
                    raise
        return tuple(found)

    def steps(self) -> list[Step]:
        self.context.symbols, self.context.likely = {}, []
        steps = []
        problem: Refused | None = None
        given: tuple[Term, ...] = ()
        assumed = given
        try:
            given = self.hypotheses(self.marks.given)
            assumed = self.hypotheses([*self.scope.assumptions, *self.scope.equations.values()])
        except Refused as error:
            problem = error
        likely = tuple(self.context.likely)
        for chain in self.chains:
            common = self.common(chain, Step(chain.nodes[0].at.place, "", given=given, assumed=assumed, likely=likely))
            for left, sign, right in chain.links():
                step = replace(common, place=sign.at.place, written=spelling([*left, sign, *right]), assumed=assumed)
                try:
                    self.context.has_families, self.context.likely = False, []
                    self.read(step, left, sign, right)
                    self.check_shapes(step, sign)
                    step.likely += () if sign.text == r"\in" else tuple(self.context.likely)
                    if self.context.has_families and sign.text in v.ORDER:
                        step.termwise = partial(self.termwise, step, chain, [*left, sign, *right])
                    if problem and not step.skipped:
                        raise problem
                except Refused as error:
                    step.goal, step.problem = None, _placed(error, sign.at)
                    with suppress(Refused):  # the right side may still give its clues
                        self.attempt(Parser.read, right, sign)
                if sign.text in (v.DEFINES, "=:") and (equation := self.definition(left, sign, right)):
                    assumed += (equation,)
                steps.append(step)
        return steps

    def termwise(self, step: Step, chain: Chain, nodes: Nodes) -> Step | None:
        """A hypothesis that cannot be read this way is left out, as this reading only ever proves."""
        context = replace(self.context, reads_families=True, symbols={}, families=set(), ranges={}, unfolded=0)
        try:
            for _ in range(2):  # the first finds the families
                goal = condition(Parser([], context), nodes, nodes[0])
        except (Refused, Rejected, RecursionError):
            return None
        ranges = {index: set(limits) for index, limits in context.ranges.items() if index.data not in goal.free}
        letters = {spelling(tree(lex(latex(index)))): index for index in ranges}
        stated = []
        beside = [] if step.doubts else chain.conditions  # what could not be read may say at which indices they hold
        for fact in (*self.marks.given, *beside, *self.scope.assumptions, *self.scope.equations.values()):
            bound = {letter: index for letter, index in letters.items() if mentions(fact, {letter})}
            with suppress(Refused, Rejected, RecursionError, DependsOnIndex):
                stated += conjuncts(condition(Parser([], context, bound), fact, fact[0]))
        whole = [call("Int", end) for limits in ranges.values() for ends in limits for end in ends if end.free]
        assumed = (*for_each_index(stated, ranges), *sorted(whole, key=str))
        return Step(step.place, step.written, goal=goal, assumed=assumed, symbols=context.symbols)

    def common(self, chain: Chain, step: Step) -> Step:
        """What the steps of a chain share: the conditions that are written beside it."""
        doubts = [*self.scope.doubts, *self.marks.doubts, *[f"the condition '{words}'" for words in chain.doubts]]
        notes = [f"The remark {quoted(remark)} is neither checked nor assumed." for remark in chain.remarks]
        if chain.nodes[0].text in v.ARROWS:
            doubts.append(f"what stands before {chain.nodes[0].text}")
        doubts += [f"the limit {quoted(x)}" for x in chain.remarks if any(node.text == r"\to" for node in x)]
        self.context.likely = []
        given = step.given
        is_for_some = any(map(is_existential, chain.doubts))  # a proof for each value would not show that one exists
        for nodes in chain.conditions:
            if is_names(nodes) or is_for_some:
                continue
            try:
                given += self.hypotheses([nodes])
                notes.append(f"The condition {quoted(nodes)} beside the formula is taken as a hypothesis.")
            except Refused:
                doubts.append(f"the condition {quoted(nodes)}")
        likely = (*step.likely, *self.context.likely, *self.nearby(chain))
        symbols = self.context.symbols
        return replace(step, given=given, symbols=symbols, notes=tuple(notes), doubts=tuple(doubts), likely=likely)

    def nearby(self, chain: Chain) -> list[Term]:
        """The bounds in its remarks, and, if it has no conditions, those of the other chains of its display."""
        others = [] if chain.conditions else [nodes for other in self.chains for nodes in other.conditions]
        found = []
        for nodes in (*filter(is_bound, chain.remarks), *others):
            with suppress(Refused):
                found += conjuncts(self.attempt(condition, nodes, nodes[0]))
        return found

    def check_shapes(self, step: Step, sign: Node) -> None:
        if step.goal is not None:
            shaped = sorted(x for x in step.goal.free if step.symbols[x].spelling in self.shaped - self.scope.opaque)
            if not is_linear(step.goal, shaped):
                raise no_number(sign.at, step.symbols[shaped[0]].spelling)
            step.notes += tuple(commuted(step.goal, step.symbols))

    def definition(self, left: Nodes, sign: Node, right: Nodes) -> Term | None:
        """The later steps of a display may use a name that := defines."""
        name, value = (left, right) if sign.text == v.DEFINES else (right, left)
        if is_one_name(name):
            with suppress(Refused):
                variable, term = (self.attempt(Parser.read, side, sign) for side in (name, value))
                if variable.op == "var" and variable.data not in term.free:
                    return call("==", variable, term)
        return None

    def read(self, step: Step, left: Nodes, sign: Node, right: Nodes) -> None:
        step.skipped = reason_to_skip(left, sign, right, self.scope, is_marked=self.marks.at is not None)
        if step.skipped:
            return
        if sign.text not in v.ARROWS:
            step.goal = self.attempt(lambda parser, side, of: relation(parser, side, of, right), left, sign)
            return
        first, second = (self.attempt(condition, side, sign) for side in (left, right))
        if sign.text == r"\iff":
            step.goal = all_of(make("implies", first, second), make("implies", second, first))
        else:
            premise, step.goal = (first, second) if sign.text == r"\implies" else (second, first)
            step.given += tuple(conjuncts(premise))


def _placed(problem: Refused, sign: Token) -> str:
    """The reason, with its own line if the step's sign stands on another."""
    if problem.at.place == sign.place or not problem.at.line:
        return str(problem)
    where = "line " if problem.at.file == sign.file else f"{Path(problem.at.file).name}:"
    return f"at {where}{problem.at.line}, {problem}"
