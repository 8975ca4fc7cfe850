"""What the examples on layers and on graphs both say."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import cast

from ...networks import Backpropagation
from ...networks.wiring import Unit
from ..latex_names import listed
from .layout import column, width
from .notation import Notation
from .picture import network_picture


class Example:
    def __init__(self, notation: Notation) -> None:
        self.notation, self.wiring = notation, notation.wiring
        self.gradient = cast(Backpropagation, notation.gradient)
        self.network = self.gradient.network
        *self.hidden, self.outputs = self.wiring.layers
        self.objective = "f" if len(self.outputs) == 1 else r"\ell"
        self.given = {name: notation.formula(value) for name, value in self.network.parameters.items()}
        self.x = [notation.formula(value) for value in self.gradient.x]
        self.has_values = any(text != notation.symbols[name] for name, text in self.given.items())
        self.has_input = self.x != [notation.symbols[name] for name in self.wiring.inputs]
        self.is_plain = all(value.is_Atom for value in (*self.network.parameters.values(), *self.gradient.x))

    def activation(self) -> str:
        if not self.hidden:
            return ""
        if self.network.activation.name == "sigma":
            return r"The activation $\sigma$ is any differentiable function."
        formula = self.notation.formula(self.network.activation.formula)
        shown = rf"\[ \sigma(t) = {formula}. \]" if "cases" in formula else rf"$\sigma(t) = {formula}$."
        return f"The activation is {shown.replace(r'end{cases}.', r'end{cases}')}"

    def slope(self) -> str:
        """The derivative of the activation, and where it may be used."""
        units = self.gradient._run.units
        pieces = [self.notation.formula(piece.slope) for piece in units.analysis.pieces]
        cuts = [self.notation.formula(cut.point) for cut in units.analysis.cuts]
        if self.network.activation.name == "sigma":
            return ""
        ranges = [f"t < {cut}" for cut in cuts[:1]] + [f"{a} < t < {b}" for a, b in zip(cuts, cuts[1:], strict=False)]
        ranges += [f"t > {cut}" for cut in cuts[-1:]]
        cases = [f"${piece}$ for ${where}$" for piece, where in zip(pieces, ranges, strict=False)]
        text = rf"Here $\sigma'(t) = {pieces[0]}$." if not cuts else rf"Here $\sigma'(t)$ is {listed(cases)}."
        if self.gradient.conditions:
            text += r" We assume that $\sigma$ is differentiable at each pre-activation."
        return text

    def convention(self) -> Iterator[str]:
        """A convention at a kink is part of the question, since the answer depends on it."""
        kinked = [unit for layer in self.hidden for unit in layer if unit.label in self.gradient.kinks]
        rules = {
            rf"$\sigma'({self.notation.formula(self.gradient['g' + unit.suffix])})"
            rf" = {self.notation.formula(self.gradient['d' + unit.suffix])}$": None
            for unit in kinked
        }
        if rules:
            yield rf"Where $\sigma$ has no derivative, use the convention {listed(list(rules))}."

    def picture(self, nodes: Sequence[str]) -> str:
        short = self.has_values and all(width(text) <= 5 for text in self.given.values())
        drawing = network_picture(self.wiring, nodes, self.given if short else {})
        return f"\\begin{{center}}\n{drawing}\n\\end{{center}}"

    def partial(self, of: str) -> str:
        return rf"\frac{{\partial {self.objective}}}{{\partial {of}}}"

    def activations(self, units: Sequence[Unit]) -> list[str]:
        """Nothing where they hold symbols: sigma(g) has said it all."""
        names = names_of("a", units)
        return self.notation.results(column(names)) if all(map(self.notation.rounded, names)) else []

    def plain(self, names: Sequence[str]) -> list[str] | None:
        """The values, if all can be put into a step as they stand."""
        usable = self.has_values and self.is_plain and all(map(self.notation.is_plain, names))
        return [self.notation.formula(self.gradient[name]) for name in names] if usable else None


def names_of(stem: str, units: Sequence[Unit]) -> list[str]:
    return [stem + unit.suffix for unit in units]
