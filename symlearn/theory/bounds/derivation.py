"""A theorem `left <= right` with its conditions, and the steps that make new ones of it. The kernel checks each.

A step is checked at once, from the statements of the library's theorems. It runs again, on their proofs, only when
a certificate is asked for.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from ...kernel.binding import body_at, nameless, substitute
from ...kernel.claim import Claim
from ...kernel.definedness import meaning
from ...kernel.errors import InputError, Rejected
from ...kernel.parser import parse_term
from ...kernel.printer import show
from ...kernel.terms import BINDERS, RELATIONS, Term, all_of, call, conjuncts, make, subterms
from ...kernel.theorem import Theorem
from ...proof.language.inference import transitive
from ...proof.language.stated import Stated
from ...proof.language.symbols import Definition, symbols_in
from ...proof.proving import DEFAULT_TIMEOUT
from ...search.derived import opposite
from .closed import holds
from .ledger import Ledger, by_algebra, is_arithmetic
from .sources import Source, citing, is_stated, opened, stated
from .tables import plain
from .tails import Tail

_SIMPLE = 5  # nodes of a condition that may settle another, as n >= 9 settles n >= 1
Values = Mapping[Term, Term]
Build = Callable[[Ledger, bool], object]  # adds the conclusion to a ledger of the hypotheses, with or without replay


class ConditionFails(InputError):
    """A bound is asked for where one of its conditions is false."""


@dataclass(frozen=True)
class Condition:
    formula: Term
    original: Term  # as its theorem states it
    owner: str


@dataclass(frozen=True)
class Chain:
    left: Term
    links: tuple[tuple[Term, str], ...]  # each right side, and why

    def at(self, values: Values) -> Chain:
        return Chain(substitute(self.left, values), tuple((substitute(term, values), why) for term, why in self.links))

    def then(self, right: Term, why: str) -> Chain:
        return Chain(self.left, (*self.links, (right, why)))


@dataclass(frozen=True, eq=False)
class Derivation:
    chain: Chain
    conditions: tuple[Condition, ...]
    build: Build
    sources: tuple[Source, ...]
    functions: Mapping[str, str]
    facts: tuple[Term, ...] = ()  # further conclusions, such as FiniteVC(F)
    earlier: tuple[Chain, ...] = ()  # that settled a condition
    short: Mapping[Term, Term] = field(default_factory=dict)  # the abbreviations of long terms
    symbols: Mapping[str, object] = field(default_factory=dict)  # the user's own, in sympy
    tail: Tail | None = None  # if the bound holds only with high probability

    @staticmethod
    def of(source: Source, upto: int | None = None, special: bool = False) -> Derivation:
        """From a statement `a <= b <= ...`, beside which other facts may stand.

        `upto` counts the links to keep. `special` takes the bound on a that the statement has under an implication.
        """
        statement = stated(source)
        claim = statement.claim
        given = [*[call("Int", parse_term(name)) for name in claim.integers], *conjuncts(all_of(*claim.written_given))]
        parts = conjuncts(claim.written_goal)
        bounds = [part for part in parts if part.op == "<="]
        if not bounds:
            raise InputError(f"{source.id} does not state a bound, of the form a <= b")
        left = bounds[0].args[0]
        if special:
            case, consequence = next(part for part in parts if part.op == "implies").args
            given, bounds = [*given, case], conjuncts(consequence)
        following = {part.args[0]: part.args[1] for part in reversed(bounds) if part.op == "<="}
        terms = [left]
        while terms[-1] in following and len(terms) - 1 != upto:
            terms.append(following.pop(terms[-1]))

        def build(ledger: Ledger, replay: bool) -> None:
            ledger.use(opened(source, replay), guards=claim.hypotheses)
            ledger.detach()
            join(ledger, *terms)

        event = Tail.read(call("<=", left, terms[-1]))
        tail, (first, *rights) = (event[0], event[1:]) if event else (None, tuple(terms))
        return Derivation(
            Chain(first, tuple((right, source.id) for right in rights)),
            tuple(Condition(formula, formula, source.id) for formula in given),
            build,
            (source,),
            claim.functions,
            tuple(part for part in parts if part.op == "holds"),
            short=_abbreviations(statement, tail),
            tail=tail,
        )

    @property
    def left(self) -> Term:
        return self.chain.left

    @property
    def right(self) -> Term:
        return self.chain.links[-1][0]

    @property
    def given(self) -> list[Term]:
        return [condition.formula for condition in self.conditions]

    @property
    def goal(self) -> Term:
        relation = self.tail.statement(self.left, self.right) if self.tail else call("<=", self.left, self.right)
        return all_of(*self.facts, relation)

    @property
    def to_widen(self) -> list[Condition]:
        """Its conditions, and what it takes to put a larger right side."""
        needed = [self.tail.measurable(self.left)] if self.tail else []
        known = {nameless(formula) for formula in self.given}
        return [*self.conditions, *[Condition(f, f, "a tail") for f in needed if nameless(f) not in known]]

    def widen(self, ledger: Ledger, larger: Term) -> None:
        """The ledger knows this bound, and that its right side is at most the larger one."""
        if self.tail:
            self.tail.widen(ledger, self.left, self.right, larger)
        else:
            join(ledger, self.left, self.right, larger)

    @cached_property
    def hypotheses(self) -> list[Term]:
        return _meanings(self.given)

    @cached_property
    def theorem(self) -> Callable[[bool], Theorem]:
        @cache
        def checked(replay: bool) -> Theorem:
            ledger = Ledger(self.hypotheses, DEFAULT_TIMEOUT)
            self.build(ledger, replay)
            return ledger.need(meaning(nameless(self.goal)))

        return checked

    def enter(self, ledger: Ledger, replay: bool, values: Values | None = None) -> None:
        ledger.use(self.theorem(replay), {head: nameless(x) for head, x in (values or {}).items()}, self.hypotheses)
        if self.tail:  # the right side is defined at each sample, so it is defined
            ledger.specialise_all(self.tail.sample)

    def step(self, build: Build, conditions: Iterable[Condition], *others: Derivation, **changes: object) -> Derivation:
        """A new derivation, from this one and the others. It keeps the conditions that are not settled."""
        parts = (self, *others)
        merged: dict[str, object] = {
            "sources": tuple(dict.fromkeys(source for part in parts for source in part.sources)),
            "functions": {name: sorts for part in parts for name, sorts in part.functions.items()},
            "symbols": {name: symbol for part in parts for name, symbol in part.symbols.items()},
            "short": {long: short for part in parts for long, short in part.short.items()},
        }
        result = replace(self, build=build, conditions=_unsettled(conditions), **(merged | changes))  # type: ignore[arg-type]
        for formula in result.theorem(False).hypotheses - set(result.hypotheses):
            if not is_stated(formula, result.sources):
                raise Rejected("the derivation assumes {}, which is not among its conditions", formula)
        return result

    def at(self, values: Values, lemmas: Callable[[Ledger], object] = lambda _: None) -> Derivation:
        """An instance. `lemmas` may prove conditions that would be slow to evaluate."""
        if all(head is value for head, value in values.items()):
            return self

        def build(ledger: Ledger, replay: bool) -> None:
            lemmas(ledger)
            self.enter(ledger, replay, values)

        known = Ledger()
        lemmas(known)
        conditions = [replace(c, formula=substitute(c.formula, values)) for c in self.conditions]
        return self.step(
            build,
            [c for c in conditions if not known.knows(meaning(nameless(c.formula)))],
            chain=self.chain.at(values),
            tail=self.tail and self.tail.at(dict(values)),
            facts=tuple(substitute(fact, values) for fact in self.facts),
            earlier=tuple(chain.at(values) for chain in self.earlier),
            short={substitute(long, values): substitute(short, values) for long, short in self.short.items()},
        )

    def claim(self) -> Claim:
        """With the citations that its sources rest on, whose proofs are replayed to find them."""
        cited = [citing(source) for source in self.sources]
        cites = list(dict.fromkeys(cite for claim in cited for cite in claim.cites))
        used = symbols_in(self.goal, *self.given, *[formula for claim in cited for formula in claim.cited.values()])
        known = {name: sorts for claim in cited for name, sorts in claim.functions.items()} | dict(self.functions)
        whole = [formula for formula in self.given if formula.op == "Int" and formula.args[0].op == "var"]
        return Claim(
            show(_apart(self.goal, used)),
            [show(_apart(formula, used)) for formula in self.given if formula not in whole],
            [show(formula.args[0]) for formula in whole],
            {name: sorts for name, sorts in known.items() if name in used},
            cites,
        )

    @property
    def heads(self) -> dict[str, Term]:
        """Its variables, and one application of each declared symbol, by name."""
        parts = subterms(self.goal, *self.given)
        return {part.data: part for part in parts if part.op in ("var", "apply")}


def join(ledger: Ledger, first: Term, *rest: Term) -> None:
    """Add first <= the last, from the links between."""
    terms = [nameless(term) for term in (first, *rest)]
    theorem = ledger.need(call("<=", terms[0], terms[1]))
    for before, after in zip(terms[1:], terms[2:], strict=False):
        theorem = ledger.add(transitive(theorem, ledger.need(call("<=", before, after)), "<="))


def _abbreviations(statement: Stated, tail: Tail | None) -> dict[Term, Term]:
    """Those for arithmetic are written out, as they would hide the numbers that are put in."""
    vocabulary, terms = statement.vocabulary, [statement.goal, *statement.given]
    if tail and statement.goal.args[0].op == "Expect":
        left = body_at(statement.goal.args[0], tail.sample).args[0].args[0]
        terms += [left, tail.measurable(left)]
    definitions = [symbol for symbol in vocabulary.symbols.values() if isinstance(symbol, Definition)]
    arithmetic = {symbol.head: symbol.value for symbol in definitions if is_arithmetic(symbol.value)}
    shown = [term for term in subterms(*[substitute(term, arithmetic) for term in terms]) if not term.loose]
    names = {symbol.name for symbol in definitions}
    whole = [term for term in shown if term.data in names or (term.op in BINDERS and term.free & names)]
    return {vocabulary.expand(term): term for term in whole}


def _apart(term: Term, symbols: set[str]) -> Term:
    """One theorem may bind a name that another declares as a symbol."""
    name = f"{term.data}_0" if term.op in BINDERS and term.data in symbols else term.data
    return make(term.op, *[_apart(arg, symbols) for arg in term.args], data=name) if term.args else term


def _meanings(formulas: Iterable[Term]) -> list[Term]:
    return conjuncts(all_of(*[meaning(nameless(formula)) for formula in formulas]))


def _unsettled(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """Raise for a condition that fails, and drop each that is true, or plainly follows from the others."""
    kept = list({condition.formula: condition for condition in conditions}.values())
    for condition in list(kept):
        formula = condition.formula
        if not is_arithmetic(formula):
            continue
        others = Ledger(c.formula for c in kept if c is not condition and c.formula.free and c.formula.size <= _SIMPLE)
        if others.find(meaning(nameless(formula))) or (not formula.free and holds(formula)):
            kept.remove(condition)
        elif not formula.free or (formula.op in RELATIONS and by_algebra(opposite(formula))):
            original = condition.original
            needed = f"{original.args[0]} to be an integer" if original.op == "Int" else f"{original:brief}"
            raise ConditionFails(f"{condition.owner} needs {needed}, and {plain(formula):brief} is false")
    return tuple(kept)
