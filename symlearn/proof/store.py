"""Stored proofs. A theorem's file holds what search found for each of its steps, so that a second check only replays.

Nothing in a file is believed. The kernel replays an entry when it is asked for, and it is used only if it proves
the very formula that is wanted now from facts that are at hand now. Whatever else it holds is passed over.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from flint import fmpq

from ..kernel.certificate import encode_proof, replay_proof
from ..kernel.errors import InputError, SymlearnError
from ..kernel.printer import show
from ..kernel.terms import Term, make, subterms
from ..kernel.theorem import Theorem
from ..search.outcome import Move
from .files import write_text
from .place import PACKAGE, Place

FORMAT = 1
CACHE, SHIPPED = ".symlearn", "shipped"  # folders beside the proof file
DAMAGE = (SymlearnError, LookupError, TypeError, ValueError, ArithmeticError, AttributeError, RecursionError, OSError)


@dataclass(frozen=True)
class Policy:
    cache: bool = False  # whether to read and write the cache; shipped proofs are read in any case
    fresh: bool = False  # read nothing
    ship: frozenset[Path] = frozenset()  # the proof files whose shipped proofs are to be written
    shipped: set[Path] = field(default_factory=set)  # the files that this run has come to

    def drop_unused(self) -> None:
        """Once every theorem is shipped, remove the proofs of those that no longer exist."""
        for file in self.ship:
            for path in (file.parent / SHIPPED / file.stem).glob("*.json"):
                if path not in self.shipped and _parse(_bytes(path)) is not None:
                    path.unlink()


_POLICY: ContextVar[Policy | None] = ContextVar("policy", default=None)


@contextmanager
def storing(policy: Policy) -> Iterator[None]:
    """The policy for the theorems that this thread proves, lemmas included."""
    token = _POLICY.set(policy)
    try:
        yield
    finally:
        _POLICY.reset(token)


@dataclass(frozen=True, eq=False)
class Solved:
    theorem: Theorem
    moves: tuple[Move, ...] = ()
    vacuous: bool = False


class Memory:
    """What search has found for one theorem, in this run and in earlier ones."""

    def __init__(
        self,
        home: Path | None = None,
        sources: Sequence[Path] = (),
        target: Path | None = None,
        must_write: bool = False,
    ) -> None:
        self.home, self.target, self._must_write = home, target, must_write  # home is the theorem's file
        self._files = [data for path in sources if (data := _bytes(path))]  # parsed, they would burden the collector
        self._used: dict[str, list[tuple[Solved, dict[str, Any] | None]]] = {}
        self._passed: dict[str, None] = {}  # the dead ends of this run
        self.searched = False
        self.whole: Any = None  # the record of this run's proof; see language/whole.py

    def stored_whole(self) -> Any:
        files = () if self._must_write else filter(None, map(_parse, self._files))
        return next((data.get("whole") for data in files), None)

    @cached_property
    def _before(self) -> list[dict[str, Any]]:
        return [entry for data in filter(None, map(_parse, self._files)) for entry in data["entries"]]

    @cached_property
    def _stored(self) -> dict[str, list[dict[str, Any]]]:
        by_key: dict[str, list[dict[str, Any]]] = {}
        for entry in self._before:
            by_key.setdefault(entry["key"], []).append(entry)
        return by_key

    @cached_property
    def _dead_ends(self) -> set[str]:
        return {entry["key"] for entry in self._before if "proof" not in entry}

    @staticmethod
    def of(id: str, place: Place) -> Memory:
        policy, file = _POLICY.get() or Policy(), Path(place.file).resolve()
        if file.suffix.lower() != ".py":
            return Memory()
        shipped, cached = (file.parent / folder / file.stem / _file_name(id) for folder in (SHIPPED, CACHE))
        if file in policy.ship:
            policy.shipped.add(shipped)
            return Memory(file, [] if policy.fresh else [shipped, cached], shipped, must_write=True)
        caching = policy.cache and PACKAGE not in file.parents
        return Memory(
            file, [] if policy.fresh else [cached, shipped] if caching else [shipped], cached if caching else None
        )

    def recall(self, goal: Term, fits: Callable[[Theorem], bool], context: str = "") -> Solved | None:
        key = _key(goal, context)
        for solved, _ in self._used.get(key, ()):
            if solved.theorem.conclusion is goal and fits(solved.theorem):
                return solved
        for entry in self._stored.get(key, ()):
            with suppress(*DAMAGE):
                theorem = replay_proof(entry["proof"])
                if theorem.conclusion is goal and fits(theorem):
                    solved = Solved(theorem, _decode_moves(entry), entry["vacuous"] is True)
                    self._used.setdefault(key, []).append((solved, entry))
                    return solved
        return None

    def keep(self, solved: Solved, context: str = "") -> Solved:
        self._used.setdefault(_key(solved.theorem.conclusion, context), []).append((solved, None))
        self.searched = True
        return solved

    def is_dead_end(self, problem: Collection[Term]) -> bool:
        """Whether search failed on these formulas on the way to a proof, which then went another way."""
        known = bool(self._dead_ends) and _fingerprint(problem) in self._dead_ends
        if known:
            self._passed[_fingerprint(problem)] = None
        return known

    def mark_dead_end(self, problem: Collection[Term]) -> None:
        self._passed[_fingerprint(problem)] = None
        self.searched = True

    def doubt_dead_ends(self) -> bool:
        """Forget the stored ones, and say whether this run has gone by any."""
        relied = not self._dead_ends.isdisjoint(self._passed)
        self._dead_ends = set()
        return relied

    def save(self, complete: bool) -> None:
        """A proof that is not complete yet also keeps the entries that it has not come to."""
        whole = self.whole if complete else None
        if self.target is None or not (complete if self._must_write else self.searched or whole):
            return
        entries = [entry or _encode(key, solved) for key, used in self._used.items() for solved, entry in used]
        if complete:
            entries += [{"key": key} for key in self._passed]
        else:
            entries += [entry for entry in self._before if entry["key"] not in self._used and "proof" in entry]
        lines = ",\n".join(map(_compact, entries))
        try:
            write_text(self.target, f'{{"store":{FORMAT},"entries":[\n{lines}\n],\n"whole":{_compact(whole)}}}\n')
            if not self._must_write and not (ignore := self.target.parents[1] / ".gitignore").exists():
                write_text(ignore, "*\n")
        except InputError:
            if self._must_write:  # a cache that cannot be written costs only time
                raise


def digest(text: str, length: int = 16) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def _key(goal: Term, context: str) -> str:
    return digest(show(goal) + context)


def _fingerprint(problem: Collection[Term]) -> str:
    return digest(str([formula.key for formula in problem]))


def _file_name(id: str) -> str:
    """Safe on any system, and different for ids that differ only in case or in unsafe characters."""
    return f"{re.sub(r'[^A-Za-z0-9_-]', '_', id)[:80]}-{digest(id, 6)}.json"


def _compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _bytes(path: Path) -> bytes:
    with suppress(*DAMAGE):
        return path.read_bytes()
    return b""


def _parse(file: bytes) -> dict[str, Any] | None:
    with suppress(*DAMAGE):
        data = json.loads(file)
        if data["store"] == FORMAT:
            entries = [entry for entry in data["entries"] if isinstance(entry, dict) and type(entry.get("key")) is str]
            return {**data, "entries": entries}
    return None


def _encode(key: str, solved: Solved) -> dict[str, Any]:
    roots = [term for move in solved.moves for term in (*move.terms, move.formula) if term is not None]
    places = {term: place for place, term in enumerate(subterms(*roots))}
    terms = [[t.op, str(t.data) if t.op == "num" else t.data, *[places[arg] for arg in t.args]] for t in places]
    moves = [[m.sentence, [places[t] for t in m.terms], m.formula and places[m.formula], m.depth] for m in solved.moves]
    proof = encode_proof(solved.theorem)
    return {"key": key, "proof": proof, "terms": terms, "moves": moves, "vacuous": solved.vacuous}


def _decode_moves(entry: dict[str, Any]) -> tuple[Move, ...]:
    terms: list[Term] = []
    for op, data, *args in entry["terms"]:
        terms.append(make(op, *[terms[place] for place in args], data=fmpq(data) if op == "num" else data))
    return tuple(
        Move(str(sentence), tuple(terms[i] for i in places), None if last is None else terms[last], min(int(depth), 99))
        for sentence, places, last, depth in entry["moves"]
    )
