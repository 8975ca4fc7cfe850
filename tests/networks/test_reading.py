"""residual.onnx and dense.onnx were written by PyTorch 2.13, with its TorchScript and its Dynamo exporter.

residual: h = relu(a(x)); g = relu(c(relu(b(h))) + h); out = o(cat(g, x)), with 3 inputs and layers of width 4.
dense: Flatten, Linear(4, 3), ReLU, Dropout, Linear(3, 2), ReLU, Linear(2, 1), less the exporter's notes on its source.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from symlearn import SymlearnError
from symlearn.networks.reading import read_layout

HERE = Path(__file__).parent
EDGES = [["x1", "a"], ["x2", "a"], ["x1", "b"], ["a", "b"], ["x2", "out"], ["a", "out"], ["b", "out"]]


def model(tmp_path, nodes, shape=("batch", 3), **weights):
    """Each node is (operator, inputs, output), with any attributes. A tuple stands for a weight of that shape."""
    made = [helper.make_node(op, reads.split(), [out], **dict(*rest)) for op, reads, out, *rest in nodes]
    arrays = {name: np.zeros(w, "float32") if isinstance(w, tuple) else np.array(w) for name, w in weights.items()}
    x, y = helper.make_tensor_value_info("x", 1, shape), helper.make_tensor_value_info("y", 1, None)
    graph = helper.make_graph(made, "g", [x], [y], [numpy_helper.from_array(a, name) for name, a in arrays.items()])
    onnx.save(helper.make_model(graph), tmp_path / "model.onnx")
    return tmp_path / "model.onnx"


def around(*middle):
    return [("MatMul", "x A", "g"), *middle, ("MatMul", "h v", "y")]


def test_what_pytorch_wrote():
    dense, residual = read_layout(HERE / "dense.onnx"), read_layout(HERE / "residual.onnx")
    assert (dense.widths, dense.edges_per_layer, dense.skips) == ((4, 3, 2, 1), (12, 6, 2), False)
    assert (residual.widths, residual.edges_per_layer, residual.skips) == ((3, 4, 4, 4, 1), (12, 16, 20, 7), True)
    assert (residual.activation.name, residual.notes) == ("relu", ())


def test_every_cut_file_is_refused(tmp_path):
    data = (HERE / "residual.onnx").read_bytes()
    for size in (*range(0, len(data), 7), *range(len(data) - 6, len(data))):
        (tmp_path / "cut.onnx").write_bytes(data[:size])
        with pytest.raises(SymlearnError, match="cut.onnx: the file is (empty|cut)"):
            read_layout(tmp_path / "cut.onnx")


def test_weights_in_a_missing_file_are_not_needed(tmp_path):
    loaded = onnx.load(HERE / "dense.onnx")
    onnx.save(loaded, tmp_path / "model", save_as_external_data=True, location="weights", size_threshold=0)
    (tmp_path / "weights").unlink()
    assert read_layout(tmp_path / "model").edges_per_layer == (12, 6, 2)


@pytest.mark.parametrize(
    "middle, widths, edges, pieces",
    [
        ([("LeakyRelu", "g", "h")], (3, 4, 1), (12, 4), (1, 1)),
        ([("Clip", "g two two", "h")], (3, 4, 1), (12, 4), (2, 1)),
        ([("HardSwish", "g", "h")], (3, 4, 1), (12, 4), (2, 2)),
        ([("Mul", "g g", "h")], (3, 4, 1), (12, 4), (1, 2)),
        ([("Greater", "g two", "b"), ("Cast", "b", "h", {"to": 1})], (3, 4, 1), (12, 4), (1, 0)),
        ([("PRelu", "g two", "h")], (3, 8, 1), (24, 8), (1, 1)),
        ([("Relu", "g", "r"), ("Pow", "r two", "h")], (3, 4, 4, 1), (12, 4, 4), (1, 2)),
        ([("Relu", "g", "r"), ("Add", "r g", "h")], (3, 4, 1), (12, 7), (1, 1)),
        ([("Relu", "g", "h"), ("Sigmoid", "g", "unused")], (3, 4, 1), (12, 4), (1, 1)),
        ([("Identity", "g", "h")], (3, 1), (3,), (1, 0)),
    ],
)
def test_operators(tmp_path, middle, widths, edges, pieces):
    layout = read_layout(model(tmp_path, around(*middle), A=(3, 4), v=(4, 1), two=np.float32(2)))
    assert (layout.widths, layout.edges_per_layer) == (widths, edges)
    assert pieces == (layout.activation.p, layout.activation.D)


def test_a_sum_of_concatenations_is_wired_unit_by_unit(tmp_path):
    nodes = [
        *[("MatMul", "x A", "g"), ("Relu", "g", "a")],
        *[("Concat", "x a", "left", {"axis": 1}), ("Concat", "a x", "right", {"axis": -1})],
        *[("Add", "left right", "s"), ("Relu", "s", "h"), ("MatMul", "h v", "y")],
    ]
    # x1 + a1, x2 + a2, x3 + x1, a1 + x2, a2 + x3: the third reads inputs alone, so it lies in layer 1.
    layout = read_layout(model(tmp_path, nodes, A=(3, 2), v=(5, 1)))
    assert (layout.widths, layout.edges_per_layer) == ((3, 3, 4, 1), (8, 8, 5))


@pytest.mark.parametrize(
    "middle, message",
    [
        ([("Sigmoid", "g", "h")], r"Sigmoid \(node 2\): it is not piecewise polynomial"),
        ([("Softmax", "g", "h")], "Softmax.*mixes the units"),
        ([("Conv", "g A", "h")], "Conv.*shares weights"),
        ([("Relu", "g", "r"), ("Mul", "g r", "h")], "Mul.*otherwise than by a sum"),
        ([("Div", "half g", "h")], "Div"),
        ([("Pow", "g half", "h")], "Pow.*whole number"),
        ([("Cast", "g", "h", {"to": 7})], "Cast"),
        ([("Add", "g A", "h")], "mixes the samples"),
        ([("Add", "g h", "h")], "cycle"),
        ([("Relu", "g", "h", {"domain": "mine"})], "operator of mine"),
    ],
)
def test_what_the_theorem_does_not_cover(tmp_path, middle, message):
    with pytest.raises(SymlearnError, match=message):
        read_layout(model(tmp_path, around(*middle), A=(3, 4), v=(4, 1), half=np.float32(0.5)))


def test_a_matrix_at_several_positions_is_refused(tmp_path):
    with pytest.raises(SymlearnError, match="shares its weights"):
        read_layout(model(tmp_path, around(("Relu", "g", "h")), ("batch", 5, 3), A=(3, 4), v=(4, 1)))


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(SymlearnError, match="pip install onnx"):
        read_layout(HERE / "dense.onnx")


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
    ],
)
def test_bad_graph_files(tmp_path, text, message):
    (tmp_path / "graph.json").write_text(text)
    with pytest.raises(SymlearnError, match=f"graph.json: .*{message}"):
        read_layout(tmp_path / "graph.json")


def test_names_that_look_alike(tmp_path):
    (tmp_path / "graph.json").write_text(json.dumps({"edges": [["x", "\u00e9"], ["e\u0301", "y"], ["X", "y"]]}))
    layout = read_layout(tmp_path / "graph.json")
    assert layout.widths == (2, 1, 1) and layout.notes == ('"x" and "X" look alike, and are read as two nodes.',)
