"""Close one step: take its connectives apart, fit its reasons to each relation, and hand that to search.

An instance of a reason is first only offered. Its guards are proved once search has used it, and if one of them
fails, the instance is withdrawn and search runs again.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from ...kernel.binding import body_at
from ...kernel.logic import discharge, generalise, logic
from ...kernel.terms import FALSE, Term, conjuncts
from ...kernel.theorem import Theorem
from ...search.derived import using
from ...search.outcome import Move
from .comparing import Comparison
from .congruence import joined_by_equations
from .inference import witnessed
from .matching import at_terms, instances, parts_of, plain
from .regularity import Regularity
from .rules import Rule
from .scope import Scope, part_of
from .solving import Solver, Unproved

Offer = tuple[Rule, Rule]  # a rule, and an instance of it
_MAX_DEPTH = 4  # of guards within guards


@dataclass(frozen=True)
class Help:
    """What a step may use beyond the facts in reach."""

    rules: tuple[Rule, ...] = ()
    witnesses: tuple[Term, ...] = ()
    fitted: tuple[Offer, ...] = ()  # each rule with an instance that fits the step as a whole
    barred: frozenset[Term] = frozenset()  # the conclusions whose guards are being proved
    depth: int = 0
    aside: bool = False  # whether this is a condition of definedness
    path: tuple[str, ...] = ()  # the binders under which the two sides are still to be compared


class Closer:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.moves: list[Move] = []  # of the current step
        self.absurd: list[Theorem] = []  # the theorems that search proved from contradictory facts
        self.sides = Regularity(lambda goal, scope: self.prove(goal, scope, Help(aside=True)))

    def prove(self, goal: Term, scope: Scope, help: Help) -> Theorem:
        if goal in scope.known:
            return scope.known[goal]
        if goal.op == "and":
            return self._each(goal, scope, help)
        if goal.op in ("ForAll", "implies"):
            return self._general(goal, scope, help)
        if goal.op == "Exists" and help.witnesses:
            first, *rest = help.witnesses
            instance = self.prove(body_at(goal, first), scope, replace(help, witnesses=tuple(rest)))
            return witnessed(goal, first, instance)
        if help.path:
            below = replace(help, path=help.path[1:], fitted=())
            return Comparison(help.path[0], self.sides, partial(self.prove, help=below)).prove(goal, scope)
        try:
            shown = self.sides.shows(goal, scope)
        except Unproved:
            offered = [*help.fitted, *self._fit(goal, scope, help)]
            pair = next((pair for pair in offered if goal in conjuncts(pair[1].theorem.conclusion)), None)
            if pair is None:
                raise
            shown = part_of(goal, self.redeem(pair[1], scope, help, pair[0]))
        return shown or self._relation(goal, scope, help)

    def _each(self, goal: Term, scope: Scope, help: Help) -> Theorem:
        """In order, since the conditions of definedness come first. These stay known."""
        if not goal.args:
            return logic(goal, [])
        *conditions, last = goal.args
        help = replace(help, fitted=(*help.fitted, *self._fit(last, scope, help)))
        inside = set(parts_of(last))

        def is_condition(part: Term) -> bool:
            return part.op in ("ForAll", "or", "Int") or (part.args[0] in inside and part.args[-1].op == "num")

        def path_for(part: Term) -> tuple[str, ...]:
            return help.path if part.op in ("<=", ">=", "==") and part.args[-1].op != "num" else ()

        proofs = [
            scope.learn(self.prove(c, scope, replace(help, aside=help.aside or is_condition(c), path=path_for(c))))
            for c in conditions
        ]
        return logic(goal, [*proofs, self.prove(last, scope, help)])

    def _general(self, goal: Term, scope: Scope, help: Help) -> Theorem:
        for rule, instance in help.fitted:
            if goal in conjuncts(instance.theorem.conclusion):
                try:
                    return part_of(goal, self.redeem(instance, scope, help, rule))
                except Unproved:
                    continue
        inner = scope.inner()
        if goal.op == "ForAll":
            x = inner.fresh("i")
            return generalise(x, self.prove(body_at(goal, x), inner, help))
        inner.assume(goal.args[0])
        return discharge(goal.args[0], self.prove(goal.args[1], inner, help))

    def _fit(self, goal: Term, scope: Scope, help: Help) -> list[Offer]:
        """Each reason is fitted to the goal, and to what the reasons before it bring in."""
        names = scope.heads(self.solver.functions)
        fitted: list[Offer] = []
        for rule in sorted(help.rules, key=lambda rule: bool(rule.open)):
            beside = [conjuncts(instance.theorem.conclusion)[-1] for _, instance in fitted]
            fitted += [(rule, instance) for instance in instances(rule, goal, beside, list(scope.known), names)]
        return fitted

    def _relation(self, goal: Term, scope: Scope, help: Help) -> Theorem:
        fitted = [*help.fitted, *self._fit(goal, scope, help)]
        targets = parts_of(goal, *[instance.theorem.conclusion for _, instance in fitted if not help.aside])
        for joined in list(joined_by_equations(targets, scope.known)):
            scope.learn(joined)
        general = scope.quantified if help.depth < _MAX_DEPTH else []
        offered = [*fitted, *[(rule, instance) for rule in general for instance in at_terms(rule, targets)]]
        offered = [pair for pair in offered if pair[1].theorem.conclusion not in help.barred]
        meant = [pair for pair in fitted if sum(rule is pair[0] for rule, _ in fitted) == 1]
        offered = [pair for pair in offered if pair in meant or not any(map(_plainly_false, pair[1].guards))]
        try:
            return self._from_offers(goal, scope, help, offered, fitted, guessing=True)
        except Unproved as failure:
            if not failure.hasty or self.solver.hurried:
                raise
        return self._from_offers(goal, scope, help, offered, fitted, guessing=False)

    def _from_offers(
        self, goal: Term, scope: Scope, help: Help, offered: list[Offer], fitted: list[Offer], guessing: bool
    ) -> Theorem:
        """While guessing, the guards of an instance that the author may not have meant get only a first look."""
        refusal, hasty = None, False
        while True:
            offers = {part: pair for pair in reversed(offered) for part in conjuncts(pair[1].theorem.conclusion)}
            named = {part for part, pair in offers.items() if pair in fitted and not help.aside}
            facts = list(dict.fromkeys([*scope.known, *reversed(offers)]))
            try:
                with self._hurrying(hasty):
                    solved = self.solver.solve(goal, facts, named, {*scope.assumed, *offers}, help.depth > 0)
            except Unproved as failure:
                moves = refusal.moves if refusal else (*failure.moves, *_unfitted(help, fitted))
                raise Unproved(*moves, hasty=hasty or failure.hasty) from None
            used = [fact for fact in facts if fact in solved.theorem.hypotheses]
            proofs = [scope.known[fact] for fact in used if fact in scope.known]
            for fact in [fact for fact in used if fact not in scope.known]:
                rule, instance = offers[fact]
                meant = {other.theorem.conclusion for source, other in fitted if source is rule}
                try:
                    with self._hurrying(guessing and len(meant) != 1):
                        proofs.append(part_of(fact, self.redeem(instance, scope, help, rule)))
                except Unproved as failure:
                    refusal, hasty = refusal or (failure if meant else None), hasty or failure.hasty
                    offered = [pair for pair in offered if not _is_same(pair[1], instance)]
                    break
            else:
                theorem = using(solved.theorem, proofs)
                if not help.aside and not help.depth:
                    self.moves += solved.moves
                if solved.vacuous or goal is FALSE:
                    self.absurd.append(theorem)
                return theorem

    @contextmanager
    def _hurrying(self, hurried: bool) -> Iterator[None]:
        before = self.solver.hurried
        self.solver.hurried = before or hurried
        try:
            yield
        finally:
            self.solver.hurried = before

    def redeem(self, instance: Rule, scope: Scope, help: Help, rule: Rule | None = None) -> Theorem:
        """Prove the guards of an instance, with the help of the other reasons."""
        others = tuple(other for other in help.rules if other is not rule) if help.depth < _MAX_DEPTH else ()
        inner = Help(others, barred=help.barred | {instance.theorem.conclusion}, depth=help.depth + 1)
        proofs = []
        for guard in instance.guards:
            try:
                proofs.append(scope.learn(self.prove(guard, scope, inner)))
            except Unproved as failure:
                need = Move(f"To give {{}}, {instance.name or 'a quantified fact'} needs", (instance.written,), guard)
                raise Unproved(need, *failure.about(guard), hasty=failure.hasty) from None
        return using(instance.theorem, proofs)


def _is_same(first: Rule, second: Rule) -> bool:
    return first.theorem.conclusion is second.theorem.conclusion and first.guards == second.guards


def _plainly_false(guard: Term) -> bool:
    """Such as n < n, which is what the induction hypothesis needs at n itself."""
    return guard.op in ("<", ">", "!=") and plain(guard.args[0]) is plain(guard.args[1])


def _unfitted(help: Help, fitted: Sequence[Offer]) -> list[Move]:
    if help.aside or help.depth:
        return []
    idle = [rule for rule in help.rules if all(rule is not used for used, _ in fitted)]
    return [
        Move(f"{rule.name} does not match this; give values for {', '.join(rule.open)} with .at(...).") for rule in idle
    ]
