"""Read the layout of a network from ONNX: dense layers, skip connections and piecewise polynomial activations."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from math import prod
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError
from ..kernel.tokens import printable
from .activations import Activation
from .blocks import Block, Run, Values, activated, added, layout_of, mixed, reached, width_of
from .layout import Layout, Pieces
from .onnx_model import OnnxModel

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
_SAME_READS = ("Identity", "Dropout", "Flatten", "Reshape", "Squeeze", "Unsqueeze", "Neg", "BatchNormalization")
_REAL_TYPES = (1, 10, 11, 16)  # ONNX's float, float16, double and bfloat16
_SMOOTH = ("Sigmoid", "Tanh", "Gelu", "Erf", "Elu", "Selu", "Celu", "Softplus", "Softsign", "Mish", "Swish", "Exp")
_WHY_NOT = {
    **dict.fromkeys(_SMOOTH, "it is not piecewise polynomial"),
    **dict.fromkeys(("Softmax", "LogSoftmax"), "it is not piecewise polynomial, and it mixes the units of a layer"),
    **dict.fromkeys(("Conv", "ConvTranspose"), "a convolution shares weights, and the theorem has one for each edge"),
    **dict.fromkeys(("RNN", "LSTM", "GRU", "Loop", "Scan"), "a recurrent network has a cycle"),
}
_COVERED = "dense layers, sums, concatenations and piecewise polynomial activations"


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
        self.batch = max((batch for batch, _ in model.inputs.values()), default=1)
        self.matrices: set[str] = set()
        self.notes: dict[str, None] = {}

    def layout(self) -> Layout:
        for number, node in self._needed_nodes():
            if any(name in self.values for name in node.input) and node.op_type not in ("Shape", "Size"):
                self._read(number, node)
        if constant := [name for name in self.model.outputs if name not in self.values]:
            raise InputError(f"the output {printable(constant[0])} does not depend on the input")
        outputs = [_output(run) for name in self.model.outputs for run in self.values[name]]
        kinds = {block.activation for block in reached(outputs) if block.activation}
        return layout_of(outputs, self._covering(sorted(kinds, key=repr)), list(self.notes))

    def _needed_nodes(self) -> list[tuple[int, Any]]:
        """Those that lead to an output. ONNX lists each node after those that it reads."""
        made = {name: number for number, node in enumerate(self.model.nodes, 1) for name in node.output}
        wanted, needed = set(self.model.outputs), []
        for number, node in reversed(list(enumerate(self.model.nodes, 1))):
            if wanted.intersection(node.output):
                if any(made.get(name, 0) >= number for name in node.input if name):
                    raise InputError(f"the graph has a cycle, or is out of order, at {_place(number, node)}")
                if any(attribute.HasField("g") for attribute in node.attribute):
                    raise InputError(f"Theorem 4.3 does not cover {_place(number, node)}: it holds a branch or a loop")
                wanted.update(node.input)
                needed.append((number, node))
        return needed[::-1]

    def _read(self, number: int, node: Any) -> None:
        try:
            values = self._values_of(node)
            shape = self.model.shapes.get(node.output[0])
            if shape is not None and prod(shape) != self.batch * width_of(values):
                raise _Refused("it repeats values or mixes the samples of a batch")
            if wanted := [name for name in node.output[1:] if name and self._is_read(name)]:
                raise _Refused(f"its further output {printable(wanted[0])} is used")
        except _Refused as why:
            last = node.op_type in ("Sigmoid", "Tanh") and node.output[0] in self.model.outputs
            advice = ". At the output it only rescales the score, so export the model without it" * last
            raise InputError(f"Theorem 4.3 does not cover {_place(number, node)}: {why}{advice}") from None
        except IndexError:
            raise InputError(f"{_place(number, node)} lacks an input") from None
        self.values[node.output[0]] = values

    def _is_read(self, name: str) -> bool:
        return name in self.model.outputs or any(name in node.input for node in self.model.nodes)

    def _values_of(self, node: Any) -> Values:
        op, varying = node.op_type, [self.values[name] for name in node.input if name in self.values]
        if node.domain not in ("", "ai.onnx"):
            raise _Refused(f"it is an operator of {printable(node.domain)}, not of ONNX itself")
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
        if op in _WHY_NOT:
            raise _Refused(_WHY_NOT[op])
        if len(varying) > 1 or node.input[0] not in self.values:
            raise _Refused(f"it combines values of the network otherwise than by a sum. It covers {_COVERED}")
        return self._entrywise(node, varying[0])

    def _entrywise(self, node: Any, values: Values) -> Values:
        op, attribute = node.op_type, self.model.attribute
        if attribute(node, "training_mode") or (op == "Dropout" and any(map(self.model.scalar, node.input[2:]))):
            raise _Refused("it is in training mode; export the model for evaluation")
        if op in (*_SAME_READS, "Div"):
            return values
        if op == "Cast" and (attribute(node, "to") in _REAL_TYPES or all(map(_is_step, values))):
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
            if exponent is None or not exponent.is_integer() or exponent < 1:
                raise _Refused("its exponent is not one whole number, so it is not piecewise polynomial")
            return _raised(values, int(exponent))
        raise _Refused(f"it covers only {_COVERED}")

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
        if outputs == 0:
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
        shape = self.model.shapes.get(node.output[0], ())
        if len(varying) < len(node.input) or (
            shape and prod(shape[: self.model.attribute(node, "axis", 1)]) != self.batch
        ):
            raise _Refused("it does not put the values of each sample side by side")
        return tuple(run for values in varying for run in values)

    def _covering(self, kinds: list[Pieces]) -> Pieces:
        """One p and D that will do for every unit."""
        if len(kinds) <= 1:
            [kind] = kinds or [Pieces("none", 1, 0)]
            return replace(kind, formula=Activation.of("relu")) if kind == _RELU else kind
        self.notes["The units have different activations. The largest p and D stand for all of them."] = None
        return Pieces(", ".join(kind.name for kind in kinds), max(k.p for k in kinds), max(k.D for k in kinds))


def _place(number: int, node: Any) -> str:
    return printable(f"{node.op_type[:40]} (node {number}" + (f", {node.name[:60]})" if node.name else ")"))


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
