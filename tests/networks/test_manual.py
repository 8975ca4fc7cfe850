"""The examples of docs/networks.md run, and the manual lists just the public names."""

import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from symlearn.cli.main import main

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "networks.md").read_text("utf-8")


def code(language):
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code("python"), {})
    assert r"\section*{Sheet 3}" in Path("exercise.tex").read_text()


def test_the_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("net.json").write_text(code("json"))
    assert [main(shlex.split(line.partition(" >")[0])[1:]) for line in code("sh").splitlines()] == [0] * 5


@pytest.mark.parametrize("package", ["networks", "networks.constructions", "theory.bounds", "theory.shattering"])
def test_the_manual_has_a_line_for_each_public_name(package):
    module = import_module(f"symlearn.{package}")
    manual = "\n".join(page.read_text("utf-8") for page in sorted(DOCS.glob("*.md")))
    tables = re.findall(rf"^\| In `{module.__name__}` .*\n((?:\|.*\n)+)", manual, re.MULTILINE)
    listed = [name for row in "".join(tables).splitlines() for name in re.findall(r"`(\w+)`", row.split("|")[1])]
    assert sorted(listed) == sorted(module.__all__)
    assert all(getattr(module, name) is not None for name in listed)
    imported = re.findall(rf"^from {module.__name__} import (?!constructions)(.*)", manual, re.MULTILINE)
    assert set(re.findall(r"\w+", " ".join(imported))) <= set(listed)
