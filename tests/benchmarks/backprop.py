"""Time backpropagation against its targets: python tests/benchmarks/backprop.py

Times are CPU seconds. Each covers building the network, both passes, and every partial as a sympy expression.
"""

import random
import resource
import sys
import time
from fractions import Fraction
from itertools import pairwise

import sympy as sp
from sympy.core.cache import clear_cache

from symlearn.networks import Network, backprop


def timed(work):
    clear_cache()
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def rational_gradient(widths, draw):
    weights = [[[draw() for _ in range(n)] for _ in range(m)] for n, m in pairwise(widths[:-1])]
    biases = [[draw() for _ in matrix] for matrix in weights]
    v, x = [draw() for _ in range(widths[-2])], [draw() for _ in range(widths[0])]
    return lambda: backprop(Network.layered(weights, biases, v, "relu"), x).partials


def symbolic_gradient(widths):
    return lambda: backprop(Network(widths, "tanh")).partials


def report(label, figure, met):
    print(f"{label}: {figure}{'' if met else '   MISSED'}", flush=True)
    return met


def main():
    rng = random.Random(0)
    draws = {
        "six-digit decimals": lambda: Fraction(rng.randint(-(10**6), 10**6), 10**6),
        "fractions with denominators up to 100": lambda: Fraction(rng.randint(-100, 100), rng.randint(1, 100)),
    }
    met = []
    for kind, draw in draws.items():
        seconds, partials = timed(rational_gradient([784, 128, 64, 1], draw))
        met.append(report(f"784-128-64-1 relu, {kind}", f"{len(partials):,} partials in {seconds:.2f} s", seconds <= 2))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    met.append(report("peak memory", f"{megabytes:.0f} MB", megabytes < 1000))

    decimals = draws["six-digit decimals"]
    for kind, small, large, work in (
        ("rational relu", [100, 100, 100, 1], [316, 316, 316, 1], lambda widths: rational_gradient(widths, decimals)),
        ("symbolic tanh, wider", [20, 20, 20, 1], [64, 64, 64, 1], symbolic_gradient),
        ("symbolic tanh, deeper", [3] * 101 + [1], [3] * 1001 + [1], symbolic_gradient),
    ):
        (fast, few), (slow, many) = (
            min((timed(work(w)) for _ in range(2)), key=lambda r: r[0]) for w in (small, large)
        )
        figure = f"{len(many) / len(few):.1f} times the parameters, {slow / fast:.1f} times the time ({slow:.2f} s)"
        met.append(report(kind, figure, slow / fast < 15))

    network = Network([8, 8, 8, 8, 1], "tanh")
    ours, _ = timed(symbolic_gradient([8, 8, 8, 8, 1]))
    output = sp.Add(*map(sp.Mul, forward_by_sympy(network), [network.parameters[f"v_{i}"] for i in range(1, 9)]))
    theirs, _ = timed(lambda: [sp.diff(output, parameter) for parameter in network.parameters.values()])
    figure = f"{ours:.3f} s, against {theirs:.1f} s for sympy.diff: {theirs / ours:.0f} times faster"
    met.append(report("8-8-8-8-1 tanh, symbolic", figure, theirs >= 100 * ours))
    return 0 if all(met) else 1


def forward_by_sympy(network):
    p, values = network.parameters, sp.symbols("x_1:9", real=True)
    for k in (1, 2, 3):
        values = [
            sp.tanh(p[f"b{k}_{i}"] + sum(p[f"w{k}_{i}_{j}"] * a for j, a in enumerate(values, 1))) for i in range(1, 9)
        ]
    return values


if __name__ == "__main__":
    sys.exit(main())
