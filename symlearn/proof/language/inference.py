"""The forms of argument, derived from the kernel's rules: chains, cases, witnesses and induction."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...kernel.arithmetic import combine, integer
from ...kernel.binding import bind, body_at, substitute
from ...kernel.logic import assume, cut, discharge, generalise, induct, instantiate, logic, specialise
from ...kernel.terms import Term, all_of, call, make, var
from ...kernel.theorem import Theorem
from ...search.derived import adding, law, times


def joined(first: str, second: str) -> str | None:
    """The relation of a chain of two, unless they point in opposite directions."""
    orders = {first, second} - {"=="}
    if len({order[0] for order in orders}) > 1:
        return None
    return min(orders, key=len, default="==")


def transitive(first: Theorem, second: Theorem, relation: str) -> Theorem:
    """From a ~ b and b ~ c. It is proved for variables, so that the sides are never expanded."""
    a, b, c = var("a"), var("b"), var("c")
    links = [call(first.conclusion.op, a, b), call(second.conclusion.op, b, c)]
    summands = [times(assume(link), weight=-1 if link.op == "==" and relation[0] == "<" else 1) for link in links]
    values = [*zip((a, b), first.conclusion.args, strict=True), (c, second.conclusion.args[1])]
    return cut(instantiate(combine(call(relation, a, c), summands, []), values), [first, second])


def for_all(names: Sequence[Term], formula: Term, display: bool = False) -> Term:
    for x in reversed(names):
        formula = bind("ForAll", x, formula, display=x.data if display else None)
    return formula


def generalised(names: Sequence[Term], condition: Term | None, theorem: Theorem) -> Theorem:
    theorem = theorem if condition is None else discharge(condition, theorem)
    for x in reversed(names):
        theorem = generalise(x, theorem)
    return theorem


def witnessed(existence: Term, witness: Term, instance: Theorem) -> Theorem:
    """From P(w), conclude Exists(x, P(x))."""
    never = make("ForAll", make("not", existence.args[0]))
    return logic(existence, [discharge(never, specialise(assume(never), witness)), instance])


def without_witness(existence: Theorem, witness: Term, theorem: Theorem) -> Theorem:
    """From Exists(x, P(x)) and P(w) |- G, conclude G, where nothing else speaks of w."""
    body, denial = body_at(existence.conclusion, witness), make("not", theorem.conclusion)
    never = generalise(witness, logic(make("not", body), [discharge(body, theorem), assume(denial)]))
    return logic(theorem.conclusion, [discharge(denial, never), existence])


@dataclass(frozen=True)
class Induction:
    """Strong induction on n. `below(k)` says that the goal holds for each n < k, and all values of `varying`."""

    n: Term
    start: Term
    varying: tuple[Term, ...]
    assumptions: tuple[Term, ...]  # those that speak of n or of what varies
    goal: Term

    def _condition(self, k: Term) -> Term:
        n, limit = self.n, var("#limit")
        return substitute(
            all_of(call("Int", n), call(">=", n, self.start), call("<", n, limit), *self.assumptions), {limit: k}
        )

    def below(self, k: Term, shown: Term | None = None) -> Term:
        limit = var("#limit")
        body = make("implies", self._condition(limit), shown or self.goal)
        return substitute(for_all((self.n, *self.varying), body, display=shown is not None), {limit: k})

    def _applied(self, general: Theorem, values: Sequence[Term], premises: Sequence[Theorem]) -> Theorem:
        for value in values:
            general = specialise(general, value)
        return logic(general.conclusion.args[1], [general, *premises])

    def conclude(self, step: Theorem, whole_start: Theorem, whole_n: Theorem, in_range: Theorem) -> Theorem:
        """From the goal under the hypothesis `below(n)`, the goal without it."""
        n, k, names = self.n, var("#k"), (self.n, *self.varying)
        empty = self._condition(self.start)
        base = generalised(names, empty, logic(self.goal, [assume(empty)]))

        # For j < n < k + 1 we have j < k, so below(k) gives below(n), and the step gives the goal at n.
        outer = assume(self._condition(k + 1))
        copies = [var(f"#copy{number}") for number in range(len(names))]
        j, limit = copies[0], var("#limit")
        inner = assume(substitute(self._condition(limit), {**dict(zip(names, copies, strict=True)), limit: n}))
        whole = integer(n - j, [logic(call("Int", n), [outer]), logic(call("Int", j), [inner])])
        apart = law("integer_gap", whole, adding(call(">", n - j, 0), logic(call("<", j, n), [inner])), a=n - j)
        earlier = adding(call("<", j, k), apart, logic(call("<", n, k + 1), [outer]))
        hypothesis = generalised(
            copies, inner.conclusion, self._applied(assume(self.below(k)), copies, [inner, earlier])
        )
        at_n = cut(step, [hypothesis, *[logic(assumption, [outer]) for assumption in self.assumptions]])
        every = induct(self.below(k), k, self.start, base, generalised(names, outer.conclusion, at_n))

        past = combine(call(">=", n + 1, self.start), [times(in_range), times()], [])
        general = cut(instantiate(every, [(k, n + 1)]), [whole_start, integer(n + 1, [whole_n]), past])
        last = combine(call("<", n, n + 1), [times()], [])
        return self._applied(general, names, [whole_n, in_range, last, *map(assume, self.assumptions)])
