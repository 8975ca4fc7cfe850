"""The exported course. Its entries are those that the pytest plugin checks, so none is proved a second time."""

import re
from argparse import Namespace
from pathlib import Path

from symlearn.cli.export import export
from symlearn.proof.proof_file import ProofFiles
from symlearn.proof.proving import DEFAULT_TIMEOUT
from tests.notes.export.tex import compiled, needs_tex

PROOFS = Path(__file__).resolve().parents[3] / "proofs"


@needs_tex
def test_the_course_compiles(pytestconfig, tmp_path):
    plugin = pytestconfig.pluginmanager.get_plugin("symlearn-collection")
    read = plugin.collector.readers[".py"] if plugin else ProofFiles().read
    homes = {}
    for file in sorted(PROOFS.glob("*.py")):
        for entry in read(file):
            homes.setdefault(entry, str(file))
    files = [(file, [entry for entry in homes if homes[entry] == file]) for file in dict.fromkeys(homes.values())]
    options = {"format": "latex", "title": "Course", "author": "", "jobs": None, "no_store": False}
    assert export(files, Namespace(output=tmp_path, timeout=DEFAULT_TIMEOUT, **options)) == 0
    compiled(tmp_path / "notes.tex")
    text = (tmp_path / "notes.tex").read_text()
    assert len(re.findall(r"\\begin\{symlearnstatement\}", text)) >= len(homes)
    assert r"\section{Errata}" in text and r"\node[symlearn node" in text and r"\node[weight]" in text
    assert "which the certificate" not in text  # no statement of the course is cut short
