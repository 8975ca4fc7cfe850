"""Exact shattering on small cases, to set beside the upper bounds. See docs/bounds.md."""

from .covers import Cover, cover_of_interval, smallest_cover
from .finite_class import FiniteClass
from .labellings import Dichotomies, dichotomies, separate
from .rademacher import rademacher_average
from .witnesses import Classifier, Obstruction

__all__ = [
    "Classifier",
    "Cover",
    "Dichotomies",
    "FiniteClass",
    "Obstruction",
    "cover_of_interval",
    "dichotomies",
    "rademacher_average",
    "separate",
    "smallest_cover",
]
