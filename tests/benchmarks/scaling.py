"""Ten times the claims, and the start of the command: `python -m tests.benchmarks.scaling [COUNT]`. Linux only.

No two claims are alike, so no cache helps. The worker is the one process below the command.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

COMMAND = [sys.executable, "-m", "symlearn"]
FAMILIES = [
    ("log({k}*x) <= {k}*x - 1", ["x > 0"]),
    ("{k}*a*b <= a**2 + {k}**2*b**2/4", []),
    ("(1 + {k}/m)**m <= exp({k})", ["m >= 1"]),
    ("x**2 + {k} >= {k}*x + {k}/2 + x**2*(1 - 1/{k})", []),
    ("sqrt(a + {k}*b) <= sqrt(a) + sqrt({k}*b)", ["a >= 0", "b >= 0"]),
]


def claim(number):
    goal, given = FAMILIES[number % len(FAMILIES)]
    return {"id": str(number), "goal": goal.format(k=number + 2), "given": given}


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) // 1024


def check(count):
    """Seconds, and the peak megabytes of the command and of its worker."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "claims.jsonl")
        file.write_text("".join(json.dumps(claim(number)) + "\n" for number in range(count)))
        start, own, worker = time.perf_counter(), 0, 0
        process = subprocess.Popen([*COMMAND, "check", file, "--jobs", "1"], stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(OSError, IndexError):  # it has just ended
                own = peak_megabytes(process.pid)
                for children in Path(f"/proc/{process.pid}/task").glob("*/children"):
                    worker = max([worker, *map(peak_megabytes, children.read_text().split())])
            time.sleep(0.1)
        assert process.returncode == 1, "some claims are false, and each must be read"
        return time.perf_counter() - start, own, worker


def start_seconds():
    start = time.perf_counter()
    subprocess.run([*COMMAND, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main(count):
    print(f"symlearn --help: {statistics.median(start_seconds() for _ in range(11)):.3f} s (target 0.2 s)")
    for size in (count, 10 * count):
        print("{:,} claims: {:.1f} s, command {} MB, worker {} MB".format(size, *check(size)), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
