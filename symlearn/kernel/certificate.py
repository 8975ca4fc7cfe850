"""Certificates: a claim and the steps that prove it, as JSON. docs/certificates.md gives the format.

Reading one runs each step's rule again. Nothing in the file is believed.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from flint import fmpq, fmpz

from . import analysis, arithmetic, laws, logic, regularity  # noqa: F401  (importing a rule registers it)
from .claim import Claim
from .errors import InputError, Rejected, TooLarge
from .limits import MAX_BITS
from .terms import Term, make
from .theorem import RULES, Theorem

FORMAT = 1
_BAD_ARGUMENT = "an argument is missing, of the wrong kind, or refers to nothing before it"
_RATIONAL = re.compile(r"(-?[0-9]+)(?:/([1-9][0-9]*))?")


@dataclass(frozen=True)
class Verified:
    claim: Claim
    theorem: Theorem
    rests_on: tuple[str, ...]


def write(claim: Claim, theorem: Theorem) -> str:
    data = {"format": FORMAT, "claim": claim.to_data(), "proof": encode_proof(theorem)}
    return json.dumps(data, separators=(",", ":"))


def replay(text: str) -> Verified:
    """Check a certificate against its own claim, or raise Rejected."""
    try:
        data = json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Rejected(f"this is not a certificate: it is not whole, valid JSON ({error})") from None
    if not isinstance(data, dict) or not {"format", "claim", "proof"} <= data.keys():
        raise Rejected('this is not a certificate: it needs "format", "claim" and "proof"')
    if type(data["format"]) is not int:
        raise Rejected('this is not a certificate: its "format" is not a whole number')
    if data["format"] != FORMAT:
        raise Rejected("this certificate has format {}, and this symlearn reads format {}", data["format"], FORMAT)
    try:
        claim = Claim.from_data(data["claim"])
    except InputError as error:
        raise Rejected(f"the claim cannot be read: {error}") from None
    theorem = replay_proof(data["proof"])
    return Verified(claim, theorem, claim.check_proof(theorem))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of two goals, a reader might see the first while the second is checked."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Rejected("this is not a certificate: it has the field '{}' twice", name)
        fields[name] = value
    return fields


def premises(arguments: Sequence[Any]) -> Iterator[Theorem]:
    for argument in arguments:
        if isinstance(argument, Theorem):
            yield argument
        elif isinstance(argument, list | tuple):
            yield from premises(argument)


def steps(theorem: Theorem) -> list[Theorem]:
    """Each theorem that this one needs, premises first, and then itself."""
    order: list[Theorem] = []
    seen: set[Theorem] = set()
    stack = [(theorem, False)]
    while stack:
        step, expanded = stack.pop()
        if expanded:
            order.append(step)
        elif step not in seen:
            seen.add(step)
            stack += [(step, True), *[(premise, False) for premise in premises(step.arguments)]]
    return order


def encode_proof(theorem: Theorem) -> dict[str, Any]:
    places: dict[Term | Theorem, int] = {}
    rows: list[list[Any]] = []
    lines: list[list[Any]] = []
    proved: dict[tuple[frozenset[Term], Term], int] = {}

    def encode(value: Any) -> Any:
        if isinstance(value, Term) and value not in places:
            data = str(value.data) if value.op == "num" else value.data
            rows.append([value.op, data, *[encode(arg) for arg in value.args]])
            places[value] = len(rows) - 1
        if isinstance(value, Term | Theorem):
            return places[value]
        return [encode(item) for item in value] if isinstance(value, list | tuple) else value

    for step in steps(theorem):
        places[step] = proved.setdefault((step.hypotheses, step.conclusion), len(lines))
        if places[step] == len(lines):
            lines.append([step.rule, encode(step.conclusion), *encode(step.arguments)])
    return {"terms": rows, "steps": lines[: places[theorem] + 1]}


def replay_proof(proof: object) -> Theorem:
    """The theorem of a proof's last step."""
    if not isinstance(proof, dict) or not all(isinstance(proof.get(name), list) for name in ("terms", "steps")):
        raise Rejected('the proof needs lists of "terms" and "steps"')
    reader = ProofReader()
    for kind, read in (("term", reader.read_term), ("step", reader.read_step)):
        for number, row in enumerate(proof[kind + "s"]):
            try:
                if not isinstance(row, list) or len(row) < 2 or not isinstance(row[0], str):
                    raise Rejected("it is not a list that starts with a name")
                read(row)
            except (Rejected, InputError) as error:
                refusal = TooLarge if isinstance(error, TooLarge) else Rejected
                raise refusal(f"{kind} {number}: {error}") from None
            except RecursionError:
                raise TooLarge(f"{kind} {number} is nested too deeply") from None
    if not reader.theorems:
        raise Rejected("the proof has no step")
    return reader.theorems[-1]


class ProofReader:
    """Reads the rows of a proof, and runs each step's rule. Theorems put in its list count as earlier steps."""

    def __init__(self) -> None:
        self.terms: list[Term] = []
        self.theorems: list[Theorem] = []

    def read_term(self, row: list[Any]) -> None:
        op, data, *args = row
        if op == "num":
            match = _RATIONAL.fullmatch(data) if isinstance(data, str) and len(data) <= MAX_BITS else None
            if match is None:
                raise Rejected("a number is written as text, p or p/q")
            data = fmpq(fmpz(match[1]), fmpz(match[2] or 1))
        elif data is not None and type(data) not in (int, str):
            raise Rejected("a term carries a name, an index or null")
        self.terms.append(make(op, *[_earlier(self.terms, arg) for arg in args], data=data))

    def read_step(self, row: list[Any]) -> None:
        name, conclusion, *arguments = row
        if name not in RULES:
            raise Rejected("there is no rule '{}'", name)
        theorem = RULES[name](*self._decode(arguments, tuple, _shapes(name)))
        if theorem.conclusion is not _earlier(self.terms, conclusion):
            raise Rejected("{} gives {}, not the recorded conclusion", name, theorem.conclusion)
        self.theorems.append(theorem)

    def _decode(self, value: Any, kind: Any, parts: list[Any]) -> Any:
        if kind is Term or kind is Theorem:
            return _earlier(self.terms if kind is Term else self.theorems, value)
        if kind is Sequence and type(value) is list:
            return [self._decode(item, *parts[0]) for item in value] if value else ()
        if kind is tuple and type(value) is list and len(value) == len(parts):
            return [self._decode(item, *parts[place]) for place, item in enumerate(value)]
        if kind is UnionType:  # X | None
            return None if value is None else self._decode(value, *parts[0])
        if kind in (int, str) and type(value) is kind:
            return value
        raise Rejected(_BAD_ARGUMENT)


def _earlier(rows: Sequence[Any], index: Any) -> Any:
    if type(index) is not int or not 0 <= index < len(rows):
        raise Rejected(_BAD_ARGUMENT)
    return rows[index]


@cache
def _shapes(name: str) -> list[Any]:
    return [_shape(hint) for parameter, hint in get_type_hints(RULES[name]).items() if parameter != "return"]


def _shape(hint: Any) -> tuple[Any, list[Any]]:
    return get_origin(hint) or hint, [_shape(part) for part in get_args(hint)]
