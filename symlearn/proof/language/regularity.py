"""The conditions that come with an expectation or a supremum: measurable, integrable, bounded.

They are proved from the shape of a term, down to the parts of which a fact speaks. No search is spent on a part of
which none does.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from ...kernel.arithmetic import combine
from ...kernel.binding import bind, body_at, fresh, substitute
from ...kernel.laws import axiom
from ...kernel.logic import assume, generalise, logic, specialise
from ...kernel.regularity import bounded, has_bound, measurable
from ...kernel.terms import ONE, Term, add, call, conjuncts, make, mul, num, var
from ...kernel.theorem import Theorem
from ...search.derived import replaced, using
from ...search.outcome import Move
from .inference import witnessed
from .matching import match
from .rules import MARK, Rule, placeholders
from .scope import Scope, part_of
from .solving import Unproved

Prove = Callable[[Term, Scope], Theorem]
_LIMIT, _FIRST, _SECOND = var("#limit"), var(MARK + "#first"), var(MARK + "#second")


def instance(name: str, functions: Mapping[str, tuple[Term, ...]], **values: Term) -> Theorem:
    """A law, with each function given as (parameter, ..., value)."""
    heads = [(make("apply", *parts[:-1], data=symbol), parts[-1]) for symbol, parts in functions.items()]
    return axiom(name, [*heads, *[(var(key), value) for key, value in values.items()]])


def scaled_part(term: Term, varies: Callable[[Term], bool]) -> tuple[Term, Term] | None:
    """(c, t), if the term is by algebra a constant c times its one part t that varies."""
    if term.op == "neg":
        return num(-1), term.args[0]
    if term.op == "div" and not varies(term.args[1]):
        return ONE / term.args[1], term.args[0]
    if term.op == "mul" and len(moving := [arg for arg in term.args if varies(arg)]) == 1:
        return mul(*[arg for arg in term.args if arg is not moving[0]]), moving[0]
    return None


@lru_cache(maxsize=4096)
def _clauses(theorem: Theorem) -> tuple[Rule, ...]:
    """A fact as rules with one conclusion each, however its quantifiers and conjunctions are nested."""

    def opened(rule: Rule) -> Iterator[Rule]:
        for part in conjuncts(rule.theorem.conclusion):
            known = part_of(part, rule.theorem)
            if part.op == "ForAll":
                inner = specialise(known, fresh(MARK + "x", part, *rule.guards))
                yield from opened(Rule("", inner, rule.guards, inner.conclusion))
            elif part.op == "implies":
                guards = conjuncts(part.args[0])
                inner = logic(part.args[1], [known, *map(assume, guards)])
                yield from opened(Rule("", inner, (*rule.guards, *guards), inner.conclusion))
            else:
                yield Rule("", known, rule.guards, part)

    return tuple(opened(Rule("", theorem, (), theorem.conclusion)))


def _facts(scope: Scope, *ops: str) -> list[Rule]:
    """Those that ask least come first, since a guard that fails costs a search."""
    rules = [rule for known in reversed(scope.known.values()) for rule in _clauses(known) if rule.written.op in ops]
    return sorted(rules, key=lambda rule: len(rule.guards))


class Regularity:
    def __init__(self, prove: Prove) -> None:
        self.prove = prove

    def shows(self, goal: Term, scope: Scope) -> Theorem | None:
        """None for a goal of another kind. Raises Unproved."""
        if goal.op in ("Measurable", "Integrable"):
            by_shape = self._measurable if goal.op == "Measurable" else self._integrable
            return self._recalled(goal, scope) or by_shape(goal, scope)
        if goal.op == "Member" or (goal.op == "<=" and goal.args[0].op == "abs"):
            return self._recalled(goal, scope)
        if goal.op != "Exists":
            return None
        binder = _bounded_in(goal)
        if binder is None:
            return self._recalled(goal, scope) or self._member(goal, scope)
        return self._recalled(goal, scope) or self._one_sided(binder, scope) or self._bounded(binder, scope)

    def guarded(self, theorem: Theorem, scope: Scope, *premises: Theorem) -> Theorem:
        """Prove the hypotheses of a law or a rule of the kernel, but for those that the premises give."""
        guards = theorem.hypotheses - {premise.conclusion for premise in premises}
        proofs = [self.prove(guard, scope) for guard in sorted(guards, key=lambda guard: (guard.size, guard.key))]
        return using(theorem, [*premises, *proofs])

    def _applied(self, rule: Rule, values: Mapping[Term, Term], scope: Scope) -> Theorem:
        rule = rule.filled(values)
        if placeholders(rule.written):
            raise Unproved
        for guard in filter(placeholders, rule.guards):  # it speaks of a variable of which the conclusion does not
            found = next((found for fact in scope.known for found in match(guard, fact, {})), None)
            if found is None:
                raise Unproved
            return self._applied(rule, found, scope)
        if any(guard.op in ("Member", "holds") and not self._is_stated(guard, scope) for guard in rule.guards):
            raise Unproved
        return using(rule.theorem, [self.prove(guard, scope) for guard in rule.guards])

    @staticmethod
    def _is_stated(goal: Term, scope: Scope) -> bool:
        return any(_matches(rule.written, goal) for rule in _facts(scope, goal.op))

    def _recalled(self, goal: Term, scope: Scope) -> Theorem | None:
        for rule in _facts(scope, goal.op):
            for values in match(rule.written, goal, {}):
                if substitute(rule.written, values) is goal:
                    with suppress(Unproved):
                        return self._applied(rule, values, scope)
        return None

    def _member(self, goal: Term, scope: Scope) -> Theorem | None:
        """A class with a known member is not empty."""
        for fact, theorem in scope.known.items():
            if fact.op == "Member" and body_at(goal, fact.args[0]) is fact:
                return witnessed(goal, fact.args[0], theorem)
        return None

    def _one_sided(self, binder: Term, scope: Scope) -> Theorem | None:
        """A fact bounds the whole body, on the side that the Sup or Inf needs."""
        goal, body = has_bound(binder), body_at(binder, scope.inner().fresh("#x"))
        for rule in _facts(scope, "<=", ">="):
            own, limit = rule.written.args[:: 1 if (rule.written.op == "<=") == (binder.op == "Sup") else -1]
            if own.op == body.op and placeholders(own) and not placeholders(limit) and _matches(own, body):
                with suppress(Unproved):
                    return witnessed(goal, limit, self.prove(body_at(goal, limit), scope))
        return None

    def _measurable(self, goal: Term, scope: Scope) -> Theorem:
        theorem = measurable(goal)
        if goal not in theorem.hypotheses:
            return self.guarded(theorem, scope)
        x = scope.inner().fresh("#x")
        for rule in _facts(scope, "Measurable", "Integrable"):
            with suppress(Unproved):
                return self._composed(rule, x, body_at(goal, x), scope)
        raise Unproved(Move("No fact says that this part is measurable:", formula=goal))

    def _composed(self, rule: Rule, x: Term, body: Term, scope: Scope) -> Theorem:
        """The body is a function that the rule calls measurable, of one or two measurable arguments."""
        whole = body_at(rule.written, _FIRST)
        paired = replaced(whole, [(call("At", _FIRST, 1), _LIMIT), (call("At", _FIRST, 2), _SECOND)])
        patterns = [whole, *([] if _FIRST.data in paired.free else [substitute(paired, {_LIMIT: _FIRST})])]
        for pattern in [pattern for pattern in patterns if pattern.op == body.op]:
            for values in match(pattern, body, {}):
                fixed = {name: value for name, value in values.items() if name not in (_FIRST, _SECOND)}
                if substitute(pattern, values) is not body or any(x.data in value.free for value in fixed.values()):
                    continue
                known = self._applied(rule, fixed, scope)
                if known.conclusion.op == "Integrable":
                    law = {"P": known.conclusion.args[1]}
                    plain = instance("integrable_measurable", {"f": (x, body_at(known.conclusion, x))}, **law)
                    known = using(plain, [known])
                outer, f, g = substitute(pattern, fixed), (x, values.get(_FIRST, x)), (x, values.get(_SECOND, x))
                if pattern is whole:
                    return self.guarded(instance("measurable_compose", {"f": f, "g": (_FIRST, outer)}), scope, known)
                pair = instance("measurable_pair", {"f": f, "g": g, "h": (_FIRST, _SECOND, outer)})
                return self.guarded(pair, scope, known)
        raise Unproved

    def _bounded(self, binder: Term, scope: Scope) -> Theorem:
        limits: dict[Term, None] = {}
        for size in _sizes(bounded(binder, _LIMIT).hypotheses):
            stated = [
                limit
                for rule in _facts(scope, "<=")
                if rule.written.args[0].op == "abs" and _matches(rule.written.args[0], size)
                if not placeholders(limit := rule.written.args[1])
            ]
            if not stated:
                raise Unproved(Move("No fact gives a bound on {}, so this is left open:", (size,), has_bound(binder)))
            limits[stated[0]] = None
        limit = next(iter(limits)) if len(limits) == 1 else add(*[call("abs", limit) for limit in limits])
        return self.guarded(bounded(binder, limit), scope)

    def _integrable(self, goal: Term, scope: Scope) -> Theorem:
        inner = scope.inner()
        x, law = inner.fresh("#x"), goal.args[1]
        body = body_at(goal, x)
        try:
            bound = self._bounded(goal, scope)
        except Unproved:
            if (theorem := self._by_parts(body, x, law, inner)) is None:
                raise
        else:
            return self.guarded(instance("integrable_bounded", {"f": (x, body)}, P=law), scope, bound)
        if theorem.conclusion is goal:
            return theorem
        same = body_at(theorem.conclusion, x)
        within = generalise(x, combine(call("<=", call("abs", body), call("abs", same)), [], []))
        dominated = instance("integrable_dominated", {"f": (x, body), "g": (x, same)}, P=law)
        return self.guarded(dominated, scope, theorem, within)

    def _by_parts(self, body: Term, x: Term, law: Term, scope: Scope) -> Theorem | None:
        """That something equal to the body by algebra is integrable, as a sum or a multiple."""
        if body.op == "add":
            parts = {"f": (x, add(*body.args[:-1])), "g": (x, body.args[-1])}
            return self.guarded(instance("integrable_add", parts, P=law), scope)
        if scaled := scaled_part(body, lambda part: x.data in part.free):
            return self.guarded(instance("integrable_scale", {"f": (x, scaled[1])}, P=law, c=scaled[0]), scope)
        if body.op == "Sum" and not any(x.data in limit.free for limit in body.args[1:]):
            i, (_, a, b) = scope.fresh("#i"), body.args
            return self.guarded(instance("integrable_sum", {"h": (i, x, body_at(body, i))}, P=law, a=a, b=b), scope)
        return None


def _matches(pattern: Term, term: Term) -> bool:
    return next(match(pattern, term, {}), None) is not None


def _bounded_in(goal: Term) -> Term | None:
    """The Sup or Inf of which the goal says that its body has a bound."""
    x, c = fresh("#x", goal), fresh("#c", goal)
    each = body_at(goal, c)
    if each.op != "ForAll" or (claim := body_at(each, x)).op != "implies":
        return None
    member, relation = claim.args
    if member.op != "Member" or relation.op not in ("<=", ">="):
        return None
    binder = bind("Sup" if relation.op == "<=" else "Inf", x, relation.args[0], member.args[1])
    return binder if has_bound(binder) is goal else None


def _sizes(conditions: frozenset[Term]) -> Iterator[Term]:
    """Each abs(t) that the conditions compare with the limit, with names for its bound variables."""
    pending = sorted(conditions, key=lambda formula: formula.key)
    for formula in pending:
        if formula.op == "ForAll":
            pending.append(body_at(formula, fresh("#y", formula)))
        elif formula.op in ("and", "implies"):
            pending += formula.args[formula.op == "implies" :]
        elif formula.op == "<=" and formula.args[1] is _LIMIT:
            yield formula.args[0]
