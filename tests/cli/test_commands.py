import json
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from symlearn.cli.main import main
from tests.proof.fixtures import scripted_workers  # noqa: F401


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            status = main(words)
        except SystemExit as exit:
            status = exit.code
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if "--json" in words else out, err

    return run


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")


def save_claims(name, goals):
    save(name, "".join(json.dumps({"id": id, "goal": goal}) + "\n" for id, goal in goals))


def statuses(rows):
    return [(row["id"], row["status"]) for row in rows]


def test_prove_writes_a_certificate_that_verify_accepts(run):
    assert run("prove", "-x<=1", "--given", "-x<=1", "--certificate", "out/c.json")[0] == 0
    status, [row], _ = run("verify", "out/c.json", "--json")
    assert (status, row["file"], row["status"], row["rests_on"]) == (0, "out/c.json", "proved", [])
    assert "Claim: -x<=1" in run("verify", "out")[1]
    assert "('-x<=1', -x <= 1, {})" in run("prove", "echo > 0", "--using", "out/c.json")[1]


def test_verify_tells_a_bad_certificate_from_a_missing_file(run):
    run("prove", "1 < 2", "--certificate", "c.json")
    save("forged.json", Path("c.json").read_text().replace("1 < 2", "2 < 1"))
    status, rows, _ = run("verify", "forged.json", "c.json", "--json")
    assert (status, [row["status"] for row in rows]) == (1, ["rejected", "proved"])
    status, _, err = run("verify", "forgd.json", "forged.json")
    assert status == 2 and "did you mean forged.json?" in err


def test_prove_gives_each_status_its_fields(run):
    status, [row], _ = run("prove", "2**n >= n**2", "--given", "n >= 2", "--integers", "n, d", "--json")
    assert (status, row["status"], row["counterexample"]) == (1, "refuted", {"n": "3", "d": "3"})
    status, [row], _ = run("prove", "stuck < stuck + 1", "--json", "--certificate", "c.json")
    assert (status, row["status"]) == (3, "unknown") and "Left open" in row["reason"] and not Path("c.json").exists()
    status, [row], _ = run("prove", "f(absurd) > 0", "--given", "f(absurd) > 0", "--function", "f", "--json")
    assert (status, row["rests_on"], row["vacuous"]) == (0, [], True)
    status, [row], err = run("prove", "exq(x) > 0", "--json")
    assert (status, row["status"]) == (2, "error") and "column 1" in err and "did you mean exp?" in err


def test_the_verdict_is_shown_when_the_certificate_cannot_be_written(run):
    status, out, err = run("prove", "1 < 2", "--certificate", ".")
    assert status == 2 and "Proved" in out and "cannot write" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "usage:"),
        (("chek",), "did you mean check?"),
        (("prove", "1 < 2", "--timeout", "0"), "positive number of seconds"),
        (("check", ".", "--jobs", "0"), "at least 1"),
        (("check", "."), "holds nothing to check"),
        (("check", "nowhere.jsonl"), "no such file"),
        (("verify", "."), "holds no certificate"),
    ],
)
def test_bad_usage(run, words, message):
    status, _, err = run(*words)
    assert status == 2 and message in err


@pytest.mark.parametrize(
    ("goals", "status"),
    [
        (["1 < 2"], 0),
        (["1 < 2", "crash > 0"], 3),
        (["crash > 0", "2 < 1"], 1),
        (["1 <", "2 < 1", "crash > 0"], 2),
    ],
)
def test_the_gravest_exit_status_wins(run, goals, status):
    save_claims("c.jsonl", enumerate(goals))
    assert run("check", "c.jsonl", "--jobs", "1")[0] == status


