"""A bound as users hold it: an expression with its conditions, its source and its proof."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from ...kernel.binding import substitute
from ...kernel.errors import InputError
from ...kernel.parser import parse_term
from ...kernel.printer import show
from ...kernel.rationals import whole_literal
from ...kernel.terms import FOLDS, Term, call, make, subterms, var, variables
from ...kernel.tokens import printable
from ...networks.architecture import is_sequence
from ...networks.values import Expr
from ...proof.proving import DEFAULT_TIMEOUT
from ...proof.result import Result
from ...proof.statement import Formula
from ...proof.typeset import Typeset
from ..accepted import accepted
from . import exact, steps
from .closed_form import Sufficient, solve_sufficient
from .counted import running_totals, values_of
from .counts import Counts
from .derivation import Condition, Derivation
from .ledger import is_arithmetic
from .optimum import best_parameter
from .reading import Setting, Valued, as_expression, require_order, variable_of
from .showing import as_moves, as_text, shortened
from .sources import Source
from .tables import plain, table
from .thresholds import Threshold


@dataclass(frozen=True)
class Solved(Threshold):
    """A threshold, and the bound that it gives."""

    bound: Bound

    def __str__(self) -> str:
        return str(self.bound)


class Bound(Valued, Typeset):
    """A theorem or citation of the form `quantity <= expression`, or one that was derived from such."""

    def __init__(self, source: Source | Derivation) -> None:
        self._origin = source

    @cached_property
    def _derivation(self) -> Derivation:
        return self._origin if isinstance(self._origin, Derivation) else Derivation.of(self._origin)

    @property
    def quantity(self) -> str:
        """What is bounded."""
        return show(shortened(self._derivation, self._derivation.left))

    @property
    def expr(self) -> Expr:
        return as_expression(plain(self._derivation.right), self._derivation.symbols)

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(show(shortened(self._derivation, formula)) for formula in self._derivation.given)

    @property
    def sources(self) -> dict[str, str]:
        """The theorems and citations that it was derived from: by id, where each comes from."""
        return {source.id: source.source or source.title for source in self._derivation.sources}

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The cited facts under those. Finding them replays the proofs."""
        return self.prove().rests_on

    def prove(self) -> Result:
        """The whole proof, down to the citations, with its certificate."""
        return self._proof

    @cached_property
    def _proof(self) -> Result:
        theorem = self._derivation.theorem(True)
        return accepted(self._derivation.claim(), theorem, as_moves(self._derivation))

    def __call__(self, values: Counts | Mapping[Any, Any] | None = None, /, **named: Any) -> Bound:
        """With numbers or expressions for some variables, lists for sequences, or the counts of a network."""
        derivation = self._derivation
        if isinstance(values, Counts):
            derivation = derivation.at(values_of(values, self._derivation), partial(running_totals, values))
            return Bound(derivation)(**named)
        setting = Setting(functions=derivation.functions)
        table = self._values(setting, _named(values, named))
        return Bound(_assuming(derivation.at(table), setting))

    def bare(self, values: Counts | Mapping[Any, Any] | None = None, /, **named: Any) -> Expr:
        """The expression at these values, whether or not the conditions hold. It need not be a bound."""
        table = values_of(values, self._derivation) if isinstance(values, Counts) else {}
        setting = Setting(functions=self._derivation.functions)
        table |= self._values(setting, named if isinstance(values, Counts) else _named(values, named))
        return as_expression(
            plain(substitute(self._derivation.right, table)), {**self._derivation.symbols, **setting.symbols}
        )

    def using(self, *inner: Bound | Formula) -> Bound:
        """Put each bound, or each hypothesis such as "VCdim(F) <= 10", into this one, in turn."""
        derivation = self._derivation
        for item in inner:
            if isinstance(item, Bound):
                derivation = steps.composed(derivation, item._derivation)
            else:
                setting = Setting(functions=derivation.functions)
                formula = setting.formula(item, "the hypothesis")
                if not formula.op.endswith("="):
                    raise InputError(f"write the hypothesis with <=, not as {formula:brief}")
                hypothesis = steps.assumed(call("<=", *require_order(formula)), derivation.functions)
                derivation = _assuming(steps.composed(derivation, hypothesis), setting)
        return Bound(derivation)

    def digits(self, count: int = 15) -> str:
        return exact.digits(self._derivation.right, count)

    def floor(self) -> int:
        return exact.exact_floor(self._derivation.right)

    def sample_size(self, target: object, variable: object = "n", *, timeout: float = DEFAULT_TIMEOUT) -> Solved:
        """The least n from which the bound applies and is at most the target."""
        n = variable_of(self._derivation.right, variable, "the sample size")
        goal = Setting().term(target, "the target")
        found, derivation = steps.within_target(self._derivation, n, goal, timeout)
        return Solved(found.value, found.holds, found.fails, Bound(derivation))

    def sufficient(
        self, target: object, variable: object = "n", given: Iterable[Formula] = (), *, timeout: float = DEFAULT_TIMEOUT
    ) -> Sufficient:
        """A sample size in closed form from which the bound is at most the target. Both may hold symbols."""
        setting = Setting(given)
        relation = call("<=", setting.term(self, "the bound"), setting.term(target, "the target"))
        return solve_sufficient(setting, relation, variable_of(relation, variable, "the sample size"), timeout)

    def vc_bound(self, *, timeout: float = DEFAULT_TIMEOUT) -> Solved:
        """For a bound on the growth function: the largest m at which it reaches 2**m. That bounds the VC dimension."""
        found, derivation = steps.vc_from_growth(self._derivation, timeout)
        return Solved(found.value, found.holds, found.fails, Bound(derivation))

    def optimised(self, parameter: object, given: Iterable[Formula] = (), *, timeout: float = DEFAULT_TIMEOUT) -> Bound:
        """With the value of a free parameter that `best_parameter` finds."""
        return self({str(parameter): best_parameter(self, parameter, given, timeout=timeout).at})

    def __str__(self) -> str:
        return as_text(self._derivation)

    def __repr__(self) -> str:
        return f"<bound {self.quantity} <= {plain(self._derivation.right):brief}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _as_term(self) -> Term:
        return self._derivation.right

    def _side_conditions(self) -> tuple[list[Term], list[str]]:
        own = [c for c in self._derivation.given if is_arithmetic(c) and c.free <= self._derivation.right.free]
        whole = [c for c in own if c.op == "Int" and c.args[0].op == "var"]
        return [c for c in own if c not in whole], [show(c.args[0]) for c in whole]

    def _values(self, setting: Setting, given: Mapping[str, Any]) -> dict[Term, Term]:
        heads, values, lengths = self._derivation.heads, {}, {}
        for key, value in given.items():
            name = key.partition("(")[0].strip()
            head, place = heads.get(name), f"the value of {printable(name)}"
            if head is None or (head.op == "apply" and "object" in self._derivation.functions[name]):
                known = ", ".join(map(str, variables(self._derivation.right, *self._derivation.given)))
                advice = f"; to bound it, write using('{printable(name)}(...) <= ...')" if head else f"; it has {known}"
                raise InputError(f"the bound has no variable {printable(name)}{advice}")
            if head.op == "var":
                values[head] = setting.term(value, place)
            elif "(" in key:
                values[setting.term(key, place)] = setting.term(value, place)
            elif is_sequence(value) and len(head.args) == 1 and (entries := [setting.term(x, place) for x in value]):
                index, lengths[name] = var("#i"), len(entries)
                values[make("apply", index, data=name)] = table(entries, index)
            else:
                raise InputError(f'{name} is a sequence: give a list, or a formula as in {{"{name}(i)": "2*i"}}')
        for name, length in lengths.items():
            limits = [substitute(limit, values) for limit in _limits_of(name, self._derivation)]
            if wrong := next((limit for limit in limits if whole_literal(limit) not in (None, length)), None):
                raise InputError(f"{name} needs {wrong:brief} entries, and has {length}")
        return values


def _named(values: Mapping[Any, Any] | None, named: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(values, Mapping | None):
        raise InputError("give values by name, as in bound(n=1000), or give the counts of a network")
    return {str(name): value for name, value in (values or {}).items()} | dict(named)


def _limits_of(sequence: str, derivation: Derivation) -> list[Term]:
    """The upper limits of the sums and products over it."""
    parts = subterms(derivation.goal, *derivation.given)
    return [part.args[2] for part in parts if part.op in FOLDS and sequence in part.free and not part.loose]


def _assuming(derivation: Derivation, setting: Setting) -> Derivation:
    """What sympy symbols assume of themselves is stated."""
    assumed = [*[call("Int", parse_term(name)) for name in setting.integers], *setting.given]
    if not assumed and not setting.symbols:
        return derivation
    conditions = [*derivation.conditions, *[Condition(formula, formula, "a symbol") for formula in assumed]]
    return derivation.step(derivation.enter, conditions, symbols={**derivation.symbols, **setting.symbols})


def derivation_of(bound: Bound) -> Derivation:
    return bound._derivation
