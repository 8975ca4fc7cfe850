"""Proof files under `symlearn check`: their entries, and their stored proofs."""

import json
import os
from pathlib import Path
from textwrap import dedent

import pytest

from symlearn.cli.main import main
from symlearn.proof.pool import WORKERS

FACTS = """
import symlearn as sl
f = sl.function("f")
small = sl.cite("small", "f(x) <= 1", "A book", functions=f)
lemma = sl.theorem("lemma", "log(x) <= x - 1", "x > 0")
"""
PROOFS = """
import symlearn as sl
import facts

@sl.theorem("main", "log(y) + f(y) <= y", "y > 0", functions=facts.f)
def main(p):
    p.chain("log(y) + f(y)").le("log(y) + 1", by=facts.small).le("y", by=facts.lemma)
"""


def save(name, text):
    Path(name).write_text(dedent(text), encoding="utf-8")
    os.utime(name, (0, 0))  # as if it had been saved before this process began


@pytest.fixture
def check(capsys, tmp_path, monkeypatch):
    """Gives each entry's row by its id. `check.searches` counts the searches of the last run."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    search = WORKERS.run

    def counted(task):
        check.searches += 1
        return search(task)

    def check(*words, json_output=True):
        check.searches = 0
        check.status = main(["check", *(words or ["proofs.py"]), "--timeout", "5", *["--json"] * json_output])
        out = capsys.readouterr().out
        return {row["id"]: row for row in map(json.loads, out.splitlines())} if json_output else out

    monkeypatch.setattr(WORKERS, "run", counted)
    save("facts.py", FACTS)
    save("proofs.py", PROOFS)
    return check


def stored(name="main"):
    [path] = Path(".symlearn").glob(f"*/{name}-*.json")
    return path


def test_a_second_check_only_replays_and_still_has_the_steps(check):
    first = check()["main"]
    assert check.searches and (first["status"], first["rests_on"]) == ("proved", ["small"])
    before = stored().stat().st_mtime_ns
    assert {**check("proofs.py", "--certificates", "out")["main"], "seconds": 0, "certificate": 0} == {
        **first,
        "seconds": 0,
        "certificate": 0,
    }
    assert check.searches == 0 and stored().stat().st_mtime_ns == before
    assert "<= log(y) + 1   [by small]" in check("proofs.py", "-v", json_output=False) and check.searches == 0
    assert main(["verify", "out"]) == 0


def test_a_finished_proof_is_replayed_without_running_its_function(check):
    save("proofs.py", PROOFS + "    open('ran', 'w').close()\n")
    check()
    Path("ran").unlink()
    assert check()["main"]["status"] == "proved" and not Path("ran").exists()


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("proofs.py", '<= y"', '< y"'),
        ("proofs.py", '"y > 0"', '"y > -1"'),
        ("proofs.py", '"log(y) + 1"', '"log(y) + 1/2"'),
        ("proofs.py", ", by=facts.small", ""),
        ("facts.py", "f(x) <= 1", "f(x) <= 2"),
        ("facts.py", "x - 1", "x - 2"),
    ],
)
def test_what_has_changed_is_not_proved_from_the_store(check, file, old, new):
    check()
    text = Path(file).read_text()
    assert old in text
    save(file, text.replace(old, new))
    assert check()["main"]["status"] == "unknown"
    save(file, text)
    assert check()["main"]["status"] == "proved"


def test_a_renamed_citation_is_reported_by_its_new_name(check):
    check()
    save("facts.py", FACTS.replace('"small"', '"bounded"'))
    assert check()["main"]["rests_on"] == ["bounded"] and check.searches == 0


def forged(data):
    """Each proof assumes what it is to show."""
    for proof in [data["whole"]["proof"], *[entry["proof"] for entry in data["entries"] if "proof" in entry]]:
        goal = proof["steps"][-1][1]
        proof["steps"].append(["assume", goal, goal])
    return json.dumps(data)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[: len(text) // 2],
        lambda text: "[" * 100_000,
        lambda text: '{"store": 1, "entries": [1, {"key": []}], "whole": []}',
        lambda text: text.replace('"combine"', '"logic"'),
        lambda text: text.replace('"1"', '"2"'),
        lambda text: forged(json.loads(text)),
    ],
)
def test_a_damaged_store_costs_only_a_search(check, damage):
    check()
    stored().write_text(damage(stored().read_text()))
    row = check()["main"]
    assert (row["status"], row["rests_on"]) == ("proved", ["small"]) and check.searches
    assert check()["main"]["status"] == "proved" and check.searches == 0


def test_another_theorems_stored_proof_proves_nothing(check):
    save("proofs.py", PROOFS + PROOFS.replace('"main"', '"false"').replace('<= y"', '<= y - 1"'))
    check()
    stored("false").write_text(stored().read_text())
    assert check()["false"]["status"] == "unknown"


def test_an_interrupted_write_loses_nothing(check, monkeypatch):
    check()
    before = stored().read_text()

    def cut_short(path, text, **_):
        path.write_bytes(text[:20].encode())
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_text", cut_short)
        assert check("proofs.py", "--fresh")["main"]["status"] == "proved" and check.searches
    assert stored().read_text() == before and len(list(stored().parent.iterdir())) == 1


def test_shipped_proofs_are_read_with_no_cache(check):
    check(".", "--no-store")
    assert not Path(".symlearn").exists()
    check(".", "--ship")
    assert check("proofs.py", "--no-store")["main"]["status"] == "proved" and check.searches == 0
    assert sorted(path.name for path in Path("shipped").iterdir()) == ["facts", "proofs"]


def test_shipping_removes_the_proof_of_a_theorem_that_is_gone(check):
    check("proofs.py", "--ship")
    Path("shipped/proofs/mine.json").write_text("{}")
    save("proofs.py", PROOFS.replace('"main"', '"other"'))
    check("proofs.py", "--ship")
    assert sorted(path.name[:4] for path in Path("shipped/proofs").iterdir()) == ["mine", "othe"]


def test_a_theorem_that_waits_for_a_lemma_lends_its_core(check):
    save(
        "proofs.py",
        """
        import threading
        import symlearn as sl

        both = threading.Barrier(2, timeout=20)
        slow = sl.theorem("slow", "x == x", proof=lambda p: both.wait())
        sl.theorem("waiting", "y == y", proof=lambda p: p.conclude(by=slow))
        sl.theorem("independent", "z == z", proof=lambda p: both.wait())
        """,
    )
    assert [row["status"] for row in check("proofs.py", "--jobs", "2").values()] == ["proved"] * 3


def test_every_kind_of_entry_has_its_status(check):
    save(
        "proofs.py",
        """
        import symlearn as sl
        import facts
        from facts import small

        sl.cite("outside", source="A book", text="Every 100% is whole.")
        sl.argued("remark", "It is so.")
        sl.include(facts.lemma, "lemma-1", title="Tangent")
        sl.include(small)

        @sl.checked("example")
        def example():
            assert 2 + 2 == 4
            return "One sum."
        """,
    )
    rows = check()
    statuses = {"outside": "cited", "remark": "argued", "lemma-1": "proved", "small": "cited", "example": "checked"}
    assert [(id, row["status"]) for id, row in rows.items()] == list(statuses.items()) and check.status == 0
    assert (rows["small"]["formula"], rows["example"]["detail"]) == ("ForAll(x, f(x) <= 1)", "One sum.")
    assert r"100\%" in check("proofs.py", "--latex", json_output=False)


def test_a_citation_that_is_included_with_a_title_is_listed_once(check):
    save("proofs.py", "import symlearn as sl\nfrom facts import small\nsl.include(small, title='Small')")
    assert "1 cited" in check(json_output=False)


def test_a_failed_assert_is_a_mismatch_at_its_line(check):
    save("proofs.py", "import symlearn as sl\n@sl.checked('example')\ndef example():\n    assert 2 + 2 == 5\n")
    assert check()["example"]["reason"] == "proofs.py:4: assert 2 + 2 == 5" and check.status == 1


def test_a_failure_and_an_error_are_at_the_line_of_the_step(check):
    save("proofs.py", PROOFS.replace("by=facts.small", "by=()"))
    assert check()["main"]["failed_at"] == "proofs.py:7" and check.status == 3
    save("proofs.py", PROOFS.replace('"y", by', '"z", by'))
    assert check()["main"]["reason"].startswith("proofs.py:7: z is not a variable") and check.status == 2


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_circular_argument_is_an_error(check, jobs):
    save(
        "proofs.py",
        """
        import time
        import symlearn as sl

        @sl.theorem("hen", "x > 0")
        def hen(p):
            time.sleep(0.1)
            p.conclude(by=egg)

        @sl.theorem("egg", "x > 0")
        def egg(p):
            time.sleep(0.1)
            p.conclude(by=hen)
        """,
    )
    rows = check("proofs.py", "--jobs", jobs)
    assert all(row["status"] == "error" and "circular" in row["reason"] for row in rows.values())
