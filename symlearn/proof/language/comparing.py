"""Compare two sides under their binders: point by point under Expect, term by term under Sum, and so on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

from ...kernel.arithmetic import combine
from ...kernel.binding import body_at, in_range
from ...kernel.errors import InputError
from ...kernel.logic import discharge, generalise, logic
from ...kernel.terms import BINDERS, ONE, Term, call
from ...kernel.theorem import Theorem
from ...search.derived import chain, congruence, flipped, identity, times
from ...search.outcome import Move
from .regularity import Regularity, instance, scaled_part
from .scope import Scope
from .solving import Unproved

KINDS = ("Expect", "Sum", "Product", "Sup", "Inf", "Max", "arguments")
_LINEAR = ("add", "neg", "mul", "div")
_EXTREMES = {"Sup": ("sup_least", "sup_above"), "Max": ("max_least", "max_above"), "Inf": ("inf_greatest", "inf_below")}


@dataclass(frozen=True)
class Under:
    path: tuple[str, ...]


def under(*binders: str) -> Under:
    """A reason: compare the two sides under these binders, outermost first, as in under("Expect", "Sup").

    With "arguments", two values of one function are equal because their arguments are.
    """
    if not binders or any(binder not in KINDS for binder in binders):
        raise InputError(f'under takes one or more of {", ".join(KINDS)}, as in under("Expect", "Sum")')
    return Under(binders)


def _reachable(term: Term, kind: str) -> list[Term]:
    """The binders of this kind in which the term may be linear. An expectation is reached through sums too."""
    if term.op == kind:
        return [term]
    inside = term.args[:1] if term.op == "div" or (term.op, kind) == ("Sum", "Expect") else term.args
    return [found for arg in inside for found in _reachable(arg, kind)] if term.op in (*_LINEAR, "Sum") else []


def _range_of(binder: Term) -> dict[str, Term]:
    """The law, the class or the limits, by the names that the kernel's laws give them."""
    names = "P" if binder.op == "Expect" else "F" if binder.op in ("Sup", "Inf") else "ab"
    return dict(zip(names, binder.args[1:], strict=True))


