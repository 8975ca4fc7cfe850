"""Neural networks, exactly: architectures, activations, evaluation and backpropagation. See docs/networks.md."""

from .activations import Activation
from .architecture import Architecture
from .backpropagation import Backpropagation, Gradient, backprop, cross_entropy, mean_square_loss
from .certification import certify_backprop
from .entries import backprop_theorem, printed_example
from .matching import Mismatch, mismatches
from .network import Network
from .units import KinkError

__all__ = [
    "Activation",
    "Architecture",
    "Backpropagation",
    "Gradient",
    "KinkError",
    "Mismatch",
    "Network",
    "backprop",
    "backprop_theorem",
    "certify_backprop",
    "cross_entropy",
    "mean_square_loss",
    "mismatches",
    "printed_example",
]
