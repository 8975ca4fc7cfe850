"""Oversized input ends in an answer or a refusal. tests/benchmarks/limits.py runs every case at its full size."""

import os
import subprocess
import sys

import pytest

import symlearn as sl
from symlearn.cli.main import main
from symlearn.kernel.claim import Claim
from symlearn.kernel.limits import WATCH
from symlearn.proof import allowance, certificates, statement

limits = pytest.importorskip("tests.benchmarks.limits", reason="needs POSIX resource limits")
CASES = limits.cases()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
@pytest.mark.parametrize(
    ("name", "status", "said"),
    [
        ("tower", 0, "proved"),
        ("brackets", 2, "nested more than"),
        ("macro", 2, "n.tex"),
        ("verify-power", 1, "too large"),
        ("verify-cut", 1, "not whole"),
        ("verify-brackets", 1, "nested more than"),
    ],
)
def test_the_command_under_a_cap(name, status, said):
    found, output, *_ = limits.run(*CASES[name])
    assert found == status and said in output and "Traceback" not in output


@pytest.mark.parametrize("name", ["verify-steps", "verify-rows", "verify-numbers", "verify-binders"])
def test_a_whole_certificate_has_a_time_limit(name):
    with pytest.raises(sl.SymlearnError, match="too large to replay: it takes more than 0.05 s"):
        sl.verify(CASES[name][2], timeout=0.05)
    assert WATCH.get() is None


def test_a_whole_certificate_has_a_limit_on_memory_and_length(monkeypatch):
    peaks = iter([0])
    monkeypatch.setattr(allowance, "_peak_memory", lambda: next(peaks, 2**31))
    with pytest.raises(sl.SymlearnError, match="too much memory"):
        sl.verify(limits.many_steps(3))
    monkeypatch.setattr(certificates, "MAX_CHARACTERS", 10)
    with pytest.raises(sl.SymlearnError, match="more than 10 characters"):
        sl.verify(limits.many_steps(3))


def test_reading_a_claim_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(statement, "allowance", lambda: allowance.allowance(0.05))
    with pytest.raises(sl.SymlearnError, match="too large to read"):
        sl.prove(limits.GOALS["binders"])
    assert Claim("x > 0").goal == "x > 0"


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), True, "1"])
def test_the_timeout_of_verify_is_a_positive_number(timeout):
    with pytest.raises(sl.SymlearnError, match="positive number"):
        sl.verify("{}", timeout=timeout)


@pytest.mark.parametrize("command", ["check", "verify"])
def test_an_empty_folder_is_an_error(tmp_path, command):
    assert main([command, str(tmp_path)]) == 2


def test_prove_under_the_spawn_start_method(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, symlearn as sl\n"
        "def status(goal):\n    return sl.prove(goal).status\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(*pool.map(status, ['1 < 2', '2 < 1']))\n"
    )
    done = subprocess.run([sys.executable, os.fspath(script)], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("proved refuted\n", "")
