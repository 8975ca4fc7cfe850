"""Facts that are taken from the literature."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...kernel.claim import Citation, Claim
from ...kernel.errors import InputError
from ...kernel.parser import parse_term
from ...kernel.printer import show
from ...kernel.terms import Term, all_of, call, implies
from ..place import Place, declare, snapshot
from ..statement import Formula
from ..typeset import Typeset
from .inference import for_all
from .reasons import Usable
from .stated import Stated, read_statement
from .symbols import symbols_in


@dataclass(frozen=True, eq=False, repr=False)
class Cited(Usable, Typeset):
    """Like a theorem, it is read when it is first needed."""

    id: str
    place: Place
    source: str
    title: str
    text: str  # the statement in words
    _arguments: tuple[Any, ...] | None  # of `read_statement`
    original: Cited | None = None  # that `include` made it of

    @cached_property
    def stated(self) -> Stated | None:
        return None if self._arguments is None else read_statement(*self._arguments)

    @cached_property
    def closed(self) -> tuple[Term, Claim]:
        """The statement for all values of its variables, and a claim that cites it alone."""
        if self.stated is None:
            raise InputError(f"the citation {self.id} has no formula, so no step can use it")
        claim = self.stated.claim
        whole = [call("Int", parse_term(name)) for name in claim.integers]
        body = implies(all_of(*whole, *claim.written_given), claim.written_goal)
        formula = for_all(claim.variables, body, display=True)
        functions = {name: sorts for name, sorts in claim.functions.items() if name in symbols_in(formula)}
        return formula, Claim("0 == 0", functions=functions, cites=[Citation(self.id, show(formula), self.source)])

    def __repr__(self) -> str:
        return f"<citation {self.id}>"


def cite(
    id: str,
    statement: Formula = None,
    source: str = "",
    *,
    given: Any = (),
    integers: Iterable[Any] = (),
    functions: Any = None,
    title: str = "",
    text: str = "",
) -> Cited:
    """Take a fact from the literature, for all values of its variables. One with no formula has only its `text`."""
    if not isinstance(source, str) or not source.strip():
        raise InputError('a citation needs its source, as in cite("id", statement, "Author, Title, Theorem 1")')
    if statement is None and not str(text).strip():
        raise InputError("a citation needs a formula, or its statement in words, as text=...")
    arguments = None if statement is None else tuple(snapshot([statement, given, integers, functions]))
    return declare(id, lambda id, place: Cited(id, place, source, str(title), str(text), arguments))
