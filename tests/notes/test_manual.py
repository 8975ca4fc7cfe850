"""The examples of docs/notes.md and docs/export.md run, and give what those pages show."""

import doctest
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from symlearn.cli.main import main
from symlearn.notes.reading.verdicts import decide
from tests.notes.export.tex import compiled, needs_tex
from tests.notes.reading.helpers import checked, entries, save

NOTES, EXPORT = ((Path(__file__).parents[2] / f"docs/{page}.md").read_text("utf-8") for page in ("notes", "export"))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)


def commands(page):
    """Each command of a console block, with the output that is shown."""
    return [part.split("\n", 1) for block in blocks(page, "console") for part in re.split(r"(?m)^\$ ", block)[1:]]


def table(heading):
    """The formulas in each cell of the table with this heading."""
    rows = NOTES.partition(f"\n{heading}")[2].partition("\n\n")[0].splitlines()[2:]
    return [[re.findall("`(.*?)`", cell) for cell in row.split("|")[1:-1]] for row in rows]


def shows(shown, text):
    return doctest.OutputChecker().check_output(shown.rstrip() + "...", text, doctest.ELLIPSIS)


@pytest.fixture(autouse=True)
def files_of_the_pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in re.findall(r"In `([\w.]+)`:\n\n```\w+\n(.*?)^```", NOTES + EXPORT, re.M | re.S):
        save(".", text, name)


@pytest.mark.parametrize(("command", "shown"), commands(NOTES))
def test_a_check_prints_what_is_shown(capsys, command, shown):
    status = main(shlex.split(command)[1:])
    assert shows(shown, out := capsys.readouterr().out), out
    assert status == ("refuted" in shown)


def test_the_commands_for_ci_and_pre_commit_fail_on_a_mistake():
    found = re.findall(r"(?:run|entry): symlearn ([\w ]+)", "".join(blocks(NOTES, "yaml")))
    save("notes", Path("notes.md").read_text(), "right.md")
    assert [main(command.split()) for command in found] == [0, 0]
    save("notes", checked(r"\[ x < 1 \]"), "wrong.tex")
    assert [main(command.split()) for command in found] == [1, 1]


@pytest.mark.parametrize("written", [written for row in table("| Written |") for written in row[0]])
def test_what_is_listed_as_refused_is_refused(written):
    [step] = entries(".", checked(rf"\[ {written} {'' if '<' in written else '< 2'} \]"))
    assert re.search("is ambiguous|needs a point", step.problem)


@pytest.mark.parametrize(("written", "given"), [(row[0][0], row[1]) for row in table("| Step | Given |")])
def test_what_is_listed_as_no_counterexample_is_unknown(written, given):
    [step] = entries(".", checked(rf"\[ {written} \]", *[f"given ${formula}$" for formula in given]))
    verdict = decide(step, 10)
    assert (verdict.result.status, verdict.status) == ("refuted", "unknown")


@pytest.fixture
def exported(capsys):
    command, shown = commands(EXPORT)[0]
    assert main(shlex.split(command)[1:]) == 0
    assert capsys.readouterr().out == shown


def test_an_export_writes_what_is_shown(exported):
    assert shows(blocks(EXPORT, "latex")[0], text := Path("notes/lemma-tangent.tex").read_text()), text


@needs_tex
def test_the_exported_notes_and_the_users_own_compile(exported):
    subprocess.run(commands(EXPORT)[1][0], shell=True, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    assert Path("notes/notes.pdf").exists()
    compiled(save(".", blocks(EXPORT, "latex")[2], "own.tex"))


def test_the_users_notation_is_set_as_shown():
    save(".", blocks(EXPORT, "python")[1], "own.py")
    assert main(["export", "own.py", "-o", "own"]) == 0
    assert blocks(EXPORT, "latex")[1].strip() in Path("own/doubled.tex").read_text()
