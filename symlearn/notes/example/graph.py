"""An exercise and its solution for a graph with skip edges, node by node."""

from __future__ import annotations

from collections.abc import Iterator

from ..latex_names import name_latex
from .common import Example, names_of
from .layout import (
    bracketed,
    chains,
    summed,
    table,
    times,
)
from .notation import Notation


class GraphExample(Example):
    def __init__(self, notation: Notation) -> None:
        super().__init__(notation)
        self.units = [unit for layer in self.wiring.layers for unit in layer]
        self.nodes = [name_latex(node) for layer in self.network.architecture.layers for node in layer]
        self.has_biases = self.network.architecture.biases != "none"
        self.value_names = [*self.wiring.inputs, *names_of("a", self.units)]

    def exercise(self) -> Iterator[str]:
        bias = " + b_u" * self.has_biases
        yield rf"In the network below, each node $u$ but the inputs computes $g_u = \sum_s w_{{s \to u}} a_s{bias}$,"
        yield r"where $s$ runs over the nodes that feed it. An input's $a_s$ is its own value, and a hidden node passes"
        remark = ", which has no bias" * (self.network.architecture.biases == "hidden")
        yield rf"on $a_u = \sigma(g_u)$. The output is $f = g_{{{self.nodes[-1]}}}${remark}."
        yield self.activation()
        yield self.picture(self.nodes)
        symbols = self.notation.symbols
        given = [
            (symbols[name], text) for name, text in (*self.given.items(), *zip(self.wiring.inputs, self.x, strict=True))
        ]
        if items := [(name, [f"= {text}"]) for name, text in given if name != text]:
            yield "The parameters and the input are"
            yield table(items)
        yield from self.convention()
        yield "Compute $f$ and, by backpropagation, its partial derivative in each parameter."

    def solution(self) -> Iterator[str]:
        symbols, results = self.notation.symbols, self.notation.results
        yield r"\paragraph{Forward pass.}"
        yield "We take the nodes layer by layer, and keep each value."
        yield chains(*self.forward())
        if self.hidden:
            yield r"\paragraph{Backward pass.}"
            yield r"Let $\eta_u$ be the derivative of $f$ in $g_u$. It is $1$ at the output, and elsewhere"
            yield r"$\sigma'(g_u)$ times the sum of $w_{u \to r} \eta_r$ over the nodes $r$ that $u$ feeds."
            yield self.slope()
            yield chains(*self.backward())
        yield r"\paragraph{Partial derivatives.}"
        yield (
            r"The derivative in $w_{s \to u}$ is $\eta_u a_s$"
            + r", and in $b_u$ it is $\eta_u$" * self.has_biases
            + "."
        )
        yield table([(self.partial(symbols[name]), results([[name]])) for name in self.given])

    def forward(self) -> Iterator[tuple[str, list[str]]]:
        symbols, results, inputs = self.notation.symbols, self.notation.results, len(self.x)
        for unit in self.units:
            products = [
                f"{symbols[w]} {symbols[self.value_names[s]]}" for w, s in zip(unit.weights, unit.sources, strict=True)
            ]
            links = ["= " + " + ".join([*products, *([symbols[unit.bias]] if unit.bias else [])])]
            known = self.plain([self.value_names[s] for s in unit.sources if s >= inputs])
            if known is not None:
                values = [*[self.x[s] for s in unit.sources if s < inputs], *known]
                terms = [times(self.given[w], a) for w, a in zip(unit.weights, values, strict=True)]
                links.append("= " + " + ".join([*terms, *([bracketed(self.given[unit.bias])] if unit.bias else [])]))
            g = "g" + unit.suffix
            yield symbols[g], [*links, *self.unless_symbolic(results([["f" if unit is self.units[-1] else g]]))]
            if unit is not self.units[-1]:
                yield symbols["a" + unit.suffix], [rf"= \sigma({symbols[g]})", *self.activations([unit])]

    def backward(self) -> Iterator[tuple[str, list[str]]]:
        symbols = self.notation.symbols
        for place, unit in reversed(list(enumerate(self.units[:-1], len(self.x)))):
            fed = [
                (later.weights[list(later.sources).index(place)], later)
                for later in self.units
                if place in later.sources
            ]
            products = [
                symbols[w] + f" {symbols['eta' + later.suffix]}" * (later is not self.units[-1]) for w, later in fed
            ]
            d, eta = "d" + unit.suffix, "eta" + unit.suffix
            links = [f"= {symbols[d]} {summed(products)}"]
            known = self.plain([d, *names_of("eta", [later for _, later in fed if later is not self.units[-1]])])
            if known:
                terms = [times(self.given[w], *known[i : i + 1]) for i, (w, _) in enumerate(fed, 1)]
                links.append(rf"= {bracketed(known[0])} \cdot {summed(terms)}")
            yield symbols[eta], [*links, *self.unless_symbolic(self.notation.results([[eta]]))]

    def unless_symbolic(self, links: list[str]) -> list[str]:
        """With no value given, the result would only repeat the rule before it."""
        return links if self.has_values or self.has_input else []
