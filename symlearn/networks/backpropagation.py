"""Gradients by backpropagation: of a network's output, of the mean square loss, and of softmax cross-entropy."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Integral

import sympy as sp
from flint import fmpq

from ..kernel.errors import InputError
from ..kernel.tokens import printable
from ..proof.typeset import Typeset
from .architecture import is_sequence
from .enclosures import MAX_DIGITS
from .network import Network, by_name, vector
from .passes import Pass
from .tape import ONE, Tape
from .values import Expr, Value, as_sympy, as_value, read_value


class Gradient(Typeset):
    """A function of a network's parameters, and its partial derivatives, as exact sympy expressions."""

    def __init__(self, network: Network, run: Pass, named: Mapping[str, Value], objective: str) -> None:
        self.network = network
        self._run, self._tape, self._named, self._objective = run, run.tape, named, objective

    @property
    def value(self) -> Expr:
        """What was differentiated: the output, or the loss."""
        return self[self._objective]

    @cached_property
    def partials(self) -> dict[str, Expr]:
        return {name: self._tape.expression(self._named[name]) for name in self._run.wiring.parameters}

    @property
    def conditions(self) -> list[Expr]:
        """What the symbols must satisfy for these to be derivatives, such as a pre-activation off a kink."""
        return [self._tape.expression(condition) for condition in dict.fromkeys(self._run.units.conditions)]

    @property
    def kinks(self) -> list[str]:
        """The units that have no derivative, at which `at_kink` was used in its place."""
        return list(self._run.units.kinks)

    def __getitem__(self, name: str) -> Expr:
        """One value by its name. A parameter's or an input's name gives the partial derivative in it."""
        return self._tape.expression(self._lookup(name))

    def digits(self, name: str, count: int = 15) -> str | None:
        """A value correctly rounded to so many significant digits. None if it holds symbols or is not settled."""
        if not 1 <= count <= MAX_DIGITS:
            raise InputError(f"the number of digits must be from 1 to {MAX_DIGITS}")
        return self._tape.digits(self._lookup(name), count)

    def shared(self) -> tuple[list[tuple[Expr, Expr]], dict[str, Expr]]:
        """Every value in terms of named steps, as from sympy.cse. All of it together is linear in the parameters."""
        values = {name: as_sympy(value) for name, value in self._named.items()}
        return self._tape.needed_by(self._named.values()), values

    def __repr__(self) -> str:
        return f"<gradient of {self._objective}: {repr(self.network).strip('<>')}>"

    def _lookup(self, name: str) -> Value:
        if str(name) not in self._named:
            by_name({name: None}, self._named, "value")
        return self._named[str(name)]


class Backpropagation(Gradient):
    """The gradient at one input, with each step that led to it. Lists start with the first hidden layer."""

    def __init__(
        self, network: Network, run: Pass, named: Mapping[str, Value], label: Sequence[Value] | None = None
    ) -> None:
        super().__init__(network, run, named, "f" if label is None else "loss")
        self.label = None if label is None else [as_sympy(share) for share in label]  # y, under cross-entropy

    @property
    def x(self) -> list[Expr]:
        return [self._tape.expression(value) for value in self._run.a[: self.network.architecture.inputs]]

    @property
    def output(self) -> Expr:
        """A tuple if the network has several."""
        outputs = tuple(map(self._tape.expression, self._run.outputs))
        return outputs[0] if len(outputs) == 1 else outputs

    @property
    def pre_activations(self) -> list[list[Expr]]:
        return self._by_layer(self._run.g)

    @property
    def activations(self) -> list[list[Expr]]:
        return self._by_layer(self._run.a)

    @property
    def eta(self) -> list[list[Expr]]:
        return self._by_layer(self._run.eta)

    @property
    def input_gradient(self) -> list[Expr]:
        return [self._tape.expression(value) for value in self._run.eta[: self.network.architecture.inputs]]

    def _by_layer(self, values: Sequence[Value]) -> list[list[Expr]]:
        return [list(map(self._tape.expression, layer)) for layer in self._run.by_hidden_layer(values)]


def backprop(network: Network, x: object = None, *, at_kink: object = None) -> Backpropagation:
    """The gradient of the output at x. With no x, the inputs are symbols.

    A unit on a kink raises KinkError, unless `at_kink` gives the slope to use there: a number, "left" or "right".
    """
    if _checked(network).architecture.outputs > 1:
        raise InputError(
            f"this network has {network.architecture.outputs} outputs, and a gradient is of one value;"
            " give a label for softmax cross-entropy, or take the mean square loss"
        )
    (run,) = network._forward([x], at_kink)
    run.backward([ONE])
    return Backpropagation(network, run, _named(run, {}))


