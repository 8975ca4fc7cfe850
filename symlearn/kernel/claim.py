"""A claim, and what it takes to prove or refute it. These two checks are the only sources of a verdict."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from .binding import nameless, substitute
from .definedness import defined, meaning
from .errors import InputError, Rejected
from .limits import checkpoint
from .parser import parse_formula, parse_term
from .signature import Signature
from .terms import BINDERS, FALSE, QUANTIFIERS, Term, all_of, call, conjuncts, implies, make, subterms, variables
from .theorem import Theorem
from .tokens import appearance, tokenize


@dataclass(frozen=True)
class Citation:
    """A fact that is taken from the literature: a formula with no free variable."""

    id: str
    formula: str
    source: str


def _read(place: str, text: str, signature: Signature, sorts: dict[str, str]) -> tuple[Term, Term]:
    try:
        written = parse_formula(text, signature)
        signature.check(written, sorts)
        return written, meaning(nameless(written))
    except (InputError, Rejected) as error:
        raise InputError(f"in {place}, {error}") from None
    except RecursionError:
        raise InputError(f"{place} is nested too deeply") from None


def _check_names(*written: Term) -> None:
    """Refuse names that would make the formulas say something other than they seem to."""
    first = {"e": "e", "pi": "pi"}
    for name in sorted({term.data for term in subterms(*written) if isinstance(term.data, str)}):
        other = first.setdefault(appearance(name), name)
        if other != name:
            raise InputError(f"the names {other!a} and {name!a} look alike, but are different")


@lru_cache(maxsize=512)  # a course states the same few citations in each of its theorems
def _called(text: str) -> frozenset[str]:
    """The names that stand as functions: f(x), f'(x) and differentiable(f, x)."""
    with suppress(InputError):  # which the parser then reports
        words = ["", "", *[token.text for token in tokenize(text)]]
        places = range(2, len(words) - 1)
        return frozenset(words[i] for i in places if words[i + 1] in ("(", "'") or words[i - 2] == "differentiable")
    return frozenset()


@lru_cache(maxsize=512)
def _cited(citation: Citation, functions: tuple[tuple[str, str], ...]) -> Term:
    written, meant = _read(f"the citation {citation.id!r}", citation.formula, Signature(dict(functions)), {})
    if loose := variables(written):
        raise InputError(f"the citation {citation.id!r} is not closed: put {loose[0]:brief} under ForAll")
    _check_names(written)
    return meant


