"""`symlearn export`, on a sample of each kind of entry."""

import json
import re
import shutil
from pathlib import Path

import pytest

from symlearn.cli.main import main
from symlearn.proof.pool import WORKERS
from tests.notes.export.tex import article, compiled, needs_tex

SAMPLE = Path(__file__).with_name("sample.py")
ODD = "50__a_b____c"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("export")
    shutil.copy(SAMPLE, home)
    assert main(["export", str(home / "sample.py"), "-o", str(home / "tex"), "--title", "A & B"]) == 0
    return home


def fragment(home, name):
    return " ".join((home / "tex" / f"{name}.tex").read_text().split())


def claims(folder, **goals):
    file = folder / "claims.jsonl"
    file.write_text("".join(json.dumps({"id": id, "goal": goal}) + "\n" for id, goal in goals.items()))
    return ["export", str(file), "-o", str(folder / "out")]


def test_each_statement_has_a_file_and_none_takes_that_of_the_document(home):
    names = {path.name for path in (home / "tex").iterdir()}
    assert {"notes.tex", "symlearn.sty", "notes-2.tex", "three.tex", "lemma-3.9.tex", f"{ODD}.tex"} <= names
    assert r"\documentclass" in fragment(home, "notes") and r"\documentclass" not in fragment(home, "notes-2")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("lemma-tangent", r"\begin{symlearnstatement}{Lemma}{The tangent}{\symlearnmark{symlearnproved}{proved}}"),
        ("lemma-tangent", r"Assume that $x > 0$. Then \[ \log x \le x - 1. \]"),
        ("sum-of-logs", r"y_{i} > 0 \text{ for all } i \in \{1, \dots, n\}. \tag{H}"),
        ("sum-of-logs", r"By \symlearnref{sl:lemma-tangent}{Lemma~}{lemma-tangent} and (H),"),
        ("sum-of-logs", r"&= \sum_{i=1}^{n} y_{i} - n. && \text{by linearity"),
        ("three", r"\Pi_{\mathcal{F}}(3) \le 16"),
        ("three", "{proved from cited facts}"),
        ("three", r"\symlearnref{sl:sauer-split}"),
        ("root", r"\hat R_n < \sqrt{\frac{2 \log(n + 2)}{n}}"),
        (ODD, r"{100\% of a\_b \& \textbackslash{}input\{x\} \#1 \textasciitilde{}\textasciicircum{}}"),
        ("erratum-1", r"{Counterexample} It fails at $n = 3$."),
        ("thm-hahn-banach", "{cited}"),
        ("rem-1", "A constant is what it is."),
        ("ex-backprop", r"\begin{tikzpicture}"),
        ("prop-backprop", r"\frac{\partial f}{\partial w^{(1)}_{1,2}} = \eta^{(1)}_{1} x_{2}"),
        ("notes", r"\title{A \& B}"),
        ("notes", r"\section{Sample results: one of each kind}"),
        ("notes", r"The \emph{whole} file is exported, with $x_{1} \le 2^{n}$ in its prose and 100\% of file\_names"),
        ("notes", r"Here $\Pi_{\mathcal{F}}(3)$ counts the labellings"),
        ("notes", r"\section{Errata}"),
        ("notes", r"\draw[symlearn arrow, rounded corners=3pt] (n1.south) -- "),
    ],
)
def test_what_is_written(home, name, expected):
    assert expected in fragment(home, name)


def test_private_remarks_and_paths_stay_out(home):
    assert "TODO" not in fragment(home, "notes") and str(home) not in fragment(home, "notes")
    assert len(fragment(home, "prop-backprop")) < 5000


@needs_tex
def test_the_document_and_the_fragments_compile(home):
    folder = home / "tex"
    compiled(folder / "notes.tex")
    own = sorted(path.stem for path in folder.glob("*.tex") if path.stem not in ("notes", "host"))
    # One pass leaves no reference undefined, so neither does a fragment whose lemmas are not there.
    compiled(article(folder, "\n".join(rf"\input{{{name}}}" for name in own), "amsthm, symlearn", "12pt"), passes=1)


