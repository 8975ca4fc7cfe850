"""symlearn beside z3 and cvc5, on the claim files. It needs Linux or macOS.

    python -m tests.benchmarks.provers [learning outside traps] [--peers z3 cvc5] [--timeout 10] [--jobs 1]

The peers come from `pip install z3-solver cvc5`. Times are of one claim, in a process that has already started.
"""

import argparse
import importlib
import json
import multiprocessing
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

from symlearn.kernel.claim import Claim
from tests.benchmarks import smt
from tests.claim_files import FOLDER, STILL_UNKNOWN, read

RIGHT = {"true": "proved", "false": "refuted"}


def command(*args):
    done = subprocess.run([sys.executable, "-m", "symlearn", *map(str, args), "--json"], capture_output=True, text=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def run_symlearn(name, timeout, jobs):
    """Each claim's status and seconds, and the seconds that replaying all the certificates takes."""
    with tempfile.TemporaryDirectory() as folder:
        rows = command(
            "check", FOLDER / f"{name}.jsonl", "--timeout", timeout, "--jobs", jobs, "--certificates", folder
        )
        files = sorted(Path(folder).iterdir())
        replays = command("verify", *files) if files else []
    assert all(row["status"] == "proved" for row in replays)
    return {row["id"]: (row["status"], row["seconds"]) for row in rows}, sum(row["seconds"] for row in replays)


def answer(peer, claim, timeout, pipe):
    ask = getattr(smt, f"ask_{peer}")
    ask(Claim("x**2 >= 0"), timeout)  # the solver's own start-up is not counted
    start = time.perf_counter()
    try:
        status = ask(claim, timeout)
    except smt.Unsupported:
        status = "unknown"
    pipe.send((status, time.perf_counter() - start))


def run_peer(peer, data, timeout):
    importlib.import_module(peer)
    processes = multiprocessing.get_context("fork")
    ours, theirs = processes.Pipe()
    process = processes.Process(target=answer, args=(peer, Claim.from_data(data), timeout, theirs))
    process.start()
    result = ours.recv() if ours.poll(timeout) else ("unknown", timeout)
    process.kill()
    process.join()
    return result


def table(claims, answers):
    print(f"| | {' | '.join(answers)} |")
    groups = {"all": claims} | {
        f: [c for c in claims if c["family"] == f] for f in sorted({c["family"] for c in claims})
    }
    for title, group in groups.items():
        for expect, total in Counter(claim["expect"] for claim in group).items():
            ids = [claim["id"] for claim in group if claim["expect"] == expect]
            counts = [sum(found[id][0] == RIGHT[expect] for id in ids) for found in answers.values()]
            print(f"| {title}, {RIGHT[expect]} of {total} | {' | '.join(map(str, counts))} |")


def report(name, answers, replay_seconds):
    claims, ours = read(name), answers["symlearn"]
    table(claims, answers)
    for prover, found in answers.items():
        for claim in claims:
            if found[claim["id"]][0] not in ("unknown", RIGHT[claim["expect"]]):
                print(f"WRONG: {prover} says that {claim['id']} is {found[claim['id']][0]}")
    unknown = {id for id, (status, _) in ours.items() if status not in RIGHT.values()}
    print(f"unknown: {sorted(unknown)}; listed as unknown but decided: {sorted(STILL_UNKNOWN[name] - unknown)}")
    print(f"median decided claim: {median(seconds for id, (_, seconds) in ours.items() if id not in unknown):.3f} s")
    finding = sum(seconds for status, seconds in ours.values() if status == "proved")
    print(f"finding the proofs: {finding:.1f} s; replaying them: {replay_seconds:.2f} s")
    compare(answers)


def compare(answers):
    ours = answers["symlearn"]
    for peer in sorted(answers.keys() - {"symlearn"}):
        both = [id for id, (status, _) in answers[peer].items() if status == ours[id][0] == "proved"]
        medians = [median([answers[prover][id][1] for id in both] or [0]) for prover in ("symlearn", peer)]
        print(f"median on the {len(both)} that {peer} proves too: {medians[0]:.4f} s, against {medians[1]:.4f} s")
        print(f"decided by {peer} alone: {[id for id in ours if ours[id][0] == 'unknown' != answers[peer][id][0]]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", default=["learning", "outside", "traps"])
    parser.add_argument("--peers", nargs="*", default=[], choices=["z3", "cvc5"])
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    runs = {name: run_symlearn(name, options.timeout, options.jobs) for name in options.files}
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"largest process: {peak:.0f} MB")
    together = defaultdict(dict)
    for name, (ours, replay_seconds) in runs.items():
        print(f"\n{name}")
        answers = {"symlearn": ours}
        for peer in options.peers:
            answers[peer] = {data["id"]: run_peer(peer, data, options.timeout) for data in read(name)}
        report(name, answers, replay_seconds)
        for prover, found in answers.items():
            together[prover] |= {f"{name}/{id}": result for id, result in found.items()}
    print("\nall files")
    compare(together)


if __name__ == "__main__":
    main()
