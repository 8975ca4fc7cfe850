"""The course as a whole. The pytest plugin checks each entry of proofs/, and these tests share its results."""

from collections import Counter
from pathlib import Path

import pytest

import symlearn as sl
from symlearn.proof.declared import Argued, Instance
from symlearn.proof.language.citations import Cited
from symlearn.proof.proof_file import ProofFiles
from symlearn.proof.store import Policy, storing
from symlearn.proof.theorems import Theorem
from symlearn.theory.classes import CLASSES
from tests.course.contradictions import contradiction
from tests.course.examples import GRAPHS, LINEAR, SHALLOW, THRESHOLDS
from tests.test_manual import blocks
from tests.theory.variants import variant

PROOFS = Path(__file__).resolve().parents[1] / "proofs"

STATEMENTS = {
    "proved": """
        lemma-bias-variance prop-1.1 prop-1.2 rem-1.2 prop-1.3 prop-1.4 ex-abs rem-2.1-nested rem-3.1-monotone
        ex-thresholds prop-3.4 lemma-symmetrization lemma-cosh eq-3.1 rem-3.4-singleton rem-3.4-trivial ex-vc-finite
        rem-3.6 eq-3.2 lemma-3.9 cor-3-vc eq-4.1 prop-4.2 rem-4.3-sizes thm-4.3 eq-4.2 eq-4.2b eq-4.3 eq-4.4
        rem-4.3-orders lemma-4-partition lemma-amgm lemma-4.5 prop-5.1 rem-5.1 prop-5.2 rem-5.2 thm-5.3
        rem-5.3-network rem-6-loss lemma-25-sauer thm-25.3 cor-25.3-vc rem-25.3 claim-25.5 eq-25.1 claim-25.6
        ex-25-sigmoid prop-3.7 rem-3.8 ex-25-ltf thm-2.7 lemma-6.1 lemma-6.2 prop-6.3 eq-6.1 eq-6.2 eq-6.3 eq-6.4
    """,
    "cited": """
        thm-2.1 rem-2.2 thm-2.3 thm-2.4 lemma-2-discriminatory thm-2.5 thm-2.6 rem-3.2 rem-3.3 lemma-4.4 claim-25.4
        rem-25-operations
    """,
    "checked": """
        def-shallow eq-1.1 def-3.1 ex-halfplanes def-3.5 ex-vc-all def-dag def-4.1
        rem-4-skip ex-4-activations def-covering rem-6-cost ex-backprop def-25-growth def-25-vc def-25.1 def-25.2
    """,
}
ERRATA = {f"erratum-F{number}": "argued" if number in (1, 2, 6) else "erratum" for number in range(1, 12)}
EXPECTED = {id: status for status, ids in STATEMENTS.items() for id in ids.split()} | ERRATA

FREE_OF_CITATIONS = """
    lemma-4.5 lemma-cosh lemma-amgm claim-25.6 eq-4.2b eq-3.1 ex-abs ex-25-sigmoid rem-6-loss thm-2.7-error
    thm-2.7-count prop-3.7-impossible cor-3-vc-decreasing cor-3-vc-limit erratum-F3-sides
"""


@pytest.fixture(scope="module")
def by_file(pytestconfig):
    plugin = pytestconfig.pluginmanager.get_plugin("symlearn-collection")
    read = plugin.collector.readers[".py"] if plugin else ProofFiles().read
    return {file.name: list(read(file)) for file in sorted(PROOFS.glob("*.py"))}


@pytest.fixture(scope="module")
def entries(by_file):
    """As `symlearn check` lists them: an entry of several files stands once."""
    return list(dict.fromkeys(entry for listed in by_file.values() for entry in listed))


@pytest.fixture(scope="module")
def by_id(entries):
    return {entry.id: entry for entry in entries}


@pytest.fixture(scope="module")
def results(entries):
    with storing(Policy(cache=True)):
        return {entry.id: entry.prove() for entry in entries if isinstance(entry, Theorem)}


@pytest.fixture(scope="module")
def table(entries):
    return [entry for entry in entries if isinstance(entry, Cited) and entry.stated]


def kind(entry):
    if isinstance(entry, Theorem):
        return "erratum" if entry.is_erratum else "proved"
    return {Cited: "cited", Instance: "checked", Argued: "argued"}.get(type(entry), entry)


def test_all_88_statements_and_11_errata_have_their_status(by_id):
    assert len(EXPECTED) == 88 + 11
    assert {id: kind(by_id[id]) for id in EXPECTED if id in by_id} == EXPECTED


def test_no_id_is_used_twice(entries):
    assert [id for id, count in Counter(entry.id for entry in entries).items() if count > 1] == []


