"""The manual's examples run, with the real search."""

import re
import shlex
from pathlib import Path

import pytest

from symlearn.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", "docs/claims.md", "docs/python.md", "docs/proofs.md", "docs/commands.md", "docs/export.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    for name, test in names.items():
        if name.startswith("test_"):
            test()
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if line.startswith(("symlearn prove", "symlearn verify")):
            assert main(shlex.split(line, comments=True)[1:]) == (1 if "# refuted" in line else 0), line
    for claims in blocks(page, "json"):
        Path("claims.jsonl").write_text(claims, "utf-8")
        assert main(["check", "claims.jsonl"]) == 0


def test_ci_runs_the_test_command_of_the_readme():
    [command] = [block.strip() for block in blocks("README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci/run").read_text()
