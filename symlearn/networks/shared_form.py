"""Choose how to write a gradient's values: in full where that is short, else by the names of earlier steps."""

from __future__ import annotations

from .backpropagation import Gradient
from .values import Expr, fits


class SharedForm:
    def __init__(self, gradient: Gradient, nodes: int) -> None:
        """A value is short if it has at most so many nodes."""
        self.gradient, self._nodes = gradient, nodes
        steps, self._values = gradient.shared()
        self.steps = dict(steps)

    @property
    def names(self) -> list[str]:
        return list(self._values)

    def is_short(self, name: str) -> bool:
        return bool(self._values[name].is_Rational) or fits(self.gradient[name], self._nodes)

    def in_steps(self, name: str) -> Expr:
        """The value in terms of earlier steps: its own definition, if it is one."""
        value = self._values[name]
        return self.steps[value] if value in self.steps and name in (value.name, "f") else value

    def written(self, name: str) -> Expr:
        if self._values[name].is_Rational:
            return self._values[name]
        return self.gradient[name] if self.is_short(name) else self.in_steps(name)

    def steps_under(self, exprs: list[Expr]) -> dict[Expr, Expr]:
        """The steps that these expressions name, and those that they name in turn."""
        return dict(self.gradient._tape.needed_by(exprs))
