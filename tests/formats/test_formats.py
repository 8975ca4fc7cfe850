"""Files of the released formats, which every later release must open. Never write them again.

tests/kernel/format_1.json is one more certificate, with the rules that this one does not use.
"""

from pathlib import Path

from symlearn.cli.main import main
from symlearn.kernel.certificate import replay, steps
from symlearn.networks.network_file import read_network_file
from symlearn.networks.reading import read_layout
from symlearn.proof.claim_file import read_claim_file

HERE = Path(__file__).parent


def test_a_certificate_with_probability_and_a_citation():
    verified = replay((HERE / "probability.json").read_text())
    assert (verified.claim.goal, verified.rests_on) == ("Expect(f(x)**2, (x, P)) >= 0", ("small",))
    assert {"measurable", "bounded"} <= {step.rule for step in steps(verified.theorem)}


def test_a_claim_file():
    assert {entry.id: entry.stated.claim.to_data() for entry in read_claim_file(HERE / "claims.jsonl")} == {
        "log-tangent": {"goal": "log(x) <= x - 1", "given": ["x > 0"], "integers": []},
        "gap": {"goal": "n >= 1", "given": ["n > 0"], "integers": ["n"]},
    }


def test_a_network_file_with_its_printed_values():
    assert read_network_file(HERE / "network.json").network.architecture.W == 8
    assert main(["backprop", str(HERE / "network.json"), "--match"]) == 0


def test_a_graph_file():
    layout = read_layout(HERE / "graph.json")
    assert (layout.widths, layout.edges_per_layer, layout.skips) == ((2, 1, 1, 1), (2, 2, 2), True)
