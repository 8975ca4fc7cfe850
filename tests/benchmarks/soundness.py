"""Judge many random claims: `python -m tests.benchmarks.soundness [COUNT [FIRST_SEED]]`."""

import sys
import traceback
from collections import Counter

from tests.search.random_claims import judge


def main(count=100_000, first=0):
    tally = Counter()
    for seed in range(first, first + count):
        try:
            tally[judge(seed)] += 1
        except AssertionError as error:
            tally["WRONG"] += 1
            print(f"seed {seed}: {error}", flush=True)
        except Exception as error:
            tally["crash"] += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            print(f"seed {seed}: {error!r} in {place.name}, line {place.lineno}", flush=True)
        if (seed + 1) % 5_000 == 0:
            print(dict(tally), flush=True)
    print(dict(tally))
    return int(bool(tally["WRONG"] or tally["crash"]))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
