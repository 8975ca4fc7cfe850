import json

import pytest

from symlearn.proof.claim_file import read_claim_file
from symlearn.proof.theorems import Theorem
from tests.proof.fixtures import scripted_workers  # noqa: F401

CLAIMS = [
    {"id": "Müller", "goal": "n > 0", "given": ["n > 0"], "integers": ["n"], "family": "f", "expect": "false"},
    {"id": "b", "goal": "1 < 2"},
]
LINES = "".join(json.dumps(claim, ensure_ascii=False) + "\n" for claim in CLAIMS)


def read(tmp_path, data):
    path = tmp_path / "claims.jsonl"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return list(read_claim_file(path))


@pytest.mark.parametrize(
    "data",
    [
        *[
            LINES.encode(name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ],
        *[LINES.replace("\n", end) for end in ("\r\n", "\r", "\n\n \n", ",\n", "\n# a remark\n", "\n\ufeff")],
        LINES.rstrip() + "\x1a",
        f"```json\n{LINES}```\n",
        json.dumps(CLAIMS, indent=2),
        LINES.replace('["n > 0"]', '"n > 0"').replace('["n"]', '"n"').replace('"1 < 2"', '"1 < 2", "given": null'),
    ],
    ids=lambda data: "",
)
def test_a_file_is_read_however_it_was_saved(tmp_path, data):
    first, second = read(tmp_path, data)
    assert (first.id, second.id) == ("Müller", "b")
    assert first.prove().claim.to_data() == {"goal": "n > 0", "given": ["n > 0"], "integers": ["n"]}
    assert second.prove()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"id": "a", "goal": "x > ', "not valid JSON"),
        ('{"id": "a", "given": [', "ends before its closing"),
        ("{'id': 'a'}", "straight double quotes"),
        ('{"id": "a", "goal": "1 < 2",}', "a comma too many"),
        ("x**2 >= 0", "not valid JSON at column 1"),
        ("1 + x <= exp(x)", "a claim is a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"id": "a"}', 'needs a "goal"'),
        ('{"goal": "1 < 2"}', 'needs an "id"'),
        ('{"id": "a", "goal": "x > 0", "givens": ["x > 1"]}', 'did you mean "given"'),
        ('{"id": "a", "goal": "x > 0", "Integers": ["x"]}', 'did you mean "integers"'),
        ('{"id": "a", "goal": "x > 0", "given": [1]}', "list of texts"),
        ('{"id": "a", "goal": "x > 0", "given": ["x > 1"], "given": []}', "stands twice"),
    ],
    ids=lambda text: text[:30],
)
def test_a_broken_line_costs_that_line_alone(tmp_path, line, reason):
    broken, *rest = read(tmp_path, f"\n{line}\n{LINES}")
    assert reason in broken.reason and broken.place.line == 2
    assert [(isinstance(entry, Theorem), entry.place.line) for entry in rest] == [(True, 3), (True, 4)]


def test_a_claim_may_declare_functions(tmp_path):
    path = tmp_path / "claims.jsonl"
    path.write_text(
        '{"id": "a", "goal": "k(x)**2 >= 0", "functions": {"k": "real -> real"}}\n'
        '{"id": "b", "goal": "k(x)**2 >= 0", "functions": ["k"]}\n'
    )
    declared, broken = read_claim_file(path)
    assert declared.prove().claim.functions == {"k": "real -> real"}
    assert '"functions" must give each name its sorts' in broken.reason
