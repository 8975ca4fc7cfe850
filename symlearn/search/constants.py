"""Formulas with no variable, by evaluation."""

from __future__ import annotations

from ..kernel.analysis import evaluate
from ..kernel.errors import Rejected
from ..kernel.evaluation import Evaluator, working_precision
from ..kernel.terms import Term
from ..kernel.theorem import Theorem


def truth(formula: Term, precision: int) -> bool | None:
    try:
        with working_precision(precision):
            return Evaluator({}).truth(formula)
    except Rejected:
        return None


def evaluated(formula: Term, precision: int) -> Theorem | None:
    try:
        return evaluate(formula, precision)
    except Rejected:
        return None
