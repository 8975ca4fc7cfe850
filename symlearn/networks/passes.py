"""The forward and the backward pass of chapter 6, unit by unit, so that they serve any acyclic graph.

Forward, g = b + the sum of w*a over a unit's sources, and a = sigma(g). Backward, eta is the derivative in g:
    eta = sigma'(g) * the sum of w*eta over the units that this one feeds.
On layers that is eta_k = eta_{k+1} W_{k+1} diag sigma'(g_k) (Lemma 6.2), and an output's eta of 1 makes it Lemma 6.1.
Each edge is used once forward, once backward and once for its partial.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .tape import ZERO
from .units import Units
from .values import Value
from .wiring import Wiring


class Pass:
    """Making one runs the forward pass. Each list has one place for each node, the inputs first."""

    def __init__(
        self, wiring: Wiring, parameters: Mapping[str, Value], x: Sequence[Value], units: Units, sample: int | None
    ) -> None:
        self.wiring, self.units, self.tape = wiring, units, units.tape
        self._tag, self._place = ("", "") if sample is None else (f"_s{sample}", f", on sample {sample},")
        self._units = [unit for layer in wiring.layers for unit in layer]
        self._first_output = len(x) + len(self._units) - len(wiring.layers[-1])
        self._weights = [[parameters[name] for name in unit.weights] for unit in self._units]
        self.a = [self._keep(name, value) for name, value in zip(wiring.inputs, x, strict=True)]
        self.g = list(self.a)
        for unit, weights in zip(self._units, self._weights, strict=True):
            bias = parameters[unit.bias] if unit.bias else ZERO
            g = self._keep("g" + unit.suffix, self.tape.dot(weights, [self.a[j] for j in unit.sources], bias))
            hidden = len(self.a) < self._first_output
            self.g.append(g)
            self.a.append(self._keep("a" + unit.suffix, units.value(g, unit.label + self._place)) if hidden else g)
        self.outputs = self.g[self._first_output :]
        self.slopes: list[Value] = []
        self.eta: list[Value] = []

    def _keep(self, name: str, value: Value, merge: bool = True) -> Value:
        return self.tape.keep(name + self._tag, value, merge)

    def backward(self, seeds: Sequence[Value]) -> None:
        """From the derivatives in the outputs, find eta at each unit. At an input it is the derivative in x."""
        inputs = len(self.wiring.inputs)
        self.slopes = [ZERO] * inputs + [
            self._keep("d" + unit.suffix, self.units.slope(self.g[place], unit.label + self._place), merge=False)
            for place, unit in enumerate(self._units[: self._first_output - inputs], inputs)
        ]
        self.eta = [ZERO] * self._first_output + list(seeds)
        fed: list[tuple[list[Value], list[Value]]] = [([], []) for _ in self.eta]
        for place in reversed(range(inputs, len(self.eta))):
            unit = self._units[place - inputs]
            if place < self._first_output:
                self.eta[place] = self.tape.times(self.slopes[place], self.tape.dot(*fed[place]))
            eta = self.eta[place] = self._keep("eta" + unit.suffix, self.eta[place], merge=False)
            for source, weight in zip(unit.sources, self._weights[place - inputs], strict=True):
                fed[source][0].append(eta)
                fed[source][1].append(weight)
        self.eta[:inputs] = [self.tape.dot(*fed[place]) for place in range(inputs)]

    def partials(self) -> dict[str, Value]:
        """Proposition 6.3: a weight's is eta at its end times the value at its start, and a bias's is eta."""
        found, etas = {}, iter(self.eta[len(self.wiring.inputs) :])
        for layer in self.wiring.layers:
            units = list(zip(layer, etas, strict=False))
            for unit, eta in units:
                for name, source in zip(unit.weights, unit.sources, strict=True):
                    found[name] = self.tape.times(eta, self.a[source])
            found |= {unit.bias: eta for unit, eta in units if unit.bias}
        return found

    def by_hidden_layer(self, values: Sequence[Value]) -> list[list[Value]]:
        rows, start = [], len(self.wiring.inputs)
        for layer in self.wiring.layers[:-1]:
            rows.append(list(values[start : start + len(layer)]))
            start += len(layer)
        return rows
