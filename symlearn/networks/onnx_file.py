"""Read the layout of a network from ONNX: dense layers, skip connections and piecewise polynomial activations."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import reduce
from math import prod
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError, TooLarge
from ..kernel.tokens import printable
from .activations import Activation
from .blocks import Block, Run, Values, activated, added, layout_of, mixed, reached, width_of
from .layout import Layout, Pieces
from .onnx_model import REAL_TYPES, OnnxModel

_STEP, _RELU = Pieces("threshold", 1, 0), Pieces("relu", 1, 1)
_ACTIVATIONS = {
    "Relu": _RELU,
    "LeakyRelu": Pieces("leaky_relu", 1, 1),
    "ThresholdedRelu": Pieces("thresholded relu", 1, 1),
    "Abs": Pieces("abs", 1, 1),
    "Shrink": Pieces("shrink", 2, 1),
    "HardSigmoid": Pieces("hard sigmoid", 2, 1),
    "HardSwish": Pieces("hard swish", 2, 2),
    "Sign": Pieces("sign", 2, 0),
}
_COMPARISONS = ("Greater", "GreaterOrEqual", "Less", "LessOrEqual")
_REARRANGING = ("Identity", "Dropout", "Flatten", "Reshape", "Squeeze", "Unsqueeze", "Neg")
_RANDOM = ("RandomNormal", "RandomUniform", "RandomNormalLike", "RandomUniformLike", "Bernoulli", "Multinomial")
_SMOOTH = ("Sigmoid", "Tanh", "Gelu", "Erf", "Elu", "Selu", "Celu", "Softplus", "Softsign", "Mish", "Swish", "Exp")
_WHY_NOT = {
    **dict.fromkeys(_SMOOTH, "it is not piecewise polynomial"),
    **dict.fromkeys(("Softmax", "LogSoftmax"), "it is not piecewise polynomial, and it mixes the units of a layer"),
    **dict.fromkeys(("Conv", "ConvTranspose"), "a convolution shares weights, and the theorem has one for each edge"),
    **dict.fromkeys(("RNN", "LSTM", "GRU", "Loop", "Scan"), "a recurrent network has a cycle"),
}
_COVERED = "dense layers, sums, concatenations and piecewise polynomial activations"
_MAX_WORK = 2_000_000  # runs, and the blocks that each reads, over the inputs of all nodes


def read_onnx_file(path: Path) -> Layout:
    return _Reader(OnnxModel(path)).layout()


class _Refused(Exception):
    """Why the theorem does not cover a node."""


class _Reader:
    def __init__(self, model: OnnxModel) -> None:
        self.model = model
        self.values: dict[str, Values] = {
            name: (Block.on(Run(size)).values,) for name, (_, size) in model.inputs.items()
        }
        self.batch = model.batch
        self.matrices: set[str] = set()
        self.notes: dict[str, None] = {}
        self.spelling: list[str] = []
        self.work = 0

    def layout(self) -> Layout:
        for place, node in self.model.needed_nodes():
            try:
                self._read(place, node)
            except _Refused as why:
                last = node.op_type in ("Sigmoid", "Tanh") and node.output[0] in self.model.outputs
                advice = ". At the output it only rescales the score, so export the model without it" * last
                raise InputError(f"Theorem 4.3 does not cover {place}: {why}{advice}") from None
        if constant := [name for name in self.model.outputs if name not in self.values]:
            raise InputError(f"the output {printable(constant[0])} does not depend on the input")
        outputs = [_output(run) for name in self.model.outputs for run in self.values[name]]
        kinds = {block.activation for block in reached(outputs) if block.activation}
        layout = layout_of(outputs, self._covering(sorted(kinds, key=repr)), list(self.notes))
        return replace(layout, own_weights=bool(re.fullmatch("(Wb?r)*Wb?", "".join(self.spelling))))

    def _read(self, place: str, node: Any) -> None:
        op, varying = node.op_type, [self.values[name] for name in node.input if name in self.values]
        if any(attribute.HasField("g") or attribute.graphs for attribute in node.attribute):
            raise _Refused("it holds a branch or a loop")
        if op in _RANDOM:
            raise _Refused("it is random, and a classifier is a function of its input")
        if not varying or (op in ("Shape", "Size") and not node.domain):
            return
        if node.domain:
            raise _Refused(f"it is an operator of {printable(node.domain)}, not of ONNX itself")
        if op in _WHY_NOT:
            raise _Refused(_WHY_NOT[op])
        if fault := self.model.fault_of(node):
            raise InputError(f"{place} is not valid in version {self.model.opset} of ONNX's operators: {fault}")
        self.work += sum(1 + len(run.dense) + len(run.links) for values in varying for run in values)
        if self.work > _MAX_WORK:
            raise TooLarge(f"by {place}, the network has too many connections between its layers to count")
        values = self._values_of(node, varying)
        shape = self.model.shapes.get(node.output[0])
        if shape is not None and prod(shape) != self.batch * width_of(values):
            raise _Refused("it repeats values or mixes the samples of a batch")
        if wanted := list(filter(self.model.is_read, node.output[1:])):
            raise _Refused(f"its further output {printable(wanted[0])} is used")
        self.values[node.output[0]] = values
        self.spelling.append(self._letters(node) if len(varying) == 1 else "?")

    def _letters(self, node: Any) -> str:
        """W for a matrix, b for a bias and r for ReLU. After any other operation, the graph's weights are new ones."""
        op = node.op_type
        if op in ("Gemm", "MatMul"):
            plain = not self._scales(node) and not self.values.keys() & node.input[2:]
            return "W" + "b" * any(node.input[2:]) if plain else "?"
        return "" if op in (*_REARRANGING, "Cast") else {"Add": "b", "Sub": "b", "Relu": "r"}.get(op, "?")

    def _scales(self, node: Any) -> bool:
        return node.op_type == "Gemm" and any(self.model.attribute(node, name, 1) != 1 for name in ("alpha", "beta"))

    def _values_of(self, node: Any, varying: list[Values]) -> Values:
        op = node.op_type
        if (op == "Div" or self._scales(node)) and any(map(self.model.is_whole, node.input)):
            raise _Refused("on integers it rounds its result, which makes a staircase with no end")
        if op in ("Gemm", "MatMul"):
            return self._dense(node)
        if op in ("Add", "Sub", "Sum", "Mean"):
            return reduce(_sum, varying)
        if op == "Concat":
            return self._joined(node, varying)
        if op == "Mul" and node.input[0] == node.input[1]:
            return _raised(varying[0], 2)
        if op in ("Mul", "Max", "Min", *_COMPARISONS) and len(varying) == 1:
            return varying[0] if op == "Mul" else activated(varying[0], _STEP if op in _COMPARISONS else _clip(1))
        if len(varying) > 1 or node.input[0] not in self.values:
            raise _Refused(f"it combines values of the network otherwise than by a sum. It covers {_COVERED}")
        return self._entrywise(node, varying[0])

    def _entrywise(self, node: Any, values: Values) -> Values:
        op, attribute = node.op_type, self.model.attribute
        if op in ("Dropout", "BatchNormalization") and self._is_training(node):
            raise _Refused("it is in training mode; export the model for evaluation")
        if op in (*_REARRANGING, "Div", "BatchNormalization"):
            return values
        if op == "Cast" and (attribute(node, "to") in REAL_TYPES or all(map(_is_step, values))):
            return values
        if op in _ACTIVATIONS:
            return activated(values, _ACTIVATIONS[op])
        if op == "Clip":
            ends = sum(map(bool, node.input[1:])) + sum(attribute(node, end) is not None for end in ("min", "max"))
            return activated(values, _clip(ends)) if ends else values
        if op == "PRelu":
            self.notes["A PRelu unit learns its slope a, so it counts as two: relu(t) - a*relu(-t)."] = None
            return added(activated(values, _RELU), activated(values, _RELU))
        if op == "Pow":
            exponent = self.model.scalar(node.input[1])
            if exponent is None or exponent % 1 != 0 or exponent < 1:
                raise _Refused("its exponent is not one whole number, so it is not piecewise polynomial")
            return _raised(values, int(exponent))
        raise _Refused(f"it covers only {_COVERED}")

    def _is_training(self, node: Any) -> bool:
        """Each operator has had three ways to say so."""
        if self.model.opset < 7:
            return not self.model.attribute(node, "is_test")
        if node.op_type == "Dropout":
            return any(self.model.scalar(name) != 0 for name in node.input[2:] if name)
        return any(node.output[1:]) or bool(self.model.attribute(node, "training_mode"))

    def _dense(self, node: Any) -> Values:
        left, right, *offset = node.input
        if left in self.values and right in self.values:
            raise _Refused("it multiplies two values of the network. If one is a weight, export the parameters too")
        if left not in self.values and right not in self.values:
            return self.values[offset[0]]
        data, matrix = (left, right) if left in self.values else (right, left)
        shape = self.model.shapes.get(matrix, ())
        flips = [bool(self.model.attribute(node, name)) for name in ("transA", "transB")]
        if len(shape) not in (1, 2) or (self.batch > 1 and (data == right or flips[0])):
            raise _Refused("it is not the product of each sample with one matrix of known size")
        turned = flips[1] if data == left else not flips[0]
        inputs, outputs = (shape[0], 1) if len(shape) == 1 else shape[::-1] if turned else shape
        if outputs < 1:
            raise _Refused("it has width 0")
        if inputs != width_of(self.values[data]):
            raise _Refused(
                f"its matrix takes {inputs} values, but a sample has {width_of(self.values[data])} there."
                " A matrix that is applied at several positions shares its weights"
            )
        if matrix in self.matrices:
            self.notes["A matrix is used more than once. Each use counts as weights of its own."] = None
        if any(run.dense for run in self.values[data]):
            self.notes["Dense layers with no activation between them count as one, with an edge for each path."] = None
        self.matrices.add(matrix)
        result = mixed(self.values[data], outputs)
        return reduce(_sum, [self.values[name] for name in offset if name in self.values], result)

    def _joined(self, node: Any, varying: list[Values]) -> Values:
        shape, axis = self.model.shapes.get(node.output[0]), self.model.attribute(node, "axis", 1)
        if len(varying) < len(node.input) or (shape and prod(shape[:axis]) != self.batch):
            raise _Refused("it does not put the values of each sample side by side")
        joined = tuple(run for values in varying for run in values)
        return joined if shape else mixed(joined, width_of(joined))  # with no shape, their order is not known

    def _covering(self, kinds: list[Pieces]) -> Pieces:
        """One p and D that will do for every unit."""
        if len(kinds) <= 1:
            [kind] = kinds or [Pieces("none", 1, 0)]
            return replace(kind, formula=Activation.of("relu")) if kind == _RELU else kind
        self.notes["The units have different activations. The largest p and D stand for all of them."] = None
        return Pieces(", ".join(kind.name for kind in kinds), max(k.p for k in kinds), max(k.D for k in kinds))


def _clip(ends: int) -> Pieces:
    return Pieces("clip", ends, 1)


def _sum(left: Values, right: Values) -> Values:
    if width_of(left) != width_of(right):
        raise _Refused(f"it adds {width_of(left)} values to {width_of(right)}")
    return added(left, right)


def _sole_block(run: Run) -> Block | None:
    """The block whose units these values are, up to a scale and a shift."""
    if run.dense or len(run.links) != 1:
        return None
    [(block, _)] = run.links
    return block if block.width == run.width and block.activation else None


def _is_step(run: Run) -> bool:
    block = _sole_block(run)
    return block is not None and block.activation == _STEP


def _raised(values: Values, exponent: int) -> Values:
    return activated(values, Pieces(f"t**{exponent}", 1, exponent)) if exponent > 1 else values


def _output(run: Run) -> Block:
    """The output unit takes a sign, so a last threshold is that unit."""
    block = _sole_block(run)
    return Block.on(block.reads if block and _is_step(run) else run)