def cross_entropy(network: Network, x: object, label: object, *, at_kink: object = None) -> Backpropagation:
    """The gradient of -sum y_i log softmax(f)_i. The label is a class, counted from 1, or the vector y.

    The derivative in output i is softmax(f)_i - y_i, since the y_i add up to 1.
    """
    y = _distribution(label, _checked(network).architecture.outputs)
    (run,) = network._forward([x], at_kink, y)
    tape = run.tape
    powers = [tape.keep(f"exp_f_{i}", as_value(sp.exp(as_sympy(f)))) for i, f in enumerate(run.outputs, 1)]
    total = as_sympy(tape.keep("Z", tape.dot(powers, [ONE] * len(y))))
    mass = tape.dot(y, [ONE] * len(y))  # 1, unless y holds symbols
    loss = tape.dot([mass, *run.outputs], [as_value(sp.log(total)), *[-share for share in y]])
    softmax = [tape.keep(f"p_{i}", tape.times(power, as_value(1 / total))) for i, power in enumerate(powers, 1)]
    run.backward([tape.dot([mass], [p], -share) for p, share in zip(softmax, y, strict=True)])
    extra = {f"p_{i}": p for i, p in enumerate(softmax, 1)} | {"loss": loss}
    return Backpropagation(network, run, _named(run, extra), y)


def mean_square_loss(
    network: Network, xs: Iterable[object], ys: Iterable[object], *, at_kink: object = None
) -> Gradient:
    """The gradient of (1/n) sum |f(X_i) - Y_i|**2, which is (2/n) sum (f(X_i) - Y_i) grad f(X_i)."""
    inputs, labels = (
        list(data.tolist() if isinstance(data, sp.MatrixBase) else data if is_sequence(data) else ())
        for data in (xs, ys)
    )
    if not inputs or len(inputs) != len(labels):
        raise InputError(f"a sample needs one target for each of its inputs, not {len(labels)} for {len(inputs)}")
    targets = [_target(y, n, _checked(network).architecture.outputs) for n, y in enumerate(labels, 1)]
    runs = network._forward(inputs, at_kink, [y for target in targets for y in target])
    tape: Tape = runs[0].tape
    weight, residuals = fmpq(1, len(runs)), []
    for n, (run, target) in enumerate(zip(runs, targets, strict=True), 1):
        pairs = enumerate(zip(run.outputs, target, strict=True), 1)
        own = [tape.keep(f"r{i}_s{n}", tape.dot([ONE], [f], -y)) for i, (f, y) in pairs]
        run.backward([tape.times(2 * weight, residual) for residual in own])
        residuals += own
    each, ones = [run.partials() for run in runs], [ONE] * len(runs)
    named = {name: tape.dot([partials[name] for partials in each], ones) for name in each[0]}
    return Gradient(network, runs[0], {"loss": tape.times(weight, tape.dot(residuals, residuals))} | named, "loss")


def _checked(network: Network) -> Network:
    if not isinstance(network, Network):
        raise InputError(f"expected a Network, such as Network([2, 3, 1], 'relu'), not a {type(network).__name__}")
    return network


def _target(given: object, sample: int, outputs: int) -> list[Value]:
    place = f"the target of sample {sample}"
    entries = vector(given if is_sequence(given) else [given], place, outputs, "the network has", "output")
    return [read_value(entry, place) for entry in entries]


def _distribution(label: object, classes: int) -> list[Value]:
    if classes < 2:
        raise InputError("softmax cross-entropy needs two outputs or more: give v one row for each class")
    if not is_sequence(label) and not isinstance(label, sp.MatrixBase):
        chosen = label if isinstance(label, Integral) and not isinstance(label, bool) else read_value(label, "label")
        if not any(chosen == i for i in range(1, classes + 1)):
            raise InputError(
                f"the label {printable(str(label)[:60])} is not a class; they are counted from 1 to {classes}"
            )
        return [fmpq(int(chosen == i)) for i in range(1, classes + 1)]
    entries = vector(label, "label", classes, "the network has", "output")
    y = [read_value(entry, f"entry {i} of the label") for i, entry in enumerate(entries, 1)]
    if all(type(share) is fmpq for share in y) and (min(y) < 0 or sum(y) != 1):
        raise InputError("the entries of a label must be >= 0 and add up to 1")
    return y


def _named(run: Pass, loss: Mapping[str, Value]) -> dict[str, Value]:
    """Each value of both passes, in the order of computation."""
    inputs, (*hidden, outputs) = run.wiring.inputs, run.wiring.layers
    units = list(enumerate([unit for layer in hidden for unit in layer], len(inputs)))
    named = {letter + unit.suffix: values[at] for at, unit in units for letter, values in (("g", run.g), ("a", run.a))}
    named |= {"f" if len(outputs) == 1 else f"f_{i}": value for i, value in enumerate(run.outputs, 1)}
    named |= loss
    if loss:
        named |= {"eta" + unit.suffix: eta for unit, eta in zip(outputs, run.eta[-len(outputs) :], strict=True)}
    named |= {"d" + unit.suffix: run.slopes[at] for at, unit in units}
    named |= {"eta" + unit.suffix: run.eta[at] for at, unit in units}
    if clash := named.keys() & inputs:
        raise InputError(f"the input {printable(min(clash))} has the name of a value of the network; rename it")
    named |= run.partials()
    named |= zip(inputs, run.eta, strict=False)
    return named
