"""A garbled file gives a result or a SymlearnError. tests/kernel does the same to formulas and certificates."""

import random
import re
from pathlib import Path

import pytest

from symlearn import SymlearnError
from symlearn.networks.network_file import read_network_file
from symlearn.networks.reading import read_layout
from symlearn.notes.reading.document import read_notes
from symlearn.proof.claim_file import read_claim_file

TESTS = Path(__file__).parent
ROUNDS = 150
JSON = [*b'null true -1 0 1e400 0.5 NaN "" "x" "1/0" "\\ud800" [] [[]] {} [ ] , :'.split(), b"\x00", b"\xff"]
TEX = [
    *rb"{ } ^ _ & \\ $ $$ \[ \] ( ) | % # , = < ' ! 0 \frac \sqrt \sum \left \right \big \def \le \log \max".split(),
    *rb"\newcommand \begin{align} \end{align} \begin{cases} \text \mathbb \label \input \binom \lfloor".split(),
    *(b"\n", b"\n% symlearn: given ", b"\x00", b"\xff"),
]


def notes(path):
    return read_notes(path, everything=True)


def claims(path):
    return [getattr(entry, "stated", None) for entry in read_claim_file(path)]


def gradient(path):
    return read_network_file(path).gradient()


READERS = {
    "notes/reading/samples/scribe.tex": (notes, TEX),
    "notes/reading/samples/bandits.md": (notes, TEX),
    "formats/claims.jsonl": (claims, JSON),
    "formats/network.json": (gradient, JSON),
    "formats/graph.json": (read_layout, JSON),
    "networks/residual.onnx": (read_layout, [bytes([byte]) for byte in range(256)]),
}


def garbled(rng, data, pieces):
    parts = re.findall(rb'\\[a-zA-Z]+|"[\w/]*"|[\s\S]', data)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(parts))
        parts[place : place + rng.choice((0, 1, 1, 1, 3))] = [rng.choice([rng.choice(pieces), rng.choice(parts), b""])]
    return b"".join(parts)


@pytest.mark.parametrize("sample", READERS)
def test_a_garbled_file_is_read_or_refused(tmp_path, sample):
    if sample.endswith(".onnx"):
        pytest.importorskip("onnx")
    (read, pieces), data, path = READERS[sample], (TESTS / sample).read_bytes(), tmp_path / Path(sample).name
    results = 0
    for seed in range(ROUNDS):
        path.write_bytes(garbled(random.Random(seed), data, pieces))
        try:
            read(path)
            results += 1
        except SymlearnError as error:
            assert str(error)
    assert results
