import math

from symlearn.kernel import certificate
from symlearn.search.decide import Search, decide
from symlearn.search.outcome import Counterexample, Hints, Proof


def verdict(claim, hints=None):
    """With no clock, so that the answer does not depend on the machine. The kernel has the last word."""
    outcome = decide(claim, hints or Hints(), math.inf)
    if isinstance(outcome, Proof):
        assert certificate.replay(certificate.write(claim, outcome.theorem)).rests_on == ()
        return "proved"
    if isinstance(outcome, Counterexample):
        claim.check_counterexample(outcome.point, outcome.theorem)
        return "refuted"
    return "unknown"


def is_proved(claim, hints=None):
    """By proof search alone, which must not offer the kernel a wrong step on the way."""
    search = Search(claim, hints or Hints(), lambda: False)
    theorem = search.by_rounds()
    assert search.session.faults == []
    return theorem is not None and certificate.replay(certificate.write(claim, theorem)).rests_on == ()
