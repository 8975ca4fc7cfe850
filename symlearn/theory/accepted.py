"""Hand a theorem that was built with the kernel's rules, and not found by search, to the user."""

from __future__ import annotations

from collections.abc import Iterable

from ..kernel.claim import Claim
from ..kernel.theorem import Theorem
from ..proof.finding import Finding
from ..proof.result import Result
from ..proof.statement import Statement
from ..search.outcome import Move


class _Built(Result):
    """Its steps are a chain, which is never cut short."""

    def _moves(self, whole: bool) -> list[Move]:
        return list(self._finding.explanation)


def accepted(claim: Claim, theorem: Theorem, moves: Iterable[Move]) -> Result:
    """Raises Rejected unless the kernel takes the theorem as a proof of the claim."""
    finding = Finding("proved", tuple(moves), rests_on=claim.check_proof(theorem))
    return _Built(Statement(claim, ()), finding, theorem)
