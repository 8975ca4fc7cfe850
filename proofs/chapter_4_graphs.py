"""Chapter 4 of Franck Iutzeler, *Performance of (deep) learning models*: networks on a graph, and their layers."""

from itertools import product

from sympy import Rational

import symlearn as sl
from symlearn.networks import Activation, Architecture, Network
from symlearn.theory.classes import IUTZELER

SOURCE = f"{IUTZELER}, section 4.1"


@sl.checked(
    "def-dag",
    title="Directed acyclic graphs",
    source=SOURCE,
    text="A DAG is a finite directed graph in which no path of one edge or more returns to its start. The indegree of a"
    " vertex counts the edges into it, and its outdegree those that leave it.",
)
def acyclic_graphs():
    figure = [(1, 2), (1, 3), (3, 4)]
    graph = Architecture.graph([*figure, (2, 4)])
    assert graph.layers == (("1",), ("2", "3"), ("4",)) and graph.fan_ins == ({1: 2}, {2: 1})
    for edges, reason in [(figure, "one output"), ([*figure, (4, 1)], "cycle"), ([*figure, (2, 2)], "cycle")]:
        assert reason in refusal(edges)
    return "Figure 4.1 is acyclic, with two sinks. An edge 2 -> 4 leaves one; an edge 4 -> 1 or a loop makes a cycle."


def refusal(edges):
    try:
        Architecture.graph(edges)
    except sl.SymlearnError as error:
        return str(error)
    return ""


@sl.checked(
    "def-4.1",
    title="Feed-forward networks",
    source=f"{IUTZELER}, Definition 4.1",
    text="A network is a DAG with d >= 1 sources and one sink, a weight on each edge, and a bias at each vertex that is"
    " not a source. Hidden units apply sigma to their weighted sum, and the sink applies sgn.",
)
def graph_networks():
    edges = [("x", "a", 2), ("y", "a", -1), ("x", "b", -1), ("a", "b", 3), ("y", "out", -2), ("b", "out", 1)]
    network = Network.graph(edges, {"a": -1, "b": 1, "out": -1}, "relu")
    assert network.architecture.layers == (("x", "y"), ("a",), ("b",), ("out",)) and network.architecture.W == 9
    for x, y in product([0, Rational(1, 2), 1], repeat=2):
        b = max(0, -x + 3 * max(0, 2 * x - y - 1) + 1)
        assert network.classify([x, y]) == (1 if b - 2 * y - 1 >= 0 else 0)
    return "A network whose edges skip layers has its layers, its 9 parameters, and its labels at nine points."


# An object G is a DAG whose vertices are numbers. depth(G, v) is the number of edges on a longest path that ends at v,
# which then starts at a source. Layer(G, l, v) says that v is in layer l.

GRAPH = {
    "Vertex": "object, real -> bool",
    "Edge": "object, real, real -> bool",
    "depth": "object, real -> real",
    "Layer": "object, real, real -> bool",
}

last_edge = sl.cite(
    "path-last-edge",
    "Int(depth(G, v)) and depth(G, v) >= 0"
    " and (depth(G, v) > 0 -> Exists(u, Edge(G, u, v) and depth(G, u) == depth(G, v) - 1))",
    f"{IUTZELER}, proof of Proposition 4.2",
    given="Vertex(G, v)",
    functions=GRAPH,
    title="Without its last edge, a longest path is a longest path to a predecessor",
)

one_more_edge = sl.cite(
    "path-one-more-edge",
    "Vertex(G, u) and Vertex(G, v) and depth(G, u) + 1 <= depth(G, v)",
    f"{IUTZELER}, proof of Proposition 4.2",
    given="Edge(G, u, v)",
    functions=GRAPH,
    title="An edge extends a path",
)

FOLLOWS = "Exists(u, Edge(G, u, v) and Layer(G, l - 1, u))"
ALL_EARLIER = "ForAll(u, Edge(G, u, v) -> Exists(j, Int(j) and 0 <= j < l and Layer(G, j, u)))"

layer_members = sl.cite(
    "layer-members",
    f"(l > 0 -> {FOLLOWS}) and {ALL_EARLIER}",
    f"{IUTZELER}, Definition 4.1",
    given=["Vertex(G, v)", "l >= 0", "Layer(G, l, v)"],
    integers="l",
    functions=GRAPH,
    title="In layer l, all predecessors are in earlier layers, and one is in layer l - 1",
)

