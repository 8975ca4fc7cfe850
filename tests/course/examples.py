"""Finite models of the symbols that the course's examples cite. Each symbol is computed from its definition."""

from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product

from symlearn.theory.shattering import dichotomies
from tests.theory.small_models import Model, item, vectors

# Shallow networks on two inputs, from three units. A function is its two values.

_UNITS = [(0, 1), (1, 1), (1, 0)]


@cache
def _shallow(activation, width):
    choices = product(product((-1, 0, 1), _UNITS), repeat=width)
    return frozenset(tuple(sum(v * unit[x] for v, unit in units) for x in (0, 1)) for units in choices)


class _Functions(Model):
    def value(self, term, point, bound=()):
        return term.op == "Measurable" or super().value(term, point, bound)


SHALLOW = _Functions(
    {
        "Sigmoidal": lambda activation: True,
        "Continuous": lambda f: True,
        "shallow": _shallow,
        "value": lambda f, x: f[x],
        "distance": lambda f, g: max(abs(a - b) for a, b in zip(f, g, strict=True)),
    },
    {"s": ["sigma"], "N": (1, 2), "x": (0, 1), **dict.fromkeys("fg", _shallow("sigma", 3))},
)

# Thresholds, on every sequence of three points out of 0, 1/2 and 1.


@cache
def _threshold_patterns(thresholds, points, n):
    return len(dichotomies(points[:n], "threshold")) if n else 1


THRESHOLDS = Model(
    {
        "Thresholds": lambda thresholds: True,
        "patterns": _threshold_patterns,
        "point": item,
        "spaced": lambda n: tuple(Fraction(k, n) for k in range(n)),
    },
    {"F": ["thresholds"], "S": vectors([0, Fraction(1, 2), 1], 3), "n": range(4), "i": range(4)},
)

# Linear functions on the plane, with their weights on a lattice. A function is its w, or its values at e_1 and e_2.

_LATTICE = vectors([Fraction(k, 6) for k in range(-12, 13)], 2)


def _midpoints(B, M):
    ends = [Fraction(2 * B * k, M) - B for k in range(M + 1)]
    return [(a + b) / 2 for a, b in pairwise(ends)]


LINEAR = Model(
    {
        "linears": cache(lambda X, d, B: frozenset(w for w in _LATTICE if w[0] ** 2 + w[1] ** 2 <= B**2)),
        "on_axis": lambda X, d, B, M: [(w, 0) for w in _midpoints(B, M)],
        "item": item,
        "coefficient": item,
        "value": item,
        "Within": lambda f, g, r: max(abs(a - b) for a, b in zip(f, g, strict=True)) <= r,
    },
    {"X": ["plane"], "d": [2], **dict.fromkeys("BMjr", (1, 2)), "x": (1, 2), **dict.fromkeys("fg", _LATTICE[::24])},
)

# Every DAG on four vertices, in a topological order. Paths are listed, and layers follow Definition 4.1.

_VERTICES = range(4)
_PAIRS = list(combinations(_VERTICES, 2))
_GRAPHS = [frozenset(edges) for size in range(7) for edges in combinations(_PAIRS, size)]


@cache
def _depth(edges, v):
    paths = (path for size in range(1, 5) for path in combinations(_VERTICES, size) if path[-1] == v)
    return max(len(path) - 1 for path in paths if set(pairwise(path)) <= edges)


@cache
def _in_layer(edges, layer, v):
    before = [u for u in _VERTICES if (u, v) in edges]
    earlier = all(any(_in_layer(edges, j, u) for j in range(layer)) for u in before)
    return layer >= 0 and earlier and (layer == 0 or any(_in_layer(edges, layer - 1, u) for u in before))


GRAPHS = Model(
    {
        "Vertex": lambda edges, v: True,
        "Edge": lambda edges, u, v: (u, v) in edges,
        "depth": _depth,
        "Layer": _in_layer,
    },
    {"G": _GRAPHS, **dict.fromkeys("uvlj", _VERTICES)},
)