def test_check_keeps_order_and_goes_on_after_errors(run):
    save_claims("c.jsonl", [("a", "hang > 0"), ("b", "exq(1) > 0"), ("c", "1 < 2"), ("c", "2 < 1"), ("d", "2 < 1")])
    save("notes.txt", "1 < 2")
    status, rows, err = run("check", "c.jsonl", ".", "notes.txt", "--json", "--jobs", "2", "--timeout", "0.5")
    assert status == 2
    assert [row["status"] for row in rows] == ["unknown", "error", "proved", "error", "refuted", "error"]
    assert "c.jsonl:2: in the goal" in err and "c.jsonl:4: the id 'c' is already used at line 3" in err
    assert "notes.txt: check reads" in err


def test_certificates_stay_in_their_folder_and_replace_nothing_else(run):
    ids = ["lemma-4.5", "../b", "/etc/x", "A", "a", "a:b", "a?b", "nul", "\ud800", "x" * 999, "package"]
    save_claims("c.jsonl", [(id, "1 < 2") for id in ids])
    save("out/package.json", '{"name": "mine"}')
    for _ in range(2):
        status, rows, err = run("check", "c.jsonl", "--certificates", "out", "--json", "--jobs", "1")
        names = ["lemma-4.5", "_._b", "_etc_x", "A", "a-2", "a_b", "a_b-2", "_nul", "_", "x" * 200]
        assert [row["certificate"] for row in rows[:-1]] == [str(Path("out", f"{name}.json")) for name in names]
        assert status == 2 and "not replaced" in err
    assert Path("out/package.json").read_text() == '{"name": "mine"}'
    assert len(list(Path().rglob("*.*"))) == len(ids) + 1


def test_a_terminal_does_not_obey_the_text_of_a_file(run):
    save_claims("c.jsonl", [("\x1b[2Ja\nproved b", "`\x1b[0m` > 0"), ("c", "1 \x1b< 2")])
    _, out, err = run("check", "c.jsonl", "--jobs", "1")
    assert "\x1b" not in out + err and "\nproved" not in out


def test_proof_files_use_each_other_and_list_each_theorem_once(run):
    save("p/chapter10.py", "import symlearn as sl\nlemma = sl.theorem('lemma', 'x > 0', ['x > 0'], title='Signs')")
    save(
        "p/chapter2.py",
        """
        import symlearn as sl
        from chapter10 import lemma
        print("chatter")
        sl.theorem("user", "echo > 0", using=lemma)
        for k in (1, 2):
            sl.erratum(f"erratum-{k}", f"{k} < 0")
        """,
    )
    save("p/setup.py", "raise SystemExit('not a proof file')")
    save("p/.hidden/a.py", "import symlearn; 1/0")
    before = sys.path[:]
    status, rows, _ = run("check", "p", "--json", "--jobs", "2")
    assert statuses(rows) == [
        ("lemma", "proved"),
        ("user", "unknown"),
        ("erratum-1", "refuted"),
        ("erratum-2", "refuted"),
    ]
    assert (status, rows[2]["erratum"], rows[0]["title"], rows[1]["line"]) == (3, True, "Signs", 4)
    assert "('lemma', x > 0, {})" in rows[1]["reason"]
    assert sys.path == before and "chapter10" not in sys.modules


