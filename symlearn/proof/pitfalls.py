"""Notes on hypotheses that say more than they seem to, so that a proof covers fewer cases than its author thinks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from flint import fmpq

from ..kernel.binding import body_at, fresh, nameless
from ..kernel.claim import Claim
from ..kernel.definedness import defined
from ..kernel.errors import TooLarge
from ..kernel.evaluation import Evaluator, working_precision
from ..kernel.terms import PROBABILISTIC, Term, all_of, conjuncts, make, subterms, variables

_TRIED = [fmpq(value) for value in (10**9, -(10**9), 0)]  # for what a ForAll ranges over
_SETTINGS = [fmpq(value) for value in (0, 1, -1, 1000)]  # for the claim's own variables
_MAX_LEAVES = 3


def pitfalls(claim: Claim) -> Iterator[str]:
    for term in subterms(*claim.written_given):
        if term.op == "Derivative" and not term.loose and (extra := _away_from_kinks(nameless(term))):
            yield f"A hypothesis holds {term:brief}, which is defined only where {all_of(*extra):brief}."
    if any(term.op in PROBABILISTIC for term in subterms(*claim.written_given)):
        for hypothesis in claim.hypotheses:
            if hypothesis.op == "ForAll" and _seems_false(hypothesis):
                yield (
                    f"The hypotheses need {hypothesis:brief}, which seems false, and would prove any goal. It speaks of"
                    " every point, not of those that a law gives weight. Bound a declared function instead."
                )


def _away_from_kinks(derivative: Term) -> list[Term]:
    plain = conjuncts(defined(make("differentiable", *derivative.args)))
    return [part for part in conjuncts(defined(derivative)) if part not in plain and part.op != "differentiable"]


def _seems_false(hypothesis: Term) -> bool:
    """In the model, the coordinates of a point take all real values, each apart from the others."""
    body, own = hypothesis, variables(hypothesis)
    while body.op == "ForAll":
        body = body_at(body, fresh("z", body, hypothesis))
    points = [x for x in variables(body) if x not in own]
    parts = [t for t in subterms(body) if t.op == "At" and t.args[0] in points and t.args[1].op == "num"]
    leaves = parts + [x for x in points if all(part.args[0] is not x for part in parts)]
    if len(leaves) > _MAX_LEAVES or len(own) > _MAX_LEAVES:
        return False
    with working_precision(64), suppress(TooLarge):
        return all(
            any(
                Evaluator(dict(zip([*own, *leaves], [*setting, *values], strict=True))).truth(body) is False
                for values in product(_TRIED, repeat=len(leaves))
            )
            for setting in product(_SETTINGS, repeat=len(own))
        )
    return False
