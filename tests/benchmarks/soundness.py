"""Judge many random claims: `python -m tests.benchmarks.soundness [COUNT [FIRST_SEED]]`.

The claims are judged in a second process. If it dies or stalls, that costs one claim. Each finding is printed with
its seed, and the counts so far are printed now and then, and after Ctrl-C.
"""

import multiprocessing
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress

from tests.search.judging import WrongVerdict, judge

SECONDS = 60  # for one claim
REPORT_EVERY = 2_000
FAULTS = ("WRONG", "crashed", "died", "too slow")


def work(seeds, results, judge):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for seed in seeds:
        try:
            results.send((judge(seed), ""))
        except WrongVerdict as error:
            results.send(("WRONG", str(error)))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            results.send(("crashed", f"{error!r} at {place.filename}:{place.lineno}"))


def outcomes(seeds, judge=judge, seconds=SECONDS):
    """(verdict or fault, details) for each seed."""
    while seeds:
        results, sender = multiprocessing.Pipe(duplex=False)
        worker = multiprocessing.Process(target=work, args=(seeds, sender, judge))
        worker.start()
        sender.close()
        try:
            while seeds and results.poll(seconds):
                yield results.recv()
                seeds = seeds[1:]
            if seeds:
                yield "too slow", f"stopped after {seconds} s"
        except EOFError:
            worker.join()
            yield "died", f"exit code {worker.exitcode}"
        finally:
            worker.kill()
            worker.join()
            results.close()
        seeds = seeds[1:]


def report(tally, first, start):
    counts = "; ".join(f"{name}: {count:,}" for name, count in sorted(tally.items()))
    print(f"{tally.total():,} claims from seed {first:,} in {time.monotonic() - start:.0f} s. {counts}", flush=True)


def main(count=100_000, first=0):
    tally, start = Counter(dict.fromkeys(FAULTS, 0)), time.monotonic()
    with suppress(KeyboardInterrupt):
        for seed, (verdict, details) in enumerate(outcomes(range(first, first + count)), first):
            tally[verdict] += 1
            if details:
                print(f"seed {seed}: {verdict}: {details}", flush=True)
            if tally.total() % REPORT_EVERY == 0 and tally.total() < count:
                report(tally, first, start)
    report(tally, first, start)
    return int(tally.total() < count or any(tally[fault] for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
