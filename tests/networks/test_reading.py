import json

import pytest

from symlearn import SymlearnError
from symlearn.networks.reading import read_layout

EDGES = [["x1", "a"], ["x2", "a"], ["x1", "b"], ["a", "b"], ["x2", "out"], ["a", "out"], ["b", "out"]]


@pytest.mark.parametrize(
    "text", ["4,3,1", " 4, 3, 1,", "[4, 3, 1]", "4 3 1", "4-3-1", "4x3x1", "4 -> 3 -> 1", "４，3，1"]
)
def test_widths_as_people_type_them(text):
    assert read_layout(text).widths == (4, 3, 1)


@pytest.mark.parametrize(
    "fields",
    [
        {"edges": EDGES, "name": "skip", "L": 99},
        {"Edges": [[*edge, "1/2"] for edge in EDGES]},
        {"edges": [{"source": a, "target": b} for a, b in EDGES]},
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_graph_files(tmp_path, fields, encoding):
    (tmp_path / "graph.json").write_text(json.dumps(fields, indent=1), encoding, newline="\r\n")
    layout = read_layout(str(tmp_path / "graph.json"))
    assert (layout.widths, layout.edges_per_layer, layout.skips) == ((2, 1, 1, 1), (2, 2, 3), True)


@pytest.mark.parametrize(
    "text, message",
    [
        ('{"edges": [["x", "a"], ["a", "b"], ["b", "a"], ["b", "y"]]}', "cycle"),
        ('{"edges": [["x", "a", "y"]]}', "edge 1 must be a pair"),
        ('{"widths": [3, 0, 1]}', "layer 1 has width 0"),
        ('{"links": []}', 'needs "edges".*it has links'),
        ("", "empty"),
        ('{"widths": [3, 1], "biases": "none", "Biases": "all"}', '"biases" is given twice'),
        pytest.param('{"widths": [-' + "9" * 5000 + ", 1]}", "width -999.*too long", id="long"),
    ],
)
def test_bad_graph_files(tmp_path, text, message):
    (tmp_path / "graph.json").write_text(text)
    with pytest.raises(SymlearnError, match=f"graph.json: .*{message}"):
        read_layout(tmp_path / "graph.json")


def test_a_misspelt_activation_is_pointed_out(tmp_path):
    (tmp_path / "graph.json").write_text(json.dumps({"edges": EDGES, "activaton": "square"}))
    [note] = read_layout(tmp_path / "graph.json").notes
    assert '"activaton" is passed over' in note


def test_names_that_look_alike(tmp_path):
    (tmp_path / "graph.json").write_text(json.dumps({"edges": [["x", "\u00e9"], ["e\u0301", "y"], ["X", "y"]]}))
    layout = read_layout(tmp_path / "graph.json")
    assert layout.widths == (2, 1, 1) and layout.notes == ('"x" and "X" look alike, and are read as two nodes.',)
