"""Decide a step. The kernel's verdict on its claim stands, unless a counterexample may not be one for the author."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ...kernel.binding import nameless, substitute
from ...kernel.definedness import meaning
from ...kernel.errors import InputError
from ...kernel.parser import parse_formula
from ...kernel.printer import show
from ...kernel.terms import Term, call, conjuncts, make, subterms, var, variables
from ...proof.proving import prove
from ...proof.result import Result, json_fields, proved_theorem
from .doubts import Doubts
from .hypotheses import Borrowed, Hypotheses, conditions_of, hypotheses_of
from .library import applications, functions_of, tightest
from .step import Step

Status = Literal["proved", "refuted", "unknown", "cited", "skipped", "error"]
_LEAST_SHARE = 0.2  # of the time limit, for each further attempt
_REPAIR_SHARE = 0.1
_MAX_GUESSED = 8  # variables


@dataclass(frozen=True)
class Verdict:
    status: Status
    hypotheses: Hypotheses | None = None
    result: Result | None = None  # which may be refuted where the step is unknown
    rests_on: tuple[str, ...] = ()
    repair: tuple[Term, ...] = ()  # further hypotheses with which the claim was proved
    doubts: tuple[str, ...] = ()  # what the point of a refuted result was not held to
    likely: tuple[Term, ...] = ()  # the same, as formulas
    problem: str = ""
    seconds: float = 0.0


def decide(step: Step, timeout: float) -> Verdict:
    """The verdict is kept. No steps use each other in a circle, so no two threads wait for each other."""
    for used in _in_order_of_use(step):
        with used.lock:
            if used.verdict is None:
                start = time.perf_counter()
                used.verdict = replace(_decide(used, timeout), seconds=time.perf_counter() - start)
            verdict = used.verdict
    return verdict


def _in_order_of_use(last: Step) -> list[Step]:
    order: dict[Step, None] = {}
    waiting = [last]
    while waiting:
        needed = (*waiting[-1].uses, *waiting[-1].cited_before)
        if more := [step for step in needed if step not in order and step.verdict is None]:
            waiting += more
        else:
            order[waiting.pop()] = None
    return list(order)


def _decide(step: Step, timeout: float) -> Verdict:
    hypotheses = None if step.goal is None else hypotheses_of(step, step.goal)
    if step.source:
        return Verdict("cited", hypotheses)
    if step.problem:
        return Verdict("error" if step.is_marked else "skipped", problem=step.problem)
    if step.goal is None or not step.is_checked:
        return Verdict("skipped", hypotheses, problem=step.skipped)
    try:
        return _searched(step, step.goal, timeout)
    except InputError as error:
        return Verdict("error" if step.is_marked else "skipped", problem=str(error))


def _searched(step: Step, goal: Term, timeout: float) -> Verdict:
    deadline = time.monotonic() + timeout

    def time_left() -> float:
        return max(deadline - time.monotonic(), _LEAST_SHARE * timeout)

    hypotheses = hypotheses_of(step, goal, map(_borrowed, step.uses))
    result = _with_library(step, goal, hypotheses, timeout)
    if step.theorems and not result:  # search finds no counterexample among the library's functions
        result = _prove(goal, hypotheses.all, time_left())
    if step.cited_before and not result:
        more = hypotheses_of(step, goal, map(_borrowed, (*step.uses, *step.cited_before)))
        second = _with_library(step, goal, more, time_left())
        if second and not second.vacuous:
            hypotheses, result = more, second
    if not result and step.termwise and (reread := step.termwise()) and reread.goal:
        termwise = hypotheses_of(reread, reread.goal)
        sorts = {name: ", ".join(["real"] * s.arity) + " -> real" for name, s in termwise.symbols.items() if s.arity}
        second = _prove(termwise.goal, termwise.all, min(time_left(), timeout / 2), functions=sorts)
        if second and not second.vacuous:
            return Verdict("proved", termwise, second)
    if result:
        return Verdict("proved", hypotheses, result, _rests_on(result, hypotheses))
    if result.status == "unknown":
        return Verdict("unknown", hypotheses, result)
    return _failed(step, hypotheses, result, timeout, time_left())


def _failed(step: Step, hypotheses: Hypotheses, result: Result, timeout: float, time_left: float) -> Verdict:
    """The kernel refuted the claim. The step is refuted only by a point that its author would accept."""
    goal = hypotheses.goal
    found = json_fields(result).get("repair")
    repair: tuple[Term, ...] = (parse_formula(found),) if found else ()
    repair = tuple(formula for formula in repair if not _restates(formula, goal))
    if not _may_cancel(goal, hypotheses):
        repair = ()
    elif not (step.is_marked or repair):
        repair = _usual_conditions(goal, hypotheses, _REPAIR_SHARE * timeout)
    doubts = Doubts(step, hypotheses)
    verdict = Verdict("unknown", hypotheses, result, repair=repair, doubts=doubts.ignored())
    if not step.is_marked or hypotheses.has_free_terms or verdict.doubts:
        return verdict
    if not (likely := doubts.likely()):
        return replace(verdict, status="refuted")
    narrowed = hypotheses_of(replace(step, given=(*step.given, *likely)), goal, map(_borrowed, step.uses))
    second = _prove(goal, narrowed.all, time_left)
    if second.vacuous:
        return replace(verdict, status="refuted")
    if second.status == "refuted" and not narrowed.has_free_terms:
        return Verdict("refuted", narrowed, second, repair=repair)
    return replace(verdict, repair=likely if second else repair, likely=likely)


def _restates(repair: Term, goal: Term) -> bool:
    return repair.op == goal.op and repair.args[0] is goal.args[0] and not goal.args[-1].free


def _may_cancel(goal: Term, hypotheses: Hypotheses) -> bool:
    """Whether each free term stands on both sides, so that the step may be arithmetic alone."""
    return all(name in side.free for name in goal.free if hypotheses.symbols[name].is_free for side in goal.args)


def _borrowed(step: Step) -> Borrowed:
    verdict = step.verdict or Verdict("unknown")
    chosen = verdict.hypotheses
    if verdict.status != "proved" or chosen is None:
        return Borrowed(step, conditions_of(step), (step.id,))
    conditions = (*chosen.own, *chosen.met) if chosen.goal is step.goal else (*step.given, *step.assumed)
    return Borrowed(step, tuple(dict.fromkeys(conditions)), verdict.rests_on)


def _prove(goal: Term, hypotheses: Sequence[Term], timeout: float, **options: Any) -> Result:
    whole = [formula for formula in hypotheses if formula.op == "Int" and formula.args[0].op == "var"]
    given = [show(formula) for formula in hypotheses if formula not in whole]
    return prove(show(goal), given, [show(formula.args[0]) for formula in whole], timeout=timeout, **options)


def _with_library(step: Step, goal: Term, hypotheses: Hypotheses, timeout: float) -> Result:
    functions = functions_of(step.theorems)
    renamed = applications(hypotheses.symbols, functions) if functions else {}
    formulas = [substitute(formula, renamed) for formula in (goal, *hypotheses.all)]
    if "FiniteVC" in functions:  # the notes compute with this dimension, so it is a number
        dimensions = [term for term in subterms(*formulas) if term.op == "apply" and term.data == "VCdim"]
        formulas += [make("holds", *term.args, data="FiniteVC") for term in dimensions]
    using = [tightest(entry, formulas) for entry in step.theorems]
    return _prove(formulas[0], formulas[1:], timeout, functions=functions, using=using)


def _rests_on(result: Result, hypotheses: Hypotheses) -> tuple[str, ...]:
    """The library's citations, and each borrowed step that is not proved and that the kernel's theorem assumes."""
    ids = list(result.rests_on)
    if any(other.rests_on for other in hypotheses.borrowed.values()):
        read = dict(zip(result.claim.given, result.claim.written_given, strict=True))
        parts = {text: set(conjuncts(meaning(nameless(formula)))) for text, formula in read.items()}
        unproved = {show(formula): other for formula, other in hypotheses.borrowed.items() if other.rests_on}
        sure = set().union(
            *[parts[text] for text in map(show, hypotheses.all) if text in parts and text not in unproved]
        )
        needed = proved_theorem(result).hypotheses - sure
        for text, other in unproved.items():
            if text not in parts or not needed.isdisjoint(parts[text]):
                ids += other.rests_on
    return tuple(dict.fromkeys(ids))


def _usual_conditions(goal: Term, hypotheses: Hypotheses, timeout: float) -> tuple[Term, ...]:
    """What authors leave unsaid: that quantities are positive, or at least 1, and that limits are integers."""
    names = variables(goal)
    counted = (term for term in subterms(goal) if term.op in ("Sum", "Product", "Max", "binomial", "factorial"))
    limits = [part for term in counted for part in (term.args[1:] if len(term.args) == 3 else term.args)]
    whole = [call("Int", var(x.data)) for x in variables(*limits)]

    def proves(extra: Sequence[Term]) -> bool:
        result = _prove(goal, [*hypotheses.all, *extra], timeout)
        return bool(result) and not result.vacuous

    for op, bound in ((">", 0), (">=", 1)) if 0 < len(names) <= _MAX_GUESSED else ():
        extra = [*whole, *[call(op, x, bound) for x in names]]
        if proves(extra):
            for formula in extra[len(whole) :]:
                if proves(fewer := [other for other in extra if other is not formula]):
                    extra = fewer
            return tuple(extra)
    return ()
