"""residual.onnx and dense.onnx were written by PyTorch 2.13, with its TorchScript and its Dynamo exporter.

residual: h = relu(a(x)); g = relu(c(relu(b(h))) + h); out = o(cat(g, x)), with 3 inputs and layers of width 4.
dense: Flatten, Linear(4, 3), ReLU, Dropout, Linear(3, 2), ReLU, Linear(2, 1), less the exporter's notes on its source.
"""

import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from symlearn import SymlearnError
from symlearn.networks.reading import read_layout
from symlearn.theory import bounds

HERE = Path(__file__).parent


def model(tmp_path, nodes, shape=("batch", 3), opset=18, dtype=onnx.TensorProto.FLOAT, output=None, **weights):
    """Each node is (operator, inputs, outputs), with any attributes. A tuple stands for a weight of that shape."""
    made = [helper.make_node(op, reads.split(), out.split(), **dict(*rest)) for op, reads, out, *rest in nodes]
    kind = helper.tensor_dtype_to_np_dtype(dtype)
    arrays = {name: np.ones(w, kind) if isinstance(w, tuple) else np.array(w) for name, w in weights.items()}
    x, y = helper.make_tensor_value_info("x", dtype, shape), helper.make_tensor_value_info("y", dtype, output)
    graph = helper.make_graph(made, "g", [x], [y], [numpy_helper.from_array(a, name) for name, a in arrays.items()])
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)]), tmp_path / "model.onnx")
    return tmp_path / "model.onnx"


def edited(path, change):
    loaded = onnx.load(path)
    change(loaded.graph)
    path.write_bytes(loaded.SerializeToString())
    return path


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
        ([("Shape", "g", "s", {"domain": "mine"}), ("Add", "g s", "h")], "operator of mine"),
        ([("RandomNormal", "", "s", {"shape": [4]}), ("Add", "g s", "h")], "RandomNormal.*is random"),
        ([("Add", "g typo", "h")], "reads typo, which the file does not define"),
        ([("Relu", "x", "A"), ("Relu", "g", "h")], "defines A more than once"),
        ([("Concat", "g", "h", {"axis": "one"})], "Concat.*not valid in version 18"),
        ([("Mul", "g", "h")], "Mul.*not valid"),
    ],
)
def test_what_the_theorem_does_not_cover(tmp_path, middle, message):
    with pytest.raises(SymlearnError, match=message):
        read_layout(model(tmp_path, around(*middle), A=(3, 4), v=(4, 1), half=np.float32(0.5)))


def test_a_matrix_at_several_positions_is_refused(tmp_path):
    with pytest.raises(SymlearnError, match="shares its weights"):
        read_layout(model(tmp_path, around(("Relu", "g", "h")), ("batch", 5, 3), A=(3, 4), v=(4, 1)))


def test_integers_are_not_divided(tmp_path):
    nodes = around(("Div", "g c", "h"))
    path = model(tmp_path, nodes, dtype=onnx.TensorProto.INT64, A=(3, 4), v=(4, 1), c=np.int64(2))
    [y] = ReferenceEvaluator(str(path)).run(None, {"x": np.array([[k, 0, 0] for k in range(4)])})
    assert y.ravel().tolist() == [0, 0, 4, 4]  # no linear function
    with pytest.raises(SymlearnError, match="Div.*staircase"):
        read_layout(path)
    assert read_layout(model(tmp_path, nodes, A=(3, 4), v=(4, 1), c=np.float32(2))).widths == (3, 1)


@pytest.mark.parametrize(
    "opset, node, training",
    [
        (6, ("Dropout", "g", "h"), True),
        (6, ("Dropout", "g", "h", {"is_test": 1}), False),
        (7, ("Dropout", "g", "h mask"), False),
        (13, ("Dropout", "g half no", "h"), False),
        (13, ("Dropout", "g half yes", "h"), True),
        (6, ("BatchNormalization", "g c c c c", "h"), True),
        (9, ("BatchNormalization", "g c c c c", "h"), False),
        (9, ("BatchNormalization", "g c c c c", "h o1 o2 o3 o4"), True),
        (15, ("BatchNormalization", "g c c c c", "h"), False),
        (15, ("BatchNormalization", "g c c c c", "h o1 o2", {"training_mode": 1}), True),
    ],
)
def test_training_mode_in_each_version(tmp_path, opset, node, training):
    nodes = around(("Not", "no", "yes"), node)
    path = model(tmp_path, nodes, opset=opset, A=(3, 4), v=(4, 1), c=(4,), half=np.float32(0.5), no=False)
    if training:
        with pytest.raises(SymlearnError, match="training mode"):
            read_layout(path)
    else:
        assert read_layout(path).widths == (3, 1)


