import json
import re
import shlex
import shutil
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

import symlearn as sl
from symlearn.cli.main import main
from symlearn.notes.bound_plot import figure_of
from symlearn.proof.pool import WORKERS
from symlearn.theory.bounds import network_counts
from symlearn.theory.bounds.survey import survey

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(["bound", *shlex.split(line)]) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


def test_the_fields_take_no_search(run, monkeypatch):
    monkeypatch.setattr(WORKERS, "run", None)
    fields = json.loads(run("784,128,64,1 --activation relu --target 0.1 --json"))
    expected = {"L": 3, "U": 193, "W": 108801, "k_i": [128, 64, 1], "W_i": [100480, 108736, 108801], "R": 259}
    expected |= {"Lbar": "45431/15543", "vc_bound": 4721361, "vc_bound_sharp": 4089299}
    expected |= {"sample_size": 82219983476, "sample_size_sharp": 32667850243}
    assert fields.items() >= expected.items() and "lemma-4.4" in fields["rests_on"]


def test_a_single_unit(run):
    fields = json.loads(run("3,1 --cuts 2 --degree 2 --json"))
    assert (fields["vc_bound"], fields["vc_bound_sharp"]) == (None, 25)
    assert "U >= 3" in fields["not_applied"]["eq-4.4"] and "sample_size" not in fields


def test_vacuous_bounds_and_those_that_do_not_apply(run):
    text = run("2,3,1 --activation threshold --samples 20 --delta 5% --verbose")
    assert re.search(r"eq-4.2 +<= 2\^[0-9.]+  vacuous", text) and "vacuous: the deviation is never above 1" in text
    assert "does not apply: lemma-25-sauer needs m >= d" in text and "cor-25.3-vc" in text and "McDiarmid" in text
    assert "vacuous" not in run("2,3,1 --samples 1e9")
    assert "target is vacuous" in run("2,3,1 --target 5")


def test_a_printed_bound_is_rounded_up(run):
    fields = json.loads(run("2,3,1 --samples 1e6 --json"))
    for route in survey(network_counts([2, 3, 1])).routes:
        gap = Decimal(fields["deviation"][route.name]["value"]) - Decimal(route.bound(n=10**6).digits(30))
        assert 0 < gap < 1e-6


def test_files(run):
    assert json.loads(run(f"{shlex.quote(str(ROOT / 'tests/networks/residual.onnx'))} --json"))["W_i"] == [
        16,
        36,
        60,
        68,
    ]
    edges = [["x", "a"], ["x", "b"], ["a", "y"], ["b", "y"]]
    Path("g.json").write_text(json.dumps({"edges": edges, "activation": "threshold", "biases": "none"}))
    fields = json.loads(run("g.json --json"))
    assert (fields["vc_bound"], fields["vc_bounds"]["thm-25.3"]) == (51, 21)
    assert json.loads(run("g.json --activation relu --json"))["vc_bound"] == 85
    assert "overwritten" in run("g.json --certificate g.json", 2)


def test_the_curves_meet_the_target_at_the_sample_sizes():
    found = survey(network_counts([2, 3, 1]), target="0.1")
    curves = [line for line in figure_of(found).axes[0].lines if len(line.get_xdata()) > 2]
    for route, curve in zip(found.routes, curves, strict=True):
        assert all((height <= 0.1) == (n >= route.solved.value) for n, height in curve.get_xydata())
    assert min(curves[1].get_xdata()) == found.dimensions["eq-4.2"].value


def test_a_missing_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert "pip install matplotlib" in run("2,1 --plot p.png", 2)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_derivation_compiles(run):
    text = run("2,3,1 --activation leaky_relu --target 0.1 --samples 500 --delta 0.05 --weight-bound 2 --latex")
    Path("d.tex").write_text(text, "utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "d.tex"], capture_output=True, timeout=120)
    assert done.returncode == 0 and b"Overfull" not in done.stdout


@pytest.mark.parametrize(
    "line, message",
    [
        ("3,0,1", "layer 1 has width 0"),
        ("3,-2,1", "layer 1 has width -2"),
        ("3,,1", "layer 1 has width nothing"),
        ("3,a,1", "layer 1 has width a"),
        ("3", "widths must list"),
        ("784,128,10", "10 outputs.*exactly one output"),
        ("3,2,1 --activation sigmoid", "sigmoid: it is not piecewise polynomial"),
        ("3,2,1 --activation relu --cuts 1 --degree 1", "either an activation"),
        ("3,2,1 --cuts 0 --degree 1", "1 or more"),
        ("3,2,1 --delta 1", r"\(0, 1\)"),
        ("3,2,1 --delta 0", r"\(0, 1\)"),
        ("3,2,1 --target -1", "positive"),
        ("3,2,1 --target nan", "must be a number"),
        ("3,2,1 --samples 0", "1 or more"),
        ("3,2,1 --plot p.txt", r"\.png"),
        ("2,3,1 --target 1e400 --plot p.png", "too large to plot"),
        ("gone.onnx", "gone.onnx: no such file"),
    ],
)
def test_bad_input(run, line, message):
    assert re.search(message, run(line, 2))


def test_the_examples_of_the_manual(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/bounds.md").read_text("utf-8")

    def blocks(language):
        return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)

    names = {}
    exec("\n".join(blocks("python")), names)
    Path("graph.json").write_text(blocks("json")[0], "utf-8")
    for line in "".join(blocks("sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    lines = {*capsys.readouterr().out.splitlines(), *str(names["chain"]).splitlines(), "..."}
    assert set("".join(blocks("text")).splitlines()) <= lines
    size = min(route.solved.value for route in survey(network_counts([2, 3, 1]), target="0.1").routes)
    assert f"n >= {size}" in sl.verify(Path("size.json").read_text()).given
    assert Path("bounds.png").read_bytes().startswith(b"\x89PNG")
