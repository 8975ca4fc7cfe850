"""The citations under the library's theorems, listed ahead of time so that naming them takes no replay.

`python -m symlearn.theory.bounds.foundations` writes the list anew, and a test holds it to the proofs.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

from ...proof.files import write_text
from ..vc_from_growth import vc_at_most
from .bound import derivation_of
from .catalogue import STATED, bound_named
from .lemmas import Unsolved
from .sources import Source, citing
from .steps import vc_whole

PATH = Path(__file__).with_name("foundations.json")
Table = dict[str, dict[str, str]]  # for each theorem, the source of each citation


def cited_under(sources: Iterable[Source]) -> dict[str, str]:
    table: Table = json.loads(PATH.read_text(encoding="utf-8"))
    return {
        name: place for source in sources for name, place in table.get(source.id, {source.id: source.source}).items()
    }


def replayed() -> Table:
    sources = [source for name in STATED for source in derivation_of(bound_named(name)).sources]
    return {source.id: _cited(source) for source in (*sources, vc_at_most, vc_whole)}


def _cited(source: Source) -> dict[str, str]:
    """A theorem that is not proved stands for itself."""
    try:
        return {cite.id: cite.source for cite in sorted(citing(source).cites, key=lambda cite: cite.id)}
    except Unsolved:
        return {source.id: source.source}


if __name__ == "__main__":
    write_text(PATH, json.dumps(replayed(), indent=1) + "\n")
