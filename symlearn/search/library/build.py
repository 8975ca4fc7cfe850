"""Prove the lemmas again and store their certificates: `python -m symlearn.search.library.build [NAME...]`."""

from __future__ import annotations

import sys

from ...kernel import certificate
from ...kernel.errors import SymlearnError
from ..decide import Search
from ..outcome import Hints
from .lemma import FOLDER, Lemma
from .statements import LEMMAS


def certify(lemma: Lemma) -> str:
    """A new certificate, from the lemmas before this one."""
    search = Search(lemma.claim, Hints(), lambda: False, LEMMAS[: LEMMAS.index(lemma)])
    theorem = search.by_script(lemma.script) if lemma.script else search.by_rounds()
    if theorem is None:
        raise SymlearnError(f"the lemma {lemma.name} was not proved")
    lemma.claim.check_proof(theorem)
    return certificate.write(lemma.claim, theorem) + "\n"


def main(names: list[str]) -> None:
    FOLDER.mkdir(exist_ok=True)
    for lemma in LEMMAS:
        if not names or lemma.name in names:
            lemma.path.write_text(certify(lemma), encoding="utf-8")
            print(lemma.name)


if __name__ == "__main__":
    main(sys.argv[1:])