def test_files_of_one_name_are_kept_apart(run):
    for folder, goal in (("a", "1 < 2"), ("b", "2 < 1")):
        save(f"{folder}/lemmas.py", f"GOAL = {goal!r}")
        save(f"{folder}/random.py", "import random, symlearn, lemmas\nrandom.seed\nsymlearn.theorem('t', lemmas.GOAL)")
    save("course/__init__.py", "")
    save("course/one.py", "from symlearn import theorem\nfrom .two import two\ntheorem('one', '1 < 2', using=two)")
    save("course/two.py", "from symlearn import theorem\ntwo = theorem('two', '1 < 3')")
    _, rows, _ = run("check", ".", "--json", "--jobs", "1")
    assert statuses(rows) == [("t", "proved"), ("t", "refuted"), ("two", "proved"), ("one", "proved")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("undefined_name", "NameError"),
        ("sl.theorem('b', 'exq(1) > 0')", "in the goal, column 1"),
        ("sl.theorem('b', '1 < 2', indcut='n')", "a theorem has no option 'indcut'; did you mean induct?"),
        ("sl.theorem('a', '1 < 3')", "the id 'a' is already used at line 2"),
        ("sl.erratum('b', '1 < 2')", "this is declared as an erratum, but it is true"),
        ("sl.theorem('b', 0 < sp.Symbol('x') < 1)", "Python cannot chain"),
        ("sl.theorem('b', sp.pi > 3)", "sympy turned the goal into True"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_an_error_in_a_proof_file_points_at_its_line(run, line, message):
    save("f.py", f"import symlearn as sl, sympy as sp\nsl.theorem('a', '1 < 2')\n{line}\n")
    status, rows, err = run("check", "f.py", "--json", "--jobs", "1")
    assert (status, [row["status"] for row in rows]) == (2, ["proved", "error"])
    assert f"f.py:3: {message}" in err and "Traceback" not in err


def test_a_proof_file_that_does_not_compile_or_declares_nothing(run):
    save("f.py", "import symlearn\nx = (\n")
    save("g.py", "import symlearn\n")
    status, _, err = run("check", "f.py", "g.py")
    assert status == 2 and "f.py:2: SyntaxError" in err and "g.py: this file declares no theorem" in err


def test_an_erratum_does_not_fail_the_run(run):
    Path("f.py").write_text("import symlearn as sl\r\nsl.erratum('F1', 'δ > 0', title='As printed')\r\n", "utf-16")
    status, out, _ = run("check", "f.py")
    assert status == 0 and "erratum  F1: As printed" in out and "δ = 0" in out and "1 refuted as errata" in out


def test_latex_holds_the_statement_and_its_steps(run):
    _, out, _ = run("prove", "abs(n) <= n", "--given", "abs(n) <= n", "--integers", "n", "--latex")
    assert out.splitlines() == [
        r"\paragraph{Claim.} Let $n$ be an integer. Assume that $\lvert n \rvert \le n$. Then",
        r"\[ \lvert n \rvert \le n. \]",
        r"\emph{Proved.} Use $\lvert n \rvert \le n$ as \{it\} stands: $\lvert n \rvert \le n$. So 100\%.",
    ]


def test_a_fault_of_symlearn_is_no_verdict_and_no_traceback(run, monkeypatch):
    monkeypatch.setattr("symlearn.proof.language.stated.state", lambda *_: {}["lost"])
    save_claims("c.jsonl", [("a", "1 < 2"), ("b", "1 < 3")])
    status, rows, _ = run("check", "c.jsonl", "--json")
    assert (status, statuses(rows)) == (2, [("a", "error"), ("b", "error")])
    status, _, err = run("prove", "1 < 2")
    assert status == 2 and "symlearn failed, which says nothing of the claim: KeyError" in err


@pytest.mark.parametrize(
    ("declared", "saved_as"), [("cp1251", "cp1251"), ("utf-8", "utf-8"), ("utf-8", "utf-16"), ("ascii", "utf-8")]
)
def test_a_proof_file_may_declare_its_encoding(tmp_path, capsys, declared, saved_as):
    text = f'# -*- coding: {declared} -*-\nimport symlearn as sl\nsl.argued("a", "Так.", title="Лемма")\n'
    (tmp_path / "chapter.py").write_bytes(text.encode(saved_as))
    assert main(["check", str(tmp_path)]) == 0 and "a: Лемма" in capsys.readouterr().out


def test_verify_passes_over_the_hidden_files_of_a_folder(run):
    run("prove", "1 < 2", "--certificate", "a.json")
    save(".symlearn/chapter/a.json", "{}")
    save("._a.json", "")
    status, rows, _ = run("verify", ".", "--json")
    assert (status, [row["file"] for row in rows]) == (0, ["a.json"])
