"""The manual's examples run, with the real search, and its links and its list of names are right."""

import doctest
import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import symlearn as sl
from symlearn.cli.main import main

ROOT = Path(__file__).parents[1]
MANUAL = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
TESTED_WITH_THEIR_PACKAGE = {"docs/bounds.md", "docs/networks.md", "docs/notes.md", "docs/export.md"}
PAGES = [page for page in MANUAL if page not in TESTED_WITH_THEIR_PACKAGE and "```" in (ROOT / page).read_text("utf-8")]
SETS_UP_OR_MEASURES = ("python3 -m venv", "pip install", "python -m tests.benchmarks")  # CI runs the first
# Small stand-ins for the files that the examples name. The course itself has its own tests.
FILES = {
    "notes.tex": "% symlearn: check\n\\[ x < x + 1 \\]\n",
    "proofs/chapter.py": 'import symlearn as sl\nsl.theorem("square", "x**2 >= 0")\n',
    "proofs/table_of_citations.py": (ROOT / "proofs/table_of_citations.py").read_text("utf-8"),
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("proofs").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")

    def run(line):
        program, *words = shlex.split(line, comments=True)
        if program == "pytest":
            done = subprocess.run([sys.executable, "-m", "pytest", *words], capture_output=True, text=True)
            return done.returncode, done.stdout
        assert program == "symlearn"
        capsys.readouterr()
        return main(words), capsys.readouterr().out

    return run


def without_times(text):
    return re.sub(r"\d+\.\d+ ?s\b", "some time", text)


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_of_a_page(page, run):
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    for name, test in names.items():
        if name.startswith("test_"):
            test()
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if not line.startswith(SETS_UP_OR_MEASURES):
            assert run(line)[0] == 0, line
    sessions = "".join(blocks(page, "console"))
    for text in blocks(page, "json"):
        file = "certificate.json" if '"proof"' in text else "claims.jsonl"
        Path(file).write_text(text, "utf-8")
        if file not in sessions:
            assert run(f"symlearn {'verify' if '.jsonl' not in file else 'check'} {file}")[0] == 0
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", sessions, re.MULTILINE):
        expected, printed = without_times(shown), without_times(run(command)[1])
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


def test_the_settings_shown_for_pytest_are_those_of_the_project():
    [settings] = blocks("docs/pytest.md", "toml")
    assert settings in (ROOT / "pyproject.toml").read_text("utf-8")


def test_ci_runs_the_test_command_of_the_readme():
    [command] = [block.strip() for block in blocks("README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci/run").read_text()


def test_the_api_lists_each_name_with_its_arguments():
    def listed(name):
        value = getattr(sl, name)
        if name in ("Proof", "Result", "SymlearnError"):
            return name
        bare = [p.replace(annotation=p.empty, default=p.empty) for p in inspect.signature(value).parameters.values()]
        return f"{name}{inspect.Signature(bare)}"

    rows = re.findall(r"^\| `(?!symlearn\.)(.*?)` \|", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(rows) == sorted(map(listed, sl.__all__))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", MANUAL)
def test_each_link_leads_somewhere(page):
    text = re.sub(r"`[^`]*`", "", prose(ROOT / page))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = (ROOT / page).parent / file if file else ROOT / page
        headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
        assert anchor in ["", *[re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]], file


def test_the_readme_links_to_each_page():
    assert [page for page in MANUAL[1:] if f"({page})" not in (ROOT / "README.md").read_text("utf-8")] == []
