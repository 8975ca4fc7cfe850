"""Run a proof function, and let the kernel check what it built against the claim."""

from __future__ import annotations

import time
import traceback
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from ...kernel.certificate import write
from ...kernel.errors import InputError, Rejected, SymlearnError
from ...kernel.terms import FALSE
from ...kernel.theorem import Theorem
from ...search.outcome import Move
from ..certificates import Certificate
from ..finding import Finding
from ..place import Place, PlacedError, is_users, shown
from ..result import Result
from ..statement import Statement
from ..store import Memory
from .author import Proof, StepFailed
from .closing import Closer
from .resolving import Resolver, is_reason
from .solving import Solver
from .stated import Stated
from .steps import Step, as_moves

ProofFunction = Callable[[Proof], object]


class Written(Result):
    """A claim that was proved step by step. Its certificate is written out only if it is asked for."""

    def __init__(self, statement: Statement, finding: Finding, theorem: Theorem, steps: list[Step]) -> None:
        super().__init__(statement, finding)
        self._theorem, self.steps = theorem, tuple(steps)

    @cached_property
    def certificate(self) -> Certificate:
        return Certificate(write(self.claim, self._theorem))

    def _moves(self, whole: bool) -> list[Move]:
        return list(as_moves(self.steps, whole=whole))


def run(stated: Stated, function: ProofFunction, timeout: float, memory: Memory) -> Result:
    code = getattr(function, "__code__", None)
    if not callable(function):
        raise InputError("a proof is a function of one argument, as in `def proof(p): ...`")
    place = Place(code.co_filename, code.co_firstlineno) if code else Place("the proof")
    start = time.perf_counter()
    closer, resolver = Closer(Solver(memory, timeout)), Resolver(timeout)
    proof = Proof(stated, closer, resolver)
    root = proof._block
    try:
        function(proof)
        if proof._block is not root:
            raise InputError("a block of this proof was entered and never left; open it in a `with` statement")
        theorem = proof._finish(root.steps[-1].place if root.steps else place)
    except StepFailed as failure:
        what = "The step" if failure.formula is not FALSE else "The contradiction"
        opening = Move(
            f"{what} at {shown(failure.place)} is not proved:",
            formula=failure.formula if failure.formula is not FALSE else None,
        )
        finding = Finding("unknown", (opening, *failure.moves), time.perf_counter() - start - resolver.waited)
        result = Result(Statement(stated.claim, stated.notes), finding)
        result.failed_at = failure.place
        return result
    except Exception as error:
        raise _placed(error, place) from error
    cites = [citation for citation, formula in resolver.cites.items() if formula in theorem.hypotheses]
    symbols = {name for citation in cites for name in resolver.cites[citation].free}
    claim = stated.citing(cites, {name: resolver.functions[name] for name in sorted(symbols)})
    granted = {*claim.hypotheses, *claim.cited.values()}
    vacuous = any(absurd.hypotheses <= granted for absurd in closer.absurd)
    seconds = time.perf_counter() - start - resolver.waited
    finding = Finding("proved", (), seconds, rests_on=claim.check_proof(theorem), vacuous=vacuous)
    return Written(Statement(claim, stated.notes), finding, theorem, root.steps)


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
