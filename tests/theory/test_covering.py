import random
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from symlearn.networks import Network
from symlearn.networks.constructions.grids import Grid
from symlearn.theory import covering, line_covering, linear_covering, network_covering
from symlearn.theory.shattering import cover_of_interval, smallest_cover
from tests.theory.broken_proofs import changed, citations, rests_on
from tests.theory.small_models import Model, fractions, item, vectors


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def minus(u, v):
    return [a - b for a, b in zip(u, v, strict=True)]


class Where:
    """A set that is given by its test, and may be infinite."""

    def __init__(self, test):
        self.test = test

    def __contains__(self, x):
        return self.test(x)


# Classes of functions on two points, each function as its two values.
FUNCTIONS = [(0, 0), (0, 2), (1, 1), (3, 0)]
FINITE = Model(
    {
        "N": cache(lambda F, eps: len(smallest_cover(F, eps))),
        "FiniteN": lambda F, eps: eps > 0,
        "Within": lambda f, g, r: max(map(abs, minus(f, g))) <= r,
        "item": item,
    },
    {
        "F": [F for size in (1, 2, 3, 4) for F in combinations(FUNCTIONS, size)],
        "eps": fractions("0", "1/2", "1", "3/2"),
        "C": list(combinations(FUNCTIONS, 3)),
        "M": range(4),
        "f": FUNCTIONS,
        "i": range(4),
        "j": range(4),
    },
)

# A line is its slope.
SLOPES, UNIT = fractions("-2", "-1/2", "0", "1", "3/2"), fractions("0", "1/3", "1")
LINES = Model(
    {
        "Line": lambda f: True,
        "slope": lambda f: f,
        "lines": lambda B: Where(lambda f: -B <= f <= B),
        "slopes": lambda a, h: [a + h, a + 2 * h, a + 3 * h],
        "item": item,
        "Within": lambda f, g, r: all(abs(f * x - g * x) <= r for x in UNIT),
    },
    {**dict.fromkeys("fgBrah", SLOPES), "x": [*UNIT, 2], "j": [1, 2, 3]},
)

# A linear function is its vector, in the plane. The nets are maximal among the points of a lattice.
LATTICE = vectors([Fraction(k, 2) for k in range(-3, 4)], 2)
DOMAINS = {((1, 0), (0, 2)): Fraction(4, 5), ((1, 1), (1, -1)): 1, ((1, 0),): 0}  # with the square of the spread


@cache
def net(B, t):
    chosen = []
    for w in LATTICE:
        if dot(w, w) <= B**2 and all(dot(minus(w, v), minus(w, v)) > t**2 for v in chosen):
            chosen.append(w)
    return chosen


def linears(X):
    symbols = {
        "linears": lambda X, d, B: Where(lambda w: dot(w, w) <= B**2),
        "coefficient": item,
        "coordinate": item,
        "item": item,
        "net": lambda X, d, B, t: net(B, t),
        "net_size": lambda d, B, t: len(net(B, t)),
        "Within": lambda f, g, r: all(abs(dot(minus(f, g), x)) <= r for x in X),
        "Spans": lambda X, d: len(X) == d,
        "spread": lambda X, d: Fraction(int(100 * DOMAINS[X] ** 0.5), 100),
    }
    sizes = {"B": fractions("1", "3/2"), "t": fractions("1/2", "1", "3"), "r": fractions("0", "1/2", "2")}
    indices = {"j": range(18), "k": range(18)}
    return Model(symbols, {"X": [X], "d": [2], **sizes, **indices, "f": LATTICE[::2], "g": LATTICE[::8], "x": X})


# A network of widths 1, 1, 1 with ReLU is its four parameters: the weight and the bias of each layer.
def affine(f, x, layer, i):
    if layer == 1:
        return f[0] * x[0] + f[1]
    return Fraction(str(network(f)(x)))


@cache
def network(f):
    return Network.layered([[[f[0]]]], [[f[1]]], [f[2]], "relu", output_bias=f[3])


@cache
def parameter_grid(A, B, M):
    return [tuple(Fraction(str(w)) for w in centre) for centre in Grid(B, M, 4)]


CUBE, DRAW = [(x,) for x in UNIT], random.Random(1)
PARAMETERS = [(1, 1, 1, 1), (-1, 0, 1, 1), *DRAW.sample(vectors(fractions("-1", "-1/3", "1/2", "1"), 4), 4)]
NETWORKS = Model(
    {
        "Layered": lambda A, L, W: (L, W) == (2, 4),
        "width": lambda A, layer: 1,
        "sigma": lambda A, t: max(0, t),
        "cube": lambda A: CUBE,
        "coordinate": item,
        "networks": lambda A, B: Where(lambda f: max(map(abs, f)) <= B),
        "weight": lambda f, layer, i, j: f[2 * layer - 2] if layer in (1, 2) and i == j == 1 else 0,
        "bias": lambda f, layer, i: f[2 * layer - 1] if layer in (1, 2) and i == 1 else 0,
        "affine": cache(affine),
        "output": lambda f, x, layer, i: x[0] if layer == 0 else max(0, affine(f, x, layer, i)),
        "Within": lambda f, g, r: all(abs(NETWORKS.symbols["affine"](f, x, 2, 1) - value(g, x)) <= r for x in CUBE),
        "parameter_grid": parameter_grid,
        "item": item,
    },
    {
        "A": [None],
        "L": [2],
        "W": [4],
        "B": [1],
        "M": [1, 2],
        "n": [1],
        "rho": [2],
        "k": range(1, 17),
        "f": PARAMETERS,
        "g": PARAMETERS,
        **dict.fromkeys("hr", fractions("1/2", "1", "2")),
        "x": CUBE,
        "l": range(3),
        "i": [1, 2],
        "j": [1, 2],
        **dict.fromkeys("st", SLOPES),
    },
)


