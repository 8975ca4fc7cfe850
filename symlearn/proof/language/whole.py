"""A finished proof as one stored record, which replays without running the proof function.

The record refers to its lemmas and citations by name, and these are looked up as they are now. It is passed over
once any of them says something else, or a file that holds a step of the proof has changed.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...kernel.certificate import ProofReader, premises
from ...kernel.claim import Claim
from ...kernel.terms import Term
from ...kernel.theorem import Theorem
from ..files import read_text
from ..place import PACKAGE, declared, is_unchanged, is_users
from ..store import DAMAGE, Memory, digest
from .citations import Cited
from .resolving import Resolver
from .solving import Unproved

_LIBRARY = "symlearn:"


def _name(file: Path, home: Path) -> str:
    """The same wherever symlearn is installed, and wherever the folder of proofs is moved."""
    if PACKAGE in file.parents:
        return _LIBRARY + file.relative_to(PACKAGE).as_posix()
    return Path(os.path.relpath(file, home.parent)).as_posix()


def _path(name: str, home: Path) -> Path:
    path = PACKAGE / name.removeprefix(_LIBRARY) if name.startswith(_LIBRARY) else (home.parent / name).resolve()
    if path.suffix.lower() != ".py" or not path.is_file():
        raise FileNotFoundError(name)
    return path


def _says(source: Any) -> str:
    claim = source.closed[1] if isinstance(source, Cited) else source.stated.claim
    return _of_claim(claim)


def _of_claim(claim: Claim) -> str:
    return digest(json.dumps(claim.to_data(), sort_keys=True))


def remember(
    memory: Memory, claim: Claim, theorem: Theorem, vacuous: bool, resolver: Resolver, files: Iterable[str]
) -> None:
    home = memory.home
    if memory.target is None or home is None or not all(hasattr(source, "place") for source in resolver.sources):
        return
    with suppress(*DAMAGE):  # a proof need not stand in a file
        paths = sorted({home, *[Path(file).resolve() for file in files if is_users(file)]})
        if all(map(is_unchanged, paths)):
            memory.whole = {
                "claim": _of_claim(claim),
                "files": {_name(path, home): digest(read_text(path)) for path in paths},
                "uses": [
                    [_name(Path(source.place.file).resolve(), home), source.id, _says(source)]
                    for source in resolver.sources
                ],
                "vacuous": vacuous,
                "proof": _encode(theorem, [lemma for lemma in resolver.sources.values() if lemma]),
            }


def recall(memory: Memory, claim: Claim, resolver: Resolver) -> tuple[Theorem, bool] | None:
    """A theorem that the caller must still check against the claim, and whether it was found to be vacuous."""
    record, home = memory.stored_whole(), memory.home
    if record is None or home is None:
        return None
    with suppress(Unproved, *DAMAGE):
        files = record["files"]
        if record["claim"] != _of_claim(claim) or _name(home, home) not in files:
            return None
        if any(digest(read_text(_path(name, home))) != found for name, found in files.items()):
            return None
        reader = ProofReader()
        for file, id, said in record["uses"]:
            source = declared(_path(file, home), id)
            if _says(source) != said:
                return None
            reader.theorems += filter(None, [resolver.admit(source)])
        for row in record["proof"]["terms"]:
            reader.read_term(row)
        for row in record["proof"]["steps"]:
            reader.read_step(row)
        return reader.theorems[-1], record["vacuous"] is True
    return None


def _encode(theorem: Theorem, lemmas: Sequence[Theorem]) -> dict[str, Any]:
    """As a certificate's proof, but the lemmas count as its first steps and are not written out."""
    places: dict[Term | Theorem, int] = {lemma: place for place, lemma in enumerate(lemmas)}
    proved: dict[tuple[frozenset[Term], Term], int] = {}
    terms: list[list[Any]] = []
    steps: list[list[Any]] = []

    def encode(value: Any) -> Any:
        if isinstance(value, Term) and value not in places:
            terms.append([value.op, str(value.data) if value.op == "num" else value.data, *encode(value.args)])
            places[value] = len(terms) - 1
        if isinstance(value, Term | Theorem):
            return places[value]
        return [encode(item) for item in value] if isinstance(value, list | tuple) else value

    pending = [theorem]
    while pending:
        step = pending[-1]
        sequent = step.hypotheses, step.conclusion
        if step in places or sequent in proved:
            places.setdefault(pending.pop(), proved.get(sequent, 0))
        elif missing := [premise for premise in premises(step.arguments) if premise not in places]:
            pending += missing
        else:
            proved[sequent] = len(lemmas) + len(steps)
            steps.append([step.rule, encode(step.conclusion), *encode(step.arguments)])
    steps.append(["cut", encode(theorem.conclusion), places[theorem], []])  # the last step, even if it is a lemma
    return {"terms": terms, "steps": steps}
