"""How many claims each effort of refutation breaks, and in how much CPU time.

python tests/benchmarks/refutation.py [claims.jsonl ...]
"""

import json
import statistics
import sys
import time
from pathlib import Path

from symlearn.kernel.claim import Claim
from symlearn.search.decide import Search
from symlearn.search.outcome import Hints
from symlearn.search.refutation import Refuter

EFFORTS = range(3)


def never():
    return False


def main(paths):
    refuted, missed = dict.fromkeys(EFFORTS, 0), []
    seconds = {(effort, found): [] for effort in EFFORTS for found in (True, False)}
    for line in [line for path in paths for line in Path(path).read_text(encoding="utf-8").splitlines() if line]:
        data = json.loads(line)
        claim = Claim.from_data(data)
        prove_closed = Search(claim, Hints(), never).prove_closed
        start = time.process_time()
        refuter = Refuter(claim, prove_closed, never)
        for effort in EFFORTS:
            found = refuter.search(effort) is not None
            seconds[effort, found].append(time.process_time() - start)
            start = time.process_time()
            if found:
                refuted[effort] += 1
                break
        else:
            missed.append(data["id"])
    for effort in EFFORTS:
        hit, miss = (1000 * statistics.median(seconds[effort, found] or [float("nan")]) for found in (True, False))
        print(f"effort {effort}: {refuted[effort]} refuted; median {hit:.0f} ms with a find, {miss:.1f} ms without")
    print("not refuted:", ", ".join(missed) or "none")


if __name__ == "__main__":
    main(sys.argv[1:] or [Path(__file__).parents[1] / "claims" / "false.jsonl"])
