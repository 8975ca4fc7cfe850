"""The answer to one claim."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..kernel.certificate import replay, write
from ..kernel.claim import Claim
from ..kernel.printer import show
from ..kernel.theorem import Theorem
from ..search.outcome import Move
from .certificates import Certificate
from .finding import Finding, Status
from .place import Place, shown
from .report import citation_lines, claim_lines, move_lines, one_line, outline, paragraph
from .statement import Statement
from .typeset import Typeset

if TYPE_CHECKING:
    from .language.stated import Stated
    from .language.steps import Step

_VACUOUS = "The hypotheses contradict each other, so they prove any goal. Check them."


class Result(Typeset):
    """What became of a claim. It is true only when the claim is proved, and prints as a report."""

    steps: tuple[Step, ...] = ()  # of a proof that was written out
    failed_at: Place | None = None  # the step of such a proof that was not proved
    _stated: Stated | None = None  # the claim with its abbreviations, for typesetting
    _latex: Mapping[str, str] = {}  # of the variables, in a claim that the library wrote

    def __init__(self, statement: Statement, finding: Finding, theorem: Theorem | None = None) -> None:
        """A proved result has its certificate in the finding, or else the theorem that its claim has accepted."""
        self._statement, self._finding = statement, finding
        if theorem is not None:
            self._theorem = theorem

    @property
    def status(self) -> Status:
        return self._finding.status

    @property
    def claim(self) -> Claim:
        """The statement as it was received, in text: its `goal`, `given` and `integers`."""
        return self._statement.claim

    @property
    def seconds(self) -> float:
        return self._finding.seconds

    @cached_property
    def certificate(self) -> Certificate | None:
        return Certificate(self._finding.certificate or write(self.claim, self._theorem)) if self else None

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The ids of the cited facts that the proof needs."""
        return self._finding.rests_on

    @property
    def vacuous(self) -> bool:
        """Whether the hypotheses were found to contradict each other."""
        return self._finding.vacuous

    @property
    def counterexample(self) -> dict[str, Any] | None:
        """An exact sympy number for each variable's name."""
        if self.status != "refuted":
            return None
        from .sympy_writer import to_sympy

        return {name: to_sympy(value) for name, value in self._finding.point.items()}

    @property
    def reason(self) -> str | None:
        """What was left open, when the status is unknown."""
        return paragraph(explanation(self)) if self.status == "unknown" else None

    @cached_property
    def _theorem(self) -> Theorem:
        return replay(self._finding.certificate or "").theorem

    def _moves(self, whole: bool) -> list[Move]:
        return list(self._finding.explanation if whole else outline(self._finding.explanation))

    def __bool__(self) -> bool:
        return self.status == "proved"

    def __str__(self) -> str:
        return report(self)

    def __repr__(self) -> str:
        return f"<{self.status}: {one_line(self.claim.goal)}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def explanation(result: Result, whole: bool = False, proof: bool = True) -> list[Move]:
    """What the user should know, and then the proof, the counterexample or what was left open."""
    notes = [*result._statement.notes, *[_VACUOUS] * result.vacuous]
    return [*map(Move, notes), *(result._moves(whole) if proof or not result else ())]


def proved_theorem(result: Result) -> Theorem:
    """The kernel's theorem of a proved result."""
    return result._theorem


def verdict(result: Result) -> str:
    return "proved, vacuously" if result.vacuous else result.status


def report(result: Result, whole: bool = False) -> str:
    details = [*move_lines(explanation(result, whole)), *citation_lines(result.claim, result.rests_on)]
    heading = f"{verdict(result).capitalize()} ({result.seconds:.2f} s)"
    return "\n".join([*claim_lines(result.claim), heading, *[f"  {line}" for line in details]])


def json_fields(result: Result) -> dict[str, Any]:
    finding = result._finding
    fields: dict[str, Any] = {"status": result.status, "seconds": round(result.seconds, 4)}
    if result.status == "proved":
        fields["rests_on"] = list(result.rests_on)
    elif result.status == "refuted":
        fields["counterexample"] = {name: show(value) for name, value in finding.point.items()}
    else:
        fields["reason"] = result.reason
    if result.failed_at:
        fields["failed_at"] = str(shown(result.failed_at))
    if result.vacuous:
        fields["vacuous"] = True
    if finding.repair is not None:
        fields["repair"] = show(finding.repair)
    if result._statement.notes:
        fields["notes"] = list(result._statement.notes)
    return fields | {"claim": result.claim.to_data()}
