"""Homogeneity: if scaling some variables together only scales the gap, their ratios are the true variables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from flint import fmpq

from ...kernel.terms import Term, call
from ...kernel.theorem import Theorem
from ..forms.polynomials import Poly
from ..goal import Attempt, Goal
from ..numerics.floats import Array
from ..sampling import Samples
from .substitution import changed, new_variable

MAX_ATTEMPTS = 2
_POWERS = (fmpq(1), fmpq(-1), fmpq(2), fmpq(-2))
Scaling = tuple[Term, dict[Term, fmpq]]  # y, and the power of y's factor by which each other variable is scaled


def of_shared_scale(goal: Goal) -> Iterator[Attempt]:
    """Where the facts that link variables have the symmetry too, a variable goes and nothing is lost."""
    if any(atom.op in ("exp", "log") and atom.free for atom in goal.poly.atoms):
        for scaling, broken in _scalings(goal)[:1]:
            if not broken:
                yield partial(_rescaled, goal, *scaling)


def of_scale(goal: Goal) -> Iterator[Attempt]:
    yield from (partial(_rescaled, goal, *scaling) for scaling, _ in _scalings(goal)[:MAX_ATTEMPTS])


def _scalings(goal: Goal) -> list[tuple[Scaling, int]]:
    """Those that only scale the gap, each with the number of facts in several variables that it breaks."""
    ctx, xs = goal.ctx, goal.variables
    linking = [fact.poly for fact in ctx.facts if len(fact.poly.free) > 1]

    def find() -> list[tuple[Scaling, int]]:
        found = []
        for weights in _symmetries(ctx.samples, goal.poly, xs):
            for y in weights:
                powers = {x: k / weights[y] for x, k in weights.items() if x is not y}
                if powers and all(k in _POWERS for k in powers.values()):
                    broken = sum(not _is_symmetry(ctx.samples, poly, weights) for poly in linking)
                    uses = (
                        sum(y in dict(m) for m in goal.poly.terms)
                        + sum(bool(ctx.holds(call("<=", x, y))) for x in powers) / 4
                    )
                    bounded = ctx.box.range_of(y)[1] is not None
                    unsigned = not ctx.signed(Poly.atom(y), strict=True)
                    found.append(((broken, unsigned, bounded, -len(powers), -uses), (y, powers)))
        return [(scaling, rank[0]) for rank, scaling in sorted(found, key=lambda pair: pair[0])]

    return ctx.remember((goal.poly, "scalings"), find) if len(xs) > 1 else []


def _rescaled(goal: Goal, y: Term, powers: dict[Term, fmpq]) -> Theorem:
    if not goal.ctx.signed(Poly.atom(y), strict=True):
        return goal.ctx.split(call("<" if goal.ctx.holds(call("<=", y, 0)) else ">", y, 0), goal.formula, goal.depth)
    old: dict[Term, Term] = {}
    new: dict[Term, Term] = {}
    signs = []
    for x, k in powers.items():
        u, scale = new_variable(goal, *new), y if abs(k) == 1 else y ** abs(k)
        old[x], new[u] = (u * scale, x / scale) if k > 0 else (u / scale, x * scale)
        signs += [call(op, u, 0) for op in (">", "<", ">=", "<=") if goal.ctx.holds(call(op, new[u], 0))][:1]
    return changed(goal, old, new, signs)


def _scaled(samples: Samples, weights: Mapping[Term, fmpq], factor: float) -> Samples:
    for x, k in weights.items():
        value, error = samples.estimate(x)
        samples = samples.moved(x, (value * factor ** float(k), error))
    return samples


def _ratios(before: Samples, after: Samples, poly: Poly) -> Array:
    """Not a number, where rounding blurs either value."""
    (a, da), (b, db) = before.estimate(poly), after.estimate(poly)
    return np.where((abs(a) > 1e10 * da) & (abs(b) > 1e10 * db), b / a, np.nan)


def _is_symmetry(samples: Samples, poly: Poly, weights: Mapping[Term, fmpq]) -> bool:
    ratios = _ratios(samples, _scaled(samples, weights, 2.0), poly)
    ratios = ratios[np.isfinite(ratios)]
    return len(ratios) > 6 and bool(np.ptp(ratios) < 1e-7 * abs(ratios[0]))


def _symmetries(samples: Samples, poly: Poly, xs: list[Term]) -> Iterator[dict[Term, fmpq]]:
    """Weights w with sum(w_i * x_i * d/dx_i) log(gap) constant: the null space of the centred elasticities."""
    ends = [[_scaled(samples, {x: fmpq(side)}, 1.001) for side in (-1, 1)] for x in xs]
    rows = np.log(np.array([_ratios(below, above, poly) for below, above in ends]).T)
    rows = rows[(abs(rows) < 0.05).all(axis=1)]
    if len(rows) < 2 * len(xs) + 4:
        return
    _, sizes, directions = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
    null = directions[sizes < 1e-3 * max(sizes[0], 1e-3)]
    for i in range(len(null)):  # reduced echelon form, so that each symmetry moves few variables
        pivot = int(np.argmax(abs(null[i])))
        null[i] /= null[i, pivot]
        null -= np.outer(null[:, pivot] * (np.arange(len(null)) != i), null[i])
    for vector in null:
        weights = {x: fmpq(round(2 * w), 2) for x, w in zip(xs, vector, strict=True) if round(2 * w)}
        if len(weights) > 1 and _is_symmetry(samples, poly, weights):
            yield weights
