"""Close one step: take its connectives apart, fit its reasons to each relation, and hand that to search.

An instance of a reason is first only offered. Its guards are proved once search has used it, and if one of them
fails, the instance is withdrawn and search runs again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...kernel.binding import bind, body_at
from ...kernel.logic import assume, discharge, generalise, logic, specialise
from ...kernel.terms import FALSE, Term, call, conjuncts
from ...kernel.theorem import Theorem
from ...search.derived import using
from ...search.outcome import Move
from .matching import at_terms, instances, parts_of
from .rules import Rule
from .scope import Scope, part_of
from .solving import Solver, Unproved

_MAX_DEPTH = 4  # of guards within guards


@dataclass(frozen=True)
class Help:
    """What a step may use beyond the facts in reach."""

    rules: tuple[Rule, ...] = ()
    witnesses: tuple[Term, ...] = ()
    fitted: tuple[tuple[Rule, Rule], ...] = ()  # each rule with an instance that fits the step as a whole
    barred: frozenset[Term] = frozenset()  # the conclusions whose guards are being proved
    depth: int = 0
    aside: bool = False  # whether this is a condition of definedness


class Closer:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.moves: list[Move] = []  # of the current step
        self.absurd: list[Theorem] = []  # the theorems that search proved from contradictory facts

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
            x = scope.inner().fresh("#x")
            never = bind("ForAll", x, call("not", body_at(goal, x)))
            return logic(goal, [discharge(never, specialise(assume(never), first)), instance])
        return self._relation(goal, scope, help)

    def _each(self, goal: Term, scope: Scope, help: Help) -> Theorem:
        """In order, since the conditions of definedness come first. These stay known."""
        if not goal.args:
            return logic(goal, [])
        *conditions, last = goal.args
        help = replace(help, fitted=(*help.fitted, *self._fit(last, scope, help)))
        inside = set(parts_of(last))

        def is_condition(part: Term) -> bool:
            return part.op in ("ForAll", "or", "Int") or (part.args[0] in inside and part.args[-1].op == "num")

        proofs = [
            scope.learn(self.prove(c, scope, replace(help, aside=help.aside or is_condition(c)))) for c in conditions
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

    def _fit(self, goal: Term, scope: Scope, help: Help) -> list[tuple[Rule, Rule]]:
        """Each reason is fitted to the goal, and to what the reasons before it bring in."""
        names = {*scope.sorts, *self.solver.functions}
        fitted: list[tuple[Rule, Rule]] = []
        for rule in sorted(help.rules, key=lambda rule: bool(rule.open)):
            beside = [conjuncts(instance.theorem.conclusion)[-1] for _, instance in fitted]
            fitted += [(rule, instance) for instance in instances(rule, goal, beside, list(scope.known), names)]
        return fitted

    def _relation(self, goal: Term, scope: Scope, help: Help) -> Theorem:
        fitted = [*help.fitted, *self._fit(goal, scope, help)]
        targets = parts_of(goal, *[instance.theorem.conclusion for _, instance in fitted if not help.aside])
        general = scope.quantified if help.depth < _MAX_DEPTH else []
        offered = [*fitted, *[(rule, instance) for rule in general for instance in at_terms(rule, targets)]]
        offered = [pair for pair in offered if pair[1].theorem.conclusion not in help.barred]
        refusal = None
        while True:
            offers = {part: pair for pair in reversed(offered) for part in conjuncts(pair[1].theorem.conclusion)}
            named = {part for part, pair in offers.items() if pair in fitted and not help.aside}
            facts = list(dict.fromkeys([*scope.known, *reversed(offers)]))
            try:
                solved = self.solver.solve(goal, facts, named, {*scope.assumed, *offers})
            except Unproved as failure:
                raise refusal or Unproved(*failure.moves, *_unfitted(help, fitted)) from None
            proofs = []
            for fact in [fact for fact in facts if fact in solved.theorem.hypotheses]:
                try:
                    proofs.append(
                        scope.known.get(fact)
                        or part_of(fact, self.redeem(offers[fact][1], scope, help, offers[fact][0]))
                    )
                except Unproved as failure:
                    refusal = refusal or (failure if offers[fact] in fitted else None)
                    offered = [
                        pair for pair in offered if pair[1].theorem.conclusion is not offers[fact][1].theorem.conclusion
                    ]
                    break
            else:
                theorem = using(solved.theorem, proofs)
                if not help.aside and not help.depth:
                    self.moves += solved.moves
                if solved.vacuous or goal is FALSE:
                    self.absurd.append(theorem)
                return theorem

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
                raise Unproved(need, *failure.moves) from None
        return using(instance.theorem, proofs)


def _unfitted(help: Help, fitted: Sequence[tuple[Rule, Rule]]) -> list[Move]:
    if help.aside or help.depth:
        return []
    idle = [rule for rule in help.rules if all(rule is not used for used, _ in fitted)]
    return [
        Move(f"{rule.name} does not match this; give values for {', '.join(rule.open)} with .at(...).") for rule in idle
    ]
