"""Search for counterexamples. Floats and balls propose a point, and the kernel confirms it."""

from .refuter import Refuter
from .repair import repairs

__all__ = ["Refuter", "repairs"]
