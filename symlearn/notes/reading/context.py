"""What the directives say of the symbols of a display, and what reading it finds out about them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...kernel.terms import Term, var
from .names import letters_in
from .nodes import Nodes, spelling
from .unknowns import ANY, Range, bound_names


@dataclass(frozen=True)
class Symbol:
    spelling: str  # the author's, in LaTeX
    nodes: Nodes = field(default=(), compare=False)
    is_name: bool = True
    is_free: bool = False  # a term that was not looked into, so a value for it is no counterexample
    known: Range = ANY
    arity: int = 0  # of a family, such as a_i

    @property
    def holds(self) -> frozenset[str]:
        """The letters that it speaks of: the a of a_i, and the X and t of P(X > t)."""
        return frozenset(letters_in(self.nodes, in_subscripts=False))

    @property
    def letters(self) -> frozenset[str]:
        """Also those of its subscripts."""
        return frozenset(letters_in(self.nodes))


@dataclass(frozen=True)
class Definition:
    """let h(u) = ..."""

    parameters: tuple[Nodes, ...]
    body: Nodes

    @property
    def free_letters(self) -> set[str]:
        return set(letters_in(self.body)) - bound_names(self.body) - set(map(spelling, self.parameters))


@dataclass
class Context:
    """Names are held by their spelling."""

    opaque: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    equations: Mapping[str, Nodes] = field(default_factory=dict)
    guessing: bool = False  # take f(x) for an application, as no directive can say so
    gathering: bool = False  # a first reading, which only finds the names that stand alone
    must_reread: bool = False
    alone: set[str] = field(default_factory=set)
    symbols: dict[str, Symbol] = field(default_factory=dict)  # by the variable's name in a claim
    has_families: bool = False  # a sum runs over something like a_i
    reads_families: bool = False
    families: set[str] = field(default_factory=set)
    ranges: dict[Term, set[tuple[Term, Term]]] = field(default_factory=dict)  # of each index
    likely: list[Term] = field(default_factory=list)  # what the author may take for granted, as n >= 1 in N
    unfolded: int = 0  # how many definitions were put in

    def puts_off(self) -> bool:
        """Whether a choice must wait for the second reading, when it is known which names stand alone."""
        self.must_reread |= self.gathering
        return self.gathering

    def variable(self, name: str, symbol: Symbol) -> Term:
        self.symbols[name] = symbol
        return var(name)
