"""Time `symlearn bound` against its targets: python tests/benchmarks/bound.py

Each figure is the least of three runs of the whole command, start-up included, after one run that compiles the
bytecode. Times are CPU seconds.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import pairwise

DEEP = [*[3100 + 7 * (i * i % 31) for i in range(100)], 1]  # uneven, so that no two neighbouring layers are alike
CASES = [("784,128,64,1", [784, 128, 64, 1], 2, 500), ("100 layers", DEEP, 5, 500)]


def measured(widths, environment):
    command = [sys.executable, "-m", "symlearn", "bound", ",".join(map(str, widths))]
    options = ["--activation", "relu", "--target", "0.1", "--json"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, env=environment) as process:
        fields = json.load(process.stdout)
        _, _, usage = os.wait4(process.pid, 0)
    if fields["W"] != sum((a + 1) * b for a, b in pairwise(widths)) or not fields["sample_size"]:
        raise SystemExit("the command gave a wrong answer")
    return (
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
        fields["W"],
    )


def main():
    missed = False
    with tempfile.TemporaryDirectory() as bytecode:
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        measured([1, 1], environment)
        for name, widths, most_seconds, most_megabytes in CASES:
            seconds, megabytes, parameters = min(measured(widths, environment) for _ in range(3))
            met = seconds <= most_seconds and megabytes < most_megabytes
            print(f"{name}, {parameters:,} parameters: {seconds:.2f} s, {megabytes:.0f} MB{'' if met else '   MISSED'}")
            missed = missed or not met
    return missed


if __name__ == "__main__":
    sys.exit(main())
