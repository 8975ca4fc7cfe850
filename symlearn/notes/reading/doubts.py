"""Why a point that breaks a claim may be no counterexample to what the author meant.

To the kernel, a_n, a_{n+1} and a' are unrelated variables. To the author, a hypothesis on one may bind the others.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations

from ...kernel.binding import substitute
from ...kernel.terms import Term, var
from .context import Symbol
from .hypotheses import Hypotheses
from .library import functions_of
from .names import letters_in
from .nodes import Nodes, script, spelling, split
from .step import Step

_INDICES = frozenset((*"ijklmnst", r"\ell"))  # the S of L_S is a label
_TWINS = [(rf"\{name}", rf"\var{name}") for name in ("epsilon", "phi", "theta", "rho")]


class Doubts:
    def __init__(self, step: Step, hypotheses: Hypotheses) -> None:
        self.step, self.held = step, hypotheses.symbols
        self.symbols: dict[str, Symbol] = dict(step.symbols)
        self.stated = [*step.given, *step.assumed]
        for used in step.uses:
            self.symbols = used.symbols | self.symbols
            self.stated += filter(None, [used.goal])
        self.constrained = frozenset[str]().union(*[formula.free for formula in self.stated])
        sides = [side for formula in self.stated if formula.op == "==" for side in formula.args]
        self.in_equations = {self._spelt(side.data) for side in sides if side.op == "var"}

    def ignored(self) -> tuple[str, ...]:
        """What the author said or may mean, and no point was held to."""
        theorems = [f"the theorem {entry.id}" for entry in self.step.theorems if functions_of((entry,))]
        others = [f"the hypothesis on {self._spelt(x)} at other indices" for x, meant in self._lent() if not meant]
        return tuple(dict.fromkeys((*self.step.doubts, *theorems, *others, *self._coinciding(), *self._unsaid())))

    def likely(self) -> tuple[Term, ...]:
        """Further hypotheses that the author may take for granted, such as a_1 >= 0 after a_i >= 0."""
        found = [*self.step.likely, *[meant for _, meant in self._lent() if meant]]
        return tuple(dict.fromkeys(x for x in found if x not in self.stated and not x.free.isdisjoint(self.held)))

    def _spelt(self, name: str) -> str:
        return self.symbols[name].spelling

    def _lent(self) -> Iterator[tuple[str, Term | None]]:
        """For a hypothesis on a_i and each other a_j of the claim: what it would say of that one, if that is plain."""
        members = _members(self.held)
        for formula in self.stated:
            named = _members({name: self.symbols[name] for name in sorted(formula.free)})
            indexed = {name: found for name in named if (found := _INDICES & set(letters_in(named[name][1])))}
            plain = {self._spelt(name) for name in formula.free}
            for name, indices in indexed.items():
                is_plain = len(indexed) == 1 and len(named[name][1]) == 1 and plain.isdisjoint(indices)
                for other, (family, _) in members.items():
                    if family == named[name][0] and other not in formula.free:
                        yield name, substitute(formula, {var(name): var(other)}) if is_plain else None

    def _coinciding(self) -> Iterator[str]:
        for (first, (family, one)), (second, (kin, two)) in combinations(_members(self.held).items(), 2):
            is_reordered = sorted(map(spelling, split(one, "+"))) == sorted(map(spelling, split(two, "+")))
            differing = set(letters_in(one)) ^ set(letters_in(two))
            if family == kin and (is_reordered or not differing.isdisjoint(self.in_equations)):
                yield f"the case that {self._spelt(first)} is {self._spelt(second)}"

    def _unsaid(self) -> Iterator[str]:
        """Of the names that no hypothesis holds."""
        bound = set(map(self._spelt, self.constrained))
        for name, symbol in self.held.items():
            if name in self.constrained or not symbol.is_name:
                continue
            head, *marks = symbol.nodes
            is_dotted = head.text in (r"\dot", r"\ddot")
            base = spelling([*(head.inside if is_dotted else [head]), *[mark for mark in marks if mark.text != "'"]])
            if base != symbol.spelling and base in self.in_equations:
                yield f"the reading of {symbol.spelling} as a derivative"
            if symbol.spelling in ("i", r"\mathrm{i}"):
                yield f"the reading of {symbol.spelling} as the imaginary unit"
            for twin in (twin for twins in _TWINS if symbol.spelling in twins for twin in bound.intersection(twins)):
                yield f"what is said of {twin}, which is read as another variable than {symbol.spelling}"


def _members(symbols: Mapping[str, Symbol]) -> dict[str, tuple[str, Nodes]]:
    """The family and the subscript of each name that has one."""
    return {
        name: (spelling([node for node in symbol.nodes if node.text != "_"]), below)
        for name, symbol in symbols.items()
        if symbol.is_name and (below := script(symbol.nodes, 0, "_"))
    }
