"""A statement as its author wrote it, with named hypotheses and abbreviations, beside the claim that it means."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...kernel.claim import Citation, Claim
from ...kernel.errors import InputError
from ...kernel.printer import show
from ...kernel.terms import Term
from ..statement import Formula, listed, state
from .symbols import Function, Vocabulary, symbols_in, sympy_symbols


@dataclass(frozen=True)
class Stated:
    goal: Term  # as shown, with its abbreviations
    given: tuple[Term, ...]
    names: Mapping[str, int]  # the place in `given` of each named hypothesis
    vocabulary: Vocabulary
    claim: Claim  # written out, and with no citation yet
    notes: tuple[str, ...]

    def citing(self, cites: Sequence[Citation], functions: Mapping[str, str]) -> Claim:
        claim = self.claim
        return (
            Claim(claim.goal, claim.given, claim.integers, {**functions, **claim.functions}, cites) if cites else claim
        )


def read_statement(goal: Formula, given: Any = (), integers: Iterable[Any] = (), functions: Any = None) -> Stated:
    hypotheses: list[Formula] = []
    names: dict[str, int] = {}
    for item in listed(given):
        for name, hypothesis in item.items() if isinstance(item, Mapping) else [(None, item)]:
            if name is not None and (not isinstance(name, str) or name in names):
                raise InputError(f"the name of a hypothesis is text, and is used once; {name!r} is not")
            if name is not None:
                if type(hypothesis).__name__ == "BooleanTrue":
                    raise InputError(f"sympy turned the hypothesis {name!r} into True; write it as text, in quotes")
                names[name] = sum(type(h).__name__ != "BooleanTrue" for h in hypotheses)
            hypotheses.append(hypothesis)
    vocabulary = Vocabulary.of(functions).including(sympy_symbols([goal, *hypotheses]))
    statement = state(goal, hypotheses, integers, vocabulary.sorts)
    shown = claim = statement.claim
    inferred = [Function(name, sorts) for name, sorts in shown.functions.items() if name not in vocabulary.symbols]
    vocabulary = vocabulary.including(inferred)
    if len(vocabulary.functions) < len(vocabulary.symbols):
        terms = (shown.written_goal, *shown.written_given)
        expanded = [vocabulary.expand(term) for term in terms]
        texts = (shown.goal, *shown.given)
        first, *rest = [
            text if new is old else show(new) for text, old, new in zip(texts, terms, expanded, strict=True)
        ]
        used = symbols_in(*expanded)
        claim = Claim(first, rest, shown.integers, {f: sorts for f, sorts in vocabulary.functions.items() if f in used})
    return Stated(shown.written_goal, shown.written_given, names, vocabulary, claim, statement.notes)
