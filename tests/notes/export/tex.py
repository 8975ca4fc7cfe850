"""Compile with pdflatex, and read its log."""

import re
import shutil
import subprocess

import pytest

needs_tex = pytest.mark.skipif(
    not shutil.which("pdflatex"), reason="pdflatex is not installed (on Debian, install texlive-pictures)"
)


def compiled(file, passes=2):
    """The log of the last pass, which has no error, no undefined reference and no line over 20 pt too wide."""
    for left in reversed(range(passes)):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", *["-draftmode"] * bool(left), file.name]
        done = subprocess.run(command, cwd=file.parent, capture_output=True, timeout=120)
        assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]
    log = file.with_suffix(".log").read_text("latin-1")
    assert not re.findall(r"Reference .* undefined|There were undefined|multiply.defined|Missing character.*", log)
    assert not [line[0] for line in re.finditer(r"Overfull \\[hv]box \(([\d.]+)pt.*", log) if float(line[1]) > 20]
    return log


def article(folder, body, packages="amsmath, amssymb", size="10pt"):
    file = folder / "host.tex"
    file.write_text(
        f"\\documentclass[{size}]{{article}}\\usepackage{{{packages}}}\n\\begin{{document}}\n{body}\n\\end{{document}}"
    )
    return file
