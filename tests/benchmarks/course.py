"""Time the check of the course against its targets: python tests/benchmarks/course.py [FOLDER]

It works on a copy of the folder. From nothing means that the library's shipped proofs are not read either.
"""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = [("from nothing", ["--fresh"], 120), ("from stored proofs", [], 10)]


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main(folder):
    well = True
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch) / "proofs", ignore=shutil.ignore_patterns(".*", "__pycache__"))
        for name, options, target in RUNS:
            start, spent = time.perf_counter(), cpu_seconds()
            command = [sys.executable, "-m", "symlearn", "check", str(copy), "--jobs", "2", *options]
            run = subprocess.run(command, capture_output=True, text=True)
            seconds = time.perf_counter() - start
            print(f"{name}: {seconds:.1f} s (target {target} s), {cpu_seconds() - spent:.1f} s of CPU")
            print(f"  {run.stdout.splitlines()[-1]}; exit status {run.returncode}")
            well &= run.returncode == 0 and seconds <= target
    return 0 if well else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parents[2] / "proofs"))
