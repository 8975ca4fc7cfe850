"""Write a polynomial as a sum of products of constraints and squares, exactly."""

from .certificate import Constraint, Polynomial, Summand
from .ladder import decompose

__all__ = ["Constraint", "Polynomial", "Summand", "decompose"]
