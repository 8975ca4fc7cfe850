"""What shows only in a process of its own: imports, signals and the terminal."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPTED = (
    "import sys; from symlearn.proof import pool; from tests.proof.scripted_search import START; pool._START = START;"
    " from symlearn.cli.main import main; sys.exit(main())"
)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups and a pseudo-terminal")


def modules_after(*words):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import symlearn.cli.main as m; m.main()"
    done = subprocess.run([sys.executable, "-c", code, *map(str, words)], capture_output=True, text=True, timeout=60)
    return set(done.stdout.splitlines()[-1].split())


def test_commands_import_only_what_they_need(tmp_path):
    certificate, claims = tmp_path / "c.json", tmp_path / "c.jsonl"
    claims.write_text('{"id": "a", "goal": "1 > 2"}')
    assert not {"flint", "sympy"} & modules_after("--help")
    assert "sympy" not in modules_after("prove", "1 < 2", "--certificate", certificate)
    assert "sympy" not in modules_after("check", claims)
    replaying = modules_after("verify", certificate)
    assert "symlearn.kernel.certificate" in replaying
    assert not {"sympy", "mpmath", "numpy", "highspy", "symlearn.search.decide"} & replaying


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import symlearn as sl\nprint('once', sl.prove('1 < 2').status)")
    done = subprocess.run([sys.executable, "-W", "error", script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("once proved\n", "")


@posix_only
def test_ctrl_c_keeps_finished_results_and_leaves_no_process(tmp_path):
    claims = tmp_path / "c.jsonl"
    goals = {"slow": "hang > 0", "quick": "1 < 2", "next": "1 < 3", "late": "hang > 1", "never": "1 < 4"}
    claims.write_text("".join(json.dumps({"id": id, "goal": goal}) + "\n" for id, goal in goals.items()))
    options = ["--json", "--jobs", "2", "--timeout", "100", "--certificates", tmp_path]
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPTED, "check", claims, *options],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not (tmp_path / "next.json").exists() and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, "symlearn: interrupted\n")
    assert [json.loads(line)["id"] for line in out.splitlines()] in (["quick"], ["quick", "next"])
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@posix_only
def test_a_long_run_shows_progress_on_a_terminal():
    screen, terminal = os.openpty()
    done = subprocess.run(
        [sys.executable, "-c", SCRIPTED, "prove", "hang > 0", "--timeout", "1.2", "--json"],
        cwd=ROOT,
        env=os.environ | {"TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=terminal,
        timeout=60,
    )
    os.write(terminal, b".")
    shown = os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"searching, for at most 1.2 s" in shown
    assert (done.returncode, json.loads(done.stdout)["status"]) == (3, "unknown")
