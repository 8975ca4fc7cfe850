"""The rules of logic: assumptions, connectives, equality, quantifiers and induction."""

from __future__ import annotations

from collections.abc import Sequence

from .binding import bind, body_at, substitute
from .errors import Rejected
from .propositional import contradictory
from .terms import Term, call, make
from .theorem import Sequent, Theorem, hypotheses_of, rule


@rule
def assume(formula: Term) -> Sequent:
    """A |- A."""
    return frozenset((formula,)), formula


@rule
def discharge(formula: Term, theorem: Theorem) -> Sequent:
    """From A |- B, conclude |- A -> B."""
    return theorem.hypotheses - {formula}, make("implies", formula, theorem.conclusion)


@rule
def cut(theorem: Theorem, lemmas: Sequence[Theorem]) -> Sequent:
    """Replace each hypothesis that a lemma proves by the hypotheses of that lemma."""
    proved = {lemma.conclusion for lemma in lemmas}
    return (theorem.hypotheses - proved) | hypotheses_of(*lemmas), theorem.conclusion


@rule
def logic(goal: Term, premises: Sequence[Theorem]) -> Sequent:
    """The goal follows from the premises by the connectives alone."""
    if not contradictory([(goal, False), *[(premise.conclusion, True) for premise in premises]]):
        raise Rejected("{} does not follow from its premises by logic alone", goal)
    return hypotheses_of(*premises), goal


@rule
def rewrite(goal: Term, premise: Theorem, equations: Sequence[Theorem]) -> Sequent:
    """The goal is the premise with equals put for equals, in either direction and at any places."""
    if any(equation.conclusion.op != "==" for equation in equations):
        raise Rejected("only an equation can rewrite")
    equal = {equation.conclusion.args[::step] for equation in equations for step in (1, -1)}

    def same(a: Term, b: Term) -> bool:
        if a is b or (a, b) in equal:
            return True
        if a.op != b.op or a.data != b.data or len(a.args) != len(b.args):
            return False
        for pair in zip(a.args, b.args, strict=True):
            if not same(*pair):
                return False
        equal.add((a, b))
        return True

    if not same(goal, premise.conclusion):
        raise Rejected("the equations do not turn {} into {}", premise.conclusion, goal)
    return hypotheses_of(premise, *equations), goal


@rule
def instantiate(theorem: Theorem, definitions: Sequence[tuple[Term, Term]]) -> Sequent:
    """Put terms for variables and declared symbols, in the hypotheses as well as in the conclusion."""
    table = dict(definitions)
    return frozenset(substitute(h, table) for h in theorem.hypotheses), substitute(theorem.conclusion, table)


def _require_arbitrary(variable: Term, hypotheses: frozenset[Term]) -> None:
    if variable.op != "var" or any(variable.data in hypothesis.free for hypothesis in hypotheses):
        raise Rejected("{} must be a variable of which no hypothesis speaks", variable)


@rule
def generalise(variable: Term, theorem: Theorem) -> Sequent:
    """From P(x), for an x that is free in no hypothesis, conclude ForAll(x, P(x))."""
    _require_arbitrary(variable, theorem.hypotheses)
    return theorem.hypotheses, bind("ForAll", variable, theorem.conclusion)


@rule
def specialise(theorem: Theorem, value: Term) -> Sequent:
    """From ForAll(x, P(x)), conclude P(t)."""
    if theorem.conclusion.op != "ForAll" or value.is_formula:
        raise Rejected("{} cannot be specialised to {}", theorem.conclusion, value)
    return theorem.hypotheses, body_at(theorem.conclusion, value)


@rule
def induct(goal: Term, n: Term, start: Term, base: Theorem, step: Theorem) -> Sequent:
    """From P(a) and Int(n), n >= a, P(n) |- P(n + 1), conclude Int(a), Int(n), n >= a |- P(n)."""
    within = (call("Int", n), call(">=", n, start))
    others = step.hypotheses - {*within, goal}
    whole_start = call("Int", start)
    _require_arbitrary(n, others | base.hypotheses | {whole_start})
    expected = [substitute(goal, {n: value}) for value in (start, n + 1)]
    if [base.conclusion, step.conclusion] != expected:
        raise Rejected("this induction needs {} and {}", *expected)
    return others | base.hypotheses | {whole_start, *within}, goal
