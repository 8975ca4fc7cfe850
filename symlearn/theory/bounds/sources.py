"""The theorems and citations that a derivation starts from."""

from __future__ import annotations

from collections.abc import Iterable

from ...kernel.claim import Claim
from ...kernel.errors import InputError
from ...kernel.logic import assume, logic, specialise
from ...kernel.terms import ZERO, Term, all_of, make
from ...kernel.theorem import Theorem as Sequent
from ...proof.language.citations import Cited
from ...proof.language.inference import for_all
from ...proof.language.stated import Stated
from ...proof.result import Result
from ...proof.theorems import Theorem
from .lemmas import Unsolved, theorem_of

Source = Theorem | Cited
_STATED = make("holds", ZERO, data="#stated")  # marks an assumed statement, whatever is later put into it


def stated(source: Source) -> Stated:
    if not isinstance(source, Theorem | Cited):
        raise InputError(f"a bound is made of a theorem or a citation, not of a {type(source).__name__}")
    if source.stated is None or getattr(source, "is_erratum", False):
        raise InputError(f"{source.id} is an erratum or has no formula, so it is no bound")
    return source.stated


def opened(source: Source, replay: bool) -> Sequent:
    """Its hypotheses |- its conclusion. Without `replay`, a theorem's statement is assumed, as a citation's is."""
    claim = stated(source).claim
    if isinstance(source, Cited):
        general = source.closed[1].cited[source.id]
    elif replay:
        return theorem_of(_proof(source))
    else:
        general = make("and", _STATED, _closed(claim))
    theorem = logic(general.args[1] if _STATED in general.args else general, [assume(general)])
    for x in claim.variables:
        theorem = specialise(theorem, x)
    return logic(claim.conclusion, [theorem, *map(assume, claim.hypotheses)])


def is_stated(formula: Term, sources: Iterable[Source]) -> bool:
    """Whether `opened` assumed it."""
    cited = (source.closed[1].cited[source.id] for source in sources if isinstance(source, Cited))
    return (formula.op == "and" and _STATED in formula.args) or formula in cited


def _proof(source: Theorem) -> Result:
    result = source.prove()
    if not result:
        raise Unsolved(f"{source.id} is {result.status}\n{result}")
    return result


def _closed(claim: Claim) -> Term:
    return for_all(claim.variables, make("implies", all_of(*claim.hypotheses), claim.conclusion))


def citing(source: Source) -> Claim:
    """A claim that cites what the source rests on."""
    return source.closed[1] if isinstance(source, Cited) else _proof(source).claim
