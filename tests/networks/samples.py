"""The worked example of chapter 6, seeded random networks, and an independent forward pass to compare with."""

import random
from fractions import Fraction

import mpmath
import sympy as sp

from symlearn.networks import Architecture, Network

EXAMPLE = {
    "activation": "identity",
    "x": ["1", "2"],
    "weights": [[["1", "-1"], ["0", "1"], ["2", "-2"]], [["1", "1", "-1"], ["2", "1", "1"]]],
    "biases": [["0", "1", "-1"], ["0", "1"]],
    "v": ["1", "1"],
}
_NAMES = [f"w1_{i}_{j}" for i in "123" for j in "12"] + ["b1_1", "b1_2", "b1_3"]
_NAMES += [f"w2_{i}_{j}" for i in "12" for j in "123"] + ["b2_1", "b2_2", "v_1", "v_2"]
_PARTIALS = (3, 6, 2, 4, 0, 0, 3, 2, 0, -1, 3, -3, -1, 3, -3, 1, 1, 5, -1)
PRINTED = {
    "pre_activations": [["-1", "3", "-3"], ["5", "-1"]],
    "output": "4",
    "eta": [["3", "2", "0"], ["1", "1"]],
    "partials": dict(zip(_NAMES, map(str, _PARTIALS), strict=True)),
}
SKIP_EDGES = [("x1", "a"), ("x2", "a"), ("x1", "b"), ("a", "b"), ("x2", "out"), ("a", "out"), ("b", "out")]

# Each activation again, in mpmath.
REFERENCE = {
    "identity": lambda t: t,
    "relu": lambda t: max(t, 0),
    "leaky_relu(0.2)": lambda t: t if t > 0 else t / 5,
    "threshold": lambda t: int(t >= 0),
    "square": lambda t: t * t,
    "sigmoid": lambda t: 1 / (1 + mpmath.exp(-t)),
    "tanh": mpmath.tanh,
    "log(1 + exp(t))": lambda t: mpmath.log(1 + mpmath.exp(t)),
    "If(t < 0, exp(t) - 1, t)": lambda t: mpmath.expm1(t) if t < 0 else t,
    "t*min(6, max(0, t + 3))/6": lambda t: t * min(6, max(0, t + 3)) / 6,
    "max(exp(t), 2)": lambda t: max(mpmath.exp(t), 2),
    "t + floor(t)": lambda t: t + mpmath.floor(t),
    sp.Symbol("u") * (1 + sp.erf(sp.Symbol("u") / sp.sqrt(2))) / 2: lambda t: t * mpmath.ncdf(t),
}


def example(activation="identity"):
    return Network.layered(EXAMPLE["weights"], EXAMPLE["biases"], EXAMPLE["v"], activation)


def fraction(rng):
    return Fraction(rng.randint(-1500, 1500), 997)


def random_architecture(rng):
    biases = rng.choice(["all", "hidden", "none"])
    if rng.random() < 0.5:
        return Architecture.layered([rng.randint(1, 3) for _ in range(rng.randint(2, 3))] + [1], biases)
    edges = {(f"n{i}", f"n{j}") for j in range(2, 6) for i in rng.sample(range(j), 2)}
    return Architecture.graph(sorted(edges | {(f"n{i}", "n5") for i in range(2, 5)}), biases)


def random_point(architecture, seed):
    """A value for each parameter and input."""
    rng = random.Random(seed)
    parameters = {name: fraction(rng) for name in Network(architecture).parameters}
    return parameters, {name: fraction(rng) for name in architecture.layers[0]}


def forward(architecture, sigma, values):
    """The outputs, by the definition, from values by name."""
    known = {name: values[name] for name in architecture.layers[0]}
    for k, layer in enumerate(architecture.layers[1:], 1):
        for i, node in enumerate(layer, 1):
            if architecture.edges:
                terms = [values[f"w_{node}_{start}"] * known[start] for start, end in architecture.edges if end == node]
                bias = f"b_{node}"
            else:
                stem = f"w{k}_{i}" if k < architecture.L else "v" if len(layer) == 1 else f"v_{i}"
                terms = [values[f"{stem}_{j}"] * known[s] for j, s in enumerate(architecture.layers[k - 1], 1)]
                bias = f"b{k}_{i}"
            g = sum(terms) + values.get(bias, 0)
            known[node] = g if k == architecture.L else sigma(g)
    return [known[node] for node in architecture.layers[-1]]


def differences(function, point):
    """Central differences at 120 digits, which are right to some 70."""
    with mpmath.workdps(120):
        at = {name: mpmath.mpf(value.numerator) / value.denominator for name, value in point.items()}
        h = mpmath.mpf(10) ** -40
        return {
            name: (function(at | {name: at[name] + h}) - function(at | {name: at[name] - h})) / (2 * h) for name in at
        }


def agrees(digits, reference):
    with mpmath.workdps(120):
        return abs(mpmath.mpf(digits) - reference) <= mpmath.mpf(10) ** -29 * abs(reference) + mpmath.mpf(10) ** -65
