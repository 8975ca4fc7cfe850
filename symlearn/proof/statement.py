"""Make a claim of what the user wrote. A claim is its text, so sympy input is printed first, and then parsed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..kernel.claim import Citation, Claim
from ..kernel.errors import InputError, Rejected
from ..kernel.limits import MAX_TEXT
from ..kernel.printer import show, spell
from ..kernel.terms import Term
from .allowance import Exhausted, allowance
from .pitfalls import pitfalls

if TYPE_CHECKING:
    from .sympy_reader import SympyReader

Formula = Any  # text, or a sympy relation

_PYTHON_BOOL = (
    "{place} is Python's {value}, not a relation. Python compares numbers at once, and == and != only ask whether two"
    " expressions look alike. Write sympy.Eq(a, b) or sympy.Ne(a, b), or write it as text, in quotes"
)
_SYMPY_BOOL = (
    "sympy turned {place} into {value} before symlearn saw it. That is no proof: sympy cancels x/x and compares"
    " constants to a few digits. Write it as text, in quotes, or build it under `with sympy.evaluate(False):`"
)
_REAL_NAMESAKE = (
    "Under ForAll or Exists, {name} is another variable, which ranges over all reals. For integers, add Int({name})"
    " inside."
)


@dataclass(frozen=True)
class Statement:
    claim: Claim
    notes: tuple[str, ...]  # what the user should know of how it was read


def state(
    goal: Formula,
    given: Iterable[Formula] = (),
    integers: Iterable[Any] = (),
    functions: Mapping[str, str] | None = None,
    cites: Sequence[Citation] = (),
) -> Statement:
    writer = TextWriter()
    goal_text = writer.text(goal, "the goal")
    hypotheses = []
    notes = []
    given = listed(given)
    # p > 0 is True for a positive p. That is harmless only if each use of p brings the symbol, and its sign, along.
    all_sympy = not any(isinstance(item, str) for item in (goal, *given))
    for number, hypothesis in enumerate(given, start=1):
        if all_sympy and type(hypothesis).__name__ == "BooleanTrue":
            notes.append(f"sympy turned hypothesis {number} into True, so it adds nothing to the statement.")
        else:
            hypotheses.append(writer.text(hypothesis, f"hypothesis {number}"))
    names = [name for item in listed(integers) for name in _names(writer.text(item, "the list of integers"))]
    declared = declarations(functions)
    if writer.saw_sympy:
        reader = writer.reader
        hypotheses += [text for fact in reader.assumptions if (text := show(fact)) not in hypotheses]
        names += map(spell, reader.integers)
        declared, notes = reader.functions | declared, notes + reader.notes
    try:
        with allowance():
            claim = Claim(goal_text, hypotheses, list(dict.fromkeys(names)), declared, cites)
            notes += pitfalls(claim)
    except Exhausted as reason:
        raise InputError(f"the claim is too large to read: {reason}") from None
    return Statement(claim, (*notes, *[_REAL_NAMESAKE.format(name=spell(name)) for name in claim.real_namesakes]))


def listed(items: Any) -> list[Any]:
    """One item may stand for a list of one. A set is sorted, so that results repeat."""
    if items is None:
        return []
    if isinstance(items, set | frozenset):
        return sorted(items, key=str)
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str | bytes | Mapping) else [items]


def _names(text: str) -> list[str]:
    return re.findall(r"(?:`[^`]*`)+|[^,\s]+", text)


def declarations(functions: object) -> dict[str, str]:
    if functions is None:
        return {}
    if not isinstance(functions, Mapping) or not all(isinstance(x, str) for pair in functions.items() for x in pair):
        raise InputError("functions gives each name its sorts, as in functions={'f': 'real -> real'}")
    return dict(functions)


class TextWriter:
    """Gives the text of each input. It imports sympy only for an input that is not text already."""

    def __init__(self) -> None:
        self.saw_sympy = False

    @cached_property
    def reader(self) -> SympyReader:
        from .sympy_reader import SympyReader

        self.saw_sympy = True
        return SympyReader()

    def text(self, item: object, place: str) -> str:
        if isinstance(item, str):
            return item
        if type(item).__name__ in ("bool", "bool_"):  # numpy's too
            raise InputError(_PYTHON_BOOL.format(place=place, value=item))
        if type(item).__name__ in ("BooleanTrue", "BooleanFalse"):
            raise InputError(_SYMPY_BOOL.format(place=place, value=item))
        try:
            term = item if isinstance(item, Term) else self.reader.read(item)
            if term.size > MAX_TEXT:
                raise InputError(f"the formula has more than {MAX_TEXT:,} characters when it is written out")
            return show(term)
        except (InputError, Rejected) as error:
            raise InputError(f"in {place}, {error}") from None
