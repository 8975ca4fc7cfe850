"""The bridge between sympy's expressions and the kernel's terms. Importing it imports sympy."""

from .sympy_reader import SympyReader, from_sympy
from .sympy_writer import to_sympy

__all__ = ["SympyReader", "from_sympy", "to_sympy"]
