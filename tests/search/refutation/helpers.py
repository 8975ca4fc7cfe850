"""Run the refuter as the prover does."""

from symlearn.kernel.claim import Claim
from symlearn.kernel.printer import show
from symlearn.search.refutation import Refuter


def no_prover(relation):
    return None


def never():
    return False


def claim_of(goal, given="", integers="", **rest):
    return Claim(goal, given.split("; ") if given else [], integers.split(), **rest)


def refute(claim, prove_closed=no_prover, efforts=3):
    """The counterexample, checked, or None."""
    refuter = Refuter(claim, prove_closed, never)
    for effort in range(efforts):
        if found := refuter.search(effort):
            claim.check_counterexample(found.point, found.theorem)
            return found
    return None


def shown(point):
    return {x.data: show(value) for x, value in point.items()}