def test_each_theorem_has_its_verdict_and_none_is_vacuous(by_id, results):
    wanted = {id: "refuted" if by_id[id].is_erratum else "proved" for id in results}
    assert {id: result.status for id, result in results.items()} == wanted
    assert [id for id, result in results.items() if result.vacuous] == []


def test_the_theorems_of_pure_arithmetic_cite_nothing(results):
    assert {id: results[id].rests_on for id in FREE_OF_CITATIONS.split() if results[id].rests_on} == {}


def test_what_a_theorem_rests_on_is_listed_as_it_is_used(by_id, results):
    for id, result in results.items():
        for citation in result.claim.cites:
            assert by_id[citation.id].closed[1].cites == (citation,), id


def test_nothing_outside_chapter_2_rests_on_it(by_file, results):
    inside = {entry.id for name, listed in by_file.items() if name.startswith("chapter_2") for entry in listed}
    assert "thm-2.1" in inside & set(results["rem-2.1-nested"].rests_on)
    assert [id for id, result in results.items() if id not in inside and inside & set(result.rests_on)] == []


def test_a_cited_symbol_has_the_same_sorts_throughout(table):
    declared = {pair for citation in table for pair in citation.closed[1].functions.items()}
    assert [name for name, count in Counter(name for name, _ in declared).items() if count > 1] == []


def test_no_contradiction_is_found_in_the_table_of_citations(table):
    assert [citation.id for citation in table if contradiction(citation, table, timeout=1)] == []


def test_that_search_finds_a_planted_contradiction(by_id, table):
    wrong = sl.cite("wrong", "Pi(F, n) < 2**n", "nowhere", given="n >= 0", integers="n", functions=CLASSES)
    assert contradiction(by_id["vc-attained"], [*table, wrong], timeout=30)


@pytest.mark.parametrize(
    ("model", "id", "old", "new"),
    [
        (SHALLOW, "shallow-zero", "Exists(g", "ForAll(g"),
        (SHALLOW, "shallow-padding", "N", "N - 2"),
        (SHALLOW, "shallow-distance", "<= distance", "< distance"),
        (THRESHOLDS, "threshold-split", "point(S, i) <", "point(S, i) <="),
        (THRESHOLDS, "spaced-points", "(i - 1)/n", "i/n"),
        (LINEAR, "within-values", "g, r", "g, r/2"),
        (LINEAR, "linears-class", "B**2", "B**2/2"),
        (LINEAR, "linears-axis", "(2*j - 1)", "2*j"),
        (GRAPHS, "path-last-edge", "depth(G, v) > 0", "depth(G, v) >= 0"),
        (GRAPHS, "path-one-more-edge", "+ 1 <=", "+ 1 =="),
        (GRAPHS, "layer-members", "0 <= j", "l - 1 <= j"),
        (GRAPHS, "layer-admits", "l, v", "l + 1, v"),
    ],
)
def test_a_citation_of_an_example_holds_on_instances_and_a_changed_one_does_not(by_id, model, id, old, new):
    assert set(model.verdicts(by_id[id])) == {True}
    assert not all(model.verdicts(by_id[id], old, new))


@pytest.mark.parametrize(
    ("id", "change"),
    [
        ("ex-abs", {"old": "+ relu", "new": "- relu"}),
        ("thm-2.7-error", {"old": "<= L*d/(2*M)", "new": "<= L*d/(3*M)"}),
        ("thm-2.7-count", {"old": "3*(M**d - 1)", "new": "2*(M**d - 1)"}),
        ("thm-2.6-obstruction", {"without": ("0 <= q < j", "0 <= q <= j")}),
        ("ex-thresholds", {"old": "Pi(F, n) == n + 1", "new": "Pi(F, n) == n"}),
        ("prop-3.7", {"old": "== d + 1", "new": "== d"}),
        ("ex-25-ltf", {"without": "d >= 1"}),
        ("cor-3-vc-vanishing", {"old": "<= eps", "new": "<= eps/2"}),
        ("erratum-F4-flat-cover", {"old": "<= M", "new": "< M"}),
        ("erratum-F5-fails", {"old": "log(N", "new": "log(2*N"}),
        ("eq-4.1", {"old": "-> depth(G, v) == l", "new": "-> depth(G, v) < l"}),
        ("prop-4.2", {"old": "i < j", "new": "i + 1 < j"}),
        ("rem-2.1-nested", {"without": "epsilon > 0"}),
        ("rem-6-loss", {"old": "h*2/n", "new": "h/n"}),
        ("ex-25-sigmoid", {"without": "c != 0"}),
    ],
)
def test_a_broken_statement_is_not_proved(by_id, results, id, change):
    assert results[id] and not variant(by_id[id], **change)


def test_the_example_of_the_manual():
    [example] = blocks("docs/course.md", "python")
    exec(example, {})