layer_admits = sl.cite(
    "layer-admits",
    "Layer(G, l, v)",
    f"{IUTZELER}, Definition 4.1",
    given=["Vertex(G, v)", "l >= 0", f"l > 0 -> {FOLLOWS}", ALL_EARLIER],
    integers="l",
    functions=GRAPH,
    title="Each such vertex is in layer l",
)

IN_GRAPH = {"integers": "l", "functions": GRAPH}


@sl.theorem("eq-4.1-depth", "depth(G, v) == l", ["Vertex(G, v)", "l >= 0", "Layer(G, l, v)"], **IN_GRAPH)
def depth_of_layer(p):
    hypothesis = p.induct("l", 0, varying="v")
    p.have(layer_members)
    p.have(last_edge)
    with p.show("depth(G, v) >= l"), p.case("l > 0"):
        p.obtain("a", FOLLOWS)
        p.have(one_more_edge.at(u="a"))
        p.have(hypothesis.at(l="l - 1", v="a"))
    with p.case("depth(G, v) > 0"):
        p.obtain("b", "Exists(u, Edge(G, u, v) and depth(G, u) == depth(G, v) - 1)")
        p.have(one_more_edge.at(u="b"))
        p.obtain("k", p.have(ALL_EARLIER).at(u="b"))
        p.have(hypothesis.at(l="k", v="b"))


@sl.theorem("eq-4.1-layer", "Layer(G, l, v)", ["Vertex(G, v)", "l >= 0", "depth(G, v) == l"], **IN_GRAPH)
def layer_of_depth(p):
    hypothesis = p.induct("l", 0, varying="v")
    with p.fix("u", "Edge(G, u, v)"):
        p.have(one_more_edge)
        p.have(last_edge.at(v="u"))
        p.have(hypothesis.at(l="depth(G, u)", v="u"))
        p.have("Exists(j, Int(j) and 0 <= j < l and Layer(G, j, u))", witness="depth(G, u)")
    with p.assume("l > 0"):
        p.have(last_edge)
        p.have("depth(G, v) > 0")
        p.obtain("a", "Exists(u, Edge(G, u, v) and depth(G, u) == depth(G, v) - 1)")
        p.have(one_more_edge.at(u="a"))
        p.have(hypothesis.at(l="l - 1", v="a"))
        p.have(FOLLOWS, witness="a")
    p.have(layer_admits)


@sl.theorem(
    "eq-4.1",
    "(Layer(G, l, v) -> depth(G, v) == l) and (depth(G, v) == l -> Layer(G, l, v))",
    given=["Vertex(G, v)", "l >= 0"],
    title="Layer l holds the vertices whose longest path from a source has l edges",
    source=f"{IUTZELER}, (4.1)",
    **IN_GRAPH,
)
def layers_by_depth(p):
    with p.assume("Layer(G, l, v)"):
        p.have(depth_of_layer)
    with p.assume("depth(G, v) == l"):
        p.have(layer_of_depth)


@sl.theorem(
    "prop-4.2-occupied",
    "Exists(u, Vertex(G, u) and Layer(G, l, u))",
    given=["Vertex(G, v)", "0 <= l <= k", "depth(G, v) == k"],
    integers="l, k",
    functions=GRAPH,
    title="A longest path meets each layer on its way",
)
def occupied(p):
    hypothesis = p.induct("k", "l", varying="v")
    with p.case("k == l"):
        p.have(layer_of_depth)
        p.conclude(witness="v")
    p.have(last_edge)
    p.have("depth(G, v) > 0")
    p.obtain("a", "Exists(u, Edge(G, u, v) and depth(G, u) == depth(G, v) - 1)")
    p.have(one_more_edge.at(u="a"))
    p.have(hypothesis.at(k="k - 1", v="a"))


