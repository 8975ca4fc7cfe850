"""Run a proof function, and let the kernel check what it built against the claim."""

from __future__ import annotations

import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from inspect import iscoroutinefunction, isgeneratorfunction
from typing import Any

from ...kernel.errors import InputError, Rejected, SymlearnError
from ...kernel.terms import FALSE
from ...kernel.theorem import Theorem
from ...search.outcome import Move
from ..finding import Finding
from ..place import Place, PlacedError, is_users, shown
from ..result import Result
from ..statement import Statement
from ..store import Memory
from . import whole
from .author import Proof
from .closing import Closer
from .draft import StepFailed
from .resolving import Resolver, is_reason
from .solving import Solver
from .stated import Stated
from .steps import Step, abbreviation, as_moves, files_of
from .symbols import Definition

ProofFunction = Callable[[Proof], object]


class Written(Result):
    """A claim that was proved step by step. The steps of a stored proof are worked out only if they are asked for."""

    def __init__(
        self,
        statement: Statement,
        finding: Finding,
        theorem: Theorem,
        stated: Stated,
        steps: Callable[[], Sequence[Step]],
    ) -> None:
        super().__init__(statement, finding, theorem)
        self._vocabulary, self._steps = stated.vocabulary, steps

    @cached_property
    def steps(self) -> tuple[Step, ...]:  # type: ignore[override]
        return tuple(self._steps())

    def _moves(self, whole: bool) -> list[Move]:
        moves = list(as_moves(self.steps, whole=whole))
        shown = {name for move in moves for term in move.terms for name in term.free}
        definitions = [s for s in self._vocabulary.symbols.values() if isinstance(s, Definition) and s.name in shown]
        for definition in definitions:  # and those that these use in turn
            definitions += [s for s in definition.symbols if isinstance(s, Definition) and s not in definitions]
        return [*[Move(*abbreviation(definition)) for definition in reversed(definitions)], *moves]


def run(stated: Stated, function: ProofFunction, timeout: float, memory: Memory) -> Result:
    start, resolver = time.perf_counter(), Resolver(timeout)

    def by_steps() -> Result:
        solver = Solver(memory, timeout)
        result = _run(stated, function, solver)
        return _run(stated, function, solver) if not result and memory.doubt_dead_ends() else result

    def steps() -> Sequence[Step]:
        result = by_steps()
        if result.failed_at is None:
            return result.steps
        note = (
            f"The stored proof holds, but its steps cannot be shown, since writing them again failed. {result.reason}"
        )
        return [Step("note", result.failed_at, note=note)]

    if stored := whole.recall(memory, stated.claim, resolver):
        with suppress(Rejected):
            return _proved(stated, *stored, resolver, start, steps)
    return by_steps()


def _proved(
    stated: Stated,
    theorem: Theorem,
    vacuous: bool,
    resolver: Resolver,
    start: float,
    steps: Callable[[], Sequence[Step]],
) -> Written:
    """The kernel has the last word: the theorem must be of the claim, and assume only what that gives and cites."""
    cites = [citation for citation, formula in resolver.cites.items() if formula in theorem.hypotheses]
    symbols = {name for citation in cites for name in resolver.cites[citation].free}
    claim = stated.citing(cites, {name: resolver.functions[name] for name in sorted(symbols)})
    rests_on = claim.check_proof(theorem)
    finding = Finding("proved", (), time.perf_counter() - start - resolver.waited, rests_on=rests_on, vacuous=vacuous)
    return Written(Statement(claim, stated.notes), finding, theorem, stated, steps)


def _run(stated: Stated, function: ProofFunction, solver: Solver) -> Result:
    code = getattr(function, "__code__", None)
    if not callable(function) or isgeneratorfunction(function) or iscoroutinefunction(function):
        raise InputError("a proof is a plain function of one argument, as in `def proof(p): ...`")
    place = Place(code.co_filename, code.co_firstlineno) if code else Place("the proof")
    start = time.perf_counter()
    closer, resolver = Closer(solver), Resolver(solver.timeout)
    proof = Proof(stated, closer, resolver)
    root = proof._block
    try:
        function(proof)
        if proof._block is not root:
            raise InputError("a block of this proof was entered and never left; open it in a `with` statement")
        theorem = proof._finish(root.steps[-1].place if root.steps else place)
    except StepFailed as failure:
        opening = _opening(failure)
        finding = Finding("unknown", (opening, *failure.moves), time.perf_counter() - start - resolver.waited)
        result = Result(Statement(stated.claim, stated.notes), finding)
        result.failed_at = failure.place
        return result
    except Exception as error:
        raise _placed(error, place) from error
    granted = {*stated.claim.hypotheses, *resolver.cites.values()}
    vacuous = any(absurd.hypotheses <= granted for absurd in closer.absurd)
    result = _proved(stated, theorem, vacuous, resolver, start, lambda: root.steps)
    whole.remember(solver.memory, stated.claim, theorem, vacuous, resolver, {place.file, *files_of(root.steps)})
    return result


def _opening(failure: StepFailed) -> Move:
    if failure.formula is FALSE:
        return Move(f"No contradiction was found at {shown(failure.place)}.")
    ending = "." if failure.formula is None else ":"
    return Move(f"The step at {shown(failure.place)} is not proved{ending}", formula=failure.formula)


def by_reasons(items: Sequence[Any]) -> ProofFunction:
    """The proof that `using` stands for: its formulas in turn, and then the goal, each from its reasons."""

    def proof(p: Proof) -> None:
        reasons = list(filter(is_reason, items))
        p.conclude(by=[*reasons, *[p.have(item, by=reasons) for item in items if not is_reason(item)]])

    return proof


def _placed(error: Exception, place: Place) -> Exception:
    """The error, at the last line of the author's that it passed."""
    if isinstance(error, PlacedError):
        return error
    for frame, line in traceback.walk_tb(error.__traceback__):
        if is_users(frame.f_code.co_filename):
            place = Place(frame.f_code.co_filename, line)
    if isinstance(error, Rejected):
        return PlacedError(place, f"the kernel refused this step: {error}")
    return PlacedError(place, str(error) if isinstance(error, SymlearnError) else f"{type(error).__name__}: {error}")
