"""Short derived rules, and proofs that are only built when someone needs them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from flint import fmpq

from ..kernel.arithmetic import Product, combine
from ..kernel.binding import substitute
from ..kernel.laws import axiom, statement
from ..kernel.logic import cut, discharge, logic, rewrite
from ..kernel.terms import ONE, Operand, Term, call, lift, make, num, rebuild, var
from ..kernel.theorem import Theorem

T = TypeVar("T")
Later = Callable[[], Theorem]
Stated = tuple[Term, Later]  # a formula, with its proof

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


class Once(Generic[T]):
    """A computation that runs when first called. Most of what search finds is never used in a proof."""

    __slots__ = ("compute", "result")

    def __init__(self, compute: Callable[[], T]) -> None:
        self.compute: Callable[[], T] | None = compute
        self.result: T

    def __call__(self) -> T:
        if self.compute is not None:
            self.result, self.compute = self.compute(), None
        return self.result


def ready(theorem: Theorem) -> Later:
    return lambda: theorem


def opposite(formula: Term) -> Term:
    if formula.op in _OPPOSITE:
        return make(_OPPOSITE[formula.op], *formula.args)
    return formula.args[0] if formula.op == "not" else make("not", formula)


def order(strict: bool) -> str:
    return ">" if strict else ">="


def law(name: str, *premises: Theorem, **values: Operand) -> Theorem:
    """An instance of a law, less the guards that the premises prove."""
    return using(axiom(name, [(var(key), lift(value)) for key, value in values.items()]), premises)


@lru_cache(maxsize=2_000)
def law_at(name: str, **values: Operand) -> tuple[tuple[Term, ...], Term]:
    """The guards and the conclusion of an instance of a law, with no proof."""
    guards, conclusion = statement(name)
    table = {var(key): lift(value) for key, value in values.items()}
    return tuple([substitute(guard, table) for guard in guards]), substitute(conclusion, table)


def using(theorem: Theorem, lemmas: Iterable[Theorem]) -> Theorem:
    """Cut, with only the lemmas that are needed."""
    needed = [lemma for lemma in lemmas if lemma.conclusion in theorem.hypotheses and lemma.rule != "assume"]
    return cut(theorem, needed) if needed else theorem


def using_sources(theorem: Theorem, sources: Mapping[Term, Later]) -> Theorem:
    """As `using`, but a lemma that is not needed is never built."""
    return using(theorem, [proof() for formula, proof in sources.items() if formula in theorem.hypotheses])


def follows(formula: Term, premise: Later) -> Theorem:
    """By logic alone."""
    return logic(formula, [premise()])


def times(*factors: Theorem | tuple[Theorem, int], weight: Operand = ONE, root: Term = ONE) -> Product:
    """One summand for `combine`."""
    return (
        lift(weight),
        root,
        [f if isinstance(f, tuple) else (f, 1) for f in factors if isinstance(f, Theorem) or f[1]],
    )


def adding(goal: Term, *premises: Theorem) -> Theorem:
    """The goal is the sum of the premises."""
    if len(premises) == 1 and premises[0].conclusion is goal:
        return premises[0]
    return combine(goal, [times(premise) for premise in premises], [])


def arithmetic(relation: Term, gap: fmpq) -> Theorem:
    """A relation whose gap is, by algebra, this number."""
    return combine(relation, [times(weight=num(abs(gap)))] if gap else [], [])


def identity(left: Term, right: Term, divisors: Sequence[Theorem] = ()) -> Theorem:
    return combine(call("==", left, right), [], divisors)


def congruence(left: Term, right: Term, equations: Sequence[Theorem]) -> Theorem:
    """left == right, where they differ by the equations."""
    return rewrite(call("==", left, right), identity(left, left), equations)


def chain(*equations: Theorem) -> Theorem:
    """From a == b and b == c, a == c."""
    result = equations[0]
    for following in equations[1:]:
        left, middle = result.conclusion.args
        if left is middle:
            result = following
        elif following.conclusion.args[1] is not middle:
            result = rewrite(call("==", left, following.conclusion.args[1]), result, [following])
    return result


def flipped(equation: Theorem) -> Theorem:
    return rewrite(call("==", *reversed(equation.conclusion.args)), equation, [equation])


def by_cases(goal: Term, cases: Sequence[tuple[Term, Theorem]], *premises: Theorem) -> Theorem:
    """Join proofs of the goal under cases that, by logic and the premises, leave nothing out."""
    for case, proof in cases:
        if case not in proof.hypotheses and proof.conclusion is goal:
            return proof
    return logic(goal, [*[discharge(case, proof) for case, proof in cases], *premises])


def refuting(assumption: Term, contradiction: Theorem, *premises: Theorem) -> Theorem:
    """The opposite of an assumption from which a contradiction, or something that the premises deny, follows."""
    return logic(opposite(assumption), [discharge(assumption, contradiction), *premises])


def replaced(term: Term, pairs: Sequence[tuple[Term, Term]]) -> Term:
    """The term with other closed terms for some of its closed subterms."""
    done = dict(pairs)

    def visit(node: Term) -> Term:
        if node not in done:
            done[node] = rebuild(node, [visit(arg) for arg in node.args])
        return done[node]

    return visit(term)
