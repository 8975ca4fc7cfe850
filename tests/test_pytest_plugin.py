"""Each test runs pytest in a process of its own, so the plugin loads by its entry point."""

import re
import subprocess
import sys

import pytest

from tests.notes.reading.helpers import checked, save

NOTES = (
    checked(r"\[ x < x + 1 \le 2 \]")
    + checked(r"\[ \|x\| \le 1 \]")
    + "\\[ p \\le q % symlearn: by Markov\n \\lesssim 1 \\]\n"
)
PROOFS = """
    import symlearn as sl
    print("run", file=open("runs.txt", "a"), flush=True)
    sl.theorem("square", "x**2 >= 0")
    sl.erratum("slip", "x**2 > 0")
    sl.theorem("wrong", "x > 0")
"""


@pytest.fixture
def run(tmp_path):
    def run(*words):
        command = [sys.executable, "-m", "pytest", "-v", "-p", "no:cacheprovider", *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=100)
        outcomes = dict(re.findall(r"^\S+?::(\S+) (?:<- \S+ )?([A-Z]+)", done.stdout, re.MULTILINE))
        return done.returncode, outcomes, done.stdout + done.stderr

    return run


def test_each_step_claim_and_theorem_is_one_test(run, tmp_path):
    save(tmp_path, NOTES)
    save(tmp_path, PROOFS, "chapter.py")
    save(tmp_path, '{"id": "a", "goal": "1 < 2"}\n{"id": "broken", "goal": "1 <"}', "claims.jsonl")
    save(tmp_path, "def test_own(): pass", "test_own.py")
    save(tmp_path, "raise SystemExit", "script.py")
    save(tmp_path, "# Read me", "README.md")
    status, outcomes, out = run("--symlearn", "-rs", ".")
    assert (status, outcomes) == (
        1,
        {"square": "PASSED", "slip": "PASSED", "wrong": "FAILED", "a": "PASSED", "broken": "FAILED"}
        | {"n.tex:2": "PASSED", "n.tex:2.2": "FAILED", "n.tex:4": "FAILED", "n.tex:5": "PASSED", "n.tex:6": "SKIPPED"}
        | {"test_own": "PASSED"},
    )
    assert all(
        part in out for part in ("n.tex:2: refuted", "It fails at x =", "chapter.py:5: refuted", "claims.jsonl:2")
    )
    assert "SKIPPED [1] n.tex:6: " in out
    assert "Traceback" not in out and "pytest_items" not in out


def test_a_named_proof_file_runs_once_and_an_option_relaxes_unknown(run, tmp_path):
    save(tmp_path, NOTES)
    save(tmp_path, PROOFS, "chapter.py")
    status, outcomes, _ = run("n.tex::n.tex:4", "chapter.py::square", "--symlearn", "--symlearn-allow-unknown")
    assert (status, outcomes) == (0, {"n.tex:4": "XFAIL", "square": "PASSED"})
    assert (tmp_path / "runs.txt").read_text() == "run\n"


def test_paths_in_the_configuration_need_no_option(run, tmp_path):
    save(tmp_path, "[pytest]\nsymlearn_paths = notes", "pytest.ini")
    save(tmp_path, NOTES, "notes/a.tex")
    save(tmp_path, NOTES, "drafts/b.tex")
    out = run("--collect-only")[2]
    assert "a.tex:2.2" in out and "b.tex" not in out


def test_unused_it_collects_nothing_and_imports_nothing(run, tmp_path):
    save(tmp_path, NOTES)
    test = """
        import sys
        def test_light():
            heavy = [name for name in sys.modules if name.startswith(("symlearn.", "sympy", "flint"))]
            assert heavy == ["symlearn.pytest_plugin"]
    """
    save(tmp_path, test, "test_light.py")
    assert run()[:2] == (0, {"test_light": "PASSED"})


def test_a_bad_time_limit_is_a_usage_error(run):
    status, _, out = run("--symlearn", "--symlearn-timeout", "soon")
    assert status == 4 and "positive number of seconds" in out
