"""The bounds of learning theory as objects that compose, evaluate exactly and can be solved. See docs/bounds.md."""

from .bound import Bound, Solved
from .catalogue import STATED, bound_named
from .closed_form import Sufficient, sufficient
from .constants import Constant, best_constant, big_o
from .counts import Counts, network_counts
from .derivation import ConditionFails
from .exact import digits, exact_floor
from .lemmas import Unsolved
from .optimum import Optimum, best_parameter
from .thresholds import Threshold, largest, least

__all__ = [
    "Bound",
    "ConditionFails",
    "Constant",
    "Counts",
    "Optimum",
    "Solved",
    "Sufficient",
    "Threshold",
    "Unsolved",
    "best_constant",
    "best_parameter",
    "big_o",
    "digits",
    "exact_floor",
    "largest",
    "least",
    "network_counts",
    "sufficient",
]
__all__ += list(STATED)  # each is read from its theorem when it is first asked for


def __getattr__(name: str) -> Bound:
    if name not in STATED:
        raise AttributeError(f"there is no bound {name!r}; the bounds are {', '.join(STATED)}")
    return bound_named(name)


def __dir__() -> list[str]:
    return sorted(__all__)