NON_EMPTY = "ForAll(l, Int(l) and 0 <= l <= L -> Exists(u, Vertex(G, u) and Layer(G, l, u)))"
COVER = "ForAll(v, Vertex(G, v) -> Exists(l, Int(l) and 0 <= l <= L and Layer(G, l, v)))"
TWO_LAYERS = "ForAll(i, ForAll(j, ForAll(u, ForAll(v, Int(i) and Int(j) and i >= 0 and j >= 0 and {}))))".format
DISJOINT = TWO_LAYERS("Vertex(G, u) and Vertex(G, v) and Layer(G, i, u) and Layer(G, j, v) and u == v -> i == j")
UPWARD = TWO_LAYERS("Edge(G, u, v) and Layer(G, i, u) and Layer(G, j, v) -> i < j")
LAST = "Layer(G, L, s) and ForAll(v, Vertex(G, v) and Layer(G, L, v) -> v == s)"


@sl.theorem(
    "prop-4.2",
    " and ".join([NON_EMPTY, COVER, DISJOINT, UPWARD, LAST]),
    given={
        "longest": "ForAll(v, Vertex(G, v) -> depth(G, v) <= L)",
        "reached": "Exists(v, Vertex(G, v) and depth(G, v) == L)",
        "one sink": "ForAll(v, Vertex(G, v) and v != s -> Exists(w, Edge(G, v, w)))",
    },
    integers="L",
    functions=GRAPH,
    title="Layers 0 to L are not empty and partition the vertices, edges lead upward, and layer L is the sink s",
    source=f"{IUTZELER}, Proposition 4.2",
)
def layering(p):
    longest = p.given["longest"]
    p.obtain("end", p.given["reached"])
    p.have(last_edge.at(v="end"))
    with p.each("l", 0, "L"):
        p.have(occupied.at(v="end", k="L"))
    with p.fix("v", "Vertex(G, v)"):
        p.have(last_edge)
        p.have(layer_of_depth.at(l="depth(G, v)"))
        p.have("Exists(l, Int(l) and 0 <= l <= L and Layer(G, l, v))", by=longest.at(v="v"), witness="depth(G, v)")
    in_layers = ["Layer(G, i, u)", "Layer(G, j, v)"]
    with p.fix("i, j, u, v", "i >= 0", "j >= 0", "Vertex(G, u)", "Vertex(G, v)", *in_layers, "u == v", integers="i, j"):
        p.have("i == j", by=[depth_of_layer.at(l="i", v="u"), depth_of_layer.at(l="j", v="v")])
    with p.fix("i, j, u, v", "i >= 0", "j >= 0", "Edge(G, u, v)", *in_layers, integers="i, j"):
        p.have(one_more_edge)
        p.have("i < j", by=[depth_of_layer.at(l="i", v="u"), depth_of_layer.at(l="j", v="v")])
    with p.fix("v", "Vertex(G, v)", "Layer(G, L, v)") as only_the_sink, p.suppose("v != s"):
        p.obtain("w", p.given["one sink"].at(v="v"))
        p.have(one_more_edge.at(u="v", v="w"))
        p.have(depth_of_layer.at(l="L"))
        p.have(longest.at(v="w"))
    p.have(layer_of_depth.at(l="L", v="end"))
    p.have(only_the_sink.at(v="end"))
    p.have("Layer(G, L, s)")


@sl.checked(
    "rem-4-skip",
    title="The networks of chapter 1 are a special case",
    source=SOURCE,
    text="Edges may be absent, or skip layers. The sign of a network of (1.1) is the case with every edge between"
    " neighbouring layers, and with the bias 0 at the output.",
)
def layered_networks():
    w, b, v = [[1, -1], [-2, 1]], [0, 1], [3, -2]
    edges = [(f"x{j}", f"h{i}", w[i][j]) for i in (0, 1) for j in (0, 1)] + [(f"h{i}", "out", v[i]) for i in (0, 1)]
    graph = Network.graph(edges, {"h0": b[0], "h1": b[1], "out": 0}, "relu")
    for x in product([0, Rational(1, 3), 1], repeat=2):
        assert graph.classify(x) == Network.layered([w], [b], v, "relu").classify(x)
    return "One network, built in both ways, gives the same labels to nine points."


@sl.checked(
    "ex-4-activations",
    title="Piecewise polynomial activations",
    source=f"{IUTZELER}, section 4.2",
    text="The threshold has p = 1 cut and pieces of degree D = 0. ReLU has p = 1 and D = 1.",
)
def activations():
    assert [(sigma.p, sigma.D) for sigma in map(Activation.of, ("sgn", "relu"))] == [(1, 0), (1, 1)]
    return "Both pairs are read off the formulas."
