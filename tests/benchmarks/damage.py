"""Damage many certificates: `python -m tests.benchmarks.damage [COUNT [FIRST_SEED]]`."""

import sys
from collections import Counter

from tests.kernel.damage import certificates, judge


def main(count=100_000, first=0):
    tally = Counter()
    certificates()  # a claim that search no longer proves is no fault of the kernel
    for seed in range(first, first + count):
        try:
            tally[judge(seed)] += 1
        except Exception as error:
            tally["WRONG" if isinstance(error, AssertionError) else "crash"] += 1
            print(f"seed {seed}: {error!r}", flush=True)
        if (seed + 1) % 10_000 == 0:
            print(dict(tally), flush=True)
    print(dict(tally))
    return int(bool(tally["WRONG"] or tally["crash"]))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
