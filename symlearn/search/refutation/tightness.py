"""Keep count of the sampled points, and remember the one at which the goal came closest to failing."""

from __future__ import annotations

import numpy as np

from ..numerics.states import UNKNOWN
from .batch import Batch
from .chart import Chart

_LEVEL = 1e-7  # relative margins below this count as equal, and the simplest point wins


class Tightest:
    def __init__(self) -> None:
        self.count = 0
        self.margin = np.inf
        self.chart: Chart = []
        self.values: tuple[float, ...] | None = None

    def saw(self, batch: Batch) -> Batch:
        seen = batch.feasible & (batch.concluded != UNKNOWN)
        self.count += int(np.count_nonzero(seen))
        margins = np.maximum(batch.floats.margin(batch.problem.goals[-1])[1], _LEVEL)
        margins = np.where(seen & (margins < np.inf), margins, np.inf)
        least = margins.min()
        if least < self.margin * 0.999 and (points := batch.simplest(margins == least, 1)):
            self.margin, self.chart, self.values = least, batch.chart, points[0]
        return batch