def value(f, x):
    return f[2] * max(0, f[0] * x[0] + f[1]) + f[3]


SPANNING, OTHER, FLAT = map(linears, DOMAINS)
CASES = [
    (FINITE, covering.covering_counts, ">= 1", ">= 2"),
    (FINITE, covering.covering_least, "<= M", "< M"),
    (FINITE, covering.covering_packing, ">= M", "> M"),
    (LINES, line_covering.members, "<= B", "< B"),
    (LINES, line_covering.distance, "g, r", "g, r/2"),
    (LINES, line_covering.at_each_point, "<= r", "< r"),
    (LINES, line_covering.grid, "j*h", "(j - 1)*h"),
    (FLAT, linear_covering.distance, "g, r", "g, r/2"),
    (FLAT, linear_covering.net_members, "linears(X, d, B)", "linears(X, d, B/2)"),
    (FLAT, linear_covering.net_separated, "> t**2", "> 4*t**2"),
    (FLAT, linear_covering.net_maximal, "<= t**2", "<= t**2/4"),
    (FLAT, linear_covering.net_volume, "(B + t/2)", "B"),
    (FLAT, linear_covering.net_volume, "*t**d", "*(t/2)**d"),
    (SPANNING, linear_covering.spread_positive, "> 0", "> 1"),
    (SPANNING, linear_covering.spread_least, "<= r**2", "<= r**2/2"),
    (OTHER, linear_covering.spread_least, "<= r**2", "<= r**2/2"),
    (NETWORKS, network_covering.bounded, "<= B", "< B"),
    (NETWORKS, network_covering.inputs, "<= 1", "< 1"),
    (NETWORKS, network_covering.forward, " + bias", " - bias"),
    (NETWORKS, network_covering.activation, "sigma(A, affine", "abs(affine"),
    (NETWORKS, network_covering.distance, "g, r", "g, r/2"),
    (NETWORKS, network_covering.grid, "M**W", "M*W"),
    (NETWORKS, network_covering.perturbed, "h*l*(n + 1)", "h*l*(n + 1)/8"),
]
TABLE = citations(covering) + [
    citation
    for citation in citations(line_covering, linear_covering, network_covering)
    if citation not in citations(covering)
]


@pytest.mark.parametrize(("model", "entry", "old", "new"), CASES, ids=[case[1].id for case in CASES])
def test_a_statement_holds_in_a_small_model_and_a_changed_one_does_not(model, entry, old, new):
    assert set(model.verdicts(entry)) == {True}
    assert False in model.verdicts(entry, old, new)


def test_each_citation_has_such_a_model():
    assert set(TABLE) <= {case[1] for case in CASES}


def test_proposition_5_1_gives_the_size_of_a_smallest_cover():
    symbols = {"lines": lambda B: B, "FiniteN": lambda B, eps: True}
    symbols["N"] = lambda B, eps: len(cover_of_interval(-B, B, eps))
    model = Model(symbols, dict.fromkeys(["B", "eps"], fractions("1/10", "1/3", "1", "5/2", "3")))
    assert set(model.verdicts(line_covering.prop_5_1)) == {True}


def test_what_the_theorems_rest_on():
    counting = {"covering-least", "covering-counts"}
    assert rests_on(linear_covering.prop_5_2) == counting | {
        "linears-distance",
        "net-members",
        "net-maximal",
        "net-volume",
    }
    assert rests_on(network_covering.entropy) == counting | {c.id for c in TABLE if c.id.startswith("networks-")}


@pytest.mark.parametrize(
    ("theorem", "old", "new"),
    [
        (line_covering.prop_5_1, "B > 0", "B >= 0"),
        (line_covering.prop_5_1, "ceiling(B/eps)", "floor(B/eps)"),
        (line_covering.rem_5_1, "eps/B", "eps/(2*B)"),
        (linear_covering.prop_5_2, "2*B*R", "B*R/2"),
        (linear_covering.prop_5_2, "<= R**2", "<= 9*R**2"),
        (linear_covering.rem_5_2, "Spans(X, d)", "d >= 1"),
        (network_covering.entropy, "rho**(L - 1)", "1"),
        (network_covering.entropy, "<= abs(s - t)", "<= 2*abs(s - t)"),
    ],
)
def test_a_proof_fails_once_its_statement_is_broken(theorem, old, new):
    assert changed(theorem, timeout=10)
    assert not changed(theorem, old, new)
