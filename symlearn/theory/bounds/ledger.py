"""Build a proof forwards, from instances of theorems. Side conditions go to intervals first, and to search last."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from ...kernel.algebra import polynomial
from ...kernel.arithmetic import combine, integer
from ...kernel.binding import bind, body_at, substitute
from ...kernel.claim import Claim
from ...kernel.errors import Rejected
from ...kernel.logic import assume, cut, discharge, generalise, instantiate, logic, specialise
from ...kernel.printer import show
from ...kernel.rationals import literal
from ...kernel.terms import ONE, ZERO, Term, all_of, call, conjuncts, make, subterms, var
from ...kernel.theorem import Theorem
from ...search.derived import law, times
from .closed import by_evaluation, by_intervals
from .lemmas import Unsolved, decided, theorem_of

_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_ABOUT_OBJECTS = ("apply", "holds", "Expect", "Sup", "Inf", "Member", "Measurable", "Integrable", "At", "Exists")
_PLAIN = frozenset(("add", "mul", "neg", "num", "var", *_FLIPPED, "==", "!="))


class Missing(Unsolved):
    def __init__(self, formula: Term) -> None:
        super().__init__(f"{formula:brief} was not shown")


def is_arithmetic(term: Term) -> bool:
    """Whether it speaks of numbers alone, and of no class, network or law."""
    return not any(part.op in _ABOUT_OBJECTS for part in subterms(term))


class Ledger:
    """What is proved so far, by conclusion. With a time limit, it may ask search for what it lacks."""

    def __init__(self, hypotheses: Iterable[Term] = (), timeout: float | None = None) -> None:
        self._known: dict[Term, Theorem] = {}
        self._indices: frozenset[str] = frozenset()
        self.hypotheses, self._timeout = tuple(hypotheses), timeout
        for hypothesis in self.hypotheses:
            self.add(assume(hypothesis))

    def add(self, theorem: Theorem) -> Theorem:
        for part in (theorem.conclusion, *conjuncts(theorem.conclusion)):
            self._known.setdefault(part, theorem)
        return theorem

    def use(
        self, theorem: Theorem, values: Mapping[Term, Term] | None = None, guards: Iterable[Term] | None = None
    ) -> Theorem:
        """Add an instance of the theorem, with its guards proved. By default, each hypothesis is one."""
        instance = instantiate(theorem, list(values.items())) if values else theorem
        wanted = instance.hypotheses if guards is None else {substitute(guard, values or {}) for guard in guards}
        ordered = sorted(wanted & instance.hypotheses, key=lambda guard: (guard.size, guard.key))
        return self.add(cut(instance, [self.need(guard) for guard in ordered]))

    def knows(self, formula: Term) -> bool:
        return all(part in self._known for part in conjuncts(formula))

    def need(self, formula: Term) -> Theorem:
        if theorem := self.find(formula):
            return theorem
        parts = [self.find(part) or logic(part, [self.use(self.searched(part))]) for part in conjuncts(formula)]
        return logic(formula, parts)

    def searched(self, formula: Term, *facts: Term) -> Theorem:
        """The facts, and the hypotheses that speak of numbers alone |- the formula."""
        if self._timeout is None or not is_arithmetic(formula):
            raise Missing(formula)
        given = [*filter(is_arithmetic, self.hypotheses), *conjuncts(all_of(*facts))]
        return theorem_of(decided(Claim(show(formula), list(map(show, given))), self._timeout))

    def find(self, formula: Term) -> Theorem | None:
        theorem = self._known.get(formula) or self._derived(formula)
        if theorem is not None:
            if theorem.conclusion is not formula:
                theorem = logic(formula, [theorem])
            self._known[formula] = theorem
        return theorem

    def _derived(self, formula: Term) -> Theorem | None:
        op, args = formula.op, formula.args
        if formula.free and formula.free <= self._indices:
            return assume(formula)
        if op == "ForAll":  # before evaluation, as its range may be long
            return self._termwise(formula)
        if not formula.free and op != "and" and (evaluated := by_evaluation(formula)):
            return evaluated
        if op == "and":
            parts = [theorem for part in args if (theorem := self.find(part))]
            return logic(formula, parts) if len(parts) == len(args) else None
        if op in ("or", "implies"):
            cases = args if op == "or" else (args[1], make("not", args[0]))
            return next(filter(None, map(self.find, cases)), None)
        if op == "Int":
            return self._whole(args[0])
        if op in _FLIPPED or op in ("==", "!="):
            return self._respelt(formula) or by_algebra(formula) or self._on_rays(formula)
        return None

    def _respelt(self, relation: Term) -> Theorem | None:
        """a >= b from b <= a or a > b, and a != 0 from a > 0."""
        op, args = relation.op, relation.args
        stronger = [make(_FLIPPED[op], *reversed(args))] if op in _FLIPPED else []
        if op in ("<=", ">="):
            stronger += [make(op[0], *args), make(_FLIPPED[op[0]], *reversed(args))]
        if op == "!=" and args[1] is ZERO:
            stronger.append(call(">", *args))
        fact = next((fact for fact in stronger if fact in self._known), None)
        return None if fact is None or args[0] is args[1] else _by_shape(relation, self.need(fact))

    def _on_rays(self, relation: Term) -> Theorem | None:
        """By intervals, from hypotheses such as n >= 1."""
        lows: dict[Term, Term] = {}
        for fact in self.hypotheses:
            if fact.op in _FLIPPED:
                x, low = fact.args if fact.op[0] == ">" else fact.args[::-1]
                value = literal(low)
                if x.op == "var" and x.data in relation.free and value is not None:
                    lows[x] = low if x not in lows or value > (literal(lows[x]) or 0) else lows[x]
        theorem = by_intervals(relation, lows) if lows else None
        guards = [] if theorem is None else [self._known.get(h) or self._respelt(h) for h in theorem.hypotheses]
        if theorem is None or None in guards:
            return None
        return cut(theorem, [self.need(guard) for guard in sorted(theorem.hypotheses, key=lambda guard: guard.key)])

    def _whole(self, term: Term) -> Theorem | None:
        if term.op == "floor":
            return law("floor_integer", a=term.args[0])
        if term.op not in ("add", "mul", "neg"):
            return None
        parts = [theorem for arg in term.args if (theorem := self.find(call("Int", arg)))]
        return integer(term, parts) if len(parts) == len(term.args) else None

    def detach(self) -> None:
        """Add B for each known A -> B whose A is known."""
        for rule in [formula for formula in self._known if formula.op == "implies"]:
            if self.knows(rule.args[0]) and not self.knows(rule.args[1]):
                self.add(logic(rule.args[1], [self.need(rule), self.need(rule.args[0])]))

    def specialise_all(self, value: Term) -> None:
        for formula in [formula for formula in self._known if formula.op == "ForAll"]:
            self.add(specialise(self.need(formula), value))

    def _termwise(self, formula: Term) -> Theorem | None:
        """ForAll(i, P), from what is known for all values. Putting in a number changes conditions of definedness."""
        index = var(f"#{len(self._indices)}")
        body = body_at(formula, index)
        with self.under(index):
            self.specialise_all(index)
            if body.op == "implies":
                self.add(assume(body.args[0]))
            self.detach()
            shown = self.find(body.args[1] if body.op == "implies" else body)
        if shown is None:
            return None
        with suppress(Missing, Rejected):
            return self.for_each(body.args[0], index, shown) if body.op == "implies" else generalise(index, shown)
        return None

    @contextmanager
    def under(self, index: Term) -> Iterator[None]:
        """Inside a sum or product. What speaks of the index alone is assumed, until `for_each` evaluates it."""
        known, indices = self._known, self._indices
        self._known, self._indices = dict(known), indices | index.free
        try:
            yield
        finally:
            self._known, self._indices = known, indices

    def for_each(self, within: Term, index: Term, theorem: Theorem) -> Theorem:
        """From a theorem that was proved `under` the index, that it holds throughout the range."""
        pending = [h for h in theorem.hypotheses if index.data in h.free and h is not within]
        if pending:
            together = all_of(*sorted(pending, key=lambda h: (h.size, h.key)))
            everywhere = bind("ForAll", index, make("implies", within, together))
            checked = None if everywhere.free else by_evaluation(everywhere)
            if everywhere.free and everywhere.free <= self._indices:
                checked = assume(everywhere)
            if checked is None:
                raise Missing(everywhere)
            here = logic(together, [specialise(checked, index), assume(within)])
            theorem = cut(theorem, [logic(part, [here]) for part in sorted(pending, key=lambda h: h.key)])
        return self.add(generalise(index, discharge(within, theorem)))


def _by_shape(relation: Term, fact: Theorem) -> Theorem:
    """A relation with the same gap as the fact, shown for variables so that no large power is ever expanded."""
    sides = dict(zip(fact.conclusion.args, (var("a"), var("b")), strict=True))
    if relation.op == "!=":
        del sides[ZERO]
    general, wanted = (make(f.op, *[sides.get(side, side) for side in f.args]) for f in (fact.conclusion, relation))
    step = combine(wanted, [(ONE, ONE, [(assume(general), 1)])], [])
    return cut(instantiate(step, [(name, side) for side, name in sides.items()]), [fact])


def by_algebra(relation: Term) -> Theorem | None:
    """For a plain relation whose sides differ by a number, as in n + 1 >= n."""
    if any(part.op not in _PLAIN for part in subterms(relation)) or relation.size > 50:
        return None
    _, difference = polynomial(relation.args[0] - relation.args[1])
    if not difference.is_constant():
        return None
    weights = [times(weight=abs(value)) for value in difference.coeffs()]
    try:
        return combine(relation, weights, [])
    except Rejected:
        return None
