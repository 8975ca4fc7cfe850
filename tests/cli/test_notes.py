import json
import re
from pathlib import Path

import pytest

from symlearn.cli.main import main
from tests.notes.reading.helpers import checked, save

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/notes/reading/samples"
TRUE, FALSE = checked(r"\[ x < x + 1 \]"), checked(r"\[ x < 1 \]")


@pytest.fixture
def check(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(*words):
        status = main(["check", "--jobs", "1", *map(str, words)])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if "--json" in words else out, err

    return check


def test_each_step_of_the_samples_gets_the_answer_that_it_expects(check):
    expected = {
        f"{path.name}:{number}": found[1]
        for path in SAMPLES.rglob("*.*")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1)
        if (found := re.search(r"expect (\w+)", line))
    }
    status, rows, _ = check(SAMPLES, "--json")
    assert (status, len(rows)) == (1, len(expected))
    assert {row["id"]: row["status"] for row in rows} == expected


def test_the_report_has_the_place_the_reading_and_the_counterexample(check):
    save(".", checked(r"\[ \frac\delta2 < \delta \]", r"given $0 \le \delta$"), "sub/n.tex")
    status, out, _ = check("sub")
    assert status == 1
    assert all(part in out for part in (str(Path("sub/n.tex:3")), r"Read as: \delta/2 < \delta", r"at \delta = 0"))
    assert r"It fails at $\delta = 0$." in check("sub", "--latex")[1]


def test_all_gives_advice_and_only_a_marked_display_fails_the_run(check):
    save(".", r"\[ \log x < x \] \[ f(x+1) < 1 \] \[ \|x\| < 1 \]")
    status, out, _ = check("n.tex", "--all")
    assert status == 0 and "further hypothesis x > 0" in out and "2 with advice, 1 skipped" in out
    save(".", "\\[ \\log x < x \\]\n" + FALSE)
    assert check("n.tex", "--all")[0] == 1


def test_notes_with_no_directive_are_an_error_when_named_and_are_passed_over_in_a_folder(check):
    save(".", r"\input{lost} \[ 1 < 2 \]", "draft.tex")
    save(".", "$$ 1 < 2 $$", "README.md")
    save(".", TRUE)
    assert check(".")[0] == 0
    status, _, err = check("README.md")
    assert status == 2 and "--all" in err


def test_a_file_that_another_reads_in_is_checked_once_and_with_its_macros(check):
    save(".", checked(r"\[ \one < 2 \]"), "a.tex")
    save(".", r"\def\one{1} \input{a}", "main.tex")
    for paths in (["."], ["a.tex", "main.tex"]):
        assert [(row["id"], row["status"]) for row in check(*paths, "--json")[1]] == [("a.tex:2", "proved")]


def test_a_cycle_of_files_is_reported(check):
    save(".", TRUE + r"\input{b}", "a.tex")
    save(".", r"\input{a}", "b.tex")
    status, _, err = check(".")
    assert status == 2 and "a.tex -> b.tex -> a.tex" in err


def test_an_unreadable_step_is_an_error_at_its_line_and_the_others_still_run(check):
    save(".", checked(r"\[ a/bc < 1 \]") + TRUE)
    status, rows, err = check("n.tex", "--json")
    assert (status, [row["status"] for row in rows]) == (2, ["error", "proved"])
    assert "n.tex:2: a/bc is ambiguous" in err


def test_the_certificate_of_a_step_replays(check):
    save(".", checked(r"\[ \Pr[X > `t`]^2 \le 1 \]"))
    assert check("n.tex", "--certificates", "out")[0] == 0
    assert main(["verify", "out/n.tex_2.json"]) == 0