@pytest.mark.parametrize("value, degree", [({"value_floats": [3.0]}, 3), ({"value_int": 2**53 + 1}, 2**53 + 1)])
def test_an_exponent_from_a_constant_node(tmp_path, value, degree):
    path = model(tmp_path, around(("Constant", "", "c", value), ("Pow", "g c", "h")), A=(3, 4), v=(4, 1))
    assert degree == read_layout(path).activation.D


def test_a_constant_node_opens_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("two").write_bytes(np.float32(2).tobytes())
    Path("models").mkdir()
    tensor = onnx.TensorProto(data_type=1, data_location=1, external_data=[{"key": "location", "value": "two"}])
    nodes = around(("Constant", "", "c", {"value": tensor}), ("Pow", "g c", "h"))
    with pytest.raises(SymlearnError, match="exponent is not one whole number"):
        read_layout(model(tmp_path / "models", nodes, A=(3, 4), v=(4, 1)))


def test_weights_that_are_sparse_or_are_listed_as_inputs(tmp_path):
    def change(graph):
        values, places = numpy_helper.from_array(np.ones(1, "float32"), "A"), numpy_helper.from_array(np.array([0]))
        graph.sparse_initializer.append(helper.make_sparse_tensor(values, places, (3, 4)))
        graph.input.extend([helper.make_tensor_value_info("A", 1, (3, 4)), helper.make_tensor_value_info("v", 1, (4,))])

    assert read_layout(edited(model(tmp_path, around(("Relu", "g", "h")), v=(4,)), change)).widths == (3, 4, 1)


def test_the_long_name_of_the_default_domain(tmp_path):
    with pytest.raises(SymlearnError, match="mixes the samples"):  # which takes the inference of shapes
        read_layout(model(tmp_path, around(("Add", "g A", "h", {"domain": "ai.onnx"})), A=(3, 4), v=(4, 1)))


def test_shapes_that_are_not_inferred(tmp_path):
    hidden = [("Abs", "column", "shape"), ("Reshape", "x shape", "c")]
    # (x1, x1, x2, x2, x3, x3) + (x1, x2, x3, x1, x2, x3) takes 10 edges, where side by side it would take 6.
    joined = [("Concat", "c c", "p", {"axis": 2}), ("Flatten", "p", "q"), ("Concat", "x x", "r", {"axis": 1})]
    nodes = [*hidden, *joined, ("Add", "q r", "g"), ("Relu", "g", "h"), ("MatMul", "h v", "y")]
    assert read_layout(model(tmp_path, nodes, column=[1, 3, 1], v=(6, 1))).edges_per_layer[0] >= 10
    nodes = [*hidden, ("Add", "c x", "g"), ("Relu", "g", "h"), ("MatMul", "h v", "y")]
    with pytest.raises(SymlearnError, match="repeats values"):
        read_layout(model(tmp_path, nodes, output=("batch", 3, 1), column=[1, 3, 1], v=(3, 1)))


def test_a_network_that_doubles_at_each_node_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("symlearn.networks.onnx_file._MAX_WORK", 1000)
    names = ["x", *[f"c{k}" for k in range(50)], "y"]
    nodes = [("Concat", f"{a} {a}", b, {"axis": 1}) for a, b in zip(names, names[1:], strict=False)]
    with pytest.raises(SymlearnError, match="too many connections"):
        read_layout(model(tmp_path, nodes))


