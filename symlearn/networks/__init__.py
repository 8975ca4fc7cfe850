"""Neural networks, exactly: architectures, activations, evaluation and backpropagation. See docs/networks.md."""

from .activations import Activation
from .architecture import Architecture

__all__ = ["Activation", "Architecture"]