class Claim:
    """Wherever the hypotheses are defined and hold, the goal is defined and holds.

    A claim is its text. `written_goal` and `written_given` are that text as parsed, for display; `hypotheses`,
    `cited` and `conclusion` are its meaning, with every condition of definedness spelt out.
    """

    def __init__(
        self,
        goal: str,
        given: Sequence[str] = (),
        integers: Sequence[str] = (),
        functions: Mapping[str, str] | None = None,
        cites: Sequence[Citation] = (),
    ) -> None:
        self.goal, self.given, self.integers = goal, tuple(given), tuple(integers)
        self.functions, self.cites = dict(functions or {}), tuple(cites)
        self.signature = Signature(self.functions)
        sorts: dict[str, str] = {}
        self.written_goal, self.conclusion = _read("the goal", goal, self.signature, sorts)
        read = [_read(f"hypothesis {n}", text, self.signature, sorts) for n, text in enumerate(self.given, start=1)]
        self.written_given = tuple(written for written, _ in read)
        whole = [call("Int", self._integer(name, sorts)) for name in self.integers]
        self.hypotheses = tuple(conjuncts(all_of(*whole, *[meant for _, meant in read])))
        self.variables = tuple(variables(self.written_goal, *self.written_given, *whole))
        _check_names(self.written_goal, *self.written_given, *whole)
        self.real_namesakes = self._real_namesakes({fact.args[0].data for fact in whole})
        self.cited: dict[str, Term] = {}
        for citation in self.cites:
            if citation.id in self.cited:
                raise InputError(f"two citations have the id {citation.id!r}")
            own = sorted(_called(citation.formula) & self.functions.keys())  # any other name is free for it to bind
            self.cited[citation.id] = _cited(citation, tuple((name, self.functions[name]) for name in own))

    def _real_namesakes(self, integers: set[str]) -> tuple[str, ...]:
        """The listed integers whose name a quantifier reuses for a real. One that stands nowhere else is a mistake."""
        written = (self.written_goal, *self.written_given)
        found = [t for t in subterms(*written) if t.op in QUANTIFIERS and t.data in integers and not _asks_integer(t)]
        for term in found:
            if all(term.data not in formula.free for formula in written):
                raise InputError(f"{term.op} ranges over the reals, whatever is listed; add Int({term.data}) inside it")
        return tuple(dict.fromkeys(term.data for term in found))

    def _integer(self, name: str, sorts: dict[str, str]) -> Term:
        try:
            term = parse_term(name, self.signature)
            if term.op == "var" and sorts.get(term.data) != "object":
                return term
        except InputError:
            pass
        raise InputError(f"{name!r} is listed among the integers, but is not the name of a real variable")

    def to_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"goal": self.goal, "given": list(self.given), "integers": list(self.integers)}
        if self.functions:
            data["functions"] = self.functions
        if self.cites:
            data["cites"] = [{"id": c.id, "formula": c.formula, "source": c.source} for c in self.cites]
        return data

    @staticmethod
    def from_data(data: object) -> Claim:
        """Read the fields of a claim from parsed JSON. Other fields are left alone."""
        if not isinstance(data, dict) or not isinstance(data.get("goal"), str):
            raise InputError('a claim needs a "goal", as text')
        given, integers, cites = (data.get(name, []) for name in ("given", "integers", "cites"))
        functions = data.get("functions", {})
        for name, texts in (("given", given), ("integers", integers)):
            if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
                raise InputError(f'"{name}" must be a list of texts')
        if not isinstance(functions, dict) or not all(isinstance(text, str) for text in functions.values()):
            raise InputError('"functions" must give each name its sorts, as text')
        fields = ("id", "formula", "source")
        if not isinstance(cites, list) or not all(
            isinstance(cite, dict) and all(isinstance(cite.get(field), str) for field in fields) for cite in cites
        ):
            raise InputError('each of "cites" needs an "id", a "formula" and a "source", as text')
        return Claim(data["goal"], given, integers, functions, [Citation(*map(cite.get, fields)) for cite in cites])

    def __reduce__(self) -> tuple[Any, ...]:
        return Claim.from_data, (self.to_data(),)

    def check_proof(self, theorem: Theorem) -> tuple[str, ...]:
        """Accept a theorem as a proof of this claim, and return the ids of the citations that it rests on."""
        if theorem.conclusion is not self.conclusion:
            raise Rejected("the proof is not of the goal {}", self.written_goal)
        assumed = theorem.hypotheses - set(self.hypotheses)
        if extra := assumed - set(self.cited.values()):
            first = min(extra, key=lambda formula: (formula.size, formula.key))
            raise Rejected("the proof assumes {}, which the claim does not give", first)
        return tuple(name for name, formula in self.cited.items() if formula in assumed)

    def failure_at(self, point: Mapping[Term, Term]) -> Term:
        """The formula that says: the point's values are defined, the hypotheses hold there, and the goal does not."""
        if set(point) != set(self.variables) or any(value.free or value.is_formula for value in point.values()):
            raise Rejected("a counterexample gives each variable of the claim an exact value")
        written = map(nameless, (self.written_goal, *self.written_given))
        plain = [_has_no_kink(term) for term in subterms(*written) if term.op == "Derivative"]
        broken = all_of(*self.hypotheses, *self.cited.values(), make("not", self.conclusion), *plain)
        return all_of(*[defined(point[x]) for x in self.variables], substitute(broken, point))

    def check_counterexample(self, point: Mapping[Term, Term], theorem: Theorem) -> None:
        """Accept a theorem as a proof that this claim fails at the point."""
        if theorem.hypotheses or theorem.conclusion is not self.failure_at(point):
            raise Rejected("the claim is not shown to fail at this point")


def _has_no_kink(derivative: Term) -> Term:
    """It is defined, unless its function is not. The kernel gives abs(x)**2 no slope at 0, which must refute nothing.

    Under a binder it is taken at many points, and the kernel vouches for none.
    """
    if derivative.loose:
        return FALSE
    return implies(defined(make("differentiable", *derivative.args)), defined(derivative))


def _asks_integer(quantifier: Term) -> bool:
    """Whether its own variable stands in an Int."""
    pending, seen = [(quantifier.args[0], 0, False)], set()
    while pending:
        checkpoint()
        node, level, under_int = place = pending.pop()
        if node.op == "bound" and node.data == level and under_int:
            return True
        if node.loose > level and place not in seen:
            seen.add(place)
            inner = level + (node.op in BINDERS)
            pending += [(arg, level if i else inner, under_int or node.op == "Int") for i, arg in enumerate(node.args)]
    return False