@pytest.mark.parametrize(
    "middle, applies",
    [
        ([("Add", "g c", "s"), ("Relu", "s", "h")], True),
        ([("Relu", "g", "r"), ("Gemm", "r M c", "s", {"transB": 1}), ("Relu", "s", "h")], True),
        ([("Relu", "g", "r"), ("Gemm", "r M c", "s", {"alpha": 9.0}), ("Relu", "s", "h")], False),
        ([("Mul", "g c", "s"), ("Relu", "s", "h")], False),
        ([("MatMul", "g M", "s"), ("Relu", "s", "h")], False),
        ([("Add", "g c", "s"), ("Add", "s c", "t"), ("Relu", "t", "h")], False),
        ([("BatchNormalization", "g c c c c", "s"), ("Relu", "s", "h")], False),
        ([("PRelu", "g c", "h")], False),
    ],
)
def test_a_bound_on_the_weights_does_not_survive_their_rescaling(tmp_path, middle, applies):
    counts = bounds.network_counts(model(tmp_path, around(*middle), A=(3, 4), M=(4, 4), v=(4, 1), c=(4,)))
    if applies:
        assert bounds.network_entropy.bare(counts, B=2, eps=1) > 0
    else:
        with pytest.raises(SymlearnError, match="rescale the weights"):
            bounds.network_entropy(counts, B=2)


def random_network(rng):
    """Its nodes and weights. Each value is read by the next, so all lead to the output."""
    widths, nodes, weights = {"x": 3}, [], {}

    def dense(data, out, width):
        turned, stored = rng.randint(0, 1), f"W{out}"
        matrix = np.array([[rng.uniform(1, 2) for _ in range(width)] for _ in range(widths[data])])
        weights.update({stored: matrix.T if turned else matrix, f"b{out}": np.zeros(rng.choice([(), width, (1, 1)]))})
        nodes.append(("Gemm", f"{data} {stored} b{out}", out, {"transB": turned, "alpha": 0.5, "beta": 2.0}))
        widths[out] = width

    for k in range(rng.randint(3, 12)):
        last, other, out = list(widths)[-1], rng.choice(list(widths)), f"n{k}"
        op = rng.choice(["Gemm", "Relu", "Relu", "Concat", "Add"])
        if op == "Gemm" or (op == "Add" and widths[last] != widths[other]):
            dense(last, out, widths[other])
        elif op == "Concat":
            nodes.append((op, " ".join(rng.sample([last, other], 2)), out, {"axis": rng.choice([1, -1])}))
            widths[out] = widths[last] + widths[other]
        else:
            nodes.append((op, last if op == "Relu" else f"{last} {other}", out))
            widths[out] = widths[last]
    dense(list(widths)[-1], "y", 1)
    return nodes, weights, widths


@pytest.mark.parametrize("seed", range(40))
def test_the_edges_are_those_that_the_reference_evaluator_shows(tmp_path, seed):
    """Cut at its units, the network is linear, with positive weights. An edge is an entry that is not 0."""
    nodes, weights, widths = random_network(random.Random(seed))
    path = model(tmp_path, nodes, dtype=onnx.TensorProto.DOUBLE, **weights)
    layout, linear = read_layout(path), onnx.load(path)
    entering = {node.output[0]: node.input[0] for node in linear.graph.node if node.op_type == "Relu"}
    kept = [node for node in linear.graph.node if node.op_type != "Relu"]
    cut = helper.make_model(helper.make_graph(kept, "g", [], [], linear.graph.initializer))
    units = [(name, j) for name in ("x", *entering) for j in range(widths[name])]
    basis = {name: np.eye(len(units))[:, [own == name for own, _ in units]] for name in ("x", *entering)}
    layers, edges = [0] * 3, Counter()
    for slopes in ReferenceEvaluator(cut).run([*entering.values(), "y"], basis):
        for sources in map(np.flatnonzero, slopes.T):
            layers.append(1 + max(layers[source] for source in sources))
            edges[layers[-1]] += len(sources)
    assert dict(enumerate(layout.widths)) == Counter(layers)
    assert dict(enumerate(layout.edges_per_layer, 1)) == edges


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(SymlearnError, match="pip install onnx"):
        read_layout(HERE / "dense.onnx")
