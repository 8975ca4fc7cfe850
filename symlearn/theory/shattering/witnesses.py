"""Why a labelling of some points is possible, or is not. The kernel checks either reason."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...kernel.analysis import evaluate
from ...kernel.arithmetic import combine
from ...kernel.claim import Claim
from ...kernel.logic import assume, discharge, logic
from ...kernel.printer import show
from ...kernel.terms import FALSE, ONE, Term, add, all_of, call, conjuncts, make, num, var
from ...networks.values import Expr, as_value
from ...proof.result import Result
from ...search.outcome import Move
from ..accepted import accepted
from .vectors import Labels

Kind = Literal["affine", "linear", "threshold"]
Points = tuple[tuple[Expr, ...], ...]


@dataclass(frozen=True)
class Classifier:
    """x gets the label 1 if <weights, x> + bias >= 0. A threshold at a has the weight 1 and the bias -a."""

    points: Points
    labels: Labels
    weights: tuple[Expr, ...]
    bias: Expr

    def __bool__(self) -> bool:
        return True

    def prove(self) -> Result:
        """That each point gets its label."""
        claim = Claim(show(_demands(self.points, self.labels, list(map(_number, self.weights)), _number(self.bias))))
        return accepted(claim, evaluate(claim.conclusion, 64), [Move("Evaluate the classifier at each point.")])


@dataclass(frozen=True)
class Obstruction:
    """Multipliers >= 0, one for each point, with which the demands on a classifier add up to 0 > 0.

    The weighted sum of the points labelled 1 equals that of the points labelled 0, or for a threshold is at most that.
    With a bias, the two weights are equal too.
    """

    points: Points
    labels: Labels
    kind: Kind
    multipliers: tuple[Expr, ...]

    def __bool__(self) -> bool:
        return False

    def prove(self) -> Result:
        """That no weights w_1, w_2, ... and bias b give these labels."""
        weights = [ONE] if self.kind == "threshold" else [var(f"w_{j + 1}") for j in range(len(self.points[0]))]
        bias = None if self.kind == "linear" else var("b")
        claim = Claim(show(make("not", _demands(self.points, self.labels, weights, bias))))
        products, slack = [], 0
        for point, label, multiplier in zip(self.points, self.labels, self.multipliers, strict=True):
            if multiplier:
                demand = Claim(show(_demands((point,), (label,), weights, bias))).conclusion
                products.append((_number(multiplier), ONE, [(assume(conjuncts(demand)[-1]), 1)]))
                slack += multiplier * point[0] * (-1) ** label
        if self.kind == "threshold" and slack:
            products.append((_number(slack), ONE, []))
        absurd = combine(FALSE, products, [])
        for demand in sorted(absurd.hypotheses, key=lambda formula: formula.key):
            absurd = discharge(demand, absurd)
        theorem = logic(claim.conclusion, [absurd])
        listed = ", ".join(map(str, self.multipliers))
        return accepted(claim, theorem, [Move(f"Add the inequalities with the multipliers {listed}, to get 0 > 0.")])


def _number(value: Expr) -> Term:
    return num(as_value(value))


def _demands(points: Points, labels: Labels, weights: Sequence[Term], bias: Term | None) -> Term:
    offset = [] if bias is None else [bias]
    scores = [add(*[_number(x) * w for x, w in zip(point, weights, strict=True)], *offset) for point in points]
    return all_of(*[call(">=" if label else "<", score, 0) for score, label in zip(scores, labels, strict=True)])
