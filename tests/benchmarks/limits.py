"""Oversized input through the real command, under a 4 GB cap: `python -m tests.benchmarks.limits [NAME ...]`.

Each case must end within 20 s of processor time, with an exit status of symlearn's own and no traceback.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

CAP, SECONDS = 4 * 2**30, 20
GOALS = {
    "tower": "7**7**7**7**7 > 1",
    "factorial": "factorial(10**15) > 10**100",
    "sum": "Sum(1/i**2, (i, 1, 10**14)) < 2",
    "power": "(a+b+c+d+f+g)**400 >= a",
    "brackets": "(" * 200_000 + "x" + ")" * 200_000 + " > 0",
    "numbers": "+".join(f"1/(3**400000+{k})" for k in range(40_000)) + " > 0",
    "binders": "Sum(" * 45 + "+".join(f"log(i+{k})" for k in range(30_000)) + ", (i, 1, i))" * 45 + " > 0",
}


def certificate(goal="0 < 1", terms=(), steps=()):
    return json.dumps({"format": 1, "claim": {"goal": goal}, "proof": {"terms": terms, "steps": steps}})


def many_steps(count=10_000):
    """Each is within the kernel's limits."""
    terms = [["num", "1"], ["num", "250000"], ["bound", 0], ["Sum", None, 2, 0, 1], [">", None, 3, 0]]
    return certificate(terms=terms, steps=[["enclose", 4, 4, [], [[0, None]], 64]] * count)


def many_numbers(count=50_000):
    """Each row is short, and stands for a number of 600,000 bits."""
    terms = [["num", "3"], ["num", "400000"], ["pow", None, 0, 1]]
    for k in range(count):
        terms += [["num", str(k)], ["add", None, 2, len(terms)]]
    terms += [["add", None, *range(4, len(terms), 2)], [">", None, len(terms), 0]]
    return certificate(terms=terms, steps=[["enclose", len(terms) - 1, len(terms) - 1, [], [[0, None]], 64]])


def expansion():
    terms = [*[["var", name] for name in "abcdfg"], ["add", None, *range(6)], ["num", "400"], ["pow", None, 6, 7]]
    return certificate(terms=[*terms, ["==", None, 8, 0]], steps=[["combine", 9, 9, [], []]])


def cases():
    """Each name's command, file name and text."""
    found = {name: ("check", "c.jsonl", json.dumps({"id": name, "goal": goal})) for name, goal in GOALS.items()}
    found["macro"] = "check", "n.tex", "\\def\\a{\\a\\a}\n% symlearn: check\n\\[ \\a \\le 1 \\]\n"
    texts = {"steps": many_steps(), "rows": many_numbers(), "power": expansion(), "cut": expansion()[:-20]}
    texts |= {"json": "[" * 200_000, **{name: certificate(GOALS[name]) for name in ("brackets", "numbers", "binders")}}
    return found | {f"verify-{name}": ("verify", "c.json", text) for name, text in texts.items()}


def run(command, name, text, *options):
    """The exit status, the output, and the processor's seconds and peak megabytes with the workers'."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        Path(folder, name).write_text(text, encoding="utf-8")
        process = subprocess.Popen(
            [sys.executable, "-m", "symlearn", command, name, *options],
            cwd=folder,
            stdout=output,
            stderr=output,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return process.returncode, output.read().decode(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main(names):
    every, failed = cases(), False
    for name in names or every:
        status, output, seconds, megabytes = run(*every[name])
        bad = status not in range(4) or "Traceback" in output or seconds > SECONDS
        failed |= bad
        said = " ".join(output.split())[:130]
        print(f"{'FAILED' if bad else 'ok':7}{name:16}{status} {seconds:5.1f} s {megabytes:5} MB  {said}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
