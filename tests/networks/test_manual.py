"""The examples of docs/networks.md run."""

import re
import shlex
from pathlib import Path

from symlearn.cli.main import main

PAGE = (Path(__file__).parents[2] / "docs" / "networks.md").read_text("utf-8")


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
