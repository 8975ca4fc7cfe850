"""The state of the search for one claim: its budget, what it has proved, and how to say so."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from traceback import format_exception
from typing import TYPE_CHECKING

from ..kernel.errors import Rejected, TooLarge
from ..kernel.terms import Term
from ..kernel.theorem import Theorem
from .stops import OutOfSteps, OutOfTime, Stuck
from .wording import Note

if TYPE_CHECKING:
    from .context import Context
    from .facts import Fact
    from .hypotheses import Entry
    from .library import Lemma


class Session:
    def __init__(
        self,
        prove: Callable[[Context, Term, int], Theorem | None],
        expired: Callable[[], bool],
        library: Sequence[Lemma],
    ) -> None:
        self.prove, self.expired, self.library = prove, expired, library
        self.steps = 0.0
        self.limit = 0.0  # of steps, for the current attempt
        self.round = 0
        self.cut_short = 0  # how many attempts ran out of their share of steps
        self.side_level = 0  # how many side conditions enclose the current goal
        self.nesting = 0  # how many goals do
        self.generations = 0  # how many took instances of general hypotheses
        self.cuts = 0  # how many are pieces or derivatives of a goal in one variable
        self.names: dict[Term, str] = {}  # of the general hypotheses that are lemmas
        self.entries: dict[frozenset[Term], Entry] = {}
        self.contexts: dict[frozenset[Term], Context] = {}
        self.facts: dict[Term, Fact] = {}  # by formula, those that are normal in every context
        self.theorems: dict[Term, list[Theorem]] = {}  # by conclusion
        self.notes: dict[Theorem, Note] = {}
        self.faults: list[str] = []  # steps that the kernel refused: each is a bug in a method, and is passed over
        self.written: set[Term] = set()  # the parts of the goal, as the user wrote them
        self.routine: set[Term] = set()  # conditions of definedness, which an explanation passes over
        self.asides: set[Theorem] = set()  # side conditions, which it passes over too

    def spend(self, steps: float = 1) -> None:
        """A step is roughly a millisecond."""
        self.steps += steps
        if self.expired():
            raise OutOfTime
        if self.steps > self.limit:
            raise OutOfSteps

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Pass over an attempt that fails."""
        try:
            yield
        except (Stuck, TooLarge):
            pass
        except (Rejected, RecursionError) as error:
            self.faults.append("".join(format_exception(error, limit=-12)))

    def first(self, attempts: Iterable[Callable[[], Theorem]]) -> Theorem | None:
        """The result of the first attempt that succeeds."""
        with self.trying():
            for attempt in attempts:
                with self.trying():
                    return attempt()
        return None

    @contextmanager
    def limited(self, steps: float) -> Iterator[None]:
        """Give up as Stuck after so many steps, so that one attempt cannot starve the others."""
        outer = self.limit
        self.limit = min(outer, self.steps + steps)
        try:
            yield
        except OutOfSteps:
            if self.steps > outer:
                raise
            self.cut_short += 1
            raise Stuck from None
        finally:
            self.limit = outer
