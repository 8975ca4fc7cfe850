"""Hand a theorem that was built with the kernel's rules, and not found by search, to the user."""

from __future__ import annotations

from collections.abc import Iterable

from ..kernel.certificate import write
from ..kernel.claim import Claim
from ..kernel.theorem import Theorem
from ..proof.finding import Finding
from ..proof.result import Result
from ..proof.statement import Statement
from ..search.outcome import Move


def accepted(claim: Claim, theorem: Theorem, moves: Iterable[Move]) -> Result:
    """Raises Rejected unless the kernel takes the theorem as a proof of the claim."""
    rests_on = claim.check_proof(theorem)
    finding = Finding("proved", tuple(moves), certificate=write(claim, theorem), rests_on=rests_on)
    return Result(Statement(claim, ()), finding)
