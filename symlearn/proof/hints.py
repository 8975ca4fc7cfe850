"""Read the user's hints, in a form that can travel to a worker."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..kernel.binding import nameless
from ..kernel.claim import Citation, Claim
from ..kernel.errors import InputError
from ..kernel.parser import parse_formula, parse_term
from ..kernel.signature import Signature
from ..kernel.terms import Term, call, variables
from ..search.outcome import Hints
from .statement import Formula, TextWriter, listed


@dataclass(frozen=True)
class Lemma:
    """A proved claim that is offered to search, with values for some of its variables as the user wrote them."""

    name: str
    claim: Claim
    certificate: str
    rests_on: tuple[str, ...]
    values: Mapping[Any, Any]


@dataclass(frozen=True)
class PackedHints:
    lemmas: tuple[tuple[str, str, Mapping[Term, Term]], ...]  # a theorem travels as its certificate
    others: Hints


def inherited_citations(lemmas: Sequence[Lemma]) -> tuple[list[Citation], dict[str, str]]:
    """The cited facts that the lemmas rest on, and the functions that these speak of. What uses them carries them."""
    cites: dict[Citation, None] = {}
    functions: dict[str, str] = {}
    for lemma in lemmas:
        needed = [cite for cite in lemma.claim.cites if cite.id in lemma.rests_on]
        cites |= dict.fromkeys(needed)
        functions |= {name: lemma.claim.functions[name] for cite in needed for name in lemma.claim.cited[cite.id].free}
    return list(cites), dict(sorted(functions.items()))


def read_hints(
    claim: Claim, lemmas: Sequence[Lemma], steps: Sequence[Formula], cases: Any, substitute: Any, induct: Any
) -> PackedHints:
    def formulas(items: Any, place: str) -> tuple[Term, ...]:
        return tuple(_read(item, place, claim.signature, is_formula=True) for item in listed(items))

    if isinstance(substitute, Mapping):
        sides = [[_read(side, "substitute", claim.signature) for side in pair] for pair in substitute.items()]
        equations = tuple(call("==", *pair) for pair in sides)
    else:
        equations = formulas(substitute, "substitute")
    known = set(claim.variables)
    for equation in equations:
        new = set(variables(equation)) - known
        if equation.op != "==" or len(new) != 1:
            raise InputError(f"in substitute, {equation} must be an equation with one new variable, as x == exp(u) is")
        known |= new
    hints = Hints((), formulas(steps, "using"), formulas(cases, "cases"), equations, _induction_variable(claim, induct))
    for place, terms in (("using", hints.steps), ("cases", hints.cases)):
        if strangers := [x for x in variables(*terms) if x not in known]:
            raise InputError(f"in {place}, {strangers[0]} is not a variable of the claim")
    return PackedHints(tuple((lemma.name, lemma.certificate, _values(lemma, claim)) for lemma in lemmas), hints)


def _read(item: object, place: str, signature: Signature, is_formula: bool = False) -> Term:
    """A hint's symbols count by name alone: what they assume adds no hypothesis."""
    text = str(item) if type(item) is int and item.bit_length() < 64 else TextWriter().text(item, f"a hint of {place}")
    try:
        return nameless((parse_formula if is_formula else parse_term)(text, signature))
    except InputError as error:
        raise InputError(f"in {place}, {error}") from None


def _induction_variable(claim: Claim, induct: object) -> Term | None:
    if induct is None:
        return None
    n = _read(induct, "induct", claim.signature)
    if n.op != "var" or call("Int", n) not in claim.hypotheses:
        raise InputError(f"induct needs an integer variable of the claim, and {n} is not listed among its integers")
    return n


def _values(lemma: Lemma, claim: Claim) -> dict[Term, Term]:
    values = {}
    for key, value in lemma.values.items():
        head = _read(key, "using", lemma.claim.signature)
        if head.op != "apply" and head not in lemma.claim.variables:
            has = ", ".join(map(str, lemma.claim.variables)) or "none"
            raise InputError(f"in using, {head} is not a variable of the lemma {lemma.name}, which has {has}")
        values[head] = _read(value, "using", claim.signature)
    return values
