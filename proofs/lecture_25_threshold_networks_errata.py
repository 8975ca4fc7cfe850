"""Jacob Abernethy, *Lecture 25: VC Dimension of Neural Networks*: the errata in its bounds.

Each printed bound is refuted at the numbers of one network, and the entry after it shows that the network has them.
The number labellings counts label vectors that it gives to m points, so its growth function is no less.
"""

from itertools import product

import lecture_25_classes
from sympy import eye

import symlearn as sl
from symlearn.networks import Architecture, Network
from symlearn.theory import classes, growth, linear_classifiers, sauer, threshold_networks
from symlearn.theory.classes import ABERNETHY
from symlearn.theory.shattering import FiniteClass

SAUER, THEOREM = f"{ABERNETHY}, section 25.1", f"{ABERNETHY}, Theorem 25.3"


def at(numbers):
    return [f"{name} == {number}" for name, number in numbers.items()]


def networks(edges, weights):
    """The threshold networks on a graph, with each of these choices of weights."""
    return [
        Network.graph([(*e, w) for e, w in zip(edges, chosen, strict=True)], None, "threshold") for chosen in weights
    ]


def counted(edges, weights, points):
    """The numbers of the lecture. d is the fan-in of the first node that computes."""
    layers = Architecture.graph(edges).layers
    nodes = [node for layer in layers[1:] for node in layer]
    vectors = {tuple(map(network.classify, points)) for network in networks(edges, weights)}
    sizes = {"K": len(nodes), "k": len(nodes) - 1, "w": len(edges), "d": sum(end == nodes[0] for _, end in edges)}
    return sizes | {"m": len(points), "labellings": len(vectors)}


def inputs_to(node, count):
    return [(f"x{i}", node) for i in range(count)]


ONE_NODE = {"m": 1, "d": 2, "labellings": 2}

sl.erratum(
    "erratum-F8",
    "labellings <= (e*m/d)**d",
    given=at(ONE_NODE),
    title="As printed, Sauer's bound and Claim 25.5 hold for each m; they fail for one node of fan-in 2",
    source=SAUER,
)


@sl.checked("erratum-F8-network", title="That node", source=SAUER)
def one_node():
    assert counted(inputs_to("output", 2), [(1, 0), (-1, 0)], [(1, 0)]).items() >= ONE_NODE.items()
    return "It gives the point (1, 0) both labels. Each is a matrix of outputs, so D_1 = 2 there, and D_0 = 1."


@sl.theorem(
    "erratum-F8-halfspaces",
    "FiniteVC(halfspaces(2)) and VCdim(halfspaces(2)) == 2 and Pi(halfspaces(2), 1) > (e*1/2)**2",
    functions=linear_classifiers.SYMBOLS,
    title="Its class has VC dimension 2, and its growth function breaks the printed bound at m = 1",
    source=SAUER,
)
def halfplanes(p):
    p.have(lecture_25_classes.linear_thresholds.at(d=2))
    p.have(growth.shatters_up_to_dimension.at(F="halfspaces(2)", i=1, j=1))
    p.chain("Pi(halfspaces(2), 1)").eq(2).gt("(e*1/2)**2")


sl.include(sauer.sauer_exponential, "erratum-F8-corrected", title="Sauer's bound holds for m >= d >= 1", source=SAUER)

SINGLE_UNIT = {"m": 1, "k": 0, "w": 1, "labellings": 2}

sl.erratum(
    "erratum-F9",
    "labellings <= (e*m*k/w)**w",
    given=at(SINGLE_UNIT),
    title="As printed, Theorem 25.3 counts only the k intermediate nodes; it fails for a single threshold unit",
    source=THEOREM,
)


@sl.theorem(
    "erratum-F9-any-unit",
    "Pi(classifiers(A), m) > (e*m*k/w)**w",
    given=["ThresholdNetwork(A, k + 1)", "k == 0", "w == fan_in(A, 1) >= 1", "m >= 0"],
    integers="m",
    functions=threshold_networks.SYMBOLS,
    title="It fails for each network with no intermediate node, at each m",
    source=THEOREM,
)
def any_unit(p):
    p.chain("(e*m*k/w)**w").eq(0).lt("Pi(classifiers(A), m)", by=classes.growth_counts)


WIDE_OUTPUT = {"m": 5, "d": 1, "labellings": 16}

sl.erratum(
    "erratum-F9-product",
    "labellings <= (e*m/d)**d",
    given=at(WIDE_OUTPUT),
    title="So does (25.1); it fails for one intermediate node of fan-in 1, if the output also reads four inputs",
    source=f"{ABERNETHY}, (25.1)",
)

FUNNEL = {"m": 1, "K": 2, "w": 6, "labellings": 2}

sl.erratum(
    "erratum-F9-small-sample",
    "labellings <= (e*m*K/w)**w",
    given=at(FUNNEL),
    title="With the output counted it still needs a condition on m; it fails for five inputs, a node and the output",
    source=THEOREM,
)


@sl.checked("erratum-F9-networks", title="Those three networks", source=THEOREM)
def three_networks():
    assert counted(inputs_to("output", 1), [(1,), (-1,)], [(1,)]).items() >= SINGLE_UNIT.items()

    edges = [*inputs_to("output", 4), ("x0", "node"), ("node", "output")]
    found = counted(edges, [(*w, 0, 0) for w in product((-1, 1), repeat=4)], [*eye(4).tolist(), [1] * 4])
    assert found["k"] == 1 and found.items() >= WIDE_OUTPUT.items()

    edges = [*inputs_to("node", 5), ("node", "output")]
    assert counted(edges, [[1] * 6, [1] * 5 + [-1]], [[1] * 5]).items() >= FUNNEL.items()
    return "Each has those sizes, and gives that many label vectors with weights among -1, 0 and 1."


sl.include(threshold_networks.thm_25_3, "erratum-F9-corrected", title="It holds for K = k + 1 and m >= w/K")

CHAIN = {"k": 1, "w": 2, "V": 2}

sl.erratum(
    "erratum-F10",
    "C*w*log(k) >= V",
    given=[*at(CHAIN), "C >= 1000"],
    title="As printed, the VC dimension V is at most a constant times w log k; that is 0 for one intermediate node",
    source=THEOREM,
)


@sl.checked("erratum-F10-network", title="A chain of two edges has those numbers", source=THEOREM)
def chain():
    edges, signs, points = [("x", "node"), ("node", "output")], list(product((-1, 0, 1), repeat=2)), [-1, 0, 1]
    V = FiniteClass.of([network.classify for network in networks(edges, signs)], points).vc_dimension
    assert (counted(edges, signs, points) | {"V": V}).items() >= CHAIN.items()
    return "Only the signs of the weights and of the input matter. Over all of them, the VC dimension is 2."


@sl.theorem(
    "erratum-F10-not-linear",
    "Exists(k, Int(k) and k >= 1 and ForAll(w, w > k -> w*log(k) > C*w))",
    title="As printed, k < w makes the bound linear in w; but w log k exceeds each multiple of w",
    source=THEOREM,
)
def not_linear(p):
    p.obtain("n", "Exists(n, Int(n) and n > exp(C))", witness="floor(exp(C)) + 1")
    p.have("n > 0")
    p.have("log(n) > C")
    p.conclude(witness="n")


sl.include(threshold_networks.rem_25_3, "erratum-F10-corrected", title="The bound is of order w log w")
