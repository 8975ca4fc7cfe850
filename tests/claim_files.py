"""The claim files of tests/claims, and the claims in them that search does not decide."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "claims"

# This list may only shrink. tests/benchmarks/provers.py names any of them that is decided after all.
STILL_UNKNOWN = {
    "learning": {"kearns-saul"},
    "outside": set(),
    "traps": set(),
    "real": {"vajda"},
    "discrete": {
        "cosh-series",
        "euler-function",
        "gibbs",
        "half-row",
        "log-weighted-squares",
        "middle-root",
        "poisson-mean",
        "root-geometric",
        "stretched-tail",
    },
}


def read(name):
    lines = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def decided(name):
    return [data for data in read(name) if data["id"] not in STILL_UNKNOWN[name]]
