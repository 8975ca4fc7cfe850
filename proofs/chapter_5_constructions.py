"""Chapter 5 of Franck Iutzeler, *Performance of (deep) learning models*: covers that can be listed."""

from itertools import product

from sympy import Rational, ceiling

import symlearn as sl
from symlearn.networks import Architecture, Network
from symlearn.networks.constructions import linear_grid, network_grid
from symlearn.theory.classes import IUTZELER
from symlearn.theory.shattering import smallest_cover


@sl.checked(
    "def-covering",
    title="Covering numbers",
    source=f"{IUTZELER}, section 5.1",
    text="N(F, epsilon) is the least number of closed balls of radius epsilon, in the sup norm, that cover F. Its"
    " logarithm is the entropy.",
)
def covering_numbers():
    F = list(product(range(4), repeat=2))
    for epsilon, expected in [(Rational(1, 3), 16), (Rational(1, 2), 4), (1, 4), (Rational(3, 2), 1)]:
        cover = smallest_cover(F, epsilon)
        assert len(cover) == expected
        assert all(any(max(abs(f[0] - g[0]), abs(f[1] - g[1])) <= epsilon for g in cover.centres) for f in F)
    return "The 16 functions from two points to {0, 1, 2, 3} need 16, 4, 4 and 1 balls of radius 1/3, 1/2, 1 and 3/2."


@sl.checked("prop-5.1-grid", title="The slopes that cover", source=f"{IUTZELER}, Proposition 5.1")
def slopes():
    for B, epsilon in product([1, Rational(5, 2)], [Rational(1, 4), Rational(2, 3), 3]):
        grid, sample = linear_grid(B, epsilon), [B * Rational(k, 12) for k in range(-12, 13)]
        assert grid.size == ceiling(Rational(B) / epsilon)
        assert all(abs(w - grid.nearest([w])[0]) <= epsilon for w in sample)
    return "For six pairs B and epsilon, ceiling(B/epsilon) evenly spaced slopes are within epsilon of 25 others."


@sl.checked("prop-5.2-grid", title="A net for linear functions", source=f"{IUTZELER}, Proposition 5.2")
def nets():
    for d, B, R, epsilon in product([1, 2, 3, 4], [1, 3], [1, Rational(1, 2)], [Rational(1, 5), 1, 4]):
        grid = linear_grid(B, epsilon, d, R)
        corner = [B - w for w in grid.nearest([B] * d)]  # no w is farther from the grid than a corner
        assert sum(side**2 for side in corner) * R**2 <= epsilon**2
        assert grid.size <= (1 + Rational(2 * B) * R / epsilon) ** d
    return "For d up to 4, and twelve choices of B, R and epsilon, a cubic grid covers and is within the bound."


@sl.checked("rem-5.3-grid", title="A grid of networks", source=f"{IUTZELER}, section 5.3")
def grids_of_networks():
    for widths in ([1, 2, 1], [2, 2, 2, 1]):
        shape, grid = Architecture.layered(widths), network_grid(widths, 1, Rational(1, 4))
        names = list(Network(shape).parameters)
        for values in ([1] * shape.W, [Rational(3 * i % 7, 3) - 1 for i in range(shape.W)]):
            f, g = (Network(shape, "relu", dict(zip(names, w, strict=True))) for w in (values, grid.nearest(values)))
            assert all(abs(f(x) - g(x)) <= Rational(1, 4) for x in product((0, 1), repeat=widths[0]))
    return "At the vertices of the cube, four ReLU networks are within 1/4 of their nearest networks on the grid."
