"""Draw a network's bounds on the deviation against the sample size. The curves are the expressions that were proved."""

from __future__ import annotations

import math
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from flint import fmpz

from ..kernel.errors import InputError
from ..kernel.printer import show
from ..kernel.terms import Term, all_of, var
from ..networks.extras import extra
from ..theory.bounds.bound import derivation_of
from ..theory.bounds.closed import enclosure
from ..theory.bounds.ledger import is_arithmetic
from ..theory.bounds.survey import Route, Survey
from ..theory.bounds.switching import Condition, Function

_FORMATS = ("png", "pdf", "svg")
_POINTS = 70
_LARGEST = 10**250  # that floats can draw
_STYLES = [("#0072B2", "-"), ("#D55E00", "--"), ("#009E73", "-."), ("#7B3294", ":")]
_N = var("n")


def checked_plot_path(path: Path) -> None:
    if path.suffix.lower()[1:] not in _FORMATS:
        raise InputError(f"{path}: the name of a plot must end in {', '.join(f'.{kind}' for kind in _FORMATS)}")
    extra("matplotlib.figure", "plot", "--plot")


def plot(found: Survey, path: Path) -> None:
    picture = BytesIO()
    figure_of(found).savefig(picture, format=path.suffix.lower()[1:], dpi=150)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture.getvalue())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def figure_of(found: Survey) -> Any:
    figure = extra("matplotlib.figure", "plot", "--plot").Figure(figsize=(8, 5.8), layout="constrained")
    axes, sizes, counts = figure.subplots(), _sample_sizes(found), found.counts
    heights = [1.0]
    for route, (colour, dashes) in zip(found.routes, _STYLES, strict=False):
        xs, ys = zip(*_points(route, sizes), strict=True)
        heights += ys
        label = route.name + (f":  n = {_count(route.solved.value)}" if route.solved else "")
        axes.loglog(xs, ys, color=colour, linestyle=dashes, label=label)
        if route.solved and found.target is not None:
            axes.plot(float(route.solved.value), _float(found.target), "o", color=colour, zorder=3)
    top = max(heights) * 1.5
    axes.set(xlim=(float(sizes[0]), float(sizes[-1])), ylim=(min(heights) / 1.5, top), xlabel="sample size n")
    axes.axhspan(1, top, color="0.92", zorder=0)
    axes.text(0.99, 0.98, "vacuous: the deviation is never above 1", transform=axes.transAxes, ha="right", va="top")
    if found.target is not None:
        axes.axhline(_float(found.target), color="0.2", linewidth=0.8, label=f"target {show(found.target, 20)}")
    if found.samples is not None:
        axes.axvline(
            float(found.samples), color="0.2", linewidth=0.8, linestyle=":", label=f"n = {_count(found.samples)}"
        )
    chance = "" if found.delta is None else f", with probability 1 − {show(found.delta, 20)}"
    axes.set_ylabel("bound on " + "E " * (found.delta is None) + r"$\mathrm{sup}_f\,|R(f) - R_n(f)|$" + chance)
    sharp = found.dimensions["eq-4.2"].value
    title = f"{counts.activation.name[:30]}, L = {counts.L}, W = {_count(counts.W)}, VC dimension ≤ V = {_count(sharp)}"
    axes.set_title(title, parse_math=False, fontsize=11)
    axes.grid(color="0.85", linewidth=0.5)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def _count(value: int) -> str:
    return f"{value:,}" if value < 10**15 else f"{value:.3e}"


def _float(term: Term) -> float:
    ends = enclosure(term)
    if ends is not None and ends[1] > _LARGEST:
        raise InputError("the target is too large to plot")
    return math.nan if ends is None else float(ends[1])


def _sample_sizes(found: Survey) -> list[int]:
    """From where every bound is vacuous to where none is, with each marked size well inside."""
    marked = [*[route.solved.value for route in found.routes if route.solved], *filter(None, [found.samples])]
    low = max(1, min([found.counts.W, *[size // 3 for size in marked]]))
    high = max([found.dimensions["eq-4.2"].value * 10**5, *[size * 10 for size in marked]])
    if high > _LARGEST:
        raise InputError(f"the sample sizes have up to {len(str(fmpz(high)))} digits, too many to plot")
    return sorted({round(low * (high / low) ** (k / _POINTS)) for k in range(_POINTS + 1)})


def _points(route: Route, sizes: list[int]) -> Iterator[tuple[float, float]]:
    """Only where the bound's conditions hold."""
    derivation = derivation_of(route.bound)
    applies = Condition(all_of(*[c for c in derivation.given if c.free == _N.free and is_arithmetic(c)]), _N)
    height = Function(derivation.right, _N)
    start = applies.first_after(0) or 1
    for size in sorted({max(start, size) for size in sizes}):
        yield float(size), height.about(size)
