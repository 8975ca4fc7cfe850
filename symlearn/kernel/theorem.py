"""Theorems, which only rules can make.

A theorem says: for all values of its variables and declared symbols, if its hypotheses hold, so does its
conclusion. It remembers the rule and the arguments that made it, and a certificate is that record written out.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn, ParamSpec

from .errors import Rejected, TooLarge
from .limits import checkpoint
from .terms import Term

Sequent = tuple[frozenset[Term], Term]
Arguments = ParamSpec("Arguments")
RULES: dict[str, Callable[..., Theorem]] = {}


class Theorem:
    __slots__ = ("arguments", "conclusion", "hypotheses", "rule")

    hypotheses: frozenset[Term]
    conclusion: Term
    rule: str
    arguments: tuple[Any, ...]

    def __init__(self) -> None:
        raise TypeError("only a rule of the kernel makes a theorem")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise TypeError("a theorem cannot be changed")

    def __repr__(self) -> str:
        return f"{', '.join(sorted(map(repr, self.hypotheses)))} |- {self.conclusion}".lstrip()


_SINGLE = {Term, Theorem, int, str, type(None)}


def _frozen(values: Any) -> Any:
    """Arguments as a certificate holds them: tuples for collections, and Python's own integers."""
    if type(values) not in (tuple, list) and hasattr(values, "__index__"):
        return int(values)
    items = values.items() if type(values) is dict else values
    return tuple([value if type(value) in _SINGLE else _frozen(value) for value in items])


def rule(check: Callable[Arguments, Sequent]) -> Callable[Arguments, Theorem]:
    """Make an inference rule of a function that returns a valid sequent or raises Rejected.

    Its annotations tell certificate.py how to read its arguments, which are positional.
    """

    @wraps(check)
    def infer(*arguments: Arguments.args, **named: Arguments.kwargs) -> Theorem:
        if named:
            raise TypeError("the arguments of a rule are positional")
        checkpoint()
        # A rule reads its premises twice, so from a generator it would take their facts and lose their hypotheses.
        frozen = _frozen(arguments)
        try:
            hypotheses, conclusion = check(*frozen, **named)
        except (RecursionError, MemoryError):
            raise TooLarge(f"a step of {check.__name__} is too deep or too large") from None
        for formula in (conclusion, *hypotheses):
            if formula.loose or not formula.is_formula:
                raise Rejected("a theorem is made of closed formulas")
        theorem = object.__new__(Theorem)
        object.__setattr__(theorem, "hypotheses", hypotheses)
        object.__setattr__(theorem, "conclusion", conclusion)
        object.__setattr__(theorem, "rule", check.__name__)
        object.__setattr__(theorem, "arguments", frozen)
        return theorem

    RULES[check.__name__] = infer
    return infer


def hypotheses_of(*theorems: Theorem) -> frozenset[Term]:
    return frozenset().union(*[theorem.hypotheses for theorem in theorems])
