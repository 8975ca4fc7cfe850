"""Run search on one task, and let the kernel give the verdict."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from ..kernel.certificate import encode_proof, replay, write
from ..kernel.theorem import Theorem
from ..search import decide
from ..search.outcome import Counterexample, LemmaUse, Proof
from . import explanation
from .faults import describe
from .finding import Finding, Task, failure
from .language.sequent import Sequent
from .values import readable

_SEARCH_SHARE = 0.9  # of the time limit; the rest lets search say what was left open, and the kernel replay
_RECURSION_LIMIT = 1000  # Python's own


def judge(task: Task) -> Iterator[Finding]:
    """Each finding replaces the one before, so a verdict is not lost if time runs out while it is explained."""
    try:
        yield from _findings(task)
    except Exception as error:
        yield failure(describe(error))


@lru_cache(maxsize=32)
def _theorem_of(certificate: str) -> Theorem:
    return replay(certificate).theorem


def _findings(task: Task) -> Iterator[Finding]:
    claim = task.claim
    lemmas = tuple(LemmaUse(name, _theorem_of(text), values) for name, text, values in task.hints.lemmas)
    outcome = decide.decide(claim, replace(task.hints.others, lemmas=lemmas), _SEARCH_SHARE * task.timeout)
    if isinstance(outcome, Proof) and isinstance(claim, Sequent):  # one step, which its proof replays
        steps = json.dumps(encode_proof(outcome.theorem))
        yield Finding("proved", outcome.moves, certificate=steps, vacuous=outcome.vacuous)
    elif isinstance(outcome, Proof):
        text = write(claim, outcome.theorem)
        sys.setrecursionlimit(_RECURSION_LIMIT)  # search raises it, and the user's replay will not
        rests_on = replay(text).rests_on
        yield Finding("proved", outcome.moves, certificate=text, rests_on=rests_on, vacuous=outcome.vacuous)
    elif isinstance(outcome, Counterexample):
        claim.check_counterexample(outcome.point, outcome.theorem)
        point = {x.data: readable(outcome.point[x]) for x in claim.variables}
        place, repair = explanation.of_point(claim, outcome.point), explanation.of_repair(outcome.repair)
        found = Finding("refuted", place + repair, point=point, repair=outcome.repair)
        yield found
        with suppress(Exception):  # the verdict stands without the values
            yield replace(found, explanation=place + explanation.of_sides(claim, outcome.point) + repair)
    else:
        yield Finding("unknown", explanation.of_open(claim, outcome, task.timeout))
