"""Random points of a context. They prove nothing, and tell search which steps are not worth trying."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ..kernel.rationals import whole_literal
from ..kernel.terms import FOLDS, Term, call, subterms
from .forms.polynomials import Poly
from .numerics.budget import UNCOUNTED
from .numerics.floats import EPSILON, Array, Estimate, Floats
from .numerics.states import FAILS, HOLDS_IF_TIED, UNKNOWN

if TYPE_CHECKING:
    from .facts import Fact

SIZES = (160, 2_500)  # the second, if too few of the first satisfy the facts
ENOUGH = 24
SUMMANDS = 8_000
SLACK = 16  # times the estimated rounding error


def _leaves(*terms: Term) -> list[Term]:
    """What is sampled: variables, and values of declared functions."""
    return [t for t in subterms(*terms) if t.op in ("var", "apply", "Derivative") and not t.loose]


def _holds_sequence(fold: Term) -> bool:
    return any(t.op == "apply" and t.loose for t in subterms(fold.args[0]))


def _may_underflow(term: Term) -> bool:
    return term.op in ("exp", "Product") or (term.op == "pow" and abs(whole_literal(term.args[1]) or 99) > 8)


@lru_cache(maxsize=256)
def _draws(stream: int, size: int) -> tuple[Array, Array, Array]:
    """Fractions of an interval, distances from an end, and coins. Many are small, since ends are where bounds break."""
    rng = np.random.default_rng(stream)
    kind, u = rng.random(size), rng.random(size)
    small = np.where(u < 0.88, 10 ** (-0.5 - 4 * u), 0)
    fraction = np.where(kind < 0.56, u, np.where(kind < 0.78, small, 1 - small))
    distance = np.where(kind < 0.6, 10 ** (2 * u - 1), np.where(kind < 0.8, small, 10 ** (1 + 3 * u * u)))
    return fraction, distance, rng.random(size) < 0.5


class Samples:
    def __init__(self, size: int, values: Mapping[Term, Estimate], governed: frozenset[str]) -> None:
        """Hypotheses for all values govern some declared functions, so those cannot be drawn freely."""
        self.size, self.values, self.governed = size, dict(values), governed
        self.floats = Floats(size, SUMMANDS, UNCOUNTED)
        self.floats.known.update(values)
        self.names = {leaf.data for leaf in values if leaf.op == "var"}

    def assign(self, leaf: Term, estimate: Estimate) -> None:
        self.values[leaf] = self.floats.known[leaf] = estimate
        self.names.update([leaf.data] if leaf.op == "var" else [])

    def _prepare(self, term: Term) -> None:
        if term.free <= self.names:
            return
        if "leaves" not in term.memo:
            term.memo["leaves"] = _leaves(term)
            term.memo["opaque"] = [t for t in subterms(term) if t.op in FOLDS and _holds_sequence(t)]
        # Values that are drawn one by one would not add up to a sum, not even to an empty one.
        self.floats.known.update(dict.fromkeys(term.memo["opaque"], (np.float64("nan"), np.float64("nan"))))
        for leaf in term.memo["leaves"]:
            if leaf not in self.values and (leaf.op != "apply" or leaf.data not in self.governed):
                _, distance, coin = (array[: self.size] for array in _draws(len(self.values), SIZES[1]))
                self.assign(leaf, (np.where(coin, distance, -distance), np.float64(0)))

    def estimate(self, value: Term | Poly) -> Estimate:
        term = value.term if isinstance(value, Poly) else value
        self._prepare(term)
        centre, error = self.floats.value(term)
        return self.floats.spread(centre), self.floats.spread(error)

    def signs(self, value: Term | Poly) -> tuple[Array, Array]:
        """Where the value is clearly negative, and where it is clearly positive."""
        centre, error = self.estimate(value)
        return centre < -SLACK * error, centre > SLACK * error

    def allows(self, value: Term | Poly) -> bool:
        """Whether the value may be >= 0 throughout."""
        return not self.signs(value)[0].any()

    def direction(self, value: Term | Poly) -> int:
        """1 or -1, if the value seems to keep that sign, and 0 if it changes."""
        negative, positive = self.signs(value)
        return 1 if not negative.any() else 0 if positive.any() else -1

    def defined(self, value: Term | Poly) -> bool:
        """Whether the value is a number at a fair share of the points. At the others it may only have overflowed."""
        return bool(4 * np.isfinite(self.estimate(value)[1]).sum() >= self.size)

    def vanishes(self, value: Term | Poly) -> bool:
        negative, positive = self.signs(value)
        return not (negative | positive).any() and self.defined(value)

    def state(self, formula: Term) -> Array:
        self._prepare(formula)
        return self.floats.spread(self.floats.state(formula))

    def supports(self, formula: Term) -> bool:
        """Whether the formula may hold throughout."""
        if formula.op in (">", "<", "!=") and not any(map(_may_underflow, subterms(formula))):
            centre, error = self.estimate(formula.args[0] - formula.args[1])
            if ((centre == 0) & (error == 0)).any():
                return False
        if formula.op in (">", ">=", "<", "<="):
            return self.allows(
                formula.args[0] - formula.args[1] if ">" in formula.op else formula.args[1] - formula.args[0]
            )
        if formula.op == "==":
            negative, positive = self.signs(formula.args[0] - formula.args[1])
            return not (negative | positive).any()
        return not (self.state(formula) == FAILS).any()

    def moved(self, x: Term, estimate: Estimate) -> Samples:
        return Samples(self.size, {**self.values, x: estimate}, self.governed)

    def where(self, keep: Array) -> Samples:
        rows = np.flatnonzero(keep)[: SIZES[0]]
        values = {x: (v[rows], e[rows] if np.ndim(e) else e) for x, (v, e) in self.values.items()}
        return Samples(len(rows), values, self.governed)


def draw(facts: Sequence[Fact], others: Sequence[Term]) -> Samples:
    formulas = [*[fact.formula for fact in facts], *others]
    governed = frozenset().union(*[formula.free for formula in others if formula.op == "ForAll"])
    plan = _plan(facts, _leaves(*[formula for formula in formulas if formula.op != "ForAll"]))
    for size in SIZES:
        samples = Samples(size, {}, governed)
        for stream, (leaf, bounds) in enumerate(plan):
            samples.assign(leaf, _between(samples, bounds, _draws(stream, size), call("Int", leaf) in others))
        keep = np.ones(size, bool)
        for formula in formulas:
            state = samples.state(formula)
            keep &= state != FAILS if formula.op == "ForAll" else (state >= HOLDS_IF_TIED) | (state == UNKNOWN).all()
        if keep.sum() >= ENOUGH:
            break
    return samples if keep.all() and size == SIZES[0] else samples.where(keep)


Bounds = list[tuple[Poly, Poly, str]]  # slope*leaf + rest, against 0


def _plan(facts: Sequence[Fact], leaves: list[Term]) -> list[tuple[Term, Bounds]]:
    """An order in which to draw, such that most facts are linear in the last of their leaves."""
    left = [(fact, _leaves(fact.poly.term)) for fact in facts if fact.sign != "!="]
    plan: list[tuple[Term, Bounds]] = []

    def bounds_on(leaf: Term) -> tuple[int, Bounds]:
        solved = [
            (f.poly.solved_for(leaf) if leaf.op == "var" else f.poly.linear_in(leaf), f) for f, on in left if leaf in on
        ]
        bounds = [(*pair, fact.sign) for pair, fact in solved if pair]
        return len(solved) - len(bounds), bounds

    def merit(leaf: Term) -> tuple[int, int, int]:
        missed, bounds = bounds_on(leaf)
        sides = {slope.ordered[0][1] > 0 for slope, _, _ in bounds}
        squeezed = len(sides) > 1 and any(rest.free or slope.free for slope, rest, _ in bounds)
        return -any(sign == "==" for _, _, sign in bounds), missed, squeezed

    while leaves:
        last = min(leaves, key=merit)
        plan.append((last, bounds_on(last)[1]))
        leaves, left = [leaf for leaf in leaves if leaf is not last], [row for row in left if last not in row[1]]
    return plan[::-1]


def _between(samples: Samples, bounds: Bounds, draws: tuple[Array, Array, Array], whole: bool) -> Estimate:
    fraction, distance, coin = draws
    low, high = np.full(samples.size, -np.inf), np.full(samples.size, np.inf)
    error = np.zeros(samples.size)  # of the ends
    for slope, rest, sign in bounds:
        if sign == "==":
            return samples.estimate(-rest.term / slope.term)
        (a, da), (b, db) = samples.estimate(slope), samples.estimate(rest)
        root = -b / a
        low, high = np.where(a > 0, np.fmax(low, root), low), np.where(a < 0, np.fmin(high, root), high)
        if slope.constant not in (1, -1) or rest.free or db.any():
            error = np.fmax(error, (db + abs(root) * da) / abs(a) + EPSILON * abs(root))
    if whole:
        low, high, distance = np.ceil(low - 1e-9), np.floor(high + 1e-9) + 1, 2 * distance
    end = np.where(low > -np.inf, low, high)
    scale = np.where(coin & (end != 0), abs(end), 1)
    one_sided = np.where(low > -np.inf, low + distance * scale, high - distance * scale)
    free = np.where(coin, distance, -distance)
    value = np.where(high - low < np.inf, low + fraction * (high - low), np.where(abs(end) < np.inf, one_sided, free))
    if whole:
        return np.floor(value), np.float64(0)
    value = np.where(fraction == 1, np.where(high - low < np.inf, high, value), value)
    return value, np.where((value == low) | (value == high), error, 0)
