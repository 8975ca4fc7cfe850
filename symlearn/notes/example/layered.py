"""An exercise and its solution for a layered network, in matrices."""

from __future__ import annotations

from collections.abc import Iterator

from ..latex_names import listed
from .common import Example, names_of
from .layout import LINE, Grid, bracketed, chains, column, entry_or_matrix, gathered, if_it_fits, matrix, width


class LayeredExample(Example):
    def exercise(self) -> Iterator[str]:
        architecture, c = self.network.architecture, len(self.hidden)
        widths = [str(len(layer)) for layer in self.hidden]
        sizes = listed(widths if len(set(widths)) > 1 else widths[:1])
        layers = f"{c or 'no'} hidden layer{'s' * (c > 1)}"
        layers += f" of {sizes} unit{'s' * (sizes != '1')}" * (c > 0)
        parts = [f"{architecture.inputs} input{'s' * (architecture.inputs > 1)}"]
        parts += [f"{len(self.outputs)} outputs"] * (len(self.outputs) > 1)
        yield f"The network below has {listed([*parts, layers])}."
        yield self.activation()
        last = self.incoming(c + 1) + self.bias(c + 1)
        output = f"f = V {last}" if len(self.outputs) > 1 else rf"f = v^\top {last}"
        if c:
            bias = " + b^{(k)}" * architecture.has_biases(1)
            yield r"With $a^{(0)} = x$, it computes"
            hidden = rf"g^{{(k)}} = W^{{(k)}} a^{{(k-1)}}{bias}, \qquad a^{{(k)}} = \sigma(g^{{(k)}})"
            yield rf"\[ {hidden}, \qquad {output}. \]"
        else:
            yield f"It computes ${output}$."
        values = [self.notation.symbols[name] for name in self.wiring.inputs]
        values += [self.notation.symbols["a" + unit.suffix] for layer in self.hidden for unit in layer]
        yield self.picture([*values, *[self.notation.symbols["g" + unit.suffix] for unit in self.outputs]])
        yield "The parameters and the input are"
        yield self.data()
        if len(self.outputs) > 1:
            yield (
                r"The loss is the cross-entropy $\ell = -\sum_i y_i \log p_i$ of the softmax"
                r" $p_i = e^{f_i} / \sum_j e^{f_j}$."
            )
        yield from self.convention()
        yield f"Compute ${self.objective}$ and, by backpropagation, its partial derivative in each parameter."

    def data(self) -> str:
        items = []
        for k, layer in enumerate(self.wiring.layers, 1):
            if layer is self.outputs and len(layer) == 1:
                items.append(f"v = {entry_or_matrix(column(self.weights(k)[0]))}")
            else:
                items.append(f"{self.weight_name(k)} = {entry_or_matrix(self.weights(k))}")
            if biases := self.biases(k):
                items.append(f"b^{{({k})}} = {entry_or_matrix(biases)}")
        items.append(f"x = {entry_or_matrix(column(self.x))}")
        if label := self.gradient.label:
            items.append(f"y = {matrix(column([self.notation.formula(share) for share in label]))}")
        return gathered(items)

    def solution(self) -> Iterator[str]:
        yield r"\paragraph{Forward pass.}"
        yield "We go from the input to the output, and keep each value."
        yield chains(*self.forward())
        if self.hidden or len(self.outputs) > 1:
            yield r"\paragraph{Backward pass.}"
            if self.hidden:
                yield (
                    rf"Let the row $\eta^{{(k)}}$ be the gradient of ${self.objective}$ in $g^{{(k)}}$, and let"
                    rf" $D^{{(k)}}$ be the diagonal matrix of the $\sigma'(g^{{(k)}}_i)$. {self.slope()}"
                )
            if len(self.outputs) > 1:
                yield rf"The gradient of $\ell$ in $f$ is the row $\eta^{{({len(self.wiring.layers)})}}$."
            yield chains(*self.backward())
        yield r"\paragraph{Partial derivatives.}"
        yield "Each entry is the derivative in the parameter at the same place."
        yield chains(*self.partials())

    def forward(self) -> Iterator[tuple[str, list[str]]]:
        incoming = self.x if self.has_values and self.is_plain else None
        for k, layer in enumerate(self.wiring.layers, 1):
            is_output, biases = layer is self.outputs, self.biases(k)
            links = [f"= {self.weight_name(k)} {self.incoming(k)}{self.bias(k)}"]
            if incoming:
                added = "" if not biases else " + " + (matrix(biases) if len(layer) > 1 else bracketed(biases[0][0]))
                links += if_it_fits(f"= {matrix(self.weights(k))} {matrix(column(incoming))}{added}")
            if is_output:
                names = ["f"] if len(layer) == 1 else [f"f_{i}" for i in range(1, len(layer) + 1)]
                yield "f", [*links, *self.notation.results(column(names))]
            else:
                yield f"g^{{({k})}}", [*links, *self.notation.results(column(names_of("g", layer)))]
                yield f"a^{{({k})}}", [rf"= \sigma(g^{{({k})}})", *self.activations(layer)]
                incoming = self.plain(names_of("a", layer))
        if len(self.outputs) > 1:
            softmax = column([f"p_{i}" for i in range(1, len(self.outputs) + 1)])
            yield "p", [r"= \operatorname{softmax}(f)", *self.notation.results(softmax)]
            yield r"\ell", [r"= -\textstyle\sum_i y_i \log p_i", *self.notation.results([["loss"]])]

    def backward(self) -> Iterator[tuple[str, list[str]]]:
        last = len(self.wiring.layers)
        if len(self.outputs) > 1:
            yield rf"\eta^{{({last})}}", [r"= (p - y)^\top", *self.row(names_of("eta", self.outputs))]
        for k in range(last - 1, 0, -1):
            layer, is_first = self.hidden[k - 1], k == last - 1 and len(self.outputs) == 1
            above = "" if is_first else rf"\eta^{{({k + 1})}} "
            links = [f"= {above}{self.weight_name(k + 1)} D^{{({k})}}"]
            slopes = self.plain(names_of("d", layer))
            eta = [] if is_first else self.plain(names_of("eta", self.wiring.layers[k]))
            if slopes and eta is not None:
                diagonal = [[slope if i == j else "0" for j in range(len(layer))] for i, slope in enumerate(slopes)]
                factors = [*([[eta]] if eta else []), self.weights(k + 1), diagonal]
                links += if_it_fits("= " + " ".join(map(matrix, factors)))
            if len(links) == 1 and (found := self.diagonal(names_of("d", layer))):
                yield f"D^{{({k})}}", found
            yield rf"\eta^{{({k})}}", [*links, *self.row(names_of("eta", layer))]

    def row(self, names: list[str]) -> list[str]:
        """A row that is too wide is written as a transposed column."""
        links = self.notation.results([names])
        if any(width(link) > LINE - 14 for link in links):
            return [link + r"^{\!\top}" for link in self.notation.results(column(names))]
        return links

    def diagonal(self, names: list[str]) -> list[str]:
        """Nothing where the slopes hold symbols, since they are then written by name."""
        if not all(self.notation.rounded(name) for name in names):
            return []
        *exact, last = self.notation.results([names])
        links = [*[link for link in exact if width(link) <= LINE - 14], last]
        inline = [link.replace(" & ", r",\; ").replace(r"\end{pmatrix}", r"\right)") for link in links]
        return [link.replace(r"\begin{pmatrix}", r"\operatorname{diag}\left(") for link in inline]

    def partials(self) -> Iterator[tuple[str, list[str]]]:
        for k, layer in reversed(list(enumerate(self.wiring.layers, 1))):
            eta, before = rf"(\eta^{{({k})}})^\top", self.incoming(k)
            names = [list(unit.weights) for unit in layer]
            is_single_output = layer is self.outputs and len(layer) == 1
            if is_single_output:
                yield self.partial("v"), [f"= {before}", *self.notation.results(column(names[0]))]
            else:
                links = [rf"= {eta} {before if k == 1 else f'({before})'}^\top"]
                left = self.plain(names_of("eta", layer))
                right = self.x if k == 1 else self.plain(names_of("a", self.hidden[k - 2]))
                if left and right:
                    links += if_it_fits(f"= {matrix(column(left))} {matrix([right])}")
                yield self.partial(self.weight_name(k)), [*links, *self.notation.results(names)]
            if biases := [unit.bias for unit in layer if unit.bias]:
                rule = [] if is_single_output else [f"= {eta}"]
                yield self.partial(f"b^{{({k})}}"), [*rule, *self.notation.results(column(biases))]

    def weight_name(self, k: int) -> str:
        return f"W^{{({k})}}" if k <= len(self.hidden) else "V" if len(self.outputs) > 1 else r"v^\top"

    def incoming(self, k: int) -> str:
        return f"a^{{({k - 1})}}" if k > 1 else "x"

    def bias(self, k: int) -> str:
        return f" + b^{{({k})}}" * self.network.architecture.has_biases(k)

    def weights(self, k: int) -> Grid:
        return [[self.given[name] for name in unit.weights] for unit in self.wiring.layers[k - 1]]

    def biases(self, k: int) -> Grid:
        return [[self.given[unit.bias]] for unit in self.wiring.layers[k - 1] if unit.bias]
