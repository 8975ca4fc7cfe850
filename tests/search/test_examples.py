"""The examples in the tables of the manual's pages on search."""

import math
import re
from pathlib import Path

import pytest

from symlearn.kernel.claim import Claim
from symlearn.search.decide import decide
from symlearn.search.outcome import Hints
from tests.search.refutation.helpers import shown
from tests.search.verdicts import is_proved

DOCS = Path(__file__).parents[2] / "docs"


def code(cell):
    return re.findall("`(.*?)`", cell)


def rows(page):
    """Those of the page's one table of examples, by the names of its columns."""
    [table] = [part for part in (DOCS / page).read_text("utf-8").split("\n\n") if "| Example | Given |" in part]
    header, _, *body = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
    return [dict(zip(header, cells, strict=True)) for cells in body]


def claim_of(row):
    [goal], given = code(row["Example"]), code(row["Given"])
    integers = given.pop(0).split(", ") if row["Given"].startswith("integer") else []
    return Claim(goal, given, integers, dict.fromkeys(re.findall(r"\b([a-z])\(", goal), "real -> real"))


def by_goal(row):
    return row["Example"]


@pytest.mark.parametrize("row", [*rows("search.md"), *rows("integers.md")], ids=by_goal)
def test_an_example_of_a_method_is_proved(row):
    assert is_proved(claim_of(row))


@pytest.mark.parametrize("row", rows("refutation.md"), ids=by_goal)
def test_a_counterexample_is_the_one_that_is_shown(row):
    point = shown(decide(claim_of(row), Hints(), math.inf).point)
    assert [f"{name} = {value}" for name, value in point.items()] == code(row["Point"])
