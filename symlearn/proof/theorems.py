"""Named claims, as proof files declare them. Declaring one costs nothing: it is read and proved on demand."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Self

from ..kernel.errors import InputError
from .language.stated import Stated, read_statement
from .place import Place, PlacedError, declare, snapshot
from .proving import DEFAULT_TIMEOUT, Provable, checked_timeout, cited_functions, decide, prove
from .result import Result
from .statement import Formula, listed
from .store import Memory
from .turns import turn
from .typeset import Typeset

__all__ = ["BadTheorem", "Place", "Theorem", "Unreadable", "erratum", "theorem"]

_OPTIONS = [name for name in inspect.signature(prove).parameters if name != "timeout"]
_STATEMENT = ("goal", "given", "integers", "functions")


@dataclass(frozen=True)
class Unreadable:
    """An entry of a file, or a whole file, that holds no claim where one should be."""

    id: str
    place: Place
    reason: str


class Theorem(Provable, Typeset):
    def __init__(
        self,
        id: str,
        place: Place,
        arguments: Mapping[str, Any],
        title: str = "",
        source: str = "",
        is_erratum: bool = False,
    ) -> None:
        self.id, self.title, self.source = id, title, source
        self.place, self.is_erratum = place, is_erratum
        self._arguments = arguments  # of `prove`
        self._result: Result | None = None
        self._time_given = 0.0

    @cached_property
    def stated(self) -> Stated:
        """The statement as its author wrote it. Reading it proves nothing."""
        try:
            goal, given, integers, functions, using = map(self._arguments.get, (*_STATEMENT, "using"))
            return read_statement(goal, given, integers or (), [*cited_functions(using), *listed(functions)])
        except InputError as error:
            raise BadTheorem(self, str(error)) from None

    def __call__(self, proof: Callable[[Any], object]) -> Self:
        """As a decorator, take the function below as the proof."""
        if not inspect.isfunction(proof) or self._arguments.get("proof") or self.is_erratum:
            raise InputError(f"the theorem {self.id} takes one function as its proof; for values, write .at(x=...)")
        self._arguments, self._result = {**self._arguments, "proof": proof}, None
        return self

    def prove(self, timeout: float = DEFAULT_TIMEOUT) -> Result:
        """The result is kept. An unknown one is tried again when more time is given."""
        timeout = checked_timeout(timeout)
        with turn(self):
            if self._result is None or (self._result.status == "unknown" and timeout > self._time_given):
                self._result, self._time_given = self._decide(timeout), timeout
            return self._result

    def _decide(self, timeout: float) -> Result:
        hints = {name: value for name, value in self._arguments.items() if name not in _STATEMENT}
        memory, proved = Memory.of(self.id, self.place), False
        try:
            result = decide(self.stated, timeout, memory, **hints)
            proved = bool(result)
            return result
        except BadTheorem:
            raise
        except PlacedError as error:
            raise BadTheorem(self, error.reason, error.place) from None
        except InputError as error:
            raise BadTheorem(self, str(error)) from None
        finally:
            memory.save(proved)

    def __bool__(self) -> bool:
        raise InputError(f"the theorem {self.id} is only stated so far; ask for its result with .prove()")

    def __repr__(self) -> str:
        return f"<{'erratum' if self.is_erratum else 'theorem'} {self.id}>"


class BadTheorem(PlacedError):
    """A theorem's statement, hints or proof cannot be read."""

    def __init__(self, theorem: Theorem, reason: str, place: Place | None = None) -> None:
        super().__init__(place or theorem.place, f"{theorem.id}: {reason}")
        self.theorem, self.reason = theorem, reason


def theorem(
    id: str,
    goal: Formula,
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    *,
    title: str = "",
    source: str = "",
    **options: Any,
) -> Theorem:
    """Declare a claim that `symlearn check` is to prove. The options are those of `prove`, but for the timeout."""
    arguments = _checked({"goal": goal, "given": given, "integers": integers, **options})
    return declare(id, lambda id, place: Theorem(id, place, arguments, str(title), str(source)))


def erratum(
    id: str,
    goal: Formula,
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    *,
    title: str = "",
    source: str = "",
    **options: Any,
) -> Theorem:
    """Declare a false claim, as it was printed, that `symlearn check` is to refute."""
    arguments = _checked({"goal": goal, "given": given, "integers": integers, **options})
    return declare(id, lambda id, place: Theorem(id, place, arguments, str(title), str(source), is_erratum=True))


def _checked(arguments: dict[str, Any]) -> dict[str, Any]:
    for name in arguments:
        if name not in _OPTIONS:
            close = get_close_matches(name, [*_OPTIONS, "title", "source"], n=1)
            raise InputError(f"a theorem has no option {name!r}" + (f"; did you mean {close[0]}?" if close else ""))
    return {name: snapshot(value) for name, value in arguments.items()}
