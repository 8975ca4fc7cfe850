"""Work is counted in steps, of about a microsecond each, so that a search repeats exactly."""

from __future__ import annotations

from collections.abc import Callable


class Budget:
    def __init__(self, expired: Callable[[], bool]) -> None:
        self.expired = expired
        self.steps = 0.0

    def allow(self, steps: float) -> None:
        """Start a stage. What the last one left over is dropped."""
        self.steps = steps

    def spend(self, steps: float) -> None:
        self.steps -= steps

    def remains(self) -> bool:
        return self.steps > 0 and not self.expired()


UNCOUNTED = Budget(lambda: False)  # for callers that count their work in another way, and never ask what remains