def test_a_second_export_searches_for_nothing_and_changes_nothing(home, monkeypatch):
    shutil.copytree(home / ".symlearn", home / "again" / ".symlearn")
    (home / "again" / "sample.py").write_text(re.sub(r"sl.erratum.*", "", SAMPLE.read_text()))
    monkeypatch.setattr(WORKERS, "run", lambda task: pytest.fail(f"searched for {task.claim.goal}"))
    assert main(["export", str(home / "again"), "-o", str(home / "again" / "tex")]) == 0
    for name in ("sum-of-logs", "root", "notes-2"):
        assert fragment(home / "again", name) == fragment(home, name)


def test_markdown(home):
    assert main(["export", str(home / "sample.py"), "-o", str(home / "site"), "--format", "markdown"]) == 0
    text = (home / "site" / "notes.md").read_text("utf-8")
    assert not list((home / "site").glob("*.sty"))
    assert "**Lemma 1** (The tangent) — *proved*" in text and "\n\n$$\n\\log x \\le x - 1.\n$$\n\n" in text
    assert r"100% of a\_b &amp; \\input\{x\} \#1" in text
    assert "flowchart TD" in text and "n1 --> n2" in text and "flowchart LR" in text
    assert set(re.findall(r"\]\(#([^)]+)\)", text)) <= set(re.findall(r'<a id="([^"]+)">', text))
    assert not re.search(r"\\(?:symlearn|emph|ref|paragraph|begin\{(?:tikz|center|align\*))", text)
    assert not any("$" in display for display in text.split("$$")[1::2])
    assert "[Lemma 1](notes.md#sl:lemma-tangent)" in (home / "site" / "sum-of-logs.md").read_text("utf-8")


def test_what_fails_is_marked_and_gives_the_status_of_check(tmp_path, capsys):
    assert main(claims(tmp_path, good="x**2 >= 0", **{"thm-1": "x**2 >= x"})) == 1
    text = (tmp_path / "out" / "thm-1.tex").read_text()
    assert r"{Claim}{}{\symlearnmark{symlearnfalse}{refuted}}" in text and "Proof" not in text
    assert "refuted  thm-1" in capsys.readouterr().out
    assert main(claims(tmp_path, good="x**2 >= 0", **{"thm-1": "x**2 >="})) == 2
    text = (tmp_path / "out" / "thm-1.tex").read_text()
    assert "{not checked}" in text and str(tmp_path) not in text


@pytest.mark.parametrize("name", ["notes.tex", "symlearn.sty", "b.tex"])
def test_a_file_of_the_users_is_never_replaced(tmp_path, capsys, name):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text("mine")
    assert main(claims(tmp_path, a="x**2 >= 0", b="1 < 2")) == 2
    assert f"{name} was not written by symlearn export" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in (tmp_path / "out").iterdir()} == {name: "mine"}


def test_its_own_files_are_replaced_until_they_are_edited(tmp_path, capsys):
    file = tmp_path / "out" / "a.tex"
    assert main(claims(tmp_path, a="1 < 2", b="1 < 2")) == 0
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert main(claims(tmp_path, a="1 < 3")) == 0 and "1 < 3" in file.read_text()
    assert "not brought up to date" in capsys.readouterr().err and (tmp_path / "out" / "b.tex").exists()
    file.write_text(edited := file.read_text() + "My remark.")
    assert main(claims(tmp_path, a="1 < 4")) == 2 and file.read_text() == edited
    assert "a.tex has been edited" in capsys.readouterr().err


def test_a_link_is_not_followed_and_an_id_stays_in_the_folder(tmp_path, capsys):
    assert main(claims(tmp_path, **{"../up": "1 < 2"})) == 0
    assert not (tmp_path / "up.tex").exists() and (tmp_path / "out" / "_._up.tex").exists()
    (tmp_path / "out" / "a.tex").symlink_to(tmp_path / "elsewhere")
    assert main(claims(tmp_path, a="1 < 2")) == 2 and not (tmp_path / "elsewhere").exists()
    assert "a.tex is not an ordinary file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("path", "output", "message"),
    [
        ("claim.jsonl", "out", "no such file or folder; did you mean claims.jsonl?"),
        ("empty", "out", "there is no statement here"),
        ("mine.tex", "out", "notes are for check"),
        ("claims.jsonl", "mine.tex/out", "mine.tex is not a folder"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, monkeypatch, capsys, path, output, message):
    monkeypatch.chdir(tmp_path)
    claims(tmp_path, a="1 < 2")
    Path("empty").mkdir()
    Path("mine.tex").write_text("mine")
    assert main(["export", path, "-o", output]) == 2
    assert message in capsys.readouterr().err and not Path("out").exists()