class Comparison:
    """One step down. `inner` proves what is left to compare."""

    def __init__(self, kind: str, sides: Regularity, inner: Callable[[Term, Scope], Theorem]) -> None:
        self.kind, self.sides, self.inner = kind, sides, inner

    def prove(self, goal: Term, scope: Scope) -> Theorem:
        if goal.op == ">=":
            return logic(goal, [self.prove(call("<=", *goal.args[::-1]), scope)])
        if goal.op in ("<=", "=="):
            left, right = goal.args
            found = [
                b for side in goal.args for b in _reachable(side, self.kind) if not any(a.loose for a in b.args[1:])
            ]
            if self.kind in ("Expect", "Sum") and found:
                return self._linear(goal, max(found, key=lambda binder: binder.size), scope)
            if goal.op == "<=" and self.kind in _EXTREMES and (right if self.kind == "Inf" else left).op == self.kind:
                return self._extreme(goal, scope)
            if goal.op == "==" and (left.op, left.data, len(left.args)) == (right.op, right.data, len(right.args)):
                if left.op == self.kind and left.args[1:] == right.args[1:] and self.kind in ("Product", "Sup"):
                    return self._by_law(f"{self.kind.lower()}_eq", "==", left, right, scope)
                if left.op not in BINDERS and not any(arg.is_formula for arg in left.args):
                    pairs = [(a, b) for a, b in zip(left.args, right.args, strict=True) if a is not b]
                    equal = self.inner if self.kind == "arguments" else self.prove
                    return congruence(left, right, [equal(call("==", *pair), scope) for pair in pairs])
        raise Unproved(Move(f"These sides cannot be compared under {self.kind}:", formula=goal))

    def _each(self, binder: Term, scope: Scope, prove: Callable[[Term, Scope], Theorem]) -> tuple[Term, Theorem]:
        """A new variable, and what is proved of it, for each point of the binder's range."""
        inner = scope.inner()
        x = inner.fresh("#x")
        if binder.op == "Expect":
            return x, generalise(x, prove(x, inner))
        within = call("Member", x, binder.args[1]) if binder.op in ("Sup", "Inf") else in_range(x, *binder.args[1:])
        inner.assume(within)
        return x, generalise(x, discharge(within, prove(x, inner)))

    def _by_law(self, name: str, op: str, left: Term, right: Term, scope: Scope) -> Theorem:
        x, each = self._each(left, scope, lambda x, at: self.inner(call(op, body_at(left, x), body_at(right, x)), at))
        bodies = {"f": (x, body_at(left, x)), "g": (x, body_at(right, x))}
        return self.sides.guarded(instance(name, bodies, **_range_of(left)), scope, each)

    def _extreme(self, goal: Term, scope: Scope) -> Theorem:
        """Each value is within the other side, where an extreme over the same range is known to pass its own value."""
        binder, other = goal.args[::-1] if self.kind == "Inf" else goal.args
        (outer, own), op = _EXTREMES[self.kind], ">=" if self.kind == "Inf" else "<="

        def at_point(x: Term, inner: Scope) -> Theorem:
            for like in _reachable(other, self.kind):
                if like.args[1:] == binder.args[1:] and not like.loose:
                    values = _range_of(like) | {"c" if self.kind == "Max" else "a": x}
                    inner.learn(self.sides.guarded(instance(own, {"f": (x, body_at(like, x))}, **values), inner))
            return self.inner(call(op, body_at(binder, x), other), inner)

        x, each = self._each(binder, scope, at_point)
        law = instance(outer, {"f": (x, body_at(binder, x))}, c=other, **_range_of(binder))
        return logic(goal, [self.sides.guarded(law, scope, each)])

    def _linear(self, goal: Term, binder: Term, scope: Scope) -> Theorem:
        """Write each side as one expectation, or one sum, and compare the two bodies."""
        left, right = (self._gathered(side, binder, scope) for side in goal.args)
        name = f"{self.kind.lower()}_{'eq' if goal.op == '==' else 'le'}"
        compared = self._by_law(name, goal.op, left.conclusion.args[1], right.conclusion.args[1], scope)
        sign = 1 if goal.op == "==" else -1
        return combine(goal, [times(compared), times(left, weight=sign), times(right, weight=-sign)], [])

    def _gathered(self, term: Term, like: Term, scope: Scope) -> Theorem:
        """term == one binder over the same range as `like`."""
        x, over, prefix = scope.inner().fresh("#z"), _range_of(like), self.kind.lower()

        def varies(part: Term) -> bool:
            return any(found.args[1:] == like.args[1:] for found in _reachable(part, self.kind))

        def by(name: str, weight: Term, parts: Sequence[Theorem], left: Term, **values: Term) -> Theorem:
            bodies = {f: (x, body_at(part.conclusion.args[1], x)) for f, part in zip("fg", parts, strict=False)}
            law = self.sides.guarded(instance(f"{prefix}_{name}", bodies, **over, **values), scope)
            summands = [*[times(part, weight=weight) for part in parts], times(law, weight=-1)]
            return combine(call("==", left, law.conclusion.args[0]), summands, divisors)

        divisors: list[Theorem] = []
        if term.op == self.kind and varies(term):
            return identity(term, term)
        if varies(term) and term.op == "add":
            return _restated(
                term,
                reduce(
                    lambda a, b: by("add", ONE, (a, b), a.conclusion.args[0] + b.conclusion.args[0]),
                    [self._gathered(arg, like, scope) for arg in term.args],
                ),
            )
        if varies(term) and (scaled := scaled_part(term, varies)):
            return by("scale", scaled[0], [self._gathered(scaled[1], like, scope)], term, c=scaled[0])
        if varies(term) and term.op == "Sum" and self.kind == "Expect":
            return self._through_sum(term, like, scope)
        if self.kind == "Expect":
            return by("constant", ONE, [], term, c=term)
        count = over["b"] if over["a"] is ONE else over["b"] - over["a"] + 1
        divisors.append(self.sides.prove(call("!=", count, 0), scope))
        return by("constant", ONE, [], term, c=term / count)

    def _through_sum(self, total: Term, like: Term, scope: Scope) -> Theorem:
        means: list[Term] = []

        def at_index(i: Term, inner: Scope) -> Theorem:
            theorem = self._gathered(body_at(total, i), like, inner)
            means.append(theorem.conclusion.args[1])
            return theorem

        i, each = self._each(total, scope, at_index)
        x, limits = scope.inner().fresh("#z"), _range_of(total)
        termwise = instance("sum_eq", {"f": (i, body_at(total, i)), "g": (i, means[0])}, **limits)
        swapped = instance("expect_sum", {"h": (i, x, body_at(means[0], x))}, **limits, **_range_of(like))
        return chain(self.sides.guarded(termwise, scope, each), flipped(self.sides.guarded(swapped, scope)))


def _restated(left: Term, equation: Theorem) -> Theorem:
    return combine(call("==", left, equation.conclusion.args[1]), [times(equation)], [])
