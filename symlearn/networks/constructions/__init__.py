"""The networks, points and grids that the course builds by hand, in exact arithmetic. See docs/course.md."""

from .approximation import Approximation, relu_approximation
from .doubling import doubling_network
from .grids import Grid, linear_grid, network_grid
from .shattered import corner_classifier, corner_points, impossible_labelling
from .sine import dyadic_points, modified_sigmoid, sine_network

__all__ = [
    "Approximation",
    "Grid",
    "corner_classifier",
    "corner_points",
    "doubling_network",
    "dyadic_points",
    "impossible_labelling",
    "linear_grid",
    "modified_sigmoid",
    "network_grid",
    "relu_approximation",
    "sine_network",
]
